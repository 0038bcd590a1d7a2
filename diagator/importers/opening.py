"""Opens any file that holds diagrams, by what is in it and not by its suffix."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

from diagator.errors import NoDiagramError, TextTooSmallError, naming
from diagator.importers.formats import SUFFIXES, format_of, importer_for, may_hold_figures
from diagator.importers.items import Item, Progress, ReadingOptions
from diagator.model import lesson_file, storage
from diagator.model.diagram import Diagram, Kind, Unexplained
from diagator.phrases import phrase

__all__ = [
    "SUFFIXES",
    "Item",
    "diagrams_in",
    "format_of",
    "items_in",
    "may_hold_figures",
    "read_item",
    "recognize",
]

_NOT_A_DIAGRAM = phrase("This is not a node-link diagram: no joined nodes were found in it.")


def items_in(path: str | PathLike[str]) -> list[Item]:
    """The file's figures in order, without recognising any. A document may have none."""
    path = Path(path)
    with naming(path):
        return importer_for(format_of(path)).items_in(path)


def read_item(
    item: Item,
    *,
    localizer: str | None = None,
    progress: Progress | None = None,
    stages: Path | None = None,
    insist: bool = False,
) -> Diagram:
    """One that is no diagram comes back as a figure, unless `insist` has it read as one."""
    with naming(item.path):
        diagram = importer_for(item.format).read_item(
            item, ReadingOptions(localizer, progress, stages, insist)
        )
    if item.format == "graph":
        return replace(diagram, source=item.source)
    return replace(
        diagram,
        source=item.source,
        title=item.title or diagram.title or item.path.stem,
        caption=item.caption or diagram.caption,
        alt_text=item.alt_text or diagram.alt_text,
    )


def diagrams_in(
    path: str | PathLike[str],
    localizer: str | None = None,
    progress: Progress | None = None,
    stages: Path | None = None,
) -> Iterator[Diagram]:
    """Gives at least one diagram, or raises a DiagatorError that names the file.

    A figure whose text is too small does not stop the rest, but is reported after them.
    """
    path = Path(path)
    with naming(path):
        if lesson_file.is_lesson(path):
            yield from _in_lesson(path)
            return
        if format_of(path) == "graph":
            yield storage.load(path)
            return
        items, found, too_small = items_in(path), False, False
        for number, item in enumerate(items, 1):
            folder = stages and (stages if number == 1 else stages / str(number))
            diagram = read_item(item, localizer=localizer, progress=progress, stages=folder)
            if diagram.kind is not Kind.FIGURE:
                found = True
                yield diagram
            elif {place.doubt for place in diagram.doubts} >= {
                Unexplained.UNREADABLE,
                Unexplained.SMALL_TEXT,
            }:
                too_small = True
        if too_small:
            raise TextTooSmallError("This text is too small to read; use a larger picture.")
        if not found:
            raise NoDiagramError(_NOT_A_DIAGRAM if items else "No diagram was found in it.")


def _in_lesson(path: Path) -> Iterator[Diagram]:
    figures = lesson_file.load(path).figures
    if not figures:
        raise NoDiagramError("No diagram was found in it.")
    return (lesson_file.LessonMember(path, figure.key).load() for figure in figures)


def recognize(path: str | PathLike[str], localizer: str | None = None) -> Diagram:
    """The diagram in a file, or the first where it holds several."""
    return next(diagrams_in(path, localizer))
