"""Clears what crowds a lone letter, and would be read with it: the dot that it names, or its tight disc."""

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.pixels import Pixels
from diagator.recognition.symbols.network import Placement
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.strips import Line

TIGHT_EMS = 2.1  # the most that such a disc measures
RIM, CORE = 0.92, 0.7  # shares of a disc's radius: clear of its outline, and surely its letter's


def cleared(grey: Pixels, placement: Placement, symbols: list[Symbol], lines: list[Line]) -> Pixels:
    """A copy of the picture, where there is anything to clear. Symbols and lines are in working pixels."""
    result = grey
    for line in (line for line in lines if line.length < TIGHT_EMS * line.em):
        left, top, right, bottom = (
            max(int(side), 0) for side in placement.box_in_picture(line.strip_box.padded(1))
        )
        for symbol in (symbol for symbol in symbols if symbol.box.overlap(line.strip_box)):
            is_disc = symbol.box.height < TIGHT_EMS * line.em and symbol.holds(line.centre)
            if not (is_disc or symbol.is_point) or not (patch := grey[top:bottom, left:right]).size:
                continue
            box = symbol.box.padded(max(line.em * 1.2 - symbol.box.height, 0) / 2 * is_disc)
            (x, y), radii = placement.to_picture(np.array(box.centre)), np.array([box.width, box.height]) / 2
            down, across = np.indices(patch.shape) + 0.5
            reach = np.hypot((across + left - x) / radii[0], (down + top - y) / radii[1]) * placement.scale
            kept = _letter_and_fill(patch, reach) if is_disc else reach > 1
            if kept.any():
                result = result.copy() if result is grey else result
                result[top:bottom, left:right][~kept] = np.median(patch[kept])
    return result


def _letter_and_fill(patch: Pixels, reach: NDArray[np.float64]) -> NDArray[np.bool_]:
    """`reach` is 1 on the disc's rim. A tall letter comes near the rim, but it also reaches the middle."""
    if not (reach < CORE).any():
        return reach < 0
    differs = np.abs(patch - np.median(patch[reach < RIM]))
    marks = (differs > differs[reach < CORE].max() / 3) & (reach < RIM)
    _, numbers = cv2.connectedComponents(marks.view(np.uint8))
    strays = marks & ~np.isin(numbers, numbers[reach < CORE])
    return np.asarray((reach < RIM) & (cv2.dilate(strays.view(np.uint8), np.ones((3, 3), np.uint8)) == 0))
