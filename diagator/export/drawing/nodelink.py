"""Draws placed parts and the lines between them."""

import math
from dataclasses import replace
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from diagator.export.drawing import arranged
from diagator.export.drawing.arranged import Room
from diagator.export.drawing.labels import Labeller
from diagator.export.drawing.marks import marked
from diagator.export.drawing.parts import Arrangement, DrawnNode, Join, Network
from diagator.export.drawing.routing import RoutedLine, Router
from diagator.export.drawing.scene import Group, PenStroke, Scene, Style, Writing, polyline

BOUNDLESS = (math.inf, math.inf)


class _Drawn(NamedTuple):
    scene: Scene
    is_clear: bool


def draw_as_pictured(network: Network, style: Style, room: Room = BOUNDLESS) -> Scene | None:
    """None if it does not fit, or if some line or label cannot be told from its neighbours."""
    best, least = None, math.inf
    for placement in arranged.placements(network, style, room):
        routes, cost = {}, 0.0
        for index, route in Router(network, placement, style, room).routes():
            routes[index], cost = route, cost + route.cost
            if not route.is_clear or cost >= least:
                break
        else:
            if (drawn := _draw(network, placement, routes, style, room)).is_clear:
                best, least = drawn.scene, cost * 0.6  # a larger drawing must be much better
        if not least:
            break
    return best


def draw_anyhow(network: Network, placement: Arrangement, style: Style) -> Scene:
    """Graphviz's place for a label may be midway between two lines, so it is only the second choice."""
    routes = dict(Router(network, placement, style, BOUNDLESS).routes())
    drawn = _draw(network, replace(placement, labels={}), routes, style, BOUNDLESS)
    return (drawn if drawn.is_clear else _draw(network, placement, routes, style, BOUNDLESS)).scene


def draw_part(part: DrawnNode, centre: complex, style: Style) -> Group:
    def moved(shape: BaseGeometry) -> BaseGeometry:
        return affinity.translate(shape, centre.real, centre.imag)

    group = Group(node=part.node)
    if not part.block:
        return group
    group.writings.append(writing := Writing.around(centre, part.block))
    if part.is_outlined:
        shapes = [part.form.outline, *part.form.details]
        filled = [shape for shape in shapes if isinstance(shape, shapely.Polygon)][-1]  # the inner ring
        group.strokes += [
            PenStroke(moved(shape), style.outline_width, part.fill if shape is filled else None)
            for shape in shapes
        ]
        left, _, right, _ = group.strokes[0].shape.bounds
        for line in part.block.rules:
            y = 1j * (writing.top + part.block.height * (line + 0.5) / len(part.block.lines))
            group.strokes.append(PenStroke(polyline(left + y, right + y), style.outline_width))
    return group


def draw_join(join: Join, line: shapely.LineString, style: Style) -> Group:
    shaft, *marks = marked(line, join.tail_tip, join.head_tip, style, join.colour)
    return Group([shaft._replace(dash=style.dash * join.is_dashed), *marks], edge=join.edge)


def clear(group: Group, gap: BaseGeometry) -> None:
    """Breaks off the group's first stroke, which is its shaft or its border."""
    group.strokes[0] = group.strokes[0]._replace(shape=group.strokes[0].shape.difference(gap))


def _draw(
    network: Network, placement: Arrangement, routes: dict[int, RoutedLine], style: Style, room: Room
) -> _Drawn:
    lines = [routes[index].line for index in range(len(network.joins))]
    edges = [draw_join(join, line, style) for join, line in zip(network.joins, lines, strict=True)]
    marks = [stroke.shape for edge in edges for stroke in edge.strokes[1:]]
    borders, nodes, obstacles = [], [], list(marks)
    for part in network.parts.values():
        body, centre = placement.bodies[part.id], placement.centres[part.id]
        if part.is_container and part.block:
            border = PenStroke(
                body.exterior, style.outline_width, dash=style.dash if style.crossing_gap else 0
            )
            borders.append(Group([border], [Writing.around(centre, part.block)], part.node))
            obstacles += borders[-1].shapes()
        else:
            nodes.append(draw_part(part, centre, style))
            obstacles.append(body)
    if style.crossing_gap:
        _part_crossings(edges, lines, style)
        for group in borders:
            clear(group, shapely.GeometryCollection([*lines, *marks]).buffer(style.clearance))
    labeller = Labeller(obstacles, lines, style, room)
    for index, centre in placement.labels.items():
        if block := network.joins[index].label:
            edges[index].writings.append(labeller.keep(Writing.around(centre, block)))
    for index in sorted(range(len(lines)), key=lambda index: lines[index].length):
        join, edge = network.joins[index], edges[index]
        middle = None if index in placement.labels else join.label
        has_ends = bool(join.tail_tip.label or join.head_tip.label)
        margin = 0.3 if has_ends else 0.1
        wanted = [
            (join.tail_tip.label, 0, 0.4, 0),
            (join.head_tip.label, 0.6, 1, 1),
            (middle, margin, 1 - margin, 0.5),
        ]
        for block, first, last, best in wanted:
            if block:
                edge.writings.append(writing := labeller.place(block, index, first, last, best))
                clear(edge, writing.area.buffer(style.clearance * 0.99))
    return _Drawn([*borders, *edges, *nodes], labeller.is_clear)


def _part_crossings(edges: list[Group], lines: list[shapely.LineString], style: Style) -> None:
    """Of two lines that cross, one breaks off, so that neither feels like a fork."""
    for one, other in shapely.STRtree(lines).query(lines, "intersects").T if lines else ():
        if one > other:
            # A gap in a dashed line would not be felt.
            broken, whole = (other, one) if edges[one].strokes[0].dash else (one, other)
            near = lines[one].intersection(lines[other]).buffer(2 * style.crossing_gap)
            clear(edges[broken], lines[whole].buffer(style.crossing_gap).intersection(near))
