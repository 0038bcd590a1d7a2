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


def regions_of(half_map: Floats, threshold: float = 0.5) -> Iterator[Region]:
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(
        (half_map > threshold).view(np.uint8), connectivity=4
    )
    for number in range(1, count):
        left, top, width, height = stats[number, :4].tolist()
        y, x = np.nonzero(numbers[top : top + height, left : left + width] == number)
        points = np.stack([x + left, y + top], axis=1) * 2.0 + 1
        yield Region(
            Box(left, top, left + width, top + height).scaled(2), points, half_map[y + top, x + left]
        )
