"""What is on a page and in no figure: borders, boxes round prose, headers, footers and logos."""

from collections.abc import Collection, Sequence

from diagator.importers.pdf.content import Content
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import BoxIndex, in_row, within
from diagator.importers.pdf.regions import PageRegion
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box

ARM_REACH = 1.6  # ems from the end of a line to what it points at
NARROWEST_PROSE_BOX = 12  # ems

# Shares of the page.
MARGIN = 0.12  # where its header and footer lie
EDGE = 0.06  # where little else does
LOGO_AREA = 0.03
BORDER_AREA = 0.6


def without_frames(content: Content, prose: Sequence[TextLine], titles: Collection[TextLine]) -> list[Stroke]:
    """The strokes that may belong to figures. `titles` are the lines of captions and of a slide's heading."""
    strokes = [
        s for s in content.strokes if s.form is not StrokeForm.RULE and not _is_trimming(s, titles, content)
    ]
    reaching = [(arm, stroke) for stroke in strokes for arm in stroke.arms]
    arms, lines = (
        BoxIndex(reaching, (arm for arm, _ in reaching)),
        BoxIndex(prose, (line.box for line in prose)),
    )
    diagrams = [stroke.box for stroke in strokes if stroke.is_diagram]

    def is_frame(stroke: Stroke) -> bool:
        box = stroke.box
        held = [line.box for line in lines.near(box, 0) if box.holds(line.box.centre)]
        has_title = any(box.holds(line.box.centre) for line in titles)
        is_border = box.area > BORDER_AREA * content.page.box.area
        if stroke.form is StrokeForm.DRAWING and not stroke.is_diagram:  # a fancy box
            is_full = len(held) >= 3 and sum(line.area for line in held) > 0.25 * box.area
            return is_full or (is_border and has_title)
        if stroke.form not in (StrokeForm.OUTLINE, StrokeForm.TABLE):
            return False
        lays_out = sum(within(diagram, box) for diagram in diagrams) > (stroke.form is StrokeForm.OUTLINE)
        near = arms.near(box, ARM_REACH * content.em)
        is_node = any(owner is not stroke and not within(arm, box) for arm, owner in near)
        has_prose = bool(held) and box.width > NARROWEST_PROSE_BOX * content.em
        return has_title or (not is_node and (is_border or lays_out or has_prose))

    return [stroke for stroke in strokes if not is_frame(stroke)]


def _is_trimming(stroke: Stroke, titles: Collection[TextLine], content: Content) -> bool:
    """The page's border or a scanned sheet's edge, or a title's box or blacking-out."""
    box, page = stroke.box, content.page.box
    is_long = box.width > 0.5 * page.width or box.height > 0.5 * page.height
    if stroke.form is StrokeForm.LINK and (
        box.area > BORDER_AREA * page.area or is_long and bleeds(box, content)
    ):
        return True
    return any(
        box.height < 3 * line.size
        and in_row(box, line.box.padded(-0.2 * line.size))
        and box.gap(line.box) < line.size
        for line in titles
    )


def is_running(line: TextLine, strokes: Sequence[Stroke], content: Content) -> bool:
    """A running head, a footer or a page number, and not the label of a figure that fills the page."""
    if _from_edge(line.box, content) > EDGE:
        return False
    near = (stroke.box for stroke in strokes if stroke.box.gap(line.box) < ARM_REACH * content.em)
    return not any(box.holds(line.box.centre) or _from_edge(box, content) > MARGIN for box in near)


def is_furniture(piece: PageRegion, walls: Sequence[TextLine], content: Content) -> bool:
    """A header, a footer, a logo, a flourish at the edge, an empty box, or a sign in a line of prose."""
    box, page, em = piece.drawn_box, content.page.box, content.em
    if box.height < 2.5 * em and any(wall.box.overlap(box) > 0.3 * box.area for wall in walls):
        return True
    if piece.is_diagram:
        return _from_edge(box, content) < EDGE
    if not piece.labels and not piece.count(StrokeForm.PICTURE):
        is_answer_space = len(piece.strokes) == piece.count(StrokeForm.OUTLINE) == 1 and box.width > 16 * em
        if is_answer_space or bleeds(box, content):
            return True
    is_logo = box.area < LOGO_AREA * page.area and len(piece.labels) < 2
    return _from_edge(box, content) + (0 if is_logo else box.height / page.height / 2) < MARGIN


def bleeds(box: Box, content: Content) -> bool:
    """Whether it runs off the page."""
    return not within(box, content.page.box, -0.2 * content.em)


def _from_edge(box: Box, content: Content) -> float:
    """How far its middle is from the top or the bottom, as a share of the page."""
    return 0.5 - abs(box.centre[1] / content.page.box.height - 0.5)
