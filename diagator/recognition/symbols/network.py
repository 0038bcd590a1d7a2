"""Runs the symbol network, in tiles where the picture is large."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from diagator.recognition.runtime import MODELS, session
from diagator.recognition.symbols.channels import MARGIN, Half, Quarter, on_light_page

STRIDE = 32
TILE = 1152
TILE_CONTEXT = 160

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Placement:
    """Leads between the picture's pixels and working pixels, which are scaled and have the margin."""

    scale: float

    def to_picture(self, points: Points) -> Points:
        return (points - MARGIN) / self.scale

    def to_working(self, points: ArrayLike) -> Points:
        return np.asarray(np.asarray(points, float) * self.scale + MARGIN)

    def box_in_picture(self, box: Box) -> Box:
        return box.shifted(-MARGIN, -MARGIN).scaled(1 / self.scale).rounded()

    def working_box(self, box: Box) -> Box:
        return box.scaled(self.scale).shifted(MARGIN, MARGIN)


@dataclass(frozen=True)
class Maps:
    """What the network saw and said, in working pixels."""

    page: NDArray[np.uint8]
    scale: float
    line: Floats
    half: Floats
    quarter: Floats
    texture: Floats  # the mean and the greatest of each coarse feature
    inverted: bool = False

    @property
    def placement(self) -> Placement:
        return Placement(self.scale)

    def colours_at(self, points: Points) -> Floats:
        """As the picture has them, with a row for each point."""
        colours = at(self.page.transpose(2, 0, 1), points).T
        return 255 - colours if self.inverted else colours

    @cached_property
    def grey(self) -> NDArray[np.uint8]:
        return np.asarray(cv2.cvtColor(self.page, cv2.COLOR_RGB2GRAY), np.uint8)

    @cached_property
    def contrast(self) -> NDArray[np.uint8]:
        """Between neighbouring pixels, at half size."""
        return np.asarray(
            cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))[::2, ::2], np.uint8
        )


def at(layers: Floats | NDArray[np.uint8], points: Points, shrink: int = 1) -> Floats:
    """The values of a map, or of a stack of maps, at the points."""
    last = layers.shape[-1] - 1, layers.shape[-2] - 1
    x, y = np.minimum(np.maximum(points // shrink, 0), last).astype(np.intp).T
    return np.asarray(layers[..., y, x], np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


def working_page(pixels: NDArray[np.uint8], scale: float) -> tuple[NDArray[np.uint8], bool]:
    """As the network sees it, and whether it was inverted."""
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    scaled = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    page, inverted = on_light_page(np.asarray(scaled))
    below, right = (-side % STRIDE for side in page.shape[:2])
    return np.asarray(cv2.copyMakeBorder(page, 0, below, 0, right, cv2.BORDER_REPLICATE)), inverted


def run_network(pixels: NDArray[np.uint8], scale: float) -> Maps:
    page, inverted = working_page(pixels, scale)
    height, width = page.shape[:2]
    fine = np.empty((4 + len(Half), height // 2, width // 2), np.float32)
    quarter = np.empty((Quarter.COUNT, height // 4, width // 4), np.float32)
    pooled = []
    for (seen_y, kept_y), (seen_x, kept_x) in product(_tiles(height), _tiles(width)):
        ink = (255 - page[seen_y, seen_x]).transpose(2, 0, 1).astype(np.float32, order="C") / 255
        *outputs, features = session(MODELS / "symbols.onnx").run(None, {"picture": ink[None]})
        pooled.append([features[0].mean(axis=(1, 2)), features[0].max(axis=(1, 2))])
        for whole, tile, n in zip((fine, quarter), outputs, (2, 4), strict=True):
            kept = tile[0, :, _shrunk(kept_y, n, seen_y.start), _shrunk(kept_x, n, seen_x.start)]
            whole[:, _shrunk(kept_y, n), _shrunk(kept_x, n)] = sigmoid(kept) if whole is fine else kept
    line = fine[:4].reshape(2, 2, height // 2, width // 2).transpose(2, 0, 3, 1).reshape(height, width)
    texture = np.concatenate([np.mean(pooled, axis=0)[0], np.max(pooled, axis=0)[1]])
    return Maps(page, scale, line, fine[4:], quarter, texture, inverted)


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Each stretch that the network sees, with the part of it that is kept."""
    count = -(-length // TILE)
    step = -(-length // (count * STRIDE)) * STRIDE
    for start in range(0, length, step):
        stop = min(start + step, length)
        yield slice(max(start - TILE_CONTEXT, 0), min(stop + TILE_CONTEXT, length)), slice(start, stop)


def _shrunk(stretch: slice, by: int, origin: int = 0) -> slice:
    return slice((stretch.start - origin) // by, (stretch.stop - origin) // by)
