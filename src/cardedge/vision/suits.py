"""Telling the two suits of a colour apart, by how the other cards of the same deck were read.

A deck with fat spades may have every one read as half a club, while its clubs are read as clubs
beyond doubt. The readings still fall into two heaps, and the line belongs between those.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from cardedge.cards import Card
from cardedge.vision.arrays import Floats
from cardedge.vision.sightings import SURE, twin
from cardedge.vision.track import AGREEING_LOOKS, Track

_USUAL_LEAN, _USUAL_SPREAD, _FURTHEST = 6.0, 2.0, 12.0
"""Of the log odds for one suit over the other."""
_USUAL_WEIGHT, _USUAL_CARDS = 0.3, 3
"""What is usual counts as this many cards: in the middle of each heap, and in their spread."""
_WIDEST_GAP = 5
"""Between the heaps, in spreads. Without it, a blurred pip that is like neither would be sure."""
_FEWEST_IN_A_HEAP, _LEAST_LEAN = 2, 0.8
"""Each heap must lie on its own side, or a run of one suit would be split in two."""
_ROUNDS = 8
_REMEMBERED = 100
_SURE_ODDS = math.log(SURE / (1 - SURE))


class Divide(NamedTuple):
    """Turns the reader's log odds for one suit over the other into the deck's own."""

    middle: float = 0
    slope: float = 1

    def odds(self, leans: Floats) -> Floats:
        return self.slope * (leans - self.middle)


def divide_of(cards: Iterable[Sequence[float]]) -> Divide:
    """Fit two equally likely normal heaps to cards of one colour, each given by its leans."""
    leans = np.array([fmean(each) for each in cards]).clip(-_FURTHEST, _FURTHEST)
    if min(sum(leans < -_LEAST_LEAN), sum(leans > _LEAST_LEAN)) < _FEWEST_IN_A_HEAP:
        return Divide()
    divide, usual = Divide(), np.array([-_USUAL_LEAN, _USUAL_LEAN])
    for _ in range(_ROUNDS):
        shares = 0.5 + np.outer([-0.5, 0.5], np.tanh(divide.odds(leans) / 2))
        heaps = shares.sum(axis=1)
        means = (shares @ leans + _USUAL_WEIGHT * usual) / (heaps + _USUAL_WEIGHT)
        means = means.clip((-_FURTHEST, _LEAST_LEAN), (-_LEAST_LEAN, _FURTHEST))
        squares = (shares * (leans - means[:, None]) ** 2).sum() + _USUAL_CARDS * _USUAL_SPREAD**2
        gap = means[1] - means[0]
        spread = max(math.sqrt(squares / (len(leans) + _USUAL_CARDS)), gap / _WIDEST_GAP)
        divide = Divide(means.mean(), gap / spread**2)
    return divide


class Suits:
    """Holds back each card whose rank is sure until its suit is too, even after it has gone."""

    def __init__(self) -> None:
        self.waiting: list[Track] = []
        self._latest: deque[Track] = deque(maxlen=_REMEMBERED)

    def settled(self, new: Sequence[Track], seconds: float) -> list[tuple[Card, Track]]:
        """Those that wait, and these `new` ones, whose suits are now sure."""
        self._latest += new
        self.waiting = [*self.waiting, *new][-_REMEMBERED:]
        heard = [track for track in self.waiting if new or track.last_seen == seconds]
        settled = [(card, track) for track in heard if (card := self._name(track))]
        for _, track in settled:
            self.waiting.remove(track)
        return settled

    def _name(self, track: Track) -> Card | None:
        card = track.seen.card
        alike = (t for t in self._latest if t is not track and t.seen.card.is_red == card.is_red)
        odds = divide_of(other.leans for other in alike).odds(np.array(track.leans))
        way = np.sign(odds.mean())
        if np.count_nonzero(way * odds >= _SURE_ODDS) < AGREEING_LOOKS:
            return None
        return (max if way > 0 else min)(card, twin(card))
