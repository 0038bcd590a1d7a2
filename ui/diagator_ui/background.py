"""Slow work in another process, so that speech and the window go on."""

from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from diagator.batch.pool import Pool
from diagator.errors import DiagatorError

_POLL_MILLISECONDS = 15


class Background(QObject):
    failed = Signal(object)  # a DiagatorError

    def __init__(self, parent: QObject, work: Callable[[Any], Any]) -> None:
        super().__init__(parent)
        self._pool = pool = Pool(work, size=1, yielding=True)
        self._waiting: deque[Callable[[Any], None]] = deque()
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._collect)
        self.destroyed.connect(lambda: pool.close())

    def run(self, job: object, then: Callable[[Any], None]) -> None:
        """`then` gets the result, unless the job fails."""
        self._pool.add(job)
        self._waiting.append(then)
        self._timer.start()

    def finish(self) -> bool:
        """Waits for every job, and tells whether all of them succeeded."""
        succeeded = True
        while self._pool.busy:
            succeeded &= self._collect(timeout=1)
        return succeeded

    def _collect(self, timeout: float = 0) -> bool:
        results = [result for _, result in self._pool.collect(timeout)]
        if not self._pool.busy:
            self._timer.stop()  # the worker stays, with all that it has loaded, for the next job
        for result in results:
            then = self._waiting.popleft()
            (self.failed.emit if isinstance(result, DiagatorError) else then)(result)
        return not any(isinstance(result, DiagatorError) for result in results)
