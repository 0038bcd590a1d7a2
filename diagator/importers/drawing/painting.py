"""A picture of a drawing, for the teacher to check the graph against."""

import base64
import io
import math
from dataclasses import replace
from xml.sax.saxutils import escape

from diagator.errors import BadFileError
from diagator.importers.drawing.lettering import LINE_HEIGHT, Lettering
from diagator.importers.drawing.places import end_of, heading, line_of
from diagator.importers.drawing.rendering import rendered
from diagator.importers.drawing.scene import WHITE, Connector, ConnectorEnd, Drawing, Part, Picture, Points
from diagator.importers.drawing.visibility import visible
from diagator.model.colours import RGB
from diagator.model.diagram import Diagram, Mark, Role, Shape
from diagator.model.geometry import Box, Point

FONTS = "Arial, Liberation Sans, Helvetica, DejaVu Sans, Waree"
MOST_PIXELS = 16_000_000
_LONGEST_SIDE = 16_000
_EM = 16  # pixels that the usual letter is brought towards

# Each as seen at the end of a line that comes from the left, where the line's end is (0, 0).
_BAR, _FOOT, _RING = "M-{0} -5v10", "M0 -6L-11 0L0 6M-11 0H0", "M-14 0a4 4 0 1 0-8 0a4 4 0 1 0 8 0"
_DIAMOND, _HEAD = "M0 0L-8 -5L-16 0L-8 5z", "M0 0L-9 -4v8z"
_MARKS = {
    Mark.TRIANGLE: "M0 0L-13 -7v14z",
    Mark.DIAMOND: _DIAMOND,
    Mark.FILLED_DIAMOND: _DIAMOND,
    Mark.BAR: _BAR.format(1),
    Mark.ONE: _BAR.format(6) + _BAR.format(10),
    Mark.ZERO_OR_ONE: _BAR.format(6) + _RING,
    Mark.MANY: _FOOT,
    Mark.ONE_OR_MANY: _FOOT + _BAR.format(12),
    Mark.ZERO_OR_MANY: _FOOT + _RING,
}


def with_picture(diagram: Diagram, drawing: Drawing) -> Diagram:
    """The diagram, moved to where the picture has it."""
    region = drawing.box.padded(1.5 * drawing.em)
    scale = affordable(min(max(_EM / drawing.em, 0.75), 4), region)
    moved = placed(diagram, scale, (-region.left * scale, -region.top * scale))
    return replace(moved, picture=painted(drawing, region, scale))


def affordable(scale: float, region: Box) -> float:
    longest = max(region.width, region.height, 1)
    return min(scale, math.sqrt(MOST_PIXELS / max(region.area, 1)), _LONGEST_SIDE / longest)


def painted(drawing: Drawing, region: Box, scale: float) -> bytes:
    """A PNG. Words that the source hides are not in it."""
    ground, em = drawing.background or WHITE, drawing.em
    body = "".join(
        _part(element, ground) if isinstance(element, Part) else _connector(element, ground, em)
        for element in visible(drawing).elements
    )
    width, height = (max(round(side * scale), 1) for side in (region.width, region.height))
    view = f"{region.left} {region.top} {width / scale} {height / scale}"
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}"'
    return rendered(f'{head} font-family="{FONTS}">{body}</svg>', _colour(ground))


def placed(diagram: Diagram, scale: float, shift: Point) -> Diagram:
    def point(x: float, y: float) -> Point:
        return round(x * scale + shift[0]), round(y * scale + shift[1])

    def box(old: Box) -> Box:
        return Box(*point(old.left, old.top), *point(old.right, old.bottom))

    return replace(
        diagram,
        nodes=tuple(
            replace(n, box=n.box and box(n.box), point=n.point and point(*n.point)) for n in diagram.nodes
        ),
        edges=tuple(replace(edge, path=tuple(point(*p) for p in edge.path)) for edge in diagram.edges),
        texts=tuple(replace(text, box=text.box and box(text.box)) for text in diagram.texts),
        notes=tuple(replace(note, box=note.box and box(note.box)) for note in diagram.notes),
        doubts=tuple(replace(place, box=box(place.box)) for place in diagram.doubts),
    )


def _colour(colour: RGB | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


def _points(points: Points) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _part(part: Part, ground: RGB) -> str:
    shape = _picture(part.picture, part.box) if part.picture else ""
    if not part.is_words or part.fill:
        paint = f'fill="{_colour(part.fill)}" stroke="{_colour(part.stroke)}"'
        shape += f'<g {paint} fill-opacity="{1 if part.is_opaque else 0.5}">{_outline(part)}</g>'
    ink = part.lettering.colour or ((0, 0, 0) if sum(part.fill or ground) > 400 else WHITE)
    if part.rows:
        lines = part.label.splitlines()
        for row, stop in zip(part.rows, [*(row.line for row in part.rows[1:]), None], strict=True):
            lettering = replace(part.lettering, frame=None, down=0.5, wraps=False)
            shape += words("\n".join(lines[row.line : stop]), row.box, lettering, ink)
        return shape
    return shape + words(part.label, part.box, part.lettering, ink, part.is_underlined)


def _outline(part: Part) -> str:
    left, top, right, bottom = box = part.box
    if part.shape is Shape.ROUNDED and not part.outline:
        radius = min(box.width / 4, box.height / 4, 20)
        return f'<rect x="{left}" y="{top}" width="{box.width}" height="{box.height}" rx="{radius}"/>'
    if part.shape is Shape.CYLINDER and not part.outline:
        arc = f"a{box.width / 2} {(lip := min(box.height, box.width) / 7)} 0 0"
        return (
            f'<path d="M{left} {top + lip}{arc} 1 {box.width} 0V{bottom - lip}{arc} 1 {-box.width} 0z"/>'
            f'<path fill="none" d="M{left} {top + lip}{arc} 0 {box.width} 0"/>'
        )
    outline = f'<polygon points="{_points(part.corners)}"/>'
    if part.role in (Role.ACCEPTING, Role.END):
        inner = replace(part, box=box.padded(-min(box.width / 5, 4)), outline=())
        outline += f'<polygon points="{_points(inner.corners)}"/>'
    if len(part.rows) > 1:
        outline += f'<path d="M{left} {part.rows[1].box.top}H{right}"/>'
    return outline


def words(label: str, box: Box, lettering: Lettering, ink: RGB, is_underlined: bool = False) -> str:
    if not label:
        return ""
    lines, size = lettering.lines(label, box), lettering.size
    extent = lettering.upright_extent(lines, box)
    x, (centre_x, centre_y) = extent.left + lettering.across * extent.width, (lettering.frame or box).centre
    anchor = ("start", "middle", "end")[round(2 * lettering.across)]
    texts = "".join(
        f'<text x="{x}" y="{extent.top + size * (0.95 + n * LINE_HEIGHT)}">{escape(line)}</text>'
        for n, line in enumerate(lines)
    )
    style = f'font-size="{size}" fill="{_colour(ink)}" text-anchor="{anchor}"'
    style += ' text-decoration="underline"' * is_underlined
    return f'<g {style} transform="rotate({lettering.turn} {centre_x} {centre_y})">{texts}</g>'


def _picture(picture: Picture, box: Box) -> str:
    from PIL import Image

    from diagator.importers.drawing.pasted import shown_part

    try:
        image = Image.fromarray(shown_part(picture))
    except BadFileError:
        return f'<rect x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" fill="#ddd"/>'
    image.thumbnail((max(4 * box.width, 1), max(4 * box.height, 1)))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    address = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    return (
        f'<image x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" '
        f'preserveAspectRatio="none" href="{address}"/>'
    )


def _connector(line: Connector, ground: RGB, em: float) -> str:
    if line.is_implied:
        return ""
    colour, paper = _colour(line.colour), _colour(ground)
    if line.body:
        drawn = f'<polygon points="{_points(line.body)}" fill="{colour}" stroke="#888"/>'
    else:
        dashes = f' stroke-dasharray="{4 * line.width}"' * line.is_dashed
        drawn = f'<polyline points="{_points(line.path)}" fill="none" stroke-width="{line.width}"{dashes}/>'
        for end, tip in enumerate(line.tips):
            (x, y), (across, down) = end_of(line, end), heading(line.path, end)
            size = max(1, line.width / 2.5)
            place = f"translate({x} {y}) rotate({math.degrees(math.atan2(down, across))}) scale({size})"
            drawn += "" if tip.is_bare else f'<path transform="{place}" {_tip(tip, colour, paper)}/>'
        drawn = f'<g stroke="{colour}">{drawn}</g>'
    lettering = Lettering(em)
    for share, text in line.labels:
        centre = line_of(line).interpolate(min(max(share, 0.12), 0.88), normalized=True)
        box = lettering.extent(text, Box(centre.x, centre.y, centre.x, centre.y))
        drawn += _part(
            Part("", box, Shape.TEXT, text, replace(lettering, colour=None), fill=ground, stroke=None), ground
        )
    return drawn


def _tip(tip: ConnectorEnd, colour: str, paper: str) -> str:
    if tip.mark:
        return f'd="{_MARKS[tip.mark]}" fill="{colour if tip.mark is Mark.FILLED_DIAMOND else paper}"'
    return (
        f'd="{_HEAD}" fill="{colour}"' if tip.head else f'd="M0 0a4 4 0 1 0-8 0a4 4 0 1 0 8 0" fill="{paper}"'
    )
