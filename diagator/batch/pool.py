"""Worker processes that may crash or hang without harming the jobs of the others.

concurrent.futures fails every waiting job when one worker dies, and cannot stop a running one.
"""

import os
import time
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from diagator.errors import DiagatorError
from diagator.processes import CRASHED, Child, usable_cores

Job = TypeVar("Job")
Result = TypeVar("Result")

JOB_LIMIT_SECONDS = 600
MOST_WORKERS = 8  # each takes some 300 MB
THREAD_SETTINGS = ("DIAGATOR_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


def attempt(work: Callable[[Job], Result], job: Job) -> Result | DiagatorError:
    """The result, or the reason that there is none."""
    try:
        return work(job)
    except DiagatorError as error:
        return error
    except Exception as error:  # a fault of ours on one file must not stop the rest
        return DiagatorError(f"Diagator met a fault of its own ({type(error).__name__}: {error}).")


class Pool(Generic[Job, Result]):
    """Runs `work` on each added job. Workers start when needed and stop when no job is left."""

    def __init__(
        self,
        work: Callable[[Job], Result],
        size: int | None = None,
        limit: float = JOB_LIMIT_SECONDS,
        yielding: bool = False,
    ) -> None:
        self._work = work
        self._size = size or min(usable_cores(), MOST_WORKERS)
        self._yielding = yielding
        self._limit = limit
        self._waiting: deque[Job] = deque()
        self._idle: list[_Worker] = []
        self._running: dict[_Worker, Job] = {}

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def add(self, job: Job) -> None:
        self._waiting.append(job)

    def collect(self, timeout: float) -> list[tuple[Job, Result | DiagatorError]]:
        """The jobs that have ended, waiting at most `timeout` seconds for the first."""
        self._hand_out()
        if not self._running:
            self.close()
            return []
        wait([worker.pipe for worker in self._running], timeout)
        ended = [worker for worker in self._running if worker.pipe.poll() or worker.seconds > self._limit]
        results = [self._result_of(worker) for worker in ended]
        self._hand_out()
        return results

    def close(self) -> None:
        for worker in (*self._idle, *self._running):
            worker.kill()
        self._waiting.clear()
        self._idle.clear()
        self._running.clear()

    def _hand_out(self) -> None:
        while self._waiting and len(self._running) < self._size:
            worker = self._idle.pop() if self._idle else _Worker(self._work, self._yielding)
            self._running[worker] = self._waiting.popleft()
            worker.give(self._running[worker])

    def _result_of(self, worker: "_Worker") -> tuple[Job, Result | DiagatorError]:
        job = self._running.pop(worker)
        try:
            if worker.pipe.poll():
                result = worker.pipe.recv()
                self._idle.append(worker)
                return job, result
            cause = f"Reading it was stopped after {self._limit:g} seconds."
        except (EOFError, OSError):
            cause = CRASHED
        worker.kill()
        return job, DiagatorError(cause)


class _Worker(Child):
    def __init__(self, work: Callable[[Any], Any], yielding: bool) -> None:
        super().__init__(_serve, work, yielding=yielding)
        self._since = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._since

    def give(self, job: object) -> None:
        self._since = time.monotonic()
        self.send(job)

    def kill(self) -> None:
        super().kill()
        self.pipe.close()


def _serve(pipe: Any, work: Callable[[Any], Any]) -> None:
    os.environ.update(dict.fromkeys(THREAD_SETTINGS, "1"))
    while True:
        pipe.send(attempt(work, pipe.recv()))
