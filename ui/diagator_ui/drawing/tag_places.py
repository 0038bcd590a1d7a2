"""Finds where a tag hides the least: no arrow, and little of the picture, which may hold a missed one."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product

from PySide6.QtGui import QImage

from diagator.model.geometry import Box, Point
from diagator_ui.drawing.outlines import along
from diagator_ui.drawing.zoom_view import rect_of

GridCell = tuple[int, int]

_END_LENGTH = 3  # in lines of text; a short arrow is all ends
_CELLS_IN_A_LINE = 3
_LEAST_CONTRAST = 48  # of ink to its ground, out of 255
_SPECKS = 0.004  # the share of a tag that may be ink while the place counts as blank


class TagPlaces:
    def __init__(self, picture: QImage, text_height: float) -> None:
        self._picture = picture.convertToFormat(QImage.Format.Format_Grayscale8)
        self._text_height, self._side = text_height, text_height / _CELLS_IN_A_LINE
        self._guards: Counter[GridCell] = Counter()

    def guard(self, line: Sequence[Point]) -> set[GridCell]:
        """Keeps tags off both ends of the line from now on, and gives the cells that they take."""
        cells = self._ends_of(line)
        self._guards.update(cells)
        return cells

    def release(self, line: Sequence[Point]) -> None:
        self._guards.subtract(self._ends_of(line))

    def cells_of(self, box: Box) -> set[GridCell]:
        (left, top), (right, bottom) = self._cell((box.left, box.top)), self._cell((box.right, box.bottom))
        return set(product(range(left, right + 1), range(top, bottom + 1)))

    def hides_an_arrow(self, box: Box) -> bool:
        return any(map(self._guards.get, self.cells_of(box)))

    def best(self, candidates: Iterable[Box]) -> Box:
        """The first that hides nothing, or else the one that hides the least."""
        costs = {}
        for box in candidates:
            costs[box] = hides, ink = self.hides_an_arrow(box), self._ink_in(box)
            if not hides and ink <= _SPECKS:
                return box
        return min(costs, key=costs.__getitem__)

    def _cell(self, point: Point) -> GridCell:
        return math.floor(point[0] / self._side), math.floor(point[1] / self._side)

    def _ends_of(self, line: Sequence[Point]) -> set[GridCell]:
        length = min(sum(math.dist(*piece) for piece in pairwise(line)), _END_LENGTH * self._text_height)
        steps = range(math.ceil(length / self._side) + 1) if line else ()
        return {self._cell(along(way, step * self._side)) for way in (line, line[::-1]) for step in steps}

    def _ink_in(self, box: Box) -> float:
        """The share of it that differs from its usual shade."""
        covered = rect_of(box).toRect() & self._picture.rect()
        if covered.isEmpty():
            return 0
        area = self._picture.copy(covered)
        padded, stride = bytes(area.constBits()), area.bytesPerLine()
        shades = b"".join(padded[at : at + area.width()] for at in range(0, len(padded), stride))
        some = sorted(shades[::7])
        return shades.translate(_ink_on(some[len(some) // 2])).count(1) / len(shades)


@cache
def _ink_on(ground: int) -> bytes:
    return bytes(abs(shade - ground) >= _LEAST_CONTRAST for shade in range(256))


def beside(spot: Point, tag: Box, gap: float) -> Iterator[Box]:
    """Level with the spot, or straight over or under it, so that it is plain which end a tag is at."""
    across, down = gap + tag.width / 2, gap + tag.height / 2
    for step in ((across, 0), (-across, 0), (0, -down), (0, down)):
        yield tag.shifted(*spot).shifted(*step)


def round_box(box: Box, tag: Box, gap: float, middle_last: bool = False) -> Iterator[Box]:
    """Places for a tag, which is given round the origin: under and over the box, and then beside it."""
    x, y = box.centre
    aside = tag.width / 2 + 3 * gap  # clear of a line that leaves the middle of a side
    acrosses = (x - aside, x + aside, x) if middle_last else (x, x + aside, x - aside)
    for level in (box.bottom + gap + tag.height / 2, box.top - gap - tag.height / 2):
        yield from (tag.shifted(across, level) for across in acrosses)
    yield tag.shifted(box.right + gap + tag.width / 2, y)
    yield tag.shifted(box.left - gap - tag.width / 2, y)
