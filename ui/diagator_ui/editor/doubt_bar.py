"""The strip above the picture that leads through the doubts, one at a time, to a checked graph."""

import html

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from diagator.editing import review, runner_up
from diagator.editing.items import EdgeItem, Item, PlaceItem, is_doubted
from diagator.model.checking import checked, unchecked
from diagator.model.diagram import Kind
from diagator_ui.common.dialogs import ask_choice
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import text_label
from diagator_ui.drawing import marks
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.session import Session

_LONGEST_OFFER = 220  # pixels


class DoubtBar(QWidget):
    visited = Signal()  # a doubt has been selected
    cleared = Signal()  # the last one has been settled

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._message = text_label()
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._offer, self._right, self._next = (QPushButton() for _ in range(3))
        self._offer.clicked.connect(self.take_runner_up)
        self._right.clicked.connect(self.confirm)
        self._next.clicked.connect(lambda: self.visit(1))
        self._next.setText(f"{tr('Next doubt')}  (F3)")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2 * marks.BADGE_SIDE + 2, 4, 10, 4)
        layout.addWidget(self._message, 1)
        for button in (self._offer, self._right, self._next):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each is in the menu, with its key
            layout.addWidget(button)
        self.setFixedHeight(round(self.fontMetrics().height() * 2.9))
        for signal in (session.opened, session.changed, session.selected):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def doubts(self) -> list[Item]:
        return [item for item in self._session.items if is_doubted(self._session.diagram, item)]

    @property
    def message(self) -> str:
        return self._message.text()

    def visit(self, step: int) -> None:
        """Goes to the next doubt, or with -1 to the previous one, round and round."""
        items, current = self._session.items[::step], self._session.current
        after = items.index(current) + 1 if current else 0
        self._visit_first(items[after:] + items[:after])

    def confirm(self) -> None:
        current = self._session.current
        row = self._session.items.index(current) if current else 0
        confirmed = review.confirm(self._session.diagram, self._session.selection)
        self._session.apply(
            tr("It is right"), confirmed, [] if isinstance(current, PlaceItem) or not current else None
        )
        self._visit_first(self._session.items[row:] + self._session.items[:row])

    def take_runner_up(self) -> None:
        session, item = self._session, self._session.current
        if item is None or (offer := runner_up.runner_up_of(session.diagram, item)) is None:
            return
        row, taken = session.items.index(item), runner_up.take(session.diagram, item)
        match offer:
            case runner_up.OtherOwner(index):
                item = EdgeItem(index)
            case runner_up.MissingEdge():
                item = EdgeItem(len(taken.edges) - 1)
        session.apply(tr("Take the suggestion"), taken, [item])
        session.tell(tr("Done: {edit}.", edit=tr("Take the suggestion")))
        self._visit_first(session.items[row:] + session.items[:row])

    def check(self) -> bool:
        """Tells whether it was done."""
        if count := len(self.doubts):
            question = tr.count(
                count,
                "{n} doubt is still open. The student will not hear of it once the graph is checked.",
                "{n} doubts are still open. The student will not hear of them once the graph is checked.",
            )
            choice = ask_choice(self, question, [tr("Go to the next doubt"), tr("Mark as checked anyway")])
            if choice == 0:
                self.visit(1)
            if choice != 1:
                return False
        self._session.apply(tr("Mark as checked"), checked(self._session.diagram))
        return True

    def uncheck(self) -> None:
        self._session.apply(tr("Mark as not checked"), unchecked(self._session.diagram))
        self._session.said.emit(self.message)

    def _visit_first(self, items: list[Item]) -> None:
        doubt = next((item for item in items if is_doubted(self._session.diagram, item)), None)
        if doubt is None:
            self.cleared.emit()
            self._session.said.emit(self.message)
            return
        self._session.select(doubt)
        self.visited.emit()
        self._session.tell(self._counted(doubt))

    def _counted(self, doubt: Item) -> str:
        doubts = self.doubts
        return tr("Doubt {place} of {count}.", place=doubts.index(doubt) + 1, count=len(doubts))

    def _offered(self) -> str:
        match runner_up.runner_up_of(self._session.diagram, self._session.current):
            case runner_up.OtherReading(text):
                line = " ".join(text.split())
                return tr(
                    "Use “{text}”",
                    text=self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, _LONGEST_OFFER),
                )
            case runner_up.OtherEnds():
                return tr("Change the line")
            case runner_up.OtherOwner(swaps=swaps):
                return tr("Swap the labels" if swaps else "Move the label")
            case runner_up.MissingEdge():
                return tr("Add the line")
        return ""

    def _refresh(self) -> None:
        diagram, current, doubts = self._session.diagram, self._session.current, self.doubts
        is_unreadable = diagram.is_unreadable and len(doubts) == 1  # text that is too small is a second
        if is_unreadable:
            message = tr(
                "This diagram could not be read. Press Ctrl+Shift+A to get the best guess and correct it, "
                "drag boxes to trace it, or describe it with Ctrl+I."
            )
        elif current and current in doubts:
            message = f"{self._counted(current)} {ItemWording(diagram).doubt_and_offer(current)}"
        elif doubts:
            message = tr.count(
                len(doubts), "{n} doubt needs a look. Press F3.", "{n} doubts need a look. Press F3."
            )
        elif diagram.checked:
            message = tr("Checked. The student hears that a person has checked this graph.")
        elif diagram.kind is Kind.FIGURE:
            message = tr(
                "This figure is no diagram. Describe it with Ctrl+I, then check it with Ctrl+Enter. "
                "If it is one, press Ctrl+Shift+A to read it, or drag boxes to trace it."
            )
        elif diagram.kind is Kind.ILLUSTRATION and not all(
            node.point or node.members for node in diagram.nodes
        ):
            message = tr(
                "A label points at nothing. Drag from a circle beside it to its part, or press Ctrl+Shift+B."
            )
        elif not diagram.nodes:
            message = tr("Drag a box or press Ctrl+D to add the first node.")
        else:
            message = tr(
                "No doubts. Compare the graph with the original, then press Ctrl+Enter to mark it as checked."
            )
        self._message.setText(message)
        self._message.setToolTip(f"<p>{html.escape(message)}</p>")  # a narrow window cuts it off
        offer = self._offered()
        self._offer.setText(f"{offer.replace('&', '&&')}  (F4)")
        self._offer.setVisible(bool(offer))
        verdict = tr("Nothing is missing") if isinstance(current, PlaceItem) else tr("It is right")
        verdict = tr("It is no diagram") if is_unreadable else verdict
        self._right.setText(f"{verdict}  (Space)")
        self._right.setVisible(current in doubts)
        self._next.setVisible(bool(doubts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        diagram = self._session.diagram
        colour = marks.DOUBT if diagram.doubt_count else marks.CHECKED if diagram.checked else marks.NODE
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), marks.faded(colour, 0.15))
            painter.fillRect(0, 0, 4, self.height(), colour)
            centre = QPointF(marks.BADGE_SIDE + 3, self.height() / 2)
            if diagram.doubt_count:
                marks.paint_doubt_badge(painter, centre)
            elif diagram.checked:
                marks.paint_checked_badge(painter, centre)
