"""All that was seen in a picture, before anything is joined up.

Every place here and in assembly/ is in working pixels: the picture scaled to the network's size of text,
with its margin. Only `Placement` leads back to the picture's own.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from diagator.recognition.symbols.branches import Branch, trace
from diagator.recognition.symbols.channels import Half
from diagator.recognition.symbols.frames import FAINT, Frame, propose_frames, thickened
from diagator.recognition.symbols.network import Floats, Maps, Placement, at
from diagator.recognition.symbols.nodes import CLEAR, Symbol
from diagator.recognition.symbols.regions import regions_of
from diagator.recognition.symbols.stray_ink import inked, stray_ink
from diagator.recognition.text.phrases import Phrase

COVERS = ("line", "interior", "text", "artwork", "leader", "stroke", "ink")
SHORTEST_LIFELINE = 40
BLACK_STROKE = 140  # grey levels below its surroundings


@dataclass(frozen=True)
class Findings:
    placement: Placement
    size: tuple[int, int]
    symbols: list[Symbol]
    frames: list[Frame]  # all that may be one
    lifelines: list[Box]
    outlines: list[Box]  # of all that looks like a container, whatever it holds
    branches: list[Branch]
    leaders: list[Branch]  # traced from the lines and the leader lines together
    phrases: list[Phrase]
    stray_ink: list[Box]
    covers: NDArray[np.uint8]  # a half-size map for each of COVERS
    texture: Floats  # the network's coarse features, pooled
    witness: Floats  # the GLCM-contrast SVM's decision for each phrase

    def cover(self, points: Points, prefix: str = "") -> dict[str, float]:
        """How much of each of COVERS lies at the points."""
        shares = at(self.covers, points, 2).mean(axis=1) / 255
        return {prefix + name: share for name, share in zip(COVERS, shares.tolist(), strict=True)}

    def profile(self, name: str, points: Points) -> Floats:
        return at(self.covers[COVERS.index(name)], points, 2) / np.float32(255)


def findings_from(maps: Maps, symbols: list[Symbol], phrases: list[Phrase], witness: Floats) -> Findings:
    centres = [phrase.box.centre for phrase in phrases]
    # A faint shape with no words may be a space that lines happen to enclose, so lines are not cut at it.
    solid = [
        symbol
        for symbol in symbols
        if symbol.certainty * symbol.solidity > CLEAR - 0.1
        or (symbol.certainty and any(map(symbol.holds, centres)))
    ]
    frames = propose_frames(maps, symbols)
    clear_frames = [frame for frame in frames if frame.certainty > 1 - FAINT]
    half, has_leaders = maps.half, (maps.half[Half.LEADER] > 0.5).sum() > SHORTEST_LIFELINE / 2
    either = cv2.resize(half[Half.LEADER], maps.line.shape[::-1]) + maps.line if has_leaders else None
    line = cv2.dilate(maps.line, np.ones((3, 3), np.uint8))[::2, ::2]
    ink = inked(maps)
    thin = cv2.morphologyEx(maps.grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    stroke = np.minimum(cv2.dilate(thin, np.ones((3, 3), np.uint8))[::2, ::2] / np.float32(BLACK_STROKE), 1)
    covers = np.stack([line, *half[[Half.INTERIOR, Half.TEXT, Half.ARTWORK, Half.LEADER]], stroke, ink])
    return Findings(
        maps.placement,
        (maps.line.shape[1], maps.line.shape[0]),
        [symbol for symbol in symbols if symbol.shape != Shape.TEXT],
        frames,
        [one.box for one in regions_of(half[Half.LIFELINE], FAINT) if one.box.height > SHORTEST_LIFELINE],
        [one.box for one in regions_of(thickened(half[Half.FRAME]), FAINT)],
        trace(maps, maps.line, solid, clear_frames),
        [] if either is None else trace(maps, np.minimum(either, 1), [], clear_frames),
        phrases,
        stray_ink(maps, symbols, [phrase.seen.line.strip_box for phrase in phrases]),
        (255 * covers).astype(np.uint8),
        maps.texture,
        witness,
    )
