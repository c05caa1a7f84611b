"""The Train page, in Chromium."""

import pytest
from playwright.sync_api import expect

from cardedge.practice.drills.progress import load_progress
from cardedge.practice.drills.setup import open_drill
from tests.practice.test_drills import HI_LO, published_move, wrong_move
from tests.web.driving import places

KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}


@pytest.fixture
def begin(visit, tab, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDEDGE_DATA_DIR", str(tmp_path))

    def begin_drill(query, width=1280, name=""):
        visit(f"train?{query}", width, state=None)
        tab.fill("#player", name)
        tab.click("#start")
        tab.click("#next")
        return tab

    yield begin_drill
    tab.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")


def cards_in(page, part):
    return page.eval_on_selector_all(f"{part} .playing-card", "all => all.map(c => c.dataset.card)")


def phase(page, name):
    page.wait_for_selector(f"#drilling[data-phase='{name}']")


def test_a_sitting_by_keyboard_is_marked_explained_stored_and_drawn(begin):
    name, trainer = "<b>Ann</b>", open_drill("basic", questions=2, seed=1)
    page = begin("seed=1&questions=2", name=name)
    assert cards_in(page, ".hands")[2:] == [card.code for card in trainer.problem.cards]
    page.keyboard.press(KEYS[published_move(trainer.problem)])
    trainer.answer(published_move(trainer.problem))
    expect(page.locator("#number")).to_have_text("Question 2 of 2")
    page.keyboard.press(KEYS[wrong := wrong_move(trainer.problem)])
    phase(page, "paused")
    mark = trainer.answer(wrong)
    expect(page.locator("#mark")).to_contain_text(mark.text + mark.why)
    assert page.locator("#mark .values tr").count() == len(mark.values)
    assert page.get_attribute("#pad .wanted", "data-answer") == mark.right
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("1 of 2")
    expect(page.locator("#progress .due")).to_contain_text(trainer.attempts[1].item)
    assert page.get_attribute("#progress .plot", "aria-label") == "By sitting: 50%"
    assert load_progress(name).sittings[0].correct == 1


def test_a_deck_is_counted_down_by_touch_on_a_phone_and_nothing_moves(begin):
    page, count = begin("drill=deck&seed=1&pace=60", width=360), 0
    before = places(page, "#pad, .pile")
    assert len(before) == 2
    page.check(".countdown input")
    for _ in range(24):
        page.dispatch_event(".pile", "click")
        count += sum(HI_LO[code[0]] for code in cards_in(page, ".turned"))
    assert cards_in(page, ".aside") == [""] * 4
    for key in [*str(count).replace("-", "−"), "OK"]:
        page.click(f"#pad [data-types='{key}']")
    phase(page, "paused")
    expect(page.locator("#mark")).to_contain_text("Right, in")
    assert sum(HI_LO[code[0]] for code in cards_in(page, ".aside")) == -count
    assert places(page, "#pad, .pile") == before
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_cards_come_at_the_chosen_pace_and_a_reload_goes_on(begin):
    page, trainer = begin("drill=count&seed=1&pace=60"), open_drill("count", seed=1)
    codes = [card.code for card in trainer.problem.cards]
    page.wait_for_selector(".dealt .playing-card:not(.face-down)")
    assert cards_in(page, ".dealt") == [codes[0], *[""] * 7]
    page.keyboard.type("99\n")
    phase(page, "paused")
    assert cards_in(page, ".dealt") == codes
    assert list(map(int, page.locator(".tag").all_inner_texts())) == [HI_LO[c[0]] for c in codes]
    page.reload()
    expect(page.locator("#number")).to_have_text("Question 2 of 20")
    expect(page.locator("#mark")).to_contain_text("No. The count is")


def test_a_misjudged_tray_is_set_beside_the_one_that_was_said(begin):
    page, problem = begin("drill=tray&seed=1"), open_drill("tray", seed=1).problem
    wrong = next(each for each in problem.offered if not problem.mark(each, 1).correct)
    page.dblclick(f"#pad [data-answer='{wrong}']")
    phase(page, "paused")
    true, said = (
        each.bounding_box()["height"] for each in page.locator(".discard-tray .front:visible").all()
    )
    assert true / said == pytest.approx(problem.tray.cards / (312 - 52 * float(wrong)), rel=0.02)
    assert page.locator("#marks .bad").count() == 1


def test_a_bad_option_is_named_beside_its_field(visit):
    page = visit("train?questions=0", state=None)
    page.click("#start")
    expect(page.locator("#questions-error")).to_be_visible()
    page.evaluate("sessionStorage.clear()")
