"""Muon (Jordan and others, 2024): a step with momentum, made equally long in every direction.

PyTorch's own takes no convolutions, and works in bfloat16, which most processors only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _DECAY = 0.9, 0.08
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 5
"""Each round of it draws the singular values of a matrix towards 1."""
_AS_ADAM = 0.2
"""The typical size of one of Adam's steps, so that both take like rates."""


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            trend = self.state[weight].setdefault("trend", torch.zeros_like(weight))
            trend.lerp_(weight.grad, 1 - _MOMENTUM)
            # With the channels last, as they lie in memory, flattening copies nothing.
            wanted = weight.grad.lerp(trend, _MOMENTUM).movedim(1, -1)
            even = _orthogonal(wanted.flatten(1)).view(wanted.shape).movedim(-1, 1)
            length = group["lr"] * _AS_ADAM * weight[0].numel() ** 0.5
            weight.detach().mul_(1 - group["lr"] * _DECAY).sub_(even, alpha=length)


def suits_muon(weight: Tensor) -> bool:
    """The layers that meet the pixels, and those that give the answers, are left to Adam."""
    return len(weight) >= 32 and weight[0].numel() >= max(len(weight), 64)


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=b, alpha=c), matrix, beta=a)
    return matrix
