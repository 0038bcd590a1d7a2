"""A figure's digest, from what the file says is in it.

No pixel is drawn for it, so it does not depend on the renderer or the machine's fonts. Places count from the
figure's own corner. A PDF rounds them, so a move down the page may still change the digest; the fingerprint
is for that.
"""

import math
from collections.abc import Sequence
from ctypes import c_int, create_string_buffer
from itertools import pairwise
from typing import NamedTuple

import pypdfium2.raw as raw

from diagator.importers.items import digest_of
from diagator.importers.pdf.glyphs import lettering_on
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import within
from diagator.importers.pdf.page import IMAGE, PATH, TEXT, PageObject, PdfPage, common, points_of
from diagator.model.diagram import Source
from diagator.model.fingerprint import fingerprint_of
from diagator.model.geometry import Box, Point

MOST_POINTS = 500  # of one path; a longer one is a map or a tracing, and is sampled
ROUNDING = 0.25  # points; a segment as short as this is written or left out by chance
SHARES = 16  # a part of a scanned page is placed to this fraction of it


class _Part(NamedTuple):
    what: str
    points: list[Point]


def source_of_figure(page: PdfPage, box: Box, labels: Sequence[TextLine], name: str, number: int) -> Source:
    """`number` is the page's, from 0."""
    parts = sorted(_parts_in(page, box, labels), key=lambda part: part.what)
    digest = digest_of(*sorted(repr((part.what, _rounded(part.points))) for part in parts))
    fingerprint = fingerprint_of(
        digest_of(*(part.what for part in parts)), [point for part in parts for point in part.points]
    )
    return Source(digest, name, number + 1, fingerprint=fingerprint)


def _parts_in(page: PdfPage, box: Box, labels: Sequence[TextLine]) -> list[_Part]:
    shown = common(box, page.box)
    paths = [part for part in page.objects if part.type == PATH and _is_part(part.box, shown)]
    images = [part for part in page.objects if part.type == IMAGE and part.box.overlap(box)]
    typeset = [line.glyphs[line.glyphs["seen"]] for line in labels if line.glyphs is not None]
    anchors = [part.box[:2] for part in paths + images if within(part.box, box, 1)]
    anchors = anchors or [glyphs["origin"][0].tolist() for glyphs in typeset] or [(0, 0)]
    left, top = min(x for x, _ in anchors), min(y for _, y in anchors)
    parts = [_path(part) for part in paths] + [_image(part, box) for part in images]
    lettering = set(lettering_on(page))
    symbols = (part.box for part in page.objects if part.type == TEXT and part not in lettering)
    parts += [_Part("symbol", [side[:2], side[2:]]) for side in symbols if within(side, box, 1)]
    parts += [_Part(repr(glyphs["code"].tolist()), glyphs["origin"][:1].tolist()) for glyphs in typeset]
    return [
        _Part(what, [(x - left, y - top) for x, y in points if math.isfinite(x + y)])
        for what, points in parts
    ]


def _is_part(path: Box, figure: Box) -> bool:
    """A background or a frame round the figure is not."""
    return path.gap(figure) == 0 and not within(figure, path, 1)


def _rounded(points: list[Point]) -> list[tuple[int, int]]:
    """To whole points, stepping where a number that someone typed is unlikely to lie."""
    return sorted({(math.floor(x + 0.4137), math.floor(y + 0.4137)) for x, y in points})


def _path(path: PageObject) -> _Part:
    count = raw.FPDFPath_CountSegments(path.handle)
    indexes = range(0, count, count // MOST_POINTS + 1)
    segments = (raw.FPDFPath_GetPathSegment(path.handle, index) for index in indexes)
    points = list(points_of(segments, path.matrix))
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path.handle, filled, stroked)
    fill = filled.value and path.colour()
    stroke = stroked.value and (path.colour(stroke=True), raw.FPDFPageObj_GetDashCount(path.handle) > 0)
    points = points[:1] + [point for last, point in pairwise(points) if math.dist(last, point) > ROUNDING]
    return _Part(repr((len(points), fill, stroke)), points)


def _image(image: PageObject, figure: Box) -> _Part:
    """Its data as it is once unzipped, and how much of it the figure shows."""
    data = create_string_buffer(raw.FPDFImageObj_GetImageDataDecoded(image.handle, None, 0))
    raw.FPDFImageObj_GetImageDataDecoded(image.handle, data, len(data))
    whole = Box(*image.matrix.on_rect(0, 0, 1, 1))
    part = common(image.box, figure).shifted(-whole.left, -whole.top)
    sides = [max(side, 1e-6) for side in (whole.width, whole.height) * 2]
    shares = [round(SHARES * place / side) for place, side in zip(part, sides, strict=True)]
    return _Part(repr((digest_of(data.raw), shares)), [image.box[:2]] if within(image.box, figure, 1) else [])
