"""Joins the teacher's editor and queue to the window. Neither is imported until it is asked for."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from diagator.errors import DiagatorError
from diagator.model.diagram import Diagram
from diagator.model.storage import load

if TYPE_CHECKING:
    from diagator_ui.editor.workbench import Workbench
    from diagator_ui.queue.page import QueuePage
    from diagator_ui.window import MainWindow


class Teaching:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._document = window.document
        self._document.saved.connect(self._refresh_queue)
        self._editor: Workbench | None = None
        self._queue: QueuePage | None = None

    @property
    def editor(self) -> "Workbench":
        if self._editor is None:
            from diagator_ui.editor.workbench import Workbench

            self._editor = Workbench(self._document)
            self._editor.said.connect(self._window.say)
            self._editor.failed.connect(self._window.report)
            self._editor.listen_requested.connect(self.switch)
            self._editor.checked.connect(self._go_on_in_queue)
        return self._editor

    @property
    def queue(self) -> "QueuePage":
        if self._queue is None:
            from diagator_ui.queue.page import QueuePage

            self._queue = QueuePage()
            self._queue.said.connect(self._window.say)
            self._queue.failed.connect(self._window.report)
            self._queue.open_requested.connect(self._edit_file)
        return self._queue

    def is_editor(self, page: QWidget | None) -> bool:
        return page is not None and page is self._editor

    def is_queue(self, page: QWidget | None) -> bool:
        return page is not None and page is self._queue

    def switch(self) -> None:
        """Between editing and hearing, at the same node."""
        if self.is_editor(self._window.page):
            self._window.show_explorer(self.editor.current_node)
            return
        self._window.show_page(self.editor)
        if (node := self._window.explorer.navigator.node) is not None:
            self.editor.select(node)

    def begin_graph(self) -> None:
        if self._document.may_close():
            self._document.open(Diagram())
            self._window.show_page(self.editor)

    def show_queue(self, paths: list[Path] | None = None) -> None:
        if not self._document.may_close():
            return
        self._window.show_page(self.queue)
        if paths:
            self.queue.open(paths)
        elif self.queue.is_empty:
            self.queue.resume()

    def offer_recovery(self) -> None:
        from diagator_ui.editor.recovery import offer_recovery

        if offer_recovery(self._window, self._document):
            self._window.show_page(self.editor)

    def rebuilt(self, page: QWidget) -> QWidget:
        """Drops both pages, whose words are in the old language, and gives the page to show now."""
        was_editor, was_queue, had_queue = self.is_editor(page), self.is_queue(page), self._queue is not None
        self.close()
        for old in filter(None, (self._editor, self._queue)):
            old.deleteLater()
        self._editor = self._queue = None
        if had_queue:
            self.queue.resume()
        return self.editor if was_editor else self.queue if was_queue else page

    def close(self) -> None:
        if self._queue:
            self._queue.stop()

    def _edit_file(self, path: Path) -> None:
        try:
            if self._document.may_close():
                self._document.open(load(path), path)
                self._window.show_page(self.editor)
        except DiagatorError as error:
            self._window.report(error)

    def _refresh_queue(self) -> None:
        if self._queue and self._document.path:
            self._queue.refresh(self._document.path)

    def _go_on_in_queue(self) -> None:
        if self._queue and self._document.path and self._queue.holds(self._document.path):
            if path := self._queue.next_unchecked():
                self._edit_file(path)
            else:
                self.show_queue()
