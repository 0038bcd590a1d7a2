"""The figures on a slide, or in one stretch of a Word page: what was drawn there, and each pasted picture."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from diagator.errors import BadFileError, DiagatorError
from diagator.importers.drawing.graph import as_figure, diagram_of
from diagator.importers.drawing.lettering import Lettering
from diagator.importers.drawing.painting import affordable, painted, with_picture
from diagator.importers.drawing.scene import Connector, Drawing, Part, Picture
from diagator.importers.formats import metafile_kind
from diagator.importers.items import Item, ReadingOptions, digest_of
from diagator.importers.office.package import Package, found
from diagator.importers.office.shapes import GraphicFrame
from diagator.importers.office.smartart import smartart_in
from diagator.importers.office.text import text_in
from diagator.importers.office.theme import Theme
from diagator.model.diagram import Arrow, Diagram, Kind, Shape, Source, Text

_SMALLEST_PICTURE, _SMALLEST_DESCRIBED = 130**2, 60**2  # square pixels; below that it is an icon
_LARGE_PICTURE = 400**2  # which may be a diagram by itself, even with an arrow at it
_LONGEST_NAME = 60  # letters
_LOGO_PAGES = 3
# LibreOffice sets a metafile in the middle of a sheet of paper.
_PLACE_ON_PAGE = re.compile(rb'"BoundingBox"[^>]* x="(-?\d+)" y="(-?\d+)" width="(\d+)" height="(\d+)"')


@dataclass(frozen=True)
class OfficeFigure:
    """A diagram with its drawing, a pasted picture with what lies over it, or why it cannot be read."""

    drawing: Drawing
    diagram: Diagram | None = None
    alt_text: str = ""
    failure: DiagatorError | None = None

    def item(self, path: Path, format_name: str, page: int | None, title: str, caption: str = "") -> Item:
        pasted = (
            self.drawing.parts[0].picture
            if self.diagram is None and len(self.drawing.elements) == 1
            else None
        )
        digest = (
            digest_of(pasted.data, repr(pasted)) if pasted and not self.failure else self.drawing.digest()
        )
        return Item(path, format_name, Source(digest, path.name, page), title, caption, self.alt_text, self)


def figures_in(drawing: Drawing, alt_text: str = "") -> list[OfficeFigure]:
    pictures = [part for part in drawing.parts if part.picture and _is_figure(part) and not part.label]
    shapes = [part for part in drawing.parts if not part.is_words and not part.picture and not part.rows]
    diagram = diagram_of(drawing) if shapes or drawing.connectors else Diagram()
    if _is_graph(diagram) or diagram.kind is Kind.ILLUSTRATION:
        pictures = [part for part in pictures if not _belongs(part, diagram)]
        return [OfficeFigure(drawing, diagram, alt_text), *(_pasted(part, drawing) for part in pictures)]
    figures = [_pasted(part, drawing) for part in pictures]
    drawn: list[Part | Connector] = [*shapes, *drawing.connectors]
    beside = [e for e in drawn if not any(p.box.holds(e.box.centre) for p in pictures)]
    named = [node for node in diagram.nodes if node.label and node.shape not in (Shape.TABLE, Shape.TEXT)]
    if (
        len(beside) > 1
        and diagram.texts
        and (len(named) > 1 or len(beside) > 3 or diagram.kind is Kind.FIGURE)
    ):
        figures.insert(0, OfficeFigure(drawing, as_figure(diagram), alt_text))
    return figures


def figure_in_frame(frame: GraphicFrame, package: Package, theme: Theme) -> OfficeFigure:
    if frame.data.find("relIds") is not None:
        diagram, drawing = smartart_in(frame, package, theme)
        return OfficeFigure(drawing, diagram, frame.alt_text)
    chart = package.shared(package.target(frame.part, found(frame.data, "chart").get("r:id")))
    lines = [text_in(title) for title in chart.iter("rich")]
    for series in chart.iter("ser"):
        name = series.findtext("tx//v", "")
        names = {
            point.get("idx"): point.findtext("v", "") for point in found(series, "cat", "xVal").iter("pt")
        }
        values = found(series, "val", "yVal").iter("pt")
        pairs = (
            " = ".join(filter(None, [names.get(point.get("idx")), point.findtext("v")])) for point in values
        )
        lines.append(": ".join(filter(None, [name, ", ".join(pairs)]))[:2000])
    texts = tuple(Text(line) for line in lines[:200] if line)
    words = Part("", frame.box, label="\n".join(t.text for t in texts), lettering=Lettering(16, wraps=True))
    return OfficeFigure(Drawing([words]), Diagram(kind=Kind.FIGURE, texts=texts, notes=texts), frame.alt_text)


def without_logos(items: list[Item]) -> list[Item]:
    def is_small_picture(figure: OfficeFigure) -> bool:
        return figure.diagram is None and not figure.failure and figure.drawing.box.area < _LARGE_PICTURE / 3

    counts = Counter(item.source.digest for item in items if is_small_picture(item.locator))
    return [item for item in items if counts[item.source.digest] < _LOGO_PAGES]


def _is_graph(diagram: Diagram) -> bool:
    """One line, from a remark to a paragraph or to a screenshot, only draws the eye."""
    if len(diagram.edges) != 1:
        return bool(diagram.edges)
    [edge] = diagram.edges
    ends = diagram.by_id[edge.source], diagram.by_id[edge.target]
    bare = [node for node in ends if node.shape is Shape.TEXT]
    is_prose = any(len(node.label) > _LONGEST_NAME or edge.arrow is Arrow.NONE for node in bare)
    return not is_prose and all(node.label and not node.doubt for node in ends)


def _is_figure(picture: Part) -> bool:
    return picture.box.area >= (_SMALLEST_DESCRIBED if picture.alt_text else _SMALLEST_PICTURE)


def _belongs(picture: Part, diagram: Diagram) -> bool:
    """Whether it is a node of the diagram, or what the diagram is drawn on."""
    if diagram.kind is Kind.ILLUSTRATION:
        return any(node.point and picture.box.holds(node.point) for node in diagram.nodes)
    on_it = [node for node in diagram.nodes if node.box and picture.box.holds(node.box.centre)]
    return len(on_it) > 1 or (bool(on_it) and picture.box.area < _LARGE_PICTURE)


def _pasted(picture: Part, drawing: Drawing) -> OfficeFigure:
    later = drawing.elements[drawing.elements.index(picture) + 1 :]
    over = [e for e in later if (e.seen_box if isinstance(e, Part) else e.box.padded(1)).overlap(picture.box)]
    is_linked = picture.picture is not None and not picture.picture.data
    failure = BadFileError("The picture is linked, and is not in the file. Open the picture's own file.")
    return OfficeFigure(Drawing([picture, *over]), None, picture.alt_text, failure if is_linked else None)


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    figure: OfficeFigure = item.locator
    if figure.failure:
        raise figure.failure
    if figure.diagram and (figure.diagram.edges or not options.insist):
        return with_picture(figure.diagram, figure.drawing)
    from diagator.importers.drawing.pasted import shown_part  # slow to import
    from diagator.importers.pictures import decode
    from diagator.importers.raster import read_picture

    if figure.diagram:
        nodes = diagram_of(figure.drawing, insist=True)
        shown = with_picture(nodes, figure.drawing)
        is_drawn = nodes.nodes and nodes.kind is not Kind.ILLUSTRATION
        return shown if is_drawn else options.recognized(decode(shown.picture or b""))
    base, *over = figure.drawing.elements
    assert isinstance(base, Part) and base.picture
    picture = _decodable(base.picture)
    if not over and picture == Picture(picture.data):
        return read_picture(picture.data, options)  # it may carry a draw.io source
    pixels = shown_part(picture)
    if over:  # a box laid over an answer must hide it here too
        scale = affordable(min(max(pixels.shape[1] / max(base.box.width, 1), 1.5), 4), base.box)
        pixels = decode(painted(Drawing([replace(base, picture=picture), *over]), base.box, scale))
    return options.recognized(pixels)


def _decodable(picture: Picture) -> Picture:
    """Visio's drawings and old clip art are Windows metafiles."""
    suffix = metafile_kind(picture.data)
    if suffix is None:
        return picture
    from diagator.importers.office import libreoffice
    from diagator.importers.svg import picture_of

    page = libreoffice.converted(picture.data, suffix, "svg")
    if place := _PLACE_ON_PAGE.search(page):
        page = re.sub(rb'viewBox="[^"]*"', b'viewBox="%s"' % b" ".join(place.groups()), page, count=1)
    return replace(picture, data=picture_of(page))
