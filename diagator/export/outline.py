"""What the web page, the text and the braille all say, with no markup."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from diagator.export.subject import Subject
from diagator.model.diagram import Arrow, Kind, Node, Shape
from diagator.navigation.loops import Loop
from diagator.navigation.ways import Way
from diagator.wording.labels import LabelWording, capitalised

_SLOT = "\0"  # holds a link's place in a translated sentence; no label has one
_MOST_COLUMNS = 8


class Link(NamedTuple):
    text: str
    number: int


Line = list[str | Link]


@dataclass(frozen=True)
class Entry:
    number: int
    heading: str
    facts: str
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[Line]]


class Outline:
    """With `read_aloud`, a label with operators is also given in words, since voices skip them."""

    def __init__(self, subject: Subject, read_aloud: bool) -> None:
        self._subject, self._atlas, self._words = subject, subject.atlas, subject.words
        self._heard = LabelWording(subject.tr, exact=not read_aloud)
        self.tr = subject.tr

    def starts(self) -> Line:
        starts = [self._subject.diagram.by_id[start] for start in self._atlas.starts]
        return self._line([self.tr("Start at: {items}", items=_slots(starts))], starts) if starts else []

    def entries(self) -> list[Entry]:
        return [self._entry(number, node) for number, node in enumerate(self._subject.nodes, 1)]

    def loops_heading(self) -> str:
        many = self._atlas.loops_are_many
        return self.tr("{n} of the loops", n=len(self._atlas.loops)) if many else self.tr("Loops")

    def loops(self) -> list[Line]:
        return [self._loop(loop) for loop in self._atlas.loops]

    def transitions(self) -> Table | None:
        """States down the side and inputs across; with many inputs, one row for each transition."""
        if self._subject.diagram.kind is not Kind.STATE_MACHINE or not self._atlas.edges:
            return None
        tr = self.tr
        states = [node for node in self._subject.nodes if not node.members or self._edges_from(node)]
        moves: dict[tuple[Node, str], list[Way]] = defaultdict(list)
        for state in states:
            for way in self._edges_from(state):
                for symbol in _inputs(self._words.text(way.label)):
                    moves[state, symbol or tr("No label")].append(way)
        symbols = sorted({symbol for _, symbol in moves})
        if len(symbols) > _MOST_COLUMNS:
            rows: list[list[Line]] = [
                [self._state(state), [on], self._targets(ways)] for (state, on), ways in moves.items()
            ]
            return Table([tr("State"), tr("Input"), tr("Next state")], rows)
        return Table(
            [tr("State"), *(tr("On {label}", label=symbol) for symbol in symbols)],
            [[self._state(state), *(self._targets(moves[state, on]) for on in symbols)] for state in states],
        )

    def _edges_from(self, node: Node) -> list[Way]:
        return [way for way in self._atlas.ways_out[node.id] if way.edge]

    def _entry(self, number: int, node: Node) -> Entry:
        tr, words = self.tr, self._words
        out, parents = self._edges_from(node), self._atlas.parents(node.id)
        heard = self._heard.name(node)
        facts = [
            words.role(node, self._subject.diagram.kind) or self._shape(node),
            tr("Read as: {words}", words=heard) if _differ(heard, words.name(node)) else "",
            words.node_doubt(node),
            *self._subject.doubts_near(node),
            tr("{n} ways merge here", n=len(parents)) if len(parents) > 1 else "",
            "" if out or node.members else capitalised(tr("no children")),
        ]
        lines: list[Line] = [[tr("Row: {text}", text=self._label(row))] for row in words.rows(node)[1:]]
        lines += map(self._way_out, out)
        # A two-headed arrow is among the ways out already.
        lines += (self._way_in(way) for way in parents if way.edge and way.edge.arrow is Arrow.FORWARD)
        if members := [way.node for way in self._atlas.ways_out[node.id] if not way.edge]:
            lines.append(self._line([tr("Holds: {items}", items=_slots(members))], members))
        if container := self._atlas.container_of.get(node.id):
            lines.append(self._line([tr("In {group}", group=_SLOT)], [container]))
        return Entry(number, f"{number}. {words.name(node)}", words.sentence(facts), lines)

    def _shape(self, node: Node) -> str:
        """Where it tells the reader something."""
        usual = Shape.ELLIPSE if self._subject.diagram.kind is Kind.STATE_MACHINE else Shape.RECTANGLE
        tells = node.members or (node.label and node.shape not in (usual, Shape.OTHER))
        return capitalised(self._words.shape(node)) if tells else ""

    def _label(self, label: str) -> str:
        exact, heard = self._words.text(label), self._heard.text(label)
        return f"{exact} ({heard})" if _differ(heard, exact) else exact

    def _via(self, way: Way) -> str:
        if not way.label:
            return ""
        if self._subject.diagram.kind is Kind.STATE_MACHINE:
            return self.tr("On {label}", label=self._label(way.label))
        return self.tr("Via {label}", label=self._label(way.label))

    def _way_out(self, way: Way) -> Line:
        tr = self.tr
        clauses = [
            self._via(way),
            tr("Connected to: {items}", items=_SLOT) if way.is_plain else tr("To {node}", node=_SLOT),
            capitalised(tr("two-way")) if way.edge and way.edge.arrow is Arrow.BOTH else "",
            capitalised(tr("stays here")) if way.stays else "",
            tr("Loop back") if self._turns_back(way) and not way.stays else "",
            self._words.edge_doubt(way.edge),
        ]
        return self._line(clauses, [way.node])

    def _way_in(self, way: Way) -> Line:
        back = self.tr("Loop back") if self._turns_back(way) else ""
        clauses = [self.tr("From {way}", way=_SLOT), self._via(way), back, self._words.edge_doubt(way.edge)]
        return self._line(clauses, [way.origin])

    def _turns_back(self, way: Way) -> bool:
        return self._atlas.is_back(way) and way.edge is not None and way.edge.arrow is Arrow.FORWARD

    def _loop(self, loop: Loop) -> Line:
        nodes = [self._subject.diagram.by_id[node] for node in loop]
        size = self.tr.count(len(nodes), "{n} node", "{n} nodes")
        clause = self.tr("{size}: {items}; back to {first}", size=size, items=_slots(nodes), first=_SLOT)
        return self._line([clause], [*nodes, nodes[0]])

    def _state(self, state: Node) -> Line:
        role = self._words.role(state, Kind.STATE_MACHINE)
        return [self._short_link(state), f" ({role})" if role else ""]

    def _targets(self, ways: list[Way]) -> Line:
        cell: Line = []
        for way in ways:
            doubt = self._words.edge_doubt(way.edge)
            cell += [", " if cell else "", self._short_link(way.node), f" ({doubt})" if doubt else ""]
        return cell or [self.tr("none")]

    def _short_link(self, node: Node) -> Link:
        return Link(self._words.name(node), self._subject.number[node.id])

    def _line(self, clauses: list[str], nodes: Iterable[Node]) -> Line:
        """Puts a link to each node in the next slot."""
        links = [Link(self._subject.mention(node), self._subject.number[node.id]) for node in nodes]
        texts = self._words.sentence(clauses).split(_SLOT)
        return [piece for piece in chain.from_iterable(zip_longest(texts, links)) if piece]


def _slots(nodes: list[Node]) -> str:
    return "; ".join(_SLOT * len(nodes))


def _differ(heard: str, exact: str) -> bool:
    """In their words, and not only in spacing or punctuation."""
    return [*filter(str.isalnum, heard)] != [*filter(str.isalnum, exact)]


def _inputs(label: str) -> list[str]:
    """An automaton's "0, 1" is two transitions."""
    parts = [part.strip() for part in label.split(",")]
    return parts if all(len(part) == 1 for part in parts) else [label]
