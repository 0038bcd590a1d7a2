"""Which fields each kind of item has, what each holds, and the edit that a new value makes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Any

from diagator.editing import edges, erasing, legend, nodes, sequences, words
from diagator.editing.items import EdgeItem, FragmentItem, Item, LegendItem, NodeItem, NoteItem, text_of
from diagator.kinds.marks import MARKS
from diagator.model.diagram import Arrow, Diagram, Kind, LineStyle, Role, Shape
from diagator.phrases import capitalised, phrase
from diagator.wording.labels import COLOURS, KINDS, ROLES, SHAPES
from diagator_ui.common.language import tr


class Field(Enum):
    """By the name that is spoken."""

    LABEL = phrase("Label")
    TITLE = phrase("Title")
    KIND = phrase("Kind")
    DESCRIPTION = phrase("Description")
    CAPTION = phrase("Caption")
    ALT_TEXT = phrase("Alt text")
    SHAPE = phrase("Shape")
    ROLE = phrase("Role")
    KEY = phrase("Key attribute")
    SOURCE = phrase("From")
    TARGET = phrase("To")
    SOURCE_MARK = phrase("Mark at the beginning")
    TARGET_MARK = phrase("Mark at the end")
    SOURCE_LABEL = phrase("Label at the beginning")
    TARGET_LABEL = phrase("Label at the end")
    SOURCE_ROW = phrase("Row at the beginning")
    TARGET_ROW = phrase("Row at the end")
    ARROW = phrase("Arrow")
    LINE = phrase("Line style")
    COLOUR = phrase("Colour")
    TIME = phrase("Place in time")
    OPERATOR = phrase("Kind of frame")
    FIRST = phrase("First message")
    LAST = phrase("Last message")


@dataclass(frozen=True)
class Setting:
    value: Any
    edit: Callable[[Diagram, Any], Diagram]
    options: Mapping[Any, str] | None = None


FieldSettings = Iterator[tuple[Field, Setting]]

SIDES: dict[Field, edges.Side] = {Field.SOURCE: "source", Field.TARGET: "target"}
_OF_SIDE = {
    "source": (Field.SOURCE_MARK, Field.SOURCE_LABEL, Field.SOURCE_ROW),
    "target": (Field.TARGET_MARK, Field.TARGET_LABEL, Field.TARGET_ROW),
}
_ARROWS = {
    Arrow.FORWARD: phrase("One way"),
    Arrow.BOTH: phrase("Both ways"),
    Arrow.NONE: phrase("No arrowhead"),
}
_LINES = {LineStyle.SOLID: phrase("solid line"), LineStyle.DASHED: phrase("dashed line")}
_COLOURS = {"": phrase("No colour")} | {colour: colour for colour in COLOURS}
OPERATORS = {
    "loop": phrase("loop"),
    "alt": phrase("alternative"),
    "else": phrase("other alternative"),
    "opt": phrase("optional part"),
    "par": phrase("parallel part"),
    "and": phrase("other parallel part"),
}


def settings_of(diagram: Diagram, item: Item | None) -> dict[Field, Setting]:
    """None is the diagram as a whole."""
    match item:
        case None:
            return dict(_of_diagram(diagram))
        case NodeItem(node_id):
            own = _of_node(diagram, node_id)
        case EdgeItem(index):
            own = _of_edge(diagram, index)
        case FragmentItem(index):
            own = _of_fragment(diagram, index)
        case LegendItem(index):
            own = _of_legend_entry(diagram, index)
        case NoteItem():
            own = iter(())
        case _:
            return {}
    return {Field.LABEL: Setting(text_of(diagram, item), partial(_retyped, item)), **dict(own)}


def _retyped(item: Item, diagram: Diagram, text: str) -> Diagram:
    if not isinstance(item, FragmentItem | LegendItem):
        diagram = erasing.erase_replaced(diagram, item, text)
    return words.retype(diagram, item, text)


def _retyped_at(index: int, side: edges.Side, diagram: Diagram, text: str) -> Diagram:
    return edges.change_end(erasing.erase_replaced_at(diagram, index, side, text), index, side, label=text)


def _named(options: Mapping[Any, str]) -> dict[Any, str]:
    return {value: capitalised(tr(name)) for value, name in options.items()}


def _attribute(
    record: object, change: Callable[..., Diagram], where: tuple[object, ...]
) -> Callable[..., Setting]:
    """Makes the settings of a record whose attributes `change(diagram, *where, name=value)` sets."""

    def setting(name: str, options: Mapping[Any, str] | None = None) -> Setting:
        return Setting(getattr(record, name), lambda d, value: change(d, *where, **{name: value}), options)

    return setting


def _of_diagram(diagram: Diagram) -> FieldSettings:
    setting = _attribute(diagram, replace, ())
    yield Field.TITLE, setting("title")
    yield Field.KIND, Setting(diagram.kind, words.with_kind, _named(KINDS))
    yield Field.DESCRIPTION, setting("description")
    yield Field.CAPTION, setting("caption")
    yield Field.ALT_TEXT, setting("alt_text")


def _of_node(diagram: Diagram, node_id: str) -> FieldSettings:
    node = diagram.by_id[node_id]
    setting = _attribute(node, nodes.change_node, (node_id,))
    yield Field.SHAPE, setting("shape", _named(SHAPES | {Shape.OTHER: phrase("Other")}))
    yield Field.ROLE, setting("role", _named({None: phrase("No role")} | ROLES))
    yield Field.COLOUR, setting("colour", _named(_COLOURS))
    if diagram.kind is Kind.ER or node.role is Role.ATTRIBUTE or node.is_key:
        yield (
            Field.KEY,
            setting("is_key", _named({False: phrase("Not a key"), True: phrase("Part of the key")})),
        )


def _of_edge(diagram: Diagram, index: int) -> FieldSettings:
    edge = diagram.edges[index]
    setting = _attribute(edge, edges.change_edge, (index,))
    yield Field.ARROW, Setting(edge.arrow, lambda d, arrow: edges.set_arrow(d, index, arrow), _named(_ARROWS))
    yield Field.LINE, setting("line", _named(_LINES))
    yield Field.COLOUR, setting("colour", _named(_COLOURS))
    for side in SIDES.values():
        yield from _of_end(diagram, index, side)
    if diagram.kind is Kind.SEQUENCE:
        order = sequences.in_time(diagram)
        places = {n: tr("{place} of {count}", place=n + 1, count=len(order)) for n in range(len(order))}
        yield (
            Field.TIME,
            Setting(order.index(index), lambda d, n: sequences.move_message(d, index, n), places),
        )


def _of_end(diagram: Diagram, index: int, side: edges.Side) -> FieldSettings:
    edge, (mark, label, row) = diagram.edges[index], _OF_SIDE[side]
    end, node = edges.end_of(edge, side), diagram.by_id[getattr(edge, side)]
    setting = _attribute(end, edges.change_end, (index, side))
    marks = _named({None: phrase("No mark")} | MARKS)
    yield mark, Setting(end.mark, lambda d, value: edges.set_mark(d, index, side, value), marks)
    yield label, Setting(end.label, partial(_retyped_at, index, side))
    rows = {n: line for n, line in enumerate(node.label.splitlines()) if n and line.strip()}
    if end.row is not None or (rows and node.shape is Shape.TABLE):
        whole = {None if end.row != 0 else 0: tr("The whole node")}  # its first row is its name
        yield row, setting("row", whole | rows)


def _of_fragment(diagram: Diagram, index: int) -> FieldSettings:
    setting = _attribute(diagram.fragments[index], sequences.change_fragment, (index,))
    yield Field.OPERATOR, setting("operator", _named(OPERATORS))
    span = sequences.spans(diagram)[index]
    labels = (" ".join(diagram.edges[n].label.split()) for n in sequences.in_time(diagram))
    messages: dict[int | None, str] = {} if span else {None: tr("No messages")}
    messages |= {place: f"{place + 1}. {label}" for place, label in enumerate(labels)}

    def with_end(is_first: bool, d: Diagram, place: int | None) -> Diagram:
        """An end that passes the other takes it along."""
        if place is None:
            return d
        now = sequences.spans(d)[index] or [place]
        ends = (place, max(place, now[-1])) if is_first else (min(place, now[0]), place)
        return sequences.set_span(d, index, *ends)

    yield Field.FIRST, Setting(span[0] if span else None, partial(with_end, True), messages)
    yield Field.LAST, Setting(span[-1] if span else None, partial(with_end, False), messages)


def _of_legend_entry(diagram: Diagram, index: int) -> FieldSettings:
    setting = _attribute(diagram.legend[index], legend.change_entry, (index,))
    yield Field.LINE, setting("line", _named({None: phrase("Any line or node")} | _LINES))
    yield Field.COLOUR, setting("colour", _named(_COLOURS))
