"""Drawings with leader lines to the names of their parts."""

from dataclasses import replace

import numpy as np
import shapely

from diagator.recognition.paths import Points, evenly, unit
from diagator.recognition.symbols.channels import TextUse
from training.generator.artwork import colour_of
from training.generator.illustrated import Illustrator
from training.generator.phrases import phrase, token
from training.generator.scene import Drawing, Figure, Finish, Label, Leader, Pen, Plate, Scene, Stroke
from training.generator.style import Style, ink_on, is_dark


def as_labelled(scene: Scene, style: Style) -> None:
    rng, em = style.rng, style.em
    illustrator, room = Illustrator(style), np.full(2, em * rng.uniform(15, 40))
    illustrator.source = rng.choice(["cutouts"] * 6 + ["clipart", "clipart", "photos", "cells"])
    illustrator.is_inked = style.chance(0.5)
    whole = illustrator.fitted(room)
    scene.artwork = [whole]
    for _ in range(rng.choice([0, 0, 1, 3])):  # organs within it
        scene.artwork.append(illustrator.fitted(room * rng.uniform(0.2, 0.6), _point_on(whole, style) * 0.6))
    labeller = _Labeller(scene, style)
    for _ in range(rng.randint(6, 30)):
        labeller.add(whole)
    for _ in range(rng.choice([0, 4, 12])):
        labeller.write_on(scene.artwork[-1])


def dress_up(scene: Scene, illustrator: Illustrator) -> None:
    """Gives some diagrams of drawings a few named parts, or a landscape behind."""
    style = illustrator.style
    if style.chance(0.35):
        labeller = _Labeller(scene, style)
        for figure in scene.figures:
            for drawing in (one for one in figure.drawings[-1:] if one.size.max() > 3.5 * style.em):
                placed = replace(drawing, centre=figure.centre + drawing.centre)
                for _ in range(style.rng.choice([0, 1, 2, 4])):
                    labeller.add(placed)
                if figure.label and style.chance(0.2):
                    labeller.write_on(placed)
    elif style.chance(0.2) and not is_dark(scene.page):
        box, illustrator.source = scene.bounds.padded(style.em), style.rng.choice(["photos", "cutouts"])
        size = np.array([box.width, box.height])
        pixels = illustrator.fitted(size).pixels.copy()
        pixels[..., 3] = pixels[..., 3] * style.rng.uniform(0.2, 0.75)
        scene.artwork.insert(0, Drawing(pixels, size, np.array(box.centre)))


def _point_on(drawing: Drawing, style: Style) -> Points:
    solid = np.argwhere(drawing.pixels[::4, ::4, 3] > 60)
    shares = (4 * solid[style.rng.randrange(len(solid))][::-1] + 0.5) / drawing.pixels.shape[1::-1]
    return np.asarray((shares - 0.5) * drawing.size + drawing.centre)


class _Labeller:
    def __init__(self, scene: Scene, style: Style) -> None:
        rng = self.rng = style.rng
        self.scene, self.style = scene, style
        colour = rng.choice([style.ink] * 6 + [style.colour(rng.uniform(0.3, 0.55))])
        pen = Pen(colour, style.em * rng.uniform(0.05, 0.16), style.dashes(1) if style.chance(0.04) else ())
        head, length = rng.choice([None] * 7 + ["dot", "triangle", "open"]), style.em * rng.uniform(0.45, 0.8)
        self.stroke = Stroke(pen, head, None, length, length * (1 if head == "dot" else 0.7))
        self.halo, self.in_columns = style.chance(0.2), style.chance(0.6)
        self.level, self.elbows = rng.choice([0, 0.4, 0.7, 1]), rng.choice([0, 0, 0.3, 1])
        self.margin, self.gap = style.em * rng.uniform(0.5, 4), style.em * rng.uniform(0.1, 0.6)
        self.most_rows, self.lettered = rng.choice([1, 2, 2, 3]), style.chance(0.06)
        boxed = Finish(Pen(colour, style.thin), rng.choice([style.page, style.colour(0.9)]), style.ink)
        self.plate = (
            Plate(boxed, (2 * self.gap, 0.5 * style.em), rng.choice([0.1, 5])) if style.chance(0.08) else None
        )

    def add(self, drawing: Drawing) -> None:
        style, rng = self.style, self.rng
        tip = _point_on(drawing, style)
        label, start = self._label_for(tip, drawing)
        tips = [tip] + [
            _point_on(drawing, style) * share + tip * (1 - share)
            for share in [rng.uniform(0.2, 1) for _ in range(rng.choice([0] * 7 + [1, 1, 2]))]
        ]
        knee = start + [
            np.sign(tip[0] - start[0]) * min(abs(tip[0] - start[0]) / 2, self.margin + style.em),
            0,
        ]
        bent = style.chance(self.elbows) and abs(start[1] - label.centre[1]) < label.size[1] / 2
        paths = [evenly([start, knee, end] if bent else [start, end]) for end in tips]
        if min(map(len, paths)) > style.em and self._has_room(label, paths, self.scene.figures):
            label.names = start
            self.scene.leaders.append(Leader(label, paths, self.stroke, self.halo))

    def write_on(self, drawing: Drawing) -> None:
        """Words that need no leader, since they stand on what they name."""
        style, rng = self.style, self.rng
        place = _point_on(drawing, style)
        words = rng.choice(
            [token(rng), rng.choice("TLCS") + token(rng), phrase(rng, style.thai, 1)[:14].strip()]
        )
        ink = ink_on(colour_of(drawing, place, style.page))
        label = style.label([words], TextUse.NOTE, ink, rng.uniform(0.75, 1))
        label.centre = place
        if self._has_room(label, [], []):
            self.scene.notes.append(label)

    def _label_for(self, tip: Points, drawing: Drawing) -> tuple[Label, Points]:
        """The label, and where its leader starts."""
        style, rng = self.style, self.rng
        rows = rng.randint(1, self.most_rows)
        texts = [phrase(rng, style.thai, rng.choice([1, 1, 2]))[:20].strip() for _ in range(rows)]
        label = style.label(
            [token(rng)] if self.lettered else texts, TextUse.PART, style.ink, align=rng.choice([-1, -1, 0])
        )
        label.plate = self.plate
        outwards = (tip - drawing.centre) / drawing.size + [rng.gauss(0, 0.1), 0]
        if self.in_columns or abs(outwards[0]) > 0.6 * abs(outwards[1]):
            side = np.sign(outwards[0])
            reach = drawing.size[0] / 2 + self.margin * (1 if self.in_columns else rng.uniform(-0.5, 1.5))
            rise = 0 if style.chance(self.level) else rng.gauss(outwards[1] * 6, 2.5) * style.em
            start = np.array([drawing.centre[0] + side * reach, tip[1] + rise])
            row = rng.choice([label.rows[0], label.rows[0], label.rows[-1], None])
            edge = (
                row.offset - [side * row.width / 2, 0]
                if row and not self.plate
                else label.size * [-side / 2, 0]
            )
            label.centre = start - edge + [side * self.gap, 0]
            return label, start
        side = np.sign(outwards[1])
        y = drawing.centre[1] + side * (drawing.size[1] / 2 + self.margin * rng.uniform(-0.3, 1))
        start = np.array([tip[0] + rng.choice([0, 1, 1]) * rng.gauss(outwards[0] * 6, 3) * style.em, y])
        lean = unit(start - tip)[0] * label.size[0] * rng.uniform(0, 0.5)
        label.centre = start + [lean, side * (label.size[1] / 2 + self.gap / 2)]
        return label, start

    def _has_room(self, label: Label, paths: list[Points], avoided: list[Figure]) -> bool:
        scene, area = self.scene, shapely.Polygon(label.corners)
        texts = [shapely.Polygon(other.corners) for other in scene.labels]
        others = [path for leader in scene.leaders for path in leader.paths] + [
            link.path for link in scene.links
        ]
        lines = [shapely.LineString(path[:: max(len(path) // 12, 1)]) for path in others]
        own = shapely.MultiLineString([path[::4] for path in paths])
        crossed = shapely.dwithin(own, lines, 4).sum()
        nodes = [shapely.MultiPoint(f.body + f.centre).convex_hull for f in avoided if f.body is not None]
        return not (
            shapely.dwithin(area, texts + lines + nodes, 0.2 * self.style.em).any()
            or shapely.intersects(own, texts).any()
            or crossed > self.style.chance(0.15)
        )
