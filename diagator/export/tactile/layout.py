"""A new drawing of one sheet's shapes and lines. Graphviz places them; a finger must be able to read them."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from diagator.export.dot import DIRECTIONS
from diagator.export.graphviz import line_of
from diagator.export.programs import output_of
from diagator.export.tactile.ink import Drawing, Writing
from diagator.export.tactile.measures import (
    CELL_HEIGHT,
    CLEARANCE,
    END_GAP,
    HEAD_LENGTH,
    HEAD_WIDTH,
    LINE_WIDTH,
    POINT,
    SHAPES_APART,
    width_of,
)
from diagator.export.tactile.shapes import Form, form
from diagator.model.diagram import Arrow

_INCH = 25.4
_SHORTEST_LINE = 14.0
_LONGEST_MERGE = 8.0  # for which two lines may feel like one
_LABEL_STEP = 2


@dataclass(frozen=True)
class Part:
    name: str
    braille: str  # none for the unseen point that an initial arrow comes from
    shape: str = "box"
    double: bool = False
    container: str | None = None
    is_container: bool = False  # drawn as its name in a box, inside a dashed border with its members


@dataclass(frozen=True)
class Join:
    tail: str
    head: str
    braille: str = ""
    arrow: Arrow = Arrow.FORWARD


@lru_cache(maxsize=16)  # the search for a sheet's contents comes back to the same drawings
def draw(parts: tuple[Part, ...], joins: tuple[Join, ...], room: tuple[float, float]) -> Drawing | None:
    """None if no layout both fits and can be read."""
    ends = Counter(end for join in joins for end in (join.tail, join.head))
    for direction in ("TB", "LR"):
        for spacing in (0, 1, 2):
            forms = {
                part.name: form(part.shape, len(part.braille), part.double, spacing * (ends[part.name] > 2))
                for part in parts
                if part.braille
            }
            source = "\n".join(_source(parts, joins, forms, direction, spacing))
            if not (output := output_of("dot", "-Tjson0", given=source)):
                continue
            layout = json.loads(output)
            if any(
                side > most + 2 * CLEARANCE
                for side, most in zip(_numbers(layout["bb"])[2:], room, strict=True)
            ):
                break  # more spacing is larger still
            drawing = _drawing(layout, parts, joins, forms)
            if drawing and _fits(drawing, room):
                return drawing
    return None


def _fits(drawing: Drawing, room: tuple[float, float]) -> bool:
    left, bottom, right, top = drawing.everything().bounds
    return right - left <= room[0] and top - bottom <= room[1]


def _source(
    parts: Sequence[Part], joins: Sequence[Join], forms: dict[str, Form], direction: str, spacing: int
) -> Iterator[str]:
    def inside(container: str | None) -> Iterator[str]:
        for part in (part for part in parts if part.container == container):
            width, height, _ = forms.get(part.name, (1, 1, ()))
            shape = part.shape.replace("rounded", "box")
            node = f"{part.name} [shape={shape}, width={width / _INCH}, height={height / _INCH}]"
            if part.is_container:
                yield f"subgraph cluster_{part.name} {{ margin={(SHAPES_APART - END_GAP + 1) / POINT:.0f}"
                yield from (node, *inside(part.name), "}")
            else:
                yield node

    across, along = SHAPES_APART + 4 * spacing + 2, _SHORTEST_LINE + 4 * spacing
    yield f"digraph {{ rankdir={direction}; nodesep={across / _INCH}; ranksep={along / _INCH}"
    yield f'node [label="", fixedsize=true]; edge [arrowsize={HEAD_LENGTH / POINT / 10}]'
    yield from inside(None)
    for index, join in enumerate(joins):
        # An empty table of a fixed size keeps room for the braille.
        width, height = (
            round((side + 2 * CLEARANCE) / POINT) for side in (width_of(join.braille), CELL_HEIGHT)
        )
        table = f'<table fixedsize="true" width="{width}" height="{height}"><tr><td></td></tr></table>'
        label = f", label=<{table}>" if join.braille else ""
        yield f"{join.tail} -> {join.head} [id={index}, dir={DIRECTIONS[join.arrow]}{label}]"
    yield "}"


def _numbers(text: str) -> list[float]:
    return [float(number) * POINT for number in text.split(",")]


def _drawing(
    layout: dict[str, Any], parts: Sequence[Part], joins: Sequence[Join], forms: dict[str, Form]
) -> Drawing | None:
    placed = {item["name"]: item for item in layout["objects"]}
    routed = sorted(layout.get("edges", []), key=lambda edge: int(edge["id"]))
    if not all("pos" in edge for edge in routed):
        return None
    drawing, bodies = Drawing(), {}
    for part in (part for part in parts if part.braille):
        x, y = _numbers(placed[part.name]["pos"])
        outlines = [affinity.translate(outline, x, y) for outline in forms[part.name].outlines]
        bodies[part.name] = outlines[0]
        (drawing.borders if part.is_container else drawing.outlines).extend(
            ring.exterior for ring in outlines
        )
        drawing.writings.append(Writing.centred(x, y, part.braille))
    routes = [shapely.LineString([(x * POINT, y * POINT) for x, y in line_of(edge, 12)]) for edge in routed]
    heads = [_heads(route, join.arrow) for route, join in zip(routes, joins, strict=True)]
    if not _are_distinct(routes, heads, joins, bodies):
        return None
    drawing.heads = [head for pair in heads for head in pair]
    for index, (route, join) in enumerate(zip(routes, joins, strict=True)):
        drawing.lines.append(_with_gaps(_shaft(route, join.arrow), routes[:index]))
    for part in (part for part in parts if part.is_container):
        left, bottom, right, top = _numbers(placed[f"cluster_{part.name}"]["bb"])
        border = shapely.box(left, bottom, right, top).exterior
        crossing = shapely.GeometryCollection([*routes, *drawing.heads])
        drawing.borders.append(border.difference(crossing.buffer(CLEARANCE)))
    for index, (edge, join) in enumerate(zip(routed, joins, strict=True)):
        if join.braille:
            others = shapely.GeometryCollection(routes[:index] + routes[index + 1 :])
            taken = shapely.GeometryCollection([drawing.everything(), *bodies.values()])
            if not (label := _label(join.braille, _numbers(edge["lp"]), routes[index], others, taken)):
                return None
            drawing.writings.append(label)
    return drawing


def _heads(route: shapely.LineString, arrow: Arrow) -> list[shapely.Polygon]:
    heads = []
    for line in {Arrow.FORWARD: [route], Arrow.BOTH: [route, route.reverse()], Arrow.NONE: []}[arrow]:
        tip, base = complex(*line.coords[-1]), complex(*line.interpolate(-HEAD_LENGTH).coords[0])
        wing = (tip - base) / abs(tip - base) * 1j * HEAD_WIDTH / 2
        heads.append(
            shapely.Polygon([(corner.real, corner.imag) for corner in (tip, base + wing, base - wing)])
        )
    return heads


def _shaft(route: shapely.LineString, arrow: Arrow) -> BaseGeometry:
    """Stops inside each head, whose tip a line's round end would blunt."""
    cut = HEAD_LENGTH - LINE_WIDTH
    return substring(route, cut * (arrow is Arrow.BOTH), route.length - cut * (arrow is not Arrow.NONE))


def _are_distinct(
    routes: list[shapely.LineString],
    heads: list[list[shapely.Polygon]],
    joins: Sequence[Join],
    bodies: dict[str, shapely.Polygon],
) -> bool:
    """No line grazes a shape that it does not join, another line's head, or another line for long."""
    if any(a.distance(b) < SHAPES_APART + 1 for a, b in combinations(bodies.values(), 2)):
        return False
    for route, join in zip(routes, joins, strict=True):
        passed = (body for name, body in bodies.items() if name not in (join.tail, join.head))
        if any(route.distance(body) < CLEARANCE for body in passed):
            return False
    wholes = [shapely.GeometryCollection([route, *own]) for route, own in zip(routes, heads, strict=True)]
    for a, b in combinations(range(len(routes)), 2):
        gaps = [head.distance(wholes[other]) for own, other in ((a, b), (b, a)) for head in heads[own]]
        if min(gaps, default=math.inf) < 1.5 * LINE_WIDTH:
            return False
        if routes[a].intersection(routes[b].buffer(1.5 * LINE_WIDTH)).length > _LONGEST_MERGE:
            return False
    return True


def _with_gaps(line: BaseGeometry, crossed: list[shapely.LineString]) -> BaseGeometry:
    """Of two lines that cross, one breaks off, so that neither feels like a fork."""
    for other in crossed:
        if line.intersects(other):
            near = line.intersection(other).buffer(3 * CLEARANCE)
            line = line.difference(other.buffer(CLEARANCE + LINE_WIDTH).intersection(near))
    return line


def _label(
    braille: str, reserved: list[float], route: shapely.LineString, others: BaseGeometry, taken: BaseGeometry
) -> Writing | None:
    """A clear place beside the line that is plainly nearer to it than to any other line."""
    half_width, half_height = width_of(braille) / 2, CELL_HEIGHT / 2
    places = []
    for along in range(_LABEL_STEP, int(route.length), _LABEL_STEP):
        before, here, after = (complex(*route.interpolate(along + step).coords[0]) for step in (-1, 0, 1))
        normal = (after - before) / abs(after - before) * 1j
        reach = abs(normal.real) * half_width + abs(normal.imag) * half_height + CLEARANCE
        places += [here + side * normal * (reach + more) for side in (1, -1) for more in (0.2, 1.5)]
    for place in sorted(places, key=lambda place: abs(place - complex(*reserved))):
        label = Writing.centred(place.real, place.imag, braille)
        area = label.area
        if area.distance(taken) >= CLEARANCE and not area.distance(others) < area.distance(route) + CLEARANCE:
            return label
    return None
