"""Reads lines with our own reader and Tesseract, and asks RapidOCR's where the two disagree."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from diagator.recognition.text import tesseract
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.readers import own_frames, rapid_frames
from diagator.recognition.text.spelling import CASELESS, oddness, with_twin_letters_settled
from diagator.recognition.text.strips import Line
from diagator.scripts import has_thai

PLAIN_SIGNS = str.maketrans("‘’“”–—−（），：？", "''\"\"---(),:?")
FOREIGN = re.compile("[\u2460-\u24ff\u2e80-\uffff]")  # RapidOCR sees ringed digits and Chinese in icons
_PROSE = re.compile(r"([A-Za-z]{2,}|[aA](?= ))([ _][A-Za-z]{2,}| a)*[?:]?")
_THAI_WORD = re.compile("[\u0e01-\u0e4e]{3,}")
SURE = 0.93
BEAM = 12
TESSERACT_VOTE = 1.5
CAUTION = 1.5  # the readers are surer than they should be


@dataclass(frozen=True)
class Reading:
    text: str
    certainty: float
    other: str = ""  # the runner-up


def read_lines(grey: NDArray[np.uint8], lines: list[Line]) -> list[Reading]:
    upright = [_right_way_up(grey, line) for line in lines]
    readings = [Reading(own.best, 1.0) for _, own in upright]
    # A few Thai letters on a page that has no others are more likely an icon, or English that is hard to see.
    runs = (run for reading in readings for run in _THAI_WORD.findall(reading.text))
    thai_page = sum(len(run) for run in runs if oddness(run) < len(run)) >= 6
    languages = [_second_language(own, thai_page) for _, own in upright]
    for language in tesseract.LANGUAGES:
        chosen = [index for index, wanted in enumerate(languages) if wanted == language]
        seconds = tesseract.read_lines(grey, [upright[index][0] for index in chosen], language)
        for index, second in zip(chosen, seconds, strict=True):
            readings[index] = _settle(grey, *upright[index], second.translate(PLAIN_SIGNS), thai_page)
    return _in_one_case(readings)


def _second_language(own: Frames, thai_page: bool) -> str | None:
    """In which Tesseract should read the line, if at all."""
    if _is_plain(own):
        return None
    is_thai = has_thai(own.best) if thai_page else _THAI_WORD.search(own.best)
    return "tha" if is_thai else "eng"


def _is_plain(own: Frames) -> bool:
    """English words, read surely. The word list is their second opinion; figures and signs need a reader."""
    return (
        bool(_PROSE.fullmatch(own.best))
        and not oddness(own.best)
        and own.log_chance(own.best) > math.log(SURE)
    )


def _in_one_case(readings: list[Reading]) -> list[Reading]:
    """A lone c, x or z has one shape in both cases, so it follows the other lone letters."""
    telling = [
        r.text.isupper()
        for r in readings
        if re.fullmatch("[A-Za-z]", r.text) and r.text.lower() not in CASELESS
    ]
    if len(telling) < 2 or len(set(telling)) > 1:
        return readings
    case = str.upper if telling[0] else str.lower
    return [
        replace(r, text=case(r.text)) if len(r.text) == 1 and r.text.lower() in CASELESS else r
        for r in readings
    ]


def _right_way_up(grey: NDArray[np.uint8], line: Line) -> tuple[Line, Frames]:
    ways = [line, replace(line, angle=line.angle + math.pi)] if abs(line.angle) > 1.2 else [line]
    read = [(way, own_frames(grey, way)) for way in ways]
    return max(read, key=lambda pair: float(np.log(pair[1].chances.max(axis=1)).sum()))


def _settle(grey: NDArray[np.uint8], line: Line, own: Frames, second: str, thai_page: bool) -> Reading:
    """Candidates are scored by each network that knows their script, by Tesseract's vote and as language."""
    if second and own.best == second and not has_thai(second) and own.chances.max(axis=1).min() > 0.5:
        return Reading(with_twin_letters_settled(second), 1.0)
    judges = [own] if thai_page and _THAI_WORD.search(own.best) else [own, rapid_frames(grey, line)]
    candidates = {
        second,
        *(text.translate(PLAIN_SIGNS) for judge in judges for text in (judge.best, *judge.likeliest(BEAM))),
    }
    candidates = {text for text in candidates if text and not FOREIGN.search(text)}
    if not thai_page:  # Thai then needs both of the readers that know it
        candidates = {text for text in candidates if not has_thai(text) or text == second == own.best}
    if not candidates:
        return Reading("", 0.0)
    fits = {
        text: float(
            np.mean([judge.log_chance(text) for judge in judges if judge is own or not has_thai(text)])
        )
        for text in candidates
    }
    scores = {
        text: fit * (1 + 0.5 * (len(judges) - 1)) + TESSERACT_VOTE * (text == second) - oddness(text)
        for text, fit in fits.items()
    }
    best, *others = sorted(scores, key=lambda text: (-scores[text], text))
    others = [text for text in others if text.replace(" ", "") != best.replace(" ", "")]
    lead = 1 / (1 + sum(math.exp((scores[text] - scores[best]) / CAUTION) for text in others))
    legible = math.exp(min(fits[best] + 1 + 0.1 * len(best), 0) / 6)
    return Reading(with_twin_letters_settled(best), lead * legible, others[0] if others else "")
