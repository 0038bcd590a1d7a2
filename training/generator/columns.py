"""Columns of nodes with many lines between them: mappings, data flows, braces and broad worded arrows."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from diagator.recognition.paths import evenly
from diagator.recognition.symbols.channels import TextUse
from training.generator.figures import FigureMaker
from training.generator.routing import Router, smoothed, trimmed
from training.generator.scene import Figure, Finish, Pen, Scene, Stroke
from training.generator.special_figures import random_rows
from training.generator.style import ink_on


def in_columns(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    style.varied = 0
    if style.stroke.block:
        style.stroke = style.tex_stroke()
    axis, maker.most_rows = rng.choice([0, 0, 1]), min(maker.most_rows, 3)
    columns = [[maker.random() for _ in range(rng.randint(1, 5))] for _ in range(rng.randint(2, 4))]
    gap, spacing, reached = em * rng.uniform(2.5, 14), em * rng.uniform(0.4, 4), 0.0
    for column in columns:
        thickness = max(figure.size[axis] for figure in column)
        ends = np.cumsum([figure.size[1 - axis] + spacing * rng.uniform(1, 1.5) for figure in column])
        for figure, end in zip(column, ends - ends[-1] / 2, strict=True):
            figure.move_to(np.roll([reached + thickness / 2, end - figure.size[1 - axis] / 2], axis))
        reached += thickness + gap
    scene.figures = [figure for column in columns for figure in column]
    router, forward = Router(scene, style), np.eye(2)[axis]
    pull, spread = rng.choice([0, 0, 0.3, 0.5]), rng.choice([0, 0, 0.35])
    density, directed = rng.uniform(0.3, 0.8), style.chance(0.75)
    pairs = [pair for near in pairwise(columns) for pair in product(*near) if style.chance(density)]
    pairs += [(rng.choice(columns[0]), rng.choice(columns[-1])) for _ in range(rng.choice([0, 1, 3]))]
    for source, target in dict.fromkeys(pairs):
        start, end = (
            figure.centre + figure.size * (side * forward / 2 + forward[::-1] * rng.uniform(-spread, spread))
            for figure, side in ((source, 1), (target, -1))
        )
        lead = forward * (pull * (end - start) @ forward + 0.1)
        corners = np.array([start - 3 * forward, start + lead, end - lead, end + 3 * forward])
        route = smoothed(corners) if pull else corners
        if spread or not style.chance(0.7):
            router.add_first_free(source, target, [route], maker.stroke(directed))
        elif abs((end - start) @ forward) < 1.5 * gap:  # the lines share their ends, as a fan does
            router.add(source, target, trimmed(route, source, target), maker.stroke(directed))
    router.labelled /= 3
    router.label_links()


def with_worded_arrows(scene: Scene, maker: FigureMaker) -> None:
    """Rows of nodes, joined by arrows that are broad enough to hold sentences."""
    style, rng, em = maker.style, maker.rng, maker.style.em
    maker.vocabulary = rng.choice(["boxes", "cards", "ovals", "words", "drawings"])
    fill = rng.choice([style.page, style.colour(0.85), style.colour(0.45)])
    pen = Pen(rng.choice([style.ink, style.colour(0.45)]), style.thin * rng.choice([1, 2]))
    finish = Finish(pen if fill == style.page or style.chance(0.5) else None, fill, style.ink)
    rows, tail, gap = rng.randint(1, 3), rng.choice([None, None, "triangle"]), em * rng.uniform(0, 0.8)
    width = em * (style.spacing * rows + rng.uniform(0.3, 1.5))
    breadth = width + em * rng.uniform(1, 3)
    stroke = Stroke(replace(pen, width=width), "triangle", tail, breadth * rng.uniform(0.3, 0.7), breadth)
    router, top, count = Router(scene, style), 0.0, rng.choice([2, 2, 3])
    for _ in range(rng.randint(1, 4)):
        figures: list[Figure] = [maker.random() for _ in range(count)]
        height = max(breadth, *(figure.size[1] for figure in figures))
        figures[0].move_to(np.array([-figures[0].size[0] / 2, top + height / 2]))
        for source, target in pairwise(figures):
            label = style.label(
                random_rows(style, rows), TextUse.EDGE, ink_on(fill), align=rng.choice([0, -1])
            )
            length = label.size[0] + 2 * (stroke.head_length + gap) + em * rng.uniform(0, 3)
            start = np.array([source.box.right, source.centre[1]])
            target.move_to(start + [length + target.size[0] / 2, 0])
            path = evenly([start, start + [length, 0]])
            if link := router.add(source, target, path, replace(stroke, block=finish, gaps=(gap, gap))):
                label.centre = label.names = path[len(path) // 2]
                link.labels.append(label)
        scene.figures += figures
        top += height + em * rng.uniform(0.3, 2.5)
