"""Sizes for the fingertip, in millimetres. None of them is ever scaled."""

from collections.abc import Sequence

from diagator.export.drawing.scene import Style, TextBlock

DOT = 1.5
DOT_PITCH = 2.3
CELL_PITCH = 6.1
LINE_PITCH = 10.2
CELL_WIDTH = DOT_PITCH + DOT
CELL_HEIGHT = 2 * DOT_PITCH + DOT
MARGIN = 12.7

STYLE = Style(
    outline_width=0.8,
    line_width=1.2,
    dash=3.5,
    clearance=3.0,
    padding=3.2,
    smallest_shape=12.7,
    shapes_apart=6.4,
    shortest_line=14.0,
    end_gap=2.0,
    head_length=6.0,
    head_width=5.5,
    crossing_gap=4.2,
    spreads=(1.6, 2.4, 1.1),
)


def block_of(lines: Sequence[str], in_print: str, centred: bool = True) -> TextBlock:
    width = (max(map(len, lines)) - 1) * CELL_PITCH + CELL_WIDTH
    height = (len(lines) - 1) * LINE_PITCH + CELL_HEIGHT
    return TextBlock(tuple(lines), width, height, in_print=in_print, centred=centred)
