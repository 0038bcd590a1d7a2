"""Generated grey pictures with their true lines, for fitting and measuring the text localizers."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from diagator.model.geometry import Box
from diagator.recognition.text.localizers.ink import LOCALIZER_EM, Grey, resized
from diagator.recognition.text.strips import Line
from training.generator.pictures import random_picture
from training.generator.style import is_dark

LAYOUTS = {"grid": 30, "tree": 10, "ring": 10, "graphviz": 25, "mermaid": 25}
WEAR = {"clean": 50, "tiny": 30, "jpeg": 10, "photo": 10}
NO_TEXT, DARK, LIGHT, TURNED = range(4)


@dataclass(frozen=True)
class TextPicture:
    grey: Grey
    em: float
    boxes: list[Box]  # tight round each line's ink
    lines: list[Line]
    kinds: list[int]  # DARK, LIGHT or TURNED

    def scaled(self, zoom: float) -> "TextPicture":
        boxes, lines = [box.scaled(zoom) for box in self.boxes], [line.scaled(zoom) for line in self.lines]
        return TextPicture(resized(self.grey, zoom), self.em * zoom, boxes, lines, self.kinds)

    def at_working_scale(self, rng: Random) -> "TextPicture":
        """As a localizer sees it, after an estimate of the em that is a little off."""
        return self.scaled(LOCALIZER_EM / self.em * rng.lognormvariate(0, 0.12))

    def only_short(self) -> "TextPicture":
        """With the truth of only those lines that have a letter or two."""
        kinds = [
            kind if line.length < 1.5 * line.em else NO_TEXT
            for kind, line in zip(self.kinds, self.lines, strict=True)
        ]
        return replace(self, kinds=kinds)

    def kind_map(self, margin: float) -> NDArray[np.uint8]:
        kinds = np.full(self.grey.shape, NO_TEXT, np.uint8)
        for box, kind in zip(self.boxes, self.kinds, strict=True):
            left, top, right, bottom = (max(round(side), 0) for side in box.padded(margin))
            kinds[top:bottom, left:right] = kind
        return kinds


def text_picture(seed: int, worn: str | None = None, thai: bool | None = None) -> TextPicture:
    """`worn` is a key of WEAR. A tiny picture is really small: its em is 6 to 10 pixels."""
    rng = Random(f"text {seed}")
    worn = worn or rng.choices(list(WEAR), list(WEAR.values()))[0]
    layout = rng.choices(list(LAYOUTS), list(LAYOUTS.values()))[0]
    drawn = random_picture(seed, rng.uniform(1, 1.6), "clean" if worn == "tiny" else worn, thai, layout)
    rows = [(label, drawn.line_of(label, row)) for label in drawn.scene.labels for row in label.rows]
    lines = [line for _, line in rows]
    picture = TextPicture(
        np.asarray(cv2.cvtColor(drawn.pixels, cv2.COLOR_RGB2GRAY)),
        float(np.median([line.em for line in lines])) if lines else drawn.scene.em,
        [box for _, box in drawn.texts],
        lines,
        [
            TURNED if abs(line.angle) > 0.2 else DARK if is_dark(label.colour) else LIGHT
            for label, line in rows
        ],
    )
    return picture.scaled(rng.uniform(6, 10) / picture.em) if worn == "tiny" else picture
