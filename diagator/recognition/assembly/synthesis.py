"""Builds the diagram from what the stages found, in the picture's own pixels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Node,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box
from diagator.recognition.assembly import doubts, evidence
from diagator.recognition.assembly.labelling import Labelling, label_all
from diagator.recognition.assembly.phrases import Phrase, box_of, joined, paragraphs
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.symbols.frames import holds
from diagator.recognition.symbols.network import Maps

LONGEST_ENTRY = 110  # working pixels; a longer arrow from nowhere has lost its source
ENTRY_CLEARANCE = 30
SHORTEST_LOOP = 22
SURE_READING = 0.9  # no other is offered for such a one


@dataclass(frozen=True)
class Findings:
    """In working pixels."""

    maps: Maps
    figures: list[Figure]
    frames: list[Figure]
    routes: list[Route]
    phrases: list[Phrase]
    blots: list[Box]


def synthesize(
    found: Findings, judge: Callable[[doubts.Part, evidence.Evidence], Doubt | None] = doubts.judged
) -> Diagram:
    def in_picture(box: Box) -> Box:
        return found.maps.box_in_picture(box).rounded()

    links = [route for route in found.routes if _is_edge(route)]
    entries = [route for route in found.routes if _is_entry(route, found.figures)]
    linked = {joint.figure for route in links for joint in (route.start, route.end)}
    figures = [figure for figure in found.figures if figure.shape != Shape.TEXT or figure in linked]
    labelling = label_all(found.phrases, figures, found.frames, links + entries)
    figures = [figure for figure in figures if figure in linked or labelling.of_figures.get(figure)]
    figures.sort(key=lambda figure: (figure.box.top, figure.box.left))
    # A nameless frame around everything is a border, or the edge of the photographed page.
    frames = [
        frame
        for frame in found.frames
        if frame in linked
        or labelling.of_figures[frame]
        or not all(holds(frame.box, figure.box) for figure in figures)
    ]
    members = _members(figures, frames)
    ids = {figure: f"n{number}" for number, figure in enumerate(figures, 1)}
    ids |= {frame: f"g{number}" for number, frame in enumerate(members, 1)}
    entered = {route.end.figure for route in entries}
    nodes = tuple(
        Node(
            ids[figure],
            joined(labelling.of_figures[figure], figure.shape == Shape.TABLE),
            figure.shape,
            in_picture(figure.box),
            _drawn_role(figure, figure in entered),
            tuple(ids[member] for member in members.get(figure, [])),
            judge("node", evidence.of_figure(figure, labelling)),
            _other_reading(labelling.of_figures[figure], figure.shape == Shape.TABLE),
        )
        for figure in ids
    )
    links = [route for route in links if route.start.figure in ids and route.end.figure in ids]
    edges = tuple(
        replace(
            _edge(route, ids[route.start.figure], ids[route.end.figure], labelling, found.maps),
            doubt=judge("edge", evidence.of_route(route, labelling, found.phrases)),
        )
        for route in links
        if route.start.figure and route.end.figure
    )
    notes = paragraphs(
        labelling.notes + [phrase for route in entries for phrase in labelling.of_routes[route]]
    )
    places = [
        (Unexplained.LOOSE_LINE, box)
        for box in doubts.loose_lines(
            [route for route in found.routes if route not in links + entries], figures, found.frames
        )
    ]
    blank = [figure.box for figure in found.figures if figure.shape != Shape.TEXT and figure not in ids]
    places += [(Unexplained.INK, box) for box in found.blots + blank]
    places += [
        (Unexplained.TEXT, box_of(note)) for note in paragraphs(labelling.notes) if doubts.is_stray(note)
    ]
    return Diagram(
        nodes,
        edges,
        texts=tuple(
            Text(phrase.reading.text, in_picture(phrase.inscription.line.strip_box))
            for phrase in found.phrases
        ),
        notes=tuple(Text(joined(note), in_picture(box_of(note))) for note in notes),
        doubts=tuple(DoubtedPlace(doubt, in_picture(box)) for doubt, box in places),
    )


def _is_edge(route: Route) -> bool:
    source, target = route.start.figure, route.end.figure
    if not (source and target):
        return False
    if source is target:
        return not source.is_frame and len(route.path) > (
            SHORTEST_LOOP if route.arrow != Arrow.NONE else 3 * SHORTEST_LOOP
        )
    # A plain line that stays inside a container that it ends on is one of that container's rules.
    inside = any(
        end.is_frame and end.depth(tuple(route.path[len(route.path) // 2])) > 0 for end in (source, target)
    )
    return route.arrow != Arrow.NONE or not inside


def _is_entry(route: Route, figures: list[Figure]) -> bool:
    """An arrow from nowhere, which marks where to begin."""
    tail = Box(*route.start.point, *route.start.point)
    near = any(
        figure.box.gap(tail) < ENTRY_CLEARANCE
        for figure in figures
        if figure is not route.end.figure and figure.shape != Shape.TEXT
    )
    from_nowhere = not (route.start.figure or near) and route.end.figure is not None
    return (
        from_nowhere
        and route.arrow == Arrow.FORWARD
        and len(route.strands) == 1
        and len(route.path) < LONGEST_ENTRY
    )


def _drawn_role(figure: Figure, entered: bool) -> Role | None:
    accepting = figure.doubled and figure.shape == Shape.ELLIPSE
    if entered:
        return Role.INITIAL_ACCEPTING if accepting else Role.INITIAL
    return Role.ACCEPTING if accepting else None


def _members(figures: list[Figure], frames: list[Figure]) -> dict[Figure, list[Figure]]:
    """Each item belongs to the innermost frame around it. A frame that holds nothing is left out."""
    members: dict[Figure, list[Figure]] = {}
    free = list(figures)
    for frame in frames:
        if held := [item for item in free if holds(frame.box, item.box)]:
            members[frame] = held
            free = [item for item in free if item not in held] + [frame]
    return members


def _other_reading(phrases: list[Phrase], keep_rows: bool = False) -> str:
    weakest = min(
        (phrase for phrase in phrases if phrase.reading.other),
        key=lambda phrase: phrase.reading.certainty,
        default=None,
    )
    return joined(phrases, keep_rows, weakest) if weakest and weakest.reading.certainty < SURE_READING else ""


def _edge(route: Route, source: str, target: str, labelling: Labelling, maps: Maps) -> Edge:
    def distance_along(paragraph: list[Phrase]) -> int:
        return int(np.hypot(*(route.path - box_of(paragraph).centre).T).argmin())

    parts = sorted(paragraphs(labelling.of_routes[route]), key=distance_along)
    corners = cv2.approxPolyDP(route.path.astype(np.float32), 1.2, False)[:, 0]
    return Edge(
        source,
        target,
        "\n".join(map(joined, parts)),
        route.arrow,
        tuple((round(x), round(y)) for x, y in maps.to_picture(corners.astype(float)).tolist()),
        other_reading=_other_reading(parts[0]) if len(parts) == 1 else "",
    )
