"""Runs a localizer that knows one size of text on pictures with text of any size."""

import math
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from diagator.recognition.text.localizers.candidates import Candidate, agreed_em, as_lines, without_overlaps
from diagator.recognition.text.localizers.ink import FAINTEST, LOCALIZER_EM, Grey, resized
from diagator.recognition.text.strips import Line

Finder = Callable[[Grey], list[Candidate]]

SMALLEST_EM, LARGEST_EM = 5, 110
TILE_HEIGHT, TILE_WIDTH = 80, 160
SAMPLED_TILES = 12
ENLARGEMENT = 2.5
AMPLE_EVIDENCE = 400
BAND, BAND_MARGIN = 1200, 40  # pixels at the working scale; bands keep memory flat on a tall chart


def usual_em(grey: Grey, find: Finder) -> float | None:
    """The em on which most of the text agrees, in samples of ever smaller copies of the picture."""
    votes, zoom, copy = [], 1.0, grey
    while LOCALIZER_EM / zoom < 1.1 * LARGEST_EM and min(copy.shape) >= SMALLEST_EM:
        votes += _votes(_busiest_tiles(copy, SAMPLED_TILES), zoom, find)
        even = copy[: len(copy) // 2 * 2, : copy.shape[1] // 2 * 2]  # an exact half is OpenCV's fast path
        copy, zoom = resized(even, 0.5), zoom / 2
    em = agreed_em(votes)
    # Tiny text shows only when enlarged; until then a few small nodes, taken for letters, win the vote.
    doubtful = em is None or em < 0.8 * LOCALIZER_EM or sum(weight for _, weight in votes) < AMPLE_EVIDENCE
    if doubtful and min(grey.shape) >= SMALLEST_EM:
        em = agreed_em(votes + _votes(_busiest_tiles(grey, SAMPLED_TILES // 4), ENLARGEMENT, find))
    return em


def lines_in(grey: Grey, em: float | None, find: Finder) -> list[Line]:
    """Text of about that em, and headings up to three times as large."""
    em = em or usual_em(grey, find)
    if em is None:
        return []
    found = _found_at(grey, LOCALIZER_EM / em, find)
    larger = _found_at(grey, LOCALIZER_EM / em / 2, find)
    found += [each for each in larger if each.line.em > 1.6 * em and each.line.length > 3 * each.line.em]
    return as_lines(found)


def _found_at(grey: Grey, zoom: float, find: Finder) -> list[Candidate]:
    """Searches band by band, and only the part of a band that is not flat."""
    height, margin = math.ceil(BAND / zoom), math.ceil(BAND_MARGIN / zoom)
    found = []
    for start in range(0, len(grey), height):
        first = max(start - margin, 0)
        band = grey[first : start + height + margin]
        x, y, across, down = cv2.boundingRect(_steps(band))
        if not across:
            continue
        left, top = max(x - margin, 0), max(y - margin, 0)
        for line, evidence in find(resized(band[top : y + down + margin, left : x + across + margin], zoom)):
            centre = line.centre[0] / zoom + left, line.centre[1] / zoom + top + first
            # A line on the border is taken from both bands, and the overlap is then removed.
            if start - margin / 4 <= centre[1] < start + height + margin / 4:
                found.append(Candidate(replace(line.scaled(1 / zoom), centre=centre), evidence))
    return found


def _steps(grey: Grey) -> Grey:
    """The change in grey along each row, where it is enough to be ink."""
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    return np.asarray(cv2.threshold(change, FAINTEST, 0, cv2.THRESH_TOZERO)[1])


def _busiest_tiles(grey: Grey, count: int) -> Grey:
    """A stack of the tiles with the most upright strokes. A small picture is one tile."""
    if grey.size <= count * TILE_HEIGHT * TILE_WIDTH:
        return grey[None]
    height, width = min(TILE_HEIGHT, len(grey)), min(TILE_WIDTH, grey.shape[1])
    down, across = len(grey) // height, grey.shape[1] // width
    top, left = (len(grey) - down * height) // 2, (grey.shape[1] - across * width) // 2
    whole = grey[top : top + down * height, left : left + across * width]
    busy = cv2.resize(_steps(whole[::4]), (across, down), interpolation=cv2.INTER_AREA).ravel()
    row, column = np.divmod(np.sort(np.argsort(busy)[-count:]), across)
    return np.asarray(whole.reshape(down, height, across, width)[row, :, column])


def _votes(tiles: Grey, zoom: float, find: Finder) -> list[tuple[float, float]]:
    """Each line of a size that the localizer knows votes for its em. Tiles come reduced, but not enlarged."""
    enlargement = max(zoom, 1)
    sheet = resized(np.vstack(list(tiles)), enlargement)
    votes = []
    for line, evidence in without_overlaps(find(sheet)):
        # The half of a line that a tile's border leaves looks like smaller text.
        cut = abs(math.remainder(line.centre[1], len(sheet) / len(tiles))) < 0.6 * line.em
        if 0.6 < line.em / LOCALIZER_EM < 1.7:
            votes.append((line.em / zoom, evidence / enlargement * (0.1 if cut else 1)))
    return votes
