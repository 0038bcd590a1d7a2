"""An SVG: from its own shapes and words where they make a graph, and else from how it looks."""

import statistics
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from diagator.files import read_whole
from diagator.importers.archives import parsed, without_namespaces
from diagator.importers.drawing.graph import as_figure, diagram_of, texts_of
from diagator.importers.drawing.lettering import tidied
from diagator.importers.drawing.painting import FONTS, affordable
from diagator.importers.drawing.rendering import rendered_apart
from diagator.importers.drawing.scene import MAX_ELEMENTS, WHITE, Drawing, Part
from diagator.importers.drawing.transforms import Transform
from diagator.importers.drawing.visibility import visible
from diagator.importers.drawio import page_shown
from diagator.importers.items import Item, ReadingOptions, digest_of
from diagator.importers.pictures import decode, encode
from diagator.importers.svg.shapes import drawing_of, view_box
from diagator.importers.svg.styles import inline_styles, length
from diagator.importers.svg.texts import in_paragraphs
from diagator.model.diagram import Diagram, Kind, Source
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

_EM = 18  # pixels that the usual letter is drawn at
_SIDE = 1400  # and the longer side, where there is no text
_LEAST_CONTRAST = 12
_GENERIC_FONTS = {
    "serif": "Times New Roman, Liberation Serif",
    "sans-serif": FONTS,
    "monospace": "Courier New, Liberation Mono, DejaVu Sans Mono",
}


def items_in(path: Path) -> list[Item]:
    data = read_whole(path)
    root = without_namespaces(parsed(data))
    title, description = (" ".join(tidied(root.findtext(tag, "")).split()) for tag in ("title", "desc"))
    is_signature = description.startswith(("Created with", "Generated "))
    source = Source(digest_of(data), path.name)
    return [
        Item(path, "svg", source, title, alt_text=root.get("aria-label") or description * (not is_signature))
    ]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    return read_svg(read_whole(item.path), options)


def read_svg(data: bytes, options: ReadingOptions) -> Diagram:
    drawing, pixels = _shown(data)
    own_words = Diagram(texts=texts_of(drawing))
    if page := page_shown(data, pixels, lambda: own_words):
        return page
    drawn = cache(lambda: replace(diagram_of(drawing), picture=encode(pixels)))
    if own_words.texts and _is_convincing(drawn()):
        return drawn()
    seen = options.recognized(pixels, own_words.texts)
    if seen.kind is Kind.FIGURE and own_words.texts:
        return replace(as_figure(own_words), picture=seen.picture, doubts=seen.doubts)
    return seen


def picture_of(data: bytes) -> bytes:
    return encode(_shown(data)[1])


def _is_convincing(diagram: Diagram) -> bool:
    """A chart or a drawing has chance lines too, and lines that were saved as outlines are not found."""
    named = sum(bool(node.label) for node in diagram.nodes)
    linked = {end for edge in diagram.edges for end in (edge.source, edge.target)}
    is_whole = len(diagram.doubts) <= 1 + len(diagram.edges) / 2 and 2 * named >= len(diagram.nodes)
    return diagram.kind is Kind.ILLUSTRATION or (is_whole and 3 * len(linked) > named > 0)


def _shown(data: bytes) -> tuple[Drawing, Pixels]:
    """What is drawn, in the picture's pixels, without the words that leave no mark on it."""
    root = without_namespaces(parsed(data))
    inline_styles(root)
    for slide in root.findall(".//g[@class='SlideGroup']/g")[:1]:  # LibreOffice leaves it to a script to show
        slide.attrib.pop("visibility", None)
    size = (length(root.get(side), default=1000) or 1000 for side in ("width", "height"))
    view = view_box(root) or Box(0, 0, *(max(side, 1) for side in size))
    scale = affordable(_scale_for(root, view), view)
    width, height = max(round(view.width * scale), 1), max(round(view.height * scale), 1)
    drawing = drawing_of(root, view, Transform.between(view, Box(0, 0, width, height)))
    _confine(root)
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "width": str(width), "height": str(height)}
    root.attrib |= {
        "viewBox": f"{view.left} {view.top} {view.width} {view.height}",
        "preserveAspectRatio": "none",
    }
    pixels = decode(rendered_apart(tostring(root, "unicode"), f"#{bytes(drawing.background or WHITE).hex()}"))
    unseen = {part for part in drawing.parts if part.is_words and _is_blank(pixels, part.box)}
    if len(drawing.elements) > MAX_ELEMENTS:  # a map or a plot: only its words are kept
        drawing.elements[:] = [part for part in drawing.parts if part.is_words][:MAX_ELEMENTS]
    seen = visible(replace(drawing, elements=[e for e in drawing.elements if e not in unseen]))
    drawn = [e for e in seen.elements if not (isinstance(e, Part) and e.is_words and not e.label)]
    return replace(drawing, elements=in_paragraphs(drawn)), pixels


def _scale_for(root: Element, view: Box) -> float:
    copy = without_namespaces(parsed(tostring(root)))  # reading turns its HTML into text
    fitting = _SIDE / max(view.width, view.height)
    sizes = [
        part.lettering.size
        for part in drawing_of(copy, view, Transform(fitting, 0, 0, fitting)).parts
        if part.label
    ]
    return fitting * _EM / statistics.median(sizes) if sizes else fitting


def _confine(root: Element) -> None:
    """Leaves no address but those of the file's own parts, and a font to fall back on."""
    root.attrib.setdefault("font-family", "sans-serif")
    for element in root.iter():
        allowed = "data:" if element.tag in ("image", "feImage") else "#"
        if not element.get("href", allowed).startswith(allowed):
            del element.attrib["href"]
        if family := element.get("font-family"):
            names = (_GENERIC_FONTS.get(name.strip(), name) for name in family.split(","))
            element.set("font-family", ",".join([*names, FONTS]))
        if element.attrib.pop("space", None) == "preserve":
            element.set("xml:space", "preserve")


def _is_blank(pixels: Pixels, box: Box) -> bool:
    left, top, right, bottom = (max(int(side), 0) for side in box.rounded())
    patch = pixels[top:bottom, left:right].reshape(-1, 3)
    return not len(patch) or int((patch.max(axis=0) - patch.min(axis=0)).max()) < _LEAST_CONTRAST
