"""What the finder is shown: each part of a picture at one brightness and contrast."""

import cv2

from cardedge.vision.arrays import Pixels

BLOCK = 16
"""A picture's sides must be multiples of this."""
GREY, USUAL_CONTRAST = 128, 20
_NOISE = 5


def evened(picture: Pixels) -> Pixels:
    """In OpenCV and in bytes, which is several times as fast as in the network."""
    span = picture.shape[1::-1]
    level = cv2.resize(_around(picture), span)
    lighter, darker = cv2.subtract(picture, level), cv2.subtract(level, picture)
    contrast = _around(cv2.add(lighter, darker)).mean(axis=2) + _NOISE
    spread = cv2.cvtColor(cv2.resize(cv2.convertScaleAbs(contrast), span), cv2.COLOR_GRAY2RGB)
    lighter, darker = (cv2.divide(way, spread, scale=USUAL_CONTRAST) for way in (lighter, darker))
    return cv2.addWeighted(lighter, 1, darker, -1, GREY)


def _around(picture: Pixels) -> Pixels:
    blocks = cv2.resize(picture, None, fx=1 / BLOCK, fy=1 / BLOCK, interpolation=cv2.INTER_AREA)
    return cv2.blur(blocks, (3, 3), borderType=cv2.BORDER_REPLICATE)
