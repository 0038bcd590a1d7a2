"""Reads a draw.io file from its source, so nothing has to be recognised."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from diagator.errors import BadFileError, NoDiagramError
from diagator.files import read_whole
from diagator.importers.drawing.graph import diagram_of
from diagator.importers.drawing.painting import with_picture
from diagator.importers.drawing.scene import Drawing
from diagator.importers.drawio.cells import cells_of
from diagator.importers.drawio.shapes import drawing_of
from diagator.importers.drawio.source import pages_of
from diagator.importers.items import Item, ReadingOptions
from diagator.model.diagram import Diagram, Source
from diagator.model.pixels import Pixels


def items_in(path: Path) -> list[Item]:
    pages = drawings_in(read_whole(path))
    if not pages:
        raise BadFileError("This XML file is neither a draw.io file nor an SVG. Save it as a PNG or PDF.")
    return [
        Item(
            path,
            "drawio",
            Source(page.digest(), path.name, n if len(pages) > 1 else None),
            title,
            locator=page,
        )
        for n, (title, page) in enumerate(pages, 1)
        if page.elements
    ]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    return with_picture(diagram_of(item.locator, options.insist), item.locator)


def drawings_in(data: bytes) -> list[tuple[str, Drawing]]:
    """Each page with its name. Empty where the bytes carry no draw.io source."""
    pages = [(page.title, drawing_of(cells_of(page.model))) for page in pages_of(data)]
    if pages and not any(drawing.elements for _, drawing in pages):
        raise NoDiagramError("The draw.io file has no shapes in it.")
    return pages


def page_shown(data: bytes, pixels: Pixels, seen: Callable[[], Diagram]) -> Diagram | None:
    """An exported picture carries every page, and may give only the one that it shows.

    `seen` reads the picture itself. It tells apart pages that differ only in their words, such as a
    question and its answer key. None where there is no source, or none that the picture still matches.
    """
    from diagator.importers.drawio.fitting import pages_that_fit  # slow to import

    try:
        pages = [replace(diagram_of(drawing), title=title) for title, drawing in drawings_in(data)]
    except (BadFileError, NoDiagramError):
        return None
    fitting = pages_that_fit(pages, pixels)
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    shown = _letter_pairs(seen())
    return min(
        fitting, key=lambda page: ((own := _letter_pairs(page)) - shown).total() + (shown - own).total()
    )


def _letter_pairs(diagram: Diagram) -> Counter[tuple[str, str]]:
    words = (f" {word} " for text in diagram.texts for word in text.text.split())
    return Counter(pair for word in words for pair in zip(word, word[1:], strict=False))
