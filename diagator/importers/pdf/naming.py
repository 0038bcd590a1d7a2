"""Gives a page's regions their captions and headings. A caption also makes a figure of a table."""

from collections.abc import Iterator, Mapping, Sequence

from diagator.importers.pdf.captions import CAPTION, Caption, captions_in, matched
from diagator.importers.pdf.content import Content
from diagator.importers.pdf.layout import FIGURE_GAP, STRAY_GAP, Layout
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import in_column, in_row, within
from diagator.importers.pdf.regions import PageRegion
from diagator.importers.pdf.strokes import StrokeForm
from diagator.model.geometry import Box

CAPTION_REACH = 8  # ems
LINES_BELOW, LINES_ABOVE = 7, 2  # that are read in search of a scanned figure's caption


def captions_on(content: Content, seen: Mapping[TextLine, str]) -> list[Caption]:
    """A node may be called "Table 1"."""
    em = content.em
    nodes = [
        stroke.box
        for stroke in content.strokes
        if stroke.is_diagram
        or (stroke.form is StrokeForm.OUTLINE and max(stroke.box.width, stroke.box.height) < 12 * em)
    ]
    return [
        caption
        for caption in captions_in(content.lines, seen)
        if caption.box.width > 7 * em or not any(within(caption.box, node) for node in nodes)
    ]


def captioned_figures(
    content: Content, layout: Layout, captions: list[Caption]
) -> dict[PageRegion, Caption | None]:
    """The regions that are figures, each with its caption if it has one."""
    em, walls = content.em, [line.box for line in layout.walls]
    names: dict[PageRegion, Caption] = {}

    def name(regions: Sequence[PageRegion], offered: Sequence[Caption]) -> None:
        free = [region for region in regions if region not in names]
        spare = [caption for caption in offered if caption not in names.values()]
        found = matched([region.box for region in free], spare, walls, em)
        names.update({free[index]: caption for index, caption in found.items()})

    figures = [region for region in layout.regions if region.is_figure(em)]
    name(figures, [caption for caption in captions if not caption.is_of_table])
    name([region for region in layout.regions if min(region.box.width, region.box.height) > 2 * em], captions)
    for caption in captions:
        if caption not in names.values() and (
            block := _block_at(caption, content, layout, [*figures, *names])
        ):
            names[block] = caption
    _share_among_panels(names, figures, walls, em)
    return dict.fromkeys(figures) | names


def _share_among_panels(
    names: dict[PageRegion, Caption], figures: list[PageRegion], walls: list[Box], em: float
) -> None:
    named = list(names)
    for region in named:  # which grows, so that a caption spreads over a grid of panels
        for other in figures:
            if other not in names and region.box.gap(other.box) < STRAY_GAP * em:
                both = Box.around([region.box, other.box])
                if not names[region].is_of_table and not any(both.holds(wall.centre) for wall in walls):
                    names[other] = names[region]
                    named.append(other)


def _block_at(
    caption: Caption, content: Content, layout: Layout, taken: list[PageRegion]
) -> PageRegion | None:
    """The ruled or boxed text next to a caption, such as a table that has only level rules."""
    em, place = content.em, caption.box
    ruled = [s for s in content.strokes if in_column(s.box, place) and s.box.width > 6 * em]
    ruled = [s for s in ruled if not s.box.overlap(place) and not any(s.box.overlap(r.box) for r in taken)]
    first = min(ruled, key=lambda stroke: stroke.box.gap(place), default=None)
    if first is None or first.box.gap(place) > FIGURE_GAP * em:
        return None
    is_below = first.box.top > place.top
    strokes = [first]
    for stroke in sorted(ruled, key=lambda stroke: stroke.box.gap(place)):
        is_flush = abs(stroke.box.left - first.box.left) + abs(stroke.box.right - first.box.right) < em
        if (
            first.form is stroke.form is StrokeForm.RULE
            and is_flush
            and (stroke.box.top > place.top) == is_below
        ):
            band = Box.around([stroke.box, strokes[-1].box])
            if any(
                band.holds(wall.box.centre) and (not within(wall.box, band, em) or CAPTION.match(wall.text))
                for wall in layout.walls
            ):
                break
            strokes.append(stroke)
    box = Box.around(stroke.box for stroke in strokes)
    labels = tuple(line for line in content.lines if box.holds(line.box.centre))
    return PageRegion(tuple(strokes), labels) if labels else None


def lines_to_read(region: PageRegion, content: Content) -> Iterator[TextLine]:
    """The nearest lines below and above that may be a caption in a missing or doubtful layer."""
    box, em = region.drawn_box, content.em
    near = [
        line
        for line in content.lines
        if line.ems > 2.5
        and not in_row(line.box, box)
        and line.box.gap(box) < CAPTION_REACH * em
        and in_column(line.box, box.padded(CAPTION_REACH * em))
    ]
    near.sort(key=lambda line: line.box.gap(box))
    below = [line for line in near if line.box.top > box.top]
    for line in below[:LINES_BELOW] + [line for line in near if line not in below][:LINES_ABOVE]:
        if not line.text or line.may_be_caption:
            yield line


def heading_over(box: Box, content: Content) -> list[TextLine]:
    above = [line for line in content.lines if 0 <= box.top - line.box.bottom < FIGURE_GAP * content.em]
    nearest = max(above, key=lambda line: line.box.bottom, default=None)
    is_heading = (
        nearest and nearest.glyphs is not None and nearest.size > 1.15 * content.em and not nearest.turn
    )
    return [nearest] if nearest and is_heading else []
