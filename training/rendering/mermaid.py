"""Sources in Mermaid's language."""

import json
from dataclasses import replace
from random import Random

from diagator.model.diagram import Arrow, Edge, LineStyle, Node, Shape
from training.rendering import graphs, wording
from training.rendering.plans import Plan, Source
from training.rendering.relations import relation

THEMES = ["", "", "", "default", "default", "forest", "neutral", "neutral", "base", "neo", "redux"]
BRACKETS = {
    Shape.RECTANGLE: ["[{}]"] * 9 + ["[[{}]]"],
    Shape.ROUNDED: ["({})", "([{}])"],
    Shape.ELLIPSE: ["(({}))"],
    Shape.DIAMOND: ["{{{}}}"],
    Shape.PARALLELOGRAM: ["[/{}/]"] * 4 + ["[\\{}\\]"],
    Shape.CYLINDER: ["[({})]"],
    Shape.HEXAGON: ["{{{{{}}}}}"],
}
# Earlier versions, whose pictures are still about, drew no box round a label.
UNBOXED = ".edgeLabel rect { stroke: none; fill: #e8e8e8; rx: 0; opacity: 0.85 }"
LINKS = {Arrow.FORWARD: ("-->", "-.->"), Arrow.NONE: ("---", "-.-"), Arrow.BOTH: ("<-->", "<-.->")}


def classes(rng: Random) -> Source:
    plan = graphs.classes(rng)
    lines = ["classDiagram", f"direction {_direction(rng)}"]
    for number, node in enumerate(plan.nodes):
        name, *rows = node.label.split("\n")
        if rng.random() < 0.1:
            kind = rng.choice(["interface", "abstract", "service"])
            rows.insert(0, f"<<{kind}>>")
            plan.nodes[number] = replace(node, label=f"«{kind}»\n{node.label}")
        lines += [f'class {node.id}["{name}"]' + " {" * bool(rows), *rows, "}" * bool(rows)]
    lines += [relation(rng, edge) + (edge.label and f" : {edge.label}") for edge in plan.edges]
    return _source(rng, plan, lines)


def entities(rng: Random) -> Source:
    plan = graphs.entities(rng, graphs.CARDINALITIES)
    lines = ["erDiagram", f"direction {_direction(rng)}"]
    for node in plan.nodes:
        name, *rows = node.label.split("\n")
        lines += [f'{node.id}["{name}"]' + " {" * bool(rows), *rows, "}" * bool(rows)]
    lines += [f'{relation(rng, edge)} : "{edge.label}"' for edge in plan.edges]
    return _source(rng, plan, lines)


def flowchart(rng: Random) -> Source:
    return _flowchart(rng, rng.randint(4, 12))


def long_flowchart(rng: Random) -> Source:
    return _flowchart(rng, rng.randint(15, 25))


def states(rng: Random) -> Source:
    plan = graphs.states(rng, Shape.ROUNDED, short=False)
    lines = ["stateDiagram-v2", f"direction {_direction(rng)}"]
    lines += [f'state "{node.label}" as {node.id}' for node in plan.nodes]
    lines += [f"{edge.source} --> {edge.target}" + (edge.label and f" : {edge.label}") for edge in plan.edges]
    last = plan.nodes[-1].id
    for dot, source, target in (("[*]start", "[*]start", "n0"), ("[*]end", last, "[*]end")):
        if rng.random() < 0.6:
            plan.nodes.append(Node(dot, "", Shape.ELLIPSE))
            plan.edges.append(Edge(source, target))
            lines.append(f"{source} --> {target}".replace(dot, "[*]"))
    return _source(rng, plan, lines)


def _flowchart(rng: Random, count: int) -> Source:
    plan = graphs.flowchart(rng, count, grouped=rng.random() < 0.22)
    lines = [f"flowchart {_direction(rng)}"]
    for node in plan.nodes:
        lines.append(
            node.id + rng.choice(BRACKETS[node.shape]).format('"' + node.label.replace("\n", "<br>") + '"')
        )
    for group in plan.groups:
        lines += [f'subgraph {group.id}["{group.label}"]', *group.members, "end"]
    for edge in plan.edges:
        link = LINKS[edge.arrow][edge.line == LineStyle.DASHED]
        if link == "-->" and rng.random() < 0.03:
            link = "==>"
        lines.append(f"{edge.source} {link}" + (edge.label and f'|"{edge.label}"|') + f" {edge.target}")
    return _source(rng, plan, lines, curved=0.55)


def _direction(rng: Random) -> str:
    return rng.choices(["TB", "LR", "BT", "RL"], [70, 25, 3, 2])[0]


def _source(rng: Random, plan: Plan, lines: list[str], curved: float = 0.15) -> Source:
    is_curved = rng.random() < curved
    config = {
        "theme": rng.choice(THEMES),
        "look": rng.choice(["", "classic", "neo"]),
        "layout": "dagre" if is_curved else "",
        "flowchart": {"curve": "basis"} if is_curved else "",
        "fontFamily": rng.choice(wording.FONTS) if rng.random() < 0.6 else "",
    }
    chosen = json.dumps({key: value for key, value in config.items() if value})
    head = ["---", plan.title and f"title: {plan.title}", f"config: {chosen}", "---"]
    css = UNBOXED if is_curved and rng.random() < 0.7 else ""
    return Source("mermaid", "\n".join(filter(None, head + lines)), plan, css)
