"""What is drawn inside a node besides its words."""

from dataclasses import replace

import numpy as np

from diagator.model.diagram import Shape
from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import TextUse
from training.generator.outlines import arc, cloud, corners, rounded
from training.generator.phrases import phrase, token
from training.generator.scene import Figure, Finish, Pen, rectangle
from training.generator.style import Style, is_dark


def decorate(style: Style, figure: Figure, kind: str, x: float, y: float, slant: float) -> None:
    em = style.em
    line = Finish(figure.finish.pen or Pen(figure.finish.ink, style.thin), None, style.ink)
    strokes: list[Points] = []
    if kind == "cylinder":
        strokes = [arc((0, slant / 2 - y), (x, slant / 2), 0, 180)]
    elif kind == "note":
        strokes = [corners((x - slant, -y), (x - slant, slant - y), (x, slant - y))]
    elif kind == "subroutine":
        figure.outline = rectangle(2 * x + 1.4 * em, 2 * y)
        strokes = [corners((side, -y), (side, y)) for side in (-x, x)]
    elif kind == "store":
        figure.outlined, figure.shape = False, Shape.OTHER
        line = replace(line, pen=Pen(style.ink, style.thin))
        strokes = [corners((-x, side), (x, side)) for side in (-y, y)]
        if figure.label:
            figure.label.colour = style.ink
    elif kind == "split":
        figure.outline = rectangle(2 * x + 3 * em, 2 * y)
        strokes = [corners((-x, -y), (-x, y))]
    elif kind == "numbered" and figure.label:
        figure.outline = rectangle(2 * x, 2 * y + 1.8 * em)
        number = style.label([token(style.rng)], TextUse.NODE, style.ink).rows[0]
        figure.label.rows.insert(0, replace(number, offset=np.array([0, -y - 0.9 * em])))
        figure.label.centre = np.array([0, 0.9 * em])
        strokes = [corners((-x, 0.9 * em - y), (x, 0.9 * em - y))]
    elif kind == "headed" and figure.label:  # a title box stands on the box, and the two are one node
        title = style.label(
            [phrase(style.rng, style.thai, 1)[:12].strip()], TextUse.NODE, style.ink, heading=True
        )
        half = min(
            max(title.size[0] / 2 + em, x * style.rng.choice([0.6, 0.8, 1])), max(x, title.size[0] / 2 + 3)
        )
        height = em * style.rng.uniform(1.6, 2.8)
        top = -y - height
        cap = corners((-half, -y), (-half, top), (half, top), (half, -y))
        figure.outline = np.concatenate([cap, corners((x, -y), (x, y), (-x, y), (-x, -y))])
        figure.label.rows.insert(0, replace(title.rows[0], offset=np.array([0, -y - height / 2])))
        shade = style.colour(0.35 if is_dark(figure.finish.fill or style.page) != style.dark else 0.8)
        boxes = [(cap, replace(figure.finish, fill=shade))]
        if style.chance(0.5):  # each is drawn whole, with round corners
            radius, figure.outlined = em * style.rng.uniform(0.3, 0.7), False
            boxes[0] = rounded(2 * half, height, radius) - [0, y + height / 2], boxes[0][1]
            boxes.insert(0, (rounded(2 * x, 2 * y, radius), figure.finish))
        figure.details = [(np.concatenate([outline, outline[:1]]), finish) for outline, finish in boxes]
        return
    elif kind == "stack":
        step = 0.4 * em
        strokes = [corners((-x, step - y), (x - step, step - y), (x - step, y))]
        figure.outline = corners(
            (step - x, -y),
            (x, -y),
            (x, y - step),
            (x - step, y - step),
            (x - step, y),
            (-x, y),
            (-x, step - y),
            (step - x, step - y),
        )
    elif kind == "cube":
        depth = em * style.rng.uniform(0.4, 1.3)
        right, top = x + depth, -y - depth
        figure.outline = corners(
            (-x, -y), (depth - x, top), (right, top), (right, y - depth), (x, y), (-x, y)
        )
        strokes = [corners((-x, -y), (x, -y), (x, y)), corners((x, -y), (right, top))]
    elif kind == "backed" and figure.label:
        size = em * style.rng.uniform(4, 7)
        figure.outline = rounded(max(2 * x, size + em), size + 2 * y, style.rng.choice([0.1, em]))
        figure.label.centre = np.array([0, size / 2]) * style.rng.choice([-1, 1])
        figure.icon = (-figure.label.centre * 2 * y / size, 0.95 * size)
    elif figure.shape == Shape.ROUNDED and min(x, y) > 1.8 * em and style.chance(0.08):
        art = cloud(x * 0.8, y * 0.85) * (1 + 0.15 * np.sin(np.linspace(0, 6 * np.pi, 85)))[:, None]
        figure.details = [
            (
                art,
                Finish(
                    Pen(style.ink, style.thin),
                    style.colour(0.3 if is_dark(figure.finish.fill or style.page) != style.dark else 0.72),
                    style.ink,
                ),
            )
        ]
        return
    elif kind == "circle" and style.chance(0.12):
        figure.label, figure.icon = None, (np.zeros(2), 1.3 * y)
    elif kind == "illustrated" and figure.label:
        size = em * style.rng.uniform(1.5, 4)
        shift = np.array(style.rng.choice([(size, 0), (0, size)]))
        figure.outline = rectangle(2 * x + shift[0], max(2 * y + shift[1], size * 1.1))
        figure.label.centre = shift / 2
        figure.icon = (-np.sign(shift) * [x, y] + shift / 12, size * 0.85)
    elif figure.shape in (Shape.ELLIPSE, Shape.RECTANGLE, Shape.DIAMOND):
        figure.doubled = style.chance(0.25 if kind in ("circle", "token") else 0.02)
        if figure.doubled:
            strokes = [np.concatenate([figure.outline, figure.outline[:1]])]
            figure.outline = figure.outline * (1 + em * style.rng.uniform(0.2, 0.4) / np.array([x, y]))
    figure.details = [(stroke, line) for stroke in strokes]
