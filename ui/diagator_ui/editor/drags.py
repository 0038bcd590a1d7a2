"""What a drag on the canvas shows while it lasts, and does when it ends. Each is one step of the history."""

from dataclasses import dataclass

from PySide6.QtGui import QPainterPath

from diagator.editing import captions, nodes
from diagator.editing.items import EdgeItem, Item, NodeItem, NoteItem
from diagator.model.diagram import Diagram, Kind, Shape
from diagator.model.geometry import Point
from diagator_ui.common.language import tr
from diagator_ui.drawing.outlines import outline, polyline
from diagator_ui.drawing.zoom_view import box_between
from diagator_ui.editor.edits import Edits
from diagator_ui.editor.pointing import Grip, HandleUse, item_at, node_at, owner_of_lifeline

_PREVIEWED = (HandleUse.RESIZE, HandleUse.MOVE_POINT)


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

    @property
    def _use(self) -> HandleUse | None:
        return self.grip.use if self.grip else None

    def preview(self, point: Point) -> Diagram:
        match self.grip, self.item:
            case Grip(HandleUse.RESIZE, NodeItem(node_id), _, anchor), _:
                return nodes.resize_node(self.diagram, node_id, box_between(anchor, point))
            case Grip(HandleUse.MOVE_POINT, NodeItem(node_id)), _:
                return nodes.set_point(self.diagram, node_id, point)
            case None, NodeItem():
                across, down = round(point[0] - self.start[0]), round(point[1] - self.start[1])
                return nodes.move_nodes(self.diagram, self.edits.node_ids, across, down)
        return self.diagram

    def band(self, point: Point) -> QPainterPath | None:
        """The rubber band, for a drag that changes nothing until it ends."""
        if self.grip:
            return None if self._use in _PREVIEWED else polyline([self.grip.anchor, point])
        if isinstance(self.item, NoteItem):
            return polyline([self.start, point])
        return (
            None
            if isinstance(self.item, NodeItem)
            else outline(Shape.RECTANGLE, box_between(self.start, point))
        )

    def target(self, point: Point) -> Item | None:
        """What it would be dropped on."""
        if self._use in _PREVIEWED:
            return None
        if self.grip:
            return owner_of_lifeline(self.diagram, point) or node_at(self.diagram, point, self.reach)
        under = item_at(self.diagram, point, self.reach) if isinstance(self.item, NoteItem) else None
        return under if isinstance(under, NodeItem | EdgeItem) else None

    def finish(self, point: Point) -> None:
        match self.grip, self.item, self.target(point):
            case Grip(HandleUse.CONNECT, NodeItem(source)), _, NodeItem(target):
                self.edits.connect(source, target)
            case Grip(HandleUse.MOVE_POINT, NodeItem(node_id)), _, _:
                self.edits.place_point(node_id, point)
            case Grip(HandleUse.CONNECT, NodeItem(node_id)), _, None if self._leads_to_a_part:
                self.edits.place_point(node_id, point)
            case Grip(use, EdgeItem(index)), _, NodeItem(target):
                self.edits.reattach(index, "source" if use is HandleUse.MOVE_SOURCE else "target", target)
            case (Grip(HandleUse.RESIZE), _, _) | (None, NodeItem(), _):
                self.edits.place(self.preview(point))
            case Grip(), _, _:
                self.edits.refuse(tr("A line must end on a node."))
            case None, NoteItem() as note, NodeItem(owner) if captions.is_bare_drawing(
                self.diagram.by_id[owner]
            ):
                self.edits.join_caption(note, owner)
            case None, NoteItem() as note, NodeItem() | EdgeItem() as owner_item:
                self.edits.make_label(note, owner_item)
            case None, NoteItem(), _:
                self.edits.refuse(tr("Drop the note on the node or the line that it labels."))
            case _:
                self.edits.take_box(box_between(self.start, point))

    @property
    def _leads_to_a_part(self) -> bool:
        """In a graph that has no lines yet, a line that misses its node must not make an illustration."""
        return self.diagram.kind is Kind.ILLUSTRATION or any(node.point for node in self.diagram.nodes)
