"""Cladograms and keys: every fork is a node, though nothing is drawn there, and the leaves line up."""

from dataclasses import replace

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.recognition.paths import evenly
from diagator.recognition.symbols.channels import TextUse
from training.generator.figures import FigureMaker
from training.generator.outlines import ellipse
from training.generator.phrases import phrase
from training.generator.points import SMALLEST_BODY
from training.generator.routing import Router, trimmed, with_round_bends
from training.generator.scene import Figure, Finish, Scene
from training.generator.style import Style


def as_cladogram(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    axis = rng.choice([0, 0, 1])  # along which it grows
    sign = rng.choice([[1], [-1, -1, 1]][axis])
    maker.most_rows, maker.align, maker.least = rng.choice([1, 1, 2]), axis - 1, np.zeros(2)
    kind = rng.choice(["text"] * 5 + ["rectangle", "rounded", "drawing", "drawing"])
    maker.illustrator.side, maker.illustrator.caption_side = em * rng.uniform(2, 5), np.eye(2)[axis] * sign
    style.varied = maker.tall = 0
    leaves = [maker.make(kind) for _ in range(rng.randint(3, [11, 7][axis]))]
    square, lined_up, lopsided = style.chance(0.7), style.chance(0.8), rng.choice([0.3, 0.7, 1])
    step, spacing, reached = em * rng.uniform(2, 9), em * rng.uniform(0.1, 2.5), 0.0
    forward, sideways = np.eye(2)[axis] * sign, np.eye(2)[1 - axis]
    for leaf in leaves:
        leaf.move_to(sideways * (reached + leaf.size[1 - axis] / 2))
        reached += leaf.size[1 - axis] + spacing
    dot, side = em * rng.uniform(0.3, 0.7) * style.chance(0.2), rng.choice([1, -1])
    depths: dict[Figure, float] = {}
    pairs: list[tuple[Figure, Figure]] = []

    def grow(own: list[Figure], depth: float) -> Figure:
        if len(own) == 1:
            depths[own[0]] = depth
            return own[0]
        cuts = [side] if style.chance(lopsided) else sorted({*rng.choices(range(1, len(own)), k=2)})
        parts = [own[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
        below = [grow(part, depth + step * rng.choice([1, 1, 1, rng.uniform(0.6, 2)])) for part in parts]
        fork = _fork(style, dot)
        ends = below if square else own
        fork.move_to(sideways * (ends[0].centre + ends[-1].centre) / 2 + forward * depth)
        depths[fork] = depth
        pairs.extend((fork, child) for child in below)
        return fork

    root = grow(leaves, 0)
    for leaf in leaves:
        depth = max(depths.values()) if lined_up else depths[leaf]
        leaf.move_to(leaf.centre + forward * (depth + leaf.size[axis] / 2))
    scene.figures = list(depths)
    router = Router(scene, style)
    stroke = style.tex_stroke() if style.stroke.block else style.link_stroke(style.chance(0.2))
    stroke = replace(stroke, tail=None, overshoot=0, head=stroke.head if style.chance(0.7) else None)
    for fork, child in pairs:
        knee = forward**2 * fork.centre + sideways * child.centre
        end = child.centre - forward * child.size / 2 * (child in leaves and kind != "drawing")
        path = evenly([fork.centre, knee, end] if square else [fork.centre, end])
        path = trimmed(path, None, child) if child.drawings else path
        router.add(fork, child, with_round_bends(path, router.bend_radius), stroke, in_bus=True)
    if style.chance(0.6):
        stem = np.array([root.centre - forward * step * rng.uniform(0.4, 1), root.centre])
        scene.scenery.append((stem, Finish(stroke.pen, None, style.ink)))
    named = rng.choice([0, 0.5, 1, 1])
    for fork in (figure for figure in depths if figure not in leaves and style.chance(named)):
        _name_before(scene, style, fork)
    router.on_line, router.marks_ends, router.wordy = 0, False, False
    router.labelled = rng.choice([0, 0, 1])
    router.label_links()


def _fork(style: Style, dot: float) -> Figure:
    outline, body = ellipse(max(dot, 1), max(dot, 1)), ellipse(SMALLEST_BODY, SMALLEST_BODY)
    return Figure(Shape.ELLIPSE, outline, Finish(None, style.ink, style.ink), outlined=dot > 0, body=body)


def _name_before(scene: Scene, style: Style, fork: Figure) -> None:
    """Beside the branch that leads to the fork, where there is room."""
    rng = style.rng
    texts = [phrase(rng, style.thai, rng.choice([1, 2]))[:16].strip() for _ in range(rng.choice([1, 1, 2]))]
    label = style.label(texts, TextUse.CAPTION, style.ink, align=rng.choice([-1, 0]))
    taken: list[shapely.Geometry] = [shapely.LineString(link.path) for link in scene.links]
    taken += [shapely.Polygon(other.corners) for other in scene.labels]
    taken += [figure.polygon for figure in scene.figures]
    for corner in ([-1, -1], [-1, 1], [1, 1], [1, 0]):
        label.centre = fork.centre + corner * (label.size / 2 + style.em * rng.uniform(0.15, 0.5))
        if not shapely.intersects(shapely.Polygon(label.corners), taken).any():
            label.names, fork.label = fork.centre, label
            return
