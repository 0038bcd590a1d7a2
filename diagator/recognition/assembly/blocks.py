"""Which lines are real text, which stand inside a node, and how the rest form blocks."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.model.geometry import Box, Point
from diagator.recognition.assembly.containers import choose_frames
from diagator.recognition.assembly.scoring import LIKELY, Asking, Features, ask, mean_of, prefixed
from diagator.recognition.findings import Findings
from diagator.recognition.paths import Points, evenly
from diagator.recognition.symbols.channels import SHAPES, WORKING_EM, TextUse
from diagator.recognition.symbols.network import Floats
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.phrases import Phrase, box_of
from diagator.recognition.text.spelling import known_letters

WIDEST_PITCH_EMS = 2.6
GRID = np.mgrid[0.1:0.9:5j, 0.1:0.9:3j].reshape(2, -1).T


@dataclass(frozen=True, eq=False)
class Block(Symbol):
    """Lines of text that belong together, outside any shape: a label, a caption, a note or a bare node."""

    phrases: list[Phrase] = field(default_factory=list)

    @classmethod
    def of(cls, phrases: list[Phrase]) -> "Block":
        corners = np.concatenate([_corners(phrase) for phrase in phrases]).astype(np.float32)
        return cls(box_of(phrases).padded(2), corners, Shape.TEXT, phrases=phrases)

    @cached_property
    def names(self) -> Points:
        """The point that the network takes it for a label of."""
        return np.asarray(np.median([phrase.seen.names for phrase in self.phrases], axis=0))


@dataclass(frozen=True)
class Pieces:
    """All that nodes are made of."""

    found: Findings
    blocks: list[Block]
    frames: list[Symbol]  # innermost first
    inside: dict[Symbol, list[Phrase]]
    text_chances: dict[Phrase, float]
    row_chances: dict[tuple[Phrase, Phrase], float]
    _described: dict[Symbol, Features] = field(default_factory=dict)

    @cached_property
    def all(self) -> list[Symbol]:
        return [*self.found.symbols, *self.blocks, *self.frames]

    @cached_property
    def inner_blocks(self) -> dict[Symbol, Block]:
        """The words inside each shape, which may be only a label's plate."""
        return {shape: Block.of(phrases) for shape, phrases in self.inside.items() if phrases}

    @cached_property
    def all_blocks(self) -> list[Block]:
        return [*self.blocks, *self.inner_blocks.values()]

    @cached_property
    def index(self) -> shapely.STRtree:
        return shapely.STRtree([piece.geometry for piece in self.all])

    @cached_property
    def usual_height(self) -> float:
        heights = [symbol.box.height for symbol in self.found.symbols if symbol.certainty > LIKELY]
        return float(np.percentile(heights or [WORKING_EM], 70))

    @cached_property
    def _captioned(self) -> list[tuple[Point, float]]:
        """The point that each likely caption names, and how likely."""
        chances = ((block, uses_of(block.phrases)["use caption"]) for block in self.blocks)
        return [((block.names[0], block.names[1]), chance) for block, chance in chances if chance > LIKELY]

    def phrases_of(self, piece: Symbol) -> list[Phrase]:
        return piece.phrases if isinstance(piece, Block) else self.inside.get(piece, [])

    def describe(self, piece: Symbol) -> Features:
        if piece not in self._described:
            phrases, cover = self.phrases_of(piece), self.found.cover(grid_over(piece.box))
            rim = piece.outline.reshape(-1, 2)
            self._described[piece] = {
                "is text": isinstance(piece, Block),
                "is frame": piece.is_frame,
                "is point": piece.is_point,
                "shape": SHAPES.index(piece.shape),
                "certainty": piece.certainty,
                "solidity": piece.solidity,
                "artwork": piece.artwork,
                "width": piece.box.width,
                "height": piece.box.height,
                "relative height": piece.box.height / self.usual_height,
                "rows": len(phrases),
                "letters": sum(len(phrase.reading.text) for phrase in phrases),
                "read": mean_of(phrase.reading.certainty for phrase in phrases),
                "interior": cover["interior"],
                "crossed": cover["line"],
                "leader near": self.found.cover(rim_of(piece.box.padded(WORKING_EM / 2)))["leader"]
                * (piece.box.width + piece.box.height),
                "outlined": self.found.cover(evenly(np.vstack([rim, rim[:1]]))[::3])["ink"],
                "captions": sum(chance for point, chance in self._captioned if piece.box.holds(point)),
            } | uses_of(phrases)
        return self._described[piece]


def grid_over(box: Box) -> Points:
    return np.asarray(GRID * [box.width, box.height] + box[:2])


def rim_of(box: Box) -> Points:
    corners = Symbol.corners_of(box)
    return evenly(np.vstack([corners, corners[:1]]))[::3]


def _corners(phrase: Phrase) -> Points:
    line = phrase.seen.line
    cos, sin = np.cos(line.angle), np.sin(line.angle)
    half = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [line.length / 2 + 1, line.em / 2]
    return np.asarray(half @ [[cos, sin], [-sin, cos]] + line.centre)


def uses_of(phrases: list[Phrase]) -> Features:
    uses = np.mean([phrase.seen.uses for phrase in phrases] or [np.zeros(len(TextUse), np.float32)], axis=0)
    return {f"use {use.name.lower()}": share for use, share in zip(TextUse, uses.tolist(), strict=True)}


def find_pieces(found: Findings) -> Asking[Pieces]:
    shapes = sorted(
        (symbol for symbol in found.symbols if not (symbol.is_drawing or symbol.is_point)),
        key=lambda one: one.box.area,
    )
    holders = {
        phrase: next((shape for shape in shapes if shape.holds(phrase.box.centre)), None)
        for phrase in found.phrases
    }
    held: dict[Symbol | None, list[Phrase]] = defaultdict(list)
    for phrase, holder in holders.items():
        held[holder].append(phrase)
    witness = dict(zip(found.phrases, found.witness.tolist(), strict=True))
    chances = yield from ask(
        "text",
        found.phrases,
        lambda phrase: (
            _describe_text(phrase, found)
            | {"witness": witness[phrase], "fellows": len(held[holders[phrase]]) * bool(holders[phrase])}
        ),
    )
    kept = {holder: [one for one in phrases if chances[one] > LIKELY] for holder, phrases in held.items()}
    free = kept.pop(None, [])
    rows = yield from ask("row", _stacked(free), lambda pair: _describe_rows(*pair, found))
    runs = {phrase: [phrase] for phrase in free}
    for (upper, lower), chance in sorted(rows.items(), key=lambda item: -item[1]):
        if chance > LIKELY and runs[upper] is not runs[lower]:
            runs |= dict.fromkeys(joined := runs[upper] + runs[lower], joined)
    blocks = [Block.of(run) for phrase, run in runs.items() if run[0] is phrase]
    frames = yield from choose_frames(found)
    return Pieces(
        found, blocks, frames, {holder: some for holder, some in kept.items() if holder}, chances, rows
    )


def _describe_text(phrase: Phrase, found: Findings) -> Features:
    text, line = phrase.reading.text, phrase.seen.line
    return {
        "seen": phrase.seen.certainty,
        "read": phrase.reading.certainty,
        "letters": len(text),
        "alphanumeric": sum(map(str.isalnum, text)) / len(text),
        "digits": sum(map(str.isdigit, text)) / len(text),
        "in known words": known_letters(text),
        "round": text in "Oo0QCD()",
        "em": line.em / WORKING_EM,
        "stretch": line.length / line.em / len(text),
        "slant": abs(line.angle),
        **found.cover(grid_over(phrase.box)),
        **found.cover(grid_over(phrase.box.padded(line.em)), "around "),
        **uses_of([phrase]),
    }


def _offset(upper: Phrase, lower: Phrase) -> tuple[float, float]:
    """Along and below the upper line, in its ems."""
    line, (x, y) = upper.seen.line, np.subtract(lower.box.centre, upper.box.centre) / upper.em
    cos, sin = np.cos(line.angle), np.sin(line.angle)
    return float(x * cos + y * sin), float(y * cos - x * sin)


def _stacked(phrases: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
    """Each line with those just under it, and with those that may be the rest of its row."""
    boxes = [shapely.box(*phrase.box) for phrase in phrases]
    near = shapely.STRtree(boxes).query(np.array(boxes, object), "dwithin", 2 * WORKING_EM).T.tolist()
    pairs = []
    for upper, lower in ((phrases[first], phrases[second]) for first, second in near if first != second):
        along, below = _offset(upper, lower)
        apart = abs(along) - (upper.seen.line.length + lower.seen.line.length) / 2 / upper.em
        is_under, is_after = (
            LIKELY < below < WIDEST_PITCH_EMS and apart < 0,
            abs(below) <= LIKELY and along > 0,
        )
        if is_under or is_after:
            pairs.append((upper, lower))
    return pairs


def _is_met(row: Phrase, found: Findings) -> Floats:
    """On its left and its right: how surely a line comes in level with the row, and not just past it."""
    left, _, right, _ = row.box.padded(0.8 * row.em)
    offsets = np.array([-0.7, -0.2, 0, 0.2, 0.7]) * row.em
    points = np.array([(x, row.box.centre[1] + down) for x in (left, right) for down in offsets])
    drawn = np.maximum(found.profile("line", points), found.profile("leader", points)).reshape(2, -1)
    return np.asarray(drawn[:, 1:-1].max(axis=1) - drawn[:, [0, -1]].min(axis=1))


def _widest_blank(first: Phrase, second: Phrase, found: Findings) -> float:
    """On the way between their centres, in ems. Located lines overshoot their ink, so their gap is unsure."""
    way = evenly([first.box.centre, second.box.centre])
    strokes = np.max([found.profile("stroke", way + [0, down * first.em]) for down in (-0.2, 0, 0.2)], axis=0)
    inked = np.flatnonzero(strokes >= strokes.max() / 2)
    return float(np.diff(inked).max(initial=0) / first.em)


def _describe_rows(upper: Phrase, lower: Phrase, found: Findings) -> Features:
    first, second = upper.seen, lower.seen
    along, below = _offset(upper, lower)
    longer = (second.line.length - first.line.length) / 2 / upper.em
    between = np.linspace(upper.box.centre, lower.box.centre, 9)
    named = found.profile("interior", evenly([first.names, second.names]))
    met = [_is_met(phrase, found) for phrase in (upper, lower)]
    return {
        "continues": second.continues,
        "upper continues": first.continues,
        "pitch": below,
        "apart": abs(along) - (first.line.length + second.line.length) / 2 / upper.em,
        "misaligned": min(abs(along), abs(along - longer), abs(along + longer)),
        "longer": longer,
        "sizes": lower.em / upper.em,
        "angles": abs(first.line.angle - second.line.angle),
        "name apart": float(np.hypot(*(first.names - second.names))),
        "both name a node": min(named[0], named[-1]),
        "gap between the named": min(named[0], named[-1]) - named.min(),
        "widest blank": _widest_blank(upper, lower, found),
        "uses apart": float(np.abs(first.uses - second.uses).sum()),
        "lower case": lower.reading.text[0].islower(),
        "upper case": lower.reading.text[0].isupper(),
        "letters above": len(upper.reading.text),
        "letters below": len(lower.reading.text),
        "upper met": met[0].max(),
        "lower met": met[1].max(),
        "both met": np.minimum(*met).max(),
        **found.cover(between, "between "),
        **prefixed("upper", uses_of([upper])),
    }
