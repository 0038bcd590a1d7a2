"""Combines the three localizers: the network's text map, the GLCM-contrast SVM and the blobs."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.network import Maps
from diagator.recognition.text import network_lines
from diagator.recognition.text.localizers import blobs, glcm
from diagator.recognition.text.strips import Line

FAINT_TEXT = 0.1
LOCALIZERS: dict[str, Callable[..., list[Line]]] = {"glcm": glcm.locate, "blobs": blobs.locate}


def missed_lines(maps: Maps, blots: list[Box], known: list[Line]) -> list[Line]:
    """The network's faint hints, and what the papers' localizers find in ink that it left unexplained."""
    found: list[Line] = []
    taken = np.array([line.box for line in known]).reshape(-1, 4)
    for line in chain(
        network_lines.locate(maps, FAINT_TEXT), *(_lines_at(blot, maps.grey) for blot in blots)
    ):
        shared = (
            (np.minimum(taken[:, 2:], line.box[2:]) - np.maximum(taken[:, :2], line.box[:2]))
            .clip(0)
            .prod(axis=1)
        )
        if (shared <= 0.2 * np.minimum((taken[:, 2:] - taken[:, :2]).prod(axis=1), line.box.area)).all():
            found.append(line)
            taken = np.vstack([taken, line.box])
    return found


def _lines_at(blot: Box, grey: NDArray[np.uint8]) -> list[Line]:
    if not 0.4 * WORKING_EM < blot.height < 5 * WORKING_EM:
        return []
    left, top, right, bottom = (max(round(side), 0) for side in blot.padded(WORKING_EM))
    lines = (
        line for locate in LOCALIZERS.values() for line in locate(grey[top:bottom, left:right], WORKING_EM)
    )
    placed = (replace(line, centre=(line.centre[0] + left, line.centre[1] + top)) for line in lines)
    return [line for line in placed if blot.holds(line.centre)]
