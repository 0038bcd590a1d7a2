"""Finds a figure's caption among the lines of a page."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from diagator.model.geometry import Box

CAPTION = re.compile(
    r"\s*(fig(ure|\.)?|diagram|chart|flowchart|illustration|exhibit|(รูป|ภาพ|แผนภาพ|แผนผัง|ผังงาน|แผนภูมิ)[ก-๛]{0,10})"
    r"\s*[A-Z]?[.-]?\d",
    re.IGNORECASE,
)
THAI = re.compile("[ก-๛\uf700-\uf71a]")  # old Thai fonts put shifted marks in the private use area
FALSE_SPACE = re.compile(" (?=[ัำ-ฺ็-๎])|(?<=[ัิ-ฺ็-๎]) (?=[ก-ไ])")  # beside a stacked mark
LOST_SPACE = re.compile(r"(?<=\d)(?=[ก-ไ])")
REACH_BELOW, REACH_ABOVE, LINE_GAP = 110, 50, 7  # points
MOST_LINES = 3


def caption_of(drawing: Box, lines: Sequence[Box], read: Callable[[Box], str]) -> list[Box]:
    """The lines of the nearest caption below the drawing, else above it."""
    in_column = [line for line in lines if line.right > drawing.left and line.left < drawing.right]
    beside = [
        line for line in lines if 0 <= line.top - drawing.bottom < REACH_ABOVE and line not in in_column
    ]
    below = [line for line in in_column if -2 <= line.top - drawing.bottom < REACH_BELOW]
    above = [line for line in in_column if -2 <= drawing.top - line.bottom < REACH_ABOVE]
    for side in (below, above, beside):
        for line in sorted(side, key=drawing.gap)[:4]:
            if CAPTION.match(read(line)):
                return _continued(line, [other for other in lines if not other.overlap(drawing)])
    return []


def _continued(first: Box, lines: Sequence[Box]) -> list[Box]:
    """A caption goes on where a line below is no wider: prose that follows a short caption is wider."""
    caption = [first]
    for line in sorted(lines, key=lambda line: line.top):
        last = caption[-1]
        follows = line.top > last.centre[1] and line.gap(last) < LINE_GAP and line.width <= last.width + 5
        if follows and line.height > 0.6 * first.height and len(caption) < MOST_LINES:
            caption.append(line)
    return caption


def trusted(layer: str, see: Callable[[], str]) -> str:
    """The text layer's words, or what the picture shows where that layer is missing or scrambled."""
    if layer and not THAI.search(layer) and layer.isprintable():
        return layer
    seen = " ".join(see().split())
    layer = LOST_SPACE.sub(" ", FALSE_SPACE.sub("", layer))
    likeness = SequenceMatcher(None, layer.replace(" ", ""), seen.replace(" ", "")).ratio()
    misread = CAPTION.match(layer) and not CAPTION.match(seen)
    agrees = layer.isprintable() and likeness >= (0.4 if misread else 0.9)
    return layer if agrees and likeness < 1 else seen  # where all letters agree, the picture has the spaces
