"""The figures in the lesson's order, and then the inputs that failed, as one plain list."""

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from diagator.batch.entries import Failure
from diagator.batch.open_lesson import OpenLesson
from diagator.model.lesson import Figure
from diagator_ui.common.language import cause_of, tr
from diagator_ui.common.widgets import ModelIndex, scaled_font
from diagator_ui.drawing import marks
from diagator_ui.lesson import words

ListRow = Figure | Failure

_PADDING = 12
_GAP = 4  # for the marks under Thai letters
_TITLE_SCALE = 1.35
_STEPS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


class FigureList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ListRow] = []
        self.for_teacher = False
        self._row_of: dict[str, int] = {}
        self._stood_in: dict[str, Failure] = {}
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowPainter(self))

    @property
    def current(self) -> ListRow | None:
        return self.rows[self.currentRow()] if 0 <= self.currentRow() < len(self.rows) else None

    def show_lesson(self, opened: OpenLesson) -> None:
        """The rows are kept and renamed, since a reset would make a screen reader lose its place."""
        current, row = self.current, self.currentRow()
        figures = opened.lesson.figures
        self.rows, self._stood_in = [*figures, *opened.failures], opened.stood_in
        self._row_of = {figure.key: number for number, figure in enumerate(figures)}
        while self.count() > len(self.rows):
            self.takeItem(self.count() - 1)
        while self.count() < len(self.rows):
            self.addItem(QListWidgetItem())
        for number in range(len(self.rows)):
            self._name(number)
        if isinstance(current, Figure):
            row = self._row_of.get(current.key, row)
        self.setCurrentRow(min(max(row, 0), len(self.rows) - 1))

    def show_figure(self, figure: Figure) -> None:
        if (row := self._row_of.get(figure.key)) is not None:
            self.rows[row] = figure
            self._name(row)

    def go_to(self, key: str | None) -> None:
        if key is not None and key in self._row_of:
            self.setCurrentRow(self._row_of[key])

    def spoken(self, row: ListRow) -> str:
        """The student's rows do not change as the figures are read, so nothing is said twice."""
        if isinstance(row, Failure):
            return words.sentences(words.name_of_failure(row), tr("Could not be read"), cause_of(row.error))
        return words.sentences(words.name_of(row), *(self.details_of(row) if self.for_teacher else ()))

    def details_of(self, figure: Figure) -> tuple[str, str]:
        if failure := self._stood_in.get(figure.key):
            return tr("Could not be read"), cause_of(failure.error)
        return words.kind_of(figure), words.state_of_figure(figure, self.for_teacher)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):  # as in a figure, they go to the next and the previous
            self.setCurrentRow(min(max(self.currentRow() + step, 0), self.count() - 1))
        else:
            super().keyPressEvent(event)

    def _name(self, number: int) -> None:
        self.item(number).setText(self.spoken(self.rows[number]))
        self.viewport().update()


class _RowPainter(QStyledItemDelegate):
    def __init__(self, figures: FigureList) -> None:
        super().__init__(figures)
        self._figures = figures
        self._title_font = scaled_font(_TITLE_SCALE)

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(
            0, QFontMetrics(self._title_font).height() + option.fontMetrics.height() + 2 * _PADDING + _GAP
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        row, for_teacher = self._figures.rows[index.row()], self._figures.for_teacher
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget
        )
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        ink = option.palette.highlightedText().color() if selected else option.palette.text().color()
        faint = ink if selected else marks.muted(option.palette)
        if isinstance(row, Failure):
            number, title, detail = "", words.name_of_failure(row), cause_of(row.error)
        else:
            facts = words.page_of(row), *self._figures.details_of(row)
            number, title, detail = (
                str(index.row() + 1),
                words.title_of(row),
                "  ·  ".join(filter(None, facts)),
            )
        room = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        badge = QPointF(room.right() - marks.BADGE_SIDE / 2, room.center().y() + 1)
        painter.save()
        if isinstance(row, Failure) or (row.doubts and for_teacher):
            marks.paint_doubt_badge(painter, badge)
        elif row.checked:
            marks.paint_checked_badge(painter, badge)
        metrics = QFontMetrics(self._title_font)
        margin = metrics.horizontalAdvance("0") * len(str(len(self._figures.rows))) + _PADDING
        painter.setPen(faint)
        _write(painter, room, number, self._title_font)
        room.adjust(margin, 0, -marks.BADGE_SIDE - _PADDING, 0)
        _write(painter, room.adjusted(0, metrics.height() + _GAP, 0, 0), detail, option.font)
        painter.setPen(ink)
        _write(painter, room, title, self._title_font)
        painter.restore()


def _write(painter: QPainter, room: QRect, text: str, font: QFont) -> None:
    painter.setFont(font)
    shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignTop, shown)
