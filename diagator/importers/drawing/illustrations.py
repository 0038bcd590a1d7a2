"""A picture whose parts are named by words at the ends of leader lines."""

from diagator.importers.drawing.places import ShapeIndex, area_of, end_of, spot
from diagator.importers.drawing.scene import Drawing, Part
from diagator.model.diagram import Diagram, DoubtedPlace, Kind, Node, Shape, Text, Unexplained


def illustration_in(drawing: Drawing) -> Diagram | None:
    em = drawing.em
    picture = max((part for part in drawing.parts if part.picture), key=lambda p: p.box.area, default=None)
    if picture is None or picture.box.area < (6 * em) ** 2:
        return None
    inside = picture.box.padded(-em / 2)
    names = ShapeIndex(
        [part for part in drawing.parts if not part.picture and part.box.area < picture.box.area / 2], area_of
    )
    nodes: list[Node] = []
    taken: set[Part] = set()
    lines, stray = [line for line in drawing.connectors if not line.is_implied], []
    for line in lines:
        near = [
            (names.geometry[part].distance(spot(end_of(line, end))), end, part)
            for end in (0, 1)
            for part in names.near(spot(end_of(line, end)), 2 * em)
        ]
        _, end, name = min(near, key=lambda found: (not found[2].label, found[0]), default=(0, 0, None))
        point = end_of(line, 1 - end)
        beyond = (part for gap, at, part in near if gap < em / 2 and at != end and part is not name)
        joins_two = any(part.label or (part.fill and part.box.width > 2 * em) for part in beyond)
        if name is None or joins_two or not inside.holds(point):
            stray.append(line)
        else:
            nodes.append(Node(f"n{len(nodes) + 1}", name.label, Shape.TEXT, name.seen_box, point=point))
            taken.add(name)
    if not nodes or len(stray) > 0.3 * len(lines):
        return None
    return Diagram(
        nodes=tuple(nodes),
        kind=Kind.ILLUSTRATION,
        notes=tuple(Text(p.label, p.seen_box) for p in drawing.parts if p.label and p not in taken),
        doubts=tuple(DoubtedPlace(Unexplained.LOOSE_LINE, line.box.padded(em / 2)) for line in stray),
        alt_text=picture.alt_text,
    )
