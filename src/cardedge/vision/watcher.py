"""A shoe that is being watched: the list of the cards taken, which the user may correct."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardedge.blackjack.game.hands import Hand, value_of
from cardedge.cards import Card, parse_cards
from cardedge.errors import InputError, mention, quoted
from cardedge.practice.playbook import Playbook
from cardedge.vision.arrays import Pixels
from cardedge.vision.doubts import Doubts
from cardedge.vision.layout import HALVES, Zone, groups
from cardedge.vision.pairing import find_cards
from cardedge.vision.sightings import SeenCard
from cardedge.vision.suits import Suits
from cardedge.vision.track import Track
from cardedge.vision.tracker import Tracker
from cardedge.vision.watched import LaidHand, WatchedShoe

INSTRUCTIONS = {
    "s": "shuffle: every card is back in the shoe",
    "+Kh": "add a card that was missed",
    "12 Kh": "card 12 is this one",
    "-12": "card 12 was never dealt",
}
MOST_TAKEN = 2000

_EDIT = re.compile(r"-\s*(?P<removed>\d{1,4})|(?P<changed>\d{1,4})\s+(?P<card>.+)")


@dataclass
class Taken:
    card: Card
    track: Track | None = None
    """None for a card that was added by hand."""


class Watcher:
    """Cards are numbered from 1, by their place in `taken`."""

    def __init__(self, playbook: Playbook, dealer: Zone = HALVES["top"]) -> None:
        self.taken: list[Taken] = []
        self.tracker = Tracker()
        self.size = (1, 1)
        self._pairs: set[tuple[Track, Track]] = set()
        self._doubts, self._suits = Doubts(self.tracker), Suits()
        self.set_table(playbook, dealer)

    def set_table(self, playbook: Playbook, dealer: Zone) -> None:
        if playbook.rules.csm:
            raise InputError(
                f"A shuffling machine leaves no shoe to follow. Leave out {mention('csm')}.", "csm"
            )
        self.playbook, self.dealer = playbook, dealer
        self._state = WatchedShoe(playbook, ())

    def look(self, frame: Pixels, seconds: float) -> None:
        self.follow(frame, find_cards(frame, thorough=False), seconds)

    def follow(self, frame: Pixels, cards: Sequence[SeenCard], seconds: float) -> None:
        self._list(frame, self._suits.settled(self.tracker.look(frame, cards, seconds), seconds))
        self._doubts.note(seconds)

    def look_once(self, picture: Pixels) -> None:
        sure = self.tracker.look_once(find_cards(picture, thorough=True))
        self._list(picture, [(track.seen.card, track) for track in sure])
        self._doubts.note(-math.inf)

    def enter(self, line: str) -> None:
        """Take one line of those in `INSTRUCTIONS`."""
        text = line.strip()
        if text.lower() in ("s", "shuffle"):
            self.shuffle()
        elif text.startswith("+"):
            for card in parse_cards(text[1:]):
                self.add(card)
        elif (edit := _EDIT.fullmatch(text)) and edit["removed"]:
            self.remove(int(edit["removed"]))
        elif edit:
            self.correct(int(edit["changed"]), Card.parse(edit["card"]))
        else:
            raise InputError(
                f"Cannot follow {quoted(text)}. Type one of: {', '.join(INSTRUCTIONS)}."
            )

    def add(self, card: Card, unsure: int | None = None) -> None:
        """`unsure` is the number of the track that it is; by default, any that looks like it."""
        if unsure is None:
            unsure = next((each.number for each in self.doubted() if each.seen.card == card), None)
        listed = [each.track and each.track.number for each in self.taken]
        if unsure is not None and unsure in listed:  # It became sure while the user chose.
            self.correct(listed.index(unsure) + 1, card)
        else:
            self._append(Taken(card, self.dismiss(unsure)))
            self.correct(len(self.taken), card)

    def dismiss(self, unsure: int | None) -> Track | None:
        """Stop doubting a track, without counting it."""
        track = next((each for each in self.doubted() if each.number == unsure), None)
        self._suits.forget(track)
        return self.tracker.take(track) if track and not track.is_taken else track

    def correct(self, number: int, card: Card) -> None:
        entry = self.taken[self._place(number)]
        entry.card = card
        self._suits.forget(entry.track)
        if entry.track:
            entry.track.names.add(card)

    def remove(self, number: int) -> None:
        """Its track stays taken, so that it is not counted again while it lies there."""
        self._suits.forget(self.taken.pop(self._place(number)).track)

    def shuffle(self) -> None:
        self.taken, self._doubts, self._suits = [], Doubts(self.tracker), Suits()

    def state(self) -> WatchedShoe:
        """The same object while nothing changes, so that its exact figures are worked out once."""
        dealers, hands = self._laid()
        state = WatchedShoe(
            self.playbook,
            tuple(each.card for each in self.taken),
            tuple(each.card for each in dealers),
            tuple(
                LaidHand(tuple(each.card for each in hand), self._split_into(hand, hands))
                for hand in hands
            ),
            tuple(track.seen.card for track in self.doubted()),
        )
        if state != self._state:
            self._state = state
        return self._state

    def doubted(self) -> list[Track]:
        return [*self._doubts.standing(), *self._suits.waiting]

    def _list(self, frame: Pixels, named: list[tuple[Card, Track]]) -> None:
        self.size = frame.shape[1], frame.shape[0]
        for card, track in named:
            self._name(track, card)
        self._pairs = {pair for pair in self._pairs if pair[0] in self.tracker.tracks}
        for hand in self._laid()[1]:
            if Hand(each.card for each in hand).is_pair and hand[0].track and hand[1].track:
                self._pairs.add((hand[0].track, hand[1].track))

    def _name(self, track: Track, card: Card) -> None:
        track.names.add(card)
        if listed := next((each for each in self.taken if each.track is track), None):
            listed.card = card
            return
        self._append(Taken(card, track))
        # One that waited for its suit goes back to its place in the deal.
        later = (each for each in self.taken if each.track and each.track.taken_at > track.taken_at)
        if successor := next(later, None):
            self.taken.insert(self.taken.index(successor), self.taken.pop())

    def _append(self, taken: Taken) -> None:
        if len(self.taken) >= MOST_TAKEN:
            raise InputError(f"No shoe holds over {MOST_TAKEN:,} cards. Shuffle between shoes.")
        self.taken.append(taken)

    def _place(self, number: int) -> int:
        if not 1 <= number <= len(self.taken):
            raise InputError(f"There is no card {number}: {len(self.taken)} have been seen.")
        return number - 1

    def _laid(self) -> tuple[list[Taken], list[list[Taken]]]:
        """The dealer's cards, and each of the player's hands."""
        on_table, (width, height) = self.tracker.on_table, self.size
        dealers, players, places = [], [], []
        for each in self.taken:
            if each.track and each.track in on_table:
                if self.dealer.holds(each.track.seen.x / width, each.track.seen.y / height):
                    dealers.append(each)
                else:
                    players.append(each)
                    places.append(each.track.seen)
        hands = [[players[place] for place in group] for group in groups(places)]
        # Two unlike cards cannot be a split, however far apart they are laid.
        if len(players) == 2 and len({value_of(each.card) for each in players}) == 2:
            hands = [players]
        return dealers, hands

    def _split_into(self, hand: list[Taken], hands: list[list[Taken]]) -> int:
        """How many hands begin with cards that once lay as a pair with this one's first."""
        family = {hand[0].track}
        for _ in hands:
            family.update(*(pair for pair in self._pairs if family & set(pair)))
        return sum(other[0].track in family for other in hands)
