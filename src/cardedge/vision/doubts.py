"""The cards that stayed a while and were never sure, on the table or since gone."""

from cardedge.vision.track import Track
from cardedge.vision.tracker import Tracker

_LINGERING, _FOUND_AGAIN = 1.0, 5.0
"""Seconds: that a card must stay to be reported; and within which it may be lost and then taken."""
_OVERLAPPING = 0.35
"""Two indices cannot both show within this many of their sizes."""
_MOST = 100


class Doubts:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._since: dict[Track, float] = {}

    def standing(self) -> list[Track]:
        return [
            track
            for track, since in self._since.items()
            if not track.is_taken
            and track.last_seen - since >= _LINGERING
            and not (track.seen.is_sure_of_rank and track.last_seen == self._tracker.seconds)
        ]

    def note(self, since: float) -> None:
        """Follow the tracker's latest look. A doubt that is new in it dates from `since`."""
        kept = {*self.standing()[-_MOST:], *(t for t in self._tracker.tracks if not t.is_taken)}
        just_taken = {t: self._since[t] for t in self._tracker.on_table if t in self._since}
        self._since = {
            track: first
            for track, first in self._since.items()
            if track in kept
            and not any(_is_found_again(track, *taken) for taken in just_taken.items())
        }
        for track in self._tracker.unsure:
            if not self._is_misreading(track):
                self._since.setdefault(track, since)

    def _is_misreading(self, track: Track) -> bool:
        """Whether it stands where the index of a counted card does."""
        return any(
            other.last_seen == track.last_seen
            and min(ours.gap(track.seen.corners[0]) for ours in other.seen.corners) < _OVERLAPPING
            for other in self._tracker.on_table
        )


def _is_found_again(lost: Track, taken: Track, since: float) -> bool:
    is_alike = lost.seen.card in taken.names or taken.distance(lost.seen) < _OVERLAPPING
    return is_alike and 0 <= since - lost.last_seen < _FOUND_AGAIN
