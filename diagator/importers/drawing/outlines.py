"""The outlines of stock shapes."""

import math
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely import LineString, Polygon, make_valid, union_all
from shapely.ops import orient, substring

from diagator.importers.drawing.scene import ConnectorEnd, Part, Points, box_around
from diagator.importers.drawing.transforms import Transform
from diagator.model.diagram import Shape
from diagator.model.geometry import Box, Point

# As shares of the box.
_OUTLINES: dict[str, Points] = {
    Shape.PARALLELOGRAM: ((0.17, 0), (1, 0), (0.83, 1), (0, 1)),
    Shape.HEXAGON: ((0.2, 0), (0.8, 0), (1, 0.5), (0.8, 1), (0.2, 1), (0, 0.5)),
    Shape.DOCUMENT: ((0, 0), (1, 0), (1, 0.8), (0.75, 0.8), (0.5, 0.9), (0.25, 1), (0, 0.93)),
    "triangle": ((0.5, 0), (1, 1), (0, 1)),
    "trapezoid": ((0.2, 0), (0.8, 0), (1, 1), (0, 1)),
    "homePlate": ((0, 0), (0.85, 0), (1, 0.5), (0.85, 1), (0, 1)),
    "chevron": ((0, 0), (0.85, 0), (1, 0.5), (0.85, 1), (0, 1), (0.15, 0.5)),
}


def named_outline(name: str, box: Box, triangle_turn: float = 0) -> Points:
    """Empty where there is none of that name."""
    shares = _OUTLINES.get(name, ())
    if name == "triangle":
        shares = Transform.turn(triangle_turn, 0.5, 0.5).points(shares)
    return within(box, shares)


def within(box: Box, shares: Points) -> Points:
    return tuple((box.left + x * box.width, box.top + y * box.height) for x, y in shares)


def bezier(controls: Points) -> Points:
    """Points along the curve, after its first."""

    def at(share: float, points: Points) -> Point:
        inner = tuple((a + (c - a) * share, b + (d - b) * share) for (a, b), (c, d) in pairwise(points))
        return at(share, inner) if inner else points[0]

    return tuple(at(step / 8, controls) for step in range(1, 9))


def turned(part: Part, degrees: float) -> Part:
    """About its centre, with its words."""
    if abs(degrees) % 360 > 0.5:
        corners = Transform.turn(degrees, *part.box.centre).points(replace(part, label="").corners)
        lettering = replace(part.lettering, frame=part.lettering.frame or part.box)
        lettering = replace(lettering, turn=lettering.turn + degrees)
        return replace(part, box=box_around(corners), outline=corners, lettering=lettering)
    return part


def block_arrow(path: Points, width: float, tips: tuple[ConnectorEnd, ConnectorEnd]) -> Points:
    """The outline of a thick arrow along the path."""
    line = LineString(path)
    head = min(width * 0.6, line.length / (2.5 if tips[0].head and tips[1].head else 1.5))
    if not head > 0:
        return ()
    shaft = substring(line, head * tips[0].head, line.length - head * tips[1].head)
    pieces = [shaft.buffer(width / 4, cap_style="square", join_style="mitre")]
    for tip, (x, y), (a, b) in zip(
        tips, (path[0], path[-1]), (shaft.coords[0], shaft.coords[-1]), strict=True
    ):
        if tip.head:
            across, down = (y - b) / head * width / 2, (a - x) / head * width / 2
            pieces.append(Polygon([(x, y), (a + across, b + down), (a - across, b - down)]).buffer(0.1))
    whole = union_all(pieces)
    return tuple((x, y) for x, y in whole.exterior.coords) if isinstance(whole, Polygon) else ()


def shape_of(outline: Points) -> Shape:
    """The stock shape that a closed outline looks like."""
    box, area = box_around(outline), make_valid(Polygon(outline)) if len(outline) > 2 else None
    if area is None or not box.area:
        return Shape.OTHER
    hull = area.convex_hull
    share = hull.area / box.area
    corners = len(shapely.get_coordinates(hull.simplify(min(box.width, box.height) / 60))) - 1

    def fits(stock: Points) -> bool:
        return hull.symmetric_difference(Polygon(stock)).area < 0.06 * box.area

    if area.area < 0.85 * hull.area:
        return Shape.OTHER
    if share > 0.9 and corners <= 4 or share > 0.997:
        return Shape.RECTANGLE if share > 0.96 else Shape.PARALLELOGRAM
    for shape in (Shape.ELLIPSE, Shape.DIAMOND):
        if fits(Part("", box, shape).corners) and (shape is Shape.DIAMOND or corners > 6):
            return shape
    if math.dist(hull.centroid.coords[0], box.centre) > 0.03 * min(box.width, box.height):
        return Shape.OTHER
    return {4: Shape.PARALLELOGRAM, 6: Shape.HEXAGON}.get(
        corners, Shape.ROUNDED if share > 0.8 else Shape.OTHER
    )


def as_block_arrow(outline: Points) -> tuple[Points, tuple[ConnectorEnd, ConnectorEnd]] | None:
    """The path and the tips of the arrow that a closed outline shows: a point, two barbs and a neck."""
    if not 6 < len(outline) < 400:
        return None
    box = box_around(outline)
    ring = orient(Polygon(outline)).simplify(min(box.width, box.height) / 100)
    points = [(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()]
    count = len(points)

    def bend(n: int) -> float:
        (a, b), (c, d), (e, f) = (points[(n + step) % count] for step in (-1, 0, 1))
        return math.degrees(
            math.atan2((c - a) * (f - d) - (d - b) * (e - c), (c - a) * (e - c) + (d - b) * (f - d))
        )

    def is_point(n: int) -> bool:
        sides = sorted(math.dist(points[n], points[(n + step) % count]) for step in (-1, 1))
        has_barbs = min(bend(n - 1), bend(n + 1)) > 95 and max(bend(n - 2), bend(n + 2)) < -45
        neck, span = (math.dist(points[(n - step) % count], points[(n + step) % count]) for step in (2, 1))
        return neck > span / 20 and bend(n) > 20 and has_barbs and sides[0] > 0.6 * sides[1]

    heads = [n for n in range(count) if is_point(n)] if count > 6 else []
    if len(heads) not in (1, 2):
        return None

    def between(one: int, other: int) -> Point:
        (a, b), (c, d) = points[one % count], points[other % count]
        return (a + c) / 2, (b + d) / 2

    last = heads[-1]
    if len(heads) == 2:
        first = heads[0]
        start, tail = (points[first], between(first - 1, first + 1)), ConnectorEnd(head=True)
    else:  # the tail is the short side between two corners that lies farthest round from the point
        ends = [n for n in range(last + 3, last + count - 3) if bend(n) > 45 and bend(n + 1) > 45]
        n = min(ends, key=lambda n: abs(2 * (n - last) + 1 - count), default=last + count // 2)
        start, tail = (between(n, n + 1), between(n - 1, n + 2)), ConnectorEnd()
    return (*start, between(last - 1, last + 1), points[last]), (tail, ConnectorEnd(head=True))
