"""What lies under the pointer: an item, or a grip of the selected one."""

import math
from enum import Enum, auto
from typing import NamedTuple

from diagator.editing.items import EdgeItem, Item, NodeItem, NoteItem, PlaceItem, line_of
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Box, Point
from diagator_ui.drawing.outlines import distance_to


class HandleUse(Enum):
    RESIZE = auto()
    CONNECT = auto()
    MOVE_SOURCE = auto()
    MOVE_TARGET = auto()
    MOVE_POINT = auto()


class Grip(NamedTuple):
    use: HandleUse
    item: NodeItem | EdgeItem
    place: Point
    anchor: Point  # what stays put while the grip is dragged


def grips_of(diagram: Diagram, selected: Item | None, hovered: Item | None, offset: float) -> list[Grip]:
    """A line can be drawn from the node under the pointer without selecting it first."""
    grips = []
    if isinstance(selected, EdgeItem) and (line := line_of(diagram, diagram.edges[selected.index])):
        grips += [
            Grip(HandleUse.MOVE_SOURCE, selected, line[0], line[-1]),
            Grip(HandleUse.MOVE_TARGET, selected, line[-1], line[0]),
        ]
    if isinstance(selected, NodeItem) and (box := diagram.by_id[selected.id].box):
        corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        grips += [
            Grip(HandleUse.RESIZE, selected, corner, corners[n - 2]) for n, corner in enumerate(corners)
        ]
    for item in dict.fromkeys([selected, hovered]):
        if isinstance(item, NodeItem) and (point := diagram.by_id[item.id].point):
            grips.insert(0, Grip(HandleUse.MOVE_POINT, item, point, point))
        if isinstance(item, NodeItem) and (box := diagram.by_id[item.id].box):
            (x, y), box = box.centre, box.padded(offset)
            sides = [(x, box.top), (box.right, y), (x, box.bottom), (box.left, y)]
            grips += [Grip(HandleUse.CONNECT, item, side, side) for side in sides]
    return grips


def node_at(diagram: Diagram, point: Point, reach: float) -> NodeItem | None:
    """The smallest one there, so a container only where none of its members is."""
    there = {
        node.id: node.box.area for node in diagram.nodes if node.box and node.box.padded(reach).holds(point)
    }
    return NodeItem(min(there, key=there.__getitem__)) if there else None


def owner_of_lifeline(diagram: Diagram, point: Point) -> NodeItem | None:
    """In a sequence, the participant that stands above the point."""
    for node in diagram.nodes if diagram.kind is Kind.SEQUENCE else ():
        if node.box and not node.members and node.box._replace(bottom=math.inf).holds(point):
            return NodeItem(node.id)
    return None


def item_at(diagram: Diagram, point: Point, reach: float) -> Item | None:
    """A container is hit at its outline only, which leaves its inside free for drawing boxes."""
    points = {node.id: math.dist(node.point, point) for node in diagram.nodes if node.point}
    if points and min(points.values()) <= reach:
        return NodeItem(min(points, key=points.__getitem__))
    areas: dict[Item, Box | None] = {
        NodeItem(node.id): node.box for node in diagram.nodes if not node.members
    }
    areas |= {NoteItem(n): note.box for n, note in enumerate(diagram.notes)}
    areas |= {PlaceItem(n): place.box for n, place in enumerate(diagram.doubts)}
    inside = {item: box.area for item, box in areas.items() if box and box.holds(point)}
    distances = [distance_to(line_of(diagram, edge), point) for edge in diagram.edges]
    if distances and min(distances) <= (reach / 2 if inside else reach):
        return EdgeItem(distances.index(min(distances)))
    if inside:
        return min(inside, key=inside.__getitem__)
    near = node_at(diagram, point, reach)
    box = near and diagram.by_id[near.id].box
    return near if box and not box.padded(-2 * reach).holds(point) else None
