"""Locates text by its texture: an SVM classifies blocks, and the smoothed result picks the ink of text.

docs/text-localization.md tells which choices are the paper's and which are ours.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box
from diagator.recognition.runtime import MODELS
from diagator.recognition.text.localizers import scales
from diagator.recognition.text.localizers.candidates import Candidate
from diagator.recognition.text.localizers.components import (
    LOWEST_LETTER,
    TALLEST,
    Components,
    Indices,
    rows_of,
)
from diagator.recognition.text.localizers.glcm_features import Singles, blocks_at, features_of
from diagator.recognition.text.localizers.ink import FAINTEST, LOCALIZER_EM, Grey, binarized
from diagator.recognition.text.strips import Line

if TYPE_CHECKING:
    from sklearn.svm import SVC

MODEL = MODELS / "glcm.npz"
STRIDE = 4
WITNESS_STEP = 12
MOST_WITNESS_BLOCKS = 900
BATCH = 200  # blocks; so many stay in the processor's cache
# Decisions of the SVM, whose margin lies at -1 and 1.
LEAST_FOR_LARGE_PIECE = -0.3
LEAST_FOR_CUT_INK = 0.6
LEAST_FOR_LINE = -0.4
CUT_INK_PENALTY = 1.3  # a hollow arrowhead at the end of its line also looks like a letter
BAR_PENALTY = 1.0  # a lone upright bar is more often part of a dashed line than an I
LOWEST_LONE_LETTER = 0.45 * LOCALIZER_EM


def locate(grey: Grey, em: float | None = None) -> list[Line]:
    """The level lines of text, from the top down."""
    return scales.lines_in(grey, em, _find)


@dataclass(frozen=True)
class Svm:
    """An RBF support vector machine. The square root of gamma is folded into `transform`."""

    mean: Singles
    transform: Singles
    vectors: Singles
    weights: Singles
    bias: Singles

    @classmethod
    def of(cls, svc: "SVC", mean: Singles, transform: Singles) -> "Svm":
        """The arrays of a classifier that was fitted on `(features - mean) @ transform`."""
        root = np.sqrt(svc.gamma)
        parts = mean, transform * root, svc.support_vectors_ * root, svc.dual_coef_[0], svc.intercept_
        return cls(*(np.asarray(part, np.float32) for part in parts))

    def decide(self, features: Singles) -> Singles:
        """Above zero for text."""
        points = (features - self.mean) @ self.transform
        closeness = (2 * points) @ self.vectors.T
        closeness -= np.einsum("ij,ij->i", points, points)[:, None]
        closeness -= np.einsum("ij,ij->i", self.vectors, self.vectors)
        # Without a floor, far vectors give subnormal numbers, which are many times slower.
        return np.asarray(
            np.exp(np.maximum(closeness, -40, out=closeness), out=closeness) @ self.weights + self.bias
        )


@cache
def _fitted() -> Svm:
    with np.load(MODEL) as arrays:
        return Svm(**arrays)


@dataclass(frozen=True)
class Witness:
    """A second opinion on where a whole page has text: the SVM's decision on a coarse lattice."""

    step: int
    decisions: Singles  # NaN where there is no ink

    @classmethod
    def of(cls, grey: Grey, contrast: Grey) -> "Witness":
        """`contrast` is at half size. A busy page gets a coarser lattice, so that the cost is bounded."""
        step = WITNESS_STEP
        while np.count_nonzero(inked := _inked(contrast, step // 2)) > MOST_WITNESS_BLOCKS:
            step += STRIDE
        rows, columns = np.nonzero(inked)
        decisions = np.full(inked.shape, np.nan, np.float32)
        decisions[rows, columns] = _decisions(grey, columns * step + step // 2, rows * step + step // 2)
        return cls(step, decisions.clip(-1.5, 1.5))

    def at(self, box: Box) -> float:
        """Above zero for text."""
        left, top, right, bottom = (max(int(side // self.step), 0) for side in box.padded(-2))
        said = self.decisions[top : bottom + 1, left : right + 1]
        return float(np.nansum(said) / max(np.isfinite(said).sum(), 1))


def _inked(contrast: Grey, cell: int) -> NDArray[np.bool_]:
    return np.asarray(cv2.blur(contrast, (cell, cell))[cell // 2 :: cell, cell // 2 :: cell] > 2 * FAINTEST)


def _decisions(grey: Grey, x: Indices, y: Indices) -> Singles:
    blocks = blocks_at(grey, x, y)
    batches = (blocks[start : start + BATCH] for start in range(0, len(blocks), BATCH))
    return np.concatenate(
        [np.empty(0, np.float32), *(_fitted().decide(features_of(batch)) for batch in batches)]
    )


def cell_middle(cell: Indices) -> Indices:
    return cell * STRIDE + STRIDE // 2


def _text_map(grey: Grey, inks: list[Components]) -> Singles:
    """The SVM's smoothed decision for each cell of STRIDE pixels. Only cells with ink are classified."""
    inked = np.zeros([-(-side // STRIDE) for side in grey.shape], bool)
    for ink in inks:
        inked[ink.y // STRIDE, ink.x // STRIDE] = True
    rows, columns = np.nonzero(inked)
    decisions = np.zeros(inked.shape, np.float32)
    decisions[rows, columns] = _decisions(grey, cell_middle(columns), cell_middle(rows))
    return smoothed(decisions.clip(-1.5, 1.5), inked)


def smoothed(decisions: Singles, inked: NDArray[np.bool_]) -> Singles:
    """Opening, closing and a Gaussian blur, in which the cells without ink take no part."""
    square = np.ones((2, 2), np.uint8)
    for first, second in ((cv2.erode, cv2.dilate), (cv2.dilate, cv2.erode)):
        for operation, anchor in ((first, (0, 0)), (second, (1, 1))):
            neutral = np.float32(np.inf if operation is cv2.erode else -np.inf)
            decisions = np.asarray(operation(np.where(inked, decisions, neutral), square, anchor=anchor))
    total, weight = (
        cv2.GaussianBlur(np.where(inked, part, np.float32(0)), (5, 5), 1.2)
        for part in (decisions, np.float32(1))
    )
    return np.asarray(total / np.maximum(weight, 1e-6))


def _find(grey: Grey) -> list[Candidate]:
    inks = [Components.of(ink) for ink in binarized(grey)]
    if not any(inks):
        return []
    cells = _text_map(grey, inks)
    return [candidate for components in inks for candidate in _snapped(components, cells, grey.shape)]


def _snapped(components: Components, cells: Singles, shape: tuple[int, ...]) -> list[Candidate]:
    """Lines of whole components of ink, with the letters that touch a connector cut loose from it."""
    decisions = cells[components.y // STRIDE, components.x // STRIDE]
    small = np.maximum(components.width, components.height) < LOCALIZER_EM
    whole = (small | (components.height <= TALLEST) & (components.mean(decisions) > LEAST_FOR_LARGE_PIECE))[
        components.owner
    ]
    ink, support = np.zeros(shape, np.uint8), np.zeros(shape, np.float32)
    ink[components.y, components.x] = components.strength * (whole | (decisions > LEAST_FOR_CUT_INK))
    support[components.y, components.x] = decisions - CUT_INK_PENALTY * ~whole - LEAST_FOR_LINE
    letters = Components.of(ink).low_enough()
    rows = letters.joined(rows_of(letters))
    score = rows.mean(support[rows.y, rows.x])
    bar = (rows.width < 0.4 * LOCALIZER_EM) & (rows.area > 0.8 * rows.width * rows.height)
    lowest = np.where(rows.width > LOCALIZER_EM, LOWEST_LETTER, LOWEST_LONE_LETTER)
    is_text = (score > BAR_PENALTY * bar) & (rows.height > lowest)
    # The pale gaps between dark letters lie in the same blocks, so stronger ink must count for more.
    evidence = score * rows.width * np.sqrt(rows.mean(rows.strength) / 255)
    return list(map(Candidate, rows.only(is_text).as_lines(), evidence[is_text].tolist()))
