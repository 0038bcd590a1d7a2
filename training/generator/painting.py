"""Paints a scene with Qt."""

from itertools import combinations
from random import Random

import cv2
import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
)

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points, evenly, tangents, unit
from diagator.recognition.text.strips import MIDDLE_EMS
from training.generator.outlines import ellipse, rounded
from training.generator.pictograms import paint_pictogram
from training.generator.scene import Colour, Drawing, Figure, Finish, Label, Link, Pen, Scene, Stroke
from training.generator.style import WHITE, is_dark

# Line ends with their tip at the origin, one long and one wide, and whether each is solid, hollow or open.
ENDS: dict[str, tuple[str, list[tuple[float, float]]]] = {
    "triangle": ("solid", [(0, 0), (-1, 0.5), (-1, -0.5), (0, 0)]),
    "notched": ("solid", [(0, 0), (-1, 0.5), (-0.75, 0), (-1, -0.5), (0, 0)]),
    "half": ("solid", [(0, 0), (-1, 0.6), (-1, 0), (0, 0)]),
    "hollow": ("hollow", [(0, 0), (-1, 0.5), (-1, -0.5), (0, 0)]),
    "open": ("open", [(-1, 0.5), (0, 0), (-1, -0.5)]),
    "barbed": ("open", [(-1, 0.5), (-0.7, 0.2), (0, 0), (-0.7, -0.2), (-1, -0.5)]),
    "diamond": ("solid", [(0, 0), (-0.7, 0.45), (-1.4, 0), (-0.7, -0.45), (0, 0)]),
    "hollow-diamond": ("hollow", [(0, 0), (-0.7, 0.45), (-1.4, 0), (-0.7, -0.45), (0, 0)]),
    "crow": ("open", [(0, 0.5), (-0.9, 0), (0, -0.5), (-0.9, 0), (-0.9, 0.5), (-0.9, -0.5)]),
    "bars": ("open", [(-0.5, 0.5), (-0.5, -0.5), (-0.5, 0), (-0.9, 0), (-0.9, 0.5), (-0.9, -0.5)]),
    "foot": ("open", [(0, 0.5), (-0.9, 0), (0, -0.5)]),
    "bar": ("open", [(-0.5, 0.5), (-0.5, -0.5)]),
    "tee": ("open", [(0, 0.5), (0, -0.5)]),
    "stop": ("open", [(-0.35, 0.38), (-0.35, -0.38)]),
    "claw": ("open", [(-0.95 * np.cos(turn), 0.5 * np.sin(turn)) for turn in np.linspace(-1.57, 1.57, 9)]),
    "dot": ("solid", [(x - 0.35, y) for x, y in ellipse(0.7, 0.7)[::4]]),
    "ring": ("hollow", [(x - 0.35, y) for x, y in ellipse(0.7, 0.7)[::4]]),
}


def polygon(points: Points) -> QPolygonF:
    few = cv2.approxPolyDP(points.astype(np.float32), 0.12, False)[:, 0] if len(points) > 60 else points
    few = np.concatenate([few, points[-1:]]) if (np.abs(few[-1] - points[-1]) > 0.01).any() else few
    return QPolygonF([QPointF(x, y) for x, y in few.tolist()])


def crossings(links: list[Link]) -> list[tuple[Link, Points]]:
    """Where two links cross without joining, with the later of the two."""
    lines = {link: shapely.LineString(link.path).simplify(0.5, preserve_topology=False) for link in links}
    found = []
    for first, second in combinations(links, 2):
        shared_end = min(np.hypot(*(first.path[end] - second.path[end])) for end in (0, -1)) < 3
        if not shared_end and lines[first].intersects(lines[second]):
            for point in shapely.get_coordinates(lines[first].intersection(lines[second]))[:4]:
                ends = np.concatenate([first.path[[0, -1]], second.path[[0, -1]]])
                if np.hypot(*(ends - point).T).min() > 5:
                    found.append((second, point))
    return found


class Canvas:
    def __init__(self, rng: Random, scene: Scene, view: Box, zoom: float) -> None:
        self.rng, self.scene, self.zoom = rng, scene, zoom
        self.image = QImage(round(view.width * zoom), round(view.height * zoom), QImage.Format.Format_RGB32)
        self.image.fill(QColor(*scene.page))
        self.painter = QPainter(self.image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, rng.random() < 0.94 or zoom < 1)
        self.painter.scale(zoom, zoom)
        self.painter.translate(-view.left, -view.top)
        self.view = view
        self.shading = rng.choice(["down", "down", "up", "across", "round"])

    def paint(self) -> Pixels:
        scene = self.scene
        if self.rng.random() < 0.03:  # an editor's grid, behind everything
            self._squares(self.rng.uniform(0.78, 0.95))
        for points, finish in scene.scenery:
            self._draw(points, finish)
        for drawing in scene.artwork:
            self._drawing(drawing, drawing.centre)
        for frame in scene.frames:
            self._figure(frame)
        for lifeline in scene.lifelines:
            self._draw(lifeline.path, Finish(lifeline.pen, None, lifeline.pen.colour))
            for points, finish in lifeline.bars:
                self._draw(points, finish)
        for figure in scene.repeats:
            self._shadow(figure)
            self._figure(figure)
        for figure in scene.figures:
            self._shadow(figure)
        if scene.figures and (shadow := scene.figures[0].finish.shadow) and self.rng.random() < 0.5:
            for link in scene.links:
                self._shadow_of_line(link, *shadow)
        hops = crossings(scene.links) if scene.hops else []
        over = [link for link in scene.links if link.stroke.overshoot or link.stroke.is_on_top]
        under = [link for link in scene.links if link not in over]
        items: list[Link | Figure] = [*under, *scene.figures, *over]
        for item in items:
            if isinstance(item, Figure):
                self._figure(item)
            else:
                self._line(item.path, item.stroke, [point for owner, point in hops if owner is item])
        for leader in scene.leaders:
            for path in leader.paths:
                if leader.halo:
                    self._draw(path, Finish(Pen(WHITE, leader.stroke.pen.width + 1.6), None, WHITE))
                self._line(path, leader.stroke, [])
        for label in scene.labels:
            self._label(label)
        if scene.on_squared_paper:
            self.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
            self._squares(self.rng.uniform(0.55, 0.9))
        if scene.watermark:
            self.painter.setOpacity(self.rng.uniform(0.06, 0.2))
            self._label(scene.watermark)
        self.painter.end()
        bgra = np.array(self.image.constBits()).reshape(self.image.height(), self.image.width(), 4)
        return np.asarray(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB))

    def _squares(self, shade: float) -> None:
        step, view = self.scene.em * self.rng.uniform(0.7, 2), self.view
        self.painter.setPen(
            QPen(QColor(*(round(128 + (part - 128) * (2 * shade - 1)) for part in self.scene.page)), 0.8)
        )
        for x in np.arange(view.left, view.right, step):
            self.painter.drawLine(QPointF(x, view.top), QPointF(x, view.bottom))
        for y in np.arange(view.top, view.bottom, step):
            self.painter.drawLine(QPointF(view.left, y), QPointF(view.right, y))

    def _draw(self, points: Points, finish: Finish) -> None:
        shape = self._wobbled(points)
        if finish.fill and self.scene.sketched and not is_dark(finish.fill) and finish.pen:
            self._hatch(shape, finish.fill)
        elif finish.fill:
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(self._brush(shape.boundingRect(), finish.fill, finish.gradient))
            self.painter.drawPolygon(shape)
        if finish.pen:
            pen = QPen(QColor(*finish.pen.colour), finish.pen.width)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            if finish.pen.dashes:
                pen.setDashPattern([length / finish.pen.width for length in finish.pen.dashes])
            self.painter.setPen(pen)
            self.painter.drawPolyline(shape)
            if self.scene.sketched and not finish.pen.dashes:
                self.painter.drawPolyline(self._wobbled(points))

    def _wobbled(self, points: Points) -> QPolygonF:
        if self.scene.wobble:
            points = evenly(points)
            phases = np.array([self.rng.uniform(0, 6) for _ in range(2)])
            points = points + self.scene.wobble * np.sin(
                np.arange(len(points))[:, None] / [self.rng.uniform(9, 25), 17] + phases
            )
        return polygon(points)

    def _brush(self, area: QRectF, fill: Colour, light: Colour | None) -> QBrush:
        if not light:
            return QBrush(QColor(*fill))
        gradient = {
            "down": QLinearGradient(area.topLeft(), area.bottomLeft()),
            "up": QLinearGradient(area.bottomLeft(), area.topLeft()),
            "across": QLinearGradient(area.topLeft(), area.topRight()),
            "round": QRadialGradient(area.center(), max(area.width(), area.height()) / 2),
        }[self.shading]
        gradient.setStops([(0.0, QColor(*light)), (1.0, QColor(*fill))])
        return QBrush(gradient)

    def _hatch(self, shape: QPolygonF, colour: Colour) -> None:
        area, inside = shape.boundingRect(), QPainterPath()
        inside.addPolygon(shape)
        self.painter.save()
        self.painter.setClipPath(inside)
        self.painter.setPen(QPen(QColor(*colour).darker(112), self.scene.wobble + 0.3))
        for x in np.arange(area.left() - area.height(), area.right(), 0.5 * self.scene.em):
            self.painter.drawLine(QPointF(x, area.bottom()), QPointF(x + area.height(), area.top()))
        self.painter.restore()

    def _shadow(self, figure: Figure) -> None:
        if figure.finish.shadow and figure.outlined:
            offset, blur = figure.finish.shadow
            spreads = np.linspace(-blur, blur, 1 + round(blur))
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(QColor(0, 0, 0, 80 // len(spreads)))
            for spread in spreads:
                self.painter.drawPolygon(
                    polygon(figure.outline * (1 + 2 * spread / figure.size) + figure.centre + offset)
                )

    def _shadow_of_line(self, link: Link, offset: float, blur: float) -> None:
        self.painter.setPen(QPen(QColor(0, 0, 0, round(60 / (1 + blur))), link.stroke.pen.width + 2 * blur))
        self.painter.drawPolyline(polygon(link.path + offset))

    def _figure(self, figure: Figure) -> None:
        if figure.outlined:
            self._draw(np.concatenate([figure.outline, figure.outline[:1]]) + figure.centre, figure.finish)
        for points, finish in figure.details:
            self._draw(points + figure.centre, finish)
        if figure.icon:
            paint_pictogram(self.painter, self.rng, figure.centre + figure.icon[0], figure.icon[1])
        for drawing in figure.drawings:
            self._drawing(drawing, figure.centre + drawing.centre)

    def _drawing(self, drawing: Drawing, centre: Points) -> None:
        width, height = np.maximum(drawing.size * self.zoom, 1).astype(int).tolist()
        smaller = width < drawing.pixels.shape[1]
        pixels = cv2.resize(
            drawing.pixels, (width, height), None, 0, 0, cv2.INTER_AREA if smaller else cv2.INTER_CUBIC
        )
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
        self.painter.drawImage(QRectF(*(centre - drawing.size / 2), *drawing.size), image)

    def _line(self, path: Points, stroke: Stroke, hops: list[Points]) -> None:
        path = path[round(stroke.gaps[0]) : len(path) - round(stroke.gaps[1])]
        if stroke.overshoot:
            first, last = tangents(path)[[0, -1]] * stroke.overshoot
            path = evenly(np.vstack([path[0] - first, path, path[-1] + last]))
        for hop in hops:
            lift = np.sqrt(np.maximum((0.4 * self.scene.em) ** 2 - ((path - hop) ** 2).sum(axis=1), 0))
            path = path - lift[:, None] * np.abs(tangents(path)[:, ::-1])
        ends = [
            (stroke.head, path[: len(path) * 3 // 5] if stroke.head_midway else path),
            (stroke.tail, path[::-1]),
        ]
        # A thick line would blunt the tip, so it stops inside the head.
        back, front = (
            round(min(1.5 * stroke.pen.width, 0.7 * stroke.head_length))
            if end in ("triangle", "notched")
            else 0
            for end in (stroke.tail, stroke.head)
        )
        if stroke.block:
            self._block_arrow(path, stroke, stroke.block)
            return
        self._draw(path[back : max(len(path) - front, back + 2)], Finish(stroke.pen, None, stroke.pen.colour))
        for end, towards in ends:
            for index, part in enumerate(end.split("+") if end else ()):
                self._end(
                    part,
                    towards[
                        : max(
                            len(towards)
                            - round(
                                stroke.stack * index * stroke.head_length * (0.5 if end == "stop+stop" else 1)
                            ),
                            2,
                        )
                    ],
                    stroke,
                )

    def _end(self, end: str, towards: Points, stroke: Stroke) -> None:
        body = ENDS[end][0]
        fill: Colour | None = {"solid": stroke.pen.colour, "hollow": self.scene.page}.get(body)
        pen = Pen(stroke.pen.colour, min(stroke.pen.width, 0.8) if body == "solid" else stroke.pen.width)
        self._draw(_end_points(end, towards, stroke), Finish(pen, fill, pen.colour))

    def _block_arrow(self, path: Points, stroke: Stroke, finish: Finish) -> None:
        heads = [
            towards for end, towards in ((stroke.head, path), (stroke.tail, path[::-1])) if end == "triangle"
        ]
        back, front = (
            round(stroke.head_length) - 1 if end == "triangle" else 0 for end in (stroke.tail, stroke.head)
        )
        shaft = shapely.LineString(path[back : max(len(path) - front, back + 2)]).simplify(0.2)
        parts = [shaft.buffer(stroke.pen.width / 2, cap_style="flat", join_style="mitre")]
        if stroke.taper < 1 and len(heads) == 1:
            spine = evenly(shapely.get_coordinates(shaft))
            widths = np.linspace(stroke.taper, 1, len(spine))[:, None] * stroke.pen.width / 2
            sideways = tangents(spine, 6)[:, ::-1] * [-1, 1] * widths
            parts = [shapely.Polygon(np.concatenate([spine + sideways, (spine - sideways)[::-1]])).buffer(0)]
        parts += [shapely.Polygon(_end_points("triangle", towards, stroke)) for towards in heads]
        for part in shapely.get_parts(shapely.union_all(parts)):
            self._draw(shapely.get_coordinates(part.exterior), finish)

    def _label(self, label: Label) -> None:
        painter = self.painter
        painter.save()
        painter.translate(*label.centre)
        painter.rotate(float(np.degrees(label.angle)))
        if label.plate:
            painter.setOpacity(
                1 if label.plate.finish.fill == self.scene.page else self.rng.choice([1, 0.85])
            )
            width, height = label.size + label.plate.margin
            outline = rounded(width, height, label.plate.radius)
            self._draw(np.concatenate([outline, outline[:1]]), label.plate.finish)
            painter.setOpacity(1)
        if label.is_fraction:
            bar = np.array([[-1, 0], [1, 0]]) * (label.size[0] / 2 + 1)
            self._draw(bar, Finish(Pen(label.colour, self.scene.em / 16), None, label.colour))
        painter.setPen(QColor(*label.colour))
        for row in label.rows:
            font = row.face.font(row.em)
            painter.setFont(font)
            left = row.offset[0] - row.width / 2 - QFontMetricsF(font).tightBoundingRect(row.text).left()
            baseline = row.offset[1] + MIDDLE_EMS * row.em
            if label.bend:
                self._bent_text(row.text, left, baseline, label.bend)
            else:
                painter.drawText(QPointF(left, baseline), row.text)
        painter.restore()

    def _bent_text(self, text: str, left: float, baseline: float, bend: float) -> None:
        painter, metrics = self.painter, QFontMetricsF(self.painter.font())
        for index, letter in enumerate(text):
            half = metrics.horizontalAdvance(letter) / 2
            painter.save()
            painter.translate(0, 1 / bend)
            painter.rotate(float(np.degrees((left + metrics.horizontalAdvance(text[:index]) + half) * bend)))
            painter.drawText(QPointF(-half, baseline - 1 / bend), letter)
            painter.restore()


def _end_points(end: str, path: Points, stroke: Stroke) -> Points:
    along = unit(path[-1] - path[max(len(path) - 1 - round(stroke.head_length), 0)])
    axes = np.array([along * stroke.head_length, along[::-1] * [-1, 1] * stroke.head_width])
    return np.asarray(np.array(ENDS[end][1]) @ axes + path[-1])
