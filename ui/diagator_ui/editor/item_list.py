"""The nodes, edges, doubted places and notes as one flat list, which a screen reader handles best."""

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPointF,
    QSize,
    Qt,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from diagator.editing.items import EdgeItem, FragmentItem, Item, LegendItem, NodeItem
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import ModelIndex
from diagator_ui.drawing import marks
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.session import Session

_PADDING = 10
_INDENT = 18


class ItemList(QListView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows = _Rows(session)
        self._following = False
        self.setModel(self._rows)
        self.setItemDelegate(_RowPainter(self._rows))
        self.setAccessibleName(tr("Nodes and lines"))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._lead)
        for signal in (session.opened, session.changed, session.selected):
            signal.connect(self._follow)
        self._follow()

    def _lead(self) -> None:
        if not self._following:
            chosen = (self._rows.items[index.row()] for index in self.selectedIndexes())
            self._session.select(*filter(None, chosen))

    def _follow(self) -> None:
        self._following = True
        self._rows.refresh()
        wanted = set(self._session.selection)
        indexes = [self._rows.index(row) for row, item in enumerate(self._rows.items) if item in wanted]
        indexes = indexes or [self._rows.index(0)]
        if set(indexes) != set(self.selectedIndexes()):
            selection = QItemSelection()
            for index in indexes:
                selection.select(index, index)
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if self.currentIndex() not in indexes:
                self.selectionModel().setCurrentIndex(indexes[0], QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(self.currentIndex())
        self._following = False


class _Rows(QAbstractListModel):
    """The first row is the diagram itself."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._diagram = session.diagram
        self.items: list[Item | None] = [None, *session.items]
        self.names = ItemWording(session.diagram)

    def refresh(self) -> None:
        if self._diagram is self._session.diagram:
            return
        self._diagram, items = self._session.diagram, [None, *self._session.items]
        if items == self.items:  # a reset would make a screen reader lose its place
            self.names = ItemWording(self._diagram)
            self.dataChanged.emit(self.index(0), self.index(len(items) - 1))
        else:
            self.beginResetModel()
            self.items, self.names = items, ItemWording(self._diagram)
            self.endResetModel()

    def rowCount(self, parent: ModelIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.names.title(self.items[index.row()])
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.names.in_full(self.items[index.row()])
        return None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(0, round(option.fontMetrics.height() * 1.7))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        item, names = self._rows.items[index.row()], self._rows.names
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget
        )
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        ink = option.palette.highlightedText().color() if selected else option.palette.text().color()
        room = option.rect.adjusted(_PADDING + _INDENT * names.stands_under_node(item), 0, -_PADDING, 0)
        painter.save()
        if item is None and not selected:
            painter.fillRect(option.rect, marks.faded(ink, 0.08))
        if names.doubt(item):
            if not selected:
                painter.fillRect(option.rect, marks.faded(marks.DOUBT, 0.13))
            marks.paint_doubt_badge(
                painter, QPointF(room.right() - marks.BADGE_SIDE / 2, room.center().y() + 1)
            )
            room.setRight(room.right() - marks.BADGE_SIDE - _PADDING)
        detail = option.fontMetrics.elidedText(
            names.detail(item), Qt.TextElideMode.ElideRight, room.width() // 2
        )
        painter.setPen(ink if selected or isinstance(item, EdgeItem) else marks.muted(option.palette))
        painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, detail)
        font = QFont(option.font)
        font.setBold(item is None or isinstance(item, NodeItem))
        font.setItalic(isinstance(item, FragmentItem | LegendItem))
        width = room.width() - option.fontMetrics.horizontalAdvance(detail) - _PADDING
        painter.setFont(font)
        painter.setPen(ink)
        title = QFontMetrics(font).elidedText(names.title(item), Qt.TextElideMode.ElideRight, width)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()
