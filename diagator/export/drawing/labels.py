"""Finds a clear place for the words that belong to a line."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from diagator.export.drawing.arranged import Room
from diagator.export.drawing.scene import Style, TextBlock, Writing, point_along
from diagator.model.geometry import Box

_MOST_STOPS = 30  # along one line


class Labeller:
    def __init__(
        self, obstacles: Sequence[BaseGeometry], lines: Sequence[BaseGeometry], style: Style, room: Room
    ):
        self._obstacles, self._lines = shapely.STRtree(obstacles), shapely.STRtree(lines)
        self._style, self._room = style, room
        self._placed: list[shapely.Polygon] = []
        self._extent = Box(*shapely.total_bounds([*obstacles, *lines]))
        self.is_clear = True  # until words had to go where they touch something

    def keep(self, writing: Writing) -> Writing:
        self._placed.append(writing.area)
        self._extent = Box.around([self._extent, Box(*writing.area.bounds)])
        return writing

    def place(self, block: TextBlock, line: int, first: float, last: float, best: float) -> Writing:
        """Between two shares of the line's length: beside it if there is room, or else in a gap in it."""
        route, style = self._lines.geometries[line], self._style
        shares = np.linspace(first, last, _MOST_STOPS)
        before, here, after = (
            _complex(shapely.line_interpolate_point(route, np.clip(shares + step, 0, 1), normalized=True))
            for step in (-0.01, 0, 0.01)
        )
        normal = np.exp(1j * np.angle(after - before)) * -1j
        reach = abs(normal.real) * block.width / 2 + abs(normal.imag) * block.height / 2 + style.clearance
        beside = [
            here + side * normal * (reach + more * style.clearance)
            for more in (0.05, 0.5)
            for side in (1, -1)
        ]
        places = np.concatenate([*beside, here])
        is_gap = np.arange(len(places)) >= len(places) - len(here)
        half = complex(block.width, block.height) / 2
        low, high = places - half, places + half
        areas = shapely.box(low.real, low.imag, high.real, high.imag)
        own = shapely.distance(areas, route)
        faults = np.where(is_gap, 0, own < style.clearance).astype(float)
        np.add.at(faults, self._obstacles.query(areas, "dwithin", style.clearance)[0], 1)
        np.add.at(faults, shapely.STRtree(self._placed).query(areas, "dwithin", 1.4 * style.clearance)[0], 1)
        # Plainly nearer to its own line than to any other.
        area, other = self._lines.query(areas, "dwithin", own + style.clearance)
        np.add.at(faults, area[other != line], 1)
        extent = self._extent
        faults += (
            np.maximum(high.real, extent.right) - np.minimum(low.real, extent.left) > self._room[0] + 0.1
        )
        faults += (
            np.maximum(high.imag, extent.bottom) - np.minimum(low.imag, extent.top) > self._room[1] + 0.1
        )
        for end in (0, route.length):  # a gap leaves some line on both sides
            tip = point_along(route, end)
            faults += is_gap & (
                shapely.distance(areas, shapely.Point(tip.real, tip.imag)) < 4 * style.clearance
            )
        strays = np.round(abs(np.tile(shares, 5) - best), 3) + 0.01 * np.repeat(range(5), len(shares))
        chosen = int(np.argmin(10 * faults + 2 * is_gap + strays))
        self.is_clear &= not faults[chosen]
        return self.keep(Writing.around(complex(places[chosen]), block))


def _complex(points: NDArray[np.object_]) -> NDArray[np.complex128]:
    x, y = shapely.get_coordinates(points).T
    return np.asarray(x + 1j * y)
