"""Mermaid, as the type of chart that keeps the diagram's marks. Node n3 is node 3 of the other hand-outs."""

import re
from collections.abc import Callable, Iterator, Sequence

from diagator.export.options import ExportOptions
from diagator.export.signature import MADE_WITH
from diagator.export.subject import Subject
from diagator.kinds.notation import ACCEPTING_ROLES, INITIAL_ROLES
from diagator.model.diagram import Arrow, Edge, Fragment, Kind, LineStyle, Mark, Shape

_FLOW_LINES = {Arrow.FORWARD: ("-->", "-.->"), Arrow.BOTH: ("<-->", "<-.->"), Arrow.NONE: ("---", "-.-")}
_MESSAGES = {Arrow.FORWARD: ("->>", "-->>"), Arrow.BOTH: ("<<->>", "<<-->>"), Arrow.NONE: ("->", "-->")}
_CLASS_MARKS = {Mark.TRIANGLE: ("<|", "|>"), Mark.DIAMOND: ("o", "o"), Mark.FILLED_DIAMOND: ("*", "*")}
_CROWS_FEET = {
    Mark.ONE: ("||", "||"),
    Mark.ZERO_OR_ONE: ("|o", "o|"),
    Mark.ONE_OR_MANY: ("}|", "|{"),
    Mark.ZERO_OR_MANY: ("}o", "o{"),
}
_BLOCKS = ("loop", "alt", "opt", "par", "break", "critical")
_BRANCHES = {"alt": "else", "par": "and"}
_SHAPES = {
    Shape.ROUNDED: "(%s)",
    Shape.ELLIPSE: "([%s])",
    Shape.DIAMOND: "{%s}",
    Shape.PARALLELOGRAM: "[/%s/]",
    Shape.CYLINDER: "[(%s)]",
    Shape.HEXAGON: "{{%s}}",
}
_SPECIAL = re.compile(
    r"""["#&<>\\`*_$:;%|\[\]{}~]  # Mermaid's own syntax, HTML, Markdown, formulas and icons
    | ^[-+=] | (?<=\d)[.)](?=\s)  # Markdown's lists and rules
    | (?<=direction)\s            # "direction TB" is obeyed even between quotes
    | [ﬂ¶]                        # Mermaid's stand-ins for entity codes
    """,
    re.VERBOSE,
)


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    (subject,) = subjects
    header, body = _chart_type(subject)
    words, tr = subject.words, subject.tr
    initial = (node for node in subject.nodes if node.role in INITIAL_ROLES)
    comments = [words.sentence([subject.mention(node), tr("Initial state")]) for node in initial]
    lines = [
        f"accTitle: {_escaped(subject.title)}",
        f"accDescr: {_escaped(subject.overview)}",
        *(
            f"%% {_escaped(text)}"
            for text in (
                *comments,
                *subject.notes(),
                *subject.undrawn(),
                *subject.places(),
                *subject.doubts(),
            )
        ),
        *body(subject),
        f"%% {MADE_WITH}\n",
    ]
    return "\n  ".join([header, *lines]).encode()


def _chart_type(subject: Subject) -> tuple[str, Callable[[Subject], Iterator[str]]]:
    """A flowchart can say any mark in words, so it takes whatever the others cannot draw."""
    diagram = subject.diagram
    if subject.kind is Kind.SEQUENCE and diagram.nodes:
        return "sequenceDiagram", _sequence
    if diagram.nodes and not any(node.members for node in diagram.nodes):
        if subject.kind is Kind.CLASS and all(_relation(edge) for edge in diagram.edges):
            return "classDiagram", _classes
        if diagram.edges and all(_crows_feet(edge) for edge in diagram.edges):
            return "erDiagram", _entities
    return "flowchart LR" if subject.kind is Kind.STATE_MACHINE else "flowchart TD", _flowchart


def _flowchart(subject: Subject) -> Iterator[str]:
    yield from _nodes(subject, None)
    for edge in subject.diagram.edges:
        source, target = _ids(subject, edge)
        label = _label(subject, edge, with_marks=True)
        line = _FLOW_LINES[edge.arrow][edge.line is LineStyle.DASHED]
        yield f"{source} {line}{f'|{_quoted(label)}|' if label else ''} {target}"


def _nodes(subject: Subject, container: str | None) -> Iterator[str]:
    for node in subject.inside.get(container, ()):
        name, label = f"n{subject.number[node.id]}", _quoted(node.label)
        if node.members:
            yield f"subgraph {name} [{label}]"
            yield from (f"  {line}" for line in _nodes(subject, node.id))
            yield "end"
        else:
            brackets = "(((%s)))" if node.role in ACCEPTING_ROLES else _SHAPES.get(node.shape, "[%s]")
            yield f"{name}{brackets % label}"


def _classes(subject: Subject) -> Iterator[str]:
    for number, node in enumerate(subject.nodes, 1):
        name, rows = subject.head_and_rows(node)
        yield f"class n{number}[{_quoted(name)}]"
        # Mermaid rewrites whatever follows a method's brackets.
        yield from (f"n{number} : " + re.sub(r"\)(?=.)", "#41;", _escaped(row.strip())) for row in rows)
    for edge in subject.diagram.edges:
        source, target = _ids(subject, edge)
        tail, label, head = subject.edge_texts(edge)
        words = [source, tail and _quoted(tail), _relation(edge), head and _quoted(head), target]
        yield " ".join(filter(None, [*words, label and f": {_lines(label)}"]))


def _relation(edge: Edge) -> str:
    """Empty if a class diagram cannot draw the edge's ends."""
    ends = []
    heads = (edge.arrow is Arrow.BOTH, edge.arrow is not Arrow.NONE)
    for side, mark in enumerate((edge.source_end.mark, edge.target_end.mark)):
        if mark and (mark not in _CLASS_MARKS or (heads[side] and mark is not Mark.TRIANGLE)):
            return ""
        ends.append(_CLASS_MARKS[mark][side] if mark else "<>"[side] * heads[side])
    return (".." if edge.line is LineStyle.DASHED else "--").join(ends)


def _entities(subject: Subject) -> Iterator[str]:
    # Mermaid's attributes must be a type and a name, so a table's rows go under its name.
    yield from (f"n{number}[{_quoted(node.label)}]" for number, node in enumerate(subject.nodes, 1))
    for edge in subject.diagram.edges:
        source, target = _ids(subject, edge)
        yield f"{source} {_crows_feet(edge)} {target} : {_quoted(_label(subject, edge, with_marks=False))}"


def _crows_feet(edge: Edge) -> str:
    """Empty if an entity-relationship diagram cannot draw the edge's ends."""
    tail, head = edge.source_end.mark, edge.target_end.mark
    if not (tail in _CROWS_FEET and head in _CROWS_FEET and edge.arrow is Arrow.NONE):
        return ""
    return _CROWS_FEET[tail][0] + (".." if edge.line is LineStyle.DASHED else "--") + _CROWS_FEET[head][1]


def _sequence(subject: Subject) -> Iterator[str]:
    yield from (
        f"participant n{subject.number[n.id]} as {_lines(n.label) or '#32;'}" for n in subject.participants()
    )
    waiting = sorted(subject.diagram.fragments, key=lambda fragment: (fragment.first, -fragment.last))[::-1]
    opened: list[tuple[str, Fragment]] = []  # each block's keyword, and its latest branch
    for time, index in subject.messages():
        while opened and opened[-1][1].last < time:
            block, _ = opened.pop()
            if (
                block in _BRANCHES
                and waiting
                and waiting[-1].first <= time
                and waiting[-1].operator in ("else", "and")
            ):
                opened.append((block, waiting.pop()))
                yield f"{_BRANCHES[block]} {_lines(opened[-1][1].guard.strip('[] '))}"
            else:
                yield "end"
        while waiting and waiting[-1].first <= time:
            fragment = waiting.pop()
            is_known = fragment.operator in _BLOCKS
            opened.append((fragment.operator if is_known else "opt", fragment))
            guard = fragment.guard.strip("[] ") if is_known else subject.fragment_text(fragment)
            yield f"{opened[-1][0]} {_lines(guard)}"
        edge = subject.diagram.edges[index]
        line = _MESSAGES[edge.arrow][edge.line is LineStyle.DASHED]
        yield f"{line.join(_ids(subject, edge))}: {_lines(_label(subject, edge, with_marks=True)) or '#32;'}"
    yield from ["end"] * len(opened)


def _ids(subject: Subject, edge: Edge) -> tuple[str, str]:
    return f"n{subject.number[edge.source]}", f"n{subject.number[edge.target]}"


def _label(subject: Subject, edge: Edge, with_marks: bool) -> str:
    """The label, and in brackets whatever stands at the ends."""
    ends = "; ".join(subject.at_the_ends(edge, with_marks))
    return f"{edge.label} ({ends})".strip() if ends else edge.label.strip()


def _escaped(line: str) -> str:
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", line)


def _lines(label: str) -> str:
    return "<br>".join(_escaped(line.strip()) for line in label.splitlines())


def _quoted(label: str) -> str:
    return f'"{_lines(label) or " "}"'  # an empty string does not parse
