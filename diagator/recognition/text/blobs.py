"""Locates text by its blobs."""

import cv2
import numpy as np

from diagator.recognition.text.ink import Grey, binarized, resized
from diagator.recognition.text.strips import Line


def text_em(grey: Grey) -> float | None:
    """The usual em of the picture's text, or None where it has none."""
    heights, weights, step = [], [], 1
    while min(grey.shape) >= 8 and step <= 8:
        middle = grey[max(len(grey) // 2 - 1000, 0) :][:2000]
        for ink in binarized(middle):
            _, _, width, height, area = cv2.connectedComponentsWithStats(ink)[2][1:].T
            letters = (height >= (4 if step == 1 else 7)) & (height <= 15) & (width >= 0.4 * height)
            letters &= (area > 0.3 * width * height) & (area < 0.85 * width * height)
            heights += (height[letters] * step).tolist()
            weights += np.clip(width / height, 0.5, 5)[letters].tolist()
        grey, step = resized(grey, 0.5), step * 2
    if not heights:
        return None
    order = np.argsort(heights)
    total = np.cumsum(np.array(weights)[order])
    return float(heights[order[np.searchsorted(total, total[-1] / 2)]] / 0.62)


def locate(grey: Grey, em: float | None = None) -> list[Line]:
    return []
