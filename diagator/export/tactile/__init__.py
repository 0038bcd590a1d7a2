"""A tactile PDF for swell paper: for each diagram, its key in braille and then its sheets."""

from collections.abc import Sequence

from diagator.export import braille
from diagator.export.options import PAPERS, Options
from diagator.export.subject import Subject
from diagator.export.tactile.ink import Drawing, Writing
from diagator.export.tactile.legend import legend
from diagator.export.tactile.measures import CELL_HEIGHT, CELL_PITCH, CELL_WIDTH, LINE_PITCH, MARGIN
from diagator.export.tactile.pdf import Document
from diagator.export.tactile.sheets import Plan


def render(subjects: Sequence[Subject], options: Options) -> bytes:
    paper = PAPERS[options.paper]
    width, height = (side - 2 * MARGIN for side in paper)
    cells = int((width - CELL_WIDTH) / CELL_PITCH) + 1
    rows = int((height - CELL_HEIGHT) / LINE_PITCH) + 1
    below_heading = height - CELL_HEIGHT - LINE_PITCH
    document, page_number = Document(paper), 0

    def add_page(heading: str, lines: Sequence[str], *placed: tuple[Drawing, float, float]) -> None:
        """The first line has the page's number at its right, by which loose sheets are put in order."""
        nonlocal page_number
        page_number += 1
        number = braille.number(page_number)
        top = height - CELL_HEIGHT
        heading = braille.wrap(heading, cells - len(number) - 2)[0]
        writings = [Writing(0, top - row * LINE_PITCH, line) for row, line in enumerate([heading, *lines])]
        writings.append(Writing((cells - len(number)) * CELL_PITCH, top, number))
        document.add_page((Drawing(writings=writings), MARGIN, MARGIN), *placed)

    for subject in subjects:
        plan = Plan(subject, (width, below_heading), options.grade)
        for lines in braille.pages(legend(subject, plan, cells, options.grade), rows - 1):
            add_page("", lines)
        for number, sheet in enumerate(plan.sheets, 1):
            place = subject.tr("Sheet {number}", number=number) if len(plan.sheets) > 1 else ""
            (heading,) = braille.translate([f"{place} {subject.title}".strip()], options.grade)
            left, _, right, top = sheet.drawing.everything().bounds
            add_page(
                heading, [], (sheet.drawing, (paper[0] - left - right) / 2, MARGIN + below_heading - top)
            )
    return document.finish()
