"""The student's page: keys go to the navigator, and its announcements to the ear, then the eye."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QVBoxLayout

from diagator.kinds.ways import Way
from diagator.model.diagram import Diagram, Kind
from diagator.model.geometry import Point
from diagator.navigation import places, rules
from diagator.navigation.announcements import Announcement, Notice
from diagator.navigation.keys import ASK, BINDINGS, BRANCH_NUMBERS, GO, Key
from diagator.navigation.pointing import Pointed
from diagator.navigator import Navigator
from diagator.phrases import phrase
from diagator.speech.speaker import Utterance
from diagator_ui.common.dialogs import ask_text
from diagator_ui.common.language import tr
from diagator_ui.common.menu_table import Command, MenuEntry, MenuTable, Submenu
from diagator_ui.common.places import PlaceRecord
from diagator_ui.common.widgets import Page
from diagator_ui.explorer.display import Display
from diagator_ui.explorer.keyboard import key_of
from diagator_ui.explorer.tones import LINE_TONE_SECONDS, line_tone, tone_of
from diagator_ui.voice.announcer import Announcer
from diagator_ui.voice.reader_lines import ReaderLines

_LIKELY_KEYS = (Key.DOWN, Key.RIGHT, Key.UP, Key.LEFT, Key.ENTER)
_KEEP_MILLISECONDS = 1000
_PROMPTS = {
    Key.FIND: (phrase("Find"), phrase("Text to find")),
    Key.ROUTE: (phrase("Shortest route"), phrase("Node to reach")),
    Key.RUN: (phrase("Run an input"), phrase("Input to run")),
}


class ExplorerPage(Page):
    left = Signal()  # by Esc, with no list to close
    figure_requested = Signal(int)  # 1 for the lesson's next, -1 for its previous

    def __init__(self, announcer: Announcer) -> None:
        super().__init__()
        self._announcer = announcer
        self._settings = announcer.voice.settings
        self.navigator = Navigator(Diagram())
        self._record = PlaceRecord(Diagram())
        self._typed: dict[Key, str] = {}
        self._pointed: Pointed | None = None
        self._table: MenuTable | None = None
        self.display = Display()
        self.display.picture.inverted = self._settings.inverted
        self.display.picture.touched.connect(self._touch)
        self.display.picture.released.connect(partial(self._point_at, None))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.display)
        self._lines = ReaderLines(self)
        self._keep_soon = QTimer(self, singleShot=True, interval=_KEEP_MILLISECONDS)
        self._keep_soon.timeout.connect(self._write_place)
        self._prepare_soon = QTimer(self, singleShot=True, interval=0)
        self._prepare_soon.timeout.connect(self._prepare)
        self._hold_tone = QTimer(self, interval=LINE_TONE_SECONDS * 1000)
        self._hold_tone.timeout.connect(lambda: announcer.voice.play_tone(line_tone()))

    def explore(
        self,
        diagram: Diagram,
        node: str | None = None,
        file: Path | None = None,
        number: tuple[int, int] | None = None,
    ) -> None:
        """From the node, else from where the student left it. `number` is (3, 7) for a lesson's third."""
        self.keep_place()
        self._record = PlaceRecord(diagram, file)
        self.navigator = Navigator(diagram, kept=self._record.read(), number=number)
        self.display.is_in_lesson = number is not None
        self.display.picture.show_diagram(diagram)
        self._announce(self.navigator.go_to(node) if node in diagram.by_id else self.navigator.announcement)

    def press(self, key: Key, argument: str = "") -> None:
        if key in _PROMPTS and self._can_use(key):
            title, prompt = _PROMPTS[key]
            typed = ask_text(self, tr(title), tr(prompt), self._typed.get(key, ""))
            if typed is None:
                return
            argument = self._typed[key] = typed
        announcement = self.navigator.act(key, argument)
        self._keep_soon.start()
        if announcement == (Notice.GOODBYE,):  # the window knows where that leads
            self.left.emit()
        else:
            self._announce(announcement)

    def repeat(self) -> None:
        self.press(Key.SPACE)

    def keep_place(self) -> None:
        if self._keep_soon.isActive():
            self._keep_soon.stop()
            self._write_place()

    def change_language(self) -> None:
        if self._table:
            self._table.discard()
        self._table = None
        self._show(self.navigator.announcement, self._utterance(self.navigator.announcement))

    def menus(self) -> list[QMenu]:
        self._table = self._table or MenuTable(self, self._commands())
        return self._table.menus

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found = key_of(event)
        if found is None:
            super().keyPressEvent(event)
        elif not (found[0] is Key.ESC and event.isAutoRepeat()):  # a held Esc closes a list and no more
            self.press(*found)

    def hideEvent(self, event: QHideEvent) -> None:
        self._point_at(None)
        self.keep_place()

    def _can_use(self, key: Key) -> bool:
        """If not, the navigator says why, and nothing need be typed first."""
        position, kind = self.navigator.position, self.navigator.graph.notation.kind
        is_for_this_kind = key is not Key.RUN or kind is Kind.STATE_MACHINE
        return position is not None and is_for_this_kind and not rules.is_barred(position, key)

    def _touch(self, point: Point, reach: float) -> None:
        self._point_at(self.navigator.graph.pointer.under(point, reach))

    def _point_at(self, pointed: Pointed | None) -> None:
        """Names each thing once, as the pointer comes onto it."""
        if pointed is self._pointed:
            return
        self._pointed = pointed
        if self._hold_tone.isActive():
            self._hold_tone.stop()
            self._announcer.voice.play_tone(b"")
        if pointed is not None:
            self._announce(self.navigator.touch(pointed))
            self._keep_soon.start()
        if isinstance(pointed, Way):
            self._announcer.voice.play_tone(line_tone())
            self._hold_tone.start()

    def _announce(self, announcement: Announcement) -> None:
        utterance = self._utterance(announcement)
        self._announcer.speak(utterance)
        if tone := tone_of(announcement, self.navigator.graph.notation):
            self._announcer.voice.play_tone(tone)
        self._show(announcement, utterance)
        self._prepare_soon.start()

    def _show(self, announcement: Announcement, utterance: Utterance) -> None:
        self._lines.focus(utterance.text)
        self.display.show_state(self.navigator, announcement, self._settings.brief)

    def _utterance(self, announcement: Announcement) -> Utterance:
        said = {
            language: self.navigator.sentences(language).say(announcement, self._settings.brief)
            for language in {tr.language, "en"}
        }
        return Utterance(said[tr.language], tr.language, said["en"])

    def _prepare(self) -> None:
        self._announcer.voice.prepare(self._utterance(self.navigator.foresee(key)) for key in _LIKELY_KEYS)

    def _write_place(self) -> None:
        if self.navigator.position:
            self._record.write(places.keep(self.navigator.position))

    def _commands(self) -> dict[str, list[MenuEntry]]:
        zoom, turn = self.display.picture.zoom, self.figure_requested.emit
        return {
            tr(GO): [
                *self._keys(GO),
                Command(tr("Next figure"), "PgDown", partial(turn, 1)),
                Command(tr("Previous figure"), "PgUp", partial(turn, -1)),
            ],
            tr(ASK): [*self._keys(ASK), Command(tr("Copy the trail"), "Ctrl+C", self._copy_trail)],
            tr("&View"): [
                Command(tr("Zoom in"), "Ctrl++ Ctrl+=", partial(zoom, 1)),
                Command(tr("Zoom out"), "Ctrl+-", partial(zoom, -1)),
                Command(tr("Usual size"), "Ctrl+0", partial(zoom, 0)),
                Command(tr("Invert the picture's colours"), "Ctrl+I", self._invert),
            ],
        }

    def _keys(self, menu: str) -> list[MenuEntry]:
        # These keys are not shortcuts: a shortcut would not work on a Thai layout.
        branches = [
            Command(tr("Branch {n}", n=number), "", partial(self.press, Key.BRANCH, number), page_key=number)
            for number in BRANCH_NUMBERS
        ]
        return [
            Submenu(tr(binding.title), branches, binding.shortcut)
            if binding.key is Key.BRANCH
            else Command(tr(binding.title), "", partial(self.press, binding.key), page_key=binding.shortcut)
            for binding in BINDINGS
            if binding.menu == menu
        ]

    def _invert(self) -> None:
        self.display.picture.inverted = self._settings.inverted = not self._settings.inverted
        self.display.picture.update()
        self._settings.save()

    def _copy_trail(self) -> None:
        if self.navigator.position:
            exactly = self.navigator.sentences(tr.language, exact=True)
            QApplication.clipboard().setText(exactly.trail(self.navigator.position.trail))
            self._announcer.say(tr("The trail is copied."))
