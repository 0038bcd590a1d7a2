"""The outline of each shape, around the origin."""

from collections.abc import Callable

import numpy as np

from diagator.model.diagram import Shape
from diagator.recognition.paths import Points
from training.generator.scene import rectangle


def arc(
    centre: tuple[float, float], radii: tuple[float, float], start: float, end: float, steps: int = 12
) -> Points:
    angles = np.radians(np.linspace(start, end, steps))
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], axis=1) * radii + centre)


def ellipse(width: float, height: float) -> Points:
    return arc((0, 0), (width / 2, height / 2), 0, 360, 49)


def rounded(width: float, height: float, radius: float) -> Points:
    radius = min(radius, width / 2, height / 2)
    x, y = width / 2 - radius, height / 2 - radius
    centres = [(x, y), (-x, y), (-x, -y), (x, -y)]
    return np.concatenate([arc(c, (radius, radius), 90 * i, 90 * i + 90, 7) for i, c in enumerate(centres)])


def corners(*points: tuple[float, float]) -> Points:
    return np.array(points, float)


def _wave(x: float, y: float, depth: float) -> Points:
    along = np.linspace(1, -1, 20)
    return np.stack([along * x, y - depth - depth * np.sin(along * np.pi)], axis=1)


def cloud(x: float, y: float) -> Points:
    bumps = 0.85 + 0.15 * np.abs(np.sin(np.linspace(0, 7 * np.pi, 85)))
    return np.asarray(arc((0, 0), (x, y), 0, 360, 85) * bumps[:, None])


# Each outline takes half the width, half the height and the size of its slant or corner.
# The pair is how much wider and taller than its words the shape must be.
OUTLINES: dict[str, tuple[Shape, tuple[float, float], Callable[[float, float, float], Points]]] = {
    "rectangle": (Shape.RECTANGLE, (1, 1), lambda x, y, s: rectangle(2 * x, 2 * y)),
    "rounded": (Shape.ROUNDED, (1, 1), lambda x, y, s: rounded(2 * x, 2 * y, max(0.55 * s, 3.5))),
    "stadium": (Shape.ROUNDED, (1.15, 1), lambda x, y, s: rounded(2 * x, 2 * y, y)),
    "ellipse": (Shape.ELLIPSE, (1.25, 1.25), lambda x, y, s: ellipse(2 * x, 2 * y)),
    "diamond": (Shape.DIAMOND, (1.45, 1.7), lambda x, y, s: corners((0, -y), (x, 0), (0, y), (-x, 0))),
    "parallelogram": (
        Shape.PARALLELOGRAM,
        (1.3, 1),
        lambda x, y, s: corners((s - x, -y), (x, -y), (x - s, y), (-x, y)),
    ),
    "hexagon": (
        Shape.HEXAGON,
        (1.3, 1),
        lambda x, y, s: corners((s - x, -y), (x - s, -y), (x, 0), (x - s, y), (s - x, y), (-x, 0)),
    ),
    "cylinder": (
        Shape.CYLINDER,
        (1, 1.7),
        lambda x, y, s: np.concatenate(
            [arc((0, s / 2 - y), (x, s / 2), 180, 360), arc((0, y - s / 2), (x, s / 2), 0, 180)]
        ),
    ),
    "document": (
        Shape.DOCUMENT,
        (1, 1.4),
        lambda x, y, s: np.concatenate([corners((-x, -y), (x, -y)), _wave(x, y, s / 3)]),
    ),
    "note": (
        Shape.DOCUMENT,
        (1.1, 1.1),
        lambda x, y, s: corners((-x, -y), (x - s, -y), (x, s - y), (x, y), (-x, y)),
    ),
    "trapezoid": (Shape.OTHER, (1.3, 1), lambda x, y, s: corners((-x, -y), (x, -y), (x - s, y), (s - x, y))),
    "delay": (
        Shape.OTHER,
        (1.2, 1),
        lambda x, y, s: np.concatenate([corners((-x, y), (-x, -y)), arc((x - s, 0), (s, y), -90, 90)]),
    ),
    "pentagon": (
        Shape.OTHER,
        (1, 1.5),
        lambda x, y, s: corners((-x, -y), (x, -y), (x, y / 3), (0, y), (-x, y / 3)),
    ),
    "chevron": (
        Shape.OTHER,
        (1.4, 1),
        lambda x, y, s: corners((-x, -y), (x - s, -y), (x, 0), (x - s, y), (-x, y), (s - x, 0)),
    ),
    "cloud": (Shape.OTHER, (1.5, 1.7), lambda x, y, s: cloud(x, y)),
}
