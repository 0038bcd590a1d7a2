"""Prints scenes as a PDF of plain paths, with no font for a printer to replace."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from diagator.export.drawing import fonts
from diagator.export.drawing.scene import BLACK, Group, PenStroke, Writing

Contour = Sequence[Sequence[complex]]  # a point, then lines of one point and cubic curves of three


class PdfCanvas:
    def __init__(self, page: pdfium.PdfPage, unit: float) -> None:
        self._page, self._unit, self._height = page, unit, page.get_height()

    def draw(self, group: Group, origin: complex = 0) -> None:
        for stroke in group.strokes:
            self.stroke(stroke, origin)
        for writing in group.writings:
            self.fill(_letters(writing), origin)

    def stroke(self, stroke: PenStroke, origin: complex) -> None:
        lines = _dashes(stroke.shape, stroke.dash) if stroke.dash else shapely.get_parts(stroke.shape)
        contours = ([[complex(*point)] for point in shapely.get_coordinates(line).tolist()] for line in lines)
        if path := _path(contours):
            raw.FPDFPath_SetDrawMode(
                path, raw.FPDF_FILLMODE_WINDING if stroke.fill else 0, bool(stroke.width)
            )
            raw.FPDFPageObj_SetStrokeWidth(path, stroke.width)
            raw.FPDFPageObj_SetLineCap(path, raw.FPDF_LINECAP_ROUND)
            raw.FPDFPageObj_SetLineJoin(path, raw.FPDF_LINEJOIN_ROUND)
            raw.FPDFPageObj_SetStrokeColor(path, *bytes.fromhex(stroke.colour[1:]), 255)
            raw.FPDFPageObj_SetFillColor(path, *bytes.fromhex((stroke.fill or BLACK)[1:]), 255)
            self._add(path, origin)

    def fill(self, contours: Iterable[Contour], origin: complex) -> None:
        if path := _path(contours):
            raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_WINDING, False)
            self._add(path, origin)

    def _add(self, path: Any, origin: complex) -> None:
        unit = self._unit
        raw.FPDFPageObj_Transform(
            path, unit, 0, 0, -unit, origin.real * unit, self._height - origin.imag * unit
        )
        raw.FPDFPage_InsertObject(self._page, path)


class PdfWriter:
    def __init__(self, unit: float) -> None:
        """`unit` is the scenes' own, in points."""
        self.pdf, self._unit = pdfium.PdfDocument.new(), unit
        self.pages: list[pdfium.PdfPage] = []

    def add_page(self, width: float, height: float) -> PdfCanvas:
        self.pages.append(self.pdf.new_page(width * self._unit, height * self._unit))
        return PdfCanvas(self.pages[-1], self._unit)

    def finish(self) -> bytes:
        for page in self.pages:
            page.gen_content()
        buffer = io.BytesIO()
        self.pdf.save(buffer)
        self.pdf.close()
        return buffer.getvalue()


def _path(contours: Iterable[Contour]) -> Any:
    path = None
    for (start,), *steps in filter(None, contours):
        if path is None:
            path = raw.FPDFPageObj_CreateNewPath(start.real, start.imag)
        else:
            raw.FPDFPath_MoveTo(path, start.real, start.imag)
        for step in steps:
            if len(step) == 1:
                raw.FPDFPath_LineTo(path, step[0].real, step[0].imag)
            else:
                a, b, c = step
                raw.FPDFPath_BezierTo(path, a.real, a.imag, b.real, b.imag, c.real, c.imag)
    return path


def _dashes(shape: BaseGeometry, dash: float) -> Iterator[BaseGeometry]:
    """Whole dashes only: the stub that a PDF's own dashing leaves at an end feels like a braille dot."""
    for line in map(shapely.LineString, shapely.get_parts(shape)):
        steps = int(line.length / dash)
        steps -= steps % 2 == line.is_closed  # an open line ends on a dash, and a ring on a gap
        yield from (substring(line, n / steps, (n + 1) / steps, normalized=True) for n in range(0, steps, 2))


def _letters(writing: Writing) -> Iterator[Contour]:
    size = writing.block.size
    for line, start in fonts.baselines(writing.block):
        start += complex(writing.left, writing.top)
        glyphs, width = fonts.shape(line)
        for glyph in glyphs:
            for contour in fonts.contours(glyph.is_thai, glyph.number):
                yield [[start + (glyph.origin + point) * size for point in step] for step in contour]
        if writing.block.underlined:
            yield [[start + corner * size] for corner in (0.2j, width + 0.2j, width + 0.27j, 0.27j)]
