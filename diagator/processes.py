"""A child process that can be killed at any moment and leaves nothing behind."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any


class Child:
    def __init__(self, serve: Callable[..., None], *arguments: object) -> None:
        """Runs serve(pipe, *arguments), which may end by the EOFError of its pipe."""
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._scratch = tempfile.TemporaryDirectory(prefix="diagator-", ignore_cleanup_errors=True)
        self._process = context.Process(
            target=_run, args=(serve, far_end, arguments, self._scratch.name), daemon=True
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


def _run(serve: Callable[..., None], pipe: Any, arguments: tuple[object, ...], scratch: str) -> None:
    if sys.platform != "win32":
        os.setpgrp()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch  # the parent removes it, so a killed child leaves no file
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        serve(pipe, *arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(os.getpid())
        os._exit(1)
