"""A Graphviz file. Graphviz parses it and lays it out, and says where everything is."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from diagator.errors import BadFileError
from diagator.files import read_whole
from diagator.importers.archives import DAMAGED
from diagator.importers.drawing.graph import diagram_of
from diagator.importers.drawing.lettering import Lettering, tidied, width_of
from diagator.importers.drawing.outlines import bezier, shape_of
from diagator.importers.drawing.painting import with_picture
from diagator.importers.drawing.places import text_of
from diagator.importers.drawing.scene import (
    BLACK,
    Connector,
    ConnectorEnd,
    Drawing,
    Part,
    Points,
    Use,
    box_around,
)
from diagator.importers.items import Item, ReadingOptions
from diagator.limits import check_limit
from diagator.model.colours import RGB
from diagator.model.diagram import Diagram, Mark, Role, Shape, Source
from diagator.model.geometry import Box
from diagator.processes import run_program

MAX_MEGABYTES = 2
MAX_SECONDS = 30
_NO_FILES = {"SERVER_NAME": "diagator", "GV_FILE_PATH": ""}  # as on a web server, it then opens no picture
_HEADER = r"(?:strict\s+)?(?:di)?graph\b[^{\[\n]*\s*\{"
_NEXT_GRAPH = re.compile(rf"(?<=}})(?=(?:\s*//.*\n)*\s*{_HEADER})", re.I)
_LAY_OUT = """
import sys, pygraphviz
for source in sys.stdin.buffer.read().decode().split("\\0"):
    try:
        graph = pygraphviz.AGraph(string=source)
    except pygraphviz.DotError:
        sys.exit(1)  # Graphviz has said where the fault is
    sys.stdout.buffer.write(graph.draw(format="json", prog="dot") + b"\\0")
"""
_SHAPES = {"cylinder": Shape.CYLINDER, "note": Shape.DOCUMENT, "record": Shape.TABLE, "Mrecord": Shape.TABLE}
_MARKS = {
    "empty": Mark.TRIANGLE,
    "onormal": Mark.TRIANGLE,
    "diamond": Mark.FILLED_DIAMOND,
    "odiamond": Mark.DIAMOND,
    "ediamond": Mark.DIAMOND,
    "tee": Mark.BAR,
    "teetee": Mark.ONE,
    "teeodot": Mark.ZERO_OR_ONE,
    "crow": Mark.MANY,
    "crowtee": Mark.ONE_OR_MANY,
    "crowodot": Mark.ZERO_OR_MANY,
}
_HEAD = re.compile(r"[lr]?(normal|vee|open|curve)|halfopen")

Json = dict[str, Any]


def items_in(path: Path) -> list[Item]:
    graphs = [(_words(graph, "_ldraw_"), _drawing_of(graph)) for graph in _laid_out(read_whole(path))]
    return [
        Item(path, "dot", Source(drawing.digest(), path.name), " ".join(title.split()), locator=drawing)
        for title, drawing in graphs
        if drawing.elements
    ]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    return with_picture(diagram_of(item.locator), item.locator)


def _laid_out(data: bytes) -> list[Json]:
    """In a process of its own, since a layout may crash or take hours."""
    check_limit(len(data) / 1e6, MAX_MEGABYTES, "megabytes")
    text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace")
    # The library, unlike the dot program, does not label a node with its name unless it is told to.
    text = re.sub(rf"(?m)(?:^|(?<=[}}/]))[ \t]*{_HEADER}", r'\g<0> node [label="\\N"];', text, flags=re.I)
    given = "\0".join(_NEXT_GRAPH.split(text.replace("\0", ""))).encode()
    command = [sys.executable, "-P", "-c", _LAY_OUT]
    output = run_program("Graphviz", command, given=given, seconds=MAX_SECONDS, environment=_NO_FILES)
    try:
        return [json.loads(graph, strict=False) for graph in output.decode(errors="replace").split("\0")[:-1]]
    except ValueError as error:
        raise BadFileError(DAMAGED) from error


def _drawing_of(graph: Json) -> Drawing:
    things = graph.get("objects", [])
    clusters = [_part(thing) for thing in things if "bb" in thing and "_draw_" in thing]
    nodes = [
        _part(thing)
        for thing in things
        if "pos" in thing and "bb" not in thing and "invis" not in thing.get("style", "")
    ]
    lines = [_connector(edge, graph["directed"]) for edge in graph.get("edges", []) if "_draw_" in edge]
    return Drawing([*clusters, *(line for line in lines if len(line.path) > 1), *nodes], None, is_exact=True)


def _upright(points: list[list[float]]) -> Points:
    return tuple((x, -y) for x, y in points)


def _colour(thing: Json, key: str, operation: str) -> RGB | None:
    for step in thing.get(key, []):
        if step.get("op") == operation and re.fullmatch("#[0-9a-f]{6}(?!00)(..)?", step.get("color", "")):
            red, green, blue = bytes.fromhex(step["color"][1:7])
            return red, green, blue
    return None


def _spans(thing: Json, key: str) -> list[Part]:
    spans, size = [], 14.0
    for step in thing.get(key, []):
        size = step.get("size", size) or size
        if step.get("op") == "T":
            (x, y), text = step["pt"], tidied(step["text"])
            left = x - step["width"] * {"l": 0, "c": 0.5, "r": 1}[step["align"]]
            box = Box(left, -y - size, left + (step["width"] or width_of(text) * size), -y + size / 5)
            spans.append(Part("", box, Shape.TEXT, text, Lettering(size, None, is_measured=True)))
    return spans


def _words(thing: Json, key: str) -> str:
    return text_of(_spans(thing, key))


def _part(thing: Json) -> Part:
    steps, spans, name = thing.get("_draw_", []), _spans(thing, "_ldraw_"), thing.get("shape", "")
    outlines = [_upright(step["points"]) for step in steps if step.get("op", "-") in "pPbB"]
    for x, y, across, down in (step["rect"] for step in steps if step.get("op", "-") in "eE"):
        outlines.append(Part("", Box(x - across, -y - down, x + across, -y + down), Shape.ELLIPSE).corners)
    outline = max(outlines, key=lambda points: box_around(points).area, default=())
    is_table = any(step.get("op", "-") in "pP" for step in thing.get("_ldraw_", []))
    if "bb" in thing:
        box = box_around(outline or ((0, 0),))
    else:
        x, y = map(float, thing["pos"].rstrip("!").split(",")[:2])
        across, down = (36 * float(thing.get(side, 0)) for side in ("width", "height"))
        box = Box(x - across, -y - down, x + across, -y + down)
    label = text_of(spans) or _words(thing, "_xldraw_")
    shape = Shape.TABLE if is_table else _SHAPES.get(name) or (shape_of(outline) if outline else Shape.TEXT)
    if shape is Shape.TABLE and "\n" not in label:
        shape = Shape.RECTANGLE
    frame = Box.around(span.box for span in spans) if spans else None
    is_double = shape is Shape.ELLIPSE and len(outlines) > 1
    return Part(
        str(thing["_gvid"]),
        box,
        shape,
        label,
        Lettering(spans[0].lettering.size if spans else 14, None, frame=frame),
        outline if shape is not Shape.CYLINDER else (),
        fill=_colour(thing, "_draw_", "C") if any(step.get("op", "-") in "PEB" for step in steps) else None,
        stroke=_colour(thing, "_draw_", "c") or BLACK,
        is_underlined=any(step.get("fontchar", 0) & 4 for step in thing.get("_ldraw_", [])),
        role=Role.ACCEPTING if is_double else None,
        use=Use.PANEL if "bb" in thing else None,
    )


def _connector(edge: Json, is_directed: bool) -> Connector:
    controls = next((_upright(step["points"]) for step in edge["_draw_"] if step.get("op", "-") in "bB"), ())
    path = controls[:1] + tuple(
        p for n in range(0, len(controls) - 3, 3) for p in bezier(controls[n : n + 4])
    )
    ends = dict(re.findall(r"([se]),(\S+)", edge.get("pos", "")))
    start, end = (
        _upright([list(map(float, ends[key].split(",")[:2]))]) if key in ends else () for key in "se"
    )
    way = edge.get("dir", "forward" if is_directed else "none")
    tail = _tip(edge.get("arrowtail") or "normal") if way in ("back", "both") else ConnectorEnd()
    head = _tip(edge.get("arrowhead") or "normal") if way in ("forward", "both") else ConnectorEnd()
    labels = (
        (0.0, _words(edge, "_tldraw_")),
        (0.5, _words(edge, "_ldraw_")),
        (1.0, _words(edge, "_hldraw_")),
    )
    return Connector(
        f"edge{edge['_gvid']}",
        (*start, *path, *end),
        (replace(tail, glued=str(edge["tail"])), replace(head, glued=str(edge["head"]))),
        tuple(label for label in labels if label[1]),
        is_dashed=bool(re.search("dashed|dotted", edge.get("style", ""))),
        colour=_colour(edge, "_draw_", "c") or BLACK,
    )


def _tip(name: str) -> ConnectorEnd:
    name = name.replace("none", "")
    mark = _MARKS.get(name)
    is_head = mark is Mark.TRIANGLE or bool(_HEAD.match(name))
    return ConnectorEnd(head=is_head, mark=mark, is_strange=bool(name) and not mark and not is_head)
