"""How the empty table looks, which tells a card that has gone from one that is covered."""

import cv2
import numpy as np

from cardedge.vision.arrays import Pixels
from cardedge.vision.sightings import SeenCard

_ACROSS, _DOWN = 80, 60
_SAME = 22
"""The most that a spot of the cloth changes by, out of 255, with noise and a passing shadow."""


class Cloth:
    def __init__(self) -> None:
        self._now: Pixels = np.zeros((_DOWN, _ACROSS, 3), np.uint8)
        self._before = self._now
        self._latest_empty: Pixels | None = None
        self._empty: Pixels | None = None
        self._earlier_empty: Pixels | None = None
        self._scale = np.ones(2)

    def look(self, frame: Pixels) -> None:
        spots = cv2.resize(frame, (4 * _ACROSS, 4 * _DOWN), interpolation=cv2.INTER_NEAREST)
        small = cv2.resize(spots, (_ACROSS, _DOWN), interpolation=cv2.INTER_AREA)
        self._before, self._now = self._now, small
        self._scale = np.array([_ACROSS / frame.shape[1], _DOWN / frame.shape[0]])

    @property
    def is_still(self) -> bool:
        return bool(_changed(self._before, self._now).mean() < 0.003)

    def note_no_cards(self) -> None:
        if self.is_still:
            self._latest_empty = self._now
            if self._earlier_empty is None:
                self._earlier_empty = self._now

    def start_round(self) -> None:
        if self._empty is not None:
            self._earlier_empty = self._empty
        self._empty = self._latest_empty

    def is_bare_under(self, card: SeenCard) -> bool:
        """False too where that cannot be told, as when the light has changed."""
        return self._is_as_in(self._empty, card)

    def was_always_so(self, card: SeenCard) -> bool:
        """It goes back a round: a round's first card, if unsure, passes for part of the table."""
        return self._is_as_in(self._earlier_empty, card)

    def _is_as_in(self, empty: Pixels | None, card: SeenCard) -> bool:
        if empty is None:
            return False
        place = np.zeros((_DOWN, _ACROSS), np.uint8)
        cv2.fillConvexPoly(place, (np.array(card.outline) * self._scale).astype(np.int32), (1,))
        changed = _changed(empty, self._now)[place > 0]
        return bool(len(changed) and changed.mean() < 0.08)


def _changed(before: Pixels, now: Pixels) -> Pixels:
    return np.asarray(cv2.absdiff(before, now).max(axis=2) > _SAME)
