"""Shares a diagram out over as few sheets as can be read, joined by numbered connectors."""

from dataclasses import dataclass

from diagator.errors import LimitError
from diagator.export import braille
from diagator.export.subject import ACCEPTING, INITIAL, Subject
from diagator.export.tactile.ink import Drawing
from diagator.export.tactile.keys import Keys
from diagator.export.tactile.layout import Join, Part, draw
from diagator.limits import MAX_TACTILE_NODES
from diagator.model.diagram import Arrow, Node, Shape
from diagator.navigation.ways import Way

DRAWN_SHAPES = (Shape.ROUNDED, Shape.ELLIPSE, Shape.DIAMOND, Shape.PARALLELOGRAM, Shape.HEXAGON)
_KEY_CELLS = 2
_LONGEST_LABELS = (9, 6, 4, _KEY_CELLS)  # in cells: what is tried, until the drawing fits
_MOST_PARTS = 30  # more never fit on one sheet
_STRIDE = 4


@dataclass(frozen=True)
class Sheet:
    nodes: list[Node]
    drawing: Drawing


class Plan:
    """The sheets of one diagram, and what their key must explain."""

    def __init__(self, subject: Subject, room: tuple[float, float], grade: int) -> None:
        if len(subject.nodes) > MAX_TACTILE_NODES:
            raise LimitError(
                f"{subject.title} has more than {MAX_TACTILE_NODES} nodes, too many for a tactile drawing. "
                "Export it as braille text instead."
            )
        self._subject, self._room = subject, room
        words = subject.words
        texts: dict[Node | str, str] = {
            node: words.text(node.label) or words.name(node) for node in subject.nodes
        }
        texts |= {words.text(way.label): words.text(way.label) for way in subject.atlas.edges}
        self._braille = dict(zip(texts, braille.translate(list(texts.values()), grade), strict=True))
        keys = Keys(self._braille.values())
        self._keys = {
            item: keys.new(text) for item, text in texts.items() if len(self._braille[item]) > _KEY_CELLS
        }
        self.sheets: list[Sheet] = []
        self.connectors: dict[Way, int] = {}
        self.keyed: dict[str, Node | str] = {}  # each key in use, and its node or edge label
        # A container is drawn wherever its members are, and needs a sheet of its own only for its edges.
        waiting = [node for node in subject.nodes if not node.members or self._edges_at([node])]
        while waiting:
            self._add_sheet(waiting[: self._most_that_fit(waiting)])
            waiting = waiting[len(self.sheets[-1].nodes) :]

    def _most_that_fit(self, waiting: list[Node]) -> int:
        if self._draw(waiting, _KEY_CELLS):
            return len(waiting)
        # In strides, and then back. One node more can make a sheet simpler, by taking in a connector's
        # far end, so a count that fails does not rule out the next.
        beyond = _STRIDE
        while beyond < len(waiting) and self._draw(waiting[:beyond], _KEY_CELLS):
            beyond += _STRIDE
        counts = range(min(beyond + 1, len(waiting) - 1), 0, -1)
        most = next((count for count in counts if self._draw(waiting[:count], _KEY_CELLS)), 0)
        if not most:
            raise LimitError(
                f"In {self._subject.title}, too many lines meet {self._subject.mention(waiting[0])} "
                "for a finger to tell them apart on one sheet. Try larger paper, or export braille text."
            )
        return most

    def _add_sheet(self, nodes: list[Node]) -> None:
        longest, drawing = next((n, found) for n in _LONGEST_LABELS if (found := self._draw(nodes, n)))
        self.sheets.append(Sheet(nodes, drawing))
        self.connectors = self._connectors_with(nodes)
        labels = [self._subject.words.text(way.label) for way in self._edges_at(nodes)]
        items: list[Node | str] = [*self._with_containers(nodes), *labels]
        self.keyed |= {self._keys[item]: item for item in items if len(self._braille[item]) > longest}

    def _edges_at(self, nodes: list[Node]) -> list[Way]:
        ids = {node.id for node in nodes}
        return [way for way in self._subject.atlas.edges if way.origin.id in ids or way.node.id in ids]

    def _connectors_with(self, nodes: list[Node]) -> dict[Way, int]:
        cut = [way for way in self._edges_at(nodes) if way.origin not in nodes or way.node not in nodes]
        return {way: number for number, way in enumerate(dict.fromkeys([*self.connectors, *cut]), 1)}

    def _with_containers(self, nodes: list[Node]) -> list[Node]:
        around = (outer for node in nodes for outer in self._subject.atlas.containers_around(node.id))
        return list(dict.fromkeys([*nodes, *map(self._subject.diagram.by_id.__getitem__, around)]))

    def _draw(self, nodes: list[Node], longest: int) -> Drawing | None:
        def name(node: Node) -> str:
            return f"n{self._subject.number[node.id]}"

        def written(item: Node | str) -> str:
            return self._keys[item] if len(self._braille[item]) > longest else self._braille[item]

        parts, joins = [], []
        for node in self._with_containers(nodes):
            container = self._subject.atlas.container_of.get(node.id)
            shape = str(node.shape) if node.shape in DRAWN_SHAPES and not node.members else "box"
            within = name(container) if container else None
            parts.append(
                Part(name(node), written(node), shape, node.role in ACCEPTING, within, bool(node.members))
            )
            if node.role in INITIAL:
                parts.append(Part(f"before_{name(node)}", ""))
                joins.append(Join(parts[-1].name, name(node)))
        connectors = self._connectors_with(nodes)
        for way in self._edges_at(nodes):
            if way in connectors:
                parts.append(Part(f"c{connectors[way]}", braille.number(connectors[way]), "invhouse"))
            tail, head = (name(end) if end in nodes else parts[-1].name for end in (way.origin, way.node))
            label = written(self._subject.words.text(way.label))
            joins.append(Join(tail, head, label, way.edge.arrow if way.edge else Arrow.NONE))
        too_many = len(parts) > _MOST_PARTS or len(joins) > 2 * _MOST_PARTS
        return None if too_many else draw(tuple(parts), tuple(joins), self._room)
