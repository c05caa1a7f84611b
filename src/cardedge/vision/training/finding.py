"""Training the finder, on squares cut from the scenes."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.evening import evened
from cardedge.vision.poses import (
    FINDER_OUTPUTS,
    LARGEST,
    MIDDLE_SIZE,
    SMALLEST,
    STRIDE,
    named,
    sizes,
)
from cardedge.vision.training.fitting import Course, fit
from cardedge.vision.training.networks import Finder

CLEAR, HIDDEN = 0.85, 0.5
"""An index shown more than the first must be read, and one shown less than the second must not."""

_SQUARE, _BATCH = 128, 16
_CELLS = np.moveaxis(np.mgrid[: _SQUARE // STRIDE, : _SQUARE // STRIDE][::-1], 0, -1) * STRIDE


def train_finder(pictures: Pixels, labels: Sequence[Floats], course: Course) -> Finder:
    torch.manual_seed(course.seed)
    finder = Finder()

    def loss_of_a_batch(rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(len(pictures), size=_BATCH)
        examples = [_example(rng, pictures[scene], labels[scene]) for scene in chosen]
        squares, targets = (
            torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)
        )
        return _loss(finder(squares), targets)

    fit(finder, loss_of_a_batch, course)
    return finder


def _example(rng: np.random.Generator, picture: Pixels, labels: Floats) -> tuple[Pixels, Floats]:
    """A square, and for each cell the finder's outputs and whether its heat is to be judged."""
    labels = labels[labels["shown"] >= HIDDEN]
    poses, side = labels["pose"], len(picture)
    corner = rng.integers(side - _SQUARE + 1, size=2)
    if len(poses) and rng.random() < 0.6:
        around = poses[rng.integers(len(poses)), :2] - rng.uniform(16, _SQUARE - 16, 2)
        corner = around.clip(0, side - _SQUARE).astype(int)
    square = picture[corner[1] :, corner[0] :][:_SQUARE, :_SQUARE]
    poses = poses - (*corner, 0, 0)
    for _ in range(rng.integers(4)):
        square = cv2.rotate(square, cv2.ROTATE_90_COUNTERCLOCKWISE)
        poses = poses[:, [1, 0, 3, 2]] * (1, -1, 1, -1) + (0, _SQUARE - 1, 0, 0)
    target = np.zeros((*_CELLS.shape[:2], 7), np.float32)
    target[..., 6] = 1
    if len(poses):
        middles, size = poses[:, :2], sizes(poses)
        offsets = middles - _CELLS[:, :, None]
        distances = np.linalg.norm(offsets, axis=-1)
        nearest, distance = distances.argmin(axis=-1), distances.min(axis=-1)
        inside = (np.abs(middles - _SQUARE / 2) < _SQUARE / 2 - 0.35 * size[:, None]).all(axis=1)
        wanted = (labels["shown"] > CLEAR) & (size > SMALLEST) & (size < LARGEST) & inside
        core = np.maximum(0.72 * STRIDE, 0.16 * size[nearest])
        target[..., 0] = (distance < core) & wanted[nearest]
        target[..., 1:3] = (middles[nearest] - _CELLS) / STRIDE
        target[..., 3:5] = (poses[:, 2:] / size[:, None])[nearest]
        target[..., 5] = np.log(size / MIDDLE_SIZE)[nearest]
        target[..., 6] = (target[..., 0] > 0) | (distance > 1.5 * core)
    return evened(square), np.moveaxis(target, -1, 0)


def _loss(outputs: Tensor, targets: Tensor) -> Tensor:
    got, wanted = named(outputs, FINDER_OUTPUTS), named(targets, FINDER_OUTPUTS)
    heat, judged = wanted["heat"], targets[:, 6:]
    surprise = functional.binary_cross_entropy_with_logits(got["heat"], heat, reduction="none")
    total = (surprise * (torch.sigmoid(got["heat"]) - heat).abs() * judged).sum()
    for name, weight in (("offset", 0.7), ("direction", 1.5), ("size", 1.5)):
        error = functional.smooth_l1_loss(got[name], wanted[name], reduction="none", beta=0.1)
        total = total + weight * (error * heat).sum()
    return total / heat.sum().clamp(min=10)
