"""Nodes of every shape, sized to their words."""

from dataclasses import replace

import numpy as np

from diagator.model.diagram import Shape
from diagator.recognition.symbols.channels import TextUse
from training.generator.decorations import decorate
from training.generator.illustrated import Illustrator
from training.generator.outlines import OUTLINES
from training.generator.phrases import SIGNS, token
from training.generator.scene import Figure, Stroke, rectangle
from training.generator.special_figures import make_symbol, make_table, random_rows
from training.generator.style import Style

# The shapes that occur together, repeated for weight, and how common each set is.
VOCABULARIES = {
    "flowchart": "rectangle diamond " * 5
    + "stadium parallelogram " * 3
    + "ellipse rounded cylinder document",
    "activity": "rounded " * 9 + "diamond diamond dot bullseye bar bar gateway gateway event",
    "boxes": "rectangle " * 30 + "numbered split text text cylinder headed headed",
    "cards": "rounded " * 12 + "stadium stadium text headed headed",
    "ovals": "ellipse " * 4 + "stadium",
    "states": "token token token circle",
    "words": "text text text rectangle",
    "er": "ellipse ellipse ellipse rectangle diamond",
    "classes": "table " * 5 + "rectangle note",
    "system": "rectangle cylinder icon illustrated " * 2 + "rounded actor cloud circle store text",
    "pictured": "icon icon illustrated illustrated backed text",
    "assorted": "hexagon document cylinder note " * 2
    + "subroutine trapezoid delay pentagon parallelogram token stadium chevron split numbered stack cube",
    "keys": "headed headed rounded",
    "terms": "term",
    "drawings": "drawing",
    "drawings and words": "drawing drawing drawing text rounded rectangle",
}
VOCABULARY_WEIGHTS = [24, 11, 12, 10, 7, 7, 5, 5, 11, 6, 4, 8, 3, 2, 0, 0]
DRAWN_AS = {"circle": "ellipse", "token": "ellipse"} | dict.fromkeys(
    ["subroutine", "illustrated", "store", "split", "numbered", "stack", "cube", "backed", "headed"],
    "rectangle",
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
        self.most_rows = rng.choice([1, 1, 1, 2, 2, 3, 3, 5, 7])
        self.slant = rng.uniform(0.5, 2) * style.em
        self.square_diamonds, self.headings = style.chance(0.35), style.chance(0.12)
        self.diamond_room = rng.choice([1, 1, 1, 0.85, 1.35])
        self.tall = rng.choice([0] * 7 + [0.15])
        self.unwrapped = rng.choice([0] * 8 + [0.4])
        self.align = rng.choice([0] * 6 + [-1])
        self.illustrator = Illustrator(style)

    @property
    def draws_pictures(self) -> bool:
        return self.vocabulary.startswith("drawings")

    def random(self) -> Figure:
        return self.make(self.rng.choice(VOCABULARIES[self.vocabulary].split()))

    def stroke(self, directed: bool) -> Stroke:
        """For a link between its figures."""
        if self.vocabulary == "classes" or self.style.uml:
            return self.style.relation_stroke()
        stroke = self.style.link_stroke(directed and not self.style.chance(0.04))
        return replace(stroke, is_on_top=self.draws_pictures and self.illustrator.overlapped)

    def make(self, kind: str) -> Figure:
        if kind in ("dot", "bullseye", "bar", "gateway", "event", "icon", "actor"):
            return make_symbol(self.style, kind)
        if kind == "drawing":
            return self.illustrator.node()
        return make_table(self.style) if kind == "table" else self._worded(kind)

    def _worded(self, kind: str) -> Figure:
        style, rng = self.style, self.rng
        finish = style.node_finish()
        texts = random_rows(style, rng.randint(1, self.most_rows))
        if style.chance(self.unwrapped):
            texts = [" ".join(random_rows(style, rng.randint(2, 4)))]
        if kind == "term":  # bare and short, as in a parse tree
            kind, texts = "text", [rng.choice([token(rng), texts[0][: rng.randint(2, 7)].strip()])]
        elif kind == "token" or style.chance(0.04):
            texts = [token(rng)]
        elif kind == "text" and style.chance(0.12):
            texts = [rng.choice([*SIGNS, token(rng), token(rng)])]
        elif kind == "circle":
            texts = [text[:9].strip() for text in texts[:3]]
        ems = rng.choice([0.75, 1.3, 1.7, 2.2, 2.6]) if style.chance(0.02 + style.varied / 2) else 1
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
        elif kind == "cylinder" and self.square_diamonds:
            size[1] = max(size[1], min(size[0] * 1.1, 6 * style.em))
        elif kind == "stadium":
            size[0] = max(size[0], 1.25 * size[1])
        elif kind in ("rectangle", "rounded") and style.chance(self.tall):
            size[1] = max(size[1], style.em * rng.uniform(8, 24))
        x, y = size / 2
        slant = min(
            self.slant * (3 if kind in ("parallelogram", "hexagon") and self.diamond_room > 1 else 1),
            0.45 * x,
            2 * y,
        )
        slant = (
            min(slant * (1.6 if kind == "cylinder" and self.square_diamonds else 1), 0.7 * y)
            if kind in ("cylinder", "note")
            else slant
        )
        figure = Figure(shape, outline(x, y, slant), finish, None if style.chance(0.02) else label)
        decorate(style, figure, kind, x, y, slant)
        return figure
