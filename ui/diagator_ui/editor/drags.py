"""What a drag on the canvas shows while it lasts, and does when it ends. Each is one step of the history."""

from dataclasses import dataclass

from PySide6.QtGui import QPainterPath

from diagator.editing import nodes
from diagator.editing.items import EdgeItem, Item, NodeItem, NoteItem
from diagator.model.diagram import Diagram, Shape
from diagator.model.geometry import Point
from diagator_ui.drawing.outlines import outline, polyline
from diagator_ui.drawing.zoom_view import box_between
from diagator_ui.editor.edits import Edits
from diagator_ui.editor.pointing import Grip, Use, item_at, node_at


@dataclass
class Drag:
    edits: Edits
    start: Point
    reach: float
    grip: Grip | None
    item: Item | None

    @property
    def diagram(self) -> Diagram:
        return self.edits.session.diagram

    def preview(self, point: Point) -> Diagram:
        if self.grip and self.grip.use is Use.RESIZE and isinstance(self.grip.item, NodeItem):
            return nodes.resize_node(self.diagram, self.grip.item.id, box_between(self.grip.anchor, point))
        if not self.grip and isinstance(self.item, NodeItem):
            across, down = round(point[0] - self.start[0]), round(point[1] - self.start[1])
            return nodes.move_nodes(self.diagram, self.edits.node_ids, across, down)
        return self.diagram

    def band(self, point: Point) -> QPainterPath | None:
        """The rubber band, for a drag that changes nothing until it ends."""
        if self.grip:
            return None if self.grip.use is Use.RESIZE else polyline([self.grip.anchor, point])
        if isinstance(self.item, NoteItem):
            return polyline([self.start, point])
        return (
            None
            if isinstance(self.item, NodeItem)
            else outline(Shape.RECTANGLE, box_between(self.start, point))
        )

    def target(self, point: Point) -> Item | None:
        """What it would be dropped on."""
        if self.grip:
            return None if self.grip.use is Use.RESIZE else node_at(self.diagram, point, self.reach)
        under = item_at(self.diagram, point, self.reach) if isinstance(self.item, NoteItem) else None
        return under if isinstance(under, NodeItem | EdgeItem) else None

    def finish(self, point: Point) -> None:
        match self.grip, self.item, self.target(point):
            case Grip(Use.CONNECT, NodeItem(source)), _, NodeItem(target):
                self.edits.connect(source, target)
            case Grip(use, EdgeItem(index)), _, NodeItem(target):
                self.edits.reattach(index, "source" if use is Use.MOVE_SOURCE else "target", target)
            case (Grip(Use.RESIZE), _, _) | (None, NodeItem(), _):
                self.edits.place(self.preview(point))
            case None, NoteItem() as note, NodeItem() | EdgeItem() as owner:
                self.edits.make_label(note, owner)
            case None, item, _ if not isinstance(item, NoteItem):
                self.edits.take_box(box_between(self.start, point))
