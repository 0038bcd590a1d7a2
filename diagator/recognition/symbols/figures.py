"""The drawn nodes, from the network's map of their interiors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.diagram import Shape
from diagator.model.geometry import Box, Point
from diagator.recognition.paths import evenly, tangents
from diagator.recognition.symbols.channels import INTERIOR_INSET, SHAPES, Half, Quarter, TextUse
from diagator.recognition.symbols.network import Maps, at, sigmoid, softmax
from diagator.recognition.symbols.regions import regions_of
from diagator.recognition.text.network_lines import inscription_of
from diagator.recognition.text.strips import Line

SMALLEST_AREA = 48  # square pixels; a start dot is larger
SURE_WITHOUT_TEXT = 0.82
SURE_BAR = 0.6  # it is nearly all edge, where the map is faint
THICKEST_BAR = 14
CLEAR = 0.93
FULLEST_ELLIPSE = 0.83  # a true one fills 0.785
FAINTEST_EDGE = 10  # grey levels


@dataclass(frozen=True, eq=False)
class Figure:
    box: Box
    outline: NDArray[np.float32]
    shape: Shape
    certainty: float = 1.0
    doubled: bool = False
    solidity: float = 1.0  # the share of its convex outline that it fills
    is_frame: bool = False

    @classmethod
    def of_box(cls, box: Box, shape: Shape, certainty: float, is_frame: bool = False) -> "Figure":
        corners = np.array(box, np.float32)[[[0, 1], [2, 1], [2, 3], [0, 3]]]
        return cls(box, corners, shape, certainty, is_frame=is_frame)

    def depth(self, point: Point) -> float:
        """How far inside the outline the point lies; negative outside."""
        return cv2.pointPolygonTest(self.outline, (float(point[0]), float(point[1])), True)


def find_figures(maps: Maps, lines: list[Line]) -> list[Figure]:
    """A faint region with no text or caption is a space that lines happen to enclose."""
    found = [part for whole in _figures_above(0.5, maps) for part in _parted(whole, maps, lines)]
    inscriptions = (inscription_of(line, maps) for line in lines)
    captioned = [tuple(one.names) for one in inscriptions if one.use == TextUse.CAPTION]
    return [
        figure
        for figure in found
        if figure.certainty > (SURE_BAR if _is_bar(figure.box) else SURE_WITHOUT_TEXT)
        or _holds_text(figure, lines)
        or any(map(figure.box.holds, captioned))
    ]


def _is_bar(box: Box) -> bool:
    thickness, length = sorted((box.width, box.height))
    return thickness < min(THICKEST_BAR, length / 5)


def _holds_text(figure: Figure, lines: list[Line]) -> bool:
    return any(figure.box.holds(line.centre) for line in lines)


def _parted(whole: Figure, maps: Maps, lines: list[Line]) -> list[Figure]:
    """Its clear parts, where a narrow neck or a faint haze joins it to a neighbour or trails from it."""
    inside = [line for line in lines if whole.box.holds(line.centre)]
    if not inside or (whole.certainty > CLEAR and len(inside) < 2):
        return [whole]
    parts = list(_figures_above(0.85, maps, whole.box))
    clear = [part for part in parts if _holds_text(part, inside) and part.certainty > CLEAR]
    if whole.certainty < CLEAR and whole.shape != Shape.OTHER and not _is_outlined(whole, maps):
        return [
            part if part in clear and _is_outlined(part, maps) else replace(part, shape=Shape.TEXT)
            for part in parts
        ]
    keeps_text = all(any(part.box.holds(line.centre) for part in clear) for line in inside)
    are_rows = all(part.box.width > 0.95 * whole.box.width for part in clear) and whole.solidity > 0.97
    return clear if len(clear) > (whole.solidity > CLEAR) and keeps_text and not are_rows else [whole]


def _is_outlined(figure: Figure, maps: Maps) -> bool:
    """Whether the picture itself shows an edge along most of its outline."""
    rim = evenly(np.concatenate([figure.outline, figure.outline[:1]])[:, 0])[::3]
    outwards = tangents(rim)[:, ::-1] * [1, -1]
    across = np.array([at(maps.grey, rim + reach * outwards) for reach in range(-4, 6)])
    return float((np.ptp(across, axis=0) > FAINTEST_EDGE).mean()) > 0.55


def _fullness(box: Box, maps: Maps) -> float:
    """The share of its box that it fills, which tells an ellipse from a capsule better than the network."""
    left, top, right, bottom = (max(int(side / 2), 0) for side in box.padded(3))
    inside = maps.half[Half.INTERIOR, top:bottom, left:right]
    return float(inside.sum() / (inside.sum(axis=0).max() * inside.sum(axis=1).max()))


def _figures_above(threshold: float, maps: Maps, within: Box | None = None) -> Iterator[Figure]:
    for region in regions_of(maps.half[Half.INTERIOR], threshold, within):
        if 4 * len(region.points) < SMALLEST_AREA:
            continue
        said = at(maps.quarter, region.points[:: len(region.points) // 400 + 1], 4)
        shape = SHAPES[int(softmax(said[Quarter.SHAPE]).mean(axis=1).argmax())]
        outline = cv2.convexHull(region.points.astype(np.float32))
        solidity = min((region.filled_area + 20) / (cv2.contourArea(outline) + 20), 1)
        certainty = float(region.weights.mean()) * solidity
        if shape in (Shape.ELLIPSE, Shape.ROUNDED):
            shape = Shape.ELLIPSE if _fullness(region.box, maps) < FULLEST_ELLIPSE else Shape.ROUNDED
        doubled = bool(sigmoid(said[Quarter.DOUBLE]).mean() > 0.5)
        yield Figure(
            region.box.padded(INTERIOR_INSET), np.asarray(outline), shape, certainty, doubled, solidity
        )
