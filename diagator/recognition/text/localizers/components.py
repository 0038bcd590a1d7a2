"""Connected components of ink, and the lines of text that they form."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.recognition.text.localizers.ink import LOCALIZER_EM, Grey
from diagator.recognition.text.strips import Line

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Values = NDArray[Any]

TALLEST = 2.0 * LOCALIZER_EM
LOWEST_LETTER = 0.3 * LOCALIZER_EM
# Whatever the script and the case, a line's ink lies about this far from its middle on average.
SPREAD_EMS = 0.16
DIGIT_EMS = 0.66  # digits and capitals are spread wider, so their height caps the estimate


@dataclass(frozen=True)
class Components:
    """Pixels of ink, each of which belongs to one numbered component."""

    x: Indices
    y: Indices
    strength: Floats
    owner: Indices
    boxes: Floats  # a row for each component: left, top, right, bottom

    @classmethod
    def of(cls, ink: Grey) -> "Components":
        y, x = np.divmod(np.flatnonzero(ink > 0), ink.shape[1])
        owner = cv2.connectedComponents(ink)[1][y, x].astype(np.intp) - 1
        pixels = np.stack([x, y, x + 1, y + 1], axis=1).astype(float)
        return cls(x, y, ink[y, x].astype(float), owner, _boxes_around(pixels, owner))

    def __len__(self) -> int:
        return len(self.boxes)

    @property
    def width(self) -> Floats:
        return self.boxes[:, 2] - self.boxes[:, 0]

    @property
    def height(self) -> Floats:
        return self.boxes[:, 3] - self.boxes[:, 1]

    @property
    def area(self) -> Floats:
        return np.bincount(self.owner, minlength=len(self)).astype(float)

    def total(self, values: Values) -> Floats:
        """Sums a value of each pixel over each component."""
        return np.bincount(self.owner, values, len(self)).astype(float)

    def mean(self, values: Values) -> Floats:
        """Averages a value of each pixel over each component, by the ink's strength."""
        return self.total(values * self.strength) / self.total(self.strength)

    def low_enough(self) -> "Components":
        return self.only(self.height <= TALLEST)

    def only(self, wanted: NDArray[np.bool_]) -> "Components":
        kept = wanted[self.owner]
        owner = (np.cumsum(wanted) - 1)[self.owner[kept]]
        return Components(self.x[kept], self.y[kept], self.strength[kept], owner, self.boxes[wanted])

    def joined(self, group: Indices) -> "Components":
        """The components that have the same number in `group` become one."""
        return Components(self.x, self.y, self.strength, group[self.owner], _boxes_around(self.boxes, group))

    def as_lines(self) -> list[Line]:
        """Each component as a line of text, measured by how its ink is spread."""
        middle = (self.boxes[:, 0] + self.boxes[:, 2]) / 2
        mean_x, mean_y = self.mean(self.x + 0.5), self.mean(self.y + 0.5)
        across, down = self.x + 0.5 - mean_x[self.owner], self.y + 0.5 - mean_y[self.owner]
        slope = self.mean(across * down) / np.maximum(self.mean(across**2), 1)
        # A capital at one end also tilts the ink, so only a clear rise along a long line counts.
        slope *= (self.width > 4 * LOCALIZER_EM) & (np.abs(slope) * self.width > 0.35 * LOCALIZER_EM)
        spread = self.mean(np.abs(down - across * slope[self.owner]))
        em = np.clip(spread / SPREAD_EMS, 1, self.height / DIGIT_EMS)
        level = mean_y + slope * (middle - mean_x) - 0.02 * em
        rows = np.stack([middle, level, self.width, em, np.arctan(slope)], axis=1).tolist()
        return [Line((x, y), length, size, angle) for x, y, length, size, angle in rows]


def rows_of(components: Components) -> Indices:
    """The row of each component. Letters join into words, and a second round joins words and split words."""
    words = _chains(components, 0.3)
    return _chains(components.joined(words), 0.75)[words]


def _chains(components: Components, gap_ems: float) -> Indices:
    """Numbers the chains of components that are near, aligned, and alike in size and strength."""
    left, top, right, bottom = components.boxes.T
    height, strength = components.height, components.mean(components.strength)
    a, b = _neighbours(left, (top + bottom) / 2)
    gap = np.maximum(left[a], left[b]) - np.minimum(right[a], right[b])
    shared = np.minimum(bottom[a], bottom[b]) - np.maximum(top[a], top[b])
    lower, taller = np.minimum(height[a], height[b]), np.maximum(height[a], height[b])
    linked = (gap <= gap_ems * np.maximum(taller, LOCALIZER_EM)) & (shared >= 0.5 * lower)
    linked &= taller >= LOWEST_LETTER
    # What is taller than a letter may be the circle round a label, or an arrow beside it.
    linked &= (taller <= 1.3 * LOCALIZER_EM) | (lower >= 0.6 * taller) & (gap > -0.4 * LOCALIZER_EM)
    linked &= np.abs(np.log(strength[a] / strength[b])) < 0.8
    return _components(len(components), a[linked], b[linked])


def _neighbours(left: Floats, level: Floats) -> tuple[Indices, Indices]:
    """Each box with the next few on its level. Two sets of bands, so that no border parts a pair."""
    firsts, seconds = [], []
    for shift in (0, 0.5):
        band = np.floor(level / LOCALIZER_EM + shift)
        order = np.lexsort((left, band))
        firsts += [order[:-step] for step in range(1, 7)]
        seconds += [order[step:] for step in range(1, 7)]
    return np.concatenate(firsts), np.concatenate(seconds)


def _components(count: int, a: Indices, b: Indices) -> Indices:
    """The connected components of a graph; SciPy has them, but is too slow to import."""
    root = np.arange(count)
    while (root[a] != root[b]).any():
        np.minimum.at(root, np.maximum(root[a], root[b]), np.minimum(root[a], root[b]))
        while (root[root] != root).any():
            root = root[root]
    return np.unique(root, return_inverse=True)[1]


def _boxes_around(boxes: Floats, group: Indices) -> Floats:
    sides = np.full((4, group.max(initial=-1) + 1), np.inf)
    sides[2:] = -np.inf
    for side, values, extreme in zip(sides, boxes.T, (np.minimum,) * 2 + (np.maximum,) * 2, strict=True):
        extreme.at(side, group, values)
    return sides.T
