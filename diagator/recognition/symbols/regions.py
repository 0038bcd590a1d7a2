"""The connected regions of a half-size map."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from diagator.recognition.symbols.network import Floats


@dataclass(frozen=True)
class Region:
    box: Box
    points: Points  # the centre of each of its pixels
    weights: Floats  # the map's value there
    filled_area: float  # with its holes, which the network leaves in a wide and empty node


def regions_of(half_map: Floats, threshold: float = 0.5, within: Box | None = None) -> Iterator[Region]:
    """A closer look `within` a box also cuts narrow necks."""
    x0, y0, x1, y1 = (max(int(side / 2), 0) for side in within or Box(0, 0, *half_map.shape[::-1]).scaled(2))
    mask = (half_map[y0:y1, x0:x1] > threshold).view(np.uint8)
    mask = np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))) if within else mask
    x, y, across, down = cv2.boundingRect(mask)  # most maps are nearly empty
    if not across:
        return
    mask, x0, y0 = mask[y : y + down, x : x + across], x0 + x, y0 + y
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    for number in range(1, count):
        left, top, width, height = stats[number, :4].tolist()
        own = numbers[top : top + height, left : left + width] == number
        rim = cv2.findContours(own.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        ys, xs = np.nonzero(own)
        left, top = left + x0, top + y0
        points = np.stack([xs + left, ys + top], axis=1) * 2.0 + 1
        yield Region(
            Box(left, top, left + width, top + height).scaled(2),
            points,
            half_map[ys + top, xs + left],
            4 * cv2.contourArea(rim),
        )
