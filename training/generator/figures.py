"""Nodes and containers of every shape, sized to their words."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import TextUse
from training.generator.phrases import phrase, token
from training.generator.scene import Figure, Finish, Pen, rectangle
from training.generator.style import Style, is_dark

VOCABULARIES = {
    "flowchart": ["rectangle"] * 5
    + ["diamond"] * 4
    + ["stadium", "stadium", "parallelogram", "parallelogram", "ellipse", "rounded"],
    "activity": ["rounded"] * 8 + ["diamond", "diamond", "dot", "bullseye", "bar", "gateway", "event"],
    "boxes": ["rectangle"] * 30 + ["numbered", "text", "text"],
    "cards": ["rounded"] * 15 + ["text"],
    "ovals": ["ellipse"] * 5 + ["stadium"],
    "states": ["token"] * 3 + ["circle"],
    "words": ["text"] * 3 + ["rectangle"],
    "er": ["ellipse"] * 3 + ["rectangle", "diamond"],
    "classes": ["table"] * 4 + ["rectangle", "note"],
    "system": [
        "rounded",
        "rectangle",
        "rectangle",
        "cylinder",
        "icon",
        "icon",
        "actor",
        "cloud",
        "illustrated",
        "illustrated",
        "circle",
        "store",
        "text",
    ],
    "assorted": [
        "hexagon",
        "hexagon",
        "document",
        "document",
        "cylinder",
        "note",
        "subroutine",
        "trapezoid",
        "delay",
        "pentagon",
    ]
    + [
        "parallelogram",
        "token",
        "diamond",
        "stadium",
        "rectangle",
        "rounded",
        "chevron",
        "text",
        "split",
        "numbered",
        "stack",
    ],
}
VOCABULARY_WEIGHTS = [24, 11, 10, 10, 6, 7, 6, 5, 7, 6, 8]


def arc(
    centre: tuple[float, float], radii: tuple[float, float], start: float, end: float, steps: int = 12
) -> Points:
    angles = np.radians(np.linspace(start, end, steps))
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], axis=1) * radii + centre)


def ellipse(width: float, height: float) -> Points:
    return arc((0, 0), (width / 2, height / 2), 0, 360, 49)


def rounded(width: float, height: float, radius: float) -> Points:
    radius = min(radius, width / 2, height / 2)
    x, y = width / 2 - radius, height / 2 - radius
    centres = [(x, y), (-x, y), (-x, -y), (x, -y)]
    return np.concatenate([arc(c, (radius, radius), 90 * i, 90 * i + 90, 7) for i, c in enumerate(centres)])


def _corners(*points: tuple[float, float]) -> Points:
    return np.array(points, float)


def _wave(x: float, y: float, depth: float) -> Points:
    along = np.linspace(1, -1, 20)
    return np.stack([along * x, y - depth - depth * np.sin(along * np.pi)], axis=1)


def _cloud(x: float, y: float) -> Points:
    bumps = 0.85 + 0.15 * np.abs(np.sin(np.linspace(0, 7 * np.pi, 85)))
    return np.asarray(arc((0, 0), (x, y), 0, 360, 85) * bumps[:, None])


# Each outline takes half the width, half the height and the size of its slant or corner.
# The pair is how much wider and taller than its words the shape must be.
OUTLINES: dict[str, tuple[Shape, tuple[float, float], Callable[[float, float, float], Points]]] = {
    "rectangle": (Shape.RECTANGLE, (1, 1), lambda x, y, s: rectangle(2 * x, 2 * y)),
    "rounded": (Shape.ROUNDED, (1, 1), lambda x, y, s: rounded(2 * x, 2 * y, max(0.55 * s, 3.5))),
    "stadium": (Shape.ROUNDED, (1.15, 1), lambda x, y, s: rounded(2 * x, 2 * y, y)),
    "ellipse": (Shape.ELLIPSE, (1.25, 1.25), lambda x, y, s: ellipse(2 * x, 2 * y)),
    "diamond": (Shape.DIAMOND, (1.45, 1.7), lambda x, y, s: _corners((0, -y), (x, 0), (0, y), (-x, 0))),
    "parallelogram": (
        Shape.PARALLELOGRAM,
        (1.3, 1),
        lambda x, y, s: _corners((s - x, -y), (x, -y), (x - s, y), (-x, y)),
    ),
    "hexagon": (
        Shape.HEXAGON,
        (1.3, 1),
        lambda x, y, s: _corners((s - x, -y), (x - s, -y), (x, 0), (x - s, y), (s - x, y), (-x, 0)),
    ),
    "cylinder": (
        Shape.CYLINDER,
        (1, 1.7),
        lambda x, y, s: np.concatenate(
            [arc((0, s / 2 - y), (x, s / 2), 180, 360), arc((0, y - s / 2), (x, s / 2), 0, 180)]
        ),
    ),
    "document": (
        Shape.DOCUMENT,
        (1, 1.4),
        lambda x, y, s: np.concatenate([_corners((-x, -y), (x, -y)), _wave(x, y, s / 3)]),
    ),
    "note": (
        Shape.DOCUMENT,
        (1.1, 1.1),
        lambda x, y, s: _corners((-x, -y), (x - s, -y), (x, s - y), (x, y), (-x, y)),
    ),
    "trapezoid": (Shape.OTHER, (1.3, 1), lambda x, y, s: _corners((-x, -y), (x, -y), (x - s, y), (s - x, y))),
    "delay": (
        Shape.OTHER,
        (1.2, 1),
        lambda x, y, s: np.concatenate([_corners((-x, y), (-x, -y)), arc((x - s, 0), (s, y), -90, 90)]),
    ),
    "pentagon": (
        Shape.OTHER,
        (1, 1.5),
        lambda x, y, s: _corners((-x, -y), (x, -y), (x, y / 3), (0, y), (-x, y / 3)),
    ),
    "chevron": (
        Shape.OTHER,
        (1.4, 1),
        lambda x, y, s: _corners((-x, -y), (x - s, -y), (x, 0), (x - s, y), (-x, y), (s - x, 0)),
    ),
    "cloud": (Shape.OTHER, (1.5, 1.7), lambda x, y, s: _cloud(x, y)),
}
DRAWN_AS = {"circle": "ellipse", "token": "ellipse"} | dict.fromkeys(
    ["subroutine", "illustrated", "store", "split", "numbered", "stack"], "rectangle"
)


class FigureMaker:
    def __init__(self, style: Style) -> None:
        rng = self.rng = style.rng
        self.style = style
        self.vocabulary = rng.choices(list(VOCABULARIES), VOCABULARY_WEIGHTS)[0]
        self.padding = np.array([rng.uniform(0.1, rng.choice([0.8, 2.4])), rng.uniform(0.15, 1.3)]) * style.em
        self.least = (
            np.array(
                rng.choice(
                    [(0, 0), (0, 0), (4, 2.5), (10, 5), (10, 3.3), (7, 4), (9, 7), (rng.uniform(12, 26), 3.6)]
                )
            )
            * style.em
        )
        self.most_rows = rng.choice([1, 1, 1, 2, 2, 3, 3, 5])
        self.slant = rng.uniform(0.5, 2) * style.em
        self.square_diamonds, self.headings = style.chance(0.35), style.chance(0.12)
        self.diamond_room = rng.choice([1, 1, 1, 0.85, 1.35])
        self.unwrapped = rng.choice([0] * 8 + [0.4])
        self.align = rng.choice([0] * 9 + [-1])

    def random(self) -> Figure:
        return self.make(self.rng.choice(VOCABULARIES[self.vocabulary]))

    def make(self, kind: str) -> Figure:
        if kind in ("dot", "bullseye", "bar", "gateway", "event", "icon", "actor"):
            return self._symbol(kind)
        return self._table() if kind == "table" else self._worded(kind)

    def _words(self, rows: int) -> list[str]:
        return [
            phrase(self.rng, self.style.thai, self.rng.choice([1, 1, 2, 2, 3]))[:24].strip()
            for _ in range(rows)
        ]

    def _worded(self, kind: str) -> Figure:
        style, rng = self.style, self.rng
        finish = style.node_finish()
        texts = self._words(rng.randint(1, self.most_rows))
        if style.chance(self.unwrapped):
            texts = [" ".join(self._words(rng.randint(2, 4)))]
        if kind == "token" or style.chance(0.04):
            texts = [token(rng)]
        elif kind == "text" and style.chance(0.12):
            texts = [rng.choice([*"+-*/=(){}[];,<>", token(rng), token(rng)])]
        elif kind == "circle":
            texts = [text[:9].strip() for text in texts[:3]]
        ems = rng.choice([0.75, 1.3, 1.7]) if style.chance(style.varied / 2) else 1
        label = style.label(
            texts, TextUse.NODE, style.ink if kind == "text" else finish.ink, ems, self.align, self.headings
        )
        if kind == "text":
            return Figure(
                Shape.TEXT,
                rectangle(*(label.size + 0.5 * style.em)),
                finish,
                label,
                outlined=False,
            )
        shape, room, outline = OUTLINES[DRAWN_AS.get(kind, kind)]
        size = np.maximum(
            label.size * room + 2 * self.padding * (0.6 if kind == "token" else 1),
            self.least * (kind != "token"),
        )
        if kind in ("circle", "token"):
            size[:] = max(np.hypot(*label.size) + 0.2 * style.em, size.min() * self.diamond_room)
        elif kind == "diamond":
            size[1] = max(size[1], size[0] * 0.3)
            size[:] = label.size.sum() + self.padding.sum() if self.square_diamonds else size
            size *= self.diamond_room
        x, y = size / 2
        slant = min(
            self.slant * (3 if kind in ("parallelogram", "hexagon") and self.diamond_room > 1 else 1),
            0.45 * x,
            2 * y,
        )
        slant = min(slant, 0.7 * y) if kind in ("cylinder", "note") else slant
        figure = Figure(shape, outline(x, y, slant), finish, None if style.chance(0.02) else label)
        self._decorate(figure, kind, x, y, slant)
        return figure

    def _decorate(self, figure: Figure, kind: str, x: float, y: float, slant: float) -> None:
        style, em = self.style, self.style.em
        line = Finish(figure.finish.pen or Pen(figure.finish.ink, style.thin), None, style.ink)
        strokes: list[Points] = []
        if kind == "cylinder":
            strokes = [arc((0, slant / 2 - y), (x, slant / 2), 0, 180)]
        elif kind == "note":
            strokes = [_corners((x - slant, -y), (x - slant, slant - y), (x, slant - y))]
        elif kind == "subroutine":
            figure.outline = rectangle(2 * x + 1.4 * em, 2 * y)
            strokes = [_corners((side, -y), (side, y)) for side in (-x, x)]
        elif kind == "store":
            figure.outlined, figure.shape = False, Shape.OTHER
            line = replace(line, pen=Pen(style.ink, style.thin))
            strokes = [_corners((-x, side), (x, side)) for side in (-y, y)]
            if figure.label:
                figure.label.colour = style.ink
        elif kind == "split":
            figure.outline = rectangle(2 * x + 3 * em, 2 * y)
            strokes = [_corners((-x, -y), (-x, y))]
        elif kind == "numbered" and figure.label:
            figure.outline = rectangle(2 * x, 2 * y + 1.8 * em)
            number = style.label([token(self.rng)], TextUse.NODE, style.ink).rows[0]
            figure.label.rows.insert(0, replace(number, offset=np.array([0, -y - 0.9 * em])))
            figure.label.centre = np.array([0, 0.9 * em])
            strokes = [_corners((-x, 0.9 * em - y), (x, 0.9 * em - y))]
        elif kind == "stack":
            step = 0.4 * em
            strokes = [_corners((-x, step - y), (x - step, step - y), (x - step, y))]
            figure.outline = _corners(
                (step - x, -y),
                (x, -y),
                (x, y - step),
                (x - step, y - step),
                (x - step, y),
                (-x, y),
                (-x, step - y),
                (step - x, step - y),
            )
        elif figure.shape == Shape.ROUNDED and min(x, y) > 1.8 * em and style.chance(0.08):
            art = _cloud(x * 0.8, y * 0.85) * (1 + 0.15 * np.sin(np.linspace(0, 6 * np.pi, 85)))[:, None]
            figure.details = [
                (
                    art,
                    Finish(
                        Pen(style.ink, style.thin),
                        style.colour(
                            0.3 if is_dark(figure.finish.fill or style.page) != style.dark else 0.72
                        ),
                        style.ink,
                    ),
                )
            ]
            return
        elif kind == "circle" and style.chance(0.12):
            figure.label, figure.icon = None, (np.zeros(2), 1.3 * y)
        elif kind == "illustrated" and figure.label:
            size = em * self.rng.uniform(1.5, 4)
            shift = np.array(self.rng.choice([(size, 0), (0, size)]))
            figure.outline = rectangle(2 * x + shift[0], max(2 * y + shift[1], size * 1.1))
            figure.label.centre = shift / 2
            figure.icon = (-np.sign(shift) * [x, y] + shift / 12, size * 0.85)
        elif figure.shape in (Shape.ELLIPSE, Shape.RECTANGLE, Shape.DIAMOND):
            figure.doubled = style.chance(0.25 if kind in ("circle", "token") else 0.02)
            if figure.doubled:
                strokes = [np.concatenate([figure.outline, figure.outline[:1]])]
                figure.outline = figure.outline * (1 + em * self.rng.uniform(0.2, 0.4) / np.array([x, y]))
        figure.details = [(stroke, line) for stroke in strokes]

    def _symbol(self, kind: str) -> Figure:
        style, rng = self.style, self.rng
        finish, size = style.node_finish(), style.em * rng.uniform(1.1, 2.8)
        solid = Finish(rng.choice([None, Pen(style.colour(0.5), style.thin)]), style.ink, style.ink)
        line = Finish(Pen(style.ink, style.thin * rng.choice([1, 1, 2.5])), None, style.ink)
        figure = Figure(Shape.ELLIPSE, ellipse(size, size), solid if kind == "dot" else finish)
        if kind == "bullseye":
            figure.finish, figure.doubled = line, True
            figure.details = [(ellipse(size * 0.68, size * 0.68), solid)]
        elif kind == "bar":
            figure = Figure(
                Shape.RECTANGLE,
                rectangle(*rng.sample([size * 3.5, style.em * rng.uniform(0.5, 0.8)], 2)),
                solid,
            )
        elif kind == "gateway":
            figure = Figure(Shape.DIAMOND, OUTLINES["diamond"][2](size * 0.8, size * 0.8, 0), finish)
            arms = rng.choice([[], [(1, 0), (0, 1)], [(0.7, 0.7), (0.7, -0.7)]])
            figure.details = [(np.outer([-1, 1], arm) * size * 0.35, line) for arm in arms]
        elif kind == "icon":
            size = style.em * rng.uniform(2.5, 5)
            figure = Figure(
                Shape.OTHER, rounded(size, size, size / 5), finish, outlined=False, icon=(np.zeros(2), size)
            )
        elif kind == "actor":
            x, y = style.em * 1.25, style.em * 2.5
            limbs = [arc((0, -0.75 * y), (x / 2, y / 4), 0, 360), _corners((0, -y / 2), (0, y / 3), (-x, y))]
            limbs += [_corners((0, y / 3), (x, y)), _corners((-x, -y / 3), (x, -y / 3))]
            figure = Figure(
                Shape.OTHER,
                rectangle(2 * x, 2 * y),
                finish,
                outlined=False,
                details=[(limb, line) for limb in limbs],
            )
        if kind in ("icon", "actor", "event") or style.chance(0.12):
            figure.label = style.label(
                [text[:14].strip() for text in self._words(rng.choice([1, 1, 2]))], TextUse.CAPTION, style.ink
            )
            figure.label.centre = np.array(
                [0, (figure.size[1] + figure.label.size[1]) / 2 + style.em * rng.uniform(0.1, 0.6)]
            )
        return figure

    def _table(self) -> Figure:
        style, rng = self.style, self.rng
        finish = style.node_finish()
        body = finish.fill if style.chance(0.4) and finish.fill else style.page
        count = rng.choice([2, 2, 3, 4, 5, 7, 11])
        label = style.label(
            self._words(count) + ["..."] * style.chance(0.1),
            TextUse.NODE,
            (255,) * 3 if is_dark(body) else (0,) * 3,
            1,
            -1,
            style.chance(0.6),
        )
        count = len(label.rows)
        step = style.em * max(rng.choice([1.25, 1.7, 2.2, 2.5]), style.spacing)
        head, foot, indent = (
            style.em * rng.uniform(1.7, 2.6),
            rng.choice([0.3, 0.3, 1, 3]) * style.em,
            rng.choice([0, 0, 2.5]) * style.em,
        )
        x, y = (
            (label.size[0] + indent) / 2 + style.em * rng.uniform(0.4, 3),
            (head + step * (count - 1) + foot) / 2,
        )
        label.rows[0].offset = np.array([0, head / 2 - y])
        for index, row in enumerate(label.rows[1:]):
            row.offset = np.array(
                [indent + 0.4 * style.em + row.width / 2 - x, head - y + step * (index + 0.55)]
            )
        pen = finish.pen or Pen(style.colour(0.5), style.thin)
        line = Finish(pen, None, style.ink)
        same_tone = finish.fill and is_dark(finish.fill) == is_dark(body)
        details = [
            (
                _corners((-x, -y), (x, -y), (x, head - y), (-x, head - y), (-x, -y)),
                replace(line, fill=finish.fill if same_tone else None),
            )
        ]
        rules = (
            rng.choice([[], [rng.randrange(1, count)], range(1, count - 1)]) if step > 1.5 * style.em else []
        )
        details += [
            (_corners((-x, head - y + step * rule), (x, head - y + step * rule)), line) for rule in rules
        ]
        if indent:
            details.append((_corners((indent - x, head - y), (indent - x, y)), line))
            for row in label.rows[1 : rng.randint(1, 3)]:
                key = style.label([rng.choice(["PK", "FK", "FK1"])], TextUse.NODE, style.ink).rows[0]
                label.rows.append(replace(key, offset=np.array([indent / 2 - x, row.offset[1]])))
        outline = rounded(2 * x, 2 * y, rng.choice([0.1, 0.1, 0.1, 6]))
        return Figure(
            Shape.TABLE, outline, replace(finish, pen=pen, fill=body, gradient=None), label, details=details
        )


def make_frame(style: Style, box: Box, members: list[Figure], finish: Finish, title: str) -> Figure:
    """`title` is where it stands: in a band at the top or the side, loose, below, above or nowhere."""
    rng, em = style.rng, style.em
    banded = title in ("band", "side")
    outline = rounded(
        box.width, box.height, 0.1 if banded or style.chance(0.6) else em * rng.uniform(0.4, 3.5)
    )
    frame = Figure(Shape.RECTANGLE, outline, finish, members=members)
    x, y, band = box.width / 2, box.height / 2, 1.9 * em
    words = phrase(rng, style.thai, rng.choice([1, 2, 2, 3]))[:24].strip()
    label = style.label(
        [words], TextUse.TITLE, style.ink, rng.choice([1, 1, 1, 1.25]), heading=style.chance(0.4)
    )
    slack = (y if title == "side" else x) - label.size[0] / 2 - 0.6 * em
    if title != "none" and slack > 0:
        frame.label = label
        label.centre = np.array(
            [
                0 if banded else rng.choice([0, 0, -slack, -slack, slack]),
                (band / 2 - y) * (-1 if title == "below" else 1),
            ]
        )
        if title == "above":
            label.centre = np.array([rng.choice([-slack, 0]), -y - 0.85 * em])
        if title == "side":
            label.centre, label.angle = np.array([band / 2 - x, 0]), -np.pi / 2
    if banded:
        right, bottom = (band - x, y) if title == "side" else (x, band - y)
        header = replace(finish, fill=style.colour(0.88) if style.theme != "plain" else None)
        frame.details = [(_corners((-x, -y), (right, -y), (right, bottom), (-x, bottom), (-x, -y)), header)]
    frame.move_to(np.array(box.centre))
    return frame
