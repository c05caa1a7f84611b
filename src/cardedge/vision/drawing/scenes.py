"""Still scenes: loose, fanned and staggered cards, or no cards at all."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from cardedge.cards import ALL_CARDS
from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.drawing import surfaces
from cardedge.vision.drawing.decks import HEIGHT, DrawnDeck
from cardedge.vision.drawing.dice import Dice
from cardedge.vision.drawing.fonts import Font
from cardedge.vision.drawing.lens import photographed
from cardedge.vision.drawing.stage import Stage, camera, chip, hand, mapped, placed

SIDE = 224
_SIZES = {(15, 56): 90, (56, 100): 5, (6, 14): 5}
"""Of an index in pixels, and how often. At the smallest, large pips can pass for an index."""


def training_scene(dice: Dice, fonts: Sequence[Font]) -> tuple[Pixels, Floats]:
    """A small picture, and the labels of the indices in it."""
    empty = dice.chance(0.12)
    surface = dice.choice(surfaces.LOOKALIKES if empty else surfaces.TABLES)
    # At their natural rates, rare traits meet in too few decks to be learnt.
    deck = DrawnDeck(dice, fonts, oddity=dice.choice([1, 1, 2.5]))
    head, foot = deck.index_points(1)[:2]
    size = dice.scale(*dice.choices(list(_SIZES), list(_SIZES.values()))[0])
    # What is hard in every way at once cannot be read, and teaches nothing.
    if has_hard_print := dice.chance(0.4):
        deck.make_harder()
    tilt = dice.uniform(0, 0.5 if has_hard_print or dice.chance(0.35) else 1.05)
    view = camera(SIDE, SIDE, size / math.dist(head, foot), tilt, dice.uniform(0, math.tau))
    stage = Stage(turned(dice, surface(dice, fonts, SIDE, SIDE)), view, dice.uniform(0.05, 0.6))

    def somewhere() -> Floats:
        spot = [(dice.uniform(0.12, 0.88) * SIDE, dice.uniform(0.12, 0.88) * SIDE)]
        x, y = mapped(np.linalg.inv(view), np.array(spot))[0]
        return placed(x, y, dice.uniform(0, math.tau))

    if dice.chance(0.3):
        stage.lay(dice.choice([deck.back, deck.back, deck.joker])(), somewhere() @ placed(*-head))
    for _ in range(0 if empty else dice.randint(1, 3)):
        places = list(spread(dice, deck))
        start = somewhere() @ placed(*-(head + foot) / 2) @ np.linalg.inv(dice.choice(places))
        for place in places:
            stage.lay_card(deck, dice.choice(ALL_CARDS), start @ place)
    if dice.chance(0.12):
        stage.lay(chip(dice), somewhere())
    if dice.chance(0.15):
        stage.lay(hand(dice), somewhere() @ placed(0, 105), dots=1)
    # In too much light, the paper eats into thin strokes.
    exposure = dice.uniform(1.1, 1.4) if has_hard_print and dice.chance(0.3) else 1
    picture = cv2.convertScaleAbs(stage.picture, alpha=exposure)
    picture = photographed(dice, picture, size * (0.5 if has_hard_print else 1))
    return picture, stage.labels()


def turned(dice: Dice, table: Pixels) -> Pixels:
    height, width = table.shape[:2]
    turn = dice.choice([dice.gauss(0, 5), dice.uniform(0, 360)])
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn, 1)
    return cv2.warpAffine(table, matrix, (width, height), borderMode=cv2.BORDER_WRAP)


def spread(dice: Dice, deck: DrawnDeck) -> Iterator[Floats]:
    """The places of a few cards that belong together, from the lowest up."""
    clear = (deck.index_points(1)[0, 0] + deck.width / 2) * 2
    kind = dice.choices(["loose", "fan", "stagger", "row"], [3, 3, 3, 1])[0]
    step = clear * dice.uniform(0.9, 1.7)
    if kind == "fan":
        pivot = placed(-deck.width * dice.uniform(0, 0.4), HEIGHT * dice.uniform(0.3, 0.9))
        move = pivot @ placed(0, 0, step / (pivot[1, 2] + HEIGHT * 0.35)) @ np.linalg.inv(pivot)
    elif kind == "stagger":
        move = placed(step, dice.choice([0, dice.uniform(-22, 22)]))
    else:
        move = placed(deck.width + dice.uniform(0, 8), 0)
    place = np.eye(3)
    for _ in range({"loose": 1, "row": 2}.get(kind, dice.randint(2, 5))):
        yield place
        place = place @ move @ placed(0, dice.gauss(0, 1.2), dice.gauss(0, 0.03))
