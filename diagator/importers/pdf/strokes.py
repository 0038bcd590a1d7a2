"""What one connected piece of ink looks like."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

# In ems.
THICKEST_RULE = 0.4
SMALLEST_CELL = 0.6
ONE_LINE_CELL = 2.4


class StrokeForm(Enum):
    RULE = auto()  # a plain level or upright line
    LINK = auto()  # an arrow, a curve or a slanting line
    OUTLINE = auto()  # one closed shape
    TABLE = auto()
    DRAWING = auto()  # anything else, such as shapes joined by lines
    PICTURE = auto()  # a pasted one


@dataclass(frozen=True, eq=False)
class Stroke:
    box: Box
    form: StrokeForm
    cells: int = 0  # the spaces that it closes in
    arms: tuple[Box, ...] = ()  # the lines that stick out of it, and so may lead to something else

    @property
    def is_diagram(self) -> bool:
        """By itself, and by its looks."""
        return self.form is StrokeForm.DRAWING and self.cells >= 3


def shape_of(ink: Pixels, unit: float) -> tuple[StrokeForm, int, list[Box]]:
    """The form, cells and arms of one connected part. `unit` is an em in pixels."""
    whole = Box(0, 0, ink.shape[1], ink.shape[0])
    if _is_rule(ink, unit):
        return StrokeForm.RULE, 0, []
    contours, _ = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer, *holes = sorted(contours, key=cv2.contourArea, reverse=True)
    least = SMALLEST_CELL * unit
    cells = [
        hole for hole in holes if cv2.contourArea(hole) > least**2 and min(cv2.boundingRect(hole)[2:]) > least
    ]
    area, in_cells = cv2.contourArea(outer), sum(map(cv2.contourArea, cells))
    if not cells and min(ink.shape) > 0.5 * unit and area > 0.75 * whole.area:
        return StrokeForm.OUTLINE, 0, []  # a bullet or a tick box
    if in_cells < 0.25 * area or (len(cells) <= 2 and in_cells < 1.2 * unit**2 and area < 0.3 * whole.area):
        is_thin = area < 0.4 * unit * cv2.arcLength(outer, True)
        return (StrokeForm.LINK, 0, [whole]) if is_thin else (StrokeForm.DRAWING, len(cells), [])
    is_convex = area > 0.97 * cv2.contourArea(cv2.convexHull(outer))
    if len(cells) > 1 and _is_table(ink, cells, is_convex, unit):
        return StrokeForm.TABLE, len(cells), []
    hollow, side = cv2.contourArea(cells[0]) / whole.area, min(ink.shape) / unit
    # A box with a tab or an icon, or an ornate border.
    is_panel = (len(cells) <= 2 and side > 3 and hollow > 0.65) or (side > 35 and hollow > 0.72)
    if len(cells) == 1 and area < 0.56 * whole.area and min(ink.shape) < 4 * unit and not is_panel:
        return StrokeForm.DRAWING, 1, [whole]  # a block arrow, or a triangle
    if (is_convex and len(cells) == 1) or is_panel:
        return StrokeForm.OUTLINE, 1, _arms(ink, outer, unit) if not is_convex else []
    return StrokeForm.DRAWING, len(cells), [whole] if len(cells) == 1 else _arms(ink, outer, unit)


def _is_rule(ink: Pixels, unit: float) -> bool:
    """Of one thickness all along, and askew by no more than a scan is."""
    lying = ink if ink.shape[0] < ink.shape[1] else ink.T
    if lying.shape[0] > THICKEST_RULE * unit + 0.04 * lying.shape[1]:
        return False
    thickness = lying.sum(axis=0)
    return bool(thickness.max() <= min(np.median(thickness) + 2, THICKEST_RULE * unit + 2))


def _is_table(ink: Pixels, cells: list[cv2.typing.MatLike], is_convex: bool, unit: float) -> bool:
    if not is_convex:  # a side may be open
        on_rules = (ink.mean(axis=1, keepdims=True) > 0.7) | (ink.mean(axis=0, keepdims=True) > 0.7)
        return bool(ink[on_rules].sum() > 0.95 * ink.sum())
    in_rectangles = sum(cv2.contourArea(hole) for hole in cells if _is_rectangle(hole, unit))
    return in_rectangles > 0.9 * sum(map(cv2.contourArea, cells))


def _is_rectangle(hole: cv2.typing.MatLike, unit: float) -> bool:
    """But for the shallow dents of words that touch its sides."""
    _, (width, height), _ = cv2.minAreaRect(hole)
    one_line = min(width, height) < ONE_LINE_CELL * unit
    return cv2.contourArea(cv2.convexHull(hole) if one_line else hole) > 0.9 * width * height


def _arms(ink: Pixels, outer: cv2.typing.MatLike, unit: float) -> list[Box]:
    filled = np.zeros_like(ink)
    cv2.drawContours(filled, [outer], -1, (1,), cv2.FILLED)
    kernel = np.ones((round(0.9 * unit) | 1,) * 2, np.uint8)
    bodies = cv2.morphologyEx(
        filled, cv2.MORPH_OPEN, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)
    )
    thin = cv2.subtract(filled, cv2.dilate(bodies, kernel))
    height, width = ink.shape
    boxes = (
        cv2.boundingRect(arm) for arm in cv2.findContours(thin, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    )
    return [
        Box(x, y, x + across, y + down)
        for x, y, across, down in boxes
        if max(across, down) > 0.5 * unit and min(x, y, width - x - across, height - y - down) < 0.5 * unit
    ]
