"""Single lines of text among the clutter that surrounds them in a diagram."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from diagator.recognition.text.strips import MIDDLE_EMS, Line
from training.generator import wear
from training.generator.fonts import random_face
from training.generator.phrases import phrase, short_label


def random_line(rng: Random) -> tuple[NDArray[np.uint8], Line, str]:
    """A grey picture, where its line lies (as roughly as a localizer would say), and the words."""
    thai = rng.random() < 0.55
    text = (
        short_label(rng, thai) if rng.random() < 0.14 else phrase(rng, thai, rng.choice([1, 1, 2, 2, 2, 3]))
    )
    face = random_face(rng, thai)
    em = rng.choice([11, 12, 14] if face.hinted and not thai else [24])
    font = QFont(face.font(em))
    ink = QFontMetricsF(font).tightBoundingRect(text)
    width, height = round(ink.width() + 2 * em), round(2.5 * em)
    baseline = round(height / 2 + MIDDLE_EMS * em)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    painter = QPainter(image)
    font.setUnderline(rng.random() < 0.05 and "_" not in text)
    painter.setFont(font)
    painter.drawText(QPointF(em - ink.left(), baseline), text)
    for side in (-1, 1):
        if rng.random() < 0.3:
            spacing = rng.uniform(1.3, 1.7) if thai else rng.uniform(1.08, 1.45)
            painter.drawText(
                QPointF(rng.uniform(-em, 2 * em), baseline + side * spacing * em), phrase(rng, thai, 3)
            )
    painter.end()
    grey = np.array(image.constBits()).reshape(height, width, 4)[..., 1].copy()
    _draw_clutter(rng, grey, em, baseline)
    worn = _worn(rng, grey, em, 6.3 if thai else 5.8)
    zoom = worn.shape[1] / width
    centre = (
        (width / 2 + rng.gauss(0, 0.06) * em) * zoom,
        (baseline + (rng.gauss(0, 0.07) - MIDDLE_EMS) * em) * worn.shape[0] / height,
    )
    length = ink.width() + rng.uniform(-0.2, 0.4) * em
    line = Line(centre, length * zoom, em * zoom * rng.uniform(0.88, 1.14), rng.gauss(0, 0.08) * em / width)
    return worn, line, text


def _draw_clutter(rng: Random, grey: NDArray[np.uint8], em: int, baseline: int) -> None:
    height, width = grey.shape
    strokes = []
    for edge, outwards in ((em, -1), (width - em, 1)):
        roll, x = rng.random(), edge + outwards * rng.uniform(0.12, 0.5) * em
        if roll < 0.12:
            lean = rng.choice([0, rng.uniform(-1.2, 1.2) * em])
            x += outwards * abs(lean) / 4
            strokes.append((x - lean, 0.0, x + lean, height))
        elif roll < 0.16:
            y = baseline - rng.uniform(0.2, 0.45) * em
            tip = edge + outwards * rng.uniform(0.03, 0.3) * em
            strokes.append((tip, y, x + outwards * em, y))
        elif roll < 0.18:  # an arrowhead that points at the words
            y = baseline - rng.uniform(0, 0.7) * em
            head = [(x, y), *((x + outwards * em, y + side * 0.4 * em) for side in (-1, 1))]
            cv2.fillConvexPoly(grey, np.array(head, np.int32), rng.choice([0, 120]), cv2.LINE_AA)
    if rng.random() < 0.18:
        y = baseline + rng.choice([rng.uniform(0.1, 0.5), -rng.uniform(0.85, 1.2)]) * em
        strokes.append((0, y, width, y))
    if rng.random() < 0.08:
        x, lean = rng.uniform(em, width - em), rng.choice([0, rng.uniform(-2, 2) * em])
        strokes.append((x - lean, 0, x + lean, height))
    if rng.random() < 0.015:
        y = baseline - rng.uniform(0.2, 0.45) * em
        strokes.append((0, y, width, y))
    for stroke in strokes:
        x0, y0, x1, y1 = map(round, stroke)
        cv2.line(
            grey, (x0, y0), (x1, y1), rng.choice([0, 0, 120]), rng.choice([1, max(em // 12, 1)]), cv2.LINE_AA
        )


def _worn(rng: Random, grey: NDArray[np.uint8], em: int, smallest_em: float) -> NDArray[np.uint8]:
    height, width = grey.shape
    if em > 20:
        final = rng.choice([rng.uniform(smallest_em, 10), rng.uniform(9, 14), rng.uniform(12, 24)])
        share = final / em
        grey = wear.resized(grey, width * share * rng.uniform(0.88, 1.12), height * share)
        em = round(final)
    page, ink = rng.uniform(170, 255), rng.uniform(0, 90)
    tones = ink + (page - ink) * np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.6)
    grey = tones.astype(np.uint8)[grey]
    if em > 9 and rng.random() < 0.25:
        grey = wear.photographed(rng, grey, rng.uniform(0.02, 0.06) * em, darkest=0.85)
    return wear.compressed(rng, grey) if em > 8 and rng.random() < 0.25 else grey
