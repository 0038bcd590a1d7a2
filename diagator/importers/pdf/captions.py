"""Finds the captions among a page's lines, and says which figure each one names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import in_column, in_row
from diagator.model.geometry import Box

_NUMBER = r"\s*([A-Z]{0,2}[.-]?\d+([.–-]\d+)*[a-z]?(?![0-9A-Za-z])|[A-Z](?=[.:])|[IVX]+\b|(?=:)|แสดง)"
_TABLE = r"(?i:table|ตาราง[ก-๛]{0,10})"
_FIGURE = (
    r"(?i:fig(ure|\.)?|diagram|chart|flowchart|graph|illustration|exhibit|picture|photo|map|scheme"
    r"|(รูป|ภาพ|แผนภาพ|แผนผัง|ผังงาน|แผนภูมิ)[ก-๛]{0,10})"
)
CAPTION = re.compile(rf"[^\w(]{{0,3}}(?:(?P<table>{_TABLE})|{_FIGURE}){_NUMBER}")
_MENTION = re.compile(r"[,)]| (and|is|are|has|gives|shows?|illustrates|depicts|presents|lists|for|in|on)\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}|..\))[.?!] ")

# In ems.
REACH_BELOW, REACH_ABOVE, REACH_BESIDE = 10, 5, 4
MOST_LINES = 12
LONGEST_TITLE = 100  # characters


@dataclass(frozen=True, eq=False)
class Caption:
    lines: tuple[TextLine, ...]
    is_of_table: bool

    @cached_property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)


def captions_in(lines: Sequence[TextLine], seen: Mapping[TextLine, str]) -> list[Caption]:
    """`seen` has the words of lines that were read from their picture."""
    level = sorted((line for line in lines if not line.turn), key=lambda line: (line.box.top, line.box.left))
    starts = {}
    for line in level:
        words = seen.get(line) or (line.text if line.may_be_caption else "")
        if (match := CAPTION.match(words)) and not _MENTION.match(words, match.end()):
            starts[line] = bool(match["table"])
    others = [line for line in level if line not in starts]
    return [
        Caption(_continued(line, others), is_of_table)
        for line, is_of_table in starts.items()
        if not any(_runs_on(above, line) for above in others)
    ]


def _runs_on(above: TextLine, line: TextLine) -> bool:
    """A sentence of prose may happen to break just before "Figure 2"."""
    is_close = 0 < line.box.centre[1] - above.box.centre[1] < 1.35 * line.size
    is_flush = abs(above.box.left - line.box.left) < 0.4 * line.size and abs(above.size - line.size) < 0.3
    return is_close and is_flush and above.ems > 20 and above.text[-1:].isalpha() and above.text.isascii()


def _continued(first: TextLine, lines: Sequence[TextLine]) -> tuple[TextLine, ...]:
    """It goes on past a tab, and then down while the lines are close."""
    caption, row = [first], first.box
    beside = (line for line in lines if in_row(line.box, first.box))
    for line in sorted(beside, key=lambda line: line.box.left):
        if 0 < line.box.left - row.right < (4 if first.ems < 8 else 1.5) * first.size:
            caption.append(line)
            row = Box.around([row, line.box])
    for line in lines:
        step = (line.box.centre[1] - row.centre[1]) / caption[-1].size
        if 0.6 < step < 1.65 and in_column(line.box, row):
            if len(caption) == MOST_LINES or not _goes_on(caption, row, line):
                break
            caption.append(line)
            row = line.box
    return tuple(caption)


def _goes_on(caption: Sequence[TextLine], row: Box, line: TextLine) -> bool:
    """The row before it was full, or held only the number. Prose after a short caption is wider."""
    size = caption[-1].size
    offsets = [line.box.centre[0] - row.centre[0], *(line.box.left - old.box.left for old in caption)]
    is_aligned = min(map(abs, offsets)) < size
    if not 0.75 < line.size / size < 1.25:
        return False
    if len(caption) == 1 and row.width < 6.5 * size:
        return is_aligned and line.ems < 30
    wraps = row.width > 12 * size and line.box.width < 1.25 * row.width
    return wraps and (is_aligned or line.box.left < row.left + 6 * size)


def matched(
    figures: Sequence[Box], captions: Sequence[Caption], walls: Sequence[Box], em: float
) -> dict[int, Caption]:
    """By each figure's index. A page sets its captions all below or all above, whichever fits better."""
    options = []
    for index, figure in enumerate(figures):
        for caption in captions:
            side, gap = _side_of(caption.box, figure), caption.box.gap(figure)
            reach = {"below": REACH_BELOW, "above": REACH_ABOVE, "beside": REACH_BESIDE}[side]
            if gap < reach * em and not _is_parted(figure, caption.box, walls):
                options.append((side, gap, index, caption))

    def reading(usual: str) -> tuple[int, float, dict[int, Caption]]:
        found: dict[int, Caption] = {}
        cost = 0.0
        for side, gap, index, caption in sorted(
            options, key=lambda o: (o[0] != ("above" if o[3].is_of_table else usual), o[1])
        ):
            if index not in found and caption not in found.values():
                found[index] = caption
                cost += gap + (0 if side == usual else 2 * em)
        return -len(found), cost + (em if usual == "above" else 0), found

    return min(reading("below"), reading("above"), key=lambda result: result[:2])[2]


def _side_of(caption: Box, figure: Box) -> str:
    if in_row(caption, figure) and not in_column(caption, figure):
        return "beside"
    return "below" if caption.centre[1] > figure.centre[1] else "above"


def _is_parted(figure: Box, caption: Box, walls: Sequence[Box]) -> bool:
    """By two lines of prose or more. One may be a note or a source."""
    between = Box(figure.left, min(figure.bottom, caption.bottom), figure.right, max(figure.top, caption.top))
    return (
        sum(in_column(wall, between) and between.top < wall.centre[1] < between.bottom for wall in walls) > 1
    )


def title_in(caption: str) -> str:
    """A long caption's number and first sentence."""
    if len(caption) <= LONGEST_TITLE:
        return caption
    number = CAPTION.match(caption)
    end = _SENTENCE_END.search(caption, (number.end() if number else 0) + 3)
    if end and end.end() <= 1.5 * LONGEST_TITLE:
        return caption[: end.start() + 1]
    return caption[: max(caption.rfind(" ", 0, LONGEST_TITLE), LONGEST_TITLE // 2)].rstrip(",;:") + "…"
