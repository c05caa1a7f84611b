"""Where a corner index lies, and the upright crop of it that the reader is shown.

A pose is four numbers: the x and y of the index's middle, then the arrow from the foot of its
suit to the head of its rank. The arrow's length is the index's size.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from cardedge.vision.arrays import Floats, Pixels

STRIDE = 8
"""The finder answers once for each square of this many pixels."""
SMALLEST, LARGEST = 12, 60
"""The sizes of index that the finder looks for, in pixels."""
MIDDLE_SIZE = np.sqrt(SMALLEST * LARGEST)
CLOSE_WIDTH, CROP_WIDTH, CROP_HEIGHT, SIZE_IN_CROP = 32, 96, 48, 34
"""A crop is two views side by side: a close one of the index, and a wide one of what is around it.

The large pips in the second tell a spade from a club when the small one is a blur.
"""
_SIZE_IN_WIDE_VIEW, _WIDE_VIEW_DROP = 16, 0.65
_SMALL_PIP = np.s_[12:24, 27:37]
"""It is painted out of the wide view, or the reader would never learn to look at the large ones."""

FINDER_OUTPUTS = {"heat": 1, "offset": 2, "direction": 2, "size": 1}
READER_OUTPUTS = {"index": 1, "rank": 13, "suit": 4, "side": 1, "correction": 4, "reach": 3}


def sizes(poses: Floats) -> Floats:
    return np.asarray(np.hypot(poses[..., 2], poses[..., 3]))


def to_picture(poses: Floats, arrows: Floats) -> Floats:
    """Arrows given as (right, down) in sizes of the index, in pixels of the picture."""
    right, down = arrows[..., 0], arrows[..., 1]
    x, y = poses[..., 2], poses[..., 3]
    return np.stack([-y * right - x * down, x * right - y * down], axis=-1)


def to_index(poses: Floats, arrows: Floats) -> Floats:
    """The reverse of `to_picture`."""
    x, y = poses[..., 2], poses[..., 3]
    right, down = x * arrows[..., 1] - y * arrows[..., 0], -x * arrows[..., 0] - y * arrows[..., 1]
    return np.asarray(np.stack([right, down], axis=-1) / (x * x + y * y)[..., None])


def corrected(poses: Floats, corrections: Floats) -> Floats:
    """Poses moved by (right, down), turned by an angle, and scaled by a logarithm."""
    turn, scale = corrections[..., 2], np.exp(corrections[..., 3:])
    arrow = np.stack([np.sin(turn), -np.cos(turn)], axis=-1) * scale
    middle = poses[..., :2] + to_picture(poses, corrections[..., :2])
    return np.concatenate([middle, to_picture(poses, arrow)], axis=-1)


def correction(poses: Floats, wanted: Floats) -> Floats:
    """What `corrected` needs, to turn `poses` into `wanted`."""
    right, down = np.moveaxis(to_index(poses, wanted[..., 2:]), -1, 0)
    turn_and_scale = np.stack([np.arctan2(right, -down), np.log(np.hypot(right, down))], axis=-1)
    shift = to_index(poses, wanted[..., :2] - poses[..., :2])
    return np.concatenate([shift, turn_and_scale], axis=-1)


def crop(picture: Pixels, pose: Floats) -> Pixels:
    close = upright(picture, pose, SIZE_IN_CROP, 0, (CLOSE_WIDTH, CROP_HEIGHT))
    # Cut at twice the size and halved, so that fine lines do not turn into noise.
    span = (2 * (CROP_WIDTH - CLOSE_WIDTH), 2 * CROP_HEIGHT)
    wide = upright(picture, pose, 2 * _SIZE_IN_WIDE_VIEW, _WIDE_VIEW_DROP, span)
    wide = cv2.resize(wide, None, fx=0.5, fy=0.5)
    wide[_SMALL_PIP] = cv2.mean(wide[_SMALL_PIP])[:3]
    return cv2.hconcat([close, wide])


def upright(picture: Pixels, pose: Floats, size: int, drop: float, span: Sequence[int]) -> Pixels:
    """A view in which the index is `size` pixels high, and `drop` of its sizes above the middle."""
    x, y, up_x, up_y = pose.tolist()
    a, b = -up_y / size, up_x / size
    across, down = (span[0] - 1) / 2, (span[1] - 1) / 2 - drop * size
    matrix = np.array([[a, -b, x - a * across + b * down], [b, a, y - b * across - a * down]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, span, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def named(outputs: Floats, widths: dict[str, int]) -> dict[str, Floats]:
    """Split a network's outputs, along their second axis."""
    ends = np.cumsum(list(widths.values())).tolist()
    return {
        name: outputs[:, end - width : end]
        for (name, width), end in zip(widths.items(), ends, strict=True)
    }


def proposals(output: Floats, least_heat: float) -> tuple[Floats, Floats]:
    """The poses that the finder's output for one picture suggests, and the heat of each."""
    rows, columns = np.nonzero(output[0] > np.log(least_heat / (1 - least_heat)))
    cells = named(output[:, rows, columns].T, FINDER_OUTPUTS)
    middle = (np.stack([columns, rows], axis=-1) + cells["offset"]) * STRIDE
    direction = cells["direction"] / (np.linalg.norm(cells["direction"], axis=1)[:, None] + 1e-6)
    arrow = direction * np.exp(cells["size"].clip(-1.5, 1.5)) * MIDDLE_SIZE
    return np.concatenate([middle, arrow], axis=1), 1 / (1 + np.exp(-cells["heat"][:, 0]))


def distinct(poses: Floats, scores: Floats, most: int, apart: float = 0.28) -> list[int]:
    """Which poses to keep, best first, where those within `apart` sizes of each other are one."""
    kept: list[int] = []
    left, size = np.argsort(-scores, kind="stable"), sizes(poses)
    while len(left) and len(kept) < most:
        kept.append(best := int(left[0]))
        distance = np.linalg.norm(poses[left, :2] - poses[best, :2], axis=1)
        left = left[distance > apart * size[best]]
    return kept
