"""Which node or line lies at a place, asked of thousands at once."""

from itertools import pairwise

import numpy as np

from diagator.model.diagram import Node
from diagator.model.geometry import Box, Point


class Places:
    """Answers questions about thousands of boxes at once."""

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes
        self._sides = np.array([node.box for node in nodes], float).reshape(-1, 4).T
        self._is_container = np.array([bool(node.members) for node in nodes], bool)
        self._areas = (self._sides[2] - self._sides[0]) * (self._sides[3] - self._sides[1])

    def around(self, box: Box) -> Node | None:
        """The smallest node that is larger than the box and holds nearly all of it."""
        left, top, right, bottom = self._sides
        across = (np.minimum(right, box.right) - np.maximum(left, box.left)).clip(0)
        down = (np.minimum(bottom, box.bottom) - np.maximum(top, box.top)).clip(0)
        holds = (across * down > 0.85 * box.area) & (self._areas > box.area * 1.001)
        return self._least(np.where(holds, self._areas, np.inf))

    def touched(self, x: float, y: float, reach: float) -> Node | None:
        """The node that a line's end touches. A container is touched only at its outline."""
        left, top, right, bottom = self._sides
        across, down = np.maximum(left - x, x - right), np.maximum(top - y, y - bottom)
        outside, depth = np.hypot(across.clip(0), down.clip(0)), -np.maximum(across, down).clip(max=0)
        distance = outside + np.where(self._is_container, depth + reach / 2, 0)
        return self._least(np.where(distance <= reach, distance, np.inf))

    def _least(self, costs: np.ndarray) -> Node | None:
        return self._nodes[int(costs.argmin())] if np.isfinite(costs).any() else None


class Segments:
    def __init__(self, paths: list[tuple[Point, ...]]) -> None:
        pieces = [(n, *start, *end) for n, path in enumerate(paths) for start, end in pairwise(path)]
        table = np.array(pieces, float).reshape(-1, 5)
        self._owners, self._starts, self._steps = table[:, 0], table[:, 1:3], table[:, 3:] - table[:, 1:3]

    def near(self, box: Box, reach: float) -> list[tuple[float, int]]:
        """The distance and the path of the few segments that are nearest to the box, and within reach."""
        offsets = np.array(box.centre) - self._starts
        along = ((offsets * self._steps).sum(axis=1) / (self._steps**2).sum(axis=1).clip(1e-9)).clip(0, 1)
        apart = np.abs(offsets - along[:, None] * self._steps)
        gaps = np.hypot(*(apart - (box.width / 2, box.height / 2)).clip(0).T)
        close = np.flatnonzero(gaps <= reach)
        distances = gaps[close] + np.hypot(*apart[close].T) / 4  # the middle settles a tie
        return [(float(distances[n]), int(self._owners[close[n]])) for n in distances.argsort()[:8]]
