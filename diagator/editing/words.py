"""Edits of labels and notes."""

from dataclasses import replace

from diagator.editing.items import EdgeItem, Item, NodeItem, NoteItem, box_of, text_of, with_one_replaced
from diagator.editing.nodes import add_node, change_node
from diagator.editing.review import delete
from diagator.model.diagram import Diagram, Doubt, Text
from diagator.model.geometry import Box


def retype(diagram: Diagram, item: Item, text: str) -> Diagram:
    """Settles a doubt about the words, and no other."""

    def still(doubt: Doubt | None) -> Doubt | None:
        return None if doubt in (Doubt.TEXT, Doubt.LABEL) else doubt

    match item:
        case NodeItem(node_id):
            doubt = still(diagram.by_id[node_id].doubt)
            return change_node(diagram, node_id, label=text, doubt=doubt, other_reading="")
        case EdgeItem(index):
            edge = diagram.edges[index]
            edge = replace(edge, label=text, doubt=still(edge.doubt), other_reading="")
            return replace(diagram, edges=with_one_replaced(diagram.edges, index, edge))
        case NoteItem(index):
            note = replace(diagram.notes[index], text=text)
            return replace(diagram, notes=with_one_replaced(diagram.notes, index, note))
    return diagram


def add_note(diagram: Diagram, text: str, box: Box | None = None) -> Diagram:
    return replace(diagram, notes=(*diagram.notes, Text(text, box)))


def make_node(diagram: Diagram, item: Item) -> Diagram:
    """A note or a doubted place becomes the last node."""
    return add_node(delete(diagram, [item]), box_of(diagram, item), text_of(diagram, item))


def make_note(diagram: Diagram, item: Item) -> Diagram:
    """A node, such as a legend, or an edge's label becomes the last note."""
    without = retype(diagram, item, "") if isinstance(item, EdgeItem) else delete(diagram, [item])
    return add_note(without, text_of(diagram, item), box_of(diagram, item))


def make_label(diagram: Diagram, words: Item, owner: Item) -> Diagram:
    """A note, or a node that was only words, joins the label of a node or an edge."""
    label = "\n".join(filter(None, [text_of(diagram, owner), text_of(diagram, words)]))
    return delete(retype(diagram, owner, label), [words])


def line_through(diagram: Diagram, node_id: str) -> tuple[int, int] | None:
    """The edges into and out of a node that has just those two, as a label that cuts a line has."""
    into = [n for n, edge in enumerate(diagram.edges) if edge.target == node_id]
    out = [n for n, edge in enumerate(diagram.edges) if edge.source == node_id]
    return (into[0], out[0]) if len(into) == len(out) == 1 and into != out else None


def join_line(diagram: Diagram, node_id: str) -> Diagram:
    """The two edges at the node become one, the last, with the node's words as its label."""
    halves = line_through(diagram, node_id)
    if halves is None:
        return diagram
    first, second = (diagram.edges[index] for index in halves)
    label = "\n".join(filter(None, [first.label, diagram.by_id[node_id].label, second.label]))
    path = first.path + second.path if first.path and second.path else ()
    whole = replace(first, target=second.target, arrow=second.arrow, label=label, path=path, doubt=None)
    return delete(replace(diagram, edges=(*diagram.edges, whole)), [NodeItem(node_id)])
