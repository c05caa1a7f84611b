"""Among equal cards that overlap, one frame cannot tell whose each index is. The past can."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cardedge.vision.sightings import Corner, SeenCard
from cardedge.vision.track import STILL, Track

_SAME_SIZE = 0.2


def unmuddled(cards: Sequence[SeenCard], taken: Sequence[Track]) -> list[SeenCard]:
    """Each taken card with its own indices, and the indices that none claims as new cards."""
    known, new, strays = [], [], []
    for seen in cards:
        shares = _shared_out(seen, [track for track in taken if track.may_be(seen)])
        unclaimed = shares.pop(None, [])
        known += [replace(seen, corners=tuple(corners)) for corners in shares.values()]
        if (beneath := next(iter(shares), None)) is None:
            new.append(seen)
        elif unclaimed:
            strays.append((replace(seen, corners=tuple(unclaimed)), beneath))
    for stray, beneath in strays:
        across = (s for s in new if beneath.may_be(s) and any(map(beneath.is_shifted, s.corners)))
        if on_top := next(across, None):
            new[new.index(on_top)] = replace(on_top, corners=(*on_top.corners, *stray.corners)[:4])
        elif abs(math.log(stray.index_size / beneath.seen.index_size)) < _SAME_SIZE:
            new.append(stray)
    return known + new


def _shared_out(seen: SeenCard, alike: Sequence[Track]) -> dict[Track | None, list[Corner]]:
    shares: dict[Track | None, list[Corner]] = defaultdict(list)
    owners = [_owner(corner, alike) for corner in seen.corners]
    for corner, owner in zip(seen.corners, owners, strict=True):
        # A card cannot stretch. An index far from all of its own was only hidden until now.
        if owner is None and not any(each and each.is_shifted(corner) for each in owners):
            owner = next(filter(None, owners), None)
        shares[owner].append(corner)
    return shares


def _owner(corner: Corner, alike: Sequence[Track]) -> Track | None:
    nearest = min(alike, key=lambda track: track.shift(corner), default=None)
    return nearest if nearest and nearest.shift(corner) < STILL else None
