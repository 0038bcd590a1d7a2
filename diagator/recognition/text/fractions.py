"""A number over a bar over a number is one fraction, as on the branches of a probability tree."""

import re
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.symbols.network import Maps
from diagator.recognition.text.network_lines import line_in_picture, seen_line, working_line
from diagator.recognition.text.phrases import Phrase
from diagator.recognition.text.reading import Reading, read_lines
from diagator.recognition.text.strips import Line

_TERM = re.compile(r"\d{1,5}")
_WORD = re.compile("[A-Za-z\u0e01-\u0e4e]{3}")
LONGEST_EMS = 3.5
DIGIT_EMS = 0.7  # its height


def with_fractions(phrases: list[Phrase], lines: list[Line], grey: Pixels, maps: Maps) -> list[Phrase]:
    """The terms are so small and close that they are found in the picture's ink, near each short line."""
    short = (line for line in lines if line.length < LONGEST_EMS * line.em)
    for above, below in {terms for line in short for terms in _terms_near(line_in_picture(line, maps), grey)}:
        box = Box.around([above, below])
        line = working_line(Line(box.centre, box.width, box.height), maps)
        parts = [phrase for phrase in phrases if line.box.padded(2).holds(phrase.box.centre)]
        words = (phrase for phrase in phrases if _WORD.search(phrase.reading.text))
        if any(word.seen.line.strip_box.holds(line.centre) for word in words):  # Thai stacks its marks too
            continue
        upper = _read_alone(above, grey)
        if _TERM.fullmatch(upper.text) and _TERM.fullmatch((lower := _read_alone(below, grey)).text):
            seen = replace(parts[0].seen, line=line) if parts else seen_line(line, maps)
            reading = Reading(f"{upper.text}/{lower.text}", upper.certainty * lower.certainty)
            phrases = [phrase for phrase in phrases if phrase not in parts] + [Phrase(seen, reading)]
    return phrases


def _read_alone(term: Box, grey: Pixels) -> Reading:
    left, top, right, bottom = (max(int(side), 0) for side in term.padded(1))
    room, cut = round(term.height), grey[top:bottom, left:right]
    page = np.pad(cut, room, constant_values=np.median(np.concatenate([cut[:, 0], cut[:, -1]])))
    return read_lines(page, [Line((page.shape[1] / 2, page.shape[0] / 2), term.width, room / DIGIT_EMS)])[0]


def _terms_near(line: Line, grey: Pixels) -> Iterator[tuple[Box, Box]]:
    """A bar is about as long as the longer term, as a table's rule is not."""
    left, top, right, bottom = (max(int(side), 0) for side in line.box.padded(2 * line.em))
    if not (patch := grey[top:bottom, left:right]).size:
        return
    ink = cv2.absdiff(patch, np.full_like(patch, np.median(patch)))
    stats = cv2.connectedComponentsWithStats((ink > ink.max() / 3).view(np.uint8))[2][1:, :4].tolist()
    marks = [Box(left + x, top + y, left + x + width, top + y + height) for x, y, width, height in stats]
    for bar in (mark for mark in marks if mark.width > 2 * mark.height and mark.height < line.em / 4):
        near = [
            mark
            for mark in marks
            if bar.left < mark.centre[0] < bar.right and mark.gap(bar) < mark.height < line.em
        ]
        above, below = ([one for one in near if (one.top < bar.top) == side] for side in (True, False))
        if above and below and abs(Box.around(near).width - bar.width) < line.em:
            yield Box.around(above), Box.around(below)
