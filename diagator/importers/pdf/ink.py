"""Sorts the ink of a page without its lettering into strokes, and into the lines of scanned text.

Working on pixels treats drawn, pasted and scanned figures alike, and sees only what a reader sees.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import within
from diagator.importers.pdf.strokes import THICKEST_RULE, Stroke, StrokeForm, shape_of
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

EDGE_CONTRAST = 16  # grey levels
LETTER_EMS = 0.62  # the usual height of a letter's ink
FEWEST_TO_TURN = 80  # letters

# In ems.
TALLEST_LETTER = 1.6
TALLEST_HEADING = 3.5
WORD_GAP = 0.9
DASH_GAP = 0.6


def ink_of(grey: Pixels) -> Pixels:
    """Edges, not darkness, so that pale fills and dark themes count. A thin line's two edges are one."""
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    edges = cv2.threshold(steps, EDGE_CONTRAST, 1, cv2.THRESH_BINARY)[1]
    return np.asarray(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), np.uint8)


def ink_of_scan(grey: Pixels) -> Pixels:
    """Thin dark strokes at their true width, since edges would run close lines of print together."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    dark = cv2.subtract(paper, grey)
    noise = 2 * int(np.median(dark[::8, ::8]))
    strokes = (dark > EDGE_CONTRAST + noise) & (dark > cv2.dilate(dark, np.ones((3, 3), np.uint8)) // 3)
    return np.asarray(ink_of(np.asarray(paper, np.uint8)) | strokes, np.uint8)


class Ink:
    """The connected parts of a mask that is drawn at `scale` pixels to a point."""

    def __init__(self, mask: Pixels, scale: float) -> None:
        left, top, width, height = cv2.boundingRect(mask)
        self._mask, self._scale = mask[top : top + max(height, 1), left : left + max(width, 1)], scale
        self._corner = np.array([left, top, left, top])
        _, self._parts, stats, _ = cv2.connectedComponentsWithStats(self._mask)
        self._sizes = stats[1:, 2:4]
        self._boxes = np.hstack([stats[1:, :2], stats[1:, :2] + self._sizes])

    def scanned_em(self, usual: float) -> float:
        """The size of the type, or `usual` where there are too few letters to tell."""
        width, height = self._sizes.T / self._scale
        letters = height[(np.minimum(width, height) > 0.25 * usual) & (height < 2.5 * usual)]
        return float(np.median(letters)) / LETTER_EMS if len(letters) >= 10 else usual

    def turn(self, em: float) -> int:
        """The quarters clockwise that make scanned print upright, or else 0.

        Letters stand closer along a line than across it, and their feet are more level than their heads.
        """
        unit = em * self._scale
        boxes = self._boxes[((self._sizes > 0.3 * unit) & (self._sizes < 6 * unit)).all(axis=1)]
        if len(boxes) < FEWEST_TO_TURN:
            return 0
        rows, columns = (self._group_numbers(boxes, *gaps) for gaps in ((0.4 * unit, 0.1), (0.1, 0.4 * unit)))
        is_sideways = rows.max() > 2 * columns.max()
        words, boxes = (columns, boxes[:, [1, 0, 3, 2]]) if is_sideways else (rows, boxes)
        order = np.lexsort((boxes[:, 0], words))
        steps = abs(np.diff(boxes[order][:, [1, 3]], axis=0))[np.diff(words[order]) == 0]
        heads, feet = (steps > 0.09 * unit).sum(axis=0)
        if is_sideways:
            return 3 if feet > heads else 1
        return 2 if feet > 1.15 * heads + 10 else 0

    def sorted_out(self, em: float, printed: Sequence[Box]) -> tuple[list[Stroke], list[TextLine]]:
        """In the `printed` places letters may be ink, as they are in a scan."""
        unit = em * self._scale
        width, height = self._sizes.T
        middles = ((self._boxes[:, :2] + self._boxes[:, 2:]) / 2 + self._corner[:2]) / self._scale
        is_print = np.zeros(len(middles), bool)
        for place in printed:
            is_print |= ((middles >= place[:2]) & (middles <= place[2:])).all(axis=1)
        is_small = self._sizes.max(axis=1, initial=0) <= TALLEST_LETTER * unit
        is_word = is_print & ~is_small & (height > 0.35 * unit) & (height < TALLEST_HEADING * unit)
        is_word[is_word] = [self._has_stems(index) for index in np.flatnonzero(is_word).tolist()]
        is_capital = (height > unit) & (height < TALLEST_HEADING * unit) & (width < 1.5 * height)
        lines, in_heading = self._lines(is_capital & ~is_small, 0.8 * unit, np.zeros_like(is_print), 4, 0)
        more, in_line = self._lines(is_small | is_word, WORD_GAP * unit, is_print, 3, 0.35 * unit)
        rest = ~in_heading & ~in_line
        is_dash = rest & is_small & ((self._sizes.max(axis=1, initial=0) < 0.8 * unit) | is_print)
        strokes = [self._stroke(index, unit) for index in np.flatnonzero(rest & ~is_dash).tolist()]
        strokes += self._dashed(is_dash, unit)
        rows = [line.box for line in more if line.ems > 6]
        strays = {
            s
            for s in strokes
            if s.box.height < 2.5 * em and any(within(s.box, row, 0.5 * em) for row in rows)
        }
        return [stroke for stroke in strokes if stroke not in strays], lines + more

    def _on_page(self, box: NDArray[np.int32]) -> Box:
        return Box(*((box + self._corner) / self._scale).tolist())

    def _has_stems(self, index: int) -> bool:
        """Letters that have run together cross their middle often. A box or an arrow does not."""
        left, top, right, bottom = self._boxes[index]
        rows = (
            self._parts[[(2 * top + bottom) // 3, (top + bottom) // 2, (top + 2 * bottom) // 3], left:right]
            == index + 1
        )
        stems = np.median(np.diff(rows, axis=1, prepend=False, append=False).sum(axis=1)) / 2
        return bool(stems >= max(3, 1.1 * (right - left) / (bottom - top)))

    def _gathered(self, chosen: NDArray[np.bool_], across: float, down: float) -> list[NDArray[np.intp]]:
        """The chosen parts, in groups with gaps no wider than these."""
        indexes = np.flatnonzero(chosen)
        if not len(indexes):
            return []
        numbers = self._group_numbers(self._boxes[indexes], across, down)
        order = np.argsort(numbers, kind="stable")
        return np.split(indexes[order], np.flatnonzero(np.diff(numbers[order])) + 1)

    def _group_numbers(self, boxes: NDArray[np.int32], across: float, down: float) -> NDArray[np.int32]:
        canvas, right_gap, low_gap = np.zeros(self._mask.shape, np.uint8), round(across), round(down)
        for left, top, right, bottom in boxes.tolist():
            inset = 0 if down else (bottom - top) // 4  # keeps a descender off the next line
            canvas[top + inset : bottom - inset + low_gap, left : right + right_gap] = 1
        middles = (boxes[:, :2] + boxes[:, 2:] - 1) // 2
        return np.asarray(
            cv2.connectedComponents(canvas, connectivity=4)[1][middles[:, 1], middles[:, 0]], np.int32
        )

    def _around(self, indexes: NDArray[np.intp]) -> NDArray[np.int32]:
        return np.concatenate([self._boxes[indexes, :2].min(axis=0), self._boxes[indexes, 2:].max(axis=0)])

    def _lines(
        self,
        chosen: NDArray[np.bool_],
        gap: float,
        may_stand_alone: NDArray[np.bool_],
        fewest: int,
        least: float,
    ) -> tuple[list[TextLine], NDArray[np.bool_]]:
        """Rows of `fewest` letters or more, and the parts they took. A letter is `least` pixels each way."""
        is_letter = self._sizes.min(axis=1, initial=1 << 20) >= least
        lines, taken = [], np.zeros_like(chosen)
        for row in self._gathered(chosen, gap, 0):
            letters = row[is_letter[row]]
            if len(letters) >= fewest or may_stand_alone[letters].any():
                taken[row] = True
                size = float(np.median(self._sizes[letters, 1])) / LETTER_EMS / self._scale
                lines.append(TextLine(self._on_page(self._around(row)), size, self._slope(letters)))
        return lines, taken

    def _slope(self, letters: NDArray[np.intp]) -> float:
        if len(letters) < 6:
            return 0.0
        feet = self._boxes[letters[np.argsort(self._boxes[letters, 0])]][:, [0, 3]]
        across, down = (feet[-(len(feet) // 2) :] - feet[: len(feet) // 2]).T
        return math.atan(float(np.median(down / np.maximum(across, 1))))

    def _stroke(self, index: int, unit: float) -> Stroke:
        left, top, right, bottom = self._boxes[index]
        ink = (self._parts[top:bottom, left:right] == index + 1).view(np.uint8)
        box = self._on_page(self._boxes[index])
        form, cells, arms = shape_of(ink, unit)
        return Stroke(box, form, cells, tuple(arm.scaled(1 / self._scale).shifted(*box[:2]) for arm in arms))

    def _dashed(self, chosen: NDArray[np.bool_], unit: float) -> list[Stroke]:
        strokes = []
        for dashes in self._gathered(chosen, DASH_GAP * unit, DASH_GAP * unit):
            around = self._around(dashes)
            sides, box = around[2:] - around[:2], self._on_page(around)
            if sides.max() < 2 * unit or len(dashes) < 3:
                continue
            on_sides = abs(self._boxes[dashes] - around) < THICKEST_RULE * unit + 0.02 * sides.max()
            if sides.min() < THICKEST_RULE * unit + 0.03 * sides.max():
                strokes.append(Stroke(box, StrokeForm.RULE))
            elif on_sides.any(axis=1).mean() > 0.85 and on_sides.sum(axis=0).min() >= 3:
                strokes.append(Stroke(box, StrokeForm.OUTLINE, 1))
            else:
                strokes.append(Stroke(box, StrokeForm.LINK, 0, (box,)))
        return strokes
