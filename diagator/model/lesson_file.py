"""The .lesson file: a ZIP of an index and one saved graph for each figure, so that one can be read alone."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from diagator.errors import BadFileError, naming
from diagator.files import MEGABYTE, replacing
from diagator.limits import (
    MAX_FILE_MEGABYTES,
    MAX_LESSON_FIGURES,
    MAX_LESSON_INDEX_MEGABYTES,
    MAX_LESSON_MEGABYTES,
    check_limit,
)
from diagator.model import node_link, storage
from diagator.model.diagram import Diagram, Source
from diagator.model.graph_file import changed_on_disk, stamp_of
from diagator.model.lesson import Figure, Lesson
from diagator.model.records import Record, read, written
from diagator.phrases import phrase

SUFFIX = ".lesson"
VERSION = 1

_FORMAT = "diagator-lesson"
_INDEX = "lesson.json"
_MARK = "mimetype"  # the first member, as in EPUB, so that the file is known by its first bytes
_MEDIA_TYPE = b"application/x-diagator-lesson"
_DAMAGED = phrase("The lesson is cut off or damaged.")


@dataclass(frozen=True, slots=True)
class _Index(Record):
    format: str
    version: int
    title: str = ""
    figures: tuple[Figure, ...] = ()
    corrected: bool = False  # in place, so that its sources do not have all that it has


def is_lesson(path: Path) -> bool:
    """By its name, or else by its first bytes."""
    return (path.suffix.lower() == SUFFIX and not os.path.isdir(path)) or _has_mark(path)


def check_replaceable(path: Path) -> None:
    with naming(path):
        if os.path.isfile(path) and os.path.getsize(path) and not _has_mark(path):
            raise BadFileError("This file is not a lesson, so it is kept. Choose another name.")
        if os.path.isfile(path) and _was_corrected(path):
            raise BadFileError("Corrections were made in this lesson, so it is kept. Choose another name.")


def load(path: Path) -> Lesson:
    """Reads none of the graphs."""
    with _opened(path) as archive:
        index = _index_of(archive)
    return Lesson(index.title, index.figures)


def save(path: Path, title: str, figures: Iterable[tuple[str, Diagram]]) -> None:
    """Takes each figure's key and graph, and holds one graph in memory at a time."""
    check_replaceable(path)
    listed = []
    with _writing(path) as archive:
        for key, diagram in figures:
            archive.writestr(_member(key), diagram.to_json())
            listed.append(Figure(key, diagram.source or Source("")).read_as(diagram))
        _write_index(archive, _Index(_FORMAT, VERSION, title, tuple(listed)))


def rearrange(path: Path, title: str, keys: list[str], dropped: set[str], added: dict[str, Diagram]) -> None:
    """A figure that is in none of these, which another window has added, stays at the end."""
    rank = {key: number for number, key in enumerate(keys)}
    with _rewriting(path, dropped | set(added)) as (archive, index):
        figures = [figure for figure in index.figures if figure.key not in dropped | set(added)]
        for key, diagram in added.items():
            archive.writestr(_member(key), diagram.to_json())
            figures.append(Figure(key, diagram.source or Source("")).read_as(diagram))
        figures.sort(key=lambda figure: rank.get(figure.key, len(rank)))
        _write_index(archive, replace(index, title=title, figures=tuple(figures)))


class LessonMember:
    """One graph in a lesson file. It is loaded and saved as a GraphFile is."""

    is_foreign = False

    def __init__(self, path: Path, key: str) -> None:
        self.path, self.key = path, key
        self.stamp: str | None = None

    def load(self) -> Diagram:
        with _opened(self.path) as archive:
            content = _content(archive, _member(self.key), MAX_FILE_MEGABYTES)
        with naming(self.path):
            diagram = storage.from_json(content)
        self.stamp = stamp_of(content)
        return diagram

    def save(self, diagram: Diagram, *, overwrite: bool = False) -> None:
        with _opened(self.path) as archive:
            is_there = _member(self.key) in archive.namelist()
            stamp = stamp_of(_content(archive, _member(self.key), MAX_FILE_MEGABYTES)) if is_there else ""
            if stamp != self.stamp and not overwrite:
                raise changed_on_disk()
        with _rewriting(self.path, {self.key}) as (archive, index):
            archive.writestr(_member(self.key), content := diagram.to_json())
            figures = {figure.key: figure for figure in index.figures}
            figure = figures.get(self.key) or Figure(self.key, diagram.source or Source(""))
            figures[self.key] = figure.read_as(diagram)
            _write_index(archive, replace(index, figures=tuple(figures.values()), corrected=True))
        self.stamp = stamp_of(content)


def _member(key: str) -> str:
    return f"figures/{key}.json"


def _was_corrected(path: Path) -> bool:
    with suppress(BadFileError), _opened(path) as archive:
        return _index_of(archive).corrected
    return False


def _has_mark(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            head = file.read(128)
    except OSError:
        return False
    return head.startswith(b"PK") and _MEDIA_TYPE in head


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with naming(path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        check_limit(size / MEGABYTE, MAX_LESSON_MEGABYTES, "megabytes in one lesson")
        if not size:
            raise BadFileError("The file is empty.")
        if file.read(2) != b"PK":
            raise BadFileError("This is not a lesson.")
        with _explaining_damage():
            archive = zipfile.ZipFile(file)
        with archive:
            yield archive


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError) as error:
        raise BadFileError(_DAMAGED) from error


def _content(archive: zipfile.ZipFile, name: str, most_megabytes: int) -> bytes:
    with _explaining_damage():
        member = archive.getinfo(name)
        check_limit(member.file_size / MEGABYTE, most_megabytes, "megabytes in one part of a lesson")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFileError(_DAMAGED)  # the others unpack without bound
        with archive.open(member) as file:
            return file.read(member.file_size + 1)


def _index_of(archive: zipfile.ZipFile) -> _Index:
    names = set(archive.namelist())
    if _INDEX not in names:
        raise BadFileError(_DAMAGED if _MARK in names else "This is not a lesson.")
    unpacked = sum(member.file_size for member in archive.infolist())
    check_limit(unpacked / MEGABYTE, MAX_LESSON_MEGABYTES, "megabytes in one lesson")
    content = _content(archive, _INDEX, MAX_LESSON_INDEX_MEGABYTES)
    try:
        data = node_link.parsed(content)
        version = read(_Index, data | {"figures": None}, "").version
        index = read(_Index, data, "") if version <= VERSION else None
    except (BadFileError, TypeError, RecursionError) as error:
        raise BadFileError(_DAMAGED) from error
    if index is None:
        raise BadFileError(
            "A newer Diagator saved this lesson, in version {version} of the format. Update Diagator.",
            version=version,
        )
    check_limit(len(index.figures), MAX_LESSON_FIGURES, "figures in one lesson")
    members = {_member(figure.key) for figure in index.figures if figure.is_read}
    if len(members & names) < len(index.figures):
        raise BadFileError(_DAMAGED)
    return index


@contextmanager
def _writing(path: Path) -> Iterator[zipfile.ZipFile]:
    """Nothing is compressed: the pictures are already, and saving one figure copies all the others."""
    with replacing(path) as file:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(_MARK, _MEDIA_TYPE)
            yield archive
        check_limit(file.tell() / MEGABYTE, MAX_LESSON_MEGABYTES, "megabytes in one lesson")


@contextmanager
def _rewriting(path: Path, without: set[str]) -> Iterator[tuple[zipfile.ZipFile, _Index]]:
    """Copies the file as it is now, so that what another window saved in it stays."""
    replaced = {_MARK, _INDEX, *map(_member, without)}
    with _writing(path) as new:
        with _opened(path) as old:
            index = _index_of(old)
            for name in dict.fromkeys(old.namelist()):
                if name not in replaced:
                    new.writestr(name, _content(old, name, MAX_FILE_MEGABYTES))
        yield new, index


def _write_index(archive: zipfile.ZipFile, index: _Index) -> None:
    check_limit(len(index.figures), MAX_LESSON_FIGURES, "figures in one lesson")
    content = json.dumps(written(index), ensure_ascii=False, indent=1)
    archive.writestr(_INDEX, content.encode(errors="replace"))
