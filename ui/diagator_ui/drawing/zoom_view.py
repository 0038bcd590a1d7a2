"""A view of a picture that fits its window until the user zooms."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from diagator.model.geometry import Box, Point

_LARGEST_FIT = 1.6
_ZOOMS = (0.01, 12.0)
_WHEEL_STEP = 1.0015


def rect_of(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def box_between(one: Point, other: Point) -> Box:
    return Box.around([Box(*one, *one), Box(*other, *other)]).rounded()


class ZoomView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setBackgroundBrush(QColor(128, 132, 140, 56))
        self._fitting = True

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def point_at(self, position: QPointF) -> Point:
        place = self.viewportTransform().inverted()[0].map(position)
        return place.x(), place.y()

    def fit(self) -> None:
        self._fitting = True
        self._set_zoom(min(self._zoom_for(self.sceneRect()), _LARGEST_FIT))

    def zoom_by(self, factor: float) -> None:
        self._fitting = False
        self._set_zoom(self.zoom * factor)

    def close_in_on(self, box: Box, largest: float) -> None:
        self._fitting = False
        self._set_zoom(min(self._zoom_for(rect_of(box)), largest))
        self.centerOn(*box.centre)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitting:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.zoom_by(_WHEEL_STEP ** event.angleDelta().y())
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)

    def _zoom_for(self, area: QRectF) -> float:
        room = self.maximumViewportSize()
        return min((room.width() - 4) / max(area.width(), 1), (room.height() - 4) / max(area.height(), 1))

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, _ZOOMS[0]), _ZOOMS[1])
        self.setTransform(QTransform.fromScale(zoom, zoom))
