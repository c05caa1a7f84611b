import pytest
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS, launched_browser
from tests.web.servers import Gate, served

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def client():
    with served() as client:
        yield client


@pytest.fixture
def gate():
    gate = Gate()
    yield gate
    gate.opened.set()


@pytest.fixture(scope="module")
def tab():
    """One tab for a module's tests, as a new one costs a new process."""
    with launched_browser() as browser:
        tab = browser.new_page(reduced_motion="reduce")
        tab.set_default_timeout(PATIENCE_MS)
        yield tab


@pytest.fixture
def visit(tab, client):
    """Open a page. The test fails on a script's error, or a request for anything from outside."""
    faults, url = [], client.server.url
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "request": lambda asked: (
            asked.url.removeprefix("blob:").startswith(url) or faults.append(asked.url)
        ),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(path, width=1280, state="done"):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(url + path)
        if state:
            tab.wait_for_selector(f"form[data-state={state}]")
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    if tab.url.startswith(url):
        tab.evaluate("sessionStorage.clear(); Storage.prototype.setItem = () => {}")
    tab.goto("about:blank")
    assert faults == []
