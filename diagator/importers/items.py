"""A figure that has been found in a file, and not yet read."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diagator.errors import TextTooSmallError
from diagator.model.diagram import Diagram, DoubtedPlace, Kind, Source, Text, Unexplained
from diagator.model.geometry import Box

if TYPE_CHECKING:
    from diagator.model.pixels import Pixels

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Item:
    """Small and picklable, so that any process can read it."""

    path: Path
    format: str  # a key of formats.IMPORTERS
    source: Source
    title: str = ""  # where this is empty, the file's name serves
    caption: str = ""
    alt_text: str = ""
    locator: Any = None  # what its importer needs to find it again


@dataclass(frozen=True)
class ReadingOptions:
    """How pixels are recognised."""

    localizer: str | None = None
    progress: Progress | None = None
    stages: Path | None = None
    insist: bool = False

    def recognized(self, pixels: "Pixels", own_text: Sequence[Text] = ()) -> Diagram:
        """A picture whose text is too small is a figure that says so, and keeps its place in a lesson."""
        from diagator.importers.pictures import encode
        from diagator.importers.recognizing import recognized  # slow to import

        try:
            return recognized(
                pixels,
                localizer=self.localizer,
                progress=self.progress,
                stages=self.stages,
                insist=self.insist,
                own_text=own_text,
            )
        except TextTooSmallError:
            whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
            doubts = DoubtedPlace(Unexplained.UNREADABLE, whole), DoubtedPlace(Unexplained.SMALL_TEXT, whole)
            return Diagram(kind=Kind.FIGURE, doubts=doubts, picture=encode(pixels))


def digest_of(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()[:32]
