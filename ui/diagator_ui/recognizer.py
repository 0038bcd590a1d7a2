"""Recognition in another process, since even one busy thread makes speech stumble."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from diagator.errors import DiagatorError
from diagator.processes import CRASHED, Child
from diagator_ui.jobs import serve_recognition

_POLL_MILLISECONDS = 15


class Recognizer(QObject):
    """The process stays, with its models loaded, until a picture is cancelled."""

    progressed = Signal(float)
    found = Signal(list)  # the first two diagrams at most
    failed = Signal(object)  # a DiagatorError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.child: Child | None = None
        self._polls = QTimer(self, interval=_POLL_MILLISECONDS)
        self._polls.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._polls.isActive()

    def start(self, path: Path) -> None:
        if self.is_busy:
            self.cancel()
        self.child = self.child or Child(serve_recognition, yielding=True)
        self.child.send(path)
        self._polls.start()

    def cancel(self) -> None:
        self._polls.stop()
        if self.child:
            self.child.kill()
            self.child = None

    def _poll(self) -> None:
        try:
            while self.child and self.is_busy and self.child.pipe.poll():
                self._deliver(self.child.pipe.recv())
        except (EOFError, OSError):
            self.cancel()
            self.failed.emit(DiagatorError(CRASHED))

    def _deliver(self, reply: object) -> None:
        if isinstance(reply, float):
            self.progressed.emit(reply)
            return
        self._polls.stop()
        (self.failed if isinstance(reply, DiagatorError) else self.found).emit(reply)
