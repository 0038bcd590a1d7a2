"""Context analysis: the kind of diagram, and the roles that its drawing gives its nodes."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from diagator.model.diagram import Arrow, Diagram, Kind, Node, Role, Shape

_TERMINAL_SHAPES = (Shape.ELLIPSE, Shape.ROUNDED)
_START_WORDS = re.compile(r"(start|begin|เริ่ม|เริ่มต้น)\W*", re.IGNORECASE)
_END_WORDS = re.compile(r"(end|stop|finish|done|จบ|จบการทำงาน|สิ้นสุด)\W*", re.IGNORECASE)
_ER_ROLES = {Shape.RECTANGLE: Role.ENTITY, Shape.ELLIPSE: Role.ATTRIBUTE, Shape.DIAMOND: Role.RELATIONSHIP}
_STATE_MARKS = (Role.INITIAL, Role.ACCEPTING, Role.INITIAL_ACCEPTING)


def with_context(diagram: Diagram) -> Diagram:
    """An entry arrow or a double circle comes in as a state's role, and stays one in a state machine."""
    kind = _kind_of(diagram)
    sources = {edge.source for edge in diagram.edges}
    targets = {edge.target for edge in diagram.edges}

    def role_of(node: Node) -> Role | None:
        if node.members:
            return None
        if node.role and node.role not in _STATE_MARKS:
            return node.role
        if kind == Kind.ER:
            return _ER_ROLES.get(node.shape)
        if kind == Kind.STATE_MACHINE:
            return node.role
        return (
            _flowchart_role(node, node.id in targets, node.id in sources) if kind == Kind.FLOWCHART else None
        )

    return replace(
        diagram, kind=kind, nodes=tuple(replace(node, role=role_of(node)) for node in diagram.nodes)
    )


def _kind_of(diagram: Diagram) -> Kind:
    nodes, edges = [node for node in diagram.nodes if not node.members], diagram.edges
    shapes = Counter(node.shape for node in nodes)
    directed = sum(edge.arrow != Arrow.NONE for edge in edges) > len(edges) / 2
    if shapes[Shape.TABLE] > len(nodes) / 3:
        return Kind.CLASS
    if not directed and shapes[Shape.RECTANGLE] and shapes[Shape.DIAMOND] and _has_relationship(diagram):
        return Kind.ER
    has_terminal = any(
        _START_WORDS.fullmatch(node.label) or _END_WORDS.fullmatch(node.label) for node in nodes
    )
    if directed and (shapes[Shape.DIAMOND] or shapes[Shape.PARALLELOGRAM]):
        return Kind.FLOWCHART
    round_nodes = sum(shapes[shape] for shape in _TERMINAL_SHAPES) > 0.8 * len(nodes)
    labelled = sum(bool(edge.label) for edge in edges) > 0.6 * len(edges)
    marked = any(node.role in _STATE_MARKS for node in nodes) or any(
        edge.source == edge.target for edge in edges
    )
    if directed and round_nodes and labelled and marked:
        return Kind.STATE_MACHINE
    if directed and (has_terminal or any(not node.label and node.shape == Shape.ELLIPSE for node in nodes)):
        return Kind.FLOWCHART
    return Kind.TREE if _is_tree(diagram, len(nodes), directed) else Kind.GRAPH


def _has_relationship(diagram: Diagram) -> bool:
    joined = ({diagram.by_id[edge.source].shape, diagram.by_id[edge.target].shape} for edge in diagram.edges)
    return sum(pair == {Shape.RECTANGLE, Shape.DIAMOND} for pair in joined) >= 2


def _is_tree(diagram: Diagram, count: int, directed: bool) -> bool:
    """Connected, with no cycle and with a branch."""
    if len(diagram.edges) != count - 1:
        return False
    neighbours: dict[str, list[str]] = defaultdict(list)
    for edge in diagram.edges:
        neighbours[edge.source].append(edge.target)
        neighbours[edge.target].append(edge.source)
    reached, frontier = set[str](), set(list(neighbours)[:1])
    while frontier:
        reached |= frontier
        frontier = {other for node in frontier for other in neighbours[node]} - reached
    branches = any(len(others) > 2 for others in neighbours.values())
    one_way = count - 1 in (
        len({edge.target for edge in diagram.edges}),
        len({edge.source for edge in diagram.edges}),
    )
    return branches and len(reached) == count and (one_way or not directed)


def _flowchart_role(node: Node, entered: bool, left: bool) -> Role | None:
    if node.shape == Shape.DIAMOND:
        return Role.DECISION
    if node.shape == Shape.PARALLELOGRAM:
        return Role.INPUT_OUTPUT
    is_dot = node.shape == Shape.ELLIPSE and not node.label
    if left and (_START_WORDS.fullmatch(node.label) or (is_dot and not entered) or node.role == Role.INITIAL):
        return Role.START
    return Role.END if entered and not left and (_END_WORDS.fullmatch(node.label) or is_dot) else None
