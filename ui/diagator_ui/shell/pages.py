"""Makes each page when it is first needed, and turns from one to another on their signals."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from diagator.model.diagram import Diagram
from diagator.model.storage import load
from diagator_ui.common.document import Document
from diagator_ui.common.homes import Home
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import Page
from diagator_ui.explorer.page import ExplorerPage
from diagator_ui.shell.messages import Messages
from diagator_ui.shell.start_page import StartPage

if TYPE_CHECKING:  # it is not imported until it is asked for
    from diagator_ui.editor.workbench import Workbench


class Pages(QObject):
    turned = Signal()
    open_requested = Signal()
    recent_chosen = Signal(object)  # a list of paths
    left = Signal()  # by Esc
    figure_requested = Signal(int)  # 1 for the lesson's next, -1 for its previous
    checked = Signal()
    undo_requested = Signal()  # of the check that opened this figure

    def __init__(self, home: QWidget, document: Document, messages: Messages) -> None:
        super().__init__(home)
        self._home, self._document, self._messages = home, document, messages
        self.stack = QStackedLayout()  # a QStackedWidget would be read out as a "layered pane"
        self.explorer = ExplorerPage(messages.announcer)
        self.explorer.left.connect(self.leave)
        self.explorer.figure_requested.connect(self.figure_requested)
        self.number: tuple[int, int] | None = None  # (3, 7) while a lesson's third figure is open
        self._start: StartPage | None = None
        self._editor: Workbench | None = None

    @property
    def current(self) -> Page | None:
        return cast(Page | None, self.stack.currentWidget())

    @property
    def shows_editor(self) -> bool:
        return self._editor is not None and self.current is self._editor

    @property
    def shows_diagram(self) -> bool:
        return self.current is self.explorer or self.shows_editor

    @property
    def start(self) -> StartPage:
        if self._start is None:
            self._start = StartPage()
            self._start.sample_chosen.connect(self._open_sample)
            self._start.recent_chosen.connect(self.recent_chosen)
            self._start.open_requested.connect(self.open_requested)
            self._start.left.connect(self.leave)
        return self._start

    @property
    def editor(self) -> "Workbench":
        if self._editor is None:
            from diagator_ui.editor.workbench import Workbench

            self._editor = Workbench(self._document)
            self._editor.said.connect(self._messages.say)
            self._editor.failed.connect(self._messages.report)
            self._editor.listen_requested.connect(self.switch)
            self._editor.checked.connect(self.checked)
            self._editor.left.connect(self.leave)
            self._editor.session.undo_passed_start.connect(
                self._pass_undo_on,
                Qt.ConnectionType.UniqueConnection,  # the session outlives its page
            )
        return self._editor

    def show(self, page: Page, keeps_error: bool = False) -> None:
        if not keeps_error:
            self._messages.close_error()
        if self.stack.indexOf(page) < 0:
            self.stack.addWidget(page)
        self.stack.setCurrentWidget(page)
        self.turned.emit()
        page.setFocus()

    def listen(self, diagram: Diagram, home: Home | None = None, source: Path | None = None) -> None:
        self._document.open(diagram, home, source)
        self.show_explorer()

    def show_explorer(self, node: str | None = None) -> None:
        self.explorer.explore(self._document.for_listening, node, self._document.path, self.number)
        self.show(self.explorer)

    def show_start(self) -> None:
        if self._document.may_close():
            self._document.open(Diagram())
            self.start.refresh()
            self.show(self.start)

    def switch(self) -> None:
        """Between editing and hearing, at the same node."""
        if self.shows_editor:
            self.show_explorer(self.editor.current_node)
            return
        self.show(self.editor)
        self.editor.select(self.explorer.navigator.node)

    def begin_graph(self) -> None:
        if self._document.may_close():
            self._document.open(Diagram())
            self.show(self.editor)

    def offer_recovery(self) -> None:
        from diagator_ui.editor.recovery import offer_recovery

        if offer_recovery(self._home, self._document):
            self.show(self.editor)

    def change_language(self) -> None:
        """Makes anew the pages whose words are in the old language."""
        page, start, editor = self.current, self._start, self._editor
        self._start = self._editor = None
        self.explorer.change_language()
        self.show(self.start if page is None or page is start else self.editor if page is editor else page)
        for old in filter(None, (start, editor)):
            old.deleteLater()

    def leave(self) -> None:
        """What Esc does, once the page has nothing of its own to close."""
        if self._messages.close_error():
            self._messages.say(tr("The message is closed."))
        else:
            self.left.emit()

    def _open_sample(self, path: Path) -> None:
        """It keeps no path, so that Save never writes into the program's own folder."""
        if self._document.may_close():
            self.listen(load(path))

    def _pass_undo_on(self) -> None:
        self.undo_requested.emit()
