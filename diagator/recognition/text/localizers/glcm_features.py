"""The texture of 16 x 16 blocks: their variance, and their GLCM contrast in 12 directions."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from diagator.recognition.text.localizers.components import Indices
from diagator.recognition.text.localizers.ink import Grey, resized

Singles = NDArray[np.float32]
Offset = tuple[int, int]

BLOCK = 16
ZOOMS = (2, 1, 0.5)
# (down, across). The first 2 and the first 4 are the sets that the paper compares with all 12.
OFFSETS = (
    *((0, 1), (1, 0), (1, 1), (1, -1)),
    *((1, 2), (2, 1), (2, -1), (1, -2), (1, 3), (3, 1), (3, -1), (1, -3)),
)


def blocks_at(grey: Grey, x: Indices, y: Indices) -> Grey:
    """The block round each point at each of ZOOMS. The axes are point, zoom, row and column."""
    blocks = []
    for zoom in ZOOMS:
        near, far = BLOCK // 2, BLOCK  # a point may lie a little beyond the far edges
        padded = cv2.copyMakeBorder(resized(grey, zoom), near, far, near, far, cv2.BORDER_REPLICATE)
        windows = sliding_window_view(padded, (BLOCK, BLOCK))
        blocks.append(windows[(y * zoom).astype(int), (x * zoom).astype(int)])
    return np.stack(blocks, axis=1)


def contrast(pixels: Singles, offset: Offset) -> Singles:
    """The sum of (i - j)² p(i, j) over a GLCM is the mean squared difference of pixels that far apart.

    The axes of `pixels` are row, column and block, so that each step runs over all the blocks at once.
    """
    down, across = offset
    start, stop = max(-across, 0), BLOCK - max(across, 0)
    steps = pixels[down:, start + across : stop + across] - pixels[: BLOCK - down, start:stop]
    return np.asarray(np.einsum("ijk,ijk->k", steps, steps) / (steps.shape[0] * steps.shape[1]))


def features_of(blocks: Grey | Singles, offsets: Sequence[Offset] = OFFSETS) -> Singles:
    """A row for each point. Contrast is divided by variance, so that pale text looks like black text."""
    pixels = np.ascontiguousarray(blocks.reshape(-1, BLOCK, BLOCK).transpose(1, 2, 0), np.float32)
    variance = pixels.var(axis=(0, 1), ddof=1) + 1
    columns = [np.log(variance), *(np.sqrt(contrast(pixels, offset) / variance) for offset in offsets)]
    return np.stack(columns, axis=1).reshape(len(blocks), blocks.shape[1] * len(columns))
