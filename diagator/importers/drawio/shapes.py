"""Which cells a reader sees as nodes, and which as containers."""

from dataclasses import dataclass, replace

from diagator.importers.drawio.cells import Cell
from diagator.importers.drawio.places import Places
from diagator.model.diagram import Node, Role, Shape
from diagator.model.geometry import Box

# The first of these that is part of draw.io's name for the shape.
_SHAPES = {
    Shape.ELLIPSE: (
        "ellipse",
        "start_1",
        "start_2",
        "on-page",
        "startstate",
        "endstate",
        "bpmn.event",
        "waypoint",
    ),
    Shape.DIAMOND: ("rhombus", "decision", "gateway"),
    Shape.CYLINDER: ("cylinder", "database", "datastore", "direct_data"),
    Shape.PARALLELOGRAM: ("parallelogram", "flowchart.data"),
    Shape.HEXAGON: ("hexagon", "preparation"),
    Shape.DOCUMENT: ("document",),
    Shape.ROUNDED: ("terminator", "bpmn.task"),
}
_BOXES = {"", "rect", "rectangle", "label", "process", "ext", "swimlane", "mxgraph.flowchart.process"}
_ROLES = {"doubleEllipse": Role.ACCEPTING, "startState": Role.START, "endState": Role.END}


@dataclass
class Shapes:
    nodes: list[Node]
    node_of: dict[str, str]  # a cell's id, to the id of the node that it is or is part of


def shapes_among(cells: list[Cell], linked: set[str]) -> Shapes:
    """`linked` holds the ids of the cells that a line is glued to."""
    shapes = Shapes([], {})
    table_of: dict[str, str] = {}  # the node of each table, and of all that is in one
    for cell in cells:
        if cell.is_edge or (cell.parent and cell.parent.is_edge):
            continue
        if cell.parent and cell.parent.id in table_of:
            shapes.node_of[cell.id] = table_of[cell.id] = table_of[cell.parent.id]
        elif not _is_bare(cell) or cell.label or (cell.id in linked and not cell.children):
            shapes.node_of[cell.id] = f"n{len(shapes.nodes) + 1}"
            shapes.nodes.append(_node(cell, shapes.node_of[cell.id]))
            if _is_table(cell):
                table_of[cell.id] = shapes.node_of[cell.id]
    for group in reversed(cells):  # a line glued to an unseen group goes to its largest part
        parts = [child for child in group.children if child.id in shapes.node_of]
        if parts and group.id not in shapes.node_of:
            shapes.node_of[group.id] = shapes.node_of[max(parts, key=lambda part: part.box.area).id]
    return shapes


def _node(cell: Cell, node_id: str) -> Node:
    box = cell.box
    if round(cell.number("rotation") / 90) % 2:
        x, y = box.centre
        box = Box(x - box.height / 2, y - box.width / 2, x + box.height / 2, y + box.width / 2)
    if _is_bare(cell):  # its lines may overflow its box, which nobody sees
        spill = max(len(cell.label.splitlines()) * 1.2 * cell.number("fontSize", 12) - box.height, 0) / 2
        box = box._replace(top=box.top - spill, bottom=box.bottom + spill)
    label = "\n".join(filter(None, [cell.label, *_rows(cell)])) if _is_table(cell) else cell.label
    return Node(node_id, label, _shape(cell), box, _ROLES.get(cell.shape))


def _shape(cell: Cell) -> Shape:
    if _is_table(cell):
        return Shape.TABLE
    if _is_bare(cell):
        return Shape.TEXT
    if cell.shape in _BOXES or cell.shape == "text":
        return Shape.ROUNDED if cell.style.get("rounded") == "1" else Shape.RECTANGLE
    name = cell.shape.lower()
    return next((shape for shape, parts in _SHAPES.items() if any(p in name for p in parts)), Shape.OTHER)


def _is_bare(cell: Cell) -> bool:
    """Drawn with neither outline nor fill."""
    unpainted = "none" if cell.shape in ("text", "group", "edgeLabel") else "default"
    colours = {cell.style.get(key, unpainted) for key in ("strokeColor", "fillColor")}
    return colours == {"none"} and "image" not in cell.style


def _is_table(cell: Cell) -> bool:
    if cell.shape != "table" and cell.style.get("childLayout") not in ("stackLayout", "tableLayout"):
        return False
    is_pool = any(
        row.shape == "swimlane" or any(part.children for part in row.children) for row in cell.children
    )
    return bool(cell.children) and not is_pool


def _rows(table: Cell) -> list[str]:
    def words(row: Cell) -> str:
        parts = sorted(row.children, key=lambda part: part.box.left)
        ordered = [*(part.label for part in parts), row.label]  # in an old list, the key mark comes first
        return " ".join(filter(None, ordered))

    return [words(row) for row in sorted(table.children, key=lambda row: row.box.top) if not row.is_edge]


def nested(nodes: list[Node], linked: set[str]) -> list[Node]:
    """Gives containers their members. Words and icons that only dress a shape become part of it."""
    places = Places([node for node in nodes if node.shape is not Shape.TEXT])
    inside: dict[str, list[Node]] = {}
    for node in sorted(nodes, key=lambda node: (node.box.top, node.box.left) if node.box else (0, 0)):
        if node.box and (holder := places.around(node.box)):
            inside.setdefault(holder.id, []).append(node)
    result = {node.id: node for node in nodes}
    for holder_id, held in inside.items():
        holder = result[holder_id]
        plain = [node for node in held if node.id not in linked and node.id not in inside]
        words = [node for node in plain if node.shape is Shape.TEXT and node.label]
        icons = [node for node in plain if not node.label]
        is_container = len(held) > len(words) + len(icons)
        title = words if not is_container else [] if holder.label else words[:1]
        for node in title + icons:
            del result[node.id]
        label = "\n".join(filter(None, [holder.label, *(node.label for node in title)]))
        members = tuple(node.id for node in held if node.id in result)
        result[holder_id] = replace(holder, label=label, members=members)
    return list(result.values())
