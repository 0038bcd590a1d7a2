"""A PowerPoint deck. Hidden slides, speaker's notes and whatever lies off a slide stay out."""

from pathlib import Path
from xml.etree.ElementTree import Element

from diagator.importers import archives
from diagator.importers.drawing.scene import WHITE, Drawing, Use, number
from diagator.importers.drawing.transforms import Transform
from diagator.importers.items import Item
from diagator.importers.office.figures import (
    OfficeFigure,
    figure_in_frame,
    figures_in,
    read_item,
    without_logos,
)
from diagator.importers.office.package import Package, children, found
from diagator.importers.office.shapes import EMU, ShapeReader
from diagator.importers.office.text import text_in
from diagator.importers.office.theme import Theme
from diagator.limits import check_limit
from diagator.model.colours import RGB
from diagator.model.geometry import Box

__all__ = ["items_in", "read_item"]

MAX_SLIDES = 2_000
_TO_PIXELS = Transform(1 / EMU, 0, 0, 1 / EMU)
_TITLES, _FURNITURE = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")
_USUAL_POINTS = 18


def items_in(path: Path) -> list[Item]:
    items = []
    with archives.opened(path) as archive:
        package = Package(archive)
        deck = package.shared(package.main)
        size = (number(found(deck, "sldSz").get(key), 12e6, 1e10) / EMU for key in ("cx", "cy"))
        page = Box(0, 0, *size)
        slides = deck.findall("sldIdLst/sldId")
        check_limit(len(slides), MAX_SLIDES, "slides")
        for place, slide in enumerate(slides, 1):
            if name := package.target(package.main, slide.get("r:id")):
                title, figures = _figures_on(package, name, page)
                items += [figure.item(path, "pptx", place, title) for figure in figures]
    return without_logos(items)


def _figures_on(package: Package, name: str, page: Box) -> tuple[str, list[OfficeFigure]]:
    slide = package.archive.xml(name)
    if slide.get("show") in ("0", "false"):
        return "", []
    layout_name = package.related(name, "slideLayout")
    master_name = package.related(layout_name, "slideMaster")
    layout, master = package.shared(layout_name), package.shared(master_name)
    roles = found(slide, "clrMapOvr/overrideClrMapping").attrib or found(master, "clrMap").attrib
    theme = Theme(package.shared(package.related(master_name, "theme")), roles)
    reader = ShapeReader(package, name, theme, _USUAL_POINTS, lambda shape: _model_of(shape, layout, master))
    title, prose = "", set()
    for shape in children(found(slide, "cSld/spTree")):
        holder = shape.find("*/nvPr/ph")
        kind = None if holder is None else holder.get("type", "body")
        if kind in _TITLES:
            title = title or " ".join(text_in(found(shape, "txBody")).split())
        elif kind not in _FURNITURE:
            reader.read(shape, _TO_PIXELS)
            prose.add(found(shape, "*/cNvPr").get("id") if kind else None)
    drawing = Drawing(
        [e for e in reader.elements if e.box.padded(1).overlap(page)],
        _ground(theme, page, slide, layout, master),
    )
    prose -= {tip.glued for line in drawing.connectors for tip in line.tips}
    for part in drawing.parts:
        if part.id in prose and part.is_words and "\n" in part.label:
            part.use = Use.REMARK
    title = title or _take_heading(drawing, page)
    frames = [figure_in_frame(frame, package, theme) for frame in reader.frames if frame.box.overlap(page)]
    return title, frames + figures_in(drawing, " ".join(reader.alt_texts))


def _model_of(shape: Element, layout: Element, master: Element) -> Element | None:
    """The placeholder in the layout or the master that gives this one its place."""
    holder = shape.find("*/nvPr/ph")
    if holder is None:
        return None
    for source, key, usual in ((layout, "idx", "0"), (master, "type", "body")):
        for model in source.iterfind("cSld/spTree/sp"):
            its = model.find("*/nvPr/ph")
            if (
                its is not None
                and its.get(key, usual) == holder.get(key, usual)
                and len(found(model, "spPr/xfrm"))
            ):
                return model
    return None


def _ground(theme: Theme, page: Box, *layers: Element) -> RGB | None:
    """None where a picture or the template's own shapes may lie behind the slide's."""
    for layer in layers[1:]:
        for shape in layer.iterfind("cSld/spTree/*"):
            size = found(shape, "*/xfrm/ext")
            area = number(size.get("cx"), limit=1e10) * number(size.get("cy"), limit=1e10) / EMU**2
            if shape.find("*/nvPr/ph") is None and area > page.area / 20:
                return None
    for layer in layers:
        if len(ground := found(layer, "cSld/bg")):
            return theme.colour(found(ground, "bgPr/solidFill", "bgRef"))
    return WHITE


def _take_heading(drawing: Drawing, page: Box) -> str:
    """A slide with no title often has one typed in a text box, above all else and in larger letters."""
    top = min(
        (part for part in drawing.parts if part.label), key=lambda part: part.words_box.top, default=None
    )
    if top is None or not top.is_words or top.words_box.bottom > page.height / 4 or len(top.label) > 120:
        return ""
    rest = Drawing([element for element in drawing.elements if element is not top])
    is_reached = any(line.box.gap(top.words_box) < top.lettering.size for line in rest.connectors)
    if (
        is_reached
        or not rest.elements
        or top.lettering.size <= rest.em
        or rest.box.top < top.words_box.centre[1]
    ):
        return ""
    drawing.elements = rest.elements
    return " ".join(top.label.split())
