"""The figures of a PDF: where they are, what they are called, and their pixels."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from diagator.importers.items import Item, ReadingOptions
from diagator.importers.pdf.alt_text import alt_text_for, descriptions_on
from diagator.importers.pdf.captions import title_in
from diagator.importers.pdf.content import content_of
from diagator.importers.pdf.digest import source_of_figure
from diagator.importers.pdf.document import loaded, opened
from diagator.importers.pdf.figure import PdfFigure, drawn, figure_at
from diagator.importers.pdf.furniture import bleeds
from diagator.importers.pdf.neighbours import within
from diagator.importers.pdf.page import affordable, common
from diagator.importers.pdf.reading import CaptionReader
from diagator.importers.pdf.search import Found, caption_at_top, figures_on, lacks_caption
from diagator.importers.pdf.upright import turn_of
from diagator.limits import MAX_MEGAPIXELS, check_limit
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

MARGIN_EMS = 0.7
LOGO_PAGES = 3  # a small picture in one place on this many pages is a logo
LOGO_AREA, BANNER_AREA = 0.08, 0.35  # of the page


def items_in(path: Path) -> list[Item]:
    """Every figure, be it a diagram, a photo or a chart. Recognition says which."""
    items: list[Item] = []
    logos = defaultdict(list)
    reader, awaits_caption = CaptionReader(), False
    with opened(path) as document:
        for number in range(len(document)):
            with loaded(document, number) as page:
                found = figures_on(page, reader)
                caption = caption_at_top(page, reader) if awaits_caption else ""
                if caption and all(figure.caption != caption for figure in found):
                    items[-1] = replace(items[-1], title=title_in(caption), caption=caption)
                awaits_caption = bool(found) and lacks_caption(found[-1])
                for figure, item in zip(found, _items(path, number, found), strict=True):
                    if _may_be_logo(figure):
                        logos[item.source.digest, figure.region.box.rounded()].append(len(items))
                    items.append(item)
            reader.seen.clear()
    repeated = {index for indexes in logos.values() if len(indexes) >= LOGO_PAGES for index in indexes}
    return [item for index, item in enumerate(items) if index not in repeated]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    figure: PdfFigure = item.locator
    pixels = pixels_of(item)
    if figure.is_table and figure.own_text and not options.insist:
        from diagator.importers.pictures import encode

        return Diagram(kind=Kind.FIGURE, texts=figure.own_text, notes=figure.own_text, picture=encode(pixels))
    diagram = options.recognized(pixels, figure.own_text)
    if diagram.kind is Kind.FIGURE and not diagram.notes:
        return replace(diagram, texts=figure.own_text, notes=figure.own_text)
    return diagram


def pixels_of(item: Item, zoom: float = 1) -> Pixels:
    """The figure as recognition sees it, or drawn afresh `zoom` times as large."""
    figure: PdfFigure = item.locator
    with opened(item.path) as document, loaded(document, figure.page) as page:
        return drawn(replace(figure, scale=zoom * figure.scale), page)


def place_of(item: Item) -> Box:
    """In points on the page as `render_page` shows it."""
    figure: PdfFigure = item.locator
    if not figure.turn:
        return figure.box
    with opened(item.path) as document, loaded(document, figure.page) as page:
        return page.turned(figure.turn).turned_box(figure.box, -figure.turn)


def page_boxes(path: Path) -> list[Box]:
    with opened(path) as document:
        return [Box(0, 0, *document.get_page_size(number)) for number in range(len(document))]


def render_page(path: Path, number: int, scale: float) -> Pixels:
    """In RGB, at `scale` pixels to a point. `number` counts from 0."""
    with opened(path) as document, loaded(document, number) as page:
        return page.render(page.box, affordable(scale, page.box))


def render_part(path: Path, number: int, box: Box, scale: float) -> Pixels:
    with opened(path) as document, loaded(document, number) as page:
        check_limit(box.scaled(scale).area / 1e6, MAX_MEGAPIXELS, "megapixels")
        return page.render(box, scale)


def item_in_box(path: Path, number: int, box: Box, title: str = "") -> Item:
    """What a teacher drew a box round. The box is in points on the page as `render_page` shows it."""
    with opened(path) as document, loaded(document, number) as page:
        lines = content_of(page).lines
        if turn := turn_of(line for line in lines if within(line.box, box)):
            page, box = page.turned(turn), page.turned_box(box, turn)
            lines = content_of(page).lines
        labels = [line for line in lines if within(line.box, box, 1)]
        source = source_of_figure(page, box, labels, path.name, number)
        alt_text = alt_text_for(box, descriptions_on(page))
        return Item(path, "pdf", source, title, "", alt_text, figure_at(page, number, box, labels))


def _items(path: Path, number: int, found: list[Found]) -> Iterator[Item]:
    titles = [title_in(figure.caption or figure.heading) for figure in found]
    sharing: Counter[str] = Counter()
    for figure, title in zip(found, titles, strict=True):
        page, box = figure.content.page, figure.region.box
        labels = [line for line in figure.content.lines if within(line.box, box, 1)]
        strangers = [other for other in figure.strangers if not within(other, box, 1)]
        place = common(box.padded(MARGIN_EMS * figure.content.em), page.box)
        sharing[title] += 1
        yield Item(
            path,
            "pdf",
            source_of_figure(page, box, labels, path.name, number),
            f"{title} ({sharing[title]})" if title and titles.count(title) > 1 else title,
            figure.caption,
            alt_text_for(figure.region.drawn_box, descriptions_on(page)),
            replace(figure_at(page, number, place, labels, strangers), is_table=figure.is_table),
        )


def _may_be_logo(figure: Found) -> bool:
    box, content = figure.region.box, figure.content
    share = box.area / content.page.box.area
    is_small = share < LOGO_AREA or (share < BANNER_AREA and bleeds(box, content))
    return is_small and not figure.caption and len(figure.region.labels) < 3
