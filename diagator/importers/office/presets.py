"""DrawingML's stock shapes and free forms, in a box whose top left corner is (0, 0)."""

import math
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from diagator.importers.drawing.outlines import bezier
from diagator.importers.drawing.scene import Points, number
from diagator.model.diagram import Shape
from diagator.model.geometry import Point

_NAMES = {
    Shape.RECTANGLE: "rect flowChartProcess flowChartPredefinedProcess flowChartInternalStorage frame bevel "
    "snip1Rect snip2SameRect snip2DiagRect foldedCorner",
    Shape.ROUNDED: "roundRect round1Rect round2SameRect round2DiagRect snipRoundRect "
    "flowChartAlternateProcess flowChartTerminator",
    Shape.ELLIPSE: "ellipse flowChartConnector flowChartOr flowChartSummingJunction donut",
    Shape.DIAMOND: "diamond flowChartDecision flowChartSort",
    Shape.PARALLELOGRAM: "parallelogram flowChartInputOutput",
    Shape.CYLINDER: "can flowChartMagneticDisk flowChartMagneticDrum",
    Shape.HEXAGON: "hexagon flowChartPreparation",
    Shape.DOCUMENT: "flowChartDocument flowChartMultidocument",
}
SHAPES = {name: shape for shape, names in _NAMES.items() for name in names.split()}
TRIANGLES = {"triangle": 0, "flowChartExtract": 0, "flowChartMerge": 180}  # how far each is turned
HOLLOW = ("frame", "halfFrame", "donut", "blockArc", "noSmoking", "moon", "pie", "rtTriangle", "diagStripe")
REMARKS = ("wedge", "cloudCallout", "borderCallout", "accentCallout", "accentBorder", "callout")
BRACES = ("Brace", "Bracket", "bracePair", "bracketPair")
_WHOLE, _DEGREE = 100_000, 60_000
_MIDDLES = {"left": (0.0, 0.5), "right": (1.0, 0.5), "up": (0.5, 0.0), "down": (0.5, 1.0)}
_OPPOSITES = {"left": "right", "right": "left", "up": "down", "down": "up"}
_CURVED = {
    "curvedRightArrow": ((1, 0.1), (0.3, 0.2), (0.05, 0.45), (0.3, 0.7), (1, 0.82)),
    "curvedLeftArrow": ((0, 0.1), (0.7, 0.2), (0.95, 0.45), (0.7, 0.7), (0, 0.82)),
    "curvedDownArrow": ((0.1, 1), (0.2, 0.3), (0.45, 0.05), (0.7, 0.3), (0.82, 1)),
    "curvedUpArrow": ((0.1, 0), (0.2, 0.7), (0.45, 0.95), (0.7, 0.7), (0.82, 0)),
    "swooshArrow": ((0, 1), (0.3, 0.45), (1, 0.15)),
}


class BlockArrow(NamedTuple):
    path: Points
    width: float
    has_two_heads: bool = False


class PresetPath(NamedTuple):
    points: Points
    is_closed: bool


def adjustments(geometry: Element) -> dict[str, float]:
    return {
        guide.get("name", ""): number(guide.get("fmla", "").removeprefix("val "), limit=1e10)
        for guide in geometry.iterfind("avLst/gd")
    }


def line_path(name: str, width: float, height: float, adjust: dict[str, float]) -> Points:
    """Empty where the preset is no line."""
    if name in ("line", "straightConnector1"):
        return (0, 0), (width, height)
    if name == "lineInv":
        return (0, height), (width, 0)
    if name == "arc":
        return _arc(width, height, adjust.get("adj1", 270 * _DEGREE), adjust.get("adj2", 0), 0)
    if name[:-1] not in ("bentConnector", "curvedConnector") or name[-1] not in "2345":
        return ()
    first, second, third = (adjust.get(f"adj{n}", _WHOLE / 2) / _WHOLE for n in (1, 2, 3))
    bends: dict[str, list[Point]] = {
        "2": [(1, 0)],
        "3": [(first, 0), (first, 1)],
        "4": [(first, 0), (first, second), (1, second)],
        "5": [(first, 0), (first, second), (third, second), (third, 1)],
    }
    path = tuple((x * width, y * height) for x, y in ((0, 0), *bends[name[-1]], (1, 1)))
    return _smoothed(_smoothed(_smoothed(path))) if name.startswith("curved") else path


def block_arrows(name: str, width: float, height: float, adjust: dict[str, float]) -> list[BlockArrow]:
    """Empty where the preset is no block arrow. A cross of arrows is several that share their tails."""
    short = min(width, height)

    def at(*shares: Point) -> Points:
        return tuple((x * width, y * height) for x, y in shares)

    def length(guide: str, usual: float = 0.25) -> float:
        return short * adjust.get(guide, usual * _WHOLE) / _WHOLE

    way = name.removeprefix("striped").removeprefix("notched").removesuffix("Arrow").lower()
    if name.endswith("Arrow") and way in _MIDDLES:
        return [
            BlockArrow(
                at(_MIDDLES[_OPPOSITES[way]], _MIDDLES[way]), height if way in ("left", "right") else width
            )
        ]
    if name in _CURVED:
        return [BlockArrow(at(*_CURVED[name]), short / 2.5)]
    shaft, barb = length("adj1") / 2, length("adj2")
    match name:
        case "leftRightArrow":
            return [BlockArrow(at((0, 0.5), (1, 0.5)), height, True)]
        case "upDownArrow":
            return [BlockArrow(at((0.5, 0), (0.5, 1)), width, True)]
        case "bentArrow":
            return [BlockArrow(((shaft, height), (shaft, barb), (width, barb)), 2 * barb)]
        case "bentUpArrow":
            return [
                BlockArrow(((0, height - shaft), (width - barb, height - shaft), (width - barb, 0)), 2 * barb)
            ]
        case "leftUpArrow":
            return [
                BlockArrow(
                    ((0, height - barb), (width - barb, height - barb), (width - barb, 0)), 2 * barb, True
                )
            ]
        case "uturnArrow":
            end = width - barb, height * adjust.get("adj5", 0.75 * _WHOLE) / _WHOLE
            return [BlockArrow(((shaft, height), (shaft, shaft), (width - barb, shaft), end), 2 * barb)]
        case "circularArrow" | "leftCircularArrow":
            sign = 1 if name == "circularArrow" else -1
            start = adjust.get("adj4", 180 * _DEGREE)
            stop = adjust.get("adj3", sign * 341 * _DEGREE) + adjust.get("adj2", sign * 19 * _DEGREE)
            inset = length("adj5", 0.125)
            first, last = (start, stop) if sign > 0 else (stop, start)
            path = _arc(width, height, first, last, inset)[::sign]
            return [BlockArrow(path, 2 * inset)]
        case "quadArrow":
            return [BlockArrow(at((0.5, 0.5), middle), short / 3) for middle in _MIDDLES.values()]
        case "leftRightUpArrow":
            return [BlockArrow(at((0.5, 0.75), end), short / 2) for end in ((0, 0.75), (1, 0.75), (0.5, 0))]
    return []


def points_of(name: str, width: float, height: float) -> list[Point]:
    """Where a shape that is a box and an arrow at once comes to its points."""
    ways = ["right"] if name in ("homePlate", "chevron") else []
    if name.endswith("ArrowCallout"):
        ways = [way for way in _MIDDLES if way in name.lower() or name.startswith("quad")]
    return [(_MIDDLES[way][0] * width, _MIDDLES[way][1] * height) for way in ways]


def free_forms(geometry: Element, width: float, height: float) -> list[PresetPath]:
    """Empty where its points are formulas."""
    outlines = []
    for path in geometry.iterfind("pathLst/path"):
        spots = [(pt.get("x", ""), pt.get("y", "")) for pt in path.iter("pt")]
        if not all(value.lstrip("-").isdecimal() for spot in spots for value in spot):
            return []
        whole = [number(path.get(key), limit=1e10) for key in "wh"]
        across, down = (
            size / (side or size * 9525 or 1) for size, side in zip((width, height), whole, strict=True)
        )
        points: list[Point] = []
        for step in (*path, Element("moveTo")):
            given = [(_emu(pt, "x") * across, _emu(pt, "y") * down) for pt in step.iterfind("pt")]
            if step.tag in ("moveTo", "close"):
                if len(points) > 1:
                    is_closed = step.tag == "close" or math.dist(points[0], points[-1]) < 0.5
                    outlines.append(PresetPath(tuple(points), is_closed and len(points) > 2))
                points = given
            elif step.tag == "arcTo" and points:
                points += _arc_from(points[-1], _emu(step, "wR") * across, _emu(step, "hR") * down, step)
            else:
                points += bezier((points[-1], *given[:3])) if len(given) > 1 and points else given
    return outlines


def _emu(element: Element, key: str) -> float:
    return number(element.get(key), limit=1e10)


def _arc_from(start: Point, across: float, down: float, step: Element) -> list[Point]:
    first, sweep = (math.radians(_emu(step, key) / _DEGREE) for key in ("stAng", "swAng"))
    x, y = start[0] - across * math.cos(first), start[1] - down * math.sin(first)
    return [
        (x + across * math.cos(a), y + down * math.sin(a))
        for a in (first + sweep * n / 12 for n in range(1, 13))
    ]


def _arc(width: float, height: float, start: float, end: float, inset: float) -> Points:
    """Clockwise. The angles are as seen from the centre, and not those of the ellipse's parameter."""
    across, down = max(width / 2 - inset, 0.1), max(height / 2 - inset, 0.1)
    sweep = (end - start) / _DEGREE % 360 or 360
    points = []
    for step in range(25):
        angle = math.radians(start / _DEGREE + sweep * step / 24)
        radius = across * down / math.hypot(down * math.cos(angle), across * math.sin(angle))
        points.append((width / 2 + radius * math.cos(angle), height / 2 + radius * math.sin(angle)))
    return tuple(points)


def _smoothed(path: Points) -> Points:
    cut = [
        (a + (c - a) * share, b + (d - b) * share)
        for (a, b), (c, d) in pairwise(path)
        for share in (0.3, 0.7)
    ]
    return path[0], *cut, path[-1]
