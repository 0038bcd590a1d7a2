"""What each block of text belongs to."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from diagator.model.diagram import Shape
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.joins import join_symbols
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import (
    LIKELY,
    PLAUSIBLE,
    WORTH_TAKING,
    Asking,
    Features,
    ask,
    mean_of,
    prefixed,
)
from diagator.recognition.assembly.selection import Selection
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


@dataclass(frozen=True)
class Ownership:
    whole: dict[Symbol, Symbol]  # for each piece, the one that stands for its node
    joins: dict[tuple[Symbol, Symbol], float]
    granted: list[Claim]
    chances: dict[Claim, float]
    end_labels: dict[Claim, float]
    free: list[Block]  # of no owner, and no node

    def runner_up(self, claim: Claim) -> Claim | None:
        rivals = (other for other in self.chances if other.block is claim.block and other not in self.granted)
        return max(rivals, key=self.chances.__getitem__, default=None)


def find_owners(pieces: Pieces, selection: Selection) -> Asking[Ownership]:
    routes = selection.chosen
    degrees = Counter(piece for route in routes for piece in route.pair)
    neighbours: dict[Symbol | Route, set[Symbol]] = defaultdict(set)
    for route in routes:
        neighbours[route.source].add(route.target)
        neighbours[route.target].add(route.source)
    plates = _plates(pieces, routes, degrees)
    symbols = [symbol for symbol in pieces.found.symbols if symbol not in plates]
    blocks = pieces.blocks + [Block.of(pieces.inside[plate]) for plate in plates]
    whole, joins = yield from join_symbols(symbols, pieces, routes, degrees)
    whole |= {piece: piece for piece in [*pieces.frames, *(block for block in blocks if degrees[block])]}
    described = _claims(blocks, [*symbols, *pieces.frames, *routes], pieces, degrees)
    for claim, features in described.items():
        features["joined by a route"] = claim.owner in neighbours[claim.block]
        features["shares a neighbour"] = bool(neighbours[claim.block] & neighbours[claim.owner])
    alone = yield from ask("owner", described, described.__getitem__)
    _add_rivalry(described, alone)
    chances = yield from ask("claim", described, described.__getitem__)
    best = {
        claim.block: claim for claim in sorted(chances, key=chances.__getitem__) if chances[claim] > PLAUSIBLE
    }
    granted = [
        claim for claim in chances if claim.block in best and _is_granted(claim, best[claim.block], chances)
    ]
    for claim in sorted(granted, key=lambda claim: -chances[claim]):
        if isinstance(claim.owner, Symbol):
            if any(
                whole[other] is whole[claim.owner]
                for other in neighbours[claim.block]
                if isinstance(other, Block) and other is not claim.block
            ):
                granted.remove(claim)  # two captions of one drawing have no line between them
            else:
                whole[claim.block] = whole[claim.owner]
    on_routes = [claim for claim in granted if isinstance(claim.owner, Route)]
    labels = Counter(claim.owner for claim in on_routes)
    end_labels = yield from ask(
        "end label", on_routes, lambda claim: described[claim] | {"fellows": labels[claim.owner]}
    )
    for claim in on_routes:
        if labels[claim.owner] == 1 and described[claim]["is number"] and not described[claim]["at a table"]:
            end_labels[claim] = 0  # a line's only number is its weight, however short the line
    free = [one for one in blocks if one not in best and one not in whole]
    return Ownership(whole, joins, granted, chances, end_labels, free)


def _plates(pieces: Pieces, routes: list[Route], degrees: Counter[Symbol]) -> list[Symbol]:
    """A box that a line runs through, and that no line ends on, is only the plate behind a label."""
    lines = shapely.STRtree([route.line for route in routes])
    unlinked = (symbol for symbol, phrases in pieces.inside.items() if phrases and not degrees[symbol])
    return [one for one in unlinked if lines.query(one.geometry.centroid, "dwithin", one.box.height / 2).size]


def _is_granted(claim: Claim, best: Claim, chances: dict[Claim, float]) -> bool:
    """A label beside a trunk belongs to every route along it."""
    if claim == best or not (isinstance(claim.owner, Route) and isinstance(best.owner, Route)):
        return claim == best
    shared = {*claim.owner.branches} & {*best.owner.branches, *best.owner.turned.branches}
    return bool(shared) and chances[claim] > 1 - WORTH_TAKING


def _claims(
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
        "off centre across": abs(x - box.centre[0]) / (box.width + block.box.width),
        "off centre down": (y - box.centre[1]) / (box.height + block.box.height),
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


def _marked(owner: Symbol | Route, place: float) -> float:
    """The chance of a notation's mark at the nearer end."""
    return float(1 - owner.stops[place > LIKELY].branch.marks[0]) if isinstance(owner, Route) else -1


def _add_rivalry(described: dict[Claim, Features], chances: dict[Claim, float]) -> None:
    """A block has one owner, and an owner seldom has two blocks."""
    of_block: dict[Block, list[Claim]] = defaultdict(list)
    of_owner: dict[Symbol | Route, list[Claim]] = defaultdict(list)
    for claim in sorted(chances, key=lambda claim: -chances[claim]):
        of_block[claim.block].append(claim)
        of_owner[claim.owner].append(claim)
    labelled = mean_of(chances[some[0]] for owner, some in of_owner.items() if isinstance(owner, Route))
    counted = mean_of(described[some[0]]["multiplicity"] for some in of_block.values())

    def best_other(claims: list[Claim], own: Claim | None) -> tuple[Claim | None, float]:
        other = next((claim for claim in claims if claim != own), None)
        return other, chances[other] if other else 0

    def taken_beside(claim: Claim) -> float:
        """By another block in the same third of a line, which has room for a label in each."""
        third = int(3 * described[claim]["place"])
        beside = [one for one in of_owner[claim.owner] if int(3 * described[one]["place"]) == third]
        return best_other(beside, claim)[1]

    for claim, features in described.items():
        elsewhere, its_chance = best_other(of_block[claim.block], claim)
        features |= {
            "alone": chances[claim],
            "elsewhere": its_chance,
            "elsewhere is taken": best_other(of_owner[elsewhere.owner], elsewhere)[1] if elsewhere else 0,
            "taken": best_other(of_owner[claim.owner], claim)[1],
            "taken here": taken_beside(claim),
            "elsewhere is taken here": taken_beside(elsewhere) if elsewhere else 0,
            "usually labelled": labelled,
            "usually counted": counted,
        }
