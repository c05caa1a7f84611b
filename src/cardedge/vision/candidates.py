"""From the finder's many proposals, at several scales, to the few poses that are worth reading."""

import numpy as np

from cardedge.vision import poses
from cardedge.vision.arrays import Floats

_SAME_PLACE, _SAME_ARROW = 0.28, 0.45
"""In sizes of the index. A proposal of another size or direction may be the right one."""
_SIZE_SPREAD = 1.3


def trust(found: Floats, heat: Floats) -> Floats:
    """Near either end of its range, the finder misjudges sizes and takes more print for indices."""
    oddness = np.log(poses.sizes(found) / poses.MIDDLE_SIZE) / _SIZE_SPREAD
    return np.asarray(heat * np.exp(-(oddness**2)))


def merged(found: Floats, heat: Floats, trusted: Floats, most: int) -> tuple[Floats, Floats]:
    """The mean of each group of like proposals, which is truer than any; and its greatest heat."""
    places, arrows = np.ascontiguousarray(found, float).view(complex).T
    left = np.argsort(-trusted, kind="stable")
    means, heats = list[Floats](), list[float]()
    while len(left) and len(means) < most:
        best, size = left[0], abs(arrows[left[0]])
        is_like = abs(places[left] - places[best]) <= _SAME_PLACE * size
        is_like &= abs(arrows[left] - arrows[best]) <= _SAME_ARROW * size
        group, left = left[is_like], left[~is_like]
        weights = trusted[group] ** 2
        means.append(weights @ found[group] / weights.sum())
        heats.append(heat[group].max())
    return np.reshape(means, (-1, 4)), np.array(heats)
