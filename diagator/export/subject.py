"""A diagram made ready for any format: numbered once, with the navigator's words for its parts."""

import re
from collections import defaultdict
from dataclasses import replace

from diagator.model.diagram import Diagram, Node, Role
from diagator.navigation.atlas import Atlas
from diagator.navigation.ways import Way
from diagator.wording.labels import LabelWording
from diagator.wording.overview import overview
from diagator.wording.translation import Translator

INITIAL = (Role.INITIAL, Role.INITIAL_ACCEPTING)
ACCEPTING = (Role.ACCEPTING, Role.INITIAL_ACCEPTING)

_CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Keeps line breaks. A form feed or an escape in a label would command an embosser or a terminal."""
    return _CONTROLS.sub(" ", text)


class Subject:
    def __init__(self, diagram: Diagram, language: str) -> None:
        self.diagram = replace(
            diagram,
            nodes=tuple(replace(node, label=printable(node.label)) for node in diagram.nodes),
            edges=tuple(replace(edge, label=printable(edge.label)) for edge in diagram.edges),
            notes=tuple(replace(note, text=printable(note.text)) for note in diagram.notes),
            title=printable(diagram.title),
            description=printable(diagram.description),
        )
        self.atlas = Atlas(self.diagram)
        self.tr = Translator(language)
        self.words = LabelWording(self.tr, exact=True)
        self.nodes = [self.diagram.by_id[node] for node in self.atlas.order]
        self.number = {node.id: number for number, node in enumerate(self.nodes, 1)}
        self.title = self.words.text(self.diagram.title) or self.words.kind(diagram.kind)
        self.overview = self.words.sentence(overview(self.atlas, self.words)[1:])
        # By the container's id, or None for the outermost. A node in two containers is in one here.
        self.inside: dict[str | None, list[Node]] = defaultdict(list)
        for node in self.nodes:
            container = self.atlas.container_of.get(node.id)
            self.inside[container.id if container else None].append(node)

    def mention(self, node: Node) -> str:
        return self.tr("{name} (node {number})", name=self.words.name(node), number=self.number[node.id])

    def ends(self, way: Way) -> str:
        """An edge, in words that need no context."""
        origin, node = self.mention(way.origin), self.mention(way.node)
        if way.is_plain:
            return self.tr("Between {origin} and {node}", origin=origin, node=node)
        return self.tr("From {origin} to {node}", origin=origin, node=node)

    def notes(self) -> list[str]:
        paragraphs = [self.words.text(line) for line in self.diagram.description.splitlines() if line.strip()]
        notes = [self.tr("Note: {text}", text=self.words.text(note.text)) for note in self.diagram.notes]
        return paragraphs + notes

    def doubts(self) -> list[str]:
        """For the formats that cannot say a doubt where it belongs."""
        words = self.words
        clauses = [(self.mention(node), words.node_doubt(node)) for node in self.nodes if node.doubt]
        clauses += [(self.ends(way), words.edge_doubt(way.edge)) for way in self.atlas.doubted_edges]
        clauses += [(self.mention(node), doubt) for node in self.nodes for doubt in self.doubts_near(node)]
        return [words.sentence(pair) for pair in clauses]

    def doubts_near(self, node: Node) -> list[str]:
        kinds = dict.fromkeys(place.doubt for place in self.atlas.doubts_near.get(node.id, ()))
        return [self.tr("Nearby: {doubt}", doubt=self.words.place_doubt(kind)) for kind in kinds]
