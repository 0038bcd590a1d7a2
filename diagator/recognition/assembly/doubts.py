"""Says which nodes and edges may be wrong, from the evidence and from what diagrams obey."""

from collections import Counter
from dataclasses import replace

import numpy as np

from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Role
from diagator.model.geometry import Box
from diagator.recognition.assembly.labelling import Labelling
from diagator.recognition.assembly.leftovers import is_trimming
from diagator.recognition.assembly.phrases import Phrase
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import Figure

SURE_READING = 0.7
SURE_FIGURE = 0.85
SURE_LINE = 0.5
SURE_HEAD = 0.78
DEAR_ROUTE = 3.5
LONG_GUESS = 16
SHORTEST_LOOSE_LINE = 14


def may_be_misread(phrases: list[Phrase]) -> bool:
    return any(phrase.reading.certainty < SURE_READING for phrase in phrases)


def of_figure(figure: Figure, labelling: Labelling) -> Doubt | None:
    if figure.certainty < SURE_FIGURE:
        return Doubt.CONNECTION
    if may_be_misread(labelling.of_figures[figure]):
        return Doubt.TEXT
    return Doubt.LABEL if figure in labelling.unsure else None


def of_route(route: Route, labelling: Labelling) -> Doubt | None:
    if (
        route.is_implied
        or route.cost > DEAR_ROUTE
        or route.guessed > LONG_GUESS
        or route.faintest < SURE_LINE
    ):
        return Doubt.CONNECTION
    if min(abs(route.head - 0.5), abs(route.tail - 0.5)) < SURE_HEAD - 0.5:
        return Doubt.DIRECTION
    if may_be_misread(labelling.of_routes[route]):
        return Doubt.TEXT
    return Doubt.LABEL if route in labelling.unsure else None


def loose_lines(routes: list[Route], figures: list[Figure], frames: list[Figure]) -> list[Box]:
    """Around the free end of each line that makes no edge, unless it is a mere rule."""
    ends = {
        end
        for route in routes
        if len(route.path) > SHORTEST_LOOSE_LINE and not _is_rule(route, figures, frames)
        for end in (route.start, route.end)
        if not end.figure
    }
    return sorted(Box(*end.point, *end.point).padded(12) for end in ends)


def _is_rule(route: Route, figures: list[Figure], frames: list[Figure]) -> bool:
    tips = [Box(*end.point, *end.point) for end in (route.start, route.end)]
    apart = all(figure.box.gap(tip) > 2 * SHORTEST_LOOSE_LINE for figure in figures for tip in tips)
    extent = Box(*route.path.min(axis=0), *route.path.max(axis=0)).padded(1)
    return route.arrow == Arrow.NONE and (apart or is_trimming(extent, [], frames))


def is_stray(note: list[Phrase]) -> bool:
    """Text that is kept as a note only because nothing else would take it."""
    return bool(np.mean([phrase.inscription.uses[TextUse.NOTE] for phrase in note]) < 0.4)


def with_diagram_sense(diagram: Diagram) -> Diagram:
    """Doubts an island, a decision with one exit, a plain line among arrows and a label that is lacking."""
    linked = {end for edge in diagram.edges for end in (edge.source, edge.target)}
    grouped = {member for node in diagram.nodes for member in node.members}
    exits = Counter(edge.source for edge in diagram.edges)
    arrows = Counter(edge.arrow for edge in diagram.edges)
    odd = {
        node.id
        for node in diagram.nodes
        if not (node.id in linked or node.id in grouped or node.members)
        or (node.role == Role.DECISION and node.label and exits[node.id] < 2)
    }
    rare = {arrow for arrow in (Arrow.NONE, Arrow.BOTH) if arrows[arrow] < 0.15 * arrows[Arrow.FORWARD]}
    labelled = Counter(edge.source for edge in diagram.edges if edge.label)
    mostly_labelled = labelled.total() > 0.78 * len(diagram.edges)

    def sense_of(edge: Edge) -> Doubt | None:
        source = diagram.by_id[edge.source]
        if edge.arrow in rare:
            return Doubt.DIRECTION
        between_entities = {source.role, diagram.by_id[edge.target].role} == {Role.ENTITY, Role.RELATIONSHIP}
        lacks_label = (
            mostly_labelled
            or (source.role == Role.DECISION and labelled[source.id])
            or (between_entities and labelled)
        )
        return Doubt.LABEL if lacks_label and not edge.label else None

    return replace(
        diagram,
        nodes=tuple(
            replace(node, doubt=node.doubt or Doubt.CONNECTION) if node.id in odd else node
            for node in diagram.nodes
        ),
        edges=tuple(replace(edge, doubt=edge.doubt or sense_of(edge)) for edge in diagram.edges),
    )
