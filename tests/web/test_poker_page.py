"""The Poker page, in a real browser. What it shows is held to what the API answers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS
from tests.support import DATA
from tests.web.driving import places
from tests.web.servers import wait_until

PHONE = 360
RANGE = "TT+,AQs,JTs,KQo:0.5"
FLOP = "poker?players=AsKs&players=TT%2B,AQs,JTs,KQo:0.5&board=Qh9h4c"


def api(client, name, **body):
    return client.post(f"/api/v1/{name}", json=body).json()


def view(client, name, **body):
    return json.loads(client.post(f"/page/views/{name}", json=body).text.splitlines()[-1])


def assert_equities(page, client, players, **more):
    answer = api(client, "equity", players=players, **more)
    shares = [f"{player['equity']:.2%}" for player in answer["players"]]
    expect(page.locator("#seats .equity b")).to_have_text(shares)


def pick(page, *cards):
    for card in cards:
        page.locator(f"[data-card='{card}']").click(force=True)


def cell(page, hand):
    return page.locator(f"[data-hand='{hand}']")


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def retype(field, text):
    field.fill(text)
    field.press("Enter")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_hand_is_followed_from_flop_to_turn_and_back(visit, client):
    page = visit(FLOP)
    study = api(client, "range", range=RANGE, board="Qh9h4c", against="AsKs")
    top = study["made"]["top_pair"]
    figures = ["Top pair", "7.5", f"{top['share']:.1%}", f"{top['equity']:.1%}"]
    expect(page.locator("[data-class=top_pair] span")).to_have_text(figures)
    page.locator("[data-class=top_pair] .light").hover()
    expect(page.locator("[data-lit]")).to_have_text(["AQs", "KQo"])

    page.get_by_label("Keep overpair or better").click()
    page.get_by_label("Keep flush draw", exact=True).click()
    kept = api(client, "range", range=RANGE, board="Qh9h4c", keep="overpair+,flush_draw")["kept"]
    expect(page.get_by_label("The kept range")).to_have_value(kept["range"])
    assert_equities(page, client, ["AsKs", RANGE], board="Qh9h4c")

    page.get_by_label("Pick for board").click()
    pick(page, "2h")
    assert_equities(page, client, ["AsKs", kept["range"]], board="Qh9h4c2h")
    expect(page).to_have_url(re.compile("2h&keep=.*2-flop-flush_draw"))
    page.reload()
    expect(page.locator("#holds-summary")).to_have_text("16 combos on the turn.")
    expect(cell(page, "TT")).to_have_attribute("data-out", "")
    page.get_by_label("Untick player 2 on the flop").click()
    assert_equities(page, client, ["AsKs", RANGE], board="Qh9h4c2h")
    press(page, "Control+z")
    assert_equities(page, client, ["AsKs", kept["range"]], board="Qh9h4c2h")


def test_strokes_paint_weights_and_each_is_undone_whole(visit):
    page = visit("poker?players=AsKs&players=&board=Qh9h4c")
    page.get_by_label("Pick for player 2").click()
    field = page.locator("#player-2")
    x, y = middle(cell(page, "AA"))
    page.mouse.move(x + 5, y - 3)
    page.mouse.down()
    x, y = middle(cell(page, "99"))
    page.mouse.move(x + 5, y - 3)  # In one leap, and beside the diagonal.
    page.mouse.up()
    expect(field).to_have_value("99+")
    page.get_by_role("slider").fill("50")
    cell(page, "AKo").click()
    cell(page, "KK").click()
    expect(field).to_have_value("AA,KK:0.5,QQ-99,AKo:0.5")
    cell(page, "KK").click()
    expect(field).to_have_value("AA,QQ-99,AKo:0.5")
    for _ in range(4):
        page.get_by_role("button", name="Undo").click()
    expect(field).to_have_value("")
    page.get_by_role("button", name="Redo").click()
    expect(field).to_have_value("99+")


def test_a_click_loses_nothing_that_was_typed_or_dealt(visit):
    page = visit("poker?players=7c7d&players=JJ&board=Qh9h4c2d3s")
    field = page.locator("#player-2")
    for typed, after in (("AsKs,AdKd", "22,AsKs,AdKd"), ("100%", "33+,A2s+,K2s+")):
        retype(field, typed)
        cell(page, "22").click()
        expect(field).to_have_value(re.compile(f"^{re.escape(after)}"))
        expect(page.locator("#seats .held .face")).to_have_count(2)
    retype(field, "QQ+,AKz")
    cell(page, "22").click(force=True)
    expect(page.locator("#player-2-error")).to_contain_text("at character 7")
    page.get_by_label("Pick cards for").select_option("Board")
    pick(page, "Ts", "3s")
    expect(page.locator("#board")).to_have_value("Qh 9h 4c 2d")
    expect(field).to_have_value("QQ+,AKz")


def test_it_works_by_keyboard(visit, client):
    page = visit("poker?players=&players=JJ&board=2c7d9s")
    page.get_by_label("Pick for player 1").press("Enter")
    press(page, "Enter")
    expect(page.locator("#method")).to_have_text("Pick 1 more card for player 1.")
    page.locator("#board").focus()
    while not page.evaluate("document.activeElement.dataset.card"):
        press(page, "Tab")
    press(page, "ArrowDown", "ArrowRight", "Space")
    assert_equities(page, client, ["AsKh", "JJ"], board="2c7d9s")
    press(page, "Tab", "Tab", "Enter", "ArrowRight", "ArrowDown", "Space")
    expect(page.locator("#player-1")).to_have_value("KK+,AsKh")
    expect(page.locator("#holds-summary")).to_have_text("13 combos on the flop.")
    press(page, "Tab", *["ArrowDown"] * 8)
    expect(page.locator("[data-lit]")).to_have_text(["AA", "KK"])
    press(page, "Space")
    expect(page.get_by_label("The kept range")).to_have_value("AA,KK")
    expect(page.get_by_label("Keep overpair", exact=True)).to_be_focused()


def test_a_finger_paints_and_lights_on_a_phone(tab, client):
    page = tab.context.browser.new_page(viewport={"width": PHONE, "height": 740}, has_touch=True)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{client.server.url}poker?players=AsKs&players=QQ&board=Qh9h4c&pot=30&call=10")
    expect(page.locator("#verdict b")).to_have_text("Fold.")
    expect(page.locator("#whose")).to_have_text("Player 2’s range")
    page.locator("#range").scroll_into_view_if_needed()
    touch = page.context.new_cdp_session(page)
    for kind, hands in (("Start", ["AKo"]), ("Move", ["AQo"]), ("Move", ["ATo"]), ("End", [])):
        points = [dict(zip("xy", middle(cell(page, hand)), strict=True)) for hand in hands]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    cell(page, "99").tap()
    expect(page.locator("#player-2")).to_have_value("QQ,99,ATo+")
    page.locator("[data-class=set] .light").tap()
    expect(page.locator("[data-lit]")).to_have_text(["QQ", "99"])

    page.get_by_label("Pick cards for").select_option("Player 1")
    (before,) = places(page, "#cards")
    page.locator("[data-card=As]").tap()
    expect(page.locator("#method")).to_contain_text("Pick 1 more card")
    assert places(page, "#cards") == [before]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    page.close()


def test_call_or_fold_is_on_the_first_screen_of_a_laptop(visit):
    page = visit("poker?players=AsKs&players=QQ&board=Qh9h4c&pot=30&call=10", width=1000)
    expect(page.locator("#verdict b")).to_have_text("Fold.")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)


def test_seats_come_and_go_with_their_ticks_and_stay_wide_enough(visit, client):
    query = "players=AsKs&players=JJ&players=TT&players=QQ,88&board=Qh9h4c2d&dead=3s"
    page = visit(f"poker?{query}&keep=4-flop-set", width=1000)
    expect(page.locator("#dead")).to_be_visible()
    for width in (PHONE, 780, 1160, 1000):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("#player-2").bounding_box()["width"] > 240
        assert page.evaluate("document.documentElement.scrollWidth") == width
    page.get_by_label("Remove player 2").dblclick()
    assert_equities(page, client, ["AsKs", "TT", "QQ"], board="Qh9h4c2d", dead="3s")
    page.get_by_role("button", name="Add a player").click()
    assert_equities(page, client, ["AsKs", "TT", "QQ", "random"], board="Qh9h4c2d", dead="3s")


def test_saved_ranges_open_and_newer_ones_are_left_alone(visit):
    def stored(text=None):
        if text:
            page.evaluate("(text) => localStorage.setItem('cardedge-ranges', text)", text)
            page.reload()
        return page.evaluate("localStorage.getItem('cardedge-ranges')")

    page, name = visit(FLOP), "<b>mine</b>"
    stored((DATA / "stored" / "ranges-1.json").read_text())
    page.get_by_label("Pick for player 2").click()
    retype(page.get_by_label("A name for this range"), name)
    page.get_by_role("button", name="Button open", exact=True).click()
    expect(page.locator("#player-2")).to_have_value("22+,A2s+,KQo:0.5")
    page.get_by_label("Delete 3-bet").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#saved .forget")).to_have_count(3)
    assert {"name": name, "range": RANGE} in json.loads(stored())["ranges"]

    newer = stored('{"version": 2}')
    retype(page.get_by_label("A name for this range"), name)
    expect(page.locator("#saved-error")).to_contain_text("newer cardedge")
    assert stored() == newer
    page.evaluate("localStorage.clear()")


def test_saving_opening_deleting_and_undoing_keep_their_order_on_a_slow_server(visit):
    page, held = visit(FLOP), []
    name = page.get_by_label("A name for this range")
    page.get_by_label("Pick for player 2").click()
    retype(name, "Old")
    expect(page.locator("#saved .forget")).to_have_count(1)

    page.route("**/page/views/picks", lambda route: held.append(route), times=1)
    retype(page.locator("#player-2"), "QQ+")
    wait_until(lambda: page.title() and held)  # Routes are heard only during a call to the page.
    retype(name, "New")
    page.get_by_role("button", name="Old", exact=True).click()
    page.get_by_label("Delete Old").click()
    page.get_by_role("button", name="Undo").click()
    held[0].continue_()
    expect(page.get_by_role("button", name="Redo")).to_have_attribute("aria-disabled", "false")
    expect(page.locator("#player-2")).to_have_value(RANGE)
    stored = json.loads(page.evaluate("localStorage.getItem('cardedge-ranges')"))
    page.evaluate("localStorage.clear()")
    assert stored["ranges"] == [{"name": "New", "range": "QQ+"}, {"name": "Old", "range": RANGE}]


def test_omaha_takes_more_cards_and_typed_ranges(visit, client):
    page = visit("poker?players=AhKhQd&players=9c9dTcTd&board=Jh7h2d3s4s&game=omaha", PHONE)
    expect(cell(page, "AA")).to_be_disabled()
    pick(page, "As")
    retype(page.locator("#player-2"), "JJxxds")
    assert_equities(page, client, ["AhKhQdAs", "JJxxds"], board="Jh7h2d3s4s", game="omaha")


def test_the_bars_light_each_cell_by_its_weight_and_know_what_is_blocked(client):
    table = {"players": ["AhKh", "AQs:0.5,QQ", "2c2d"], "board": "Qs9h4h", "seat": 2}
    rows = {row["name"]: row for row in view(client, "study", **table)["view"]["rows"]}
    assert rows["top_pair"]["cells"] == {"AQs": 3 * 0.5 / 4}
    assert (rows["top_pair"]["blocked"], rows["flush_draw"]["blocked"]) == (1 / 3, 1)


def test_before_the_flop_the_bars_are_those_of_the_command(client):
    rows = view(client, "study", players=[f"{RANGE},7h6h", "AsKs"], seat=1)["view"]["rows"]
    study = api(client, "range", range=f"{RANGE},7h6h")
    shares = {name: each["share"] for name, each in (study["made"] | study["draws"]).items()}
    assert {row["name"]: row["share"] for row in rows} == pytest.approx(shares)


@pytest.mark.parametrize(
    ("keep", "words"),
    [
        ("2-flop-flush", "Player 2, on the flop: Nothing is kept"),
        ("2-flop-flash", "'flash'"),
        ("2-turn-flash", "'flash'"),
        ("3-flop-set", "not a tick of one of these players"),
    ],
)
def test_a_tick_is_never_ignored(client, keep, words):
    answer = view(client, "poker", players=["AhKh", "QQ"], board="Qs9h4h2c", keep=keep)
    assert words in answer["error"]
