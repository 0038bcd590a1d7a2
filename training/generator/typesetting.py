"""Draws one line of the reader's letters, with raised and lowered text, answer blanks and mixed fonts."""

import re
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter, Qt

from diagator.model.pixels import Pixels
from diagator.recognition.text.alphabet import ANSWER_BLANK, LOWERED, RAISED, THAI, levelled
from diagator.recognition.text.strips import MIDDLE_EMS
from diagator.scripts import has_thai
from training.generator.fonts import Face, random_face
from training.generator.phrases import phrase

HEIGHT_EMS = 2.5
_RUN = re.compile(
    f"[{RAISED}]+|[{LOWERED}]+|{ANSWER_BLANK}|[{THAI}]+|[^{RAISED}{LOWERED}{ANSWER_BLANK}{THAI}]+"
)
_TYPOGRAPHIC = [str.maketrans("'-", signs) for signs in ("'-", "'-", "'-", "’–", "′−")]


@dataclass(frozen=True)
class Typeset:
    grey: Pixels
    left: float  # of the ink
    right: float
    baseline: int
    em: int
    drift: float = 0  # how far down raised or lowered text draws a localizer
    tilt: float = 0


@dataclass(frozen=True)
class _Run:
    text: str
    font: QFont
    x: float
    rise: float


def typeset(rng: Random, letters: str, face: Face, em: int) -> Typeset:
    """Black on white, perhaps between the lines above and below."""
    runs, end = _runs(rng, letters, face, em)
    width, height = round(end + 1.2 * em), round(HEIGHT_EMS * em)
    baseline = round(height / 2 + MIDDLE_EMS * em)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    pixels = np.asarray(image.bits()).reshape(height, width, 4)[..., 1]
    with QPainter(image) as painter:
        for run in runs:
            painter.setFont(run.font)
            painter.drawText(QPointF(run.x, baseline - run.rise), run.text)
        inked = np.flatnonzero(pixels.min(axis=0) < 200)
        drift, tilt = _lean(255 - pixels, baseline, em) if letters != levelled(letters) else (0.0, 0.0)
        painter.setFont(face.font(em))
        for side in (-1, 1):
            if rng.random() < 0.3:
                spacing = rng.uniform(1.12, 1.7) if face.thai else rng.uniform(1.08, 1.45)
                place = QPointF(rng.uniform(-em, 2 * em), round(baseline + side * spacing * em))
                painter.drawText(place, phrase(rng, face.thai, 3))
    left, right = (inked[0], inked[-1] + 1) if len(inked) else (em, end)
    return Typeset(
        pixels.copy(),
        float(left),
        float(right),
        baseline,
        em,
        drift * rng.random(),
        tilt * rng.choice([0, 0, 0.7]),
    )


def _lean(ink: Pixels, baseline: int, em: int) -> tuple[float, float]:
    """How far the ink's middle lies below that of level text, and its slope."""
    moments = cv2.moments(ink)
    middle = moments["m01"] / max(moments["m00"], 1)
    return middle - baseline + MIDDLE_EMS * em, min(
        max(moments["mu11"] / max(moments["mu20"], 1), -0.15), 0.15
    )


def _runs(rng: Random, letters: str, face: Face, em: int) -> tuple[list[_Run], float]:
    """And where the last one ends."""
    font = other_font = face.font(em)
    if face.thai and rng.random() < 0.5:  # as when a browser takes its Thai from another font
        other_font = replace(random_face(rng, False), bold=face.bold, hinted=face.hinted).font(em)
    small = rng.choice([0.6, 0.67, 0.67, 0.75, 0.83, 0.83])
    up, down = rng.uniform(0.27, 0.48) * em, rng.uniform(0.13, 0.36) * em
    signs = rng.choice(_TYPOGRAPHIC)
    is_maths = levelled(letters) != letters and not face.thai and rng.random() < 0.25
    stacks = rng.random() < 0.4
    spacing = rng.uniform(84, 98) if rng.random() < 0.12 else 100  # in some fonts, letters touch
    runs: list[_Run] = []
    end = 1.2 * em
    for text in _RUN.findall(letters):
        x, rise, chosen = end, 0.0, font if has_thai(text) else other_font
        if text == ANSWER_BLANK:
            text = rng.choice([".", ".", ".", "…", "_", "_"]) * rng.randint(7, 16)
        elif text != levelled(text):
            rise = up if text[0] in RAISED else -down
            chosen = replace(face, italic=face.italic or is_maths and text.isalpha()).font(small * em)
            if stacks and rise > 0 and runs and runs[-1].rise < 0:
                x = runs[-1].x
        elif is_maths and not text.strip()[-1:].isdigit():
            chosen = replace(face, italic=True).font(em)
        chosen = QFont(chosen)
        chosen.setLetterSpacing(QFont.SpacingType.PercentageSpacing, spacing)
        runs.append(_Run(levelled(text).translate(signs), chosen, x, round(rise)))
        end = max(end, x + QFontMetricsF(chosen).horizontalAdvance(runs[-1].text))
    return runs, end
