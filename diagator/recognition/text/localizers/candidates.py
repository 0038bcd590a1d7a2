"""Turns what a localizer takes for text into one clean line for each line of the picture."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from diagator.recognition.text.localizers.ink import LOCALIZER_EM
from diagator.recognition.text.strips import Line

WIDEST_GAP_EMS = 1.1


class Candidate(NamedTuple):
    line: Line
    evidence: float  # about the line's length in pixels where the localizer is sure, and less where not


def as_lines(found: list[Candidate]) -> list[Line]:
    """From the top down."""
    lines = _mended(_evened([line for line, _ in without_overlaps(found)]))
    return sorted(lines, key=lambda line: line.centre[::-1])


def agreed_em(votes: list[tuple[float, float]]) -> float | None:
    """The mean of the heaviest cluster of (em, weight)."""
    if not votes:
        return None
    ems, weights = np.array(sorted(votes)).T
    first, last = np.searchsorted(ems, [ems / 1.28, ems * 1.28])
    totals = np.concatenate([[0], np.cumsum(weights)])
    best = np.argmax(totals[last] - totals[first])
    agreeing = slice(first[best], last[best])
    return float(np.average(ems[agreeing], weights=weights[agreeing]))


def without_overlaps(found: list[Candidate]) -> list[Candidate]:
    """Thai's marks and the gaps between letters look like weak lines on top of the real one."""
    found = sorted(found, key=lambda candidate: -candidate.evidence)
    lines = [line for line, _ in found]
    centres = np.array([line.centre for line in lines])
    lengths, ems = np.array([line.length for line in lines]), np.array([line.em for line in lines])
    covered = np.zeros(len(lines), bool)
    kept = []
    for index, line in enumerate(lines):
        if not covered[index]:
            kept.append(found[index])
            across, down = np.abs(centres - line.centre).T
            covered |= (across < np.maximum(lengths, line.length) / 2) & (
                down < 0.8 * np.maximum(ems, line.em)
            )
    return kept


def _evened(lines: list[Line]) -> list[Line]:
    """A few letters tell their em badly, so a line near the usual em is drawn towards it."""
    usual = agreed_em([(line.em, line.length) for line in lines]) or LOCALIZER_EM
    evened = []
    for line in lines:
        own = min(line.length / (12 * usual), 0.5) if 0.6 < line.em / usual < 1.4 else 0.8
        evened.append(replace(line, em=own * line.em + (1 - own) * usual))
    return evened


def _mended(lines: list[Line]) -> list[Line]:
    """Joins the parts of a line that a wide space, a lost letter or a tilt split."""
    lines = sorted(lines, key=lambda line: line.centre[0])
    levels = np.array([line.centre[1] for line in lines])
    mended: dict[int, Line] = {}
    for index, line in enumerate(lines):
        for earlier in np.flatnonzero(np.abs(levels[:index] - levels[index]) < 0.5 * line.em).tolist():
            if earlier in mended and _continues(mended[earlier], line):
                line = _joined(mended.pop(earlier), line)
        mended[index] = line
    return list(mended.values())


def _continues(first: Line, second: Line) -> bool:
    gap = second.centre[0] - first.centre[0] - (first.length + second.length) / 2
    return gap < WIDEST_GAP_EMS * min(first.em, second.em) and 0.7 < first.em / second.em < 1.4


def _joined(first: Line, second: Line) -> Line:
    left = min(line.centre[0] - line.length / 2 for line in (first, second))
    right = max(line.centre[0] + line.length / 2 for line in (first, second))
    parts = [(line.centre[1], line.em) for line in (first, second)]
    level, em = np.average(parts, axis=0, weights=[first.length, second.length]).tolist()
    across, down = np.subtract(second.centre, first.centre).tolist()
    both_long = min(first.length, second.length) > 4 * em
    angle = math.atan2(down, across) if both_long else max(first, second, key=lambda line: line.length).angle
    return Line(((left + right) / 2, level), right - left, em, angle)
