"""What is not part of a graph: titles and notes, and whole charts, tables and pages of prose."""

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.recognition.symbols.channels import TextUse
from training.generator.outlines import arc
from training.generator.phrases import phrase, token
from training.generator.scene import Finish, Pen, Scene, rectangle
from training.generator.style import Style


def _note(
    scene: Scene, style: Style, texts: list[str], centre: tuple[float, float], align: float = 0
) -> None:
    note = style.label(texts, TextUse.NOTE, style.ink, align=align)
    note.centre = np.array(centre)
    scene.notes.append(note)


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
        taken = [figure.polygon for figure in scene.figures] + [
            shapely.Polygon(label.corners) for label in scene.labels
        ]
        taken += [shapely.LineString(link.path[::3]) for link in scene.links] + [
            frame.polygon.exterior for frame in scene.frames
        ]
        if not shapely.dwithin(shapely.Polygon(note.corners), taken, 1.6 * style.em).any():
            scene.notes.append(note)


def as_prose(scene: Scene, style: Style) -> None:
    rows = [
        " ".join(phrase(style.rng, style.thai, 3) for _ in range(3))[:60].strip()
        for _ in range(style.rng.randint(4, 20))
    ]
    _note(scene, style, rows, (0, 0), -1)


def as_chart(scene: Scene, style: Style) -> None:
    rng, em = style.rng, style.em
    width, height, count = em * rng.uniform(18, 36), em * rng.uniform(12, 26), rng.randint(4, 9)
    line, faint = (
        Finish(Pen(style.ink, style.thin), None, style.ink),
        Finish(Pen(style.colour(0.8), style.thin), None, style.ink),
    )
    kind = rng.choice(["bars", "bars", "lines", "lines", "pie"])
    if kind == "pie":
        angles = [0, *sorted(rng.uniform(0, 360) for _ in range(count)), 360]
        for start, end in zip(angles, angles[1:], strict=False):
            rim = arc((0, 0), (height / 2, height / 2), start, end, 21)
            scene.scenery.append(
                (
                    np.concatenate([[[0, 0]], rim, [[0, 0]]]),
                    Finish(line.pen, style.colour(rng.uniform(0.4, 0.9)), style.ink),
                )
            )
            _note(scene, style, [f"{rng.randrange(60)}%"], (rim[10, 0] * 1.25, rim[10, 1] * 1.2))
        return
    axes = np.array([[0, -height], [0, 0], [width, 0], [width, -height], [0, -height]])
    scene.scenery.append((axes[: rng.choice([3, 5])], line))
    ruled = rng.choice([0, width])
    for tick, y in enumerate(np.linspace(0, -height, 6)):
        scene.scenery.append((np.array([[-4, y], [ruled, y]]), faint if ruled else line))
        _note(scene, style, [str(tick * 20)], (-1.5 * em, y))
    xs = (np.arange(count) + 0.5) * width / count
    for x in xs:
        _note(scene, style, [token(rng)], (x, 1.2 * em))
        if kind == "bars":
            tall = height * rng.uniform(0.1, 0.95)
            bar = rectangle(width / count * 0.65, tall)[[0, 1, 2, 3, 0]] + [x, -tall / 2]
            scene.scenery.append(
                (bar, Finish(None if style.borderless else line.pen, style.colour(0.55), style.ink))
            )
    for _ in range(rng.randint(1, 3) * (kind == "lines")):
        series = np.stack([xs, [-height * rng.random() for _ in xs]], axis=1)
        scene.scenery.append((series, Finish(Pen(style.colour(0.45), 2 * style.thin), None, style.ink)))
