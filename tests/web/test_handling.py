"""On any page, no click, focus or input is lost, no result is stale, and no control moves."""

import re
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from cardedge.blackjack.sessions import simulate
from cardedge.web.app import VIEWS
from cardedge.web.server import serving
from cardedge.web.views import simulate as simulate_view
from tests.web.driving import (
    PLAN,
    SESSIONS,
    assert_error_beside,
    enter,
    figure,
    go_to,
    hold_timers,
    saved,
    settled,
    unfold,
)
from tests.web.servers import wait_until


def press_until_answered(page, button):
    """A click so slow that the answer to what was typed comes between its down and its up."""
    hold_timers(page, from_ms=1000)  # A slow answer must not turn the click into a long press.
    button.hover()
    with page.expect_request_finished():
        page.mouse.down()
    page.wait_for_timeout(50)
    page.mouse.up()


def test_the_first_click_after_typing_prints_or_saves_the_new_plan(visit):
    page = visit(f"plan?{urlencode(PLAN)}")
    page.evaluate("() => { print = () => (document.title = sheet.shadowRoot.textContent) }")
    bankroll = page.get_by_role("textbox", name="Bankroll")
    bankroll.fill("12345")
    press_until_answered(page, page.get_by_role("button", name="Print the plan"))
    expect(page).to_have_title(re.compile("12,345"))
    bankroll.fill("23456")
    with page.expect_request("**/plan.pdf") as asked:
        pdf = saved(page, page.get_by_role("button", name="PDF")).read_bytes()
    assert asked.value.post_data_json["bankroll"] == "23456"
    assert pdf.startswith(b"%PDF")
    expect(page.get_by_role("button", name="PDF")).to_be_focused()


def test_downloads_outlast_each_other_and_an_edit(visit, gate, monkeypatch):
    page = visit(f"simulate?{urlencode(SESSIONS)}")
    monkeypatch.setattr(simulate_view, "simulate_sessions", gate.before(simulate.simulate_sessions))
    page.get_by_label("Hands in each").fill("7")
    for player in ("flat bettor", "counter"):
        page.get_by_label(f"Download CSV: {player}").click()
    wait_until(lambda: len(gate.arrivals) == 2)
    assert [each["hands"] for each in gate.arrivals] == [7, 7]
    enter(page, "Hands in each", "9")
    names = []
    with page.expect_download(lambda file: names.append(file.suggested_filename) or names[1:]):
        gate.opened.set()
    assert sorted(names) == ["counter.csv", "flat.csv"]


def test_plots_share_a_scale_that_fits_the_sessions_and_follow_the_window(visit):
    def layouts():
        script = "(plots) => plots.map((p) => [p._fullLayout.width, ...p._fullLayout.yaxis.range])"
        return page.locator(".plot").evaluate_all(script)

    page = visit("simulate?runs=101&hands=20&bankroll=20k&goal=20500&seed=1")
    expect(page.locator(".bands")).to_have_text(["Median25% to 75%5% to 95%"] * 2)
    (width, low, high), other = before = layouts()
    assert other == [width, low, high]
    assert 19_000 < low < 20_000 < high < 21_000
    for _ in range(2):
        page.locator("#flat .nsewdrag").dblclick(force=True)
        page.wait_for_timeout(350)
        assert layouts() == before
    page.set_viewport_size({"width": 1180, "height": 800})
    page.wait_for_function(
        """() => [...document.querySelectorAll(".plot")]
            .every((plot) => Math.abs(plot._fullLayout.width - plot.clientWidth) < 2)"""
    )
    assert layouts()[0][0] < width


def test_focus_stays_on_its_cell_when_the_chart_is_redrawn_and_goes_to_an_error(visit):
    page = visit("strategy")
    cell, decks = page.locator("[data-cell=hard-11-A]"), page.locator("#decks")
    decks.fill("2")
    cell.focus()
    expect(figure(page, "Table")).to_contain_text("2D")
    expect(cell).to_be_focused()
    decks.fill("two")
    cell.focus()
    expect(decks).to_be_focused()


def test_the_table_bankroll_and_a_pages_own_inputs_follow_the_player(visit):
    ramp = "0:25,2:100"
    own = {"penetration": "70%", "min_bet": "25", "bankroll": "9k", "ramp": ramp}
    page = visit(f"plan?{urlencode({**PLAN, **own})}")
    settled(go_to(page, "Strategy")).get_by_label("Dealer hits soft 17").uncheck()
    expect(figure(page, "Table")).to_contain_text("1D S17")
    settled(go_to(page, "Kelly"))
    go_to(page, "Plan")
    expect(page.locator("#result")).to_contain_text("Table: 1D S17 DAS LS")
    for name, value in own.items():
        expect(page.locator(f"#{name}")).to_have_value(value)
    # From here on only the forms matter, so their work is held back.
    page.route("**/page/views/*", lambda _: None)
    go_to(page, "Simulate")
    expect(page.get_by_label("Bankroll", exact=True)).to_have_value("9k")
    expect(page.get_by_label("Shoe dealt")).to_have_value("70%")
    for label in ("Train", "Count", "Side bets", "Play"):
        go_to(page, label)
        expect(page.locator("#decks")).to_have_value("1")
        expect(page.locator("#h17")).not_to_be_checked()
    for name in ("bankroll", "min_bet", "penetration"):
        expect(page.locator(f"#{name}")).to_have_value(own[name])
    page.unroute_all(behavior="ignoreErrors")
    # A bookmark says all, and takes nothing from before.
    expect(figure(visit("strategy?decks=2"), "Table")).to_contain_text("2D H17")


@pytest.mark.parametrize("way", ["reload", "slow reload", "back"])
def test_the_last_of_several_quick_changes_outlasts_the_page(visit, way):
    page = visit("kelly?runs=2&seed=5")
    hold_timers(page, from_ms=100, run_on_leaving=way == "slow reload")
    for chance in ("60%", "70%"):
        enter(page, "Chance of a win", chance)
    expect(figure(page, "Stake")).to_contain_text("20%")
    if way == "back":
        assert "5%" in figure(visit("kelly?runs=3"), "Stake").inner_text()
        page.go_back()
    else:
        if way == "slow reload":  # The old page lives on after its address is asked for again.
            page.route("**/kelly?*", lambda route: (time.sleep(0.6), route.continue_()), times=1)
        page.reload()
    assert "20%" in figure(settled(page), "Stake").inner_text()
    expect(page).to_have_url(re.compile("p=70%25"))


def test_an_address_that_takes_the_place_of_another_is_not_taken_for_it(visit, client):
    page = visit("kelly?runs=2&seed=5&p=70%25")
    with page.expect_navigation():
        page.evaluate("(url) => location.replace(url)", f"{client.server.url}kelly?runs=3")
    assert "5%" in figure(settled(page), "Stake").inner_text()


def test_a_pages_message_names_a_field_by_its_label_and_never_by_a_flag(visit):
    page = visit("plan?min_bet=50&max_bet=10", state="error")
    expect(page.locator(".error:visible")).to_contain_text("Lower “Minimum bet”")
    assert "--" not in page.locator("main").inner_text()


def test_a_result_is_not_current_while_the_server_is_down_and_comes_back_with_it(tab):
    page = tab.context.browser.new_page()
    with serving("127.0.0.1", 0, workers=1) as server:
        page.goto(f"{server.url}kelly?runs=2")
        settled(page)
    enter(page, "Chance of a win", "60%")
    expect(page.locator("#notices")).to_contain_text("The server does not answer")
    expect(page.locator("#result")).to_have_attribute("inert", "")
    with serving("127.0.0.1", int(server.url.split(":")[-1].strip("/")), workers=1):
        expect(figure(page, "Stake")).to_contain_text("10%")
        expect(page.locator("#notices")).to_be_empty()
    page.close()


def test_an_error_moves_no_control_that_is_in_use(visit):
    page = visit(f"plan?{urlencode(PLAN)}", width=360)
    unfold(page, "Table")
    switch = page.get_by_label("Double after split")
    page.get_by_label("Decks", exact=True).fill("two")
    switch.scroll_into_view_if_needed()
    top = switch.bounding_box()["y"]
    press_until_answered(page, switch)
    assert_error_beside(page.get_by_label("Decks", exact=True), "two")
    expect(switch).not_to_be_checked()
    assert switch.bounding_box()["y"] == pytest.approx(top, abs=1)

    slider = page.get_by_label("Bankroll slider")
    slider.evaluate("(slider) => slider.scrollIntoView()")
    top = slider.bounding_box()["y"]
    slider.press("ArrowLeft")
    pointer = page.get_by_role("button", name="Show me")
    expect(pointer).to_contain_text("two")
    assert slider.bounding_box()["y"] == pytest.approx(top, abs=1)
    pointer.click()
    expect(page.get_by_label("Decks", exact=True)).to_be_focused()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("kelly?runs=2&<b>colour</b>=red", "“<b>colour</b>”, which this page does not know"),
        ("kelly?runs=2&runs=3", "gives “runs” more than once"),
        ("strategy?das=maybe", "“maybe”, which is neither true nor false"),
        ("strategy?cell=hard-99-T", "the cell “hard-99-T”"),
        (f"simulate?{urlencode(SESSIONS)}&cover=hat", "“hat”, which is not one of no-raise"),
        ("poker?players=AsAh&players=KsKh&flop=2c", "“flop”"),
    ],
)
def test_an_address_with_an_unknown_or_bad_value_says_so(visit, path, words):
    page = visit(path)
    expect(page.locator("#address-note")).to_contain_text(words)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#address-note")).to_be_hidden()


@pytest.mark.parametrize("path", ["kelly?runs=2&seed=5", f"simulate?{urlencode(SESSIONS)}&seed=5"])
def test_a_cleared_seed_is_replaced_in_the_address_by_the_one_used(visit, path):
    page = visit(path)
    if path.startswith("kelly"):
        unfold(page, "Simulation")
    enter(page, "Seed", "")
    expect(page).to_have_url(re.compile(r"seed=\d\d"))
    expect(page.locator("#result")).to_contain_text(re.search(r"seed=(\d+)", page.url)[1])


@pytest.mark.parametrize(("p", "odds", "doubling"), [(0.6, 1, 47), (0.99, 50, 1)])
def test_kelly_names_the_full_stake_and_rounds_each_figure_one_way(p, odds, doubling):
    html = VIEWS["kelly"].answer({"p": p, "odds": odds, "multiple": 0.5, "runs": 2}, 1)["html"]
    text = " ".join(re.sub("<[^>]+>", " ", html).split())
    assert f"times Kelly. Full Kelly is {100 * (p - (1 - p) / odds):.4g}%." in text
    said = re.findall(r"Doubles in (\d+ bets?),", text)
    assert said == [f"{doubling} bet{'s' * (doubling > 1)}"] * 2
