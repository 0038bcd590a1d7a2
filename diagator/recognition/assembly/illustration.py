"""A labelled drawing: each label with the point where its leader line ends."""

import math

from diagator.model.diagram import Diagram, Doubt, DoubtedPlace, Kind, Node, Shape, Unexplained
from diagator.recognition.assembly.blocks import Pieces
from diagator.recognition.assembly.leaders import Leader
from diagator.recognition.assembly.scoring import LEAST_DOUBT, LIKELY
from diagator.recognition.assembly.synthesis import notes_of, other_reading, texts_of
from diagator.recognition.findings import Findings
from diagator.recognition.text.phrases import joined, rows_of


def illustration_of(pieces: Pieces, leaders: dict[Leader, float]) -> Diagram:
    found = pieces.found
    nodes = tuple(_part(f"n{number}", *led, found) for number, led in enumerate(leaders.items(), 1))
    named = {leader.block for leader in leaders}
    spare = [block for block in pieces.all_blocks if block not in named]
    lost = [block.box for block in spare if pieces.describe(block)["use part"] > LIKELY]
    lost += [phrase.box for phrase, chance in pieces.text_chances.items() if LEAST_DOUBT < chance <= LIKELY]
    return Diagram(
        nodes,
        kind=Kind.ILLUSTRATION,
        texts=texts_of(pieces),
        notes=notes_of([block.phrases for block in spare], found),
        doubts=tuple(DoubtedPlace(Unexplained.TEXT, found.placement.box_in_picture(box)) for box in lost),
    )


def _part(name: str, leader: Leader, chance: float, found: Findings) -> Node:
    phrases = leader.block.phrases
    margins = {
        Doubt.CONNECTION: chance,
        Doubt.TEXT: math.prod(phrase.reading.certainty for phrase in phrases),
    }
    return Node(
        name,
        joined(phrases),
        Shape.TEXT,
        found.placement.box_in_picture(leader.block.box),
        doubt=min(margins, key=margins.__getitem__)
        if math.prod(margins.values()) < 1 - 1.5 * LEAST_DOUBT
        else None,
        other_reading=other_reading(rows_of(phrases)),
        point=leader.point,
    )
