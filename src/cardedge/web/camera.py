"""The routes of /camera. A frame is read and dropped; only the list of cards is kept, in memory."""

import base64
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from cardedge.cards import Card
from cardedge.commands.command import Command, Job
from cardedge.commands.groups.watching import Watching
from cardedge.commands.options import group
from cardedge.errors import InputError, quoted, spelling_options
from cardedge.report.vision.seen import advice, cards_left, figures, in_a_row
from cardedge.storage.uploads import Upload
from cardedge.vision.extra import require_extra
from cardedge.web.body import read_body
from cardedge.web.endpoint import Endpoint
from cardedge.web.jobs import Jobs
from cardedge.web.limits import RefusalError
from cardedge.web.replies import json_reply

if TYPE_CHECKING:
    from cardedge.vision.watcher import Watcher

MAX_PHOTO_BYTES = 24 * 2**20
MAX_SHOES = 16
"""One more, and the shoe that has been left alone longest is forgotten."""

View = dict[str, Any]


class CameraCommand(Command):
    watching: Watching = group(Watching)


class _Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Literal["frame", "photo", "add", "dismiss", "correct", "remove", "shuffle"]
    picture: Base64Bytes = b""
    name: Annotated[str, Field(max_length=255)] = "The frame"
    seconds: Annotated[float, Field(ge=0, le=1e9)] = 0
    card: str = ""
    number: int = 0
    unsure: int | None = None


class _Shoes:
    def __init__(self) -> None:
        self._open: dict[str, tuple[Watcher, threading.Lock]] = {}
        self._lock = threading.Lock()

    def start(self, asked: CameraCommand, _job: Job) -> View:
        require_extra()
        from cardedge.vision.watcher import Watcher

        watcher, key = Watcher(*asked.watching.chosen()), secrets.token_urlsafe(12)
        view = _view(watcher)
        with self._lock:
            self._open[key] = watcher, threading.Lock()
            if len(self._open) > MAX_SHOES:
                del self._open[next(iter(self._open))]
        return {**view, "shoe": key}

    def set_table(self, key: str, asked: CameraCommand, _job: Job) -> View:
        with self._held(key) as watcher:
            watcher.set_table(*asked.watching.chosen())
            return _view(watcher)

    def step(self, key: str, body: Mapping[str, Any]) -> View:
        try:
            step = _Step.model_validate(body)
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(
                f"The field {quoted(fault['loc'][0])} is wrong: {fault['msg']}."
            ) from None
        with self._held(key) as watcher, spelling_options(lambda name, _: name):
            shown = _take_step(watcher, step)
            return {**_view(watcher), **shown}

    @contextmanager
    def _held(self, key: str) -> Iterator["Watcher"]:
        with self._lock:
            if key not in self._open:
                raise RefusalError(404, "The server no longer has this shoe. Reload the page.")
            watcher, lock = self._open[key] = self._open.pop(key)
        with lock:
            yield watcher


def router(jobs: Jobs, workers: int) -> APIRouter:
    routes, shoes = APIRouter(prefix="/page/camera"), _Shoes()

    async def with_options(request: Request, call: Callable[[Any, Job], View]) -> Response:
        endpoint = Endpoint(CameraCommand, call, is_page=True)
        work = partial(endpoint.answer, await read_body(request, endpoint.body_limit), workers)
        return json_reply(await jobs.run(work, request.receive))

    @routes.post("/shoes")
    async def start(request: Request) -> Response:
        return await with_options(request, shoes.start)

    @routes.post("/shoes/{key}/table")
    async def set_table(key: str, request: Request) -> Response:
        return await with_options(request, partial(shoes.set_table, key))

    @routes.post("/shoes/{key}")
    async def step(key: str, request: Request) -> Response:
        body = await read_body(request, MAX_PHOTO_BYTES * 4 // 3 + 4096)
        return json_reply(await jobs.run(partial(shoes.step, key, body), request.receive))

    return routes


def _take_step(watcher: "Watcher", step: _Step) -> View:
    from cardedge.vision.pictures import LONGEST_FRAME, as_jpeg, open_picture

    match step.action:
        case "frame":
            frame = open_picture(Upload(step.name, step.picture), LONGEST_FRAME)
            watcher.look(frame.pixels, step.seconds)
        case "photo":
            pixels = open_picture(Upload(step.name, step.picture)).pixels
            watcher.look_once(pixels)
            # Most browsers cannot show a phone's HEIC themselves.
            return {"photo": f"data:image/jpeg;base64,{base64.b64encode(as_jpeg(pixels)).decode()}"}
        case "add":
            watcher.add(Card.parse(step.card), step.unsure)
        case "dismiss":
            watcher.dismiss(step.unsure)
        case "correct":
            watcher.correct(step.number, Card.parse(step.card))
        case "remove":
            watcher.remove(step.number)
        case "shuffle":
            watcher.shuffle()
    return {}


def _view(watcher: "Watcher") -> View:
    shoe, tracker = watcher.state(), watcher.tracker
    counter = shoe.playbook.counter
    listed = {each.track: each.card for each in watcher.taken}
    unsure = {*tracker.unsure, *watcher.doubted()}
    return {
        "figures": [{"name": name, **vars(cell)} for name, cell in figures(shoe)],
        "running": shoe.running_count,
        "cards": [{"card": card.code, "tag": counter.system.tag(card)} for card in shoe.seen],
        "unseen": shoe.unseen,
        "unsure": [{"card": t.seen.card.code, "track": t.number} for t in watcher.doubted()],
        "advice": advice(shoe),
        "left": cards_left(shoe),
        "warnings": shoe.warnings,
        "dealer": list(watcher.dealer),
        "size": list(watcher.size),
        "boxes": [
            {
                "outline": track.seen.outline,
                "corner": min(track.seen.corners, key=lambda corner: corner.y),
                "label": in_a_row(
                    [listed.get(track, track.seen.card)], "" if track in listed else "?"
                ),
                "counted": track in listed,
            }
            for track in tracker.tracks
            if track.last_seen == tracker.seconds and (track in listed or track in unsure)
        ],
    }
