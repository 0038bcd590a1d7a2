"""The labels of a real picture's scene: each line that was read, with the use that the truth gives it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import WORKING_EM, Half, TextUse
from diagator.recognition.text.phrases import Phrase
from training.generator.fonts import Face
from training.generator.scene import (
    Figure,
    Label,
    Link,
    Row,
    Scene,
    Unknown,
)
from training.generator.style import BLACK
from training.oracle import Oracle, occurs
from training.truths import Truth

FARTHEST_LABEL = 6 * WORKING_EM


class _Use(NamedTuple):
    gap: float  # from the words to their owner
    use: TextUse
    owner: object
    names: Points


def add_text(scene: Scene, oracle: Oracle, figures: dict[str, Figure], links: dict[int, Link]) -> None:
    """`figures` are by the true node's id, and `links` by the true edge's number."""
    found, truth = oracle.found, oracle.truth
    owned: dict[tuple[TextUse, object], list[tuple[Phrase, Points]]] = defaultdict(list)
    unsure = list(found.stray_ink)
    for phrase in found.phrases:
        best = min(_uses(phrase, scene, truth, figures, links), key=lambda use: use.gap, default=None)
        note = next((note for note in truth.notes if occurs(phrase.reading.text, note)), None)
        if best and best.gap < FARTHEST_LABEL:
            owned[best.use, best.owner].append((phrase, best.names))
        elif (note and not best) or truth.texts is not None:
            owned[TextUse.NOTE, note].append((phrase, np.array(phrase.box.centre)))
        elif oracle.is_text(phrase) is not False:
            unsure.append(phrase.box)
    for (use, _), rows in owned.items():
        scene.notes += _labels(use, rows)
    worded = {owner for _, owner in owned}
    unread = (node.id for node in truth.nodes if node.label and node.id not in worded)
    unsure += [figures[name].box.padded(2 * WORKING_EM) for name in unread if name in figures]
    scene.unknown += [Unknown.box(box.padded(3), Half.TEXT) for box in unsure]
    for number, link in links.items():
        edge, read = truth.edges[number], len(owned.get((TextUse.EDGE, number), ()))
        if read < sum(map(bool, (edge.label, edge.source_end.label, edge.target_end.label))):
            scene.unknown.append(Unknown((Half.TEXT,), link.path, 4 * WORKING_EM))
    # A truth may leave out the lettering on a drawing, and the network must not learn to do so.
    drawings = (symbol for symbol in found.symbols if symbol.is_drawing)
    scene.unknown += [Unknown((Half.TEXT,), one.outline.reshape(-1, 2).astype(float)) for one in drawings]


def _uses(
    phrase: Phrase, scene: Scene, truth: Truth, figures: dict[str, Figure], links: dict[int, Link]
) -> Iterator[_Use]:
    """One for each thing whose true label has its words."""
    text, area = phrase.reading.text, shapely.box(*phrase.box)
    for node in (*truth.nodes, *truth.groups):
        if (figure := figures.get(node.id)) and occurs(text, node.label):
            gap = figure.polygon.distance(area)
            if node in truth.groups:
                yield _Use(gap + WORKING_EM, TextUse.TITLE, node.id, figure.centre)
            elif figure.polygon.contains(area.centroid):
                yield _Use(-1, TextUse.NODE, node.id, figure.centre)
            else:
                yield _Use(gap, TextUse.CAPTION, node.id, figure.centre)
    for number, link in links.items():
        edge = truth.edges[number]
        if any(occurs(text, words) for words in (edge.label, edge.source_end.label, edge.target_end.label)):
            near = link.path[np.hypot(*(link.path - phrase.box.centre).T).argmin()]
            yield _Use(area.distance(shapely.Point(near)), TextUse.EDGE, number, near)
    for (words, _), leader in zip(truth.leaders, scene.leaders, strict=True):
        if occurs(text, words):
            start = leader.paths[0][0]
            yield _Use(area.distance(shapely.Point(start)), TextUse.PART, words, start)


def _labels(use: TextUse, rows: list[tuple[Phrase, Points]]) -> list[Label]:
    """One for each run of level rows, and one for each slanted row."""
    labels: list[Label] = []
    for phrase, names in sorted(rows, key=lambda row: row[0].box.centre[1]):
        line = phrase.seen.line
        above = next((label for label in labels if _is_under(phrase, label)), None)
        if not above:
            size, centre = np.array([line.length, line.em]), np.array(line.centre)
            labels.append(above := Label([], size, BLACK, use, centre, line.angle, None, names, line.bend))
        above.rows.append(
            Row(phrase.reading.text, Face(""), line.em, line.centre - above.centre, line.length)
        )
    return labels


def _is_under(phrase: Phrase, label: Label) -> bool:
    line, last = phrase.seen.line, label.rows[-1]
    across, down = line.centre - label.centre - last.offset
    is_level = not (line.angle or line.bend or label.angle or label.bend)
    return bool(is_level and 0.5 < down / line.em < 2.6 and abs(across) < (line.length + last.width) / 2)
