"""The teacher's own lessons: for each, a folder of graphs in Documents and a record of its arrangement."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from diagator.errors import DiagatorError, naming
from diagator.files import state_folder, write_atomically
from diagator.importers.items import digest_of
from diagator.model.geometry import Box
from diagator.model.records import Record, read, written


@dataclass(frozen=True, slots=True)
class DrawnBox(Record):
    """A figure that the teacher marked on a page of a PDF."""

    digest: str
    page: int  # from 0
    box: Box


@dataclass(frozen=True, slots=True)
class LessonRecord(Record):
    inputs: tuple[str, ...]
    folder: str
    given_title: str = ""
    keys: tuple[str, ...] = ()  # its figures, as they last stood
    is_reordered: bool = False  # if not, it follows its sources' order
    left_out: tuple[str, ...] = ()
    put_in: tuple[str, ...] = ()  # earlier graphs that the teacher wants in it
    boxes: tuple[DrawnBox, ...] = ()
    # Version 0.1's queue knew its inputs by their sizes, and took graphs out by their paths.
    sizes: tuple[int, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.given_title or _name_of(self.inputs)

    @property
    def unchanged_inputs(self) -> set[str]:
        """The files of a version 0.1 queue that still have their size."""
        pairs = zip(self.inputs, self.sizes, strict=False)
        return {path for path, size in pairs if os.path.isfile(path) and os.path.getsize(path) == size}

    def with_keys(self, new_keys: dict[str, str]) -> "LessonRecord":
        keys, left_out = (tuple(new_keys.get(key, key) for key in own) for own in (self.keys, self.left_out))
        return replace(self, keys=keys, left_out=left_out)

    def save(self) -> None:
        path = _records_folder() / f"{digest_of(self.folder)}.json"
        with naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(written(self)).encode())


def recent() -> list[LessonRecord]:
    """Newest first."""
    dated = []
    for path in _records_folder().glob("*.json"):
        with suppress(OSError, ValueError, DiagatorError):
            dated.append((path.stat().st_mtime_ns, read(LessonRecord, json.loads(path.read_bytes()), "")))
    records = [record for _, record in sorted(dated, key=lambda pair: -pair[0])]
    folders = {record.folder for record in records}
    records += [queue for queue in _released_queues() if queue.folder not in folders]
    return [record for record in records if record.inputs]


def record_for(inputs: list[Path], keys: set[str], records: list[LessonRecord]) -> LessonRecord:
    """That of the same inputs, or else of the same figures in another place, or else a new one."""
    paths = tuple(dict.fromkeys(map(os.path.abspath, inputs)))
    same_inputs = [record for record in records if set(record.inputs) == set(paths)]
    if same_inputs:
        return max(same_inputs, key=lambda record: not record.sizes or len(record.unchanged_inputs) > 0)
    for record in records:
        by_hand = {*record.put_in, *(box.digest for box in record.boxes)}
        own = {key.partition("-")[0] for key in record.keys} - by_hand
        has_moved = 2 * len(own & keys) >= len(own) and not all(map(os.path.exists, record.inputs))
        if own and (own == keys or has_moved):
            return replace(record, inputs=paths, sizes=record.sizes if len(paths) == 1 else ())
    first, taken = str(_root() / _name_of(paths)), {record.folder for record in records}
    choices = (first if number == 1 else f"{first} {number}" for number in count(1))
    return LessonRecord(paths, next(c for c in choices if c not in taken and not os.path.lexists(c)))


def graph_files(records: list[LessonRecord]) -> list[Path]:
    """Documents may have come from another computer, without the records."""
    folders = sorted({*_root().glob("*/"), *(Path(record.folder) for record in records)})
    return [path for folder in folders for path in sorted(folder.glob("*.json"))]


def _root() -> Path:
    return user_documents_path() / "Diagator"


def _records_folder() -> Path:
    return state_folder() / "lessons"


def _released_queues() -> list[LessonRecord]:
    with suppress(OSError, ValueError, TypeError, DiagatorError):
        queues = json.loads((state_folder() / "queues.json").read_bytes())
        return [read(LessonRecord, queue, "") for queue in queues]
    return []


def _name_of(inputs: tuple[str, ...]) -> str:
    first = Path(inputs[0] if inputs else "")
    own_name = first.name if os.path.isdir(first) else first.stem
    return (own_name if len(inputs) == 1 else first.parent.name) or "Diagrams"
