"""Sizes for the fingertip, in millimetres. None of them is ever scaled."""

DOT = 1.5
DOT_PITCH = 2.3
CELL_PITCH = 6.1
LINE_PITCH = 10.2
CELL_WIDTH = DOT_PITCH + DOT
CELL_HEIGHT = 2 * DOT_PITCH + DOT

SMALLEST_SHAPE = 12.7
SHAPES_APART = 6.4
CLEARANCE = 3.0  # from braille to the middle of a line, and on each side of a crossing
END_GAP = 2.0  # from a shape to the end of a line
OUTLINE_WIDTH = 0.8
LINE_WIDTH = 1.2
HEAD_LENGTH = 6.0
HEAD_WIDTH = 5.5
MARGIN = 12.7

POINT = 25.4 / 72  # the unit of PDF and Graphviz


def width_of(braille: str) -> float:
    return (len(braille) - 1) * CELL_PITCH + CELL_WIDTH
