"""Combines the three localizers: the network's text map, the GLCM-contrast SVM and the blobs."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.text import blobs, glcm
from diagator.recognition.text.strips import Line

LOCALIZERS: dict[str, Callable[..., list[Line]]] = {"glcm": glcm.locate, "blobs": blobs.locate}


def missed_lines(grey: NDArray[np.uint8], blots: list[Box], known: list[Line]) -> list[Line]:
    """What the two papers' localizers find in ink that the network left unexplained. In working pixels."""
    found: list[Line] = []
    for blot in blots:
        if not 0.4 * WORKING_EM < blot.height < 5 * WORKING_EM:
            continue
        left, top, right, bottom = (max(round(side), 0) for side in blot.padded(WORKING_EM))
        for locate in LOCALIZERS.values():
            for line in locate(grey[top:bottom, left:right], WORKING_EM):
                placed = replace(line, centre=(line.centre[0] + left, line.centre[1] + top))
                if blot.holds(placed.centre) and not any(
                    placed.box.overlap(other.box) > 0.2 * placed.box.area for other in known + found
                ):
                    found.append(placed)
    return found
