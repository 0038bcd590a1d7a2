"""SmartArt, from its outline of text. The layout's name says which lines are drawn between the entries."""

import math
import re
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree.ElementTree import Element

from diagator.importers.drawing.lettering import Lettering
from diagator.importers.drawing.scene import MAX_ELEMENTS, Connector, ConnectorEnd, Drawing, Part, number
from diagator.importers.drawing.transforms import Transform
from diagator.importers.office.package import Package, found
from diagator.importers.office.shapes import EMU, GraphicFrame, ShapeReader
from diagator.importers.office.text import text_in
from diagator.importers.office.theme import Theme
from diagator.kinds import with_context
from diagator.limits import MAX_NESTING, check_limit
from diagator.model.diagram import Arrow, Diagram, Edge, Kind, Node, Shape, Text
from diagator.model.geometry import Box

_TREES = re.compile(r"hierarchy|orgchart|organizationchart")
_RADIALS = re.compile(r"radial|converging")
_CHAINS = re.compile(r"process|chevron|^arrow2|timeline|steps|chain")
_UNDIRECTED = ("cycle6", "cycle4")
_WIDTH, _HEIGHT, _GAP = 150, 64, 40  # where the file has no drawing
_LETTERING = Lettering(16, wraps=True)


@dataclass(eq=False)
class _Entry:
    text: str
    below: list["_Entry"] = field(default_factory=list)

    def all(self) -> list["_Entry"]:
        return [self, *(entry for child in self.below for entry in child.all())]


def smartart_in(frame: GraphicFrame, package: Package, theme: Theme) -> tuple[Diagram, Drawing]:
    model = package.shared(package.target(frame.part, found(frame.data, "relIds").get("r:dm")))
    root = next(
        (point for point in model.iterfind("ptLst/pt") if point.get("type") == "doc"), Element("none")
    )
    layout = found(root, "prSet").get("loTypeId", "").rpartition("/")[2].partition("#")[0].lower()
    tops = _outline(model, root.get("modelId", ""))
    labels, links = _graph(tops, layout, found(root, "prSet").get("loCatId", ""))
    cached = _cached_drawing(model, frame, package, theme)
    boxes = _boxes_in(cached, labels)
    if len(boxes) < len(labels):
        boxes, cached = _laid_out(tops, labels, is_ring=len(links) >= len(labels) > 2), Drawing([])
    ids = {entry: f"n{n}" for n, entry in enumerate(labels, 1)}
    nodes = tuple(Node(ids[entry], label, Shape.RECTANGLE, boxes[entry]) for entry, label in labels.items())
    edges = []
    for one, other, arrow in links:
        path = boxes[one].edge_towards(boxes[other].centre), boxes[other].edge_towards(boxes[one].centre)
        edges.append(Edge(ids[one], ids[other], arrow=arrow, path=path))
    texts = tuple(Text(node.label, node.box) for node in nodes if node.label)
    on_lines = (
        point for point in model.iterfind("ptLst/pt") if point.get("type") in ("parTrans", "sibTrans")
    )
    notes = tuple(Text(text) for point in on_lines for text in map(text_in, point.iterfind("t/p")) if text)
    figure = Diagram(kind=Kind.FIGURE, texts=texts, notes=texts + notes)
    kind = Kind.TREE if _TREES.search(layout) and len(tops) == 1 else Kind.GRAPH
    diagram = (
        with_context(Diagram(nodes, tuple(edges), kind=kind, texts=texts, notes=notes)) if edges else figure
    )
    return diagram, cached if cached.elements else _drawing_of(nodes, edges)


def _outline(model: Element, root: str) -> list[_Entry]:
    points = [point for point in model.iterfind("ptLst/pt") if point.get("type", "node") in ("node", "asst")]
    check_limit(len(points), MAX_ELEMENTS, "shapes and lines in one drawing")
    texts = {
        point.get("modelId"): "\n".join(filter(None, map(text_in, point.iterfind("t/p")))) for point in points
    }
    below: dict[str | None, list[str | None]] = {}
    for link in sorted(model.iterfind("cxnLst/cxn"), key=lambda link: number(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            below.setdefault(link.get("srcId"), []).append(link.get("destId"))

    def entries(id_: str | None, depth: int) -> list[_Entry]:
        check_limit(depth, MAX_NESTING, "containers inside one another")
        return [
            _Entry(texts[child], entries(child, depth + 1)) for child in below.pop(id_, []) if child in texts
        ]

    return entries(root, 0)


def _graph(
    tops: list[_Entry], layout: str, category: str
) -> tuple[dict[_Entry, str], list[tuple[_Entry, _Entry, Arrow]]]:
    """The entries that are nodes, each with its label, and the lines between them."""

    def with_bullets(entries: list[_Entry]) -> dict[_Entry, str]:
        return {entry: "\n".join(filter(None, (inner.text for inner in entry.all()))) for entry in entries}

    if _TREES.search(layout) or category == "hierarchy" or layout == "radialcluster":
        entries = [entry for top in tops for entry in top.all()]
        return {e: e.text for e in entries}, [(e, child, Arrow.NONE) for e in entries for child in e.below]
    if _RADIALS.search(layout) and tops:
        hub = tops[0]  # only the first is shown
        links = [
            (spoke, hub, Arrow.FORWARD)
            if layout in ("radial4", "convergingtext")
            else (hub, spoke, Arrow.FORWARD if layout == "radial5" else Arrow.NONE)
            for spoke in hub.below
        ]
        return {hub: hub.text} | with_bullets(hub.below), links
    if layout in ("lprocess1", "vprocess1"):  # each column is a chain
        return {e: e.text for top in tops for e in top.all()}, [
            (*pair, Arrow.FORWARD) for top in tops for pair in pairwise(top.all())
        ]
    if "cycle" in layout and len(tops) > 1:
        arrow = Arrow.NONE if layout in _UNDIRECTED else Arrow.BOTH if layout == "cycle7" else Arrow.FORWARD
        return with_bullets(tops), [(*pair, arrow) for pair in pairwise([*tops, tops[0]])]
    is_chain = _CHAINS.search(layout) and layout != "lprocess2"
    return with_bullets(tops), [(*pair, Arrow.FORWARD) for pair in pairwise(tops if is_chain else [])]


def _cached_drawing(model: Element, frame: GraphicFrame, package: Package, theme: Theme) -> Drawing:
    """What Office last drew. Files from Office 2007 have none."""
    name = package.target(frame.part, found(model, ".//dataModelExt").get("relId"))
    reader = ShapeReader(package, name or "", theme, 18)
    reader.read(found(package.shared(name), "spTree"), Transform(1 / EMU, 0, 0, 1 / EMU))
    return Drawing(reader.elements, background=None)


def _boxes_in(drawing: Drawing, labels: dict[_Entry, str]) -> dict[_Entry, Box]:
    places: dict[str, list[Box]] = {}
    for element in drawing.elements:
        text = element.label if isinstance(element, Part) else "".join(text for _, text in element.labels)
        places.setdefault(text.partition("\n")[0], []).append(element.box)
    return {entry: left.pop(0) for entry in labels if (left := places.get(entry.text.partition("\n")[0]))}


def _laid_out(tops: list[_Entry], labels: dict[_Entry, str], is_ring: bool) -> dict[_Entry, Box]:
    height = max(
        _HEIGHT, 20 * max(len(_LETTERING.lines(label, Box(0, 0, _WIDTH, 0))) for label in labels.values())
    )
    boxes: dict[_Entry, Box] = {}
    column = 0

    def place(entry: _Entry, level: int) -> float:
        nonlocal column
        xs = [place(child, level + 1) for child in entry.below if child in labels]
        x = (xs[0] + xs[-1]) / 2 if xs else column * (_WIDTH + _GAP)
        column += not xs
        boxes[entry] = Box(0, 0, _WIDTH, height).shifted(x, level * (height + _GAP))
        return x

    for n, top in enumerate(top for top in tops if top in labels):
        place(top, 0)
        if is_ring:
            angle, radius = math.tau * n / len(tops), max(len(tops), 5) * (max(_WIDTH, height) + _GAP) / 5
            boxes[top] = Box(0, 0, _WIDTH, height).shifted(
                radius * math.sin(angle), -radius * math.cos(angle)
            )
    return boxes


def _drawing_of(nodes: tuple[Node, ...], edges: list[Edge]) -> Drawing:
    parts = [Part(node.id, node.box, label=node.label, lettering=_LETTERING) for node in nodes if node.box]
    lines = [
        Connector(
            "",
            edge.path,
            (ConnectorEnd(head=edge.arrow is Arrow.BOTH), ConnectorEnd(head=edge.arrow is not Arrow.NONE)),
        )
        for edge in edges
    ]
    return Drawing([*lines, *parts])
