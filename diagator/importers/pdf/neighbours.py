"""Which of many boxes lie together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

import numpy as np

from diagator.model.geometry import Box

T = TypeVar("T")


def touching(boxes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """Each pair of indexes whose boxes meet, once, by a sweep down the page."""
    sides = np.array(boxes, float).reshape(-1, 4)
    order = np.argsort(sides[:, 1], kind="stable")
    left, top, right, bottom = sides[order].T
    ends: list[int] = np.asarray(np.searchsorted(top, bottom, side="right")).tolist()
    for first, end in enumerate(ends):
        if end > first + 1:
            rest = slice(first + 1, end)
            for other in order[rest][(left[rest] <= right[first]) & (right[rest] >= left[first])].tolist():
                yield int(order[first]), other


class BoxIndex(Generic[T]):
    """Finds the few things near a place among thousands."""

    def __init__(self, things: Sequence[T], boxes: Iterable[Box]) -> None:
        self._things, self._sides = things, np.array(list(boxes), float).reshape(-1, 4).T

    def near(self, place: Box, gap: float) -> list[T]:
        left, top, right, bottom = self._sides
        across = np.maximum(np.maximum(left - place.right, place.left - right), 0)
        down = np.maximum(np.maximum(top - place.bottom, place.top - bottom), 0)
        return [self._things[index] for index in np.flatnonzero(np.hypot(across, down) <= gap).tolist()]


def groups(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The indexes below `count`, gathered as the pairs connect them."""
    parent = list(range(count))

    for one, other in pairs:
        parent[root_of(one, parent)] = root_of(other, parent)
    members = defaultdict(list)
    for index in range(count):
        members[root_of(index, parent)].append(index)
    return list(members.values())


def root_of(index: int, parent: list[int]) -> int:
    """In a union-find forest."""
    while parent[index] != index:
        parent[index] = parent[parent[index]]
        index = parent[index]
    return index


def within(inner: Box, outer: Box, slack: float = 0) -> bool:
    wider = outer.padded(slack)
    return wider.holds(inner[:2]) and wider.holds(inner[2:])


def in_column(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right


def in_row(one: Box, other: Box) -> bool:
    return one.top < other.bottom and other.top < one.bottom
