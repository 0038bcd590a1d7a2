"""What runs in the window's recognition process. It imports no Qt."""

import os
import sys
from itertools import islice
from pathlib import Path
from typing import Any

from diagator.batch.pool import attempt
from diagator.importers.opening import diagrams_in
from diagator.model.diagram import Diagram


def serve(pipe: Any) -> None:
    if sys.platform != "win32":
        os.nice(10)  # speech comes first

    def first_two(path: Path) -> list[Diagram]:
        return list(islice(diagrams_in(path, progress=lambda done: pipe.send(float(done))), 2))

    while True:
        pipe.send(attempt(first_two, pipe.recv()))
