"""From indices to physical cards. The indices of one card agree on where its middle is.

Points and arrows are complex numbers here, x + yj.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from statistics import fmean, geometric_mean
from typing import NamedTuple

import numpy as np

from cardedge.cards import RANKS, SUITS, Card
from cardedge.vision.arrays import Pixels
from cardedge.vision.false_cards import without_print
from cardedge.vision.indices import Index, find_indices
from cardedge.vision.sightings import Corner, SeenCard, twin

_WORST_FIT = 1.15
"""The misfit past which indices are on different cards. Neighbours come to 1.25 or more."""
_LEAST_AGREEMENT = 0.03
_LEAST_CONFIDENCE = 0.5
_IN_LINE_RADIANS, _SURELY_LEFT, _SURPRISE_ON_AN_EDGE = 0.15, 0.995, 0.8
_MARGINS = (0.36, 0.72)
"""From the middle of an index to the side and the end of its card, in its own sizes."""


class _Placed(NamedTuple):
    """An index, taken to be in the left corner (`side` 1) or the right (-1)."""

    seen: Index
    side: int
    at: complex
    up: complex
    across: complex
    down: complex

    @classmethod
    def of(cls, seen: Index, side: int) -> "_Placed":
        ways = (seen.pose[:2], seen.pose[2:], seen.across, seen.down)
        return cls(seen, side, *(complex(*way.tolist()) for way in ways))

    @property
    def to_middle(self) -> complex:
        return self.side * self.across + self.down

    @property
    def surprise(self) -> float:
        return -math.log(max(0.02, self.seen.left if self.side == 1 else 1 - self.seen.left))


def find_cards(picture: Pixels, *, thorough: bool) -> list[SeenCard]:
    """Every card in a picture, sure or not, from left to right."""
    return cards_of(find_indices(picture, thorough=thorough))


def cards_of(indices: Sequence[Index]) -> list[SeenCard]:
    options = [(_Placed.of(index, 1), _Placed.of(index, -1)) for index in indices]

    @cache
    def fit(*numbers: int) -> tuple[float, tuple[_Placed, ...]]:
        ways = product(*(options[number] for number in numbers))
        return min(((_cost(way), way) for way in ways), key=lambda each: each[0])

    # Indices that are read alike are joined before those that only might be.
    doubts = {
        (a, b): -math.log(alike)
        for (a, one), (b, other) in combinations(enumerate(indices), 2)
        if (alike := (one.ranks @ other.ranks) * (one.suits @ other.suits)) > _LEAST_AGREEMENT
        and fit(a, b)[0] < math.inf
    }

    def grouped(scale: float) -> list[tuple[int, ...]]:
        """Join the best links first, supposing that cards are `scale` times as large as judged."""
        groups: list[tuple[int, ...]] = [(number,) for number in range(len(indices))]
        for a, b in sorted(doubts, key=lambda link: _cost(fit(*link)[1], scale) + doubts[link]):
            both = tuple(sorted({*groups[a], *groups[b]}))
            if len(both) <= 4 and fit(*both)[0] <= _WORST_FIT:
                for number in both:
                    groups[number] = both
        return sorted(set(groups))

    # Among equal cards that overlap, one wrong link leaves an index over, as if another card.
    cards = [_card(fit(*group)[1]) for group in min(map(grouped, (1, 0.72, 1.4)), key=len)]
    shown = [card for card in cards if card.rank_chance >= _LEAST_CONFIDENCE]
    return sorted(without_print(shown), key=lambda card: card.x)


def _cost(group: Sequence[_Placed], scale: float = 1) -> float:
    """How badly these fit on one card."""
    worst = 0.0
    for pair in combinations(group, 2):
        if (worst := max(worst, _misfit(*pair, scale))) == math.inf:
            return worst
    # Most decks have only two indices, across the diagonal; but three that fit are no accident.
    prior = {2: 0.2 * (group[0].side != group[-1].side), 3: -0.2, 4: -0.4}.get(len(group), 0)
    surprise = fmean(each.surprise for each in group)
    if len(group) == 2 and _are_on_one_edge(*group):
        surprise = min(surprise, _SURPRISE_ON_AN_EDGE)
    return worst + 0.5 * surprise + prior


def _are_on_one_edge(one: _Placed, other: _Placed) -> bool:
    """Where only a card's long edge shows, the reader takes both of its indices for left ones.

    They stand foot to foot on one line. So can those of two cards that touch, but of their sides
    the reader has no doubt.
    """
    between = one.at - other.at
    turns = (between / one.up, -between / other.up)
    is_in_line = all(abs(cmath.phase(turn)) < _IN_LINE_RADIANS for turn in turns)
    return is_in_line and min(one.seen.left, other.seen.left) < _SURELY_LEFT


def _misfit(one: _Placed, other: _Placed, scale: float) -> float:
    turn = one.up / other.up
    same_corner = turn.real > 0 and one.side == other.side
    if same_corner or abs(turn.real) < 0.85 * abs(turn) or not 0.6 < abs(turn) < 1.67:
        return math.inf
    # The way to another corner is judged better than the distance, which differs between decks.
    error = _error(one, other) / scale
    stretch = math.log(abs(error) + 1e-9) / 0.85
    if one.side == other.side:  # Were these on two cards and too near, each would cover the other.
        stretch = max(stretch, -0.9)
    return math.hypot(cmath.phase(error) / 0.4, stretch)


def _error(one: _Placed, other: _Placed) -> complex:
    """The arrow between two indices, over the arrow that they lead one to expect."""
    return (other.at - one.at) / (one.to_middle - other.to_middle)


def _card(group: Sequence[_Placed]) -> SeenCard:
    indices = [each.seen for each in group]
    # The indices of a card share its print and its light, so each further one tells less.
    ranks = np.prod([index.ranks for index in indices], axis=0) ** len(group) ** -0.5
    suits = np.prod([index.suits for index in indices], axis=0) ** len(group) ** -0.5
    real = 1 - math.prod(1 - index.chance for index in indices)
    confidence = float(real * ranks.max() / ranks.sum() * suits.max() / suits.sum())
    middle, across, down = _frame(group)
    outline = [middle + i * across + j * down for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    card = Card(RANKS[ranks.argmax()], SUITS[suits.argmax()])
    ours, twins = suits.max(), max(suits[SUITS.index(twin(card).suit)], 1e-30)
    return SeenCard(
        card,
        confidence,
        middle.real,
        middle.imag,
        tuple((point.real, point.imag) for point in outline),
        tuple(Corner(*index.pose.tolist()) for index in indices),
        math.log(ours / twins) / math.sqrt(len(group)),
        float(ours / (ours + twins)),
        np.mean([index.pip for index in indices], axis=0),
    )


def _frame(group: Sequence[_Placed]) -> tuple[complex, complex, complex]:
    """The card's middle, and the ways from it to a side and an end."""
    # One index can only judge the card's size. Two measure it.
    scale = geometric_mean([abs(_error(*pair)) for pair in combinations(group, 2)] or [1])
    share = [math.copysign(scale / len(group), (each.up / group[0].up).real) for each in group]
    across = sum((part * each.across for part, each in zip(share, group, strict=True)), 0j)
    down = sum((part * each.down for part, each in zip(share, group, strict=True)), 0j)
    middle = sum((each.at + scale * each.to_middle for each in group), 0j) / len(group)
    for one, other in combinations(group, 2):
        if one.side == other.side:
            middle = (one.at + other.at) / 2
    across, down = (
        way * (1 + margin * abs(group[0].up) / abs(way))
        for way, margin in zip((across, down), _MARGINS, strict=True)
    )
    return middle, across, down
