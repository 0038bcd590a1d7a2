"""The student's page: keys go to the navigator, and its announcements to the ear, then the eye."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QVBoxLayout

from diagator.model.diagram import Diagram
from diagator.navigation import places
from diagator.navigation.announcements import Announcement, Notice
from diagator.navigation.keys import ASK, BINDINGS, BRANCH_NUMBERS, GO, Key
from diagator.navigator import Navigator
from diagator.speech.speaker import Utterance
from diagator.wording.sentences import Sentences
from diagator_ui.announcer import Announcer
from diagator_ui.dialogs import ask_text
from diagator_ui.explorer.display import Display
from diagator_ui.explorer.keyboard import key_of
from diagator_ui.explorer.tones import Tones
from diagator_ui.language import tr
from diagator_ui.menus import add_action
from diagator_ui.reader_lines import ReaderLines
from diagator_ui.settings import place_file, read_record, write_record
from diagator_ui.widgets import Page

_LIKELY_KEYS = (Key.DOWN, Key.RIGHT, Key.UP, Key.LEFT, Key.ENTER)
_KEEP_MILLISECONDS = 1000


class ExplorerPage(Page):
    exit_requested = Signal()

    def __init__(self, announcer: Announcer) -> None:
        super().__init__()
        self._announcer = announcer
        self._settings = announcer.voice.settings
        self.navigator = Navigator(Diagram())
        self._tones = Tones(Diagram())
        self._fingerprint = ""
        self._sought = ""
        self._menus: list[QMenu] = []
        self.display = Display()
        self.display.picture.inverted = self._settings.inverted
        self.display.picture.node_clicked.connect(lambda node: self._announce(self.navigator.go_to(node)))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.display)
        self._lines = ReaderLines(self)
        self._keep_soon = QTimer(self, singleShot=True, interval=_KEEP_MILLISECONDS)
        self._keep_soon.timeout.connect(self._write_place)
        self._prepare_soon = QTimer(self, singleShot=True, interval=0)
        self._prepare_soon.timeout.connect(self._prepare)

    def explore(self, diagram: Diagram, node: str | None = None) -> None:
        """From the node, else from where the student left this diagram."""
        self.keep_place()
        self._fingerprint = places.fingerprint(diagram)
        self.navigator = Navigator(diagram, kept=read_record(place_file(self._fingerprint)))
        self._tones = Tones(diagram)
        self.display.picture.show_diagram(diagram)
        self._announce(self.navigator.go_to(node) if node in diagram.by_id else self.navigator.announcement)

    def press(self, key: Key, argument: str = "") -> None:
        if key is Key.FIND:
            sought = ask_text(self, tr("Find"), tr("Text to find"), self._sought)
            if sought is None:
                return
            argument = self._sought = sought
        announcement = self.navigator.act(key, argument)
        self._keep_soon.start()
        if announcement == (Notice.GOODBYE,):  # the window says it, once it is sure to close
            self.exit_requested.emit()
        else:
            self._announce(announcement)

    def repeat(self) -> None:
        self.press(Key.SPACE)

    def keep_place(self) -> None:
        if self._keep_soon.isActive():
            self._keep_soon.stop()
            self._write_place()

    def change_language(self) -> None:
        for menu in self._menus:
            menu.deleteLater()
        self._menus = []
        self._show(self.navigator.announcement, self._utterance(self.navigator.announcement))

    def menus(self) -> list[QMenu]:
        self._menus = self._menus or [self._key_menu(GO), self._key_menu(ASK), self._view_menu()]
        return self._menus

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found = key_of(event)
        if found is None:
            super().keyPressEvent(event)
        elif not (found[0] is Key.ESC and event.isAutoRepeat()):  # a held Esc closes a list and no more
            self.press(*found)

    def hideEvent(self, event: QHideEvent) -> None:
        self.keep_place()

    def _announce(self, announcement: Announcement) -> None:
        utterance = self._utterance(announcement)
        self._announcer.speak(utterance)
        if tone := self._tones.of(announcement):
            self._announcer.voice.play_tone(tone)
        self._show(announcement, utterance)
        self._prepare_soon.start()

    def _show(self, announcement: Announcement, utterance: Utterance) -> None:
        self._lines.focus(utterance.text)
        self.display.show_state(self.navigator, announcement, self._settings.brief)

    def _utterance(self, announcement: Announcement) -> Utterance:
        said = {
            language: Sentences(self.navigator.atlas, language).say(announcement, self._settings.brief)
            for language in {tr.language, "en"}
        }
        return Utterance(said[tr.language], tr.language, said["en"])

    def _prepare(self) -> None:
        self._announcer.voice.prepare(self._utterance(self.navigator.foresee(key)) for key in _LIKELY_KEYS)

    def _write_place(self) -> None:
        if self.navigator.position:
            write_record(place_file(self._fingerprint), places.keep(self.navigator.position))

    def _key_menu(self, name: str) -> QMenu:
        # These keys are not shortcuts: a shortcut would not work on a Thai layout.
        menu = QMenu(tr(name), self)
        for binding in BINDINGS:
            title = f"{tr(binding.title)}\t{binding.shortcut}"
            if binding.menu != name:
                continue
            if binding.key is Key.BRANCH:
                branches = menu.addMenu(title)
                for number in BRANCH_NUMBERS:
                    title = tr("Branch {n}", n=number) + f"\t{number}"
                    add_action(branches, title, "", partial(self.press, Key.BRANCH, number))
            else:
                add_action(menu, title, "", partial(self.press, binding.key))
        if name == ASK:
            add_action(menu, tr("Copy the trail"), "Ctrl+C", self._copy_trail)
        return menu

    def _view_menu(self) -> QMenu:
        menu, picture = QMenu(tr("&View"), self), self.display.picture
        add_action(menu, tr("Zoom in"), "Ctrl++; Ctrl+=", partial(picture.zoom, 1))
        add_action(menu, tr("Zoom out"), "Ctrl+-", partial(picture.zoom, -1))
        add_action(menu, tr("Usual size"), "Ctrl+0", partial(picture.zoom, 0))
        add_action(menu, tr("Invert the picture's colours"), "Ctrl+I", self._invert)
        return menu

    def _invert(self) -> None:
        self.display.picture.inverted = self._settings.inverted = not self._settings.inverted
        self.display.picture.update()
        self._settings.save()

    def _copy_trail(self) -> None:
        if self.navigator.position:
            exactly = Sentences(self.navigator.atlas, tr.language, exact=True)
            QApplication.clipboard().setText(exactly.trail(self.navigator.position.trail))
            self._announcer.say(tr("The trail is copied."))
