"""Menus and tool bar buttons made from a table of commands."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


class Command(NamedTuple):
    name: str
    keys: str  # separated by spaces
    help: str
    run: Callable[[], object]
    applies: Callable[[], object] = lambda: True
    button: str = ""  # its text in the tool bar


class MenuTable:
    def __init__(self, page: QWidget, table: dict[str, list[Command]]) -> None:
        self.menus: list[QMenu] = []
        self.actions: dict[Command, QAction] = {}
        for title, commands in table.items():
            self.menus.append(QMenu(title, page))
            for command in commands:
                self.actions[command] = _action(page, command)
                self.menus[-1].addAction(self.actions[command])

    @property
    def buttons(self) -> list[QAction]:
        return [action for command, action in self.actions.items() if command.button]

    def refresh(self) -> None:
        for command, action in self.actions.items():
            action.setEnabled(bool(command.applies()))


def _action(page: QWidget, command: Command) -> QAction:
    action = QAction(command.name, page)
    action.setShortcuts([QKeySequence(key) for key in command.keys.split()])
    action.setStatusTip(command.help)
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{command.help} ({key})" if key else command.help)
    action.setIconText(command.button)
    action.triggered.connect(lambda: command.run())
    page.addAction(action)
    return action
