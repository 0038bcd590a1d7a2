"""Finds the scale at which the network knows a picture's text, and looks at it there."""

import math

from diagator.model.pixels import Pixels
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.network import Maps, look
from diagator.recognition.text import blobs, network_lines
from diagator.recognition.text.strips import Line

MOST_WORKING_PIXELS = 12e6
MOST_ENLARGEMENT = 3
TOLERANCE = 1.2
EMS_ACROSS = 50  # of a usual picture, for when no text is found
MOST_LOOKS = 3
# A picture that is small for its text is often crowded, and a closer look at it costs little.
SMALL_PICTURE = 1500  # square ems
CLOSER_EM = 15.0


def at_working_scale(pixels: Pixels, grey: Pixels) -> tuple[Maps, list[Line]]:
    """The blobs give a first size for the text; the network looks again if it sees another."""
    largest = min(math.sqrt(MOST_WORKING_PIXELS / grey.size), MOST_ENLARGEMENT)
    em = blobs.text_em(grey) or math.sqrt(grey.size) / EMS_ACROSS
    aim = CLOSER_EM if grey.size < SMALL_PICTURE * em**2 else WORKING_EM
    scale = min(aim / em, largest)
    for _ in range(MOST_LOOKS):
        maps = look(pixels, 1 if abs(scale - 1) < 0.08 else scale)
        lines = network_lines.locate(maps)
        scale = min(maps.scale * aim / network_lines.usual_em(lines), largest) if lines else maps.scale
        if 1 / TOLERANCE**1.5 < scale / maps.scale < TOLERANCE:  # large text does less harm than small
            break
    return maps, lines
