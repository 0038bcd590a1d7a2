"""How far to turn a page or a figure, in quarters clockwise, so that its words are level."""

from collections import Counter
from collections.abc import Iterable

from diagator.importers.pdf.content import Content, content_of
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.page import PdfPage


def turn_of(lines: Iterable[TextLine]) -> int:
    """By the text layer. A chart's upright axis title, or a few slanting labels, turn nothing."""
    letters: Counter[int] = Counter()
    for line in lines:
        if line.glyphs is not None:
            letters[line.turn] += len(line.glyphs)
    turn, count = max(letters.items(), key=lambda pair: pair[1], default=(0, 0))
    return turn if count > 0.75 * letters.total() else 0


def upright_content(page: PdfPage) -> Content:
    content = content_of(page)
    turn = turn_of(content.lines) or content.turn_of_scan
    return content_of(page.turned(turn)) if turn else content
