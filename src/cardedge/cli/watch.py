"""`cardedge see` with a video or a camera: a line for each card as it comes, and then the shoe."""

import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from rich.text import Text

from cardedge.cli.console import show_error, stderr, stdout
from cardedge.cli.output import Output
from cardedge.errors import InputError
from cardedge.report.render.blocks import Cell, Facts, describe
from cardedge.report.render.terminal import print_blocks, styled
from cardedge.report.vision.seen import advice, cards_left, figures, in_a_row
from cardedge.vision.frames import camera_frames, video_frames
from cardedge.vision.watched import WatchedShoe
from cardedge.vision.watcher import INSTRUCTIONS, Watcher

_LEAVE = ("q", "quit", "exit")
_HELP = Facts("Watching. Type, then Enter", [*INSTRUCTIONS.items(), ("q", "leave")])


class _Commentary:
    """With `--json` it goes to standard error."""

    def __init__(self, output: Output) -> None:
        self.console = stderr if output.json else stdout
        self._told: WatchedShoe | None = None
        self._remarks: list[Cell] = []

    def tell(self, shoe: WatchedShoe, seconds: float) -> None:
        if shoe is self._told:
            return
        before, self._told = self._told.seen if self._told else (), shoe
        if shoe.seen != before:
            news = "corrected" if shoe.seen else "shuffled"
            if len(shoe.seen) > len(before):
                # A card that is counted late renumbers those after it, so they are told again.
                pairs = enumerate(zip(before, shoe.seen, strict=False))
                same = next((place for place, (was, now) in pairs if was != now), len(before))
                new = enumerate(shoe.seen[same:], same + 1)
                news = ", ".join(f"{number:>3} {card!s:>3}" for number, card in new)
            clock = Cell(f"{int(seconds) // 60}:{int(seconds) % 60:02}", "muted")
            parts = [styled(f"{name.lower()} ") + styled(value) for name, value in figures(shoe)]
            line = Text("  ").join([styled(clock), styled(Cell(news, "strong")), *parts])
            self.console.print(line, soft_wrap=True)
        remarks = [
            *(Cell(line, "strong") for line in advice(shoe)),
            *(
                Cell(f"Unsure, and not counted: {in_a_row([card], '?')}", "bad")
                for card in shoe.unsure
            ),
            *(Cell(warning, "bad") for warning in shoe.warnings),
            Cell(cards_left(shoe)),
        ]
        for remark in remarks:
            if remark.text and remark not in self._remarks:
                self.console.print(styled(" " * 10) + styled(remark), soft_wrap=True)
        self._remarks = remarks

    def finish(self, shoe: WatchedShoe, output: Output) -> None:
        self.console.print()
        output.show_result(shoe)


def watch_video(watcher: Watcher, path: str, output: Output) -> None:
    commentary = _Commentary(output)
    try:
        for seconds, frame in video_frames(path):
            watcher.look(frame, seconds)
            commentary.tell(watcher.state(), seconds)
    except KeyboardInterrupt:
        output.show({**watcher.state().to_dict(), "interrupted": True}, describe(watcher.state()))
        raise
    commentary.finish(watcher.state(), output)


def watch_camera(watcher: Watcher, camera: int, output: Output) -> None:
    commentary, frames = _Commentary(output), camera_frames(camera)
    next(frames, None)  # A missing camera is refused before anything is shown.
    # The analyser may have to compile, and cards dealt meanwhile would be missed.
    print_blocks([Facts("A full shoe", figures(watcher.state())), _HELP], commentary.console)
    typed = _typed_lines()
    with suppress(KeyboardInterrupt):
        for seconds, frame in frames:
            watcher.look(frame, seconds)
            line = "" if typed.empty() else typed.get().strip()
            if line.lower() in _LEAVE:
                break
            try:
                if line:
                    watcher.enter(line)
            except InputError as error:
                show_error(str(error))
            commentary.tell(watcher.state(), seconds)
    commentary.finish(watcher.state(), output)


def _typed_lines() -> SimpleQueue[str]:
    typed: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        # Unbuffered, as a thread that waits on `sys.stdin` holds a lock which the exit needs.
        with (
            suppress(OSError, AttributeError),
            open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys,
        ):
            for line in keys:
                typed.put(line.decode(errors="replace"))

    threading.Thread(target=listen, daemon=True).start()
    return typed
