"""The one window. It holds the pages, and is how they speak and report."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QVBoxLayout, QWidget

from diagator.errors import DiagatorError
from diagator.model.diagram import Diagram
from diagator.wording.translation import LANGUAGES
from diagator_ui.announcer import Announcer
from diagator_ui.document import Document
from diagator_ui.explorer.page import ExplorerPage
from diagator_ui.language import system_language, tr
from diagator_ui.menus import Menus
from diagator_ui.opener import Opener, local_files
from diagator_ui.self_voicing import SelfVoicing
from diagator_ui.settings import Settings
from diagator_ui.start_page import StartPage
from diagator_ui.teaching import Teaching
from diagator_ui.voice import OwnVoice
from diagator_ui.widgets import Banner

if TYPE_CHECKING:
    from diagator_ui.exporting import Exporter

_STATUS_MILLISECONDS = 8000


class MainWindow(QMainWindow):
    def __init__(self, voice: OwnVoice | None = None, language: str | None = None) -> None:
        super().__init__()
        voice = voice or OwnVoice(Settings.load())
        language = language or voice.settings.language
        tr.language = language if language in LANGUAGES else system_language()
        self.banner = Banner()
        self._pages = QStackedLayout()  # a QStackedWidget would be read out as a "layered pane"
        centre = QWidget()
        self.setCentralWidget(centre)
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addLayout(self._pages, 1)
        self.statusBar()
        if voice.is_on:  # we cannot read the system's own menu bar aloud
            self.menuBar().setNativeMenuBar(False)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize() * 0.9)

        self.announcer = Announcer(voice, centre)
        self.announcer.trouble.connect(self._show_trouble)
        self.document = Document(self)
        self.document.failed.connect(self.report)
        self.document.saved.connect(self._confirm_saved)
        for signal in (self.document.opened, self.document.changed, self.document.saved):
            signal.connect(self._show_title)
        self.explorer = ExplorerPage(self.announcer)
        self.explorer.exit_requested.connect(self.close)
        SelfVoicing(self.announcer).came_back.connect(self.explorer.repeat)
        self.opener = Opener(self)
        self.teaching = Teaching(self)
        self._start_page: StartPage | None = None
        self._exporter: Exporter | None = None
        self._menus = Menus(self)
        self._show_title()

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    @property
    def shows_diagram(self) -> bool:
        return self.page is self.explorer or self.teaching.is_editor(self.page)

    @property
    def start_page(self) -> StartPage:
        if self._start_page is None:
            self._start_page = StartPage()
            self._start_page.sample_chosen.connect(self.opener.open_graph)
            self._start_page.open_requested.connect(self.opener.ask)
            self._start_page.exit_requested.connect(self.close)
        return self._start_page

    def begin(self, paths: list[Path]) -> None:
        """Shows the window on the files, or on the samples."""
        if paths:
            self.open_paths(paths)
        if self.page is None:
            self.show_page(self.start_page, keeps_error=True)
        self.show()

    def show_page(self, page: QWidget, keeps_error: bool = False) -> None:
        if page is not self.opener.page:
            self.opener.stop()
        if self.page is self.opener.page:
            self.statusBar().clearMessage()  # the last report of progress
        if not keeps_error:
            self.banner.set_message("error", "")
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        self._menus.show_for(page)
        page.setFocus()
        self._show_title()

    def open_paths(self, paths: list[Path]) -> None:
        self.opener.open_paths(paths)

    def listen(self, diagram: Diagram, path: Path | None = None, source: Path | None = None) -> None:
        self.document.open(diagram, path, source)
        self.show_explorer()

    def show_explorer(self, node: str | None = None) -> None:
        self.explorer.explore(self.document.diagram, node)
        self.show_page(self.explorer)

    def show_samples(self) -> None:
        if self.document.may_close():
            self.document.open(Diagram())
            self.show_page(self.start_page)

    def export(self) -> None:
        from diagator_ui.exporting import Exporter  # not needed before the first sentence

        self._exporter = self._exporter or Exporter(self)
        self._exporter.ask()

    def say(self, text: str) -> None:
        """Speaks and shows a message, and leaves the keyboard's focus where it is."""
        self.announcer.say(text)
        self.statusBar().showMessage(text, _STATUS_MILLISECONDS)

    def report(self, problem: DiagatorError | str) -> None:
        parts = [str(problem)]
        if isinstance(problem, DiagatorError):
            parts = [Path(problem.file).name] if problem.file else []
            parts.append(tr.message(problem.cause))
        for part in parts:
            self.announcer.say(part)
        self.banner.set_message("error", ": ".join(parts))
        self.statusBar().clearMessage()

    def set_language(self, language: str) -> None:
        tr.language = language
        page, old_start, self._start_page = self.page, self._start_page, None
        self._menus.discard()
        self._menus = Menus(self)
        self.explorer.change_language()
        if page is old_start:
            page = self.start_page
        self.show_page(self.teaching.rebuilt(page) if page else self.start_page)
        if old_start:
            old_start.deleteLater()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        # Opening may ask a question, and the program that was dragged from waits until this returns.
        data = QMimeData()
        data.setUrls(event.mimeData().urls())
        if event.mimeData().hasImage():
            data.setImageData(QImage(event.mimeData().imageData()))
        QTimer.singleShot(0, self, lambda: self.opener.open_data(data))
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (self._exporter and not self._exporter.finish()) or not self.document.may_close():
            event.ignore()
            return
        self.announcer.say(tr("Goodbye"))
        self.explorer.keep_place()
        self.opener.stop()
        self.opener.recognizer.cancel()
        self.teaching.close()

    def _show_title(self) -> None:
        title = " ".join(self.document.diagram.title.split()) if self.shows_diagram else ""
        self.setWindowTitle(f"{title.replace('[*]', '[*][*]')}[*] – Diagator" if title else "Diagator[*]")
        self.setWindowModified(self.document.modified)

    def _confirm_saved(self) -> None:
        self.banner.set_message("error", "")
        self.say(tr("Saved {name}", name=self.document.path.name if self.document.path else ""))

    def _show_trouble(self, message: str, holds: bool) -> None:
        self.banner.set_message(message, tr(message) if holds else "")
