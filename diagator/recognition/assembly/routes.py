"""Every plausible way from one piece to another."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise, product

import numpy as np
import shapely

from diagator.recognition.assembly.blocks import Pieces
from diagator.recognition.assembly.links import Links, Step, Stop
from diagator.recognition.assembly.scoring import LIKELY, Features, prefixed
from diagator.recognition.paths import Points, evenly
from diagator.recognition.symbols.branches import Along, Branch, Junction
from diagator.recognition.symbols.network import Floats
from diagator.recognition.symbols.nodes import Symbol

LEAST_CHANCE = 0.02  # of anything that is still considered
MOST_FROM_ONE_END = 10


@dataclass(frozen=True, eq=False)
class Route:
    """It has no direction yet."""

    branches: tuple[Branch, ...]
    source: Symbol
    target: Symbol

    @cached_property
    def turned(self) -> "Route":
        return Route(tuple(branch.back for branch in self.branches[::-1]), self.target, self.source)

    @cached_property
    def stops(self) -> tuple[Stop, Stop]:
        return Stop(self.branches[0].back, self.source), Stop(self.branches[-1], self.target)

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(*pair) for pair in pairwise(self.branches)]

    @cached_property
    def path(self) -> Points:
        return evenly(np.concatenate([branch.path for branch in self.branches]))

    @cached_property
    def line(self) -> shapely.LineString:
        return shapely.LineString(np.concatenate([self.path[:-1:3], self.path[-1:]]))

    @cached_property
    def along(self) -> Floats:
        return np.concatenate([branch.along for branch in self.branches], axis=1)

    @cached_property
    def exits(self) -> dict[Branch, object]:
        """What it makes of each line end. Two routes that differ on one cannot both be right."""
        bridges = (step for one in self.steps for step in (one, one.back) if step.arriving.end.is_end)
        return {step.arriving: step.leaving.start for step in bridges} | dict(self.stops)

    @cached_property
    def heads(self) -> int:
        """How many of its ends have an arrowhead or a mark."""
        return sum(bool(max(end.head, 1 - end.marks[0]) > LIKELY) for end, _ in self.stops)

    @cached_property
    def pair(self) -> frozenset[Symbol]:
        return frozenset((self.source, self.target))


def walks_from(
    first: Branch, onward: Mapping[Branch, list[tuple[Branch, float]]], dearest: float
) -> Iterator[tuple[tuple[Branch, ...], float]]:
    """The cheapest to each branch, in order of cost, by Dijkstra's search."""
    order, seen = count(), set()
    queue: list[tuple[float, int, tuple[Branch, ...]]] = [(0.0, next(order), (first,))]
    while queue:
        cost, _, branches = heapq.heappop(queue)
        if branches[-1] not in seen:
            seen.add(branches[-1])
            yield branches, cost
            for branch, more in onward.get(branches[-1], ()):
                if cost + more < dearest and branch.back not in branches:
                    heapq.heappush(queue, (cost + more, next(order), (*branches, branch)))


def onward_costs(
    steps: list[Step], cost_of: Callable[[Step], float]
) -> dict[Branch, list[tuple[Branch, float]]]:
    onward = defaultdict(list)
    for step in steps:
        onward[step.arriving].append((step.leaving, cost_of(step)))
    return onward


def propose_routes(links: Links) -> dict[Route, float]:
    """With their costs: the surprise of all their links."""
    dearest = -2 * math.log(LEAST_CHANCE)
    likely = [step for step, chance in links.steps.items() if chance > LEAST_CHANCE]
    onward = onward_costs(likely, lambda step: -math.log(links.steps[step]))
    stops: dict[Branch, list[tuple[Symbol, float]]] = defaultdict(list)
    for (branch, piece), chance in links.stops.items():
        if chance > LEAST_CHANCE:
            stops[branch].append((piece, -math.log(chance)))
    found: dict[frozenset[Stop], tuple[Route, float]] = {}
    for start, sources in stops.items():
        options = [
            (cost + leaving + arriving, branches, source, target)
            for branches, cost in walks_from(start.back, onward, dearest)
            for (source, leaving), (target, arriving) in product(sources, stops.get(branches[-1], ()))
        ]
        for cost, *parts in heapq.nsmallest(MOST_FROM_ONE_END, options, key=lambda option: option[0]):
            route = Route(*parts)  # type: ignore[arg-type]
            if cost < dearest:
                leading = route if route.branches[-1].head >= route.branches[0].back.head else route.turned
                found.setdefault(frozenset(route.stops), (leading, cost))
    return dict(found.values())


def _ends_joined_to(branches: list[Branch]) -> dict[Junction, list[Branch]]:
    """For each junction, the branches that arrive at the ends of its connected line."""
    found: dict[Junction, list[Branch]] = {}
    for branch in (branch for branch in branches if branch.start not in found):
        ends: list[Branch] = []
        found[branch.start], waiting = ends, [branch.start]
        while waiting:
            for onward in waiting.pop().leaving:
                ends += [onward] * onward.end.is_end
                if onward.end not in found:
                    found[onward.end] = ends
                    waiting.append(onward.end)
    return found


class RouteDescriber:
    def __init__(self, pieces: Pieces, links: Links, costs: dict[Route, float]) -> None:
        self.pieces, self.links, self.costs = pieces, links, costs
        self.cheapest: dict[Branch, float] = {}
        for route in sorted(costs, key=costs.__getitem__):
            for stop in route.stops:
                self.cheapest.setdefault(stop.branch, costs[route])
        self.ends_joined_to = _ends_joined_to(pieces.found.branches)
        self.headed = float(np.mean([branch.head for branch in self.cheapest] or [0]))
        self.plain_heads = [route.heads for route in costs if not route.steps and costs[route] < 1]

    def _on_bus(self, route: Route) -> Features:
        """A bus with no arrowheads joins its foremost end, the parent, to each of the others."""
        ends = self.ends_joined_to[route.branches[0].start] or [route.branches[-1]]
        described = {
            "bus ends": len(ends),
            "bus headed": max(end.head for end in ends),
            "bus heads": sum(end.head for end in ends),
            "bus tails": sum(1 - end.head for end in ends),
            "bus marked": max(1 - end.marks[0] for end in ends),
            "bus square": min(float(np.abs(end.back.heading).max()) for end in ends),
        }
        own = np.array([stop.branch.end.point for stop in route.stops]).min(axis=0)
        for axis, name in enumerate(("left", "top")):
            first, *others = sorted(end.end.point[axis] for end in ends)
            described |= {
                f"bus {name} lead": min(others, default=first) - first,
                f"behind {name}": own[axis] - first,
            }
        return described

    def describe(self, route: Route) -> Features:
        first, last, along = route.branches[0], route.branches[-1], route.along
        steps = [self.links.steps[step] for step in route.steps]
        means = along.mean(axis=1)
        flows = [branch.means[Along.FLOW] * min(len(branch.path) / 20, 1) for branch in route.branches]
        inner = [step for step in route.steps if not step.gap]
        described = {
            "cost": self.costs[route],
            "steps": len(steps),
            "worst step": min(steps, default=1),
            "sharpest": min((step.straightness for step in route.steps), default=1),
            "turning": sum(1 - step.straightness for step in route.steps),
            "gaps": sum(step.gap for step in route.steps),
            "length": len(route.path),
            "directness": math.dist(route.path[0], route.path[-1]) / len(route.path),
            "returns": float(first.heading @ last.back.heading),
            "head": last.head,
            "tail": first.back.head,
            "head close up": last.head_close_up,
            "tail close up": first.back.head_close_up,
            "marked head": 1 - last.marks[0],
            "marked tail": 1 - first.back.marks[0],
            "headed ends": self.headed,
            "heads": route.heads,
            "plain alike": self.plain_heads.count(route.heads) / (len(self.plain_heads) + 1),
            "heads met": max((step.leaving.back.head for step in inner), default=0),
            "heads passed": max((step.arriving.head for step in inner), default=0),
            "flows clash": min(max(flows), -min(flows)),
            "faintest": np.sort(along[Along.LINE])[:6].mean(),
            "to itself": route.source is route.target,
            "ends apart": route.source.box.gap(route.target.box),
            "ends overlap": route.source.box.overlap(route.target.box)
            / min(route.source.box.area, route.target.box.area),
            **{f"mean {which.name.lower()}": means[which] for which in Along},
        }
        described |= self._on_bus(route)
        for name, stop in zip(("source", "target"), route.stops, strict=True):
            own = {
                "stop": self.links.stops[stop],
                "gap": self.links.reaches[stop].gap,
                "arms": len(stop.branch.end.leaving),
                "dearer": self.costs[route] - self.cheapest[stop.branch],
            }
            described |= prefixed(name, own | self.pieces.describe(stop.piece))
        return described
