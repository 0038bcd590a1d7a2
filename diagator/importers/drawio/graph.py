"""A page's cells as the graph that a sighted reader sees."""

from dataclasses import replace

from diagator.importers.drawio.cells import Cell
from diagator.importers.drawio.places import Places, Segments
from diagator.importers.drawio.routes import as_line, route
from diagator.importers.drawio.shapes import nested, shapes_among
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Node,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box, Point

_NODE_REACH = 16  # how near a loose end must come to count as touching
_LINE_REACH = 8
_LABEL_REACH = 24
_LONGEST_CHAIN = 16  # of lines that end on lines
_HEADS = ("classic", "block", "open", "async", "halfCircle", "doubleBlock")  # not crow's feet or diamonds


def diagram_of(cells: list[Cell]) -> Diagram:
    cells = [as_line(cell) for cell in cells]
    lines = [
        cell for cell in cells if cell.is_edge and cell.style.get("strokeColor") != "none" or _is_block(cell)
    ]
    glued = {end for line in lines for end in line.ends if end}
    shapes = shapes_among(cells, glued)
    nodes = nested(shapes.nodes, {shapes.node_of[end] for end in glued if end in shapes.node_of})
    boxes = {cell.id: cell.box for cell in cells if not cell.is_edge}
    wiring = _Wiring(lines, nodes, shapes.node_of, boxes)
    edges: dict[int, Edge] = {}
    notes: list[Text] = []
    doubts: list[DoubtedPlace] = []
    start = None
    for number, line in enumerate(lines):
        tail, head, arrow = _direction(line)
        path = wiring.paths[number][:: head - tail]
        source, target = wiring.node_at(number, tail), wiring.node_at(number, head)
        if source and target:
            guessed = wiring.ends_on_line(number) and arrow is not Arrow.FORWARD
            edges[number] = Edge(
                source, target, _label(line), arrow, path, doubt=Doubt.CONNECTION if guessed else None
            )
            continue
        if _label(line):
            notes.append(Text(_label(line), _around(path)))
        if target and arrow is Arrow.FORWARD:  # an arrow from nowhere shows where to begin
            start = start or target
        elif (source or target) and (place := _around(path[-1:] if source else path[:1])):
            doubts.append(DoubtedPlace(Unexplained.LOOSE_LINE, place))
    linked = {end for edge in edges.values() for end in (edge.source, edge.target)} | {start}
    loose = [node for node in nodes if node.id not in linked and not node.members]
    words = [Text(node.label, node.box) for node in loose if node.shape is Shape.TEXT and node.label]
    notes += _label_lines(edges, words, wiring.segments)
    unseen = {node.id for node in loose if node.shape is Shape.TEXT or not node.label}
    nodes = [replace(node, role=_entered(node.role)) if node.id == start else node for node in nodes]
    kept = (node for node in nodes if node.id not in unseen)
    return Diagram(
        nodes=tuple(
            replace(node, members=tuple(m for m in node.members if m not in unseen)) for node in kept
        ),
        edges=tuple(edges.values()),
        start=start,
        notes=tuple(notes),
        doubts=tuple(doubts),
    )


def _label_lines(edges: dict[int, Edge], words: list[Text], segments: Segments) -> list[Text]:
    """Gives loose words to the unlabelled lines beside them, nearest first. Returns those left over."""
    left = dict(enumerate(words))
    pairs = [
        (*near, n) for n, text in left.items() if text.box for near in segments.near(text.box, _LABEL_REACH)
    ]
    for _, line, n in sorted(pairs):
        if n in left and line in edges and not edges[line].label:
            edges[line] = replace(edges[line], label=left.pop(n).text)
    return list(left.values())


def _entered(role: Role | None) -> Role:
    return Role.INITIAL_ACCEPTING if role is Role.ACCEPTING else Role.INITIAL


def _is_block(cell: Cell) -> bool:
    return cell.is_edge and cell.shape in ("flexArrow", "arrow")


def _around(points: tuple[Point, ...]) -> Box | None:
    return Box.around(Box(*point, *point) for point in points).padded(_LINE_REACH) if points else None


def _label(line: Cell) -> str:
    """Its own words and those pinned along it, from its source to its target."""
    placed = sorted([(0.0, line.label), *((child.box.left, child.label) for child in line.children)])
    return "\n".join(label for _, label in placed if label)


def _direction(line: Cell) -> tuple[int, int, Arrow]:
    """Which of its ends, 0 or 1, is the tail and which the head."""
    at_start = line.style.get("startArrow", "none").startswith(_HEADS)
    at_end = line.style.get("endArrow", "none" if line.shape == "link" else "classic").startswith(_HEADS)
    if at_start == at_end:
        return 0, 1, Arrow.BOTH if at_end else Arrow.NONE
    return int(at_start), int(at_end), Arrow.FORWARD


class _Wiring:
    """Which node each end of each line leads to."""

    def __init__(
        self, lines: list[Cell], nodes: list[Node], node_of: dict[str, str], boxes: dict[str, Box]
    ) -> None:
        self._lines, self._node_of, self._places = lines, node_of, Places(nodes)
        self._numbers = {line.id: number for number, line in enumerate(lines)}
        self.paths = [route(line, *(boxes.get(end or "") for end in line.ends)) for line in lines]
        self.segments = Segments(self.paths)
        self._touches = [(self._touch(number, 0), self._touch(number, 1)) for number in range(len(lines))]

    def ends_on_line(self, number: int) -> bool:
        return any(isinstance(touch, int) for touch in self._touches[number])

    def node_at(self, number: int, end: int) -> str | None:
        """A line that ends on another goes on to its target; one that starts on another, from its source."""
        onward = end == _direction(self._lines[number])[1]
        for _ in range(_LONGEST_CHAIN):
            touch = self._touches[number][end]
            if not isinstance(touch, int):
                return touch
            tail, head, _ = _direction(self._lines[touch])
            number, end = touch, head if onward else tail
        return None

    def _touch(self, number: int, end: int) -> str | int | None:
        """A node's id, or another line's number."""
        line = self._lines[number]
        glued, point = line.ends[end] or "", line.loose_ends[end]
        if glued in self._node_of or glued in self._numbers:
            return self._node_of.get(glued, self._numbers.get(glued))
        if point is None:
            return None
        if node := self._places.touched(*point, _LINE_REACH):
            return node.id
        for _, other in self.segments.near(Box(*point, *point), _LINE_REACH):
            if other != number:
                return other
        node = self._places.touched(*point, _NODE_REACH * (2 if _is_block(line) else 1))
        return node.id if node else None
