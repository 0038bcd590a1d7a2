"""A stick figure is one shape, and not a ring with lines."""

from dataclasses import replace

from diagator.importers.drawing.places import ShapeIndex, area_in, line_of
from diagator.importers.drawing.scene import Connector, Drawing, Part
from diagator.model.diagram import Shape
from diagator.model.geometry import Box


def with_actors_whole(drawing: Drawing) -> Drawing:
    strokes = ShapeIndex([line for line in drawing.connectors if line.is_plain and not line.labels], line_of)
    em = drawing.em
    limbs: set[Connector] = set()
    actors: dict[Part | Connector, Part] = {}
    for head in drawing.parts:
        if head.shape is Shape.ELLIPSE and not head.label and head.box.width < 3 * em:
            size, x = head.box.width, head.box.centre[0]
            room = Box(
                x - 1.3 * size, head.box.bottom - size / 4, x + 1.3 * size, head.box.bottom + 3.2 * size
            )
            body = [line for line in strokes.near(area_in(room)) if all(map(room.holds, line.path))]
            has_neck = any(line.box.gap(head.box) < size / 4 and line.box.height > size / 3 for line in body)
            has_arms = any(line.box.height < size / 4 and line.box.left < x < line.box.right for line in body)
            if has_neck and has_arms and len(body) > 2:
                box = Box.around([head.box, *(line.box for line in body)])
                actors[head] = replace(head, box=box, shape=Shape.OTHER, outline=(), fill=None)
                limbs.update(body)
    return replace(drawing, elements=[actors.get(e, e) for e in drawing.elements if e not in limbs])
