"""The menu bar, and the help that is made from it."""

from PySide6.QtWidgets import QMainWindow, QMenu

from diagator_ui.common.dialogs import ask_from_list
from diagator_ui.common.language import tr
from diagator_ui.common.menu_table import Command, MenuEntry, MenuTable, actions_in, title_and_key


class MenuBar:
    """The current page's menus stand between File and Settings."""

    def __init__(
        self,
        window: QMainWindow,
        file: list[MenuEntry],
        settings: list[MenuEntry],
        more_help: list[MenuEntry],
    ) -> None:
        self._window = window
        helps = [
            Command(tr("Keys"), "F1", self._show_help),
            Command(tr("Go to the menus"), "F10", self._enter),
            *more_help,
        ]
        self.table = MenuTable(window, {tr("&File"): file, tr("&Settings"): settings, tr("&Help"): helps})
        self._of_page: list[QMenu] = []

    def show_with(self, of_page: list[QMenu]) -> None:
        self._of_page = of_page
        bar, (file, *others) = self._window.menuBar(), self.table.menus
        for action in bar.actions():
            bar.removeAction(action)
        for menu in (file, *of_page, *others):
            bar.addMenu(menu)
        self.table.refresh()

    def _show_help(self) -> None:
        actions = [action for menu in (*self._of_page, *self.table.menus) for action in actions_in(menu)]
        rows = [": ".join(filter(None, title_and_key(action)[::-1])) for action in actions]
        chosen = ask_from_list(self._window, tr("Keys"), rows)
        if chosen is not None:
            actions[chosen].trigger()

    def _enter(self) -> None:
        bar, file = self._window.menuBar(), self.table.menus[0]
        bar.setActiveAction(bar.actions()[0])
        file.setActiveAction(file.actions()[0])
