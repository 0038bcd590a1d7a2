"""Small parts that the window's pages share. Colours and sizes all come from the system's own."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont, QFontInfo, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from diagator_ui.common.language import tr

ModelIndex = QModelIndex | QPersistentModelIndex


class Page(QWidget):
    def menus(self) -> list[QMenu]:
        """Shown only while this is the current page."""
        return []


def application() -> QApplication:
    running = QApplication.instance()
    assert isinstance(running, QApplication)
    return running


def scaled_font(scale: float, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale)
    font.setBold(bold)
    return font


def text_label(text: str = "", scale: float = 1, bold: bool = False) -> QLabel:
    """Its text is never taken for markup."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setFont(scaled_font(scale, bold))
    return label


def fill(widget: QWidget, background: QPalette.ColorRole, foreground: QPalette.ColorRole) -> None:
    widget.setAutoFillBackground(True)
    widget.setBackgroundRole(background)
    widget.setForegroundRole(foreground)


def rule(shape: QFrame.Shape = QFrame.Shape.HLine) -> QFrame:
    line = QFrame()
    line.setFrameShape(shape)
    line.setForegroundRole(QPalette.ColorRole.Mid)
    return line


class Preview(QLabel):
    """A picture that fits its frame, or words in its place."""

    def __init__(self) -> None:
        super().__init__()
        self._picture = QPixmap()
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFont(scaled_font(1.3))
        fill(self, QPalette.ColorRole.Base, QPalette.ColorRole.Text)

    def show_picture(self, picture: QPixmap) -> None:
        self._picture = picture
        if not picture.isNull():
            room = (self.size() * 0.9).boundedTo(picture.size()) * self.devicePixelRatio()
            picture = picture.scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(self.devicePixelRatio())
            self.setPixmap(picture)

    def show_words(self, words: str) -> None:
        self._picture = QPixmap()
        self.clear()
        self.setText(words)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_picture(self._picture)
        super().resizeEvent(event)


class Banner(QFrame):
    """Shows what is wrong until it is mended or dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: dict[str, str] = {}
        self.label = text_label(scale=1.15, bold=True)
        self._dismiss = QPushButton()
        self._dismiss.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._dismiss.clicked.connect(self._clear)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        fill(self, QPalette.ColorRole.ToolTipBase, QPalette.ColorRole.ToolTipText)
        self.label.setForegroundRole(QPalette.ColorRole.ToolTipText)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(20, 8, 20, 8)
        layout.addWidget(self.label, 1)
        layout.addWidget(self._dismiss)
        self.hide()

    def set_message(self, topic: str, message: str) -> None:
        self._messages[topic] = message
        self.label.setText("\n".join(filter(None, self._messages.values())))
        self._dismiss.setText(tr("Dismiss"))
        self.setVisible(bool(self.label.text()))

    def withdraw(self, topic: str) -> bool:
        was_shown = bool(self._messages.get(topic))
        self.set_message(topic, "")
        return was_shown

    def show_trouble(self, message: str, holds: bool) -> None:
        self.set_message(message, tr(message) if holds else "")

    def _clear(self) -> None:
        self._messages.clear()
        self.hide()
