"""Places parts as the picture has them, moving them only as far as their new sizes need.

Along each axis, parts that are in line share a guide. Guides never change their order, so what was
above or left of something still is. Each pair of parts is kept apart along one axis or the other.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

import shapely
from shapely import affinity

from diagator.export.drawing.parts import Arrangement, DrawnNode, Join, Network
from diagator.export.drawing.scene import Style

Room = tuple[float, float]

_IN_LINE = 0.25  # of the smaller part's size, between two centres
_LEANINGS = (1, 2, 0.5, 5, 0.2, 100, 0.01)  # how much keeping apart sideways is preferred
_SQUASH = 0.6  # how far one axis may shrink against the other, where there is room


class _Span(NamedTuple):
    """A part along one axis: the guide of each side, and how far it reaches beyond."""

    low: int
    high: int
    before: float
    after: float


def placements(network: Network, style: Style, room: Room) -> Iterator[Arrangement]:
    """One for each of the style's spreads; none if the parts cannot fit the room."""
    for leaning in _LEANINGS:
        axes = [_Axis(network, style, axis) for axis in (0, 1)]
        if not _keep_apart(network, axes, style, leaning):
            return
        least = [axis.least() for axis in axes]
        if all(need <= side for need, side in zip(least, room, strict=True)):
            break
    else:
        return
    scale = _SQUASH * max(axis.zoom() for axis in axes)
    tried = []
    for spread in style.spreads:
        sizes = [
            min(max(need, min(axis.length * scale + axis.rims, 2.5 * need)) * spread, side)
            for axis, need, side in zip(axes, least, room, strict=True)
        ]
        if sizes not in tried:
            tried.append(sizes)
            yield _placement(network, style, axes, sizes)


def fits(network: Network, style: Style, room: Room) -> bool:
    return next(placements(network, style, room), None) is not None


def loop_reach(join: Join, style: Style) -> float:
    """How far a line from a part to itself stands out."""
    return (
        style.end_gap
        + 1.2 * style.head_length
        + max(tip.reach(style) for tip in (join.tail_tip, join.head_tip))
    )


class _Axis:
    def __init__(self, network: Network, style: Style, axis: int) -> None:
        self._network, self._axis = network, axis
        self.places: list[float] = []  # of each guide, in the picture
        guides = self._find_guides()
        self.spans = {
            part.id: _Span(guides[part.id, 0], guides[part.id, part.is_container], *self._reach(part, style))
            for part in network.parts.values()
        }
        self.length = self.places[-1] - self.places[0]
        self.rims = max(s.before for s in self.spans.values()) + max(s.after for s in self.spans.values())
        self._gaps: dict[tuple[int, int], float] = defaultdict(float)
        for first, second in pairwise(range(len(self.places))):
            self.require(first, second, 0.1)
        for part in network.parts.values():
            self._hold(part, style)

    def require(self, first: int, second: int, gap: float) -> None:
        if first < second:
            self._gaps[first, second] = max(self._gaps[first, second], gap)

    def least(self) -> float:
        starts, ends = self._rims()
        return max(place + end for place, end in zip(self._pushed_on(starts), ends, strict=True))

    def zoom(self) -> float:
        return (self.least() - self.rims) / self.length if self.length else 0

    def solve(self, size: float) -> list[float]:
        """The mean of two solutions, one pushed from each side, so that a symmetric picture stays so."""
        starts, ends = self._rims()
        earliest = self._pushed_on(starts)
        latest = self._pushed_back([size - end for end in ends])
        first, step = earliest[0], (latest[-1] - earliest[0]) / (self.length or 1)
        wished = [
            min(max(first + (place - self.places[0]) * step, early), late)
            for place, early, late in zip(self.places, earliest, latest, strict=True)
        ]
        return [(a + b) / 2 for a, b in zip(self._pushed_on(wished), self._pushed_back(wished), strict=True)]

    def _pushed_on(self, places: list[float]) -> list[float]:
        places = list(places)
        for (first, second), gap in sorted(self._gaps.items()):
            places[second] = max(places[second], places[first] + gap)
        return places

    def _pushed_back(self, places: list[float]) -> list[float]:
        places = list(places)
        for (first, second), gap in sorted(self._gaps.items(), reverse=True):
            places[first] = min(places[first], places[second] - gap)
        return places

    def _rims(self) -> tuple[list[float], list[float]]:
        starts, ends = [0.0] * len(self.places), [0.0] * len(self.places)
        for span in self.spans.values():
            starts[span.low] = max(starts[span.low], span.before)
            ends[span.high] = max(ends[span.high], span.after)
        return starts, ends

    def _sides(self, part: DrawnNode) -> list[float]:
        """A plain part's centre, or a container's two sides, stretched to hold its members."""
        if not part.is_container:
            return [part.box.centre[self._axis]]
        members = (other for other in self._network.parts.values() if other.container == part.id)
        inner = [side for member in members for side in self._sides(member)]
        return [min(part.box[self._axis], min(inner) - 1), max(part.box[self._axis + 2], max(inner) + 1)]

    def _find_guides(self) -> dict[tuple[str, int], int]:
        def in_line(a: DrawnNode, b: DrawnNode, axis: int) -> bool:
            size = min(part.box[axis + 2] - part.box[axis] for part in (a, b))
            return abs(a.box.centre[axis] - b.box.centre[axis]) <= _IN_LINE * size

        def shares(part: DrawnNode, other: DrawnNode) -> bool:
            plain = not (part.is_container or other.is_container)
            return plain and in_line(part, other, self._axis) and not in_line(part, other, 1 - self._axis)

        parts = self._network.parts
        sides = [(at, n, part.id) for part in parts.values() for n, at in enumerate(self._sides(part))]
        lines: list[list[tuple[float, int, str]]] = []
        for side in sorted(sides):
            if lines and all(shares(parts[side[2]], parts[other]) for _, _, other in lines[-1]):
                lines[-1].append(side)
            else:
                lines.append([side])
        self.places = [fmean(at for at, _, _ in line) for line in lines]
        return {(part, n): guide for guide, line in enumerate(lines) for _, n, part in line}

    def _reach(self, part: DrawnNode, style: Style) -> list[float]:
        sides = part.form.outline.bounds
        reach = [0.0, 0.0] if part.is_container else [-sides[self._axis], sides[self._axis + 2]]
        for join in self._network.joins:
            if join.is_loop and join.tail == part.id:
                words = (join.label.width, join.label.height)[self._axis] if join.label else 0
                if towards := (join.side.real, join.side.imag)[self._axis]:
                    reach[towards > 0] += loop_reach(join, style) + (words and words + style.clearance + 1)
                else:
                    reach = [max(side, words / 2) for side in reach]
        return reach

    def _hold(self, part: DrawnNode, style: Style) -> None:
        """Keeps a part inside its container, and under the container's name."""
        own = self.spans[part.id]
        if part.is_container and part.block and self._axis == 0:
            self.require(own.low, own.high, part.block.width + 2 * style.padding)
        if part.container:
            outer, name = self.spans[part.container], self._network.parts[part.container].block
            margin = style.shapes_apart
            heading = name.height + style.padding if name and self._axis else 0
            self.require(outer.low, own.low, own.before + margin + heading)
            self.require(own.high, outer.high, own.after + margin)


def _keep_apart(network: Network, axes: list[_Axis], style: Style, leaning: float) -> bool:
    """False if a container overlaps a part that it does not hold."""
    between: dict[frozenset[str], list[Join]] = defaultdict(list)
    for join in network.joins:
        between[frozenset((join.tail, join.head))].append(join)
    around = {part: set(network.around(part)) for part in network.parts}
    for a, b in combinations(network.parts, 2):
        if a in around[b] or b in around[a]:
            continue
        choices = []
        for number, axis in enumerate(axes):
            first, second = sorted((axis.spans[a], axis.spans[b]))
            if first.high < second.low:
                joins = between.get(frozenset((a, b)), [])
                gap = (
                    first.after + second.before + _gap(joins, number, style) * (network.slack if joins else 1)
                )
                pictured = axis.places[second.low] - axis.places[first.high]
                choices.append((pictured / gap * (1 if number else leaning), number, first, second, gap))
                low, high = sorted((network.parts[a].box, network.parts[b].box), key=lambda box: box[number])
                if low[number + 2] <= high[number]:  # plainly before the other, which a finger must feel
                    axis.require(first.high, second.low, style.shapes_apart / 2)
        if not choices:
            return False
        _, number, first, second, gap = max(choices)
        axes[number].require(first.high, second.low, gap)
    return True


def _gap(joins: list[Join], axis: int, style: Style) -> float:
    gap = style.shapes_apart + style.outline_width + 0.3
    for join in joins:
        tips = (join.tail_tip, join.head_tip)
        marks = sum(tip.reach(style) for tip in tips)
        blocks = [block for block in (join.label, *(tip.label for tip in tips)) if block]
        words = sum((block.width, block.height)[axis] + style.clearance for block in blocks)
        shaft = style.head_length * (2 if join.is_dashed else 0.7)
        gap = max(gap, style.shortest_line, marks + shaft + 2 * style.end_gap, words + 2.5 * style.clearance)
    return gap


def _placement(network: Network, style: Style, axes: list[_Axis], sizes: list[float]) -> Arrangement:
    xs, ys = (axis.solve(size) for axis, size in zip(axes, sizes, strict=True))
    bodies, centres = {}, {}
    for part in network.parts.values():
        across, down = (axis.spans[part.id] for axis in axes)
        x, y = xs[across.low], ys[down.low]
        if part.is_container and part.block:
            bodies[part.id] = shapely.box(x, y, xs[across.high], ys[down.high])
            x, y = x + style.padding + part.block.width / 2, y + style.padding + part.block.height / 2
        else:
            bodies[part.id] = affinity.translate(part.form.outline, x, y)
        centres[part.id] = complex(x, y)
    return Arrangement(bodies, centres)
