"""Arrowheads and marks that were drawn as shapes of their own, put back on their lines."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely
from shapely import LineString
from shapely.ops import nearest_points

from diagator.importers.drawing.places import ShapeIndex, area_of, end_of, heading, length_of, line_of, spot
from diagator.importers.drawing.scene import (
    Connector,
    ConnectorEnd,
    Drawing,
    Part,
    Points,
    are_alike,
    box_around,
)
from diagator.model.diagram import Mark, Shape
from diagator.model.geometry import Box, Point

# In ems.
_LARGEST = 2.6
_TOUCH = 0.3


@dataclass(frozen=True)
class TipStroke:
    """Seen from a line that comes from the left, along y = 0."""

    points: Points
    is_closed: bool = False
    is_filled: bool = False


def tip_drawn_by(strokes: list[TipStroke]) -> ConnectorEnd:
    signs = [sign for stroke in strokes for sign in _signs(stroke)]
    has = set(signs).__contains__
    head = has("head") or (has("barb above") and has("barb below"))
    many = has("foot") or (has("toe above") and has("toe below"))
    if has("hollow head"):
        return ConnectorEnd(head=True, mark=Mark.TRIANGLE)
    if has("diamond") or has("filled diamond"):
        return ConnectorEnd(mark=Mark.DIAMOND if has("diamond") else Mark.FILLED_DIAMOND)
    if head:
        return ConnectorEnd(head=True)
    if many:
        return ConnectorEnd(
            mark=Mark.ZERO_OR_MANY if has("ring") else Mark.ONE_OR_MANY if has("bar") else Mark.MANY
        )
    if has("bar"):
        return ConnectorEnd(
            mark=Mark.ZERO_OR_ONE if has("ring") else Mark.ONE if signs.count("bar") > 1 else Mark.BAR
        )
    return ConnectorEnd(is_strange=any(stroke.is_closed for stroke in strokes))


def _signs(stroke: TipStroke) -> list[str]:
    box = box_around(stroke.points)
    if not stroke.is_closed:
        simple = LineString(stroke.points).simplify(max(box.width, box.height) / 8).coords
        return [sign for a, b in pairwise(simple) if (sign := _segment_sign(*sorted([a[:2], b[:2]])))]
    if box.width < 0.35 * box.height:
        return ["bar"]
    hull = shapely.multipoints(stroke.points).convex_hull
    if not box.area or not hull.area:
        return []
    lean = (hull.centroid.x - box.centre[0]) / box.width
    if abs(lean) > 0.07:  # a triangle's weight lies towards its base
        is_dart = shapely.make_valid(shapely.Polygon(stroke.points)).area < 0.9 * hull.area
        return ["foot" if lean > 0 else "head" if stroke.is_filled or is_dart else "hollow head"]
    if hull.area < 0.62 * box.area:
        return ["filled diamond" if stroke.is_filled else "diamond"]
    return ["ring"] if hull.area < 0.88 * box.area and not stroke.is_filled else []


def _segment_sign(back: tuple[float, ...], front: tuple[float, ...]) -> str:
    across, down = front[0] - back[0], abs(front[1] - back[1])
    if across < 0.25 * down:
        return "bar" if abs(front[1] + back[1]) < 0.4 * down else ""
    if down < 0.07 * across or min(abs(back[1]), abs(front[1])) > max(0.4 * down, 0.25 * across):
        return ""
    if abs(front[1]) < 0.25 * across or abs(back[1]) > abs(front[1]):
        return "barb above" if back[1] < front[1] else "barb below"
    return "toe above" if front[1] < 0 else "toe below"


def with_tips_joined(drawing: Drawing) -> Drawing:
    em = drawing.em
    parts = ShapeIndex([part for part in drawing.parts if part.label or not part.is_words], area_of)
    small = ShapeIndex([e for e in drawing.elements if _may_be_tip(e, parts, em)], _geometry)
    used: set[Part | Connector] = set()
    has_stock_heads = any(tip.head for line in drawing.connectors for tip in line.tips)
    triangles = []
    for line in sorted(drawing.connectors, key=lambda line: -length_of(line.path)):
        for end in (0, 1):
            if line in used or line.is_implied:
                continue
            if line.body:
                used.update(_lengthen_block(line, end, parts, em))
            elif line.tips[end].is_bare or line.tips[end].mark is Mark.BAR:
                pieces = _take_tip(line, end, small, parts, drawing, em)
                used.update(pieces)
                if line.tips[end].head and any(isinstance(p, Part) and len(p.corners) == 3 for p in pieces):
                    triangles.append((line, end))
    # Office has no head for inheritance, so authors draw one.
    if has_stock_heads and _looks_like_uml(drawing):
        for line, end in triangles:
            _move_end(line, end, end_of(line, end), ConnectorEnd(head=True, mark=Mark.TRIANGLE))
    return replace(drawing, elements=[element for element in drawing.elements if element not in used])


def _looks_like_uml(drawing: Drawing) -> bool:
    marks = {tip.mark for line in drawing.connectors for tip in line.tips}
    has_stereotype = any(part.label.startswith(("<<", "«")) for part in drawing.parts)
    return has_stereotype or not marks.isdisjoint((Mark.DIAMOND, Mark.FILLED_DIAMOND))


def _geometry(element: Part | Connector) -> shapely.geometry.base.BaseGeometry:
    return area_of(element) if isinstance(element, Part) else line_of(element)


def _may_be_tip(element: Part | Connector, parts: ShapeIndex[Part], em: float) -> bool:
    if max(element.box.width, element.box.height) > _LARGEST * em:
        return False
    if isinstance(element, Connector):
        return element.is_plain and not element.labels and not any(tip.glued for tip in element.tips)
    if element.label or element.is_words or element.picture or element.role:
        return False
    words = (part for part in parts.near(spot(element.box.centre)) if part.is_words)
    return not any(element.box.holds(part.seen_box.centre) for part in words)


def _take_tip(
    line: Connector,
    end: int,
    small: ShapeIndex[Part | Connector],
    parts: ShapeIndex[Part],
    drawing: Drawing,
    em: float,
) -> list[Part | Connector]:
    (x, y), (across, down) = end_of(line, end), heading(line.path, end, em / 2)

    def at(distance: float) -> Point:
        return x + across * distance, y + down * distance

    def stroke(element: Part | Connector) -> TipStroke:
        points = element.corners if isinstance(element, Part) else element.path
        turned = tuple(
            ((a - x) * across + (b - y) * down, (b - y) * across - (a - x) * down) for a, b in points
        )
        if isinstance(element, Connector):
            return TipStroke(turned)
        is_pale = (
            element.fill is None or min(element.fill) > 235 or are_alike(element.fill, drawing.background)
        )
        return TipStroke(turned, is_closed=True, is_filled=not is_pale or element.stroke is None)

    length = length_of(line.path)
    axis = LineString([at(-min(1.6 * em, length / 2)), at(1.6 * em)])
    near = (e for e in small.near(axis, _TOUCH * em / 2) if e is not line)
    strokes = {
        e: stroke(e)
        for e in near
        if math.dist(e.box.centre, (x, y)) <= math.dist(e.box.centre, end_of(line, 1 - end))
    }
    pieces: dict[Part | Connector, TipStroke] = {}
    reach = 0.0
    for element, seen in sorted(strokes.items(), key=lambda pair: box_around(pair[1].points).left):
        box = box_around(seen.points)
        is_centred = abs(box.centre[1]) < 0.3 * box.height + 1
        is_shorter = isinstance(element, Part) or max(box.width, box.height) < 1.5 * length
        if box.left < reach + _TOUCH * em and is_shorter and (is_centred if seen.is_closed else _signs(seen)):
            pieces[element] = seen
            reach = max(reach, box.right)
            if seen.is_closed and tip_drawn_by([seen]).head:
                break  # what lies beyond an arrowhead is what it points at
    tip = tip_drawn_by(list(pieces.values()))
    if tip.is_bare:
        return []
    if not tip.head:  # a small diamond or dot that touches no other shape is a node
        ahead = [part for part in parts.near(spot(at(reach)), 0.6 * em) if part not in pieces]
        ahead = [part for part in ahead if tip.mark or not part.is_words]
        ahead = [part for part in ahead if not parts.geometry[part].contains(spot(at(-em)))]
        rims = (parts.geometry[part].boundary.distance(spot(at(reach))) for part in ahead)
        if not any(rim < 0.6 * em for rim in rims) and not (
            tip.mark and any(isinstance(p, Connector) for p in pieces)
        ):
            return []
    _move_end(line, end, at(reach), tip)
    back = min(box_around(seen.points).left for seen in pieces.values())
    # Some programs run a stub of line through a mark.
    room = Box(min(back, 0) - em, -1, reach + (_TOUCH if tip.head else 0.6) * em, 1)
    return [e for e, seen in strokes.items() if e in pieces or all(map(room.holds, seen.points))]


def _lengthen_block(arrow: Connector, end: int, parts: ShapeIndex[Part], em: float) -> list[Part]:
    """A bent block arrow is often an arrow with a bar of the same colour laid at its tail."""
    if arrow.tips[end].head:
        return []
    for bar in parts.near(spot(end_of(arrow, end)), _TOUCH * em):
        if (
            bar.label
            or bar.shape not in (Shape.RECTANGLE, Shape.OTHER)
            or not are_alike(bar.fill, arrow.colour)
        ):
            continue
        area = parts.geometry[bar]
        others = [
            part
            for part in parts.near(area, em)
            if part is not bar and part.box.overlap(bar.box) < 0.99 * bar.box.area
        ]
        if others and not any(area.contains(spot(part.seen_box.centre)) for part in others):
            touched = [part for part in others if parts.geometry[part].distance(area) < 1] or others
            farthest = max(touched, key=lambda part: math.dist(part.box.centre, end_of(arrow, end)))
            point = nearest_points(parts.geometry[farthest], area)[0]
            _move_end(arrow, end, (point.x, point.y), ConnectorEnd())
            return [bar]
    return []


def _move_end(line: Connector, end: int, point: Point, tip: ConnectorEnd) -> None:
    if math.dist(point, end_of(line, end)) > 0.5:
        line.path = (*line.path, point) if end else (point, *line.path)
    line.tips = (line.tips[0], tip) if end else (tip, line.tips[1])
