"""Diagrams as people lay them out by hand on a grid, with boxes or lanes around the nodes."""

from dataclasses import replace
from itertools import product

import numpy as np

from diagator.model.diagram import Arrow
from diagator.model.geometry import Box
from diagator.recognition.paths import Points
from training.generator.figures import FigureMaker
from training.generator.links import finish_links
from training.generator.routing import Router, smoothed, trimmed
from training.generator.scene import Figure, Pen, Scene, rectangle
from training.generator.special_figures import make_frame
from training.generator.style import Style

Cell = tuple[int, int]


def on_grid(scene: Scene, maker: FigureMaker) -> None:
    style, rng = maker.style, maker.rng
    counts = rng.choice([(1, 5), (2, 5), (2, 4), (3, 3), (3, 4), (3, 5), (4, 3), (4, 2), (4, 1), (4, 4)])
    everywhere = list(product(range(counts[0]), range(counts[1])))
    cells = {
        cell: maker.random()
        for cell in rng.sample(everywhere, max(round(len(everywhere) * rng.uniform(0.4, 1)), 3))
    }
    grouping = rng.choices(["none", "boxes", "lanes"], [300 if maker.draws_pictures else 52, 31, 17])[0]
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
        if grouping == "none" and style.chance(0.45 if style.stroke.block or maker.draws_pictures else 0.08)
        else np.maximum(gaps, snug * 0.7)
    )
    if grouping == "none" and maker.vocabulary in ("boxes", "cards", "system") and style.chance(0.45):
        _stack(cells, gaps, maker)
    borders = []
    for axis in (0, 1):
        sizes = [
            max([f.size[axis] for cell, f in cells.items() if cell[axis] == i], default=0)
            for i in range(counts[axis])
        ]
        borders.append(np.cumsum([0] + [size + gaps[axis] * rng.uniform(0.9, 1.3) for size in sizes]))
    untidy = rng.choice([0, 0, 0.1, 0.25]) * gaps.all()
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
    if grouping != "lanes" and style.chance(0.06):
        _add_outer_box(scene, style)


def _stack(cells: dict[Cell, Figure], gaps: Points, maker: FigureMaker) -> None:
    """Makes the nodes boxes of one size, which touch along one axis."""
    gaps[axis := maker.rng.choice([0, 1, 1])] = 0
    if len(cells) > 3 and maker.style.chance(0.5):  # one stack among loose boxes looks most like a table
        maker.most_rows, stacked = 1, maker.rng.choice(list(cells))[1 - axis]
        loose = [cell for cell in cells if cell[1 - axis] != stacked and cell[axis] % 2]
        for cell in loose[: len(cells) - 3]:
            del cells[cell]
    cells |= {cell: maker.make("rectangle") for cell in cells}
    size = np.max([figure.size for figure in cells.values()], axis=0)
    for figure in cells.values():
        figure.outline, figure.details, figure.doubled = rectangle(*size), [], False
        figure.finish = replace(
            figure.finish, pen=figure.finish.pen or Pen(maker.style.ink, maker.style.thin)
        )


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


def _add_outer_box(scene: Scene, style: Style) -> None:
    box = scene.bounds.padded(style.em * style.rng.uniform(0.8, 3))
    box = box._replace(top=box.top - 1.6 * style.em)
    scene.frames.insert(0, make_frame(style, box, list(scene.figures), style.frame_finish(), "loose"))


def _add_lanes(scene: Scene, style: Style, cells: dict[Cell, Figure], borders: list[Points]) -> None:
    axis, band = style.rng.randrange(2), 1.9 * style.em
    title = style.rng.choice([["band", "band", "loose"], ["side", "side", "loose"]][axis])
    finish = style.frame_finish()
    whole = [0.0, 0.0, borders[0][-1], borders[1][-1]]
    whole[1 - axis] -= band
    count, apart = len(borders[axis]) - 1, style.rng.choice([0, 0, 0.3 * style.em])
    cuts = [0, *(cut for cut in range(1, count) if style.chance(0.8)), count]
    for first, last in zip(cuts, cuts[1:], strict=False):
        sides = list(whole)
        sides[axis], sides[axis + 2] = borders[axis][first] + apart, borders[axis][last] - apart
        members = [figure for cell, figure in cells.items() if first <= cell[axis] < last]
        lightness = style.rng.uniform(0.86, 0.9) + 0.06 * (len(scene.frames) % 2)
        lane = replace(finish, fill=style.colour(lightness)) if finish.fill else finish
        scene.frames.append(make_frame(style, Box(*sides), members, lane, title))
    if title != "loose" and style.chance(0.4):
        whole[1 - axis] -= band
        scene.frames.insert(
            0, make_frame(style, Box(*whole), list(scene.figures), replace(finish, fill=None), title)
        )


def _link_neighbours(scene: Scene, maker: FigureMaker, cells: dict[Cell, Figure]) -> None:
    style, rng = maker.style, maker.rng
    router = Router(scene, style)
    square, curved = rng.choice([1, 1, 1, 0.8, 0.5, 0.3, 0]), rng.choice([0, 0, 0, 0, 0.3, 0.8])
    if style.stroke.block or maker.draws_pictures:  # these mostly run straight, between neighbours
        square, curved = rng.choice([0, 0, 1]), 0
    directed = not style.chance(0.7 if maker.vocabulary == "er" else 0.08)
    reach, pinned = rng.choice([0.5, 1.5, 2.5]), rng.choice([0, 0.9]) * (not style.stroke.block)
    for _ in range(rng.choice([0, 0, 1, 3]) * (square > 0 and directed and not style.stroke.block)):
        hub, *others = rng.sample(list(cells.values()), min(rng.randint(3, 6), len(cells)))
        if (stroke := maker.stroke(directed)).arrow == Arrow.FORWARD and not stroke.block:
            router.add_comb(hub, others, stroke)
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
        elif style.chance(pinned):
            routes = router.pinned_routes(source, target, bent)
        else:
            routes = router.direct_routes(source, target, bent)
        router.add_first_free(source, target, routes, maker.stroke(directed))
    if scene.links and directed and not style.stroke.block:
        for _ in range(rng.choice([0, 0, 2, 5])):
            router.join_line(rng.choice(scene.figures), rng.choice(scene.links))
    finish_links(router, maker, bool(square))
