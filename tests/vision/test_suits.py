"""A shoe learns how its own deck's two suits of a colour differ."""

import math
from dataclasses import replace

import numpy as np
import pytest

from cardedge import Card
from cardedge.cards import RANKS, parse_cards
from cardedge.vision.pips import as_other_ranks_say
from tests.vision.scripted import Table, at


def black(rank, lean, x=200):
    """A card whose rank is sure, with these log odds of being a spade and not a club."""
    chance = 1 / (1 + math.exp(-abs(lean)))
    seen = at(rank + "cs"[lean > 0], x, confidence=0.999 * chance)
    return replace(seen, lean=abs(lean), suit_chance=chance)


def dealt(*leans):
    table = Table()
    for rank, lean in zip("23456789TJQK", leans, strict=False):
        table.show(black(rank, lean)).show()
    return table


@pytest.mark.parametrize(("way", "fat", "plain"), [(1, "s", "c"), (-1, "c", "s")])
def test_a_suit_is_unsure_until_the_deck_shows_how_its_two_differ(way, fat, plain):
    leans = [way * lean for lean in (0.6, -7, -6, 1.2, -8, 0.9, -0.3, -7, 1.4)]
    early = dealt(*leans[:3])
    assert (early.seen, early.state.unsure) == (f"3{plain} 4{plain}", parse_cards(f"2{fat}"))
    late = dealt(*leans)
    wanted = [rank + (plain if rank in "3469" else fat) for rank in "23456789T"]
    assert (late.seen.split(), late.state.unsure) == (wanted, ())


@pytest.mark.parametrize(
    "leans", [(9, 4, 7, 3, 12, 5, 8), (12, -12, 12, -12, 12, -12, 12)], ids=["one suit", "both"]
)
def test_a_suit_that_the_deck_does_not_settle_stays_unsure(leans):
    table = dealt(*leans, 0.8)
    assert [card.suit for card in table.state.seen] == ["cs"[lean > 0] for lean in leans]
    assert table.state.unsure == parse_cards("9s")


def test_a_deck_dealt_suit_by_suit_gets_no_wrong_suit():
    rng = np.random.default_rng(1)
    for middle in (1, 2, 4, 6, 9):
        leans = rng.normal(middle, 2, 12).clip(0.1).tolist()
        assert {card.suit for card in dealt(*leans).state.seen} == {"s"}


def test_a_card_whose_suit_the_user_names_is_not_counted_again_once_it_is_clear():
    table = Table().show(black("9", 0.5))
    table.watcher.add(Card.parse("9c"), table.watcher.doubted()[0].number)
    assert (table.show(black("9", 8), seconds=2).seen, table.state.unsure) == ("9c", ())


def shoe_of(clubs, spades, spread, likeness):
    """Thirty-nine black cards with these mean leans, whose pips are this like their suit's."""
    rng, table = np.random.default_rng(1), Table()
    prints, cards = rng.normal(size=(2, 20)), []
    for rank in RANKS * 3:
        is_spade = int(rng.integers(2))
        seen = black(rank, rng.normal((clubs, spades)[is_spade], spread))
        pip = likeness * prints[is_spade] + rng.normal(size=20)
        table.show(replace(seen, pip=pip)).show()
        cards.append(Card(rank, "cs"[is_spade]))
    return table.state, tuple(cards)


def test_two_heaps_on_one_side_are_told_apart_and_the_first_cards_are_put_right():
    state, cards = shoe_of(clubs=1.7, spades=8, spread=0.6, likeness=0)
    assert (state.seen, state.unsure) == (cards, ())


def test_the_pips_settle_suits_that_the_readings_alone_cannot():
    state, cards = shoe_of(clubs=-2, spades=3, spread=2, likeness=1.5)
    assert (state.seen, state.unsure) == (cards, ())
    assert shoe_of(clubs=-2, spades=3, spread=2, likeness=0)[0].seen != cards


@pytest.mark.parametrize(("line", "first"), [("", ["2c"]), ("1 2s", ["2s"]), ("-1", [])])
def test_the_user_has_the_last_word_on_a_suit(line, first):
    table = dealt(1.8)
    assert table.seen == "2s"
    if line:
        table.watcher.enter(line)
    for rank, lean in zip("3456789TJQK" * 2, [1, 10] * 11, strict=True):
        table.show(black(rank, lean)).show()
    assert [card.code for card in table.state.seen if card.rank == "2"] == first


def test_a_pip_is_judged_as_if_its_rank_had_never_been_seen():
    rng, ranks = np.random.default_rng(1), np.arange(30) % 5
    pips, answers = rng.normal(size=(30, 8)), rng.choice([-1.0, 1.0], 30)
    said = as_other_ranks_say(pips, answers, ranks)
    again = as_other_ranks_say(pips, np.where(ranks == 0, -answers, answers), ranks)
    assert np.isclose(said, again).tolist() == (ranks == 0).tolist()


def test_a_pip_that_is_like_no_other_says_little():
    rng, answers = np.random.default_rng(1), np.array([1.0, -1.0] * 15)
    pips = np.outer(answers, rng.normal(size=40)) + rng.normal(0, 0.3, (30, 40))
    pips[0] += rng.normal(0, 3, 40)
    said = as_other_ranks_say(pips, answers, np.arange(30) % 13) * answers
    assert abs(said[0]) < 0.3 < 0.7 < said[1:].min()
