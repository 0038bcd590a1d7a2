"""A page and its objects. Places are in points from the top left of the page as it is turned."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import addressof, c_float, c_uint, c_ulong, sizeof
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from diagator.model.geometry import Box, Point
from diagator.model.pixels import Pixels

MOST_PIXELS = 24_000_000  # anything larger is drawn at a smaller scale
LONGEST_SIDE = 30_000
BOOK_PAGES = 6
SHEET_RATIOS = (11 / 8.5, 4 / 3, math.sqrt(2), 16 / 10, 14 / 8.5, 16 / 9)

TEXT, PATH, IMAGE = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE


@dataclass(frozen=True, eq=False)
class PageObject:
    """A run of text, a path, an image or a shading."""

    handle: Any
    type: int
    box: Box
    outer: pdfium.PdfMatrix  # from the space of the form that holds it to the page
    tag: int  # its marked-content identifier, or -1
    is_pagination: bool  # marked as a header, a footer or a watermark
    outer_opacity: int

    @property
    def address(self) -> int:
        return addressof(self.handle.contents)

    @property
    def matrix(self) -> pdfium.PdfMatrix:
        return _matrix_of(self.handle).multiply(self.outer)

    def colour(self, *, stroke: bool = False) -> tuple[int, ...]:
        """Red, green, blue and opacity."""
        getter = raw.FPDFPageObj_GetStrokeColor if stroke else raw.FPDFPageObj_GetFillColor
        *colour, opacity = _colour_of(self.handle, getter)
        return (*colour, min(opacity, self.outer_opacity))


class PdfPage:
    def __init__(self, handle: pdfium.PdfPage, turn: int = 0) -> None:
        """`turn` is in quarters clockwise, on top of the page's own rotation."""
        self.handle, self.turn = handle, turn
        left, bottom, right, top = handle.get_bbox()
        width, height = max(right - left, 1), max(top - bottom, 1)  # a crop may leave nothing
        self.matrix = pdfium.PdfMatrix(1, 0, 0, -1, -left, top)
        for _ in range((handle.get_rotation() // 90 + turn) % 4):
            self.matrix = self.matrix.multiply(pdfium.PdfMatrix(0, 1, -1, 0, height, 0))
            width, height = height, width
        self.box = Box(0, 0, width, height)

    @cached_property
    def objects(self) -> list[PageObject]:
        """In the order of painting, with forms opened."""
        count = raw.FPDFPage_CountObjects(self.handle)
        handles = (raw.FPDFPage_GetObject(self.handle.raw, index) for index in range(count))
        return list(_objects_in(handles, _Form(self.matrix, self.box)))

    @cached_property
    def is_sheet(self) -> bool:
        """Whether it is shaped like paper or a slide, or like the rest of a book."""
        book = self.handle.pdf
        if (
            len(book) >= BOOK_PAGES
            and math.dist(book.get_page_size(len(book) // 2), self.handle.get_size()) < 1
        ):
            return True
        short, long = sorted((self.box.width, self.box.height))
        return short > 200 and any(abs(long / short - ratio) < 0.025 for ratio in SHEET_RATIOS)

    def turned(self, quarters: int) -> "PdfPage":
        if not quarters % 4:
            return self
        page = PdfPage(self.handle, (self.turn + quarters) % 4)
        kept = {part.address for part in self.objects}
        page.objects = [part for part in page.objects if part.address in kept]
        return page

    def turned_box(self, box: Box, quarters: int) -> Box:
        """Where the box lies once the page is turned."""
        width, height = self.box.width, self.box.height
        for _ in range(quarters % 4):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box

    def remove(self, objects: Iterable[PageObject]) -> None:
        gone = set(objects)
        _set_active(gone, False)
        self.objects = [part for part in self.objects if part not in gone]

    @contextmanager
    def without(self, objects: Iterable[PageObject]) -> Iterator[None]:
        hidden = list(objects)
        _set_active(hidden, False)
        try:
            yield
        finally:
            _set_active(hidden, True)

    def render(self, box: Box, scale: float, *, grey: bool = False) -> Pixels:
        """RGB or grey. Pixel (0, 0) is pixel `box.scaled(scale).rounded()[:2]` of the whole page."""
        left, top, right, bottom = map(int, box.scaled(scale).rounded())
        form = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGRx
        bitmap = pdfium.PdfBitmap.new_native(max(right - left, 1), max(bottom - top, 1), form)
        pixels = bitmap.to_numpy()
        pixels.fill(255)
        size = round(self.box.width * scale), round(self.box.height * scale)
        raw.FPDF_RenderPageBitmap(bitmap, self.handle, -left, -top, *size, self.turn, 0)
        return np.array(
            pixels.reshape(bitmap.height, bitmap.width) if grey else pixels[..., 2::-1], order="C"
        )


def affordable(scale: float, box: Box) -> float:
    return min(scale, math.sqrt(MOST_PIXELS / max(box.area, 1)), LONGEST_SIDE / max(box.width, box.height, 1))


def points_of(segments: Iterable[Any], matrix: pdfium.PdfMatrix) -> Iterator[Point]:
    x, y = c_float(), c_float()
    for segment in segments:
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        yield matrix.on_point(x.value, y.value)


def _set_active(objects: Iterable[PageObject], active: bool) -> None:
    for part in objects:
        raw.FPDFPageObj_SetIsActive(part.handle, active)


def _matrix_of(handle: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


class _Form(NamedTuple):
    """What a form, or the page, hands down to the objects in it."""

    matrix: pdfium.PdfMatrix
    clip: Box
    tag: int = -1
    is_pagination: bool = False
    opacity: int = 255


def _objects_in(handles: Iterable[Any], form: _Form) -> Iterator[PageObject]:
    left, bottom, right, top = (c_float() for _ in range(4))
    for handle in handles:
        kind, tag, is_pagination = raw.FPDFPageObj_GetType(handle), form.tag, form.is_pagination
        if tag < 0 and raw.FPDFPageObj_CountMarks(handle) > 0:
            tag = raw.FPDFPageObj_GetMarkedContentID(handle)
            is_pagination = is_pagination or (tag < 0 and _is_pagination(handle))
        clip = form.clip if kind in (TEXT, PATH) else _clipped(form.clip, handle, form.matrix)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = (raw.FPDFFormObj_GetObject(handle, index) for index in range(count))
            opacity = min(form.opacity, _colour_of(handle, raw.FPDFPageObj_GetFillColor)[3] or 255)
            matrix = _matrix_of(handle).multiply(form.matrix)
            yield from _objects_in(inner, _Form(matrix, clip, tag, is_pagination, opacity))
        elif raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top):
            box = common(Box(*form.matrix.on_rect(left.value, bottom.value, right.value, top.value)), clip)
            if box.width >= 0 and box.height >= 0:
                yield PageObject(handle, kind, box, form.matrix, tag, is_pagination, form.opacity)


def _colour_of(handle: Any, getter: Any) -> list[int]:
    parts = [c_uint() for _ in range(4)]
    getter(handle, *parts)
    return [part.value for part in parts]


def common(one: Box, other: Box) -> Box:
    """The part that two boxes share. Its width or height is negative where they share none."""
    return Box(max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3]))


def _clipped(box: Box, handle: Any, outer: pdfium.PdfMatrix) -> Box:
    """A cropped picture is stored whole, with a clip."""
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        segments = (raw.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
        if count > 0:
            box = common(box, Box.around(Box(x, y, x, y) for x, y in points_of(segments, outer)))
    return box


def _is_pagination(handle: Any) -> bool:
    """Only a header, a footer and a watermark are artifacts with a subtype."""
    marks = (raw.FPDFPageObj_GetMark(handle, index) for index in range(raw.FPDFPageObj_CountMarks(handle)))
    name, length = (raw.FPDF_WCHAR * 16)(), c_ulong()
    return any(
        raw.FPDFPageObjMark_GetParamValueType(mark, b"Subtype") == raw.FPDF_OBJECT_NAME
        and raw.FPDFPageObjMark_GetName(mark, name, sizeof(name), length)
        and bytes(name).startswith("Artifact".encode("utf-16-le"))
        for mark in marks
    )
