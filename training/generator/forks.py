"""Activities that run side by side, between a fork bar and a join bar."""

from itertools import pairwise, product

import numpy as np

from diagator.model.diagram import Shape
from training.generator.figures import FigureMaker
from training.generator.outlines import rounded
from training.generator.routing import Router, trimmed
from training.generator.scene import Figure, Finish, Scene


def between_bars(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    maker.vocabulary = "cards"
    down = rng.choice([1, 1, 1, 0])
    abreast = [maker.random() for _ in range(rng.randint(2, 3))]
    pitch = max(figure.size[1 - down] for figure in abreast) + em * rng.uniform(0.8, 3)
    length, thickness = pitch * (len(abreast) - rng.uniform(0, 0.8)), em * rng.uniform(0.35, 0.8)
    outline = rounded(length, thickness, rng.choice([0.1, thickness / 2]))[:, :: 1 if down else -1]
    solid = Finish(None, rng.choice([style.ink, style.colour(0.35)]), style.ink, shadow=style.shadow)
    fork, join = (Figure(Shape.RECTANGLE, outline, solid) for _ in range(2))
    rows = [[maker.make(rng.choice(["dot", "rounded"]))], [fork], abreast, [join], [maker.random()]]
    gap, reached = style.stroke.head_length + em * rng.uniform(0.7, 3), 0.0
    for row in rows:
        depth = max(figure.size[down] for figure in row)
        for index, figure in enumerate(row):
            across = (index - (len(row) - 1) / 2) * pitch
            figure.move_to(np.array([across, reached + depth / 2])[:: 1 if down else -1])
        reached += depth + gap
        scene.figures += row
    router = Router(scene, style)
    for upper, lower in pairwise(rows):
        for source, target in product(upper, lower):
            corners = np.array([source.centre, target.centre])
            corners[:, 1 - down] = (target if source in (fork, join) else source).centre[1 - down]
            router.add(source, target, trimmed(corners, source, target), style.stroke)
