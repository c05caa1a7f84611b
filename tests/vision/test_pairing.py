"""Indices as a perfect reader would give them become the right physical cards."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from cardedge import Card
from cardedge.vision import poses
from cardedge.vision.drawing.decks import DrawnDeck
from cardedge.vision.drawing.dice import Dice
from cardedge.vision.drawing.fonts import held_back_fonts
from cardedge.vision.drawing.paint import filled
from cardedge.vision.drawing.stage import Stage, camera, mapped, placed
from cardedge.vision.indices import Index
from cardedge.vision.pairing import cards_of

TWO_INDICES, FOUR_INDICES = (1,), (1, -1)
FROM_ABOVE = camera(640, 480, 2, 0)


def empty_table(sides=None, view=FROM_ABOVE, seed=1):
    deck = DrawnDeck(Dice(seed), held_back_fonts())
    deck.sides = sides or deck.sides
    return deck, Stage(filled(640, 480, (0, 0, 0)), view, 0)


def indices_of(stage, misjudged):
    for label in stage.labels()[stage.labels()["shown"] == 1]:
        pose, (across, skew, down) = label["pose"], label["reach"] * misjudged
        rank, suit = divmod(label["card"], 4)
        ways = (poses.to_picture(pose, np.array(way)) for way in ((across, skew), (0, down)))
        left = 0.5 + 0.49 * label["side"]
        yield Index(pose, 1.0, np.eye(13)[rank], np.eye(4)[suit], left, *ways, np.zeros(1))


@pytest.mark.parametrize("sides", [TWO_INDICES, FOUR_INDICES], ids=["two indices", "four"])
@pytest.mark.parametrize("step", [(66, 0), (0, 91), (24, 0), (24, 20), (24, -20)])
@pytest.mark.parametrize("misjudged", [0.65, 1.3])
def test_three_equal_cards_are_three(sides, step, misjudged):
    view = camera(640, 480, 1.4, 0.3, 0.4)
    deck, stage = empty_table(sides, view)
    middles = np.outer([-1, 0, 1], step)
    for middle in middles:
        stage.lay_card(deck, Card.parse("8s"), placed(*middle))
    found = cards_of(list(indices_of(stage, misjudged)))
    assert Counter(seen.card.code for seen in found) == {"8s": 3}
    for middle in mapped(view, middles):
        assert min(np.hypot(*(middle - (seen.x, seen.y))) for seen in found) < 20 + 60 * abs(
            misjudged - 1
        )


def test_two_indices_that_face_each_other_too_closely_for_two_cards_are_one():
    deck, stage = empty_table(TWO_INDICES)
    stage.lay_card(deck, Card.parse("8s"), placed(0, 0))
    assert len(cards_of(list(indices_of(stage, 3)))) == 1


def test_three_corners_claim_a_fourth_that_took_itself_for_the_other_side():
    deck, stage = empty_table(FOUR_INDICES)
    stage.lay_card(deck, Card.parse("Ks"), placed(0, 0))
    *three, fourth = indices_of(stage, 1.3)
    assert len(cards_of([*three, replace(fourth, left=0.999)])) == 1


@pytest.mark.parametrize("tilt", [0, 0.6])
def test_the_two_indices_on_a_long_edge_are_one_card_though_both_are_read_as_left(tilt):
    deck, stage = empty_table(FOUR_INDICES, camera(640, 480, 2, tilt, 0.4))
    for code, x in (("4d", -24), ("7h", 0), ("9c", 24)):
        stage.lay_card(deck, Card.parse(code), placed(x, 0))
    *covered, a, b, c, d = indices_of(stage, 1.2)
    found = cards_of([*(replace(index, left=0.99) for index in covered), a, b, c, d])
    assert [(seen.card.code, len(seen.corners)) for seen in found] == [
        ("4d", 2),
        ("7h", 2),
        ("9c", 4),
    ]


@pytest.mark.parametrize("seed", range(1, 13))
def test_the_inner_indices_of_equal_cards_that_touch_are_two_cards(seed):
    deck, stage = empty_table(TWO_INDICES, seed=seed)
    for side in (-1, 1):
        stage.lay_card(deck, Card.parse("8s"), placed(side * deck.width / 2, 0))
    _, *inner, _ = sorted(indices_of(stage, 1), key=lambda index: index.pose[0])
    assert len(cards_of([replace(index, left=0.999) for index in inner])) == 2


def test_a_club_that_might_be_a_spade_is_not_joined_to_the_spade_that_lies_on_it():
    deck, stage = empty_table(FOUR_INDICES)
    for code, x in (("Jc", 0), ("Js", 24)):
        stage.lay_card(deck, Card.parse(code), placed(x, 0))
    doubted = [
        replace(index, suits=np.array([0.9, 0, 0, 0.1])) if index.suits[0] else index
        for index in indices_of(stage, 1.3)
    ]
    assert [seen.card.code for seen in cards_of(doubted)] == ["Jc", "Js"]


@pytest.mark.parametrize(
    ("x", "size", "cards"), [(320, 2.5, ["9h"]), (320, 1, ["2h", "9h"]), (550, 2.5, ["2h", "9h"])]
)
def test_a_lone_index_of_an_odd_size_on_another_card_is_its_print(x, size, cards):
    deck, stage = empty_table()
    stage.lay_card(deck, Card.parse("9h"), placed(0, 0))
    nine = list(indices_of(stage, 1))
    pose = np.array([x, 230, *nine[0].pose[2:] * size])
    lone = replace(nine[0], pose=pose, ranks=np.eye(13)[0])
    assert sorted(seen.card.code for seen in cards_of([*nine, lone])) == cards


@pytest.mark.parametrize("chance", [0.8, 1.0])
def test_two_large_pips_that_pass_for_a_card_are_print(chance):
    deck, stage = empty_table(TWO_INDICES)
    stage.lay_card(deck, Card.parse("Tc"), placed(0, 0))
    ten, middle = list(indices_of(stage, 1)), np.array([320, 240, 0, 0])
    pips = [
        replace(index, pose=middle + (index.pose - middle) * (0.6, 0.6, 2, 2), chance=chance)
        for index in ten
    ]
    fours = [replace(index, ranks=np.eye(13)[2]) for index in pips]
    assert sorted(seen.card.code for seen in cards_of([*ten, *fours])) == ["Tc"]


@pytest.mark.parametrize(("chance", "cards"), [(0.9, ["5d"]), (1.0, ["5d", "Td"])])
def test_a_doubtful_card_squarely_on_one_whose_indices_show_is_print(chance, cards):
    deck, stage = empty_table(TWO_INDICES)
    stage.lay_card(deck, Card.parse("5d"), placed(0, 0))
    five, middle = list(indices_of(stage, 1)), np.array([320, 240, 0, 0])
    ranks = chance * np.eye(13)[8] + (1 - chance) * np.eye(13)[6]
    ten = [replace(i, pose=middle + (i.pose - middle) * (0.8, 1, 1, 1), ranks=ranks) for i in five]
    assert sorted(seen.card.code for seen in cards_of([*five, *ten])) == cards


def test_a_card_that_may_be_of_either_black_suit_is_shown_as_unsure():
    deck, stage = empty_table()
    stage.lay_card(deck, Card.parse("9s"), placed(0, 0))
    index = replace(next(indices_of(stage, 1)), chance=0.9, suits=np.array([0.48, 0, 0, 0.52]))
    (seen,) = cards_of([index])
    assert (seen.card.code, seen.is_sure, seen.is_sure_of_rank) == ("9s", False, True)


def test_a_correction_takes_one_pose_to_another():
    one, other = np.random.default_rng(1).normal(0, 30, (2, 50, 4))
    assert np.allclose(poses.corrected(one, poses.correction(one, other)), other)
