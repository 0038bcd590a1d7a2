"""A page's cells as shapes and connectors."""

import base64
import binascii
import math
from dataclasses import replace

from diagator.importers.drawing.lettering import Lettering
from diagator.importers.drawing.outlines import block_arrow, named_outline, turned
from diagator.importers.drawing.scene import (
    BLACK,
    WHITE,
    Connector,
    ConnectorEnd,
    Drawing,
    Part,
    Picture,
    Points,
    Row,
    Use,
)
from diagator.importers.drawio.cells import Cell
from diagator.importers.drawio.routes import message_route, route
from diagator.model.diagram import Mark, Role, Shape
from diagator.model.geometry import Box

# The first of these that is part of draw.io's name for the shape.
_SHAPES = {
    Shape.ELLIPSE: "ellipse start_1 start_2 on-page startstate endstate bpmn.event waypoint",
    Shape.DIAMOND: "rhombus decision gateway",
    Shape.CYLINDER: "cylinder database datastore direct_data",
    Shape.PARALLELOGRAM: "parallelogram flowchart.data",
    Shape.HEXAGON: "hexagon preparation",
    Shape.DOCUMENT: "document",
    Shape.ROUNDED: "terminator bpmn.task",
}
_BOXES = {"", "text", "rect", "rectangle", "label", "process", "ext", "swimlane", "mxgraph.flowchart.process"}
_ROLES = {"doubleEllipse": Role.ACCEPTING, "startState": Role.START, "endState": Role.END}
_USES = {
    "umlLifeline": Use.LIFELINE,
    "umlFrame": Use.FRAME,
    "swimlane": Use.PANEL,
    "curlyBracket": Use.REMARK,
}
_HEADS = ("classic", "block", "open", "async", "doubleBlock")
_MARKS = {
    "ERone": Mark.ONE,
    "ERmandOne": Mark.ONE,
    "ERzeroToOne": Mark.ZERO_OR_ONE,
    "ERmany": Mark.MANY,
    "ERoneToMany": Mark.ONE_OR_MANY,
    "ERzeroToMany": Mark.ZERO_OR_MANY,
    "baseDash": Mark.BAR,
}
_BLOCK_ARROWS = {"singleArrow": False, "mxgraph.arrows2.arrow": False}  # and whether it has two heads
_BLOCK_ARROWS |= {"doubleArrow": True, "mxgraph.arrows2.twoWayArrow": True}
_TURNS = {"south": 90, "west": 180, "north": 270}
_SHARES = {"left": 0, "top": 0, "right": 1, "bottom": 1}


def drawing_of(cells: list[Cell]) -> Drawing:
    boxes = {id_: cell.box for cell in cells if not cell.is_edge for id_ in (cell.id, *cell.aliases)}
    on_lifelines = {c.id for c in cells if "umlLifeline" in (c.shape, c.parent and c.parent.shape)}
    elements: list[Part | Connector] = []
    parts: dict[Cell, Part] = {}
    swallowed: set[Cell] = set()  # a table's rows, and a line's labels
    lines: dict[str, Connector] = {}
    for cell in cells:
        if cell.parent and not cell.is_edge and (cell.parent in swallowed or _swallows(cell.parent)):
            swallowed.add(cell)
        elif cell.is_edge:
            ends = (boxes.get(end or "") for end in cell.ends)
            path = (route if on_lifelines.isdisjoint(cell.ends) else message_route)(cell, *ends)
            if _is_drawn(cell):
                elements.append(lines.setdefault(cell.id, _connector(cell, path)))
        elif cell.shape in _BLOCK_ARROWS or cell.shape == "line":
            elements.append(_straight(cell))
        else:
            elements.append(parts.setdefault(cell, _part(cell)))
    for group in reversed(parts):  # a line glued to an unseen group goes to its largest part
        held = [parts[child] for child in group.children if child in parts]
        if held and parts[group].is_words and not group.label:
            largest = max(held, key=lambda part: (not part.is_words, part.box.area))
            largest.aliases += (group.id, *parts[group].aliases)
    middles = {id_: Box(*line.box.centre, *line.box.centre) for id_, line in lines.items() if line.path}
    for cell in cells:  # a line that is glued to another has a place only once that one has
        if cell.id in lines and not lines[cell.id].path:
            lines[cell.id].path = route(
                cell, *(middles.get(end or "") or boxes.get(end or "") for end in cell.ends)
            )
    return Drawing(
        [element for element in dict.fromkeys(elements) if isinstance(element, Part) or element.path]
    )


def _swallows(cell: Cell) -> bool:
    return cell.is_edge or _is_table(cell)


def _is_drawn(line: Cell) -> bool:
    is_block = line.shape in ("flexArrow", "arrow")
    return (is_block or line.style.get("strokeColor") != "none") and line.style.get("opacity") != "0"


def _connector(cell: Cell, path: Points) -> Connector:
    last = "none" if cell.shape == "link" else "classic"
    return Connector(
        cell.id,
        path,
        (_tip(cell, "start", "none", cell.ends[0]), _tip(cell, "end", last, cell.ends[1])),
        tuple((part.share, part.label) for part in (cell, *cell.children) if part.label),
        is_dashed=cell.style.get("dashed") == "1",
        colour=cell.colour("strokeColor", BLACK) or cell.colour("fillColor", BLACK) or BLACK,
        width=8 if cell.shape in ("flexArrow", "arrow") else max(cell.number("strokeWidth", 1), 0.5),
    )


def _tip(line: Cell, side: str, default: str, glued: str | None) -> ConnectorEnd:
    name, is_filled = line.style.get(f"{side}Arrow", default), line.style.get(f"{side}Fill") != "0"
    if name.startswith("diamond"):
        return ConnectorEnd(glued, mark=Mark.FILLED_DIAMOND if is_filled else Mark.DIAMOND)
    if name.startswith(_HEADS):
        is_hollow = name.startswith("block") and not is_filled and line.shape != "flexArrow"
        return ConnectorEnd(glued, head=True, mark=Mark.TRIANGLE if is_hollow else None)
    return ConnectorEnd(glued, mark=_MARKS.get(name), is_strange=name not in ("none", "", *_MARKS))


def _straight(cell: Cell) -> Connector:
    """A block arrow or a rule is stored as a shape, but read as a line."""
    turn = _TURNS.get(cell.style.get("direction", ""), 0)
    length, width = (cell.box.height, cell.box.width) if turn % 180 else (cell.box.width, cell.box.height)
    flipped = cell.style.get("flipV" if turn % 180 else "flipH") == "1"
    angle = math.radians(turn + 180 * flipped + cell.number("rotation"))
    (x, y), across, down = cell.box.centre, length / 2 * math.cos(angle), length / 2 * math.sin(angle)
    path = (x - across, y - down), (x + across, y + down)
    line = Connector(cell.id, path, labels=((0.5, cell.label),) if cell.label else ())
    if cell.shape == "line":
        return replace(line, is_dashed=cell.style.get("dashed") == "1")
    tips = ConnectorEnd(head=_BLOCK_ARROWS[cell.shape]), ConnectorEnd(head=True)
    colour = cell.colour("fillColor", WHITE) or WHITE
    return replace(line, tips=tips, colour=colour, width=width / 2, body=block_arrow(path, width, tips))


def _part(cell: Cell) -> Part:
    shape, is_bare = _shape(cell), _is_bare(cell)
    part = Part(
        cell.id,
        cell.box,
        shape,
        cell.label,
        _lettering(cell),
        fill=None if is_bare else cell.colour("fillColor", None if cell.shape == "text" else WHITE),
        stroke=None
        if is_bare
        else cell.colour("strokeColor", None if cell.shape in ("text", "image") else BLACK),
        is_opaque=shape is not Shape.OTHER and cell.shape not in _USES and _is_opaque(cell),
        is_underlined=cell.words.is_underlined,
        role=_ROLES.get(cell.shape),
        use=None if shape is Shape.TABLE else _USES.get(cell.shape),
        picture=_picture(cell),
        aliases=tuple(cell.aliases),
    )
    if _is_table(cell):
        part.label, part.rows = _rows(cell)
        part.aliases += tuple(inner.id for row in cell.children for inner in (row, *row.children))
    if part.use is Use.LIFELINE:
        head, x = part.lettering.frame or part.box, part.box.centre[0]
        part.outline = (
            *Part("", head).corners[:3],
            (x, head.bottom),
            (x, part.box.bottom),
            (x, head.bottom),
            (head.left, head.bottom),
        )
    else:
        direction = _TURNS.get(cell.style.get("direction", ""), 0)
        part.outline = named_outline(
            "triangle" if cell.shape == "triangle" else shape, part.box, direction + 90
        )
    return turned(part, cell.number("rotation"))


def _is_opaque(cell: Cell) -> bool:
    return min(cell.number("opacity", 100), cell.number("fillOpacity", 100)) >= 95


def _lettering(cell: Cell) -> Lettering:
    box, style = cell.box, cell.style
    frame = box.shifted(
        box.width * (2 * _SHARES.get(style.get("labelPosition", ""), 0.5) - 1),
        box.height * (2 * _SHARES.get(style.get("verticalLabelPosition", ""), 0.5) - 1),
    )
    is_text, is_upright = cell.shape == "text", style.get("horizontal") != "0"
    if cell.shape in _USES:
        band = cell.number("size", 40) if cell.shape == "umlLifeline" else cell.number("startSize", 23)
        frame = box._replace(bottom=box.top + band) if is_upright else box._replace(right=box.left + band)
        frame = (
            frame._replace(right=box.left + cell.number("width", 60)) if cell.shape == "umlFrame" else frame
        )
    return Lettering(
        size=min(max(cell.number("fontSize", 12), 1), 200),
        colour=None,  # its HTML may set others
        across=_SHARES.get(style.get("align", "left" if is_text else ""), 0.5),
        down=_SHARES.get(style.get("verticalAlign", "top" if is_text else ""), 0.5),
        wraps=style.get("whiteSpace") == "wrap" and is_upright,
        turn=0 if is_upright else 270,
        frame=frame,
    )


def _picture(cell: Cell) -> Picture | None:
    """Only one that is in the file. An address is never followed."""
    kind, _, data = cell.style.get("image", "").partition(",")
    try:
        return Picture(base64.b64decode(data)) if kind.startswith("data:image/") else None
    except (binascii.Error, ValueError):
        return None


def _shape(cell: Cell) -> Shape:
    if _is_table(cell) or (cell.words.is_ruled and cell.shape in _BOXES):
        return Shape.TABLE
    if _is_bare(cell):
        return Shape.TEXT
    if cell.shape in _BOXES:
        return Shape.ROUNDED if cell.style.get("rounded") == "1" else Shape.RECTANGLE
    name = cell.shape.lower()
    return next(
        (shape for shape, parts in _SHAPES.items() if any(p in name for p in parts.split())), Shape.OTHER
    )


def _is_bare(cell: Cell) -> bool:
    """Drawn with neither outline nor fill, or with no more than a line under its words."""
    unpainted = "none" if cell.shape in ("text", "group", "edgeLabel") else "default"
    colours = {cell.style.get(key, unpainted) for key in ("strokeColor", "fillColor")}
    return (colours == {"none"} or cell.style.get("opacity") == "0") and "image" not in cell.style


def _is_table(cell: Cell) -> bool:
    if cell.shape != "table" and cell.style.get("childLayout") not in ("stackLayout", "tableLayout"):
        return False
    is_pool = any(
        row.shape == "swimlane" or any(part.children for part in row.children) for row in cell.children
    )
    return bool(cell.children) and not is_pool


def _rows(table: Cell) -> tuple[str, tuple[Row, ...]]:
    texts = [table.label] if table.label else []
    rows = [Row(0, table.box._replace(bottom=min(row.box.top for row in table.children)))] if texts else []
    line = len(table.label.splitlines())
    for row in sorted((row for row in table.children if not row.is_edge), key=lambda row: row.box.top):
        parts = sorted(row.children, key=lambda part: part.box.left)
        ordered = [*(part.label for part in parts), row.label]  # in an old list, the key mark comes first
        text = " ".join(filter(None, ordered))
        if text:
            rows.append(Row(line, row.box, (row.id, *(part.id for part in parts))))
            texts.append(text)
            line += len(text.splitlines())
    return "\n".join(texts), tuple(rows)
