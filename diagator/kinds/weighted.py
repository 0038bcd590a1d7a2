"""Weighted graphs. A node's name always comes before the weight, since it may be a number too."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property

from diagator.kinds.notation import Notation
from diagator.kinds.questions import Question
from diagator.kinds.ways import Way
from diagator.kinds.words import Wording, joined
from diagator.model.diagram import Diagram, Node, Shape
from diagator.phrases import capitalised, phrase

_WEIGHT = re.compile(
    r"(?P<sign>[-−–+]?) ?(?P<number>(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,15})?|\.\d{1,15})"
    r" ?(?P<unit>[^\W\d_]{1,7}\.?|[\u0e01-\u0e4e.]{1,9})?"
)
_FEWEST_NUMBERED_STEPS = 4


def unit_of(label: str) -> str:
    found = _WEIGHT.fullmatch(label.strip())
    return found["unit"] or "" if found else ""


def weights_of(diagram: Diagram) -> dict[int | None, Decimal]:
    """By the edge's index; none unless most edges bear a number, all in one unit."""
    edges = diagram.edges
    found = {
        index: match for index, edge in enumerate(edges) if (match := _WEIGHT.fullmatch(edge.label.strip()))
    }
    if len(found) < 0.6 * len(edges) or len({match["unit"] for match in found.values()}) != 1:
        return {}
    return {
        index: Decimal(("" if match["sign"] in "+" else "-") + match["number"].replace(",", ""))
        for index, match in found.items()
    }


class Weighted(Notation):
    def fits(self) -> bool:
        weights = set(self.weights.values())
        # Arrows that count up from 1 are the steps of a story, unless they join the circles of a graph.
        counts_up = len(weights) >= _FEWEST_NUMBERED_STEPS and weights == {*range(1, len(weights) + 1)}
        are_steps = counts_up and self.is_directed and any(len(node.label) > 3 for node in self.nodes)
        return bool(weights) and not (are_steps or weights == {0, 1} or self.shapes[Shape.DIAMOND])

    @cached_property
    def weights(self) -> Mapping[int | None, Decimal]:
        return weights_of(self.diagram)

    def heading(self, way: Way, words: Wording) -> str:
        return joined(words.name(way.node), self.label(way, words))

    def step(self, way: Way, words: Wording) -> list[str]:
        return [capitalised(joined(self.looks(way, words), self.manner(way, words)))]

    def way_out(self, way: Way, words: Wording) -> str:
        return joined(words.name(way.node), self.tag(way, words))

    def questions(self, node: Node) -> Iterator[Question]:
        ways = [way for way in self.ways_out[node.id] if way.index in self.weights and not way.stays]
        parallel = Counter(way.node.id for way in ways)
        weights = [self.weights[way.index] for way in ways]
        for way, weight in zip(ways, weights, strict=True):
            if parallel[way.node.id] == 1 and weight >= 0 and weight == int(weight):
                yield Question(
                    phrase("What is the weight from {node} to {other}?"), node, int(weight), way.node
                )
        if len(ways) > 1 and weights.count(min(weights)) == 1:
            lightest = ways[weights.index(min(weights))].node
            yield Question(phrase("Where does the way of least weight from {node} lead?"), node, lightest)
        if not ways:
            yield from super().questions(node)
