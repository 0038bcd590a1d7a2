"""Tells the stamps and crests that lie across a page from its content."""

import math
from collections import defaultdict
from ctypes import c_float

import numpy as np
import pypdfium2.raw as raw

from diagator.importers.pdf.page import IMAGE, PATH, TEXT, PageObject, PdfPage
from diagator.model.geometry import Box

PALE = 150  # grey level
FAINT = 170  # opacity, of 255
LARGE, HUGE = 24, 44  # points on a page no larger than A4
A4_WIDTH = 595


def watermarks_on(page: PdfPage) -> list[PageObject]:
    """With whatever the file itself marks as a header or a footer."""
    unit = max(min(page.box.width, page.box.height) / A4_WIDTH, 1)
    tall = [part for part in page.objects if part.box.height > LARGE / 2 * unit]
    return [
        *(part for part in page.objects if part.is_pagination),
        *_stamps([part for part in tall if part.type == TEXT], page, unit),
        *_outlined_stamp([part for part in tall if part.type == PATH], page, unit),
        *(part for part in tall if part.type == IMAGE and _is_crest(part, page)),
    ]


def _stamps(texts: list[PageObject], page: PdfPage, unit: float) -> list[PageObject]:
    """A slanting label is neither huge, nor large and faint, nor faint and repeated."""
    found, level, tiles = [], [], defaultdict(list)
    for text in texts:
        matrix, font_size = text.matrix, c_float()
        raw.FPDFTextObj_GetFontSize(text.handle, font_size)
        size = font_size.value * math.hypot(matrix.c, matrix.d) / unit
        *colour, opacity = text.colour()
        is_faint = opacity < FAINT or PALE <= min(colour) < 240
        if 15 < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < 75:
            if size > HUGE or (is_faint and size > LARGE and _is_light(page)):
                found.append(text)
            elif is_faint and max(text.box.width, text.box.height) > 3 * size * unit:
                tiles[round(text.box.width, 1), round(text.box.height, 1)].append(text)
        elif size > (HUGE if is_faint else 2 * HUGE):
            level.append(text)  # often one letter at a time
    if any(_crosses_text(text, page) for text in level) and _lies_across(
        Box.around(t.box for t in level), page
    ):
        found += level
    return found + [text for tile in tiles.values() if len(tile) >= 3 and _is_light(page) for text in tile]


def _outlined_stamp(paths: list[PageObject], page: PdfPage, unit: float) -> list[PageObject]:
    """Word draws its watermark as half-transparent silver paths. Unlike shapes, letters differ."""
    letters = []
    for path in paths:
        *colour, opacity = path.colour()
        is_silver = min(colour) == max(colour) and PALE <= colour[0] <= 230
        if is_silver and 0 < opacity < FAINT and path.box.height > LARGE * unit:
            letters.append(path)
    intricacy = sum({raw.FPDFPath_CountSegments(path.handle) for path in letters})
    return letters if intricacy > 60 and _lies_across(Box.around(path.box for path in letters), page) else []


def _is_crest(image: PageObject, page: PdfPage) -> bool:
    side = min(page.box.width, page.box.height)
    is_central = math.dist(image.box.centre, page.box.centre) < 0.08 * side
    if not is_central or image.box.width < 0.25 * side or not _crosses_text(image, page):
        return False
    with page.without(part for part in page.objects if part is not image):
        grey = page.render(image.box, 400 / max(image.box.width, image.box.height), grey=True)
    # A pale panel or backdrop fills its box. A crest leaves paper round it, and has no dark line.
    return bool(grey.min() > PALE + 20 and np.mean(grey > 250) > 0.15)


def _lies_across(box: Box, page: PdfPage) -> bool:
    return box.padded(0.1 * min(page.box.width, page.box.height)).holds(page.box.centre)


def _is_light(page: PdfPage) -> bool:
    """On a dark slide, pale words are meant to be read."""
    return bool(np.median(page.render(page.box, 32 / max(page.box.width, page.box.height), grey=True)) > PALE)


def _crosses_text(part: PageObject, page: PdfPage) -> bool:
    return any(
        other.type == TEXT
        and other.box.height < 0.5 * part.box.height
        and other.box.overlap(part.box)
        and raw.FPDFTextObj_GetTextRenderMode(other.handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for other in page.objects
    )
