"""Text that is not part of a graph: titles, headings of rows and columns, and notes."""

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.recognition.symbols.channels import TextUse
from training.generator.phrases import phrase
from training.generator.scene import Label, Scene
from training.generator.style import Style


def note_unlinked_text(scene: Scene) -> None:
    """Bare words are a node only if a line leads to them."""
    linked = {end for link in scene.links for end in (link.source, link.target)}
    for figure in list(scene.figures):
        if figure.shape == Shape.TEXT and figure.label and figure not in linked:
            scene.figures.remove(figure)
            figure.label.use = TextUse.NOTE
            scene.notes.append(figure.label)


def add_notes(scene: Scene, style: Style) -> None:
    rng, box = style.rng, scene.bounds
    if style.chance(0.22):
        title = style.label(
            [phrase(rng, style.thai, rng.randint(2, 4))],
            TextUse.NOTE,
            style.ink,
            rng.uniform(1, 2.2),
            heading=style.chance(0.6),
        )
        gap = title.size[1] * rng.uniform(0.65, 2)
        title.centre = np.array(
            [
                rng.choice([box.centre[0], box.left + title.size[0] / 2]),
                rng.choice([box.top - gap] * 3 + [box.bottom + gap]),
            ]
        )
        scene.notes.append(title)
    for _ in range(rng.choice([0, 0, 0, 1, 4])):
        texts = [phrase(rng, style.thai, rng.randint(1, 3)) for _ in range(rng.randint(1, 4))]
        note = style.label(texts, TextUse.NOTE, style.ink, rng.uniform(0.8, 1.1), rng.choice([0, -1]))
        note.centre = np.array([rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom)])
        note.angle = -np.pi / 2 if style.chance(0.25) else 0
        _add_if_clear(scene, note, 1.6)
    if scene.links and style.chance(0.3 if any(figure.drawings for figure in scene.figures) else 0.06):
        rng.choice([_add_headings, _add_headings, _add_remarks])(scene, style)


def _add_headings(scene: Scene, style: Style) -> None:
    """Down one side or across the top, level with the nodes or with the lines between them."""
    rng, box = style.rng, np.array(scene.bounds).reshape(2, 2)
    axis, far = rng.choice([(0, 0), (0, 0), (0, 1), (1, 0)])
    middles = [link.path[len(link.path) // 2] for link in scene.links]
    gap, rows, bold = style.em * rng.uniform(1, 4), rng.choice([1, 1, 2]), style.chance(0.5)
    for place in rng.choice([[figure.centre for figure in scene.figures]] * 2 + [middles]):
        texts = [phrase(rng, style.thai, 1)[:14].strip() for _ in range(rows)]
        heading = style.label(texts, TextUse.NOTE, style.ink, align=axis - 1, heading=bold)
        heading.centre = place.copy()
        heading.centre[axis] = box[far, axis] + (2 * far - 1) * (gap + heading.size[axis] / 2)
        rivals = shapely.GeometryCollection([shapely.Polygon(note.corners) for note in scene.notes])
        if not rivals.dwithin(shapely.Polygon(heading.corners), 3 * style.em):
            _add_if_clear(scene, heading, 0.9)


def _add_remarks(scene: Scene, style: Style) -> None:
    """Sentences beside nodes that have their own names."""
    rng = style.rng
    for figure in (one for one in scene.figures if one.label and style.chance(0.5)):
        texts = [phrase(rng, style.thai, rng.randint(2, 4))[:30].strip() for _ in range(rng.randint(2, 5))]
        remark = style.label(texts, TextUse.NOTE, style.ink, rng.uniform(0.85, 1), -1)
        reach = figure.box.width / 2 + remark.size[0] / 2 + style.em * rng.uniform(0.6, 2.5)
        remark.centre = figure.centre + [rng.choice([-1, 1, 1]) * reach, 0]
        _add_if_clear(scene, remark, 0.5)


def _add_if_clear(scene: Scene, note: Label, ems: float) -> None:
    taken: list[shapely.Geometry] = [figure.polygon for figure in scene.figures]
    taken += [shapely.Polygon(label.corners) for label in scene.labels]
    taken += [shapely.LineString(link.path[::3]) for link in scene.links]
    taken += [frame.polygon.exterior for frame in scene.frames]
    taken += [shapely.LineString(path[::3]) for leader in scene.leaders for path in leader.paths]
    if not shapely.dwithin(shapely.Polygon(note.corners), taken, ems * scene.em).any():
        scene.notes.append(note)


def add_central_title(scene: Scene, style: Style) -> None:
    """In the middle of a cycle."""
    texts = [phrase(style.rng, style.thai, 1)[:14].strip() for _ in range(style.rng.randint(1, 3))]
    title = style.label(texts, TextUse.NOTE, style.ink, style.rng.uniform(1, 1.8), heading=style.chance(0.6))
    _add_if_clear(scene, title, 0.9)
