"""The two networks. Each takes bytes, as (pictures, rows, columns, colours)."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from cardedge.vision.evening import GREY, USUAL_CONTRAST
from cardedge.vision.poses import (
    CLOSE_WIDTH,
    CROP_HEIGHT,
    CROP_WIDTH,
    FINDER_OUTPUTS,
    READER_OUTPUTS,
    named,
)


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """For each square of an evened picture: is an index near, and in what pose?"""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 48, 2), _layer(48, 48)
        )
        self.wide = nn.Sequential(
            _layer(48, 64, 2),
            _layer(64, 64),
            _layer(64, 64),
            _layer(64, 48, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        self.head = nn.Sequential(_layer(48, 48), nn.Conv2d(48, sum(FINDER_OUTPUTS.values()), 1))
        nn.init.constant_(self.head[-1].bias[:1], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near((pictures.permute(0, 3, 1, 2).float() - GREY) / USUAL_CONTRAST)
        return self.head(near + self.wide(near))


class Reader(nn.Module):
    """For an upright crop: is it an index, of which card, and where is the rest of that card?"""

    def __init__(self) -> None:
        super().__init__()
        outputs = sum(READER_OUTPUTS.values())
        self.close = nn.Sequential(
            _layer(3, 32, 2, kernel=4),
            _layer(32, 32),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
            _layer(96, 96),
            _layer(96, 112, 2),
            _dense(112 * (CLOSE_WIDTH // 16) * (CROP_HEIGHT // 16), 160),
        )
        self.wide = nn.Sequential(
            _layer(3, 16, 2, kernel=4),
            _layer(16, 32, 2),
            _layer(32, 48, 2),
            _layer(48, 48),
            _layer(48, 64, 2),
            _dense(64 * ((CROP_WIDTH - CLOSE_WIDTH) // 16) * (CROP_HEIGHT // 16), 64),
        )
        self.by_itself = nn.Linear(160, outputs)
        self.suit_around = nn.Linear(64, READER_OUTPUTS["suit"])
        self.in_context = nn.Sequential(_dense(160 + 64, 64), nn.Linear(64, outputs))
        # Real courts are unlike ours, so the wide view has no say in the rank.
        places = named(np.eye(outputs, dtype=np.float32), READER_OUTPUTS)
        unheeded = places["rank"].sum(axis=1) + places["correction"].sum(axis=1)
        self.heeded = nn.Buffer(torch.tensor(1 - unheeded))
        self.to_suits = nn.Buffer(torch.tensor(places["suit"].T))

    def forward(self, crops: Tensor) -> Tensor:
        return self.each_way(crops)[0]

    def each_way(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The outputs from both views, those from the close one, and the suit from the wide one."""
        close = self.close(_evened(crops[:, :, :CLOSE_WIDTH]))
        wide = self.wide(_evened(crops[:, :, CLOSE_WIDTH:]))
        alone = self.by_itself(close)
        context, suits = self.in_context(torch.cat([close, wide], dim=1)), self.suit_around(wide)
        return alone + self.heeded * context + suits @ self.to_suits, alone, suits


def _dense(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Flatten(), nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU()
    )


def _evened(views: Tensor) -> Tensor:
    """Each view at one brightness and contrast."""
    levels = views.float()
    levels = levels - levels.mean(dim=(1, 2, 3), keepdim=True)
    contrast = levels.abs().mean(dim=(1, 2, 3), keepdim=True) + 4
    return (levels / contrast).permute(0, 3, 1, 2)


def export(network: nn.Module, path: Path) -> None:
    free = {0: "pictures", 1: "rows", 2: "columns"} if isinstance(network, Finder) else {0: "crops"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, CROP_HEIGHT, CROP_WIDTH, 3, dtype=torch.uint8),),
        path,
        input_names=["pixels"],
        dynamic_axes={"pixels": free},
        opset_version=17,
        dynamo=False,
    )
