"""`diagator [FILE...]`: the window."""

import argparse
import os
import signal
import sys
import time
from contextlib import closing

from diagator.errors import DiagatorError
from diagator_ui.settings import Settings
from diagator_ui.voice import OwnVoice

_GOODBYE_SECONDS = 1
_INTERRUPTED = 130


def run(args: argparse.Namespace) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise DiagatorError("There is no display to open a window on. diagator walk needs none.")
    # The speech process starts up while this one imports Qt.
    with closing(OwnVoice(Settings.load())) as voice:
        if voice.has_reader:  # Qt asks the desktop's accessibility flags, which may be wrong
            os.environ.setdefault("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")
        status = _show_window(voice, args)
        deadline = time.monotonic() + _GOODBYE_SECONDS
        while status == 0 and voice.is_speaking and time.monotonic() < deadline:
            time.sleep(0.02)
        return status


def _show_window(voice: OwnVoice, args: argparse.Namespace) -> int:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from diagator_ui.window import MainWindow

    application = QApplication(["diagator"])
    application.setApplicationName("Diagator")
    application.setDesktopFileName("diagator")
    window = MainWindow(voice, args.lang)
    # Python sees the signal when one of the window's timers next fires. Unsaved edits have their draft.
    signal.signal(signal.SIGINT, lambda *_: application.exit(_INTERRUPTED))
    window.begin(args.files)
    QTimer.singleShot(0, window.teaching.offer_recovery)
    return application.exec()
