"""The fields of the selected item. Each letter typed is an edit at once, so there is nothing to apply."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QWidget

from diagator.editing.items import EdgeItem, FragmentItem, Item, LegendItem, NoteItem, PlaceItem
from diagator.model.diagram import Diagram, Kind
from diagator.phrases import phrase
from diagator_ui.common.language import tr
from diagator_ui.common.widgets import text_label
from diagator_ui.editor.field_widgets import ChoiceField, TextField
from diagator_ui.editor.fields import SIDES, Field, Setting, settings_of
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.session import Session

# In the order of Tab. A row of two has a caption of its own, and an edge's two ends stand side by side.
_ROWS: tuple[tuple[Field] | tuple[Field, Field, str], ...] = (
    (Field.LABEL,),
    (Field.TITLE,),
    (Field.KIND,),
    (Field.DESCRIPTION,),
    (Field.CAPTION,),
    (Field.ALT_TEXT,),
    (Field.SHAPE,),
    (Field.ROLE,),
    (Field.KEY,),
    (Field.SOURCE, Field.TARGET, phrase("From, to")),
    (Field.SOURCE_MARK, Field.TARGET_MARK, phrase("End marks")),
    (Field.SOURCE_LABEL, Field.TARGET_LABEL, phrase("End labels")),
    (Field.SOURCE_ROW, Field.TARGET_ROW, phrase("Table rows")),
    (Field.ARROW, Field.LINE, phrase("Drawn as")),
    (Field.COLOUR,),
    (Field.TIME,),
    (Field.OPERATOR,),
    (Field.FIRST,),
    (Field.LAST,),
)
_LINES_OF_TEXT = {Field.LABEL: 3, Field.DESCRIPTION: 3, Field.CAPTION: 2, Field.ALT_TEXT: 2}
_LINES_OF_TEXT |= dict.fromkeys((Field.TITLE, Field.SOURCE_LABEL, Field.TARGET_LABEL), 1)
_ONLY_WITH_WORDS = (Field.CAPTION, Field.ALT_TEXT)  # they come from the figure's source
_FOR_SEVERAL = (Field.SHAPE, Field.ROLE, Field.KEY, Field.ARROW, Field.LINE, Field.COLOUR)
_FOR_SEVERAL_EDGES = (Field.SOURCE_MARK, Field.TARGET_MARK)
_NAMES_OF_LABEL = {FragmentItem: phrase("Condition"), LegendItem: phrase("Meaning")}
_ADVICE = {
    NoteItem: phrase("If this note is a label, drag it onto its node or line, or press Ctrl+T."),
    PlaceItem: phrase("Draw the missing line, or press Ctrl+U to read this place as a node."),
}
_USUAL_ROWS = 6  # under the label
_SPACING = 5


class Inspector(QWidget):
    finished = Signal()  # typing has ended
    end_asked = Signal(str)  # "source" or "target"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._filling = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 10, 12, 10)
        self._grid.setSpacing(_SPACING)
        self._grid.setColumnStretch(1, 1)
        self._texts: dict[Field, TextField] = {}
        self._choices: dict[Field, ChoiceField] = {}
        self._buttons: dict[Field, QPushButton] = {}
        self._names: dict[Field, QLabel] = {}
        self.fields: dict[Field, QWidget] = {}
        self._twin = self._text_field(Field.LABEL)
        self._twin.setParent(self)
        self._twin.hide()
        self._twin.setAccessibleName(tr(Field.LABEL.value))
        self._grid.addWidget(self._twin, 0, 1)
        self._captions = {row[:2]: self._add_row(number, row) for number, row in enumerate(_ROWS)}
        self._advice = text_label()
        self._grid.addWidget(self._advice, len(_ROWS), 0, 1, 2)
        self._grid.setRowStretch(len(_ROWS) + 1, 1)
        self.title = self._texts[Field.TITLE]
        self._texts[Field.DESCRIPTION].setPlaceholderText(
            tr("What the student should know that the graph does not say")
        )
        self.usual_height = self.label.height() + _USUAL_ROWS * (self.title.height() + _SPACING)
        for signal in (session.opened, session.changed, session.selected):
            signal.connect(self._fill)
        self._fill()

    @property
    def label(self) -> TextField:
        return self._texts[Field.LABEL]

    @property
    def cursor_in_label(self) -> int | None:
        if not self.label.hasFocus():
            return None
        cursor = self.label.textCursor()  # Qt counts UTF-16 units, where Python counts letters
        cursor.setPosition(0, cursor.MoveMode.KeepAnchor)
        return len(cursor.selectedText())

    def start_typing(self, name: str = "") -> None:
        """`name` is what the label's field is called meanwhile, so that its focus tells of a new item."""
        if name:
            self._renew_label(name)
        for field in (self.label, self.title):
            if not field.isHidden():
                field.setFocus()
                field.selectAll()

    def _renew_label(self, name: str) -> None:
        """A reader announces only a field that gains the focus, so the focus goes to a twin."""
        fresh, self._twin = self._twin, self.label
        self.fields[Field.LABEL] = self._texts[Field.LABEL] = fresh
        self._name(Field.LABEL, name)
        self._filling = True
        self.label.fill(self._twin.toPlainText())
        self._filling = False
        self.label.show()
        self.label.setFocus()
        self._twin.hide()

    def describe(self) -> None:
        """A figure's description is all that the student has of it, so the typing begins there."""
        self._session.select()
        if self._session.diagram.kind is Kind.FIGURE:
            self._texts[Field.DESCRIPTION].setFocus()
            self._texts[Field.DESCRIPTION].moveCursor(QTextCursor.MoveOperation.End)
        else:
            self.start_typing()

    def _add_row(self, number: int, row: tuple[Field] | tuple[Field, Field, str]) -> QLabel:
        caption, line = text_label(tr(row[2] if len(row) == 3 else row[0].value)), QHBoxLayout()
        caption.setWordWrap(False)
        for field in row[:2]:
            widget = self.fields[field] = self._new_widget(field)
            widget.setParent(self)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line.addWidget(widget, 1)
            if isinstance(
                widget, ChoiceField
            ):  # on Linux, Qt names it by its value, so a reader needs a buddy
                self._names[field] = buddy = QLabel(self)
                buddy.hide()
                buddy.setBuddy(widget)
            self._name(field, tr(field.value))
            widget.setToolTip(tr(field.value) if len(row) == 3 else "")
        self._grid.addWidget(caption, number, 0)
        self._grid.addLayout(line, number, 1)
        return caption

    def _new_widget(self, field: Field) -> QWidget:
        if field in SIDES:
            self._buttons[field] = button = QPushButton()
            button.clicked.connect(lambda: self.end_asked.emit(SIDES[field]))
            return button
        if field in _LINES_OF_TEXT:
            self._texts[field] = self._text_field(field)
            return self._texts[field]
        self._choices[field] = choice = ChoiceField()
        choice.currentIndexChanged.connect(lambda _: self._chosen(field))
        choice.finished.connect(self.finished)
        return choice

    def _text_field(self, field: Field) -> TextField:
        text = TextField(_LINES_OF_TEXT[field])
        text.textChanged.connect(partial(self._typed, field))
        text.finished.connect(self.finished)
        text.left.connect(lambda: self._session.history.end_gesture())
        return text

    def _name(self, field: Field, name: str) -> None:
        if self.fields[field].accessibleName() != name:
            self.fields[field].setAccessibleName(name)
        if field in self._names:
            self._names[field].setText(name)

    def _typed(self, field: Field) -> None:
        if not self._filling:
            edited = self._edited(field, self._texts[field].toPlainText(), self._session.diagram)
            self._session.apply(tr(field.value), edited, gesture=field)

    def _chosen(self, field: Field) -> None:
        if not self._filling:
            self._session.adjust(tr(field.value), partial(self._edited, field, self._choices[field].value))

    def _edited(self, field: Field, value: object, diagram: Diagram) -> Diagram:
        for setting in [settings_of(diagram, item).get(field) for item in self._items]:
            diagram = setting.edit(diagram, value) if setting else diagram
        return diagram

    @property
    def _items(self) -> tuple[Item | None, ...]:
        return self._session.selection or (None,)

    def _settings(self) -> dict[Field, Setting]:
        """Of several items, the first one's choices stand for all."""
        settings = settings_of(self._session.diagram, self._items[0])
        if len(self._items) > 1:
            return {
                field: settings[field] for field in (*_FOR_SEVERAL, *_FOR_SEVERAL_EDGES) if field in settings
            }
        return {
            field: setting
            for field, setting in settings.items()
            if field not in _ONLY_WITH_WORDS or setting.value or self.fields[field].hasFocus()
        }

    def _fill(self) -> None:
        self._filling = True
        settings, item = self._settings(), self._session.current
        for field, setting in settings.items():
            if setting.options is None:
                self._texts[field].fill(setting.value)
            else:
                self._choices[field].fill(setting.options, setting.value)
        if isinstance(item, EdgeItem):
            self._fill_ends(item.index)
        name = tr(_NAMES_OF_LABEL.get(type(item), Field.LABEL.value))
        self._captions[Field.LABEL,].setText(name)
        if not self.label.hasFocus():
            self._name(Field.LABEL, name)
        has_graph = self._session.diagram.kind is not Kind.FIGURE
        self._advice.setText(tr(_ADVICE.get(type(item), "")) if has_graph else "")
        self._show_only({*settings, *(SIDES if isinstance(item, EdgeItem) else ())})
        self._filling = False

    def _fill_ends(self, index: int) -> None:
        diagram = self._session.diagram
        for field, side in SIDES.items():
            node = ItemWording(diagram).node(getattr(diagram.edges[index], side))
            self._buttons[field].setText(node[:40].replace("&", "&&"))
            self._name(field, f"{tr(field.value)}: {node}")

    def _show_only(self, shown: set[Field]) -> None:
        if any(widget.hasFocus() for field, widget in self.fields.items() if field not in shown):
            self.finished.emit()
        for field, widget in self.fields.items():
            widget.setVisible(field in shown)
        for fields, caption in self._captions.items():
            caption.setVisible(not shown.isdisjoint(fields))
        self._advice.setVisible(bool(self._advice.text()))
