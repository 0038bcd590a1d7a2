"""What the window has other processes do. They import no Qt, and load the rest when it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diagator.batch.pool import report_progress
from diagator.errors import DiagatorError
from diagator.importers.opening import Item, read_item
from diagator.model.diagram import Diagram
from diagator.model.geometry import Box

if TYPE_CHECKING:
    from diagator.batch.open_lesson import OpenLesson


@dataclass(frozen=True, eq=False)
class Job:
    work: Callable[[], object]


def perform(job: Job) -> object:
    return job.work()


def lesson_in(paths: list[Path]) -> "OpenLesson":
    from diagator.batch.gathering import gather

    return gather(paths, report_progress)


def lesson_of_one(path: Path) -> "OpenLesson":
    """Where the file holds one figure, that is read too, unless its corrections are found."""
    from diagator.batch.gathering import gather

    opened = gather([path])
    if len(figures := opened.lesson.places) == 1 and not figures[0].is_read:
        key = figures[0].key
        opened.hold(key, read_item(opened.item(key), progress=report_progress))
    return opened


def write_hand_out(
    path: Path, title: str, load: Callable[[str], Diagram], keys: list[str], options: dict[str, Any]
) -> None:
    from diagator.batch.open_lesson import for_handing_over
    from diagator.export import export
    from diagator.model import lesson_file

    if path.suffix.lower() != lesson_file.SUFFIX:
        export(list(map(load, keys)), path, title=title, **options)
    elif keys:
        diagrams = (for_handing_over(load(key), options["pictures"]) for key in keys)
        lesson_file.save(path, title or path.stem, zip(keys, diagrams, strict=True))
    else:
        raise DiagatorError("There is no diagram to export.")


def picture_of(item: Item) -> bytes | None:
    from diagator.batch.likeness import pixels_of
    from diagator.importers.pictures import encode

    pixels = pixels_of(item)
    return None if pixels is None else encode(pixels)


def read_box(picture: bytes, box: Box) -> str:
    from diagator.importers.pictures import decode
    from diagator.recognition.region import read_region

    pixels = decode(picture)
    inside = Box(
        max(box.left, 0), max(box.top, 0), min(box.right, pixels.shape[1]), min(box.bottom, pixels.shape[0])
    )
    return read_region(pixels, inside.rounded()) if min(inside.width, inside.height) >= 4 else ""


def read_as_diagram(picture: bytes) -> Diagram:
    from diagator.importers.pictures import decode
    from diagator.importers.recognizing import recognized

    return recognized(decode(picture), insist=True)
