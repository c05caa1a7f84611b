"""The card reader: accuracy, speed, memory, and whole shoes in drawn video.

`CARDEDGE_PHOTOS` names a folder of real photographs, with a `labels.csv` of `filename`, `class`
(a rank in words), `xmin`, `ymin`, `xmax` and `ymax`.
"""

import csv
import math
import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2

from benchmarks.measure import Figure, baseline_rate, best_seconds, command_cost
from cardedge.cards import RANKS, Deck
from cardedge.practice.playbook import choose_playbook
from cardedge.vision import see
from cardedge.vision.drawing import lens, stills
from cardedge.vision.drawing.films import RATE, Film, save_video
from cardedge.vision.pairing import find_cards
from cardedge.vision.watcher import Watcher

SCENES, EMPTY_SCENES = 300, 100
UNSEEN_SHOES = range(41, 81)
"""Seeds that shaped nothing in the reader. Once a fault in one is mended, move on to new ones."""
LEAST_PIXELS = 130
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_OF = dict(zip(_WORDS.split(), RANKS, strict=True))


class Tally(NamedTuple):
    right: int
    named: int
    there: int


def figures() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    yield from speed()
    yield from photographs()
    for length in (200, 130, 80):
        yield from drawn(length)
    yield from no_cards()
    yield from memory()
    yield from shoes(UNSEEN_SHOES)


def speed() -> Iterator[Figure]:
    cards = [(card.code, 90 + 115 * (n % 5), 130 + 220 * (n // 5), 0) for n, card in _dealt(8)]
    frame, watcher = stills.laid_out(1, cards), Watcher(choose_playbook())
    seconds = best_seconds(lambda: watcher.look(frame, watcher.tracker.seconds + 0.1), 20)
    measured = f"{1000 * seconds:.0f} ms ({seconds * baseline_rate():,.0f} rounds of B)"
    yield Figure("A 640 x 480 frame of 8 cards, on one core", measured, "50 ms", seconds < 0.05)


def _dealt(count: int) -> enumerate:
    return enumerate(Deck().shuffle(1).deal(count))


def photographs() -> Iterator[Figure]:
    if not (folder := os.environ.get("CARDEDGE_PHOTOS")):
        yield Figure("Real photographs", "set CARDEDGE_PHOTOS")
        return
    boxes = defaultdict(list)
    with Path(folder, "labels.csv").open(encoding="utf-8") as labels:
        for row in csv.DictReader(labels):
            edges = [int(row[edge]) for edge in ("xmin", "ymin", "xmax", "ymax")]
            boxes[row["filename"]].append((_RANK_OF[row["class"]], *edges))
    large, every = [], []
    for name, labelled in boxes.items():
        named, left = see(Path(folder, name)).images[0].cards, list(labelled)
        for seen in named:
            for box in left:
                rank, x0, y0, x1, y1 = box
                # A box holds only the part of a card that shows, which may not be its middle.
                inside = (x0 <= at.x <= x1 and y0 <= at.y <= y1 for at in seen.corners)
                if rank == seen.card.rank and any(inside):
                    left.remove(box)
                    break
        every.append(Tally(len(labelled) - len(left), len(named), len(labelled)))
        if all(max(x1 - x0, y1 - y0) >= LEAST_PIXELS for _, x0, y0, x1, y1 in labelled):
            large.append(every[-1])
    yield from _scores(f"Real, cards of {LEAST_PIXELS} px or more, by rank", large, judged=True)
    yield from _scores("Real, all sizes, by rank", every)


def drawn(length: int, scenes: int = SCENES) -> Iterator[Figure]:
    tallies = []
    for seed in range(scenes):
        picture, cards = stills.scattered(seed, length)
        named = Counter(seen.card for seen in find_cards(picture, thorough=True) if seen.is_sure)
        tallies.append(Tally((named & Counter(cards)).total(), named.total(), len(cards)))
    yield from _scores(f"Drawn, {length} px, by rank and suit", tallies)


def _scores(title: str, tallies: list[Tally], *, judged: bool = False) -> Iterator[Figure]:
    right, named, there = zip(*tallies, strict=True)
    whole = [len(set(tally)) == 1 for tally in tallies]
    for name, parts, totals, target in (
        ("precision", right, named, 0.98),
        ("recall", right, there, 0.98),
        ("wholly right", whole, [1] * len(tallies), 0.97),
    ):
        verdict = (f"{target:.0%}", sum(parts) / sum(totals) >= target) if judged else ()
        yield Figure(f"{title}: {name}", _share(parts, totals), *verdict)


def _share(parts: Sequence[int], totals: Sequence[int]) -> str:
    """The standard error is over pictures, as the cards of one picture fail together."""
    part, total = sum(parts), sum(totals)
    misfits = (each - part / total * of for each, of in zip(parts, totals, strict=True))
    error = f" ± {math.hypot(*misfits) / total:.1%}" if part < total else ""
    return f"{part / total:.1%}{error} ({part:,} of {total:,})"


def no_cards(scenes: int = EMPTY_SCENES) -> Iterator[Figure]:
    pictures = map(stills.without_cards, range(scenes))
    found = [seen for picture in pictures for seen in find_cards(picture, thorough=True)]
    sure = sum(seen.is_sure for seen in found)
    name = f"Cards in {scenes} drawn pages, keyboards and empty tables"
    yield Figure(name, f"{sure}, and {len(found) - sure} unsure", "0", sure == 0)


def memory() -> Iterator[Figure]:
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shoe.avi")
        for minutes in (0.1, 1, 5):  # The first run may compile.
            save_video(islice(Film(1).shoe(Deck(8).shuffle(1)), round(minutes * 60 * RATE)), path)
            peaks.append(command_cost(["see", str(path), "--decks", "8"]).megabytes)
    measured = f"{peaks[1]:.0f} MB, {peaks[2]:.0f} MB"
    yield Figure(
        "Peak memory, for 1 and 5 minutes of video", measured, "+10%", peaks[2] < 1.1 * peaks[1]
    )


def shoes(seeds: range) -> Iterator[Figure]:
    counts = lists = 0
    for seed in seeds:
        film, watcher = Film(seed), Watcher(choose_playbook("6D"))
        for number, frame in enumerate(film.shoe(Deck(6).shuffle(seed)[:260])):
            watcher.look(lens.compressed(frame, 80), number / RATE)
        shoe = watcher.state()
        counts += shoe.running_count == shoe.playbook.counter.running_count(film.shown, 6)
        lists += Counter(shoe.seen) == Counter(film.shown)
    name, total = f"Drawn video of six-deck shoes, seeds {seeds[0]} to {seeds[-1]}", len(seeds)
    yield Figure(
        f"{name}: right final count", f"{counts} of {total}", "95%", counts >= 0.95 * total
    )
    yield Figure(f"{name}: every card right", f"{lists} of {total}")
