"""Opens what the user chooses, drops or pastes."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from diagator.errors import DiagatorError
from diagator.importers.opening import SUFFIXES, content_of
from diagator.model.diagram import Diagram
from diagator.model.storage import load
from diagator_ui.dialogs import ask_open
from diagator_ui.language import tr
from diagator_ui.progress_page import ProgressPage
from diagator_ui.recognizer import Recognizer

if TYPE_CHECKING:
    from diagator_ui.window import MainWindow


def local_files(data: QMimeData) -> list[Path]:
    """A web address is never fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._path = Path()
        self._pasted: TemporaryDirectory[str] | None = None  # holds the picture while it is read
        self._page_before: QWidget | None = None
        self.page = ProgressPage()
        self.page.cancelled.connect(self._cancel)
        self.page.said.connect(window.say)
        self.recognizer = Recognizer(self)
        self.recognizer.progressed.connect(self.page.show_progress)
        self.recognizer.found.connect(self._show_found)
        self.recognizer.failed.connect(self._show_failure)

    def ask(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in sorted({*SUFFIXES, ".json"}))
        kinds = f"{tr('Pictures, PDFs and graphs')} ({patterns});;{tr('All files')} (*)"
        if paths := ask_open(self._window, tr("Open a diagram"), kinds):
            self.open_paths(paths)

    def paste(self) -> None:
        self.open_data(QApplication.clipboard().mimeData())

    def open_data(self, data: QMimeData | None) -> None:
        if data and (paths := local_files(data)):
            self.open_paths(paths)
        elif data and data.hasImage():
            image = QImage(data.imageData())  # a dialog would outlast the data
            if self._window.document.may_close():
                self._pasted = TemporaryDirectory(prefix="diagator-", ignore_cleanup_errors=True)
                path = Path(self._pasted.name, tr("Pasted picture"))
                image.save(str(path), "PNG", 90)  # type: ignore[call-overload]
                self._recognize(path)
        else:
            self._window.report(tr("There is no picture on the clipboard."))

    def open_paths(self, paths: list[Path]) -> None:
        try:
            if len(paths) > 1 or paths[0].is_dir() or (content := content_of(paths[0])) == "pdf":
                self._window.teaching.show_queue(paths)
            elif content == "graph":
                self.open_graph(paths[0], keeps_path=True)
            elif self._window.document.may_close():
                self._recognize(paths[0])
        except (DiagatorError, OSError) as error:
            self._window.report(
                error if isinstance(error, DiagatorError) else f"{paths[0]}: {error.strerror}"
            )

    def open_graph(self, path: Path, keeps_path: bool = False) -> None:
        """A sample keeps no path, so that Save never writes into the program's own folder."""
        if self._window.document.may_close():
            self._window.listen(load(path), path if keeps_path else None)

    def stop(self) -> None:
        if self.recognizer.is_busy:
            self.recognizer.cancel()
        self._forget_pasted()

    def _recognize(self, path: Path) -> None:
        self._path = path
        self.recognizer.start(path)
        self.page.begin(path.name)
        if self._window.page is not self.page:
            self._page_before = self._window.page
        self._window.show_page(self.page)

    def _show_found(self, diagrams: list[Diagram]) -> None:
        if len(diagrams) > 1:
            self._window.teaching.show_queue([self._path])
        else:
            self._window.listen(diagrams[0], source=None if self._pasted else self._path)

    def _show_failure(self, error: DiagatorError) -> None:
        error.file = error.file or str(self._path)
        self._go_back()
        self._window.report(error)

    def _cancel(self) -> None:
        self._go_back()
        self._window.say(tr("Cancelled."))

    def _go_back(self) -> None:
        self._window.show_page(self._page_before or self._window.start_page)

    def _forget_pasted(self) -> None:
        if self._pasted:
            self._pasted.cleanup()
            self._pasted = None
