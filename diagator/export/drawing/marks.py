"""Arrowheads and the other marks at a line's end."""

from dataclasses import dataclass
from enum import Enum, auto

import shapely
from shapely.ops import substring

from diagator.export.drawing.scene import (
    PenStroke,
    Style,
    TextBlock,
    disc,
    point_along,
    polygon,
    polyline,
    unit,
)
from diagator.model.diagram import Mark


class EndSign(Enum):
    HEAD = auto()
    TRIANGLE = auto()
    DIAMOND = auto()
    FILLED_DIAMOND = auto()
    STOP = auto()
    BAR = auto()
    RING = auto()
    FOOT = auto()


_GLYPHS = {  # from the tip inwards
    Mark.TRIANGLE: (EndSign.TRIANGLE,),
    Mark.DIAMOND: (EndSign.DIAMOND,),
    Mark.FILLED_DIAMOND: (EndSign.FILLED_DIAMOND,),
    Mark.BAR: (EndSign.STOP,),
    Mark.ONE: (EndSign.BAR, EndSign.BAR),
    Mark.ZERO_OR_ONE: (EndSign.BAR, EndSign.RING),
    Mark.MANY: (EndSign.FOOT,),
    Mark.ONE_OR_MANY: (EndSign.FOOT, EndSign.BAR),
    Mark.ZERO_OR_MANY: (EndSign.FOOT, EndSign.RING),
}
_LENGTHS = {  # in arrowheads
    EndSign.HEAD: 1.0,
    EndSign.TRIANGLE: 1.4,
    EndSign.DIAMOND: 2.0,
    EndSign.FILLED_DIAMOND: 2.0,
    EndSign.STOP: 0.5,
    EndSign.BAR: 0.6,
    EndSign.RING: 1.4,
    EndSign.FOOT: 1.2,
}


@dataclass(frozen=True)
class DrawnEnd:
    """What is drawn at one end of a line."""

    glyphs: tuple[EndSign, ...] = ()
    label: TextBlock | None = None

    @classmethod
    def of(cls, mark: Mark | None, has_head: bool, label: TextBlock | None = None) -> "DrawnEnd":
        head = (EndSign.HEAD,) if has_head and mark is not Mark.TRIANGLE else ()
        return cls((*_GLYPHS[mark], *head) if mark else head, label)

    def reach(self, style: Style) -> float:
        return style.head_length * sum(_LENGTHS[glyph] for glyph in self.glyphs)

    def zone(self, line: shapely.LineString, style: Style) -> shapely.Polygon | None:
        """The room that it takes at the start of this line."""
        if not self.glyphs:
            return None
        tip, base = point_along(line, 0), point_along(line, self.reach(style))
        wing = unit(base - tip) * 1j * style.head_width / 2
        if self.glyphs == (EndSign.HEAD,):
            return polygon(tip, base + wing, base - wing)
        return polygon(tip + 1.3 * wing, base + 1.3 * wing, base - 1.3 * wing, tip - 1.3 * wing)


def marked(
    line: shapely.LineString, tail: DrawnEnd, head: DrawnEnd, style: Style, colour: str
) -> list[PenStroke]:
    """The shaft, and then the marks at both ends."""
    shrink = min(1, 0.9 * line.length / (tail.reach(style) + head.reach(style) or 1))
    shaft = substring(line, tail.reach(style) * shrink, line.length - head.reach(style) * shrink)
    strokes = [PenStroke(shaft, style.line_width, colour=colour)]
    for tip, inwards in ((tail, line), (head, line.reverse())):
        along = 0.0
        for glyph in tip.glyphs:
            front = point_along(inwards, along)
            along += _LENGTHS[glyph] * style.head_length * shrink
            strokes += _glyph(glyph, front, point_along(inwards, along), style, colour)
    return strokes


def _glyph(glyph: EndSign, front: complex, back: complex, style: Style, colour: str) -> list[PenStroke]:
    way = unit(back - front)
    wing, middle = way * 1j * style.head_width * 0.65, (front + back) / 2

    def lines(*pairs: tuple[complex, complex]) -> list[PenStroke]:
        return [PenStroke(polyline(*pair), style.line_width, colour=colour) for pair in pairs]

    def outlined(shape: shapely.Polygon, fill: str | None = None) -> list[PenStroke]:
        return [PenStroke(shape, style.outline_width, fill, colour=colour)]

    match glyph:
        case EndSign.HEAD:
            wing = unit(wing) * style.head_width / 2
            return [PenStroke(polygon(front, back + wing, back - wing), 0, colour)]
        case EndSign.TRIANGLE:
            return outlined(polygon(front, back + 1.15 * wing, back - 1.15 * wing))
        case EndSign.DIAMOND | EndSign.FILLED_DIAMOND:
            fill = colour if glyph is EndSign.FILLED_DIAMOND else None
            return outlined(polygon(front, middle + wing, back, middle - wing), fill)
        case EndSign.STOP:
            return lines((middle, back), (middle + 1.2 * wing, middle - 1.2 * wing))
        case EndSign.BAR:
            return lines((front, back), (back + wing, back - wing))
        case EndSign.RING:
            radius = abs(back - front) / 3
            return lines((front, back - 2 * radius * way)) + outlined(disc(back - radius * way, radius))
        case EndSign.FOOT:
            return lines((front, back), (front + wing, back), (front - wing, back))
