"""A line of text, cut out level and at one size for the readers."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box, Point

# A strip holds Thai's stacked marks above and below. Its middle lies this far above the baseline.
STRIP_EMS = 1.7
MIDDLE_EMS = 0.33
MARGIN_EMS = 0.35
WIPED_EMS = 0.18
STROKE_EMS = 0.3  # wider than any letter's stroke

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Line:
    """Where a line of text lies. An em is the height of a capital letter divided by 0.7."""

    centre: Point
    length: float
    em: float
    angle: float = 0.0  # radians, clockwise from level
    bend: float = 0.0  # 1 / radius of an arc through the centre, positive where the ends hang down

    @cached_property
    def box(self) -> Box:
        """Tight, for layout."""
        return self._upright_box(self.length, 1.2 * self.em)

    @property
    def is_nearly_level(self) -> bool:
        return abs(self.angle) * self.length < 0.5 * self.em

    @property
    def strip_box(self) -> Box:
        """All that is read, with room for Thai's marks."""
        return self._upright_box(self.length + 2 * MARGIN_EMS * self.em, STRIP_EMS * self.em)

    def _upright_box(self, length: float, height: float) -> Box:
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        across, down = (length * cos + height * sin) / 2, (length * sin + height * cos) / 2
        x, y = self.centre
        straight = Box(x - across, y - down, x + across, y + down)
        if not self.bend:
            return straight
        xs, ys = self.places(np.linspace(-length / 2, length / 2, 9), np.array([[-height / 2], [height / 2]]))
        return Box(float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max()))

    def places(self, along: Floats, below: Floats) -> tuple[Floats, Floats]:
        """The x and y of points that are given from the line's centre, along it and below it."""
        if self.bend:
            turn, radius = along * self.bend, 1 / self.bend - below
            along, below = radius * np.sin(turn), 1 / self.bend - radius * np.cos(turn)
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.centre[0] + cos * along - sin * below, self.centre[1] + sin * along + cos * below

    def scaled(self, by: float) -> "Line":
        x, y = self.centre
        return Line((x * by, y * by), self.length * by, self.em * by, self.angle, self.bend / by)


def without_background(grey: NDArray[np.uint8], line: Line) -> list[tuple[NDArray[np.uint8], Line]]:
    """The thin dark strokes round the line, and the thin light ones, each with the line's place in them."""
    left, top, right, bottom = (max(round(side), 0) for side in line.strip_box.padded(line.em))
    crop, side = grey[top:bottom, left:right], 2 * round(STROKE_EMS * line.em / 2) + 1
    if not crop.size:
        return []
    kernel = np.ones((side, side), np.uint8)
    moved = replace(line, centre=(line.centre[0] - left, line.centre[1] - top))
    # As shares of the contrast that the background leaves room for.
    behind = [np.asarray(cv2.morphologyEx(one, cv2.MORPH_CLOSE, kernel)) for one in (crop, ~crop)]
    return [
        (np.asarray(255 * ((one + 1.0) / (back + 1.0)), np.uint8), moved)
        for one, back in zip((crop, ~crop), behind, strict=True)
    ]


def cut_bare_strip(grey: NDArray[np.uint8], line: Line, height: int) -> NDArray[np.float32]:
    """With its ends wiped, for readers that would take an outline there for a bracket."""
    strip = cut_strip(grey, line, height).clip(0)
    wiped = round(WIPED_EMS * height / STRIP_EMS)
    strip[:, :wiped] = strip[:, -wiped:] = 0
    return strip


def cut_strip(grey: NDArray[np.uint8], line: Line, height: int) -> NDArray[np.float32]:
    """The line as ink from 0 (the page) to 1, whatever its colours."""
    zoom = height / (STRIP_EMS * line.em)
    width = max(round((line.length + 2 * MARGIN_EMS * line.em) * zoom), 8)
    # Warping cannot average, so large text is cut at a multiple of the size and then reduced.
    multiple = max(round(1 / zoom), 1)
    step = 1 / (zoom * multiple)
    along, below = (
        (np.arange(side * multiple) + 0.5 - side * multiple / 2) * step for side in (width, height)
    )
    xs, ys = (place - 0.5 for place in line.places(along, below[:, None]))
    # OpenCV cannot remap a picture with a side past 32,767 pixels, so it gets only the part that is needed.
    top, left = (
        int(np.clip(at.min() - 2, 0, side - 1)) for at, side in zip((ys, xs), grey.shape, strict=True)
    )
    part = grey[top : max(int(ys.max()), top) + 4, left : max(int(xs.max()), left) + 4]
    across, down = (xs - left).astype(np.float32), (ys - top).astype(np.float32)
    large = cv2.remap(part, across, down, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    strip = cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)
    strip -= np.median(strip[height // 8 : -height // 8])
    core = strip[height // 3 : -height // 3, width // 8 : -width // 8]
    if (core**3).sum() < 0:
        strip *= -1
    ink: NDArray[np.float32] = np.clip(strip / max(float(core.max()), 16), -0.25, 1)
    return ink
