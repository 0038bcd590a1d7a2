"""Finds each line a way between its ends that grazes no shape and merges with no other line."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from diagator.export.drawing.arranged import Room, loop_reach
from diagator.export.drawing.parts import Arrangement, Join, Network
from diagator.export.drawing.scene import Style, Writing, bezier, polyline, unit
from diagator.model.geometry import Box

_BOWS = (1, 2, 3, 4.5, 6.5, 9, 12)  # in arrowheads, from the straight line
_CROSSING = 25  # what a new crossing costs, in the same unit
_FAULT = 1e6


class RoutedLine(NamedTuple):
    line: shapely.LineString
    cost: float  # 0 for the line that the picture has, with no new crossing

    @property
    def is_clear(self) -> bool:
        return self.cost < _FAULT


class Router:
    def __init__(self, network: Network, placement: Arrangement, style: Style, room: Room) -> None:
        self._network, self._placement, self._style, self._room = network, placement, style, room
        self._solids = {  # what a line must not run through: a shape, or a container's name
            part.id: Writing.around(placement.centres[part.id], part.block).area
            if part.is_container and part.block
            else placement.bodies[part.id]
            for part in network.parts.values()
        }
        self._names, self._tree = list(self._solids), shapely.STRtree(list(self._solids.values()))
        self._apart = 1.5 * style.line_width
        self._lines: dict[int, shapely.LineString] = {}
        self._zones: list[BaseGeometry] = []
        self._borders = [
            placement.bodies[part.id].exterior for part in network.parts.values() if part.is_container
        ]
        self._extent = Box(*shapely.total_bounds(list(placement.bodies.values())))
        self._twins: dict[frozenset[str], list[int]] = defaultdict(list)
        for index, join in enumerate(network.joins):
            self._twins[frozenset((join.tail, join.head))].append(index)

    def routes(self) -> Iterator[tuple[int, RoutedLine]]:
        """Short straight lines first, since the others can bend round them."""
        joins, centres = self._network.joins, self._placement.centres

        def urgency(index: int) -> tuple[bool, bool, float]:
            join = joins[index]
            return join.is_loop, bool(join.bow), abs(centres[join.head] - centres[join.tail])

        for index in sorted(range(len(joins)), key=urgency):
            route = self._route(index)
            self._lines[index] = route.line
            zones = self._zones_of(joins[index], route.line)
            self._zones += zones
            self._extent = Box.around([self._extent, *(Box(*shape.bounds) for shape in (route.line, *zones))])
            yield index, route

    def _route(self, index: int) -> RoutedLine:
        join = self._network.joins[index]
        tail, head = self._end(join.tail, join.head), self._end(join.head, join.tail)
        ends = shapely.union(tail, head).buffer(self._style.end_gap or self._style.outline_width / 2)
        start, finish = (complex(*body.centroid.coords[0]) for body in (tail, head))
        if curve := self._placement.curves.get(index):
            # Graphviz stops at its own idea of the outline, so the curve is carried on to ours.
            reach = self._style.smallest_shape / 2
            before, after = (
                curve[0] + unit(curve[0] - curve[1]) * reach,
                curve[-1] + unit(curve[-1] - curve[-2]) * reach,
            )
            if line := _outside([start, before, *curve, after, finish], ends):
                return RoutedLine(line, 0)
        best = RoutedLine(polyline(start, finish + 1), math.inf)
        ways = self._loops(index, tail, start) if join.is_loop else self._ways(index, start, finish)
        for cost, points in ways:
            if cost >= best.cost:
                break
            if line := _outside(points, ends):
                best = min(
                    best, RoutedLine(line, cost + self._cost(join, line)), key=lambda route: route.cost
                )
        return best

    def _end(self, part: str, other: str) -> shapely.Polygon:
        """A line between a container and its own member ends at the container's name."""
        if part in self._network.around(other):
            return self._solids[part].buffer(self._style.clearance)
        return self._placement.bodies[part]

    def _ways(self, index: int, start: complex, finish: complex) -> Iterator[tuple[float, list[complex]]]:
        """Ever less like the straight line, or like this line's place among its twins."""
        joins, step = self._network.joins, self._style.head_length
        join = joins[index]

        def facing(twin: int) -> int:
            return 1 if joins[twin].tail < joins[twin].head else -1

        twins = self._twins[frozenset((join.tail, join.head))]
        twins.sort(key=lambda twin: (joins[twin].bow * facing(twin), -facing(twin)))
        words = max((label.height for twin in twins if (label := joins[twin].label)), default=0)
        spacing = 2.4 * step + (len(twins) > 2) * (words + 2 * self._style.clearance)
        usual = (twins.index(index) - (len(twins) - 1) / 2) * spacing * facing(index)
        span = finish - start
        right = unit(span) * 1j

        def bowed(first: float, second: float, lead: float) -> list[complex]:
            controls = (
                start + span * lead + right * first * 4 / 3,
                finish - span * lead + right * second * 4 / 3,
            )
            return bezier(start, *controls, finish, steps=32)

        yield 0, bowed(usual, usual, 0.25) if usual else [start, finish]
        likely = -1 if join.bow < 0 else 1
        for bow in _BOWS:
            for extra, side in ((0, likely), (0.3, -likely)):
                for lead in (0.3, 0, -0.15):
                    yield bow + extra, bowed(usual + side * bow * step, usual + side * bow * step, lead)
            for first, second in ((2, 0), (0, 2), (-2, 0), (0, -2), (2, -2), (-2, 2)):
                yield bow + 0.6, bowed(usual + first * bow * step, usual + second * bow * step, 0.3)

    def _loops(
        self, index: int, body: shapely.Polygon, centre: complex
    ) -> Iterator[tuple[float, list[complex]]]:
        join = self._network.joins[index]
        reach, far = loop_reach(join, self._style), body.length
        for growth in (1, 1.8, 2.6):
            for cost, eighths in enumerate((0, 4, 2, -2, 1, -1, 3, -3)):
                out = (self._placement.loop_side or join.side) * cmath.exp(0.25j * math.pi * eighths)
                rim = centre + out * polyline(centre, centre + out * far).intersection(body).length
                wing, lift = out * 1j * self._style.head_width * growth, out * reach * growth * 4 / 3
                loop = bezier(
                    rim - 0.7 * wing,
                    rim - 2.6 * wing + lift,
                    rim + 2.6 * wing + lift,
                    rim + 0.7 * wing,
                    steps=32,
                )
                yield (growth - 1) * 10 + cost / 2, [centre, *loop, centre]

    def _zones_of(self, join: Join, line: shapely.LineString) -> list[BaseGeometry]:
        zones = join.tail_tip.zone(line, self._style), join.head_tip.zone(line.reverse(), self._style)
        return [zone for zone in zones if zone]

    def _cost(self, join: Join, line: shapely.LineString) -> float:
        style = self._style
        zones = self._zones_of(join, line)
        whole = shapely.GeometryCollection([line, *zones])
        extent = Box.around([self._extent, Box(*whole.bounds)])
        marks = join.tail_tip.reach(style) + join.head_tip.reach(style)
        if extent.width > self._room[0] + 0.1 or extent.height > self._room[1] + 0.1:
            return 3 * _FAULT
        if line.length < marks + style.head_length / 3:
            return 3 * _FAULT
        for near in self._tree.query(whole, "dwithin", style.clearance):
            name = self._names[near]
            if name not in (join.tail, join.head) or self._network.parts[name].is_container:
                return 2 * _FAULT
        if shapely.dwithin(self._zones, whole, self._apart).any():
            return _FAULT
        met = [index for index, other in self._lines.items() if other.distance(whole) < self._apart]
        near_lines = [self._lines[index] for index in met]
        if any(zone.distance(other) < self._apart for zone in zones for other in near_lines):
            return _FAULT
        if near_lines or self._borders:
            shared = shapely.intersection([*near_lines, *self._borders], line.buffer(self._apart, 2))
            if shapely.length(shapely.get_parts(shared)).max(initial=0) > 4.5 * self._apart:
                return _FAULT
        if not all(line.intersects(other) for other in near_lines):
            return _FAULT  # it touches without crossing, which feels like a fork
        pictured = self._pictured(join)
        return _CROSSING * sum(
            not pictured.crosses(self._pictured(self._network.joins[index])) for index in met
        )

    def _pictured(self, join: Join) -> shapely.LineString:
        """Empty for a line that the picture bends."""
        ends = [self._network.parts[end].box.centre for end in (join.tail, join.head)]
        return shapely.LineString([] if join.bow else ends)


def _outside(points: list[complex], ends: BaseGeometry) -> shapely.LineString | None:
    pieces = shapely.get_parts(polyline(*points).difference(ends))
    return max((piece for piece in pieces if piece.length), key=lambda piece: piece.length, default=None)
