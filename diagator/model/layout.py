"""Gives boxes to the nodes of a graph that came without a drawing."""

from collections import defaultdict
from dataclasses import replace

from diagator.model.diagram import Arrow, Diagram, Node
from diagator.model.geometry import Box
from diagator.model.validity import containers_inside_out

_LETTER_WIDTH = 9
_LINE_HEIGHT = 20
_PADDING = 12
_GAP = 60
_WIDEST_LINE = 40  # letters; a longer line is taken to wrap


def laid_out(diagram: Diagram) -> Diagram:
    """Puts the nodes that have no box in rows, under the nodes that have one."""
    if all(node.box for node in diagram.nodes):
        return diagram
    boxes = {node.id: node.box for node in diagram.nodes if node.box}
    rows = _rows(diagram, [node for node in diagram.nodes if not node.box and not node.members])
    sizes = [[_size(node.label) for node in row] for row in rows]
    widths = [sum(width + _GAP for width, _ in row) for row in sizes]
    widest = max(widths, default=0)
    top = max((box.bottom for box in boxes.values()), default=0) + _GAP
    for row, row_sizes, row_width in zip(rows, sizes, widths, strict=True):
        left = _GAP + (widest - row_width) // 2
        for node, (width, height) in zip(row, row_sizes, strict=True):
            boxes[node.id] = Box(left, top, left + width, top + height)
            left += width + _GAP
        top += max(height for _, height in row_sizes) + _GAP
    for container in containers_inside_out(diagram):
        inner = Box.around(boxes[member] for member in container.members).padded(_PADDING)
        boxes.setdefault(container.id, inner._replace(top=inner.top - _LINE_HEIGHT))
    return replace(diagram, nodes=tuple(replace(node, box=boxes[node.id]) for node in diagram.nodes))


def _rows(diagram: Diagram, nodes: list[Node]) -> list[list[Node]]:
    """Breadth first from each root, so that reading order follows the arrows and then the file."""
    onward: dict[str, list[str]] = defaultdict(list)
    entered = set()
    for edge in diagram.edges:
        onward[edge.source].append(edge.target)
        if edge.arrow is not Arrow.FORWARD:
            onward[edge.target].append(edge.source)
        elif edge.source != edge.target:
            entered.add(edge.target)
    waiting = {node.id: node for node in nodes}
    rows: dict[int, list[Node]] = defaultdict(list)
    for root in sorted(nodes, key=lambda node: node.id in entered):
        reached, depth = [root.id], 0
        while row := [waiting.pop(id_) for id_ in reached if id_ in waiting]:
            rows[depth] += row
            reached, depth = [id_ for node in row for id_ in onward[node.id]], depth + 1
    return list(rows.values())


def _size(label: str) -> tuple[int, int]:
    lengths = [len(line) for line in label.splitlines()] or [0]
    lines = sum(1 + length // _WIDEST_LINE for length in lengths)
    letters = min(max(*lengths, 4), _WIDEST_LINE)
    return letters * _LETTER_WIDTH + 2 * _PADDING, lines * _LINE_HEIGHT + 2 * _PADDING
