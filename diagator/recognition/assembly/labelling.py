"""Decides what each line of text belongs to."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.assembly.phrases import Phrase, box_of, figure_around, paragraphs
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import Figure

FARTHEST_LABEL_EMS = 2.5
FARTHEST_CAPTION_EMS = 1.8
FARTHEST_TITLE_EMS = 3.0
SHARING_ALLOWANCE = 26.0


@dataclass
class Labelling:
    of_figures: dict[Figure, list[Phrase]] = field(default_factory=lambda: defaultdict(list))
    of_routes: dict[Route, list[Phrase]] = field(default_factory=lambda: defaultdict(list))
    notes: list[Phrase] = field(default_factory=list)


def label_all(
    phrases: list[Phrase], figures: list[Figure], frames: list[Figure], routes: list[Route]
) -> Labelling:
    labelling = Labelling()
    outside = []
    for phrase in phrases:
        if figure := figure_around(phrase, figures):
            labelling.of_figures[figure].append(phrase)
        else:
            outside.append(phrase)
    nameless = [
        figure for figure in figures if figure not in labelling.of_figures or figure.shape == Shape.OTHER
    ]
    apart: dict[Figure | None, list[Phrase]] = defaultdict(list)
    for phrase in outside:
        apart[figure_around(phrase, frames) if phrase.inscription.use != TextUse.EDGE else None].append(
            phrase
        )
    found = [paragraph for phrases in apart.values() for paragraph in paragraphs(phrases)]
    for paragraph in sorted(found, key=lambda paragraph: -paragraph[0].inscription.uses[TextUse.TITLE]):
        _place(paragraph, labelling, nameless, frames, routes)
    _drop_smudges(labelling)
    _share_out(labelling, routes)
    return labelling


def _drop_smudges(labelling: Labelling) -> None:
    for owned in (labelling.of_figures, labelling.of_routes):
        for held in owned.values():
            held[:] = [phrase for phrase in held if not phrase.is_smudge] or held


def _place(
    paragraph: list[Phrase],
    labelling: Labelling,
    nameless: list[Figure],
    frames: list[Figure],
    routes: list[Route],
) -> None:
    """Gives it the likeliest of the uses that something nearby allows."""
    box, em = box_of(paragraph), paragraph[0].em
    uses = np.mean([phrase.inscription.uses for phrase in paragraph], axis=0)
    captioned = min(nameless, key=lambda figure: figure.box.gap(box), default=None)
    titled = next((frame for frame in frames if _may_title(frame, paragraph, labelling)), None)
    reach = FARTHEST_LABEL_EMS * em
    near = [route for route in routes if route.box.gap(box) < reach and _gap(box, route) < reach]
    beside = any(_gap(box, route) < em for route in near)
    chances = {
        TextUse.NOTE: uses[TextUse.NOTE] + 0.1 * uses[TextUse.NODE] + 0.01,
        TextUse.EDGE: uses[TextUse.EDGE] * bool(near)
        + (0.5 * uses[TextUse.NODE] + 0.2 * uses[TextUse.CAPTION]) * beside,
        TextUse.CAPTION: (uses[TextUse.CAPTION] + uses[TextUse.NODE])
        * bool(captioned and captioned.box.gap(box) < FARTHEST_CAPTION_EMS * em),
        TextUse.TITLE: (uses[TextUse.TITLE] + uses[TextUse.NOTE] + uses[TextUse.NODE] + 0.02) * bool(titled),
    }
    use = max(chances, key=lambda use: chances[use])
    if use == TextUse.EDGE:
        _label_routes(paragraph, near, labelling)
    elif owner := {TextUse.CAPTION: captioned, TextUse.TITLE: titled}.get(use):
        labelling.of_figures[owner] += paragraph
    else:
        labelling.notes += paragraph


def _may_title(frame: Figure, paragraph: list[Phrase], labelling: Labelling) -> bool:
    box = box_of(paragraph)
    level_gap = min(box.top - frame.box.top, frame.box.bottom - box.bottom)
    gap = level_gap if paragraph[0].is_level else min(box.left - frame.box.left, frame.box.right - box.right)
    sure = paragraph[0].inscription.use == TextUse.TITLE
    within = frame.box._replace(top=frame.box.top - 1.5 * paragraph[0].em).holds(box.centre)  # or just above
    return (
        within
        and frame not in labelling.of_figures
        and gap < FARTHEST_TITLE_EMS * paragraph[0].em * (1 + sure)
    )


def _gap(box: Box, route: Route) -> float:
    outside = np.maximum(np.abs(route.path - box.centre) - [box.width / 2, box.height / 2], 0)
    return float(np.hypot(*outside.T).min())


def label_cost(phrase: Phrase, route: Route) -> float:
    named = float(np.hypot(*(route.path - phrase.inscription.names).T).min())
    return named + 0.6 * _gap(phrase.box, route) + 0.2 * route.cost


def _label_routes(paragraph: list[Phrase], routes: list[Route], labelling: Labelling) -> None:
    """Stacked lines are one label, unless each clearly names a line of its own."""
    costs = np.array([[label_cost(phrase, route) for route in routes] for phrase in paragraph])
    together = costs.mean(axis=0)
    apart = together.min() - costs.min(axis=1).mean() > 0.4 * paragraph[0].em
    for phrase, own in zip(paragraph, costs, strict=True):
        labelling.of_routes[routes[(own if apart else together).argmin()]].append(phrase)


def _share_out(labelling: Labelling, routes: list[Route]) -> None:
    """Where most lines have a label, one with two gives the likelier to a neighbour that has none."""
    bare = [route for route in routes if not labelling.of_routes[route]]
    allowance = SHARING_ALLOWANCE * (1 - len(bare) / max(len(routes), 1)) ** 2
    for route in bare:
        offers = [
            (label_cost(phrase, route) - label_cost(phrase, owner), owner, phrase)
            for owner in routes
            if len(labelling.of_routes[owner]) > 1 and owner.box.gap(route.box) < 2 * SHARING_ALLOWANCE
            for phrase in labelling.of_routes[owner]
        ]
        extra, owner, phrase = min(offers, key=lambda offer: offer[0], default=(allowance, route, None))
        if phrase and extra < allowance:
            labelling.of_routes[owner].remove(phrase)
            labelling.of_routes[route].append(phrase)
