"""Thin strokes, darker or lighter than what surrounds them, as both localizers see them."""

import cv2
import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]

LOCALIZER_EM = 14  # both localizers first bring the text to this size
SHARE = 0.38  # of the strongest ink nearby
FAINTEST = 12  # grey levels; below this lie noise and JPEG's ripples
_WIDEST_STROKE = np.ones((7, 7), np.uint8)
_NEARBY = np.ones((5, 5), np.uint8)


def resized(grey: Grey, zoom: float) -> Grey:
    if zoom == 1:
        return grey
    size = max(round(grey.shape[1] * zoom), 1), max(round(grey.shape[0] * zoom), 1)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC))


def binarized(grey: Grey) -> list[Grey]:
    """How far each pixel of ink stands out, and zero elsewhere: first dark ink, then light."""
    # The gaps between dark letters are thin and light too; the local median tells which is the page.
    page = cv2.resize(cv2.medianBlur(np.ascontiguousarray(grey[::5, ::5]), 5), grey.shape[::-1])
    below, above = cv2.subtract(page, grey), cv2.subtract(grey, page)
    dark = cv2.min(cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _WIDEST_STROKE), cv2.add(below, below))
    light = cv2.min(cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, _WIDEST_STROKE), cv2.add(above, above))
    least = cv2.convertScaleAbs(cv2.dilate(cv2.max(dark, light), _NEARBY), alpha=SHARE, beta=FAINTEST)
    return [np.asarray(cv2.bitwise_and(ink, cv2.compare(ink, least, cv2.CMP_GT))) for ink in (dark, light)]
