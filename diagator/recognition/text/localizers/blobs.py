"""Locates text by its blobs: each is scored by its shape, and similar neighbours form superblobs.

docs/text-localization.md tells which choices are the paper's and which are ours.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from diagator.recognition.runtime import MODELS
from diagator.recognition.text.localizers import scales
from diagator.recognition.text.localizers.blob_features import Histograms, features_of
from diagator.recognition.text.localizers.candidates import Candidate
from diagator.recognition.text.localizers.components import LOWEST_LETTER, Components, Floats, rows_of
from diagator.recognition.text.localizers.ink import LOCALIZER_EM, Grey, binarized
from diagator.recognition.text.strips import Line

MODEL = MODELS / "blobs.npz"
LEAST_BLOB_POTENTIAL, LEAST_MARK_POTENTIAL = -8, -28  # potentials are logarithms
LEAST_AREA_RATIO = 0.1
LEAST_ODDS = -1.0  # a missed label costs more than a false alarm, which the reader rejects


def text_em(grey: Grey) -> float | None:
    """The usual em of the picture's text, or None where it has none."""
    return scales.usual_em(grey, _find)


def locate(grey: Grey, em: float | None = None) -> list[Line]:
    """The level lines of text, from the top down."""
    return scales.lines_in(grey, em, _find)


def _least_potential(count: Floats) -> Floats:
    """Like blobs side by side are seldom an accident, so the more there are, the less each must show."""
    return -20 + 10 / count


@dataclass(frozen=True)
class Verifier:
    """A perceptron with one hidden layer, which tells a lone letter from an arrowhead."""

    hidden_weights: Floats
    hidden_bias: Floats
    weights: Floats
    bias: Floats

    def log_odds(self, traits: Floats) -> Floats:
        return np.maximum(traits @ self.hidden_weights + self.hidden_bias, 0) @ self.weights + self.bias


def superblobs_in(grey: Grey, histograms: Histograms) -> list[tuple[Components, Floats]]:
    """For dark ink and then for light: the superblobs that may be text, and a row of traits for each."""
    gradient = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    summed_gradient = np.asarray(cv2.integral(gradient, sdepth=cv2.CV_64F), float)
    found = []
    for ink in binarized(grey):
        groups, members = _grouped(ink, histograms)
        shape = np.log(features_of(groups, ink) + 0.05)
        found.append(
            (groups, np.hstack([members, shape, _layout(groups), _surroundings(groups, summed_gradient)]))
        )
    return found


def _grouped(ink: Grey, histograms: Histograms) -> tuple[Components, Floats]:
    """The superblobs that pass the paper's tests, with the count, potential and evenness of their blobs."""
    blobs = Components.of(ink).low_enough()
    potentials = histograms.log_potentials(features_of(blobs, ink))
    # Dots, bars and operators look little like letters, yet they hold a line together.
    small = np.maximum(blobs.width, blobs.height) < LOCALIZER_EM
    wanted = potentials > np.where(small, LEAST_MARK_POTENTIAL, LEAST_BLOB_POTENTIAL)
    blobs, potentials = blobs.only(wanted), potentials[wanted]
    rows = rows_of(blobs)
    groups, count = blobs.joined(rows), np.bincount(rows).astype(float)
    potential = groups.mean(potentials[blobs.owner])
    likely = (potential > _least_potential(count)) & (groups.height >= LOWEST_LETTER)
    likely &= groups.area > LEAST_AREA_RATIO * groups.width * groups.height
    evenness = groups.mean(blobs.height[blobs.owner]) / groups.height
    return groups.only(likely), np.stack([np.log(count), potential / 10, evenness], axis=1)[likely]


def _layout(groups: Components) -> Floats:
    """The share of the ink in each cell of a grid over the box."""
    down, across = 5, 4
    left, top = groups.boxes[groups.owner, :2].T
    row = (groups.y + 0.5 - top) * down // groups.height[groups.owner]
    column = (groups.x + 0.5 - left) * across // groups.width[groups.owner]
    cell = ((groups.owner * down + row) * across + column).astype(int)
    ink = np.bincount(cell, groups.strength, len(groups) * down * across).reshape(-1, down * across)
    return np.asarray(np.sqrt(ink / ink.sum(axis=1, keepdims=True)))


def _surroundings(groups: Components, summed: Floats) -> Floats:
    """The ink's strength, and how sharp the picture is in the box and in two bands on each side of it."""
    left, top, right, bottom = groups.boxes.T
    areas = [(left, top, right, bottom)]
    for near, far in ((1, 4), (4, 9)):
        areas += [(left - far, top, left - near, bottom), (right + near, top, right + far, bottom)]
        areas += [(left, top - far, right, top - near), (left, bottom + near, right, bottom + far)]
    last_x, last_y = summed.shape[1] - 1, summed.shape[0] - 1
    x0, y0, x1, y1 = np.array(areas, int).T.clip(0, [[last_x], [last_y], [last_x], [last_y]]).swapaxes(0, 1)
    totals = summed[y1, x1] - summed[y0, x1] - summed[y1, x0] + summed[y0, x0]
    sharpness = totals / np.maximum((x1 - x0) * (y1 - y0), 1)
    strength = groups.mean(groups.strength)[:, None]
    return np.log(np.hstack([strength, sharpness / strength + 0.02]))


@cache
def _fitted() -> tuple[Histograms, Verifier]:
    with np.load(MODEL) as arrays:
        return (
            Histograms(arrays["edges"], arrays["log_ratios"]),
            Verifier(arrays["hidden_weights"], arrays["hidden_bias"], arrays["weights"], arrays["bias"]),
        )


def _find(grey: Grey) -> list[Candidate]:
    histograms, verifier = _fitted()
    found: list[Candidate] = []
    for groups, traits in superblobs_in(grey, histograms):
        odds = verifier.log_odds(traits) - LEAST_ODDS
        evidence = np.minimum(odds / 6, 1) * groups.width
        found += map(Candidate, groups.only(odds > 0).as_lines(), evidence[odds > 0].tolist())
    return found
