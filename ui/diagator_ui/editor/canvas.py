"""The picture with the graph over it, edited with the mouse or nudged with the arrow keys."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen

from diagator.editing import nodes, sequences
from diagator.editing.items import (
    EdgeItem,
    FragmentItem,
    Item,
    NodeItem,
    box_of,
    line_of,
    message_line,
)
from diagator.editing.runner_up import MissingEdge, OtherEnds, OtherOwner, runner_up_of
from diagator.model.diagram import Diagram, Edge, Kind, Shape
from diagator.model.geometry import Box, Point
from diagator_ui.common.language import tr
from diagator_ui.drawing import marks
from diagator_ui.drawing.outlines import outline, polyline
from diagator_ui.drawing.overlay import Overlay
from diagator_ui.drawing.tips import heads_of
from diagator_ui.drawing.zoom_view import ZoomView, rect_of
from diagator_ui.editor.drags import Drag
from diagator_ui.editor.edits import Edits
from diagator_ui.editor.pointing import Grip, HandleUse, grips_of, item_at

_REACH = 7  # on the screen, as are the next five
_GRIP_RADIUS = 5
_GRIP_OFFSET = 12
_LEAST_DRAG = 6
_SUGGESTED_HEAD = 16
_CLOSE_TEXT_HEIGHT = 38
_LONG_STRIDE = 8  # steps
_BADGE_OFFSET = QPointF(13, -9)  # clear of the grips and of the line
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class Canvas(ZoomView):
    double_clicked = Signal()
    finished = Signal()  # by Esc

    def __init__(self, edits: Edits) -> None:
        super().__init__()
        self._edits, self._session = edits, edits.session
        self._overlay = Overlay(self.scene())
        self._shown = self._session.diagram
        self._hovered: Item | None = None
        self._drag: Drag | None = None
        self._dragged_to: Point | None = None
        self._moves_point = False
        self._set_keys_to(point=False)
        self.setAcceptDrops(False)  # so that the window gets a dropped file
        self.setMouseTracking(True)
        self._session.opened.connect(self._open)
        self._session.changed.connect(self._refresh)
        self._session.selected.connect(self._reveal)
        self._open()

    def move_by_keys(self, point: bool) -> None:
        """The arrow keys move the selected node or its point, which it is given if it has none."""
        node_id = self._edits.node_ids[0]
        if point and not self._session.diagram.by_id[node_id].point:
            pointed = nodes.set_point(self._shown, node_id, nodes.first_point(self._shown, node_id))
            self._session.apply(tr("Move its point"), pointed, gesture="point")
        self._set_keys_to(point)
        self.setFocus()

    def _set_keys_to(self, point: bool) -> None:
        self._moves_point = point
        self.setAccessibleName(
            tr("Picture. The arrow keys move the point; with Shift, further. Esc ends it.")
            if point
            else tr("Picture. The arrow keys move the selected node; with Shift, they resize it.")
        )

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.ActiveWindowFocusReason:
            self._set_keys_to(point=False)

    def toggle_tags(self) -> None:
        self._overlay.toggle_tags(self._shown)

    def close_in(self) -> None:
        """Zooms to the selected item, with enough around it to judge it by."""
        item, unit = self._session.current, self._overlay.text_height
        if item and (box := self._box_of(item)):
            suggested = self._suggestion()
            box = Box.around([box, *(Box(*point, *point) for point in suggested.path)]) if suggested else box
            self.close_in_on(box.padded(4 * unit), _CLOSE_TEXT_HEIGHT / unit)

    def _box_of(self, item: Item) -> Box | None:
        """With a node's point, or round a fragment's messages."""
        area = self._path_of(item).boundingRect()
        return None if area.isNull() else Box(area.left(), area.top(), area.right(), area.bottom())

    def _suggestion(self) -> Edge | None:
        """The line that the runner-up of the selected item would draw, or give its label to."""
        diagram, item = self._session.diagram, self._session.current
        match runner_up_of(diagram, item):
            case OtherEnds(link) | MissingEdge(link):
                edge = Edge(link.source, link.target, arrow=link.arrow)
            case OtherOwner(index):
                edge = diagram.edges[index]
            case _:
                return None
        source, target = diagram.by_id[edge.source].box, diagram.by_id[edge.target].box
        box = item and box_of(diagram, item)
        if diagram.kind is Kind.SEQUENCE and edge.order is None and source and target and box:
            return replace(edge, path=message_line(source, target, box.centre[1]))
        return replace(edge, path=line_of(diagram, edge))

    def _open(self) -> None:
        self._shown = self._session.diagram
        self._overlay.start(self._shown)
        self._refresh()
        self.fit()

    def _refresh(self) -> None:
        self._hovered = self._drag = self._dragged_to = None
        if self._session.diagram.picture != self._shown.picture:
            self._open()
            return
        self._show(self._session.diagram)
        self._overlay.fit_page(self._shown)
        self._reveal()

    def _show(self, diagram: Diagram) -> None:
        if diagram is not self._shown:
            self._shown = diagram
            self._overlay.show(diagram)
        self._highlight()

    def _highlight(self) -> None:
        target = self._drag.target(self._dragged_to) if self._drag and self._dragged_to else None
        path = QPainterPath()
        for item in filter(None, (*self._session.selection, target)):
            path.addPath(self._path_of(item))
        self._overlay.highlight(path)
        self.viewport().update()

    def _reveal(self) -> None:
        item = self._session.current
        box = item and box_of(self._shown, item)
        if self._moves_point and isinstance(item, NodeItem) and (point := self._shown.by_id[item.id].point):
            box = Box(*point, *point)
        seen = self.mapToScene(self.viewport().rect()).boundingRect()
        if box and not self._drag and not seen.contains(rect_of(box).center()):
            self.ensureVisible(rect_of(box))
        self._highlight()

    def _grips(self) -> list[Grip]:
        return grips_of(self._shown, self._session.current, self._hovered, _GRIP_OFFSET / self.zoom)

    def _grip_at(self, point: Point) -> Grip | None:
        return next((g for g in self._grips() if math.dist(g.place, point) * self.zoom <= _REACH), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, reach = self.point_at(event.position()), _REACH / self.zoom
        self._set_keys_to(point=False)
        self._hover(point)
        grip, item = self._grip_at(point), item_at(self._shown, point, reach)
        selection = self._session.selection
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            if item:
                self._session.select(
                    *(other for other in selection if other != item), *[item] * (item not in selection)
                )
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = Drag(self._edits, point, reach, grip, item)
        if item and not grip and item not in selection:
            self._session.select(item)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)  # zooming with the wheel needs the pointer's place
        point = self.point_at(event.position())
        if self._drag is None:
            self._hover(point)
        elif self._dragged_to or math.dist(point, self._drag.start) * self.zoom >= _LEAST_DRAG:
            self._dragged_to = point
            self._show(self._drag.preview(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, moved = self._drag, self._dragged_to
        self._end_drag()
        if drag and moved:
            drag.finish(self.point_at(event.position()))
        elif drag:
            self._session.select(*filter(None, [drag.grip.item if drag.grip else drag.item]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if item := item_at(self._shown, self.point_at(event.position()), _REACH / self.zoom):
            self._session.select(item)
            self.double_clicked.emit()

    def _end_drag(self) -> None:
        self._drag = self._dragged_to = None
        self._show(self._session.diagram)

    def _hover(self, point: Point) -> None:
        grip = self._grip_at(point)
        hovered = grip.item if grip else item_at(self._shown, point, _REACH / self.zoom)
        cursor = Qt.CursorShape.ArrowCursor if hovered else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if grip else cursor)
        if hovered != self._hovered:
            self._hovered = hovered
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = next((step for key, step in _STEPS.items() if key == event.key()), None)
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._end_drag()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        elif step and self._edits.node_ids:
            across, down = (round(part * self._overlay.text_height / 3) for part in step)
            if self._moves_point:
                stride = _LONG_STRIDE if shifted else 1
                self._edits.nudge_point(stride * across, stride * down)
            else:
                self._edits.nudge(across, down, resize=shifted)
        else:
            super().keyPressEvent(event)

    def drawForeground(self, painter: QPainter, area: QRectF | QRect) -> None:
        """In the screen's pixels, so that the marks keep their size at any zoom."""
        to_screen = painter.worldTransform()
        painter.resetTransform()
        drag, point = self._drag, self._dragged_to
        if drag and point and (band := drag.band(point)):
            painter.strokePath(to_screen.map(band), QPen(marks.NODE, 2, Qt.PenStyle.DashLine))
        if not drag and (suggested := self._suggestion()) and suggested.path:
            line = [to_screen.map(QPointF(*point)) for point in suggested.path]
            _paint_suggestion(painter, replace(suggested, path=tuple((at.x(), at.y()) for at in line)))
        for grip in self._grips():
            _paint_grip(painter, grip.use, to_screen.map(QPointF(*grip.place)))
        for badge in filter(QRectF(area).contains, self._overlay.badges):
            marks.paint_doubt_badge(painter, to_screen.map(badge) + _BADGE_OFFSET)
        if self.hasFocus():
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(self.palette().highlight().color(), 2))
            painter.drawRect(self.viewport().rect().adjusted(1, 1, -1, -1))

    def _path_of(self, item: Item) -> QPainterPath:
        if isinstance(item, EdgeItem):
            return polyline(line_of(self._shown, self._shown.edges[item.index]))
        path, box = QPainterPath(), box_of(self._shown, item)
        if isinstance(item, FragmentItem):
            order = sequences.in_time(self._shown)
            for place in sequences.spans(self._shown)[item.index]:
                path.addPath(self._path_of(EdgeItem(order[place])))
        elif box:
            node = self._shown.by_id[item.id] if isinstance(item, NodeItem) else None
            path = outline(node.shape if node else Shape.RECTANGLE, box)
            if node and node.point:
                path.addPath(polyline([box.edge_towards(node.point), node.point]))
        return path


def _paint_suggestion(painter: QPainter, edge: Edge) -> None:
    painter.strokePath(polyline(edge.path), QPen(marks.SUGGESTED, 3, Qt.PenStyle.DotLine))
    for head in heads_of(edge, _SUGGESTED_HEAD):
        painter.fillPath(head, marks.SUGGESTED)


def _paint_grip(painter: QPainter, use: HandleUse, centre: QPointF) -> None:
    painter.setPen(QPen(marks.NODE if use is HandleUse.RESIZE else marks.EDGE, 2))
    painter.setBrush(QColor("white"))
    if use is HandleUse.RESIZE:
        painter.drawRect(QRectF(centre.x() - 4, centre.y() - 4, 8, 8))
    else:
        painter.drawEllipse(centre, _GRIP_RADIUS, _GRIP_RADIUS)
