"""Worker processes that may crash or hang without harming the jobs of the others.

concurrent.futures fails every waiting job when one worker dies, and cannot stop a running one.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from diagator.errors import DiagatorError

Job = TypeVar("Job")
Result = TypeVar("Result")

JOB_LIMIT_SECONDS = 600
THREAD_SETTINGS = ("DIAGATOR_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
        self, work: Callable[[Job], Result], size: int | None = None, limit: float = JOB_LIMIT_SECONDS
    ) -> None:
        self._work = work
        self._size = size or usable_cores()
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
            worker = self._idle.pop() if self._idle else _Worker(self._work)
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
            cause = "The process that was reading it crashed or ran out of memory."
        worker.kill()
        return job, DiagatorError(cause)


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._scratch = tempfile.TemporaryDirectory(prefix="diagator-", ignore_cleanup_errors=True)
        self._process = context.Process(target=_serve, args=(work, far_end, self._scratch.name), daemon=True)
        self._since = time.monotonic()
        # Ctrl+C is the parent's to handle; a child inherits this until it leaves the terminal's group.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._since

    def give(self, job: object) -> None:
        self._since = time.monotonic()
        with contextlib.suppress(OSError):  # a dead worker shows as the end of its pipe
            self.pipe.send(job)

    def kill(self) -> None:
        self._process.kill()
        _kill_group(self._process.pid)
        self._process.join()
        self.pipe.close()
        self._scratch.cleanup()


def _kill_group(leader: int | None) -> None:
    """Ends a worker's own children, such as Tesseract."""
    if sys.platform != "win32" and leader is not None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _serve(work: Callable[[Any], Any], pipe: Any, scratch: str) -> None:
    if sys.platform != "win32":
        os.setpgrp()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(dict.fromkeys(THREAD_SETTINGS, "1"))
    tempfile.tempdir = scratch  # the parent removes it, so a killed worker leaves no file
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(attempt(work, pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(os.getpid())
        os._exit(1)
