"""The drawn nodes, from the network's map of their interiors."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.diagram import Shape
from diagator.model.geometry import Box, Point
from diagator.recognition.symbols.channels import INTERIOR_INSET, SHAPES, Half, Quarter
from diagator.recognition.symbols.network import Maps, at, sigmoid, softmax
from diagator.recognition.symbols.regions import regions_of

SMALLEST_AREA = 48  # square pixels; a start dot is larger


@dataclass(frozen=True, eq=False)
class Figure:
    box: Box
    outline: NDArray[np.float32]
    shape: Shape
    certainty: float = 1.0
    doubled: bool = False
    is_frame: bool = False

    @classmethod
    def of_box(cls, box: Box, shape: Shape, certainty: float, is_frame: bool = False) -> "Figure":
        corners = np.array(box, np.float32)[[[0, 1], [2, 1], [2, 3], [0, 3]]]
        return cls(box, corners, shape, certainty, is_frame=is_frame)

    def depth(self, point: Point) -> float:
        """How far inside the outline the point lies; negative outside."""
        return cv2.pointPolygonTest(self.outline, (float(point[0]), float(point[1])), True)


def find_figures(maps: Maps) -> list[Figure]:
    figures = []
    for region in regions_of(maps.half[Half.INTERIOR]):
        if 4 * len(region.points) < SMALLEST_AREA:
            continue
        said = at(maps.quarter, region.points[:: len(region.points) // 400 + 1], 4)
        shape = SHAPES[int(softmax(said[Quarter.SHAPE]).mean(axis=1).argmax())]
        outline = cv2.convexHull(region.points.astype(np.float32))
        solidity = min(4 * len(region.points) / max(cv2.contourArea(outline), 1), 1)
        certainty = float(region.weights.mean()) * solidity
        doubled = bool(sigmoid(said[Quarter.DOUBLE]).mean() > 0.5)
        figures.append(
            Figure(region.box.padded(INTERIOR_INSET), np.asarray(outline), shape, certainty, doubled)
        )
    return figures
