"""From sightings to a list of physical cards. The sightings are scripted: no model runs here."""

from dataclasses import replace

import numpy as np
import pytest

from cardedge import Card, Deck, InputError
from cardedge.blackjack import analyze, value_hand
from cardedge.cards import parse_cards
from cardedge.vision.layout import read_zone
from cardedge.vision.sightings import twin
from cardedge.vision.watcher import Watcher
from tests.vision.scripted import FAR, Table, at


def test_a_card_is_counted_once_and_only_after_it_lies_still():
    table = Table()
    for x in range(100, 400, 30):
        table.show(at("Kh", x), seconds=0.1)
    assert table.seen == ""
    assert table.show(at("Kh", 420), seconds=20).seen == "Kh"


def test_equal_cards_in_two_places_are_two():
    assert Table().show(at("8s", 200)).show(at("8s", 200), at("8s", 295)).seen == "8s 8s"


def test_an_equal_card_laid_across_is_counted_though_the_two_show_one_index_each():
    under, over = at("5c", 200), at("5c", 228)
    as_one = replace(at("5c", 214), corners=(under.corners[0], over.corners[1]))
    assert Table().show(under).show(as_one, seconds=2).seen == "5c 5c"


def test_an_index_joined_to_the_card_beneath_goes_to_the_one_on_top():
    under, over = at("2c", 200), at("2c", 232)
    muddled = replace(at("2c", 216), corners=(under.corners[0], over.corners[1]))
    assert Table().show(under).show(muddled, showing(over, 0), seconds=2).seen == "2c 2c"


def test_a_covered_card_that_is_joined_to_its_neighbour_has_not_moved():
    first, second, third = (at("8d", x) for x in (100, 200, 228))
    joined = replace(first, corners=(*first.corners, second.corners[0]))
    table = Table().show(first).show(first, second)
    assert table.show(joined, third, seconds=2).seen == "8d 8d 8d"


def test_print_that_is_joined_to_a_covered_card_is_no_second_card():
    card = at("2s", 200)
    speck = card.corners[1]._replace(x=card.corners[1].x + 28, up_y=18)
    muddled = replace(card, corners=(card.corners[0], speck))
    assert Table().show(card).show(muddled, seconds=2).seen == "2s"


def showing(seen, *numbers):
    """With these of four indices in sight: top left, bottom right, top right and bottom left."""
    mirrored = [corner._replace(x=2 * seen.x - corner.x) for corner in seen.corners]
    return replace(seen, corners=tuple([*seen.corners, *mirrored][n] for n in numbers))


def test_equal_cards_whose_indices_are_once_muddled_are_still_two():
    under, over = (showing(at("9h", x), 0, 1, 2, 3) for x in (200, 228))
    muddled = (
        replace(under, corners=(under.corners[0], over.corners[3], over.corners[2])),
        replace(over, corners=(under.corners[3], over.corners[0], over.corners[1])),
    )
    for seconds in (0.1, 2):
        table = Table().show(under).show(*muddled, seconds=seconds)
        assert (
            table.show(replace(under, corners=under.corners[::3]), over, seconds=2).seen == "9h 9h"
        )


def test_an_index_that_stays_joined_to_the_wrong_one_of_two_equal_cards_is_no_third():
    under, over = (showing(at("4d", x), 0, 1, 2, 3) for x in (200, 250))
    muddled = (
        replace(under, corners=(*under.corners[::3], over.corners[3])),
        replace(over, corners=over.corners[:3]),
    )
    assert Table().show(under).show(*muddled, seconds=2).seen == "4d 4d"


@pytest.mark.parametrize("code", ["Td", "Th"])
def test_a_card_that_falls_where_its_like_has_crept_from_is_counted(code):
    table = Table().show(at("Td", 200))
    for x in (193, 186, 179, 172):
        table.show(showing(at("Td", x), 1), seconds=0.1)
    table.show(at("Td", 172)).show(showing(at("Td", 172), 0), at(code, 200), seconds=2)
    assert table.seen == f"Td {code}"


def test_a_fourth_index_that_is_found_late_is_no_new_card():
    card = at("7c", 200)
    table = Table().show(showing(card, 0, 1, 2))
    assert table.show(showing(card, 0), showing(card, 3), seconds=2).seen == "7c"


@pytest.mark.parametrize("seconds", [0.5, 3, 30])
def test_a_hand_over_the_whole_table_ends_no_round(seconds):
    cards = at("8s", 200), at("Kd", 200, FAR)
    table = Table().show(*cards).show(covered=cards, seconds=seconds).show(*cards)
    assert table.seen == "8s Kd"
    assert table.state.dealer == parse_cards("Kd")


def test_a_clear_table_ends_the_round_though_the_same_card_falls_in_the_same_place():
    assert Table().show(at("8s", 200)).show().show(at("8s", 200)).seen == "8s 8s"


def test_a_speck_that_is_never_sure_does_not_keep_a_round_open():
    speck, table = at("4c", 550, FAR, confidence=0.6), Table()
    table.watcher, table.seconds = Watcher(table.watcher.playbook), 0.0
    assert table.show(speck).show(speck, at("8s", 200)).show(speck).state.hands == ()


def test_a_card_that_was_taken_away_is_not_mistaken_for_its_like():
    up = at("6d", 200, FAR)
    table = Table().show(at("Ks", 200), up).show(up, seconds=3).show(up, at("Ks", 300, FAR))
    assert table.seen == "Ks 6d Ks"


def test_a_card_that_is_covered_while_its_like_arrives_is_counted_when_both_show():
    first, second, up = at("5c", 200), at("5c", 400), at("6d", 200, FAR)
    table = Table().show(first, up).show(second, up, covered=[first])
    assert table.show(first, second, up).seen == "5c 6d 5c"


def test_a_moment_of_misreading_adds_no_card():
    table = Table().show(at("6s", 200)).show(at("8s", 200), seconds=0.4).show(at("6s", 200))
    assert table.seen == "6s"


def test_a_split_keeps_its_cards_and_each_hand_gets_its_own_exact_move():
    up, first, second = at("6d", 200, FAR), at("8s", 200), at("8s", 240)
    table = Table("6D NDAS").show(first, up).show(first, second, up, seconds=0.7)
    assert table.state.to_dict()["hands"][0]["best"] == "split"
    table.show(first, up, covered=[second]).show(first, at("8s", 480), up)
    table.show(first, at("3h", 240), at("8s", 480), up)
    assert table.seen == "8s 6d 8s 3h"
    eleven, waiting = table.state.advice
    assert eleven == value_hand("6D NDAS", "8s 3h", "6", seen="8", hands=2)
    assert (str(eleven.best), waiting) == ("hit", None)


def test_the_count_the_edge_and_the_bet_are_the_librarys():
    cards = [at(code, 80 + 100 * n, FAR) for n, code in enumerate(["2c", "3d", "5h", "6s", "Kd"])]
    state = Table("1D", ramp="0:10,3:2x50").show(*cards).state
    assert (state.running_count, state.true_count, state.bet, state.spots) == (3, 3, 50, 2)
    assert state.ev == analyze("1D", shoe="4,3,3,4,3,3,4,4,4,15").ev


def test_an_unsure_card_is_shown_and_not_counted_until_it_is_named():
    table = Table().show(at("9c", 200, confidence=0.6), seconds=2)
    assert (table.seen, table.state.unsure) == ("", parse_cards("9c"))
    table.watcher.add(Card.parse("9s"), table.watcher.doubted()[0].number)
    assert table.show(at("9s", 200), seconds=2).seen == "9s"
    assert table.state.unsure == ()


def test_an_unsure_card_is_still_reported_once_it_has_gone():
    table = Table().show(at("9c", 200, confidence=0.6), seconds=2).show(seconds=10)
    assert table.state.to_dict()["unsure"] == ["9c"]


def test_a_speck_on_the_cloth_is_not_reported_but_a_lone_unsure_index_is():
    lone, table = showing(at("4c", 550, FAR, confidence=0.6), 0), Table()
    cloth = np.full((480, 640, 3), 60, np.uint8)
    for _ in range(20):
        table.seconds += 0.1
        table.watcher.follow(cloth, [lone], table.seconds)
    assert table.state.unsure == ()
    table.show(lone, seconds=2).show(lone, at("8s", 200), seconds=2)
    assert table.state.unsure == parse_cards("4c")


def test_a_doubt_that_the_card_in_its_place_settles_is_dropped():
    table = Table().show(at("Ad", 200, confidence=0.6), seconds=2).show(seconds=1)
    assert table.show(at("Ac", 200)).seen == "Ac"
    assert table.state.unsure == ()


def test_a_card_that_comes_to_read_as_its_twin_is_the_same_card():
    seen = at("4c", 200)
    assert Table().show(seen).show(replace(seen, card=twin(seen.card)), seconds=3).seen == "4c"


@pytest.mark.parametrize(("confidence", "seen"), [(0.97, "8s"), (0.9999, "8s 4c")])
def test_an_index_unlike_the_decks_is_counted_only_if_it_is_beyond_doubt(confidence, seen):
    first, odd = at("8s", 200), at("4c", 450, confidence=confidence)
    odd = replace(odd, corners=tuple(c._replace(up_y=2.2 * c.up_y) for c in odd.corners))
    assert Table().show(first).show(first, odd, seconds=2).seen == seen


@pytest.mark.parametrize(("indices", "seen"), [((0,), "2d"), ((0, 1), "2d Tc")])
def test_a_lone_index_must_be_read_more_surely_than_two(indices, seen):
    table = Table().show(at("2d", 400)).show()
    assert table.show(showing(at("Tc", 200, confidence=0.9), *indices), seconds=2).seen == seen


def test_a_speck_that_lay_there_before_the_deal_is_never_counted():
    speck, table = showing(at("4s", 550, FAR, confidence=0.98), 0), Table()
    table.watcher = Watcher(table.watcher.playbook)
    assert table.show(speck, seconds=1).show(speck, at("8s", 200), seconds=2).seen == "8s"


def test_a_covered_card_whose_index_comes_to_be_misread_is_no_new_card():
    ten, jack = at("Th", 200), showing(at("Jh", 200), 0)
    assert Table().show(ten).show(jack, seconds=3).seen == "Th"


def test_a_card_keeps_its_own_indices_when_another_rank_is_muddled_with_it():
    ten, queen = at("Td", 200), at("Qd", 228)
    muddled = replace(queen, confidence=0.6, corners=(ten.corners[0], queen.corners[1]))
    table = Table().show(ten).show(muddled, seconds=0.2)
    assert table.show(showing(ten, 0), showing(queen, 1), seconds=2).seen == "Td Qd"


def test_one_line_corrects_adds_removes_or_shuffles():
    cards = at("2c", 100), at("3c", 300)
    table = Table().show(*cards)
    for line, seen in (("1 Kh", "Kh 3c"), ("+As", "Kh 3c As"), ("-2", "Kh As"), ("s", "")):
        table.watcher.enter(line)
        assert table.show(*cards, seconds=1).seen == seen
    for line in ("-1", "1 Kh", "+Kx", "hello"):
        with pytest.raises(InputError):
            table.watcher.enter(line)


def test_more_of_a_card_than_the_shoe_holds_is_a_warning_and_no_silent_fix():
    table = Table("1D").show(at("8s", 200), at("8s", 400))
    assert table.seen == "8s 8s"
    assert "8♠ has been seen twice, and the shoe holds 1" in table.state.warnings[0]


def test_the_last_cards_are_named():
    table, deck = Table("1D"), Deck().shuffle(1)
    for card in deck.deal(36):
        table.watcher.add(card)
    assert table.state.left is None
    table.watcher.add(deck.draw())
    assert table.state.left == tuple(sorted(deck))


def test_the_dealers_part_can_be_moved():
    table = Table().show(at("8s", 100), at("9s", 500))
    table.watcher.set_table(table.watcher.playbook, read_zone("60%,0,100%,100%"))
    assert table.state.dealer == parse_cards("9s")
    with pytest.raises(InputError, match="no part of a picture"):
        read_zone("60%,0,50%,100%")


def test_what_is_remembered_does_not_grow_with_the_video():
    table = Table()
    for _ in range(30):
        table.show(at("8s", 200), at("8d", 240), at("4d", 400, confidence=0.5)).show()
    assert len(table.state.seen) == 60
    assert len(table.watcher.tracker.tracks) + len(table.watcher._doubts._since) <= 2
