"""The real window, driven by keys, with a voice that notes what it is given."""

from collections import deque

import pytest
from diagator_ui.common.language import tr
from diagator_ui.common.settings import Settings
from diagator_ui.shell.window import MainWindow
from diagator_ui.voice.own_voice import OwnVoice
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


class NotingVoice(OwnVoice):
    def __init__(self):
        super().__init__(Settings(speech="off"))
        self.settings = Settings.load()
        self.has_reader = False
        self.utterances, self.tones = [], []

    def look_for_reader(self):
        pass

    def say(self, utterance):
        if self.is_on:
            self.utterances.append(utterance)

    def prepare(self, likely):
        list(likely)

    def play_tone(self, tone):
        self.tones.append(tone)


class Student:
    def __init__(self, qtbot, paths, language, voice):
        self._qtbot = qtbot
        self.voice = voice or NotingVoice()
        self.window = MainWindow(self.voice, language)
        self.window.begin(list(paths))
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)
        QApplication.processEvents()

    def heard(self):
        """Since the last time of asking."""
        texts = [utterance.text for utterance in self.voice.utterances]
        self.voice.utterances.clear()
        return texts

    def press(self, keys):
        """What is heard after each key. Timers send the keys, so that they reach modal dialogs too."""
        waiting, answers = deque(keys.split()), []
        count = len(waiting)
        self.heard()

        def send():
            if not (target := focused_window()):  # a dialog is still opening or closing
                QTimer.singleShot(5, send)
                return
            modal_before, returned = QApplication.activeModalWidget(), []

            def note_once_delivered():
                # keyClick turns the event loop itself, and waits for any dialog that it opens.
                delivered = returned or QApplication.activeModalWidget() not in (None, modal_before)
                QTimer.singleShot(5, note if delivered else note_once_delivered)

            QTimer.singleShot(5, note_once_delivered)
            key = QKeySequence(waiting.popleft())[0]
            QTest.keyClick(target, key.key(), key.keyboardModifiers())
            returned.append(True)

        def focused_window():
            top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
            if top in (QApplication.activeWindow(), QApplication.activePopupWidget()):
                return top.windowHandle()
            top.activateWindow()  # there is no window manager to do it

        def note():
            if self.window.isVisible() and not focused_window():
                QTimer.singleShot(5, note)
                return
            for _ in range(3):
                QApplication.processEvents()
            answers.append(" | ".join(self.heard()))
            if waiting:
                QTimer.singleShot(0, send)
            elif modal := QApplication.activeModalWidget():
                modal.close()

        QTimer.singleShot(0, send)
        self._qtbot.waitUntil(lambda: len(answers) == count, timeout=60_000)
        return answers

    def wait_to_hear(self, words):
        def hears():
            assert any(words in utterance.text for utterance in self.voice.utterances), self.voice.utterances

        self._qtbot.waitUntil(hears, timeout=60_000)
        return self.heard()


@pytest.fixture
def student(qtbot, sample_folder):
    """student("countdown.json") opens the window on that sample's file, or on any path."""
    students = []

    def start(*files, language="en", voice=None):
        students.append(Student(qtbot, (sample_folder / file for file in files), language, voice))
        return students[-1]

    yield start
    for each in students:
        each.window.document.open(each.window.document.diagram)  # so that closing asks nothing
        each.window.close()
        each.voice.close()
        each.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    tr.language = "en"
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, False)
