"""/camera in Chromium, whose fake camera plays a drawn table."""

import base64
import re

import cv2
import pytest
from PIL import Image
from playwright.sync_api import expect

from cardedge.vision.drawing import stills
from cardedge.vision.drawing.films import save_video
from tests.browser import PATIENCE_MS, launched_browser

DEAL = [("6c", 320, 100, 0), ("5h", 280, 350, 0), ("4s", 330, 350, 0.1)]


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    film = tmp_path_factory.mktemp("camera") / "table.y4m"
    frame = cv2.cvtColor(stills.laid_out(1, DEAL), cv2.COLOR_RGB2YUV_I420).tobytes()
    film.write_bytes(b"YUV4MPEG2 W640 H480 F5:1 Ip A1:1 C420jpeg\n" + (b"FRAME\n" + frame) * 2)
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with launched_browser(*fake) as browser:
        tab = browser.new_page(reduced_motion="reduce")
        tab.set_default_timeout(PATIENCE_MS)
        yield tab


@pytest.fixture
def page(visit):
    page = visit("camera")
    yield page
    page.evaluate("sessionStorage.clear()")
    page.context.clear_permissions()


def listed(page):
    return sorted(
        page.eval_on_selector_all("#taken .playing-card", "all => all.map(c => c.dataset.card)")
    )


def test_the_camera_counts_advises_takes_corrections_and_drills(page):
    page.context.grant_permissions(["camera"])
    page.click("#start")
    expect(page.locator("#advice")).to_have_text("5♥ 4♠ against 6♣: double")
    expect(page.locator("#boxes polygon.counted")).to_have_count(3)
    assert listed(page) == ["4s", "5h", "6c"]
    running = page.locator("#figures dd").first
    expect(running).to_have_text("+3")

    page.get_by_role("button", name=re.compile("4 of spades: correct")).click()
    page.get_by_role("button", name="king of spades", exact=True).click()
    expect(page.locator("#advice")).to_have_text("5♥ K♠ against 6♣: stand")
    page.click("#stop")
    page.reload()
    expect(running).to_have_text("+1")

    page.check("#drill")
    for hidden in ("#figures", "#taken", "#advice"):
        expect(page.locator(hidden)).to_be_hidden()
    page.fill("#answer", "−1")
    page.press("#answer", "Enter")
    expect(page.locator("#verdict")).to_have_text("It is +1: you were 2 too low.")
    page.click("#add")
    page.get_by_role("button", name="2 of clubs", exact=True).click()
    expect(page.locator("#unseen")).to_have_text("4 seen, 308 to come")
    page.fill("#answer", "+2")
    page.click("#check")
    expect(page.locator("#score")).to_have_text("1 of 2 right.")
    page.keyboard.press("s")
    expect(page.locator("#unseen")).to_have_text("0 seen, 312 to come")


def test_a_refused_camera_is_explained(page):
    page.context.grant_permissions([])
    page.click("#start")
    expect(page.locator("#notices")).to_contain_text("The camera was refused")


def test_a_chosen_picture_and_a_chosen_video(page, tmp_path):
    Image.fromarray(stills.laid_out(1, DEAL[:1])).save(picture := tmp_path / "<b>.png")
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_input_files("#file", picture)
    expect(page.locator("#doing")).to_have_text("<b>.png: 1 card added.")
    save_video(iter([stills.laid_out(1, DEAL[1:])] * 4), video := tmp_path / "deal.webm", "VP80")
    page.set_input_files("#file", video)
    expect(page.locator("#doing")).to_have_text("The video has ended.")
    assert listed(page) == ["4s", "5h", "6c"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_routes_refuse_what_is_no_frame_and_no_shoe(client):
    shoe = "/page/camera/shoes/" + client.post("/page/camera/shoes", json={}).json()["shoe"]
    text = base64.b64encode(b"Not a picture").decode()
    for path, body, status, message in [
        (shoe, {"action": "frame", "picture": text}, 422, "not a picture"),
        (shoe, {"action": "frame", "seconds": "soon"}, 422, "'seconds' is wrong"),
        (shoe, {"action": "remove", "number": 1}, 422, "There is no card 1"),
        (f"{shoe}/table", {"plan": "plan.json"}, 422, "(uploaded)"),
        (f"{shoe}x", {"action": "shuffle"}, 404, "no longer has this shoe"),
    ]:
        reply = client.post(path, json=body)
        assert reply.status_code == status
        assert message in reply.json()["error"]
