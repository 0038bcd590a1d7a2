"""Edits as the teacher makes them: each is named for Undo, moves the selection and says what it did."""

from collections.abc import Hashable
from functools import partial

from diagator.editing import captions, edges, erasing, nodes, review, words
from diagator.editing.items import EdgeItem, Item, NodeItem, box_of, text_of
from diagator.model.diagram import Diagram
from diagator.model.geometry import Box, Point
from diagator_ui.common.background import Background
from diagator_ui.common.jobs import read_box
from diagator_ui.common.language import tr
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.session import Session


class Edits:
    """Those that both the mouse and the keys lead to."""

    def __init__(self, session: Session, reader: Background) -> None:
        self.session = session
        self._reader = reader

    @property
    def diagram(self) -> Diagram:
        return self.session.diagram

    @property
    def node_ids(self) -> list[str]:
        return [item.id for item in self.session.selection if isinstance(item, NodeItem)]

    def do(self, name: str, diagram: Diagram, select: Item | None = None, gesture: Hashable = None) -> None:
        before = self.diagram
        self.session.apply(name, diagram, None if select is None else [select], gesture)
        self.session.tell(
            tr("Nothing has changed.") if self.diagram == before else tr("Done: {edit}.", edit=name)
        )

    def refuse(self, why: str) -> None:
        self.session.said.emit(why)

    def do_and_select_new_node(self, name: str, diagram: Diagram, gesture: Hashable = None) -> NodeItem:
        new = NodeItem(diagram.nodes[-1].id)
        self.do(name, diagram, new, gesture)
        return new

    def connect(self, source: str, target: str) -> None:
        self.do(tr("Connect"), edges.connect(self.diagram, source, target), EdgeItem(len(self.diagram.edges)))

    def reattach(self, index: int, end: edges.Side, node_id: str) -> None:
        self.do(tr("Re-attach"), edges.reattach(self.diagram, index, end, node_id))

    def make_label(self, source: Item, owner: Item) -> None:
        labelled = words.make_label(self.diagram, source, owner)
        if isinstance(source, NodeItem) and isinstance(owner, EdgeItem):  # the node's own edges went with it
            earlier = self.diagram.edges[: owner.index]
            owner = EdgeItem(sum(source.id not in (edge.source, edge.target) for edge in earlier))
        self.do(tr("Make a label"), labelled, owner)

    def join_caption(self, caption: Item, drawing: str) -> None:
        joined = captions.join_caption(self.diagram, caption, drawing)
        self.do(tr("Join a caption to its drawing"), joined, NodeItem(drawing))

    def place_point(self, node_id: str, point: Point, gesture: Hashable = None) -> None:
        pointed = nodes.set_point(self.diagram, node_id, point)
        self.session.apply(tr("Move its point"), pointed, [NodeItem(node_id)], gesture)
        x, y = self.diagram.by_id[node_id].point or point
        place = ItemWording(self.diagram).place_of_point(node_id)
        self.session.said.emit(tr("{place}. Across {x}, down {y}.", place=place, x=round(x), y=round(y)))

    def nudge_point(self, across: float, down: float) -> None:
        node_id = self.node_ids[0]
        x, y = self.diagram.by_id[node_id].point or nodes.first_point(self.diagram, node_id)
        self.place_point(node_id, (x + across, y + down), "point")

    def place(self, diagram: Diagram, gesture: Hashable = None) -> None:
        self.session.apply(tr("Move or resize"), diagram, gesture=gesture)

    def nudge(self, across: float, down: float, resize: bool) -> None:
        first = self.node_ids[0]
        box = self.diagram.by_id[first].box or nodes.free_box(self.diagram)
        if resize:
            grown = box._replace(right=box.right + across, bottom=box.bottom + down)
            self.place(nodes.resize_node(self.diagram, first, grown), "resize")
        else:
            self.place(nodes.move_nodes(self.diagram, self.node_ids, across, down), "move")
        box = (self.diagram.by_id[first].box or box).rounded()
        self.session.said.emit(
            tr(
                "Left {left}, top {top}, width {width}, height {height}.",
                left=box.left,
                top=box.top,
                width=box.width,
                height=box.height,
            )
        )

    def take_box(self, box: Box) -> None:
        """Selects the nodes in it. Or else reads it, as the label of the selected line or as a new node."""
        held = [n.id for n in self.diagram.nodes if n.box and box.holds(n.box[:2]) and box.holds(n.box[2:])]
        current, gesture = self.session.current, object()
        if held:
            self.session.select(*map(NodeItem, held))
        elif min(box.width, box.height) < nodes.SMALLEST_SIDE:
            self.refuse(tr("The box is too small. Draw a larger one."))
        elif isinstance(current, EdgeItem) and self.diagram.picture and self._is_beside(box, current):
            self.read(current, box, gesture)
        else:
            added = nodes.add_node(review.explain(self.diagram, box), box)
            self.read(self.do_and_select_new_node(tr("Add a node"), added, gesture), box, gesture)

    def _is_beside(self, box: Box, edge: EdgeItem) -> bool:
        line = box_of(self.diagram, edge)
        return line is not None and line.gap(box) < box.height

    def read(self, item: Item, box: Box, gesture: Hashable = None) -> None:
        """The words arrive later, and are dropped if the item has been changed meanwhile."""
        asked = self.diagram

        def state(diagram: Diagram) -> tuple[object, ...]:
            return diagram.picture, box_of(diagram, item), text_of(diagram, item)

        def take(text: str) -> None:
            if item not in self.session.items or state(self.diagram) != state(asked):
                return
            if not text:
                self.session.said.emit(tr("No words were found in the box. Press Enter to type them."))
                return
            read = words.retype(erasing.spare(self.diagram, box), item, text)
            read = review.explain(read, box) if isinstance(item, EdgeItem) else read
            self.do(tr("Read a box"), read, gesture=gesture)

        if asked.picture:
            self._reader.run(partial(read_box, asked.picture, box), take)
