"""A new layout by Graphviz, for a diagram whose own arrangement is not to be kept."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pygraphviz
import shapely
from shapely import affinity

from diagator.errors import LimitError
from diagator.export.drawing.marks import EndSign
from diagator.export.drawing.parts import Arrangement, DrawnNode, Join, Network
from diagator.export.drawing.scene import Style, TextBlock, bezier
from diagator.model.diagram import Kind

MAX_ROWS_PASSED = 3_000  # by all the lines together; Graphviz would take minutes, and cannot be stopped
_INCH = 72
_HURRY_FROM = 60  # lines; past this, Graphviz settles for fewer rounds


def place(network: Network, style: Style, kind: Kind, engine: str = "dot") -> Arrangement:
    if _rows_passed(network) > MAX_ROWS_PASSED:
        raise LimitError("Its lines are too tangled to draw. Export a web page or text instead.")
    scale = 10 / style.head_length  # Graphviz's own margins suit an arrowhead of 10 points
    names = {part: f"p{number}" for number, part in enumerate(network.parts)}
    graph = pygraphviz.AGraph(string="\n".join(_source(network, names, style, scale, kind)))
    graph.layout(engine)

    def point(text: str) -> complex:
        x, y = map(float, text.split(",")[:2])
        return complex(x, -y) / scale

    borders = dict(_clusters(graph))
    bodies, centres = {}, {}
    for part in network.parts.values():
        centre = point(graph.get_node(names[part.id]).attr["pos"])
        bodies[part.id] = affinity.translate(part.form.outline, centre.real, centre.imag)
        if part.block and (border := borders.get(f"cluster_{names[part.id]}")):
            left, bottom, right, top = (float(side) / scale for side in border.split(","))
            bodies[part.id] = shapely.box(left, -top, right, -bottom)
            centre = complex(left + style.padding + part.block.width / 2, style.padding / 2 - top)
            centre += 0.5j * part.block.height
        centres[part.id] = centre
    placement = Arrangement(bodies, centres, loop_side=-1j if kind is Kind.STATE_MACHINE else 1)
    for edge in graph.edges_iter():
        index = int(edge.attr["id"])
        # Graphviz keeps room for a loop, but may end it against another line.
        if network.joins[index].is_loop or not edge.attr["pos"]:
            continue
        curve = _curve([point(word) for word in edge.attr["pos"].split()])
        placement.curves[index] = curve[::-1] if _points_up(network.joins[index]) else curve
        if network.joins[index].label and edge.attr["lp"]:
            placement.labels[index] = point(edge.attr["lp"])
    graph.close()
    return placement


def _rows_passed(network: Network) -> int:
    """About what Graphviz will find, since the parts are in the order of a walk along the lines."""
    order = {part: number for number, part in enumerate(network.parts)}
    pairs = sorted(sorted((order[join.tail], order[join.head])) for join in network.joins if not join.is_loop)
    rows = [0] * len(order)
    for first, second in pairs:
        rows[second] = max(rows[second], rows[first] + 1)
    return sum(rows[second] - rows[first] for first, second in pairs)


def _source(network: Network, names: dict[str, str], style: Style, scale: float, kind: Kind) -> Iterator[str]:
    members: dict[str | None, list[DrawnNode]] = defaultdict(list)
    for part in network.parts.values():
        members[part.container].append(part)

    def room_for(block: TextBlock) -> str:
        """An empty table of a fixed size, so that Graphviz needs no font and reads no label."""
        width, height = (round((side + 2 * style.clearance) * scale) for side in (block.width, block.height))
        size = f'width="{min(width, 65535)}" height="{min(height, 65535)}"'
        bare = 'fixedsize="true" border="0" cellborder="0" cellpadding="0" cellspacing="0"'
        return f"label=<<table {bare} {size}><tr><td></td></tr></table>>"

    def inside(container: str | None) -> Iterator[str]:
        for part in members[container]:
            if part.is_container and part.block:
                yield f"subgraph cluster_{names[part.id]} {{ {room_for(part.block)}; labeljust=l"
                yield f"margin={1.5 * style.padding * scale:.0f}; {names[part.id]} [width=0.02, height=0.02]"
                yield from (*inside(part.id), "}")
                continue
            outline = part.form.outline
            width, height = 2 * np.abs(shapely.get_coordinates(outline)).max(axis=0) * scale / _INCH
            filled = outline.area / outline.envelope.area
            shape = "diamond" if filled < 0.6 else "ellipse" if filled < 0.79 else "box"
            yield f"{names[part.id]} [shape={shape}, width={width:.3f}, height={height:.3f}]"

    along = max((_ends_need(join, style) for join in network.joins), default=0) + style.shortest_line / 2
    across = 1.3 * style.shapes_apart
    yield f"digraph {{ rankdir={'LR' if kind is Kind.STATE_MACHINE else 'TB'}; overlap=scale"
    yield f"nodesep={across * scale / _INCH:.3f}"
    yield f"ranksep={max(along, style.shortest_line) * scale / _INCH:.3f}"
    if kind is Kind.TREE:
        yield "ordering=out"
    if len(network.joins) > _HURRY_FROM:
        yield "nslimit=1; nslimit1=1; mclimit=0.2"
    yield 'node [label="", fixedsize=true]; edge [dir=none]'
    yield from inside(None)
    joins = list(enumerate(network.joins))
    if kind is Kind.TREE:
        joins.sort(key=lambda pair: network.parts[pair[1].head].box.centre)
    # Graphviz cannot end a line on the border round it. That is left to our own router.
    for index, join in joins:
        is_nested = join.tail in network.around(join.head) or join.head in network.around(join.tail)
        if not (is_nested or (join.is_loop and network.parts[join.tail].is_container)):
            tail, head = (join.head, join.tail) if _points_up(join) else (join.tail, join.head)
            label = f", {room_for(join.label)}" if join.label else ""
            yield f"{names[tail]} -> {names[head]} [id={index}{label}]"
    yield "}"


def _ends_need(join: Join, style: Style) -> float:
    tips = (join.tail_tip, join.head_tip)
    return sum(max(tip.reach(style), tip.label.height + style.clearance if tip.label else 0) for tip in tips)


def _points_up(join: Join) -> bool:
    """A superclass stands above its subclasses."""
    return EndSign.TRIANGLE in join.head_tip.glyphs


def _clusters(graph: pygraphviz.AGraph) -> Iterator[tuple[str, str]]:
    for cluster in graph.subgraphs_iter():
        yield cluster.name, cluster.graph_attr["bb"]
        yield from _clusters(cluster)


def _curve(controls: list[complex]) -> list[complex]:
    curve = controls[:1]
    for first in range(0, len(controls) - 3, 3):
        curve += bezier(*controls[first : first + 4])[1:]
    return curve
