"""Figures that have no graph: a photo, a chart, a table, or a diagram that could not be read."""

from diagator.kinds.notation import Notation
from diagator.kinds.words import Wording
from diagator.model.diagram import Kind


class PlainFigure(Notation):
    kind = Kind.FIGURE

    def counts(self, words: Wording) -> list[str]:
        if self.diagram.nodes:
            return super().counts(words)
        return [
            words.tr("a diagram that could not be read" if self.diagram.is_unreadable else "not a diagram")
        ]
