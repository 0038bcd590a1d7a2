"""Decides what a set of inputs holds, for convert, export, walk and the window alike."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from diagator.batch import converted, library
from diagator.batch.entries import Entry, Skipped
from diagator.batch.library import DrawnBox, LessonRecord
from diagator.batch.listing import Listing, entry_in_box, give_keys, list_figures, place_for
from diagator.batch.matching import Matching
from diagator.batch.open_lesson import OpenLesson
from diagator.batch.pool import attempt
from diagator.batch.saved_graphs import SavedGraph, graphs_at, graphs_beside, graphs_in
from diagator.batch.scanning import scan
from diagator.errors import DiagatorError
from diagator.importers.items import Progress
from diagator.importers.opening import read_item
from diagator.model import lesson_file
from diagator.model.graph_file import GraphFile
from diagator.phrases import phrase

_FARTHEST_SHIFT = 20  # pages that are searched for a drawn box, each way


def gather(
    inputs: list[Path],
    progress: Progress | None = None,
    *,
    into: Path | None = None,
    afresh: bool = False,
    workers: bool = True,
) -> OpenLesson:
    """Each input ends as figures, a failure or a skipped file. Nothing is recognised.

    A figure finds its graph among the inputs, then in its lesson's folder, beside its source or, if it was
    corrected there, where `convert` saved it, then in any other lesson's folder.
    With `into`, that folder comes first and takes the new graphs, and the
    teacher's arrangement is not applied. With `afresh` too, no other place is searched.
    Without `workers` no process is started.
    """
    listing = list_figures(scan(inputs), into is None, progress, workers)
    if into is not None:
        return _for_converting(listing, inputs, into, afresh)
    records = library.recent()
    is_lesson_file = len(inputs) == 1 and lesson_file.is_lesson(inputs[0])
    keys = set() if is_lesson_file else {entry.digest for entry in listing.entries}
    record = library.record_for(inputs, keys, records)
    if is_lesson_file:  # which has its own title and order
        record = LessonRecord(record.inputs, record.folder, listing.title)
    record = _add_drawn_boxes(listing, record)

    matching = Matching([e for e in listing.entries if e.item or (e.file and e.file.is_foreign)])
    given = [graph for graph in listing.graphs.values() if not graph.is_foreign]
    _match(matching, given)
    folder = Path(record.folder)
    corrected = dict.fromkeys(converted.corrected() if matching.waiting else ())
    elsewhere = graphs_at([*library.graph_files(records), *corrected]) if matching.waiting else []
    real_folder = folder.resolve()
    own = [graph for graph in elsewhere if graph.path.parent == real_folder] or graphs_in(folder)
    near = own + _beside(matching, listing) + [graph for graph in elsewhere if graph.path in corrected]
    _match(matching, near, elsewhere)
    listing.skipped += _damaged_in(folder, own)
    if record.sizes:
        matching.by_name(own, record.unchanged_inputs)

    entries, earlier = _without_doubles(listing, matching.claimed)
    placed = matching.claimed | {graph.file for graph in given}
    members = {entry.digest for entry in entries} if is_lesson_file else set()
    for entry in (_entry_of(g) for g in own if g.file not in placed and g.figure.key not in members):
        (entries if _is_released_box(entry, record) else earlier).append(entry)
    give_keys(entries + earlier)
    record = _with_removed_left_out(record.with_keys(matching.new_keys), entries)
    return OpenLesson(inputs, record, entries, earlier, listing, is_lesson_file)


def open_lesson(*paths: str | os.PathLike[str]) -> OpenLesson:
    """What the files and folders hold, with every figure read in this process. It writes no graph."""
    opened = gather(list(map(Path, paths)), workers=False)
    for figure in opened.unread:
        opened.take(figure.key, attempt(read_item, opened.item(figure.key)))
    return opened


def _for_converting(listing: Listing, inputs: list[Path], into: Path, afresh: bool) -> OpenLesson:
    matching, own = Matching(listing.entries), graphs_in(into)
    _match(matching, own)
    matching.waiting = {entry: None for entry in matching.waiting if entry.item}
    if matching.waiting and not afresh:
        given = [graph for graph in listing.graphs.values() if not graph.is_foreign]
        matching.by_content(given + _beside(matching, listing))
        _match(matching, graphs_at(library.graph_files(library.recent()) + converted.corrected()))
    used = matching.claimed | {graph.file for graph in own}
    unused = (
        e.origin for e, g in listing.graphs.items() if g.file not in used and e.origin not in listing.named
    )
    listing.skipped += [Skipped(path, phrase("It is a graph already.")) for path in unused]
    names = {entry.figure.source.name for entry in listing.entries if entry.item}
    earlier = [_entry_of(g) for g in own if g.file not in matching.claimed and g.figure.source.name in names]
    give_keys(listing.entries + earlier)
    record = LessonRecord(tuple(map(os.path.abspath, inputs)), str(into))
    return OpenLesson(inputs, record, listing.entries, earlier, listing, is_lesson_file=False)


def _match(matching: Matching, *places: list[SavedGraph]) -> None:
    for graphs in places:
        matching.by_content(graphs)
    for graphs in places:
        matching.by_likeness(graphs)
    for graphs in places:
        matching.by_place_on_page(graphs)


def _beside(matching: Matching, listing: Listing) -> list[SavedGraph]:
    """A folder's graphs are among the inputs already."""
    return graphs_beside(listing.named & {entry.origin for entry in matching.waiting})


def _damaged_in(folder: Path, graphs: list[SavedGraph]) -> list[Skipped]:
    whole = {graph.file for graph in graphs}
    damaged = (path for path in sorted(folder.glob("*.json")) if os.path.realpath(path) not in whole)
    return [
        Skipped(path, phrase("It cannot be opened, so any corrections in it are not used."))
        for path in damaged
    ]


def _entry_of(graph: SavedGraph) -> Entry:
    return Entry(graph.figure, graph.path, graph.path.stem, file=GraphFile(graph.path))


def _without_doubles(listing: Listing, claimed: set[str]) -> tuple[list[Entry], list[Entry]]:
    """A graph that a figure found is that figure. One whose source, beside it, has changed is earlier."""
    sources = {os.path.abspath(entry.origin) for entry in listing.entries if entry.item}
    entries, earlier = list[Entry](), list[Entry]()
    for entry in listing.entries:
        graph = listing.graphs.get(entry)
        if graph is None or graph.file not in claimed:
            source = os.path.abspath(os.path.join(entry.origin.parent, entry.figure.source.name))
            is_outdated = graph and source in sources and entry.origin not in listing.named
            (earlier if is_outdated else entries).append(entry)
    return entries, earlier


def _add_drawn_boxes(listing: Listing, record: LessonRecord) -> LessonRecord:
    """A box is gone if what it held has changed."""
    pdfs = list(dict.fromkeys(path for path, format_ in listing.formats.items() if format_ == "pdf"))
    boxes = []
    for drawn in record.boxes:
        if entry := _found_again(drawn, pdfs):
            boxes.append(replace(drawn, page=(entry.figure.source.page or 1) - 1))
            listing.entries.insert(place_for(entry, listing.entries), entry)
        elif listing.failures:  # its PDF may be among them
            boxes.append(drawn)
    with_boxes = {entry.origin for entry in listing.entries}
    listing.failures = [failure for failure in listing.failures if failure.path not in with_boxes]
    return replace(record, boxes=tuple(boxes))


def _found_again(drawn: DrawnBox, pdfs: list[Path]) -> Entry | None:
    pages = range(max(0, drawn.page - _FARTHEST_SHIFT), drawn.page + _FARTHEST_SHIFT + 1)
    for page, path in product(sorted(pages, key=lambda page: abs(page - drawn.page)), pdfs):
        with suppress(DiagatorError):
            if (entry := entry_in_box(path, page, drawn.box)).digest == drawn.digest:
                return entry
    return None


def _is_released_box(entry: Entry, record: LessonRecord) -> bool:
    """Version 0.1 kept nothing of a drawn box but its graph, whose name says so."""
    name = re.fullmatch(r"(.*)-p\d+-box(-\d+)?", entry.name)
    return bool(name and name[1] in (Path(path).stem for path in record.unchanged_inputs))


def _with_removed_left_out(record: LessonRecord, entries: list[Entry]) -> LessonRecord:
    removed = set(map(os.path.realpath, record.removed))
    keys = [e.figure.key for e in entries if removed and e.file and os.path.realpath(e.file.path) in removed]
    return replace(record, left_out=(*record.left_out, *keys), removed=())
