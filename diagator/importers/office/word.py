"""A Word document: its pictures, SmartArt, canvases and floating shapes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from diagator.errors import MissingPartError
from diagator.importers import archives
from diagator.importers.drawing.lettering import Lettering, width_of
from diagator.importers.drawing.scene import Connector, Drawing, Part, number
from diagator.importers.drawing.transforms import Transform
from diagator.importers.items import Item
from diagator.importers.office import libreoffice
from diagator.importers.office.figures import (
    OfficeFigure,
    figure_in_frame,
    figures_in,
    read_item,
    without_logos,
)
from diagator.importers.office.package import Package, children, found, is_set
from diagator.importers.office.page_layout import WordLayout, layout_of
from diagator.importers.office.shapes import EMU, GraphicFrame, ShapeReader, alt_text_of
from diagator.importers.office.text import is_vanished, text_in
from diagator.importers.office.theme import Theme
from diagator.importers.office.vml import as_anchor
from diagator.importers.pdf.captions import CAPTION, title_in
from diagator.limits import check_limit
from diagator.model.diagram import Shape, Text
from diagator.model.geometry import Box
from diagator.phrases import phrase

__all__ = ["items_in", "read_item"]

MAX_DRAWINGS = 20_000
_GAP = 40  # pixels of empty page that part two drawings
_USUAL_POINTS = 11
_TALLEST_PAGE = 1100  # pixels
_LETTERS_TO_A_PIXEL = 5  # of a page's height
_LONGEST_LABEL = 40  # letters of the page's own text that may stand in a drawing
_NO_LAYOUT = phrase(
    "The drawing on page {page} is made of floating shapes, which cannot be placed without LibreOffice. "
    "Save the document as a PDF, or install LibreOffice."
)


@dataclass
class _Object:
    """One of Word's drawings: a picture, a lone shape, a group, a canvas, SmartArt or a chart."""

    element: Element
    paragraph: int
    page: int
    elements: list[Part | Connector] = field(default_factory=list)
    frames: list[GraphicFrame] = field(default_factory=list)

    @property
    def is_loose(self) -> bool:
        """A floating shape, which is only a piece of a figure."""
        return self.element.tag == "anchor" and found(self.element, "graphic/graphicData/*").tag in (
            "wsp",
            "wgp",
        )

    @property
    def box(self) -> Box:
        return Box.around([thing.box for thing in (*self.elements, *self.frames)])


def items_in(path: Path) -> list[Item]:
    with archives.opened(path) as archive:
        return without_logos(list(_Document(Package(archive)).items(path)))


class _Document:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._theme = Theme(package.shared(package.related(package.main, "theme")))
        styles = package.shared(package.related(package.main, "styles"))
        self._styles = {style.get("styleId"): found(style, "name").get("val", "").lower() for style in styles}
        self._paragraphs: list[Element] = []
        self._objects: list[_Object] = []
        self._page, self._is_fresh_page = 1, True
        self._filled = Counter[int]()  # by page, the pixels of its height that are taken
        body = package.archive.xml(package.main)
        self._walk(body)
        has_noted_breaks = body.find(".//lastRenderedPageBreak") is not None
        self._knows_pages = has_noted_breaks or max(self._filled.values(), default=0) < _TALLEST_PAGE
        check_limit(len(self._objects), MAX_DRAWINGS, "shapes and lines in one drawing")

    def _walk(self, element: Element) -> None:
        """Pages are counted by the breaks that Word noted when it last laid the document out."""
        for child in children(element):
            self._filled[self._page] += _height_of(child)
            if child.tag in ("anchor", "inline"):
                self._objects.append(_Object(child, len(self._paragraphs) - 1, self._page))
            elif child.tag in ("pict", "object"):
                anchor = as_anchor(child)
                self._objects.append(
                    _Object(
                        Element("none") if anchor is None else anchor, len(self._paragraphs) - 1, self._page
                    )
                )
            elif child.tag == "lastRenderedPageBreak":
                self._page += not self._is_fresh_page
            elif child.tag == "br" and child.get("type") == "page":
                self._page, self._is_fresh_page = self._page + 1, True
            else:
                self._paragraphs += [child] * (child.tag == "p")
                before = len(self._objects)
                self._walk(child)
                if child.tag in ("del", "moveFrom") or (
                    child.tag == "r" and is_vanished(found(child, "rPr"))
                ):
                    for unseen in self._objects[before:]:
                        unseen.element = Element("none")
            self._is_fresh_page &= child.tag not in ("t", "drawing", "lastRenderedPageBreak")

    def items(self, path: Path) -> Iterator[Item]:
        needs_layout = any(drawn.is_loose for drawn in self._objects) and len(self._objects) > 1
        layout = layout_of(self._package) if needs_layout and libreoffice.find_libreoffice() else None
        for count, drawn in enumerate(self._objects):
            self._read(drawn, count, layout)
        found_here = [
            (group, figure)
            for group in _groups(
                [drawn for drawn in self._objects if drawn.elements or drawn.frames], bool(layout)
            )
            for figure in self._figures(group, layout)
        ]
        for group, figure in sorted(found_here, key=lambda pair: (pair[0][0].page, pair[0][0].paragraph)):
            caption = self._caption(group)
            title = title_in(caption) if caption else self._heading(min(drawn.paragraph for drawn in group))
            yield figure.item(
                path, "docx", group[0].page if layout or self._knows_pages else None, title, caption
            )

    def _read(self, drawn: _Object, count: int, layout: WordLayout | None) -> None:
        about, data = found(drawn.element, "docPr"), found(drawn.element, "graphic/graphicData")
        if is_set(about, "hidden") or data.tag == "none":
            return
        left, top = (
            number(drawn.element.findtext(f"position{way}/posOffset"), limit=1e9) / EMU for way in "HV"
        )
        if layout and count in layout.corners:
            drawn.page, left, top = layout.corners[count]
        size = (number(found(drawn.element, "extent").get(key), limit=1e9) / EMU for key in ("cx", "cy"))
        box = Box(0, 0, *size).shifted(left, top)
        reader = ShapeReader(self._package, self._package.main, self._theme, _USUAL_POINTS)
        shape = found(data, "wsp", "wgp", "wpc", "pic", "lockedCanvas")
        if shape.tag == "none":
            reader.read_graphic(data, box, f"drawing{count}", alt_text_of(about))
        for corner in shape.findall("spPr/xfrm/off") + shape.findall("grpSpPr/xfrm/off"):
            corner.attrib.clear()  # it is placed by its anchor alone
        reader.read(shape, Transform(1 / EMU, 0, 0, 1 / EMU, left, top))
        for element in reader.elements:
            if shape.tag in ("wsp", "pic"):
                element.id = about.get("id", element.id)
            if shape.tag == "pic" and isinstance(element, Part):
                element.alt_text = alt_text_of(about) or element.alt_text
        drawn.elements, drawn.frames = reader.elements, reader.frames

    def _figures(self, group: list[_Object], layout: WordLayout | None) -> list[OfficeFigure]:
        stacked = sorted(group, key=lambda drawn: number(drawn.element.get("relativeHeight"), limit=1e10))
        drawing = Drawing([element for drawn in stacked for element in drawn.elements])
        frames = [figure_in_frame(frame, self._package, self._theme) for d in group for frame in d.frames]
        bases = {
            (
                drawn.paragraph if way == "V" and base in ("paragraph", "line") else None,
                way,
                base.replace("column", "margin"),
            )
            for drawn in group
            for way in "HV"
            for base in [found(drawn.element, f"position{way}").get("relativeFrom", "")]
        }
        if layout is None and len(bases) > 2:
            if len(drawing.elements) < 3 and not drawing.connectors:
                return frames
            return [*frames, OfficeFigure(drawing, failure=MissingPartError(_NO_LAYOUT, page=group[0].page))]
        if layout and any(drawn.is_loose for drawn in group) and drawing.connectors:
            drawing.elements[:0] = _words_among(drawing, layout.words.get(group[0].page, []))
        alt_texts = (alt_text_of(found(drawn.element, "docPr")) for drawn in group if len(drawn.elements) > 1)
        return frames + figures_in(drawing, " ".join(filter(None, alt_texts)))

    def _caption(self, group: list[_Object]) -> str:
        """The next paragraph that has words, or else the one before, if it is a caption."""
        first, last = min(drawn.paragraph for drawn in group), max(drawn.paragraph for drawn in group)
        texts = [part.label for drawn in group for part in drawn.elements if isinstance(part, Part)]
        boxed = next((text for text in texts if CAPTION.match(text)), "")
        for near in (self._paragraphs[last : last + 25], self._paragraphs[max(first - 3, 0) : first][::-1]):
            for paragraph in near:
                text = " ".join(text_in(paragraph).split())
                named = CAPTION.match(text)
                if text and (self._style(paragraph) == "caption" or named) and not (named and named["table"]):
                    return text
                if paragraph is not self._paragraphs[last] and (
                    text or paragraph.find(".//drawing") is not None
                ):
                    break
        return " ".join(boxed.split())

    def _heading(self, paragraph: int) -> str:
        before = reversed(self._paragraphs[max(paragraph - 500, 0) : paragraph + 1])
        headings = (text_in(p) for p in before if self._style(p).startswith(("heading", "title")))
        return " ".join(next(filter(None, headings), "").split())

    def _style(self, paragraph: Element) -> str:
        return self._styles.get(found(paragraph, "pPr/pStyle").get("val"), "")


def _height_of(element: Element) -> int:
    """Roughly, of what stands in the text."""
    if element.tag == "inline":
        return round(number(found(element, "extent").get("cy"), limit=1e9) / EMU)
    return len(element.text or "") // _LETTERS_TO_A_PIXEL if element.tag == "t" else 0


def _groups(objects: list[_Object], is_laid_out: bool) -> list[list[_Object]]:
    """Floating shapes make one figure with all that lies level with them, or near."""
    groups: list[list[_Object]] = []
    if not is_laid_out:
        pages = groupby((drawn for drawn in objects if drawn.is_loose), key=lambda drawn: drawn.page)
        groups = [[drawn] for drawn in objects if not drawn.is_loose]
        for loose in (list(on_page) for _, on_page in pages):
            are_whole = all(len(drawn.elements) > 2 for drawn in loose)
            groups += [[drawn] for drawn in loose] if are_whole else [loose]
        return groups
    bottom, has_loose = 0.0, False
    for drawn in sorted(objects, key=lambda drawn: (drawn.page, drawn.box.top)):
        gap = (
            _GAP if has_loose and drawn.is_loose else 10 if has_loose or drawn.is_loose else -drawn.box.height
        )
        if groups and groups[-1][0].page == drawn.page and drawn.box.top < bottom + gap:
            groups[-1].append(drawn)
            bottom, has_loose = max(bottom, drawn.box.bottom), has_loose or drawn.is_loose
        else:
            groups.append([drawn])
            bottom, has_loose = drawn.box.bottom, drawn.is_loose
    return groups


def _words_among(drawing: Drawing, page_words: list[Text]) -> list[Part]:
    """Authors type "Yes", or even the nodes, in the page's own text, and draw arrows over it."""
    ends = [Box(*point, *point) for line in drawing.connectors for point in (line.path[0], line.path[-1])]
    parts = []
    for n, words in enumerate(page_words):
        if words.box and len(words.text) <= _LONGEST_LABEL and not CAPTION.match(words.text):
            size = min(max(words.box.width / max(width_of(words.text), 0.3), 8), 24)
            if drawing.box.holds(words.box.centre) or any(words.box.gap(end) < 1.5 * size for end in ends):
                parts.append(
                    Part(f"page{n}", words.box, Shape.TEXT, words.text, Lettering(size, None), stroke=None)
                )
    return parts
