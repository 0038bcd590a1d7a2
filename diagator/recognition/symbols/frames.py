"""All that may be a container or a swimlane: rectangles and closed outlines in the network's frame map."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.paths import Points, evenly
from diagator.recognition.symbols.channels import Half
from diagator.recognition.symbols.network import Floats, Maps, at
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.symbols.regions import regions_of

FAINT = 0.25  # the least that the map must say
SHORTEST_SIDE = 12  # in the half-size map's pixels
MOST_RULES = 32
MOST_FRAMES = 80
NEAR = 6  # working pixels from a corner


@dataclass(frozen=True, eq=False)
class Frame(Symbol):
    signs: dict[str, float] = field(default_factory=dict)  # of being a container


def propose_frames(maps: Maps, symbols: list[Symbol]) -> list[Frame]:
    """The best drawn, of those that hold a symbol."""
    said = maps.half[Half.FRAME]
    if (said > FAINT).sum() < SHORTEST_SIDE:
        return []
    # The network takes stretches of a container's side for a line, so those count too, for less.
    drawn = np.maximum(said > FAINT, (maps.line[::2, ::2] > FAINT) / 2, dtype=np.float32)
    layers = np.stack([thickened(layer) for layer in (said, maps.line[::2, ::2], maps.contrast / 255)])
    shapes = [*_outlines(layers[0]), *((box, Symbol.corners_of(box)) for box in _rectangles(drawn))]
    held = [(box, outline) for box, outline in shapes if any(holds(box, symbol.box) for symbol in symbols)]
    frames = [_frame(box, outline, layers) for box, outline in held[:MOST_FRAMES]]
    return [frame for frame in frames if frame.certainty > FAINT / 2]


def thickened(marked: NDArray[np.floating]) -> Floats:
    """So that an outline with small breaks is one region."""
    return np.asarray(cv2.dilate(marked.astype(np.float32), np.ones((5, 5), np.uint8)), np.float32)


def holds(outer: Box, inner: Box) -> bool:
    return outer.area > inner.area and outer.overlap(inner) > 0.75 * inner.area


def _frame(box: Box, outline: Floats, layers: Floats) -> Frame:
    corners: Points = Symbol.corners_of(box).astype(float)
    onward, inward = np.roll(corners, -1, axis=0), np.sign(box.centre - corners)
    sides = np.array([at(layers, evenly(side), 2).mean(axis=1) for side in zip(corners, onward, strict=True)])
    # Both sides reach a square corner and neither a round one. A side that runs on past it is borrowed.
    within, beyond = (
        np.stack([at(layers, corners + sign * NEAR * inward * axis, 2) for axis in np.eye(2)])
        for sign in (1, -1)
    )
    along = at(layers, evenly(np.vstack([outline, outline[:1]])), 2)
    signs = {"corners": len(outline), "fullness": cv2.contourArea(outline) / box.area}
    for index, name in enumerate(("frame", "line", "ink")):
        signs |= {f"{name} side {rank}": cover for rank, cover in enumerate(np.sort(sides[:, index]))}
        signs |= {
            f"{name} along": along[index].mean(),
            f"{name} at corners": within[:, index].mean(),
            f"{name} open corner": np.ptp(within[:, index], axis=0).max(),
            f"{name} runs on": beyond[:, index].max(),
        }
    shape = Shape.RECTANGLE if len(outline) == len(corners) else Shape.ROUNDED
    return Frame(box, outline, shape, float(along[0].mean()), is_frame=True, signs=signs)


def _outlines(thick: Floats) -> Iterator[tuple[Box, Floats]]:
    """Round each connected stretch of the map, for containers with wide round corners."""
    for region in regions_of(thick, FAINT):
        box = region.box.padded(-NEAR)
        if min(box.width, box.height) > 2 * SHORTEST_SIDE:
            hull = cv2.convexHull(region.points.astype(np.float32))[:, 0] - box.centre
            shrink = [box.width / region.box.width, box.height / region.box.height]
            yield box, (hull * shrink + box.centre).astype(np.float32)


def _rules(marked: Floats) -> NDArray[np.intp]:
    """The rows on which level stretches lie."""
    lengths = cv2.erode(marked, np.ones((1, SHORTEST_SIDE), np.uint8)).sum(axis=1)
    smooth = np.convolve(lengths, [1, 2, 1], "same") + np.arange(len(lengths)) * 1e-6
    highest_near = np.lib.stride_tricks.sliding_window_view(np.pad(smooth, 2), 5).max(axis=1)
    peaks = np.flatnonzero((smooth == highest_near) & (lengths > 0))
    return np.sort(peaks[np.argsort(-lengths[peaks])[:MOST_RULES]])


def _rectangles(marked: Floats) -> list[Box]:
    """Those between the rules whose every side is partly marked, the best first."""
    rows, columns = _rules(marked), _rules(np.ascontiguousarray(marked.T))
    thick = thickened(marked)

    def cover(stretches: Floats, cuts: NDArray[np.intp]) -> Floats:
        """For each rule, and each pair of the cuts across it, the share between them that is marked."""
        sums, spans = stretches.cumsum(axis=1), cuts[None] - cuts[:, None]
        shares = (sums[:, None, cuts] - sums[:, cuts, None]) / np.maximum(spans, 1)
        return np.asarray(shares * (spans >= SHORTEST_SIDE), np.float32)

    level, upright = cover(thick[rows], columns), cover(thick.T[columns], rows).transpose(1, 2, 0)
    # By top, bottom, left and right.
    sides = np.broadcast_arrays(level[:, None], level[None], upright[..., None], upright[:, :, None])
    weakest = np.minimum(np.minimum(*sides[:2]), np.minimum(*sides[2:]))
    top, bottom, left, right = found = np.nonzero(weakest > FAINT)
    best = np.argsort(-weakest[found] - sum(side[found] for side in sides))[: 2 * MOST_FRAMES]
    boxes = np.stack([columns[left], rows[top], columns[right], rows[bottom]], axis=1)[best] * 2 + 1
    return [Box(*box) for box in boxes.tolist()]
