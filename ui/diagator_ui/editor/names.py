"""What the items of a diagram are called, on screen and aloud."""

from functools import cached_property

from diagator.editing import sequences
from diagator.editing.items import EdgeItem, FragmentItem, Item, LegendItem, NodeItem, NoteItem, PlaceItem
from diagator.editing.runner_up import MissingEdge, OtherEnds, OtherOwner, OtherReading, runner_up_of
from diagator.kinds import notation_of
from diagator.kinds.notation import Notation
from diagator.kinds.ways import Way
from diagator.kinds.words import joined
from diagator.model.diagram import Arrow, Diagram, Edge, Kind, Link, Node
from diagator.wording.diagram import DiagramWording
from diagator.wording.labels import capitalised
from diagator_ui.common.language import state_of, tr
from diagator_ui.editor.fields import OPERATORS

_SIGNS = {Arrow.FORWARD: "→", Arrow.BOTH: "↔", Arrow.NONE: "—"}


class ItemWording:
    def __init__(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self._notation = notation = notation_of(diagram)
        self._written = DiagramWording(notation, tr, exact=True)
        self._spoken = DiagramWording(notation, tr)

    def node(self, node_id: str) -> str:
        return self._written.name(self._diagram.by_id[node_id])

    def title(self, item: Item | None) -> str:
        """Short, for a row of the list, where an edge stands under its source."""
        match item:
            case NodeItem(node_id):
                return self.node(node_id)
            case EdgeItem(index):
                edge = self._diagram.edges[index]
                way = f"{_SIGNS[edge.arrow]} {self.node(edge.target)}"
                return way if self.stands_under_node(item) else f"{self.node(edge.source)} {way}"
            case FragmentItem(index):
                return self._fragment(index, self._written)
            case LegendItem(index):
                return self._written.legend_entry(self._diagram.legend[index])
            case NoteItem(index):
                return self._written.text(self._diagram.notes[index].text)
            case PlaceItem():
                return self.doubt(item)
        return tr.users_words(self._diagram.title) or tr("Untitled")

    def stands_under_node(self, item: Item | None) -> bool:
        return isinstance(item, EdgeItem) and self._diagram.kind is not Kind.SEQUENCE

    def detail(self, item: Item | None) -> str:
        match item:
            case NodeItem(node_id):
                node = self._diagram.by_id[node_id]
                if node_id == self._diagram.start:
                    return tr("Starts here")
                if self._diagram.kind is Kind.ILLUSTRATION and not node.members:
                    return self.place_of_point(node_id) or tr("Points at nothing")
                return self._written.role(node, self._diagram.kind) or capitalised(self._written.shape(node))
            case EdgeItem(index):
                way = self._notation.way(index)
                return joined(self._written.text(way.label), self._notation.looks(way, self._written))
            case NoteItem():
                return tr("Note")
            case PlaceItem() | FragmentItem() | LegendItem():
                return ""
        return self._written.kind(self._diagram.kind)

    def doubt(self, item: Item | None) -> str:
        match item:
            case NodeItem(node_id):
                return self._written.node_doubt(self._diagram.by_id[node_id])
            case EdgeItem(index):
                return self._written.edge_doubt(self._diagram.edges[index])
            case PlaceItem(index):
                return self._written.doubted_place(self._diagram.doubts[index])
        return ""

    def in_full(self, item: Item | None, spoken: bool = True) -> str:
        """Stands by itself. Aloud, operators are words."""
        wording = self._spoken if spoken else self._written
        match item:
            case NodeItem(node_id):
                clauses = [*self._about(self._diagram.by_id[node_id], wording), self.doubt(item)]
            case EdgeItem(index):
                clauses = [*wording.edge(index), wording.colour_of(self._diagram.edges[index])]
            case FragmentItem(index):
                clauses = [self._fragment(index, wording)]
            case LegendItem(index):
                clauses = [wording.legend_entry(self._diagram.legend[index])]
            case None:
                clauses = [
                    wording.text(self.title(item)),
                    self.detail(item),
                    state_of(self._diagram.checked, self._diagram.doubt_count),
                    tr("The graph has no nodes yet. Press Ctrl+D to add one.") if self._is_blank else "",
                ]
            case _:
                clauses = [wording.text(self.title(item)), self.detail(item)]
        return wording.sentence([*clauses, self._offer(item, wording)])

    def doubt_and_offer(self, item: Item) -> str:
        return self._written.sentence([self.doubt(item), self._offer(item, self._written)])

    def _offer(self, item: Item | None, wording: DiagramWording) -> str:
        """What the key for the runner-up would do."""
        match runner_up_of(self._diagram, item):
            case OtherReading(text):
                return tr("F4 changes it to: {other}", other=wording.text(text))
            case OtherEnds(link):
                return tr("F4 changes it to: {other}", other=self._link(link, wording))
            case OtherOwner(index, swaps):
                other = self._link(self._diagram.edges[index], wording)
                return tr(
                    "F4 swaps labels with: {other}" if swaps else "F4 moves its label to: {other}",
                    other=other,
                )
            case MissingEdge():
                return tr("F4 adds it")
        return ""

    def place_of_point(self, node_id: str) -> str:
        point = self._diagram.by_id[node_id].point
        return capitalised(joined(*map(tr, self._notation.page.row_and_column(point)))) if point else ""

    def _about(self, node: Node, wording: DiagramWording) -> list[str]:
        """What the student hears of it, with the role or the shape even where that goes without saying."""
        detail, about = self.detail(NodeItem(node.id)), wording.about(node)
        name = wording.rows(node) or [wording.name(node)]
        is_told = any(clause.startswith(detail) for clause in about)
        is_told |= not node.label and detail.casefold() in name[0].casefold()
        return [*name, "" if is_told else detail, *about, wording.colour_of(node)]

    def _link(self, link: Link | Edge, wording: DiagramWording) -> str:
        """Only its ends and its direction."""
        by_id, edge = self._diagram.by_id, Edge(link.source, link.target, arrow=link.arrow)
        return Notation(self._diagram).statement(Way(by_id[link.source], by_id[link.target], edge), wording)[
            0
        ]

    def _fragment(self, index: int, wording: DiagramWording) -> str:
        fragment, span = self._diagram.fragments[index], self._spans[index]
        if len(span) > 1:
            messages = tr("messages {first} to {last}", first=span.start + 1, last=span.stop)
        else:
            messages = tr("message {n}", n=span.stop) if span else tr("no messages")
        known = OPERATORS.get(fragment.operator.casefold())
        heading = capitalised(joined(tr(known) if known else wording.text(fragment.operator), messages))
        return f"{heading}: {wording.text(fragment.guard)}" if fragment.guard else heading

    @property
    def _is_blank(self) -> bool:
        return not self._diagram.nodes and self._diagram.kind is not Kind.FIGURE

    @cached_property
    def _spans(self) -> list[range]:
        return sequences.spans(self._diagram)
