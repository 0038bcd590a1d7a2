"""Diagrams as people lay them out by hand: on a grid, as a tree, or around a ring."""

from dataclasses import replace
from itertools import product

import numpy as np

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from training.generator.figures import FigureMaker
from training.generator.routing import SIDES, Router, smoothed, trimmed, with_round_bends
from training.generator.scene import Figure, Scene, Stroke
from training.generator.special_figures import make_frame
from training.generator.style import Style

Cell = tuple[int, int]


def _stroke_for(maker: FigureMaker, directed: bool) -> Stroke:
    if maker.vocabulary == "classes" or maker.style.uml:
        return maker.style.relation_stroke()
    return maker.style.link_stroke(directed and not maker.style.chance(0.04))


def on_grid(scene: Scene, maker: FigureMaker) -> None:
    style, rng = maker.style, maker.rng
    counts = rng.choice([(1, 5), (2, 5), (2, 4), (3, 3), (3, 4), (3, 5), (4, 3), (4, 2), (4, 1), (4, 4)])
    everywhere = list(product(*map(range, counts)))
    cells = {
        cell: maker.random()
        for cell in rng.sample(everywhere, max(round(len(everywhere) * rng.uniform(0.4, 1)), 3))
    }
    grouping = rng.choices(["none", "boxes", "lanes"], [56, 31, 13])[0]
    gaps = (
        np.array(
            [
                rng.choices([rng.uniform(1.2, 3), rng.uniform(2.5, 8), rng.uniform(8, 18)], [9, 10, 1])[0]
                for _ in range(2)
            ]
        )
        * style.em
    )
    gaps = gaps if grouping == "none" else np.maximum(gaps, rng.uniform(3.5, 6) * style.em)
    snug = style.stroke.head_length * rng.uniform(1.4, 2.6) + sum(style.stroke.gaps) + 3
    gaps = (
        np.full(2, snug)
        if grouping == "none" and style.chance(0.4 if style.stroke.block else 0.08)
        else np.maximum(gaps, snug * 0.7)
    )
    borders = []
    for axis in (0, 1):
        sizes = [
            max([f.size[axis] for cell, f in cells.items() if cell[axis] == i], default=0)
            for i in range(counts[axis])
        ]
        borders.append(np.cumsum([0] + [size + gaps[axis] * rng.uniform(0.9, 1.3) for size in sizes]))
    untidy = rng.choice([0, 0, 0.1, 0.25])
    for cell, figure in cells.items():
        centre = [
            borders[axis][cell[axis] : cell[axis] + 2].mean() + rng.uniform(-1, 1) * untidy * gaps[axis]
            for axis in (0, 1)
        ]
        figure.move_to(np.array(centre))
    scene.figures = list(cells.values())
    if grouping == "boxes":
        _add_boxes(scene, style, cells, gaps)
    elif grouping == "lanes":
        _add_lanes(scene, style, cells, borders)
    _link_neighbours(scene, maker, cells)


def _add_boxes(scene: Scene, style: Style, cells: dict[Cell, Figure], gaps: Points) -> None:
    rng, em = style.rng, style.em
    finish = style.frame_finish()
    for _ in range(4):
        (left, right), (top, bottom) = map(sorted, zip(*rng.choices(list(cells), k=2), strict=True))
        members = [f for (x, y), f in cells.items() if left <= x <= right and top <= y <= bottom]
        inner = [frame for frame in scene.frames if set(frame.members) < set(members)]
        title = rng.choice(["loose"] * 5 + ["band", "band", "below", "below", "above", "none"])
        box = Box.around(figure.box for figure in members + inner).padded(
            rng.uniform(0.6 * em, gaps.min() * 0.4)
        )
        box = (
            box._replace(bottom=box.bottom + 1.4 * em)
            if title == "below"
            else box._replace(top=box.top - 1.5 * em * (title != "above"))
        )
        outsiders = [other for other in scene.figures + scene.frames if other not in members + inner]
        if all(box.gap(other.box) > 4 for other in outsiders):
            finish = style.frame_finish() if inner or style.chance(0.3) else finish
            scene.frames.insert(0, make_frame(style, box, members, finish, title))


def _add_lanes(scene: Scene, style: Style, cells: dict[Cell, Figure], borders: list[Points]) -> None:
    axis, band = style.rng.randrange(2), 1.9 * style.em
    title = style.rng.choice([["band", "band", "loose"], ["side", "side", "loose"]][axis])
    finish = style.frame_finish()
    whole = [0.0, 0.0, borders[0][-1], borders[1][-1]]
    whole[1 - axis] -= band
    count = len(borders[axis]) - 1
    cuts = [0, *(cut for cut in range(1, count) if style.chance(0.8)), count]
    for first, last in zip(cuts, cuts[1:], strict=False):
        sides = list(whole)
        sides[axis], sides[axis + 2] = borders[axis][first], borders[axis][last]
        members = [figure for cell, figure in cells.items() if first <= cell[axis] < last]
        lane = replace(finish, fill=style.colour(style.rng.uniform(0.86, 0.96))) if finish.fill else finish
        scene.frames.append(make_frame(style, Box(*sides), members, lane, title))
    if title != "loose" and style.chance(0.4):
        whole[1 - axis] -= band
        scene.frames.insert(
            0, make_frame(style, Box(*whole), list(scene.figures), replace(finish, fill=None), title)
        )


def _link_neighbours(scene: Scene, maker: FigureMaker, cells: dict[Cell, Figure]) -> None:
    style, rng = maker.style, maker.rng
    router = Router(scene, style)
    square, curved = rng.choice([1, 1, 1, 0.8, 0.5, 0]), rng.choice([0, 0, 0, 0, 0.3, 0.8])
    if style.stroke.block:  # these mostly run straight, between neighbours
        square, curved = rng.choice([0, 0, 1]), 0
    directed = not style.chance(0.7 if maker.vocabulary == "er" else 0.08)
    reach = rng.choice([0.5, 1.5, 2.5])
    pairs = [(a, b) for a in cells for b in cells if a < b]
    pairs.sort(
        key=lambda pair: abs(pair[0][0] - pair[1][0]) + abs(pair[0][1] - pair[1][1]) + rng.uniform(0, reach)
    )
    pairs = pairs[: round(len(cells) * rng.uniform(0.7, 1.2))] + rng.sample(
        pairs, min(rng.randint(0, 3), len(pairs))
    )
    for pair in (
        pairs[: len(cells)] if style.stroke.block else pairs + rng.sample(pairs, rng.choice([0, 0, 1, 2]))
    ):
        source, target = (cells[cell] for cell in (pair if style.chance(0.68) else pair[::-1]))
        around = [frame for frame in scene.frames if target in frame.members and source not in frame.members]
        target = (
            around[0] if around and not around[0].box.overlap(source.box) and style.chance(0.25) else target
        )
        source, target = (target, source) if target.members and style.chance(0.4) else (source, target)
        bent = style.chance(curved)
        if source.members or target.members:
            routes = [trimmed(route, source, target) for route in router.square_routes(source, target)[:4]]
        elif style.chance(square):
            routes = [smoothed(route) if bent else route for route in router.square_routes(source, target)]
        else:
            routes = router.direct_routes(source, target, bent)
        router.add_first_free(source, target, routes, _stroke_for(maker, directed))
    if scene.links and directed and not style.stroke.block:
        for _ in range(rng.choice([0, 0, 2, 5])):
            router.join_line(rng.choice(scene.figures), rng.choice(scene.links))
    _finish(router, maker, bool(square))


def _finish(router: Router, maker: FigureMaker, square: bool) -> None:
    style, figures = maker.style, router.scene.figures
    states = maker.vocabulary == "states"
    if not style.stroke.block:
        for figure in figures:
            if style.chance(0.25 if states else 0.025):
                router.add_first_free(
                    figure, figure, router.loop_routes(figure, square and not states), style.link_stroke()
                )
    if style.chance(0.6 if states else 0.05):
        figure = maker.rng.choice(figures)
        starts = figure.centre + SIDES[[3, 0]] * (figure.size / 2 + style.em * maker.rng.uniform(1.6, 4))
        router.add_first_free(None, figure, [[start, figure.centre] for start in starts], style.stroke)
    router.label_links()


def as_tree(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    axis = rng.choice([1, 1, 1, 0, 0])  # along which the tree grows
    manner = rng.choices(["bus", "straight", "fan", "curve"], [55, 15, 15, 15])[0]
    listed = axis == 1 and manner == "bus" and style.chance(0.5)  # leaves hang under their parent
    leaf = "text" if style.chance(0.7 if listed or not axis else 0.15) else None
    maker.align = -1 if listed and style.chance(0.6) else maker.align
    levels, children = [[maker.random()]], {}
    depth = rng.choice([1, 2, 2, 3]) if not listed else 2
    for level in range(depth):
        for parent in levels[-1]:
            count = (
                rng.choice([0, 1, 2, 2, 3, 3 + listed] if level else [2, 2, 3, 3, 4])
                if len(children) < 6
                else 0
            )
            children[parent] = [
                maker.make(leaf) if leaf and level == depth - 1 else maker.random() for _ in range(count)
            ]
        levels.append([child for parent in levels[-1] for child in children[parent]])
    hanging = levels[-1] if listed and depth > 1 else []
    gap, spacing, sign = em * rng.uniform(1.8, 5.5), em * rng.uniform(0.4, 2.5), rng.choice([1] * 6 + [-1])
    indent = rng.choice([0, 0.3, 0.4])
    thickness = [max((figure.size[axis] for figure in level), default=0) for level in levels]

    def place(figure: Figure, level: int, start: float) -> float:
        below, end = children.get(figure, []), start
        centre = np.zeros(2)
        centre[axis] = (sum(thickness[:level]) + thickness[level] / 2 + level * gap) * (
            1 if hanging else sign
        )
        centre[1 - axis] = start + figure.size[1 - axis] / 2
        if below and below[0] in hanging:
            y = centre[1] + figure.size[1] / 2
            for child in below:
                child.move_to(
                    np.array(
                        [
                            centre[0] - figure.size[0] * indent + 1.3 * em + child.size[0] / 2,
                            y + spacing + child.size[1] / 2,
                        ]
                    )
                )
                y, end = child.box.bottom, max(end, child.box.right + spacing)
        elif below:
            for child in below:
                end = place(child, level + 1, end)
            middle = (below[len(below) // 2].centre + below[(len(below) - 1) // 2].centre) / 2
            centre[1 - axis] = max(centre[1 - axis], middle[1 - axis])
        figure.move_to(centre)
        return float(max(end, centre[1 - axis] + figure.size[1 - axis] / 2 + spacing))

    place(levels[0][0], 0, 0)
    scene.figures = [figure for level in levels for figure in level]
    router = Router(scene, style)
    stub = em * rng.uniform(0.4, 1.6)
    underlined = leaf and not axis and style.chance(0.5)  # as in a mind map
    directed, inwards = style.chance(0.5) and not underlined, style.chance(0.2)
    stroke = replace(_stroke_for(maker, directed), tail=None)
    stroke = (
        replace(
            stroke, block=None, pen=replace(stroke.pen, width=2 * style.thin), head_length=em, head_width=em
        )
        if stroke.block
        else stroke
    )
    for parent, below in children.items():
        for child in below:
            step = np.eye(2)[axis] * np.sign(child.centre - parent.centre)
            start, end = parent.centre + step * parent.size / 2, child.centre - step * child.size / 2
            corners = np.array([parent.centre, start, end, child.centre])
            if child in hanging:
                x = parent.centre[0] - parent.size[0] * indent
                y = child.centre[1] + (
                    child.label.rows[0].offset[1] if child.shape == Shape.TEXT and child.label else 0
                )
                corners = np.array([[x, parent.centre[1]], [x, y], [child.centre[0], y]])
            elif underlined and child in levels[-1]:
                corners[1:3, 0] = start[0] + step[0] * min(gap / 2, stub)
                corners[2:, 1] = child.box.bottom + 0.5
                corners[3, 0] = child.centre[0] + step[0] * child.size[0] / 2
            elif manner == "straight":
                corners = corners[[0, 3]]
            elif manner != "fan":
                level = next(index for index, figures in enumerate(levels) if parent in figures)
                corners[1:3, axis] = parent.centre[axis] + step[axis] * (
                    thickness[level] / 2 + (min(gap / 2, stub) if underlined else gap / 2)
                )
                corners = smoothed([start, *corners[1:3], end]) if manner == "curve" else corners
            path = with_round_bends(trimmed(corners, parent, child), router.bend_radius)
            if inwards and stroke.head:
                router.add(child, parent, path[::-1], stroke, in_bus=True)
            else:
                router.add(parent, child, path, stroke, in_bus=manner != "straight")
    router.labelled /= 2
    router.label_links()


def around_ring(scene: Scene, maker: FigureMaker) -> None:
    style, rng = maker.style, maker.rng
    ring = [maker.random() for _ in range(rng.randint(3, 8))]
    widest = np.max([figure.size for figure in ring], axis=0)
    radii = (widest + style.em * rng.uniform(2, 6) + style.stroke.head_length) * max(len(ring) / 4.6, 1.05)
    angles = rng.choice([-np.pi / 2, rng.uniform(0, 6)]) + np.linspace(
        0, 2 * np.pi, len(ring) + 1
    ) * rng.choice([1, 1, -1])

    def on_ring(angle: Points) -> Points:
        return np.asarray(np.stack([np.cos(angle), np.sin(angle)], axis=-1) * radii)

    for figure, centre in zip(ring, on_ring(angles), strict=False):
        figure.move_to(centre)
    hub = maker.random() if style.chance(0.5) else None
    scene.figures = ring + (
        [hub] if hub and all(hub.box.gap(figure.box) > style.em for figure in ring) else []
    )
    router = Router(scene, style)
    directed, arcs = not style.chance(0.8 if maker.vocabulary == "er" else 0.25), style.chance(0.55)
    joined = 0.9 if hub not in scene.figures or style.chance(0.3) else 0
    for index, figure in enumerate(ring):
        following = ring[(index + 1) % len(ring)]
        if style.chance(joined):
            routes = (
                [on_ring(np.linspace(*angles[index : index + 2], 20))]
                if arcs
                else router.direct_routes(figure, following, False)
            )
            router.add_first_free(figure, following, routes, _stroke_for(maker, directed))
        if hub and hub in scene.figures:
            source, target = rng.choice([(hub, figure), (hub, figure), (figure, hub)])
            router.add_first_free(
                source, target, router.direct_routes(source, target, False), _stroke_for(maker, directed)
            )
    for _ in range(rng.choice([0, 0, 2, 4, len(ring) * 2]) * (not style.stroke.block)):
        source, target = rng.sample(ring, 2)
        router.add_first_free(
            source,
            target,
            router.direct_routes(source, target, arcs and style.chance(0.6)),
            _stroke_for(maker, directed),
        )
    _finish(router, maker, False)
