"""The menu bar, and the help that is made from it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from diagator_ui.dialogs import ask_from_list
from diagator_ui.language import tr
from diagator_ui.preferences import Preferences

if TYPE_CHECKING:
    from diagator_ui.window import MainWindow


def add_action(menu: QMenu, title: str, keys: str, act: Callable[[], object]) -> QAction:
    """`keys` holds shortcuts separated by "; "."""
    action = menu.addAction(title)
    action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    action.triggered.connect(lambda: act())
    return action


def title_and_key(action: QAction) -> tuple[str, str]:
    """A key that its page handles by itself stands in the title, after a tab."""
    title, _, key = action.text().replace("&", "").partition("\t")
    return title, key or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._preferences = Preferences(window)
        self._need_diagram: list[QAction] = []
        self._own = [self._file_menu(), self._settings_menu(), self._help_menu()]
        self._of_page: list[QMenu] = []

    def show_for(self, page: QWidget) -> None:
        self._of_page = page.menus() if hasattr(page, "menus") else []
        bar = self._window.menuBar()
        for action in bar.actions():
            bar.removeAction(action)
        for menu in (self._own[0], *self._of_page, *self._own[1:]):
            bar.addMenu(menu)
        for action in self._need_diagram:
            action.setEnabled(self._window.shows_diagram)
        self._export.setEnabled(self._window.shows_diagram or self._window.teaching.is_queue(page))

    def discard(self) -> None:
        for menu in self._own:
            menu.deleteLater()

    def show_help(self) -> None:
        actions = [action for menu in (*self._of_page, *self._own) for action in _actions_in(menu)]
        rows = [": ".join(filter(None, title_and_key(action)[::-1])) for action in actions]
        chosen = ask_from_list(self._window, tr("Keys"), rows)
        if chosen is not None:
            actions[chosen].trigger()

    def _file_menu(self) -> QMenu:
        window, menu = self._window, QMenu(tr("&File"), self._window)
        add_action(menu, tr("Open…"), "Ctrl+O", window.opener.ask)
        add_action(menu, tr("Paste a picture"), "Ctrl+V", window.opener.paste)
        add_action(menu, tr("Samples"), "Ctrl+W", window.show_samples)
        menu.addSeparator()
        self._need_diagram += [
            add_action(menu, tr("Save"), "Ctrl+S", window.document.save),
            add_action(menu, tr("Save as…"), "Ctrl+Shift+S", window.document.save_as),
        ]
        self._export = add_action(menu, tr("Export a hand-out…"), "Ctrl+Shift+E", window.export)
        menu.addSeparator()
        self._need_diagram.append(add_action(menu, tr("Edit or listen"), "Ctrl+E", window.teaching.switch))
        add_action(menu, tr("New graph"), "Ctrl+N", window.teaching.begin_graph)
        add_action(menu, tr("Queue of diagrams to check"), "Ctrl+L", window.teaching.show_queue)
        menu.addSeparator()
        add_action(menu, tr("Quit"), "Ctrl+Q", window.close)
        return menu

    def _settings_menu(self) -> QMenu:
        change, menu = self._preferences, QMenu(tr("&Settings"), self._window)
        add_action(menu, tr("Brief or full sentences"), "F6", change.toggle_brief)
        add_action(menu, tr("Tones on or off"), "Shift+F6", change.toggle_tones)
        menu.addSeparator()
        add_action(menu, tr("Speak more slowly"), "F7", partial(change.change_rate, -1))
        add_action(menu, tr("Speak faster"), "F8", partial(change.change_rate, 1))
        add_action(menu, tr("Next English voice"), "Shift+F7", partial(change.next_voice, "en"))
        add_action(menu, tr("Next Thai voice"), "Shift+F8", partial(change.next_voice, "th"))
        add_action(menu, tr("Diagator's voice on or off"), "F9", change.toggle_voice)
        menu.addSeparator()
        add_action(menu, tr("English or Thai"), "Shift+F9", change.next_language)
        return menu

    def _help_menu(self) -> QMenu:
        menu = QMenu(tr("&Help"), self._window)
        add_action(menu, tr("Keys"), "F1", self.show_help)
        add_action(menu, tr("Go to the menus"), "F10", self._enter_menus)
        return menu

    def _enter_menus(self) -> None:
        bar = self._window.menuBar()
        bar.setActiveAction(bar.actions()[0])
        self._own[0].setActiveAction(self._own[0].actions()[0])


def _actions_in(menu: QMenu) -> Iterator[QAction]:
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu) and not title_and_key(action)[1]:
            yield from _actions_in(inner)
        elif not action.isSeparator():
            yield action
