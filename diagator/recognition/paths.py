"""Polylines as arrays of (x, y) points."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]


def distances_along(path: Points) -> NDArray[np.float64]:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])


def evenly(corners: ArrayLike) -> Points:
    """The same path with its points about one pixel apart, so that an index is a distance."""
    path = np.asarray(corners, float)
    along = distances_along(path)
    steps = np.linspace(0, along[-1], max(round(along[-1]) + 1, 2))
    return np.stack([np.interp(steps, along, path[:, 0]), np.interp(steps, along, path[:, 1])], axis=1)


def unit(vector: Points) -> Points:
    return vector / max(float(np.hypot(*vector)), 1e-9)


def tangents(path: Points, reach: int = 2) -> Points:
    index = np.arange(len(path))
    steps = path[np.minimum(index + reach, len(path) - 1)] - path[np.maximum(index - reach, 0)]
    return np.asarray(steps / np.maximum(np.hypot(*steps.T), 1e-9)[:, None])
