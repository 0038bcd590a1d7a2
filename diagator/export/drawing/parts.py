"""The shapes and lines that are to be drawn, measured but not yet placed."""

import cmath
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

import shapely

from diagator.export.drawing.marks import DrawnEnd
from diagator.export.drawing.scene import BLACK, Style, TextBlock, disc
from diagator.export.drawing.shapes import Form, form
from diagator.export.subject import Subject
from diagator.kinds.notation import ACCEPTING_ROLES, INITIAL_ROLES
from diagator.model.diagram import Arrow, Edge, LineStyle, Node, Role, Shape
from diagator.model.geometry import Box

_CURVED = 0.08  # a line that strays this share of its length from the straight


class Pen(Protocol):
    """What differs between print and braille."""

    style: Style

    def words(self, text: str) -> TextBlock: ...
    def name(self, node: Node) -> TextBlock: ...
    def shape(self, node: Node) -> Shape: ...
    def fill(self, node: Node) -> str | None: ...
    def colour(self, edge: Edge) -> str: ...


@dataclass(frozen=True)
class DrawnNode:
    id: str
    block: TextBlock | None  # none for the unseen point that an initial arrow comes from
    form: Form
    box: Box  # in the picture
    container: str | None = None
    is_container: bool = False
    node: str | None = None
    fill: str | None = None
    is_outlined: bool = True


@dataclass(frozen=True)
class Join:
    tail: str
    head: str
    tail_tip: DrawnEnd = field(default_factory=DrawnEnd)
    head_tip: DrawnEnd = field(default_factory=DrawnEnd)
    label: TextBlock | None = None
    is_dashed: bool = False
    colour: str = BLACK
    edge: int | None = None
    bow: float = 0  # how far the pictured line strays to its right, as a share of its length
    side: complex = -1j  # where a line from a part to itself goes

    @property
    def is_loop(self) -> bool:
        return self.tail == self.head


@dataclass(frozen=True)
class Network:
    parts: dict[str, DrawnNode]
    joins: list[Join]
    slack: float = 1  # how much longer than the least its lines are to be

    def around(self, part: str) -> Iterator[str]:
        """Its containers, from the innermost."""
        while container := self.parts[part].container:
            yield (part := container)


@dataclass(frozen=True)
class Arrangement:
    bodies: dict[str, shapely.Polygon]  # a container's is its border
    centres: dict[str, complex]  # of each part's words
    curves: dict[int, list[complex]] = field(default_factory=dict)  # by join, where the layout has them
    labels: dict[int, complex] = field(default_factory=dict)
    loop_side: complex | None = None  # where it kept room, if not on each join's own side


def join_of(subject: Subject, index: int, pen: Pen) -> Join:
    edge = subject.diagram.edges[index]
    tail, label, head = (pen.words(text) if text else None for text in subject.edge_texts(edge))
    return Join(
        edge.source,
        edge.target,
        DrawnEnd.of(edge.source_end.mark, edge.arrow is Arrow.BOTH, tail),
        DrawnEnd.of(edge.target_end.mark, edge.arrow is not Arrow.NONE, head),
        label,
        edge.line is LineStyle.DASHED,
        pen.colour(edge),
        index,
    )


def part_of(node: Node, pen: Pen, box: Box, extra: float = 0) -> DrawnNode:
    block, shape = pen.name(node), Shape.RECTANGLE if node.members else pen.shape(node)
    is_dot = pen.fill(node) == BLACK  # where the flow starts or ends
    is_double = node.role in ACCEPTING_ROLES or (is_dot and node.role is Role.END)
    extra -= is_dot * pen.style.padding
    outline = form(shape, block.width, block.height, pen.style, is_double, extra)
    is_outlined = shape is not Shape.TEXT or not node.label.strip()
    return DrawnNode(node.id, block, outline, box, node=node.id, fill=pen.fill(node), is_outlined=is_outlined)


def network_of(subject: Subject, pen: Pen, boxes: Mapping[str, Box], roomy: bool = False) -> Network:
    """With `roomy`, lines are longer, and a shape grows with the number of lines that meet it."""
    edges = subject.diagram.edges
    meeting = Counter(end for edge in edges for end in (edge.source, edge.target))
    parts = {}
    for node in subject.nodes:
        extra = roomy * max(meeting[node.id] - 3, 0) * pen.style.head_width / 4
        container = subject.graph.container_of.get(node.id)
        parts[node.id] = replace(
            part_of(node, pen, boxes[node.id], extra),
            container=container.id if container else None,
            is_container=bool(subject.inside.get(node.id)),
        )
    taken: dict[str, list[complex]] = defaultdict(list)  # the directions in which lines leave each part
    for edge in edges:
        if way := complex(*boxes[edge.target].centre) - complex(*boxes[edge.source].centre):
            taken[edge.source].append(way)
            taken[edge.target].append(-way)
    joins = [replace(join_of(subject, n, pen), bow=_bow(edge)) for n, edge in enumerate(edges)]
    for node in subject.nodes:
        if node.role in INITIAL_ROLES:
            side, box = _free_side(taken[node.id], (-1, -1j, 1j, 1)), boxes[node.id]
            before = box.shifted(side.real * box.width, side.imag * box.height)
            point = DrawnNode(f"\0{node.id}", None, Form(disc(0, 0.1)), before, parts[node.id].container)
            parts[point.id] = point
            joins.append(Join(point.id, node.id, head_tip=DrawnEnd.of(None, has_head=True)))
    for index, join in enumerate(joins):
        if join.is_loop:
            joins[index] = replace(join, side=_free_side(taken[join.tail], (-1j, 1j, 1, -1)))
    return Network(parts, joins, 1.6 if roomy else 1)


def _free_side(taken: list[complex], sides: tuple[complex, ...]) -> complex:
    """The first side with room for one more line, which takes it."""
    side = max(sides, key=lambda side: min([1.2, *(abs(cmath.phase(way / side)) for way in taken)]))
    taken.append(side)
    return side


def _bow(edge: Edge) -> float:
    points = [complex(*point) for point in edge.path]
    if len(points) < 3 or points[0] == points[-1]:
        return 0
    bow = max((((point - points[0]) / (points[-1] - points[0])).imag for point in points), key=abs)
    return bow if abs(bow) > _CURVED else 0
