"""Pictures to paste into diagrams: schoolbook cut-outs, clip art, photos, and cells and rods drawn here.

The first three come from the folder that training.cut_artwork fills, named by DIAGATOR_TRAINING_ARTWORK.
"""

import os
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points
from training.generator.scene import Colour, Drawing
from training.generator.style import tint

SOURCES = ("cutouts",) * 4 + ("clipart",) * 4 + ("photos", "cells", "cells", "rods")
CELL_SIDE = 256


@cache
def _files(source: str) -> list[Path]:
    folder = os.environ.get("DIAGATOR_TRAINING_ARTWORK")
    return sorted(Path(folder, source).glob("*.*")) if folder else []


@cache
def _loaded(path: Path) -> Pixels:
    return np.asarray(
        cv2.cvtColor(np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED)), cv2.COLOR_BGRA2RGBA)
    )


def random_artwork(rng: Random, source: str, least_side: float = 0) -> Pixels:
    """RGBA, cut close. One that would have to be much enlarged is passed over."""
    if source == "rods":
        return _rods(rng)
    if not (files := _files(source)):
        return _cell(rng)
    tried = [rng.choice(files) for _ in range(12)]
    pixels = next((art for art in map(_loaded, tried) if max(art.shape) > least_side), _loaded(tried[0]))
    pixels = np.ascontiguousarray(np.rot90(pixels, rng.choice([0, 0, 0, 0, 1, 2]))[:, :: rng.choice([1, -1])])
    return _varied(rng, pixels) if rng.random() < 0.6 else pixels


def _varied(rng: Random, pixels: Pixels) -> Pixels:
    """Bent, stretched and in other tones, so that a long training does not learn each one by heart."""
    height, width = pixels.shape[:2]
    size = [max(round(side * rng.choice([1, rng.uniform(0.45, 1)])), 16) for side in (width, height)]
    knots = np.stack(np.meshgrid(np.linspace(0, width - 1, 5), np.linspace(0, height - 1, 5)), axis=-1)
    noise = np.random.default_rng(rng.getrandbits(32))
    knots[1:-1, 1:-1] += noise.normal(0, 0.06, (3, 3, 2)) * (width, height)
    source = cv2.resize(knots.astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    bent = np.asarray(cv2.remap(pixels, source[..., 0], source[..., 1], cv2.INTER_LINEAR), np.uint8)
    powers = [*(noise.lognormal(0, 0.25, 3) * rng.uniform(0.5, 1.4)), 1]
    tones = (255 * np.linspace(0, 1, 256)[:, None, None] ** powers).round().astype(np.uint8)
    return np.asarray(cv2.LUT(bent, tones), np.uint8) if (bent[::4, ::4, 3] > 60).sum() > 4 else pixels


def in_grey(pixels: Pixels) -> Pixels:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY)
    return np.dstack([grey, grey, grey, pixels[..., 3]])


def in_outline(pixels: Pixels) -> Pixels:
    """Black lines on white, as an exam paper prints it."""
    alpha = pixels[..., 3:] / 255
    page = np.pad(
        (pixels[..., :3] * alpha + 255 * (1 - alpha)).astype(np.uint8), ((2, 2), (2, 2), (0, 0)), "maximum"
    )
    edges = cv2.Canny(cv2.GaussianBlur(page, (0, 0), 1), 40, 110)[2:-2, 2:-2]
    thickness = 1 + max(pixels.shape) // 260
    ink = cv2.GaussianBlur(cv2.dilate(edges, np.ones((thickness, thickness), np.uint8)), (0, 0), 0.6)
    grey = 255 - cv2.add(ink, ink)
    return np.dstack([grey, grey, grey, np.maximum(pixels[..., 3], edges)])


def inked(rng: Random, pixels: Pixels) -> Pixels:
    """With a pen's contour, veins and hatching, which are as black as any leader line but never straight."""
    pixels, side = pixels.copy(), max(pixels.shape)
    solid, width = (pixels[..., 3] > 127).view(np.uint8), max(round(side / rng.uniform(150, 450)), 1)
    ink = np.zeros_like(solid)
    for _ in range(rng.randint(2, 14)):
        start, turn, reach = (
            np.array([rng.random(), rng.random()]) * solid.shape[::-1],
            rng.uniform(0, 7),
            side * rng.uniform(0.03, 0.5),
        )
        turns = (
            turn
            + np.linspace(0, rng.choice([-1, 1]) * rng.uniform(0.5, 3), 24)
            + 0.3 * np.sin(np.arange(24) * rng.random())
        )
        curve = start + np.cumsum(np.stack([np.cos(turns), np.sin(turns)], axis=1), axis=0) * reach / 24
        apart = np.array([-np.sin(turn), np.cos(turn)]) * width * rng.uniform(3, 9)
        strokes = [
            np.round(16 * (curve + apart * row)).astype(np.int32) for row in range(rng.choice([1, 1, 3, 7]))
        ]
        cv2.polylines(ink, strokes, False, 255, width, cv2.LINE_AA, 4)
    ink *= solid
    cv2.drawContours(
        ink, cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, 255, width + 1, cv2.LINE_AA
    )
    pixels[..., :3] = pixels[..., :3] * (1 - ink[..., None] / 270)
    pixels[..., 3] = np.maximum(pixels[..., 3], ink)
    return pixels


def hull_of(drawings: list[Drawing]) -> Points:
    points = []
    for drawing in drawings:
        solid = cv2.findNonZero((drawing.pixels[::2, ::2, 3] > 60).view(np.uint8))
        shares = (2 * cv2.convexHull(solid).reshape(-1, 2) + 1) / drawing.pixels.shape[1::-1]
        points.append((shares - 0.5) * drawing.size + drawing.centre)
    return np.asarray(cv2.convexHull(np.concatenate(points).astype(np.float32)).reshape(-1, 2), float)


def colour_of(drawing: Drawing, place: Points, page: Colour) -> Colour:
    """What shows at a place, where the drawing stands on the page."""
    size = np.array(drawing.pixels.shape[1::-1])
    x, y = (((place - drawing.centre) / drawing.size + 0.5) * size).clip(0, size - 1).astype(int)
    red, green, blue, alpha = drawing.pixels[y, x].tolist()
    return (red, green, blue) if alpha > 127 else page


def backing(side: float, fill: Colour, rim: Colour, is_round: bool) -> Drawing:
    """A disc or a tile for a drawing to stand on."""
    pixels = np.zeros((CELL_SIDE, CELL_SIDE, 4), np.uint8)
    middle, reach = CELL_SIDE // 2, CELL_SIDE // 2 - 4
    for colour, thickness in ((fill, cv2.FILLED), (rim, max(round(300 / side), 2))):
        if is_round:
            cv2.circle(pixels, (middle, middle), reach, (*colour, 255), thickness, cv2.LINE_AA)
        else:
            cv2.rectangle(pixels, (4, 4), (middle + reach, middle + reach), (*colour, 255), thickness)
    return Drawing(pixels, np.full(2, side), np.zeros(2))


def badge(rng: Random, radius: float, centre: Points) -> Drawing:
    pixels = np.zeros((64, 64, 4), np.uint8)
    cv2.circle(pixels, (32, 32), 30, (*tint(rng.random(), 0.75, 0.3), 255), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(pixels, (32, 32), 30, (*tint(0.97, rng.uniform(0.1, 0.4), 1), 255), 3, cv2.LINE_AA)
    letter = rng.choice("CCCIAE")
    (width, height), _ = cv2.getTextSize(letter, cv2.FONT_HERSHEY_SIMPLEX, 1.4, 4)
    corner = 32 - width // 2, 32 + height // 2 - 2
    cv2.putText(pixels, letter, corner, cv2.FONT_HERSHEY_SIMPLEX, 1.4, (0, 0, 0, 255), 4, cv2.LINE_AA)
    return Drawing(pixels, np.full(2, 2 * radius), centre)


def _cell(rng: Random) -> Pixels:
    """A blob or a rod with things inside: flat and simple, like a node's outline, but no node's shape."""
    pixels = np.zeros((CELL_SIDE, CELL_SIDE, 4), np.uint8)
    middle, hue, pen = CELL_SIDE / 2, rng.random(), rng.choice([1, 2, 2, 4])
    turns = np.linspace(0, 2 * np.pi, 90, endpoint=False)

    def blob(centre: Points, radii: Points, wobble: float, lightness: float) -> None:
        reach = 1 + wobble * sum(
            np.sin(k * turns + rng.uniform(0, 7)) / k for k in rng.sample(range(2, 12), 3)
        )
        rim = np.stack([np.cos(turns), np.sin(turns)], axis=1) * np.reshape(reach, (-1, 1)) * radii + centre
        fixed, own = [np.round(rim * 16).astype(np.int32)], rng.choice([hue, rng.random()])
        cv2.fillPoly(pixels, fixed, (*tint(own, lightness, 0.5), 255), cv2.LINE_AA, 4)
        cv2.polylines(pixels, fixed, True, (*tint(own, rng.uniform(0, 0.4), 0.4), 255), pen, cv2.LINE_AA, 4)

    radii = middle * 0.75 * np.array(rng.sample([1, rng.choice([1, 1, 0.7, 0.45, 0.2])], 2))
    if rng.random() < 0.8:
        blob(np.full(2, middle), radii, rng.choice([0, 0.1, 0.25]), rng.uniform(0.6, 1))
    count = rng.choice([1, 2, 4, 8, 20])
    grain = np.full(2, radii.min() * 0.6 / count**0.45)
    for _ in range(count):
        place = middle + np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)]) * (radii - grain) * 0.7
        blob(place, grain * [1, rng.choice([1, 1, 0.35])] + 1, rng.choice([0, 0.3]), rng.uniform(0.3, 0.9))
    return _cut_close(pixels)


def _rods(rng: Random) -> Pixels:
    """Chromosomes, strands or beads on a string: thin like a line, but a thing."""
    pixels = np.zeros((CELL_SIDE, CELL_SIDE, 4), np.uint8)
    count, width, hue = rng.choice([1, 2, 2, 2, 4]), rng.randint(12, 34), rng.random()
    sway, waves, bands = rng.choice([0, 0, rng.uniform(4, 22)]), rng.uniform(1, 14), rng.choice([1, 1, 3, 9])
    along, pitch = np.linspace(0, 1, rng.choice([46, 46, 46, 8])), width * rng.uniform(1, 1.4)
    for rod in range(count):
        xs = CELL_SIDE / 2 + (rod - count / 2) * pitch + sway * np.sin(along * waves + np.pi * rod)
        spine = np.stack([xs, 20 + along * (CELL_SIDE - 40)], axis=1).astype(np.int32)
        rim, fills = tint(hue, rng.uniform(0, 0.4), 0.5), [hue, rng.choice([hue, rng.random()])]
        for thickness, is_rim in ((width + 3, True), (width, False)):
            for band, part in enumerate(np.array_split(spine, min(bands, len(spine)))):
                colour = (*(rim if is_rim else tint(fills[(band + rod) % 2], 0.65 + band % 2 / 6, 0.6)), 255)
                beads = [np.array([point, point]) for point in part] if len(along) < 10 else [part]
                cv2.polylines(pixels, beads, False, colour, thickness, cv2.LINE_AA)
    return _cut_close(np.rot90(pixels, rng.choice([0, 0, 1])))


def _cut_close(pixels: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(pixels[..., 3]))
    return np.ascontiguousarray(pixels[top : top + height, left : left + width])
