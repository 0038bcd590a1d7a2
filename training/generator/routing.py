"""Finds room for links and their labels among what a scene already holds."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from diagator.model.diagram import Shape
from diagator.recognition.paths import Points, distances_along, evenly, tangents, unit
from diagator.recognition.symbols.channels import TextUse
from training.generator.phrases import MARKS, phrase, short_label
from training.generator.scene import Figure, Label, Link, Scene, Stroke
from training.generator.style import Style, ink_on

SIDES = np.array([[0, -1], [1, 0], [0, 1], [-1, 0]], float)


def smoothed(corners: ArrayLike) -> Points:
    """Chaikin's corner cutting, close to the B-splines that Mermaid and draw.io draw."""
    path = np.asarray(corners, float)
    for _ in range(4):
        cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], axis=1)
        path = np.concatenate([path[:1], cuts.reshape(-1, 2), path[-1:]])
    return path


def trimmed(corners: ArrayLike, source: Figure | None, target: Figure | None) -> Points:
    """The part of a path that lies between the two outlines."""
    path = evenly(corners)
    for figure in (source, target):
        if figure:
            outside = np.flatnonzero(~shapely.contains_xy(figure.polygon, path))
            path = path[max(outside[0] - 1, 0) :] if len(outside) else path[:2]
        path = path[::-1]
    return path


def with_round_bends(path: Points, radius: int) -> Points:
    if not radius or len(path) < 3 * radius:
        return path
    steps = np.arange(radius, 0, -1)[:, None]
    padded = np.concatenate([2 * path[0] - path[steps[:, 0]], path, 2 * path[-1] - path[-1 - steps[::-1, 0]]])
    window = np.ones(2 * radius + 1) / (2 * radius + 1)
    return evenly(np.stack([np.convolve(axis, window, "valid") for axis in padded.T], axis=1))


class Router:
    def __init__(self, scene: Scene, style: Style) -> None:
        rng = self.rng = style.rng
        self.scene, self.style = scene, style
        self.bend_radius = rng.choice([0, 0, 0, 4, 8])
        self.shares_trunks = style.chance(0.6)
        self.labelled = rng.choice([0, 0, 0.3, 0.5, 0.9]) / (3 if style.stroke.block else 1)
        self.wordy = style.chance(0.45)
        self.on_line = rng.choice([0, 0, 0.5, 1, 1])
        self.label_ink = rng.choice([style.ink] * 6 + [style.colour(rng.uniform(0.3, 0.65))])
        self.marks_ends = style.chance(0.1)
        self.end_ems = rng.choice([1, 1, 0.8, 0.7])
        self.aim = rng.choice([0, 0, 0.24])  # how far from a centre a straight line may point
        self.clearance = style.em * rng.choice([0.12, 0.2, 0.5, 0.5])
        self.careless = rng.choice([0, 0, 0, 0.15, 0.5])  # the share of lines that may cut through a node
        self.crowds_labels = style.chance(0.2)
        self.turned = style.chance(0.17)
        self.grazes = style.chance(0.3)  # labels touch their line, as a layout program lets them
        self.fractions = style.chance(0.05)
        self.counts = False  # labels are the cardinalities of an ER diagram
        self.stands_aside = False
        self.explains = False  # labels are whole paragraphs
        self.plate = None if style.chance(0.1) else style.label_plate(tinted=0.12)
        self._lines: dict[Link, BaseGeometry] = {}

    def add(
        self, source: Figure | None, target: Figure, path: Points, stroke: Stroke, in_bus: bool = False
    ) -> Link | None:
        room = min(self.style.text_gap, len(path) / 5)
        tail_gap, head_gap = (
            room * bool(figure and figure.shape == Shape.TEXT) for figure in (source, target)
        )
        # The room round a drawing or a point is in its outline already.
        tail_gap, head_gap = (
            max(gap, least) * (not figure or figure.body is None)
            for gap, least, figure in zip(stroke.gaps, (tail_gap, head_gap), (source, target), strict=True)
        )
        stroke = replace(stroke, gaps=(tail_gap, head_gap))
        if len(path) < max(
            7, sum(stroke.gaps) + stroke.head_length * (bool(stroke.head) + bool(stroke.tail)) + 1
        ):
            return None
        link = Link(source, target, path, stroke, in_bus=in_bus)
        self.scene.links.append(link)
        self._lines[link] = shapely.LineString(path).simplify(0.5, preserve_topology=False)
        return link

    def add_first_free(
        self, source: Figure | None, target: Figure, routes: Iterable[ArrayLike], stroke: Stroke
    ) -> Link | None:
        others = [figure for figure in self.scene.figures if figure not in (source, target)]
        ends = [figure.polygon.buffer(-2) for figure in (source, target) if figure]
        outlines, careless = [figure.polygon for figure in others], self.style.chance(self.careless)
        for route in routes:
            near = shapely.dwithin(shapely.LineString(np.asarray(route)), outlines, self.clearance)
            if near.sum() > (careless and not stroke.block):
                continue
            path = trimmed(route, source, target)
            if near.any():
                if not _plainly_passes(path, others[near.argmax()]):
                    continue
                stroke = replace(stroke, is_on_top=self.style.chance(0.6))
            line = shapely.LineString(path).simplify(0.5, preserve_topology=False)
            if not shapely.intersects(line, ends).any() and not self._runs_along_another(line, path, stroke):
                return self.add(source, target, with_round_bends(path, self.bend_radius), stroke)
        return None

    def _runs_along_another(self, line: BaseGeometry, path: Points, stroke: Stroke) -> bool:
        reach = 3.5 + stroke.pen.width
        band = line.buffer(reach, quad_segs=1)
        for link, other in self._lines.items():
            same_start, same_end = (np.hypot(*(path[end] - link.path[end])) < 2 for end in (0, -1))
            if same_start != same_end and self.shares_trunks and not stroke.block:
                continue
            touches_an_end = (
                shapely.contains_xy(band, link.path[[0, -1]]).any()
                or shapely.dwithin(other, shapely.points(path[[0, -1]]), reach).any()
            )
            if touches_an_end or band.intersection(other).length > 7 * reach:
                return True
        return any(
            band.intersection(frame.polygon.exterior).length > 6 * reach for frame in self.scene.frames
        )

    def _port(self, figure: Figure, side: int, centred: bool) -> Points:
        boxy = figure.shape in (Shape.RECTANGLE, Shape.ROUNDED, Shape.TABLE)
        shift = self.rng.choice([-0.25, 0.25, self.rng.uniform(-0.4, 0.4)]) if boxy and not centred else 0
        return np.asarray(figure.centre + np.abs(SIDES[side][::-1]) * figure.size * shift)

    def add_comb(self, hub: Figure, others: list[Figure], stroke: Stroke) -> None:
        """Lines that share one trunk and one rail, from which each drops into the same side of its node."""
        rng, em = self.rng, self.style.em
        leave, enter, inwards = rng.randrange(4), rng.randrange(4), self.style.chance(0.5)
        out, into, stub = SIDES[leave], SIDES[enter], em * rng.uniform(1.2, 2.5) + stroke.head_length / 2
        rail = (
            max((one.centre + into * one.size / 2) @ into for one in others + [hub] * (leave == enter)) + stub
        )
        first = hub.centre + out * (hub.size / 2 + stub * rng.uniform(0.6, 1))
        if out @ into and (rail - first @ into) * (out @ into) < -stub / 2:
            return
        on_rail = first + into * (rail - first @ into)
        shared, self.shares_trunks = self.shares_trunks, True
        for other in others:
            drop = other.centre + into * (rail - other.centre @ into)
            route = np.array([hub.centre, *[first] * (not out @ into), on_rail, drop, other.centre])
            ends = (other, hub) if inwards else (hub, other)
            if link := self.add_first_free(*ends, [route[:: -1 if inwards else 1]], stroke):
                link.in_bus = True
        self.shares_trunks = shared

    def square_routes(self, source: Figure, target: Figure) -> list[Points]:
        """Routes of level and upright stretches, the simplest first."""
        rng, em = self.rng, self.style.em
        routes = []
        for centred in (True, False):
            stub = rng.choice([1.67, rng.uniform(1, 3.5)]) * em
            for leave, enter in product(range(4), repeat=2):
                start, end = self._port(source, leave, centred), self._port(target, enter, centred)
                across = 1 - int(np.abs(SIDES[leave]).argmax())
                if (
                    abs(leave - enter) == 2
                    and abs(start[across] - target.centre[across]) < 0.3 * target.size[across]
                    and not centred
                ):
                    end[across] = start[across]
                first = start + SIDES[leave] * (source.size / 2 + stub)
                last = end + SIDES[enter] * (target.size / 2 + stub)
                if (corners := _square_corners(start, first, last, end, leave, enter, stub)) is not None:
                    cost = distances_along(corners)[-1] + 3 * em * len(corners) + (0 if centred else 3 * em)
                    routes.append((cost * rng.uniform(1, 1.25), corners))
        return [corners for _, corners in sorted(routes, key=lambda route: route[0])[:10]]

    def direct_routes(self, source: Figure, target: Figure, curved: bool) -> list[Points]:
        start, end = (
            figure.centre + figure.size * self.aim * [self.rng.uniform(-1, 1), self.rng.uniform(-1, 1)]
            for figure in (source, target)
        )
        normal = (end - start)[::-1] * [-1, 1]
        bows = [self.rng.choice([-1, 1]) * self.rng.uniform(0.15, 0.7) for _ in range(3)]
        curves = [smoothed([start, (start + end) / 2 + bow * normal, end]) for bow in bows]
        beside = unit(normal) * self.style.em * self.rng.uniform(0.5, 1)
        straight = [np.array([start, end]), np.array([start + beside, end + beside])]
        return curves if curved else straight + curves[:1]

    def pinned_routes(self, source: Figure, target: Figure, curved: bool) -> list[Points]:
        """From the middle of a side to the middle of a side, at whatever angle that gives."""
        routes = []
        for leave, enter in product(SIDES, repeat=2):
            start, end = source.centre + leave * source.size / 2, target.centre + enter * target.size / 2
            along, length = unit(end - start), float(np.hypot(*(end - start)))
            if min(along @ leave, -along @ enter) > 0.17:
                pull = 0.35 * length * curved
                corners = [start - 3 * leave, start + pull * leave, end + pull * enter, end - 3 * enter]
                routes.append((length * self.rng.uniform(1, 1.3), np.array(corners)))
        routes.sort(key=lambda route: route[0])
        return [smoothed(corners) if curved else corners for _, corners in routes]

    def loop_routes(self, figure: Figure, square: bool) -> list[Points]:
        routes = []
        for side in self.rng.sample(range(4), 3):
            out, across = SIDES[side], SIDES[(side + self.rng.choice([1, 3])) % 4]
            far = out * (figure.size / 2 + self.style.em * self.rng.uniform(1.1, 3.2))
            wide = across * np.minimum(
                figure.size * 0.3, self.style.em * self.rng.uniform(0.2, self.rng.choice([0.4, 0.6, 2]))
            )
            loop = (
                np.array([wide, far + wide, far - wide, -wide])
                if square
                else smoothed([wide / 4, far + 1.8 * wide, far - 1.8 * wide, -wide / 4])
            )
            routes.append(loop + figure.centre)
        return routes if square or self.style.chance(0.7) else self._ring_routes(figure)

    def _ring_routes(self, figure: Figure) -> list[Points]:
        """Circles that the figure partly hides, at a side or a corner."""
        radius, routes = self.style.em * self.rng.uniform(0.8, 2), []
        for _ in range(3):
            angle = self.rng.randrange(8) * np.pi / 4
            out = np.array([np.cos(angle), np.sin(angle)])
            rim = trimmed([figure.centre, figure.centre + out * figure.size], figure, None)[0]
            turns = angle + np.pi + np.linspace(0, 2 * np.pi, 40) * self.rng.choice([-1, 1])
            centre = rim + out * radius * self.rng.uniform(0.2, 0.7)
            routes.append(centre + radius * np.stack([np.cos(turns), np.sin(turns)], axis=1))
        return routes

    def join_line(self, source: Figure, link: Link) -> None:
        """An arrow that ends on another link, and so leads where that one does."""
        em, middle = self.style.em, len(link.path) // 2
        point, along = link.path[middle], np.abs(tangents(link.path)[middle])
        if along.max() < 0.99 or len(link.path) < 2.5 * em or link.target is source:
            return
        axis = int(along.argmin())
        routes = []
        for turn in source.centre[axis] + np.array([0, 1, -1]) * (source.size[axis] / 2 + 2 * em):
            if abs(turn - point[axis]) > 2 * em:
                corners = np.array([source.centre, source.centre, point, point])
                corners[1:3, axis] = turn
                routes.append(corners)
        others = [figure.polygon for figure in self.scene.figures]
        stroke = replace(
            link.stroke, gaps=(0, 0), tail=None, head=self.rng.choice([link.stroke.head] * 3 + [None])
        )
        for route in routes:
            path = trimmed(route, source, None)
            line = shapely.LineString(path[min(6, len(path) - 2) :])
            if not shapely.dwithin(line, others, 4).any() and not self._runs_along_another(
                line, path[: max(len(path) - 12, 2)], stroke
            ):
                if joined := self.add(source, link.target, path, stroke):
                    joined.ends_on_line = True
                return

    def link_label(self) -> Label:
        rng, style = self.rng, self.style
        if self.fractions:
            terms = sorted(rng.randint(1, rng.choice([9, 20, 120])) for _ in range(2))
            label = style.label([*map(str, terms)], TextUse.EDGE, self.label_ink, rng.uniform(0.7, 1))
            return replace(label, is_fraction=True)
        if self.counts:
            return style.label([rng.choice("1111NNMnm*")], TextUse.EDGE, self.label_ink, style.label_ems)
        texts = [short_label(rng, style.thai)]
        if self.wordy and style.chance(0.8):
            texts = [
                phrase(rng, style.thai, rng.choice([1, 1, 2, 3]))[:26].strip()
                for _ in range(rng.choice([1, 1, 1, 2, 2, 3]))
            ]
        if self.explains and style.chance(0.6):
            texts = [
                phrase(rng, style.thai, rng.randint(1, 3))[:20].strip() for _ in range(rng.randint(2, 6))
            ]
            return style.label(texts, TextUse.EDGE, self.label_ink, align=-1, heading=style.chance(0.6))
        return style.label(texts, TextUse.EDGE, self.label_ink, style.label_ems)

    def label_links(self) -> None:
        rng, style = self.rng, self.style
        for link in self.scene.links:
            branch = link.source and link.source.shape == Shape.DIAMOND
            is_broad = link.stroke.pen.width > 1.5 * style.em and len(link.path) > 8 * style.em
            if not link.labels and style.chance(0.85 if branch else 0.5 if is_broad else self.labelled):
                label = self.link_label()
                near_start = min((style.em * rng.uniform(0.8, 2) + label.size[0] / 2) / len(link.path), 0.5)
                shares = [near_start] * bool(branch and style.chance(0.6)) + [
                    rng.gauss(0.5, 0.05),
                    rng.uniform(0.2, 0.8),
                    0.75,
                ]
                if link.source is link.target:
                    shares.insert(0, 0.5)
                fits_inside = link.stroke.block and label.size[1] < 0.9 * link.stroke.pen.width
                self._place(link, label, shares, bool(fits_inside) or style.chance(self.on_line))
            self.label_ends(link)

    def label_trunk(self, links: list[Link]) -> None:
        """Words beside the stretch that the links share are the label of each."""
        first, label = links[0], self.link_label()
        shared = np.flatnonzero(shapely.dwithin(self._lines[links[-1]], shapely.points(first.path), 1))
        if len(shared) > self.style.em:
            self._place(first, label, [float(shared.mean()) / len(first.path)] * 2, False)
        for link in links[1:] if label in first.labels else ():
            link.labels.append(label)

    def label_ends(self, link: Link) -> None:
        """With multiplicities."""
        rng, style = self.rng, self.style
        counted = link.target.shape == Shape.TABLE and not style.crows_feet and link.stroke.head != "hollow"
        if self.marks_ends or (counted and style.chance(0.6)):
            inset = style.em * rng.uniform(0.6, rng.choice([1.6, 3.2])) / len(link.path)
            for share in (inset, 1 - inset):
                mark = style.label(
                    [rng.choice(MARKS)], TextUse.EDGE, style.ink, style.label_ems * self.end_ems
                )
                self._place(link, mark, [share] * 2, self.marks_ends and self.on_line > 0)
                link.end_labels += [mark] * (mark in link.labels)

    def _place(self, link: Link, label: Label, shares: list[float], on_line: bool) -> None:
        taken = [figure.polygon for figure in self.scene.figures] + [
            shapely.Polygon(other.corners) for other in self.scene.labels
        ]
        lines = [line for other, line in self._lines.items() if other is not link]
        # A label that is wider than the gap between two drawings stands clear of both.
        asides = [0.0] + [self.style.em * ems for ems in (1, 2, 3.5) if self.stands_aside and not on_line]
        for aside, share in product(asides, shares):
            index = int(np.clip(share, 0, 1) * (len(link.path) - 1))
            point, along = link.path[index], tangents(link.path)[index]
            label.angle = float(np.arctan(along[1] / (along[0] + 1e-9))) if self.turned else 0.0
            normal = along[::-1] * [-1, 1] * self.rng.choice([-1, 1])
            clearance = (
                np.abs(label.axes @ normal) @ label.size / 2
                + link.stroke.pen.width / 2
                + self.style.em * (self.rng.uniform(0, 0.6) - 0.4 * self.grazes)
            )
            label.centre = point if on_line else point + normal * (clearance + aside)
            label.names, label.plate = point, self.plate if on_line and not link.stroke.block else None
            if on_line and link.stroke.block and link.stroke.block.fill:
                label.colour = ink_on(link.stroke.block.fill)
            if self.turned and not (label.plate or self.style.thai):
                label.bend = _bend_beside(link.path, index, label)
            area = shapely.Polygon(label.corners)
            first, last = map(shapely.Point, link.path[[0, -1]])
            hides_an_end = on_line and (
                (area.dwithin(first, 3) and not self.crowds_labels)
                or area.dwithin(last, link.stroke.head_length + 2)
            )
            core = area.buffer(-0.35 * self.style.em * self.crowds_labels)
            if not (
                hides_an_end or shapely.dwithin(core, taken, 1).any() or shapely.intersects(core, lines).any()
            ):
                link.labels.append(label)
                return


def _plainly_passes(path: Points, figure: Figure) -> bool:
    """Whether a reader would see that the line only cuts through the figure, and does not end on it."""
    inside = np.flatnonzero(shapely.contains_xy(figure.polygon.buffer(3), path))
    if not len(inside) or not figure.outlined:
        return figure.outlined
    before, after = inside[0] - 20, inside[-1] + 20
    if before < 0 or after >= len(path) or len(inside) > 120:
        return False
    along = tangents(path)
    is_square_on = np.abs(along[before]).max() > 0.99 and shapely.LineString(path).dwithin(
        shapely.Point(figure.centre), 4
    )
    return bool(along[before] @ along[after] > 0.85 and not is_square_on)


def _bend_beside(path: Points, index: int, label: Label) -> float:
    """The curvature with which a label follows the line, where that is a gentle curve."""
    reach = round(label.size[0] / 2)
    if not 2 * label.rows[0].em < reach <= min(index, len(path) - 1 - index):
        return 0.0
    sag = float(((path[index - reach] + path[index + reach]) / 2 - path[index]) @ label.axes[1])
    return 2 * sag / reach**2 if 1 < abs(sag) < 0.45 * reach else 0.0


def _square_corners(
    start: Points, first: Points, last: Points, end: Points, leave: int, enter: int, stub: float
) -> Points | None:
    axis = int(np.abs(SIDES[leave]).argmax())
    ahead = float((last - first) @ SIDES[leave])
    if leave % 2 != enter % 2:
        bend = start.copy()
        bend[axis] = end[axis]
        if ahead >= 0 and (bend - last) @ SIDES[enter] >= 0:
            return np.array([start, bend, end])
        bend = first.copy()
        bend[1 - axis] = last[1 - axis]
        return (
            np.array([start, first, bend, last, end])
            if ahead < 0 and (first - last) @ SIDES[enter] < 0
            else None
        )
    if leave != enter and ahead < -2 * stub + 6:
        return None
    if abs(start[1 - axis] - end[1 - axis]) < 0.5 and leave != enter:
        return np.array([start, end])
    corners = np.array([start, start, end, end])
    corners[1:3, axis] = (
        (first[axis] + last[axis]) / 2 if leave != enter else (last if ahead > 0 else first)[axis]
    )
    return corners
