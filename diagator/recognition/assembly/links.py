"""All that a line may do where a branch ends: stop at something, or step on to another branch."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from diagator.recognition.assembly.blocks import Pieces
from diagator.recognition.assembly.scoring import Asking, Features, ask, mean_of
from diagator.recognition.findings import Findings
from diagator.recognition.paths import unit
from diagator.recognition.symbols.branches import REACH, SPUR, Along, Branch
from diagator.recognition.symbols.nodes import Symbol

FARTHEST = 130  # that a line stops short of its node, or is hidden for
MOST_RIVALS = 4
LEEWAY = 0.35  # close ends need not face each other


class Stop(NamedTuple):
    """The branch arrives at the piece."""

    branch: Branch
    piece: Symbol


class Step(NamedTuple):
    """Through a junction, or over a gap."""

    arriving: Branch
    leaving: Branch

    @property
    def back(self) -> "Step":
        return Step(self.leaving.back, self.arriving.back)

    @property
    def gap(self) -> float:
        return math.dist(self.arriving.end.point, self.leaving.start.point)

    @property
    def straightness(self) -> float:
        return -float(self.arriving.back.heading @ self.leaving.heading)


class Reach(NamedTuple):
    gap: float
    miss: float  # of the line drawn on straight
    ahead: float  # how far on it meets the piece


@dataclass(frozen=True)
class Links:
    stops: dict[Stop, float]
    steps: dict[Step, float]
    reaches: dict[Stop, Reach]


def find_links(pieces: Pieces) -> Asking[Links]:
    branches = pieces.found.branches
    reaches, steps = _reaches(branches, pieces), propose_steps(branches)
    context = _Context(pieces, reaches, steps)
    stops = yield from ask("stop", reaches, context.describe_stop)
    chances = yield from ask("step", steps, lambda step: context.describe_step(step, stops))
    return Links(stops, {step: (chances[step] + chances[step.back]) / 2 for step in steps}, reaches)


def _reaches(branches: list[Branch], pieces: Pieces) -> dict[Stop, Reach]:
    if not (branches and pieces.all):
        return {}
    tips = np.array([branch.end.point for branch in branches])
    pointing = -np.array([branch.back.heading for branch in branches])
    points = np.asarray(shapely.points(tips))
    rays = np.asarray(shapely.linestrings(np.stack([tips, tips + FARTHEST * pointing], axis=1)))
    which, near = pieces.index.query(
        points, "dwithin", [FARTHEST if one.end.is_end else REACH for one in branches]
    )
    shapes = pieces.index.geometries[near]
    gaps, misses = (np.asarray(shapely.distance(some[which], shapes)) for some in (points, rays))
    ahead, hit = np.full(len(gaps), 2.0 * FARTHEST), misses == 0
    ahead[hit] = shapely.distance(points[which[hit]], shapely.intersection(rays[which[hit]], shapes[hit]))
    found: dict[Stop, Reach] = {}
    counts: Counter[Branch] = Counter()
    nearest: dict[Branch, float] = {}
    for row in np.argsort(gaps + misses).tolist():
        branch, reach = branches[which[row]], Reach(gaps[row], misses[row], ahead[row])
        touches = nearest.setdefault(branch, reach.gap) < SPUR
        if counts[branch] < MOST_RIVALS and not (touches and reach.gap > 2 * REACH):
            counts[branch] += 1
            found[Stop(branch, pieces.all[near[row]])] = reach
    return found


def propose_steps(branches: list[Branch]) -> list[Step]:
    """Each in both directions."""
    steps = [Step(one, onward) for one in branches for onward in one.end.leaving if onward is not one.back]
    starts = np.array([branch.start.point for branch in branches]).reshape(-1, 2)
    headings = np.array([branch.heading for branch in branches]).reshape(-1, 2)
    farthest = np.array([FARTHEST if branch.start.is_end else REACH for branch in branches])
    for arriving in (branch for branch in branches if branch.end.is_end):
        across = starts - arriving.end.point
        gaps = np.hypot(*across.T) + 1e-6
        facing = (across @ -arriving.back.heading + (across * headings).sum(axis=1)) / gaps / 2
        near = np.flatnonzero((gaps < farthest) & (facing > gaps / FARTHEST - LEEWAY))
        for index in near[np.argsort(gaps[near] * (2 - facing[near]) ** 2)][: MOST_RIVALS + 1].tolist():
            if (leaving := branches[index]) not in (
                arriving,
                arriving.back,
            ) and leaving.start is not arriving.start:
                steps += [Step(arriving, leaving), Step(arriving, leaving).back]
    return list(dict.fromkeys(steps))


def across_gap(step: Step, found: Findings) -> Features:
    first, second = step
    across = unit(second.start.point - first.end.point)
    return {
        "gap": step.gap,
        "straightness": step.straightness,
        "long straightness": -float(first.back.course @ second.course),
        "facing from": -float(first.back.heading @ across),
        "facing to": float(second.heading @ across),
    } | found.cover(np.linspace(first.end.point, second.start.point, 9), "gap ")


def _describe_arrival(branch: Branch, prefix: str) -> Features:
    described = {
        "length": len(branch.path),
        "arms": len(branch.end.leaving),
        "far arms": len(branch.start.leaving),
        "head": branch.head,
        "tail": branch.back.head,
        "marked": 1 - branch.marks[0],
        "far marked": 1 - branch.back.marks[0],
        "level": np.abs(branch.back.heading).max(),
        "flow": branch.means[Along.FLOW],
        "strength": branch.means[Along.LINE],
        "frame": branch.means[Along.FRAME],
        "leader": branch.means[Along.LEADER],
        "artwork": branch.means[Along.ARTWORK],
        "last flow": branch.arrival[Along.FLOW],
        "last text": branch.arrival[Along.TEXT],
        "last strength": branch.arrival[Along.LINE],
    }
    return {prefix + name: value for name, value in described.items()}


class _Context:
    """A candidate is judged among its rivals."""

    def __init__(self, pieces: Pieces, reaches: dict[Stop, Reach], steps: list[Step]) -> None:
        self.pieces, self.reaches = pieces, reaches
        self.stops_of: dict[Branch, list[Stop]] = defaultdict(list)
        self.steps_of: dict[Branch, list[Step]] = defaultdict(list)
        for stop in reaches:
            self.stops_of[stop.branch].append(stop)
        for step in steps:
            self.steps_of[step.arriving].append(step)
        first = [stops[0] for branch, stops in self.stops_of.items() if branch.end.is_end]
        self.aimed_at = Counter(stop.piece for stop in first)
        self.headed = mean_of(stop.branch.head for stop in first)
        self.square = mean_of(np.abs(stop.branch.back.course).max() for stop in first)
        self.arriving: dict[Symbol, list[Branch]] = defaultdict(list)
        for branch, piece in first:
            self.arriving[piece].append(branch)
        self.usual_gap = float(np.median([reaches[stop].gap for stop in first] or [0]))
        self.share_at_text = float(np.mean([pieces.describe(stop.piece)["is text"] for stop in first] or [0]))

    def describe_stop(self, stop: Stop) -> Features:
        branch, piece = stop
        reach, tip = self.reaches[stop], branch.end.point
        rivals = [self.reaches[other] for other in self.stops_of[branch] if other != stop]
        drawn = [
            self.reaches[other].gap
            for other in self.stops_of[branch]
            if other != stop and other.piece.certainty and not self.pieces.describe(other.piece)["is text"]
        ]
        onward = max(
            self.steps_of[branch], key=lambda step: step.straightness - step.gap / FARTHEST, default=None
        )
        behind = self.reaches.get(Stop(branch.back, piece))
        return {
            **reach._asdict(),
            "rank": self.stops_of[branch].index(stop),
            "rival gap": min((rival.gap for rival in rivals), default=FARTHEST) - reach.gap,
            "rival miss": min((rival.miss for rival in rivals), default=FARTHEST) - reach.miss,
            "rival ahead": min((rival.ahead for rival in rivals), default=2 * FARTHEST) - reach.ahead,
            "drawn rival gap": min(drawn, default=FARTHEST),
            "towards centre": -float(branch.back.heading @ unit(piece.box.centre - tip)),
            "gap at other end": behind.gap if behind else FARTHEST,
            "onward gap": onward.gap if onward else FARTHEST,
            "onward straightness": onward.straightness if onward else -1,
            "starts inside": piece.box.holds(tuple(branch.path[len(branch.path) // 2])),
            "aimed at": self.aimed_at[piece],
            **self._heads_round(piece),
            "usual headed": self.headed,
            "usual gap": self.usual_gap,
            "share at text": self.share_at_text,
            **self.pieces.found.cover(
                tip - np.outer(np.linspace(0, reach.gap, 5), branch.back.heading), "gap "
            ),
            **_describe_arrival(branch, "line "),
            **self.pieces.describe(piece),
        }

    def _heads_round(self, piece: Symbol) -> Features:
        """A label is entered by a plain line and left by an arrow; a node seldom is."""
        arriving = self.arriving[piece]
        return {
            "arrows in": sum(branch.head for branch in arriving),
            "arrows out": sum(branch.back.head for branch in arriving),
            "plain lines": sum(1 - max(branch.head, branch.back.head) for branch in arriving),
            "marks here": sum(1 - branch.marks[0] for branch in arriving),
            "marks there": sum(1 - branch.back.marks[0] for branch in arriving),
        }

    def _shared_piece(self, step: Step) -> float:
        """Where both ends touch one piece, which may be a label in a box: its relative height."""
        before, after = (self.stops_of[branch][:1] for branch in (step.arriving, step.leaving.back))
        shared = {stop.piece for stop in before} & {stop.piece for stop in after}
        return self.pieces.describe(shared.pop())["relative height"] if shared else -1

    def describe_step(self, step: Step, stops: dict[Stop, float]) -> Features:
        first, second = step
        described = across_gap(step, self.pieces.found) | {
            "usual headed": self.headed,
            "usually square": self.square,
            "same piece": self._shared_piece(step),
            "crossing": max(first.along[Along.CROSSING, -3:].max(), second.along[Along.CROSSING, :3].max()),
            "flows agree": first.means[Along.FLOW] * second.means[Along.FLOW],
            "last flows agree": -first.arrival[Along.FLOW] * second.back.arrival[Along.FLOW],
            "dashes differ": abs(first.means[Along.DASHED] - second.means[Along.DASHED]),
            "colours differ": np.abs(first.colour - second.colour).max(),
        }
        for prefix, own in (("from ", step), ("to ", step.back)):
            rivals = [other for other in self.steps_of[own.arriving] if other != own]
            described |= _describe_arrival(own.arriving, prefix) | {
                prefix + "rival straightness": max((other.straightness for other in rivals), default=-1),
                prefix + "rival gap": min((other.gap for other in rivals), default=FARTHEST) - step.gap,
                prefix + "stop": max((stops[stop] for stop in self.stops_of[own.arriving]), default=0),
            }
        return described
