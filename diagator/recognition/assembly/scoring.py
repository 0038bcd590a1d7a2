"""The learned model that gives every candidate its chance.

A stage proposes candidates, describes each by named numbers, and asks. Stages are generators, so that
training can hold a thousand pictures at one question, fit its answer, and go on to the next.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from diagator.recognition.runtime import MODELS
from diagator.recognition.symbols.network import Floats, sigmoid

MODEL = MODELS / "assembly.npz"
LIKELY = 0.5
WORTH_TAKING = 0.4  # a lost item costs the teacher a little more than a false one
PLAUSIBLE = 0.3
LEAST_DOUBT = 0.2  # the chance of being wrong from which an item is doubted

# In the order in which they are asked.
Topic = Literal[
    "text",
    "row",
    "frame",
    "container",
    "stop",
    "step",
    "route",
    "choice",
    "review",
    "head",
    "mark",
    "part",
    "owner",
    "join",
    "claim",
    "end label",
    "node",
    "wrong node",
    "wrong edge",
    "missing",
    "looks like a diagram",
    "looks like an illustration",
    "diagram",
    "illustration",
    "readable",
]
Features = dict[str, float]
T = TypeVar("T")


@dataclass(frozen=True)
class Query:
    topic: Topic
    candidates: Sequence[Any]
    names: tuple[str, ...]
    values: Floats  # a row for each candidate


Asking = Generator[Query, Floats, T]
Scorer = Callable[[Query], Floats]


def ask(topic: Topic, candidates: Iterable[T], describe: Callable[[T], Features]) -> Asking[dict[T, float]]:
    listed = list(candidates)
    if not listed:
        return {}
    rows = [describe(candidate) for candidate in listed]
    values = np.array([list(row.values()) for row in rows], np.float32)
    chances = yield Query(topic, listed, tuple(rows[0]), values)
    return dict(zip(listed, chances.tolist(), strict=True))


def mean_of(values: Iterable[float]) -> float:
    """Zero where there are none."""
    listed = list(values)
    return float(sum(listed) / max(len(listed), 1))


def prefixed(prefix: str, features: Features) -> Features:
    return {f"{prefix} {name}": value for name, value in features.items()}


@dataclass(frozen=True)
class Forest:
    """Boosted trees, each a full binary tree laid out by levels, and a linear term."""

    names: NDArray[np.str_]
    features: NDArray[np.int16]  # for each tree and inner node
    thresholds: Floats
    leaves: Floats
    weights: Floats
    bias: Floats

    def __call__(self, question: Query) -> Floats:
        values = question.values[:, [question.names.index(name) for name in self.names.tolist()]]
        trees, inner = self.features.shape
        starts, rows = np.arange(trees) * inner, np.arange(len(values))[:, None] * values.shape[1]
        nodes = np.zeros((len(values), trees), np.intp)
        for _ in range(inner.bit_length()):
            own = starts + nodes
            nodes = 2 * nodes + 1 + (values.take(rows + self.features.take(own)) > self.thresholds.take(own))
        votes = self.leaves[np.arange(trees), nodes - inner].sum(axis=1)
        return sigmoid(votes + values @ self.weights + self.bias)


@cache
def _forest(topic: Topic) -> Forest:
    with np.load(MODEL) as arrays:
        return Forest(**{part: arrays[f"{topic}/{part}"] for part in Forest.__annotations__})


def answered(asking: Asking[T], scorer: Scorer = lambda question: _forest(question.topic)(question)) -> T:
    try:
        question = next(asking)
        while True:
            question = asking.send(scorer(question))
    except StopIteration as done:
        result: T = done.value
        return result
