"""How a plain graph is read. Each kind overrides what it reads differently.

Where the kind gives a mark no meaning, the words say how it looks. Words that begin in lower case are
pieces of a clause.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from diagator.kinds.marks import CARDINALITIES, MARKS, how_many
from diagator.kinds.page import PageArea
from diagator.kinds.questions import Question
from diagator.kinds.ways import Way, reading_order
from diagator.kinds.words import Wording, joined, listed, relations
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Edge,
    End,
    Kind,
    LegendEntry,
    LineStyle,
    Mark,
    Node,
    Role,
    Shape,
)
from diagator.model.layout import laid_out
from diagator.phrases import capitalised, phrase

INITIAL_ROLES = (Role.INITIAL, Role.INITIAL_ACCEPTING)
ACCEPTING_ROLES = (Role.ACCEPTING, Role.INITIAL_ACCEPTING)
STATE_ROLES = (Role.INITIAL, Role.ACCEPTING, Role.INITIAL_ACCEPTING)

_YES = {"yes", "y", "true", "t", "ใช่", "จริง"}
_NO = {"no", "n", "false", "f", "ไม่", "ไม่ใช่", "เท็จ", "ไม่จริง"}
_NUMBER = re.compile(r"[-−+]?[\d.,/]+")
_MOST_ANSWERS = 5
_SELF_EVIDENT = (Role.START, Role.END, Role.INPUT_OUTPUT)
_THINNEST_PICTURE = 16  # pixels; a thinner thing with no label is a bar or a dot
_DOTS: dict[Role | None, str] = {Role.START: phrase("Start dot"), Role.END: phrase("End dot")}
_STATEMENTS = {
    Arrow.FORWARD: phrase("Arrow from {source} to {target}"),
    Arrow.BOTH: phrase("Two-way arrow between {source} and {target}"),
    Arrow.NONE: phrase("Line between {source} and {target}"),
}


class Course(Enum):
    """What the arrow keys go along."""

    BRANCHES = auto()
    TIME = auto()
    PARTS = auto()


class Said(Enum):
    """What a kind's own sentence has already told of an edge."""

    DASH = auto()
    MARKS = auto()
    COUNTS = auto()


def answer_rank(label: str) -> int:
    """-1 for a yes, 1 for a no, and 0 for anything else."""
    answer = label.casefold().strip("[]().: ")
    return (answer in _NO) - (answer in _YES)


def is_dot(node: Node) -> bool:
    return node.shape is Shape.ELLIPSE and not node.label.strip()


class Notation:
    kind = Kind.GRAPH

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram

    # How it is told, and its roles

    def fits(self) -> bool:
        return True

    def is_evident(self) -> bool:
        """Whether its marks could belong to no other kind."""
        return False

    def drawn_role(self, node: Node) -> Role | None:
        return None

    @cached_property
    def nodes(self) -> list[Node]:
        """All but the containers."""
        return [node for node in self.diagram.nodes if not node.members]

    @cached_property
    def shapes(self) -> Counter[Shape]:
        return Counter(node.shape for node in self.nodes)

    @cached_property
    def is_directed(self) -> bool:
        edges = self.diagram.edges
        return sum(edge.arrow is not Arrow.NONE for edge in edges) > len(edges) / 2

    @cached_property
    def has_arrows(self) -> bool:
        return any(edge.arrow is not Arrow.NONE for edge in self.diagram.edges)

    @cached_property
    def was_drawn(self) -> bool:
        """If not, its places are those that we gave it, and say nothing of its sides or order."""
        diagram = self.diagram
        if diagram.picture:
            return True
        ours = laid_out(replace(diagram, nodes=tuple(replace(node, box=None) for node in diagram.nodes)))
        return any(one.box != other.box for one, other in zip(ours.nodes, diagram.nodes, strict=True))

    # Its starts and ways

    @property
    def course(self) -> Course:
        return Course.BRANCHES

    @property
    def has_loops(self) -> bool:
        """Whether loops are worth speaking of."""
        return True

    @cached_property
    def rank(self) -> dict[str, int]:
        return reading_order(self.diagram.nodes)

    @cached_property
    def stop_order(self) -> tuple[str, ...]:
        """Where the course is not along branches, every node, in the order of the keys."""
        return tuple(self.rank)

    @cached_property
    def messages(self) -> tuple[Way, ...]:
        """Where the course is through time, the edges in that order."""
        return ()

    @cached_property
    def weights(self) -> Mapping[int | None, Decimal]:
        """By the edge's index."""
        return {}

    @cached_property
    def parent_ends(self) -> Mapping[int | None, str]:
        """For each edge that leads one way whatever its arrowheads, the end that it leads from."""
        ways = (way for ways in self.incident.values() for way in ways if way.is_plain and not way.stays)
        return {way.index: way.origin.id for way in ways if way.far.mark is Mark.BAR is not way.near.mark}

    def way(self, index: int) -> Way:
        """The edge as it is drawn, from its source."""
        edge, by_id = self.diagram.edges[index], self.diagram.by_id
        return Way(by_id[edge.source], by_id[edge.target], edge, index)

    @cached_property
    def incident(self) -> dict[str, list[Way]]:
        """Every edge that touches a node, as seen from it, in the diagram's order."""
        ways: dict[str, list[Way]] = {node.id: [] for node in self.diagram.nodes}
        for way in map(self.way, range(len(self.diagram.edges))):
            ways[way.origin.id].append(way)
            if not way.stays:
                ways[way.node.id].append(way.reversed())
        return ways

    @cached_property
    def ways_out(self) -> dict[str, tuple[Way, ...]]:
        """In the teacher's order, then the kind's. A container's members come last."""
        found = {}
        for node in self.diagram.nodes:
            ways = []
            for way in self.incident[node.id]:
                parent = self.parent_ends.get(way.index)
                if parent == node.id:
                    ways.append(Way(node, way.node, way.edge, way.index, descends=True))
                elif parent is None and not way.is_against_arrow:
                    ways.append(way)
            members = sorted(node.members, key=self.rank.__getitem__)
            found[node.id] = (*self.in_order(ways), *(Way(node, self.diagram.by_id[id_]) for id_ in members))
        return found

    def in_order(self, ways: list[Way]) -> list[Way]:
        def chosen(way: Way) -> float:
            return way.edge.order if way.edge and way.edge.order is not None else float("inf")

        return sorted(ways, key=lambda way: (chosen(way), self.precedence(way))) if len(ways) > 1 else ways

    def precedence(self, way: Way) -> tuple[object, ...]:
        return way.stays, answer_rank(way.label), self.rank[way.node.id]

    # Its words for a node

    @cached_property
    def page(self) -> PageArea:
        has_parts = any(node.point for node in self.nodes)
        return PageArea(self.diagram, with_labels=not has_parts or self.was_drawn)

    def lines(self, node: Node) -> tuple[str, list[str]]:
        """A label as its name and its further rows. Only a table has those."""
        rows = [line for line in node.label.splitlines() if line.strip()] if node.shape is Shape.TABLE else []
        return (rows[0], rows[1:]) if rows else (node.label, [])

    def name(self, node: Node, words: Wording) -> str:
        return words.text(self.lines(node)[0]) or self._nameless(node, words)

    def rows(self, node: Node, words: Wording) -> list[str]:
        return [self.row(row, words) for row in self.lines(node)[1]]

    def row(self, row: str, words: Wording) -> str:
        return words.text(row)

    def identity(self, node: Node, words: Wording) -> list[str]:
        """What follows the name at once, even in brief speech."""
        return []

    def facts(self, node: Node, words: Wording, brief: bool = False) -> list[str]:
        """What follows the way taken."""
        # Whether a state accepts is the answer to the exercise, so even brief speech keeps it.
        says_type = not brief or node.role in ACCEPTING_ROLES
        return [self.type_of(node, words)] if says_type else []

    def table(self, node: Node, words: Wording) -> str:
        """The rows that are said at each visit."""
        rows = self.rows(node, words)
        if not rows:
            return ""
        return words.tr.count(
            len(rows), "Table, {n} row: {items}", "Table, {n} rows: {items}", items="; ".join(rows)
        )

    def type_of(self, node: Node, words: Wording) -> str:
        if node.members:
            # Translators: A container, with the number of its members.
            return words.tr("Group of {n}", n=len(node.members))
        role, ways = words.role(node, self.kind), self.ways_out[node.id]
        is_decision = role and (node.role or Role.DECISION) is Role.DECISION
        if is_decision and 1 < len(ways) <= _MOST_ANSWERS and all(way.label for way in ways):
            answers = words.series([words.text(way.label) for way in ways], phrase("{most} or {last}"))
            return words.tr("Decision: {answers}", answers=answers)
        return "" if node.role in _SELF_EVIDENT or self.dot(node) else role

    def tally(self, node: Node, words: Wording) -> str | None:
        """What ends a full arrival. None is the counts of parents, children and siblings."""
        return None

    def details(self, node: Node, words: Wording) -> list[str] | None:
        """What Enter says. None is the parents, siblings and children."""
        return None

    def remarks(self, node: Node, words: Wording) -> list[str]:
        """What Enter says first, in either case."""
        return []

    def exact_place(self, node: Node, words: Wording) -> str:
        """What W adds."""
        return ""

    def outline(self, node: Node, words: Wording) -> list[str]:
        """Its line in the outline, after its name."""
        ways = [way for way in self.ways_out[node.id] if way.edge]
        if ways and all(way.is_plain for way in ways):
            onward = [listed(words, phrase("Connected to: {items}"), ways, words.way_out)]
        else:
            onward = relations(words, ways)
        return [*words.about(node), self.table(node, words), *onward]

    def fragments(self, way: Way, before: Way | None, words: Wording) -> list[str]:
        """Those that are left and entered on coming to a message from another, or from none."""
        return []

    def dot(self, node: Node) -> str:
        """The phrase for a dot that begins or ends the flow."""
        return _DOTS.get(node.role, "") if is_dot(node) else ""

    def _nameless(self, node: Node, words: Wording) -> str:
        if dot := self.dot(node):
            return words.tr(dot)
        if node.id not in self._pictures:
            return words.tr("Unlabelled {shape}", shape=words.shape(node))
        place, number = self._pictures[node.id]
        if number:
            return words.tr("Unnamed picture {n}, {place}", n=number, place=words.tr(place))
        return words.tr("Unnamed picture, {place}", place=words.tr(place))

    @cached_property
    def _pictures(self) -> dict[str, tuple[str, int]]:
        """The place of each drawing that has no label and, where several share a place, its number there."""
        places = {
            node.id: self.page.ninth(node.box.centre)
            for node in sorted(self.nodes, key=lambda node: self.rank[node.id])
            if node.box and node.shape is Shape.OTHER and not node.label.strip()
            if min(node.box.width, node.box.height) >= _THINNEST_PICTURE
        }
        sharing, seen = Counter(places.values()), Counter[str]()
        numbered = {}
        for node, place in places.items():
            seen[place] += 1
            numbered[node] = place, seen[place] if sharing[place] > 1 else 0
        return numbered

    # Its words for an edge

    def label(self, way: Way, words: Wording) -> str:
        if not way.label:
            return ""
        if way.index in self.weights:
            return words.tr("weight {weight}", weight=words.text(way.label))
        return words.tr("on {label}" if way.stays else "via {label}", label=words.text(way.label))

    def looks(self, way: Way, words: Wording, said: Collection[Said] = ()) -> str:
        """All that is drawn on the line or at its ends, but for its label and its arrowheads."""
        edge = way.edge
        if edge is None:
            return ""
        meanings = self.legend_of(edge, words)
        is_explained = meanings and any(entry.line is edge.line for entry in self.diagram.legend)
        dash = edge.line is LineStyle.DASHED and not (is_explained or Said.DASH in said)
        return joined(
            words.tr("dashed line") if dash else "",
            self._end(way.near, way.origin, words, said),
            self._end(way.far, way.node, words, said),
            meanings,
        )

    def legend_of(self, part: Node | Edge, words: Wording) -> str:
        meanings = [words.text(entry.meaning) for entry in self.diagram.legend if self._explains(entry, part)]
        return words.tr("legend: {meaning}", meaning=joined(*meanings)) if meanings else ""

    def _explains(self, entry: LegendEntry, part: Node | Edge) -> bool:
        """An entry that shows a line is for edges. A bare colour is for nodes, if any has it."""
        if entry.line:
            return isinstance(part, Edge) and entry.line is part.line and entry.colour in ("", part.colour)
        is_for_it = isinstance(part, Node) or entry.colour not in self._node_colours
        return bool(entry.colour) and entry.colour == part.colour and is_for_it

    @cached_property
    def _node_colours(self) -> set[str]:
        return {node.colour for node in self.diagram.nodes}

    def _end(self, end: End, node: Node, words: Wording, said: Collection[Said]) -> str:
        if not (end.mark or end.label or end.row):
            return ""
        tr, name = words.tr, words.name(node)
        count, rest = how_many(end, words)
        mark = None if Said.MARKS in said or end.mark in CARDINALITIES else end.mark
        rows = node.label.splitlines()
        row = rows[end.row] if end.row and 0 < end.row < len(rows) else ""
        return joined(
            # Translators: {mark} is a line's end, such as "hollow diamond".
            tr("{mark} at {node}", mark=tr(MARKS[mark]), node=name) if mark else "",
            tr("marked {label} at {node}", label=count, node=name)
            if count and Said.COUNTS not in said
            else "",
            tr("marked {label} at {node}", label=words.text(rest), node=name) if rest else "",
            tr("at the row {row} of {node}", row=self.row(row, words), node=name) if row.strip() else "",
        )

    def statement(self, way: Way, words: Wording) -> list[str]:
        """An edge, as drawn, in words that need no context."""
        arrow = way.edge.arrow if way.edge else Arrow.NONE
        ends = words.tr(_STATEMENTS[arrow], source=words.name(way.origin), target=words.name(way.node))
        return [joined(ends, self.tag(way, words))]

    def relation(self, way: Way, words: Wording) -> list[str]:
        """An edge, in words that follow the name of the way's origin."""
        if way.is_plain:
            heading = phrase("Connected to {node}")
        else:
            heading = phrase("From {node}") if way.is_against_arrow else phrase("To {node}")
        ends = words.tr(heading, node=words.name(way.node))
        return [joined(ends, self.tag(way, words), self.manner(way, words))]

    def tag(self, way: Way, words: Wording) -> str:
        """All of an edge but its ends and its direction."""
        return joined(self.label(way, words), self.looks(way, words))

    def manner(self, way: Way, words: Wording) -> str:
        return joined(
            words.tr("stays here") if way.stays else "", words.tr("two-way") if way.is_two_way else ""
        )

    def heading(self, way: Way, words: Wording) -> str:
        """The first words on arriving by this way."""
        return words.name(way.node)

    def step(self, way: Way, words: Wording) -> list[str]:
        """The way just taken, after its heading."""
        return [capitalised(joined(self.tag(way, words), self.manner(way, words)))]

    def numbers(self, way: Way) -> bool:
        """Whether the step ends with its place among its siblings, as "1 of 2"."""
        return True

    def way_out(self, way: Way, words: Wording) -> str:
        """Short, for a run of several. A number never stands first, where it would pass for a name."""
        if _NUMBER.fullmatch(way.label):
            return joined(words.name(way.node), self.tag(way, words))
        return joined(words.text(way.label), words.name(way.node), self.looks(way, words))

    def way_in(self, way: Way, words: Wording) -> str:
        return joined(words.name(way.origin), self.tag(way, words))

    # Its words for the whole, and its questions

    def counts(self, words: Wording) -> list[str]:
        tr, edges = words.tr, self.diagram.edges
        lines = sum(edge.arrow is Arrow.NONE for edge in edges)
        arrows = len(edges) - lines
        return [
            tr.count(len(self.nodes), "{n} node", "{n} nodes"),
            self.group_count(words),
            tr.count(arrows, "{n} arrow", "{n} arrows") if arrows or not lines else "",
            tr.count(lines, "{n} line", "{n} lines") if lines else "",
        ]

    def group_count(self, words: Wording) -> str:
        groups = len(self.diagram.nodes) - len(self.nodes)
        return words.tr.count(groups, "{n} group", "{n} groups") if groups else ""

    def summary(self, words: Wording) -> list[str]:
        """What the overview adds to the counts."""
        return []

    def questions(self, node: Node) -> Iterator[Question]:
        ways = self.incident[node.id]
        arrows = [way for way in ways if way.is_arrow and not way.is_against_arrow]
        labels = Counter(way.label for way in arrows)
        around = frozenset(way.node.id for way in ways)
        for way in ways:
            if way.is_plain:
                yield Question(phrase("What is connected to {node}?"), node, way.node, also_right=around)
            elif way.is_against_arrow:
                yield Question(phrase("What leads straight to {node}?"), node, way.node, also_right=around)
            elif way.label and labels[way.label] == 1:
                yield Question(phrase("What follows {node}, on {label}?"), node, way.node, label=way.label)
            elif len(arrows) == 1:
                yield Question(phrase("What follows {node}?"), node, way.node, also_right=around)
        if len(arrows) > 1:
            yield Question(phrase("How many arrows leave {node}?"), node, len(arrows))
