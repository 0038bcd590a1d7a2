"""Fits the blob localizer: the histograms of single blobs, then the verifier of superblobs."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from diagator.recognition.text.localizers.blob_features import Histograms, features_of
from diagator.recognition.text.localizers.blobs import MODEL, Verifier, superblobs_in
from diagator.recognition.text.localizers.components import Components
from diagator.recognition.text.localizers.ink import LOCALIZER_EM, binarized
from training.text_pictures import DARK, LIGHT, TURNED, TextPicture, text_picture

BINS = 24
HIDDEN = 64


def fit_histograms(pictures: list[TextPicture], rng: Random) -> Histograms:
    features, is_text = [], []
    for picture in pictures:
        picture = picture.at_working_scale(rng)
        kinds = picture.kind_map(margin=1.5)
        for kind, ink in zip((DARK, LIGHT), binarized(picture.grey), strict=True):
            blobs = Components.of(ink).low_enough()
            under = kinds[blobs.y, blobs.x]
            level = blobs.mean(under == TURNED) < 0.5
            features.append(features_of(blobs, ink)[level])
            is_text.append(blobs.mean(under == kind)[level] > 0.8)
    return Histograms.fitted(np.vstack(features), np.concatenate(is_text), BINS)


def fit_verifier(pictures: list[TextPicture], histograms: Histograms, rng: Random) -> Verifier:
    rows, answers = [], []
    for picture in pictures:
        # On the copies of other sizes it learns that a whole node, or a part of a letter, is no letter.
        other = picture.scaled(
            LOCALIZER_EM
            / picture.em
            * rng.choice([0.15, 0.25, 0.35, 0.5] * 2 + [2.2])
            * rng.uniform(0.8, 1.2)
        )
        for copy in (picture.at_working_scale(rng), other):
            for kind, (groups, traits) in zip(
                (DARK, LIGHT), superblobs_in(copy.grey, histograms), strict=True
            ):
                rows.append(traits)
                answers.append(_are_lines(groups, copy, kind))
    traits, is_text = np.vstack(rows), np.concatenate(answers)
    mean, spread = traits.mean(axis=0), traits.std(axis=0)
    network = MLPClassifier(
        (HIDDEN,),
        alpha=0.03,
        learning_rate_init=0.003,
        early_stopping=True,
        n_iter_no_change=15,
        random_state=0,
    )
    network.fit((traits - mean) / spread, is_text)
    error = 1 - network.best_validation_score_
    print(f"{len(traits)} superblobs, {is_text.mean():.0%} of them text; held-out error {error:.2%}")
    hidden = network.coefs_[0] / spread[:, None]
    return Verifier(
        hidden, network.intercepts_[0] - mean @ hidden, network.coefs_[1][:, 0], network.intercepts_[1]
    )


def _are_lines(groups: Components, picture: TextPicture, kind: int) -> NDArray[np.bool_]:
    """Whether each superblob is a true line, or some whole letters of one."""
    true = np.array(
        [box for box, its in zip(picture.boxes, picture.kinds, strict=True) if its == kind]
    ).reshape(-1, 4)
    found = groups.boxes[:, None]
    shared = (np.minimum(found[..., 2:], true[:, 2:] + 1) - np.maximum(found[..., :2], true[:, :2] - 1)).clip(
        0
    )
    across, down = shared[..., 0], shared[..., 1]
    fits = (across > 0.65 * groups.width[:, None]) & (down > 0.7 * groups.height[:, None])
    return np.asarray((fits & (down > 0.45 * (true[:, 3] - true[:, 1]))).any(axis=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=1000)
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    pictures, rng = [text_picture(seed) for seed in range(options.pictures)], Random(0)
    histograms = fit_histograms(pictures[: len(pictures) // 4], rng)
    np.savez_compressed(options.out, **vars(histograms), **vars(fit_verifier(pictures, histograms, rng)))


if __name__ == "__main__":
    main()
