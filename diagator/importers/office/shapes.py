"""DrawingML's shapes, as slides, Word's canvases and SmartArt's cached drawings all hold them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from diagator.importers.drawing.lettering import Lettering, tidied
from diagator.importers.drawing.outlines import as_block_arrow, block_arrow, named_outline, shape_of, within
from diagator.importers.drawing.scene import (
    BLACK,
    MAX_ELEMENTS,
    Connector,
    ConnectorEnd,
    Part,
    Picture,
    Points,
    Row,
    Use,
    are_alike,
    box_around,
    number,
)
from diagator.importers.drawing.transforms import Transform
from diagator.importers.office import presets
from diagator.importers.office.package import Package, children, found, is_set
from diagator.importers.office.text import is_underlined, runs_in, size_of, text_in
from diagator.importers.office.theme import Theme, opacity
from diagator.limits import MAX_NESTING, check_limit
from diagator.model.colours import RGB
from diagator.model.diagram import Mark, Role, Shape
from diagator.model.geometry import Box

EMU = 9525  # to a pixel
_LARGEST_ICON = 200  # pixels
_GROUPS = ("grpSp", "wgp", "wpc", "spTree", "lockedCanvas")
_SHARES = {"l": 0, "left": 0, "start": 0, "just": 0, "both": 0, "t": 0, "r": 1, "right": 1, "end": 1, "b": 1}
_NO_DESCRIPTION = re.compile(
    r"automatically generated|AI-generated|^\S+\.\w{3,4}$|^\w:\\|^https?:|โดยอัตโนมัติ", re.I
)


@dataclass(frozen=True)
class GraphicFrame:
    """SmartArt or a chart, which is a figure by itself."""

    part: str
    data: Element
    box: Box
    alt_text: str


@dataclass(frozen=True)
class _Place:
    box: Box  # before it is turned
    turn: float
    flips: tuple[bool, bool]

    @property
    def transform(self) -> Transform:
        """From a box of its size at (0, 0)."""
        left, top, right, bottom = self.box
        across, down = (-1 if flipped else 1 for flipped in self.flips)
        flipped = Transform(
            across, 0, 0, down, right if self.flips[0] else left, bottom if self.flips[1] else top
        )
        return Transform.turn(self.turn, *self.box.centre).after(flipped)


@dataclass
class ShapeReader:
    package: Package
    part: str
    theme: Theme
    usual_points: float
    inherited: Callable[[Element], Element | None] = lambda shape: None  # a placeholder's model in its layout
    elements: list[Part | Connector] = field(default_factory=list)
    frames: list[GraphicFrame] = field(default_factory=list)
    alt_texts: list[str] = field(default_factory=list)  # of the groups

    def read(self, shape: Element, outer: Transform, fill: RGB | None = None, depth: int = 0) -> None:
        """`outer` takes its parent's units to pixels, and `fill` is its group's."""
        check_limit(depth, MAX_NESTING, "containers inside one another")
        check_limit(len(self.elements), MAX_ELEMENTS, "shapes and lines in one drawing")
        about = (
            found(shape, "cNvPr", "*/cNvPr")
            if shape.tag not in _GROUPS
            else found(shape, "cNvPr", "nvGrpSpPr/cNvPr")
        )
        if is_set(about, "hidden"):
            return
        id_ = about.get("id") or f"shape{len(self.elements)}"
        if shape.tag in _GROUPS:
            self.alt_texts += filter(None, [alt_text_of(about)])
            properties = found(shape, "grpSpPr")
            inner = outer.after(_group_transform(found(properties, "xfrm")))
            first = len(self.elements)
            for child in children(shape):
                self.read(child, inner, self.theme.colour(found(properties, "solidFill")) or fill, depth + 1)
            if depth or shape.tag == "grpSp":
                _mark_if_icon(self.elements[first:], id_)
        elif shape.tag == "graphicFrame":
            self.read_graphic(
                found(shape, "graphic/graphicData"), self._place(shape, outer).box, id_, alt_text_of(about)
            )
        elif shape.tag in ("sp", "cxnSp", "wsp", "pic"):
            self.elements += self._drawn(shape, id_, self._place(shape, outer), fill, alt_text_of(about))

    def read_graphic(self, data: Element, box: Box, id_: str, alt_text: str) -> None:
        if (table := data.find("tbl")) is not None:
            self.elements.append(self._table(table, box, id_))
        elif data.find("relIds") is not None or data.find("chart") is not None:
            self.frames.append(GraphicFrame(self.part, data, box, alt_text))
        elif picture := self._picture(data, _Place(box, 0, (False, False))):  # an embedded object's likeness
            self.elements.append(Part(id_, box, Shape.OTHER, stroke=None, picture=picture, alt_text=alt_text))

    def _place(self, shape: Element, outer: Transform) -> _Place:
        """A group stretches its shapes before they are turned, so that none is ever sheared."""
        xfrm = found(shape, "spPr/xfrm", "xfrm")
        if not len(xfrm):
            xfrm = found(self.inherited(shape), "spPr/xfrm")
        box, turn = _box(xfrm, "off", "ext"), number(xfrm.get("rot"), limit=1e10) / 60_000
        scales = [abs(complex(outer.a, outer.b)), abs(complex(outer.c, outer.d))]
        across, down = scales[::-1] if round(turn / 90) % 2 else scales
        [(x, y)] = outer.points((box.centre,))
        half_width, half_height = (
            min(abs(side), 1e6) / 2 for side in (box.width * across, box.height * down)
        )
        is_mirrored = outer.a * outer.d < outer.b * outer.c
        return _Place(
            Box(x - half_width, y - half_height, x + half_width, y + half_height),
            outer.angle + (-turn if is_mirrored else turn),
            (is_set(xfrm, "flipH"), is_set(xfrm, "flipV") != is_mirrored),
        )

    def _drawn(
        self, shape: Element, id_: str, place: _Place, group_fill: RGB | None, alt_text: str
    ) -> Iterator[Part | Connector]:
        properties = found(shape, "spPr")
        geometry = found(properties, "prstGeom", "custGeom")
        name, size = (
            geometry.get("prst", "rect" if geometry.tag == "none" else ""),
            (place.box.width, place.box.height),
        )
        adjust = presets.adjustments(geometry)
        part = self._part(shape, id_, place, group_fill, alt_text)
        labels = ((0.5, part.label),) if part.label else ()
        forms = presets.free_forms(geometry, *size)
        closed = [form.points for form in forms if form.is_closed]
        lines = [path] if (path := presets.line_path(name, *size, adjust)) else []
        if not closed and (shape.tag == "cxnSp" or not part.label):
            lines += [form.points for form in forms]
        if not lines and (shape.tag == "cxnSp" or shape.find("cNvCnPr") is not None):
            lines = [((0, 0), size)]
        if lines:
            line = self._line(shape, id_, part.stroke or BLACK)
            for n, path in enumerate(lines if part.stroke else []):
                yield replace(line, path=place.transform.points(path), labels=() if n else labels)
            return
        colour = part.fill or part.stroke
        if (arrows := presets.block_arrows(name, *size, adjust)) and colour:
            for path, width, has_two_heads in arrows:
                path, tips = (
                    place.transform.points(path),
                    (ConnectorEnd(head=has_two_heads), ConnectorEnd(head=True)),
                )
                yield Connector(
                    id_, path, tips, labels, False, colour, width / 2, block_arrow(path, width, tips)
                )
            return
        upright = Box(0, 0, *size)
        if closed:
            outline = max(closed, key=lambda points: box_around(points).area)
            if colour and (arrow := as_block_arrow(place.transform.points(outline))):
                yield Connector(
                    id_, *arrow, labels, False, colour, min(size) / 4, place.transform.points(outline)
                )
                return
            part.shape = part.shape if part.is_words else shape_of(outline)
        else:
            part.shape = (
                part.shape if part.is_words or part.picture else presets.SHAPES.get(name, Shape.OTHER)
            )
            outline = _stock_outline(name, part.shape, upright, adjust)
        if name.startswith(presets.REMARKS) or name.endswith(presets.BRACES):
            part.use = Use.REMARK
        if name in presets.HOLLOW or name.endswith(presets.BRACES) or (closed and len(closed) > 1):
            part.is_opaque = False
        if name == "donut" or (part.shape is Shape.ELLIPSE and found(properties, "ln").get("cmpd") == "dbl"):
            part.role = Role.ACCEPTING
        if outline or place.turn % 180:
            part.outline = place.transform.points(outline or Part("", upright, part.shape).corners)
            part.box = box_around(part.outline)
        yield part
        for point in presets.points_of(name, *size):
            path = place.transform.points((upright.centre, point))
            yield Connector(
                f"{id_} point", path, (ConnectorEnd(glued=id_), ConnectorEnd(head=True)), is_implied=True
            )

    def _part(self, shape: Element, id_: str, place: _Place, group_fill: RGB | None, alt_text: str) -> Part:
        properties, style = found(shape, "spPr"), found(shape, "style")
        filling = found(properties, "noFill", "solidFill", "gradFill", "pattFill", "grpFill", "blipFill")
        fill = group_fill if filling.tag == "grpFill" else self._paint(filling, found(style, "fillRef"))
        stroke = self._paint(
            found(properties, "ln/noFill", "ln/solidFill", "ln/gradFill"), found(style, "lnRef")
        )
        picture = self._picture(found(shape, "blipFill", "spPr/blipFill"), place)
        body = found(shape, "txBody", "txbx/txbxContent", "txSp/txBody")

        def is_unseen(run: Element) -> bool:
            is_on_plain = filling.tag != "gradFill" and opacity(filling) == 1 and not picture
            is_clear = run.find("noFill") is not None and run.find("ln") is None
            return (
                is_clear
                or not opacity(found(run, "solidFill"))
                or (is_on_plain and are_alike(self._ink(run), fill))
            )

        runs = runs_in(body)
        inks = {self._ink(run) for run in runs}
        return Part(
            id_,
            place.box,
            Shape.OTHER if fill or stroke or picture else Shape.TEXT,
            text_in(body, is_unseen),
            replace(self._lettering(shape, body, place), colour=inks.pop() if len(inks) == 1 else None),
            fill=fill,
            stroke=stroke,
            is_opaque=opacity(filling) > 0.95,
            is_underlined=bool(runs) and all(map(is_underlined, runs)),
            picture=picture,
            alt_text=alt_text,
        )

    def _paint(self, own: Element, from_style: Element) -> RGB | None:
        if own.tag == "none":
            return self.theme.styled(from_style)
        return (
            self.theme.colour(found(own, "bgClr") if own.tag == "pattFill" else own) if opacity(own) else None
        )

    def _ink(self, run: Element) -> RGB | None:
        word_colour = found(run, "color").get("val", "")
        if re.fullmatch("[0-9a-fA-F]{6}", word_colour):
            red, green, blue = bytes.fromhex(word_colour)
            return red, green, blue
        return self.theme.colour(found(run, "solidFill"))

    def _lettering(self, shape: Element, body: Element, place: _Place) -> Lettering:
        setting = found(shape, "txBody/bodyPr", "bodyPr")
        alignment = found(body, "p/pPr").get("algn") or found(body, "p/pPr/jc").get("val", "l")
        quarter = {"vert": 90, "eaVert": 90, "vert270": 270}.get(setting.get("vert", ""), 0)
        turn = place.turn + quarter + 180 * place.flips[1]
        left, top, right, bottom = (
            number(setting.get(f"{side}Ins"), usual) / EMU
            for side, usual in zip("ltrb", (91440, 45720) * 2, strict=True)
        )
        box = Transform.turn(quarter, *place.box.centre).box(place.box)
        shrink = number(found(setting, "normAutofit").get("fontScale"), 100_000) / 100_000
        return Lettering(
            size=size_of(body, self.usual_points) * min(max(shrink, 0.1), 1),
            across=_SHARES.get(alignment, 0.5),
            down=_SHARES.get(setting.get("anchor", "t"), 0.5),
            wraps=setting.get("wrap") != "none",
            turn=0 if round(turn) % 180 == 0 else turn,
            frame=Box(box.left + left, box.top + top, box.right - right, box.bottom - bottom),
        )

    def _line(self, shape: Element, id_: str, colour: RGB) -> Connector:
        pen = found(shape, "spPr/ln")

        def tip(end: str, glue: str) -> ConnectorEnd:
            kind = found(pen, end).get("type", "none")
            glued = found(shape, f"cNvCnPr/{glue}", f"*/cNvCxnSpPr/{glue}").get("id")
            mark = Mark.FILLED_DIAMOND if kind == "diamond" else None
            return ConnectorEnd(
                glued, kind in ("triangle", "stealth", "arrow"), mark, is_strange=kind == "oval"
            )

        is_dashed = found(pen, "prstDash").get("val", "solid") != "solid" or len(found(pen, "custDash")) > 0
        width = min(max(number(pen.get("w")) / EMU, 1), 50)
        return Connector(
            id_, (), (tip("headEnd", "stCxn"), tip("tailEnd", "endCxn")), (), is_dashed, colour, width
        )

    def _picture(self, holder: Element, place: _Place) -> Picture | None:
        """One that is only linked has no data."""
        blip = holder.find(".//blip")
        if blip is None:
            return None
        name = self.package.target(self.part, blip.get("r:embed"))
        left, top, right, bottom = (
            number(found(holder, ".//srcRect").get(side)) / 100_000 for side in "ltrb"
        )
        return Picture(
            self.package.media(name) if name else b"", (left, top, right, bottom), place.turn, place.flips
        )

    def _table(self, table: Element, box: Box, id_: str) -> Part:
        texts = [text for row in table.iterfind("tr") if (text := text_in(row))]
        boxes = (within(box, ((0, n / len(texts)), (1, (n + 1) / len(texts)))) for n in range(len(texts)))
        rows = tuple(Row(n, box_around(corners)) for n, corners in enumerate(boxes))
        lettering = Lettering(size_of(table, self.usual_points), colour=None)
        return Part(id_, box, Shape.TABLE, "\n".join(texts), lettering, rows=rows)


def alt_text_of(about: Element) -> str:
    """What the author wrote, and not a file's name or Office's own guess."""
    texts = (" ".join(tidied(about.get(key, "")).split()) for key in ("title", "descr"))
    return ". ".join(dict.fromkeys(text for text in texts if text and not _NO_DESCRIPTION.search(text)))


def _mark_if_icon(group: list[Part | Connector], id_: str) -> None:
    parts = [element for element in group if isinstance(element, Part)]
    has_arrows = any(isinstance(element, Connector) and not element.is_plain for element in group)
    if parts and not has_arrows and not any(part.label for part in parts):
        box = Box.around(part.box for part in parts)
        for part in parts if max(box.width, box.height) < _LARGEST_ICON else []:
            part.icon = id_


def _stock_outline(name: str, shape: Shape, box: Box, adjust: dict[str, float]) -> Points:
    if name == "triangle" and "adj" in adjust:
        return within(box, ((adjust["adj"] / 100_000, 0), (1, 1), (0, 1)))
    if name == "corner":
        foot, side = (
            min(box.width, box.height) * adjust.get(key, 50_000) / 100_000 for key in ("adj1", "adj2")
        )
        right, bottom = box.right, box.bottom
        return (0, 0), (side, 0), (side, bottom - foot), (right, bottom - foot), (right, bottom), (0, bottom)
    if name in presets.TRIANGLES:
        return named_outline("triangle", box, presets.TRIANGLES[name])
    return named_outline(name, box) or named_outline(shape, box)


def _box(xfrm: Element, corner: str, extent: str) -> Box:
    x, y, width, height = (
        number(found(xfrm, tag).get(key), limit=1e10)
        for tag, key in ((corner, "x"), (corner, "y"), (extent, "cx"), (extent, "cy"))
    )
    return Box(x, y, x + abs(width), y + abs(height))


def _group_transform(xfrm: Element) -> Transform:
    outer, inner = _box(xfrm, "off", "ext"), _box(xfrm, "chOff", "chExt")
    if not (inner.width or inner.height):
        return Transform()
    place = _Place(
        outer, number(xfrm.get("rot"), limit=1e10) / 60_000, (is_set(xfrm, "flipH"), is_set(xfrm, "flipV"))
    )
    return place.transform.after(Transform.between(inner, Box(0, 0, outer.width, outer.height)))
