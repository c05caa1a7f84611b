import pytest
from playwright.sync_api import expect

from tests.web.driving import places
from tests.web.play_tables import LOSS, WIN, Tab, served_with_a_prompt_coach


@pytest.fixture(scope="module")
def client():
    with served_with_a_prompt_coach() as client:
        yield client


@pytest.fixture
def sit(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDEDGE_DATA_DIR", str(tmp_path))
    pages = []

    def sit_down(query, name="", width=1280):
        page = visit(f"play?{query}", width, state=None)
        pages.append(page)
        page.fill("#player", name)
        page.click("#sit")
        page.wait_for_selector("#room[data-state=seated]")
        return page

    yield sit_down
    pages[0].evaluate("localStorage.clear()")


def cards(page, where):
    return page.eval_on_selector_all(
        f"{where} .playing-card", "all => all.map(c => c.dataset.card)"
    )


def press(page, key, then):
    page.keyboard.press(key)
    page.wait_for_selector(then)


IN_ROUND, BETTING = ".hand.active", "#deal[aria-disabled=false]"


def test_a_round_by_chips_and_buttons_survives_a_reload(sit):
    page = sit("cards=8h+6c+8d+Ts+3c+9d+Th+9s", name="<i>Ann</i>")
    for label in ("Clear the bet", "Add 25", "Add 5"):
        page.get_by_label(label, exact=True).click()
    page.click("#deal")
    expect(page.locator("#advice h3")).to_have_text("Split.")
    expect(page.locator("#advice .values tr")).to_have_count(5)
    page.get_by_role("button", name="split").click()
    expect(page.locator("#cash")).to_have_text("940")
    page.reload()
    page.wait_for_selector(IN_ROUND)
    assert (cards(page, "#yours"), cards(page, "#dealer")) == (["8h", "3c", "8d"], ["6c", ""])
    page.get_by_role("button", name="double").click()
    expect(page.locator(".hand.active .total")).to_have_text("18")
    page.get_by_role("button", name="stand").click()
    expect(page.locator(".outcome")).to_have_text(["won +60", "won +30"])
    assert cards(page, "#dealer") == ["6c", "Ts", "9s"]
    page.click("#leave")
    expect(page.locator("#result h2")).to_have_text("You leave with 1,090.")
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("<i>Ann</i>")
    expect(page.locator("#player-standing")).to_contain_text("1,090")


def test_the_keyboard_alone_bets_insures_plays_and_gives_the_count(sit):
    page = sit("cards=T+A+6+7&ask_count=1")
    page.keyboard.type("40")
    press(page, "Enter", "#offer:focus")
    page.keyboard.press("Enter")
    press(page, "n", "#moves [data-key=r][aria-disabled=false]")
    press(page, "r", "#number:focus")
    page.keyboard.type("-1\n")
    expect(page.locator("#said")).to_contain_text("You lose 20. Right. The running count is -1.")
    expect(page.locator("#stake")).to_be_focused()


def test_a_double_click_stands_on_one_hand_only(sit):
    page = sit("cards=T+5+9+T+6+8+T")
    page.select_option("#spots", "2")
    page.click("#deal")
    page.wait_for_selector(IN_ROUND)
    page.dblclick("#moves [data-key=s]", delay=60)
    expect(page.locator(".hand.active .total")).to_have_text("11")
    press(page, "d", BETTING)
    expect(page.locator("#said")).to_contain_text("You win 30 in all.")


def test_a_move_made_while_the_dealer_is_busy_is_not_lost(sit):
    page = sit("seed=4&other_players=3")
    page.select_option("#pace", "650")
    page.click("#deal")
    page.click("#moves [data-key=s][aria-disabled=false]")
    page.select_option("#pace", "0")
    page.wait_for_selector("#yours .outcome span")
    state = page.evaluate(
        """fetch("/page/play/look", {method: "POST", body: JSON.stringify(
            {table: sessionStorage.getItem("cardedge.table-in-play")})}).then(r => r.json())"""
    )
    dealt = [hand["cards"] for seat in state["scene"]["seats"] for hand in seat["hands"]]
    assert cards(page, "#seats") == [card for hand in dealt for card in hand]


def test_the_simple_game_shows_both_hands_and_asks_what_an_ace_counts(sit):
    page = sit("game=barcelona&cards=As+Tc+9h+8d&decks=2")
    expect(page.locator("#number")).to_be_focused()
    page.keyboard.type("20\n")
    expect(page.locator("#said")).to_contain_text("€20 is too little")
    page.fill("#number", "200")
    page.click("#say")
    page.click(BETTING)
    page.get_by_role("button", name="eleven").click()
    assert cards(page, "#dealer") == ["Tc", "8d"]
    expect(page.locator("#moves button")).to_have_count(2)
    expect(page.locator("#coach")).to_be_hidden()


def test_a_tab_that_is_behind_catches_up(sit, client):
    page = sit(f"cards={LOSS}{WIN}", name="Bea")
    Tab.of(client, "Bea").say("900 s")
    page.click("#deal")
    expect(page.locator("#said")).to_contain_text("another tab")
    expect(page.locator("#cash")).to_have_text("100")
    Tab.of(client, "Bea").leave()
    page.click("#deal")
    expect(page.locator("#notices")).to_contain_text("That table has closed")


def test_a_link_to_another_table_says_that_one_is_still_open(sit, visit):
    sit("decks=8")
    page = visit("play?decks=2", state=None)
    expect(page.locator("#notices")).to_contain_text("Leave it to sit at another")
    expect(page.locator("#game-name")).to_contain_text("8D")


def test_a_full_table_fits_a_phone_and_no_control_moves(sit):
    page = sit("seed=2&other_players=6&side_bet=21%2B3", width=360)
    before = places(page, "#controls button:visible")
    page.select_option("#spots", "3")
    page.click("#deal")
    page.wait_for_selector(IN_ROUND)
    assert places(page, "#controls button:visible") == before
    on_felt = places(page, "#felt .playing-card")
    assert len(on_felt) >= 20
    assert all(0 <= left < right <= 360 for left, right, *_ in before + on_felt)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_bad_address_or_plan_is_explained_beside_its_field(visit):
    page = visit("play?min_bet=lots", state=None)
    page.click("#sit")
    expect(page.locator("#min_bet-error")).to_contain_text("lots")
    page.fill("#min_bet", "")
    page.set_input_files("#plan", {"name": "x.json", "mimeType": "text/plain", "buffer": b"[1]"})
    page.click("#sit")
    expect(page.locator("#plan-error")).to_contain_text("x.json is not a cardedge plan")
    page.click("#unplan")
    expect(page.locator("#table")).to_be_visible()
