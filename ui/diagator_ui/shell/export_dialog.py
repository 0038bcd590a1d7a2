"""Asks for all that `diagator export` offers, and shows only what the chosen format uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSpinBox,
    QWidget,
)

from diagator.export import FORMATS, PAPERS, SINGLE_FORMATS
from diagator.export.options import ExportOptions
from diagator.model import lesson_file
from diagator.model.lesson import Figure
from diagator.wording.translation import LANGUAGES
from diagator_ui.common.dialogs import dialog_buttons
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import text_label
from diagator_ui.lesson import words


@dataclass
class ExportChoices:
    suffix: str = ".html"
    language: str = ""  # the window's
    paper: str = ExportOptions.paper
    grade: int = ExportOptions.grade
    cells: int = ExportOptions.cells
    lines: int = ExportOptions.lines
    pictures: bool = ExportOptions.pictures
    print_copy: bool = ExportOptions.print_copy


def formats() -> dict[str, str]:
    return {suffix: tr(name) for suffix, name in FORMATS.items()} | {lesson_file.SUFFIX: tr("Lesson file")}


class ExportDialog(QDialog):
    said = Signal(str)

    def __init__(
        self,
        parent: QWidget,
        choices: ExportChoices,
        title: str,
        figures: Sequence[Figure],
        unticked: set[str],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export a hand-out"))
        self._figures = figures
        self._form = QFormLayout(self)
        self._format = self._choice(tr("Format"), formats(), choices.suffix)
        self._title = QLineEdit(title)
        self._add(tr("Title"), self._title)
        self._language = self._choice(tr("Language"), LANGUAGES, choices.language or tr.language)
        grades = {1: tr("Uncontracted"), 2: tr("Contracted")}
        self._grade = self._choice(tr("English braille"), grades, choices.grade)
        self._cells = self._number(tr("Cells in a line"), 10, choices.cells)
        self._lines = self._number(tr("Lines on a page"), 3, choices.lines)
        self._paper = self._choice(
            tr("Paper"), {paper: paper.capitalize() for paper in PAPERS}, choices.paper
        )
        self._print_copy = self._switch(tr("A copy in print, for a sighted reader"), choices.print_copy)
        self._pictures = self._switch(tr("Include the original pictures"), choices.pictures)
        self._list = self._figure_list(unticked)
        self._note = text_label()
        self._form.addRow(self._note)
        self._form.addRow(dialog_buttons(self, tr("Export…")))
        self._format.currentIndexChanged.connect(self._refresh)
        self._list.itemChanged.connect(self._refresh)
        self._refresh()
        self.setMinimumWidth(34 * self.fontMetrics().height())

    @property
    def choices(self) -> ExportChoices:
        language = self._language.currentData()
        return ExportChoices(
            self._format.currentData(),
            "" if language == tr.language else language,
            self._paper.currentData(),
            self._grade.currentData(),
            self._cells.value(),
            self._lines.value(),
            self._pictures.isChecked(),
            self._print_copy.isChecked(),
        )

    @property
    def title(self) -> str:
        return self._title.text().strip()

    @property
    def chosen(self) -> list[Figure]:
        ticks = (self._list.item(row).checkState() for row in range(self._list.count()))
        return [
            figure for figure, tick in zip(self._figures, ticks, strict=True) if tick is Qt.CheckState.Checked
        ]

    def accept(self) -> None:
        if problem := self._problem():
            self._list.setFocus()
            self.said.emit(problem)
        else:
            super().accept()

    def _problem(self) -> str:
        if not self.chosen:
            return tr("Choose at least one figure.")
        if self.choices.suffix in SINGLE_FORMATS and len(self.chosen) > 1:
            return tr("This format holds one figure. Choose one.")
        return ""

    def _refresh(self) -> None:
        suffix = self.choices.suffix
        used = {
            self._title: suffix in (".html", ".txt", ".brf", lesson_file.SUFFIX),
            self._language: suffix != lesson_file.SUFFIX,
            self._grade: suffix in (".brf", ".pdf"),
            self._cells: suffix == ".brf",
            self._lines: suffix == ".brf",
            self._paper: suffix == ".pdf",
            self._print_copy: suffix == ".pdf",
            self._pictures: suffix in (".html", lesson_file.SUFFIX),
        }
        for field, is_used in used.items():
            self._form.setRowVisible(field, is_used)
        self._note.setText(self._problem() or counts(self.chosen, len(self._figures)))

    def _figure_list(self, unticked: set[str]) -> QListWidget:
        figures = QListWidget(self)
        for figure in self._figures:
            item = QListWidgetItem(
                words.sentences(words.name_of(figure), words.state_of_figure(figure, False))
            )
            item.setCheckState(Qt.CheckState.Unchecked if figure.key in unticked else Qt.CheckState.Checked)
            figures.addItem(item)
        figures.setCurrentRow(0)
        figures.setVisible(len(self._figures) > 1)
        if len(self._figures) > 1:
            self._add(tr("Figures"), figures)
            figures.setAccessibleName(tr("Figures. Space takes one or leaves it"))
            buttons = QHBoxLayout()
            for name, state in ((tr("All"), Qt.CheckState.Checked), (tr("None"), Qt.CheckState.Unchecked)):
                button = QPushButton(name, autoDefault=False)
                button.clicked.connect(lambda _=False, state=state: self._tick_all(state))
                buttons.addWidget(button)
            buttons.addStretch()
            self._form.addRow("", buttons)
        return figures

    def _tick_all(self, state: Qt.CheckState) -> None:
        self._list.blockSignals(True)
        for row in range(self._list.count()):
            self._list.item(row).setCheckState(state)
        self._list.blockSignals(False)
        self._refresh()
        self.said.emit(self._note.text())

    def _choice(self, name: str, options: Mapping[str, str] | Mapping[int, str], value: object) -> QComboBox:
        choice = QComboBox()
        for option, text in options.items():
            choice.addItem(text, option)
        choice.setCurrentIndex(max(choice.findData(value), 0))
        self._add(name, choice)
        return choice

    def _number(self, name: str, least: int, value: int) -> QSpinBox:
        field = QSpinBox(minimum=least, maximum=200, value=value)
        self._add(name, field)
        return field

    def _switch(self, name: str, is_on: bool) -> QCheckBox:
        switch = QCheckBox(name)
        switch.setChecked(is_on)
        self._form.addRow("", switch)
        return switch

    def _add(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name)
        self._form.addRow(name, field)


def counts(chosen: Sequence[Figure], total: int) -> str:
    """How many figures a hand-out holds, and how many of those nobody has checked."""
    unchecked = sum(not figure.checked for figure in chosen)
    some = tr("{n} of {count} figures", n=len(chosen), count=total)
    whole = tr.count(total, "{n} figure", "{n} figures")
    state = tr("{n} not yet checked", n=unchecked) if unchecked else tr("all checked")
    return f"{some if len(chosen) < total else whole}, {state}."
