"""Tells that two drawings are the same but for rounding, which no digest can.

The places are kept as a count sketch: a few sums, with random signs. Rounding cancels out in each sum, and a
part that has really moved shows in at least one.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from diagator.model.geometry import Point
from diagator.model.records import Record

_SUMS = 32
_UNIT = 0.1  # points
_TOLERANCE = 5  # units. Among 150 places a move of 2 points shows, and among 1,000 one of 5.


@dataclass(frozen=True, slots=True)
class Fingerprint(Record):
    parts: str  # a digest of what is drawn, without where
    places: tuple[int, ...]

    def matches(self, other: "Fingerprint") -> bool:
        return (self.parts, len(self.places)) == (other.parts, len(other.places)) and all(
            abs(own - others) <= _TOLERANCE for own, others in zip(self.places, other.places, strict=True)
        )


def fingerprint_of(parts: str, points: Sequence[Point]) -> Fingerprint:
    draw = random.Random(0).random  # the one method whose sequence Python promises to keep
    terms = [value * (1 + draw()) * (1 if draw() < 0.5 else -1) for point in points for value in point]
    groups = (terms[first::_SUMS] for first in range(min(_SUMS, len(terms))))
    return Fingerprint(parts, tuple(round(sum(group) / math.sqrt(len(group)) / _UNIT) for group in groups))
