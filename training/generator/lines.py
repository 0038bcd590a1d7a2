"""Single lines of text among the clutter that surrounds them in a diagram, and clutter with no text."""

from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
from PySide6.QtGui import QFont, QImage, QPainter, Qt

from diagator.model.pixels import Pixels
from diagator.recognition.text.alphabet import as_letters
from diagator.recognition.text.strips import MIDDLE_EMS, Line
from training.generator import wear
from training.generator.fonts import Face, random_face, start_qt
from training.generator.notation import notation
from training.generator.phrases import phrase, short_label
from training.generator.typesetting import HEIGHT_EMS, Typeset, typeset

LARGE_EM = 24  # text that is not hinted is drawn at this size, and then reduced
# Plants, food, animals and things; none of these emoji shows letters.
ARTWORK = [
    *range(0x1F330, 0x1F37C),
    *range(0x1F400, 0x1F440),
    *range(0x1F680, 0x1F6A4),
    *range(0x1F980, 0x1F9AE),
]


def random_line(rng: Random) -> tuple[Pixels, Line, str]:
    """A grey picture, where its line lies, and the reader's letters."""
    if rng.random() < 0.03:
        return *_finished(rng, _no_text(rng), thai=False), ""
    thai, roll = rng.random() < 0.56, rng.random()
    if roll < 0.13:
        text = short_label(rng, thai)
    elif roll < (0.2 if thai else 0.48):
        text = notation(rng, thai)
    else:
        text = phrase(rng, thai, rng.choice([1, 1, 2, 2, 2, 3]))
    letters = " ".join(as_letters(text).split())
    face = replace(random_face(rng, thai), light=rng.random() < 0.2)
    return *line_of(rng, letters, face), letters


def line_of(rng: Random, letters: str, face: Face) -> tuple[Pixels, Line]:
    line = typeset(rng, letters, face, rng.choice([10, 11, 12, 13, 15]) if face.hinted else LARGE_EM)
    if rng.random() < (0.3 if "_" in letters else 0.04):
        _underline(rng, line)
    if len(letters) > 2 and rng.random() < 0.04:
        line = _after_an_icon(rng, line)
    _draw_clutter(rng, line)
    if len(letters) < 5 and rng.random() < 0.25:
        _touch_with_a_line_end(rng, line)
    if not face.hinted and rng.random() < 0.6:
        line = replace(line, grey=_reshaped(rng, line, face.thai))
    return _finished(rng, line, face.thai)


def _finished(rng: Random, line: Typeset, thai: bool) -> tuple[Pixels, Line]:
    (height, width), em = line.grey.shape, line.em
    small = _reduced(rng, line, 6.0 if thai else 5.5) if em == LARGE_EM else _on_screen(rng, line.grey)
    across, down = small.shape[1] / width, small.shape[0] / height
    centre = (line.left + line.right) / 2 * across, (line.baseline + line.drift - MIDDLE_EMS * em) * down
    return _worn(rng, small, em * down), Line(centre, (line.right - line.left) * across, em * down, line.tilt)


def roughly(rng: Random, line: Line, error: float = 1) -> Line:
    """Where a localizer would say that the line lies."""
    (x, y), slip = line.centre, error * line.em
    tilt = rng.gauss(0, rng.choice([0.08] * 9 + [0.45])) * slip / (line.length + 2 * line.em)
    sway = 0.14 if line.length < 0.6 * line.em else 0.07  # a lone sign does not show its baseline
    return replace(
        line,
        centre=(x + rng.gauss(0, 0.06) * slip, y + rng.gauss(0, sway) * slip),
        length=max(line.length + rng.uniform(-0.25, 0.45) * slip, 1),
        em=line.em + rng.uniform(-0.14, 0.15) * slip,
        angle=line.angle + tilt,
    )


def _underline(rng: Random, line: Typeset) -> None:
    top = line.baseline + max(round(rng.uniform(0.05, 0.22) * line.em), 1)
    stroke = line.grey[
        top : top + rng.choice([1, max(line.em // 12, 1)]), int(line.left) : int(line.right) + 1
    ]
    stroke[:, np.arange(stroke.shape[1]) % (line.em // 2) < line.em // rng.choice([1, 1, 1, 1, 3])] = 0


def _after_an_icon(rng: Random, line: Typeset) -> Typeset:
    """PlantUML sets a pale ring, square or lozenge before each member of a class. It is no letter."""
    radius, corners = rng.uniform(0.2, 0.33) * line.em, rng.choice([24, 24, 24, 4, 4, 3])
    centre = np.array([line.left - radius - rng.uniform(0.3, 0.55) * line.em, line.baseline - 0.33 * line.em])
    turns = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.choice([np.pi / 4, -np.pi / 2])
    rim = [np.round(16 * (centre + radius * np.stack([np.cos(turns), np.sin(turns)], 1))).astype(np.int32)]
    cv2.fillPoly(line.grey, rim, rng.choice([255, rng.randint(110, 210)]), cv2.LINE_AA, 4)
    cv2.polylines(line.grey, rim, True, rng.randint(60, 150), max(line.em // 12, 1), cv2.LINE_AA, 4)
    return replace(line, left=max(centre[0] - radius * rng.uniform(0, 1), 0))


def _draw_clutter(rng: Random, line: Typeset) -> None:
    grey, em, baseline = line.grey, line.em, line.baseline
    height, width = grey.shape
    strokes = []
    for edge, outwards in ((line.left, -1), (line.right, 1)):
        roll, x = rng.random(), edge + outwards * rng.uniform(0.08, 0.5) * em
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
    if rng.random() < 0.06:
        x, lean = rng.uniform(em, width - em), rng.choice([0, rng.uniform(-2, 2) * em])
        strokes.append((x - lean, 0, x + lean, height))
    if rng.random() < 0.012:
        y = baseline - rng.uniform(0.2, 0.45) * em
        strokes.append((0, y, width, y))
    for stroke in strokes:
        x0, y0, x1, y1 = map(round, stroke)
        cv2.line(
            grey, (x0, y0), (x1, y1), rng.choice([0, 0, 120]), rng.choice([1, max(em // 12, 1)]), cv2.LINE_AA
        )
    if rng.random() < 0.08:
        backdrop = _artwork(rng, width, height, rng.uniform(0.1, 0.5)) / 255
        grey[:] = grey * (1 - rng.uniform(0.2, 0.6) * (1 - backdrop))


def _touch_with_a_line_end(rng: Random, line: Typeset) -> None:
    """A multiplicity often stands against the diamond or the arrowhead of its line."""
    height, width = line.grey.shape
    side, scale = rng.choice([-1, 1]), line.em / LARGE_EM * rng.uniform(0.7, 1.3)
    x = (line.left if side < 0 else line.right) + side * rng.uniform(0.1, 0.55) * line.em
    y = line.baseline + rng.uniform(-1, 0.35) * line.em
    placing = np.array([[scale, 0, x - 60 * scale], [0, scale, y - 60 * scale]])
    mark = cv2.warpAffine(_line_end(rng, 120, 120), placing, (width, height), borderValue=255)
    np.minimum(line.grey, np.asarray(mark, np.uint8), out=line.grey)


def _no_text(rng: Random) -> Typeset:
    """A piece of a drawing or the end of a line, which a localizer can take for text."""
    em = LARGE_EM
    is_artwork = rng.random() < 0.6
    width, height = round(rng.uniform(3, 6 if is_artwork else 3.8) * em), round(HEIGHT_EMS * em)
    grey = _artwork(rng, width, height, rng.uniform(0.4, 1)) if is_artwork else _line_end(rng, width, height)
    return Typeset(grey, 1.2 * em, width - 1.2 * em, round(height / 2 + MIDDLE_EMS * em), em)


def _artwork(rng: Random, width: int, height: int, share: float) -> Pixels:
    """The middle of a drawing, `share` of its height."""
    drawing = np.rot90(_emoji(rng.choice(ARTWORK)), rng.randrange(4))
    rows = max(round(len(drawing) * share), 2)
    columns = min(rows * width // height, len(drawing))
    top, left = rng.randint(0, len(drawing) - rows), rng.randint(0, len(drawing) - columns)
    piece = np.ascontiguousarray(drawing[top : top + rows, left : left + columns])
    return wear.resized(piece, width, height, cv2.INTER_LINEAR)


@cache
def _emoji(code: int) -> Pixels:
    start_qt()
    image = QImage(128, 128, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    font = QFont("Noto Color Emoji")
    font.setPixelSize(109)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, chr(code))
    return np.asarray(cv2.cvtColor(np.array(image.constBits()).reshape(128, 128, 4), cv2.COLOR_BGRA2GRAY))


def _line_end(rng: Random, width: int, height: int) -> Pixels:
    grey = np.full((height, width), 255, np.uint8)
    ring = [(np.cos(turn) * 0.6, np.sin(turn) * 0.6) for turn in np.linspace(0, 2 * np.pi, 13)]
    mark = rng.choice(
        [
            [(-1, -0.7), (1, 0), (-1, 0.7), (-1, -0.7)],
            [(-1, -0.7), (1, 0), (-1, 0.7), (1, 0), (-1, 0)],
            [(-1, 0), (0, -0.6), (1, 0), (0, 0.6), (-1, 0)],
            [(1, -0.8), (-1, 0), (1, 0), (-1, 0), (1, 0.8), (-1, 0), (-1, -0.8), (-1, 0.8)],
            [(0, -0.8), (0, 0.8), (0, 0), (-1, 0), (6, 0)],
            [*ring[6:], *ring[:7], (-1, 0)],
        ]
    )
    strokes = [mark, [(-9, 0), (-1, 0)], *([[(1, -9), (1, 9)]] if rng.random() < 0.6 else [])]
    angle = rng.choice([rng.randrange(4) * np.pi / 2, rng.uniform(0, 2 * np.pi)])
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * rng.uniform(7, 13)
    drawn = [(np.array(stroke) @ turn + (width / 2, height / 2)).astype(np.int32) for stroke in strokes]
    cv2.polylines(grey, drawn, False, 0, rng.choice([1, 2]), cv2.LINE_AA)
    if rng.random() < 0.3:
        cv2.fillPoly(grey, drawn[:1], 0, cv2.LINE_AA)
    return grey


def _reshaped(rng: Random, line: Typeset, thai: bool) -> Pixels:
    """As if in another font, with other curves and proportions, or set along an arc."""
    (height, width), em = line.grey.shape, line.em
    noise = np.random.default_rng(rng.getrandbits(32))
    coarse = noise.standard_normal((height // 7, width // 7, 2), np.float32) * rng.uniform(0.005, 0.028) * em
    source = cv2.resize(coarse, (width, height))
    xs, ys = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
    if thai:  # fonts differ most in how much room they give the marks
        above, below = (line.baseline - 0.56 * em - ys).clip(0), (ys - line.baseline).clip(0)
        ys += below * rng.uniform(-0.1, 0.4) - above * rng.uniform(-0.1, 0.4)
    source = np.asarray(source + np.stack(np.meshgrid(xs, ys), axis=-1), np.float32)
    if width > 6 * em and rng.random() < 0.12:
        source[..., 1] += (
            rng.uniform(-0.6, 0.6) * em * (np.linspace(-1, 1, width, dtype=np.float32) ** 2 - 0.3)
        )
    return np.asarray(cv2.remap(line.grey, source[..., 0], source[..., 1], cv2.INTER_LINEAR, borderValue=255))


def _reduced(rng: Random, line: Typeset, smallest_em: float) -> Pixels:
    height, width = line.grey.shape
    stretch = rng.uniform(0.85, 1.15)
    if rng.random() < 0.22:  # Windows smooths small text along its rows alone
        share = rng.uniform(11, 16) / line.em
        rows = wear.resized(line.grey, width * share * stretch, height)
        rows = wear.resized(rows, rows.shape[1], height * share)
        return np.asarray(np.clip((rows - np.float32(rng.uniform(120, 160))) * 1.9 + 128, 0, 255), np.uint8)
    share = rng.choice([rng.uniform(smallest_em, 9), rng.uniform(9, 14), rng.uniform(10, 24)]) / line.em
    return wear.resized(line.grey, width * share * stretch, height * share)


def _on_screen(rng: Random, grey: Pixels) -> Pixels:
    """Hinted text as it is, or with hard edges, which ClearType then smooths along the rows."""
    roll = rng.random()
    if roll < 0.5:
        return grey
    hard = np.clip((grey - np.float32(rng.uniform(140, 175))) * rng.uniform(1.5, 4) + 128, 0, 255)
    spill = rng.uniform(0.05, 0.28) if roll < 0.9 else 0
    return np.asarray(cv2.filter2D(hard, -1, np.array([[spill, 1 - 2 * spill, spill]])), np.uint8)


def _worn(rng: Random, grey: Pixels, em: float) -> Pixels:
    page, ink = rng.uniform(170, 255), rng.uniform(0, 90)
    tones = ink + (page - ink) * np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.6)
    grey = tones.astype(np.uint8)[grey]
    if em > 9 and rng.random() < 0.17:
        grey = wear.photographed(rng, grey, rng.uniform(0.02, 0.06) * em, darkest=0.85)
    return wear.compressed(rng, grey) if em > 8 and rng.random() < 0.2 else grey
