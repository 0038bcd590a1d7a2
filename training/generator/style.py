"""One picture's look: its colours, pens and lettering, varied a little from item to item."""

import colorsys
import math
from dataclasses import replace
from random import Random

import numpy as np
from PySide6.QtGui import QFontMetricsF

from diagator.recognition.symbols.channels import TextUse
from training.generator.fonts import HANDS, Face, random_face
from training.generator.scene import (
    ARROWHEADS,
    Colour,
    Finish,
    Label,
    Pen,
    Plate,
    Row,
    Stroke,
)

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
CROWS_FEET = [  # as draw.io, PlantUML and Mermaid draw them
    ["bars", "bar", "bar+ring", "foot", "crow", "foot+ring"],
    ["bars", "bar+ring", "crow", "foot+ring"],
    ["stop+stop", "stop+ring", "foot+stop", "foot+ring"],
    ["bars", "bar+ring", "claw+stop", "claw+ring"],
]
CLASS_ENDS: list[tuple[str | None, str | None]] = [  # head and tail
    *[("hollow", None)] * 4,
    *[("open", None), ("notched", None), (None, "diamond"), (None, "hollow-diamond")] * 2,
    *[("open", "diamond"), ("open", "hollow-diamond"), ("triangle", None), (None, None), (None, None)],
    (None, "ring"),
]


def tint(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 135


def ink_on(colour: Colour) -> Colour:
    return WHITE if is_dark(colour) else BLACK


class Style:
    def __init__(self, rng: Random, em: float | None = None, thai: bool | None = None) -> None:
        self.rng = rng
        self.em = em or min(max(13.5 * math.exp(rng.gauss(0, 0.2)), 8.0), 24.0)
        self.thai = rng.random() < 0.17 if thai is None else thai
        self.face = random_face(rng, self.thai)
        self.spacing = (
            rng.uniform(1.35, 1.7) if self.thai else rng.choice([1.2, 1.2, rng.uniform(1.05, 1.55)])
        )
        self.theme = rng.choices(["plain", "pastel", "solid", "framed", "mixed"], [28, 32, 14, 14, 12])[0]
        self.dark = rng.random() < 0.08
        pale = tint(rng.random(), rng.uniform(0.86, 0.98), rng.random())
        self.page = (
            tint(rng.random(), rng.uniform(0, 0.18), 0.3) if self.dark else rng.choice([WHITE] * 5 + [pale])
        )
        grey = rng.choice([0, 0, 0, 30, 50, 80])
        self.ink: Colour = (255 - grey,) * 3 if self.dark else (grey,) * 3
        self.hues = [rng.random() for _ in range(rng.choice([1, 1, 2, 4, 6]))]
        self.saturation = rng.choice([0, rng.random(), rng.uniform(0.4, 1), rng.uniform(0.4, 1)])
        self.lightness = rng.choice([rng.uniform(0.7, 0.9), rng.uniform(0.85, 0.97)])
        self.thin = self.em * rng.choice([1 / 12, 1 / 12, 1 / 14, 1 / 16, rng.uniform(0.04, 0.18)])
        self.border = self.thin * rng.choice([1, 1, 1, 1, 0.7, 2])
        self.shadow = (
            rng.choice([(2, 0), (3, 0), (3, 2), (4, 4), (rng.uniform(3, 12), 7)])
            if self.chance(0.18)
            else None
        )
        self.gradients, self.borderless, self.inked_borders = (
            self.chance(0.2),
            self.chance(0.35),
            self.chance(0.3),
        )
        self.varied = rng.choice([0, 0, 0.1, 0.35])
        self.dashed = rng.choice([0, 0, 0, 0, 0.2, 0.6])
        self.two_headed = rng.choice([0, 0, 0.05, 0.1, 0.3])
        self.text_gap = rng.choice([0, 0.2, rng.uniform(0, 1.2)]) * self.em  # between a line and bare text
        self.many_coloured = self.chance(0.12)  # its lines
        self.uml = self.chance(0.16)
        self.label_ems = rng.choice([1, 1, 1, 0.92, 0.92, 0.8])
        self.stroke = self._random_stroke()
        self.crows_feet = rng.choice(CROWS_FEET) if self.chance(0.45) else []
        self.mark_size = (
            self.em
            * rng.uniform(0.55, 1.6 if self.crows_feet else 1.25)
            * np.array([1, rng.uniform(0.65, 1.5 if self.crows_feet else 1.15)])
        )
        self.stack = rng.uniform(0.75, 1.25)
        self.triangle_size = rng.uniform(1, 1.7)
        self.relation_dashes = self.dashes(self.thin)
        self.inhibits, self.badges = self.chance(0.04), self.chance(0.25)

    def take_a_light_page(self) -> None:
        self.dark, self.page, self.ink, self.uml = False, WHITE, BLACK, False

    def take_a_pen(self) -> None:
        """One ink, no fills and open arrowheads, as on a sheet of paper."""
        rng, em = self.rng, self.em
        self.take_a_light_page()
        self.theme, self.shadow = "plain", None
        self.gradients = self.many_coloured = False
        self.varied = self.dashed = 0
        self.ink = rng.choice([tint(0.65, rng.uniform(0.25, 0.45), 0.5), tint(0, rng.uniform(0.1, 0.4), 0)])
        self.face = self.face if self.thai else Face(rng.choice(HANDS), italic=self.chance(0.3))
        self.thin = self.border = em * rng.uniform(0.06, 0.13)
        length, gap = em * rng.uniform(0.45, 1), em * rng.choice([0, 0.2])
        head = rng.choice(["open", "open", "barbed", "triangle"])
        self.stroke = Stroke(Pen(self.ink, self.thin), head, None, length, length * 1.1, (gap, gap))

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def colour(self, lightness: float) -> Colour:
        return tint(self.rng.choice(self.hues), 1.05 - lightness if self.dark else lightness, self.saturation)

    def dashes(self, width: float) -> tuple[float, ...]:
        rng, step = self.rng, max(width, 1)
        dash, gap = rng.choice([(3, 3), (3, 3), (1, 2), (1, 4), (5, 2), (8, 8), (6, 4), (2, 2), (12, 5)])
        return (dash * step, gap * step, step, gap * step) if self.chance(0.06) else (dash * step, gap * step)

    def node_finish(self) -> Finish:
        rng = self.rng
        theme = rng.choice(["plain", "pastel", "solid"]) if self.theme == "mixed" else self.theme
        hue, pen, fill = rng.choice(self.hues), Pen(self.ink, self.border), self.page if self.dark else WHITE
        if theme == "solid":
            fill = tint(hue, 0.25 + 2 * abs(self.lightness - 0.88), self.saturation)
        elif theme != "plain":
            fill = tint(hue, 1.1 - self.lightness if self.dark else self.lightness, self.saturation)
        if theme == "framed":
            pen = Pen(tint(self.hues[0], 0.38, self.saturation), self.border * 2)
            fill = self.page if self.inked_borders else fill
        elif theme != "plain" and not self.inked_borders:
            pen = Pen(
                tint(hue, self.lightness - 0.3 if theme == "pastel" else 0.25, self.saturation / 1.5),
                self.border,
            )
        if self.chance(self.varied / 3):
            pen = (
                replace(pen, dashes=self.dashes(pen.width))
                if self.chance(0.5)
                else replace(pen, width=pen.width * 2)
            )
        stands_out = max(abs(a - b) for a, b in zip(fill, self.page, strict=True)) > 18
        gradient = tint(hue, 0.4 if is_dark(fill) else 0.97, self.saturation) if self.gradients else None
        ink = WHITE if is_dark(fill) else BLACK if self.dark else self.ink
        return Finish(None if self.borderless and stands_out else pen, fill, ink, gradient, self.shadow)

    def frame_finish(self) -> Finish:
        rng = self.rng
        fill = rng.choice([None, self.colour(rng.uniform(0.8, 0.97))])
        width = self.thin * rng.choice([1, 1, 1, 2, 3])
        pen = Pen(
            rng.choice([self.ink, self.colour(0.55)]), width, self.dashes(width) if self.chance(0.45) else ()
        )
        return Finish(None if fill and self.chance(0.38) else pen, fill, self.ink)

    def label_plate(self, tinted: float, boxed: float = 0.14) -> Plate:
        rng, em = self.rng, self.em
        if self.chance(boxed):
            pen = rng.choice([Pen(self.ink, self.thin * 0.8), Pen(self.colour(0.6), self.thin), None])
            fill = rng.choice([self.page, self.colour(0.85)]) if pen else self.colour(0.85)
            like_a_node = replace(self.node_finish(), pen=Pen(self.ink, self.thin), fill=fill, shadow=None)
            return Plate(
                like_a_node if self.chance(0.5) else Finish(pen, fill, self.ink),
                (rng.uniform(0.5, 1.8) * em, rng.uniform(0.2, 1.1) * em),
                rng.choice([0.1, 4, 20]),
            )
        fill = (
            rng.choice([self.colour(0.91), (232, 232, 232)])
            if self.chance(tinted) and not self.dark
            else self.page
        )
        return Plate(Finish(None, fill, self.ink), (rng.uniform(0, 3), rng.uniform(0, 0.4) * em), 0.1)

    def link_stroke(self, directed: bool = True) -> Stroke:
        rng = self.rng
        stroke = self._random_stroke() if self.chance(self.varied) else self.stroke
        if self.chance(self.dashed) and not stroke.block:
            stroke = replace(stroke, pen=replace(stroke.pen, dashes=self.dashes(stroke.pen.width)))
        if self.many_coloured and not stroke.block:
            colour = tint(rng.randrange(5) / 5, rng.uniform(0.3, 0.65), 0.8)
            stroke = replace(stroke, pen=replace(stroke.pen, colour=colour))
        if not directed:
            return replace(stroke, head=None, gaps=(0, 0), head_midway=False)
        if self.inhibits and not stroke.block and self.chance(0.4):
            gaps = (stroke.gaps[0], max(stroke.gaps[1], 0.35 * self.em))
            return replace(
                stroke, head="tee", head_width=0.9 * self.em, gaps=gaps, head_midway=False, overshoot=0
            )
        if self.chance(self.two_headed + self.varied / 6) and not stroke.head_midway:
            return replace(
                stroke, tail=rng.choice([stroke.head] * 4 + [None if stroke.block else "diamond", "dot"])
            )
        return stroke

    def relation_stroke(self) -> Stroke:
        """With the ends of an ER or class diagram, which keep their size throughout a picture."""
        rng = self.rng
        head: str | None
        tail: str | None
        if self.crows_feet:
            head, tail = rng.choice(self.crows_feet), rng.choice([*self.crows_feet, self.crows_feet[0], None])
        else:
            head, tail = rng.choice(CLASS_ENDS)
        pen = Pen(self.stroke.pen.colour, self.thin, self.relation_dashes if self.chance(0.27) else ())
        length, breadth = self.mark_size * (self.triangle_size if head == "hollow" else 1)
        gap = self.stroke.gaps[1] * (self.stroke.gaps[1] < 3)
        return Stroke(pen, head, tail, length, breadth, (gap, gap), stack=self.stack)

    def take_bold_arrows(self) -> None:
        """As a publisher's artist draws them."""
        self.varied, self.uml = self.varied / 3, False
        self.stroke = (
            self._block_stroke((0, 0)) if self.chance(0.45) else self._line_stroke((0, 0), bold=True)
        )

    def _random_stroke(self) -> Stroke:
        rng, em = self.rng, self.em
        gap = rng.choice([0] * 4 + [rng.uniform(0.1, 0.35), rng.uniform(0.1, 0.8)]) * em
        gaps = (rng.choice([0, gap]), gap)
        if self.chance(0.19):
            return self._block_stroke(gaps if self.chance(0.5) else (rng.uniform(0.1, 1.1) * em,) * 2)
        return self.tex_stroke() if self.chance(0.13) else self._line_stroke(gaps)

    def _line_colour(self) -> Colour:
        return self.rng.choice([self.ink, self.ink, self.ink, self.colour(self.rng.uniform(0.3, 0.65))])

    def _block_stroke(self, gaps: tuple[float, float]) -> Stroke:
        rng, colour = self.rng, self._line_colour()
        width = self.em * rng.uniform(0.3, rng.choice([1.0, 1.2, 1.2, 1.7, 2.6, 5]))
        block = Finish(
            rng.choice([None, Pen(colour, self.thin), Pen(colour, self.thin * 0.5)]),
            rng.choice([self.colour(rng.uniform(0.3, 0.78))] * 3 + [self.ink, tint(0, 0.75, 0)]),
            colour,
            self.colour(0.85) if self.chance(0.25) else None,
        )
        if block.pen and self.chance(0.55):
            block = replace(block, fill=rng.choice([self.page, self.page, self.colour(0.9)]), gradient=None)
        head_width = width * rng.uniform(1.4, 2.6 if width < 2 * self.em else 1.7)
        length, taper = head_width * rng.uniform(0.35, 0.9), rng.choice([1, 1, 1, 0.5, 0.15, 0.03])
        return Stroke(Pen(colour, width), "triangle", None, length, head_width, gaps, block, taper=taper)

    def tex_stroke(self) -> Stroke:
        """A hairline, and a head smaller than a letter."""
        rng, em = self.rng, self.em
        width, breadth = em * rng.uniform(0.04, 0.085), em * rng.uniform(0.36, 0.6)
        head = rng.choice(["barbed"] * 4 + ["open", "notched", "triangle"])
        length = breadth * (rng.uniform(0.4, 0.7) if head in ("barbed", "open") else rng.uniform(0.9, 1.3))
        gaps = (0, rng.choice([0, 1, 1, 2]))
        return Stroke(Pen(self._line_colour(), width), head, None, length, breadth, gaps)

    def _line_stroke(self, gaps: tuple[float, float], bold: bool = False) -> Stroke:
        rng, em = self.rng, self.em
        width = self.thin * rng.choice([1, 1.5, 2, 3, 4] if bold else [1] * 8 + [1.5, 2, 2, 3, 4])
        length = (
            em * rng.choice([0.5, 0.6, 0.7, rng.uniform(0.3, 1.1), rng.uniform(0.7, 1.4)])
            + 1.3 * width * rng.random()
        )
        head = rng.choices(ARROWHEADS, [44, 28, 17, 1 if bold else 7, 1, 2])[0]
        breadth = max(length * rng.uniform(0.42 if length > em else 0.55, 1.15), 2.8 * width)
        return Stroke(
            Pen(self._line_colour(), width),
            head,
            None,
            max(length, 2.5 * width),
            breadth,
            gaps,
            head_midway=self.chance(0.02),
            overshoot=rng.randint(2, 5) if not (bold or gaps[1]) and self.chance(0.1) else 0,
        )

    def label(
        self,
        texts: list[str],
        use: TextUse,
        colour: Colour,
        ems: float = 1,
        align: float = 0,
        heading: bool = False,
    ) -> Label:
        """`align` is -1 for left, 0 for centred."""
        em = max(self.em * ems, 7)
        face = (
            self.face
            if not self.chance(self.varied)
            else replace(self.face, bold=self.chance(0.5), italic=self.chance(0.3))
        )
        faces = [replace(face, bold=True) if heading and not index else face for index in range(len(texts))]
        widths = [
            QFontMetricsF(f.font(em)).tightBoundingRect(t).width() for f, t in zip(faces, texts, strict=True)
        ]
        step = em * self.spacing
        rows = [
            Row(
                text,
                face,
                em,
                np.array([align * (max(widths) - width) / 2, (index - (len(texts) - 1) / 2) * step]),
                width,
            )
            for index, (text, face, width) in enumerate(zip(texts, faces, widths, strict=True))
        ]
        return Label(rows, np.array([max(widths), step * (len(texts) - 1) + 1.15 * em]), colour, use)
