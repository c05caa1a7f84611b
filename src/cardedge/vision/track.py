"""One physical card, as it is followed from frame to frame."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations, product

from cardedge.cards import Card
from cardedge.vision.sightings import Corner, SeenCard, twin

AGREEING_LOOKS = 3
STILL, UNTOUCHED = 0.3, 0.12
"""How far an index may move, in its sizes: between two looks; and while the table seems clear."""

_REMEMBERED_LOOKS = 40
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
    leans: deque[float] = field(default_factory=lambda: deque(maxlen=_REMEMBERED_LOOKS))
    """The latest looks' log odds for the later of its colour's suits: spades, or hearts."""
    taken_at: float = math.inf
    bare_since: float = math.inf

    @property
    def is_taken(self) -> bool:
        return self.taken_at < math.inf

    def distance(self, seen: SeenCard) -> float:
        return min(ours.distance(theirs) for ours in self.corners for theirs in seen.corners)

    def shares_an_index(self, other: "Track") -> bool:
        return any(a.distance(b) < STILL for a, b in product(self.corners, other.corners))

    def may_be(self, seen: SeenCard) -> bool:
        return not self.names.isdisjoint((seen.card, twin(seen.card)))

    def follow(self, seen: SeenCard, seconds: float) -> None:
        self._move_with(seen)
        hidden = [old for old in self.corners if min(map(old.distance, seen.corners)) > 2 * STILL]
        # With an index covered, the card's middle is only judged: the better sight of it is kept.
        if not self.is_taken or (self.may_be(seen) and not hidden):
            self.seen = seen
        self.corners = [*_completed(seen.corners), *hidden][:4]
        self.last_seen, self.bare_since = seconds, math.inf
        if seen.is_sure_of_rank and not self.is_taken:
            self.names = {seen.card, seen.card if seen.lean > _CLEAR_LEAN else twin(seen.card)}
            self.looks += 1
        if seen.is_sure_of_rank and self.may_be(seen):
            self.leans.append(seen.lean if twin(seen.card) < seen.card else -seen.lean)

    def parted(self, cards: Sequence[SeenCard]) -> list[SeenCard]:
        """A card cannot stretch. If one index stays and others shift, its like lies across it."""
        parts, across = [], list[Corner]()
        for seen in cards:
            is_ours = self.may_be(seen) and self.distance(seen) < UNTOUCHED
            if is_ours and (shifted := [*filter(self._is_shifted, seen.corners)]):
                across, muddled = across + shifted, seen
                seen = replace(seen, corners=tuple(c for c in seen.corners if c not in shifted))
            parts.append(seen)
        return [*parts, replace(muddled, corners=tuple(across))] if across else parts

    def _move_with(self, seen: SeenCard) -> None:
        """A card that creeps along takes its hidden indices with it."""
        pairs = [(a, b) for a, b in product(self.corners, seen.corners) if a.distance(b) < STILL]
        if pairs and all(old.gap(new) > UNTOUCHED for old, new in pairs):
            old, new = pairs[0]
            x, y = new.x - old.x, new.y - old.y
            self.corners = [each._replace(x=each.x + x, y=each.y + y) for each in self.corners]

    def _is_shifted(self, corner: Corner) -> bool:
        shift = min(ours.distance(corner) for ours in self.corners)
        return 2 * STILL < shift < self.seen.length / 3 / corner.size


def _completed(corners: Sequence[Corner]) -> Sequence[Corner]:
    """A card with three indices has a fourth, which may be found only when the rest are hidden."""
    if len(corners) != 3:
        return corners
    one, other, third = max(permutations(corners), key=lambda c: math.dist(c[0][:2], c[1][:2]))
    return [*corners, Corner(*(a + b - c for a, b, c in zip(one, other, third, strict=True)))]
