"""Random diagrams of each kind."""

from dataclasses import replace
from itertools import combinations
from random import Random
from string import ascii_lowercase, ascii_uppercase

from diagator.model.diagram import Arrow, Edge, End, LineStyle, Mark, Node, Shape
from training.rendering import wording
from training.rendering.plans import Plan

MULTIPLICITIES = ["1"] * 7 + ["*", "0..1", "1..*", "0..*"] * 3 + ["2", "n", "0..n", "1..n"]
CARDINALITIES = [Mark.ONE] * 3 + [Mark.ZERO_OR_ONE, Mark.ONE_OR_MANY, Mark.ZERO_OR_MANY] * 2
# The arrow, the marks at the source and the target, and the line, each with its weight.
RELATIONS: dict[tuple[Arrow, Mark | None, Mark | None, LineStyle], int] = {
    (Arrow.FORWARD, None, Mark.TRIANGLE, LineStyle.SOLID): 18,
    (Arrow.FORWARD, None, Mark.TRIANGLE, LineStyle.DASHED): 9,
    (Arrow.NONE, Mark.FILLED_DIAMOND, None, LineStyle.SOLID): 16,
    (Arrow.NONE, Mark.DIAMOND, None, LineStyle.SOLID): 15,
    (Arrow.FORWARD, Mark.FILLED_DIAMOND, None, LineStyle.SOLID): 1,
    (Arrow.FORWARD, Mark.DIAMOND, None, LineStyle.SOLID): 1,
    (Arrow.FORWARD, None, None, LineStyle.SOLID): 15,
    (Arrow.FORWARD, None, None, LineStyle.DASHED): 10,
    (Arrow.BOTH, None, None, LineStyle.SOLID): 2,
    (Arrow.NONE, None, None, LineStyle.SOLID): 14,
    (Arrow.NONE, None, None, LineStyle.DASHED): 2,
}
STEPS = {Shape.RECTANGLE: 42, Shape.DIAMOND: 20, Shape.ROUNDED: 12, Shape.PARALLELOGRAM: 10}
STEPS |= {Shape.ELLIPSE: 5, Shape.CYLINDER: 5, Shape.HEXAGON: 4}


def classes(rng: Random) -> Plan:
    nodes = [Node(f"n{n}", "\n".join(wording.class_rows(rng)), Shape.TABLE) for n in range(rng.randint(3, 7))]
    edges = []
    for source, target in _pairs(rng, len(nodes), rng.randint(0, 3)):
        arrow, tail, head, line = rng.choices(list(RELATIONS), list(RELATIONS.values()))[0]
        counted = not head and line == LineStyle.SOLID and rng.random() < 0.6
        near, far = (_multiplicity(rng) if counted and rng.random() < 0.88 else "" for _ in range(2))
        label = wording.verb(rng) if rng.random() < (0.08 if head else 0.5) else ""
        edges.append(
            Edge(
                source, target, label, arrow, line=line, source_end=End(tail, near), target_end=End(head, far)
            )
        )
    return Plan(nodes, edges, title=wording.title(rng))


def entities(rng: Random, marks: list[Mark]) -> Plan:
    capitals, keys, labelled = rng.random() < 0.6, rng.random() < 0.35, rng.choice([1, 1, 0.6])
    nodes = [
        Node(f"n{n}", "\n".join(wording.entity_rows(rng, capitals, keys)), Shape.TABLE)
        for n in range(rng.randint(3, 7))
    ]
    edges = [
        Edge(
            source,
            target,
            wording.verb(rng) if rng.random() < labelled else "",
            Arrow.NONE,
            line=_line(rng, 0.25),
            source_end=End(rng.choice(marks)),
            target_end=End(rng.choice(marks)),
        )
        for source, target in _pairs(rng, len(nodes), rng.randint(0, 3))
    ]
    return Plan(nodes, edges, title=wording.title(rng))


def flowchart(rng: Random, count: int, grouped: bool) -> Plan:
    thai = rng.random() < 0.08
    shapes = rng.choices(list(STEPS), list(STEPS.values()), k=count)
    shapes[0] = shapes[-1] = rng.choice([Shape.ROUNDED, Shape.ROUNDED, Shape.ELLIPSE, Shape.RECTANGLE])
    nodes = []
    for number, shape in enumerate(shapes):
        lines = 2 if shape != Shape.ELLIPSE and rng.random() < 0.25 else 1
        longest = 2 if shape in (Shape.DIAMOND, Shape.ELLIPSE) else 3
        label = "\n".join(wording.words(rng, rng.randint(1, longest), thai) for _ in range(lines))
        nodes.append(Node(f"n{number}", label, shape))
    pairs = {(n - 1 if rng.random() < 0.75 else max(n - rng.randint(2, 3), 0), n) for n in range(1, count)}
    for n in range(count - 1):
        wanted = 2 if shapes[n] == Shape.DIAMOND else 1 + (rng.random() < 0.08)
        if sum(source == n for source, _ in pairs) < wanted:
            others = [m for m in range(max(n - 7, 0), min(n + 7, count)) if m != n and (n, m) not in pairs]
            pairs.add((n, rng.choice(others)))
    labelled = rng.choice([0.05, 0.3, 0.7])
    edges = [
        Edge(
            f"n{a}",
            f"n{b}",
            wording.edge_label(rng, thai) if shapes[a] == Shape.DIAMOND or rng.random() < labelled else "",
            rng.choices([Arrow.FORWARD, Arrow.NONE, Arrow.BOTH], [94, 3, 3])[0],
            line=_line(rng, 0.08),
        )
        for a, b in sorted(pairs)
    ]
    groups = []
    for first in range(1, count - 2, 5) if grouped else ():
        members = tuple(node.id for node in nodes[first : first + rng.randint(2, 4)])
        groups.append(Node(f"g{first}", wording.words(rng, 1, thai), members=members))
    return Plan(nodes, edges, groups, wording.title(rng))


def states(rng: Random, shape: Shape, short: bool) -> Plan:
    count, prefix = rng.randint(3, 8), rng.choice(["q", "S", "s", ""])
    nodes = [
        Node(f"n{n}", f"{prefix}{n}" if short else wording.word(rng).title(), shape) for n in range(count)
    ]
    pairs = _pairs(rng, count, rng.randint(1, 3))
    pairs += [(target, source) for source, target in pairs if rng.random() < 0.25]
    pairs += [(node.id, node.id) for node in nodes if rng.random() < 0.25]
    alphabet = rng.choice([["0", "1", "0,1"], ["a", "b", "c", "a, b"], []]) if short else []
    edges = [Edge(a, b, rng.choice(alphabet) if alphabet else wording.edge_label(rng)) for a, b in pairs]
    return Plan(nodes, [replace(edge, label="") if rng.random() < 0.07 else edge for edge in edges])


def network(rng: Random) -> Plan:
    count = rng.randint(5, 12)
    names = rng.choice([list(ascii_uppercase), list(ascii_lowercase), [str(n) for n in range(12)]])
    weighted, arrow = rng.random() < 0.35, Arrow.FORWARD if rng.random() < 0.15 else Arrow.NONE
    edges = [
        Edge(source, target, str(rng.randint(1, 30)) if weighted else "", arrow)
        for source, target in _pairs(rng, count, rng.randint(count // 2, count))
    ]
    return Plan([Node(f"n{n}", names[n], Shape.ELLIPSE) for n in range(count)], edges)


def _pairs(rng: Random, count: int, extra: int) -> list[tuple[str, str]]:
    """A tree and some more links, none between the same two nodes."""
    tree = [(rng.randrange(n), n) for n in range(1, count)]
    others = [pair for pair in combinations(range(count), 2) if pair not in tree]
    pairs = tree + rng.sample(others, min(extra, len(others)))
    return [(f"n{a}", f"n{b}") if rng.random() < 0.65 else (f"n{b}", f"n{a}") for a, b in pairs]


def _multiplicity(rng: Random) -> str:
    if rng.random() < 0.12:
        return rng.choice([str(rng.randint(2, 99)), f"{rng.randint(0, 2)}..{rng.randint(3, 12)}"])
    return rng.choice(MULTIPLICITIES)


def _line(rng: Random, dashed: float) -> LineStyle:
    return LineStyle.DASHED if rng.random() < dashed else LineStyle.SOLID
