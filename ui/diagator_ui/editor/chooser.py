"""Picks one item from a long list by typing a few of its letters."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from diagator.editing.items import Item, NodeItem
from diagator.model.diagram import Diagram
from diagator_ui.common.dialogs import dialog_buttons
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import text_label
from diagator_ui.editor.names import ItemWording

_CHOOSABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


def choose(
    parent: QWidget, question: str, diagram: Diagram, items: Sequence[Item], say: Callable[[str], None]
) -> Item | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(question)
    prompt = text_label(question)
    hint = text_label(tr("Type a few letters to narrow the list."))
    choices = _Choices(hint, diagram, items)
    choices.setAccessibleName(question)
    choices.narrowed.connect(say)
    choices.itemActivated.connect(dialog.accept)
    layout = QVBoxLayout(dialog)
    for widget in (prompt, choices, hint, dialog_buttons(dialog, tr("Choose"))):
        layout.addWidget(widget)
    dialog.resize(460, 440)
    accepted, chosen = dialog.exec(), choices.chosen
    dialog.deleteLater()
    return chosen if accepted else None


class _Choices(QListWidget):
    """The focus stays in the list while letters narrow it, so each new choice is spoken."""

    narrowed = Signal(str)  # the first row, whose new words no screen reader would notice

    def __init__(self, hint: QLabel, diagram: Diagram, items: Sequence[Item]) -> None:
        super().__init__()
        self._hint, self._usual_hint, self._typed = hint, hint.text(), ""
        self.setSpacing(2)
        self._names = names = ItemWording(diagram)
        self._titles = {
            item: names.title(item) if isinstance(item, NodeItem) else names.in_full(item, False)
            for item in items
        }
        self._shown: list[Item] = []
        self.setUniformItemSizes(True)
        self.addItems([""] * len(items))
        self._narrow("")

    @property
    def chosen(self) -> Item | None:
        return self._shown[self.currentRow()] if self._shown and self.currentRow() >= 0 else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self._narrow(self._typed[:-1])
        elif event.text() and event.text().isprintable():
            self._narrow(self._typed + event.text())
        else:
            super().keyPressEvent(event)

    def _narrow(self, typed: str) -> None:
        """Rewrites the rows and blanks the rest, since Orca loses its place when rows go or are hidden."""
        self._typed, wanted = typed, typed.casefold()
        titles = {
            item: title.casefold() for item, title in self._titles.items() if wanted in title.casefold()
        }
        self._shown = sorted(titles, key=lambda item: (titles[item] != wanted, titles[item].find(wanted)))
        no_match = tr("None has “{text}”. Backspace takes a letter back.", text=typed)
        rows = [(self._titles[item], self._names.in_full(item)) for item in self._shown] or [
            (no_match, no_match)
        ]
        for number in range(self.count()):
            row, (title, spoken) = self.item(number), rows[number] if number < len(rows) else ("", "")
            row.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
            row.setText(title)
        self.setCurrentRow(0)
        for number in range(self.count()):
            self.item(number).setFlags(_CHOOSABLE if number < len(rows) else Qt.ItemFlag.NoItemFlags)
        self.scrollToTop()
        self.narrowed.emit(rows[0][1])
        self._hint.setText(tr("Showing those with: {text}", text=typed) if typed else self._usual_hint)
