"""A finished drawing, in its style's unit, with y growing downwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from diagator.model.geometry import Box

BLACK, WHITE = "#000000", "#ffffff"


@dataclass(frozen=True)
class Style:
    """Sizes, in millimetres for the finger and in pixels for the eye."""

    outline_width: float
    line_width: float
    dash: float  # its least length, and that of the gap after it
    clearance: float  # from words to the middle of a line
    padding: float  # from words to the outline round them
    smallest_shape: float
    shapes_apart: float
    shortest_line: float
    end_gap: float  # from a shape to the end of a line
    head_length: float
    head_width: float
    crossing_gap: float  # on each side of the line that is crossed
    spreads: tuple[float, ...]  # the sizes to try for a drawing, as multiples of the least that holds it


@dataclass(frozen=True)
class TextBlock:
    """Lines of print or braille, and the room that they take."""

    lines: tuple[str, ...]
    width: float
    height: float
    size: float = 0  # of the font; braille has none
    in_print: str = ""  # what braille says, for the print copy
    centred: bool = True
    underlined: bool = False
    rules: tuple[int, ...] = ()  # in a table, the lines that have a rule above them


class Writing(NamedTuple):
    left: float
    top: float
    block: TextBlock

    @classmethod
    def around(cls, centre: complex, block: TextBlock) -> "Writing":
        return cls(centre.real - block.width / 2, centre.imag - block.height / 2, block)

    @property
    def area(self) -> shapely.Polygon:
        return shapely.box(self.left, self.top, self.left + self.block.width, self.top + self.block.height)


class PenStroke(NamedTuple):
    shape: BaseGeometry  # lines, or a polygon
    width: float  # 0 for a shape that is only filled
    fill: str | None = None
    dash: float = 0
    colour: str = BLACK


@dataclass
class Group:
    """What is drawn for one node, for one edge, or for neither."""

    strokes: list[PenStroke] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)
    node: str | None = None
    edge: int | None = None

    def shapes(self) -> Iterator[BaseGeometry]:
        yield from (stroke.shape for stroke in self.strokes)
        yield from (writing.area for writing in self.writings)


Scene = list[Group]


def bounds(scene: Sequence[Group]) -> Box:
    shapes = [shape for group in scene for shape in group.shapes() if not shape.is_empty]
    return Box(*map(float, shapely.total_bounds(shapes))) if shapes else Box(0, 0, 0, 0)


def polyline(*points: complex) -> shapely.LineString:
    return shapely.LineString([(point.real, point.imag) for point in points])


def polygon(*points: complex) -> shapely.Polygon:
    return shapely.Polygon([(point.real, point.imag) for point in points])


def disc(centre: complex, radius: float) -> shapely.Polygon:
    return shapely.Point(centre.real, centre.imag).buffer(radius)


def point_along(line: shapely.LineString, distance: float) -> complex:
    return complex(*line.interpolate(distance).coords[0])


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def bezier(a: complex, b: complex, c: complex, d: complex, *, steps: int = 20) -> list[complex]:
    return [
        a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3
        for t in (step / steps for step in range(steps + 1))
    ]
