"""Graphs as mathematics draws them: dots or bare forks, each with its name beside it."""

import string
from dataclasses import replace
from itertools import combinations

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.recognition.paths import Points, evenly, unit
from diagator.recognition.symbols.channels import TextUse
from training.generator.figures import FigureMaker
from training.generator.outlines import ellipse
from training.generator.phrases import phrase, token
from training.generator.routing import Router, smoothed, trimmed
from training.generator.scene import Colour, Figure, Finish, Pen, Scene, Stroke
from training.generator.style import Style, ink_on

SMALLEST_BODY = 11.0  # a smaller dot would not show in the network's half-size map

Plan = tuple[Points, list[tuple[int, int]]]


def with_points(scene: Scene, maker: FigureMaker) -> None:
    style, rng, em = maker.style, maker.rng, maker.style.em
    if style.stroke.block:
        style.stroke = style.tex_stroke()
    style.varied, style.inhibits = 0, False
    is_tree = style.chance(0.33)
    places, pairs = _tree(style) if is_tree else rng.choice([_network] * 5 + [_rings])(style)
    panels = [places]
    while not is_tree and len(places) < 20 and style.chance(0.4):
        more, its_pairs = _network(style)
        more += [places[:, 0].max() - more[:, 0].min() + em * rng.uniform(3, 7), 0]
        more[:, 1] += places[:, 1].max() - more[:, 1].max()
        pairs += [(first + len(places), second + len(places)) for first, second in its_pairs]
        places = np.vstack([places, more])
        panels.append(more)
    bare = is_tree and style.chance(0.5)
    size = em * rng.uniform(0.25, rng.choice([0.6, 1.1, 1.3]))
    colour = rng.choice([style.ink, style.ink, style.colour(0.45), style.colour(0.65)])
    finish = Finish(rng.choice([None, Pen(style.ink, style.thin)]), colour, style.ink)
    if style.chance(0.1):
        finish, size = Finish(Pen(style.ink, style.thin), style.page, style.ink), max(size, 0.5 * em)
    body = ellipse(*[max(size, SMALLEST_BODY)] * 2)
    outline = ellipse(1, 1) if bare else ellipse(size, size)
    points = [
        Figure(Shape.ELLIPSE, outline, finish, centre=place, outlined=not bare, body=body) for place in places
    ]
    if lettered := not bare and style.chance(0.35):
        points = _lettered(style, places, colour)
    scene.figures = points
    router, directed, square = Router(scene, style), style.chance(0.15), bare and style.chance(0.4)
    stroke = style.link_stroke(directed)
    if not directed:
        stroke = Stroke(replace(stroke.pen, width=em * rng.uniform(0.05, 0.16)), None, None, 0, 0)
    for first, second in pairs:
        start, end = places[first], places[second]
        axis = int(np.abs(places[1] + places[2] - 2 * places[0]).argmax())
        route = np.array([start, np.where(np.arange(2) == axis, start, end), end] if square else [start, end])
        others = shapely.points(np.delete(places, [first, second], axis=0))
        if not is_tree and style.chance(0.06):
            route = smoothed([start, (start + end) / 2 + (end - start)[::-1] * [-0.45, 0.45], end])
        if not shapely.dwithin(shapely.LineString(route), others, points[0].size[0] / 2 + 0.5 * em).any():
            path = evenly(route) if bare else trimmed(route, points[first], points[second])
            own = style.link_stroke(False) if style.many_coloured and not directed else stroke
            router.add(points[first], points[second], path, own)
    if not bare and style.chance(0.15):
        _highlight(scene, style)
    named, wordy = rng.choice([0.8, 1, 1, 1, 0 if not bare else 1]), style.chance(0.5 if bare else 0.2)
    for point in [] if lettered else points:
        if style.chance(1 if bare else named):
            _name(scene, style, point, phrase(rng, style.thai, 1)[:14].strip() if wordy else token(rng))
    router.on_line, router.wordy, router.marks_ends = rng.choice([0, 0, 0, 1]), False, False
    router.fractions |= is_tree and style.chance(0.3)  # as in a probability tree
    router.labelled = 1 if router.fractions else router.labelled
    router.label_links()
    if not is_tree and style.chance(0.5):
        _add_titles(
            scene, style, np.split(places, np.cumsum([len(panel) for panel in panels[:-1]], dtype=int))
        )


def _add_titles(scene: Scene, style: Style, panels: list[Points]) -> None:
    word, top = phrase(style.rng, style.thai, 1)[:8].strip(), scene.bounds.bottom
    top += style.em * style.rng.uniform(0.4, 2)
    for places in panels:
        title = style.label([f"{word} {token(style.rng)}"], TextUse.NOTE, style.ink)
        title.centre = np.array([(places[:, 0].min() + places[:, 0].max()) / 2, top + title.size[1] / 2])
        scene.notes.append(title)


def _highlight(scene: Scene, style: Style) -> None:
    """A broad pale band under some of the lines, which marks a path or a circuit."""
    pen = Pen(style.colour(style.rng.uniform(0.6, 0.85)), style.em * style.rng.uniform(0.4, 1.3))
    scene.scenery += [(link.path, Finish(pen, None, style.ink)) for link in scene.links if style.chance(0.6)]


def _lettered(style: Style, places: Points, colour: Colour) -> list[Figure]:
    """Discs, most of them hardly larger than the letter inside."""
    pen = Pen(style.ink, style.thin)
    fill = style.rng.choice([colour, colour, style.page, style.colour(0.85)])
    finish, size = (
        Finish(pen, fill, ink_on(fill)),
        style.em * style.rng.uniform(1.05, style.rng.choice([1.8, 1.8, 3.2])),
    )
    letters = style.rng.choice([string.ascii_lowercase, string.ascii_uppercase, string.digits])
    places *= max(1.5 * size / min(np.hypot(*(a - b)) for a, b in combinations(places, 2)), 1)
    discs = []
    for place in places:
        label = style.label([style.rng.choice(letters)], TextUse.NODE, finish.ink)
        discs.append(Figure(Shape.ELLIPSE, ellipse(size, size), finish, label))
        discs[-1].move_to(place)
    return discs


def _network(style: Style) -> Plan:
    rng, count, step = (
        style.rng,
        style.rng.randint(4, 11),
        style.em * style.rng.uniform(1.8, style.rng.choice([3, 5, 9])),
    )
    if style.chance(0.35):
        turns = np.linspace(0, 2 * np.pi, count, endpoint=False) + rng.choice([0, np.pi / count])
        places = np.stack([np.sin(turns), -np.cos(turns)], axis=1) * step * max(count / 5, 1)
    else:
        cells = rng.sample(list(np.ndindex(rng.randint(4, 5), 3)), count)
        untidy = rng.choice([0, 0.3])
        places = (np.array(cells) + [[rng.uniform(-untidy, untidy) for _ in range(2)] for _ in cells]) * step
    reach = rng.choice([1.5, 4])
    pairs = sorted(
        combinations(range(count), 2),
        key=lambda pair: np.hypot(*(places[pair[0]] - places[pair[1]])) * rng.uniform(1, reach),
    )
    return places, pairs[: round(count * rng.uniform(0.8, 2.3))]


def _rings(style: Style) -> Plan:
    """One ring within another, as in a prism or Petersen's graph."""
    rng, count = style.rng, style.rng.randint(3, 10)
    turns = np.linspace(0, 2 * np.pi, count, endpoint=False)
    outer = np.stack([np.sin(turns), -np.cos(turns)], axis=1) * style.em * rng.uniform(1, 2) * max(count, 5)
    skip = rng.randint(1, max((count - 1) // 2, 1))
    pairs = [(n, (n + 1) % count) for n in range(count)] + [(n, count + n) for n in range(count)]
    pairs += [(count + n, count + (n + skip) % count) for n in range(count)]
    return np.vstack([outer, outer * rng.uniform(0.4, 0.68)]), pairs


def _tree(style: Style) -> Plan:
    rng = style.rng
    step, spacing = style.em * rng.uniform(4, 12), style.em * rng.uniform(2, 5)
    places: list[tuple[float, float]] = []
    pairs: list[tuple[int, int]] = []

    def grow(depth: int, low: float, high: float) -> None:
        parent = len(places)
        places.append((depth * step, (low + high) / 2))
        count = min(rng.choice([2, 2, 3, 0] if depth else [2, 2, 3]), int((high - low) / spacing))
        for index in range(count if count > 1 and depth < 3 else 0):
            pairs.append((parent, len(places)))
            grow(depth + 1, low + (high - low) * index / count, low + (high - low) * (index + 1) / count)

    grow(0, 0, spacing * rng.randint(4, 10))
    return np.array(places)[:, :: rng.choice([1, 1, -1])], pairs


def _name(scene: Scene, style: Style, point: Figure, text: str) -> None:
    """Puts the name on the side that is farthest from the lines."""
    label = style.label([text], TextUse.CAPTION, style.ink)
    taken: list[shapely.Geometry] = [
        shapely.LineString(link.path[::3]) for link in scene.links if len(link.path) > 6
    ]
    taken += [shapely.Polygon(other.corners) for other in scene.labels]
    gap, best = point.size[0] / 2 + style.em * style.rng.uniform(0.05, 0.55), (0.0, label.centre)
    for turn in np.arange(8) * np.pi / 4:
        side = np.array([np.cos(turn), np.sin(turn)])
        label.centre = point.centre + unit(side) * gap + np.round(side) * label.size / 2 * [1, 0.85]
        room = min(shapely.distance(shapely.Polygon(label.corners), taken), default=1) * style.rng.uniform(
            0.6, 1
        )
        best = max(best, (room, label.centre), key=lambda choice: choice[0])
    if best[0]:
        label.centre, label.names, point.label = best[1], point.centre, label
