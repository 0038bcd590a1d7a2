"""Graphviz's DOT. Node n3 is node 3 of the other hand-outs."""

from collections.abc import Iterator, Sequence

from diagator.export.options import ExportOptions
from diagator.export.signature import MADE_WITH
from diagator.export.subject import Subject
from diagator.kinds.notation import ACCEPTING_ROLES, INITIAL_ROLES
from diagator.model.colours import COLOUR_NAMES
from diagator.model.diagram import Arrow, Edge, Kind, LineStyle, Mark, Node, Shape

_MARKS = {
    Mark.TRIANGLE: "empty",
    Mark.DIAMOND: "odiamond",
    Mark.FILLED_DIAMOND: "diamond",
    Mark.BAR: "tee",
    Mark.ONE: "teetee",
    Mark.ZERO_OR_ONE: "teeodot",
    Mark.MANY: "crow",
    Mark.ONE_OR_MANY: "crowtee",
    Mark.ZERO_OR_MANY: "crowodot",
}
_SHAPES = {
    Shape.ROUNDED: "box, style=rounded",
    Shape.ELLIPSE: "ellipse",
    Shape.DIAMOND: "diamond",
    Shape.PARALLELOGRAM: "parallelogram",
    Shape.CYLINDER: "cylinder",
    Shape.HEXAGON: "hexagon",
    Shape.DOCUMENT: "note",
    Shape.TEXT: "plaintext",
}
# Graphviz also reads HTML entities in a quoted string.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
_LONGEST_STRING = 3000  # characters; Graphviz's scanner stops at 16,384 bytes


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    lines = [line for subject in subjects for line in _graph(subject)]
    return "\n".join([*lines, f"// {MADE_WITH}\n"]).encode()


def _graph(subject: Subject) -> Iterator[str]:
    caption = "\n".join(
        [subject.title, subject.overview, *subject.notes(), *_asides(subject), *subject.doubts()]
    )
    yield "digraph {"
    yield f"  label={_quoted(caption)}"
    if subject.kind is Kind.STATE_MACHINE:
        yield "  rankdir=LR"
    yield from _nodes(subject, None, "  ")
    edges, is_sequence = subject.diagram.edges, subject.kind is Kind.SEQUENCE
    order = [index for _, index in subject.messages()] if is_sequence else range(len(edges))
    for place, index in enumerate(order, 1):
        edge = edges[index]
        ends = f"n{subject.number[edge.source]} -> n{subject.number[edge.target]}"
        label = f"{place}. {edge.label}" if is_sequence else edge.label
        yield f"  {ends} [label={_quoted(label)}, {', '.join(_edge_look(subject, edge))}]"
    yield "}"


def _asides(subject: Subject) -> Iterator[str]:
    """What boxes and lines cannot show: a sequence's loops and choices, and where each labelled part is."""
    if subject.diagram.fragments:
        yield from (subject.edge_sentence(index) for _, index in subject.messages())
    yield from (*subject.places(), *subject.second_groups())


def _edge_look(subject: Subject, edge: Edge) -> Iterator[str]:
    if edge.source_end.mark or edge.target_end.mark:
        tail = _arrow(edge.source_end.mark, edge.arrow is Arrow.BOTH)
        head = _arrow(edge.target_end.mark, edge.arrow is not Arrow.NONE)
        yield f"dir=both, arrowtail={tail}, arrowhead={head}"
    else:
        yield f"dir={edge.arrow}"  # our names are Graphviz's
    tail, _, head = subject.edge_texts(edge)
    yield from (f"{end}label={_quoted(text)}" for end, text in (("tail", tail), ("head", head)) if text)
    if edge.line is LineStyle.DASHED:
        yield "style=dashed"
    if edge.colour in COLOUR_NAMES:
        yield f"color={edge.colour}"


def _arrow(mark: Mark | None, has_head: bool) -> str:
    head = "normal" if has_head and mark is not Mark.TRIANGLE else ""
    return (_MARKS[mark] if mark else "") + head or "none"


def _nodes(subject: Subject, container: str | None, indent: str) -> Iterator[str]:
    for node in subject.inside[container]:
        name, label = f"n{subject.number[node.id]}", _quoted(node.label)
        if not node.members:
            yield f"{indent}{name} [label={label}, {_look(subject, node)}]"
            continue
        yield f"{indent}subgraph cluster_{name} {{"
        yield f"{indent}  label={label}"
        # An edge cannot end on a cluster, so it ends on a tab with the cluster's name.
        if subject.graph.ways_in[node.id] or any(way.edge for way in subject.graph.ways_out[node.id]):
            yield f"{indent}  {name} [label={label}, shape=tab]"
        yield from _nodes(subject, node.id, indent + "  ")
        yield f"{indent}}}"


def _look(subject: Subject, node: Node) -> str:
    look = [f"shape={_SHAPES.get(node.shape, 'box')}"]
    if node.role in ACCEPTING_ROLES:
        look.append("peripheries=2")
    if node.role in INITIAL_ROLES:
        look.append(f"xlabel={_quoted(subject.tr('Initial state'))}")
    elif node.is_key:
        look.append(f"xlabel={_quoted(subject.tr('Key attribute'))}")
    if node.colour in COLOUR_NAMES and node.colour != "white":
        look.append(f"color={node.colour}")
    return ", ".join(look)


def _quoted(text: str) -> str:
    pieces = (text[first : first + _LONGEST_STRING] for first in range(0, len(text) or 1, _LONGEST_STRING))
    return " + ".join(f'"{piece.translate(_ESCAPES)}"' for piece in pieces)
