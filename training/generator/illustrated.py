"""Nodes that are drawings, each with its caption."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import TextUse
from training.generator.artwork import (
    SOURCES,
    backing,
    colour_of,
    hull_of,
    in_grey,
    in_outline,
    inked,
    random_artwork,
)
from training.generator.phrases import phrase
from training.generator.scene import Drawing, Figure, Finish, Label, Plate
from training.generator.style import Style, ink_on

CAPTION_SIDES = {(0, 1): 12, (0, -1): 3, (1, 0): 2, (-1, 0): 1, (0, 0): 1.5}


class Illustrator:
    """Keeps to one manner of drawing throughout a picture."""

    def __init__(self, style: Style) -> None:
        rng = self.rng = style.rng
        self.style = style
        self.source = rng.choice(SOURCES)
        treatments: list[Callable[[Pixels], Pixels]] = [np.asarray, in_grey, in_outline]
        self.treatment = rng.choices(treatments, [76, 10, 14])[0]
        self.is_inked = style.chance(0.25)
        self.side = style.em * rng.choice([rng.uniform(2, 5), rng.uniform(4, 8), rng.uniform(6, 13)])
        self.captioned = rng.choice([0, 0.5, 0.9, 1, 1, 1])
        self.caption_side = self._random_side()
        self.strays = 0.2  # the share of captions on some other side
        self.caption_level = 0.0  # below the centres, where captions share a baseline
        self.sentences = rng.choice([0, 0, 0.08, 0.4])
        self.caption_rows = rng.choice([1, 1, 1, 2, 2, 4])
        self.caption_ink = rng.choice([style.ink] * 5 + [style.colour(0.4)])
        self.plated = style.chance(0.08)
        self.clearance = style.em * rng.choice([0.15, rng.uniform(0.2, 0.8), rng.uniform(0.4, 1.5)])
        self.overlapped = style.chance(0.12)  # the lines begin and end on top of the drawings
        self.caption_gap = rng.choice([0.9, 0.9, 0.9, 2.2])
        self.clustered = rng.choice([0, 0.05, 0.15, 0.5])
        self.backed = rng.choice([None] * 10 + ["disc", "disc", "tile"])
        self.repeats = rng.choice([0] * 6 + [0.6, 1])  # as the generations of one family do
        self._subjects: list[list[Drawing]] = []

    def crowd(self) -> None:
        """Lets nodes stand so close that their captions, or the drawings themselves, nearly meet."""
        self.clearance, self.caption_side = 0.25 * self.style.em, np.array([0, 1])
        self.captioned, self.overlapped, self.strays = self.rng.choice([0, 1, 1]), False, 0.04
        self.side = self.style.em * self.rng.uniform(2, 6)
        self.caption_level = self.rng.choice([0, 0.65, 0.65]) * self.side
        self.repeats = self.rng.choice([0, 0.6, 1])

    def _random_side(self) -> Points:
        return np.array(self.rng.choices(list(CAPTION_SIDES), list(CAPTION_SIDES.values()))[0])

    def fitted(self, room: Points, centre: Points | None = None) -> Drawing:
        pixels = self.treatment(random_artwork(self.rng, self.source, 0.7 * room.max()))
        pixels = inked(self.rng, pixels) if self.is_inked else pixels
        shape = np.array(pixels.shape[1::-1])
        return Drawing(pixels, shape * (room / shape).min(), np.zeros(2) if centre is None else centre)

    def node(self) -> Figure:
        style, rng = self.style, self.rng
        if not (self._subjects and style.chance(self.repeats)):
            self._subjects.append(self._subject(np.full(2, self.side * rng.uniform(0.7, 1.3))))
        drawings = self._subjects[-1]
        body = hull_of(drawings)
        area = shapely.MultiPoint(body).convex_hull
        if self.overlapped:
            share = rng.uniform(0.6, 0.9)
            area = shapely.affinity.scale(area, share, share, origin=(0, 0))
        label = self._caption(body, drawings[-1]) if style.chance(self.captioned) else None
        if label:
            stem = shapely.LineString([np.zeros(2), label.centre]).buffer(0.6 * style.em)
            area = shapely.union_all([area, stem, shapely.Polygon(label.corners)])
        kept_clear = area.buffer(self.clearance * rng.uniform(0.6, 1.4), quad_segs=2).simplify(1)
        outline = shapely.get_coordinates(shapely.get_exterior_ring(kept_clear))
        finish = Finish(None, None, style.ink)
        return Figure(Shape.OTHER, outline, finish, label, outlined=False, drawings=drawings, body=body)

    def _subject(self, room: Points) -> list[Drawing]:
        style, rng = self.style, self.rng
        if self.backed:
            fill = rng.choice([style.page, style.colour(0.9), style.colour(0.7)])
            rim = rng.choice([style.ink, style.colour(0.45), style.ink if fill == style.page else fill])
            return [backing(1.15 * self.side, fill, rim, self.backed == "disc"), self.fitted(0.65 * room)]
        if not style.chance(self.clustered):
            return [self.fitted(room)]
        if style.chance(0.7):
            return self._cluster(room)
        chief, small = self.fitted(room), self.fitted(room * rng.uniform(0.25, 0.5))
        beside = (chief.size[0] + small.size[0]) / 2 * rng.uniform(0.7, 1.2) * rng.choice([-1, 1])
        return [replace(small, centre=np.array([beside, rng.uniform(-0.3, 0.3) * room[1]])), chief]

    def _cluster(self, room: Points) -> list[Drawing]:
        """Spores, eggs or a herd: several of a kind that are one node."""
        rng, count = self.rng, self.rng.randint(2, 7)
        one = self.fitted(room / count**0.5)
        columns, pitch = rng.choice([count, 2, 3]) if count < 5 else 3, one.size * rng.uniform(0.8, 1.25)
        places = np.array(
            [(n % columns + rng.gauss(0, 0.12), n // columns + rng.gauss(0, 0.12)) for n in range(count)]
        )
        return [replace(one, centre=place) for place in (places - places.mean(axis=0)) * pitch]

    def _caption(self, body: Points, drawing: Drawing) -> Label:
        style, rng = self.style, self.rng
        side = self._random_side() if style.chance(self.strays) else self.caption_side
        rows = rng.randint(1, self.caption_rows)
        texts = [phrase(rng, style.thai, rng.choice([1, 1, 2, 3]))[:22].strip() for _ in range(rows)]
        if style.chance(self.sentences):
            texts = [phrase(rng, style.thai, 7)[:44].strip() for _ in range(rng.randint(1, 3))]
        label = style.label(
            texts, TextUse.CAPTION, self.caption_ink, align=-1 if rows > 2 or side[0] > 0 else 0
        )
        if not side.any() and (label.size > 0.9 * drawing.size).any():
            side = np.array([0, 1])
        elif not side.any():
            label.colour = ink_on(colour_of(drawing, np.zeros(2), style.page))
        gap = style.em * rng.uniform(0, self.caption_gap)
        top = (body @ side).max() + gap
        if self.caption_level and side[1] > 0:
            top = max(body[:, 1].max(), self.caption_level) + 0.2 * style.em
        reach = top + np.abs(side) @ label.size / 2
        label.centre = side * reach + side[::-1] * rng.gauss(0, 0.3) * style.em
        if self.plated:
            label.plate = Plate(Finish(None, style.colour(0.92), style.ink), (style.em * 0.6,) * 2, 0.1)
        return label
