"""Says which nodes and edges may be wrong, from the evidence and from what diagrams obey."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np

from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Kind, Role
from diagator.model.geometry import Box
from diagator.recognition.assembly.evidence import Evidence
from diagator.recognition.assembly.leftovers import is_trimming
from diagator.recognition.assembly.phrases import Phrase
from diagator.recognition.assembly.routes import Route
from diagator.recognition.runtime import MODELS
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.text.spelling import unpaired_signs

Part = Literal["node", "edge"]

MODEL = MODELS / "doubts.json"
LEAST_CHANCE = 0.16  # of being wrong, for a doubt
SHORTEST_LOOSE_LINE = 14
MOST_ISLANDS = 2  # a few more are a legend


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(MODEL.read_bytes()))


def judged(part: Part, evidence: Evidence) -> Doubt | None:
    """The kind of doubt that weighs most, if all the signs together weigh enough."""
    weights = _weights()[part]
    sums = {
        doubt: sum(weights[f"{doubt}: {name}"] * sign for name, sign in signs.items())
        for doubt, signs in evidence.items()
    }
    chance = 1 / (1 + math.exp(-weights["bias"] - sum(sums.values())))
    return max(sums, key=sums.__getitem__) if chance > LEAST_CHANCE else None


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
    nodes = (
        replace(node, doubt=node.doubt or _odd_text(node.label) or odd_nodes.get(node.id))
        for node in diagram.nodes
    )
    edges = (
        replace(edge, doubt=edge.doubt or _odd_text(edge.label) or odd)
        for edge, odd in zip(diagram.edges, odd_edges, strict=True)
    )
    return replace(diagram, nodes=tuple(nodes), edges=tuple(edges))


def _odd_text(label: str) -> Doubt | None:
    return Doubt.TEXT if len(label) > 2 and unpaired_signs(label) else None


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
