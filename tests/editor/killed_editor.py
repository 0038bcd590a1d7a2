"""Run as a program: edits a graph in the real window, and is killed while editing or while saving."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.editor.teacher import Teacher


class Waiter:
    def waitUntil(self, condition):
        while not condition():
            QTest.qWait(10)


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    application = QApplication([])
    teacher = Teacher(Waiter())
    teacher.edit(Path(sys.argv[1]))
    teacher.go_to("smudge")
    teacher.press("F2")
    teacher.type("half a lab")
    if sys.argv[2] == "saving":
        os.fsync = die  # the new bytes are written, and not yet in place
        teacher.press("Ctrl+S")
    else:
        die()
