"""A lesson's page. It is the student's, who can change nothing, until Ctrl+E makes it the teacher's."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QMenu, QProgressBar, QToolButton

from diagator.batch.entries import Failure
from diagator.errors import DiagatorError
from diagator.model.lesson import Figure
from diagator_ui.common.language import cause_of, tr
from diagator_ui.common.menu_table import SEPARATOR, Command, MenuEntry, MenuTable
from diagator_ui.common.widgets import Page, Preview, text_label
from diagator_ui.drawing import marks
from diagator_ui.lesson import words
from diagator_ui.lesson.arranging import Arranging
from diagator_ui.lesson.figure_list import FigureList
from diagator_ui.lesson.work import LessonWork

_PREVIEW_MILLISECONDS = 80  # after the speech has begun, and not for each row that a held key passes
_HEADER_MILLISECONDS = 100
_DRAWN_SIDE = 1000


class LessonPage(Page):
    said = Signal(str)
    listen_requested = Signal(str)  # a figure's key
    edit_requested = Signal(str)
    hand_over_requested = Signal()
    left = Signal()  # by Esc

    def __init__(self, work: LessonWork, for_teacher: bool) -> None:
        super().__init__()
        self._work, self._opened = work, work.opened
        self._title, self._summary, self._hints = text_label(scale=1.9, bold=True), text_label(), text_label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.figures, self._preview = FigureList(), Preview()
        self._arranging = Arranging(self, work, self.figures, self.said.emit)
        self._table = MenuTable(self, {tr("&Lesson"): self._commands()})
        self._buttons = [QToolButton() for _ in self._table.buttons]
        self._lay_out()
        self.setFocusProxy(self.figures)
        self._preview_soon = QTimer(self, singleShot=True, interval=_PREVIEW_MILLISECONDS)
        self._preview_soon.timeout.connect(self._show_preview)
        self._header_soon = QTimer(self, singleShot=True, interval=_HEADER_MILLISECONDS)
        self._header_soon.timeout.connect(self._show_header)
        self.figures.currentRowChanged.connect(lambda _: self._preview_soon.start())
        self.figures.itemDoubleClicked.connect(self._open_current)
        work.arranged.connect(self._show_lesson)
        work.figure_changed.connect(self._show_figure)
        work.finished.connect(self._tell_of_end)
        self._failures_told = words.failed(self._opened)
        self.turn_to(for_teacher)

    @property
    def for_teacher(self) -> bool:
        return self.figures.for_teacher

    def turn_to(self, for_teacher: bool) -> None:
        self.figures.for_teacher = for_teacher
        for button in self._buttons:
            button.setVisible(for_teacher)
        self._show_lesson()
        self._name_the_list()

    def switch(self) -> None:
        self.turn_to(not self.for_teacher)
        view = (
            tr("The teacher's view. Enter edits.")
            if self.for_teacher
            else tr("The student's view. Enter listens.")
        )
        self.said.emit(view)

    def say_progress(self) -> None:
        self.said.emit(words.progress(self._opened))

    def menus(self) -> list[QMenu]:
        return self._table.menus

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._show_lesson()
            self._name_the_list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not (
            event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self._open_current()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _commands(self) -> list[MenuEntry]:
        work, arranging = self._work, self._arranging

        def teachers(
            name: str,
            keys: str,
            run: Callable[[], object],
            applies: Callable[[], object] = lambda: True,
            button: str = "",
        ) -> Command:
            def guarded() -> None:
                if self.for_teacher:
                    run()
                else:
                    self.said.emit(tr("That is for the teacher. Press Ctrl+E first."))

            return Command(name, keys, guarded, applies, button=button, repeats=False)

        return [
            Command(tr("Open this figure"), "", self._open_current, page_key="Enter"),
            Command(tr("Say the progress"), "Space", self.say_progress),
            SEPARATOR,
            teachers(tr("Check the next one"), "F3", self._check_next, button=tr("Check the next one")),
            Command(tr("Hand over as one file…"), "", self.hand_over_requested.emit, button=tr("Hand over…")),
            SEPARATOR,
            teachers(tr("Undo"), "Ctrl+Z", arranging.undo, lambda: work.changes),
            teachers(tr("Title the lesson…"), "F2 Ctrl+I", arranging.retitle),
            teachers(tr("Move up"), "Ctrl+Up", lambda: arranging.move(-1)),
            teachers(tr("Move down"), "Ctrl+Down", lambda: arranging.move(1)),
            teachers(tr("Take out of the lesson"), "Del", arranging.take_out),
            teachers(tr("What is left out…"), "Ctrl+U", arranging.show_left_out, button=tr("Left out…")),
            teachers(
                tr("Draw a box on a page…"),
                "Ctrl+B",
                arranging.draw_box,
                lambda: arranging.pdfs,
                tr("Draw a box…"),
            ),
            SEPARATOR,
            Command(tr("Stop reading"), "", self._stop, lambda: work.is_reading),
            Command(
                tr("Go on reading"), "", self._go_on, lambda: not work.is_reading and self._opened.unread
            ),
            Command(tr("Show the folder"), "", self._show_folder),
        ]

    def _open_current(self) -> None:
        match self.figures.current:
            case Figure(key=key):
                (self.edit_requested if self.for_teacher else self.listen_requested).emit(key)
            case Failure() as failure:
                self.said.emit(self.figures.spoken(failure))

    def _check_next(self) -> None:
        if figure := self._work.next_to_check():
            self.edit_requested.emit(figure.key)
        else:
            self.say_progress()

    def _stop(self) -> None:
        self._work.stop()
        self._show_header()
        self.say_progress()

    def _go_on(self) -> None:
        self._work.read_all()
        self._show_header()

    def _show_folder(self) -> None:
        current = self.figures.current
        path = self._opened.path_of(current.key) if isinstance(current, Figure) else current and current.path
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent if path else self._opened.folder))

    def _tell_of_end(self) -> None:
        """Never over a figure that is being heard, and to the student only where something has failed."""
        self._show_header()
        if self.isVisible() and (self.for_teacher or words.failed(self._opened) > self._failures_told):
            self.say_progress()
        self._failures_told = words.failed(self._opened)

    def _show_lesson(self) -> None:
        self.figures.show_lesson(self._opened)
        self._show_header()
        self._preview_soon.start()

    def _show_figure(self, key: str) -> None:
        self.figures.show_figure(self._opened.figure(key))
        if not self._header_soon.isActive():
            self._header_soon.start()
        if isinstance(current := self.figures.current, Figure) and current.key == key:
            self._preview_soon.start()

    def _name_the_list(self) -> None:
        """Only as the list is entered: a new name would be read out over the rows."""
        if not self.figures.hasFocus():
            keys = tr("Up and Down choose, Enter opens")
            name = words.sentences(self._opened.lesson.title, words.contents(self._opened))
            self.figures.setAccessibleName(f"{name} {keys}")

    def _show_header(self) -> None:
        lesson = self._opened.lesson
        self._title.setText(lesson.title)
        self._summary.setText(words.progress(self._opened))
        self._bar.setRange(0, max(len(lesson.figures), 1))
        self._bar.setValue(sum(f.is_read if self._work.is_reading else f.checked for f in lesson.figures))
        self._bar.setVisible(self._work.is_reading or self.for_teacher)
        if self.for_teacher:
            hints = [
                tr("Enter: edit"),
                tr("Ctrl+Up, Ctrl+Down: move"),
                tr("Delete: take out"),
                tr("F2: title"),
            ]
            hints.append(tr("Ctrl+E: the student's view"))
        else:
            hints = [tr("Enter: listen"), tr("Page Down: next figure"), tr("Ctrl+E: the teacher's view")]
        self._hints.setText("   ·   ".join([*hints, tr("F1: all keys")]))
        self._table.refresh()

    def _show_preview(self) -> None:
        from diagator_ui.drawing.overlay import drawn, picture_of  # not needed before the first sentence

        current = self.figures.current
        if not self.isVisible() or current is None:
            self._preview.show_words("")
        elif isinstance(current, Failure):
            self._preview.show_words(cause_of(current.error))
        else:
            self._preview.show_words("" if current.is_read else tr("Not read yet"))
            with suppress(DiagatorError):  # opening it will give the cause
                if current.is_read:
                    diagram = self._opened.peek(current.key)
                    image = picture_of(diagram) if diagram.picture else drawn(diagram, _DRAWN_SIDE)
                    self._preview.show_picture(QPixmap.fromImage(image))

    def _lay_out(self) -> None:
        self._bar.setFixedHeight(8)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button, action in reversed(list(zip(self._buttons, self._table.buttons, strict=True))):
            button.setDefaultAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each is in the menu
            button.setStyleSheet(marks.PRIMARY_BUTTON if button is self._buttons[0] else "padding: 5px 8px")
            buttons.addWidget(button)
        layout = QGridLayout(self)
        layout.setContentsMargins(24, 16, 24, 4)
        layout.setHorizontalSpacing(20)
        layout.addWidget(self._title, 0, 0)
        layout.addWidget(self._summary, 1, 0)
        layout.addLayout(buttons, 0, 1, 2, 1)
        layout.addWidget(self._bar, 2, 0, 1, 2)
        layout.addWidget(self.figures, 3, 0)
        layout.addWidget(self._preview, 3, 1)
        layout.addWidget(self._hints, 4, 0, 1, 2)
        layout.setRowStretch(3, 1)
        for column in (0, 1):
            layout.setColumnStretch(column, 1)
