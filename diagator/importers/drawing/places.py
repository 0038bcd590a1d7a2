"""Which part or line lies at a place, asked of thousands in less than quadratic time."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from diagator.importers.drawing.scene import Connector, Part, Points
from diagator.limits import check_limit
from diagator.model.geometry import Box, Point

T = TypeVar("T")
MAX_OVERLAPS = 1_000_000  # pairs of things near one another, in one step


class ShapeIndex(Generic[T]):
    def __init__(self, things: Sequence[T], geometry_of: Callable[[T], BaseGeometry]) -> None:
        self.things = things
        self.geometry = {thing: geometry_of(thing) for thing in things}
        self._tree = STRtree(list(self.geometry.values()))
        self._found = 0

    def near(self, place: BaseGeometry, reach: float = 0) -> list[T]:
        """In the order in which they were given."""
        found = self._tree.query(place, "dwithin", reach)
        self._found += len(found)
        check_limit(self._found, MAX_OVERLAPS, "overlaps between shapes")
        return [self.things[n] for n in sorted(found)]


def area_of(part: Part) -> BaseGeometry:
    polygon = Polygon(part.corners) if len(part.corners) > 2 else area_in(part.box)
    return polygon if polygon.is_valid and polygon.area else area_in(part.seen_box)


def area_in(box: Box) -> BaseGeometry:
    return shapely.box(*box.padded(0.01))


def line_of(connector: Connector) -> BaseGeometry:
    return LineString(connector.path)


def spot(point: Point) -> shapely.Point:
    return shapely.Point(point)


def end_of(line: Connector, end: int) -> Point:
    return line.path[-end]


def heading(path: Points, end: int, span: float = 4) -> Point:
    """The unit vector in which the path runs out at that end, over about the last `span` pixels."""
    last, *before = path[::-1] if end else path
    earlier = next((point for point in before if math.dist(point, last) >= span), before[-1])
    length = math.dist(earlier, last) or 1
    return (last[0] - earlier[0]) / length, (last[1] - earlier[1]) / length


def length_of(path: Points) -> float:
    return sum(map(math.dist, path, path[1:]))


def clusters(things: Iterable[T], pairs: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The things in the sets that the pairs join them into, each in the order given."""
    leader = {thing: thing for thing in things}

    def find(thing: T) -> T:
        while leader[thing] != thing:
            leader[thing] = leader[leader[thing]]
            thing = leader[thing]
        return thing

    for one, other in pairs:
        leader[find(other)] = find(one)
    sets: dict[T, list[T]] = {}
    for thing in leader:
        sets.setdefault(find(thing), []).append(thing)
    return list(sets.values())


def in_reading_order(parts: Iterable[Part]) -> list[list[Part]]:
    """Rows from top to bottom, each from left to right."""
    rows: list[list[Part]] = []
    for part in sorted(parts, key=lambda part: part.words_box.centre[1]):
        level = part.words_box.centre[1] - rows[-1][0].words_box.centre[1] if rows else math.inf
        if level < part.lettering.size / 2:
            rows[-1].append(part)
        else:
            rows.append([part])
    return [sorted(row, key=lambda part: part.words_box.left) for row in rows]


def text_of(parts: Iterable[Part]) -> str:
    rows = in_reading_order(part for part in parts if part.label)
    return "\n".join(" ".join(part.label for part in row) for row in rows)
