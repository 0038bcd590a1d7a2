"""The figures of one page, each upright, with its caption."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from diagator.importers.pdf.captions import CAPTION, Caption
from diagator.importers.pdf.content import Content, content_of
from diagator.importers.pdf.furniture import MARGIN, bleeds, is_running
from diagator.importers.pdf.layout import FIGURE_GAP, Layout
from diagator.importers.pdf.naming import captioned_figures, captions_on, heading_over, lines_to_read
from diagator.importers.pdf.neighbours import in_row, within
from diagator.importers.pdf.page import PATH, TEXT, PdfPage
from diagator.importers.pdf.prose import prose_in, slide_heading
from diagator.importers.pdf.reading import CaptionReader
from diagator.importers.pdf.regions import PageRegion
from diagator.importers.pdf.strokes import StrokeForm
from diagator.importers.pdf.upright import turn_of, upright_content
from diagator.model.geometry import Box


@dataclass(frozen=True)
class Found:
    content: Content  # of the page, turned so that the figure is upright
    region: PageRegion
    strangers: Sequence[Box]  # the page's prose, captions, heading, logos and other figures' labels
    caption: str = ""
    heading: str = ""
    is_table: bool = False


def figures_on(page: PdfPage, reader: CaptionReader) -> list[Found]:
    """In reading order."""
    if not _may_have_figures(page):
        return []
    content = upright_content(page)
    found = _figures_in(content, reader)
    if content.has_backdrop_picture and not found:
        content = content_of(content.page, keep_backdrop_picture=True)
        found = [figure for figure in _figures_in(content, reader) if not bleeds(figure.region.box, content)]
    return [upright for figure in found for upright in _upright(figure, reader)]


def lacks_caption(figure: Found) -> bool:
    """And is the last thing on an upright page, so that its caption may be on the next."""
    content, bottom = figure.content, figure.region.box.bottom
    if figure.caption or content.page.box.width > content.page.box.height:
        return False
    below = (line for line in content.lines if line.box.top > bottom)
    return all(is_running(line, content.strokes, content) for line in below)


def caption_at_top(page: PdfPage, reader: CaptionReader) -> str:
    """A word processor may break the page between a figure and its caption."""
    content = content_of(page)
    lines = (line for line in content.lines if not is_running(line, content.strokes, content))
    top = min((line.box.bottom for line in lines), default=0)
    captions = (c for c in captions_on(content, reader.seen) if c.box.top < top and not c.is_of_table)
    return next((reader.words_of(page, caption.lines) for caption in captions), "")


def _may_have_figures(page: PdfPage) -> bool:
    """Most pages of a book have only text, a rule or two and a heading band, and need not be drawn."""
    body = Box(0, MARGIN * page.box.height, page.box.width, (1 - MARGIN) * page.box.height)
    drawn = [part for part in page.objects if part.type != TEXT and in_row(part.box, body)]
    shapes = [
        part
        for part in drawn
        if part.type != PATH or not (part.box.height < 3 or within(page.box, part.box, 1))
    ]
    if shapes or len(drawn) > 1 and any(part.box.width < 0.3 * page.box.width for part in drawn):
        return True
    with closing(page.handle.get_textpage()) as layer:
        return any(CAPTION.match(line) for line in layer.get_text_range().splitlines())


def _upright(figure: Found, reader: CaptionReader) -> list[Found]:
    """A figure that is set sideways is sought again on the turned page, where its caption is level too."""
    turn, page = turn_of(figure.region.labels), figure.content.page
    if not turn:
        return [figure]
    place = page.turned_box(figure.region.drawn_box, turn)
    again = [
        other
        for other in _figures_in(content_of(page.turned(turn)), reader)
        if place.holds(other.region.drawn_box.centre)
    ]
    return [replace(other, caption=other.caption or figure.caption) for other in again] or [figure]


def _figures_in(content: Content, reader: CaptionReader) -> list[Found]:
    page, prose, heading = content.page, prose_in(content), slide_heading(content)

    def laid_out() -> tuple[list[Caption], Layout]:
        captions = captions_on(content, reader.seen)
        titles = dict.fromkeys([*heading, *(line for caption in captions for line in caption.lines)])
        return captions, Layout(content, prose, titles)

    captions, layout = laid_out()
    named = [caption.box for caption in captions]
    unnamed = [
        r
        for r in layout.regions
        if (r.is_figure(content.em) or r.count(StrokeForm.TABLE))
        and not any(box.gap(r.box) < FIGURE_GAP * content.em for box in named)
    ]
    reader.look_at(page, (line for region in unnamed for line in lines_to_read(region, content)))
    if len(captions_on(content, reader.seen)) != len(captions):
        captions, layout = laid_out()

    names = captioned_figures(content, layout, captions)
    reader.look_at(page, (line for caption in names.values() if caption for line in caption.lines))
    found = []
    for region in _in_reading_order(list(names), content):
        caption = names[region]
        above = [] if caption else heading or heading_over(region.box, content)
        is_table = bool(
            caption and caption.is_of_table and not region.count(StrokeForm.PICTURE, StrokeForm.DRAWING)
        )
        words = reader.words_of(page, caption.lines if caption else ()), reader.words_of(page, above)
        strangers = [line.box for other in names if other is not region for line in other.labels]
        strangers += [line.box for line in layout.walls + above] + [piece.box for piece in layout.furniture]
        found.append(Found(content, region, strangers, *words, is_table))
    return found


def _in_reading_order(regions: list[PageRegion], content: Content) -> list[PageRegion]:
    """Row by row, or column by column where the prose is set in two."""
    middle = content.page.box.centre[0]
    sides = Counter(
        (line.box.left > middle) - (line.box.right < middle) for line in content.lines if line.ems > 15
    )
    if min(sides[-1], sides[1]) > 2 * sides[0] + 4:
        return sorted(regions, key=lambda region: (region.box.left > middle, region.box.top))

    def top_of_row(box: Box) -> float:
        return min(other.box.top for other in regions if other.box.top <= box.centre[1] <= other.box.bottom)

    return sorted(regions, key=lambda region: (top_of_row(region.box), region.box.left))
