"""Which parts a reader sees as one node, and which nodes hold others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from diagator.importers.drawing.places import (
    ShapeIndex,
    area_in,
    area_of,
    clusters,
    end_of,
    in_reading_order,
    line_of,
    spot,
    text_of,
)
from diagator.importers.drawing.scene import Connector, Drawing, Part, Row, Use
from diagator.model.diagram import Role, Shape
from diagator.model.geometry import Box

_MEMBER = re.compile(r"\(.*\)|\w ?: ?\w|^[-+#~] ?\w|\n")  # as the lower part of a class box reads


@dataclass(eq=False)
class Unit:
    """A node in the making, or loose words."""

    part: Part  # the one that gives it its shape
    label: str
    area: BaseGeometry
    ids: list[str]
    members: list["Unit"] = field(default_factory=list)
    is_guessed: bool = False  # its name

    @property
    def is_words(self) -> bool:
        return self.part.is_words

    @property
    def box(self) -> Box:
        return self.part.seen_box

    def absorb(self, other: "Unit") -> None:
        self.ids += other.ids
        self.part.is_underlined |= other.part.is_underlined


def units_in(drawing: Drawing) -> tuple[list[Unit], list[Connector]]:
    """Also gives the connectors that are left, without those that only rule or decorate a shape."""
    grouping = _Grouping(drawing)
    if drawing.is_exact:
        grouping.find_members()
        return grouping.settled(), drawing.connectors
    grouping.merge_twins()
    grouping.find_members()
    grouping.settle_holders()
    grouping.merge_compartments()
    grouping.merge_icons()
    grouping.merge_trimmings()
    grouping.name_by_captions()
    return grouping.settled(), [line for line in drawing.connectors if line not in grouping.rules]


class _Grouping:
    def __init__(self, drawing: Drawing) -> None:
        self.em = drawing.em
        self.units = [
            Unit(part, part.label, area_of(part), [part.id, *part.aliases])
            for part in drawing.parts
            if part.label or not (part.is_words or part.use is Use.REMARK)
        ]
        self.lines = ShapeIndex(drawing.connectors, line_of)
        self.ends = ShapeIndex([(line, end) for line in drawing.connectors for end in (0, 1)], _spot_at)
        self.glued = {tip.glued for line in drawing.connectors for tip in line.tips}
        self.rules: set[Connector] = set()
        self.gone: set[Unit] = set()

    def left(self) -> list[Unit]:
        return [unit for unit in self.units if unit not in self.gone]

    def settled(self) -> list[Unit]:
        for unit in self.left():
            unit.members = [member for member in unit.members if member not in self.gone]
        return self.left()

    def merge(self, unit: Unit, others: list[Unit]) -> None:
        for other in others:
            unit.absorb(other)
            self.gone.add(other)

    def merge_twins(self) -> None:
        """A shape with its shadow, its fill with its outline, or one ring in another."""
        solids = ShapeIndex([unit for unit in self.units if not unit.is_words], _area)
        for outer in sorted(solids.things, key=lambda unit: -unit.box.area):
            for inner in solids.near(spot(outer.box.centre)):
                if inner is outer or {inner, outer} & self.gone or inner.box.area > outer.box.area:
                    continue
                if inner.label and outer.label and inner.label != outer.label:
                    continue
                gaps = [abs(a - b) for a, b in zip(inner.box, outer.box, strict=True)]
                is_ring = inner.part.shape is outer.part.shape is Shape.ELLIPSE and min(gaps) > 1
                is_ring &= (
                    max(gaps) < (0.35 if outer.box.width < 2 * self.em else 0.26) * outer.box.width
                    and max(gaps) - min(gaps) < 0.4 * self.em
                )
                if is_ring:
                    is_dot = _is_dark(inner.part) and not (inner.label or outer.label)
                    outer.part.role = (
                        Role.END if is_dot and outer.box.width < 3.5 * self.em else Role.ACCEPTING
                    )
                elif inner.box.overlap(outer.box) < 0.8 * outer.box.area or max(gaps) > 0.7 * self.em:
                    continue
                outer.part.fill = inner.part.fill or outer.part.fill
                outer.part.stroke = outer.part.stroke or inner.part.stroke
                if inner.label:
                    outer.label, outer.part.rows = inner.label, inner.part.rows
                    outer.part.shape = inner.part.shape
                self.merge(outer, [inner])

    def find_members(self) -> None:
        solids = ShapeIndex([unit for unit in self.left() if not unit.is_words], _area)
        for unit in self.left():
            holders = [other for other in solids.near(spot(unit.box.centre)) if _holds(other, unit)]
            if holders:
                min(holders, key=lambda holder: holder.box.area).members.append(unit)

    def settle_holders(self) -> None:
        for unit in sorted(self.left(), key=lambda unit: unit.box.area):
            if not unit.is_words:
                self._settle(unit)

    def _settle(self, holder: Unit) -> None:
        """Words and icons that only dress a shape become part of it. Anything more makes it a container."""
        for inner in [unit for unit in holder.members if _is_body(unit, holder, self.em)]:
            holder.label = holder.label or inner.label
            holder.members = [*(unit for unit in holder.members if unit is not inner), *inner.members]
            self.merge(holder, [inner])
        held = holder.members = [unit for unit in holder.members if unit not in self.gone]
        inside = self._lines_in(holder)
        rules = [line for line in inside if _rules_off(line, holder.box, self.em)]
        words = [unit for unit in held if unit.is_words]
        named = [unit for unit in held if not unit.is_words and (unit.label or unit.members)]
        is_table = bool(named) and _are_cells(
            [unit for unit in held if not unit.is_words], holder.box, self.em
        )
        joining = [line for line in inside if line not in rules and self._joins(line, held)]
        is_entered = sum(not self.glued.isdisjoint(unit.ids) for unit in held if unit.label) > 1
        if not (joining or (named and not is_table) or (is_entered and not rules and not is_table)):
            if holder.part.use is Use.PANEL and held and holder.label:
                return
            self.rules.update(line for line in inside if line.is_plain and not line.labels)
            is_ruled = any(line.box.width > line.box.height for line in rules)
            self._dress(holder, held, is_table=(is_table and len(named) + len(words) > 1) or is_ruled)
            return
        self.rules.update(rules)
        blank = [unit for unit in held if not (unit.label or unit.members or self._is_linked(unit))]
        self.gone.update(blank)
        free = [unit for unit in words if not self._is_linked(unit, rather=named)]
        free += [unit for unit in named if _is_heading(unit, holder.box) and not self._is_linked(unit)]
        titles = [unit for unit in free if not holder.label and self._may_title(unit, holder)]
        if titles:
            title = min(titles, key=lambda unit: (unit.box.top, unit.box.left))
            holder.label = title.label
            self.merge(holder, [title])

    def _may_title(self, unit: Unit, holder: Unit) -> bool:
        """Near the rim. Words by a line are its label, unless they stand where a title does."""
        box, whole, reach = unit.box, holder.box, 1.5 * self.em
        is_aligned = min(box.left - whole.left, abs(box.centre[0] - whole.centre[0])) < reach
        if is_aligned and box.top - whole.top < reach:
            return True
        lines = (line for line in self.lines.near(unit.area, self.em) if line not in self.rules)
        return holder.area.boundary.distance(unit.area) < reach and not (unit.is_words and any(lines))

    def _dress(self, holder: Unit, held: list[Unit], is_table: bool) -> None:
        for unit in held:
            unit.part.label = unit.label
        texts = [part for part in (holder.part, *(unit.part for unit in held)) if part.label]
        if held and not holder.part.rows:
            holder.label = text_of(texts) or holder.label
            if is_table and "\n" in holder.label:
                holder.part.shape, holder.part.rows = Shape.TABLE, _rows(texts)
        elif held:
            holder.label = "\n".join(filter(None, [holder.label, text_of(unit.part for unit in held)]))
        holder.members = []
        self.merge(holder, held)

    def _lines_in(self, unit: Unit) -> list[Connector]:
        room = unit.box.padded(0.3 * self.em)
        inside = (line for line in self.lines.near(unit.area) if all(map(room.holds, line.path)))
        return [line for line in inside if line not in self.rules and not line.is_implied]

    def _joins(self, line: Connector, held: list[Unit]) -> bool:
        """Whether it joins things that are named, as the strokes of an icon do not."""
        ends = shapely.multipoints([line.path[0], line.path[-1]])
        reach = (0.6 if line.is_plain else 2) * self.em
        touched = (unit for unit in held if unit.label and unit.area.distance(ends) < reach)
        return (not line.is_plain and len(held) > 1) or len(list(islice(touched, 2))) == 2

    def _is_linked(self, unit: Unit, rather: Sequence[Unit] = ()) -> bool:
        """An end that also touches one of `rather` is taken to be that one's."""
        reach = 0.6 * self.em
        ends = self.ends.near(unit.area, reach)
        ends = [
            end for end in ends if not any(other.area.distance(_spot_at(end)) < reach for other in rather)
        ]
        return not self.glued.isdisjoint(unit.ids) or any(
            line not in self.rules and not line.tips[end].glued for line, end in ends
        )

    def merge_compartments(self) -> None:
        """A class box is often two or three rectangles, one on top of the other."""
        boxes = [unit for unit in self.left() if unit.part.shape is Shape.RECTANGLE and not unit.members]
        index = ShapeIndex(boxes, _area)
        pairs = (
            (upper, lower)
            for upper in boxes
            for lower in index.near(upper.area, 3)
            if max(abs(upper.box.bottom - lower.box.top), abs(upper.box.left - lower.box.left)) < 3
            and abs(upper.box.right - lower.box.right) < 3
        )
        for stack in clusters(boxes, pairs):
            head, *rest = sorted(stack, key=lambda unit: unit.box.top)
            if head.label and 0 < len(rest) < 3 and any(not u.label or _MEMBER.search(u.label) for u in rest):
                head.label = "\n".join(unit.label for unit in (head, *rest) if unit.label)
                head.part.shape, head.part.outline = Shape.TABLE, ()
                self._widen(head, rest)

    def merge_icons(self) -> None:
        """Blank shapes that touch, or that were grouped, are one drawing."""
        blank = [unit for unit in self.left() if not unit.label and not unit.members]
        index = ShapeIndex(blank, _area)
        firsts = {unit.part.icon: unit for unit in blank}
        pairs = [(unit, other) for unit in blank for other in index.near(unit.area, self.em / 5)]
        pairs += [(unit, firsts[unit.part.icon]) for unit in blank if unit.part.icon]
        for pieces in clusters(blank, pairs):
            first, *rest = sorted(pieces, key=lambda unit: -unit.box.area)
            if rest:
                first.part.shape, first.part.outline = Shape.OTHER, ()
                self._widen(first, rest)

    def merge_trimmings(self) -> None:
        """A blank shape across a named one, such as a drum's lid, is part of it. So are its strokes."""
        named = ShapeIndex(
            [unit for unit in self.left() if unit.label and not unit.members and not unit.is_words], _area
        )
        for unit in self.left():
            for host in named.near(unit.area)[:1] if not (unit.label or unit.members) else []:
                if unit.box.area < host.box.area and unit.box.overlap(host.box) > 0.3 * unit.box.area:
                    host.area = shapely.union(host.area, unit.area)
                    self.merge(host, [unit])
        for host in (unit for unit in self.left() if not unit.members and not unit.is_words):
            strokes = (line for line in self.lines.near(host.area) if line.is_plain and not line.labels)
            room = Box(*host.area.bounds).padded(0.3 * self.em)
            self.rules.update(
                line for line in strokes if all(map(room.holds, line.path)) and not line.tips[0].glued
            )

    def _widen(self, unit: Unit, others: list[Unit]) -> None:
        unit.part.box = Box.around(piece.box for piece in (unit, *others))
        unit.area = area_in(unit.part.box)
        self.merge(unit, others)

    def _caption_cost(self, unit: Unit, caption: Unit) -> float | None:
        """None where the words are not in line with the shape, or sit closer to a line."""
        (x, y), (across, down) = unit.box.centre, caption.box.centre
        off = min(abs(x - across) / max(unit.box.width, caption.box.width, 1), abs(y - down) / self.em / 3)
        gap = unit.box.gap(caption.box)
        for line in self.lines.near(caption.area, self.em):
            ends_here = caption.area.distance(shapely.multipoints([line.path[0], line.path[-1]])) < self.em
            is_closer = self.lines.geometry[line].distance(caption.area) < min(gap, self.em / 2)
            if not line.labels and (unit.members or (is_closer and not ends_here)):
                return None
        return gap + 3 * off * self.em + self.em / 2 * (down < y) if off < 0.35 else None

    def name_by_captions(self) -> None:
        """A blank shape takes the words just beside it."""
        words = ShapeIndex([unit for unit in self.left() if unit.is_words], _area)
        pairs = [
            (cost, unit, caption)
            for unit in self.left()
            if not unit.label
            for caption in words.near(area_in(unit.box), 1.5 * self.em)
            if not (unit.members and unit.box.holds(caption.box.centre))
            and (cost := self._caption_cost(unit, caption)) is not None
        ]
        for _, unit, caption in sorted(pairs, key=lambda pair: pair[0]):
            if not unit.label and caption not in self.gone:
                unit.label = caption.label
                unit.is_guessed = unit.box.gap(caption.box) > self.em and not unit.part.picture
                if not unit.members:
                    unit.area = shapely.union(unit.area, caption.area)
                self.merge(unit, [caption])


def _area(unit: Unit) -> BaseGeometry:
    return unit.area


def _spot_at(end: tuple[Connector, int]) -> BaseGeometry:
    return spot(end_of(*end))


def _is_dark(part: Part) -> bool:
    return part.fill is not None and sum(part.fill) < 400


def _holds(holder: Unit, unit: Unit) -> bool:
    shared = holder.box.overlap(unit.box)
    if unit.is_words:
        return shared > 0.5 * min(unit.box.area, holder.box.area)
    return holder.box.area > 1.001 * unit.box.area and shared >= 0.85 * unit.box.area


def _rules_off(line: Connector, box: Box, em: float) -> bool:
    """Whether it divides the box, or runs along its side."""
    if not line.is_plain or line.labels or min(line.box.width, line.box.height) > 2:
        return False
    is_level = line.box.width > line.box.height
    if is_level:
        return line.box.width > box.width - 0.6 * em
    return line.box.bottom > box.bottom - 0.3 * em and line.box.top < box.top + 4 * em


def _are_cells(units: list[Unit], table: Box, em: float) -> bool:
    """Whether they tile a part of the box, from side to side."""
    whole = Box.around(unit.box for unit in units)
    is_tiled = sum(unit.box.area for unit in units) > 0.9 * whole.area or all(
        table.width - unit.box.width < 0.6 * em for unit in units
    )
    are_plain = all(unit.part.shape is Shape.RECTANGLE and not unit.members for unit in units)
    return are_plain and is_tiled and table.width - whole.width < 0.6 * em


def _is_body(unit: Unit, holder: Unit, em: float) -> bool:
    """A container's inner panel, below its title."""
    is_alone = not (unit.label and holder.label) and unit.box.area > 0.6 * holder.box.area
    return bool(unit.members) and is_alone and holder.box.width - unit.box.width < 0.3 * em


def _is_heading(unit: Unit, holder: Box) -> bool:
    """A band or tab that lies along the holder's top or left side."""
    return not unit.members and abs(unit.box.left - holder.left) + abs(unit.box.top - holder.top) < 4


def _rows(texts: list[Part]) -> tuple[Row, ...]:
    rows, line = [], 0
    for row in in_reading_order(texts):
        rows.append(Row(line, Box.around(part.words_box for part in row), tuple(part.id for part in row)))
        line += 1 + sum(part.label.count("\n") for part in row)
    return tuple(rows)
