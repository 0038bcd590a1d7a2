"""A sheet of swell paper, upright or on its side, and its print copy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from diagator.export.braille import BLANK
from diagator.export.drawing import fonts
from diagator.export.drawing.arranged import Room
from diagator.export.drawing.pdf import Contour, PdfCanvas
from diagator.export.drawing.scene import Group, Writing
from diagator.export.tactile.measures import (
    CELL_HEIGHT,
    CELL_PITCH,
    CELL_WIDTH,
    DOT,
    DOT_PITCH,
    LINE_PITCH,
    MARGIN,
)

_CONTROL = 0.5523  # of the radius: the Bezier curve nearest to a quarter circle
_CIRCLE = [
    [DOT / 2 + 0j],
    *(
        [DOT / 2 * turn * step for step in (1 + _CONTROL * 1j, _CONTROL + 1j, 1j)]
        for turn in (1, 1j, -1, -1j)
    ),
]
_PRINT_SIZES = (5, 4.5, 4, 3.5, 3, 2.5)


@dataclass(frozen=True)
class Paper:
    width: float
    height: float

    @property
    def cells(self) -> int:
        return int((self.width - 2 * MARGIN - CELL_WIDTH) / CELL_PITCH) + 1

    @property
    def rows(self) -> int:
        return int((self.height - 2 * MARGIN - CELL_HEIGHT) / LINE_PITCH) + 1

    def room(self, rows: int = 1) -> Room:
        """What is left for a drawing under so many rows of braille."""
        return self.width - 2 * MARGIN, self.height - 2 * MARGIN - rows * LINE_PITCH - CELL_HEIGHT / 2

    def turned(self) -> "Paper":
        return Paper(self.height, self.width)


def emboss(page: PdfCanvas, group: Group, origin: complex) -> None:
    for stroke in group.strokes:
        page.stroke(stroke, origin)
    for writing in group.writings:
        page.fill(_dots(writing), origin)


def print_out(page: PdfCanvas, group: Group, origin: complex) -> None:
    """The same lines, with print where the braille is."""
    page.draw(replace(group, writings=[*map(_in_print, group.writings)]), origin)


def _dots(writing: Writing) -> Iterator[Contour]:
    block = writing.block
    for row, line in enumerate(block.lines):
        indent = (max(map(len, block.lines)) - len(line)) // 2 if block.centred else 0
        for place, cell in enumerate(line, indent):
            corner = complex(
                writing.left + DOT / 2 + place * CELL_PITCH, writing.top + DOT / 2 + row * LINE_PITCH
            )
            for dot in range(6):
                if (ord(cell) - ord(BLANK)) >> dot & 1:
                    centre = corner + complex(*divmod(dot, 3)) * DOT_PITCH
                    yield [[centre + point for point in step] for step in _CIRCLE]


def _in_print(writing: Writing) -> Writing:
    braille = writing.block
    text = fonts.with_stand_ins(braille.in_print)
    for size in _PRINT_SIZES:
        block = fonts.block(text, size, braille.width + 3, braille.centred)
        if block.width <= braille.width + 3 and block.height <= braille.height + 4:
            break
    centred = Writing.around(complex(*writing.area.centroid.coords[0]), block)
    return centred if braille.centred else Writing(writing.left, writing.top, block)
