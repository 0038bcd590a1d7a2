"""What each end of each connector meets. Authors glue about half, and not always to the right thing."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product
from operator import itemgetter

from shapely import LineString
from shapely.ops import nearest_points, substring

from diagator.importers.drawing.labels import PLAINLY_MULTIPLICITY
from diagator.importers.drawing.nodes import Unit
from diagator.importers.drawing.places import ShapeIndex, end_of, heading, length_of, line_of, spot
from diagator.importers.drawing.scene import Connector, Use
from diagator.model.diagram import Shape

# In ems.
_BESIDE = 1.5  # how far from an end a shape may lie, on any side
_AHEAD = 5  # and straight ahead of it
_SURE = 3
_LINE = 0.7


@dataclass(frozen=True)
class Touch:
    what: Unit | Connector | None = None
    cost: float = 0
    is_guessed: bool = False
    row: int | None = None


Touches = dict[Connector, tuple[Touch, Touch]]


def touches_of(lines: list[Connector], units: list[Unit], em: float) -> Touches:
    finder = _Finder(lines, units, em)
    touches = {line: finder.best_pair(line) for line in lines}
    linked = {touch.what for pair in touches.values() for touch in pair}
    result: Touches = {}
    met = {what for what in linked if isinstance(what, Connector)}
    for line, pair in touches.items():
        result |= {line: pair} if line in met else finder.cut_at_shapes(line, pair, linked)
    return result


class _Finder:
    def __init__(self, lines: list[Connector], units: list[Unit], em: float) -> None:
        self._em = em
        self._units = ShapeIndex(
            [unit for unit in units if unit.part.use is not Use.REMARK], lambda unit: unit.area
        )
        self._lines = ShapeIndex([line for line in lines if not line.is_implied], line_of)
        self._by_id: dict[str, Unit | Connector] = {line.id: line for line in lines}
        self._by_id |= {id_: unit for unit in self._units.things for id_ in unit.ids}

    def best_pair(self, line: Connector) -> tuple[Touch, Touch]:
        """Only a line that turns back on itself can be a loop."""
        may_loop = length_of(line.path) > 1.3 * math.dist(line.path[0], line.path[-1])
        may_loop |= line.tips[0].glued is not None and line.tips[0].glued == line.tips[1].glued
        nothing = Touch(cost=_AHEAD * 3 * self._em)
        choices = [[*self._choices(line, end)[:4], nothing] for end in (0, 1)]
        pairs = [(a, b) for a, b in product(*choices) if may_loop or a.what is None or a.what is not b.what]
        first, last = min(pairs, key=lambda pair: pair[0].cost + pair[1].cost)
        return self._with_row(first, line, 0), self._with_row(last, line, 1)

    def _choices(self, line: Connector, end: int) -> list[Touch]:
        em, point = self._em, spot(end_of(line, end))
        glued = self._by_id.get(line.tips[end].glued or "")
        if isinstance(glued, Connector) and glued is not line:
            return [Touch(glued)]
        if isinstance(glued, Unit) and glued.part.box.padded(_BESIDE * em).holds(end_of(line, end)):
            return [Touch(glued)]
        across, down = heading(line.path, end)
        length = 0 if line.is_implied else length_of(line.path)
        far = min(max(_AHEAD * em, length / 3 * (not line.is_plain)), 1.5 * (em + length))
        ray = LineString([end_of(line, end), (point.x + across * far, point.y + down * far)])
        slack = line.width / 2 + em / 4
        choices = [Touch(glued, _SURE * em)] if isinstance(glued, Unit) else []  # the glue may be stale
        for unit in self._units.near(ray, _BESIDE * em):
            rim = unit.area.boundary if unit.members else unit.area
            nearest = nearest_points(rim, point)[0]
            gap = point.distance(nearest)
            forward = (nearest.x - point.x) * across + (nearest.y - point.y) * down
            is_ahead = forward >= 0.5 * gap or (rim.distance(ray) < min(slack, gap) and forward > 0)
            limit = far if is_ahead and rim.distance(ray) < slack + gap / 3 else _BESIDE * em
            if unit.members or (line.is_plain and not is_ahead):
                limit = (2 if is_ahead else 0.7) * em
            if gap > limit or (unit.is_words and not is_ahead and gap > em / 2):
                continue
            cost = gap * (1 if is_ahead else 2) + 0.8 * em * unit.is_words
            cost += em * bool(unit.members) * (0.6 if gap < 1.5 else 1.4)  # a box just inside is likelier
            cost += 2 * em * (unit.is_words and self._labels(unit, line))
            choices.append(Touch(unit, cost, is_guessed=gap > _SURE * em))
        for other in self._lines.near(point, _LINE * em + line.width / 2):
            if other is not line and not line.is_implied:
                gap = self._lines.geometry[other].distance(point)
                apart = 4 * em if self._is_fan(line, end, other) else 0.2 * em + 2 * gap
                choices.append(Touch(other, apart))
        return sorted(choices, key=lambda touch: touch.cost)

    def _labels(self, words: Unit, line: Connector) -> bool:
        """Words beside a line's length are its label, and not what it points at."""
        path = LineString(line.path)
        return (
            bool(PLAINLY_MULTIPLICITY.fullmatch(words.label))
            or 0.05 < path.project(spot(words.box.centre), normalized=True) < 0.95
        )

    def _is_fan(self, line: Connector, end: int, other: Connector) -> bool:
        """Lines that spread from one place, or close in on it, are aimed at something there."""
        other_end = min((0, 1), key=lambda side: math.dist(end_of(other, side), end_of(line, end)))
        if math.dist(end_of(other, other_end), end_of(line, end)) > _BESIDE * self._em:
            return False
        here = line.tips[end].head, other.tips[other_end].head
        there = line.tips[1 - end].head, other.tips[1 - other_end].head
        (a, b), (c, d) = heading(line.path, end), heading(other.path, other_end)
        return all(here) or a * c + b * d > 0.2 or (all(there) and not any(here) and a * c + b * d > -0.9)

    def _with_row(self, touch: Touch, line: Connector, end: int) -> Touch:
        if not isinstance(touch.what, Unit) or touch.what.part.shape is not Shape.TABLE:
            return touch
        rows, glued = touch.what.part.rows, line.tips[end].glued
        return replace(touch, row=next((row.line for row in rows if row.line and glued in row.ids), None))

    def cut_at_shapes(
        self, line: Connector, pair: tuple[Touch, Touch], linked: set[Unit | Connector | None]
    ) -> Touches:
        """One line that is drawn behind a row of shapes joins each to the next."""
        path = LineString(line.path)
        ends = [touch.what for touch in pair if isinstance(touch.what, Unit)]
        if (len(ends) < 2 and line.is_plain) or line.labels or all(tip.glued for tip in line.tips):
            return {line: pair}
        crossed = [
            unit
            for unit in self._units.near(path)
            if unit not in linked
            and unit.part.fill
            and (unit.part.stroke or line.body)
            and not (unit.members or unit.is_words)
            and unit.box.area > 0.4 * min((end.box.area for end in ends), default=12 * self._em**2)
            and path.distance(spot(unit.box.centre)) < min(unit.box.width, unit.box.height) / 4
        ]
        if not crossed or len(crossed) + len(ends) < 2:
            return {line: pair}
        stops = sorted(
            ((path.project(spot(unit.box.centre)), Touch(unit)) for unit in crossed), key=itemgetter(0)
        )
        pieces: Touches = {}
        for (start, first), (stop, last) in pairwise([(0, pair[0]), *stops, (path.length, pair[1])]):
            points = tuple((x, y) for x, y in substring(path, start, stop).coords)
            if first.what and last.what:
                pieces[replace(line, path=(*points, points[-1]))] = first, last
        return pieces
