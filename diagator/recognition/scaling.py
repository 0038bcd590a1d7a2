"""Finds the scale at which the network knows a picture's text, and looks at it there."""

import math

from diagator.model.pixels import Pixels
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.network import Maps, averaged, look
from diagator.recognition.text import blobs, network_lines
from diagator.recognition.text.strips import Line

MOST_WORKING_PIXELS = 12e6
MOST_ENLARGEMENT = 3
TOLERANCE = 1.2
EMS_ACROSS = 50  # of a usual picture, for when no text is found
MOST_LOOKS = 3
CLOSER = 1.3
MOST_PIXELS_SEEN_TWICE = 3e6  # more would cost too much time and memory


def at_working_scale(pixels: Pixels, grey: Pixels) -> tuple[Maps, list[Line]]:
    """The network errs in other places at another scale, so the mean of two looks is better than either."""
    maps, lines = _first_look(pixels, grey)
    if maps.line.size >= MOST_PIXELS_SEEN_TWICE:
        return maps, lines
    maps = averaged(maps, look(pixels, CLOSER * maps.scale))
    return maps, network_lines.locate(maps)


def _first_look(pixels: Pixels, grey: Pixels) -> tuple[Maps, list[Line]]:
    """The blobs give a first size for the text; the network looks again if it sees another."""
    largest = min(math.sqrt(MOST_WORKING_PIXELS / grey.size), MOST_ENLARGEMENT)
    em = blobs.text_em(grey) or math.sqrt(grey.size) / EMS_ACROSS
    scale = min(WORKING_EM / em, largest)
    for _ in range(MOST_LOOKS):
        maps = look(pixels, 1 if abs(scale - 1) < 0.08 else scale)
        lines = network_lines.locate(maps)
        if not lines:
            break
        scale = min(maps.scale * WORKING_EM / network_lines.usual_em(lines), largest)
        if 1 / TOLERANCE**1.5 < scale / maps.scale < TOLERANCE:  # large text does less harm than small
            break
    return maps, lines
