"""Saves the scene and the lines of text of each real picture that has a truth."""

import argparse
import pickle
from pathlib import Path

import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.findings import findings_from
from diagator.recognition.pipeline import findings_in
from diagator.recognition.scaling import View, view_of
from diagator.recognition.symbols.channels import WORKING_EM, Half, Quarter
from diagator.recognition.symbols.network import Maps, working_page
from diagator.recognition.text.network_lines import seen_line, usual_em, working_line
from diagator.recognition.text.phrases import Phrase
from diagator.recognition.text.reading import Reading
from diagator.recognition.text.strips import Line
from training.generator.pictures import Picture
from training.real.lines import true_lines
from training.real.scenes import SceneMaker
from training.sources import Source, real_sources
from training.truths import Truth


def scene_of(view: View, truth: Truth) -> Picture | None:
    if truth.texts is None:
        return SceneMaker(view.maps, findings_in(view), truth).picture()
    # A renderer's truth has every line and word, so the network is not asked.
    boxes = [(text.text, text.box) for text in truth.texts if text.box]
    scale = WORKING_EM / usual_em([_line_in(box) for _, box in boxes])
    page, _ = working_page(view.pixels, scale)
    line = np.zeros(page.shape[:2], np.float32)
    half, quarter = np.stack([line[::2, ::2]] * len(Half)), np.stack([line[::4, ::4]] * Quarter.COUNT)
    maps = Maps(page, scale, line, half, quarter, line[0])
    phrases = [
        Phrase(seen_line(working_line(_line_in(box), maps), maps), Reading(text, 1)) for text, box in boxes
    ]
    return SceneMaker(maps, findings_from(maps, [], phrases, line[0]), truth).picture()


def _line_in(box: Box) -> Line:
    return Line(box.centre, box.width, box.height / 1.2)


def save_scene(source: Source, out: Path) -> None:
    folder = out / ("held-out" if source.is_held_out else "training")
    folder.mkdir(parents=True, exist_ok=True)
    pixels, truth = source.load()
    view = view_of(pixels)
    (folder / f"{source.name}.lines").write_bytes(pickle.dumps(list(true_lines(view, truth))))
    if picture := scene_of(view, truth):
        (folder / f"{source.name}.pickle").write_bytes(pickle.dumps(picture))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, help="the folder that holds drawio/, textbook/ and rendered/")
    parser.add_argument("out", type=Path, help="the folder for DIAGATOR_TRAINING_SCENES to name")
    options = parser.parse_args()
    for source in real_sources(options.pictures):
        if source.has_scene:
            save_scene(source, options.out)


if __name__ == "__main__":
    main()
