"""Reads lines with two readers, and asks a third where they disagree."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from diagator.recognition.text import tesseract
from diagator.recognition.text.alphabet import has_thai
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.readers import own_frames, rapid_frames
from diagator.recognition.text.strips import Line

PLAIN_SIGNS = str.maketrans("‘’“”–—−（），：？", "''\"\"---(),:?")


@dataclass(frozen=True)
class Reading:
    text: str
    certainty: float
    other: str = ""  # the runner-up


def read_lines(grey: NDArray[np.uint8], lines: list[Line]) -> list[Reading]:
    upright = [_right_way_up(grey, line) for line in lines]
    seconds: dict[int, str] = {}
    for language in tesseract.LANGUAGES:
        chosen = [
            index for index, (_, own) in enumerate(upright) if has_thai(own.best) == (language == "tha")
        ]
        texts = tesseract.read_lines(grey, [upright[index][0] for index in chosen], language)
        seconds |= dict(zip(chosen, texts, strict=True))
    return [
        _settle(grey, line, own, seconds[index].translate(PLAIN_SIGNS))
        for index, (line, own) in enumerate(upright)
    ]


def _right_way_up(grey: NDArray[np.uint8], line: Line) -> tuple[Line, Frames]:
    ways = [line, replace(line, angle=line.angle + math.pi)] if abs(line.angle) > 1.2 else [line]
    read = [(way, own_frames(grey, way)) for way in ways]
    return max(read, key=lambda pair: float(np.log(pair[1].chances.max(axis=1)).sum()))


def _settle(grey: NDArray[np.uint8], line: Line, own: Frames, second: str) -> Reading:
    if own.best == second:
        return Reading(second, 1.0)
    judges = [own] if has_thai(own.best) and len(own.best) > 3 else [own, rapid_frames(grey, line)]
    candidates = {second, *(judge.best.translate(PLAIN_SIGNS) for judge in judges)}
    scores = {
        text: sum(judge.log_chance(text) for judge in judges) + 1.0 * (text == second) for text in candidates
    }
    best, other = sorted(scores, key=lambda text: -scores[text])[:2]
    return Reading(
        best, math.exp(min(scores[best], 0) / 4) / (1 + math.exp((scores[other] - scores[best]) / 2)), other
    )
