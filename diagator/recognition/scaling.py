"""Finds the scale at which the network knows a picture's text, and runs it there."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from diagator.model.pixels import Pixels
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.network import Maps, run_network
from diagator.recognition.text import network_lines
from diagator.recognition.text.localizers import blobs
from diagator.recognition.text.strips import Line

MOST_WORKING_PIXELS = 12e6
MOST_MEASURED_SIDE = 2000  # the shorter one; past it, a photo's grain passes for text
MOST_ENLARGEMENT = 3
TOLERANCE = 1.2
EMS_ACROSS = 50  # of a usual picture, for when no text is found
MOST_RUNS = 3
CLEAR_TEXT = 0.75
SMALLEST_SIDE = 260  # in working pixels


@dataclass(frozen=True)
class View:
    """A picture with the network's maps of it, and the lines of text in those."""

    pixels: Pixels
    grey: Pixels
    maps: Maps
    lines: list[Line]


def view_of(pixels: Pixels, scale: float | None = None, runs: int = MOST_RUNS) -> View:
    """The blobs give a first size for the text; the network runs again if it sees another."""
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    largest = min(math.sqrt(MOST_WORKING_PIXELS / grey.size), MOST_ENLARGEMENT)
    usual = min(WORKING_EM * EMS_ACROSS / math.sqrt(grey.size), largest, 1)
    scale = min(scale or WORKING_EM / (_text_em(grey) or WORKING_EM / usual), largest)
    for _ in range(runs):
        maps = run_network(pixels, 1 if abs(scale - 1) < 0.08 else scale)
        lines = network_lines.locate(maps)
        clear = [line for line in lines if network_lines.seen_line(line, maps).certainty > CLEAR_TEXT]
        scale = maps.scale * WORKING_EM / network_lines.usual_em(clear) if clear else usual
        # A few large letters would shrink the lines and dots among them to nothing.
        scale = min(max(scale, min(SMALLEST_SIDE / math.sqrt(grey.size), TOLERANCE**2 * scale)), largest)
        if 1 / TOLERANCE**1.5 < scale / maps.scale < TOLERANCE:  # large text does less harm than small
            break
    return View(pixels, grey, maps, lines)


def _text_em(grey: Pixels) -> float | None:
    shrink = min(grey.shape) // MOST_MEASURED_SIDE + 1
    small = cv2.resize(grey, None, None, 1 / shrink, 1 / shrink, cv2.INTER_AREA)
    em = blobs.text_em(np.asarray(small, np.uint8))
    return em and em * shrink
