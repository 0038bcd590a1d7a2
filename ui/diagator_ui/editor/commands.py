"""What each menu entry does to the selection. actions.py says when each applies."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from types import UnionType

from PySide6.QtWidgets import QWidget

from diagator.editing import captions, edges, erasing, groups, legend, nodes, review, sequences, words
from diagator.editing.items import (
    EdgeItem,
    FragmentItem,
    Item,
    LegendItem,
    NodeItem,
    NoteItem,
    PlaceItem,
    box_of,
    line_of,
    text_of,
)
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Box
from diagator_ui.common.language import tr
from diagator_ui.editor.chooser import choose
from diagator_ui.editor.edits import Edits
from diagator_ui.editor.names import ItemWording


class Commands:
    def __init__(self, parent: QWidget, edits: Edits, start_typing: Callable[[str], None]) -> None:
        self._parent, self._edits, self._start_typing = parent, edits, start_typing
        self._session = edits.session

    @property
    def _diagram(self) -> Diagram:
        return self._session.diagram

    @property
    def _item(self) -> Item:
        return self._session.selection[0]

    @property
    def _node(self) -> str:
        return self._edits.node_ids[0]

    @property
    def _edge(self) -> int:
        return next(item.index for item in self._session.selection if isinstance(item, EdgeItem))

    def add_node(self, joined: bool = False) -> None:
        """Under the selected node and, if `joined`, with an arrow from it."""
        above = next(iter(self._edits.node_ids), None)
        added = nodes.add_node(self._diagram, nodes.free_box(self._diagram, above))
        if joined:
            added = edges.connect(added, self._node, added.nodes[-1].id)
        name = tr("Label of the new node")
        if joined:
            name = tr("Label of the step after {name}", name=ItemWording(self._diagram).node(self._node))
        self._add(tr("Add a node"), added, NodeItem(added.nodes[-1].id), name)

    def add_note(self) -> None:
        note = NoteItem(len(self._diagram.notes))
        self._add(tr("Add a note"), words.add_note(self._diagram, ""), note, tr("Words of the new note"))

    def add_legend_entry(self) -> None:
        added, entry = (
            legend.add_entry(self._diagram, self._session.current),
            LegendItem(len(self._diagram.legend)),
        )
        self._add(tr("Add to the legend"), added, entry, tr("Meaning of the new legend entry"))

    def add_fragment(self) -> None:
        messages = {item.index for item in self._session.selection if isinstance(item, EdgeItem)}
        added, fragment = (
            sequences.add_fragment(self._diagram, messages),
            FragmentItem(len(self._diagram.fragments)),
        )
        self._add(tr("Add a loop or an alternative"), added, fragment, tr("Condition of the new frame"))

    def _add(self, edit: str, diagram: Diagram, new: Item, field: str) -> None:
        """The field's name tells of the new item. A message would take a screen reader out of the field."""
        self._session.apply(edit, diagram, [new])
        if self._session.current == new:
            self._start_typing(field)

    def delete(self) -> None:
        selection, row = self._session.selection, self._session.items.index(self._item)
        name = (
            ItemWording(self._diagram).in_full(self._item)
            if len(selection) == 1
            else tr.count(len(selection), "{n} item", "{n} items")
        )
        erased = erasing.erase(self._diagram, review.with_their_edges(self._diagram, selection))
        rest = review.delete(erased, selection)
        left = review.items_of(rest)
        self._session.apply(tr("Delete"), rest, left[min(row, len(left) - 1) :][:1])
        self._session.said.emit(tr("Deleted: {item}", item=name))

    def connect(self) -> None:
        question = tr(
            "Draw an arrow from “{name}” to which node?", name=ItemWording(self._diagram).node(self._node)
        )
        if target := self._choose_node(question, self._nearest(NodeItem)):
            self._edits.connect(self._node, target)

    def reverse(self) -> None:
        self._edits.do(tr("Reverse"), edges.reverse(self._diagram, self._edge))

    def reattach(self, end: edges.Side) -> None:
        question = (
            tr("Which node does the line come from?")
            if end == "source"
            else tr("Which node does the line go to?")
        )
        line = line_of(self._diagram, self._diagram.edges[self._edge])
        tip = line[0 if end == "source" else -1] if line else (0, 0)
        if node_id := self._choose_node(question, self._nearest(NodeItem, Box(*tip, *tip))):
            self._edits.reattach(self._edge, end, node_id)

    def move_branch(self, by: int) -> None:
        before = self._diagram
        self._session.apply(tr("Order the branches"), edges.move_branch(before, self._edge, by))
        order = edges.rivals_of(self._diagram, self._edge)
        place = tr(
            "Message {place} of {count}." if before.kind is Kind.SEQUENCE else "Branch {place} of {count}.",
            place=order.index(self._edge) + 1,
            count=len(order),
        )
        why_not = tr("It is the first already." if by < 0 else "It is the last already.")
        self._session.said.emit(f"{why_not} {place}" if self._diagram == before else place)

    def merge(self) -> None:
        chosen = self._edits.node_ids
        if len(chosen) == 1:
            question = tr("Merge “{name}” with which node?", name=ItemWording(self._diagram).node(self._node))
            others = (item for item in self._nearest(NodeItem) if item != self._item)
            chosen += filter(None, [self._choose_node(question, others)])
        if len(chosen) > 1:
            kept = NodeItem(groups.outermost(self._diagram, chosen)[0])
            self._edits.do(tr("Merge"), nodes.merge_nodes(self._diagram, chosen), kept)

    def split(self, side_by_side: bool, cursor: int | None) -> None:
        """At the cursor in the label, or else at the break between lines or words nearest to its middle."""
        label = self._diagram.by_id[self._node].label
        breaks = [n for n, letter in enumerate(label) if letter == ("\n" if "\n" in label else " ")]
        at = (
            min(breaks, key=lambda n: abs(n - len(label) / 2), default=len(label))
            if cursor is None
            else cursor
        )
        self._edits.do_and_select_new_node(
            tr("Split"), nodes.split_node(self._diagram, self._node, at, side_by_side)
        )

    def group(self) -> None:
        grouped = nodes.group_nodes(self._diagram, self._edits.node_ids)
        self._add(tr("Group"), grouped, NodeItem(grouped.nodes[-1].id), tr("Label of the new group"))

    def put_in_group(self) -> None:
        inner = groups.with_contents(self._diagram, self._edits.node_ids)
        others = [
            item for item in self._nearest(NodeItem) if isinstance(item, NodeItem) and item.id not in inner
        ]
        others.sort(key=lambda item: not self._diagram.by_id[item.id].members)
        if group := self._choose_node(tr("Put it inside which group?"), others):
            self._edits.do(tr("Put in a group"), groups.put_in(self._diagram, self._edits.node_ids, group))

    def take_out_of_group(self) -> None:
        group = groups.container_of(self._diagram, self._node)
        around = group and groups.container_of(self._diagram, group)
        self._edits.do(
            tr("Take out of its group"), groups.put_in(self._diagram, self._edits.node_ids, around)
        )

    def set_start(self) -> None:
        start = None if self._diagram.start == self._node else self._node
        self._edits.do(tr("Set the start"), replace(self._diagram, start=start))

    def read_again(self) -> None:
        if box := box_of(self._diagram, self._item):
            self._edits.read(self._item, box)

    def make_node(self) -> None:
        item, gesture = self._item, object()
        if isinstance(item, EdgeItem):
            self._edits.do_and_select_new_node(
                tr("Make a node"), captions.lift_label(self._diagram, item.index)
            )
            return
        box = box_of(self._diagram, item)
        new = self._edits.do_and_select_new_node(
            tr("Make a node"), words.make_node(self._diagram, item), gesture
        )
        if isinstance(item, PlaceItem) and box:
            self._edits.read(new, box, gesture)

    def make_note(self) -> None:
        self._edits.do(
            tr("Make a note"), words.make_note(self._diagram, self._item), NoteItem(len(self._diagram.notes))
        )

    def make_label(self) -> None:
        source = self._item
        own = {
            EdgeItem(n)
            for n, e in enumerate(self._diagram.edges)
            if source in (NodeItem(e.source), NodeItem(e.target))
        }
        owners = [item for item in self._nearest(NodeItem | EdgeItem) if item != source and item not in own]
        if owner := self._choose(tr("Whose label is it?"), owners):
            self._edits.make_label(source, owner)

    def join_line(self) -> None:
        joined = words.join_line(self._diagram, self._node)
        self._edits.do(tr("Make a label"), joined, EdgeItem(len(joined.edges) - 1))

    def cut_line(self) -> None:
        self._edits.do_and_select_new_node(
            tr("Cut the line at its label"), captions.cut_line(self._diagram, self._edge)
        )

    def join_caption(self) -> None:
        """Either of the two may be selected, or both. A node with no label is the drawing."""
        diagram, selection = self._diagram, self._session.selection
        drawings = [id_ for id_ in self._edits.node_ids if captions.is_bare_drawing(diagram.by_id[id_])]
        worded = [item for item in selection if text_of(diagram, item).strip() and self._is_plain(item)]
        others = [item for item in self._nearest(NodeItem | EdgeItem | NoteItem) if item not in selection]
        others = list(filter(self._is_plain, others))
        if not worded:
            offered = [item for item in others if text_of(diagram, item).strip()]
            worded += filter(None, [self._choose(tr("Which words are its caption?"), offered)])
        elif not drawings:
            offered = [item for item in others if isinstance(item, NodeItem)]
            offered.sort(key=lambda item: bool(text_of(diagram, item).strip()))
            drawings += filter(None, [self._choose_node(tr("Which drawing is it the caption of?"), offered)])
        if worded and drawings:
            self._edits.join_caption(worded[0], drawings[0])

    def _is_plain(self, item: Item) -> bool:
        """A container is neither a drawing nor a caption."""
        if isinstance(item, NodeItem):
            return not self._diagram.by_id[item.id].members
        return isinstance(item, EdgeItem | NoteItem)

    def remove_point(self) -> None:
        self._edits.do(tr("Remove its point"), nodes.set_point(self._diagram, self._node, None))

    def _choose(self, question: str, items: Iterable[Item]) -> Item | None:
        if choices := list(items):
            return choose(self._parent, question, self._diagram, choices, self._session.said.emit)
        self._edits.refuse(tr("There is nothing else to choose."))
        return None

    def _choose_node(self, question: str, items: Iterable[Item]) -> str | None:
        chosen = self._choose(question, items)
        return chosen.id if isinstance(chosen, NodeItem) else None

    def _nearest(self, kind: type | UnionType, place: Box | None = None) -> list[Item]:
        """The likeliest choice comes first, and the selected item itself last."""
        origin = place or box_of(self._diagram, self._item)

        def distance(item: Item) -> tuple[bool, float]:
            box = box_of(self._diagram, item)
            return item == self._item, origin.gap(box) if origin and box else 0

        return sorted((item for item in self._session.items if isinstance(item, kind)), key=distance)
