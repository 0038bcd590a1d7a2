"""Every menu and tool bar button is made from a table of commands."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from diagator_ui.common.held_keys import HeldKeys


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    keys: str  # shortcuts, separated by spaces
    run: Callable[[], object]
    applies: Callable[[], object] = lambda: True
    _: KW_ONLY
    help: str = ""
    button: str = ""  # its text in the tool bar
    page_key: str = ""  # a key that the page handles by itself, and the menu only shows
    repeats: bool = True  # while its key is held


@dataclass(frozen=True)
class Submenu:
    name: str
    commands: Sequence[Command]
    page_key: str = ""


SEPARATOR = None
MenuEntry = Command | Submenu | None


class MenuTable:
    """The shortcuts work while `owner` is shown."""

    def __init__(self, owner: QWidget, table: Mapping[str, Sequence[MenuEntry]]) -> None:
        self._owner = owner
        self.actions: dict[Command, QAction] = {}
        self.menus = [self._filled(QMenu(title, owner), entries) for title, entries in table.items()]

    @property
    def buttons(self) -> list[QAction]:
        return [action for command, action in self.actions.items() if command.button]

    def refresh(self) -> None:
        for command, action in self.actions.items():
            action.setEnabled(bool(command.applies()))

    def discard(self) -> None:
        for action in self.actions.values():
            self._owner.removeAction(action)
        for menu in self.menus:
            menu.deleteLater()

    def _filled(self, menu: QMenu, entries: Sequence[MenuEntry]) -> QMenu:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                self._filled(menu.addMenu(_title(entry)), entry.commands)
            else:
                self.actions[entry] = action = _action(menu, entry)
                self._owner.addAction(action)
        return menu


def title_and_key(action: QAction) -> tuple[str, str]:
    title, _, key = action.text().replace("&", "").partition("\t")
    return title, key or _shown(action.shortcut())


def actions_in(menu: QMenu) -> Iterator[QAction]:
    """A submenu that has a key of its own stands for its entries."""
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu) and not title_and_key(action)[1]:
            yield from actions_in(inner)
        elif not action.isSeparator():
            yield action


def _title(entry: Command | Submenu) -> str:
    return f"{entry.name}\t{entry.page_key}" if entry.page_key else entry.name


def _shown(key: QKeySequence) -> str:
    return key.toString(QKeySequence.SequenceFormat.NativeText)


def _action(menu: QMenu, command: Command) -> QAction:
    action = menu.addAction(_title(command))
    action.setShortcuts([QKeySequence(key) for key in command.keys.split()])
    if command.help:
        key = _shown(action.shortcut())
        action.setStatusTip(command.help)
        action.setToolTip(f"{command.help} ({key})" if key else command.help)
    action.setIconText(command.button)
    action.triggered.connect(lambda: command.run() if command.repeats or not HeldKeys.is_held else None)
    return action
