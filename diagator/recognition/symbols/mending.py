"""Leads each loose end of a line to what it points at: its other half, a node, a line or a container."""

import math
from itertools import combinations

import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.paths import Points, unit
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.symbols.wiring import FORK_WIDTH, Joint, Strand, Web, figure_near

LONGEST_GAP = 60
LONGEST_REACH = 22
LONGEST_AIM = 60
BESIDE = 16
FRAME_REACH = 6
LABEL_MARGIN = 5
TEXT_REACH = 36
SHORTEST_LINE = 9
MOST_LOOSE_ENDS = 400  # more is a photograph, not a diagram with gaps


def loose_ends(web: Web) -> list[Joint]:
    return [end for end in web.ends if not end.figure]


def _pointing(end: Joint) -> Points:
    path = end.leaving[0].path
    return unit(path[0] - path[min(len(path) - 1, 10)])


def mend(web: Web, figures: list[Figure], frames: list[Figure], labels: list[Box]) -> None:
    if len(loose_ends(web)) > MOST_LOOSE_ENDS:
        return
    for label in labels:
        _pass_behind(web, label.padded(LABEL_MARGIN), figures)
    _bridge_gaps(web, figures)
    for end in loose_ends(web):
        if len(end.leaving) == 1:
            _reach_out(web, end, figures, frames)
    for end in loose_ends(web):
        if end.leaving and len(end.leaving[0].path) < SHORTEST_LINE:
            web.remove(end.leaving[0])
    web.smooth_out()


def aim_at_figures(web: Web, figures: list[Figure]) -> None:
    """Some authors leave a wide gap. A long line means the node that it stops beside, or points at."""
    for end in loose_ends(web):
        reaches = np.arange(LONGEST_REACH, min(LONGEST_AIM, len(end.leaving[0].path) / 2.5), 4)
        if not len(reaches):
            continue  # too short a line to mean anything that far off
        ahead = end.point + _pointing(end) * reaches[:, None]
        aimed_at = (figure_near(point, figures, 3) for point in ahead)
        end.figure = figure_near(end.point, figures, BESIDE) or next(filter(None, aimed_at), None)


def reach_bare_text(web: Web, texts: list[Figure]) -> None:
    """Lines stop well short of bare text, or underline it."""
    for end in loose_ends(web):
        reaches = np.arange(-TEXT_REACH, TEXT_REACH, 4)
        along = list(zip(reaches, end.point + _pointing(end) * reaches[:, None], strict=True))
        others = [text for text in texts if text is not end.leaving[0].end.figure]
        misses = [min(0.3 * abs(reach) - text.depth((x, y)) for reach, (x, y) in along) for text in others]
        if misses and min(misses) < 0.45 * TEXT_REACH and len(end.leaving[0].path) > SHORTEST_LINE:
            end.figure = others[int(np.argmin(misses))]


def _pass_behind(web: Web, label: Box, figures: list[Figure]) -> None:
    """A label hides its line, which may even bend there. What the network drew under it is a guess."""
    hidden = [
        joint
        for joint in web.joints
        if joint.leaving and not joint.figure and label.holds(tuple(joint.point))
    ]
    if all(
        len(joint.leaving) > 2 and math.dist(joint.point, hidden[0].point) <= FORK_WIDTH for joint in hidden
    ):
        return  # one clean fork, which the routes will read
    cuts = [
        _cut_at_edge(web, strand, label)
        for joint in hidden
        for strand in list(joint.leaving)
        if strand in joint.leaving
    ]
    ports = [port for port in cuts if port]
    if pairs := _paired(ports):
        for joint in hidden:
            while joint.leaving:
                web.remove(joint.leaving[0])
        for first, second in pairs:
            web.join(first, second, np.array([first.point, second.point]))
    web.smooth_out()
    ends = [end for end in loose_ends(web) if label.holds(tuple(end.point))]
    if len(ports) == len(ends) == 1:
        ahead = ends[0].point + _pointing(ends[0]) * np.arange(0, max(label.width, label.height), 3)[:, None]
        beyond = (
            figure
            for x, y in ahead
            if label.holds((x, y))
            for figure in figures
            if figure.depth((x, y)) > -LABEL_MARGIN
        )
        ends[0].figure = next(
            (figure for figure in beyond if figure is not ends[0].leaving[0].end.figure), None
        )


def _cut_at_edge(web: Web, strand: Strand, label: Box) -> Joint | None:
    """A joint where the strand comes out from under the label, with its outward strand last."""
    outside = np.flatnonzero(
        (np.abs(strand.path - label.centre) > [label.width / 2, label.height / 2]).any(axis=1)
    )
    if len(strand.path) < 3 or not (
        len(outside) > 2 or (strand.end.figure and len(strand.start.leaving) == 1)
    ):
        return None
    return web.split(strand, int(np.clip(outside[0] if len(outside) else 1, 1, len(strand.path) - 2)))


def _paired(ports: list[Joint]) -> list[tuple[Joint, Joint]]:
    """Two belong together. Of more, those that face each other do; and if any is left over, none."""
    if len(ports) == 2:
        return [] if ports[0].leaving[-1].end is ports[1] else [(ports[0], ports[1])]

    def facing(pair: tuple[Joint, Joint]) -> float:
        first, second = pair
        return (
            float((second.leaving[-1].heading - first.leaving[-1].heading) @ unit(second.point - first.point))
            / 2
        )

    pairs, free = [], set(ports)
    for pair in sorted(combinations(ports, 2), key=facing, reverse=True):
        if free.issuperset(pair) and facing(pair) > 0.9:
            pairs.append(pair)
            free -= set(pair)
    return [] if free else pairs


def _bridge_gaps(web: Web, figures: list[Figure]) -> None:
    pointing = {end: _pointing(end) for end in loose_ends(web)}
    bridges = []
    for first, second in combinations(pointing, 2):
        step = second.point - first.point
        gap = float(np.hypot(*step))
        if gap < LONGEST_GAP and first.leaving[0].end is not second:
            facing = (pointing[first] - pointing[second]) @ unit(step) / 2
            blocked = any(figure.box.holds(tuple(first.point + step / 2)) for figure in figures) and gap > 12
            if facing > min(gap / 22, 0.9) - 0.1 * (gap < 8) and not blocked:
                bridges.append((gap * (2 - facing) ** 3, first, second))
    for _, first, second in sorted(bridges, key=lambda bridge: bridge[0]):
        if len(first.leaving) == len(second.leaving) == 1:
            web.join(first, second, np.array([first.point, second.point]))
    web.smooth_out()


def _reach_out(web: Web, end: Joint, figures: list[Figure], frames: list[Figure]) -> None:
    strand, pointing = end.leaving[0], _pointing(end)
    for frame in frames:
        if abs(frame.depth(tuple(end.point + 2 * pointing))) < FRAME_REACH / 2:
            end.figure = frame
    near = [figure for figure in figures if figure.box.padded(LONGEST_REACH + 5).holds(tuple(end.point))]
    others = [
        other
        for other in web.strands
        if other not in (strand, strand.back)
        and np.abs(other.path - end.point).max(axis=1).min() < LONGEST_REACH
    ]
    for reach in range(2, FRAME_REACH if end.figure else min(LONGEST_REACH, 2 * len(strand.path)), 2):
        probe = end.point + reach * pointing
        for figure in near:
            if figure.depth(tuple(probe)) > -5 and (figure is not strand.end.figure or len(strand.path) > 30):
                end.figure = figure
                return
        for other in others if not end.figure else ():
            distances = np.hypot(*(other.path - probe).T)
            if distances.min() < 3 and len(other.path) > 2:
                fork = web.split(other, int(np.clip(distances.argmin(), 1, len(other.path) - 2)))
                web.join(end, fork, np.array([end.point, fork.point]))
                return
    for frame in frames if not end.figure else ():
        if abs(frame.depth(tuple(end.point))) < FRAME_REACH:
            end.figure = frame
