"""Names for the files of new graphs. A name is only for people: a graph is found again by its content."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from diagator.importers.items import Item

LONGEST_NAME_BYTES = 200  # leaves room for a figure's number and the suffix


def numbered(wanted: str) -> Iterator[str]:
    return (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class UniqueNames:
    """Hands out names that differ even on a disk that ignores case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(folded, taken))
        self._choices: dict[str, Iterator[str]] = {}

    def claim(self, wanted: str) -> str:
        choices = self._choices.setdefault(wanted, numbered(wanted))
        name = next(name for name in choices if folded(name) not in self._taken)
        self._taken.add(folded(name))
        return name

    def claim_for(self, files: list[Path]) -> list[str]:
        """NAME for NAME.png. Files that share a name also keep their suffix, or else their folder."""
        stems = Counter(folded(path.stem) for path in files)
        names = Counter(folded(path.name) for path in files)

        def wanted(path: Path) -> str:
            name = path.stem
            if stems[folded(path.stem)] > names[folded(path.name)]:
                name = f"{name}-{path.suffix.lstrip('.')}"
            if names[folded(path.name)] > 1:
                name = f"{path.absolute().parent.name}-{name}"
            return os.fsencode(name)[:LONGEST_NAME_BYTES].decode(errors="ignore")

        plain_first = sorted(files, key=lambda path: stems[folded(path.stem)] > 1)
        claimed = {path: self.claim(wanted(path)) for path in plain_first}
        return [claimed[path] for path in files]

    def claim_for_items(self, name: str, items: list[Item]) -> list[str]:
        """NAME-p3 for a figure on page 3 of a document, and NAME-1, NAME-2 for those of other files."""

        def wanted(number: int, item: Item) -> str:
            is_paged = item.source.page and item.format not in ("picture", "drawio")
            return f"{name}-p{item.source.page}" if is_paged else f"{name}-{number}"

        if len(items) == 1 and (items[0].format in ("picture", "drawio") or not items[0].source.page):
            return [name]
        return [self.claim(wanted(number, item)) for number, item in enumerate(items, 1)]
