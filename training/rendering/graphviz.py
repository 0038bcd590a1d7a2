"""Sources in Graphviz's language."""

from dataclasses import replace
from random import Random

from diagator.model.diagram import Shape
from training.rendering import graphs, wording
from training.rendering.plans import Plan, Source

FILLS = ["white"] * 5 + ["lightgrey", "lightblue", "lightyellow", "palegreen", "mistyrose"]


def network(rng: Random) -> Source:
    plan = graphs.network(rng)
    layout = rng.choice(["neato", "neato", "circo", "circo", "dot"])
    settings = f"layout={layout}; splines={rng.choice(['true', 'false']) if layout != 'dot' else 'true'};"
    settings += f"mindist={rng.uniform(0.4, 1):.1f}; edge [len={rng.uniform(1.1, 1.9):.1f}];"
    settings += f"node [width={rng.uniform(0.3, 0.55):.2f}, height=0.3, margin=0.02];"
    return _source(rng, plan, settings, ["circle"] * len(plan.nodes))


def states(rng: Random) -> Source:
    short = rng.random() < 0.75
    plan = graphs.states(rng, Shape.ELLIPSE, short)
    outlines = ["circle", "circle", "doublecircle"] if short else ["ellipse"]
    settings = f"rankdir={rng.choice(['LR', 'LR', 'TB'])};"
    return _source(rng, plan, settings, rng.choices(outlines, k=len(plan.nodes)))


def boxes(rng: Random) -> Source:
    plan = graphs.flowchart(rng, rng.randint(5, 14), grouped=rng.random() < 0.5)
    if rng.random() < 0.5:
        shape = rng.choice([Shape.RECTANGLE, Shape.ELLIPSE])
        plan.nodes = [replace(node, shape=shape) for node in plan.nodes]
    outlines = [
        'box, style="rounded,filled"' if node.shape == Shape.ROUNDED else node.shape.value
        for node in plan.nodes
    ]
    return _source(rng, plan, f"rankdir={rng.choice(['TB', 'TB', 'LR'])};", outlines)


def _source(rng: Random, plan: Plan, settings: str, outlines: list[str]) -> Source:
    font = f'fontname="{rng.choice(wording.FONTS + ["Liberation Serif"] * 6)}"'
    lines = [
        f'digraph {{ {settings} {font}; label="{plan.title}";',
        f"node [{font}, style=filled, fillcolor={rng.choice(FILLS)}];",
        f"edge [{font}, fontsize={rng.choice([12, 14, 14])}, "
        f"arrowhead={rng.choice(['normal'] * 5 + ['vee'])}];",
    ]
    for node, outline in zip(plan.nodes, outlines, strict=True):
        label = node.label.replace("\n", "\\n")
        lines.append(f'{node.id} [id={node.id}, label="{label}", shape={outline}];')
    for group in plan.groups:
        look = rng.choice(
            ["", "color=blue;", "style=filled; color=lightgrey;", "style=dashed;", "style=rounded;"]
        )
        lines.append(f'subgraph cluster_{group.id} {{ id={group.id}; label="{group.label}"; {look}')
        lines += [*group.members, "}"]
    for edge in plan.edges:
        lines.append(
            f'{edge.source} -> {edge.target} [id="{edge.source}>{edge.target}", label="{edge.label}", '
            f"dir={edge.arrow}, style={edge.line}];"
        )
    return Source("graphviz", "\n".join([*lines, "}"]), plan)
