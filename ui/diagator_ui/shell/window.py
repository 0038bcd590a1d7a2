"""The one window. It joins the shell's parts, and nothing in them refers back to it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QTimer, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMainWindow, QPlainTextEdit, QVBoxLayout, QWidget

from diagator.model import lesson_file
from diagator.wording.translation import LANGUAGES
from diagator_ui.common.document import Document
from diagator_ui.common.held_keys import HeldKeys
from diagator_ui.common.language import system_language, tr
from diagator_ui.common.menu_table import SEPARATOR, Command, MenuEntry
from diagator_ui.common.recent import forget_recent_files
from diagator_ui.common.settings import Settings
from diagator_ui.common.widgets import Banner, application
from diagator_ui.shell.exit_guard import ExitGuard
from diagator_ui.shell.lessons import Lessons
from diagator_ui.shell.menu_bar import MenuBar
from diagator_ui.shell.messages import Messages
from diagator_ui.shell.opener import Opener, local_files
from diagator_ui.shell.pages import Pages
from diagator_ui.shell.preferences import Preferences
from diagator_ui.voice.announcer import Announcer
from diagator_ui.voice.own_voice import OwnVoice
from diagator_ui.voice.self_voicing import SelfVoicing

if TYPE_CHECKING:
    from diagator_ui.shell.exporting import Exporter


class MainWindow(QMainWindow):
    def __init__(self, voice: OwnVoice | None = None, language: str | None = None) -> None:
        super().__init__()
        voice = voice or OwnVoice(Settings.load())
        language = language or voice.settings.language
        tr.language = language if language in LANGUAGES else system_language()
        centre = QWidget()
        self.setCentralWidget(centre)
        self.banner = Banner()
        self.announcer = Announcer(voice, centre)
        self.messages = Messages(self.announcer, self.banner, self.statusBar())
        self.document = Document(self)
        self.pages = Pages(self, self.document, self.messages)
        self.lessons = Lessons(self.document, self.pages, self.messages)
        self.opener = Opener(self, self.document, self.pages, self.lessons, self.messages)
        self._exporter: Exporter | None = None
        self._preferences = Preferences(self.messages, self._set_language)
        self._menu_bar = self._new_menu_bar()
        self._connect()

        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addLayout(self.pages.stack, 1)
        if voice.is_on:  # we cannot read the system's own menu bar aloud
            self.menuBar().setNativeMenuBar(False)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize() * 0.9)
        self._show_title()

    def begin(self, paths: list[Path]) -> None:
        """Shows the window on the files, or on the start page."""
        if paths:
            self.opener.open_paths(paths)
        if self.pages.current is None:
            self.pages.show(self.pages.start, keeps_error=True)
        self.show()

    def export(self, suffix: str | None = None) -> None:
        from diagator_ui.shell.exporting import Exporter  # not needed before the first sentence

        self._exporter = self._exporter or Exporter(self, self.messages)
        if self.lessons.is_shown and self.lessons.work:
            self._exporter.export_lesson(self.lessons.work.opened, suffix)
        else:
            self._exporter.export_diagram(self.document, suffix)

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
        self.opener.close()
        self.pages.explorer.keep_place()
        self.lessons.close()

    def _connect(self) -> None:
        self.document.failed.connect(self.messages.report)
        self.document.saved.connect(self._confirm_saved)
        for signal in (self.document.opened, self.document.changed, self.document.saved, self.pages.turned):
            signal.connect(self._show_title)
        application().focusChanged.connect(self._show_title)
        self.pages.turned.connect(self._show_menus)
        SelfVoicing(self.announcer).came_back.connect(self.pages.explorer.repeat)
        HeldKeys(self)
        guard = ExitGuard(self)
        guard.warned.connect(lambda: self.messages.say(tr("Press Esc again to exit")))
        guard.passed.connect(self.close)
        self.lessons.exit_requested.connect(guard.press)
        self.pages.turned.connect(guard.reset)
        self.lessons.hand_over_requested.connect(lambda: self.export(lesson_file.SUFFIX))

    def _new_menu_bar(self) -> MenuBar:
        pages, document = self.pages, self.document

        def has_diagram() -> bool:
            return pages.shows_diagram

        def has_content() -> bool:
            return pages.shows_diagram or self.lessons.is_shown

        file: list[MenuEntry] = [
            Command(tr("Open…"), "Ctrl+O", self.opener.ask),
            Command(tr("Paste a picture"), "Ctrl+V", self.opener.paste),
            Command(tr("Open a folder…"), "Ctrl+Shift+O", self.opener.ask_for_folder),
            Command(tr("Recent files and samples"), "Ctrl+W", pages.show_start),
            Command(tr("Forget the recent files"), "", self._forget_recent_files),
            SEPARATOR,
            Command(tr("Save"), "Ctrl+S", document.save, has_diagram),
            Command(tr("Save as…"), "Ctrl+Shift+S", document.save_as, has_diagram),
            Command(tr("Export a hand-out…"), "Ctrl+Shift+E", self.export, has_content),
            SEPARATOR,
            Command(tr("Edit or listen"), "Ctrl+E", self._switch, has_content, repeats=False),
            Command(tr("New graph"), "Ctrl+N", pages.begin_graph),
            Command(tr("Check the last lesson"), "Ctrl+L", self.opener.open_last_lesson),
            SEPARATOR,
            Command(tr("Quit"), "Ctrl+Q", self.close),
        ]
        doctor = Command(tr("Check this installation"), "", self._check_installation)
        return MenuBar(self, file, self._preferences.commands(), [doctor])

    def _check_installation(self) -> None:
        from diagator_ui.shell.doctor import Doctor  # not needed before the first sentence

        (self.findChild(Doctor) or Doctor(self, self.messages)).begin()

    def _switch(self) -> None:
        if self.lessons.is_shown and self.lessons.page:
            self.lessons.page.switch()
        else:
            self.pages.switch()

    def _forget_recent_files(self) -> None:
        forget_recent_files()
        self.pages.start.refresh()
        self.messages.say(tr("The recent files are forgotten."))

    def _set_language(self, language: str) -> None:
        tr.language = language
        self._menu_bar.table.discard()
        self._menu_bar = self._new_menu_bar()
        self.lessons.change_language()
        self.pages.change_language()

    def _show_menus(self) -> None:
        self._menu_bar.show_with(self.pages.current.menus() if self.pages.current else [])

    @Slot()
    def _show_title(self) -> None:
        title = self.document.diagram.title if self.pages.shows_diagram else ""
        if self.lessons.is_shown and self.lessons.work:
            title = self.lessons.work.opened.lesson.title
        title = " ".join(title.split())
        if not isinstance(QApplication.focusWidget(), QPlainTextEdit):  # a reader would say it at each letter
            self.setWindowTitle(f"{title.replace('[*]', '[*][*]')}[*] – Diagator" if title else "Diagator[*]")
        self.setWindowModified(self.document.modified)

    def _confirm_saved(self) -> None:
        self.messages.close_error()
        self.messages.say(tr("Saved {name}", name=self.document.path.name if self.document.path else ""))
