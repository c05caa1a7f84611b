"""One physical card, as it is followed from frame to frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, product

from cardedge.cards import Card
from cardedge.vision.arrays import Floats
from cardedge.vision.sightings import Corner, SeenCard, twin

AGREEING_LOOKS = 3
STILL, UNTOUCHED = 0.3, 0.12
"""How far an index may move, in its sizes: between two looks; and while the table seems clear."""

_CLEAR_LEAN = 3
"""Below it, a card that turns up elsewhere as its twin may still be the same card."""


@dataclass(eq=False)
class Track:
    number: int
    seen: SeenCard
    last_seen: float
    corners: list[Corner] = field(default_factory=list)
    """Every index that has shown, where it last did."""
    names: set[Card] = field(default_factory=set)
    """What sure looks have agreed on; and what the user has said that it is."""
    looks: int = 0
    indices_read: int = 0
    lean: float = 0
    """Their mean log odds for the later of its colour's suits: spades, or hearts."""
    pip: Floats | float = 0
    """Their mean pip."""
    taken_at: float = math.inf
    bare_since: float = math.inf

    @property
    def is_taken(self) -> bool:
        return self.taken_at < math.inf

    def distance(self, seen: SeenCard) -> float:
        return min(map(self.shift, seen.corners))

    def shift(self, corner: Corner) -> float:
        return min(ours.distance(corner) for ours in self.corners)

    def is_shifted(self, corner: Corner) -> bool:
        """Whether it is none of this card's indices, nor one that has yet to show."""
        reach = math.inf if len(self.corners) == 4 else self.seen.length / 3 / corner.size
        return 2 * STILL < self.shift(corner) < reach

    def shares_an_index(self, other: "Track") -> bool:
        return any(self.shift(corner) < STILL for corner in other.corners)

    def may_be(self, seen: SeenCard) -> bool:
        return not self.names.isdisjoint((seen.card, twin(seen.card)))

    def follow(self, seen: SeenCard, seconds: float) -> None:
        self.last_seen, self.bare_since = seconds, math.inf
        if self.is_taken and not self.may_be(seen):
            return  # Some of these indices may be another card's.
        self._move_with(seen)
        hidden = [old for old in self.corners if min(map(old.distance, seen.corners)) > 2 * STILL]
        # With an index covered, the card's middle is only judged: the better sight of it is kept.
        if not (self.is_taken and hidden):
            self.seen = seen
        self.corners = [*_completed(seen.corners), *hidden][:4]
        if seen.is_sure_of_rank and not self.is_taken:
            self.names = {seen.card, seen.card if seen.lean > _CLEAR_LEAN else twin(seen.card)}
            self.looks += 1
        if seen.is_sure_of_rank and self.may_be(seen):
            self._note_suit(seen)

    def _note_suit(self, seen: SeenCard) -> None:
        self.indices_read += len(seen.corners)
        share = len(seen.corners) / self.indices_read
        lean = seen.lean if twin(seen.card) < seen.card else -seen.lean
        self.lean += share * (lean - self.lean)
        self.pip = self.pip + share * (seen.pip - self.pip)

    def _move_with(self, seen: SeenCard) -> None:
        """A card that creeps along takes its hidden indices with it."""
        pairs = [(a, b) for a, b in product(self.corners, seen.corners) if a.distance(b) < STILL]
        if pairs and all(old.gap(new) > UNTOUCHED for old, new in pairs):
            old, new = pairs[0]
            x, y = new.x - old.x, new.y - old.y
            self.corners = [each._replace(x=each.x + x, y=each.y + y) for each in self.corners]


def _completed(corners: Sequence[Corner]) -> Sequence[Corner]:
    """A card with three indices has a fourth, which may be found only when the rest are hidden."""
    if len(corners) != 3:
        return corners
    one, other, third = max(permutations(corners), key=lambda c: math.dist(c[0][:2], c[1][:2]))
    return [*corners, Corner(*(a + b - c for a, b, c in zip(one, other, third, strict=True)))]
