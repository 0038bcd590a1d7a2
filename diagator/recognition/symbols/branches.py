"""The drawn lines as a graph of their own: branches that run between junctions, which are forks or ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from diagator.recognition.paths import Points, evenly, tangents, unit
from diagator.recognition.symbols.channels import Half, Quarter
from diagator.recognition.symbols.line_ends import read_line_ends
from diagator.recognition.symbols.network import Floats, Maps, at, sigmoid, softmax
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.symbols.skeleton import branches_of, thinned

LINE_THRESHOLD = 0.45
CLEARANCE = 3  # lines are cut this far from an interior, so that two that meet at a node stay two
SPUR = 7  # a shorter dead end is a trace of thinning, and closer forks are one
ARM = 10  # over which a direction is measured
BUBBLE = 30  # a shorter second way between two forks goes round a hole in the map
LONGEST_GRAZE = 45  # two lines that cross at a shallow angle look like one for up to this far
MOST_BRANCHES = 5000  # more is a texture, and no diagram
CLOSE_UP_WEIGHT = 0.75
REACH = 24  # of an end, to what it may stop short of


class Along(IntEnum):
    """What the network says at each point of a branch."""

    LINE = 0
    HEAD = 1
    FRAME = 2
    TEXT = 3
    ARTWORK = 4
    LEADER = 5
    TIP = 6
    CROSSING = 7
    DASHED = 8
    FLOW = 9  # from -1, against the branch, to 1


@dataclass(eq=False)
class Junction:
    point: Points
    leaving: list["Branch"] = field(default_factory=list)

    @property
    def is_end(self) -> bool:
        return len(self.leaving) == 1


@dataclass(eq=False)
class Branch:
    """One direction of a stretch of line. `back` is the other."""

    start: Junction
    end: Junction
    path: Points
    back: "Branch" = field(init=False, repr=False)
    along: Floats = field(init=False, repr=False)  # a row for each of Along
    marks: Floats = field(init=False, repr=False)  # the chance of each of MARKS, at its end
    head_close_up: float = field(init=False, default=0.0)  # by a second network
    head_beyond: float = field(init=False, default=0.0)
    colour: Floats = field(init=False, repr=False)

    @cached_property
    def heading(self) -> Points:
        """As it leaves its start, measured clear of the bend that thinning makes at a fork."""
        last = min(len(self.path) - 1, CLEARANCE + ARM)
        return unit(self.path[last] - self.path[min(CLEARANCE, last // 3)])

    @cached_property
    def course(self) -> Points:
        """Its heading over a longer way."""
        return unit(self.path[min(len(self.path) - 1, LONGEST_GRAZE)] - self.path[0])

    @cached_property
    def means(self) -> list[float]:
        return list(self.along.mean(axis=1).tolist())

    @cached_property
    def arrival(self) -> list[float]:
        """The means over its last stretch."""
        return list(self.along[:, -min(ARM, len(self.path) // 2 + 1) :].mean(axis=1).tolist())

    @cached_property
    def head(self) -> float:
        """That it arrives with an arrowhead, which may lie short of where the branch ends, or past it."""
        last = self.along[Along.HEAD, -min(ARM + CLEARANCE, len(self.path) // 3 + 1) :]
        return max(float(np.sort(last)[-3:].mean()), self.head_beyond)


def trace(maps: Maps, lines: Floats, symbols: list[Symbol], frames: Sequence[Symbol]) -> list[Branch]:
    """Both directions of each branch of a full-size map, outside the symbols."""
    junctions: dict[bytes, Junction] = {}
    paths = branches_of(_skeleton(maps, lines, symbols, frames))
    for path in paths if len(paths) < MOST_BRANCHES else ():
        start, end = (junctions.setdefault(point.tobytes(), Junction(point)) for point in path[[0, -1]])
        if len(path) > BUBBLE or not (start is end or any(other.end is end for other in start.leaving)):
            _join(start, end, path)
    graph = list(junctions.values())
    near = shapely.STRtree([symbol.geometry for symbol in symbols])
    for junction in graph:
        if junction.is_end and len(junction.leaving[0].path) < SPUR:
            ends = shapely.points(junction.leaving[0].path[[0, -1]])
            if not near.query(ends, "dwithin", SPUR).size:
                _remove(junction.leaving[0])
    _smooth_out(graph)
    _merge_forks(graph)
    _smooth_out(graph)
    graph += _split_at_apexes(graph, near)
    graph += _split_at_tips(graph, maps) if not symbols else []
    branches = _branches(graph)
    _sample(branches, maps, lines)
    if symbols:
        _look_at_ends(branches, maps, near)
    return branches


def _branches(graph: list[Junction]) -> list[Branch]:
    return [branch for junction in graph for branch in junction.leaving]


def _skeleton(
    maps: Maps, lines: Floats, symbols: list[Symbol], frames: Sequence[Symbol]
) -> NDArray[np.bool_]:
    # Far from its ends, a line looks like a container's side. Where no container was found, it is a line.
    spare = maps.half[Half.FRAME].copy()
    cv2.polylines(spare, [(frame.outline / 2).astype(np.int32) for frame in frames], True, 0, ARM)
    drawn = lines > LINE_THRESHOLD
    if spare.max() > LINE_THRESHOLD / 2:
        either = lines + cv2.resize(spare, lines.shape[::-1]) > LINE_THRESHOLD
        count, pieces = cv2.connectedComponents(either.view(np.uint8))
        drawn = (np.bincount(pieces[drawn], minlength=count) > 0)[pieces]
    skeleton = thinned(drawn)
    nearness = np.zeros(skeleton.shape, np.uint8)
    for level, reach in ((1, CLEARANCE), (2, 1)):
        for symbol in symbols:
            cv2.fillConvexPoly(nearness, symbol.outline.astype(np.int32), level)
            cv2.polylines(nearness, [symbol.outline.astype(np.int32)], True, level, 2 * reach)
    # A straight stretch that comes close to a node without touching it is a line that passes by.
    close = skeleton & (nearness > 0)
    y, x = np.nonzero(close)
    stretches = cv2.connectedComponents(close.view(np.uint8))[1][y, x]
    counts, touches = np.bincount(stretches), np.bincount(stretches, nearness[y, x] == 2) > 0
    skeleton[close] = False
    for stretch in np.flatnonzero((counts > 2 * CLEARANCE) & ~touches):
        own = stretches == stretch
        skeleton[y[own], x[own]] = np.linalg.eigvalsh(np.cov(x[own], y[own]))[0] < 0.5
    return skeleton


def _join(start: Junction, end: Junction, path: Points) -> None:
    path = evenly(path)
    there, back = Branch(start, end, path), Branch(end, start, path[::-1])
    there.back, back.back = back, there
    start.leaving.append(there)
    end.leaving.append(back)


def _remove(branch: Branch) -> None:
    branch.start.leaving.remove(branch)
    branch.end.leaving.remove(branch.back)


def _split(branch: Branch, index: int) -> Junction:
    _remove(branch)
    middle = Junction(branch.path[index])
    _join(branch.start, middle, branch.path[: index + 1])
    _join(middle, branch.end, branch.path[index:])
    return middle


def _smooth_out(graph: list[Junction]) -> None:
    """Makes one branch of any two that meet with no third."""
    for junction in graph:
        if len(junction.leaving) == 2 and junction.leaving[0].end is not junction:
            first, second = junction.leaving
            _remove(first)
            _remove(second)
            _join(first.end, second.end, np.concatenate([first.back.path, second.path]))


def _merge_forks(graph: list[Junction]) -> None:
    for branch in sorted(_branches(graph), key=lambda branch: len(branch.path)):
        kept, gone = branch.start, branch.end
        between_forks = branch in kept.leaving and min(len(kept.leaving), len(gone.leaving)) > 2
        if between_forks and (len(branch.path) <= SPUR or (_is_graze(branch) and _is_graze(branch.back))):
            _remove(branch)
            if kept is not gone:
                kept.point = (kept.point + gone.point) / 2
                for other in gone.leaving:
                    other.start = other.back.end = kept
                kept.leaving, gone.leaving = kept.leaving + gone.leaving, []


def _is_graze(branch: Branch) -> bool:
    onward = [other for other in branch.end.leaving if other is not branch.back]
    return (
        len(branch.path) < LONGEST_GRAZE
        and len(onward) == 2
        and all(other.heading @ branch.back.heading < -0.6 for other in onward)
    )


def _split_at_apexes(graph: list[Junction], symbols: shapely.STRtree) -> list[Junction]:
    """Two lines that meet in a V beside a node may each end on it."""
    added, waiting = [], _branches(graph)
    while waiting:
        branch = waiting.pop()
        if branch in branch.start.leaving and len(path := branch.path) > 3 * ARM:
            spans = np.hypot(*(path[2 * ARM :] - path[: -2 * ARM]).T)
            sharp = np.flatnonzero(spans < 1.6 * ARM)
            which, near = symbols.query(shapely.points(path[sharp + ARM]), "dwithin", REACH)
            before, apex, after = (
                shapely.distance(shapely.points(path[sharp[which] + shift]), symbols.geometries[near])
                for shift in (0, ARM, 2 * ARM)
            )
            if len(aiming := sharp[which[apex < np.minimum(before, after)]]):
                added.append(_split(branch, ARM + int(aiming[spans[aiming].argmin()])))
                waiting += added[-1].leaving
    return added


def _split_at_tips(graph: list[Junction], maps: Maps) -> list[Junction]:
    """A leader may end on a stroke of the drawing, and seem to run on along it."""
    added, waiting = [], _branches(graph)
    while waiting:
        branch = waiting.pop()
        if branch in branch.start.leaving and len(branch.path) > 2 * ARM:
            tips = at(maps.half[Half.TIP], branch.path[ARM:-ARM], 2)
            if tips.max() > LINE_THRESHOLD:
                added.append(_split(branch, ARM + int(tips.argmax())))
                waiting += added[-1].leaving
    return added


def _sample(branches: list[Branch], maps: Maps, lines: Floats) -> None:
    halves = [Half.HEAD, Half.FRAME, Half.TEXT, Half.ARTWORK, Half.LEADER, Half.TIP]
    done = set()
    for branch in branches:
        if branch in done:
            continue
        back, path = branch.back, branch.path
        done.add(back)
        said = at(maps.quarter, path, 4)
        flow = (said[Quarter.FLOW].T * tangents(path)).sum(axis=1)
        flags = sigmoid(said[[Quarter.CROSSING, Quarter.DASHED]])
        branch.along = np.vstack(
            [at(lines, path), at(maps.half, path, 2)[halves], flags, flow], dtype=np.float32
        )
        back.along = branch.along[:, ::-1].copy()
        back.along[Along.FLOW] *= -1
        marks, reach = softmax(said[Quarter.MARK]), min(ARM + 1, len(path) // 2)
        branch.marks, back.marks = marks[:, -reach:].mean(axis=1), marks[:, :reach].mean(axis=1)
        colours = maps.colours_at(path)
        inkiest = colours[colours.min(axis=1).argsort()[: len(colours) // 3 + 1]]
        branch.colour = back.colour = np.median(inkiest, axis=0)


def _look_at_ends(branches: list[Branch], maps: Maps, symbols: shapely.STRtree) -> None:
    tips = [shapely.Point(branch.end.point) for branch in branches]
    beside = set(symbols.query(np.array(tips, object), "dwithin", REACH)[0].tolist())
    arriving = [branch for index, branch in enumerate(branches) if index in beside or branch.end.is_end]
    if not arriving:
        return
    aims = [(branch.path[-1], unit(branch.path[-1] - branch.path[-ARM - SPUR :][0])) for branch in arriving]
    for branch, (tip, pointing), head, marks in zip(
        arriving, aims, *read_line_ends(maps.page, aims), strict=True
    ):
        branch.head_close_up = float(head)
        branch.marks = CLOSE_UP_WEIGHT * marks + (1 - CLOSE_UP_WEIGHT) * branch.marks
        # A line that grazes into its node is cut off well before its tip.
        ahead = tip + np.outer(np.arange(1, LONGEST_GRAZE), pointing)
        drawn = np.logical_and.accumulate(at(maps.line, ahead) > at(maps.half[Half.INTERIOR], ahead, 2) + 0.1)
        if branch.end.is_end and drawn.sum() > SPUR:
            branch.head_beyond = float(np.sort(at(maps.half[Half.HEAD], ahead[drawn], 2))[-3:].mean())
