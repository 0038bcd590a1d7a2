"""The fonts that generated text is set in, each scaled so that one em means one size of letter."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication

HANDS = ["Comic Neue", "Patrick Hand", "Architects Daughter", "Caveat", "Indie Flower", "Kalam", "Handlee"]
HANDS += ["Shadows Into Light", "Gloria Hallelujah", "Reenie Beanie", "Nothing You Could Do", "Schoolbell"]
# Repeats give weight to the look-alikes of Arial, Times, Verdana and Calibri.
LATIN = (
    ["Liberation Sans", "Nimbus Sans"] * 9
    + ["Liberation Serif", "Nimbus Roman", "DejaVu Sans", "Carlito", "Open Sans", "Noto Sans"] * 3
    + ["Roboto", "Lato", "Inter", "Caladea", "DejaVu Serif", "Noto Serif", "CMU Serif", "P052", "C059"]
    + ["Liberation Mono", "DejaVu Sans Mono", "Source Code Pro", "Fira Sans", "Source Sans 3", "Ubuntu"]
    + ["Montserrat", "PT Sans", "URW Gothic", "Nimbus Sans Narrow", "Nunito Sans", "Cabin", "Hind", "Gelasio"]
    + ["Inconsolata", "Libre Franklin", "Poppins", "EB Garamond", "Roboto Condensed", "STIX Two Text", *HANDS]
)
THAI = (
    ["Sarabun", "Loma", "Garuda", "Laksaman", "Noto Sans Thai", "Kinnari", "Norasi", "Waree"] * 2
    + ["Umpush", "Sawasdee", "Purisa", "Tlwg Typo", "Arundina Sans", "Arundina Serif", "Noto Serif Thai"]
    + ["Noto Looped Thai", "Prompt", "Kanit", "Mitr", "Bai Jamjuree", "Chakra Petch", "K2D"]
    + ["Niramit", "Pridi", "Taviraj", "Trirong", "Athiti", "Maitree", "Mali", "Itim", "Sriracha"]
    + ["Kodchasan", "KoHo", "IBM Plex Sans Thai", "IBM Plex Sans Thai Looped"]
    + ["Google Sans", "Noto Sans Thai Looped", "Loma", "Waree", "Garuda", "Arundina Sans", "Umpush"] * 2
    + ["Tlwg Typist", "Arundina Sans Mono", "Unifont", "Chonburi", "Charm", "Srisakdi"]
)
UNSEEN_THAI = ["Krub", "Anuphan", "Fahkwang", "FreeSerif"]  # for testing: never train on these


@dataclass(frozen=True)
class Face:
    family: str
    thai: bool = False
    bold: bool = False
    italic: bool = False
    hinted: bool = False
    light: bool = False

    def font(self, em: float) -> QFont:
        return _font(self, max(round(em * _pixels_per_em(self.family, self.thai)), 5))


@cache
def start_qt() -> QGuiApplication:
    existing = QGuiApplication.instance()
    application = (
        existing if isinstance(existing, QGuiApplication) else QGuiApplication(["", "-platform", "offscreen"])
    )
    if folder := os.environ.get("DIAGATOR_TRAINING_FONTS"):
        for path in sorted(Path(folder).iterdir()):
            QFontDatabase.addApplicationFont(str(path))
    return application


def random_face(rng: Random, thai: bool) -> Face:
    family = rng.choice(_installed(thai))
    return Face(family, thai, rng.random() < 0.22, rng.random() < 0.07, rng.random() < 0.4)


@cache
def _installed(thai: bool) -> list[str]:
    start_qt()
    present = {family.split(" [")[0] for family in QFontDatabase.families()}
    return [family for family in (THAI if thai else LATIN) if family in present]


@cache
def _font(face: Face, pixels: int) -> QFont:
    font = QFont([face.family, "Liberation Sans", "DejaVu Sans"])
    font.setPixelSize(pixels)
    weight = QFont.Weight
    font.setWeight(weight.Bold if face.bold else weight.Light if face.light else weight.Normal)
    font.setItalic(face.italic)
    hinting = QFont.HintingPreference
    font.setHintingPreference(hinting.PreferFullHinting if face.hinted else hinting.PreferNoHinting)
    return font


@cache
def _pixels_per_em(family: str, thai: bool) -> float:
    metrics = QFontMetricsF(_font(Face(family), 100))
    if thai:
        return 56 / metrics.tightBoundingRect("บ").height()
    return (70 + 52) / (metrics.tightBoundingRect("H").height() + metrics.tightBoundingRect("x").height())
