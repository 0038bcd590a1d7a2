"""The editor's page: the tool bar, the picture, the list and the fields."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from diagator.editing.items import EdgeItem, NodeItem
from diagator_ui.common.background import Background
from diagator_ui.common.document import Document
from diagator_ui.common.language import tr
from diagator_ui.common.menu_table import MenuTable
from diagator_ui.common.widgets import Page
from diagator_ui.editor.actions import Parts, commands_of
from diagator_ui.editor.canvas import Canvas
from diagator_ui.editor.commands import Commands
from diagator_ui.editor.doubt_bar import DoubtBar
from diagator_ui.editor.edits import Edits
from diagator_ui.editor.inspector import Inspector
from diagator_ui.editor.item_list import ItemList
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.needs import Need, Refusal
from diagator_ui.editor.picture_commands import PictureCommands
from diagator_ui.editor.session import Session
from diagator_ui.editor.tool_bar import ToolBar

_PLAIN_KEYS = {"Space", "Return", "Del"}  # buttons and fields have their own use for these
_SIDE_WIDTH = 24  # in lines of text


class Workbench(Page):
    said = Signal(str)
    failed = Signal(object)  # a DiagatorError or a sentence
    listen_requested = Signal()
    checked = Signal()  # and saved
    left = Signal()  # by Esc

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.session = Session.of(document)
        reader = Background(self)
        self.edits = Edits(self.session, reader)
        self.canvas = Canvas(self.edits)
        self.item_list = ItemList(self.session)
        self.inspector = Inspector(self.session)
        self.doubt_bar = DoubtBar(self.session)
        self.commands = Commands(self, self.edits, self.inspector.start_typing)
        picture = PictureCommands(self, self.session, reader)
        parts = Parts(
            self.session, self.edits, self.commands, self.canvas, self.inspector, self.doubt_bar, picture
        )
        self.table = MenuTable(self, commands_of(parts, self.listen_requested.emit, self.mark_checked))
        self._fields = QScrollArea(widgetResizable=True)
        self._splitter = QSplitter()
        self._lay_out()
        self.setFocusProxy(self.item_list)
        self._refusals = []
        for command, action in self.table.actions.items():
            homes: list[QWidget] = [self]
            if _PLAIN_KEYS.intersection(command.keys.split()):
                homes = self._keep_to_list_and_canvas(action)
            if isinstance(command.applies, Need):
                self._refusals.append(Refusal(action, command.applies, homes, self.edits.refuse))
        for view in (self.item_list, self.canvas):
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(self._offer_commands)
        self.session.said.connect(self.said)
        self.session.failed.connect(self.failed)
        reader.failed.connect(self.failed)
        for signal in (self.session.opened, self.session.changed, self.session.selected):
            signal.connect(self._refresh)
        self.item_list.doubleClicked.connect(lambda: self.inspector.start_typing())
        self.canvas.double_clicked.connect(self.inspector.start_typing)
        self.inspector.finished.connect(self.item_list.setFocus)
        self.canvas.finished.connect(self.item_list.setFocus)
        self.inspector.end_asked.connect(self.commands.reattach)
        self.doubt_bar.visited.connect(self.canvas.close_in)
        self.doubt_bar.visited.connect(self.item_list.setFocus)
        self.doubt_bar.cleared.connect(self.canvas.fit)
        self._refresh()

    @property
    def current_node(self) -> str | None:
        match self.session.current:
            case NodeItem(node_id):
                return node_id
            case EdgeItem(index):
                return self.session.diagram.edges[index].source
        return None

    def select(self, node_id: str | None) -> None:
        if node_id is not None and node_id in self.session.diagram.by_id and node_id != self.current_node:
            self.session.select(NodeItem(node_id))

    def menus(self) -> list[QMenu]:
        return self.table.menus

    def mark_checked(self) -> None:
        if self.doubt_bar.check() and self.session.document.save():
            self.said.emit(tr("Marked as checked."))
            self.checked.emit()

    def introduce(self) -> None:
        """For a diagram that has opened under the focus, which no screen reader would notice."""
        self.said.emit(ItemWording(self.session.diagram).in_full(None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fields.setFixedHeight(min(self.inspector.usual_height, self.height() // 2))
        side = min(_SIDE_WIDTH * self.fontMetrics().height(), self.width() * 2 // 5)
        if event.size().width() != event.oldSize().width():
            self._splitter.setSizes([self.width() - side, side])

    def _refresh(self) -> None:
        for refusal in self._refusals:
            refusal.refresh()

    def _keep_to_list_and_canvas(self, action: QAction) -> list[QWidget]:
        self.removeAction(action)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.item_list.addAction(action)
        self.canvas.addAction(action)
        return [self.item_list, self.canvas]

    def _offer_commands(self, position: QPoint) -> None:
        view, menu = self.sender(), QMenu(self)
        for section in self.table.menus[:3]:
            menu.addActions(
                [a for a in section.actions() if a.isEnabled() and a not in self.table.buttons[:2]]
            )
            menu.addSeparator()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(view, QWidget):
            menu.popup(view.mapToGlobal(position))

    def _lay_out(self) -> None:
        self.item_list.setFrameShape(QFrame.Shape.NoFrame)
        self._fields.setFrameShape(QFrame.Shape.NoFrame)
        self._fields.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fields.setWidget(self.inspector)
        splitter = self._splitter
        splitter.addWidget(self.canvas)
        splitter.addWidget(_stack(QWidget(), self.item_list, self._fields))
        splitter.setChildrenCollapsible(False)
        splitter.setStretchFactor(0, 1)
        _stack(self, ToolBar(self.table.buttons), self.doubt_bar, splitter)
        splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setTabOrder(self.canvas, self.item_list)


def _stack(holder: QWidget, *widgets: QWidget) -> QWidget:
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget)
    return holder
