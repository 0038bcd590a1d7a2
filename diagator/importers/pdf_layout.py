"""Finds the drawings on a rendered page, and tells them from tables, rules and prose.

Working on pixels treats vector figures, placed bitmaps and scanned pages alike. Lengths are in points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from diagator.model.geometry import Box

EDGE_CONTRAST = 16  # grey levels
LETTER_HEIGHT = 17
WORD_GAP = 9
LINE_GAP = 6
PROSE_WIDTH = 230
FIGURE_GAP = 40  # the parts of one figure lie nearer than this
LABEL_GAP = 14
LABEL_WIDTH = 70
SMALLEST_FIGURE = 60


class Form(Enum):
    LINE = auto()
    OUTLINE = auto()  # one closed shape
    TABLE = auto()
    LINKED = auto()  # anything else, such as an arrow, or shapes joined by lines


@dataclass(frozen=True)
class Stroke:
    box: Box
    form: Form

    @property
    def reach(self) -> float:
        """A table or a rule belongs to a figure only where it all but touches it."""
        return LINE_GAP if self.form in (Form.TABLE, Form.LINE) else FIGURE_GAP


class PageLayout:
    def __init__(self, grey: np.ndarray, scale: float, known_text: Sequence[Box]) -> None:
        """`scale` is pixels to a point. `known_text` keeps large headings from passing as drawings."""
        self._scale = scale
        # Edges, not darkness, so that pale fills and dark themes count as ink.
        steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        cores = cv2.morphologyEx(
            grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)
        )  # join a line's two edges
        edges = np.maximum(steps, cores) > EDGE_CONTRAST
        _, parts, stats, _ = cv2.connectedComponentsWithStats(edges.astype(np.uint8))
        is_stroke = np.zeros(len(stats), bool)
        self.strokes: list[Stroke] = []
        for index in np.flatnonzero(stats[1:, 2:4].max(axis=1) > LETTER_HEIGHT * scale) + 1:
            x, y, width, height, area = stats[index].tolist()
            box = Box(x, y, x + width, y + height).scaled(1 / scale)
            is_word = 4 < box.height <= LETTER_HEIGHT and area > 0.4 * width * height
            if is_word or any(text.padded(2).overlap(box) >= 0.99 * box.area for text in known_text):
                continue
            is_stroke[index] = True
            self.strokes.append(Stroke(box, _form_of(parts[y : y + height, x : x + width] == index, scale)))
        self._drawn = is_stroke[np.asarray(parts, np.int32)]
        self.lines = _text_lines(edges & ~self._drawn, scale)

    def drawings(self, captions: Sequence[Box]) -> list[Box]:
        """The box of each figure's strokes, from the top. No figure grows across prose or a caption."""
        walls = [line for line in self.lines if self._is_prose(line) or line in captions]
        groups: list[tuple[Box, list[Stroke]]] = []
        for stroke in sorted(self.strokes, key=lambda stroke: -stroke.box.area):
            is_frame = stroke.form is not Form.LINKED and any(stroke.box.holds(w.centre) for w in walls)
            if not is_frame:
                groups = _joined(groups, stroke, walls)
        found = [box for box, strokes in groups if _may_be_diagram(box, strokes)]
        return sorted(found, key=lambda box: (box.top // FIGURE_GAP, box.left))

    def with_labels(self, drawing: Box, captions: Sequence[Box]) -> Box:
        """Grown to hold the words that stand beside its outermost strokes."""
        near = [line for line in self.lines if line.gap(drawing) < FIGURE_GAP and line not in captions]
        free = [line for line in near if not self._is_prose(line) and not self._in_listing(line, drawing)]
        labels = [line for line in free if line.gap(drawing) < LABEL_GAP and self._near_stroke(line)]
        stacked = [line for line in free if any(_same_label(line, label) for label in labels)]
        return Box.around([drawing, *labels, *stacked])

    def _is_prose(self, line: Box) -> bool:
        wide = line.width > PROSE_WIDTH or any(
            other.width > PROSE_WIDTH and abs(other.left - line.left) < 3 and other.gap(line) < LINE_GAP
            for other in self.lines
        )
        return wide and not any(s.form is Form.LINKED and s.box.holds(line.centre) for s in self.strokes)

    def _in_listing(self, line: Box, drawing: Box) -> bool:
        """One of a column of lines that reaches far from the drawing, as code beside its figure does."""
        column = [other for other in self.lines if other != line and other.gap(line) < 2 * LINE_GAP]
        return bool(column) and not all(
            drawing.padded(LABEL_WIDTH).overlap(b) >= b.area for b in (line, *column)
        )

    def _near_stroke(self, line: Box) -> bool:
        left, top, right, bottom = (
            max(round(side), 0) for side in line.padded(LABEL_GAP).scaled(self._scale)
        )
        return bool(self._drawn[top:bottom, left:right].any())


def _same_label(line: Box, label: Box) -> bool:
    return line.gap(label) < LINE_GAP and abs(line.centre[0] - label.centre[0]) < LINE_GAP


def _text_lines(letters: np.ndarray, scale: float) -> list[Box]:
    gap = np.ones((1, round(WORD_GAP * scale) | 1), np.uint8)
    joined = cv2.morphologyEx(letters.astype(np.uint8), cv2.MORPH_CLOSE, gap)
    stats = cv2.connectedComponentsWithStats(joined)[2][1:, :4].tolist()
    boxes = (Box(x, y, x + width, y + height).scaled(1 / scale) for x, y, width, height in stats)
    return [box for box in boxes if box.height >= 4]


def _form_of(ink: np.ndarray, scale: float) -> Form:
    if min(ink.shape) < 4 * scale:
        return Form.LINE
    on_rules = (ink.mean(axis=1, keepdims=True) > 0.7) | (ink.mean(axis=0, keepdims=True) > 0.7)
    only_rules = ink[on_rules].sum() > 0.95 * ink.sum()  # as in a table with an open side
    contours, _ = cv2.findContours(ink.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer, *holes = sorted(contours, key=cv2.contourArea, reverse=True)
    cells = [hole for hole in holes if cv2.contourArea(hole) > (7 * scale) ** 2]
    if cv2.contourArea(outer) < 0.97 * cv2.contourArea(cv2.convexHull(outer)):
        return Form.TABLE if only_rules and cells else Form.LINKED
    if len(cells) <= 1:
        return Form.OUTLINE
    in_cells = sum(cv2.contourArea(hole) for hole in cells if _is_cell(hole, scale))
    return Form.TABLE if in_cells > 0.9 * sum(map(cv2.contourArea, cells)) else Form.LINKED


def _is_cell(hole: np.ndarray, scale: float) -> bool:
    """Rectangular, but for the shallow dents of words that touch its sides."""
    _, (width, height), _ = cv2.minAreaRect(hole)
    one_line = min(width, height) < 1.5 * LETTER_HEIGHT * scale
    return cv2.contourArea(cv2.convexHull(hole) if one_line else hole) > 0.9 * width * height


def _joined(
    groups: list[tuple[Box, list[Stroke]]], stroke: Stroke, walls: list[Box]
) -> list[tuple[Box, list[Stroke]]]:
    box, strokes = stroke.box, [stroke]
    apart = list(groups)
    while near := next((group for group in apart if _belong_together((box, strokes), group, walls)), None):
        apart.remove(near)
        box, strokes = Box.around([box, near[0]]), near[1] + strokes
    return [*apart, (box, strokes)]


def _belong_together(
    one: tuple[Box, list[Stroke]], other: tuple[Box, list[Stroke]], walls: list[Box]
) -> bool:
    gap = one[0].gap(other[0])
    if not all(any(gap < stroke.reach for stroke in strokes) for _, strokes in (one, other)):
        return False
    both = Box.around([one[0], other[0]])
    return gap == 0 or not any(both.holds(wall.centre) for wall in walls)


def _may_be_diagram(box: Box, strokes: list[Stroke]) -> bool:
    forms = [stroke.form for stroke in strokes]
    linked = Form.LINKED in forms or (forms.count(Form.OUTLINE) >= 2 and Form.LINE in forms)
    return linked and max(box.width, box.height) >= SMALLEST_FIGURE
