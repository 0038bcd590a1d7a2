"""A sequence diagram: lifelines, the messages between them in time, and the frames round those."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from diagator.importers.drawing.places import (
    ShapeIndex,
    area_in,
    area_of,
    clusters,
    in_reading_order,
    line_of,
    spot,
    text_of,
)
from diagator.importers.drawing.scene import Connector, Drawing, Part, Use
from diagator.model.diagram import (
    FRAGMENT_HEADING,
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Fragment,
    Kind,
    LineStyle,
    Node,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box


@dataclass(eq=False)
class _Lifeline:
    name: str
    head: Box
    x: float
    bottom: float
    shape: Shape
    drawn_by: list[Part | Connector]


def sequence_in(drawing: Drawing) -> Diagram | None:
    em = drawing.em
    lifelines = sorted(_lifelines(drawing), key=lambda lifeline: lifeline.x)
    if len(lifelines) < 2:
        return None
    used = {element for lifeline in lifelines for element in lifeline.drawn_by}
    arrows = [line for line in drawing.connectors if not line.is_plain and line not in used]
    xs = [lifeline.x for lifeline in lifelines]

    def lifeline_at(x: float, y: float) -> int | None:
        after = bisect_left(xs, x)
        for n in sorted({max(after - 1, 0), min(after, len(xs) - 1)}, key=lambda n: abs(xs[n] - x)):
            head = lifelines[n].head
            is_created = head.padded(em).holds((x, y))
            if is_created or (abs(xs[n] - x) < 2 * em and head.top < y < lifelines[n].bottom + 2 * em):
                return n
        return None

    plain = ShapeIndex([line for line in drawing.connectors if line.is_plain and line not in used], line_of)
    for line in arrows:
        if line.tips[1].is_bare:
            line.path, line.tips = line.path[::-1], (line.tips[1], line.tips[0])
        for _ in range(2 * line.tips[0].is_bare):  # a message to oneself may be drawn as three lines
            before = [piece.path[::way] for piece in plain.near(spot(line.path[0]), 1) for way in (1, -1)]
            before = [
                path
                for path in before
                if math.dist(path[-1], line.path[0]) < 1 < math.dist(path[0], line.path[1])
            ]
            line.path = (*before[0][:-1], *line.path) if before else line.path
    ends = {line: (lifeline_at(*line.path[0]), lifeline_at(*line.path[-1])) for line in arrows}
    messages = sorted((line for line in arrows if None not in ends[line]), key=_time)
    below_heads = [m for m in messages if all(lifelines[n or 0].head.bottom < _time(m) for n in ends[m])]
    if 2 * len(below_heads) <= len(arrows):
        return None
    names, last = {lifeline.name for lifeline in lifelines}, _time(messages[-1])
    words = [part for part in drawing.parts if part.label and part not in used]
    # A participant may be named again at the foot.
    words = [part for part in words if part.label not in names or part.box.top < last]
    fragments = _fragments(drawing, words, [_time(line) for line in messages])
    labels = _labels(messages, words, em)
    edges = []
    for order, line in enumerate(messages):
        source, target = ends[line]
        edge = Edge(
            f"n{(source or 0) + 1}",
            f"n{(target or 0) + 1}",
            labels[line],
            Arrow.BOTH if all(tip.head for tip in line.tips) else Arrow.FORWARD,
            line.path,
            order,
            Doubt.MARK if any(tip.is_strange and not tip.head for tip in line.tips) else None,
            line=LineStyle.DASHED if line.is_dashed else LineStyle.SOLID,
        )
        edges.append(edge)
    lost = [line for line in arrows if None in ends[line]]
    notes = [Text(part.label, part.seen_box) for part in words]
    notes += [Text(text, line.box) for line in lost for _, text in line.labels]
    return Diagram(
        nodes=tuple(Node(f"n{n}", ll.name, ll.shape, ll.head) for n, ll in enumerate(lifelines, 1)),
        edges=tuple(edges),
        kind=Kind.SEQUENCE,
        notes=tuple(notes),
        doubts=tuple(DoubtedPlace(Unexplained.LOOSE_LINE, line.box.padded(em / 2)) for line in lost),
        fragments=tuple(fragments),
    )


def _time(line: Connector) -> float:
    return line.box.top


def _lifelines(drawing: Drawing) -> list[_Lifeline]:
    em = drawing.em
    found = [
        _Lifeline(p.label, p.lettering.frame or p.box, p.box.centre[0], p.box.bottom, Shape.RECTANGLE, [p])
        for p in drawing.parts
        if p.use is Use.LIFELINE
    ]
    plumb = [line for line in drawing.connectors if line.is_plain and line.box.width < 0.03 * line.box.height]
    level = ShapeIndex(
        [line for line in drawing.connectors if line.is_plain and line.box.height < 2], line_of
    )
    plumb = [  # and not the side of a frame
        line
        for line in plumb
        if not any(
            math.dist(end, line.box[:2]) < 2 for top in level.near(spot(line.box[:2]), 2) for end in top.path
        )
    ]
    bars = [
        p for p in drawing.parts if not p.label and not p.is_words and p.box.width < min(2 * em, p.box.height)
    ]
    pieces = ShapeIndex[Part | Connector]([*plumb, *bars], lambda piece: area_in(piece.box))
    pairs = ((piece, other) for piece in plumb for other in pieces.near(pieces.geometry[piece], 2))
    parts = ShapeIndex([part for part in drawing.parts if part.use is None], area_of)
    for column in clusters(pieces.things, pairs):  # a lifeline may be drawn in pieces, between its bars
        lines = [piece for piece in column if isinstance(piece, Connector)]
        box = Box.around(piece.box for piece in column)
        if not lines or box.height < 4 * em:
            continue
        x = lines[0].box.centre[0]
        head, foot = (_name_at(x, y, way, parts, em) for y, way in ((box.top, -1), (box.bottom, 1)))
        if not text_of(head) or (text_of(foot) not in ("", text_of(head)) and not lines[0].is_dashed):
            continue
        repeated = foot if text_of(foot) == text_of(head) else []
        shape = max(head, key=lambda part: part.box.area).shape
        place = Box.around(part.seen_box for part in head)
        found.append(_Lifeline(text_of(head), place, x, box.bottom, shape, [*column, *head, *repeated]))
    return found


def _name_at(x: float, y: float, way: int, parts: ShapeIndex[Part], em: float) -> list[Part]:
    """The box, or the stick figure's caption, at a lifeline's top (-1) or foot (1)."""
    reach = Box(x, min(y, y + way * 5 * em), x, max(y, y + way * 5 * em))
    near = [
        part
        for part in parts.near(area_in(reach))
        if way * (part.seen_box.centre[1] - y) > -em or part.box.holds((x, y))
    ]
    near = [part for part in near if abs(part.seen_box.centre[0] - x) < em + part.seen_box.width / 5]
    near.sort(key=lambda part: part.seen_box.gap(Box(x, y, x, y)))
    for part in near:
        if not part.is_words and part.box.gap(Box(x, y, x, y)) < em:
            within = (other for other in parts.near(area_of(part)) if part.box.holds(other.seen_box.centre))
            held = [other for other in within if other.is_words or other is part]
            if text_of(held):
                return held
    return [part for part in near if part.label and part.seen_box.gap(Box(x, y, x, y)) < 3.5 * em][:1]


def _labels(messages: list[Connector], words: list[Part], em: float) -> dict[Connector, str]:
    """Takes from `words` those that stand over a message, or beside a message to oneself."""
    index = ShapeIndex(messages, lambda line: area_in(line.box))
    taken: dict[Connector, list[Part]] = {line: [] for line in messages}
    for part in (part for part in words if part.is_words):

        def distance(line: Connector, box: Box = part.seen_box) -> float:
            return line.box.gap(box) + 1.5 * em * (box.centre[1] > line.box.bottom + em / 4)

        free = [line for line in index.near(area_in(part.seen_box), 2 * em) if not line.labels]
        if free:
            taken[min(free, key=distance)].append(part)
    gone = {part for parts in taken.values() for part in parts}
    words[:] = [part for part in words if part not in gone]
    return {
        line: text_of(parts) or "\n".join(text for _, text in sorted(line.labels))
        for line, parts in taken.items()
    }


def _fragments(drawing: Drawing, words: list[Part], times: list[float]) -> list[Fragment]:
    """Takes from `words` each operator and guard."""
    em = drawing.em
    sides = ShapeIndex([line for line in drawing.connectors if line.is_plain], lambda line: area_in(line.box))
    frames = ShapeIndex(
        [p for p in drawing.parts if not p.is_words and p.box.width > 6 * em], lambda p: area_in(p.box)
    )
    guards = ShapeIndex(
        [part for part in words if part.label.startswith("[")], lambda part: area_in(part.seen_box)
    )
    fragments, taken = [], set[Part]()
    for tab in words:
        named = FRAGMENT_HEADING.fullmatch(tab.label)
        box = _frame_of(tab, frames, sides, em) if named else None
        if named is None or box is None:
            continue
        taken.add(tab)
        operator = named[1].lower()
        cuts = {
            line.box.top
            for line in sides.near(area_in(box))
            if line.box.height < 2
            and abs(line.box.left - box.left) + abs(line.box.right - box.right) < 2 * em
            and box.top + em < line.box.top < box.bottom - em
        }
        tops = [box.top, *sorted(cuts)]
        for top, bottom in zip(tops, [*tops[1:], box.bottom], strict=True):
            band = Box(box.left, top, box.right, min(top + 2.5 * em, bottom))
            near = [p for p in guards.near(area_in(band)) if p not in taken and band.holds(p.seen_box.centre)]
            guard = in_reading_order(near)[0][:1] if near else []
            taken.update(guard)
            text = " ".join([named[2] if top == box.top else "", *(part.label for part in guard)])
            first, last = bisect_left(times, top), bisect_right(times, bottom) - 1
            name = "else" if operator == "alt" and top > box.top else operator
            if first <= last:
                fragments.append(Fragment(name, " ".join(text.split()).strip("[] "), first, last))
    words[:] = [part for part in words if part not in taken]
    return sorted(fragments, key=lambda fragment: (fragment.first, -fragment.last))


def _frame_of(tab: Part, frames: ShapeIndex[Part], sides: ShapeIndex[Connector], em: float) -> Box | None:
    """The frame in whose top left corner the operator stands. It may be four separate lines."""
    if tab.use is Use.FRAME:
        return tab.box
    corner = spot(tab.words_box[:2])
    boxes = [frame.box for frame in frames.near(corner, em) if frame.box.height > 3 * em]
    lines = [line.box for line in sides.near(corner, 2.5 * em)]
    boxes += [
        Box.around([top, side])
        for top in lines
        for side in lines
        if top.width > 6 * em
        and side.height > 3 * em
        and abs(top.left - side.left) + abs(top.top - side.top) < 3
    ]
    cornered = [box for box in boxes if corner.distance(spot(box[:2])) < 3 * em]
    return max(cornered, key=lambda box: box.area, default=None)
