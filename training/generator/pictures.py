"""Whole generated pictures with their truth. The same seed gives the same picture."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PySide6.QtGui import QFontMetricsF

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points
from diagator.recognition.text.strips import MIDDLE_EMS, Line
from training.generator import scenery, wear
from training.generator.chains import as_chain
from training.generator.cladograms import as_cladogram
from training.generator.columns import in_columns, with_worded_arrows
from training.generator.figures import FigureMaker
from training.generator.forks import between_bars
from training.generator.furniture import add_furniture
from training.generator.grids import on_grid
from training.generator.labelled import as_labelled, dress_up
from training.generator.landscapes import add_landscape
from training.generator.layered import in_layers
from training.generator.no_diagrams import as_no_diagram
from training.generator.painting import Canvas
from training.generator.points import with_points
from training.generator.scene import Label, Row, Scene, rectangle
from training.generator.sequences import as_sequence
from training.generator.style import Style
from training.generator.trees import as_tree
from training.generator.webs import around_ring, scattered

LAYOUTS = {"grid": 54, "tree": 18, "ring": 7, "scattered": 8, "graphviz": 12, "mermaid": 8, "pen": 5}
LAYOUTS |= {"forks": 2, "chain": 3, "points": 11, "sequence": 4, "cladogram": 5, "columns": 8}
LAYOUTS |= {"worded arrows": 2, "illustrated": 50, "landscape": 7, "labelled": 22, "no diagram": 5}
LAYOUTS |= {"automaton": 8}
BY_HAND = {
    "grid": on_grid,
    "tree": as_tree,
    "ring": around_ring,
    "scattered": scattered,
    "forks": between_bars,
    "chain": as_chain,
    "points": with_points,
    "sequence": as_sequence,
    "cladogram": as_cladogram,
    "columns": in_columns,
    "worded arrows": with_worded_arrows,
}
WEAR = {"clean": 50, "jpeg": 24, "tiny": 12, "photo": 12, "copy": 12}
FIRST_TEST_SEED = 10**12  # seeds from here on are never trained on


@dataclass(frozen=True)
class Picture:
    pixels: Pixels  # RGB
    scene: Scene
    matrix: Points  # takes the scene's points to the picture's

    def project(self, points: Points) -> Points:
        return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2), self.matrix)[0])

    def line_of(self, label: Label, row: Row) -> Line:
        centre = label.placed(row.offset[None])[0]
        left, right = self.project(centre + np.outer([-0.5, 0.5], label.axes[0]) * max(row.width, 1))
        (x, y), (across, down) = (left + right) / 2, right - left
        length = float(np.hypot(across, down))
        return Line((x, y), length, row.em * length / max(row.width, 1), float(np.arctan2(down, across)))

    @property
    def texts(self) -> list[tuple[str, Box]]:
        """Each line of text with the tight box of its ink."""
        found = []
        for label in self.scene.labels:
            for row in label.rows:
                ink = QFontMetricsF(row.face.font(row.em)).tightBoundingRect(row.text)
                corners = (
                    rectangle(row.width, ink.height())
                    + row.offset
                    + [0, MIDDLE_EMS * row.em + ink.center().y()]
                )
                points = self.project(label.placed(corners))
                found.append((row.text, Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())))
        return found


def random_picture(
    seed: int,
    zoom: float = 1,
    worn: str | None = None,
    thai: bool | None = None,
    layout: str | None = None,
    notation: bool = False,
) -> Picture:
    """Text has an em of about 13 pixels times `zoom`. `worn` is a key of WEAR, and `layout` of LAYOUTS.

    With `notation`, the lines have the ends of a class or ER diagram.
    """
    rng = Random(seed)
    style = Style(rng, thai=thai)
    style.uml |= notation
    layout = layout or rng.choices(list(LAYOUTS), list(LAYOUTS.values()))[0]
    if layout == "pen":
        style.take_a_pen()
        worn = worn or "photo"
    elif layout == "landscape":
        style.take_a_light_page()
    scene = _random_scene(style, layout)
    worn = worn or rng.choices(list(WEAR), list(WEAR.values()))[0]
    view = scene.bounds.padded(rng.uniform(25, 60) if worn == "photo" else rng.choice([0, 1, 1, 4, 12, 30]))
    # Painting at another size and then scaling gives the softness of a real picture that was scaled.
    painted_zoom = zoom * rng.choice([1, 1, rng.uniform(0.8, 1.2), 1.7])
    painted = Canvas(rng, scene, view, painted_zoom).paint()
    pixels = wear.resized(
        painted,
        view.width * zoom,
        view.height * zoom,
        cv2.INTER_AREA if painted_zoom > zoom else cv2.INTER_CUBIC,
    )
    across, down = painted_zoom * np.array(pixels.shape[1::-1]) / painted.shape[1::-1]
    matrix = np.array([[across, 0, -view.left * across], [0, down, -view.top * down], [0, 0, 1]])
    if worn == "photo":
        pixels, tilt = wear.tilted(rng, pixels)
        pixels, matrix = wear.photographed(rng, pixels, rng.uniform(0.3, 0.9) * zoom), tilt @ matrix
    elif worn == "copy" and style.theme == "plain" and not style.dark:  # it would wipe out pale fills
        pixels = wear.photocopied(rng, pixels)
    elif worn == "tiny":
        pixels = wear.enlarged_from_tiny(rng, pixels, min(rng.uniform(5.5, 10) / style.em, 1))
    return Picture(wear.compressed(rng, pixels) if worn in ("jpeg", "photo") else pixels, scene, matrix)


def _random_scene(style: Style, layout: str) -> Scene:
    scene = Scene(style.em, style.page, hops=style.chance(0.12))
    if layout == "no diagram":
        as_no_diagram(scene, style)
    elif layout == "labelled":
        as_labelled(scene, style)
    elif layout == "illustrated":
        style.take_bold_arrows()
        maker = FigureMaker(style)
        maker.vocabulary = style.rng.choice(["drawings", "drawings", "drawings and words"])
        style.rng.choice([on_grid, around_ring, scattered, as_tree] * 2 + [as_tree, in_columns, as_chain])(
            scene, maker
        )
        dress_up(scene, maker.illustrator)
        add_furniture(scene, style)
    elif layout == "landscape":
        style.take_bold_arrows()
        maker = FigureMaker(style)
        maker.vocabulary = style.rng.choice(["words", "words", "cards", "drawings and words"])
        style.rng.choice([around_ring, scattered, scattered])(scene, maker)
        add_landscape(scene, maker.illustrator)
    elif layout in ("graphviz", "mermaid"):
        in_layers(scene, FigureMaker(style), layout == "mermaid")
    elif layout == "automaton":  # as TikZ draws one, with circles hardly larger than their letters
        style.stroke, style.uml, style.varied = style.tex_stroke(), False, 0
        maker = FigureMaker(style)
        maker.vocabulary, maker.padding = "states", np.full(2, style.em * style.rng.uniform(0.05, 0.7))
        style.rng.choice([around_ring, scattered, on_grid])(scene, maker)
    elif layout == "pen":
        scene.wobble, scene.on_squared_paper = style.rng.uniform(0.4, 1.6), style.chance(0.85)
        maker = FigureMaker(style)
        maker.vocabulary = style.rng.choice(["activity", "activity", "flowchart", "states"])
        on_grid(scene, maker)
    else:
        scene.wobble = style.rng.uniform(0.4, 1.4) if style.chance(0.08) else 0
        scene.sketched = bool(scene.wobble) and style.chance(0.55)
        BY_HAND[layout](scene, FigureMaker(style))
        add_furniture(scene, style)
    scenery.note_unlinked_text(scene)
    scenery.add_notes(scene, style)
    return scene
