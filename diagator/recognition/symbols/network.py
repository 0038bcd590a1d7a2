"""Runs the symbol network, in tiles where the picture is large."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from diagator.recognition.runtime import MODELS, session
from diagator.recognition.symbols.channels import MARGIN, Half, Quarter, on_light_page
from diagator.recognition.text.strips import Line

STRIDE = 32
TILE = 1152
TILE_CONTEXT = 160

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Maps:
    """What the network saw and said. Its points are working pixels: scaled, and with the margin."""

    page: NDArray[np.uint8]
    scale: float
    line: Floats
    half: Floats
    quarter: Floats

    def to_picture(self, points: Points) -> Points:
        return (points - MARGIN) / self.scale

    def box_in_picture(self, box: Box) -> Box:
        return Box(*((side - MARGIN) / self.scale for side in box))

    def line_in_picture(self, line: Line) -> Line:
        x, y = line.centre
        return replace(line, centre=(x - MARGIN, y - MARGIN)).scaled(1 / self.scale)

    def working_line(self, line: Line) -> Line:
        x, y = line.scaled(self.scale).centre
        return replace(line.scaled(self.scale), centre=(x + MARGIN, y + MARGIN))

    @cached_property
    def grey(self) -> NDArray[np.uint8]:
        return np.asarray(cv2.cvtColor(self.page, cv2.COLOR_RGB2GRAY), np.uint8)


def at(layers: Floats | NDArray[np.uint8], points: Points, shrink: int = 1) -> Floats:
    """The values of a map, or of a stack of maps, at the points."""
    x, y = np.clip(points // shrink, 0, np.array(layers.shape[:-3:-1]) - 1).astype(np.intp).T
    return np.asarray(layers[..., y, x], np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


def look(pixels: NDArray[np.uint8], scale: float) -> Maps:
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    scaled = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    page = on_light_page(np.asarray(scaled))
    below, right = (-side % STRIDE for side in page.shape[:2])
    page = np.asarray(cv2.copyMakeBorder(page, 0, below, 0, right, cv2.BORDER_REPLICATE))
    height, width = page.shape[:2]
    fine = np.empty((4 + len(Half), height // 2, width // 2), np.float32)
    quarter = np.empty((Quarter.COUNT, height // 4, width // 4), np.float32)
    for (seen_y, kept_y), (seen_x, kept_x) in product(_tiles(height), _tiles(width)):
        ink = (255 - page[seen_y, seen_x]).transpose(2, 0, 1).astype(np.float32, order="C") / 255
        outputs = session(MODELS / "symbols.onnx").run(None, {"picture": ink[None]})
        for whole, tile, n in zip((fine, quarter), outputs, (2, 4), strict=True):
            kept = tile[0, :, _shrunk(kept_y, n, seen_y.start), _shrunk(kept_x, n, seen_x.start)]
            whole[:, _shrunk(kept_y, n), _shrunk(kept_x, n)] = sigmoid(kept) if whole is fine else kept
    line = fine[:4].reshape(2, 2, height // 2, width // 2).transpose(2, 0, 3, 1).reshape(height, width)
    return Maps(page, scale, line, fine[4:], quarter)


def averaged(maps: Maps, closer: Maps) -> Maps:
    """The mean of two looks, at the scale of the first."""
    zoom = closer.scale / maps.scale

    def shrunk(layer: Floats, n: int) -> Floats:
        shift = (1 - zoom) * (MARGIN / n - 0.5)  # the margin is not scaled
        source_of = np.array([[zoom, 0, shift], [0, zoom, shift]])
        size = [side // n for side in maps.line.shape[::-1]]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(layer, source_of, size, None, flags, cv2.BORDER_REPLICATE))

    half = np.stack([shrunk(layer, 2) for layer in closer.half])
    quarter = np.stack([shrunk(layer, 4) for layer in closer.quarter])
    quarter[Quarter.SIZE] -= np.log(zoom)
    quarter[Quarter.OFFSET] /= zoom
    return replace(
        maps,
        line=(maps.line + shrunk(closer.line, 1)) / 2,
        half=(maps.half + half) / 2,
        quarter=(maps.quarter + quarter) / 2,
    )


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Each stretch that the network sees, with the part of it that is kept."""
    count = -(-length // TILE)
    step = -(-length // (count * STRIDE)) * STRIDE
    for start in range(0, length, step):
        stop = min(start + step, length)
        yield slice(max(start - TILE_CONTEXT, 0), min(stop + TILE_CONTEXT, length)), slice(start, stop)


def _shrunk(stretch: slice, by: int, origin: int = 0) -> slice:
    return slice((stretch.start - origin) // by, (stretch.stop - origin) // by)
