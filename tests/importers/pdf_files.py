"""Writes a worksheet of prose, a vector figure, a table and a bitmap figure."""

from PySide6.QtCore import QMarginsF, QPoint, QRect, Qt
from PySide6.QtGui import QFont, QImage, QPageSize, QPainter, QPdfWriter

PROSE = "Follow each arrow from the first step, and write down all that you pass on the way. " * 3
CAPTIONS = ["Figure 1. Making tea", "รูปที่ 2 การนับถอยหลัง"]


def write_worksheet(path, picture):
    writer = QPdfWriter(str(path))
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72)
    painter = QPainter(writer)
    painter.setFont(QFont("Loma", 11))

    def write(text, *place, flags=Qt.AlignmentFlag.AlignCenter):
        painter.drawText(QRect(*place), flags | Qt.TextFlag.TextWordWrap, text)

    write(PROSE, 60, 50, 470, 70, flags=Qt.AlignmentFlag.AlignLeft)
    for row, label in enumerate(["Boil water", "Add tea", "Pour"]):
        top = 140 + 80 * row
        painter.drawRect(240, top, 110, 36)
        write(label, 240, top, 110, 36)
        if row:
            painter.drawLine(295, top - 44, 295, top)
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon([QPoint(295, top), QPoint(291, top - 10), QPoint(299, top - 10)])
            painter.setBrush(Qt.BrushStyle.NoBrush)
    write(CAPTIONS[0], 60, 345, 470, 20)
    write(PROSE, 60, 385, 470, 70, flags=Qt.AlignmentFlag.AlignLeft)
    for cell in range(12):
        place = 150 + 100 * (cell % 3), 480 + 24 * (cell // 3), 100, 24
        painter.drawRect(*place)
        write(f"Week {cell}", *place)
    writer.newPage()
    image = QImage(str(picture))
    painter.drawImage(QRect(150, 80, 400 * image.width() // image.height(), 400), image)
    write(CAPTIONS[1], 60, 490, 470, 24)
    writer.newPage()
    write(PROSE, 60, 50, 470, 70, flags=Qt.AlignmentFlag.AlignLeft)
    painter.end()
    return path
