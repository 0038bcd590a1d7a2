"""The author's descriptions of figures, from the structure tree of a tagged PDF."""

from collections import defaultdict
from collections.abc import Iterator
from ctypes import create_string_buffer
from typing import Any

import pypdfium2.raw as raw

from diagator.importers.pdf.page import PdfPage
from diagator.model.geometry import Box

DEEPEST = 64


def descriptions_on(page: PdfPage) -> list[tuple[Box, str]]:
    places = defaultdict(list)
    for part in page.objects:
        places[part.tag].append(part.box)
    if not places.keys() - {-1} or not (tree := raw.FPDF_StructTree_GetForPage(page.handle)):
        return []
    found = []
    try:
        for index in range(raw.FPDF_StructTree_CountChildren(tree)):
            for element in _walk(raw.FPDF_StructTree_GetChildAtIndex(tree, index)):
                if text := _alt_text_of(element):
                    tags = {tag for inner in _walk(element) for tag in _tags_of(inner)} - {-1}
                    if boxes := [box for tag in tags for box in places[tag]]:
                        found.append((Box.around(boxes), text))
    finally:
        raw.FPDF_StructTree_Close(tree)
    return found


def alt_text_for(figure: Box, descriptions: list[tuple[Box, str]]) -> str:
    """Of the smallest element that covers most of the figure. One shape's alt text is not the figure's."""
    covering = [(box.area, text) for box, text in descriptions if box.overlap(figure) > 0.5 * figure.area]
    return min(covering)[1] if covering else ""


def _walk(element: Any, depth: int = 0) -> Iterator[Any]:
    if element and depth < DEEPEST:
        yield element
        for index in range(raw.FPDF_StructElement_CountChildren(element)):
            yield from _walk(raw.FPDF_StructElement_GetChildAtIndex(element, index), depth + 1)


def _tags_of(element: Any) -> Iterator[int]:
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        yield raw.FPDF_StructElement_GetChildMarkedContentID(element, index)


def _alt_text_of(element: Any) -> str:
    buffer = create_string_buffer(raw.FPDF_StructElement_GetAltText(element, None, 0))
    raw.FPDF_StructElement_GetAltText(element, buffer, len(buffer))
    return " ".join(buffer.raw.decode("utf-16-le", "replace").replace("\0", "").split())
