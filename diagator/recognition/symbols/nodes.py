"""The shapes and drawings that may be nodes, from the network's maps of interiors and artwork."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from diagator.model.colours import colour_name
from diagator.model.diagram import Shape
from diagator.model.geometry import Box, Point
from diagator.recognition.symbols.channels import INTERIOR_INSET, SHAPES, Half, Quarter
from diagator.recognition.symbols.network import Maps, at, sigmoid, softmax
from diagator.recognition.symbols.regions import Region, regions_of

FEWEST_CELLS = 5  # of the half-size map; a graph's dot has more
SMALLEST_DRAWING = 40  # cells
POINT_RADIUS, LARGEST_POINT = 4, 20
CLEAR = 0.85
LARGE_PART = 0.4  # of a whole, or of the largest part


@dataclass(frozen=True, eq=False)
class Symbol:
    """Anything that a line can end on: a shape, a drawing, a container or bare text."""

    box: Box
    outline: NDArray[np.float32]  # convex
    shape: Shape
    certainty: float = 1.0
    doubled: bool = False
    solidity: float = 1.0  # the share of its outline that it fills
    artwork: float = 0.0  # likewise the share that is a drawing
    colour: str = ""
    is_frame: bool = False
    is_point: bool = False

    @staticmethod
    def corners_of(box: Box) -> NDArray[np.float32]:
        return np.array(box, np.float32)[[[0, 1], [2, 1], [2, 3], [0, 3]]]

    @property
    def is_drawing(self) -> bool:
        return self.shape == Shape.OTHER and self.artwork > 0.5

    @cached_property
    def geometry(self) -> BaseGeometry:
        """What a line must reach. A container is only its sides."""
        hull = shapely.MultiPoint(self.outline.reshape(-1, 2)).convex_hull
        return hull.boundary if self.is_frame else hull

    def holds(self, point: Point) -> bool:
        return (
            self.box.holds(point) and cv2.pointPolygonTest(self.outline, tuple(map(float, point)), True) > -1
        )


def find_symbols(maps: Maps) -> list[Symbol]:
    """Faint ones too, and bare text. Whether each is a node is decided later."""
    regions = regions_of(maps.half[Half.INTERIOR])
    parts = (part for whole in regions for part in _parted(whole, maps))
    found = [_symbol(one, maps) for part in parts for one in _drawings_in(part, maps)]
    large = [symbol for symbol in found if symbol.box.area > LARGEST_POINT**2]
    points = [_point(region, maps) for region in regions_of(maps.half[Half.POINT]) if len(region.points) > 2]
    points = [point for point in points if not any(symbol.holds(point.box.centre) for symbol in large)]
    found = points + [
        one for one in found if one in large or not any(one.box.overlap(point.box) for point in points)
    ]
    taken = [symbol.box for symbol in found]
    drawings = (
        replace(_symbol(region, maps), shape=Shape.OTHER, certainty=0.0)
        for region in regions_of(maps.half[Half.ARTWORK])
        if len(region.points) > SMALLEST_DRAWING
    )
    return found + [one for one in drawings if sum(map(one.box.overlap, taken)) < one.box.area / 2]


def _point(region: Region, maps: Maps) -> Symbol:
    x, y = np.average(region.points, axis=0, weights=region.weights).tolist()
    rim = cv2.ellipse2Poly((0, 0), (POINT_RADIUS, POINT_RADIUS), 0, 0, 360, 45) + np.array([x, y])
    box = Box(x, y, x, y).padded(POINT_RADIUS + INTERIOR_INSET)
    around = at(maps.grey, np.mgrid[-2:3, -2:3].reshape(2, -1).T + np.array([x, y]))
    dotted = float(
        (around < around.min() / 2 + at(maps.grey, 2 * rim - [x, y]).max() / 2).mean()
    )  # a bare fork is not
    certainty = float(region.weights.max())
    return Symbol(box, rim.astype(np.float32), Shape.ELLIPSE, certainty, solidity=dotted, is_point=True)


def _parted(whole: Region, maps: Maps) -> Iterator[Region]:
    """Its clear parts, where a narrow neck or a faint haze joins neighbours."""
    if len(whole.points) < FEWEST_CELLS:
        return
    parts = _own(whole, regions_of(maps.half[Half.INTERIOR], CLEAR, whole.box))
    is_most = sum(len(part.points) for part in parts) > len(whole.points) / 2
    yield from parts if len(parts) > 1 and is_most else [whole]


def _drawings_in(whole: Region, maps: Maps) -> list[Region]:
    """Drawings that stand close share one interior. Whether they are one node is decided later."""
    if (
        len(whole.points) < 2 * SMALLEST_DRAWING
        or at(maps.half[Half.ARTWORK], whole.points, 2).mean() < LARGE_PART
    ):
        return [whole]
    parts = _own(whole, regions_of(maps.half[Half.ARTWORK], within=whole.box))
    most = max((len(part.points) for part in parts), default=0)
    large = [part for part in parts if len(part.points) > LARGE_PART * most]
    return large if len(large) > 1 else [whole]


def _own(whole: Region, parts: Iterator[Region]) -> list[Region]:
    """Without specks, and without the neighbours that reach into its box."""
    own = {point.tobytes() for point in whole.points[::7]}
    return [
        part
        for part in parts
        if len(part.points) > SMALLEST_DRAWING and any(point.tobytes() in own for point in part.points)
    ]


def _symbol(region: Region, maps: Maps) -> Symbol:
    sample = region.points[:: len(region.points) // 400 + 1]
    said = at(maps.quarter, sample, 4)
    shape = SHAPES[int(softmax(said[Quarter.SHAPE]).mean(axis=1).argmax())]
    outline = np.asarray(cv2.convexHull(region.points.astype(np.float32)), np.float32)
    red, green, blue = np.median(maps.colours_at(sample), axis=0).astype(int).tolist()
    return Symbol(
        region.box.padded(INTERIOR_INSET),
        outline,
        shape,
        certainty=float(region.weights.mean()),
        doubled=bool(sigmoid(said[Quarter.DOUBLE]).mean() > 0.5),
        solidity=min((region.filled_area + 1) / (cv2.contourArea(outline) + 1), 1),
        artwork=float(at(maps.half[Half.ARTWORK], sample, 2).mean()),
        colour=colour_name((red, green, blue)),
    )
