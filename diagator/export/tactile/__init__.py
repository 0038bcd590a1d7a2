"""A tactile PDF for swell paper: for each diagram, its key in braille and then its drawing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from diagator.export import braille, signature
from diagator.export.drawing.pdf import PdfWriter
from diagator.export.drawing.scene import Group, Scene, TextBlock, Writing, bounds
from diagator.export.options import PAPERS, ExportOptions
from diagator.export.subject import Subject
from diagator.export.tactile.legend import Paragraph, legend
from diagator.export.tactile.measures import CELL_PITCH, LINE_PITCH, MARGIN, block_of
from diagator.export.tactile.paper import Paper, emboss, print_out
from diagator.export.tactile.pen import Lexicon, labels_of
from diagator.export.tactile.sheets import Plan, check_size

_POINTS_PER_MILLIMETRE = 72 / 25.4
_NUMBER_CELLS = 5  # kept free for the page's number


class _Page(NamedTuple):
    paper: Paper
    heading: str
    paragraphs: list[TextBlock]
    drawing: Scene


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    for subject in subjects:
        check_size(subject)

    def brailled(texts: list[str]) -> dict[str, str]:
        """All diagrams at once, since liblouis is slow to start."""
        return dict(zip(texts, braille.translate(texts, options.grade), strict=True))

    labels = brailled([text for subject in subjects for text in labels_of(subject).values()])
    plans = [Plan(subject, Lexicon(subject, labels), Paper(*PAPERS[options.paper])) for subject in subjects]
    legends = [legend(plan) for plan in plans]
    texts = brailled(
        [paragraph.text for paragraphs in legends for paragraph in paragraphs]
        + [heading for plan in plans for heading in (plan.subject.title, *_headings(plan))]
    )
    pages = [page for plan, key in zip(plans, legends, strict=True) for page in _pages(plan, key, texts)]
    document, put = PdfWriter(_POINTS_PER_MILLIMETRE), print_out if options.print_copy else emboss
    for number, page in enumerate(pages, 1):
        sheet = document.add_page(page.paper.width, page.paper.height)
        put(sheet, _text_of(page, number, texts), complex(MARGIN, MARGIN))
        extent = bounds(page.drawing)
        rows = 1 + sum(len(paragraph.lines) for paragraph in page.paragraphs)
        top = page.paper.height - MARGIN - page.paper.room(rows)[1]
        for group in page.drawing:
            put(sheet, group, complex(page.paper.width / 2 - extent.centre[0], top - extent.top))
    # PDFium writes no metadata. A comment here moves nothing that the cross-reference table points at.
    body, _, trailer = document.finish().rpartition(b"trailer")
    return body + signature.PDF.encode() + trailer


def _headings(plan: Plan) -> list[str]:
    tr, title = plan.subject.tr, plan.subject.title
    if len(plan.sheets) == 1:
        return [title]
    return [f"{tr('Sheet {number}', number=n)} {title}" for n in range(1, len(plan.sheets) + 1)]


def _pages(plan: Plan, paragraphs: list[Paragraph], texts: Mapping[str, str]) -> Iterator[_Page]:
    """A drawing shares the last page of its key where it can."""
    paper, title = plan.paper, plan.subject.title
    if len(texts[title]) > paper.cells - _NUMBER_CELLS:
        paragraphs = [Paragraph(title), *paragraphs]
    blocks: list[TextBlock] = []
    rows = 1
    for text, key, key_in_print in paragraphs:
        lines = braille.wrap(key + 2 * braille.BLANK + texts[text] if key else texts[text], paper.cells)
        in_print = f"{key_in_print}: {text}" if key else text
        pieces = braille.pages(lines, paper.rows - 1)
        for piece, words in zip(pieces, _shares(in_print, [len(piece) for piece in pieces]), strict=True):
            is_heading = len(lines) == 1 and text.endswith(":")  # and so stays with what follows
            if rows + len(piece) + 2 * is_heading > paper.rows:
                yield _Page(paper, title, blocks, [])
                blocks, rows = [], 1
            blocks.append(block_of(piece, words, centred=False))
            rows += len(piece)
    yield _Page(paper, title, blocks, shared := plan.within(paper.room(rows)) or [])
    if plan.sheets and not shared:
        for heading, sheet in zip(_headings(plan), plan.sheets, strict=True):
            yield _Page(paper, heading, [], sheet)


def _shares(text: str, rows: list[int]) -> Iterator[str]:
    """The print of a paragraph that runs over several pages, cut between words in the same proportions."""
    words, total = text.split(), sum(rows)
    for page in range(len(rows)):
        first, last = (len(words) * sum(rows[:end]) // total for end in (page, page + 1))
        yield " ".join(words[first:last])


def _text_of(page: _Page, number: int, texts: Mapping[str, str]) -> Group:
    """The first line has the page's number at its right, by which loose sheets are put in order."""
    heading = braille.wrap(texts[page.heading], page.paper.cells - _NUMBER_CELLS)[0] or braille.BLANK
    cells = braille.number(number)
    writings = [
        Writing(
            0,
            0,
            block_of(
                [heading.ljust(page.paper.cells - _NUMBER_CELLS, braille.BLANK)],
                page.heading[:80],
                centred=False,
            ),
        ),
        Writing((page.paper.cells - len(cells)) * CELL_PITCH, 0, block_of([cells], str(number))),
    ]
    row = 1
    for paragraph in page.paragraphs:
        writings.append(Writing(0, row * LINE_PITCH, paragraph))
        row += len(paragraph.lines)
    return Group(writings=writings)
