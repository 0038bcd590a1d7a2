"""Each owner that a block of text may have, described by how the two stand."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import LIKELY, Features, prefixed
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.nodes import Symbol

FARTHEST = 6 * WORKING_EM
MOST_OWNERS = 6
_MULTIPLICITY = re.compile(r"(\d+|[*nNmM])(\s*\.+\s*(\d+|[*nNmM]))?")


class Claim(NamedTuple):
    """The block is the caption, title or label of the owner."""

    block: Block
    owner: Symbol | Route

    @property
    def place(self) -> float:
        """Along a route, from 0 at its source to 1."""
        if isinstance(self.owner, Symbol):
            return 0
        return self.owner.line.project(shapely.Point(self.block.box.centre), normalized=True)


def propose_claims(
    blocks: list[Block], owners: list[Symbol | Route], pieces: Pieces, degrees: Counter[Symbol]
) -> dict[Claim, Features]:
    index = shapely.STRtree([owner.line if isinstance(owner, Route) else owner.geometry for owner in owners])
    described = {}
    for block in blocks:
        near = [
            number
            for number in index.query(block.geometry, "dwithin", FARTHEST).tolist()
            if not (degrees[block] and isinstance(owners[number], Route))
        ]
        shapes = index.geometries[near]
        gaps, misses = (
            shapely.distance(block.geometry, shapes),
            shapely.distance(shapely.Point(block.names), shapes),
        )
        for rank, row in enumerate(np.argsort(gaps + misses)[:MOST_OWNERS].tolist()):
            claim = Claim(block, owners[near[row]])
            described[claim] = _describe_claim(claim, shapes[row], pieces, degrees) | {
                "gap": gaps[row],
                "miss": misses[row],
                "rank": rank,
                "rival gap": np.delete(gaps, row).min(initial=FARTHEST) - gaps[row],
                "rival miss": np.delete(misses, row).min(initial=FARTHEST) - misses[row],
            }
    return described


def _describe_claim(
    claim: Claim, shape: shapely.Geometry, pieces: Pieces, degrees: Counter[Symbol]
) -> Features:
    block, owner = claim
    centre, text = shapely.Point(block.box.centre), " ".join(phrase.reading.text for phrase in block.phrases)
    (x, y), (near_x, near_y) = block.box.centre, shapely.shortest_line(centre, shape).coords[1]
    start, end = shapely.get_coordinates(shapely.shortest_line(block.geometry, shape))
    if isinstance(owner, Route):
        place, length = claim.place, len(owner.path)
        piece, box = owner.target if place > LIKELY else owner.source, Box(*owner.line.bounds)
    else:
        place, length, piece, box = -1, 0, owner, owner.box
    return {
        "is route": isinstance(owner, Route),
        "across": abs(x - near_x),
        "down": y - near_y,
        **prefixed("off centre", offset_of(block, box)),
        "within": box.holds((x, y)),
        "place": place,
        "length": length,
        "from end": min(place, 1 - place) * length,
        "branches": len(owner.branches) if isinstance(owner, Route) else 0,
        "multiplicity": bool(_MULTIPLICITY.fullmatch(text)),
        "is number": text.isdigit(),
        "at a table": piece.shape == Shape.TABLE,
        "marked end": _marked(owner, place),
        "slant": abs(block.phrases[0].seen.line.angle),
        "em": block.phrases[0].em,
        **pieces.found.cover(np.linspace(start, end, 7), "between "),
        "degree": degrees[block],
        "owner degree": degrees[piece],
        **pieces.describe(block),
        **prefixed("owner", pieces.describe(piece)),
    }


def offset_of(block: Block, box: Box) -> Features:
    """From the box's centre; a half where the two just touch."""
    (x, y), (middle_x, middle_y) = block.box.centre, box.centre
    return {
        "across": abs(x - middle_x) / (box.width + block.box.width),
        "down": (y - middle_y) / (box.height + block.box.height),
    }


def _marked(owner: Symbol | Route, place: float) -> float:
    """The chance of a notation's mark at the nearer end."""
    return float(1 - owner.stops[place > LIKELY].branch.marks[0]) if isinstance(owner, Route) else -1
