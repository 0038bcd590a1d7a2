"""A sequence diagram: participants above their lifelines, and messages in the order of the page."""

import re
from dataclasses import dataclass, replace

import numpy as np

from diagator.model.diagram import (
    FRAGMENT_HEADING,
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Fragment,
    Kind,
    LineStyle,
    Node,
    Unexplained,
)
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.scoring import LEAST_DOUBT, LIKELY
from diagator.recognition.assembly.synthesis import notes_of, other_reading, path_in_picture, texts_of
from diagator.recognition.findings import Findings
from diagator.recognition.paths import Points
from diagator.recognition.symbols.branches import ARM, REACH, SPUR, Along, Branch
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.phrases import Phrase, box_of, joined, rows_of


@dataclass(frozen=True, eq=False)
class _Lifeline:
    box: Box
    participant: Symbol
    phrases: list[Phrase]


@dataclass(frozen=True, eq=False)
class _Message:
    sender: _Lifeline
    receiver: _Lifeline
    path: Points
    heads: tuple[float, float]  # at the sender and at the receiver
    dashed: float

    @property
    def box(self) -> Box:
        return Box(*self.path.min(axis=0).tolist(), *self.path.max(axis=0).tolist())


def read_sequence(pieces: Pieces) -> Diagram | None:
    """None where the picture has no lifelines with messages between them."""
    found = pieces.found
    lifelines = _lifelines(pieces)
    if len(lifelines) < 2:
        return None
    strokes = _strokes(found.branches, lifelines)
    read = [_message(stroke, lifelines) for stroke in strokes]
    messages = sorted(filter(None, read), key=lambda message: message.box.top)
    drawn = sum(len(branch.path) for stroke in strokes for branch in stroke) / 2  # each is there both ways
    if 2 * sum(len(message.path) for message in messages) <= drawn:
        return None
    named = {phrase for lifeline in lifelines for phrase in lifeline.phrases}
    names = {joined(lifeline.phrases) for lifeline in lifelines}
    foot = float(np.median([lifeline.box.bottom for lifeline in lifelines]))
    boxed = [Block.of(phrases) for phrases in pieces.inside.values() if phrases]
    blocks = [
        block
        for block in pieces.blocks + boxed
        if block.phrases[0] not in named and not (block.box.bottom > foot and joined(block.phrases) in names)
    ]
    fragments, headings = _fragments(found, blocks, messages)
    labels: dict[_Message | None, list[list[Phrase]]] = {}
    for block in (block for block in blocks if block not in headings):
        labels.setdefault(_message_named_by(block, messages), []).append(block.phrases)
    ids = {lifeline: f"n{number}" for number, lifeline in enumerate(lifelines, 1)}
    lost = [
        stroke
        for stroke, message in zip(strokes, read, strict=True)
        if not message and any(one.head > LIKELY for one in stroke)
    ]
    return Diagram(
        tuple(_participant(name, lifeline, found) for lifeline, name in ids.items()),
        tuple(
            replace(_edge(message, sum(labels.get(message, []), []), ids, found), order=order)
            for order, message in enumerate(messages)
        ),
        kind=Kind.SEQUENCE,
        texts=texts_of(pieces),
        notes=notes_of(labels.get(None, []), found),
        fragments=fragments,
        doubts=tuple(
            DoubtedPlace(Unexplained.LOOSE_LINE, found.placement.box_in_picture(_box_of(stroke)))
            for stroke in lost
        ),
    )


def _box_of(stroke: list[Branch]) -> Box:
    points = np.concatenate([branch.path for branch in stroke])
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()).padded(1)


def _lifelines(pieces: Pieces) -> list[_Lifeline]:
    """From left to right. A label or a note may break one into stretches."""
    columns: list[Box] = []
    for box in sorted(pieces.found.lifelines, key=lambda box: box.centre[0]):
        if columns and box.centre[0] - columns[-1].centre[0] < ARM:
            box = Box.around([columns.pop(), box])
        columns.append(box)
    lifelines = []
    for column in columns:
        x = column.centre[0]
        over = [
            one
            for one in [*pieces.found.symbols, *pieces.blocks]
            if one.box.left < x < one.box.right and one.box.top < column.top
        ]
        drawn = [
            one
            for one in over
            if not isinstance(one, Block) and (pieces.phrases_of(one) or one.box.width > REACH * 0.7)
        ]
        if participant := max(drawn or over, key=lambda one: one.box.bottom, default=None):
            captions = [
                one for one in over if isinstance(one, Block) and one.box.gap(participant.box) < REACH
            ]
            phrases = pieces.phrases_of(participant) or [phrase for one in captions for phrase in one.phrases]
            lifelines.append(_Lifeline(column, participant, phrases))
    return lifelines


def _strokes(branches: list[Branch], lifelines: list[_Lifeline]) -> list[list[Branch]]:
    """The branches of each message: those that touch, or that lie level with a short gap between."""

    def is_scaffold(branch: Branch) -> bool:
        is_lifeline = any(np.abs(branch.path[:, 0] - one.box.centre[0]).max() < SPUR / 2 for one in lifelines)
        return is_lifeline or branch.means[Along.FRAME] > branch.means[Along.LINE]

    strokes: list[list[Branch]] = []
    for branch in (branch for branch in branches if not is_scaffold(branch)):

        def meets(other: Branch, own: Branch = branch) -> bool:
            across, down = np.abs(own.start.point - other.end.point)
            goes_on = (
                own.heading @ other.back.heading < -0.9 and other.head < LIKELY and own.back.head < LIKELY
            )
            return (
                other is own.back
                or own.start is other.end
                or bool(goes_on and down < SPUR / 2 and across < 2 * REACH)
            )

        met = [stroke for stroke in strokes if any(map(meets, stroke))]
        strokes = [stroke for stroke in strokes if stroke not in met] + [sum(met, [branch])]
    return strokes


def _message(stroke: list[Branch], lifelines: list[_Lifeline]) -> _Message | None:
    def lifeline_at(x: float) -> _Lifeline | None:
        nearest = min(lifelines, key=lambda lifeline: abs(lifeline.box.centre[0] - x))
        return nearest if abs(nearest.box.centre[0] - x) < 1.5 * REACH else None

    tips = sorted((branch for branch in stroke if branch.end.is_end), key=lambda branch: branch.end.point[0])
    if len(tips) < 2 or _box_of(stroke).width < 1.5 * ARM:
        return None
    ends = [tips[0], tips[-1]]
    is_loop = lifeline_at(ends[0].end.point[0]) is lifeline_at(ends[1].end.point[0])
    ends.sort(key=lambda branch: branch.end.point[1] if is_loop else branch.head)
    sender, receiver = (lifeline_at(end.end.point[0]) for end in ends)
    if not (sender and receiver) or (is_loop and _box_of(stroke).height < SPUR):
        return None
    longest = max(stroke, key=lambda branch: len(branch.path))
    middle = (
        longest.path[:: 1 if longest.path[0, 1] < longest.path[-1, 1] else -1]
        if is_loop
        else np.empty((0, 2))
    )
    path = np.vstack([ends[0].end.point, middle, ends[1].end.point])
    if not is_loop:
        path = np.linspace(path[0], path[-1], round(_box_of(stroke).width))
    heads = (0.0, 1.0) if is_loop else (ends[0].head, ends[1].head)
    return _Message(sender, receiver, path, heads, longest.means[Along.DASHED])


def _message_named_by(block: Block, messages: list[_Message]) -> _Message | None:
    """A label stands above its message, or beside one that returns to its sender."""

    def distance(message: _Message) -> float:
        below = block.box.top > message.box.bottom - SPUR / 2
        return message.box.gap(block.box) + REACH / 2 * below

    nearest = min(messages, key=distance)
    return nearest if distance(nearest) < REACH else None


def _fragments(
    found: Findings, blocks: list[Block], messages: list[_Message]
) -> tuple[tuple[Fragment, ...], list[Block]]:
    """With the blocks that are their operators and guards. Each further guard begins another alternative."""
    fragments, used = [], []
    for block in sorted(blocks, key=lambda block: block.box.top):
        heading = FRAGMENT_HEADING.fullmatch(joined(block.phrases))
        if not heading or (bottom := _foot_of_frame(block.box, found)) is None:
            continue
        free = [other for other in blocks if other not in used and other is not block]
        guards = [
            one
            for one in free
            if block.box.top - ARM < one.box.top < bottom and re.fullmatch(r"\[.*\]", joined(one.phrases))
        ]
        opening = [one for one in guards if one.box.top < block.box.bottom + ARM][:1]
        further = [one for one in guards if one not in opening and heading[1].lower() in ("alt", "par")]
        further.sort(key=lambda one: one.box.top)
        tops = [block.box.top, *(one.box.top for one in further), bottom]
        texts = [
            joined(opening[0].phrases) if opening else heading[2],
            *(joined(one.phrases) for one in further),
        ]
        for index, guard in enumerate(texts):
            orders = [
                n for n, message in enumerate(messages) if tops[index] < message.box.top < tops[index + 1]
            ]
            operator = "else" if index and heading[1].lower() == "alt" else heading[1].lower()
            if orders:
                fragments.append(Fragment(operator, guard.strip("[] "), orders[0], orders[-1]))
                used += [block, *(opening if not index else [further[index - 1]])]
    return tuple(fragments), used


def _foot_of_frame(operator: Box, found: Findings) -> float | None:
    """The operator stands in its frame's top left corner."""
    corners = (
        box
        for box in found.outlines
        if abs(box.left - operator.left) < 1.5 * REACH and abs(box.top - operator.top) < REACH
    )
    return max((box.bottom for box in corners), default=None)


def _text_doubt(phrases: list[Phrase]) -> Doubt | None:
    return Doubt.TEXT if np.prod([phrase.reading.certainty for phrase in phrases]) < 1 - LEAST_DOUBT else None


def _participant(name: str, lifeline: _Lifeline, found: Findings) -> Node:
    symbol, phrases = lifeline.participant, lifeline.phrases
    box = Box.around([symbol.box, box_of(phrases)]) if phrases else symbol.box
    doubt = _text_doubt(phrases) if phrases else Doubt.LABEL
    return Node(
        name,
        joined(phrases),
        symbol.shape,
        found.placement.box_in_picture(box),
        doubt=doubt,
        other_reading=other_reading(rows_of(phrases)),
    )


def _edge(message: _Message, phrases: list[Phrase], ids: dict[_Lifeline, str], found: Findings) -> Edge:
    tail, head = message.heads
    unsure = Doubt.DIRECTION if min(head, max(tail, 1 - tail)) < 1 - LEAST_DOUBT else None
    return Edge(
        ids[message.sender],
        ids[message.receiver],
        joined(phrases),
        Arrow.BOTH if tail > LIKELY else Arrow.FORWARD,
        path_in_picture(message.path, found),
        doubt=unsure or _text_doubt(phrases),
        other_reading=other_reading(rows_of(phrases)),
        line=LineStyle.DASHED if message.dashed > LIKELY else LineStyle.SOLID,
    )
