"""Reads the text inside a box that a teacher drew."""

import cv2
import numpy as np

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.assembly.phrases import joined, read_phrases
from diagator.recognition.scaling import at_working_scale

CONTEXT = 0.3  # of the box's height: the network needs to see where the letters end


def read_region(pixels: Pixels, box: Box) -> str:
    left, top, right, bottom = (max(round(side), 0) for side in box.padded(CONTEXT * box.height))
    crop = np.ascontiguousarray(pixels[top:bottom, left:right])
    if not crop.size:
        return ""
    grey = np.asarray(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), np.uint8)
    maps, lines = at_working_scale(crop, grey)
    drawn = box.shifted(-left, -top)
    return joined(
        read_phrases(grey, maps, [line for line in lines if drawn.holds(maps.line_in_picture(line).centre)])
    )
