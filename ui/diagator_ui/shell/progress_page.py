"""Shown while a picture is recognised."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton

from diagator_ui.common.language import tr
from diagator_ui.common.widgets import Page, text_label

_REPORT_MILLISECONDS = 3000


class ProgressPage(Page):
    cancelled = Signal()
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._heading = text_label(scale=1.9, bold=True)
        self._heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar = QProgressBar()
        self._cancel = QPushButton()
        self._cancel.setAutoDefault(True)
        self._cancel.clicked.connect(self.cancelled)
        self.setFocusProxy(self._cancel)
        self._reports = QTimer(self, interval=_REPORT_MILLISECONDS)
        self._reports.timeout.connect(self.report)
        self._reported = 0
        layout = QGridLayout(self)
        layout.setVerticalSpacing(24)
        layout.addWidget(self._heading, 1, 1)
        layout.addWidget(self.bar, 2, 1)
        layout.addWidget(self._cancel, 3, 1, Qt.AlignmentFlag.AlignCenter)
        for row in (0, 4):
            layout.setRowStretch(row, 1)
        for column, stretch in enumerate((1, 2, 1)):
            layout.setColumnStretch(column, stretch)

    def begin(self, name: str) -> None:
        self._heading.setText(tr("Reading {name}", name=name))
        self._cancel.setText(tr("Cancel"))
        # The button has the focus, so its name is what is heard.
        self._cancel.setAccessibleName(tr("Reading {name}. Cancel", name=name))
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setValue(0)
        self._reported = 0
        self._reports.start()

    def report(self) -> None:
        """Only news is said, so that the same number does not talk over all else."""
        if self.bar.value() != self._reported:
            self._reported = self.bar.value()
            self.said.emit(tr("{n} percent", n=self._reported))

    def show_progress(self, done: float) -> None:
        self.bar.setValue(round(100 * done))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._reports.stop()
