"""Training the reader, on crops of true indices and of all that the finder mistakes for one."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cardedge.vision import poses
from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.evening import evened
from cardedge.vision.training.finding import CLEAR, HIDDEN
from cardedge.vision.training.fitting import Course, fit
from cardedge.vision.training.networks import Finder, Reader

_TRUE, _MISTAKEN, _MISPLACED = 94, 28, 6
"""The crops of a batch."""
_SEARCHED, _SEARCHED_AT_A_TIME = 30_000, 20
"""The scenes that are searched for decoys."""
_JITTER = np.array([0.06, 0.06, 0.13, 0.11])
"""How far the finder's pose is off, as a correction."""


class _Lures(nn.Module):
    """Chooses decoys: more often those that fool the finder, and that last fooled the reader."""

    def __init__(self, heat: Floats) -> None:
        super().__init__()
        self._heat, self.weight = heat, nn.Buffer(torch.ones(len(heat)))

    def chosen(self, rng: np.random.Generator) -> Floats:
        bounds = np.cumsum(self._heat * self.weight.numpy())
        return np.asarray(np.searchsorted(bounds[:-1], rng.random(_MISTAKEN) * bounds[-1]))

    def note(self, chosen: Floats, log_odds: Tensor) -> None:
        self.weight.numpy()[chosen] = 0.1 + 3 * log_odds.detach().sigmoid().sqrt().numpy()


def train_reader(
    pictures: Pixels, labels: Sequence[Floats], finder: Finder, course: Course
) -> Reader:
    torch.manual_seed(course.seed)
    reader = Reader()
    scenes = np.repeat(np.arange(len(labels)), [len(each) for each in labels])
    indices = np.concatenate(labels)
    clear = np.flatnonzero((indices["shown"] > CLEAR) & (poses.sizes(indices["pose"]) > 13))
    decoy_scenes, decoys, heat = _decoys(pictures[:_SEARCHED], labels[:_SEARCHED], finder)
    lures = _Lures(heat)

    def loss_of_a_batch(rng: np.random.Generator) -> Tensor:
        true = rng.choice(clear, _TRUE + _MISPLACED)
        false = lures.chosen(rng)
        jitter = rng.normal(0, _JITTER, (len(true) + len(false), 4))
        jitter *= rng.choice([0.3, 0.8, 1.6], (len(jitter), 1))
        jitter[_TRUE : len(true), 2] += rng.choice([0.5, 1, 1, 1.5], _MISPLACED) * np.pi
        jitter[len(true) :] *= 0.4
        shown = poses.corrected(np.vstack([indices["pose"][true], decoys[false]]), jitter)
        sources = np.concatenate([scenes[true], decoy_scenes[false]])
        crops = [poses.crop(pictures[n], pose) for n, pose in zip(sources, shown, strict=True)]
        # Each view is judged alone too, so that neither leans on the other.
        *outputs, suits = reader.each_way(torch.from_numpy(np.stack(crops)))
        lures.note(false, outputs[0][-_MISTAKEN:, 0])
        wanted = indices[true[:_TRUE]]
        around = functional.cross_entropy(suits[:_TRUE], torch.tensor(wanted["card"] % 4).long())
        return _loss(torch.stack(outputs, dim=2), wanted, shown[:_TRUE]) + 1.5 * around

    fit(reader, loss_of_a_batch, course, lures)
    return reader


def _decoys(
    pictures: Pixels, labels: Sequence[Floats], finder: Finder
) -> tuple[Floats, Floats, Floats]:
    """Poses that hold no readable index: the scene of each, the pose, and how often to show it."""
    scenes, decoys, lure = [], [], []
    for scene, (indices, output) in enumerate(zip(labels, _search(pictures, finder), strict=True)):
        found, heat = poses.proposals(output, 0.04)
        kept = poses.distinct(found, heat, 30)
        half_hidden = indices["pose"][(indices["shown"] > 0) & (indices["shown"] < 0.35)]
        found = np.vstack([found[kept], half_hidden])
        heat = np.concatenate([heat[kept], np.full(len(half_hidden), 0.1)])
        readable = indices["pose"][indices["shown"] >= HIDDEN]
        distances = np.linalg.norm(found[:, None, :2] - readable[:, :2], axis=-1)
        misfit = np.abs(np.log(poses.sizes(found)[:, None] / poses.sizes(readable)))
        false = ((distances > 0.4 * poses.sizes(readable)) | (misfit > 0.6)).all(axis=1)
        between = _between_neighbours(readable)
        scenes += [scene] * (int(false.sum()) + len(between))
        decoys += [found[false], between]
        lure += [heat[false], np.full(len(between), 0.1)]
    return np.array(scenes), np.vstack(decoys), np.concatenate(lure)


def _search(pictures: Pixels, finder: Finder) -> Iterator[Floats]:
    for first in range(0, len(pictures), _SEARCHED_AT_A_TIME):
        shown = [evened(picture) for picture in pictures[first : first + _SEARCHED_AT_A_TIME]]
        with torch.no_grad():
            outputs = finder(torch.from_numpy(np.stack(shown)))
        yield from outputs.numpy()


def _between_neighbours(readable: Floats) -> Floats:
    """Halves of two indices that stand side by side can pass for a third, such as a ten."""
    apart = np.linalg.norm(readable[:, None] - readable, axis=-1) / poses.sizes(readable)
    one, other = np.nonzero(np.triu((apart > 0.5) & (apart < 0.9)))
    return np.asarray((readable[one] + readable[other]) / 2)


def _loss(outputs: Tensor, indices: Floats, shown: Floats) -> Tensor:
    """The last axis of `outputs` holds several answers for each crop."""

    def tensor(values: Floats) -> Tensor:
        return torch.from_numpy(np.stack([values] * outputs.shape[2], axis=-1, dtype=np.float32))

    is_index = tensor(np.arange(len(outputs)) < len(indices))
    got = poses.named(outputs[: len(indices)], poses.READER_OUTPUTS)
    cards = tensor(indices["card"]).long()
    correction = tensor(poses.correction(shown, indices["pose"]))
    across, skew, down = indices["reach"].T
    reach = tensor(np.stack([np.log(np.maximum(across, 0.1)), skew, np.log(down)], axis=1))
    on_the_left = tensor(indices["side"] > 0)
    # Errors in lengths never fall to nothing, and at more weight they drown the rare misreading.
    return (
        4 * functional.binary_cross_entropy_with_logits(outputs[:, 0], is_index)
        + 3.5 * functional.cross_entropy(got["rank"], cards // 4)
        + 3 * functional.cross_entropy(got["suit"], cards % 4)
        + 0.5 * functional.binary_cross_entropy_with_logits(got["side"][:, 0], on_the_left)
        + 4 * functional.smooth_l1_loss(got["correction"], correction, beta=0.03)
        + 1.5 * functional.smooth_l1_loss(got["reach"], reach, beta=0.1)
    )
