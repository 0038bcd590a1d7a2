"""Remembers where `convert` has saved graphs, so that a source finds those that were corrected there."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from diagator.errors import DiagatorError
from diagator.files import state_folder, write_atomically
from diagator.importers.items import digest_of

MOST_FOLDERS = 200

Stamps = dict[str, int]  # by a graph's real path, when it was last as `convert` wrote it


def corrected() -> list[Path]:
    """A graph that no one has touched is only a reading, and must not stand in for a newer one."""
    return sorted(Path(file) for record in _records() for file in _changed(_stamps_in(record)))


def corrected_in(folder: Path, files: Iterable[Path]) -> set[str]:
    """Of these graphs, as real paths. One that came there otherwise may have been corrected too."""
    stamps = _stamps_in(_record_of(folder))
    return _changed({file: stamps.get(file, 0) for file in map(os.path.realpath, files)})


def remember(folder: Path, files: Iterable[Path], already_corrected: set[str]) -> None:
    """On a locked-down computer nothing is remembered."""
    record = _record_of(folder)
    stamps = {file: stamp for file, stamp in _stamps_in(record).items() if os.path.exists(file)}
    for file in map(os.path.realpath, files):
        stamps[file] = 0 if file in already_corrected else _modified(file)
    with suppress(OSError, DiagatorError):
        record.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(record, json.dumps(stamps).encode())
        if len(records := _records()) > MOST_FOLDERS:
            min(records, key=lambda each: (bool(_changed(_stamps_in(each))), _modified(each))).unlink()


def _changed(stamps: Stamps) -> set[str]:
    return {file for file, stamp in stamps.items() if _modified(file) not in (0, stamp)}


def _modified(file: str | Path) -> int:
    with suppress(OSError, ValueError):
        return os.stat(file).st_mtime_ns
    return 0


def _records() -> list[Path]:
    return sorted((state_folder() / "converted").glob("*.json"))


def _record_of(folder: Path) -> Path:
    return state_folder() / "converted" / f"{digest_of(os.path.realpath(folder))}.json"


def _stamps_in(record: Path) -> Stamps:
    with suppress(OSError, ValueError):
        if isinstance(stamps := json.loads(record.read_bytes()), dict):
            return stamps
    return {}
