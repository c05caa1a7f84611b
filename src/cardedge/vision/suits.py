"""Telling the two suits of a colour apart, by how the other cards of the same deck were read.

A deck with fat spades may have every one read as half a club, while its clubs are read as clubs
beyond doubt. The readings still fall into two heaps, and the line belongs between those. A card
is then also held against the pips of each heap.
"""

import math
from collections.abc import Sequence

import numpy as np

from cardedge.cards import Card
from cardedge.vision.arrays import Floats
from cardedge.vision.pips import as_other_ranks_say
from cardedge.vision.sightings import SURE, twin
from cardedge.vision.track import Track

_USUAL_LEAN, _USUAL_SPREAD, _FURTHEST = 6.0, 2.0, 12.0
"""Of the log odds for one suit over the other."""
_USUAL_WEIGHT, _USUAL_CARDS = 0.3, 3
"""What is usual counts as this many cards: in the middle of each heap, and in their spread."""
_WIDEST_GAP = 5
"""Between the heaps, in spreads. Without it, a blurred pip that is like neither would be sure."""
_FEWEST_IN_A_HEAP, _LEAST_SHARE = 2, 0.2
_LONGEST_RUN, _LEAST_LEAN, _WORST_LEAN = 16, 0.8, -2.0
"""Cards that may be a run of one suit are two heaps only if each lies well on its own side."""
_ROUNDS = 8
_REMEMBERED = 8 * 52
_SURE_ODDS = math.log(SURE / (1 - SURE))


class Suits:
    """Holds back each card whose rank is sure until its suit is too, even after it has gone."""

    def __init__(self) -> None:
        self._named: dict[Track, Card | None] = {}

    @property
    def waiting(self) -> list[Track]:
        return [track for track, card in self._named.items() if card is None]

    def forget(self, track: Track | None) -> None:
        """The user has had the last word on it."""
        self._named = {each: card for each, card in self._named.items() if each is not track}

    def settled(self, new: Sequence[Track], seconds: float) -> list[tuple[Card, Track]]:
        """The cards whose suits are now sure, or surely other than they were named."""
        self._named = dict([*self._named.items(), *((t, None) for t in new)][-_REMEMBERED:])
        heard = [*new, *(track for track in self.waiting if track.last_seen == seconds)]
        settled = []
        for is_red in {track.seen.card.is_red for track in heard}:
            alike = [track for track in self._named if track.seen.card.is_red == is_red]
            for track, odds in zip(alike, _odds(alike), strict=True):
                card = (max if odds > 0 else min)(track.seen.card, twin(track.seen.card))
                if abs(odds) >= _SURE_ODDS and card != self._named[track]:
                    self._named[track] = card
                    settled.append((card, track))
        return sorted(settled, key=lambda each: each[1].number)


def _odds(cards: Sequence[Track]) -> Floats:
    """For each card of one colour, the log odds that it is of the later suit."""
    leans = np.array([card.lean for card in cards]).clip(-_FURTHEST, _FURTHEST)
    least = _LEAST_LEAN if len(cards) <= _LONGEST_RUN else _WORST_LEAN
    fewest = max(_FEWEST_IN_A_HEAP, _LEAST_SHARE * len(cards))
    if min(sum(leans < -least), sum(leans > least)) < fewest:
        return leans
    odds = _in_two_heaps([leans], leans - leans.mean())
    pips, ranks = np.vstack([c.pip for c in cards]), np.array([c.seen.card.rank for c in cards])
    by_pips = _USUAL_LEAN * as_other_ranks_say(pips, np.tanh(odds / 2), ranks).clip(-1, 1)
    return _in_two_heaps([leans, by_pips], odds)


def _in_two_heaps(measures: Sequence[Floats], odds: Floats) -> Floats:
    """Fit two equally likely normal heaps to each measure, from a first guess at the odds."""
    for _ in range(_ROUNDS):
        shares = 0.5 + np.outer([-0.5, 0.5], np.tanh(odds / 2))
        odds = np.sum([_odds_by(measure, shares) for measure in measures], axis=0)
    return odds


def _odds_by(measure: Floats, shares: Floats) -> Floats:
    usual = _USUAL_WEIGHT * np.array([-_USUAL_LEAN, _USUAL_LEAN])
    means = (shares @ measure + usual) / (shares.sum(axis=1) + _USUAL_WEIGHT)
    squares = (shares * (measure - means[:, None]) ** 2).sum() + _USUAL_CARDS * _USUAL_SPREAD**2
    gap = max(means[1] - means[0], 0)
    spread = max(math.sqrt(squares / (len(measure) + _USUAL_CARDS)), gap / _WIDEST_GAP)
    return np.asarray(gap / spread**2 * (measure - means.mean()))
