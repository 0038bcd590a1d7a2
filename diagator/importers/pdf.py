"""The figures of a PDF: where they are, their captions and their pixels."""

import math
import statistics
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium

from diagator.errors import BadFileError, naming
from diagator.importers.pdf_captions import CAPTION, caption_of, trusted
from diagator.importers.pdf_layout import PageLayout
from diagator.limits import MAX_PDF_PAGES, check_limit
from diagator.model.geometry import Box
from diagator.recognition.text import tesseract
from diagator.recognition.text.strips import Line

MOST_PIXELS = 24_000_000  # a larger page is drawn at a smaller scale
LAYOUT_SCALE = 2.0  # pixels to a point
FIGURE_SCALE = 2.5
LARGEST_SCALE = 8.0
LINE_PIXELS = 18  # small print is enlarged until its lines are this tall
MARGIN = 5  # points


@dataclass(frozen=True)
class Figure:
    page: int  # from 0
    box: Box  # in points from the top left of the upright page
    title: str = ""
    scale: float = FIGURE_SCALE


def figures_in(path: Path) -> list[Figure]:
    """Every drawing that may be a diagram. Recognition has the last word on a photo or a chart."""
    figures: list[Figure] = []
    with _opened(path) as document:
        for number in range(len(document)):
            with closing(document[number]) as page:
                if any(part.type != pdfium.raw.FPDF_PAGEOBJ_TEXT for part in page.get_objects()):
                    figures += _figures_on(page, number)
    return figures


def page_boxes(path: Path) -> list[Box]:
    with _opened(path) as document:
        return [Box(0, 0, *document.get_page_size(number)) for number in range(len(document))]


def render_figure(path: Path, figure: Figure) -> np.ndarray:
    """Its RGB pixels."""
    with _opened(path) as document:
        return _render(document[figure.page], figure.box, figure.scale)


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    with naming(path), path.open("rb") as file:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                check_limit(len(document), MAX_PDF_PAGES, "pages in one PDF")
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise BadFileError("The PDF is locked with a password. Save a copy without one.") from error
            raise BadFileError("The PDF is cut off or damaged.") from error


def _affordable(scale: float, box: Box) -> float:
    return min(scale, math.sqrt(MOST_PIXELS / max(box.area, 1)))


def _render(page: pdfium.PdfPage, box: Box, scale: float) -> np.ndarray:
    width, height = page.get_size()
    crop = [max(side, 0) for side in (box.left, height - box.bottom, width - box.right, box.top)]
    bitmap = page.render(scale=_affordable(scale, box), crop=crop, rev_byteorder=True)
    return np.array(bitmap.to_numpy()[..., :3])


def _figures_on(page: pdfium.PdfPage, number: int) -> list[Figure]:
    scale = _affordable(LAYOUT_SCALE, Box(0, 0, *page.get_size()))
    bitmap = page.render(scale=scale, grayscale=True)
    words = _PageText(page, bitmap.get_posconv(page), scale)
    typeset = words.boxes()
    layout = PageLayout(bitmap.to_numpy().reshape(bitmap.height, bitmap.width), scale, typeset)
    read = cache(words.read)
    figures = []
    captions = [line for line in layout.lines if CAPTION.match(words.layer(line))]
    for drawing in layout.drawings(captions):
        caption = caption_of(drawing, layout.lines, read)
        box = layout.with_labels(drawing, captions + caption)
        enlarged = max(_scale_for(box, typeset), _scale_for(box, layout.lines))
        margin = min([MARGIN, *(max(box.gap(line) - 1, 1) for line in caption)])
        figures.append(Figure(number, box.padded(margin), " ".join(map(read, caption)), enlarged))
    return figures


def _scale_for(figure: Box, lines: list[Box]) -> float:
    heights = [line.height for line in lines if figure.holds(line.centre) and line.height] or [LINE_PIXELS]
    return min(max(LINE_PIXELS / statistics.median(heights), FIGURE_SCALE), LARGEST_SCALE)


class _PageText:
    """The words at a place on the upright page."""

    def __init__(self, page: pdfium.PdfPage, places: pdfium.PdfPosConv, scale: float) -> None:
        self._page, self._text, self._places, self._scale = page, page.get_textpage(), places, scale

    def boxes(self) -> list[Box]:
        rects = map(self._text.get_rect, range(self._text.count_rects()))
        corners = ((self._places.to_bitmap(*rect[:2]), self._places.to_bitmap(*rect[2:])) for rect in rects)
        return [Box.around([Box(*a, *a), Box(*b, *b)]).scaled(1 / self._scale) for a, b in corners]

    def layer(self, line: Box) -> str:
        pixels = [round(side) for side in line.padded(1).scaled(self._scale)]
        (x1, y1), (x2, y2) = self._places.to_page(*pixels[:2]), self._places.to_page(*pixels[2:])
        return " ".join(
            self._text.get_text_bounded(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)).split()
        )

    def read(self, line: Box) -> str:
        return trusted(self.layer(line), lambda: self._seen(line))

    def _seen(self, line: Box) -> str:
        tesseract.check_tesseract()
        grey = _render(self._page, line.padded(line.height), 4)[..., 1].copy()
        scale = grey.shape[0] / (3 * line.height)
        where = Line((grey.shape[1] / 2, grey.shape[0] / 2), line.width * scale, line.height * scale)
        return tesseract.read_lines(grey, [where], "tha+eng")[0]
