"""Fits the GLCM-contrast SVM: gamma and C by 10-fold cross-validation, then with hard examples added."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from diagator.recognition.text.localizers.components import TALLEST, Components
from diagator.recognition.text.localizers.glcm import MODEL, STRIDE, Svm, cell_middle
from diagator.recognition.text.localizers.glcm_features import Singles, blocks_at, features_of
from diagator.recognition.text.localizers.ink import LOCALIZER_EM, Grey, binarized
from training.text_pictures import NO_TEXT, TURNED, TextPicture, text_picture

Answers = NDArray[np.bool_]

GRID = {"gamma": [0.02, 0.04, 0.08], "C": [2, 8, 32]}
FOLDS = 10
TUNING_BLOCKS = 2000
FIRST_BLOCKS = 8000
HARD_BLOCKS = 8000


def sample_blocks(picture: TextPicture, rng: np.random.Generator, count: int) -> tuple[Grey, Answers]:
    """Blocks on ink. Short labels and loose bits of drawing, which decide the score, are drawn most."""
    inks = [Components.of(ink) for ink in binarized(picture.grey)]
    x, y = np.concatenate([ink.x for ink in inks]), np.concatenate([ink.y for ink in inks])
    loose = np.concatenate([(ink.height <= TALLEST)[ink.owner] for ink in inks])
    kinds = picture.kind_map(margin=1.5)[y, x]
    short = picture.only_short().kind_map(margin=1.5)[y, x] != NO_TEXT
    text, other = (kinds != NO_TEXT) & (kinds != TURNED), kinds == NO_TEXT
    if (
        picture.em < 0.55 * LOCALIZER_EM
    ):  # a copy that is too small, on which a whole node looks like a letter
        text, count = np.zeros_like(text), count // 4
    shares = [(text & short, 0.2), (text & ~short, 0.3), (other & loose, 0.25), (other & ~loose, 0.25)]
    chosen = np.concatenate(
        [rng.permutation(np.flatnonzero(group))[: round(share * count)] for group, share in shares]
    )
    return blocks_at(picture.grey, cell_middle(x[chosen] // STRIDE), cell_middle(y[chosen] // STRIDE)), text[
        chosen
    ]


def whitening(features: Singles) -> Singles:
    """Neighbouring directions are much alike; taking half of that likeness out lowers the error."""
    spread = features.std(axis=0)
    values, vectors = np.linalg.eigh(np.corrcoef(features.T))
    transform = vectors / spread[:, None] / (values + 0.02) ** 0.25
    return np.asarray(transform * (features @ transform).var(axis=0).mean() ** -0.5, np.float32)


def tuned(points: Singles, is_text: Answers) -> GridSearchCV:
    return GridSearchCV(SVC(), GRID, cv=FOLDS).fit(points, is_text)


def fit(features: Singles, is_text: Answers) -> tuple[Svm, Svm]:
    """An SVM on the first blocks, and a second one on the blocks that the first finds hard."""
    mean, transform = features.mean(axis=0), whitening(features)
    points = (features - mean) @ transform
    search = tuned(points[:TUNING_BLOCKS], is_text[:TUNING_BLOCKS])
    print(f"{search.best_params_}: cross-validated error {1 - search.best_score_:.2%}")
    svc = SVC(**search.best_params_)
    first = Svm.of(svc.fit(points[:FIRST_BLOCKS], is_text[:FIRST_BLOCKS]), mean, transform)
    decisions = np.concatenate([first.decide(batch) for batch in np.array_split(features, 100)])
    margins = np.where(is_text, decisions, -decisions)
    # Blocks far on the wrong side are mostly mislabelled: a line that passes through a label's box.
    hard = np.flatnonzero((margins > -1) & (margins < 1.2))[:HARD_BLOCKS]
    return first, Svm.of(svc.fit(points[hard], is_text[hard]), mean, transform)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=1000)
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    sizes, rng = Random(0), np.random.default_rng(0)
    rows, answers = [], []
    for picture in map(text_picture, range(options.pictures)):
        for copy in (picture.at_working_scale(sizes), picture.scaled(sizes.uniform(3, 7) / picture.em)):
            blocks, text = sample_blocks(copy, rng, 80)
            rows.append(features_of(blocks))
            answers.append(text)
    features, is_text = np.vstack(rows), np.concatenate(answers)
    count = len(features) * 9 // 10
    order = rng.permutation(count)
    first, svm = fit(features[order], is_text[order])
    before, after = (np.mean((each.decide(features[count:]) > 0) != is_text[count:]) for each in (first, svm))
    print(f"held-out error {before:.2%}, then {after:.2%} with hard blocks; {len(svm.vectors)} vectors")
    np.savez_compressed(options.out, **vars(svm))


if __name__ == "__main__":
    main()
