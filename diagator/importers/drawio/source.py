"""Digs the XML of each page out of a .drawio file, an SVG or a PNG."""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from diagator.errors import BadFileError
from diagator.limits import MAX_DRAWIO_CELLS, MAX_DRAWIO_MEGABYTES, check_limit
from diagator.phrases import phrase

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MEGABYTE = 1_000_000
_MOST_TAGS_TO_A_CELL = 20
_UNNAMED_PAGE = re.compile(r"(Page|Seite|Página|Pagina|หน้า)[- ]?\d+")
_DAMAGED = phrase("The draw.io source is cut off or damaged.")


class DrawioPage(NamedTuple):
    title: str
    model: Element


def pages_of(data: bytes) -> list[DrawioPage]:
    reader = _Reader()
    try:
        root = reader.root_of(data)
        if root is None:
            return []
        if root.tag == "mxGraphModel":
            pages = [DrawioPage("", root)]
        else:
            pages = [page for element in root.iter("diagram") for page in reader.page_in(element)]
    except DefusedXmlException as error:
        raise BadFileError("The file defines XML entities, which are refused for safety.") from error
    except (ParseError, ValueError, LookupError, zlib.error) as error:
        raise BadFileError(_DAMAGED) from error
    check_limit(
        sum(1 for page in pages for _ in page.model.iter("mxCell")), MAX_DRAWIO_CELLS, "draw.io cells"
    )
    if not pages:
        raise BadFileError("The draw.io file has no pages.")
    return pages


class _Reader:
    """Counts what it unpacks over the whole file, since each of many pages may be a small bomb."""

    def __init__(self) -> None:
        self._bytes = self._tags = 0

    def root_of(self, data: bytes) -> Element | None:
        if data.startswith(PNG_SIGNATURE):
            text = next(self._png_sources(data), None)
            return None if text is None else self._parsed(text)
        head = data[:4096].replace(b"\0", b"")  # UTF-16 has a zero beside each of these letters
        is_svg = b"<svg" in head and b"content=" in head
        if not (is_svg or b"<mxfile" in head or b"<mxGraphModel" in head):
            return None
        root = self._parsed(data.lstrip())
        if root.tag.rpartition("}")[2] == "svg":
            content = root.get("content", "")
            content = unquote(content) if content.startswith("%") else content
            return self._parsed(content) if content.lstrip().startswith("<mx") else None
        return root if root.tag in ("mxfile", "mxGraphModel") else None

    def page_in(self, diagram: Element) -> Iterator[DrawioPage]:
        name = diagram.get("name", "")
        model = diagram.find("mxGraphModel")
        if model is None and (packed := (diagram.text or "").strip()):
            text = self._inflated(base64.b64decode(packed), -zlib.MAX_WBITS)
            model = self._parsed(unquote(text) if text.startswith("%") else text)
        if model is not None:
            yield DrawioPage("" if _UNNAMED_PAGE.fullmatch(name) else name, model)

    def _png_sources(self, data: bytes) -> Iterator[str]:
        place = len(PNG_SIGNATURE)
        while place + 8 <= len(data):
            length, kind = struct.unpack_from(">I4s", data, place)
            if kind in (b"tEXt", b"zTXt"):
                keyword, _, body = data[place + 8 : place + 8 + length].partition(b"\0")
                if keyword in (b"mxfile", b"mxGraphModel") and kind == b"tEXt":
                    yield unquote(body.decode())
                elif keyword in (b"mxfile", b"mxGraphModel"):
                    # Old versions of draw.io left out zlib's header, and wrote a space as a plus sign.
                    has_header = int.from_bytes(body[1:3]) % 31 == 0 and int.from_bytes(body[1:2]) % 16 == 8
                    yield unquote_plus(
                        self._inflated(body[1:], zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
                    )
            place += length + 12

    def _inflated(self, packed: bytes, window: int) -> str:
        unpacked = zlib.decompressobj(window).decompress(packed, MAX_DRAWIO_MEGABYTES * _MEGABYTE + 1)
        self._bytes += len(unpacked)
        check_limit(self._bytes / _MEGABYTE, MAX_DRAWIO_MEGABYTES, "megabytes of draw.io source")
        return unpacked.decode()

    def _parsed(self, xml: str | bytes) -> Element:
        check_limit(len(xml) / _MEGABYTE, MAX_DRAWIO_MEGABYTES, "megabytes of draw.io source")
        self._tags += xml.count("<") if isinstance(xml, str) else xml.count(b"<")
        check_limit(self._tags / _MOST_TAGS_TO_A_CELL, MAX_DRAWIO_CELLS, "draw.io cells")
        root: Element = ElementTree.fromstring(xml)
        return root
