"""Doubts each item by its chance of being wrong, with its runner-up, and marks what may be missing."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from diagator.model.diagram import Arrow, Diagram, Doubt, DoubtedPlace, Edge, Link
from diagator.recognition.assembly.ends import Tip
from diagator.recognition.assembly.margins import Evidence, Margins
from diagator.recognition.assembly.omissions import Omission, find_omissions
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import (
    LEAST_DOUBT,
    PLAUSIBLE,
    Asking,
    Features,
    Topic,
    ask,
    mean_of,
)
from diagator.recognition.assembly.synthesis import Assembly

MOST_PLACES = 8


@dataclass(frozen=True, eq=False)
class Judged:
    """A whole diagram as a candidate. It is known by identity, since hashing one is slow."""

    diagram: Diagram


class JudgedItem(NamedTuple):
    """A node or an edge, by its index."""

    judged: Judged
    number: int


@dataclass(frozen=True)
class Verdict:
    diagram: Diagram
    node_risks: list[float]
    edge_risks: list[float]
    missing: float  # the sum of the chances that something is


def judge(assembly: Assembly, diagram: Diagram) -> Asking[Verdict]:
    """`diagram` is the assembly's, with its kind and roles."""
    margins, judged = Margins(assembly, diagram), Judged(diagram)
    of_nodes = list(map(margins.node, assembly.ids, diagram.nodes))
    of_edges = list(map(margins.edge, assembly.routes, diagram.edges))
    narrowest = [min(own.values()) for own, _ in of_nodes + of_edges]
    overall = {"mean margin": mean_of(narrowest), "items": len(narrowest)}

    def risks_of(topic: Topic, evidence: list[Evidence]) -> Asking[list[float]]:
        def describe(item: JudgedItem) -> Features:
            own, signs = evidence[item.number]
            named = {f"{doubt} margin": margin for doubt, margin in own.items()}
            return named | {"margin": min(own.values())} | signs | overall

        risks = yield from ask(
            topic, (JudgedItem(judged, number) for number in range(len(evidence))), describe
        )
        return list(risks.values())

    node_risks = yield from risks_of("wrong node", of_nodes)
    edge_risks = yield from risks_of("wrong edge", of_edges)
    missing = yield from ask("missing", find_omissions(assembly, diagram), lambda one: one.features | overall)
    nodes = (
        replace(node, doubt=doubt)
        for node, doubt in zip(diagram.nodes, map(_doubt, of_nodes, node_risks), strict=True)
    )
    edges = (
        _with_runners_up(replace(edge, doubt=doubt), route, assembly) if doubt else edge
        for edge, route, doubt in zip(
            diagram.edges, assembly.routes, map(_doubt, of_edges, edge_risks), strict=True
        )
    )
    doubted = replace(diagram, nodes=tuple(nodes), edges=tuple(edges), doubts=_places(missing))
    return Verdict(doubted, node_risks, edge_risks, sum(missing.values()))


def _doubt(evidence: Evidence, risk: float) -> Doubt | None:
    margins, signs = evidence
    if risk > LEAST_DOUBT:
        return min(margins, key=margins.__getitem__)
    return Doubt.CONNECTION if signs.get("stuck decision") else None  # it is right, but has lost an exit


def _places(chances: dict[Omission, float]) -> tuple[DoubtedPlace, ...]:
    """The likeliest, with a missing edge before the loose line that it would explain."""
    likely = [omission for omission in chances if chances[omission] > PLAUSIBLE]
    places: list[DoubtedPlace] = []
    for omission in sorted(likely, key=lambda omission: (not omission.place.edge, -chances[omission])):
        if not any(place.box.overlap(omission.place.box) for place in places):
            places.append(omission.place)
    return tuple(places[:MOST_PLACES])


def _with_runners_up(edge: Edge, route: Route, assembly: Assembly) -> Edge:
    if edge.doubt == Doubt.DIRECTION:
        tail, head = sorted(assembly.ends.heads[Tip(route, side)] for side in (False, True))
        other = (
            Arrow.FORWARD if edge.arrow != Arrow.FORWARD else Arrow.BOTH if tail > 1 - head else Arrow.NONE
        )
        return replace(edge, other_ends=Link(edge.source, edge.target, other))
    rival = assembly.selection.runner_up(route)
    if (link := rival and assembly.link_of(rival)) and {link.source, link.target} != {
        edge.source,
        edge.target,
    }:
        edge = replace(edge, other_ends=link)
    for claim in assembly.ownership.granted if edge.label else ():
        second = assembly.ownership.runner_up(claim) if claim.owner is route else None
        if second and isinstance(second.owner, Route) and second.owner in assembly.routes:
            taker = assembly.diagram.edges[assembly.routes.index(second.owner)]
            return replace(edge, other_owner=Link(taker.source, taker.target, taker.arrow))
    return edge
