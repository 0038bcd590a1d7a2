"""What is being edited: the document, the selection, the history and the draft on disk."""

from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import QObject, Signal

from diagator.editing.context import following
from diagator.editing.history import History, State, UndoStep
from diagator.editing.items import Item
from diagator.editing.review import items_of
from diagator.errors import DiagatorError
from diagator.model.checking import unchecked
from diagator.model.diagram import Diagram
from diagator.model.lesson_file import LessonMember
from diagator.model.validity import check
from diagator_ui.common.document import Document
from diagator_ui.common.homes import FigureHome
from diagator_ui.common.language import cause_of, tr
from diagator_ui.editor.drafts import Draft, Origin, Work
from diagator_ui.editor.names import ItemWording


class Session(QObject):
    """A child of its document, so the history outlives the widgets, which a change of language rebuilds."""

    opened = Signal()
    changed = Signal()  # the diagram, and perhaps the selection
    selected = Signal()
    said = Signal(str)
    undo_passed_start = Signal()  # while `follows_check`
    failed = Signal(object)  # a DiagatorError or a sentence

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.history = History()
        self.items: list[Item] = []
        self.selection: tuple[Item, ...] = ()
        self.follows_check = False  # it was opened by checking another figure, which Undo goes back to
        self._draft = Draft()
        self._draft_failed = False
        document.opened.connect(self._start)
        document.changed.connect(self._keep_draft)
        document.saved.connect(self._keep_draft)
        document.discarded.connect(self._draft.drop)
        self._start()

    @classmethod
    def of(cls, document: Document) -> "Session":
        return document.findChild(cls) or cls(document)

    @property
    def diagram(self) -> Diagram:
        return self.document.diagram

    @property
    def current(self) -> Item | None:
        """None stands for the diagram as a whole, and for several items."""
        return self.selection[0] if len(self.selection) == 1 else None

    def select(self, *items: Item) -> None:
        if items != self.selection:
            self.history.end_gesture()
            self.selection = items
            self.selected.emit()

    def adjust(self, name: str, edit: Callable[[Diagram], Diagram]) -> None:
        """Edits the diagram as it was before this field, so the values passed over leave no trace."""
        base = self.history.start_of(name) or self.diagram
        self.apply(name, edit(base), gesture=name, base=base)

    def apply(
        self,
        name: str,
        diagram: Diagram,
        select: Sequence[Item] | None = None,
        gesture: Hashable = None,
        base: Diagram | None = None,
    ) -> None:
        """One step of the history. `name` is what Undo will be called, and `base` what was edited."""
        try:
            check(diagram)
        except DiagatorError as error:
            self.failed.emit(error)
            return
        was_checked = self.diagram.checked
        base = base or self.diagram
        if not diagram.checked or (base.checked and diagram != base):
            diagram = following(base, unchecked(diagram))
        after = State(diagram, self.selection if select is None else tuple(select))
        self.history.record(UndoStep(name, State(self.diagram, self.selection), after), gesture)
        self._restore(after)
        if was_checked and not diagram.checked:
            self.said.emit(tr("It is no longer marked as checked."))

    def tell(self, news: str) -> None:
        """With the selected item, since a message cuts off a screen reader's own reading of its row."""
        self.said.emit(f"{news} {ItemWording(self.diagram).in_full(self.current)}" if self.current else news)

    def undo(self) -> None:
        if step := self.history.undo():
            self._restore(step.before)
            self.tell(tr("Undone: {edit}.", edit=step.name))
        elif self.follows_check:
            self.undo_passed_start.emit()

    def redo(self) -> None:
        if step := self.history.redo():
            self._restore(step.after)
            self.tell(tr("Redone: {edit}.", edit=step.name))

    def _restore(self, state: State) -> None:
        self.items = items_of(state.diagram)
        self.selection = tuple(filter(set(self.items).__contains__, state.selection))
        self.document.edit(state.diagram)
        self.changed.emit()

    def _start(self) -> None:
        self.history, self.follows_check = History(), False
        self.items, self.selection = items_of(self.diagram), ()
        self._draft.drop()
        self._keep_draft()
        self.opened.emit()

    def _keep_draft(self) -> None:
        if not self.document.modified:
            self._draft.drop()
            return
        home = self.document.home
        key = home.key if isinstance(home, FigureHome | LessonMember) else None
        origin = Origin(self.document.path, self.document.source, home.stamp if home else None, key)
        try:
            self._draft.write(Work(self.diagram, origin))
        except DiagatorError as error:
            if not self._draft_failed:
                self.failed.emit(
                    tr(
                        "No safety copy of your edits could be kept, so save often. {cause}",
                        cause=cause_of(error),
                    )
                )
            self._draft_failed = True
        else:
            self._draft_failed = False
