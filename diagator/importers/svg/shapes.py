"""An SVG's elements as shapes, connectors and words."""

import re
import statistics
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element

from diagator.importers.drawing.outlines import as_block_arrow, shape_of
from diagator.importers.drawing.places import length_of
from diagator.importers.drawing.scene import (
    BLACK,
    WHITE,
    Connector,
    ConnectorEnd,
    Drawing,
    Part,
    Picture,
    box_around,
)
from diagator.importers.drawing.tips import TipStroke, tip_drawn_by
from diagator.importers.drawing.transforms import Transform
from diagator.importers.svg.paths import Subpath, box_of, joined, numbers_in, subpaths_of, transform_in
from diagator.importers.svg.styles import inherited, is_shown, length, paint
from diagator.importers.svg.texts import part_in_html, parts_in_text
from diagator.limits import check_limit
from diagator.model.diagram import Mark, Shape
from diagator.model.geometry import Box

MAX_DRAWN = 200_000  # elements, counting each reuse
_MAX_DEPTH = 200
_BLUR = 24  # pixels
_DARK_PAGE = (24, 24, 24)
_SHAPES = {"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "image"}
# Mermaid's markers are partly hidden under the node, so their names say more than their outlines.
_MARKERS = {
    "extension": ConnectorEnd(head=True, mark=Mark.TRIANGLE),
    "composition": ConnectorEnd(mark=Mark.FILLED_DIAMOND),
    "aggregation": ConnectorEnd(mark=Mark.DIAMOND),
    "onlyone": ConnectorEnd(mark=Mark.ONE),
    "zeroorone": ConnectorEnd(mark=Mark.ZERO_OR_ONE),
    "oneormore": ConnectorEnd(mark=Mark.ONE_OR_MANY),
    "zeroormore": ConnectorEnd(mark=Mark.ZERO_OR_MANY),
    "cross": ConnectorEnd(is_strange=True),
    "sequencenumber": ConnectorEnd(),
}


def drawing_of(root: Element, view: Box, transform: Transform) -> Drawing:
    """`transform` takes the root's units to the picture's pixels."""
    page = transform.box(view)
    drawing = Drawing([], paint(dict(root.attrib), "background-color", root.get("background", "none"))[0])
    for element in _Reader(root, view).read(root, {"font-size": "16"}, transform, 0):
        if (
            isinstance(element, Part)
            and not element.is_words
            and element.box.overlap(page) > 0.97 * page.area
            and not element.stroke
            and not element.picture
        ):
            drawing.background = element.fill if element.is_opaque else drawing.background
        elif element.box.padded(1).overlap(page):
            drawing.elements.append(element)
    shadows = {below for below, above in pairwise(drawing.elements) if _is_shadow(below, above)}
    drawing.elements = [element for element in drawing.elements if element not in shadows]
    lines = [line for line in drawing.connectors if not line.is_plain] or drawing.connectors
    is_for_dark_page = bool(lines) and statistics.median(min(line.colour) for line in lines) > 200
    drawing.background = drawing.background or (_DARK_PAGE if is_for_dark_page else WHITE)
    for n, element in enumerate(drawing.elements):
        element.id = str(n)
    return drawing


def _is_shadow(below: Part | Connector, above: Part | Connector) -> bool:
    """Office programs export a soft shadow as a picture, just before its shape."""
    is_picture = isinstance(below, Part) and below.picture is not None
    is_drawn = isinstance(above, Connector) or not above.is_words
    return (
        is_picture and is_drawn and all(abs(a - b) < _BLUR for a, b in zip(below.box, above.box, strict=True))
    )


class _Reader:
    def __init__(self, root: Element, view: Box) -> None:
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._view, self._count = view, 0

    def read(
        self, element: Element, outer: dict[str, str], transform: Transform, depth: int
    ) -> Iterator[Part | Connector]:
        self._count += 1
        check_limit(self._count, MAX_DRAWN, "shapes and lines in one drawing")
        check_limit(depth, _MAX_DEPTH, "XML elements inside one another")
        if element.get("display") == "none":
            return
        style = inherited(outer, element)
        transform = transform.after(transform_in(element.get("transform", "")))
        if element.tag == "text":
            yield from parts_in_text(element, style, transform)
        elif element.tag == "foreignObject":
            yield from part_in_html(element, style, transform)
        elif element.tag in _SHAPES and is_shown(style):
            yield from self._drawn(element, style, transform)
        elif element.tag in ("svg", "g", "a", "switch", "use"):
            held = list(element)
            if element.tag == "switch":
                held = element[:] = [child for child in held if "requiredExtensions" not in child.attrib][:1]
                for child in held:
                    child.attrib.pop("requiredFeatures", None)
            if element.tag == "use":
                used = self._by_id.get(element.get("href", "#")[1:])
                held = [] if used is None else list(used) if used.tag == "symbol" else [used]
                transform = transform.after(self._viewport(element, used))
            elif element.tag == "svg" and depth:
                transform = transform.after(self._viewport(element, element))
            for child in held:
                yield from self.read(child, style, transform, depth + 1)

    def _viewport(self, element: Element, content: Element | None) -> Transform:
        box = box_of(element, self._view)
        view = view_box(content) if content is not None else None
        if view is None or not box.area:
            return Transform(e=box.left, f=box.top)
        scale = min(box.width / view.width, box.height / view.height)
        (x, y), (across, down) = box.centre, view.centre
        return Transform(scale, 0, 0, scale, x - scale * across, y - scale * down)

    def _drawn(
        self, element: Element, style: dict[str, str], transform: Transform
    ) -> Iterator[Part | Connector]:
        subpaths = [
            Subpath(transform.points(points), closed) for points, closed in subpaths_of(element, self._view)
        ]
        (fill, alpha), (stroke, _) = paint(style, "fill", "black"), paint(style, "stroke")
        width = length(style.get("stroke-width"), default=1) * transform.scale
        stroke = stroke if width > 0 else None
        tips = self._tip(style.get("marker-start", ""), True), self._tip(style.get("marker-end", ""), False)
        if element.tag == "image":
            for points, _ in subpaths:
                yield Part("", box_around(points), Shape.OTHER, stroke=None, picture=Picture(b""))
            return
        areas = [points for points, _ in subpaths if len(points) > 2 and box_around(points).area > 1]
        if fill and areas and (tips[0].is_bare and tips[1].is_bare or subpaths[0].is_closed):
            outline = max(areas, key=lambda points: box_around(points).area)
            subpaths, alpha = [Subpath(outline, True)], alpha / len(areas)
        elif stroke:
            subpaths, fill = joined(subpaths), None
        else:
            return
        dashes = numbers_in(style.get("stroke-dasharray"))
        for points, is_closed in subpaths:
            box = box_around(points)
            if not is_closed:
                is_dashed = (
                    any(dashes[1::2] or dashes) and dashes[0] * transform.scale < length_of(points) / 2
                )
                yield Connector("", points, tips, (), is_dashed, stroke or BLACK, min(width, 20))
            elif arrow := as_block_arrow(points):
                yield Connector(
                    "",
                    *arrow,
                    colour=fill or stroke or BLACK,
                    width=min(box.width, box.height) / 4,
                    body=points,
                )
            else:
                is_rounded = element.tag == "rect" and length(element.get("rx", element.get("ry"))) > 2.5
                shape = Shape.ROUNDED if is_rounded else shape_of(points)
                yield Part("", box, shape, outline=points, fill=fill, stroke=stroke, is_opaque=alpha > 0.95)

    def _tip(self, reference: str, is_start: bool) -> ConnectorEnd:
        named = re.search(r"#([^)'\"]+)", reference)
        marker = self._by_id.get(named[1]) if named else None
        if named is None or marker is None:
            return ConnectorEnd()
        name = named[1].lower().replace("_", "")
        if known := [tip for key, tip in _MARKERS.items() if key in name]:
            return known[0]
        is_reversed = is_start and marker.get("orient") != "auto-start-reverse"
        facing = Transform(a=-1 if is_reversed else 1)
        group = Element("g", {key: value for key, value in marker.items() if key != "display"})
        group.extend(marker)
        drawn = list(self.read(group, {"font-size": "16"}, facing, _MAX_DEPTH - 8))
        if not drawn:
            return ConnectorEnd()
        level = Transform(f=-Box.around(each.box for each in drawn).centre[1])
        tip = tip_drawn_by(
            [
                TipStroke(level.points(each.corners), True, each.fill is not None and min(each.fill) < 235)
                if isinstance(each, Part)
                else TipStroke(level.points(each.path))
                for each in drawn
            ]
        )
        if tip.mark is Mark.MANY and isinstance(drawn[0], Part):  # a head whose marker was not turned round
            return ConnectorEnd(head=True)
        return replace(tip, is_strange=tip.is_bare)


def view_box(element: Element) -> Box | None:
    match numbers_in(element.get("viewBox")):
        case [x, y, width, height] if width > 1e-3 and height > 1e-3:
            return Box(x, y, x + width, y + height)
    return None
