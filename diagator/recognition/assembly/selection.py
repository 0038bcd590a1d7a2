"""Chooses the routes that are edges."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from diagator.recognition.assembly.blocks import Pieces
from diagator.recognition.assembly.links import Links, Step
from diagator.recognition.assembly.routes import LEAST_CHANCE, Route, RouteDescriber, propose_routes
from diagator.recognition.assembly.scoring import (
    LIKELY,
    PLAUSIBLE,
    WORTH_TAKING,
    Asking,
    Features,
    ask,
    mean_of,
    prefixed,
)
from diagator.recognition.symbols.branches import Branch, Junction
from diagator.recognition.symbols.nodes import Symbol


@dataclass(frozen=True)
class Selection:
    links: Links
    chosen: list[Route]
    chances: dict[Route, float]  # of the rejected too

    def runner_up(self, route: Route) -> Route | None:
        """The likeliest rejected reading of the same ink."""
        own = {way for branch in route.branches for way in (branch, branch.back)}
        rivals = (
            other
            for other in self.rejected
            if other.pair != route.pair
            and sum(len(one.path) for one in other.branches if one in own) > len(route.path) / 2
        )
        return next(rivals, None)

    @cached_property
    def rejected(self) -> list[Route]:
        """The likeliest first, and none between two pieces that are joined anyway."""
        joined = {route.pair for route in self.chosen}
        return [route for route in _ranked(self.chances) if route.pair not in joined]


def select_routes(pieces: Pieces, links: Links) -> Asking[Selection]:
    """Each route is scored by itself, then by what it adds to the likelier ones, and last beside them all."""
    costs = propose_routes(links)
    describer = RouteDescriber(pieces, links, costs)
    described = {route: describer.describe(route) for route in costs}
    alone = yield from ask("route", described, described.__getitem__)
    # Where lines have one head each, a route through a junction with two or none has taken a wrong turn.
    one_way = mean_of(route.heads == 1 for route in alone if not route.steps and alone[route] > LIKELY)
    ranked, ledger = _ranked(alone), _Ledger()
    for route in ranked:
        described[route] |= (novelty := ledger.novelty(route)) | {"alone": alone[route]}
        described[route]["unusual heads"] = one_way * (route.heads != 1 and bool(route.steps))
        is_new = novelty["fresh"] or not novelty["twins"]
        if alone[route] > PLAUSIBLE and is_new and not novelty["conflict"]:
            ledger.add(route, alone[route])
    first = yield from ask("choice", ranked, described.__getitem__)
    ranked, ledger, everything = _ranked(first), _taken(first), _Ledger()
    for route in ranked:
        everything.add(route, first[route])
    islands = _islands(ledger)
    island_count = len(set(islands.values()))

    def among_all(route: Route) -> Features:
        reached = {islands.get(piece, frozenset([piece])) for piece in route.pair}
        own = everything.rivalry(route, ledger) | {
            "first": first[route],
            "taken": route in ledger.chances,
            "islands joined": len(reached),
            "share on its island": sum(map(len, reached)) / (len(islands) + 1),
            "islands": island_count,
        }
        return described[route] | own | prefixed("rest", ledger.novelty(route))

    chances = yield from ask("review", ranked, among_all)
    return Selection(links, list(_taken(chances).chances), chances)


def _islands(ledger: "_Ledger") -> dict[Symbol, frozenset[Symbol]]:
    """All that each piece is connected to. A diagram is seldom in several parts."""
    islands: dict[Symbol, frozenset[Symbol]] = {}
    for route in ledger.chances:
        joined = route.pair.union(*(islands.get(piece, ()) for piece in route.pair))
        islands |= dict.fromkeys(joined, joined)
    return islands


def _ranked(chances: dict[Route, float]) -> list[Route]:
    return sorted(
        (route for route in chances if chances[route] > LEAST_CHANCE), key=lambda one: -chances[one]
    )


def _taken(chances: dict[Route, float]) -> "_Ledger":
    ledger = _Ledger()
    for route in _ranked(chances):
        if chances[route] > WORTH_TAKING and not ledger.conflict(route, True) and not ledger.repeats(route):
            ledger.add(route, chances[route])
    return ledger


@dataclass
class _Ledger:
    """The routes taken so far. What it says of a route leaves out that route itself."""

    chances: dict[Route, float] = field(default_factory=dict)
    users: dict[Branch, list[Route]] = field(default_factory=lambda: defaultdict(list))  # in their direction
    at_piece: dict[Symbol, list[Route]] = field(default_factory=lambda: defaultdict(list))
    steps: Counter[Step] = field(default_factory=Counter)
    by_heads: Counter[int] = field(default_factory=Counter)

    def add(self, route: Route, chance: float) -> None:
        self.chances[route] = chance
        self.steps.update(route.steps + route.turned.steps)
        self.by_heads[route.heads] += 1
        for piece in route.pair:
            self.at_piece[piece].append(route)
        for branch in route.branches:
            self.users[branch].append(route)

    def _others_on(self, branch: Branch, route: Route) -> list[Route]:
        return [other for other in self.users[branch] + self.users[branch.back] if other is not route]

    def _twins(self, route: Route) -> list[Route]:
        return [one for one in self.at_piece[route.source] if one.pair == route.pair and one is not route]

    def conflict(self, route: Route, forks_allowed: bool = False) -> float:
        """The chance of the likeliest route taken that rules this one out.

        Two lines that step over a gap to one end may be a fork whose middle is faint.
        """
        rivals = (
            other
            for branch, made in route.exits.items()
            for other in self._others_on(branch, route)
            if (its := other.exits.get(branch, made)) is not made
            and not (forks_allowed and isinstance(made, Junction) and isinstance(its, Junction))
        )
        return max((self.chances[other] for other in rivals), default=0)

    def repeats(self, route: Route) -> bool:
        return bool(self._twins(route)) and all(self._others_on(branch, route) for branch in route.branches)

    def _share_alike(self, route: Route) -> float:
        """Of the other routes, those with as many heads."""
        own = route in self.chances
        return (self.by_heads[route.heads] - own) / (len(self.chances) - own + 1)

    def novelty(self, route: Route) -> Features:
        def length_of(branches: list[Branch]) -> int:
            return sum(len(branch.path) for branch in branches)

        fresh = length_of([branch for branch in route.branches if not self._others_on(branch, route)])
        opposed = [one for one in route.branches if any(other.heads == 1 for other in self.users[one.back])]
        middle, twins = shapely.Point(route.path[len(route.path) // 2]), self._twins(route)
        nearest = min(twins, key=lambda twin: twin.line.distance(middle), default=None)
        neighbours = [
            {end for other in self.at_piece[piece] if other is not route for end in other.pair} - {piece}
            for piece in (route.source, route.target)
        ]
        sharers = [self._others_on(stop.branch, route) for stop in route.stops]
        far_ends = [{stop.branch for other in some for stop in other.stops} for some in sharers]
        return {
            "fresh": fresh,
            "fresh share": fresh / route.along.shape[1],
            "fresh steps": sum(self.steps[step] == (route in self.chances) for step in route.steps),
            "opposed": length_of(opposed),
            "conflict": self.conflict(route),
            "twins": len(twins),
            "twin apart": nearest.line.distance(middle) if nearest else -1,
            "twin opposed": bool(nearest and nearest.source is not route.source),
            "source sharers": len(sharers[0]),
            "target sharers": len(sharers[1]),
            "siblings": len(far_ends[0] & far_ends[1]),  # both ends are reached from one third end
            "common neighbours": len(neighbours[0] & neighbours[1]),
            "least degree": min(map(len, neighbours)),
            "most degree": max(map(len, neighbours)),
            "share alike": self._share_alike(route),
        }

    def rivalry(self, route: Route, taken: "_Ledger") -> Features:
        """How well each of its ends would be explained without it."""
        described: Features = {}
        for name, stop in zip(("source", "target"), route.stops, strict=True):
            best = max(self._others_on(stop.branch, route), key=self.chances.__getitem__, default=None)
            described |= {
                f"{name} rival": self.chances[best] - self.chances[route] if best else -1,
                f"{name} rival alike": taken._share_alike(best) - taken._share_alike(route) if best else -1,
            }
        others = (self._others_on(branch, route) for branch in route.branches)
        least = min(max(map(self.chances.__getitem__, some), default=0) for some in others)
        return described | {"least explained": least}
