"""How the window tells the user something: aloud, and in the status bar or the banner."""

from pathlib import Path

from PySide6.QtWidgets import QStatusBar

from diagator.errors import DiagatorError
from diagator_ui.common.language import cause_of, tr
from diagator_ui.common.widgets import Banner
from diagator_ui.voice.announcer import Announcer

_STATUS_MILLISECONDS = 8000


class Messages:
    def __init__(self, announcer: Announcer, banner: Banner, status_bar: QStatusBar) -> None:
        self.announcer, self.banner, self._status_bar = announcer, banner, status_bar
        announcer.trouble.connect(banner.show_trouble)

    def say(self, text: str) -> None:
        """Leaves the keyboard's focus where it is."""
        self.announcer.say(text)
        self._status_bar.showMessage(text, _STATUS_MILLISECONDS)

    def report(self, problem: DiagatorError | str) -> None:
        parts = [str(problem)]
        if isinstance(problem, DiagatorError):
            parts = [tr.users_words(Path(problem.file).name)] if problem.file else []
            parts.append(cause_of(problem))
        for part in parts:
            self.announcer.say(part)
        self.banner.set_message("error", ": ".join(parts))
        self.clear_status()

    def close_error(self) -> bool:
        """Tells whether one was showing."""
        return self.banner.withdraw("error")

    def withdraw(self) -> None:
        """The last message no longer holds. Told late, it would cut off whatever comes next."""
        self.announcer.drop_message()
        self.clear_status()

    def clear_status(self) -> None:
        self._status_bar.clearMessage()
