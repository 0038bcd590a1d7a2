"""A drawing as the graph that a sighted reader sees."""

import math
import re
from dataclasses import replace

from diagator.importers.drawing.actors import with_actors_whole
from diagator.importers.drawing.ends import Touch, Touches, touches_of
from diagator.importers.drawing.illustrations import illustration_in
from diagator.importers.drawing.labels import counts_ends, label_lines, sorted_labels
from diagator.importers.drawing.legends import without_legend
from diagator.importers.drawing.networks import Connection, LineNetwork, Terminal, networks_of
from diagator.importers.drawing.nodes import Unit, units_in
from diagator.importers.drawing.places import ShapeIndex, area_of, end_of, in_reading_order, length_of
from diagator.importers.drawing.scene import MAX_ELEMENTS, Connector, Drawing, Part, Use
from diagator.importers.drawing.sequences import sequence_in
from diagator.importers.drawing.tips import with_tips_joined
from diagator.importers.drawing.visibility import visible
from diagator.kinds import with_context
from diagator.limits import check_limit
from diagator.model.colours import colour_name
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    End,
    Kind,
    LineStyle,
    Mark,
    Node,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box
from diagator.model.validity import check

_COUNTS = {Mark.ONE, Mark.ZERO_OR_ONE, Mark.MANY, Mark.ONE_OR_MANY, Mark.ZERO_OR_MANY}


def diagram_of(drawing: Drawing, insist: bool = False) -> Diagram:
    """In the drawing's own coordinates. It may have no edges, or be a figure unless `insist` is set."""
    check_limit(len(drawing.elements), MAX_ELEMENTS, "shapes and lines in one drawing")
    whole = visible(drawing)
    texts = texts_of(whole)
    rest, legend, legend_words = without_legend(whole)
    diagram = None
    if not drawing.is_exact:
        rest = with_tips_joined(with_actors_whole(rest))
        diagram = sequence_in(rest) or illustration_in(rest)
    if diagram is None:
        wiring = _Wiring(rest)
        diagram = wiring.diagram() if drawing.is_exact else _through_link_words(wiring.diagram())
        is_other_kind = not insist and (wiring.has_axis or _overlapping(drawing.parts))
        if not diagram.edges and (is_other_kind or not diagram.nodes):
            return as_figure(replace(diagram, texts=texts))
        diagram = with_context(diagram)
    braces = (
        part.box for part in rest.parts if part.use is Use.REMARK and not part.label and not part.is_words
    )
    doubts = (*diagram.doubts, *(DoubtedPlace(Unexplained.INK, box) for box in braces))
    diagram = replace(
        diagram, doubts=doubts, texts=texts, notes=(*diagram.notes, *legend_words), legend=tuple(legend)
    )
    check(diagram)
    return diagram


def as_figure(diagram: Diagram) -> Diagram:
    return Diagram(kind=Kind.FIGURE, texts=diagram.texts, notes=diagram.texts)


def texts_of(drawing: Drawing) -> tuple[Text, ...]:
    rows = in_reading_order(part for part in drawing.parts if part.label)
    on_lines = (Text(text, line.box) for line in drawing.connectors for _, text in line.labels)
    return (*(Text(part.label, part.words_box) for row in rows for part in row), *on_lines)


def _overlapping(parts: list[Part]) -> set[Part]:
    """Rings that share a part, as in a Venn diagram. No graph says what that means."""
    rings = ShapeIndex([part for part in parts if part.shape is Shape.ELLIPSE], area_of)
    return {
        ring
        for ring, area in rings.geometry.items()
        for other in map(rings.geometry.__getitem__, rings.near(area))
        if 0.08 < area.intersection(other).area / max(min(area.area, other.area), 1) < 0.85
    }


class _Wiring:
    def __init__(self, drawing: Drawing) -> None:
        self._em = drawing.em
        self._units, lines = units_in(drawing)
        self._touches = touches_of(lines, self._units, self._em)
        linked = self._linked()
        loose = [unit for unit in self._units if unit not in linked and unit.label and not unit.members]
        loose = [] if drawing.is_exact else loose
        lines = list(self._touches)
        taken, self._unsure = label_lines(lines, [unit for unit in loose if self._may_label(unit)], self._em)
        self._units = [unit for unit in self._units if unit not in taken]
        self._has_counts = counts_ends(lines)
        self._notes: list[Text] = []
        self._doubts: list[DoubtedPlace] = []
        self._entered: list[Unit] = []
        self.has_axis = False

    def _linked(self) -> set[Unit]:
        """Words that only a stray line reaches are not nodes, and may yet label another line."""
        return {
            touch.what
            for pair in self._touches.values()
            for touch, other in (pair, pair[::-1])
            if isinstance(touch.what, Unit) and (other.what or not touch.what.is_words)
        }

    def _may_label(self, unit: Unit) -> bool:
        is_patch = unit.part.stroke is None or unit.box.height < 2.2 * self._em
        return unit.part.use is None and (unit.is_words or (is_patch and not unit.part.picture))

    def diagram(self) -> Diagram:
        branches = [network for network in networks_of(self._touches) if _is_branch(network)]
        if sum(bool(line.labels) for network in branches for line in network.lines) > 1:
            for network in branches:
                self._grow_branches(network)
        routes = [route for network in networks_of(self._touches) for route in self._follow(network)]
        linked = {end.unit for route in routes for end in (route.source, route.target)} | set(self._entered)
        kept = self._nodes_among(linked)
        ids = {unit: f"n{n}" for n, unit in enumerate(kept, 1)}
        self._notes += [Text(unit.label, unit.box) for unit in self._units if unit.label and unit not in ids]
        overlapping = _overlapping([unit.part for unit in kept])
        nodes = [self._node(unit, ids, unit.part in overlapping) for unit in kept]
        edges = [self._edge(route, ids) for route in routes]
        if len({node.colour for node in nodes if node.colour and not node.members and node.label}) < 2:
            nodes = [replace(node, colour="") for node in nodes]
        if len({edge.colour for edge in edges}) < 2:
            edges = [replace(edge, colour="") for edge in edges]
        starts = [ids[unit] for unit in self._entered]
        diagram = Diagram(tuple(nodes), tuple(edges), start=starts[0] if starts else None)
        return replace(diagram, notes=tuple(self._notes), doubts=tuple(self._doubts))

    def _grow_branches(self, network: LineNetwork) -> None:
        """A mind map writes its topics on lines that branch from one shape. Each becomes a node."""
        root = network.terminals[0]
        queue = [(root.line, root.unit, root.point)]
        seen = {root.line}
        for line, parent, start in queue:
            del self._touches[line]
            if line.labels:
                path = (
                    line.path
                    if math.dist(line.path[0], start) < math.dist(line.path[-1], start)
                    else line.path[::-1]
                )
                label = "\n".join(text for _, text in sorted(line.labels))
                part = Part(line.id, Box(*path[-1], *path[-1]), Shape.TEXT, label)
                topic = Unit(part, label, area_of(part), [])
                self._units.append(topic)
                self._touches[replace(line, path=path, labels=())] = Touch(parent), Touch(topic)
                parent = topic
            for other, joint in network.joints[line].items():
                if other not in seen:
                    seen.add(other)
                    queue.append((other, parent, joint))

    def _follow(self, network: LineNetwork) -> list[Connection]:
        is_axis = _is_axis(network, self._touches)
        self.has_axis |= is_axis
        routes = [] if is_axis else network.routes()
        if not routes and len(network.terminals) == 1 and network.terminals[0].tip.head:
            if not network.terminals[0].unit.is_words:  # an arrow from nowhere shows where to begin
                self._entered.append(network.terminals[0].unit)
        elif network.terminals or not all(line.is_plain for line in network.lines):
            for line, end in network.loose_ends:
                is_overshoot = routes and line.tips[end].is_bare and len(network.joints[line]) > 1
                if not line.is_implied and not is_overshoot:
                    place = Box(*end_of(line, end), *end_of(line, end)).padded(self._em * 2 / 3)
                    self._doubts.append(DoubtedPlace(Unexplained.LOOSE_LINE, place))
        spoken = {line for route in routes for line in route.lines}
        self._notes += [
            Text(t, line.box) for line in network.lines if line not in spoken for _, t in line.labels
        ]
        return routes

    def _nodes_among(self, linked: set[Unit]) -> list[Unit]:
        kept: set[Unit] = set()
        for unit in sorted(self._units, key=lambda unit: unit.box.area):
            unit.members = [member for member in unit.members if member in kept or member in linked]
            is_named = bool(unit.label) and not unit.is_words and unit.part.use is not Use.REMARK
            if unit in linked or is_named or len(unit.members) > 1:
                kept.add(unit)
        held = {member for unit in kept for member in unit.members}
        outermost = [unit for unit in kept if unit not in held]
        if len(outermost) == 1 and not outermost[0].label and outermost[0] not in linked:
            kept.remove(outermost[0])  # a frame round everything
        return [unit for unit in self._units if unit in kept]

    def _node(self, unit: Unit, ids: dict[Unit, str], overlaps: bool) -> Node:
        part, role = unit.part, unit.part.role
        if unit in self._entered:
            role = Role.INITIAL_ACCEPTING if role is Role.ACCEPTING else role or Role.INITIAL
        is_drawing = not unit.label and not unit.members and (part.picture or part.shape is Shape.OTHER)
        return Node(
            ids[unit],
            unit.label or (part.alt_text if is_drawing else ""),
            part.shape,
            unit.box,
            role,
            tuple(ids[member] for member in unit.members),
            Doubt.CONNECTION if overlaps else Doubt.LABEL if unit.is_guessed or is_drawing else None,
            colour=colour_name(part.fill) if part.fill and not unit.is_words else "",
            is_key=part.is_underlined and part.shape is Shape.ELLIPSE,
        )

    def _edge(self, route: Connection, ids: dict[Unit, str]) -> Edge:
        source, target, path = route.source, route.target, route.path
        if source.tip.head and not target.tip.head:
            source, target, path = target, source, path[::-1]
        heads = source.tip.head + target.tip.head or int(route.has_head)
        said = {
            line: sorted_labels(line, self._has_counts) for line in (*route.lines, source.line, target.line)
        }

        def end(terminal: Terminal) -> End:
            is_count = terminal.tip.mark is Mark.BAR and not _COUNTS.isdisjoint(
                (source.tip.mark, target.tip.mark)
            )
            return End(
                Mark.ONE if is_count else terminal.tip.mark,
                said[terminal.line][2 * terminal.end],
                terminal.touch.row,
            )

        doubts = {
            Doubt.CONNECTION: route.is_guessed,
            Doubt.MARK: source.tip.is_strange or target.tip.is_strange,
            Doubt.LABEL: not self._unsure.isdisjoint(route.lines),
        }
        longest = max(route.lines, key=lambda line: length_of(line.path))
        return Edge(
            ids[source.unit],
            ids[target.unit],
            "\n".join(filter(None, (said[line][1] for line in route.lines))),
            (Arrow.NONE, Arrow.FORWARD, Arrow.BOTH)[heads],
            path,
            doubt=next((doubt for doubt, holds in doubts.items() if holds), None),
            line=LineStyle.DASHED if longest.is_dashed else LineStyle.SOLID,
            source_end=end(source),
            target_end=end(target),
            colour=colour_name(longest.colour),
        )


def _is_branch(network: LineNetwork) -> bool:
    """Plain lines with words on them, that grow from one named shape."""
    has_root = len(network.terminals) == 1 and bool(network.terminals[0].unit.label)
    return (
        has_root
        and all(line.is_plain for line in network.lines)
        and any(line.labels for line in network.lines)
    )


def _is_axis(network: LineNetwork, touches: Touches) -> bool:
    """Of a chart or a timeline: ticks that lead to numbers, or ticks on a line that ends at nothing."""
    numbers = [t for t in network.terminals if t.unit.is_words and re.search(r"^\W?\d", t.unit.label)]
    if len(numbers) > 2 and 2 * len(numbers) > len(network.terminals) and len(network.lines) > 2:
        return True
    spines: list[Connector] = [
        line for line in network.lines if touches[line][0].what is None and touches[line][1].what is None
    ]
    return any(len(network.joints[line]) > 2 for line in spines) and not any(
        terminal.tip.head and not terminal.unit.is_words for terminal in network.terminals
    )


def _through_link_words(diagram: Diagram) -> Diagram:
    """A concept map breaks a line to write on it: a plain line into the words, and arrows on from them."""
    meeting: dict[str, list[Edge]] = {node.id: [] for node in diagram.nodes if node.shape is Shape.TEXT}
    for edge in diagram.edges:
        for id_ in {edge.source, edge.target} & meeting.keys():
            meeting[id_].append(edge)
    changed: dict[int, Edge | None] = {}
    gone = set()
    for id_, edges in meeting.items():
        plain = [edge for edge in edges if edge.arrow is Arrow.NONE]
        onward = [edge for edge in edges if edge.arrow is Arrow.FORWARD and edge.source == id_]
        others = [edge.target if edge.source == id_ else edge.source for edge in (*plain, *onward)]
        if len(plain) == 1 and onward and len(others) == len(edges) and not meeting.keys() & set(others):
            way_in = plain[0].path[:: 1 if plain[0].target == id_ else -1]
            changed[id(plain[0])] = None
            for edge in onward:
                label = "\n".join(filter(None, [plain[0].label, diagram.by_id[id_].label, edge.label]))
                changed[id(edge)] = replace(edge, source=others[0], label=label, path=(*way_in, *edge.path))
            gone.add(id_)
    nodes = (node for node in diagram.nodes if node.id not in gone)
    return replace(
        diagram,
        nodes=tuple(replace(n, members=tuple(m for m in n.members if m not in gone)) for n in nodes),
        edges=tuple(filter(None, (changed.get(id(edge), edge) for edge in diagram.edges))),
    )
