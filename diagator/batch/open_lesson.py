"""A lesson that is being worked on: it loads and saves its graphs, and remembers its arrangement."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path

from diagator.batch.entries import Entry, Failure
from diagator.batch.library import DrawnBox, LessonRecord
from diagator.batch.listing import Listing, entry_in_box, place_for
from diagator.batch.names import numbered
from diagator.batch.saved_graphs import own_graph_at
from diagator.errors import DiagatorError, naming
from diagator.importers.items import Item
from diagator.model import lesson_file
from diagator.model.diagram import Diagram, DoubtedPlace, Kind, Unexplained
from diagator.model.geometry import Box
from diagator.model.graph_file import GraphFile
from diagator.model.lesson import Figure, Lesson
from diagator.model.node_link import holds_foreign_graph


class OpenLesson:
    """Made by `gather`. It can be pickled, and holds no graph that is saved."""

    def __init__(
        self,
        inputs: list[Path],
        record: LessonRecord,
        entries: list[Entry],
        earlier: list[Entry],
        listing: Listing,
        is_lesson_file: bool,
    ) -> None:
        self.inputs, self.folder = inputs, Path(record.folder)
        self.failures, self.skipped = listing.failures, listing.skipped
        self._record, self._is_lesson_file = record, is_lesson_file
        self._entries = {entry.figure.key: entry for entry in entries + earlier}
        self._earlier = [entry.figure.key for entry in earlier]
        self._natural = [entry.figure.key for entry in entries]  # the sources' order
        put_in = [key for key in record.put_in if key in self._earlier]
        self._order = _merged(record.keys if record.is_reordered else (), self._natural + put_in)
        self._left_out = frozenset(record.left_out).intersection(self._order)
        self._failed: set[str] = set()
        self.stood_in: dict[str, Failure] = {}  # by key; see `stand_in`
        self._held = {
            os.path.realpath(entry.file.path) for entry in entries if isinstance(entry.file, GraphFile)
        }

    @property
    def lesson(self) -> Lesson:
        placed = set(self._order)
        return Lesson(
            self._record.title,
            tuple(self.figure(key) for key in self._order if key not in self._failed),
            self._left_out,
            tuple(self.figure(key) for key in self._earlier if key not in placed),
        )

    @property
    def given_title(self) -> str:
        """Empty where the lesson only has its inputs' name."""
        return self._record.given_title

    @property
    def unread(self) -> list[Figure]:
        return [figure for figure in self.lesson.figures if not figure.is_read]

    def figure(self, key: str) -> Figure:
        return self._entries[key].figure

    def origin_of(self, key: str) -> Path:
        """The input that it came from."""
        return self._entries[key].origin

    def path_of(self, key: str) -> Path | None:
        """The file that holds its graph."""
        file = self._entries[key].file
        return file.path if file else None

    def name_of(self, key: str) -> str:
        return self._entries[key].name

    def has_item(self, key: str) -> bool:
        return self._entries[key].item is not None

    def is_foreign(self, key: str) -> bool:
        """Whether its graph is in another program's file."""
        file = self._entries[key].file
        return bool(file and file.is_foreign)

    def item(self, key: str) -> Item:
        if item := self._entries[key].item:
            return item
        raise KeyError(key)

    def load(self, key: str) -> Diagram:
        """For editing: `save` then refuses if the graph has changed on disk since this call."""
        return self._entries[key].load()

    def peek(self, key: str) -> Diagram:
        """For any other use. It does not make `save` forget what an open editor has loaded."""
        entry = self._entries[key]
        return replace(entry, file=copy(entry.file)).load()

    def hold(self, key: str, diagram: Diagram) -> None:
        """Takes a fresh reading, and writes nothing."""
        self._entries[key].hold(diagram)

    def take(self, key: str, result: Diagram | DiagatorError) -> None:
        if isinstance(result, DiagatorError):
            self.fail(key, result)
        else:
            self.hold(key, result)

    def keep(self, key: str, diagram: Diagram, *, overwrite: bool = False) -> None:
        """Saves a fresh reading in the lesson's folder. If that fails, it is still held.

        A graph of the same figure that another window has saved there meanwhile is taken instead.
        """
        self.hold(key, diagram)
        entry = self._entries[key]
        for path in self._free_paths(entry):
            there = own_graph_at(path)
            if not os.path.lexists(path) or (overwrite and path.is_file() and not holds_foreign_graph(path)):
                self._save(entry, GraphFile(path), diagram, overwrite)
                return
            if there and there.figure.key == entry.digest:
                entry.take_graph(path, there.figure)
                self._held.add(there.file)
                return

    def fail(self, key: str, error: DiagatorError) -> None:
        entry = self._entries[key]
        self._failed.add(key)
        self.failures.append(Failure(entry.origin, error, entry.figure.source.page))

    def stand_in(self, key: str, error: DiagatorError, picture: bytes | None = None) -> None:
        """A figure that failed keeps its place, with its caption, for the teacher to describe or trace.

        Until that is saved, it is tried again whenever the lesson opens. A damaged picture is only a failure.
        """
        item = self.item(key)
        if item.format == "picture" and not picture:
            return self.fail(key, error)
        self.stood_in[key] = Failure(item.path, error, item.source.page)
        figure = Diagram(
            kind=Kind.FIGURE,
            title=item.title or item.path.stem,
            caption=item.caption,
            alt_text=item.alt_text,
            source=item.source,
            picture=picture,
            doubts=(DoubtedPlace(Unexplained.UNREADABLE, Box(0, 0, 0, 0)),),
        )
        self.hold(key, figure)

    def save(self, key: str, diagram: Diagram, *, overwrite: bool = False) -> None:
        """In place, or in the lesson's folder. Raises ChangedOnDiskError rather than erase another's work."""
        entry = self._entries[key]
        in_place = entry.file if entry.file and not entry.file.is_foreign else None
        self._save(entry, in_place or self._new_file(entry), diagram, overwrite)
        self.stood_in.pop(key, None)

    def follow_source(self, key: str) -> None:
        """Writes into its graph the page and the caption that it has now, if they have changed."""
        if self._entries[key].is_outdated:
            self.save(key, self.load(key))

    def add_box(self, path: Path, page: int, box: Box) -> str:
        """The key of a new, unread figure. `page` counts from 0."""
        entry = entry_in_box(path, page, box)
        if entry.digest in self._earlier or entry.digest not in self._entries:
            self._natural.insert(
                place_for(entry, [self._entries[key] for key in self._natural]), entry.digest
            )
            self._earlier = [key for key in self._earlier if key != entry.digest]
            self._entries.setdefault(entry.digest, entry).item = entry.item
            self._order = _merged(
                tuple(self._order), self._natural + [k for k in self._order if k in self._earlier]
            )
            boxes = (*self._record.boxes, DrawnBox(entry.digest, page, Box(*box)))
            self._record = replace(self._record, boxes=boxes)
        self._left_out -= {entry.digest}
        self._failed.discard(entry.digest)
        self.remember()
        return entry.digest

    def arrange(self, lesson: Lesson) -> None:
        """Takes its title, its order and what is taken out, and nothing of its figures' state."""
        wanted = [figure.key for figure in lesson.places]
        order = _merged(tuple(wanted), self._natural + [key for key in wanted if key in self._earlier])
        title = self._record.given_title if lesson.title == self._record.title else lesson.title
        if self._is_lesson_file:
            self._rewrite_file(title, [key for key in order if key not in lesson.left_out])
        self._order, self._left_out = order, lesson.left_out
        is_reordered = order[: len(self._natural)] != self._natural
        self._record = replace(self._record, given_title=title, is_reordered=is_reordered)
        self._saved_record().save()

    def remember(self) -> None:
        """Puts it first among the recent lessons. On a locked-down computer nothing is remembered."""
        with suppress(DiagatorError):
            self._saved_record().save()

    def write(self, path: str | os.PathLike[str], title: str = "", *, pictures: bool = True) -> None:
        """One .lesson file of the figures that are read."""
        keys = [figure.key for figure in self.lesson.figures if figure.is_read]
        diagrams = (for_handing_over(self.peek(key), pictures) for key in keys)
        with naming(path):
            if not keys:
                raise DiagatorError("There is no diagram to export.")
            lesson_file.save(Path(path), title or self._record.title, zip(keys, diagrams, strict=True))

    def _saved_record(self) -> LessonRecord:
        """An input that fails today, such as one on a memory stick, may be back tomorrow."""
        record = self._record
        absent = set(record.keys) - set(self._order) if self.failures else set()
        keys = _merged(tuple(self._order), list(record.keys)) if absent else []
        return replace(
            record,
            keys=() if self._is_lesson_file else tuple(dict.fromkeys(keys + self._order)),
            left_out=tuple(sorted(self._left_out | absent.intersection(record.left_out))),
            put_in=tuple(sorted(set(self._earlier).intersection(self._order))),
        )

    def _free_paths(self, entry: Entry) -> Iterator[Path]:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        paths = (self.folder / f"{name}.json" for name in numbered(entry.name))
        return (path for path in paths if os.path.realpath(path) not in self._held)

    def _new_file(self, entry: Entry) -> GraphFile:
        return GraphFile(next(path for path in self._free_paths(entry) if not os.path.lexists(path)))

    def _save(
        self, entry: Entry, file: GraphFile | lesson_file.LessonMember, diagram: Diagram, overwrite: bool
    ) -> None:
        file.save(entry.signed(diagram), overwrite=overwrite)
        entry.file, entry.unsaved, entry.figure = file, None, entry.figure.read_as(diagram)
        self._held.add(os.path.realpath(file.path))

    def _rewrite_file(self, title: str, keys: list[str]) -> None:
        """A figure that is taken out must not be handed over, so its graph moves to the lesson's folder."""
        path, staying = self.inputs[0], set(keys)
        inside = {key for key, entry in self._entries.items() if entry.file and entry.file.path == path}
        set_aside = {key: self._new_file_with(self._entries[key]) for key in inside - staying}
        added = {key: self.load(key) for key in staying - inside}
        lesson_file.rearrange(path, title, keys, set(set_aside), added)
        for key, file in set_aside.items():
            self._entries[key].file = file
        for key in added:
            self._entries[key].file = lesson_file.LessonMember(path, key)
            self._entries[key].load()

    def _new_file_with(self, entry: Entry) -> GraphFile:
        file = self._new_file(entry)
        file.save(entry.signed(entry.load()))
        return file


def for_handing_over(diagram: Diagram, with_picture: bool) -> Diagram:
    """Version 0.1, or a text editor, may have left deleted words among its located lines."""
    from diagator.editing.erasing import without_deleted_words  # not needed before the first sentence

    diagram = diagram if with_picture else replace(diagram, picture=None)
    return without_deleted_words(diagram) if diagram.nodes or diagram.notes else diagram


def _merged(chosen: tuple[str, ...], present: list[str]) -> list[str]:
    """The keys that are present, in the chosen order. A new one follows what it follows in its source."""
    known = set(chosen).intersection(present)
    following: dict[str | None, list[str]] = defaultdict(list)
    last = None
    for key in present:
        if key in known:
            last = key
        else:
            following[last].append(key)
    in_order = (key for key in dict.fromkeys(chosen) if key in known)
    return following[None] + [each for key in in_order for each in (key, *following[key])]
