"""A web page's picture, with a tag on each node that links to the node's text."""

import base64
import io
import math
from collections.abc import Iterator
from html import escape
from statistics import median
from typing import NamedTuple

from PIL import Image

from diagator.errors import LimitError
from diagator.export.subject import Subject
from diagator.model.diagram import Node
from diagator.model.geometry import Box

_MOST_DRAWN = 150  # nodes, or edges; more take long to lay out, and are no help to the eye
_MOST_TAGS = 500
_COLUMN = 660  # CSS pixels that the page's text is wide
_TALLEST = 900
_WIDEST = 2000
_LEAST_APART = 44  # CSS pixels between neighbours, or the tags would hide them
_LEAST_TEXT = 12  # CSS pixels high


class WebPicture(NamedTuple):
    media_type: str
    content: bytes
    frame: Box
    places: dict[str, Box]  # of the nodes that are in it
    is_original: bool


def picture_of(subject: Subject, may_be_original: bool) -> WebPicture | None:
    """The source's picture, or else our own drawing."""
    diagram = subject.diagram
    if may_be_original and diagram.picture and (picture := _original(subject, diagram.picture)):
        return picture
    if not diagram.nodes or max(len(diagram.nodes), len(diagram.edges)) > _MOST_DRAWN:
        return None
    from diagator.export import svg  # Graphviz and the fonts are slow to load
    from diagator.export.drawing import printed

    try:
        scene = printed.draw(subject)
    except LimitError:
        return None
    content = svg.markup(subject, scene).encode()
    return WebPicture(
        "image/svg+xml", content, printed.frame(scene), printed.node_boxes(scene), is_original=False
    )


def _original(subject: Subject, content: bytes) -> WebPicture | None:
    try:
        image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
    except (OSError, Image.DecompressionBombError):
        return None
    frame = Box(0, 0, *image.size)
    boxes = {node.id: _place(node) for node in subject.nodes[:_MOST_TAGS]}
    places = {node: box for node, box in boxes.items() if box and frame.holds(box.centre)}
    return WebPicture(image.get_format_mimetype() or "", content, frame, places, is_original=True)


def _place(node: Node) -> Box | None:
    return node.box or (Box(*node.point, *node.point) if node.point else None)


def markup(subject: Subject, picture: WebPicture, section: str) -> Iterator[str]:
    tr, frame = subject.tr, picture.frame
    name = tr("The picture of {title}", title=subject.title)
    if not picture.is_original:
        name = tr("A drawing of {title}, made from this text", title=subject.title)
    elif subject.diagram.checked:
        name = subject.words.sentence([name, tr("A person has checked the text against it")])
    else:
        name = subject.words.sentence(
            [name, tr("No one has checked the text against it, so parts may be missing")]
        )
    source = f"data:{picture.media_type};base64,{base64.b64encode(picture.content).decode()}"
    yield f'<figure><div class="wide" tabindex="0" role="group" aria-labelledby="{section}-picture">'
    size = f"--width:{_width(subject, picture) / 16:.2f}rem;--shape:{frame.width / frame.height:.4f}"
    yield f'<div class="picture" style="{size}">'
    yield f'<img alt="{escape(name)}" src="{source}">'
    for node in subject.nodes:
        if box := picture.places.get(node.id):
            number = subject.number[node.id]
            left, right = (min(max((x - frame.left) / frame.width, 0), 1) for x in (box.left, box.right))
            top, bottom = (min(max((y - frame.top) / frame.height, 0), 1) for y in (box.top, box.bottom))
            place = f"left:{left:.2%};top:{top:.2%};width:{right - left:.2%};height:{bottom - top:.2%}"
            link = f'id="{section}-p{number}" href="#{section}-n{number}"'
            label = escape(f"#{number}: {subject.name(node)}")
            yield f'<span class="spot" style="{place}"><a {link} aria-label="{label}">#{number}</a></span>'
    yield "</div></div>"
    yield f'<label class="on-screen"><input type="checkbox"> {tr("Fit the picture to the window")}</label>'
    if picture.places:
        caption = tr("The tags with # are node numbers, and are no part of the diagram.")
        yield f"<figcaption>{caption}</figcaption>"
    yield "</figure>"


def _width(subject: Subject, picture: WebPicture) -> float:
    """The text's own width, unless the picture's words or tags need more."""
    frame = picture.frame
    zooms = [min(_COLUMN / frame.width, 1.25, max(_TALLEST / frame.height, _COLUMN / 2 / frame.width))]
    corners = {box[:2] for box in picture.places.values()}
    if len(corners) > 1:
        zooms.append(_LEAST_APART / median(min(math.dist(a, b) for b in corners - {a}) for a in corners))
    heights = [text.box.height for text in subject.diagram.texts if text.box and text.box.height > 0]
    if heights and picture.is_original:
        zooms.append(_LEAST_TEXT / median(heights))
    return min(max(zooms) * frame.width, _WIDEST)
