"""Diagrams with no rows: cycles around a ring, and scattered networks such as concept maps."""

from itertools import combinations

import numpy as np

from diagator.recognition.paths import Points
from training.generator.figures import FigureMaker
from training.generator.links import finish_links
from training.generator.routing import Router
from training.generator.scene import Scene
from training.generator.scenery import add_central_title


def around_ring(scene: Scene, maker: FigureMaker) -> None:
    style, rng = maker.style, maker.rng
    ring = [maker.random() for _ in range(rng.randint(2, 8))]
    widest = np.max([figure.size for figure in ring], axis=0)
    if maker.draws_pictures:  # captions stand to one side, so they pack closer
        widest = np.max([(figure.box.width, figure.box.height) for figure in ring], axis=0) * rng.uniform(
            0.7, 1
        )
    radii = (widest + style.em * rng.uniform(2, 6) + style.stroke.head_length) * max(len(ring) / 4.6, 1.05)
    angles = rng.choice([-np.pi / 2, rng.uniform(0, 6)]) + np.linspace(
        0, 2 * np.pi, len(ring) + 1
    ) * rng.choice([1, 1, -1])

    def on_ring(angle: Points) -> Points:
        return np.asarray(np.stack([np.cos(angle), np.sin(angle)], axis=-1) * radii)

    for figure, centre in zip(ring, on_ring(angles), strict=False):
        figure.move_to(centre)
    hub = maker.random() if style.chance(0.35) else None
    scene.figures = ring + (
        [hub] if hub and all(hub.box.gap(figure.box) > style.em for figure in ring) else []
    )
    router = Router(scene, style)
    directed = not style.chance(0.8 if maker.vocabulary == "er" else 0.15)
    arcs = style.chance(0.65) or len(ring) == 2
    if arcs and style.chance(0.3):  # the labels follow the arcs
        router.turned, router.wordy, router.labelled, router.on_line = True, True, 1, 0
    if hub not in scene.figures and style.chance(0.3):
        scene.artwork.append(maker.illustrator.fitted(np.maximum(2 * radii - 1.5 * widest, 3 * style.em)))
    joined = 0.9 if hub not in scene.figures or style.chance(0.3) else 0
    for index, figure in enumerate(ring):
        following = ring[(index + 1) % len(ring)]
        if style.chance(joined):
            routes = (
                [on_ring(np.linspace(angles[index], angles[index + 1], 20))]
                if arcs
                else router.direct_routes(figure, following, False)
            )
            router.add_first_free(figure, following, routes, maker.stroke(directed))
        if hub and hub in scene.figures:
            source, target = rng.choice([(hub, figure), (hub, figure), (figure, hub)])
            router.add_first_free(
                source, target, router.direct_routes(source, target, False), maker.stroke(directed)
            )
    for _ in range(rng.choice([0, 0, 2, 4, len(ring) * 2]) * (not style.stroke.block)):
        source, target = rng.sample(ring, 2)
        router.add_first_free(
            source,
            target,
            router.direct_routes(source, target, arcs and style.chance(0.6)),
            maker.stroke(directed),
        )
    finish_links(router, maker, False)
    if style.chance(0.45) and not scene.artwork:
        add_central_title(scene, style)


def scattered(scene: Scene, maker: FigureMaker) -> None:
    style, rng = maker.style, maker.rng
    if not maker.draws_pictures and maker.vocabulary != "words":
        maker.vocabulary = rng.choice([maker.vocabulary, maker.vocabulary, "states", "ovals", "system"])
    figures = [maker.random() for _ in range(rng.randint(5, 11))]
    gap = style.em * rng.uniform(1.5, 5) + style.stroke.head_length
    field = (np.mean([figure.size for figure in figures], axis=0) + gap) * len(figures) ** 0.5 * 1.25
    for figure in figures:
        for _ in range(12):
            figure.move_to(field * [rng.random(), rng.random()])
            if all(figure.box.gap(other.box) > gap for other in scene.figures):
                scene.figures.append(figure)
                break
    router = Router(scene, style)
    router.labelled = rng.choice([router.labelled, 1])
    directed, curved, reach = style.chance(0.65), rng.choice([0, 0, 0.2, 0.9]), rng.choice([1.3, 4])
    pairs = sorted(
        combinations(scene.figures, 2),
        key=lambda pair: np.hypot(*(pair[0].centre - pair[1].centre)) * rng.uniform(1, reach),
    )
    for pair in pairs[: round(len(scene.figures) * rng.uniform(1.1, 1.3 if style.stroke.block else 2.4))]:
        source, target = rng.sample(pair, 2)
        routes = router.direct_routes(source, target, style.chance(curved))
        router.add_first_free(source, target, routes, maker.stroke(directed))
    finish_links(router, maker, False)
