"""Fits the model that scores the assembly's candidates, on generated and real pictures.

Each topic is fitted in turn. A picture goes on to the next with chances from trees that never saw it, so
the later topics learn from honest mistakes, and the table at the end is cross-validated.
"""

import argparse
import pickle
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from diagator.model.diagram import Diagram
from diagator.recognition.assembly.assembling import assemble
from diagator.recognition.assembly.scoring import MODEL, Asking, Forest, Query, Topic
from diagator.recognition.findings import Findings
from diagator.recognition.pipeline import findings_in
from diagator.recognition.scaling import view_of
from diagator.recognition.symbols.network import Floats
from training.oracle import Oracle
from training.scoring import compare, table
from training.sources import FOLDS, Source, generated_sources, real_sources
from training.truths import Truth

DEPTH = 6
GENERATED_WEIGHT = 0.5  # in telling a figure's kind, where generated pictures are least like real ones
KIND_TOPICS = ("diagram", "illustration", "readable")  # the real ones are too few and alike to stand alone


@dataclass
class Case:
    source: Source
    oracle: Oracle
    asking: Asking[Diagram]
    state: Query | Diagram

    def answer(self, chances: Floats | None) -> None:
        try:
            self.state = next(self.asking) if chances is None else self.asking.send(chances)
        except StopIteration as done:
            self.state = done.value


def findings_of(source: Source, cache: Path) -> tuple[Findings, Truth]:
    path = cache / f"{source.name}.pickle"
    if not path.exists():
        pixels, truth = source.load()
        path.write_bytes(pickle.dumps((findings_in(view_of(pixels)), truth)))
    found: tuple[Findings, Truth] = pickle.loads(path.read_bytes())
    return found


def fitted(
    topic: Topic,
    names: tuple[str, ...],
    values: Floats,
    answers: NDArray[np.bool_],
    origins: NDArray[np.bool_],
) -> Forest:
    """Whether a picture was generated, and whether the networks learned from it, are features too.

    Both are false in use, so the chances hold for real pictures that are new.
    """
    tells_kind = topic in KIND_TOPICS or topic.startswith("looks like")
    weights = np.where(origins[:, 0] & tells_kind, GENERATED_WEIGHT, 1)
    if topic.startswith("looks like"):  # hundreds of faint signs and few pictures suit a linear model
        mean, spread = values.mean(axis=0), values.std(axis=0) + 1e-3
        linear = LogisticRegression(C=0.02, max_iter=500).fit((values - mean) / spread, answers, weights**2)
        slopes = (linear.coef_[0] / spread).astype(np.float32)
        empty = np.zeros((0, 1), np.int16), np.zeros((0, 1), np.float32), np.zeros((0, 2), np.float32)
        return Forest(
            np.array(names), *empty, slopes, np.asarray(linear.intercept_ - slopes @ mean, np.float32)
        )
    boosted = HistGradientBoostingClassifier(
        learning_rate=0.1,
        max_iter=int(np.clip(len(answers) ** 0.5, 60, 260)),
        max_depth=DEPTH,
        max_leaf_nodes=32 if len(answers) > 30_000 else 12,
        min_samples_leaf=15,
        l2_regularization=10,
        max_features=0.2,
        max_bins=63,
        early_stopping=False,
        random_state=1,
    ).fit(np.column_stack([values, origins & (not tells_kind)]), answers, weights)
    trees = [_full_tree(tree.nodes, len(names)) for [tree] in boosted._predictors]
    features, thresholds, leaves = (np.stack(part) for part in zip(*trees, strict=True))
    return Forest(
        np.array(names),
        features,
        thresholds,
        leaves,
        np.zeros(len(names), np.float32),
        np.asarray(boosted._baseline_prediction[0], np.float32),
    )


def _full_tree(nodes: NDArray[np.void], origin: int) -> tuple[NDArray[np.int16], Floats, Floats]:
    """Laid out by levels, with an early leaf copied down, and without the branches for other origins."""
    inner = 2**DEPTH - 1
    features, thresholds = np.zeros(inner, np.int16), np.zeros(inner, np.float32)
    level = [nodes[0]]
    for place in range(2 * inner + 1):
        node = level[place]
        while not node["is_leaf"] and node["feature_idx"] >= origin:
            node = level[place] = nodes[node["left"]]
        if place < inner:
            features[place], thresholds[place] = (
                node["feature_idx"] * (not node["is_leaf"]),
                node["num_threshold"],
            )
            level += [node, node] if node["is_leaf"] else [nodes[node["left"]], nodes[node["right"]]]
    return features, thresholds, np.array([leaf["value"] for leaf in level[inner:]], np.float32)


def fit_topic(topic: Topic, cases: list[Case], without: list[str]) -> Forest:
    """Also answers the cases that wait on it."""
    asked = [
        (case, case.state) for case in cases if isinstance(case.state, Query) and case.state.topic == topic
    ]
    said = np.array([answer for case, question in asked for answer in case.oracle.answers(question)], float)
    values = np.concatenate([question.values for _, question in asked])
    counts, names = [len(question.values) for _, question in asked], asked[0][1].names
    values[:, np.isin(names, without)] = 0
    folds = np.repeat([case.source.fold for case, _ in asked], counts)
    sources = (case.source for case, _ in asked)
    origins = np.repeat([(one.group == "generated", one.was_learned) for one in sources], counts, axis=0)
    known, chances = np.isfinite(said), np.zeros(len(said), np.float32)

    def fitted_on(rows: NDArray[np.bool_]) -> Forest:
        return fitted(topic, names, values[rows], said[rows] > 0, origins[rows])

    for fold in range(FOLDS):
        forest = fitted_on(known & (folds != fold))
        for rows in np.array_split(np.flatnonzero(folds == fold), len(said) // 5000 + 1):
            chances[rows] = forest(Query(topic, (), names, values[rows]))
    new = known & ~origins.any(axis=1)
    _report(topic, chances[new], said[new])
    for (case, _), own in zip(asked, np.split(chances, np.cumsum(counts)[:-1]), strict=True):
        case.answer(own)
    return fitted_on(known)


def _report(topic: Topic, chances: Floats, answers: NDArray[np.float64]) -> None:
    """On real pictures that are new: the errors, and how often each band of chances came true."""
    bands = np.digitize(chances, [0.1, 0.25, 0.42, 0.6, 0.9])
    true = (f"{answers[bands == band].mean():.2f}" if band in bands else "-" for band in range(6))
    errors = ((chances > 0.5) != answers).sum()
    print(
        f"{topic}: {len(answers)} real, {answers.sum():.0f} true, {errors} errors; true by band",
        *true,
        flush=True,
    )


def fit_all(cases: list[Case], out: Path, without: list[str]) -> None:
    forests = {topic: fit_topic(topic, cases, without) for topic in get_args(Topic)}
    arrays = {
        f"{topic}/{part}": array
        for topic, forest in forests.items()
        for part, array in asdict(forest).items()
    }
    np.savez_compressed(out, **arrays)
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        if isinstance(case.state, Diagram) and case.source.group != "kind alone":
            source, counts = case.source, compare(case.oracle.truth, case.state).counts
            rows[source.group] += counts
            if source.is_held_out and source.group not in ("generated", "other figures"):
                rows[f"{source.group}, held out"] += counts
    print(table(rows))


def started(source: Source, found: Findings, truth: Truth) -> Case:
    case = Case(source, Oracle(found, truth), assemble(found), Diagram())
    case.answer(None)
    return case


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, help="the folder that holds drawio/ and textbook/")
    parser.add_argument("cache", type=Path, help="for what was seen in each; empty it when a network changes")
    parser.add_argument("--generated", type=int, default=3000)
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--without", nargs="+", default=[], metavar="FEATURE", help="to see what it gains")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    every = [*real_sources(options.pictures), *generated_sources(options.generated)]
    cases = [started(source, *findings_of(source, options.cache)) for source in every]
    fit_all(cases, options.out, options.without)


if __name__ == "__main__":
    main()
