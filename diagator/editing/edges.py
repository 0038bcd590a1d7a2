"""Edits of edges. An edge that a person has set is no longer in doubt about what they set."""

import math
from dataclasses import replace
from typing import Any, Literal

from diagator.editing.items import loop_over, with_one_replaced
from diagator.model.diagram import Arrow, Diagram, Doubt, Edge
from diagator.model.geometry import Point
from diagator.navigation.ways import find_ways_out, reading_order

End = Literal["source", "target"]

_SPACING = 24  # between lines that join the same two nodes


def connect(diagram: Diagram, source: str, target: str, label: str = "") -> Diagram:
    """The new edge is the last. It has no head where none of the others has."""
    plain = bool(diagram.edges) and all(edge.arrow is Arrow.NONE for edge in diagram.edges)
    edge = Edge(
        source, target, label, Arrow.NONE if plain else Arrow.FORWARD, _clear_path(diagram, source, target)
    )
    return replace(diagram, edges=(*diagram.edges, edge))


def reverse(diagram: Diagram, index: int) -> Diagram:
    edge = diagram.edges[index]
    turned = {"source": edge.target, "target": edge.source, "path": edge.path[::-1], "order": None}
    return _changed(diagram, index, Doubt.DIRECTION, arrow=Arrow.FORWARD, **turned)


def set_arrow(diagram: Diagram, index: int, arrow: Arrow) -> Diagram:
    return _changed(diagram, index, Doubt.DIRECTION, arrow=arrow)


def reattach(diagram: Diagram, index: int, end: End, node_id: str) -> Diagram:
    edge = diagram.edges[index]
    if getattr(edge, end) == node_id:
        return diagram
    source, target = (node_id, edge.target) if end == "source" else (edge.source, node_id)
    path = _clear_path(diagram, source, target)
    order = edge.order if end == "target" else None
    return _changed(diagram, index, Doubt.CONNECTION, source=source, target=target, path=path, order=order)


def branches(diagram: Diagram, node_id: str) -> list[int]:
    """The edges that lead out of the node, in the order in which the student meets them."""
    rank = reading_order(diagram.nodes)
    return [way.index for way in find_ways_out(diagram, rank)[node_id] if way.index is not None]


def move_branch(diagram: Diagram, index: int, by: int) -> Diagram:
    """Moves the edge earlier or later among the ways out of its source."""
    order = branches(diagram, diagram.edges[index].source)
    place = order.index(index)
    if not 0 <= place + by < len(order):
        return diagram
    order.insert(place + by, order.pop(place))
    ranks = {number: rank for rank, number in enumerate(order)}
    edges = (replace(edge, order=ranks[n]) if n in ranks else edge for n, edge in enumerate(diagram.edges))
    return replace(diagram, edges=tuple(edges))


def _changed(diagram: Diagram, index: int, settled: Doubt, **changes: Any) -> Diagram:
    edge = diagram.edges[index]
    edge = replace(edge, doubt=None if edge.doubt is settled else edge.doubt, **changes)
    return replace(diagram, edges=with_one_replaced(diagram.edges, index, edge))


def _clear_path(diagram: Diagram, source: str, target: str) -> tuple[Point, ...]:
    """None for a straight line. One that would hide under another line bends aside."""
    others = sum({edge.source, edge.target} == {source, target} for edge in diagram.edges)
    start, end = diagram.by_id[source].box, diagram.by_id[target].box
    if not others or start is None or end is None:
        return ()
    if source == target:
        return loop_over(start, _SPACING * (others + 1.5))
    (x1, y1), (x2, y2) = start.centre, end.centre
    aside = _SPACING * others / max(math.dist(start.centre, end.centre), 1)
    bend = (x1 + x2) / 2 + (y2 - y1) * aside, (y1 + y2) / 2 - (x2 - x1) * aside
    return start.edge_towards(bend), bend, end.edge_towards(bend)
