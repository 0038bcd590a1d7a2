"""Sources in PlantUML's language."""

from random import Random

from diagator.model.diagram import Mark
from training.rendering import graphs, wording
from training.rendering.plans import Plan, Source
from training.rendering.relations import relation

COLOURS = [("#F1F1F1", "#181818"), ("white", "black"), ("#E3F2FD", "#1A4F8B"), ("#E8F5E9", "#2E5D32")]


def classes(rng: Random) -> Source:
    return _source(rng, graphs.classes(rng), ["class"] * 8 + ["interface", "abstract class"], circles=0.75)


def entities(rng: Random) -> Source:
    return _source(rng, graphs.entities(rng, [*graphs.CARDINALITIES, Mark.MANY]), ["entity"], circles=0.35)


def _source(rng: Random, plan: Plan, keywords: list[str], circles: float) -> Source:
    fill, ink = rng.choice(COLOURS)
    recoloured = (
        f"skinparam classBackgroundColor {fill}\nskinparam classBorderColor {ink}\nskinparam arrowColor {ink}"
    )
    chances = {
        rng.choice(["skinparam monochrome true", recoloured]): 0.45,
        "skinparam shadowing false": 0.3,
        "skinparam classAttributeIconSize 0": 0.65,
        f"skinparam defaultFontName {rng.choice(wording.FONTS)}": 0.5,
        f"skinparam roundCorner {rng.randint(4, 12)}": 0.15,
        f"skinparam nodesep {rng.randint(40, 80)}\nskinparam ranksep {rng.randint(50, 90)}": 0.2,
        "skinparam linetype polyline": 0.08,
        "hide circle": 1 - circles,
        "hide empty members": 0.25,
        "left to right direction": 0.15,
    }
    lines = ["@startuml", *(line for line, chance in chances.items() if rng.random() < chance)]
    if plan.title:
        lines.append(f"title {plan.title}")
    for node in plan.nodes:
        name, *rows = node.label.split("\n")
        lines += [f'{rng.choice(keywords)} "{name}" as {node.id} {{', *rows, "}"]
    for edge in plan.edges:
        length = rng.choices([1, 2, 3], [12, 83, 5])[0]
        lines.append(relation(rng, edge, length) + (edge.label and f" : {edge.label}"))
    return Source("plantuml", "\n".join([*lines, "@enduml\n"]), plan)
