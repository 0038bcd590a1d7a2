"""Goes between a lesson's list and its figures. Nothing of a lesson is imported until one opens."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from diagator.errors import DiagatorError
from diagator_ui.common.document import Document
from diagator_ui.common.homes import FigureHome
from diagator_ui.common.language import tr
from diagator_ui.shell.messages import Messages
from diagator_ui.shell.pages import Pages

if TYPE_CHECKING:
    from diagator.batch.open_lesson import OpenLesson
    from diagator_ui.lesson.page import LessonPage
    from diagator_ui.lesson.work import LessonWork


class _Wanted(NamedTuple):
    """A figure that opens as soon as it has been read."""

    key: str
    to_edit: bool


class Lessons(QObject):
    exit_requested = Signal()  # by Esc, with no lesson to go back to
    hand_over_requested = Signal()

    def __init__(self, document: Document, pages: Pages, messages: Messages) -> None:
        super().__init__(pages)
        self._document, self._pages, self._messages = document, pages, messages
        self.work: LessonWork | None = None
        self.page: LessonPage | None = None
        self._key: str | None = None  # of the figure that the document holds
        self._wanted: _Wanted | None = None
        document.opened.connect(self._note_figure)
        pages.turned.connect(self._forget_wanted)
        pages.left.connect(self._leave)
        pages.figure_requested.connect(self._turn)
        pages.checked.connect(self._check_next)
        pages.undo_requested.connect(self._undo_check)

    @property
    def is_shown(self) -> bool:
        return self.page is not None and self._pages.current is self.page

    def open(self, opened: "OpenLesson", for_teacher: bool = False) -> None:
        from diagator_ui.lesson.work import LessonWork

        if self.work:
            self.work.stop()
            self.work.deleteLater()
        self._key, self.work = None, LessonWork(self, opened)
        self.work.failed.connect(self._messages.report)
        self.work.figure_changed.connect(self._open_if_wanted)
        self.work.figure_failed.connect(self._report_if_wanted)
        self.work.read_all()
        self._make_page(self.work, for_teacher, shown=True)
        opened.remember()

    def show(self, for_teacher: bool | None = None) -> None:
        if self.page and self._document.may_close():
            if for_teacher is not None:
                self.page.turn_to(for_teacher)
            self.page.figures.go_to(self._key)
            self._pages.show(self.page)

    def change_language(self) -> None:
        if self.work and (old := self.page):
            self._make_page(self.work, old.for_teacher, self.is_shown, old.figures.currentRow())

    def close(self) -> None:
        if self.work:
            self.work.stop()

    def _make_page(self, work: "LessonWork", for_teacher: bool, shown: bool, row: int = 0) -> None:
        from diagator_ui.lesson.page import LessonPage

        old, self.page = self.page, LessonPage(work, for_teacher)
        self.page.figures.setCurrentRow(row)
        self.page.figures.currentRowChanged.connect(self._forget_wanted)
        self.page.said.connect(self._messages.say)
        self.page.listen_requested.connect(partial(self._open_figure, to_edit=False))
        self.page.edit_requested.connect(partial(self._open_figure, to_edit=True))
        self.page.hand_over_requested.connect(self.hand_over_requested)
        self.page.left.connect(self._pages.leave)
        if shown:
            self._pages.show(self.page)
        if old:
            old.deleteLater()

    def _open_figure(self, key: str, to_edit: bool) -> bool:
        """Tells whether it is open now."""
        if self.work is None or not self._document.may_close():
            return False
        opened = self.work.opened
        if not opened.figure(key).is_read:
            self._wanted = _Wanted(key, to_edit)
            self.work.read_first(key)
            self._messages.say(tr("Reading {name}. It will open by itself.", name=opened.figure(key).title))
            return False
        home, was_editing = FigureHome(opened, key), self._pages.shows_editor
        try:
            self._document.open(home.load(), home)
        except DiagatorError as error:
            self._messages.report(error)
            self._key = key  # so that Page Down goes past it
            return False
        if to_edit:
            self._pages.show(self._pages.editor)
            if was_editing:
                self._pages.editor.introduce()
        else:
            self._pages.show_explorer()
        return True

    def _keys(self) -> list[str]:
        return [figure.key for figure in self.work.opened.lesson.figures] if self.work else []

    def _note_figure(self) -> None:
        home, opened = self._document.home, self.work and self.work.opened
        self._key = home.key if isinstance(home, FigureHome) and home.opened is opened else None
        keys = self._keys()
        self._pages.number = (keys.index(self._key) + 1, len(keys)) if self._key in keys else None

    def _forget_wanted(self) -> None:
        self._wanted = None

    def _open_if_wanted(self, key: str) -> None:
        if (wanted := self._wanted) and wanted.key == key:
            self._wanted = None
            self._messages.withdraw()
            if not self._document.modified:  # no question comes out of the blue
                self._open_figure(*wanted)

    def _report_if_wanted(self, key: str, error: DiagatorError) -> None:
        if self._wanted and self._wanted.key == key:
            self._wanted = None
            self._messages.report(error)

    def _leave(self) -> None:
        if self._key and self._pages.shows_diagram:
            self.show()
        elif not self._pages.shows_editor:
            self.exit_requested.emit()

    def _turn(self, step: int) -> None:
        keys, here = self._keys(), self._wanted.key if self._wanted else self._key
        if self.work is None or here is None or here not in keys:
            self._messages.say(tr("This diagram is not in a lesson."))
        elif 0 <= (index := keys.index(here) + step) < len(keys):
            self._open_figure(keys[index], to_edit=False)
        else:
            self._messages.say(
                tr("This is the last figure.") if step > 0 else tr("This is the first figure.")
            )
            if step > 0 and (failures := len(self.work.opened.failures)):
                self._messages.say(tr("{n} could not be read", n=failures))

    def _check_next(self) -> None:
        if not (self.work and self.page and self._key):
            return
        self.work.note_check(tr("Mark as checked"), self._key)
        figure = self.work.next_to_check(after=self._key)
        if figure is None:
            self.show(for_teacher=True)
            self.page.say_progress()
        elif self._open_figure(figure.key, to_edit=True):
            session = self._pages.editor.session
            session.follows_check = True
            session.selected.emit()  # so that the menus offer Undo

    def _undo_check(self) -> None:
        if self.work and (change := self.work.undo()) and change.key:
            self._messages.say(tr("Undone: {edit}.", edit=change.name))
            self._open_figure(change.key, to_edit=True)
