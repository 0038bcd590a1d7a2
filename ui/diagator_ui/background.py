"""Reads the words in a box of the picture, in another process so that speech and the window go on."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from diagator.batch.pool import Pool
from diagator.errors import DiagatorError
from diagator.model.geometry import Box

_POLL_MILLISECONDS = 30
_LIMIT_SECONDS = 60


def read_box(job: tuple[bytes, Box]) -> str:
    from diagator.importers.pictures import decode
    from diagator.recognition.region import read_region

    pixels, box = decode(job[0]), job[1]
    inside = Box(
        max(box.left, 0), max(box.top, 0), min(box.right, pixels.shape[1]), min(box.bottom, pixels.shape[0])
    )
    return read_region(pixels, inside.rounded()) if min(inside.width, inside.height) >= 4 else ""


class BoxReader(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = pool = Pool(read_box, size=1, limit=_LIMIT_SECONDS)
        self._waiting: list[Callable[[str], None]] = []
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._collect)
        self.destroyed.connect(lambda: pool.close())

    def read(self, picture: bytes, box: Box, then: Callable[[str], None]) -> None:
        self._pool.add((picture, box))
        self._waiting.append(then)
        self._timer.start()

    def _collect(self) -> None:
        results = self._pool.collect(0)
        if not self._pool.busy:
            self._timer.stop()  # the worker stays, with its models loaded, for the next box
        for _, result in results:
            then = self._waiting.pop(0)
            if isinstance(result, DiagatorError):
                self.failed.emit(str(result))
            else:
                then(result)
