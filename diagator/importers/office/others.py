"""The old binary formats, Visio and OpenDocument, as LibreOffice prints them.

Its PDF shows what the author saw. Its PowerPoint and Word files do not: they lose the words on connectors.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from diagator.errors import DiagatorError
from diagator.files import read_whole
from diagator.importers import pdf
from diagator.importers.formats import kind_of
from diagator.importers.items import Item, ReadingOptions
from diagator.importers.office import libreoffice
from diagator.model.diagram import Diagram


def items_in(path: Path) -> list[Item]:
    printed = libreoffice.converted(read_whole(path), kind_of(path), "pdf")
    with _on_disk(printed) as file:
        items = pdf.items_in(file)
    return [
        replace(
            item,
            path=path,
            format="office",
            source=replace(item.source, name=path.name),
            locator=(printed, item),
        )
        for item in items
    ]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    printed, in_pdf = item.locator
    with _on_disk(printed) as file:
        return pdf.read_item(replace(in_pdf, path=file), options)


@contextmanager
def _on_disk(printed: bytes) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="diagator-") as scratch:
        file = Path(scratch, "printed.pdf")
        file.write_bytes(printed)
        try:
            yield file
        except DiagatorError as error:
            error.file = None  # so that the teacher's own file is named
            raise
