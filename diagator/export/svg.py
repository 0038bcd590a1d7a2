"""A drawing whose labels stay text, and whose nodes and edges are named."""

from collections.abc import Iterator, Sequence
from html import escape

import shapely

from diagator.export import signature
from diagator.export.drawing import fonts, printed
from diagator.export.drawing.scene import WHITE, Group, PenStroke, Scene, Writing
from diagator.export.options import ExportOptions
from diagator.export.subject import Subject


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    (subject,) = subjects
    return markup(subject, printed.with_caption(subject, printed.draw(subject))).encode()


def markup(subject: Subject, scene: Scene) -> str:
    frame = printed.frame(scene)
    size = f'width="{frame.width}" height="{frame.height}"'
    lines = [
        f'{signature.SVG}xmlns="http://www.w3.org/2000/svg" {size} role="graphics-document" '
        f'viewBox="{frame.left} {frame.top} {frame.width} {frame.height}" lang="{subject.tr.language}" '
        f'font-family="{fonts.FAMILIES}" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(subject.title)}</title><desc>{escape(subject.overview)}</desc>",
        f'<rect x="{frame.left}" y="{frame.top}" {size} fill="{WHITE}"/>',
        *(line for group in scene for line in _group(subject, group)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _group(subject: Subject, group: Group) -> Iterator[str]:
    if group.node is not None:
        name = subject.mention(subject.diagram.by_id[group.node])
        yield f'<g id="n{subject.number[group.node]}" class="node" role="graphics-object">'
        yield f"<title>{escape(name)}</title>"
    elif group.edge is not None:
        yield f'<g id="e{group.edge + 1}" class="edge" role="graphics-object">'
        yield f"<title>{escape(subject.edge_sentence(group.edge))}</title>"
    else:
        yield "<g>"
    yield from map(_path, group.strokes)
    yield from (text for writing in group.writings for text in _texts(writing))
    yield "</g>"


def _path(stroke: PenStroke) -> str:
    steps = " ".join(
        "M"
        + " L".join(f"{x:.1f},{y:.1f}" for x, y in shapely.get_coordinates(part).tolist())
        + "Z" * isinstance(part, shapely.Polygon)
        for part in shapely.get_parts(stroke.shape)
        if not part.is_empty
    )
    line = f' stroke="{stroke.colour}" stroke-width="{stroke.width:g}"' if stroke.width else ""
    dashes = f' stroke-dasharray="{stroke.dash:g}"' if stroke.dash else ""
    return f'<path d="{steps}" fill="{stroke.fill or "none"}"{line}{dashes}/>'


def _texts(writing: Writing) -> Iterator[str]:
    """Centred lines are anchored in the middle, so that they stay centred in any font."""
    block = writing.block
    x = writing.left + block.centred * block.width / 2
    look = ' text-anchor="middle"' * block.centred + ' text-decoration="underline"' * block.underlined
    for line, start in fonts.baselines(block):
        if line:
            place = f'x="{x:.1f}" y="{writing.top + start.imag:.1f}"'
            yield f'<text {place} font-size="{block.size:g}"{look}>{escape(line)}</text>'
