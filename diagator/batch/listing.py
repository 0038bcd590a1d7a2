"""Each file's figures, before any is recognised."""

import os
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from diagator.batch.entries import Entry, Failure, Skipped
from diagator.batch.names import UniqueNames
from diagator.batch.pool import Pool, attempt
from diagator.batch.saved_graphs import SavedGraph, summary_of
from diagator.batch.scanning import Scan
from diagator.batch.source_words import source_of
from diagator.errors import DiagatorError, NoDiagramError
from diagator.importers.items import Progress
from diagator.importers.opening import Item, format_of, items_in
from diagator.model import lesson_file
from diagator.model.geometry import Box
from diagator.model.graph_file import GraphFile
from diagator.model.lesson import Figure, Lesson
from diagator.phrases import phrase

NO_FIGURES = phrase("No diagram was found in it. In the window, you can draw a box round one on its page.")


@dataclass
class Listing:
    failures: list[Failure]
    skipped: list[Skipped]
    named: set[Path]
    formats: dict[Path, str]
    entries: list[Entry] = field(default_factory=list)
    graphs: dict[Entry, SavedGraph] = field(default_factory=dict)  # the entries that are saved graphs
    title: str = ""  # of the last lesson file


def list_figures(found: Scan, folders_graphs: bool, progress: Progress | None, workers: bool) -> Listing:
    """Without `folders_graphs`, a graph that was not named outright is not a figure, nor a failure."""
    formats = {path: _format_of(path) for path in found.files}
    listing, names = Listing(found.failures, found.skipped, found.named, formats), UniqueNames()
    sources = [path for path in found.files if formats[path] not in ("graph", "lesson")]
    wanted = [
        path for path in found.files if folders_graphs or path in found.named or formats[path] != "graph"
    ]
    name_of = dict(zip(wanted, names.claim_for(wanted), strict=True))
    items = _items_by_file(sources, formats, progress, workers)

    def held_in(path: Path) -> SavedGraph | Lesson | list[Item] | DiagatorError:
        if formats[path] == "graph":
            return summary_of(path, for_matching=bool(sources) and folders_graphs)
        return lesson_file.load(path) if formats[path] == "lesson" else items[path]

    for path in found.files:
        match attempt(held_in, path):
            case DiagatorError() as error if path in name_of:
                error.file = str(path)
                listing.failures.append(Failure(path, error))
            case SavedGraph() as graph:
                file = GraphFile(path)
                file.is_foreign = graph.is_foreign
                entry = Entry(graph.figure, path, name_of.get(path, ""), file=file)
                listing.graphs[entry] = graph
                listing.entries += [entry] if path in name_of else []
            case Lesson() as lesson:
                listing.title = lesson.title
                for number, figure in enumerate(lesson.figures, 1):
                    name = names.claim(f"{name_of[path]}-{number}")
                    member = lesson_file.LessonMember(path, figure.key)
                    listing.entries.append(Entry(figure, path, name, file=member))
            case [] if path in found.named:
                error = NoDiagramError(
                    NO_FIGURES if formats[path] == "pdf" else "No diagram was found in it."
                )
                error.file = str(path)
                listing.failures.append(Failure(path, error))
            case []:
                listing.skipped.append(Skipped(path, "No diagram was found in it."))
            case list() as listed:
                listing.entries += map(entry_of, listed, names.claim_for_items(name_of[path], listed))
    listing.entries = _in_page_order(listing)
    return listing


def entry_of(item: Item, name: str) -> Entry:
    figure = Figure(item.source.digest, source_of(item), item.title or item.path.stem)
    return Entry(figure, item.path, name, item)


def entry_in_box(path: Path, page: int, box: Box) -> Entry:
    from diagator.importers.pdf import item_in_box

    return entry_of(item_in_box(path, page, box), f"{path.stem}-p{page + 1}-box")


def place_for(drawn: Entry, entries: list[Entry]) -> int:
    """After the figures of its file, up to its page."""
    own = [
        (n, entry.figure.source.page or 0) for n, entry in enumerate(entries) if entry.origin == drawn.origin
    ]
    before = [n + 1 for n, page in own if page <= (drawn.figure.source.page or 0)]
    return max(before, default=own[0][0] if own else len(entries))


def give_keys(entries: list[Entry]) -> None:
    """Tells apart figures that are alike."""
    keys, taken = UniqueNames(), set()
    for entry in entries:
        key = keys.claim(entry.digest if entry.figure.key in taken else entry.figure.key)
        taken.add(key)
        entry.figure = replace(entry.figure, key=key)


def _format_of(path: Path) -> str:
    with suppress(DiagatorError):  # listing its items then gives the cause
        return "lesson" if lesson_file.is_lesson(path) else format_of(path)
    return ""


def _items_by_file(
    sources: list[Path], formats: dict[Path, str], progress: Progress | None, workers: bool
) -> dict[Path, list[Item] | DiagatorError]:
    """Documents go to workers, so that one which crashes its reader does not stop the rest."""
    documents = [path for path in sources if formats[path] not in ("", "picture", "drawio")]
    items: dict[Path, list[Item] | DiagatorError] = {}
    with closing(Pool[Path, list[Item]](items_in)) as pool:
        for path in documents if workers and len(documents) > 1 else ():
            pool.add(path)
        while pool.busy:
            items.update(pool.collect(timeout=0.5))
            if progress:
                progress(len(items) / len(sources))
    for path in sources:
        if path not in items:
            items[path] = attempt(items_in, path)
            if progress:
                progress(len(items) / len(sources))
    return items


def _in_page_order(listing: Listing) -> list[Entry]:
    """The graphs of a document keep their names when it gains a page, so their names may be out of order."""
    places = defaultdict(list)
    for place, entry in enumerate(listing.entries):
        if entry in listing.graphs and entry.figure.source.page and entry.origin not in listing.named:
            places[os.path.dirname(entry.origin), entry.figure.source.name].append(place)
    ordered = list(listing.entries)
    for own in places.values():
        by_page = sorted((listing.entries[place] for place in own), key=lambda e: e.figure.source.page or 0)
        for place, entry in zip(own, by_page, strict=True):
            ordered[place] = entry
    return ordered
