"""Takes out what the eye cannot see, such as an answer under a box, or in the colour of its page."""

from dataclasses import replace

from diagator.importers.drawing.places import ShapeIndex, area_in, area_of, line_of, spot
from diagator.importers.drawing.scene import Connector, Drawing, Part, are_alike
from diagator.model.colours import RGB
from diagator.model.diagram import Shape
from diagator.model.geometry import Point

_JPEG = b"\xff\xd8"


def visible(drawing: Drawing) -> Drawing:
    """A copy, which later steps may change."""
    if drawing.is_exact:
        return replace(drawing, elements=[replace(element) for element in drawing.elements])
    depth = {element: n for n, element in enumerate(drawing.elements)}
    painted = ShapeIndex([part for part in drawing.parts if part.fill or part.picture], area_of)

    def covers(part: Part) -> bool:
        if part.picture:
            return part.picture.data.startswith(_JPEG)  # other kinds may be clear in places
        return part.is_opaque and part.fill is not None

    def ground_at(point: Point, level: int) -> RGB | None:
        below = [other for other in painted.near(spot(point)) if depth[other] < level]
        if not below:
            return drawing.background
        return below[-1].fill if below[-1].is_opaque and not below[-1].picture else None

    def is_hidden(part: Part) -> bool:
        words = area_in(part.words_box)
        for other in painted.near(words):
            over = depth[other] > depth[part] and covers(other)
            if over and painted.geometry[other].intersection(words).area > 0.85 * words.area:
                return True
        return are_alike(part.lettering.colour, ground_at(part.words_box.centre, depth[part] + 1))

    def is_buried(element: Part | Connector) -> bool:
        place = area_of(element) if isinstance(element, Part) else line_of(element)
        if isinstance(element, Connector) and any(tip.glued for tip in element.tips):
            return False  # its route may be our estimate
        over = (other for other in painted.near(place) if depth[other] > depth[element] and covers(other))
        return any(painted.geometry[other].contains_properly(place) for other in over)

    elements: list[Part | Connector] = []
    for element in drawing.elements:
        if is_buried(element):
            continue
        if isinstance(element, Connector):
            elements.append(replace(element))
            continue
        part = (
            replace(element, label="", rows=()) if element.label and is_hidden(element) else replace(element)
        )
        if part.fill and not part.picture and not part.rows:
            ground = ground_at(part.box.centre, depth[element])
            if are_alike(part.fill, ground) and are_alike(part.stroke or ground, ground):
                part.shape = Shape.TEXT
        elements.append(part)
    return replace(drawing, elements=elements)
