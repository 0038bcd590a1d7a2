"""A figure that has been found: how to draw it again, and the words that its file has for it."""

import math
import statistics
from collections.abc import Sequence
from ctypes import c_uint
from dataclasses import dataclass

import numpy as np
import pypdfium2.raw as raw

from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import within
from diagator.importers.pdf.page import IMAGE, PageObject, PdfPage, affordable
from diagator.importers.pdf.spelling import GAP
from diagator.model.diagram import Text
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

EM_PIXELS = 28
USUAL_SCALE = 2.5  # pixels to a point
LARGEST_SCALE = 8.0
ENOUGH_PIXELS = 6e6  # a scan is drawn no larger than this for its resolution's sake


@dataclass(frozen=True)
class PdfFigure:
    page: int  # from 0
    box: Box  # in points, on the page once it is turned
    scale: float = USUAL_SCALE
    turn: int = 0  # quarters clockwise
    wiped: tuple[Box, ...] = ()  # prose and captions that reach into the box
    own_text: tuple[Text, ...] = ()  # in pixels of its picture
    is_table: bool = False


def figure_at(
    page: PdfPage, number: int, box: Box, labels: Sequence[TextLine], strangers: Sequence[Box] = ()
) -> PdfFigure:
    scale = affordable(_scale_for(page, box, labels), box)
    left, top = box.scaled(scale).rounded()[:2]
    own_text = tuple(
        Text(line.text, line.box.scaled(scale).shifted(-left, -top).rounded())
        for line in sorted(labels, key=lambda line: (line.box.top, line.box.left))
        if line.glyphs is not None and line.text and (GAP not in line.text or line.glyphs["seen"].all())
    )
    wiped = tuple(other.padded(0.5) for other in strangers if other.overlap(box))
    return PdfFigure(number, box, scale, page.turn, wiped, own_text)


def drawn(figure: PdfFigure, page: PdfPage) -> Pixels:
    scale = affordable(figure.scale, figure.box)
    pixels = page.turned(figure.turn).render(figure.box, scale)
    corner = figure.box.scaled(scale).rounded()
    for box in figure.wiped:
        place = box.scaled(scale).shifted(-corner.left, -corner.top).rounded()
        left, top, right, bottom = (max(int(side), 0) for side in place)
        if (patch := pixels[top:bottom, left:right]).size:
            patch[:] = np.median(patch, axis=(0, 1))
    return pixels


def _scale_for(page: PdfPage, box: Box, labels: Sequence[TextLine]) -> float:
    """Type is drawn at a size that reads well, and a picture with the pixels that it has."""
    sizes = [line.size for line in labels if line.glyphs is not None]
    for_type = min(EM_PIXELS / statistics.median(sizes), LARGEST_SCALE) if sizes else 0
    pictures = [
        part for part in page.objects if part.type == IMAGE and part.box.overlap(box) > 0.3 * box.area
    ]
    if not pictures:
        return for_type or USUAL_SCALE
    finest = max(map(_resolution_of, pictures))
    is_whole = any(within(part.box, box, 0.1 * max(box.width, box.height)) for part in pictures)
    return max(
        min(finest, 2 * LARGEST_SCALE, math.sqrt(ENOUGH_PIXELS * (2 if is_whole else 1) / box.area)),
        for_type,
        0.5,
    )


def _resolution_of(image: PageObject) -> float:
    width, height, matrix = c_uint(), c_uint(), image.matrix
    raw.FPDFImageObj_GetImagePixelSize(image.handle, width, height)
    return width.value / max(math.hypot(matrix.a, matrix.b), 1e-3)
