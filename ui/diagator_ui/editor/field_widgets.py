"""The kinds of field that the inspector is made of."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QSizePolicy

_WINDOW_KEYS = (Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_E, Qt.Key.Key_U)  # with Ctrl; a text field takes them
_FINISHING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class ChoiceField(QComboBox):
    """Enter or Esc ends the choosing."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options: list[tuple[Any, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0]

    def fill(self, options: Mapping[Any, str], value: object) -> None:
        """A value that is not among the options, such as another program's colour, is added to them."""
        wanted = list(options.items()) + ([] if value in options else [(value, str(value))])
        if wanted != self._options:
            self._options = wanted
            self.clear()
            self.addItems([name for _, name in wanted])
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setCurrentIndex([option for option, _ in wanted].index(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _FINISHING_KEYS:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not edit the graph."""
        event.ignore()


class TextField(QPlainTextEdit):
    """Enter or Esc ends the typing, and Shift+Enter starts a new line."""

    finished = Signal()
    left = Signal()

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._has_lines = lines > 1
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setFixedHeight(round(lines * self.fontMetrics().lineSpacing() * 1.05) + 14)
        if not self._has_lines:
            self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)

    def event(self, event: QEvent) -> bool:
        is_for_window = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and event.key() in _WINDOW_KEYS
        )
        return not is_for_window and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _FINISHING_KEYS:
            super().keyPressEvent(event)
        elif self._has_lines and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.moveCursor(QTextCursor.MoveOperation.End)  # or Orca reports a lost selection at the next row
            self.finished.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()
