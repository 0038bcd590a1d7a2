"""The maps that the symbol network should give for a generated picture."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from diagator.model.diagram import Arrow
from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points, tangents
from diagator.recognition.symbols import channels
from diagator.recognition.symbols.channels import MARGIN, Half, TextUse
from training.generator.outlines import ellipse
from training.generator.painting import crossings
from training.generator.pictures import Picture
from training.generator.scene import ARROWHEADS, MARK_OF, Drawing, Link, rectangle, strip

NOTHING = 0  # classes count from 1, so that padding has none
BLOCK_BAND = 0.33  # of the arrow's width
THINNEST_INTERIOR = 4  # of a fork bar, which an inset would wipe out
SUBPIXEL_BITS = 4
POINT_SIZE = 9
MARK_REACH = 16  # from a line's tip
LINE_ENDS = len(Half)  # a further half-size map, of the places where it matters whether there is a head
LINE = -1  # the full-size map, among the layers of an Unknown
UNKNOWN = 1  # of 255, in any map: nothing is learned there


class Truth(IntEnum):
    """The quarter-size truth. A class is NOTHING where there is none to learn."""

    SHAPE = 0
    DOUBLE = 1
    USE = 2
    SIZE = 3
    UPRIGHT = 4
    HAS_OFFSET = 5
    OFFSET_X = 6
    OFFSET_Y = 7
    ON_LINE = 8
    FLOW_X = 9
    FLOW_Y = 10
    CROSSING = 11
    NODE_WEIGHT = 12  # a small node or a short line matters as much as a large one
    TEXT_WEIGHT = 13
    CONTINUES = 14
    DASHED = 15
    MARK = 16


@dataclass(frozen=True)
class Example:
    pixels: Pixels
    line: Pixels
    half: Pixels
    quarter: NDArray[np.float16]
    sights: Points  # places worth a crop

    def mirrored(self) -> "Example":
        quarter = self.quarter[..., ::-1].copy()
        quarter[[Truth.OFFSET_X, Truth.FLOW_X]] *= -1
        sights = self.sights * [-1, 1] + [self.line.shape[1], 0]
        return Example(self.pixels[:, ::-1], self.line[:, ::-1], self.half[..., ::-1], quarter, sights)


class TargetMaker:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        page, _ = channels.on_light_page(picture.pixels)
        height, width = (-(-side // 4) * 4 for side in page.shape[:2])
        self.pixels = np.asarray(
            cv2.copyMakeBorder(
                page, 0, height - page.shape[0], 0, width - page.shape[1], cv2.BORDER_REPLICATE
            ),
            np.uint8,
        )
        self.line = np.zeros((height, width), np.uint8)
        self.maps = np.zeros((len(Half) + 1, height, width), np.uint8)
        self.quarter = np.zeros((len(Truth), height // 4, width // 4), np.float32)

    def example(self) -> Example:
        scene = self.picture.scene
        self._mark_unknown()
        self._mark_figures()
        self._mark_text()
        self._mark_illustration()
        for link in scene.links:
            self._mark_link(link)
        for lifeline in scene.lifelines:
            self._stroke(Half.LIFELINE, lifeline.path, 3)
        for _, point in crossings(scene.links):
            self._fill_quarter(rectangle(10, 10) + point, {Truth.CROSSING: 1})
        height, width = self.line.shape
        half = np.stack(
            [cv2.resize(full, (width // 2, height // 2), interpolation=cv2.INTER_AREA) for full in self.maps]
        )
        sights = [label.centre for label in scene.labels] + [
            link.path[end] for link in scene.links for end in (0, len(link.path) // 2, -1)
        ]
        sights += [figure.outline[0] + figure.centre for figure in scene.frames + scene.figures]
        sights += [path[-1] for leader in scene.leaders for path in leader.paths]
        sights += [np.array(scene.bounds.centre)]
        return Example(
            self.pixels, self.line, half, self.quarter.astype(np.float16), self._placed(np.array(sights))
        )

    def _placed(self, points: Points) -> Points:
        return self.picture.project(points) + MARGIN

    def _fixed(self, points: Points, shrink: int = 1) -> list[NDArray[np.int32]]:
        return [np.round((self._placed(points) / shrink - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)]

    def _fill_quarter(self, points: Points, values: dict[Truth, float]) -> None:
        fixed = self._fixed(points, 4)
        for channel, value in values.items():
            cv2.fillPoly(self.quarter[channel], fixed, float(value), shift=SUBPIXEL_BITS)

    def _cells(self, path: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and columns of the quarter-size maps."""
        x, y = np.clip(self._placed(path) // 4, 0, np.array(self.quarter.shape[:0:-1]) - 1).astype(np.intp).T
        return y, x

    def _stroke(self, which: int, path: Points, width: int) -> None:
        cv2.polylines(self.maps[which], self._fixed(path), False, 255, width, shift=SUBPIXEL_BITS)

    def _fill(self, which: Half, outline: Points) -> None:
        cv2.fillPoly(self.maps[which], self._fixed(outline), 255, shift=SUBPIXEL_BITS)

    def _mark_unknown(self) -> None:
        for place in self.picture.scene.unknown:
            fixed = self._fixed(place.points)
            for layer in (self.line if which == LINE else self.maps[which] for which in place.layers):
                if place.width:
                    cv2.polylines(layer, fixed, False, UNKNOWN, round(place.width), shift=SUBPIXEL_BITS)
                else:
                    cv2.fillPoly(layer, fixed, UNKNOWN, shift=SUBPIXEL_BITS)

    def _mark_illustration(self) -> None:
        scene = self.picture.scene
        for drawing in scene.artwork:
            self._mark_drawing(drawing, drawing.centre)
        for figure in scene.figures + scene.frames:
            for drawing in figure.drawings:
                self._mark_drawing(drawing, figure.centre + drawing.centre)
            if figure.icon:
                self._fill(Half.ARTWORK, ellipse(*[figure.icon[1]] * 2) + figure.centre + figure.icon[0])
        for path in (path for leader in scene.leaders for path in leader.paths):
            self._stroke(Half.LEADER, path, 3)
            self._fill(Half.TIP, ellipse(POINT_SIZE, POINT_SIZE) + path[-1])

    def _mark_drawing(self, drawing: Drawing, centre: Points) -> None:
        solid = (drawing.pixels[::2, ::2, 3] > 12).view(np.uint8)
        for rim in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            shares = (rim.reshape(-1, 2) + 0.5) / solid.shape[::-1]
            self._fill(Half.ARTWORK, (shares - 0.5) * drawing.size + centre)

    def _mark_figures(self) -> None:
        for frame in self.picture.scene.frames:
            self._stroke(Half.FRAME, np.concatenate([frame.outline, frame.outline[:1]]) + frame.centre, 3)
        for figure in self.picture.scene.figures + self.picture.scene.repeats:
            body = figure.polygon if figure.body is None else shapely.Polygon(figure.body + figure.centre)
            if figure.is_point:
                self._fill(Half.POINT, ellipse(POINT_SIZE, POINT_SIZE) + figure.centre)
            thickness = np.ptp(shapely.get_coordinates(body), axis=0).min()
            # fillPoly covers the pixels of the edge too, which adds half a pixel.
            inset = min(channels.INTERIOR_INSET + 0.5, (thickness - THINNEST_INTERIOR) / 2)
            inner = shapely.get_coordinates(body.buffer(-inset))
            if len(inner):
                self._fill(Half.INTERIOR, inner)
                self._fill_quarter(
                    inner,
                    {
                        Truth.SHAPE: 1 + channels.SHAPES.index(figure.shape),
                        Truth.DOUBLE: figure.doubled,
                        Truth.NODE_WEIGHT: min(3000 / body.area, 8) ** 0.75,
                    },
                )

    def _mark_text(self) -> None:
        for label in self.picture.scene.labels:
            for index, row in enumerate(label.rows):
                outline = strip(max(row.width, 0.45 * row.em) - 1, channels.TEXT_BAND_EMS * row.em - 1)
                band = label.placed(outline + row.offset)
                self._fill(Half.TEXT, band)
                values = {
                    Truth.USE: 1 + label.use,
                    Truth.SIZE: np.log(self.picture.line_of(label, row).em / channels.WORKING_EM),
                    Truth.UPRIGHT: abs(label.angle) > np.pi / 4,
                    Truth.TEXT_WEIGHT: min(40 / max(row.width, 1), 5),
                    Truth.CONTINUES: index > 0,
                }
                if label.use in (TextUse.EDGE, TextUse.CAPTION, TextUse.PART) and label.names is not None:
                    x, y = (label.names - label.placed(row.offset[None])[0]) / channels.OFFSET_UNIT
                    values |= {Truth.HAS_OFFSET: 1, Truth.OFFSET_X: x, Truth.OFFSET_Y: y}
                self._fill_quarter(band, values)

    def _mark_link(self, link: Link) -> None:
        stroke, along = link.stroke, tangents(link.path)
        # The line runs on to each node's interior, through dashes, labels and gaps.
        before = link.path[:1] - 2 * along[:1] * (link.source is not None)
        path = np.concatenate(
            [before, link.path[1:-1:2], link.path[-1:] + 2 * along[-1:] * (not link.ends_on_line)]
        )
        # Nothing marks the very middle of a block arrow, so a band stands for it.
        width = int(np.clip(round(BLOCK_BAND * stroke.pen.width), 2, 10))
        cv2.polylines(self.line, self._fixed(path), False, 255, width, cv2.LINE_AA, SUBPIXEL_BITS)
        for stretch in (link.path[1:5], link.path[-5:-1]):
            self._stroke(LINE_ENDS, stretch, 2)
        headed = link.path[: len(link.path) * 3 // 5] if stroke.head_midway else link.path
        for end, towards, gap in (
            (stroke.head, headed, stroke.gaps[1]),
            (stroke.tail, link.path[::-1], stroke.gaps[0]),
        ):
            if end in ARROWHEADS:
                stretch = towards[-round(gap + np.clip(stroke.head_length * 0.8, 5, 5 + 2 * width)) :]
                self._stroke(Half.HEAD, stretch[:-1], width + 2)
            reach = min(round(gap) + MARK_REACH, len(towards) // 2)
            self.quarter[Truth.MARK, *self._cells(towards[-reach:])] = 1 + channels.MARKS.index(
                MARK_OF.get(end or "")
            )
        flows = (
            stroke.arrow == Arrow.FORWARD or link.ends_on_line or (link.in_bus and stroke.arrow == Arrow.NONE)
        )
        y, x = self._cells(link.path)
        self.quarter[Truth.DASHED, y, x] = bool(stroke.pen.dashes)
        self.quarter[Truth.ON_LINE, y, x] = 1
        self.quarter[Truth.FLOW_X, y, x], self.quarter[Truth.FLOW_Y, y, x] = (along * flows).T
