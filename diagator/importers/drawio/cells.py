"""A page's visible cells, with plain labels and with places on the page instead of in their parents."""

import math
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from diagator.importers.drawio.labels import plain_label
from diagator.limits import MAX_NESTING, check_limit
from diagator.model.geometry import Box, Point

_FARTHEST = 1e6


@dataclass(eq=False)
class Cell:
    id: str
    label: str
    style: dict[str, str]
    is_edge: bool
    box: Box
    parent: "Cell | None" = None
    children: list["Cell"] = field(default_factory=list)
    ends: tuple[str | None, str | None] = (None, None)  # the cells that an edge is glued to
    loose_ends: tuple[Point | None, Point | None] = (None, None)
    bends: tuple[Point, ...] = ()

    @property
    def shape(self) -> str:
        return self.style.get("shape", "")

    def number(self, key: str, default: float = 0) -> float:
        return _number(self.style.get(key), default)


def cells_of(model: Element) -> list[Cell]:
    """Parents come before their children."""
    below: dict[str | None, list[tuple[Element, Element]]] = {}
    for holder in model.iterfind("root/*"):  # a cell with custom data is wrapped in an object
        element = holder if holder.tag == "mxCell" else holder.find("mxCell")
        if element is not None:
            below.setdefault(element.get("parent"), []).append((holder, element))
    ids = {holder.get("id") for pairs in below.values() for holder, _ in pairs}
    cells: list[Cell] = []

    def visit(parent_id: str | None, parent: Cell | None, depth: int) -> None:
        check_limit(depth - 3, MAX_NESTING, "containers inside one another")  # less the root and the layer
        for holder, element in below.pop(parent_id, []):
            if element.get("visible") == "0":
                continue
            cell = None
            if "1" in (element.get("vertex"), element.get("edge")):
                cell = _cell(holder, element, parent)
                cells.append(cell)
            visit(holder.get("id", ""), cell, depth + 1)

    for top in [parent_id for parent_id in below if parent_id is None or parent_id not in ids]:
        visit(top, None, 0)
    return cells


def _cell(holder: Element, element: Element, parent: Cell | None) -> Cell:
    style = _style(element.get("style", ""))
    geometry = element.find("mxGeometry")
    geometry = Element("mxGeometry") if geometry is None else geometry
    origin = (0.0, 0.0) if parent is None or parent.is_edge else (parent.box.left, parent.box.top)

    def point(place: Element) -> Point:
        return origin[0] + _number(place.get("x")), origin[1] + _number(place.get("y"))

    named = {place.get("as"): point(place) for place in geometry.iterfind("mxPoint")}
    cell = Cell(
        id=holder.get("id", ""),
        label=_label(holder, style),
        style=style,
        is_edge=element.get("edge") == "1",
        box=_box(geometry, parent, point(geometry), named.get("offset", origin)),
        parent=parent,
        ends=(element.get("source"), element.get("target")),
        loose_ends=(named.get("sourcePoint"), named.get("targetPoint")),
        bends=tuple(map(point, geometry.iterfind("Array/mxPoint"))),
    )
    if parent:
        parent.children.append(cell)
    return cell


def _box(geometry: Element, parent: Cell | None, corner: Point, offset: Point) -> Box:
    left, top = corner
    if parent and geometry.get("relative") == "1":
        left, top = _number(geometry.get("x")), _number(geometry.get("y"))  # of a label, along its edge
        if not parent.is_edge:
            left, top = offset[0] + left * parent.box.width, offset[1] + top * parent.box.height
    return Box(
        left, top, left + abs(_number(geometry.get("width"))), top + abs(_number(geometry.get("height")))
    )


def _label(holder: Element, style: dict[str, str]) -> str:
    value = holder.get("value", holder.get("label", ""))
    if holder.get("placeholders") == "1":
        value = re.sub(r"%([\w-]+)%", lambda name: holder.get(name[1], name[0])[:1000], value, count=100)
    is_html = style.get("html") == "1"
    return "" if style.get("noLabel") == "1" else plain_label(value, is_html)


def _style(text: str) -> dict[str, str]:
    """A bare word, such as "ellipse", names the shape unless shape= does."""
    settings = [part.partition("=") for part in text.split(";") if part]
    bare = [key for key, sign, _ in settings if not sign]
    return ({"shape": bare[0]} if bare else {}) | {key: value for key, sign, value in settings if sign}


def _number(text: str | None, default: float = 0) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if math.isfinite(value) and abs(value) < _FARTHEST else default
