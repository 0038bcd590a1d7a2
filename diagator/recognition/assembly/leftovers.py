"""Ink that no node, line, container or text explains."""

import cv2
import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.symbols.channels import MARGIN, Half
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.symbols.frames import TITLE_BAND
from diagator.recognition.symbols.network import Maps
from diagator.recognition.symbols.regions import regions_of
from diagator.recognition.text.strips import Line

INK_CONTRAST = 70  # of 255, within three pixels
SMALLEST_BLOT = 14  # half-size pixels
MOST_BLOTS = 12
TIP = 20
RULE_WIDTH = 9


def is_trimming(ink: Box, figures: list[Figure], frames: list[Figure]) -> bool:
    """An icon in a node, the tip of a sharp corner, or the rule under a container's title."""
    if any(figure.box.padded(TIP).overlap(ink) > 0.7 * ink.area for figure in figures):
        return True
    level = ink.width > ink.height
    insets = (
        ink.centre[1] - frame.box.top if level else ink.centre[0] - frame.box.left
        for frame in frames
        if frame.box.padded(4).holds(ink.centre)
    )
    return min(ink.width, ink.height) < RULE_WIDTH and any(inset < TITLE_BAND for inset in insets)


def find_blots(maps: Maps, figures: list[Figure], lines: list[Line]) -> list[Box]:
    """The largest, inside nodes too."""
    contrast = cv2.morphologyEx(maps.grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))[::2, ::2]
    drawn = ((maps.line[::2, ::2] > 0.3) | (maps.half[Half.FRAME] > 0.3)).view(np.uint8)
    explained = np.asarray(cv2.dilate(drawn, np.ones((7, 7), np.uint8)), np.uint8)
    explained[cv2.dilate((maps.half[Half.HEAD] > 0.3).view(np.uint8), np.ones((11, 11), np.uint8)) > 0] = 1
    for figure in figures:
        cv2.polylines(explained, [(figure.outline / 2).astype(np.int32)], True, 1, 8)
    for line in lines:
        left, top, right, bottom = map(round, line.box.padded(0.35 * line.em).scaled(0.5))
        cv2.rectangle(explained, (left, top), (right, bottom), 1, cv2.FILLED)
    ink = ((contrast > INK_CONTRAST) & (explained == 0)).view(np.uint8)
    ink[: MARGIN // 2 + 2] = ink[:, : MARGIN // 2 + 2] = 0  # a photo's own edge
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((3, 5), np.uint8))
    blots = [region for region in regions_of(joined.astype(np.float32)) if len(region.points) > SMALLEST_BLOT]
    return [blot.box for blot in sorted(blots, key=lambda blot: -len(blot.points))[:MOST_BLOTS]]
