"""The characters of a page's text layer, and which of them can be seen."""

import math
import re
from contextlib import closing
from ctypes import addressof, byref, c_double, c_float, create_string_buffer
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from diagator.importers.pdf.page import TEXT, PageObject, PdfPage
from diagator.model.pixels import Pixels

GLYPH = np.dtype(
    [
        ("code", np.int64),
        ("owner", np.int64),  # the address of its text object
        ("index", np.int64),  # in the text layer
        ("after_space", bool),
        ("box", float, 4),  # round its ink
        ("origin", float, 2),
        ("size", float),
        ("angle", float),  # radians clockwise
        ("seen", bool),
    ]
)
Glyphs = NDArray[np.void]

LEAST_CHANGE = 6  # mean grey levels that a visible glyph adds to its box
_DRAWING_FONT = re.compile(rb"([A-Z]{6}\+)?(LINEW?10|LCIRCLEW?10|XY[A-Z]{3,})", re.IGNORECASE)
_SPACES = (9, 32, 0xA0, 10, 13, 0x200B)  # three with a width, and three without


class _Style(NamedTuple):
    size: float
    angle: float


def lettering_on(page: PdfPage) -> list[PageObject]:
    """Its text objects, but for TeX's fonts of line segments and arrowheads."""

    @cache
    def draws(address: int) -> bool:
        name = create_string_buffer(64)
        raw.FPDFFont_GetBaseFontName(fonts[address], name, len(name))
        return bool(_DRAWING_FONT.match(name.value))

    fonts: dict[int, Any] = {}
    found = []
    for part in page.objects:
        if part.type == TEXT and (font := raw.FPDFTextObj_GetFont(part.handle)):
            fonts[addressof(font.contents)] = font
            if not draws(addressof(font.contents)):
                found.append(part)
    return found


def glyphs_of(page: PdfPage, lettering: list[PageObject]) -> Glyphs:
    """In the order of the page's content, without spaces."""
    styles = {part.address: style for part in lettering if (style := _style_of(part))}
    if not styles:
        return np.zeros(0, GLYPH)
    with closing(page.handle.get_textpage()) as layer:
        rows = np.array(_characters(layer.raw, styles), float).reshape(-1, 12)
    glyphs = np.zeros(len(rows), GLYPH)
    for name, column in (
        ("code", 0),
        ("owner", 1),
        ("after_space", 2),
        ("size", 9),
        ("angle", 10),
        ("index", 11),
    ):
        glyphs[name] = rows[:, column]
    matrix = np.reshape(page.matrix.get(), (3, 2))
    points = rows[:, 3:9].reshape(-1, 3, 2) @ matrix[:2] + matrix[2]
    glyphs["box"] = np.hstack([points[:, :2].min(axis=1), points[:, :2].max(axis=1)])
    glyphs["origin"] = points[:, 2]
    _mend_sizes(glyphs)
    return glyphs.compress(np.isfinite(rows).all(axis=1) & (glyphs["size"] > 0))


def _style_of(text: PageObject) -> _Style | None:
    if raw.FPDFTextObj_GetTextRenderMode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return None
    matrix, size = text.matrix, c_float()
    raw.FPDFTextObj_GetFontSize(text.handle, size)
    sign = math.copysign(1, size.value)
    return _Style(
        abs(size.value) * math.hypot(matrix.c, matrix.d), math.atan2(sign * matrix.b, sign * matrix.a)
    )


def _characters(layer: Any, styles: dict[int, _Style]) -> list[tuple[float, ...]]:
    left, right, bottom, top, x, y = (c_double() for _ in range(6))
    sides, origin = [byref(side) for side in (left, right, bottom, top)], [byref(x), byref(y)]
    rows: list[tuple[float, ...]] = []
    after_space = False
    for index in range(raw.FPDFText_CountChars(layer)):
        code = raw.FPDFText_GetUnicode(layer, index)
        if code in _SPACES:
            after_space |= code in _SPACES[:3]
            continue
        owner = raw.FPDFText_GetTextObject(layer, index)
        if owner and (style := styles.get(address := addressof(owner.contents))):
            raw.FPDFText_GetCharBox(layer, index, *sides)
            raw.FPDFText_GetCharOrigin(layer, index, *origin)
            place = left.value, bottom.value, right.value, top.value, x.value, y.value
            rows.append((code, address, after_space, *place, *style, index))
        after_space = False
    return rows


def _mend_sizes(glyphs: Glyphs) -> None:
    """A Type 3 font's stated size says nothing of its letters, so they are measured."""
    extent = (glyphs["box"][:, 2:] - glyphs["box"][:, :2]).max(axis=1)
    for size in np.unique(glyphs["size"].round(2)):
        of_size = glyphs["size"].round(2) == size
        if of_size.any() and not 0.1 * size < (usual := np.percentile(extent[of_size], 75)) < 2 * size:
            glyphs["size"][of_size] = 1.4 * usual


def shown(boxes: NDArray[np.float64], change: Pixels) -> NDArray[np.bool_]:
    """Whether drawing the text changed both halves of each box of pixels.

    Covered, clipped, blacked-out and background-coloured text, and text on a hidden layer, change nothing.
    """
    sums = cv2.integral(change, sdepth=cv2.CV_64F if change.size > 8e6 else cv2.CV_32S)
    left, right = (np.clip(side, 0, change.shape[1]).astype(int) for side in (boxes[:, 0], boxes[:, 2] + 1))
    top, bottom = (np.clip(side, 0, change.shape[0]).astype(int) for side in (boxes[:, 1], boxes[:, 3] + 1))
    inset = right - left >= 6  # keeps out the rim of the next letter
    left, right = left + inset, right - inset
    half = np.where(bottom - top >= 8, (bottom - top + 1) // 2, bottom - top)

    def changed(start: NDArray[np.int64], end: NDArray[np.int64]) -> NDArray[np.bool_]:
        total = sums[end, right] - sums[start, right] - sums[end, left] + sums[start, left]
        return np.asarray(total > LEAST_CHANGE * (end - start) * (right - left))

    upper, lower = changed(top, top + half), changed(bottom - half, bottom)
    whole = np.pad(upper & lower, 1, constant_values=True)
    return np.asarray(whole[1:-1] | ((upper | lower) & whole[:-2] & whole[2:]))  # the dot of an i is faint
