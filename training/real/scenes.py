"""A real picture's scene, for the symbol network to learn from as it does from a generated one.

A true graph has boxes and words but no pixels. The outlines are taken from the ink in each box, and the lines
and text from what today's network saw where the truth bears it out. The rest is marked as unknown.
"""

from collections import Counter

import cv2
import numpy as np
import shapely

from diagator.model.diagram import Arrow, Edge, Kind, LineStyle, Node, Shape
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import find_pieces
from diagator.recognition.assembly.links import FARTHEST, find_links
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import LIKELY, answered
from diagator.recognition.findings import Findings
from diagator.recognition.paths import Points, evenly, unit
from diagator.recognition.symbols.branches import ARM, Along, Branch
from diagator.recognition.symbols.channels import MARGIN, WORKING_EM, Half, Quarter, TextUse
from diagator.recognition.symbols.network import Maps, at, sigmoid
from diagator.recognition.symbols.nodes import LARGEST_POINT, Symbol
from diagator.recognition.symbols.regions import regions_of
from diagator.recognition.text.phrases import box_of
from training.generator.outlines import OUTLINES, ellipse, rounded
from training.generator.pictures import Picture
from training.generator.scene import (
    MARK_OF,
    Figure,
    Finish,
    Label,
    Leader,
    Link,
    Pen,
    Scene,
    Stroke,
    Unknown,
)
from training.generator.style import BLACK, WHITE
from training.oracle import LEAST_AGREEMENT, Oracle
from training.real.text import add_text
from training.targets import BLOCK_BAND, LINE
from training.truths import Truth

EDGE_CONTRAST = 14  # of 255, which a pale fill reaches and JPEG's noise seldom does
SLACK = 7  # the width of the band round an outline or a line in which it may really lie
HEAD_LENGTH = 10
LINES = (LINE, Half.HEAD, Half.LEADER, Half.TIP)
END_OF = {mark: end for end, mark in MARK_OF.items()}
UNPAINTED = Finish(None, None, BLACK)


class SceneMaker:
    """Every place is in working pixels."""

    def __init__(self, maps: Maps, found: Findings, truth: Truth) -> None:
        self.maps, self.found, self.truth = maps, found, truth
        self.oracle, self.scene = Oracle(found, truth), Scene(WORKING_EM, WHITE)
        gradient = cv2.morphologyEx(maps.page, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self.ink = (gradient.max(axis=2) > EDGE_CONTRAST).view(np.uint8)
        depths = cv2.distanceTransform((maps.line > LIKELY).view(np.uint8), cv2.DIST_L2, 3)
        self.widths = np.asarray(2 * depths - 2, np.float32)
        self._is_labelled_drawing = truth.kind == Kind.ILLUSTRATION and not truth.is_partial
        self.figures: dict[str, Figure] = {}
        self.ways: dict[int, Route] = {}

    def picture(self) -> Picture | None:
        """None where too little of the truth is found in the picture to trust it."""
        edges, scene = self.truth.edges, self.scene
        if not all(edge.path for edge in edges):
            reaches = answered(find_links(answered(find_pieces(self.found)))).reaches
            self.ways = self.oracle.true_ways({stop: reach.gap for stop, reach in reaches.items()})
        paths = {number: way.path for number, way in self.ways.items()}
        paths |= {
            number: evenly(self.found.placement.to_working(edge.path))
            for number, edge in enumerate(edges)
            if edge.path
        }
        if len(paths) < LEAST_AGREEMENT * len(edges) or self.found.lifelines:
            return None
        self._unknown_in(Box(0, 0, *self.found.size), Half.ARTWORK, Half.LIFELINE)
        self._add_frames()
        self._add_figures(list(paths.values()))
        links = {number: self._link(edges[number], path, number) for number, path in paths.items()}
        scene.links = list(links.values())
        self._add_leaders()
        add_text(scene, self.oracle, self.figures, links)
        self._excuse_other_lines([edge for number, edge in enumerate(edges) if number not in paths])
        scene.unknown = scene.unknown if self.truth.texts is None else []  # a renderer's truth is exact
        page = self.maps.page[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return Picture(page, scene, np.array([[1.0, 0, -MARGIN], [0, 1, -MARGIN], [0, 0, 1]]))

    def _box(self, node: Node) -> Box:
        return self.found.placement.working_box(self.truth.bodies.get(node.id) or node.box or Box(0, 0, 0, 0))

    def _unknown_in(self, box: Box, *layers: int) -> None:
        self.scene.unknown.append(Unknown.box(box, *layers))

    def _add_frames(self) -> None:
        for group in self.truth.groups:
            box = self._box(group)
            outlines = (
                _closed(rounded(box.width + grown, box.height + grown, radius)) + box.centre
                for grown in (0, -4, 4, -8, 8)
                for radius in (0.1, 5, 10, 16, 24, 36, 54)
            )
            outline = max(outlines, key=self._inked_share)
            self.figures[group.id] = figure = _figure(Shape.RECTANGLE, outline)
            self.scene.unknown.append(Unknown((Half.FRAME,), outline, 2 * SLACK))
            self.scene.frames += [figure] * (self._inked_share(outline) > LIKELY)
        for region in regions_of(self.maps.half[Half.FRAME], 0.2):  # a border, or a container left out
            if len(region.points) > FARTHEST and not self.truth.groups:
                self._unknown_in(region.box.padded(SLACK), Half.FRAME)

    def _inked_share(self, outline: Points) -> float:
        return float(at(self.ink, evenly(outline)).mean())

    def _add_figures(self, paths: list[Points]) -> None:
        ink = self.ink.copy()
        for path in paths:
            ink_width = round(self._width_of(path) / BLOCK_BAND) if self._width_of(path) > 3 else SLACK
            cv2.polylines(ink, [path[3:-3].astype(np.int32)], False, 0, ink_width)
        for phrase in self.found.phrases:
            cv2.fillConvexPoly(ink, Symbol.corners_of(phrase.box.padded(1)).astype(np.int32), 0)
        linked = {end for edge in self.truth.edges for end in (edge.source, edge.target)}
        for node in self.truth.nodes:
            if node.box and (node.shape != Shape.TEXT or node.id in linked):
                self.figures[node.id] = figure = self._figure_of(node, ink)
                self.scene.figures.append(figure)
        for symbol in self.found.symbols:  # a drawing that the truth may have passed over
            is_unsure = symbol.artwork > 0.2 or symbol.is_point or self.truth.is_partial
            if is_unsure and not self._is_labelled_drawing and not self.oracle.node_of(symbol):
                self._unknown_in(symbol.box.padded(SLACK), Half.INTERIOR, Half.POINT)

    def _figure_of(self, node: Node, ink: np.ndarray) -> Figure:
        box = self._box(node)
        own = [symbol for symbol in self.found.symbols if self.oracle.node_of(symbol) == node.id]
        dot = next((symbol.box for symbol in own if symbol.is_point), None)
        size, middle = max(box.width, box.height), np.mgrid[-1:2, -1:2].reshape(2, -1).T + box.centre
        is_lettered = size > WORKING_EM and at(self.ink, middle).any()  # a disc with a letter is no dot
        is_small = size < LARGEST_POINT and node.shape != Shape.TEXT
        if (is_small or (dot and len(own) == 1)) and not is_lettered:
            self._unknown_in((dot or box).padded(SLACK / 2), Half.INTERIOR, Half.POINT)
            body = ellipse(11, 11)
            return Figure(Shape.ELLIPSE, body, UNPAINTED, centre=np.array((dot or box).centre), body=body)
        left, top, right, bottom = (max(round(side), 0) for side in box.padded(2))
        inked = cv2.findNonZero(ink[top:bottom, left:right]) if node.shape != Shape.TEXT else None
        hull = Symbol.corners_of(box).astype(float)
        if inked is not None and cv2.contourArea(found := cv2.convexHull(inked)) > 0.15 * box.area:
            hull = found.reshape(-1, 2) + [left + 0.5, top + 0.5]
        elif words := [one for one in self.found.phrases if box.holds(one.box.centre)]:
            hull = Symbol.corners_of(box_of(words).padded(WORKING_EM / 4)).astype(float)
        if node.shape in (Shape.DIAMOND, Shape.ELLIPSE):  # other ink stands in the corners of its box
            ideal = OUTLINES[node.shape][2](box.width / 2 + 3, box.height / 2 + 3, 0) + box.centre
            shared = shapely.get_coordinates(shapely.Polygon(hull) & shapely.Polygon(ideal))
            hull = shared if len(shared) > 3 else hull
        if node.shape == Shape.ELLIPSE and size < 2 * LARGEST_POINT:  # its lines and letter hide its rim
            hull = ellipse(box.width, box.height) + box.centre
        self.scene.unknown.append(Unknown((Half.INTERIOR,), _closed(hull), SLACK))
        inner = shapely.get_coordinates(shapely.Polygon(hull).buffer(-1))
        figure = _figure(node.shape, inner if len(inner) else hull)
        figure.doubled = any(symbol.doubled for symbol in own)
        return figure

    def _width_of(self, path: Points) -> float:
        return max(float(np.median(at(self.widths, path))), 2)

    def _link(self, edge: Edge, path: Points, number: int) -> Link:
        source, target = (
            self.figures.get(end) or _figure(Shape.TEXT, path) for end in (edge.source, edge.target)
        )
        whole = evenly(np.vstack([_run_on(path[::-1], source), path, _run_on(path, target)]))
        way = self.ways.get(number)
        is_dashed = edge.line == LineStyle.DASHED or (
            not self.truth.has_notation and self._seen_dashed(path) > LIKELY
        )
        head, tail = (
            END_OF[end.mark] if end.mark else "triangle" if is_headed else None
            for end, is_headed in (
                (edge.target_end, edge.arrow != Arrow.NONE),
                (edge.source_end, edge.arrow == Arrow.BOTH),
            )
        )
        width = self._width_of(path)
        gaps = (float(np.hypot(*(whole[end] - path[end]))) for end in (0, -1))
        pen = Pen(BLACK, width / BLOCK_BAND if width > 3 else 1, (1,) * is_dashed)
        stroke = Stroke(pen, head, tail, HEAD_LENGTH + width, HEAD_LENGTH, (next(gaps), next(gaps)))
        self.scene.unknown.append(Unknown((LINE,), whole, width + (SLACK if edge.path else 3)))
        for branch in way.branches[:-1] if way else ():  # an arrow that ends on this line
            if branch.head > 0.3:
                self.scene.unknown.append(Unknown((Half.HEAD,), branch.path[-2 * ARM :], SLACK))
        for end, stretch in ((head, whole[-3 * ARM - round(stroke.gaps[1]) :]), (tail, whole[: 3 * ARM])):
            self.scene.unknown += [Unknown((Half.HEAD,), stretch, width + SLACK)] * bool(end)
        return Link(source, target, whole, stroke, in_bus=self._shares_a_trunk(number))

    def _seen_dashed(self, path: Points) -> float:
        return float(sigmoid(at(self.maps.quarter[Quarter.DASHED], path, 4)).mean())

    def _shares_a_trunk(self, number: int) -> bool:
        users = Counter(branch for way in self.ways.values() for branch in way.branches)
        own, edges = self.truth.edges[number], self.truth.edges
        starts = sum(edge.path[:1] == own.path[:1] for edge in edges) if own.path else 0
        return starts > 1 or (number in self.ways and users[self.ways[number].branches[0]] > 1)

    def _add_leaders(self) -> None:
        for _, points in self.truth.leaders:
            path = evenly(self.found.placement.to_working(points))
            self.scene.unknown += [
                Unknown((Half.LEADER,), path, SLACK),
                Unknown((Half.TIP,), path[-2:], 2 * SLACK),
            ]
            # Its words are added with the rest of the text.
            label = Label([], np.zeros(2), BLACK, TextUse.PART, path[0])
            self.scene.leaders.append(Leader(label, [path], Stroke(Pen(BLACK, 1), None, None, 0, 0)))

    def _excuse_other_lines(self, lost: list[Edge]) -> None:
        """A line that the truth leaves out may be an arrow from nowhere, unless it is part of a node."""
        scene = self.scene
        explained = shapely.union_all(
            [
                *(figure.polygon.buffer(SLACK / 2) for figure in scene.figures),
                *(frame.polygon.exterior.buffer(SLACK) for frame in scene.frames),
                *(shapely.LineString(link.path).buffer(SLACK) for link in scene.links),
                *(shapely.LineString(leader.paths[0]).buffer(SLACK) for leader in scene.leaders),
            ]
        )
        for branch in (*self.found.branches, *self.found.leaders):
            if self._may_be_a_line(branch) and shapely.contains_xy(explained, branch.path).mean() < 0.8:
                scene.unknown.append(Unknown(LINES, branch.path, self._width_of(branch.path) + SLACK))
        for edge in lost:
            ends = (self.figures[end].box for end in (edge.source, edge.target) if end in self.figures)
            self._unknown_in(Box.around([*ends] or [Box(0, 0, 0, 0)]), LINE, Half.HEAD)

    def _may_be_a_line(self, branch: Branch) -> bool:
        is_headed = max(branch.head, branch.back.head) > LIKELY
        return is_headed or not self._is_labelled_drawing or branch.means[Along.ARTWORK] < LIKELY


def _closed(outline: Points) -> Points:
    return np.vstack([outline, outline[:1]])


def _figure(shape: Shape, outline: Points) -> Figure:
    centre = (outline.min(axis=0) + outline.max(axis=0)) / 2
    return Figure(shape, outline - centre, UNPAINTED, centre=centre)


def _run_on(path: Points, figure: Figure) -> Points:
    """Its last point, or the figure's outline if that lies just ahead."""
    ahead = path[-1] + np.outer(np.arange(SLACK), unit(path[-1] - path[-ARM:][0]))
    near = shapely.dwithin(figure.polygon.exterior, shapely.points(ahead), 1.5)
    return np.asarray(ahead[near.argmax()])
