"""Trees, organisation charts and mind maps."""

from dataclasses import replace

import numpy as np
import shapely

from diagator.model.diagram import Shape
from training.generator.figures import FigureMaker
from training.generator.routing import Router, smoothed, trimmed, with_round_bends
from training.generator.scene import Figure, Scene, Stroke


def as_tree(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    axis = rng.choice([1, 1, 1, 0, 0])  # along which the tree grows
    manner = rng.choices(["bus", "straight", "fan", "curve", "wye"], [55, 15, 15, 15, 10])[0]
    if style.chance(0.22) and not maker.draws_pictures:
        maker.vocabulary, manner = "terms", rng.choice(["straight", "fan"])
    crowded = maker.draws_pictures and style.chance(0.6)  # as a lineage of cells or a family is
    if crowded:
        axis, manner = 1, rng.choice(["bus", "straight", "straight"])
        maker.illustrator.crowd()
    # The leaves hang under their parent.
    listed = axis == 1 and manner == "bus" and not crowded and style.chance(0.5)
    leaf = "text" if not crowded and style.chance(0.7 if listed or not axis else 0.15) else None
    maker.align = -1 if listed and style.chance(0.6) else maker.align
    levels = [[maker.random()]]
    children: dict[Figure, list[Figure]] = {}
    depth = rng.choice([1, 2, 2, 3]) if not listed else 2
    for level in range(depth):
        for parent in levels[-1]:
            count = (
                rng.choice([0, 1, 1, 2, 2, 3, 3 + listed] if level else [2, 2, 3, 3, 4])
                if len(children) < 6
                else 0
            )
            children[parent] = [
                maker.make(leaf) if leaf and level == depth - 1 else maker.random() for _ in range(count)
            ]
        levels.append([child for parent in levels[-1] for child in children[parent]])
    hanging = levels[-1] if listed and depth > 1 else []
    gap, spacing, sign = (
        em * rng.uniform(1.8, 5.5),
        em * rng.uniform(0.4, 2.5),
        rng.choice([1] * (2 + 4 * axis) + [-1]),
    )
    spacing = em * rng.uniform(0, 0.5) if (listed or not axis) and leaf and style.chance(0.6) else spacing
    spacing = em * rng.uniform(0.05, 0.7) if crowded else spacing
    staffed = axis == 1 and manner == "bus" and not maker.draws_pictures and style.chance(0.45)
    gap += em * (rng.uniform(8, 16) * staffed + rng.uniform(1, 5) * (manner == "wye"))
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
                y, end = child.box.bottom, max(end, child.box.right + spacing + 0.4 * em)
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
    underlined = leaf and not axis and style.chance(0.6)  # as in a mind map
    directed, inwards = style.chance(0.5) and not underlined, style.chance(0.2)
    stroke = replace(maker.stroke(directed), tail=None)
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
            elif manner == "wye":
                corners = np.array([parent.centre, start + step * gap / 2, end, child.centre])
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
    if staffed:
        _add_staff(router, maker, stroke)
    elif manner in ("wye", "bus") and not hanging and style.chance(0.3):
        router.wordy, router.stands_aside = True, True
        for parent, below in children.items():
            own = [one for one in scene.links if parent in (one.source, one.target)]
            if len(fork := [one for one in own if one.source in below or one.target in below]) > 1:
                router.label_trunk(fork)
    router.labelled /= 2
    router.label_links()


def _add_staff(router: Router, maker: FigureMaker, stroke: Stroke) -> None:
    """Assistants, who branch off sideways from the trunk under their chief."""
    scene, style = router.scene, maker.style
    dashes = style.dashes(stroke.pen.width) if style.chance(0.4) else stroke.pen.dashes
    stroke = replace(stroke, pen=replace(stroke.pen, dashes=dashes))
    for chief in {link.source: None for link in scene.links if link.in_bus and link.source}:
        trunk = next(link.path for link in scene.links if link.source is chief)
        upright = int(np.argmax(np.abs(trunk[:, 0] - trunk[0, 0]) > 1))
        fork = trunk[round(upright * style.rng.uniform(0.35, 0.65))]
        for side in style.rng.choice([[-1], [1], *[[-1, 1]] * 3]):
            maker.most_rows = 2
            staff = maker.make(style.rng.choice(["rectangle", "rounded"]))
            staff.move_to(fork + [side * (staff.size[0] / 2 + style.em * style.rng.uniform(1.5, 6)), 0])
            taken = [shapely.LineString(link.path) for link in scene.links]
            if not shapely.dwithin(staff.polygon, taken + [one.polygon for one in scene.figures], 5).any():
                scene.figures.append(staff)
                router.add(chief, staff, trimmed([trunk[0], fork, staff.centre], None, staff), stroke, True)
