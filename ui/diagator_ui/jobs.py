"""What the window has other processes do. They import no Qt, and load the rest when it is needed."""

from itertools import islice
from pathlib import Path
from typing import Any

from diagator.batch.pool import attempt
from diagator.importers.opening import diagrams_in
from diagator.model.diagram import Diagram
from diagator.model.geometry import Box


def serve_recognition(pipe: Any) -> None:
    def first_two(path: Path) -> list[Diagram]:
        return list(islice(diagrams_in(path, progress=lambda done: pipe.send(float(done))), 2))

    while True:
        pipe.send(attempt(first_two, pipe.recv()))


def read_box(job: tuple[bytes, Box]) -> str:
    from diagator.importers.pictures import decode
    from diagator.recognition.region import read_region

    pixels, box = decode(job[0]), job[1]
    inside = Box(
        max(box.left, 0), max(box.top, 0), min(box.right, pixels.shape[1]), min(box.bottom, pixels.shape[0])
    )
    return read_region(pixels, inside.rounded()) if min(inside.width, inside.height) >= 4 else ""
