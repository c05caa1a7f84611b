"""The course in Chromium and real Pyodide.

One address serves them all, as the browser then starts Python from its snapshot.
"""

import os
import re
from contextlib import ExitStack
from urllib.parse import unquote
from xml.etree import ElementTree

import httpx
import pytest

from cardedge.checker import check_file
from cardedge.course.lessons import lesson, lessons
from cardedge.web.learn import runtime
from cardedge.web.server import serving
from tests.browser import PATIENCE_MS, launched_browser
from tests.web.learner import Learner
from tests.web.registries import PYODIDE_PATH, mirror_of

TAG = "<img src=x onerror=alert(1)>"


class Site:
    def __init__(self):
        self._running, self._port = ExitStack(), 0

    def start(self, **options):
        self.stop()
        server = self._running.enter_context(serving("127.0.0.1", self._port, workers=1, **options))
        self.url, self._port = server.url, httpx.URL(server.url).port

    def stop(self):
        self._running.close()


@pytest.fixture(scope="module")
def pinned_files():
    files = [runtime.kept_file(pin, runtime.runtime_folder()) for pin in runtime.PINS]
    if None in files:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Pyodide: run `make runtime`.")
    return files


@pytest.fixture(scope="module")
def site(pinned_files, tmp_path_factory):  # noqa: ARG001
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDEDGE_DATA_DIR", str(tmp_path_factory.mktemp("players")))
        site = Site()
        site.start()
        yield site
        site.stop()


@pytest.fixture(scope="module")
def her_tab():
    with launched_browser() as browser:
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def she(her_tab, site):
    """The test fails on a script's error, or a request for anything from outside."""
    faults, ours = [], (site.url, f"blob:{site.url}")
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda asked: asked.url.startswith(ours) or faults.append(asked.url),
    }
    for event, listener in listeners.items():
        her_tab.on(event, listener)
    yield Learner(her_tab, site.url)
    for event, listener in listeners.items():
        her_tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def _no_python(her_tab):
    """Saving has no need of it, and each start costs seconds."""
    her_tab.context.route("**/page/learn/runtime", lambda route: route.abort())
    yield
    her_tab.context.unroute_all()


def test_a_wrong_answer_a_hint_a_right_answer_and_a_restart(she, site):
    tab, right = she.tab, lesson("harness").solution
    she.arrive("North", "harness")
    she.write(right.replace("    return deck", "        return deck"))
    marks = she.press("Run checks")
    assert "make_deck not right yet The case: make_deck() It has 4 cards" in marks
    assert marks.startswith("2 of 3 right")

    tab.click("[data-do=hint]")
    assert tab.locator(".opened li:visible").count() == 1
    she.start("Ask the tutor")
    tab.keyboard.type(f"Why is it red? {TAG}\n")
    tab.wait_for_selector("#chat[aria-busy=false] .from-tutor")
    chat = she.reads("#chat")
    assert TAG in chat
    assert "make_deck" in chat

    she.write(right + "# Mine")
    assert "has changed since" in she.reads(".marks")
    assert she.press("Run checks").startswith("All 3 are right.")
    she.wait_until_saved()

    tab.evaluate("localStorage.clear()")
    site.start()
    she.arrive("North", "harness")
    assert she.reads(".bench .cm-content").endswith("# Mine")
    assert she.reads(".marks").startswith("All 3 are right. ✓")
    assert tab.locator(".opened li:visible").count() == 1
    she.start("Ask the tutor")
    tab.wait_for_selector(".from-tutor")
    assert she.reads("#chat") == chat


def test_her_output_her_chart_and_her_error_stay_text_and_have_no_network(she):
    she.arrive("East", "warm-up")
    she.write(
        "import collections, itertools, random, numpy as np, matplotlib.pyplot as plt\n"
        f"print(np.arange(5).sum(), '{TAG}')\nplt.plot(np.arange(3))\nplt.title('<b>Up</b>')\n"
        "plt.show()\nprnt(1)"
    )
    shown = she.press("Run")
    assert shown.startswith(f"10 {TAG}")
    assert re.search(r"NameError on line 6 prnt\(1\) .* Did you mean: 'print'\? .*spelling", shown)
    assert she.reads(".faulty") == "prnt(1)"
    picture = unquote(she.tab.get_attribute(".output img", "src").partition(",")[2])
    assert "<b>Up</b>" in ElementTree.fromstring(picture).itertext()
    assert she.tab.locator(".output img").count() == 1
    own_server = f"fetch('{she.url}').then(() => 'fetched', (error) => error.name)"
    assert she.tab.workers[-1].evaluate(own_server) == "TypeError"


def test_stop_ends_an_endless_print_and_the_checks_end_an_endless_loop(she):
    she.arrive("South", "kelly")
    she.write("while True: print('again')")
    she.start("Run")
    she.tab.wait_for_selector(".output :text('the rest is not shown')")
    assert she.press("Stop").endswith("Stopped. Your code is as you left it.")
    assert len(she.tab.text_content(".bench .printed")) == 20_000

    # By the real clock: a hastened one can run out before the first case is asked.
    she.write(lesson("kelly").solution + "\ndef kelly_fraction(p, b):\n    while True: pass")
    marks = she.press("Run checks")
    assert "The case: kelly_fraction(0.55, 1) It did not finish in 10 s." in marks
    assert "grow_bankroll right" in marks


def test_her_whole_program_is_marked_alike_here_and_by_the_command(she, tmp_path):
    she.arrive("West", "harness")
    for station in [each for each in lessons() if each.in_program]:
        she.solve(station.slug)
        assert she.press("Run checks").startswith(f"All {len(station.exercises)} are right.")
    with she.tab.expect_download() as download:
        she.tab.click("#download")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    marks = check_file(tmp_path / "my_program.py", time_limit=120)
    assert (marks.count("green"), marks.notes) == (13, ())

    she.open("finish")
    she.write(
        "import matplotlib.pyplot as plt\nplt.plot(grow_bankroll(.6, 1, .2))\nplt.title('Mine')"
    )
    she.press("Run")
    she.tab.fill("#sentences", f"It grew. {TAG}\n".ljust(1200, "w"))
    she.wait_until_saved()
    she.arrive("West", "finish")
    assert she.tab.get_attribute(".sheet img", "alt") == "Mine"
    she.tab.emulate_media(media="print")
    printed = she.reads("body")
    pages = re.findall(rb"/Type\s*/Page\b", she.tab.pdf())
    she.tab.emulate_media(media="null")
    assert re.fullmatch(
        rf"West · .* It grew. {re.escape(TAG)} w+ .* 13 of the 13 checks\.", printed
    )
    assert len(pages) == 1


@pytest.mark.usefixtures("_no_python")
def test_a_second_tab_asks_before_it_replaces_newer_work(she):
    she.arrive("Dealer", "ranks")
    other = Learner(she.tab.context.new_page(), she.url)
    other.arrive("Dealer", "ranks")
    other.tab.route("**/page/learn/work", lambda route: route.abort())  # It never catches up.
    for choice, kept in (("Use the saved work", "newer"), ("Replace it with this tab's", "stale")):
        she.write(f"newer  # {choice}")
        she.wait_until_saved()
        other.write("stale")
        other.tab.wait_for_selector(".clash:visible")
        assert choice in other.tab.text_content(".clash pre")
        other.start(choice)
        other.wait_until_saved()
        stored = httpx.post(f"{she.url}page/learn/work", json={"player": "Dealer"}, trust_env=False)
        assert stored.json()["ranks"]["code"] == other.tab.inner_text(".bench .cm-line")
        assert stored.json()["ranks"]["code"].startswith(kept)
    other.tab.close()


@pytest.mark.usefixtures("_no_python")
def test_a_guests_work_and_work_typed_with_the_server_down_are_kept(she, site):
    she.arrive("Dealer", "blackjack")
    she.tab.fill("#player", "")
    she.tab.keyboard.press("Enter")
    she.tab.wait_for_selector(".saved:text('Type a name')")
    she.write("as_a_guest = 1")
    she.arrive("Newcomer", "blackjack")
    site.stop()
    she.tab.click(".bench .cm-content")
    she.tab.keyboard.type("0")
    she.tab.wait_for_selector(".unsaved:text('does not answer')")
    she.tab.once("dialog", lambda leaving: leaving.accept())
    she.tab.goto("about:blank")
    site.start()
    she.arrive("Newcomer", "blackjack")
    assert she.reads(".bench .cm-content") == "as_a_guest = 10"


def test_with_a_wrong_hash_she_can_write_and_then_try_again(
    she, site, pinned_files, tmp_path, monkeypatch
):
    with mirror_of(b"something else", pinned_files[1], monkeypatch) as mirror:
        site.start(runtime_dir=tmp_path)
        she.arrive("Offline", "warm-up")
        she.wait_for_python("failed")
        assert re.search("wrong hash.*cardedge fetch-runtime", she.reads("#runtime"))
        she.write("print(6 * 7)")
        she.wait_until_saved()
        assert "wrong hash" in she.press("Run")
        mirror.files[PYODIDE_PATH] = pinned_files[0]
        mirror.flowing.clear()
        she.tab.click("#runtime button")
        she.tab.wait_for_selector("#runtime progress[value^='0.']")
        mirror.flowing.set()
        assert she.press("Run") == "42"


def test_the_keyboard_passes_an_editor_and_every_lesson_fits_a_small_screen(she):
    tab = she.tab
    she.arrive("Typist", "warm-up")
    tab.focus(".bench [data-do=restart]")
    for _ in range(2):
        tab.keyboard.press("Tab")
    assert she.reads(":focus") == "Run"
    she.write("if True:")
    for key in ("Enter", "Shift+Tab", "Tab", *"print(3)", "ControlOrMeta+Enter", "Escape", "Tab"):
        tab.keyboard.press(key)
    assert she.reads(":focus") == "Run"
    assert she.reads(".bench .printed") == "3"
    tab.set_viewport_size({"width": 360, "height": 800})
    for each in lessons():
        she.open(each.slug)
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, each.slug
