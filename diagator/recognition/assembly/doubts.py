"""Says which nodes and edges may be wrong, from the evidence and from what diagrams obey."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Kind, Role
from diagator.model.geometry import Box
from diagator.recognition.assembly.labelling import Labelling
from diagator.recognition.assembly.leftovers import is_trimming
from diagator.recognition.assembly.phrases import Phrase
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.text.spelling import unpaired_signs

SURE_READING = 0.75
SURE_TEXT = 0.7
SURE_FIGURE = 0.8
SURE_LINE = 0.75
SURE_HEAD = 0.88
DEAR_ROUTE = 1.5
MOST_SURE_STRANDS = 3
LONG_GUESS = 12
SHORTEST_LOOSE_LINE = 14
MOST_ISLANDS = 2  # a few more are a legend


def may_be_misread(phrases: list[Phrase]) -> bool:
    words = " ".join(phrase.reading.text for phrase in phrases)
    if len(words) > 2 and unpaired_signs(words):
        return True
    return any(
        phrase.reading.certainty < SURE_READING or phrase.inscription.certainty < SURE_TEXT
        for phrase in phrases
    )


def of_figure(figure: Figure, labelling: Labelling) -> Doubt | None:
    phrases = labelling.of_figures[figure]
    if figure.certainty < SURE_FIGURE or (figure.is_frame and not phrases):
        return Doubt.CONNECTION
    if may_be_misread(phrases):
        return Doubt.TEXT
    return Doubt.LABEL if figure in labelling.unsure else None


def of_route(route: Route, labelling: Labelling) -> Doubt | None:
    tangled = route.is_inferred or route.cost > DEAR_ROUTE or len(route.strands) > MOST_SURE_STRANDS
    ends = [joint.figure for joint in (route.start, route.end) if joint.figure]
    unsure_end = any(
        end.certainty < SURE_FIGURE or (end.is_frame and route.arrow == Arrow.NONE) for end in ends
    )
    if tangled or unsure_end or route.guessed > LONG_GUESS or route.faintest < SURE_LINE:
        return Doubt.CONNECTION
    if min(abs(route.head - 0.5), abs(route.tail - 0.5)) < SURE_HEAD - 0.5:
        return Doubt.DIRECTION
    if may_be_misread(labelling.of_routes[route]):
        return Doubt.TEXT
    return Doubt.LABEL if route in labelling.unsure else None


def loose_lines(routes: list[Route], figures: list[Figure], frames: list[Figure]) -> list[Box]:
    """Around the free ends of the lines that make no edge, or around the head of one that has none free."""
    ends = set()
    for route in routes:
        if len(route.path) > SHORTEST_LOOSE_LINE and not _is_rule(route, figures, frames):
            free = {end for end in (route.start, route.end) if not end.figure}
            ends |= free if free or route.arrow == Arrow.NONE else {route.end}
    return sorted(Box(*end.point, *end.point).padded(12) for end in ends)


def _is_rule(route: Route, figures: list[Figure], frames: list[Figure]) -> bool:
    tips = [Box(*end.point, *end.point) for end in (route.start, route.end)]
    apart = all(figure.box.gap(tip) > 2 * SHORTEST_LOOSE_LINE for figure in figures for tip in tips)
    return route.arrow == Arrow.NONE and (apart or is_trimming(route.box.padded(1), [], frames))


def is_stray(note: list[Phrase]) -> bool:
    """Text that is kept as a note only because nothing else would take it."""
    return bool(np.mean([phrase.inscription.uses[TextUse.NOTE] for phrase in note]) < 0.4)


def with_diagram_sense(diagram: Diagram) -> Diagram:
    """Adds doubts where the graph breaks a habit that diagrams keep."""
    odd_nodes = dict.fromkeys(_blank_nodes(diagram), Doubt.LABEL) | dict.fromkeys(
        _odd_nodes(diagram), Doubt.CONNECTION
    )
    odd_edges = _odd_edges(diagram)
    nodes = (replace(node, doubt=node.doubt or odd_nodes.get(node.id)) for node in diagram.nodes)
    edges = (
        replace(edge, doubt=edge.doubt or odd) for edge, odd in zip(diagram.edges, odd_edges, strict=True)
    )
    return replace(diagram, nodes=tuple(nodes), edges=tuple(edges))


def _blank_nodes(diagram: Diagram) -> list[str]:
    """Those with no words, though most have some and they have the room."""
    areas = [node.box.area for node in diagram.nodes if node.label and node.box]
    if len(areas) < len(diagram.nodes) / 2 or not areas:
        return []
    return [
        node.id for node in diagram.nodes if not node.label and node.box and node.box.area > 0.7 * min(areas)
    ]


def _odd_nodes(diagram: Diagram) -> set[str]:
    """Islands, and decisions with one exit."""
    attached = {end for edge in diagram.edges for end in (edge.source, edge.target)}
    attached |= {one for node in diagram.nodes if node.members for one in (node.id, *node.members)}
    islands = diagram.by_id.keys() - attached
    exits = Counter(edge.source for edge in diagram.edges)
    stuck = {
        node.id for node in diagram.nodes if node.role == Role.DECISION and node.label and exits[node.id] < 2
    }
    return (stuck & attached) | (
        islands if len(islands) <= MOST_ISLANDS or len(islands) > len(attached) / 2 else set()
    )


def _likeness(edge: Edge) -> tuple[str, ...]:
    ends = [edge.source, edge.target]
    return (*(ends if edge.arrow == Arrow.FORWARD else sorted(ends)), edge.label)


def _odd_edges(diagram: Diagram) -> Iterator[Doubt | None]:
    """A plain line among arrows, an edge that occurs twice, and a label that is lacking."""
    arrows = Counter(edge.arrow for edge in diagram.edges)
    twins = Counter(map(_likeness, diagram.edges))
    labelled = Counter(edge.source for edge in diagram.edges if edge.label)
    mostly_labelled = diagram.kind != Kind.FLOWCHART and labelled.total() > 0.78 * len(diagram.edges)
    for edge in diagram.edges:
        roles = diagram.by_id[edge.source].role, diagram.by_id[edge.target].role
        wants_label = (
            mostly_labelled
            or (roles[0] == Role.DECISION and labelled[edge.source])
            or (set(roles) == {Role.ENTITY, Role.RELATIONSHIP} and labelled)
        )
        if arrows[edge.arrow] < 0.15 * max(arrows.values()):
            yield Doubt.DIRECTION
        elif twins[_likeness(edge)] > 1:
            yield Doubt.CONNECTION
        else:
            yield Doubt.LABEL if wants_label and not edge.label else None
