"""The simplest diagram: a few nodes in a row or a column, with an arrow from each to the next."""

from itertools import pairwise

import numpy as np

from training.generator.figures import FigureMaker
from training.generator.links import finish_labels
from training.generator.routing import Router, trimmed
from training.generator.scene import Scene


def as_chain(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    kind, axis = rng.choice(["text", "text", "rectangle", "rounded", "ellipse"]), rng.choice([0, 0, 1])
    maker.most_rows = rng.choice([1, 1, 2])
    kind = "drawing" if maker.draws_pictures else kind
    scene.figures = [maker.make(kind) for _ in range(rng.randint(2, 6))]
    # How far an arrow that was placed by eye stops short of each node.
    short = round(em * rng.uniform(0, 3.5)) * (not maker.draws_pictures)
    length, reached = style.stroke.head_length * 2 + em * rng.uniform(1.5, rng.choice([5, 18])), 0.0
    for figure in scene.figures:
        figure.move_to(np.eye(2)[axis] * (reached + figure.size[axis] / 2))
        reached += figure.size[axis] + length + 2 * short
    router = Router(scene, style)
    for source, target in pairwise(scene.figures):
        path = trimmed([source.centre, target.centre], source, target)
        router.add(source, target, path[short : len(path) - short], style.stroke)
    finish_labels(router, maker)
