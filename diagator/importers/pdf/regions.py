"""A part of a page that may be a figure: some strokes and their labels."""

import re
from dataclasses import dataclass
from functools import cached_property

from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box

SMALLEST_FIGURE = 4.5  # ems

_LEGEND = re.compile(r"(legend|key|สัญลักษณ์|คำอธิบายสัญลักษณ์):?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class PageRegion:
    strokes: tuple[Stroke, ...]
    labels: tuple[TextLine, ...] = ()

    @cached_property
    def box(self) -> Box:
        return Box.around([self.drawn_box, *(line.box for line in self.labels)])

    @cached_property
    def drawn_box(self) -> Box:
        return Box.around(stroke.box for stroke in self.strokes)

    def __add__(self, other: "PageRegion") -> "PageRegion":
        return PageRegion(self.strokes + other.strokes, self.labels + other.labels)

    def count(self, *forms: StrokeForm) -> int:
        return sum(stroke.form in forms for stroke in self.strokes)

    def is_only(self, *forms: StrokeForm) -> bool:
        return self.count(*forms) == len(self.strokes)

    @property
    def is_diagram(self) -> bool:
        """A whole one, by its looks."""
        is_linked = any(stroke.is_diagram for stroke in self.strokes) or self.count(StrokeForm.LINK) >= 2
        return is_linked and len(self.labels) >= 2

    @property
    def is_legend(self) -> bool:
        first = min(self.labels, key=lambda line: line.box.top, default=None)
        return bool(first and _LEGEND.fullmatch(first.text))

    def is_figure(self, em: float) -> bool:
        """Without a caption to say so."""
        short, long = sorted((self.box.width / em, self.box.height / em))
        links = self.count(StrokeForm.LINK)
        if long < SMALLEST_FIGURE:
            return False
        if self.count(StrokeForm.PICTURE, StrokeForm.DRAWING):
            return short > (1.2 if self.labels or links >= 2 else 0.8 * SMALLEST_FIGURE)
        shapes = [
            stroke.box for stroke in self.strokes if stroke.form in (StrokeForm.OUTLINE, StrokeForm.TABLE)
        ]
        if (links and len(shapes) >= 2) or (links >= 2 and len(self.labels) >= 3):
            return True
        # Lines that meet at points, as in graph theory or geometry, are one stroke with letters round it.
        wide = [stroke for stroke in self.strokes if min(stroke.box.width, stroke.box.height) > 3 * em]
        letters = sum(line.ems < 2.5 for line in self.labels)
        if any(
            len(self.labels) >= 3
            if s.form is StrokeForm.LINK
            else s.form is StrokeForm.OUTLINE and letters >= 3
            for s in wide
        ):
            return True
        return sum(any(box.holds(line.box.centre) for line in self.labels) for box in shapes) >= 3
