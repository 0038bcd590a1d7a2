"""Edits of the picture. What is drawn over it moves with it."""

import io
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from diagator.editing.items import EdgeItem, Item, box_of
from diagator.editing.review import delete, items_of
from diagator.model.diagram import Diagram, DoubtedPlace, Text
from diagator.model.geometry import Box, Point

if TYPE_CHECKING:
    from PIL.Image import Image

Boxed = TypeVar("Boxed", Text, DoubtedPlace)

_JPEG_QUALITY = 95


def outside(diagram: Diagram, box: Box) -> list[Item]:
    """The nodes, notes and doubted places that cropping to the box would cut off."""
    boxes = {item: box_of(diagram, item) for item in items_of(diagram) if not isinstance(item, EdgeItem)}
    return [item for item, own in boxes.items() if own and not box.holds(own.centre)]


def crop(diagram: Diagram, box: Box) -> Diagram:
    """What lies outside the box is deleted, so that its words do not outlive their picture."""
    image = opened(diagram)
    left, top = max(round(box.left), 0), max(round(box.top), 0)
    right, bottom = min(round(box.right), image.width), min(round(box.bottom), image.height)
    if right <= left or bottom <= top:
        return diagram
    box = Box(left, top, right, bottom)
    kept = replace(
        delete(diagram, outside(diagram, box)),
        texts=tuple(text for text in diagram.texts if text.box and box.overlap(text.box)),
        dismissed_doubts=tuple(place for place in diagram.dismissed_doubts if box.holds(place.box.centre)),
        picture=encoded(image.crop((left, top, right, bottom)), image.format),
    )
    return _moved(kept, lambda x, y: (x - left, y - top))


def turn(diagram: Diagram, clockwise: bool) -> Diagram:
    """By a quarter."""
    image = opened(diagram)
    turned = replace(
        diagram, picture=encoded(image.rotate(-90 if clockwise else 90, expand=True), image.format)
    )
    return _moved(turned, lambda x, y: (image.height - y, x) if clockwise else (y, image.width - x))


def placed(diagram: Diagram, left: float, top: float, zoom: float) -> Diagram:
    """For a larger picture, in which its own begins at that place."""
    return _moved(diagram, lambda x, y: (zoom * x + left, zoom * y + top))


def leave_out(diagram: Diagram) -> Diagram:
    return replace(diagram, picture=None, texts=())


def with_reading(diagram: Diagram, found: Diagram) -> Diagram:
    """A new reading of the picture, under the title and the description that it had."""
    return replace(
        found,
        title=diagram.title,
        description=diagram.description,
        caption=diagram.caption,
        alt_text=diagram.alt_text,
        source=diagram.source,
        unknown=diagram.unknown,
        unknown_in_file=diagram.unknown_in_file,
    )


def opened(diagram: Diagram) -> "Image":
    from PIL import Image  # slow to import, and needed only by these edits

    return Image.open(io.BytesIO(diagram.picture or b""))


def encoded(image: "Image", like: str | None) -> bytes:
    """A photo stays a JPEG, which PNG would make many times as large."""
    image.info.clear()
    file = io.BytesIO()
    image.convert("RGB").save(
        file, "JPEG" if like == "JPEG" else "PNG", quality=_JPEG_QUALITY, compress_level=3
    )
    return file.getvalue()


def _moved(diagram: Diagram, to: Callable[[float, float], Point]) -> Diagram:
    def moved(box: Box) -> Box:
        corners = to(box.left, box.top), to(box.right, box.bottom)
        return Box.around(Box(*corner, *corner) for corner in corners)

    def all_moved(parts: tuple[Boxed, ...]) -> tuple[Boxed, ...]:
        return tuple(replace(part, box=moved(part.box)) if part.box else part for part in parts)

    return replace(
        diagram,
        nodes=tuple(
            replace(node, box=node.box and moved(node.box), point=node.point and to(*node.point))
            for node in diagram.nodes
        ),
        edges=tuple(replace(edge, path=tuple(to(*point) for point in edge.path)) for edge in diagram.edges),
        texts=all_moved(diagram.texts),
        notes=all_moved(diagram.notes),
        doubts=all_moved(diagram.doubts),
        dismissed_doubts=all_moved(diagram.dismissed_doubts),
    )
