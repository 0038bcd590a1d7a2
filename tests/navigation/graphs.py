"""Short ways to write diagrams for tests."""

from dataclasses import replace

from hypothesis import strategies as st

from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Kind, Node, Role, Shape
from diagator.model.geometry import Box

_ARROWS = {"<>": Arrow.BOTH, ">": Arrow.FORWARD, "-": Arrow.NONE}


def graph(text, **fields):
    """From "a>b:Yes b-c d", with the nodes one below another as they are first named."""
    names, edges = {}, []
    for item in text.split():
        ends, _, label = item.partition(":")
        sign = next((sign for sign in _ARROWS if sign in ends), None)
        ends = ends.split(sign)
        names.update(dict.fromkeys(ends))
        if sign:
            edges.append(Edge(*ends, label, _ARROWS[sign]))
    nodes = (Node(name, name, box=Box(0, row * 50, 80, row * 50 + 30)) for row, name in enumerate(names))
    return Diagram(tuple(nodes), tuple(edges), **fields)


def with_node(diagram, name, **fields):
    nodes = (replace(node, **fields) if node.id == name else node for node in diagram.nodes)
    return replace(diagram, nodes=tuple(nodes))


def with_edge(diagram, index, **fields):
    edges = (replace(edge, **fields) if at == index else edge for at, edge in enumerate(diagram.edges))
    return replace(diagram, edges=tuple(edges))


@st.composite
def diagrams(draw):
    """Islands, rootless cycles, self-loops, parallel edges, plain lines and nested containers all occur."""
    ids = [f"n{number}" for number in range(draw(st.integers(1, 8)))]
    any_id = st.sampled_from(ids)
    doubts = st.sampled_from([None] * 12 + list(Doubt))
    holder = {node: draw(st.sampled_from([None] * 6 + ids[at + 1 :])) for at, node in enumerate(ids)}
    corners = st.tuples(st.integers(0, 200), st.integers(0, 200))
    nodes = [
        Node(
            node,
            draw(st.sampled_from([node, node, "", "x < 1\nsame"])),
            draw(st.sampled_from(Shape)),
            draw(st.none() | corners.map(lambda at: Box(*at, at[0] + 40, at[1] + 20))),
            draw(st.sampled_from([None] * 10 + list(Role))),
            tuple(member for member in ids if holder[member] == node),
            draw(doubts),
        )
        for node in ids
    ]
    edge = st.builds(
        Edge, any_id, any_id, st.sampled_from(["", "Yes", "No"]), st.sampled_from(Arrow), doubt=doubts
    )
    edges = draw(st.lists(edge, max_size=12))
    return Diagram(
        tuple(nodes), tuple(edges), kind=draw(st.sampled_from(Kind)), start=draw(st.none() | any_id)
    )
