"""A diagram made ready for any format: numbered once, with the navigator's words for its parts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from diagator.kinds import notation_of
from diagator.kinds.marks import MARKS
from diagator.kinds.notation import Course
from diagator.model.diagram import Diagram, Edge, End, Fragment, Node
from diagator.model.geometry import Box
from diagator.model.layout import laid_out
from diagator.navigation.graph import NavigationGraph
from diagator.wording.diagram import DiagramWording
from diagator.wording.overview import overview
from diagator.wording.translation import Translator

_Record = TypeVar("_Record")

_LONGEST_NAME = 120
_NUMBER = re.compile(r"\W*\d")
_CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Keeps line breaks. A form feed or an escape in a label would command an embosser or a terminal."""
    return _CONTROLS.sub(" ", text)


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rstrip() + "…"


def _cleaned(record: _Record, *fields: str) -> _Record:
    changes = {field: printable(text) for field in fields if _CONTROLS.search(text := getattr(record, field))}
    return replace(record, **changes) if changes else record  # type: ignore[type-var]


def _printable_diagram(diagram: Diagram) -> Diagram:
    def cleaned_edge(edge: Edge) -> Edge:
        tail, head = _cleaned(edge.source_end, "label"), _cleaned(edge.target_end, "label")
        is_clean = tail is edge.source_end and head is edge.target_end
        return _cleaned(
            edge if is_clean else replace(edge, source_end=tail, target_end=head), "label", "colour"
        )

    return replace(
        _cleaned(diagram, "title", "description", "caption", "alt_text"),
        nodes=tuple(_cleaned(node, "label", "colour") for node in diagram.nodes),
        edges=tuple(map(cleaned_edge, diagram.edges)),
        notes=tuple(_cleaned(note, "text") for note in diagram.notes),
        fragments=tuple(_cleaned(fragment, "operator", "guard") for fragment in diagram.fragments),
        legend=tuple(_cleaned(entry, "meaning", "colour") for entry in diagram.legend),
        checked=diagram.checked,
        checked_content="",  # it still says what was checked
    )


class Subject:
    def __init__(self, diagram: Diagram, language: str) -> None:
        self.diagram = diagram = _printable_diagram(diagram)
        self.graph = NavigationGraph(diagram)
        self.notation = notation = notation_of(diagram)
        self.kind = notation.kind
        self.tr = tr = Translator(language)
        self.words = words = DiagramWording(notation, tr, exact=True)
        self.numbered_words = words.naming(self.mention)
        self._names: dict[str, str] = {}
        order = self.graph.order if notation.course is Course.BRANCHES else notation.stop_order
        self.nodes = [diagram.by_id[node] for node in order]
        self.number = {node.id: number for number, node in enumerate(self.nodes, 1)}
        self.title = words.text(diagram.title) or words.kind(self.kind)
        self.overview = words.sentence(overview(self.graph, words.naming(self.name))[1:])
        self.status = words.sentence(
            [tr("Checked by a person") if diagram.checked else tr("Not yet checked")]
        )
        # By the container's id, or None for the outermost. A node in two containers is in one here.
        self.inside: dict[str | None, list[Node]] = defaultdict(list)
        for node in self.nodes:
            container = self.graph.container_of.get(node.id)
            self.inside[container.id if container else None].append(node)

    # Nodes

    def name(self, node: Node) -> str:
        """Cut short, since a long label would otherwise be repeated at each of thousands of edges."""
        if node.id not in self._names:
            self._names[node.id] = shortened(self.words.name(node))
        return self._names[node.id]

    def mention(self, node: Node, whole: bool = False) -> str:
        name = self.words.name(node) if whole else self.name(node)
        return self.tr("{name} (node {number})", name=name, number=self.number[node.id])

    def heading(self, node: Node) -> str:
        """Among labels such as 14, the number is named, or "3. 14" would be heard as one."""
        name, number = self.words.name(node), self.number[node.id]
        if self._has_number_labels:
            return self.tr("Node {number}: {name}", number=number, name=name)
        return f"{number}. {name}"

    def head_and_rows(self, node: Node) -> tuple[str, list[str]]:
        """A label as a table draws it: the name with any stereotype, and the rows under it."""
        rows = self.notation.lines(node)[1]
        lines = [line.strip() for line in node.label.splitlines() if line.strip("-_ ")]
        return (
            ("\n".join(lines[: -len(rows)]) or self.notation.lines(node)[0], rows)
            if rows
            else (node.label, [])
        )

    def second_groups(self) -> list[str]:
        """A drawing shows a node that is in two containers in only one."""
        by_id, shown_in = self.diagram.by_id, self.graph.container_of
        return [
            self.words.sentence(
                [self.mention(by_id[member]), self.tr("In {group}", group=self.mention(node))]
            )
            for node in self.nodes
            for member in node.members
            if shown_in[member].id != node.id
        ]

    @cached_property
    def _has_number_labels(self) -> bool:
        return any(_NUMBER.match(node.label) for node in self.nodes)

    @cached_property
    def boxes(self) -> dict[str, Box]:
        return {node.id: node.box for node in laid_out(self.diagram).nodes if node.box}

    @cached_property
    def is_arranged(self) -> bool:
        """Whether someone placed the nodes, or they only have the rows that any graph is given."""
        bare = replace(self.diagram, nodes=tuple(replace(node, box=None) for node in self.diagram.nodes))
        return self.boxes != {node.id: node.box for node in laid_out(bare).nodes}

    # Edges

    def edge_sentence(self, index: int) -> str:
        return self.words.sentence(self.numbered_words.edge(index))

    def edge_texts(self, edge: Edge) -> tuple[str, str, str]:
        """What a drawing writes at the source, in the middle and at the target."""

        def at(end: End, node: str) -> str:
            rows = self.diagram.by_id[node].label.splitlines()[end.row :] if end.row else []
            return " ".join([end.label, *rows[:1]]).strip()

        return at(edge.source_end, edge.source), edge.label.strip(), at(edge.target_end, edge.target)

    def at_the_ends(self, edge: Edge, with_marks: bool) -> Iterator[str]:
        """For a format that can only write them in the middle."""
        tail, _, head = self.edge_texts(edge)
        for node, end, text in ((edge.source, edge.source_end, tail), (edge.target, edge.target_end, head)):
            mark = self.tr(MARKS[end.mark]) if end.mark and with_marks else ""
            if things := ", ".join(filter(None, [mark, text])):
                yield self.tr("{mark} at {node}", mark=things, node=self.name(self.diagram.by_id[node]))

    # A sequence

    def participants(self) -> list[Node]:
        return [node for node in self.nodes if not node.members or self.notation.incident[node.id]]

    def messages(self) -> list[tuple[int, int]]:
        """In time: each one's place as fragments count it, and its edge's index."""
        edges, indices = self.diagram.edges, [way.index or 0 for way in self.notation.messages]
        return [
            (time if (order := edges[at].order) is None else order, at) for time, at in enumerate(indices)
        ]

    def fragment_text(self, fragment: Fragment) -> str:
        guard = fragment.guard.strip("[] ")
        return f"{fragment.operator} [{guard}]" if guard else fragment.operator

    # The whole

    def notes(self) -> list[str]:
        diagram, words, tr = self.diagram, self.words, self.tr
        caption = words.text(diagram.rest_of_caption)
        has_own_caption = caption not in ("", self.title)
        return [
            *([tr("Caption: {text}", text=caption)] if has_own_caption else []),
            *(words.text(line) for line in diagram.description.splitlines() if line.strip()),
            *([tr("Alt text: {text}", text=alt)] if (alt := words.text(diagram.alt_text)) else []),
            *(words.sentence([words.legend_entry(entry)]) for entry in diagram.legend),
            *(tr("Note: {text}", text=words.text(note.text)) for note in diagram.notes),
        ]

    def undrawn(self) -> list[str]:
        """What a drawing with no colour and no underlining leaves out."""
        words, explained = self.words, {entry.colour for entry in self.diagram.legend} - {""}
        nodes = [(node, self.tr("Key attribute")) for node in self.nodes if node.is_key]
        nodes += [(node, words.meaning(node)) for node in self.nodes if node.colour in explained]
        return [
            *self.second_groups(),
            *(words.sentence([self.mention(node), fact]) for node, fact in nodes if fact),
            *(self.edge_sentence(n) for n, edge in enumerate(self.diagram.edges) if edge.colour in explained),
        ]

    def places(self) -> list[str]:
        """Where each part of an illustration is, for the formats that lay it out anew."""
        parts = self.nodes if self.notation.course is Course.PARTS else []
        return [self.words.sentence([self.mention(part), *self.words.about(part)]) for part in parts]

    def doubts(self, words: DiagramWording | None = None) -> list[str]:
        """Each uncertain part, with its nodes named by these words."""
        words, diagram = words or self.numbered_words, self.diagram
        found = [[words.name(node), words.node_doubt(node)] for node in self.nodes if node.doubt]
        found += [words.edge(index) for index, edge in enumerate(diagram.edges) if edge.doubt]
        found += [[words.name(node), doubt] for node in self.nodes for doubt in self.doubts_near(node, words)]
        placed = {id(place) for places in self.graph.doubts_near.values() for place in places}
        found += [[words.doubted_place(place)] for place in diagram.doubts if id(place) not in placed]
        return list(dict.fromkeys(map(words.sentence, found)))

    def doubts_near(self, node: Node, words: DiagramWording) -> list[str]:
        doubts = dict.fromkeys(map(words.doubted_place, self.graph.doubts_near.get(node.id, ())))
        return [self.tr("Nearby: {doubt}", doubt=doubt) for doubt in doubts]
