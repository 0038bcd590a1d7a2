"""The files that a list of files and folders stands for, each with an output name of its own."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

LONGEST_NAME_BYTES = 200  # leaves room for a figure's number and the suffix


def files_in(inputs: Iterable[Path], suffixes: Collection[str]) -> list[Path]:
    """Each file once. A file that is named outright is taken whatever its suffix, even if it is missing."""
    found: dict[str, Path] = {}
    for given in inputs:
        for path in _below(given, suffixes) if os.path.isdir(given) else [given]:
            found.setdefault(os.path.abspath(path), path)
    return list(found.values())


def _below(folder: Path, suffixes: Collection[str]) -> Iterable[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=_padded)
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        yield from sorted((path for path in paths if path.suffix.lower() in suffixes), key=lesson_order)


def lesson_order(path: Path) -> tuple[str, str]:
    """Puts sheet-p2 before sheet-p2-2, and that before sheet-p10."""
    return _padded(path.stem), path.name


def _padded(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), name.casefold())


class Names:
    """Hands out names that differ even on a disk that ignores case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        choices = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        name = next(name for name in choices if _folded(name) not in self._taken)
        self._taken.add(_folded(name))
        return name

    def claim_for(self, files: list[Path]) -> list[str]:
        """NAME for NAME.png. Files that share a name also keep their suffix, or else their folder."""
        stems = Counter(_folded(path.stem) for path in files)
        names = Counter(_folded(path.name) for path in files)

        def wanted(path: Path) -> str:
            name = path.stem
            if stems[_folded(path.stem)] > names[_folded(path.name)]:
                name = f"{name}-{path.suffix.lstrip('.')}"
            if names[_folded(path.name)] > 1:
                name = f"{path.absolute().parent.name}-{name}"
            return os.fsencode(name)[:LONGEST_NAME_BYTES].decode(errors="ignore")

        plain_first = sorted(files, key=lambda path: stems[_folded(path.stem)] > 1)
        claimed = {path: self.claim(wanted(path)) for path in plain_first}
        return [claimed[path] for path in files]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
