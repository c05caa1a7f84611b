"""A deck of a design that nobody has printed. Lengths are in millimetres."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from cardedge.cards import SUITS, Card
from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.drawing import glyphs
from cardedge.vision.drawing.dice import Colour, Dice
from cardedge.vision.drawing.fonts import Font, letter, line_of, trimmed
from cardedge.vision.drawing.paint import filled, scribble, stamp

DOTS = 4
"""Pixels to a millimetre, on a face."""
HEIGHT = 88

_SIDES, _MIDDLE = [(-1, -1), (1, -1)], [(-1, 0), (1, 0)]
_FOUR_ROWS = [*_SIDES, (-1, -1 / 3), (1, -1 / 3)]
# Pips that are printed again upside down, and pips that are printed once.
_LAYOUTS: dict[str, tuple[Sequence[tuple[float, float]], Sequence[tuple[float, float]]]] = {
    "2": ([(0, -1)], []),
    "3": ([(0, -1)], [(0, 0)]),
    "4": (_SIDES, []),
    "5": (_SIDES, [(0, 0)]),
    "6": (_SIDES, _MIDDLE),
    "7": (_SIDES, [*_MIDDLE, (0, -0.5)]),
    "8": ([*_SIDES, (0, -0.5)], _MIDDLE),
    "9": (_FOUR_ROWS, [(0, 0)]),
    "T": ([*_FOUR_ROWS, (0, -2 / 3)], []),
}


class DrawnDeck:
    """`oddity` multiplies the chance of each rare trait, and twice over that of black stock."""

    def __init__(self, dice: Dice, fonts: Sequence[Font], oddity: float = 1) -> None:
        self._dice, u = dice, dice.uniform
        self.width = dice.choice([63, 63, 57, dice.randint(55, 65)])
        self._font = dice.choice(fonts)
        self._pen = (dice.randint(7, 18), dice.choice([0, u(0.12, 0.26), u(0.12, 0.26)]))
        self._penned = dice.chance(0.4)
        self._jumbo = dice.chance(0.22)
        self.sides = (1, -1) if dice.chance(0.25 * oddity) else (1,)
        """1 for an index at the top left, and -1 for one at the top right."""
        self._rank_height = u(12, 19) if self._jumbo else u(5.5, 11.5)
        self._rank_width = self._rank_height * u(0.43, 0.8 if self._jumbo else 0.92)
        self._ten_width = self._rank_width * u(1.05, 1.5)
        has_large_pips = dice.chance(0.06 * oddity)
        self._pip_height = self._rank_height * (u(0.9, 1.3) if has_large_pips else u(0.5, 0.95))
        self._pip_shape = u(0.7, 1.05)
        self._gap = self._rank_height * u(0.06, 0.3)
        self._top = u(1.5, 6)
        self._x = u(0.6, 4) + max(self._rank_width * 1.15, self._pip_height * self._pip_shape) / 2
        self._pips = {suit: glyphs.pip(dice, suit) for suit in SUITS}
        self._large_pips = self._pips
        if dice.chance(0.25):
            self._large_pips = {suit: glyphs.pip(dice, suit) for suit in SUITS}
        self._paper, self._inks = _colours(dice, oddity)
        self._panel = dice.near((245, 235, 185), 18) if dice.chance(0.4) else self._paper
        self._body = dice.choices(["pips", "picture", "one pip"], [16, 2, 2])[0]
        self._framed = dice.chance(0.7 if self._jumbo else 0.06)
        self._faces: dict[Card, Pixels] = {}
        self._crowding, self._thinning = 0.0, 0

    def make_harder(self) -> None:
        """Print that goes past any that is measured, so that the worst of that is well learnt."""
        self._crowding = self._dice.choice([0, self._dice.uniform(0.3, 2)])
        self._thinning = self._dice.choice([0, 2, 3, 4])
        self._framed |= self._dice.chance(0.3)

    @cached_property
    def outline(self) -> Pixels:
        """A mask of the card, with its rounded corners."""
        mask = np.zeros((HEIGHT * DOTS, self.width * DOTS), np.uint8)
        radius = self._dice.randint(2 * DOTS, 5 * DOTS)
        near, far = (radius + 1, radius + 1), tuple(n - radius - 2 for n in mask.shape[::-1])
        cv2.rectangle(mask, near, far, (255,), -1)
        cv2.rectangle(mask, near, far, (255,), 2 * radius, cv2.LINE_AA)
        return mask

    def index_points(self, side: int) -> Floats:
        """About the card's middle: an upper index's head and foot, then 9 points on each glyph."""
        x, top = side * (self._x - self.width / 2), self._top - HEIGHT / 2
        foot = top + self._index_height
        grid = np.array([(i, j) for i in (-0.42, 0, 0.42) for j in (-0.42, 0, 0.42)])
        rank = grid * (self._rank_width, self._rank_height) + (x, top + self._rank_height / 2)
        suit = grid * self._pip_height * (self._pip_shape * 0.8, 0.9)
        return np.vstack(
            [[(x, top), (x, foot)], rank, suit + np.array([x, foot - self._pip_height / 2])]
        )

    def face(self, card: Card) -> Pixels:
        if card not in self._faces:
            self._faces[card] = self._edged(self._draw(card))
        return self._faces[card]

    def back(self) -> Pixels:
        dice, face = self._dice, self._blank()
        ink = dice.choice(
            [dice.near((170, 30, 40), 20), dice.near((30, 50, 130), 20), dice.colour()]
        )
        side = dice.randint(6, 60)
        tile = filled(side, side, ink)
        scribble(dice, tile, [ink, self._paper], 12, 14)
        tile = np.vstack([tile, tile[::-1]])
        border = dice.choice([0, 12, 16, 20])
        inner = face[border : len(face) - border, border : face.shape[1] - border]
        inner[:] = cv2.copyMakeBorder(tile, 0, len(face), 0, face.shape[1], cv2.BORDER_REFLECT)[
            : len(inner), : inner.shape[1]
        ]
        return self._edged(face)

    def joker(self) -> Pixels:
        face, ink, size = (
            self._blank(),
            self._dice.choice(list(self._inks.values())),
            self._dice.uniform(4, 8),
        )
        self._picture(face, min(self._x * 2, self._widest_inset), 12)
        for _ in range(2):
            for row, character in enumerate("JOKER"):
                y = self._top + size * (0.5 + 1.2 * row)
                self._ink(
                    face, trimmed(letter(self._font, character)), ink, self._x, y, size * 0.8, size
                )
            face = cv2.flip(face, -1)
        return self._edged(face)

    @property
    def _index_height(self) -> float:
        return self._rank_height + self._gap + self._pip_height

    @property
    def _widest_inset(self) -> float:
        """It leaves room for a picture between the indices."""
        return self.width / 2 - 8

    def _blank(self) -> Pixels:
        return filled(self.width * DOTS, HEIGHT * DOTS, self._paper)

    def _edged(self, face: Pixels) -> Pixels:
        return cv2.merge([*cv2.split(face), self.outline])

    def _ink(self, face: Pixels, mask: Pixels, ink: Colour, *place: float) -> None:
        stamp(face, mask, ink, *(length * DOTS for length in place))

    def _pip(
        self, face: Pixels, suit: str, x: float, y: float, size: float, *, of_index: bool = False
    ) -> None:
        mask = (self._pips if of_index else self._large_pips)[suit]
        self._ink(face, mask, self._inks[suit], x, y, size * self._pip_shape, size)

    def _draw(self, card: Card) -> Pixels:
        dice, face = self._dice, self._blank()
        inset = min(self._x + self._ten_width / 2 + dice.uniform(0.2, 1.8), self._widest_inset)
        inset -= self._crowding
        top = dice.uniform(12, 20) if self._jumbo else dice.uniform(2.5, 12)
        court = card.rank in "JQK"
        twice: list[tuple[float, float, float]] = []
        if court or self._body == "picture":
            self._picture(face, inset, top)
            size = dice.uniform(7, 10) if self._jumbo else dice.uniform(9, 14)
            near = inset + size * dice.uniform(0.42, 0.7)
            x = dice.choice([near] * 3 + [self.width - near])
            twice = [(x, top + size * 0.7, size)] if court and dice.chance(0.9) else []
            for x, y, size in twice:
                cv2.circle(face, (int(x * DOTS), int(y * DOTS)), int(size * 2.6), self._paper, -1)
        else:
            if self._framed:
                self._frame(face, inset, top)[:] = self._panel
            twice = self._pip_body(face, card, inset, top)
        rank = glyphs.thinned(self._rank(card.rank), self._thinning)
        natural = self._rank_height * rank.shape[1] / len(rank)
        width = self._ten_width if card.rank == "T" else self._rank_width * dice.uniform(0.9, 1.12)
        width = min(width, natural * 1.35)
        for _ in range(2):
            for place in twice:
                self._pip(face, card.suit, *place)
            for side in self.sides:
                x, y = (
                    self._x if side == 1 else self.width - self._x,
                    self._top + self._rank_height / 2,
                )
                self._ink(face, rank, self._inks[card.suit], x, y, width, self._rank_height)
                y = self._top + self._index_height - self._pip_height / 2
                self._pip(face, card.suit, x, y, self._pip_height, of_index=True)
            face = cv2.flip(face, -1)
        return face

    def _rank(self, rank: str) -> Pixels:
        dice = self._dice
        if self._penned:
            return glyphs.penned_rank(dice, rank, *self._pen)
        mask = glyphs.printed_rank(dice, self._font, rank)
        bolder = np.ones((dice.choice([1, 1, 2, 3]), dice.choice([1, 1, 3, 5])), np.uint8)
        return trimmed(cv2.dilate(np.pad(mask, 3), bolder))

    def _pip_body(
        self, face: Pixels, card: Card, inset: float, top: float
    ) -> list[tuple[float, float, float]]:
        """Print the pips that stand once, and give the places of those that stand twice."""
        dice, x, y = self._dice, self.width / 2, HEIGHT / 2
        if card.rank == "A" or self._body == "one pip":
            size = dice.uniform(14, min(44, 2.2 * (x - inset)))
            self._pip(face, card.suit, x, y, size)
            if dice.chance(0.4):
                reach = int(size * DOTS / 4)
                heart = face[int(y * DOTS) - reach :, int(x * DOTS) - reach :][
                    : 2 * reach, : 2 * reach
                ]
                scribble(dice, heart, [self._paper, self._inks[card.suit]], 14, 10)
                words = line_of(self._font, "".join(dice.choices("AEKQRSTU 0489", k=12)))
                self._ink(face, words, self._inks["s"], x, y + size / 2 + 5, 26, 4)
            return []
        size = min(dice.uniform(10.5, 17), (x - inset) * 0.82)
        lap = dice.uniform(-1, 0.6 if self._framed or self._jumbo else 1.5)
        across, down = x - inset - size * self._pip_shape / 2 + lap, y - top - size * 0.55
        twice, once = _LAYOUTS[card.rank]
        for i, j in once:
            self._pip(face, card.suit, x + i * across, y + j * down, size)
        return [(x + i * across, y + j * down, size) for i, j in twice]

    def _frame(self, face: Pixels, inset: float, top: float) -> Pixels:
        x, y = int(inset * DOTS), int(top * DOTS)
        if self._dice.chance(0.85):
            ink = self._dice.choice([self._inks["s"], (40, 60, 150), self._dice.colour()])
            far = (face.shape[1] - x, len(face) - y)
            cv2.rectangle(face, (x - 1, y - 1), far, ink, self._dice.randint(1, 3))
        return face[y:-y, x:-x]

    def _picture(self, face: Pixels, inset: float, top: float) -> None:
        dice, panel = self._dice, self._frame(face, inset, top)
        robes: list[Colour] = [(200, 35, 40), (235, 190, 50), (35, 60, 150), (20, 20, 25)]
        palette = [dice.near(robe, 18) if dice.chance(0.8) else dice.colour() for robe in robes]
        upper = panel[: len(panel) // 2].copy()
        art = upper[dice.choice([0, 0, 20, 40]) :]
        scribble(dice, art, [*palette, self._paper], dice.randint(30, 70), 34)
        for _ in range(dice.randint(0, 6)):
            x, y, size = dice.randrange(art.shape[1]), dice.randrange(len(art)), dice.uniform(8, 22)
            stamp(art, self._pips[dice.choice(SUITS)], dice.choice(palette), x, y, size, size)
        panel[: len(upper)], panel[-len(upper) :] = upper, upper[::-1, ::-1]
        if dice.chance(0.2):  # The figure reaches the edge of the card, below the index.
            clear = int((self._top + self._index_height + dice.uniform(1.5, 6)) * DOTS)
            if clear < len(face) // 2 - 8:
                scribble(dice, face[clear:-clear, 3:-3], palette, dice.randint(10, 40), 30)


def _colours(dice: Dice, oddity: float) -> tuple[Colour, dict[str, Colour]]:
    paper = dice.near((240, 230, 200), 7) if dice.chance(0.12) else dice.grey(232, 255)
    black = dice.grey(5, 55)
    red = dice.near(dice.choice([(205, 25, 35), (205, 25, 35), (230, 60, 45), (150, 25, 40)]), 13)
    if dice.chance(0.04 * oddity**2):
        paper, black = dice.grey(10, 45), dice.grey(190, 250)
    inks = {"c": black, "d": red, "h": red, "s": black}
    if dice.chance(0.12 * oddity):
        inks["c"] = dice.near(dice.choice([(20, 130, 60), (20, 130, 60), (30, 70, 170)]), 15)
        inks["d"] = dice.near(dice.choice([(25, 80, 190), (25, 80, 190), (235, 140, 20)]), 15)
    return paper, inks
