"""From frames to physical cards. A wrong card is worse than a late one.

A card is taken once it has lain still, and been read alike, in several frames. It is then known
by its place. One that turns up elsewhere while its like has gone missing has been slid there; only
two that show at once are two cards.
"""

import math
from collections.abc import Sequence
from itertools import count

from cardedge.vision.arrays import Pixels
from cardedge.vision.claims import unmuddled
from cardedge.vision.cloth import Cloth
from cardedge.vision.likeness import Likeness
from cardedge.vision.sightings import BEYOND_DOUBT, SeenCard
from cardedge.vision.track import AGREEING_LOOKS, STILL, UNTOUCHED, Track

_SUSPECT_LOOKS = 6
"""For a card that may be a misreading, or one half, of a card already taken."""
_LEAST_CHANCE = 0.15
"""For being shown as unsure, once its likeness to the deck has been weighed."""

# In seconds.
_FLICKER = 0.6
_BARE_TABLE, _NO_CARDS = 0.25, 1.2
"""A round ends after the first if the cloth shows where each card lay, or else after the second."""
_BARE_PLACE, _MISSING = 2.0, 15.0
"""After either, a card like it that turns up elsewhere is another card."""


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.seconds = 0.0
        self._numbers = count(1)
        self._cloth = Cloth()
        self._likeness = Likeness()
        self._last_card = 0.0
        self._perhaps_covered: list[Track] = []
        """The cards of a round that ended with no sight of the cloth."""

    @property
    def on_table(self) -> list[Track]:
        return [t for t in self.tracks if t.is_taken and self.seconds - t.bare_since < _BARE_PLACE]

    @property
    def unsure(self) -> list[Track]:
        """In sight, and not taken."""
        return [t for t in self.tracks if not t.is_taken and t.last_seen == self.seconds]

    def look(self, frame: Pixels, cards: Sequence[SeenCard], seconds: float) -> list[Track]:
        """Follow one frame, and give the cards whose rank and colour it makes sure of."""
        self.seconds = seconds
        self._cloth.look(frame)
        self._uncover(cards)
        is_alone = all(len(seen.corners) == 1 for seen in cards)
        weighed = (self._likeness.weighed(seen, is_alone=is_alone) for seen in cards)
        cards = [seen for seen in weighed if not self._is_speck(seen)]
        self._match(unmuddled(cards, self.on_table))
        for track in self.tracks:
            if track.is_taken and track.last_seen < seconds:
                is_bare = self._cloth.is_bare_under(track.seen)
                track.bare_since = min(track.bare_since, seconds) if is_bare else math.inf
        self.tracks = [t for t in self.tracks if t.is_taken or seconds - t.last_seen < _FLICKER]
        taken = [track for track in self.unsure if self._settle(track)]
        if any(t.last_seen == seconds and (t.is_taken or t.looks) for t in self.tracks):
            self._last_card = seconds
        else:
            self._see_no_cards()
        return taken

    def look_once(self, cards: Sequence[SeenCard]) -> list[Track]:
        """A photograph is a round of its own, and all that is sure in it is taken."""
        self.tracks, self._perhaps_covered = [], []
        self._match(cards)
        return [self.take(track) for track in self.tracks if track.seen.is_sure]

    def take(self, track: Track) -> Track:
        if not any(other.is_taken for other in self.tracks):
            self._cloth.start_round()
        track.taken_at = self.seconds
        self._likeness.note(track.seen)
        track.names.add(track.seen.card)
        return track

    def _is_speck(self, seen: SeenCard) -> bool:
        if seen.rank_chance > BEYOND_DOUBT:
            return False
        is_cloth = len(seen.corners) == 1 and self._cloth.was_always_so(seen)
        return is_cloth or seen.rank_chance < _LEAST_CHANCE

    def _match(self, cards: Sequence[SeenCard]) -> None:
        pairs = [
            (not track.is_taken, distance, number, track.number, track)
            for number, seen in enumerate(cards)
            for track in self.tracks
            if (track.may_be(seen) or not track.names or not seen.is_sure_of_rank)
            and (distance := track.distance(seen)) < STILL
        ]
        unmatched, followed = dict(enumerate(cards)), set()
        for *_, number, _, track in sorted(pairs):
            # Both ends of a card that is known as one may be sighted apart.
            if number in unmatched and (track not in followed or track.is_taken):
                track.follow(unmatched.pop(number), self.seconds)
                followed.add(track)
        for seen in unmatched.values():
            self.tracks.append(Track(next(self._numbers), seen, self.seconds))
            self.tracks[-1].follow(seen, self.seconds)

    def _settle(self, track: Track) -> bool:
        """Whether a card in sight is now taken as a new one."""
        if track.looks < AGREEING_LOOKS or not track.seen.is_sure_of_rank:
            return False
        taken = [other for other in self.tracks if other.is_taken]
        alike = [other for other in self.on_table if other.names & track.names]
        missing = [other for other in alike if 0 < self.seconds - other.last_seen < _MISSING]
        same = next(filter(track.shares_an_index, alike), None)
        if same is None and missing:
            same = min(missing, key=lambda other: (other.bare_since, _apart(other, track)))
            same.corners = []
        if same:
            same.follow(track.seen, self.seconds)
            self.tracks.remove(track)
            return False
        if any(self._is_misreading(track, other) for other in self.on_table):
            return False
        is_suspect = any(other.distance(track.seen) < STILL for other in taken) or any(
            _apart(other, track) < track.seen.length / 2 for other in alike
        )
        if is_suspect and track.looks < _SUSPECT_LOOKS:
            return False
        self.take(track)
        self._perhaps_covered = [t for t in self._perhaps_covered if self.seconds < t.last_seen + 5]
        return True

    def _is_misreading(self, track: Track, other: Track) -> bool:
        """Whether it shows only where the indices are of a card that has not left."""
        has_stayed = self.seconds - other.last_seen < _FLICKER or len(track.seen.corners) == 1
        return has_stayed and all(
            min(ours.gap(theirs) for theirs in other.corners) < STILL for ours in track.corners
        )

    def _see_no_cards(self) -> None:
        taken = [track for track in self.tracks if track.is_taken]
        waited = self.seconds - self._last_card
        is_bare = all(self.seconds - track.bare_since >= _BARE_TABLE for track in taken)
        if taken and ((is_bare and self._cloth.is_still) or waited > _NO_CARDS):
            self._perhaps_covered = taken
            self.tracks = [track for track in self.tracks if not track.is_taken]
        self._perhaps_covered = [
            track for track in self._perhaps_covered if not self._cloth.is_bare_under(track.seen)
        ]
        if not any(track.is_taken or track.looks for track in self.tracks):
            self._cloth.note_no_cards()

    def _uncover(self, cards: Sequence[SeenCard]) -> None:
        """If a card shows again just where it lay, its round was hidden, and had not ended."""
        if any(
            track.may_be(seen) and track.distance(seen) < UNTOUCHED
            for track in self._perhaps_covered
            for seen in cards
        ):
            self.tracks += self._perhaps_covered
            self._perhaps_covered = []


def _apart(one: Track, other: Track) -> float:
    return math.dist((one.seen.x, one.seen.y), (other.seen.x, other.seen.y))
