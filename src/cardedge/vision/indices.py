"""Running the model: the finder proposes corner indices, and the reader names or rejects each."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
import onnxruntime

from cardedge.vision import poses
from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.candidates import merged, trust
from cardedge.vision.evening import BLOCK, evened
from cardedge.vision.pips import pip_at

_SHORTEST_SIDE = 40
_LEAST_HEAT = 0.25
_MOST_IN_A_STILL, _MOST_IN_A_FRAME = 600, 56
_SCEPTICISM, _MOST_SAY = 0.05, 10
_FIRST_DOUBT, _LAST_DOUBT = 0.03, 0.5
"""The least chance of being an index that gets a second look, and that is reported."""
_CLOSE = 0.2
"""A pose whose correction is within this has been read well enough, if it is read beyond doubt."""
_NUDGES = np.array([(1, 1, 1, 1), (-1, 1, -1, -1), (1, -1, -1, 1), (-1, -1, 1, -1)]) * 0.04
"""Corrections of a pose, for more looks at it."""


@dataclass(frozen=True)
class Index:
    pose: Floats
    chance: float
    """That it is an index at all."""
    ranks: Floats
    suits: Floats
    left: float
    """The chance that it is in the left corner of its end of the card."""
    across: Floats
    """The way to the card's spine, if it is; in pixels."""
    down: Floats
    """The way from there to the card's middle."""
    pip: Floats


def find_indices(picture: Pixels, *, thorough: bool) -> list[Index]:
    """A `thorough` look is for a still. It tries more scales and poses, and takes longer."""
    levels = {1.0: picture}
    while min((smallest := levels[min(levels)]).shape[:2]) >= 2 * _SHORTEST_SIDE:
        half = cv2.resize(smallest, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        levels[min(levels) / 2] = half
    searched = dict(levels)
    if thorough and max(picture.shape[:2]) <= 1024:
        searched[2.0] = cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    read = _read(levels, *_candidates(searched, thorough))
    read = _only(read, read["chance"] > _FIRST_DOUBT)
    again = (_sureness(read) < 0.97) | (np.abs(read["correction"]).max(axis=1) > _CLOSE) | thorough
    for name, values in _read(levels, read["pose"][again], read["heat"][again]).items():
        read[name][again] = values
    read = _one_of_each(_only(read, read["chance"] > _LAST_DOUBT))
    if thorough:
        read |= _read_from_all_sides(levels, read)
    return [_index(picture, read, row) for row in range(len(read["pose"]))]


def _read_from_all_sides(levels: dict[float, Pixels], read: dict[str, Floats]) -> dict[str, Floats]:
    """One crop can be misread by a pixel's chance, and seldom can several around it."""
    looks = [_read(levels, poses.corrected(read["pose"], nudge), read["heat"]) for nudge in _NUDGES]
    chances = {}
    for name in ("ranks", "suits"):
        odds = np.exp(np.mean([np.log(look[name]) for look in (read, *looks)], axis=0))
        chances[name] = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _candidates(levels: dict[float, Pixels], thorough: bool) -> tuple[Floats, Floats]:
    proposed = [_propose(level, scale) for scale, level in levels.items()]
    found, heat, trusted = map(np.concatenate, zip(*proposed, strict=True))
    tried, heat = merged(found, heat, trusted, _MOST_IN_A_STILL if thorough else _MOST_IN_A_FRAME)
    if not thorough:
        return tried, heat
    warm = heat > 0.6  # The finder may have an index upside down.
    return np.vstack([tried, tried[warm] * (1, 1, -1, -1)]), np.hstack([heat, heat[warm] / 2])


def _one_of_each(read: dict[str, Floats]) -> dict[str, Floats]:
    """Readings are of one index if their middles meet, or their ranks do."""
    for share in (0, 0.25):
        spots = read["pose"] + share * np.pad(read["pose"][:, 2:], ((0, 0), (0, 2)))
        scores = _sureness(read) / (1 + 1e-9 - read["chance"])
        read = _only(read, np.array(poses.distinct(spots, scores, len(spots), 0.3), int))
    return read


@cache
def _network(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Both would keep memory for the largest picture, and for each number of crops, ever seen.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    model = files("cardedge.vision").joinpath("model", f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run(name: str, pixels: Pixels) -> Floats:
    return np.asarray(_network(name).run(None, {"pixels": pixels})[0])


def _rescaled(found: Floats, scale: float) -> Floats:
    half_pixel = np.array([0.5, 0.5, 0, 0])
    return np.asarray((found + half_pixel) * scale - half_pixel)


def _propose(level: Pixels, scale: float) -> tuple[Floats, Floats, Floats]:
    below, beside = (-side % BLOCK for side in level.shape[:2])
    padded = cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    found, heat = poses.proposals(_run("finder", evened(padded)[None])[0], _LEAST_HEAT)
    return _rescaled(found, 1 / scale), heat, trust(found, heat)


def _read(levels: dict[float, Pixels], tried: Floats, heat: Floats) -> dict[str, Floats]:
    crops = np.empty((len(tried), poses.CROP_HEIGHT, poses.CROP_WIDTH, 3), np.uint8)
    for row, (pose, size) in enumerate(zip(tried, poses.sizes(tried), strict=True)):
        scale = min((s for s in levels if s * size >= 0.75 * poses.SIZE_IN_CROP), default=1.0)
        crops[row] = poses.crop(levels[scale], _rescaled(pose, scale))
    batches = [_run("reader", crops[start : start + 64]) for start in range(0, len(crops), 64)]
    outputs = np.vstack([np.empty((0, sum(poses.READER_OUTPUTS.values()))), *batches])
    read = poses.named(outputs.clip(-60, 60), poses.READER_OUTPUTS)
    odds = {name: np.exp(read[name]) for name in ("index", "rank", "suit", "side")}
    # The reader was trained on more indices than it now meets, and the finder has a say too.
    odds["index"] *= _SCEPTICISM * np.minimum(heat / (1.001 - heat), _MOST_SAY)[:, None]
    across, skew, down = read["reach"].T
    return {
        "pose": poses.corrected(tried, read["correction"].clip(-1, 1)),
        "heat": heat,
        "correction": read["correction"],
        "chance": (odds["index"] / (1 + odds["index"]))[:, 0],
        "left": (odds["side"] / (1 + odds["side"]))[:, 0],
        "ranks": odds["rank"] / odds["rank"].sum(axis=1, keepdims=True),
        "suits": odds["suit"] / odds["suit"].sum(axis=1, keepdims=True),
        "across": np.stack([np.exp(across), skew], axis=1),
        "down": np.stack([0 * down, np.exp(down)], axis=1),
    }


def _only(read: dict[str, Floats], kept: Floats) -> dict[str, Floats]:
    return {name: values[kept] for name, values in read.items()}


def _sureness(read: dict[str, Floats]) -> Floats:
    return np.asarray(read["chance"] * read["ranks"].max(axis=1) * read["suits"].max(axis=1))


def _index(picture: Pixels, read: dict[str, Floats], row: int) -> Index:
    pose, chance, left = read["pose"][row], float(read["chance"][row]), float(read["left"][row])
    across, down = (poses.to_picture(pose, read[name][row]) for name in ("across", "down"))
    ranks, suits = read["ranks"][row], read["suits"][row]
    return Index(pose, chance, ranks, suits, left, across, down, pip_at(picture, pose))
