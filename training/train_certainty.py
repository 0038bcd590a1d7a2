"""Fits the chance that a reading is exactly right, on lines that the reader was not trained on."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from diagator.model.pixels import Pixels
from diagator.recognition.scaling import view_of
from diagator.recognition.text.certainty import MODEL, signs_of
from diagator.recognition.text.choosing import as_heard
from diagator.recognition.text.reading import consult_readers
from diagator.recognition.text.strips import Line
from training.generator.fonts import UNSEEN_THAI, Face
from training.generator.lines import line_of, random_line, roughly
from training.generator.phrases import written_thai
from training.real.lines import lines_in, stretches_of, true_text
from training.sources import real_sources

PAGES, LINES = 40, 20
Case = tuple[dict[str, float], bool]  # the signs of a reading, and whether it is right


def real_cases(folder: Path) -> Iterator[Case]:
    for source in (one for one in real_sources(folder) if one.group == "drawio" and one.is_held_out):
        pixels, truth = source.load()
        view, stretches = view_of(pixels), stretches_of(truth)
        lines = lines_in(view)
        for line, opinions, choice in zip(lines, *consult_readers(view.grey, lines), strict=True):
            if text := true_text(choice.text, stretches):
                yield signs_of(choice, opinions, line), as_heard(choice.text) == as_heard(text)


def generated_cases(rng: Random) -> Iterator[Case]:
    for _ in range(PAGES):
        drawn = [random_line(rng) for _ in range(LINES // 2)]
        for text in rng.sample(written_thai("gtk30-properties"), LINES // 2):
            drawn.append(
                (*line_of(rng, text, Face(rng.choice(UNSEEN_THAI), True, hinted=rng.random() < 0.5)), text)
            )
        grey, lines = _one_page([(grey, roughly(rng, line, 0.5)) for grey, line, _ in drawn])
        for (_, _, text), line, opinions, choice in zip(
            drawn, lines, *consult_readers(grey, lines), strict=True
        ):
            if choice.text:
                yield signs_of(choice, opinions, line), as_heard(choice.text) == as_heard(text)


def _one_page(drawn: list[tuple[Pixels, Line]]) -> tuple[Pixels, list[Line]]:
    width = max(grey.shape[1] for grey, _ in drawn)
    tops = np.cumsum([0] + [len(grey) for grey, _ in drawn[:-1]]).tolist()
    page = np.vstack([np.pad(grey, ((0, 0), (0, width - grey.shape[1])), "edge") for grey, _ in drawn])
    lines = (line for _, line in drawn)
    return page, [
        replace(it, centre=(it.centre[0], it.centre[1] + top)) for it, top in zip(lines, tops, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, help="the folder that holds drawio/")
    kinds = {"real": [*real_cases(parser.parse_args().pictures)], "generated": [*generated_cases(Random(1))]}
    cases = [case for some in kinds.values() for case in some]
    model = LogisticRegression(max_iter=2000)
    model.fit([[*signs.values()] for signs, _ in cases], [right for _, right in cases])
    weights = zip(["bias", *cases[0][0]], [model.intercept_[0], *model.coef_[0]], strict=True)
    MODEL.write_text(json.dumps({name: round(weight, 2) for name, weight in weights}, indent=1) + "\n")
    for name, some in kinds.items():
        chances = model.predict_proba([[*signs.values()] for signs, _ in some])[:, 1]
        is_right = np.array([right for _, right in some])
        print(f"{name}: {is_right.sum()} of {len(some)} right, {chances.sum():.0f} expected")
        for least in (0.8, 0.9, 0.95, 0.97, 0.98):
            wrong, right = (np.mean(chances[which] < least) for which in (~is_right, is_right))
            print(f"  under {least}: {wrong:.2f} of the wrong, {right:.2f} of the right")


if __name__ == "__main__":
    main()
