"""The cards of a shoe are alike, and each is dealt in full view. Print that passes for a card
seldom shows two indices, of the deck's size and the deck's distance apart.
"""

import math
from collections import deque

from cardedge.vision.sightings import SeenCard

_REMEMBERED = 15
_SIZE_SPREAD, _LENGTH_SPREAD = 0.16, 0.2
"""Of their logarithms."""
_LIKE, _LONE, _UNLIKE = math.e, 0.25, 0.02
"""What the odds are multiplied by. A card that is read clearly outlasts even the last."""


class Likeness:
    def __init__(self) -> None:
        self._taken: deque[SeenCard] = deque(maxlen=_REMEMBERED)

    def note(self, taken: SeenCard) -> None:
        self._taken.append(taken)

    def weighed(self, seen: SeenCard, *, is_alone: bool) -> SeenCard:
        # The most like of them, as a shoe at home may mix decks of several makes.
        misfit = min((_misfit(seen, taken) for taken in self._taken), default=0)
        odds = min(max(_LIKE * math.exp(-(misfit**2) / 2), _UNLIKE), 1)
        # Before the first card, nothing but the reader tells a speck of the table from an index.
        lone = _UNLIKE if is_alone and not self._taken else _LONE
        return seen.discounted(odds * (lone if len(seen.corners) == 1 else 1))


def _misfit(seen: SeenCard, taken: SeenCard) -> float:
    size = math.log(seen.index_size / taken.index_size)
    length = math.log(seen.length / taken.length) if len(seen.corners) > 1 else 0
    return math.hypot(size / _SIZE_SPREAD, length / _LENGTH_SPREAD)
