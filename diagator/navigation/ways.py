"""The ways out of each node, in an order that is fixed for the diagram."""

from dataclasses import dataclass

from diagator.model.diagram import Arrow, Diagram, Edge, Node

_YES = {"yes", "y", "true", "t", "ใช่", "จริง"}
_NO = {"no", "n", "false", "f", "ไม่", "ไม่ใช่", "เท็จ", "ไม่จริง"}


@dataclass(frozen=True, slots=True, eq=False)
class Way:
    """One step: along an edge or, with no edge, from a container to a member."""

    origin: Node
    node: Node
    edge: Edge | None = None
    index: int | None = None  # of the edge in the diagram, since parallel edges may be equal

    @property
    def is_plain(self) -> bool:
        return self.edge is not None and self.edge.arrow is Arrow.NONE

    @property
    def is_arrow(self) -> bool:
        return self.edge is not None and self.edge.arrow is not Arrow.NONE

    @property
    def stays(self) -> bool:
        return self.origin.id == self.node.id

    @property
    def label(self) -> str:
        return self.edge.label.strip() if self.edge else ""


def reading_order(nodes: tuple[Node, ...]) -> dict[str, int]:
    """Each id's rank: rows from the top, each from the left; then those with no box, as stored."""
    placed = sorted(((node.box, node) for node in nodes if node.box), key=lambda pair: pair[0].top)
    keyed: list[tuple[int, float, int, str]] = []
    row, row_end = 0, float("-inf")
    for box, node in placed:
        # A row ends at the highest middle in it, so that one tall node does not swallow the rows beside it.
        if box.top > row_end:
            row, row_end = row + 1, box.centre[1]
        row_end = min(row_end, box.centre[1])
        keyed.append((row, box.left, len(keyed), node.id))
    ids = [key[-1] for key in sorted(keyed)] + [node.id for node in nodes if not node.box]
    return {node: rank for rank, node in enumerate(ids)}


def find_ways_out(diagram: Diagram, rank: dict[str, int]) -> dict[str, tuple[Way, ...]]:
    ways: dict[str, list[Way]] = {node.id: [] for node in diagram.nodes}
    for index, edge in enumerate(diagram.edges):
        source, target = diagram.by_id[edge.source], diagram.by_id[edge.target]
        ways[source.id].append(Way(source, target, edge, index))
        if edge.arrow is not Arrow.FORWARD and source is not target:
            ways[target.id].append(Way(target, source, edge, index))
    for node in diagram.nodes:
        ways[node.id] += [Way(node, diagram.by_id[member]) for member in node.members]

    def precedence(way: Way) -> tuple[bool, float, bool, int, int]:
        answer = way.label.casefold().strip("[]().: ")
        return (
            way.edge is None,
            way.edge.order if way.edge and way.edge.order is not None else float("inf"),
            way.stays,
            (answer in _NO) - (answer in _YES),
            rank[way.node.id],
        )

    return {node: tuple(sorted(found, key=precedence)) for node, found in ways.items()}
