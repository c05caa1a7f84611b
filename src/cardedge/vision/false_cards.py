"""A large pip with a speck above it, or beside a real index, can pass for an index."""

import math
from collections.abc import Sequence
from itertools import permutations

import cv2
import numpy as np

from cardedge.vision.sightings import BEYOND_DOUBT, SeenCard

_ODD_SIZE = 1.6


def without_print(cards: Sequence[SeenCard]) -> list[SeenCard]:
    false = [a for a, b in permutations(cards, 2) if _gives_way(a, b) and _lies_within(a, b)]
    return [card for card in cards if card not in false]


def _gives_way(card: SeenCard, other: SeenCard) -> bool:
    ours, theirs = len(card.corners), len(other.corners)
    is_weaker = card.rank_chance < min(other.rank_chance, BEYOND_DOUBT)
    # A card that lay squarely on another would hide its indices.
    is_square = theirs > 1 and math.dist((card.x, card.y), (other.x, other.y)) < other.length / 8
    if abs(math.log(card.index_size / other.index_size)) <= math.log(_ODD_SIZE):
        is_uncovered = theirs > 2 or (is_square and ours > 1)
        return is_weaker and is_uncovered and card.card.rank != other.card.rank
    is_inset = is_square and card.index_size > other.index_size
    return ours == 1 < theirs or (is_weaker and ours <= theirs) or is_inset


def _lies_within(card: SeenCard, other: SeenCard) -> bool:
    outline = np.array(other.outline, np.float32)
    pips = ((x - up_x / 4, y - up_y / 4) for x, y, up_x, up_y in card.corners)
    return all(cv2.pointPolygonTest(outline, pip, measureDist=False) >= 0 for pip in pips)
