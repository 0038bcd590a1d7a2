"""Tells a page's running text and its heading from the labels of its figures."""

import re
from collections import Counter

from diagator.importers.pdf.content import Content
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import groups, in_column, touching, within
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box

ProseLines = list[TextLine]

# Lengths of lines, in their own ems.
PROSE, NARROW_COLUMN, SENTENCE, LISTING = 20, 13, 9, 7

LIST_ITEM = re.compile(r"[•◦▪■●▶►➢✓]|[–*-] |\w{1,2}[.)] ")
_SENTENCE = re.compile(rf"^({LIST_ITEM.pattern}|\(\w\) )|[a-z)][.:?!]$")


def prose_in(content: Content) -> list[ProseLines]:
    """Wherever it stands. Whether a box round it makes it a label is for the layout to say."""
    lines = content.lines
    reaches = [line.box.padded(0.9 * line.size) for line in lines]
    pairs = (pair for pair in touching(reaches) if _in_paragraph(lines[pair[0]], lines[pair[1]]))
    margins = Counter(round(line.box.left / content.em) for line in lines if line.ems > PROSE)
    found = []
    for group in groups(len(lines), pairs):
        block = [lines[index] for index in group]
        longest = max(block, key=lambda line: line.ems)
        least = PROSE if len(block) < 3 else NARROW_COLUMN if len(block) < 5 else LISTING
        if longest.ems > least or (
            longest.ems > SENTENCE
            and (
                margins[round(longest.box.left / content.em)]
                or any(_SENTENCE.search(line.text) for line in block)
            )
        ):
            found.append(block)
    return found


def _in_paragraph(one: TextLine, other: TextLine) -> bool:
    upper, lower = sorted((one, other), key=lambda line: line.box.top)
    size, indent = max(one.size, other.size), abs(one.box.left - other.box.left)
    if one.turn or other.turn or size > 1.4 * min(one.size, other.size) or not in_column(one.box, other.box):
        return False
    gap = lower.box.top - upper.box.bottom
    if upper.ems > NARROW_COLUMN:
        return indent < 0.4 * size or (gap < size and (indent < 2.5 * size or lower.ems > NARROW_COLUMN))
    return gap < 0.9 * size and indent < (2.5 if lower.ems > NARROW_COLUMN else 0.4) * size


def slide_heading(content: Content) -> list[TextLine]:
    """The largest words at the top of a wide page, unless they are a node or a label."""
    page, em = content.page.box, content.em
    if page.width < page.height or not content.page.is_sheet:
        return []
    level = [line for line in content.lines if not line.turn and line.ems > 1.5]
    top = [line for line in level if line.box.centre[1] < 0.24 * page.height]
    if not top:
        return []
    first = max(top, key=lambda line: (round(line.size), -line.box.top))
    drawn = [stroke for stroke in content.strokes if stroke.form not in (StrokeForm.RULE, StrokeForm.OUTLINE)]
    is_above_all = all(stroke.box.top > first.box.bottom for stroke in drawn)
    rest = [line.size for line in level if line.box.top > 0.24 * page.height]
    is_large = first.size > 1.12 * em or (is_above_all and first.size > max(rest, default=0) * 1.05)
    place = Box.around([first.box, *(s.box for s in content.strokes if _is_box_round(s, first))])
    is_reached = any(arm.gap(place) < em for stroke in drawn for arm in stroke.arms)
    is_node = any(
        stroke.is_diagram
        and stroke.box.top < first.box.top < stroke.box.bottom
        and (stroke.box.height > 0.3 * page.height or within(first.box, stroke.box))
        for stroke in drawn
    )
    if not is_large or is_reached or is_node:
        return []
    heading = [first]
    for line in sorted(level, key=lambda line: line.box.top):
        is_next = 0 < line.box.centre[1] - heading[-1].box.bottom < 1.3 * first.size
        if is_next and abs(line.size - first.size) < 0.08 * first.size and in_column(line.box, first.box):
            heading.append(line)
    return heading[:3]


def _is_box_round(stroke: Stroke, line: TextLine) -> bool:
    return (
        stroke.form is StrokeForm.OUTLINE
        and within(line.box, stroke.box)
        and stroke.box.height < 5 * line.size
    )
