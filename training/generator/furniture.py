"""What stands among a diagram's nodes and looks like part of it: dividing rules, legends, watermarks."""

from dataclasses import replace

import numpy as np
import shapely

from diagator.recognition.symbols.channels import TextUse
from training.generator.outlines import rounded
from training.generator.phrases import phrase
from training.generator.scene import Finish, Pen, Scene, rectangle
from training.generator.special_figures import make_frame
from training.generator.style import BLACK, WHITE, Style, tint


def add_furniture(scene: Scene, style: Style) -> None:
    if not scene.frames and style.chance(0.07):
        _add_dividers(scene, style)
    if scene.links and style.chance(0.06):
        _add_legend(scene, style)
    elif style.chance(0.2 if any(figure.drawings for figure in scene.figures) else 0.05):
        _add_colour_key(scene, style)
    if style.chance(0.04):
        _add_watermark(scene, style)
    if not scene.scenery and style.chance(0.07):
        _add_border(scene, style)
    elif style.chance(0.035):
        _add_browser(scene, style)
    elif style.chance(0.03):
        _add_desk(scene, style)


def _add_desk(scene: Scene, style: Style) -> None:
    """What a scanner or a viewer shows round the sheet."""
    sheet, shade = scene.bounds.padded(style.em * style.rng.uniform(1, 8)), style.rng.uniform(0.45, 0.9)
    desk = sheet.padded(style.em * style.rng.uniform(0.5, 5))
    scene.scenery[:0] = [
        (rectangle(box.width, box.height) + box.centre, Finish(None, fill, style.ink))
        for box, fill in ((desk, tint(0.1, shade, style.rng.uniform(0, 0.2))), (sheet, scene.page))
    ]


def _add_browser(scene: Scene, style: Style) -> None:
    """The tabs and address bar of a screenshot."""
    rng, em = style.rng, style.em
    box, row = scene.bounds.padded(em * rng.uniform(2, 9)), em * rng.uniform(1.7, 2.6)
    left, top, shade = box.left, box.top - 2.6 * row, rng.uniform(0.8, 0.93)
    bar = rectangle(box.width, 2.6 * row) + [box.centre[0], top + 1.3 * row]
    scene.scenery.append((bar, Finish(None, tint(0.6, shade, 0.1), style.ink)))
    fields = [(left + em + 13 * em * tab, top + 0.7 * row, 12 * em) for tab in range(rng.randint(1, 2))]
    for x, y, width in [*fields, (left + 6 * em, top + 1.9 * row, max(box.width - 10 * em, 12 * em))]:
        outline = rounded(width, row, rng.choice([4, row])) + [x + width / 2, y]
        scene.scenery.append((outline, Finish(None, WHITE, style.ink)))
        words = style.label([phrase(rng, False, 2)[:18].strip()], TextUse.NOTE, BLACK, rng.uniform(0.7, 1))
        words.centre = np.array([x + em + words.size[0] / 2, y])
        scene.notes.append(words)


def _add_border(scene: Scene, style: Style) -> None:
    """A frame round the whole figure, with its title in a band. It is no container, so it has no members."""
    box = scene.bounds.padded(style.em * style.rng.uniform(0.5, 2))
    finish = Finish(Pen(style.ink, style.thin * style.rng.choice([1, 1, 2])), None, style.ink)
    box = box._replace(top=box.top - 1.9 * style.em)
    scene.frames.insert(0, make_frame(style, box, [], finish, "band"))


def _add_dividers(scene: Scene, style: Style) -> None:
    """Rules right across the picture, between the nodes, each with a heading."""
    rng, em = style.rng, style.em
    axis, bounds = rng.randrange(2), np.array(scene.bounds.padded(em * rng.uniform(2, 4))).reshape(2, 2)
    width = style.thin * rng.choice([1, 1, 2])
    pen = Pen(
        rng.choice([style.ink, style.colour(0.6)]), width, style.dashes(width) if style.chance(0.6) else ()
    )
    taken = [figure.polygon for figure in scene.figures]
    taken += [shapely.Polygon(label.corners) for label in scene.labels]
    links = shapely.MultiLineString([link.path[::2] for link in scene.links])
    for _ in range(rng.choice([8, 20])):
        rule = bounds.copy()
        rule[:, axis] = rng.uniform(bounds[0, axis] + 5 * em, bounds[1, axis] - 5 * em)
        band = shapely.LineString(rule).buffer(0.5 * em)
        if shapely.intersects(band, taken).any() or band.intersection(links).length > 7 * em:
            continue
        taken.append(band.buffer(4 * em))
        scene.scenery.append((rule, Finish(pen, None, style.ink)))
        heading = style.label([phrase(rng, style.thai, 1)], TextUse.NOTE, style.ink)
        heading.centre = rule[0] + (heading.size / 2 + 0.4 * em) * [1 - 2 * axis, 1]
        scene.notes.append(heading)


def _add_legend(scene: Scene, style: Style) -> None:
    """Samples of line, each beside what it means."""
    rng, em, box = style.rng, style.em, scene.bounds
    corner = np.array([rng.uniform(box.left, box.centre[0]), box.bottom + em * rng.uniform(2, 4)])
    length, pitch = em * rng.uniform(2, 5), em * rng.uniform(1.5, 2.5)
    for row in range(rng.randint(2, 3)):
        start = corner + [0, row * pitch]
        pen = replace(style.link_stroke().pen, colour=style.colour(rng.uniform(0.1, 0.6)), width=style.thin)
        tip = start + [length, 0]
        scene.scenery.append((np.array([start, tip]), Finish(pen, None, style.ink)))
        if style.stroke.head and not style.stroke.block:
            head = np.array([[0, 0], [-1, 0.5], [-1, -0.5]]) * [style.stroke.head_length, 0.6 * em]
            scene.scenery.append((tip + head, Finish(None, pen.colour, style.ink)))
        meaning = style.label([phrase(rng, style.thai, 2)], TextUse.NOTE, style.ink)
        meaning.centre = tip + [0.7 * em + meaning.size[0] / 2, 0]
        scene.notes.append(meaning)


def _add_colour_key(scene: Scene, style: Style) -> None:
    """Swatches, each so close to its meaning that it could pass for a letter."""
    rng, em, box = style.rng, style.em, scene.bounds
    side, gap = em * rng.uniform(0.7, 1.6), em * rng.uniform(0.25, 0.9)
    swatch = rng.choice([rectangle(side, side)] * 3 + [rounded(side, side, side / 2)])
    pen = rng.choice([Pen(style.ink, style.thin)] * 2 + [None])
    texts = [phrase(rng, style.thai, rng.randint(1, 2))[:18].strip() for _ in range(rng.randint(2, 4))]
    meanings = [style.label([text], TextUse.NOTE, style.ink) for text in texts]
    width, pitch = side + gap + max(one.size[0] for one in meanings), side + em * rng.uniform(0.4, 1)
    corner = np.array(
        rng.choice(
            [
                (box.left - width - em, rng.uniform(box.top, box.centre[1])),
                (box.right + 2 * em, rng.uniform(box.top, box.centre[1])),
                (rng.uniform(box.left, box.centre[0]), box.bottom + 2 * em),
            ]
        )
    )
    for row, meaning in enumerate(meanings):
        centre, fill = corner + [0, row * pitch], tint(rng.random(), rng.uniform(0.4, 0.88), 0.6)
        scene.scenery.append((np.vstack([swatch, swatch[:1]]) + centre, Finish(pen, fill, style.ink)))
        meaning.centre = centre + [side / 2 + gap + meaning.size[0] / 2, 0]
        scene.notes.append(meaning)


def _add_watermark(scene: Scene, style: Style) -> None:
    rng = style.rng
    mark = style.label([phrase(rng, False, 2)], TextUse.NOTE, style.colour(0.4), rng.uniform(2.5, 6))
    mark.centre, mark.angle = np.array(scene.bounds.centre), rng.choice([0, -0.5, -0.8])
    scene.watermark = mark
