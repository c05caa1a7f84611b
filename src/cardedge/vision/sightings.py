"""Cards as they were seen in a picture."""

import math
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, NamedTuple

from cardedge.cards import SUITS, Card
from cardedge.results import TabularResult
from cardedge.vision.arrays import Floats

SURE = 0.85
"""A card read with less confidence is shown as unsure, and is never counted."""
BEYOND_DOUBT = 0.995
"""Print, or a speck of the table, is seldom read with more."""

Point = tuple[float, float]


def twin(card: Card) -> Card:
    """The other card of its rank and colour."""
    return Card(card.rank, SUITS[-1 - SUITS.index(card.suit)])


class Corner(NamedTuple):
    """An index: its middle, and the arrow from the foot of its suit to the head of its rank."""

    x: float
    y: float
    up_x: float
    up_y: float

    @property
    def size(self) -> float:
        return math.hypot(self.up_x, self.up_y)

    def distance(self, other: "Corner") -> float:
        """How far apart the two lie and point, in sizes of this one."""
        return math.dist(self, other) / self.size

    def gap(self, other: "Corner") -> float:
        """The same, whichever way they point."""
        return math.dist(self[:2], other[:2]) / self.size


@dataclass(frozen=True)
class SeenCard:
    """One physical card. `x` and `y` are its middle, in pixels from the picture's top left."""

    card: Card
    confidence: float
    x: float
    y: float
    outline: tuple[Point, ...]
    """Its four corners. Those that are covered are judged from the indices that show."""
    corners: tuple[Corner, ...] = field(repr=False)
    lean: float = field(default=20, repr=False)
    """The log odds that one of its indices gives to its suit, over that of its twin."""
    suit_chance: float = field(default=1, repr=False)
    """The part of `confidence` that is the choice between those two."""
    pip: Floats | float = field(default=0, repr=False, compare=False)
    """The mean of its indices' small pips."""

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def rank_chance(self) -> float:
        """That it is a card of this rank and colour."""
        return self.confidence / self.suit_chance

    @property
    def is_sure_of_rank(self) -> bool:
        return self.rank_chance >= SURE

    @property
    def index_size(self) -> float:
        return fmean(corner.size for corner in self.corners)

    @property
    def length(self) -> float:
        return math.dist(self.outline[1], self.outline[2])

    def scaled(self, by: float) -> "SeenCard":
        outline = tuple((x * by, y * by) for x, y in self.outline)
        corners = tuple(Corner(*(part * by for part in corner)) for corner in self.corners)
        return replace(self, x=self.x * by, y=self.y * by, outline=outline, corners=corners)

    def discounted(self, by: float) -> "SeenCard":
        """With the odds that it is a card of this rank multiplied."""
        chance = self.rank_chance
        return replace(self, confidence=self.confidence * by / (1 - chance + by * chance))

    def to_dict(self) -> dict[str, Any]:
        return {
            "card": self.card.code,
            "confidence": round(self.confidence, 4),
            "x": round(self.x),
            "y": round(self.y),
            "outline": [[round(x), round(y)] for x, y in self.outline],
        }


@dataclass(frozen=True)
class SeenPicture:
    """Sizes and places are those of the picture turned upright, as a viewer shows it."""

    file: str
    width: int
    height: int
    cards: tuple[SeenCard, ...]
    unsure: tuple[SeenCard, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "width": self.width,
            "height": self.height,
            "cards": [card.to_dict() for card in self.cards],
            "unsure": [card.to_dict() for card in self.unsure],
        }


@dataclass(frozen=True)
class SeenPictures(TabularResult):
    images: tuple[SeenPicture, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"images": [image.to_dict() for image in self.images]}

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"file": image.file, **card.to_dict()} for image in self.images for card in image.cards
        ]
