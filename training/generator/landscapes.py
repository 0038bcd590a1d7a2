"""The scenery behind a cycle of water, carbon or rock: sky, hills, a lake, and things that stand about."""

from dataclasses import replace

import numpy as np
import shapely

from diagator.model.diagram import Shape
from training.generator.illustrated import Illustrator
from training.generator.outlines import cloud, ellipse
from training.generator.scene import Colour, Drawing, Finish, Pen, Plate, Scene, rectangle
from training.generator.style import Style, ink_on, tint

GROUND_HUES = (0.08, 0.12, 0.22, 0.3, 0.55, 0.6)


def add_landscape(scene: Scene, illustrator: Illustrator) -> None:
    style, rng = illustrator.style, illustrator.rng
    box = scene.bounds.padded(style.em * rng.uniform(0.5, 3))
    size, centre = np.array([box.width, box.height]), np.array(box.centre)
    vivid, pen = rng.choice([0, 0.3, 0.5, 0.7]), Pen(style.ink, style.thin) if style.chance(0.3) else None

    shade = rng.choice([0, 0, 0.25])

    def paint(hue: float, outlined: bool = True) -> Finish:
        fill = tint(hue, rng.uniform(0.5, 0.9) - shade * outlined, vivid)
        light = tint(hue, rng.uniform(0.6, 0.95) - shade * outlined, vivid) if style.chance(0.5) else None
        return Finish(pen if outlined else None, fill, style.ink, light)

    scene.scenery.append((rectangle(*size) + centre, paint(rng.uniform(0.5, 0.62), outlined=False)))
    for _ in range(rng.randint(0, 4)):
        reach = style.em * rng.uniform(2, 6)
        outline = cloud(reach, reach * rng.uniform(0.3, 0.6)) if style.chance(0.75) else ellipse(reach, reach)
        place = centre + size * [rng.uniform(-0.4, 0.4), rng.uniform(-0.4, -0.15)]
        scene.scenery.append((outline + place, paint(rng.choice([0.14, 0.6]))))
    xs = np.linspace(box.left, box.right, 90)
    for level in sorted(rng.uniform(-0.25, 0.4) for _ in range(rng.randint(2, 5))):
        waves = (
            np.sin(np.linspace(0, 3 * k, 90) + rng.uniform(0, 7)) / k for k in rng.sample(range(1, 24), 5)
        )
        rise = level + rng.uniform(0.02, 0.15) * sum(waves) + np.linspace(-1, 1, 90) * rng.uniform(-0.3, 0.3)
        ridge = np.stack([xs, centre[1] + box.height * rise.clip(-0.5, 0.5)], axis=1)
        ground = np.vstack([ridge, [box.right, box.bottom], [box.left, box.bottom]])
        scene.scenery.append((ground, paint(rng.choice(GROUND_HUES))))
    _add_things(scene, illustrator, centre, size)
    _set_off_words(scene, style)


def _add_things(scene: Scene, illustrator: Illustrator, centre: np.ndarray, size: np.ndarray) -> None:
    """Only where no line ends, since a thing that an arrow points at would be a node."""
    style, rng = illustrator.style, illustrator.rng
    taken = [figure.polygon for figure in scene.figures]
    taken += [shapely.Polygon(label.corners) for label in scene.labels]
    for _ in range(rng.randint(0, 14)):
        place = centre + size * [rng.uniform(-0.42, 0.42), rng.uniform(-0.1, 0.42)]
        thing: Drawing = illustrator.fitted(np.full(2, style.em * rng.uniform(1.5, 6)), place)
        if not shapely.dwithin(shapely.Polygon(rectangle(*thing.size) + place), taken, style.em).any():
            scene.artwork.append(thing)


def _set_off_words(scene: Scene, style: Style) -> None:
    """With a plate, or in white where the ground is dark."""
    if style.chance(0.35):
        fill: Colour = style.rng.choice([style.page, style.colour(0.9)])
        plate = Plate(replace(style.frame_finish(), fill=fill, pen=None), (0.6 * style.em,) * 2, 3)
        for figure in scene.figures:
            if figure.label and (figure.shape == Shape.TEXT or figure.drawings):
                figure.label.plate = plate
    boxed = [one.label for one in scene.figures if one.shape != Shape.TEXT and not one.drawings]
    for label in (label for label in scene.labels if not (label.plate or label in boxed)):
        under = (
            finish.fill
            for points, finish in scene.scenery[::-1]
            if shapely.contains_xy(shapely.Polygon(points), *label.centre)
        )
        label.colour = ink_on(next(under, None) or scene.page)
