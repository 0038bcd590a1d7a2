"""Other processes: a child that can be killed at any moment and leaves nothing behind, and room for more."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any

CRASHED = "The process that was reading it crashed or ran out of memory."
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or one would flash up on Windows


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Child:
    def __init__(self, serve: Callable[..., None], *arguments: object, yielding: bool = False) -> None:
        """Runs serve(pipe, *arguments), which may end by the EOFError of its pipe.

        A `yielding` one runs at a low priority, so that speech comes first.
        """
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._scratch = tempfile.TemporaryDirectory(prefix="diagator-", ignore_cleanup_errors=True)
        self._process = context.Process(
            target=_run, args=(serve, far_end, arguments, self._scratch.name, yielding), daemon=True
        )
        with _ignoring_ctrl_c():
            self._process.start()
        far_end.close()
        self.pid = self._process.pid

    def send(self, value: object) -> None:
        with contextlib.suppress(OSError):  # a dead child shows as the end of its pipe
            self.pipe.send(value)

    def kill(self) -> None:
        """Ends it, with its own children, such as Tesseract. A reader of the pipe then gets EOFError."""
        self._process.kill()
        _kill_group(self.pid)
        self._process.join()
        self._scratch.cleanup()


@contextlib.contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ctrl+C is the parent's to handle; a child inherits this until it leaves the terminal's group."""
    with contextlib.ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _kill_group(leader: int | None) -> None:
    if sys.platform != "win32" and leader is not None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _run(
    serve: Callable[..., None], pipe: Any, arguments: tuple[object, ...], scratch: str, yielding: bool
) -> None:
    if yielding:
        _lower_priority()
    if sys.platform != "win32":
        os.setpgrp()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch  # the parent removes it, so a killed child leaves no file
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        serve(pipe, *arguments)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(os.getpid())
        os._exit(1)
