"""Fills a folder with the artwork that the generator pastes into its pictures."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.scaling import view_of
from diagator.recognition.text.network_lines import line_in_picture
from training.real.figures import LABELS, kinds, pixels_of

CLIP_ART = Path("/usr/share/openclipart/png")
SUBJECTS = ["animals", "buildings", "computer/hardware", "food", "geography/astronomy", "people", "plants"]
SUBJECTS += ["science", "signs_and_symbols/weather", "tools", "transportation/vehicles"]
DRAWN = ("illustrated", "labelled", "drawing", "mixed")
LONGEST_SIDE = 640
SHORTEST_SIDE = 36
MOST_FROM_ONE_FIGURE = 4


def cutouts(pixels: Pixels, texts: list[Box]) -> Iterator[Pixels]:
    """The solid shapes on white that hold no text, the largest first, with leader lines painted out."""
    ink = (pixels.min(axis=2) < 240).view(np.uint8)
    written = np.zeros_like(ink)
    for box in texts:
        left, top, right, bottom = map(round, box)
        cv2.rectangle(written, (left, top), (right, bottom), 1, cv2.FILLED)
    reach = max(round(max(ink.shape) / 130), 5)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach))
    solid = cv2.morphologyEx(ink & (1 - written), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    rims = cv2.findContours(
        cv2.morphologyEx(solid, cv2.MORPH_OPEN, disc), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )[0]
    for rim in sorted(rims, key=cv2.contourArea, reverse=True):
        left, top, width, height = cv2.boundingRect(rim)
        mask = np.zeros((height, width), np.uint8)
        cv2.drawContours(mask, [rim], 0, 255, cv2.FILLED, offset=(-left, -top))
        part = np.s_[top : top + height, left : left + width]
        if min(width, height) < SHORTEST_SIDE or (written[part] & mask).mean() > 0.002:
            continue
        inner = pixels[part][cv2.erode(mask, disc) > 0]
        if len(inner) and inner.std(axis=0).max() > 14:  # a flat shape may be a node or an arrow
            yield np.dstack([_without_leaders(pixels[part]), cv2.GaussianBlur(mask, (0, 0), 0.7)])


def _without_leaders(pixels: Pixels) -> Pixels:
    brightest = pixels.max(axis=2)
    thin = cv2.morphologyEx(brightest, cv2.MORPH_BLACKHAT, np.ones((9, 9), np.uint8))
    dark = ((thin > 35) & (brightest < 90)).view(np.uint8)
    found = cv2.HoughLinesP(
        dark, 1, np.pi / 720, 30, minLineLength=max(max(dark.shape) // 14, 40), maxLineGap=2
    )
    if found is None:
        return pixels
    mask = np.zeros_like(dark)
    for x0, y0, x1, y1 in found.reshape(-1, 4).tolist():
        cv2.line(mask, (x0, y0), (x1, y1), 1, 7)
    return np.asarray(cv2.inpaint(np.ascontiguousarray(pixels), mask, 2, cv2.INPAINT_NS))


def _save(pixels: Pixels, path: Path) -> None:
    image = Image.fromarray(pixels).convert("RGBA")
    image = image.crop(image.getchannel("A").point(lambda alpha: alpha > 60).getbbox())
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if min(image.size) >= SHORTEST_SIDE and np.asarray(image)[..., 3].mean() > 25:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, compress_level=1)


def _texts_in(pixels: Pixels) -> list[Box]:
    view = view_of(pixels)
    return [line_in_picture(line, view.maps).box for line in view.lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("textbook", type=Path, help="the folder of the figures that training/labels names")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    chosen = set((LABELS / "artwork.txt").read_text(encoding="utf-8").split())
    for name, kind in kinds().items():
        stem = Path(name).stem
        if kind == "photo":
            _save(pixels_of(options.textbook / name), options.out / "photos" / f"{stem}.png")
        elif kind in DRAWN:
            pixels = pixels_of(options.textbook / name)
            for number, art in zip(
                range(MOST_FROM_ONE_FIGURE), cutouts(pixels, _texts_in(pixels)), strict=False
            ):
                if f"{stem}-{number}" in chosen:
                    _save(art, options.out / "cutouts" / f"{stem}-{number}.png")
    for path in (path for subject in SUBJECTS for path in (CLIP_ART / subject).rglob("*.png")):
        if path.stat().st_size < 300_000:
            with Image.open(path) as image:
                if max(image.size) < 2000:
                    _save(np.asarray(image.convert("RGBA")), options.out / "clipart" / path.name)


if __name__ == "__main__":
    main()
