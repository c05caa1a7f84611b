"""Masks of ranks and suits, in as many shapes as card makers give them."""

import math

import cv2
import numpy as np

from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.drawing.dice import Dice
from cardedge.vision.drawing.fonts import Font, letter, trimmed

_SIDE = 128
Stroke = list[tuple[float, float]]


def pip(dice: Dice, suit: str) -> Pixels:
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    if suit == "d":
        turn = np.linspace(0, math.pi / 2, 12)[:, None]
        power = dice.choice([2, dice.uniform(1.8, 2.9)])
        quarter = np.abs(np.hstack([np.sin(turn), np.cos(turn)])) ** power / 2
        _fill_mirrored(mask, np.vstack([quarter * (1, -1), quarter[::-1]]) + np.array([0, 0.5]))
    elif suit == "h":
        _fill_mirrored(mask, _half_heart(dice, dice.uniform(0.13, 0.32)))
    elif suit == "s":
        blade, half = dice.uniform(0.7, 0.9), _half_heart(dice, dice.uniform(0.08, 0.3))
        _fill_mirrored(mask, half * (1, -blade) + (0, blade))
        _fill_mirrored(mask, _half_stem(dice))
    else:
        radius, low = dice.uniform(0.185, 0.26), dice.uniform(0.5, 0.64)
        tall = radius * dice.uniform(1, 1.13)
        petal = dice.choice([1, 1, dice.uniform(0.72, 1)])
        leaves = (0.0, tall, radius * petal, tall), (0.5 - radius, low, radius, tall * petal)
        for leaf in leaves:
            _fill_mirrored(mask, np.array(_arc(*leaf, 0, 360)), whole=True)
        neck = dice.uniform(0.03, 0.13)
        _fill_mirrored(mask, np.array([(0, 0.3), (neck, 0.3), (neck, low - neck), (0.3, low)]))
        _fill_mirrored(mask, np.array([(0, 0.3), (0.3, low), (0, low + neck / 2)]) * (0.8, 1))
        _fill_mirrored(mask, _half_stem(dice))
    return trimmed(mask)


def _curve(*controls: tuple[float, float]) -> Floats:
    t = np.linspace(0, 1, 12)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    return np.asarray(weights @ np.array(controls))


def _half_heart(dice: Dice, cleft: float) -> Floats:
    u = dice.uniform
    top, widest = u(0.22, 0.29), u(0.22, 0.36)
    return np.vstack(
        [
            _curve((0, cleft), (u(0.01, 0.06), cleft * 0.4), (top - 0.13, 0), (top, 0)),
            _curve((top, 0), (top + 0.14, 0), (0.5, widest * 0.4), (0.5, widest)),
            _curve(
                (0.5, widest), (0.5, widest + u(0.15, 0.3)), (u(0.03, 0.24), u(0.62, 0.84)), (0, 1)
            ),
        ]
    )


def _half_stem(dice: Dice) -> Floats:
    neck, foot = dice.uniform(0.015, 0.06), dice.uniform(0.08, 0.3)
    side = _curve((neck, 0.5), (neck, 0.75), (dice.uniform(neck, foot * 0.7), 0.93), (foot, 1))
    return np.vstack([[(0, 0.5)], side, [(0, 1)]])


def _fill_mirrored(mask: Pixels, half: Floats, whole: bool = False) -> None:
    mirrored = half[::-1] * (-1, 1)
    for outline in (half, mirrored) if whole else (np.vstack([half, mirrored]),):
        points = (outline + np.array([0.5, 0])) * (_SIDE - 1)
        cv2.fillPoly(mask, [points.round().astype(np.int32)], (255,))


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
    turns = np.radians(np.linspace(start, end, 20))
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in turns]


def printed_rank(dice: Dice, font: Font, rank: str) -> Pixels:
    """A rank in a font. A ten is set close, and its 1 is often a plain bar."""
    if rank != "T":
        return trimmed(letter(font, rank))
    zero = trimmed(letter(font, dice.choice("00O")))
    one = trimmed(letter(font, dice.choice("11I")))
    stem = max(4, int(np.count_nonzero(zero[len(zero) // 2])) // 2)
    if dice.chance(0.4):
        one = np.full((len(zero), stem), 255, np.uint8)
    one = cv2.resize(one, (one.shape[1], len(zero)))
    return np.hstack([one, np.zeros((len(zero), dice.randint(2, 10)), np.uint8), zero])


def thinned(mask: Pixels, by: int) -> Pixels:
    """Each stroke loses up to this many pixels, and a hairline only fades."""
    if not by:
        return mask
    core = cv2.erode(mask, np.ones((by + 1, by + 1), np.uint8), borderValue=(0,))
    return cv2.addWeighted(core, 0.6, mask, 0.4, 0)


def penned_rank(dice: Dice, rank: str, pen: int, serif: float) -> Pixels:
    """A rank in the even, narrow strokes of most poker decks, which no open font has."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    width = 72 if rank == "T" else dice.randint(44, 60)
    for stroke in _strokes(dice, rank, serif):
        points = np.array(stroke) * (width, 88) + (28, 14)
        cv2.polylines(mask, [points.round().astype(np.int32)], False, (255,), pen)
    return trimmed(mask)


def _strokes(dice: Dice, rank: str, serif: float) -> list[Stroke]:
    u = dice.uniform
    bend, waist = dice.choice([u(0.2, 0.32), u(0.2, 0.32), u(0.32, 0.5)]), u(0.38, 0.48)

    def feet(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - serif, y), (x + serif, y)] for x, y in places]

    def ring(left: float, right: float, top: float, bottom: float) -> Stroke:
        x, across, down = (left + right) / 2, (right - left) / 2, min(bend, (bottom - top) / 2)
        upper = _arc(x, top + down, across, down, 180, 360)
        return [*upper, *_arc(x, bottom - down, across, down, 0, 180), upper[0]]

    if rank in "69":
        hook = [(0, 0.7), *_arc(0.55, bend + 0.1, 0.55, bend + 0.1, 180, u(275, 325))]
        six = [ring(0, 1, waist, 1), hook]
        return six if rank == "6" else [[(1 - x, 1 - y) for x, y in stroke] for stroke in six]
    bowl = _arc(0.48, (1 + waist) / 2, 0.52, (1 - waist) / 2, -105, u(135, 165))
    bar, fork, cross = u(0.64, 0.76), u(0.5, 0.68), u(0.48, 0.66)
    flat_three: list[Stroke] = [[(0.05, serif * 0.7), (0.05, 0), (0.92, 0), bowl[0]], bowl]
    round_three = [_arc(0.48, waist / 2, 0.44, waist / 2, -160, 100), bowl]
    tails: list[Stroke] = [
        [(u(0.4, 0.6), u(0.65, 0.8)), (u(0.95, 1.15), u(1, 1.12))],
        [(-0.12, 0.7), (0.3, u(0.62, 0.7)), (0.6, 0.78), (0.85, 1), (1.12, u(0.95, 1.05))],
        [(0.5, u(0.85, 1)), (0.65, 1.12), (1.05, 1.14)],
        [(-0.2, u(0.65, 0.75)), (0.35, u(0.65, 0.75)), (0.75, 1.02), (1.2, u(1.02, 1.12))],
        [(-0.1, cross), (0.2, cross + 0.03), (0.55, cross + 0.2), (0.8, 0.95), (1.1, 0.97)],
        [(u(-0.15, 0), cross), (u(0.3, 0.45), cross + 0.12), (u(0.95, 1.15), u(0.9, 1.08))],
        [(0.05, 0.85), (0.3, u(0.66, 0.74)), (0.6, 0.8), (0.8, 1.12), (1.1, 1.08)],
    ]
    strokes: dict[str, list[Stroke]] = {
        "2": [
            [*_arc(0.5, 0.24, 0.48, 0.24, 175, 400), (u(0.05, 0.25), u(0.7, 0.8)), (0, 1)],
            [(0, 1), (1, 1), (1, 1 - serif * 0.7)],
        ],
        "3": dice.choice([flat_three, flat_three, round_three]),
        "4": [[(0.75, 1), (0.75, 0), (-0.05, bar), (1.05, bar)], *feet((0.75, 1))],
        "5": [[(0.9, 0), (0.12, 0), (0.05, waist + 0.08), bowl[0]], bowl],
        "7": [[(0, serif * 0.8), (0, 0), (1, 0), (u(0.5, 0.65), 0.5), (u(0.3, 0.45), 1)]],
        "8": [ring(0.07, 0.93, 0, waist + 0.03), ring(0, 1, waist + 0.03, 1)],
        "T": [[(0, 0), (0, 1)], ring(u(0.32, 0.42), 1, 0, 1)],
        "J": [[(0.85, 0), *_arc(0.43, 0.76, 0.42, 0.24, 0, u(170, 205))], *feet((0.85, 0))],
        "Q": [ring(0, 0.95, 0, 1), dice.choice(tails)],
        "K": [
            [(0.1, 0), (0.1, 1)],
            [(0.92, 0), (0.1, fork)],
            [(0.4, fork * 0.64), (0.97, 1)],
            *feet((0.1, 0), (0.1, 1), (0.92, 0), (0.97, 1)),
        ],
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.17, bar), (0.83, bar)], *feet((0, 1), (1, 1))],
    }
    return strokes[rank]
