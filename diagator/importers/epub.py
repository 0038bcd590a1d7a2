"""An EPUB book's figures in reading order, with their captions, alt text and printed pages."""

import base64
import io
import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from html.entities import html5
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from PIL import Image

from diagator.errors import BadFileError
from diagator.importers import archives
from diagator.importers.archives import Archive, parsed, part_at, without_namespaces
from diagator.importers.items import Item, ReadingOptions, digest_of
from diagator.importers.markup import from_html
from diagator.importers.pdf.captions import CAPTION, title_in
from diagator.importers.raster import read_picture
from diagator.importers.svg import read_svg
from diagator.importers.svg.shapes import view_box
from diagator.limits import check_limit
from diagator.model.diagram import Diagram, Source

MAX_FIGURES = 10_000
_SMALLEST_SIDE = 80  # pixels; less, with no caption, is an icon or a formula in a line of text
_ORNAMENT_USES = 3
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ADDRESSES = {"img": "src", "object": "data"}
_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")


def items_in(path: Path) -> list[Item]:
    with archives.opened(path) as book:
        _refuse_if_locked(book)
        listing = next(book.xml("META-INF/container.xml").iter("rootfile"), Element("none")).get(
            "full-path", ""
        )
        package = book.xml(listing)
        parts = {entry.get("id"): entry for entry in package.iterfind("manifest/item")}
        reader = _Reader(book, path)
        covers = [entry for entry in parts.values() if "cover-image" in entry.get("properties", "")]
        covers += [
            parts[id_]
            for meta in package.iterfind(".//meta[@name='cover']")
            if (id_ := meta.get("content")) in parts
        ]
        reader.covers = {part_at(entry.get("href", ""), listing) for entry in covers}
        for reference in package.iterfind("spine/itemref"):
            entry = parts.get(reference.get("idref"), Element("none"))
            name = part_at(entry.get("href", ""), listing)
            if name and "xml" in entry.get("media-type", ""):
                reader.read_chapter(name)
    uses = Counter(item.source.digest for item in reader.items if not item.caption)
    return [item for item in reader.items if item.caption or uses[item.source.digest] < _ORNAMENT_USES]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    """Its locator is a part's name, or the bytes of an SVG that stands in a chapter."""
    if isinstance(item.locator, bytes):
        return read_svg(item.locator, options)
    with archives.opened(item.path) as book:
        if item.locator is None or item.locator not in book:
            raise BadFileError("The picture is linked, and is not in the file. Open the picture's own file.")
        data = book.read(item.locator)
        if not item.locator.lower().endswith(".svg"):
            return read_picture(data, options)
        return read_svg(_self_contained(without_namespaces(parsed(data)), book, item.locator), options)


def _refuse_if_locked(book: Archive) -> None:
    if "META-INF/encryption.xml" in book:
        methods = book.xml("META-INF/encryption.xml").iterfind(".//EncryptedData/EncryptionMethod")
        if any(method.get("Algorithm") not in _FONT_OBFUSCATION for method in methods):
            raise BadFileError(
                "The book is locked against copying. Ask its publisher for an accessible copy."
            )


class _Reader:
    def __init__(self, book: Archive, path: Path) -> None:
        self._book, self._path = book, path
        self._page: int | None = None
        self._heading = ""
        self._pictures: dict[str, tuple[str, bool]] = {}  # each one's digest, and whether it is small
        self.covers: set[str | None] = set()
        self.items: list[Item] = []

    def read_chapter(self, name: str) -> None:
        root = without_namespaces(parsed(_without_named_entities(self._book.read(name))))
        by_id = {element.get("id"): element for element in root.iter()}
        parents = {child: parent for parent in root.iter() for child in parent}
        for element in _shown(root):
            if "pagebreak" in element.get("type", "") + element.get("role", ""):
                named = (
                    element.get("aria-label")
                    or element.get("title")
                    or _text(element)
                    or element.get("id", "")
                )
                self._page = (int(found[0]) or None) if (found := re.search(r"\d{1,6}", named)) else None
            elif element.tag in _HEADINGS:
                self._heading = _text(element)
            elif element.tag in ("svg", *_ADDRESSES) and element.get("role") not in ("presentation", "none"):
                described = (
                    by_id.get(id_)
                    for key in ("aria-describedby", "aria-details")
                    for id_ in element.get(key, "").split()
                )
                own = (
                    element.get("alt")
                    or element.get("aria-label")
                    or element.findtext("desc")
                    or element.findtext("title", "")
                )
                texts = [
                    own * (not re.fullmatch(r"\S+\.\w{3,4}|image", own, re.I)),
                    *(_text(e) for e in described if e is not None),
                ]
                self._add(element, name, _caption(element, parents), " ".join(" ".join(texts).split()))

    def _add(self, element: Element, chapter: str, caption: str, alt_text: str) -> None:
        address = element.get(_ADDRESSES.get(element.tag, ""), "")
        if element.tag == "svg" and [
            child.tag for child in element if child.tag not in ("title", "desc")
        ] == ["image"]:
            address = next(element.iter("image")).get("href", "")  # a frame that only scales a picture
        locator: str | bytes | None = part_at(address, chapter)
        if element.tag == "svg" and not address:
            locator = _self_contained(element, self._book, chapter)
            view = view_box(element)
            digest, is_small = (
                digest_of(locator),
                view is not None and min(view.width, view.height) < _SMALLEST_SIDE,
            )
        elif isinstance(locator, str) and locator in self._book:
            if locator not in self._pictures:
                data = self._book.read(locator)
                self._pictures[locator] = digest_of(data), _is_small(data)
            digest, is_small = self._pictures[locator]
        else:
            digest, is_small = digest_of(address), False
        if caption or not (is_small or (locator and locator in self.covers)):
            source, title = Source(digest, self._path.name, self._page), title_in(caption) or self._heading
            self.items.append(Item(self._path, "epub", source, title, caption, alt_text, locator))
            check_limit(len(self.items), MAX_FIGURES, "figures in one book")


def _without_named_entities(xhtml: bytes) -> bytes:
    """XHTML's own, such as &nbsp;, are defined in a file on the web."""

    def numbered(entity: re.Match[bytes]) -> bytes:
        return b"".join(b"&#%d;" % ord(letter) for letter in html5.get(entity[1].decode(), "?"))

    return re.sub(rb"&([A-Za-z][A-Za-z0-9]{1,31};)", numbered, xhtml)


def _shown(element: Element) -> Iterator[Element]:
    is_hidden = "hidden" in element.attrib or re.search(r"display: ?none", element.get("style", ""))
    if not is_hidden or "pagebreak" in element.get("type", ""):
        yield element
        for child in element if element.tag not in ("svg", "object", "math") else ():
            yield from _shown(child)


def _text(element: Element) -> str:
    alone = Element(element.tag)
    alone.text, alone[:] = element.text, list(element)
    return " ".join(from_html(tostring(alone, "unicode")).text.split())


def _caption(picture: Element, parents: dict[Element, Element]) -> str:
    """A figure's own, or else the paragraph beside the picture that is marked or worded as one."""
    holders = [picture]
    while holders[-1] in parents:
        holders.append(parents[holders[-1]])
    for holder in holders:
        if holder.tag == "figure" and (caption := holder.find("figcaption")) is not None:
            return _text(caption)
    for inner, outer in zip(holders[:3], holders[1:], strict=False):
        siblings = list(outer)
        at = siblings.index(inner)
        for beside in siblings[at + 1 : at + 2] + siblings[max(at - 1, 0) : at]:
            text = (
                _text(beside) if beside.tag in ("p", "div", "span") and beside.find(".//img") is None else ""
            )
            if text and ("caption" in beside.get("class", "").lower() or CAPTION.match(text)):
                return text
        if len(siblings) > 3:
            break
    return ""


def _self_contained(svg: Element, book: Archive, base: str) -> bytes:
    svg = deepcopy(svg)
    svg.tail = None
    for image in svg.iter("image"):
        name = part_at(image.get("href", ""), base)
        if name and name in book:
            image.set("href", f"data:;base64,{base64.b64encode(book.read(name)).decode()}")
    return tostring(svg)


def _is_small(data: bytes) -> bool:
    try:
        return min(Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")).size) < _SMALLEST_SIDE
    except Exception:  # reading it will name the cause
        return False
