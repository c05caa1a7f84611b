"""Using a page as a player would, and reading what it shows."""

from playwright.sync_api import expect

PLAN = {"decks": "1", "indices": "none", "rounds": "1M", "seed": "1"}
SESSIONS = {"runs": "6", "hands": "40", "bankroll": "500"}
PHONE = 320


def figure(page, name):
    return page.locator(".figures > div").filter(has=page.get_by_text(name, exact=True))


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def assert_error_beside(field, words):
    expect(field).to_have_attribute("aria-invalid", "true")
    message = field.page.locator(f"#{field.get_attribute('aria-describedby')}")
    expect(message).to_contain_text(words)
    assert 0 < message.bounding_box()["y"] - field.bounding_box()["y"] < 100


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": PHONE, "height": 740})
    page.evaluate("document.querySelectorAll('details').forEach((group) => (group.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE


def places(page, selector):
    """Each match's left, right, top and bottom on the page, which scrolling does not change."""
    return page.locator(selector).evaluate_all(
        """(all) => all.map((each) => each.getBoundingClientRect())
            .map((box) => [box.left, box.right, box.top + scrollY, box.bottom + scrollY])"""
    )


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def hold_timers(page, from_ms, *, run_on_leaving=False):
    """Until the page is being left, no new timer of this length or more runs out."""
    page.evaluate(
        """([least, runOnLeaving]) => {
          const usual = setTimeout;
          const hold = (act) => {
            if (runOnLeaving) addEventListener("beforeunload", () => usual(act, 100));
            return -1;
          };
          setTimeout = (act, ms, ...more) => (ms >= least ? hold(act) : usual(act, ms, ...more));
        }""",
        [from_ms, run_on_leaving],
    )


def settled(page):
    page.wait_for_selector("form[data-state=done]")
    return page


def unfold(page, *titles):
    for title in titles:
        summary = page.locator("summary").get_by_text(title, exact=True)
        if not summary.evaluate("(summary) => summary.parentElement.open"):
            summary.click()


def go_to(page, label):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=label).click()
    page.wait_for_url(f"**/{label.lower().replace(' ', '-')}*")
    return page
