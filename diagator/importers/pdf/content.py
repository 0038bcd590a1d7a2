"""What a reader sees on a page: its lines of text, its strokes and its pasted pictures."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from diagator.importers.pdf.glyphs import glyphs_of, lettering_on
from diagator.importers.pdf.ink import Ink, ink_of, ink_of_scan
from diagator.importers.pdf.lines import TextLine, visible_lines
from diagator.importers.pdf.neighbours import BoxIndex, groups, in_column, touching, within
from diagator.importers.pdf.page import IMAGE, TEXT, PageObject, PdfPage, affordable
from diagator.importers.pdf.pasted import pasted_pictures
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

EMS_ACROSS = 64  # a page's mean side, in ems of its usual type
EM_PIXELS = 15
SCANNED_EM_PIXELS = 20
SMALLEST_EM_PIXELS = 9
WHOLE_PAGE = 0.8  # of its area
LONGEST_LINK, END_GAP = 16, 1.2  # ems


@dataclass(frozen=True)
class Content:
    page: PdfPage
    em: float  # the size of the usual type, in points
    lines: list[TextLine]
    strokes: list[Stroke]
    has_backdrop_picture: bool
    turn_of_scan: int  # the quarters clockwise that its print asks for


def content_of(page: PdfPage, *, keep_backdrop_picture: bool = False) -> Content:
    """A picture that fills the page behind typeset text is taken for decoration, unless it is kept."""
    usual = math.sqrt(page.box.area) / EMS_ACROSS
    lettering = lettering_on(page)
    glyphs = glyphs_of(page, lettering)
    images = _image_boxes(page.objects)
    is_scan = any(box.area > WHOLE_PAGE * page.box.area for box in images)
    smallest = np.percentile(glyphs["size"], 20) if len(glyphs) else usual
    scale = max((SCANNED_EM_PIXELS if images else EM_PIXELS) / usual, SMALLEST_EM_PIXELS / smallest)
    scale = affordable(min(scale, 3 * EM_PIXELS / usual), page.box)
    with page.without(lettering):
        unlettered = page.render(page.box, scale, grey=True)
    lines = visible_lines(page, lettering, glyphs, unlettered, scale)

    middle = page.box.padded(-0.1 * min(page.box.width, page.box.height))
    has_backdrop = (
        is_scan
        and page.is_sheet
        and not keep_backdrop_picture
        and any(middle.holds(line.box.centre) for line in lines)
    )
    backdrop = [part for part in page.objects if _is_backdrop(part, page.box, has_backdrop) and page.is_sheet]
    mask = (ink_of_scan if is_scan and not has_backdrop else ink_of)(unlettered)
    if backdrop and _leaves_ink(backdrop, page.box):
        mask &= _in_front_of(backdrop, page, unlettered, scale)
        images = _image_boxes([part for part in page.objects if part not in backdrop])
    ink = Ink(mask, scale)

    is_scan = not lines or (is_scan and not has_backdrop)  # type that is drawn as outlines is like a scan
    em = ink.scanned_em(usual) if is_scan else float(np.median(glyphs["size"][glyphs["seen"]]))
    em = min(max(em, 0.4 * usual), 2.2 * usual)
    strokes, printed = ink.sorted_out(em, images if lines else [page.box])
    pasted = [box for box in images if box.area < WHOLE_PAGE * page.box.area]
    strokes, printed = pasted_pictures(pasted, strokes, printed, lines, em)
    return Content(
        page,
        em,
        lines + printed,
        _with_links(strokes, lines + printed, em),
        has_backdrop,
        ink.turn(em) if is_scan and not pasted else 0,
    )


def _image_boxes(objects: list[PageObject]) -> list[Box]:
    """A large picture is often stored as strips."""
    boxes = [part.box for part in objects if part.type == IMAGE]

    def abut(one: Box, other: Box) -> bool:
        return Box.around([one, other]).area < 1.05 * (one.area + other.area - one.overlap(other))

    pairs = (
        pair for pair in touching([box.padded(0.5) for box in boxes]) if abut(boxes[pair[0]], boxes[pair[1]])
    )
    return [Box.around(boxes[index] for index in group) for group in groups(len(boxes), pairs)]


def _is_backdrop(part: PageObject, page: Box, has_backdrop_picture: bool) -> bool:
    """A slide's bands and swirls run off its edges."""
    if part.type == TEXT:
        return False
    if part.type == IMAGE:
        return has_backdrop_picture and part.box.area > WHOLE_PAGE * page.area
    return sum(abs(side - edge) < 0.5 for side, edge in zip(part.box, page, strict=True)) >= 2


def _leaves_ink(backdrop: list[PageObject], page: Box) -> bool:
    return any(part.type == IMAGE or not within(page, part.box, 1) for part in backdrop)


def _in_front_of(backdrop: list[PageObject], page: PdfPage, unlettered: Pixels, scale: float) -> Pixels:
    with page.without(set(page.objects) - set(backdrop)):
        change = cv2.absdiff(page.render(page.box, scale, grey=True), unlettered)
    return np.asarray(cv2.dilate((change > 4).astype(np.uint8), np.ones((3, 3), np.uint8)), np.uint8)


def _with_links(strokes: list[Stroke], lines: list[TextLine], em: float) -> list[Stroke]:
    drawn = [stroke for stroke in strokes if stroke.form is not StrokeForm.RULE]
    shapes, words = BoxIndex(drawn, (s.box for s in drawn)), BoxIndex(lines, (line.box for line in lines))
    return [
        replace(stroke, form=StrokeForm.LINK, arms=(stroke.box,))
        if stroke.form is StrokeForm.RULE
        and _is_link(
            stroke.box, shapes.near(stroke.box, END_GAP * em), words.near(stroke.box, END_GAP * em), em
        )
        else stroke
        for stroke in strokes
    ]


def _is_link(rule: Box, shapes: list[Stroke], lines: list[TextLine], em: float) -> bool:
    """A short rule is a link where it runs between two things, or out of a picture. These are near it."""
    if max(rule.width, rule.height) > LONGEST_LINK * em:
        return False
    if any(
        shape.form in (StrokeForm.PICTURE, StrokeForm.DRAWING) and shape.box.gap(rule) < em / 4
        for shape in shapes
    ):
        return True
    (x, y), words = rule.centre, [line.box for line in lines]
    if rule.width > rule.height:
        if len({box.centre[1] < y for box in words if in_column(box, rule)}) == 2:
            return False  # the bar of a fraction
        ends = [Box(side, y, side, y) for side in (rule.left, rule.right)]
        words = [box for box in words if abs(box.centre[1] - y) < 0.25 * box.height]  # a blank lies lower
    else:
        ends = [Box(x, side, x, side) for side in (rule.top, rule.bottom)]
        words = [box for box in words if abs(box.centre[0] - x) < min(0.4 * box.width, 3 * em)]
    things = words + [shape.box for shape in shapes if not shape.box.holds(rule.centre)]
    return all(any(thing.gap(end) < END_GAP * em for thing in things) for end in ends)
