"""Carries a drawn line on through its marks to the outlines that it joins."""

import numpy as np
from scipy.spatial import ConvexHull

from diagator.recognition.paths import Points
from training.rendering.renderers import Unusable

STEP = 4
LONGEST_MARK = 28  # in the SVG's units


class Outline:
    """Every shape that is asked for is convex."""

    def __init__(self, points: Points) -> None:
        self._sides = ConvexHull(points).equations
        self.box: list[float] = np.round([*points.min(axis=0), *points.max(axis=0)], 1).tolist()

    def gaps(self, points: Points) -> Points:
        """How far outside each point is; negative inside."""
        return np.asarray((points @ self._sides[:, :2].T + self._sides[:, 2]).max(axis=1))


def joining(line: Points, marks: list[Points], source: Outline, target: Outline, scale: float) -> Points:
    ends = line[[0, -1]]
    if source is not target and (source.gaps(ends) - target.gaps(ends)) @ [1, -1] > 0:
        line = line[::-1]
    line = _reaching(line, marks, target, scale)
    line = _reaching(line[::-1], marks, source, scale)[::-1]
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    stops = np.linspace(0, along[-1], max(round(along[-1] / STEP), 1) + 1)
    return np.column_stack([np.interp(stops, along, values) for values in line.T])


def _reaching(line: Points, marks: list[Points], outline: Outline, scale: float) -> Points:
    outside = np.flatnonzero(outline.gaps(line) > 0)
    if len(outside) < 2:
        raise Unusable("a line is hidden")
    line = line[: outside[-1] + 1]
    end, heading = line[-1], line[-1] - line[-2]
    # A mark may turn away from the line's last stretch, and is symmetric about its own axis.
    if marks and outline.gaps(line[-1:])[0] > 7 * scale:
        ahead = min((mark.mean(axis=0) - end for mark in marks), key=lambda offset: float(np.hypot(*offset)))
        if len(marks) <= 2 and 4 * scale < np.hypot(*ahead) < 16 * scale and ahead @ heading > 0:
            heading = ahead
    ray = end + np.arange(0, LONGEST_MARK * scale, 0.25)[:, None] * heading / max(np.hypot(*heading), 1e-6)
    gaps = outline.gaps(ray)
    if gaps.min() > 2 * scale:
        raise Unusable("a line misses its node")
    return np.vstack([line, ray[np.argmax(gaps <= max(gaps.min(), 0))]])
