"""The 15 geometric features of a blob, and the Naive Bayes ratio of their histograms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from diagator.recognition.text.localizers.components import Components, Floats, Indices
from diagator.recognition.text.localizers.ink import Grey

LONG_ASPECT = 0.35
FEATURES = (
    "width",
    "height",
    "area",
    "aspect ratio",
    "area ratio",
    "x moment",
    "y moment",
    "slant",
    "x moment over width squared",
    "y moment over height squared",
    "perimeter",
    "perimeter over area",
    "perimeter over the box's",
    "strokes across a row",
    "strokes down a column",
)


def features_of(blobs: Components, ink: Grey) -> Floats:
    """A row for each blob, in the order of FEATURES."""
    width, height, area = blobs.width, blobs.height, blobs.area
    across = blobs.x - (blobs.total(blobs.x.astype(float)) / area)[blobs.owner]
    down = blobs.y - (blobs.total(blobs.y.astype(float)) / area)[blobs.owner]
    # A pixel is a square, whose own second moment is 1/12.
    xx, yy = blobs.total(across**2) / area + 1 / 12, blobs.total(down**2) / area + 1 / 12
    slant = np.abs(blobs.total(across * down)) / area / np.sqrt(xx * yy)
    row_runs = blobs.total((ink[blobs.y, blobs.x - 1] == 0) | (blobs.x == 0))
    column_runs = blobs.total((ink[blobs.y - 1, blobs.x] == 0) | (blobs.y == 0))
    perimeter = 2 * (row_runs + column_runs)
    basic = [width, height, area, aspect_of(blobs), area / (width * height)]
    moments = [xx, yy, slant, xx / width**2, yy / height**2]
    outline = [perimeter, perimeter / area, perimeter / (2 * (width + height))]
    return np.stack([*basic, *moments, *outline, row_runs / height, column_runs / width], axis=1)


def aspect_of(blobs: Components) -> Floats:
    """Height over width, so that a long blob is a word whose letters ran together, or a level line."""
    return blobs.height / blobs.width


@dataclass(frozen=True)
class Histograms:
    """The first index of both arrays is 1 for long blobs and 0 for the others; the second is the feature."""

    edges: Floats  # the borders between bins
    log_ratios: Floats  # log P(bin | text) - log P(bin | not text)

    @classmethod
    def fitted(cls, features: Floats, is_text: NDArray[np.bool_], bins: int) -> "Histograms":
        long = _is_long(features)
        borders = np.linspace(0, 1, bins + 1)[1:-1]
        edges = np.array([np.quantile(features[long == kind], borders, axis=0).T for kind in (0, 1)])
        counts = np.ones((2, 2, len(FEATURES), bins))  # one more in each bin, so that no ratio is infinite
        where = is_text.astype(int)[:, None], long[:, None], np.arange(len(FEATURES)), _bins(features, edges)
        np.add.at(counts, where, 1)
        other, text = np.log(counts / counts.sum(axis=-1, keepdims=True))
        return cls(edges, text - other)

    def log_potentials(self, features: Floats) -> Floats:
        """log P(features | text) / P(features | not text) for each blob."""
        where = _is_long(features)[:, None], np.arange(len(FEATURES)), _bins(features, self.edges)
        return np.asarray(self.log_ratios[where].sum(axis=1))


def _is_long(features: Floats) -> Indices:
    return np.asarray(features[:, FEATURES.index("aspect ratio")] < LONG_ASPECT, np.intp)


def _bins(features: Floats, edges: Floats) -> Indices:
    return np.asarray((features[:, :, None] > edges[_is_long(features)]).sum(axis=2))
