"""A pasted picture is one thing, whatever is drawn in it, unless it is a page of prose or has panels."""

from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import within
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box

PROSE_EMS = 22
GUTTER_EMS = 1.5


def pasted_pictures(
    images: list[Box], strokes: list[Stroke], printed: list[TextLine], typeset: list[TextLine], em: float
) -> tuple[list[Stroke], list[TextLine]]:
    """The strokes and printed lines of the page, with one stroke in place of each picture's own."""
    for image in sorted(images, key=lambda box: -box.area):
        if min(image.width, image.height) < 2 * em:
            continue
        drawn = [stroke for stroke in strokes if within(stroke.box, image, 0.3 * em)]
        words = [line for line in printed if within(line.box, image, 0.3 * em)]
        prose = [line for line in typeset if image.holds(line.box.centre)] + [
            line
            for line in words
            if not any(s.form is StrokeForm.DRAWING and within(line.box, s.box) for s in drawn)
        ]
        is_fill = (
            len(drawn) == 1 and drawn[0].form is StrokeForm.OUTLINE and not words
        )  # a shape's shadow or gradient
        if is_fill or sum(line.ems > PROSE_EMS for line in prose) >= 3:
            continue
        if all(stroke.form is StrokeForm.RULE for stroke in drawn):  # a formula, or words
            continue
        taken = {*drawn, *words}
        strokes = [stroke for stroke in strokes if stroke not in taken] + panels(drawn, words, em)
        printed = [line for line in printed if line not in taken]
    return strokes, printed


def panels(strokes: list[Stroke], words: list[TextLine], em: float) -> list[Stroke]:
    """Parts the picture at each blank gutter that has a whole diagram on both sides, and no arm near."""
    boxes = [stroke.box for stroke in strokes] + [line.box for line in words]
    diagrams = [s.box for s in strokes if s.is_diagram]
    arms = [arm.padded(GUTTER_EMS * em) for stroke in strokes for arm in stroke.arms]
    for axis in (0, 1) if len(diagrams) > 1 else ():
        spans = sorted((box[axis], box[axis + 2]) for box in boxes + arms)
        gutters, end = [], spans[0][1]
        for start, stop in spans:
            sides = {diagram[axis] < start for diagram in diagrams}
            if start - end > GUTTER_EMS * em and len(sides) == 2:
                gutters.append((start - end, start))
            end = max(end, stop)
        if gutters:
            cut = max(gutters)[1]
            return [
                panel
                for is_before in (True, False)
                for panel in panels(
                    [stroke for stroke in strokes if (stroke.box[axis] < cut) == is_before],
                    [line for line in words if (line.box[axis] < cut) == is_before],
                    em,
                )
            ]
    return [Stroke(Box.around(boxes), StrokeForm.PICTURE)]
