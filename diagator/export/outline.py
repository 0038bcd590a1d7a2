"""What the web page, the text and the braille all say, with no markup."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from diagator.export.subject import Subject, shortened
from diagator.kinds.notation import Course
from diagator.kinds.state_machine import transitions
from diagator.kinds.ways import Way
from diagator.model.diagram import Kind, Node, Shape
from diagator.navigation.loops import Loop
from diagator.phrases import capitalised
from diagator.wording.diagram import DiagramWording

_SLOT = "\0"  # stands on both sides of a node's number, in a translated sentence; no label has one
_MOST_COLUMNS = 8


class NodeLink(NamedTuple):
    text: str
    number: int
    name: str = ""  # for a screen reader, where the text alone says too little


LinkedText = list[str | NodeLink]


@dataclass(frozen=True)
class NodeSection:
    number: int
    heading: str
    facts: str
    lines: list[LinkedText]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[LinkedText]]
    is_grid: bool = True  # each column after the first stands by itself


class Outline:
    """With `read_aloud`, a label with operators is also given in words, since voices skip them."""

    def __init__(self, subject: Subject, read_aloud: bool) -> None:
        self._subject, self._graph, self._words = subject, subject.graph, subject.words
        self._notation, self.tr = subject.notation, subject.tr
        self._heard = DiagramWording(subject.notation, subject.tr, exact=not read_aloud)
        self._linking = subject.words.naming(self._slot)
        self._has_loops = self._notation.has_loops and self._notation.course is Course.BRANCHES
        ways = (way for ways in self._graph.ways_out.values() for way in ways if self._has_loops)
        self._back = {
            way.index for way in ways if self._graph.is_back(way) and not (way.is_two_way or way.stays)
        }

    def starts(self) -> LinkedText:
        if self._notation.course is not Course.BRANCHES or not self._graph.starts:
            return []
        return self._sentence([self.tr("Start at: {items}", items=self._slots(self._graph.starts))])

    def doubts(self) -> list[LinkedText]:
        return [self._line(sentence) for sentence in self._subject.doubts(self._linking)]

    def messages(self) -> list[LinkedText]:
        return [self._sentence(self._linking.edge(index)) for _, index in self._subject.messages()]

    def nodes_heading(self) -> str:
        if self._notation.course is Course.TIME:
            return self.tr("Participants")
        return self.tr("Labelled parts") if self._notation.course is Course.PARTS else self.tr("Nodes")

    def entries(self) -> list[NodeSection]:
        subject = self._subject
        return [
            NodeSection(
                number, subject.heading(node), self._words.sentence(self._facts(node)), self._lines(node)
            )
            for number, node in enumerate(subject.nodes, 1)
        ]

    def loops_heading(self) -> str:
        many = self._graph.loops_are_many
        return self.tr("{n} of the loops", n=len(self._graph.loops)) if many else self.tr("Loops")

    def loops(self) -> list[LinkedText]:
        return [self._loop(loop) for loop in self._graph.loops] if self._has_loops else []

    def transitions(self, as_rows: bool = False) -> Table | None:
        """States down the side and inputs across; with many inputs, one row for each transition."""
        if self._subject.kind is not Kind.STATE_MACHINE or not self._subject.diagram.edges:
            return None
        tr, text = self.tr, self._words.text
        states = [node for node in self._subject.nodes if not node.members or self._ways_out(node)]
        moves: dict[tuple[str, str], LinkedText] = defaultdict(list)
        for state in states:
            for way in self._ways_out(state):
                for symbol, output in transitions(way.label):
                    on = text(symbol) or ("ε" if way.label else tr("No label"))
                    cell = moves[state.id, on]
                    cell += [", " if cell else "", *self._target(way, on, text(output))]
        symbols = sorted({symbol for _, symbol in moves})
        if as_rows or len(symbols) > _MOST_COLUMNS:
            by_id = self._subject.diagram.by_id
            rows: list[list[LinkedText]] = [
                [self._state(by_id[state]), [on], cell] for (state, on), cell in moves.items()
            ]
            return Table([tr("State"), tr("Input"), tr("Next state")], rows, is_grid=False)
        return Table(
            [tr("State"), *(tr("On {label}", label=shortened(symbol)) for symbol in symbols)],
            [[self._state(s), *(moves[s.id, on] or [tr("none")] for on in symbols)] for s in states],
        )

    def _ways_out(self, node: Node) -> list[Way]:
        return self._notation.in_order(
            [w for w in self._notation.incident[node.id] if not w.is_against_arrow]
        )

    def _facts(self, node: Node) -> list[str]:
        tr, words, numbered = self.tr, self._words, self._subject.numbered_words
        about = numbered.about(node)
        role = words.role(node, self._subject.kind)
        is_described = node.members or self._notation.identity(node, numbered) or self._notation.dot(node)
        facts = [
            "" if is_described or any(role and role in fact for fact in about) else role or self._shape(node),
            *about,
            words.colour_of(node),
            self._read_as(words.name(node), self._heard.name(node)),
            words.node_doubt(node),
            *self._subject.doubts_near(node, numbered),
        ]
        if not is_described and self._notation.course is Course.BRANCHES:
            ways = self._notation.incident[node.id]
            parents = sum(way.is_against_arrow for way in ways)
            facts.append(tr("{n} ways merge here", n=parents) if parents > 1 else "")
            facts.append("" if self._ways_out(node) else capitalised(tr("no children")))
        return facts

    def _shape(self, node: Node) -> str:
        """Where it tells the reader something."""
        usual = Shape.ELLIPSE if self._subject.kind is Kind.STATE_MACHINE else Shape.RECTANGLE
        tells = node.label and node.shape not in (usual, Shape.OTHER)
        return capitalised(self._words.shape(node)) if tells else ""

    def _read_as(self, exact: str, heard: str) -> str:
        """Where they differ in their words, and not only in spacing or punctuation."""
        differ = [*filter(str.isalnum, heard)] != [*filter(str.isalnum, exact)]
        return self.tr("Read as: {words}", words=heard) if differ else ""

    def _lines(self, node: Node) -> list[LinkedText]:
        tr, notation = self.tr, self._notation
        lines: list[LinkedText] = []
        for row in notation.lines(node)[1]:
            exact = notation.row(row, self._words)
            heard = self._read_as(exact, notation.row(row, self._heard))
            lines.append([tr("Row: {text}", text=f"{exact} ({heard})" if heard else exact)])
        ways = notation.in_order(notation.incident[node.id])
        if notation.course is not Course.TIME:
            ways = self._ways_out(node) + [way for way in ways if way.is_against_arrow]
        lines += map(self._way, ways)
        if members := [way.node.id for way in notation.ways_out[node.id] if not way.edge]:
            lines.append(self._sentence([tr("Holds: {items}", items=self._slots(members))]))
        if container := self._graph.container_of.get(node.id):
            lines.append(self._sentence([tr("In {group}", group=self._slot(container))]))
        return lines

    def _way(self, way: Way) -> LinkedText:
        """All of it is the link, so that a list of links gives each one's branch and direction."""
        words = self._words
        clauses = [
            *self._subject.numbered_words.edge_from(way),
            self.tr("Loop back") if way.index in self._back else "",
            words.colour_of(way.edge) if way.edge else "",
        ]
        link = NodeLink(words.sentence(clauses), self._subject.number[way.node.id])
        heard = self._read_as(words.text(way.label), self._heard.text(way.label)) if way.label else ""
        return [link, f" {words.sentence([heard])}"] if heard else [link]

    def _loop(self, loop: Loop) -> LinkedText:
        size = self.tr.count(len(loop), "{n} node", "{n} nodes")
        items, first = self._slots(loop), self._slots(loop[:1])
        return self._sentence(
            [self.tr("{size}: {items}; back to {first}", size=size, items=items, first=first)]
        )

    def _state(self, state: Node) -> LinkedText:
        subject, role = self._subject, self._words.role(state, Kind.STATE_MACHINE)
        return [NodeLink(subject.name(state), subject.number[state.id]), f" ({role})" if role else ""]

    def _target(self, way: Way, on: str, output: str) -> LinkedText:
        subject, tr = self._subject, self.tr
        origin, node = subject.name(way.origin), subject.mention(way.node)
        name = tr("On {label}, from {origin} to {node}", label=on, origin=origin, node=node)
        asides = [output and tr("output {text}", text=output), self._words.edge_doubt(way.edge)]
        link = NodeLink(subject.name(way.node), subject.number[way.node.id], name)
        return [link, *(f" ({aside})" for aside in asides if aside)]

    def _slot(self, node: Node) -> str:
        return f"{_SLOT}{self._subject.number[node.id]}{_SLOT}"

    def _slots(self, nodes: Iterable[str]) -> str:
        return "; ".join(self._slot(self._subject.diagram.by_id[node]) for node in nodes)

    def _sentence(self, clauses: list[str]) -> LinkedText:
        return self._line(self._words.sentence(clauses))

    def _line(self, text: str) -> LinkedText:
        """Puts a link in each slot."""
        subject = self._subject
        return [
            NodeLink(subject.mention(subject.nodes[int(piece) - 1]), int(piece)) if place % 2 else piece
            for place, piece in enumerate(text.split(_SLOT))
        ]


def plain(line: LinkedText) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in line)
