"""The small pip of an index, as bare pixels.

The reader must know a spade in every deck. Within one deck all spades are the same print, so
pixels that are too few for the reader still show which cards are alike.
"""

import cv2
import numpy as np

from cardedge.vision.arrays import Floats, Pixels
from cardedge.vision.poses import upright

_SIDE, _INDEX_SIZE, _DROP = 20, 32, 0.3
_OFFSETS = np.arange(_SIDE) - (_SIDE - 1) / 2
_WINDOW = np.exp(-((np.hypot(_OFFSETS[:, None], _OFFSETS) / 8.5) ** 4)).ravel()
_RIDGE, _LEVEL = 1.0, 100.0
"""The first is in units of the pips' variance. The second leaves the mean answer free."""


def pip_at(picture: Pixels, pose: Floats) -> Floats:
    """At one brightness and contrast."""
    view = upright(picture, pose, _INDEX_SIZE, _DROP, (_SIDE, _SIDE))
    grey = cv2.cvtColor(view, cv2.COLOR_RGB2GRAY).ravel()
    pip = (grey - grey @ _WINDOW / _WINDOW.sum()) * _WINDOW
    return np.asarray(pip / (np.linalg.norm(pip) + 1))


def as_other_ranks_say(pips: Floats, answers: Floats, ranks: Floats) -> Floats:
    """Each pip's answer, by ridge regression on the rest.

    Its own rank is left out, as equal cards would bear each other out in a mistake. A pip that is
    unlike the rest, as when other print touches it, gets an answer nearer to 0.
    """
    pips = pips - pips.mean(axis=0)
    ridge = _RIDGE * pips.var(axis=0).sum() + 1e-6
    inverse = np.linalg.inv(pips @ pips.T + _LEVEL + ridge * np.eye(len(pips)))
    doubts = np.linalg.inv(inverse * (ranks[:, None] == ranks))
    said, variances = answers - doubts @ inverse @ answers, doubts.diagonal()
    return np.asarray(said * np.minimum(np.median(variances) / variances, 1))
