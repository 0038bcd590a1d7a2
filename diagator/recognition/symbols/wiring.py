"""The drawn lines as a web: strands that run between joints, which are forks or ends."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.recognition.paths import Points, evenly, unit
from diagator.recognition.symbols.channels import Half
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.symbols.network import Maps, at
from diagator.recognition.symbols.skeleton import strands_of, thinned

LINE_THRESHOLD = 0.55
CLEARANCE = 3  # lines are cut this far from an interior, so that two that meet at a node stay two
SPUR = 7  # a shorter dead end is a trace of thinning
ROUND_CORNER = 36
FAINT = 0.75
MEETING = 7.5  # from an interior
ARM = 10
BUBBLE = 30  # a shorter second way between two forks goes round a hole in the map
FORK_WIDTH = 7  # closer forks are one
LONGEST_GRAZE = 45  # two lines that cross at a shallow angle look like one for up to this far


@dataclass(eq=False)
class Joint:
    point: Points
    leaving: list["Strand"] = field(default_factory=list)
    figure: Figure | None = None  # on which the line ends here


@dataclass(eq=False)
class Strand:
    """One direction of a stretch of line. `back` is the other."""

    start: Joint
    end: Joint
    path: Points
    back: "Strand" = field(init=False, repr=False)

    @cached_property
    def heading(self) -> Points:
        """As it leaves its start, measured clear of the bend that thinning makes at a fork."""
        last = min(len(self.path) - 1, 13)
        return unit(self.path[last] - self.path[min(3, last // 3)])


class Web:
    def __init__(self) -> None:
        self.joints: list[Joint] = []

    @property
    def ends(self) -> list[Joint]:
        return [joint for joint in self.joints if len(joint.leaving) == 1]

    @property
    def strands(self) -> list[Strand]:
        """Both directions of each."""
        return [strand for joint in self.joints for strand in joint.leaving]

    def joint(self, point: Points) -> Joint:
        self.joints.append(Joint(point))
        return self.joints[-1]

    def join(self, start: Joint, end: Joint, path: Points) -> Strand:
        path = evenly(path)
        there, back = Strand(start, end, path), Strand(end, start, path[::-1])
        there.back, back.back = back, there
        start.leaving.append(there)
        end.leaving.append(back)
        return there

    def remove(self, strand: Strand) -> None:
        strand.start.leaving.remove(strand)
        strand.end.leaving.remove(strand.back)

    def split(self, strand: Strand, index: int) -> Joint:
        self.remove(strand)
        fork = self.joint(strand.path[index])
        self.join(strand.start, fork, strand.path[: index + 1])
        self.join(fork, strand.end, strand.path[index:])
        return fork

    def contract(self, strand: Strand) -> None:
        """Makes one joint of the strand's two."""
        self.remove(strand)
        kept, gone = strand.start, strand.end
        if kept is not gone:
            kept.point = (kept.point + gone.point) / 2
            for other in gone.leaving:
                other.start = other.back.end = kept
            kept.leaving += gone.leaving
            gone.leaving = []

    def smooth_out(self) -> None:
        """Makes one strand of any two that meet with no third."""
        for joint in self.joints:
            if len(joint.leaving) == 2 and joint.leaving[0].end is not joint:
                first, second = joint.leaving
                self.remove(first)
                self.remove(second)
                self.join(first.end, second.end, np.concatenate([first.back.path, second.path]))
        self.joints = [joint for joint in self.joints if joint.leaving]


def _line_skeleton(maps: Maps, figures: list[Figure], frames: list[Figure]) -> NDArray[np.bool_]:
    # Far from its ends, a line looks like a container's side. Where no container was found, it is a line.
    spare = maps.half[Half.FRAME].copy()
    for frame in frames:
        cv2.polylines(spare, [(frame.outline / 2).astype(np.int32)], True, 0, 9)
    lines = maps.line > LINE_THRESHOLD
    if spare.max() > 0.3:
        either = lines | (maps.line + cv2.resize(spare, lines.shape[::-1]) > LINE_THRESHOLD + 0.1)
        count, pieces = cv2.connectedComponents(either.view(np.uint8))
        lines = (np.bincount(pieces[lines], minlength=count) > 0)[pieces]
    skeleton = thinned(lines)
    nearness = np.zeros(skeleton.shape, np.uint8)
    for level, reach in ((1, CLEARANCE), (2, 1)):
        for figure in figures:
            cv2.fillConvexPoly(nearness, figure.outline.astype(np.int32), level)
            cv2.polylines(nearness, [figure.outline.astype(np.int32)], True, level, 2 * reach)
    # A straight stretch that comes close to a node without touching it is a line that passes by.
    y, x = np.nonzero(skeleton & (nearness > 0))
    stretches = cv2.connectedComponents((skeleton & (nearness > 0)).view(np.uint8))[1][y, x]
    counts = np.bincount(stretches)
    touches = np.bincount(stretches, nearness[y, x] == 2) > 0
    for stretch in np.flatnonzero(counts):
        own = stretches == stretch
        passes = (
            not touches[stretch]
            and counts[stretch] > 2 * CLEARANCE
            and np.linalg.eigvalsh(np.cov(x[own], y[own]))[0] < 0.5
        )
        skeleton[y[own], x[own]] = passes
    return skeleton


def _runs_along(path: Points, frame: Figure) -> bool:
    box = frame.box
    inset = np.array([box.width, box.height]) / 2 - np.abs(path - box.centre)  # from the nearest two sides
    on_side = np.abs(inset.min(axis=1)) < 4
    in_corner = (inset.min(axis=1) > 0) & (inset.sum(axis=1) < ROUND_CORNER)
    return len(path) > SPUR and float(on_side.mean()) > 0.3 and float((on_side | in_corner).mean()) > 0.75


def trace_web(maps: Maps, figures: list[Figure], frames: list[Figure]) -> Web:
    web = Web()
    joints: dict[bytes, Joint] = {}
    for path in strands_of(_line_skeleton(maps, figures, frames)):
        start, end = (
            joints.get(point.tobytes()) or joints.setdefault(point.tobytes(), web.joint(point))
            for point in path[[0, -1]]
        )
        is_bubble = len(path) < BUBBLE and (start is end or any(other.end is end for other in start.leaving))
        if not (is_bubble or any(_runs_along(path, frame) for frame in frames)):
            web.join(start, end, path)
    for end in web.ends:
        end.figure = figure_near(end.point, figures, CLEARANCE + 4)
    for end in web.ends:
        if end.leaving and _is_spur(end.leaving[0], maps):
            web.remove(end.leaving[0])
    web.smooth_out()
    _part_at_figures(web, figures)
    return web


def figure_near(point: Points, figures: list[Figure], reach: float) -> Figure | None:
    x, y = point
    near = (
        figure
        for figure in figures
        if figure.box.padded(reach).holds((x, y)) and figure.depth((x, y)) > -reach
    )
    return max(near, key=lambda figure: figure.depth((x, y)), default=None)


def _is_spur(strand: Strand, maps: Maps) -> bool:
    if not (strand.start.figure or strand.end.figure) and len(strand.path) < SPUR:
        return True
    return (
        len(strand.end.leaving) > 2
        and len(strand.path) < BUBBLE
        and at(maps.line, strand.path).mean() < FAINT
    )


def _met_at(joint: Joint, figures: list[Figure]) -> Figure | None:
    """The sharper the lines converge, the sooner they merge in the map."""
    headings = [strand.heading for strand in joint.leaving if len(strand.path) > 2 * MEETING]
    converge = len(headings) > 1 and np.hypot(*np.mean(headings, axis=0)) > 0.85
    if converge and (
        figure := figure_near(joint.point - MEETING * np.mean(headings, axis=0), figures, MEETING)
    ):
        return figure
    return figure_near(joint.point, figures, MEETING)


def _part_at_figures(web: Web, figures: list[Figure]) -> None:
    """Lines that meet just short of a node, in a V or a Y, each end on that node."""
    for strand in web.strands:
        if strand in strand.start.leaving and len(strand.path) > 4 * ARM:
            path = strand.path
            spans = np.hypot(*(path[2 * ARM :] - path[: -2 * ARM]).T)
            apex = ARM + int(spans.argmin())
            if spans.min() < 1.25 * ARM and figure_near(path[apex], figures, 2 * MEETING):
                web.split(strand, apex)
    for joint in list(web.joints):
        figure = _met_at(joint, figures) if len(joint.leaving) > 1 else None
        stems = [
            strand
            for strand in joint.leaving
            if figure and strand.end.figure is figure and len(strand.path) < 3 * MEETING
        ]
        if not figure or any(len(stem.path) > 5 for stem in stems):
            continue  # with a stem it is an ordinary fork
        for strand in list(joint.leaving):
            if strand in joint.leaving:
                web.remove(strand)
                if strand not in stems and (strand.end.figure or len(strand.path) > MEETING):
                    short = max(-figure.depth(tuple(joint.point)) - CLEARANCE, 0)
                    port = web.joint(joint.point - short * strand.heading)
                    port.figure = figure
                    web.join(port, strand.end, np.vstack([port.point, strand.path]))
    web.smooth_out()


def merge_forks(web: Web) -> None:
    for strand in sorted(web.strands, key=lambda strand: len(strand.path)):
        between_forks = (
            strand in strand.start.leaving and min(len(strand.start.leaving), len(strand.end.leaving)) > 2
        )
        if between_forks and (
            len(strand.path) <= FORK_WIDTH or (_is_graze(strand) and _is_graze(strand.back))
        ):
            web.contract(strand)
    web.smooth_out()


def _is_graze(strand: Strand) -> bool:
    onward = [other for other in strand.end.leaving if other is not strand.back]
    return (
        len(strand.path) < LONGEST_GRAZE
        and len(onward) == 2
        and all(other.heading @ strand.back.heading < -0.6 for other in onward)
    )
