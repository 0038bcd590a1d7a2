"""Tells text that is a node without an outline from a label that only looks like a node."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from diagator.model.diagram import Arrow, Shape
from diagator.recognition.assembly.phrases import Phrase, box_of, figure_around, paragraphs
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import CLEAR, Figure
from diagator.recognition.symbols.network import Maps, at


def with_bare_text(figures: list[Figure], phrases: list[Phrase], maps: Maps) -> list[Figure]:
    """Makes a node of each paragraph that the network takes for one, though it has no outline."""
    labels = [phrase.box.padded(phrase.em) for phrase in phrases if phrase.inscription.use == TextUse.EDGE]
    # A faint figure that hugs an edge's label is only the plate behind it.
    plates = [
        figure
        for figure in figures
        if figure.certainty < CLEAR
        and any(label.overlap(figure.box) > 0.95 * figure.box.area for label in labels)
    ]
    drawn = [figure for figure in figures if figure.shape != Shape.TEXT and figure not in plates]
    marked = [figure for figure in figures if figure.shape == Shape.TEXT]
    bare = []
    for paragraph in paragraphs([phrase for phrase in phrases if not figure_around(phrase, drawn)]):
        uses = np.array([phrase.inscription.uses for phrase in paragraph])
        parts: dict[Figure | None, list[Phrase]] = defaultdict(list)
        for phrase in paragraph:
            parts[figure_around(phrase, marked)].append(phrase)
        if None not in parts and uses[:, TextUse.NODE].min() > 0.9:
            bare += list(parts.values())  # items of a list, as close as the lines of a paragraph
        elif uses.mean(axis=0).argmax() == TextUse.NODE and not any(
            box_of(paragraph).overlap(figure.box) for figure in drawn
        ):
            bare.append(paragraph)
    return drawn + [_bare(item) for paragraph in bare for item in _items(paragraph, maps)]


def _items(paragraph: list[Phrase], maps: Maps) -> list[list[Phrase]]:
    """A row with a line of its own coming in from the side begins an item, however close the rows are."""

    def is_met(row: Phrase, x: float) -> bool:
        above, level, below = (
            at(
                maps.line, np.array([(x, row.box.centre[1] + ems * row.em + down) for down in (-2, 0, 2)])
            ).max()
            for ems in (-0.6, 0, 0.6)
        )
        return bool(level > 0.5 > max(above, below))

    box = box_of(paragraph)
    for x in (box.left - 3, box.right + 3):
        starts = [index for index, row in enumerate(paragraph) if is_met(row, x)]
        if len(starts) > 1 and starts[0] == 0:
            return [paragraph[start:stop] for start, stop in pairwise([*starts, len(paragraph)])]
    return [paragraph]


def _bare(paragraph: list[Phrase]) -> Figure:
    certainty = float(np.mean([phrase.inscription.uses[TextUse.NODE] for phrase in paragraph]))
    return Figure.of_box(box_of(paragraph).padded(0.2 * paragraph[0].em), Shape.TEXT, certainty)


def without_boxed_labels(
    figures: list[Figure], routes: list[Route], phrases: list[Phrase]
) -> tuple[list[Figure], list[Route]]:
    """Bare text or a tight box that a plain line enters and an arrow leaves is that arrow's label."""
    figures, routes = list(figures), list(routes)
    for figure in [figure for figure in figures if figure.shape != Shape.DIAMOND]:
        touching = [route for route in routes if figure in (route.start.figure, route.end.figure)]
        plain = [route for route in touching if route.arrow == Arrow.NONE]
        onward = [
            route for route in touching if route.arrow == Arrow.FORWARD and route.end.figure is not figure
        ]
        if not (len(touching) == 2 and plain and onward):
            continue
        words = [phrase for phrase in phrases if figure.box.holds(phrase.box.centre)]
        is_tight = len(words) == 1 and figure.box.height < 2.1 * words[0].em
        reads_as_label = any(word.inscription.uses[TextUse.EDGE] > 0.3 for word in words)
        if is_tight or reads_as_label or figure.shape == Shape.TEXT:
            figures.remove(figure)
            routes = [route for route in routes if route not in touching] + [plain[0].then(onward[0])]
    return figures, routes
