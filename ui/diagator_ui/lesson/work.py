"""An open lesson in the window: its figures are read in the background, and changes to it can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from diagator.batch.open_lesson import OpenLesson
from diagator.batch.pool import MOST_WORKERS
from diagator.errors import DiagatorError
from diagator.importers.opening import read_item
from diagator.model.checking import unchecked
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Box
from diagator.model.lesson import Figure, Lesson
from diagator.processes import usable_cores
from diagator_ui.common.background import Background
from diagator_ui.common.jobs import picture_of


@dataclass(frozen=True)
class Change:
    name: str
    key: str | None  # of the figure that it was made to
    undo: Callable[[], None]


class LessonWork(QObject):
    arranged = Signal()  # a figure has come, gone or moved
    figure_changed = Signal(str)  # its key
    figure_failed = Signal(str, object)  # its key, and a DiagatorError
    finished = Signal()  # reading
    failed = Signal(object)  # a DiagatorError

    def __init__(self, parent: QObject, opened: OpenLesson) -> None:
        super().__init__(parent)
        self.opened = opened
        self.changes: list[Change] = []
        self._workers = min(usable_cores(), MOST_WORKERS)
        self._background = Background(self, self._workers)
        self._waiting: dict[str, None] = {}  # in order, from the last to be read
        self._reading: set[str] = set()
        self._drawn: dict[str, str] = {}  # the title of each box that was drawn
        self._has_failed_to_save = False

    @property
    def is_reading(self) -> bool:
        return bool(self._reading)

    def read_all(self) -> None:
        unread = (figure.key for figure in reversed(self.opened.unread))
        self._waiting = dict.fromkeys(key for key in unread if key not in self._reading)
        self._hand_out()

    def read_first(self, key: str) -> None:
        if key not in self._reading:
            self._waiting.pop(key, None)
            self._waiting[key] = None
            self._hand_out()

    def stop(self) -> None:
        self._background.cancel()
        self._waiting.clear()
        self._reading.clear()

    def next_to_check(self, after: str | None = None) -> Figure | None:
        """In the lesson's order, round from that figure. Those that must be made by hand come last."""
        figures = self.opened.lesson.figures
        start = next((n + 1 for n, figure in enumerate(figures) if figure.key == after), 0)
        waiting = (f for f in figures[start:] + figures[:start] if not f.checked and f.key != after)
        return min(waiting, key=lambda figure: (_is_hopeless(figure), not figure.is_read), default=None)

    def arrange(self, name: str, lesson: Lesson, key: str | None = None) -> bool:
        """Tells whether it was done."""
        before = self.opened.lesson
        is_done = self._attempt(partial(self.opened.arrange, lesson))
        if is_done or self.opened.lesson != before:  # it may have changed, and not been remembered
            self.changes.append(Change(name, key, partial(self.opened.arrange, before)))
        self.arranged.emit()
        return is_done

    def note_check(self, name: str, key: str) -> None:
        self.changes.append(
            Change(name, key, lambda: self.opened.save(key, unchecked(self.opened.load(key))))
        )

    def undo(self) -> Change | None:
        if not self.changes or not self._attempt(self.changes[-1].undo):
            return None
        self.arranged.emit()
        return self.changes.pop()

    def add_box(self, path: Path, page: int, box: Box, title: str) -> str:
        key = self.opened.add_box(path, page, box)
        self._drawn[key] = title
        self.arranged.emit()
        if not self.opened.figure(key).is_read:
            self.read_first(key)
        return key

    def _attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except DiagatorError as error:
            self.failed.emit(error)
            return False
        return True

    def _hand_out(self) -> None:
        """Only as many as there are workers, so that the figure which is asked for can go next."""
        while self._waiting and len(self._reading) < self._workers:
            key, _ = self._waiting.popitem()
            self._reading.add(key)
            work = partial(read_item, self.opened.item(key), insist=key in self._drawn)
            self._background.run(work, partial(self._keep, key), partial(self._fail, key))

    def _keep(self, key: str, diagram: Diagram) -> None:
        try:
            self.opened.keep(key, replace(diagram, title=self._drawn.get(key) or diagram.title))
        except DiagatorError as error:  # it can still be heard
            if not self._has_failed_to_save:
                self.failed.emit(error)
            self._has_failed_to_save = True
        self._go_on(key, partial(self.figure_changed.emit, key))

    def _fail(self, key: str, error: DiagatorError) -> None:
        """Its picture is drawn in a worker too, since drawing it may be what crashed."""
        error.file = error.file or str(self.opened.origin_of(key))
        stand_in = partial(self._stand_in, key, error)
        self._background.run(partial(picture_of, self.opened.item(key)), stand_in, lambda _: stand_in(None))

    def _stand_in(self, key: str, error: DiagatorError, picture: bytes | None) -> None:
        self.opened.stand_in(key, error, picture)
        self.arranged.emit()
        if key in self.opened.stood_in:
            self._go_on(key, partial(self.figure_changed.emit, key))
        else:
            self._go_on(key, partial(self.figure_failed.emit, key, error))

    def _go_on(self, key: str, tell: Callable[[], None]) -> None:
        self._reading.discard(key)
        self._hand_out()
        if not self._reading:
            self._background.cancel()  # each worker holds the models in memory
        tell()
        if not self._reading:
            self.finished.emit()


def _is_hopeless(figure: Figure) -> bool:
    return figure.kind is Kind.FIGURE or (figure.is_read and figure.doubts > figure.nodes)
