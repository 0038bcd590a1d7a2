"""Outlines that are just large enough for their braille."""

from functools import cache
from itertools import count
from typing import NamedTuple

import shapely
from shapely import affinity

from diagator.export.tactile.ink import Writing
from diagator.export.tactile.measures import CLEARANCE, END_GAP, SMALLEST_SHAPE

# By Graphviz's name: the least height, and Graphviz's outline in a square of side 2.
_FORMS = {
    "box": (17, shapely.box(-1, -1, 1, 1)),
    "rounded": (17, shapely.box(-1, -1, 1, 1)),
    "ellipse": (21, shapely.Point(0, 0).buffer(1)),
    "diamond": (28, shapely.Polygon([(-1, 0), (0, 1), (1, 0), (0, -1)])),
    "parallelogram": (17, shapely.Polygon([(-1, -1), (-0.59, 1), (1, 1), (0.59, -1)])),
    "hexagon": (19, shapely.Polygon([(-1, 0), (-0.5, 1), (0.5, 1), (1, 0), (0.5, -1), (-0.5, -1)])),
    "invhouse": (25, shapely.Polygon([(-1, 0.81), (1, 0.81), (1, -0.31), (0, -1), (-1, -0.31)])),
}
_CORNER = 5.5
_RINGS_APART = 3.0
_GROWTH = 4  # for each step of `extra`


class Form(NamedTuple):
    """Centred on the origin. The room is END_GAP larger than the outline, so lines stop short of it."""

    width: float
    height: float
    outlines: tuple[shapely.Polygon, ...]  # from the outside in


@cache
def form(shape: str, cells: int, double: bool, extra: int) -> Form:
    """`extra` makes room for more lines to meet it."""
    height, unit = _FORMS[shape]
    height += extra * _GROWTH + double * 2 * int(_RINGS_APART)
    writing = Writing.centred(0, 0, " " * cells).area.buffer(CLEARANCE)

    def fitted(width: int) -> Form | None:
        outline = affinity.scale(unit, width / 2, height / 2, origin=(0, 0)).buffer(
            -END_GAP, join_style="mitre"
        )
        if shape == "rounded":
            outline = outline.buffer(-_CORNER).buffer(_CORNER)
        outlines = (outline, outline.buffer(-_RINGS_APART)) if double else (outline,)
        if outlines[-1].contains(writing) and 2 * outline.bounds[2] >= SMALLEST_SHAPE:
            return Form(width, height, outlines)
        return None

    return next(filter(None, map(fitted, count(height))))
