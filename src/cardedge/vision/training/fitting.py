"""The loop that trains either network."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from cardedge.vision.training.muon import Muon, suits_muon

_REPORTS = 20
_WARMING = 0.03
"""The share of the steps over which the rates rise. They then fall evenly to nothing."""


@dataclass(frozen=True)
class Course:
    steps: int
    seed: int
    checkpoint: Path
    """Training goes on from here, to the same weights as if it had never stopped."""


def fit(
    network: nn.Module,
    loss_of_a_batch: Callable[[np.random.Generator], Tensor],
    course: Course,
    *notes: nn.Module,
) -> None:
    """`notes` hold what the batches learn as they go, and are saved with the weights."""
    network.to(memory_format=torch.channels_last).train()
    weights = list(network.parameters())
    optimisers = (
        Muon(filter(suits_muon, weights), 5e-3),
        torch.optim.Adam(filterfalse(suits_muon, weights), 3e-3, fused=True),
    )

    def pace(done: int) -> float:
        return min((done + 1) / _WARMING, course.steps - done) / course.steps

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, pace) for each in optimisers]
    parts = (network, *optimisers, *schedules, *notes)
    if course.checkpoint.exists():
        for part, state in zip(parts, torch.load(course.checkpoint), strict=True):
            part.load_state_dict(state)
    losses, started = [], time.monotonic()
    for step in range(schedules[0].last_epoch + 1, course.steps + 1):
        loss = loss_of_a_batch(np.random.default_rng([course.seed, step]))
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 5)
        for part in (*optimisers, *schedules):
            part.step()
        losses.append(loss.item())
        if step % max(1, course.steps // _REPORTS) == 0:
            draft = course.checkpoint.with_suffix(".draft")
            torch.save([part.state_dict() for part in parts], draft)
            draft.replace(course.checkpoint)
            print(
                f"{type(network).__name__}: step {step} of {course.steps}, loss "
                f"{np.mean(losses):.3f}, {(time.monotonic() - started) / 60:.1f} minutes",
                flush=True,
            )
            losses.clear()
    network.eval()
