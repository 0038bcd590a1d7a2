"""The Picture menu: what others may see of the picture, and reading it anew."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from diagator.editing import erasing, picture, words
from diagator.editing.items import box_of
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Box
from diagator_ui.common.background import Background
from diagator_ui.common.jobs import read_as_diagram
from diagator_ui.common.language import tr
from diagator_ui.common.menu_table import Command
from diagator_ui.drawing.box_picker import BoxPicker
from diagator_ui.drawing.overlay import picture_of
from diagator_ui.editor.names import ItemWording
from diagator_ui.editor.needs import Need
from diagator_ui.editor.session import Session

_CROP_MARGIN = 24


class PictureCommands:
    def __init__(self, parent: QWidget, session: Session, reader: Background) -> None:
        self._parent, self._session, self._reader = parent, session, reader

    def commands(self) -> list[Command]:
        pictured = Need(lambda: self._diagram.picture, tr("This graph has no picture."))
        return [
            Command(
                tr("Crop…"),
                "Ctrl+Shift+X",
                self._crop,
                pictured,
                help=tr("Cuts off what others should not see"),
            ),
            Command(tr("Turn right"), "Ctrl+]", lambda: self._turn(True), pictured, repeats=False),
            Command(tr("Turn left"), "Ctrl+[", lambda: self._turn(False), pictured, repeats=False),
            Command(
                tr("Leave the picture out"),
                "",
                lambda: self._do(tr("Leave the picture out"), picture.leave_out(self._diagram)),
                pictured,
                help=tr("The saved graph and the hand-outs will not hold it"),
            ),
            Command(
                tr("Keep deleted words in the picture"),
                "",
                lambda: self._do(tr("Keep deleted words in the picture"), erasing.spare(self._diagram)),
                Need(
                    lambda: erasing.erased_places(self._diagram),
                    tr("No words have been deleted from the picture."),
                ),
                help=tr("Otherwise the hatched places are painted over in what is saved and exported"),
            ),
            Command(
                tr("Read it as a diagram"),
                "Ctrl+Shift+A",
                self._read,
                pictured,
                help=tr("Makes a new graph from the picture as it is now"),
                repeats=False,
            ),
            Command(
                tr("It is no diagram"),
                "",
                lambda: self._do(tr("It is no diagram"), words.as_figure(self._diagram)),
                Need(lambda: self._diagram.kind is not Kind.FIGURE, tr("It is a figure already.")),
                help=tr("Keeps it as a figure with its words, for you to describe"),
            ),
        ]

    @property
    def _diagram(self) -> Diagram:
        return self._session.diagram

    def _do(self, name: str, diagram: Diagram, detail: str = "") -> None:
        self._session.apply(name, diagram, [])
        self._session.tell(f"{tr('Done: {edit}.', edit=name)} {detail}".strip())

    def _turn(self, clockwise: bool) -> None:
        self._do(tr("Turn right") if clockwise else tr("Turn left"), picture.turn(self._diagram, clockwise))

    def _crop(self) -> None:
        """The box begins round the graph, so Enter alone cuts off the rest."""
        image = picture_of(self._diagram)
        dialog = BoxPicker(self._parent, tr("Crop the picture"), tr("Crop"), tr("pixels"))
        dialog.advice.setText(tr("Drag a box round what you keep. All that lies outside it is deleted."))
        dialog.show_picture(image, Box(0, 0, image.width(), image.height()))
        if boxes := list(filter(None, (box_of(self._diagram, item) for item in self._session.items))):
            dialog.set_box(Box.around(boxes).padded(_CROP_MARGIN))
        if dialog.exec():
            cut = len(picture.outside(self._diagram, dialog.box))
            detail = tr.count(cut, "{n} item outside it was deleted.", "{n} items outside it were deleted.")
            self._do(tr("Crop"), picture.crop(self._diagram, dialog.box), detail if cut else "")
        dialog.deleteLater()

    def _read(self) -> None:
        asked, history = self._diagram, self._session.history

        def take(found: Diagram) -> None:
            if self._session.history is not history:  # another diagram is open by now
                return
            if _without_description(self._diagram) != _without_description(asked):
                self._session.said.emit(
                    tr("You changed the graph meanwhile, so the new reading is not used.")
                )
            elif not found.nodes:
                self._session.said.emit(tr("No nodes were found. Drag a box round each to trace it by hand."))
            else:
                read = picture.with_reading(self._diagram, found)
                self._do(tr("Read it as a diagram"), read, ItemWording(read).in_full(None))

        self._session.said.emit(tr("Reading the picture."))
        self._reader.run(partial(read_as_diagram, self._session.document.for_others.picture or b""), take)


def _without_description(diagram: Diagram) -> Diagram:
    return replace(diagram, title="", description="", caption="", alt_text="")
