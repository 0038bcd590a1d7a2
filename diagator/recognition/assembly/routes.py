"""Reads edges out of the web of lines: the fewest, smoothest routes that explain all of it."""

import heapq
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise, takewhile

import numpy as np

from diagator.model.diagram import Arrow
from diagator.model.geometry import Box
from diagator.recognition.paths import Points, tangents
from diagator.recognition.symbols.channels import Half, Quarter
from diagator.recognition.symbols.network import Maps, at, sigmoid
from diagator.recognition.symbols.wiring import Joint, Strand, Web

HEAD_LENGTH = 13
SHARPEST_TURN = math.radians(125)
# Costs, where a square turn at a fork is 1.
TURN_AT_CROSSING = 2.5
AGAINST_FLOW = 2.0
AGAINST_HEAD = 4.0
ODD_ENDS = 1.9  # two heads, or none among lines that have them
U_TURN = 2.0
LOOSE_END = 2.5
BACK_TO_ITSELF = 2.5
WIDEST_BLOCK = 12.0
SAME_LINE = 5.0  # pixels apart
DEAREST = 14.0
HABIT_DOUBT = 1.0  # lines of each kind that are counted besides those seen
STRONGEST_HABIT = 3.0


@dataclass(frozen=True)
class Signs:
    """What the network says of one direction of a strand."""

    head: float  # that it arrives with an arrowhead
    head_midway: float
    flow: float  # from -1, against it, to 1
    faintest: float


@dataclass(frozen=True, eq=False)
class Route:
    strands: tuple[Strand, ...]
    tail: float  # the chance of an arrowhead at its start
    head: float
    cost: float
    faintest: float

    @property
    def arrow(self) -> Arrow:
        return Arrow.NONE if self.head <= 0.5 else Arrow.BOTH if self.tail > 0.5 else Arrow.FORWARD

    def turned(self) -> "Route":
        return replace(
            self, strands=tuple(strand.back for strand in self.strands[::-1]), tail=self.head, head=self.tail
        )

    @property
    def start(self) -> Joint:
        return self.strands[0].start

    @property
    def end(self) -> Joint:
        return self.strands[-1].end

    @cached_property
    def path(self) -> Points:
        return np.concatenate([strand.path for strand in self.strands])

    def then(self, onward: "Route") -> "Route":
        """This plain line, turned if need be, carried on through a figure by another route."""
        first = self if self.end.figure is onward.start.figure else self.turned()
        return Route(
            first.strands + onward.strands,
            first.tail,
            onward.head,
            self.cost + onward.cost,
            min(self.faintest, onward.faintest),
        )

    @cached_property
    def box(self) -> Box:
        return Box(*self.path.min(axis=0).tolist(), *self.path.max(axis=0).tolist())


def find_routes(web: Web, maps: Maps, labels: list[Box]) -> list[Route]:
    finder = _Finder(web, maps, labels)
    candidates = sorted(
        (route for end in web.ends for route in finder.routes_from(end)), key=lambda route: route.cost
    )
    uses: Counter[Strand] = Counter()
    chosen = []
    for route in candidates:
        if not all(uses[strand] for strand in route.strands):
            chosen.append(route)
            uses.update(_both_ways(route))
    for route in chosen[::-1]:
        if all(uses[strand] > 1 for strand in route.strands):
            chosen.remove(route)
            uses.subtract(_both_ways(route))
    distinct: list[Route] = []
    for route in sorted(chosen, key=lambda route: (route.arrow == Arrow.NONE, route.cost)):
        if not any(_same_line(route, other, labels) for other in distinct):
            distinct.append(route)
    return _with_usual_heads(distinct + _implied(chosen, candidates))


def _same_line(route: Route, other: Route, labels: list[Box]) -> bool:
    """A flaw in the map can double a stretch of one line, and a block arrow has two sides."""
    if {route.start.figure, route.end.figure} != {other.start.figure, other.end.figure}:
        return False
    gaps = np.linalg.norm(route.path[::2, None] - other.path[None, ::2], axis=2).min(axis=1)
    opposed = route.arrow == other.arrow == Arrow.FORWARD and route.end.figure is not other.end.figure
    labelled = any(label.gap(route.box) < SAME_LINE for label in labels)
    return not opposed and float(np.percentile(gaps, 85)) < (SAME_LINE if labelled else WIDEST_BLOCK)


def _with_usual_heads(routes: list[Route]) -> list[Route]:
    """A diagram keeps to its habits, so a faint head is weighed by what the other lines have."""
    counts = Counter(route.arrow for route in routes)
    settled = []
    for route in routes:
        others = counts - Counter([route.arrow])
        none, forward, both = (
            others[arrow] + HABIT_DOUBT for arrow in (Arrow.NONE, Arrow.FORWARD, Arrow.BOTH)
        )
        leading = route if route.head >= route.tail else route.turned()
        head, tail = (
            _reweighed(leading.head, (forward + both) / none / 2),
            _reweighed(leading.tail, 2 * both / forward),
        )
        facing = replace(leading, head=head, tail=min(tail, head))
        settled.append(facing if head > 0.5 or leading is route else facing.turned())
    return settled


def _reweighed(chance: float, odds: float) -> float:
    odds = min(max(odds, 1 / STRONGEST_HABIT), STRONGEST_HABIT)
    return chance * odds / (chance * odds + 1 - chance)


def _both_ways(route: Route) -> list[Strand]:
    return [way for strand in route.strands for way in (strand, strand.back)]


def _implied(chosen: list[Route], candidates: list[Route]) -> list[Route]:
    """Where lines merge into a level or upright trunk and part again, every tail leads to every head."""
    turns = {turn for route in chosen if route.arrow == Arrow.FORWARD for turn in pairwise(route.strands)}
    return [
        route
        for route in candidates
        if len(route.strands) > 2
        and route.arrow == Arrow.FORWARD
        and route not in chosen
        and turns.issuperset(pairwise(route.strands))
        and all(np.abs(strand.heading).max() > 0.99 for strand in route.strands[1:-1])
    ]


class _Finder:
    def __init__(self, web: Web, maps: Maps, labels: list[Box]) -> None:
        covers = np.array([label.padded(5) for label in labels]).reshape(-1, 4)
        self.signs = {strand: _signs_of(strand, maps, covers) for strand in web.strands}
        headed = sum(self.signs[end.leaving[0].back].head > 0.5 for end in web.ends) / max(len(web.ends), 1)
        self.odd_ends = ODD_ENDS * (1 + (0.2 < headed < 0.55))  # dearer where one head to a line is the habit
        near = np.array([[0, 0], [3, 0], [-3, 0], [0, 3], [0, -3]])
        self.crossing = {
            joint: float(sigmoid(at(maps.quarter[Quarter.CROSSING], joint.point + near, 4)).max())
            * (len(joint.leaving) > 3)
            for joint in web.joints
        }

    def routes_from(self, start: Joint) -> list[Route]:
        """The cheapest to each other end, by Dijkstra's search."""
        order, first = count(), start.leaving[0]
        queue: list[tuple[float, int, tuple[Strand, ...]]] = [
            (self._travel_cost(first), next(order), (first,))
        ]
        found, seen = [], set()
        while queue:
            cost, _, strands = heapq.heappop(queue)
            last = strands[-1]
            if last in seen:
                continue
            seen.add(last)
            if len(last.end.leaving) == 1:
                found.append((strands, cost))
            for onward in last.end.leaving:
                dearer = cost + self._turn_cost(last, onward) + self._travel_cost(onward)
                if dearer < DEAREST and onward.back not in strands:
                    heapq.heappush(queue, (dearer, next(order), (*strands, onward)))
        among_arrows = any(
            self.signs[way].head > 0.5 for strands, _ in found for way in (strands[-1], first.back)
        )
        return [route for strands, cost in found if (route := self._route(strands, cost, among_arrows))]

    def _turn_cost(self, arriving: Strand, leaving: Strand) -> float:
        angle = math.acos(np.clip(-arriving.back.heading @ leaving.heading, -1, 1))
        cost = (angle / (math.pi / 2)) * (1 + TURN_AT_CROSSING * self.crossing[leaving.start])
        return cost + 4 * (angle > SHARPEST_TURN)

    def _travel_cost(self, strand: Strand) -> float:
        against_flow = max(-self.signs[strand].flow - 0.15, 0) * min(len(strand.path) / 20, 1)
        # An arrowhead that ends on another line is a one-way street.
        at_fork = (
            len(strand.start.leaving) > 1
            and len(strand.path) > 2 * HEAD_LENGTH
            and self.signs[strand].flow < 0
        )
        return AGAINST_FLOW * against_flow + AGAINST_HEAD * self.signs[strand.back].head * at_fork

    def _route(self, strands: tuple[Strand, ...], cost: float, among_arrows: bool) -> Route | None:
        first, last = strands[0], strands[-1]
        tail, head = self.signs[first.back].head, self.signs[last].head
        flow = np.average(
            [self.signs[strand].flow for strand in strands], weights=[len(strand.path) for strand in strands]
        )
        if max(tail, head) < 0.5 and abs(flow) > 0.4:
            midway = max(self.signs[strand].head_midway for strand in strands)
            tail, head = (tail, max(head, midway)) if flow > 0 else (max(tail, midway), head)
        if tail > 0.5 > head:
            return None  # the search from the other end finds it
        route = Route(strands, tail, head, cost, min(self.signs[strand].faintest for strand in strands))
        if len(strands) > 1:
            cost += self.odd_ends * (
                route.arrow == Arrow.BOTH or (route.arrow == Arrow.NONE and among_arrows)
            )
            cost += U_TURN * (route.arrow != Arrow.FORWARD and float(first.heading @ last.back.heading) > 0.7)
            cost += BACK_TO_ITSELF * (first.start.figure is last.end.figure)
            cost += LOOSE_END * ((not first.start.figure) + (not last.end.figure))
        return replace(route, cost=cost)


def _head_beyond(strand: Strand, maps: Maps) -> float:
    """A line that grazes into its node is cut off well before its tip."""
    figure = strand.end.figure
    if not figure or figure.is_frame:
        return 0.0
    ahead = strand.path[-1] - strand.back.heading * np.arange(1, 3 * HEAD_LENGTH)[:, None]
    on_line = zip(ahead, at(maps.line, ahead) > 0.3, strict=True)
    outside = [
        point for point, _ in takewhile(lambda pair: pair[1] and figure.depth(tuple(pair[0])) < 0, on_line)
    ]
    return (
        float(np.sort(at(maps.half[Half.HEAD], np.array(outside), 2))[-3:].mean())
        if len(outside) > 6
        else 0.0
    )


def _signs_of(strand: Strand, maps: Maps, covers: Points) -> Signs:
    """`covers` has a row for the box of each label, under which a line is hidden and not faint."""
    path = strand.path
    heads = at(maps.half[Half.HEAD], path, 2)
    flows = (at(maps.quarter[Quarter.FLOW], path, 4).T * tangents(path)).sum(axis=1)
    tip = np.concatenate([path[-3:], path[-1:] - strand.back.heading])
    head = float(at(maps.half[Half.HEAD], tip, 2).mean())
    if len(path) > 2.2 * HEAD_LENGTH:  # a head that stops short of its node is marked further back
        head = max(head, (head + 4 * float(np.sort(heads[-HEAD_LENGTH:])[-3:].mean())) / 5)
    head = max(head, _head_beyond(strand, maps))
    midway = float(heads[HEAD_LENGTH:-HEAD_LENGTH].max(initial=0))
    strength = at(maps.line, path) + at(maps.half[Half.FRAME], path, 2)
    near = covers[((covers[:, :2] < path.max(axis=0)) & (path.min(axis=0) < covers[:, 2:])).all(axis=1), None]
    strength[((near[..., :2] < path) & (path < near[..., 2:])).all(axis=2).any(axis=0)] = 1
    return Signs(head, midway, float(flows.mean()), float(np.sort(strength)[:6].mean()))
