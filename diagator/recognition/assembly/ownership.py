"""What each block of text belongs to."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import shapely

from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.claims import Claim, propose_claims
from diagator.recognition.assembly.joins import join_symbols
from diagator.recognition.assembly.leaders import Leader
from diagator.recognition.assembly.rivalry import add_alignment, add_habits, add_rivalry, add_whole_nodes
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import WORTH_TAKING, Asking, ask
from diagator.recognition.assembly.selection import Selection
from diagator.recognition.symbols.nodes import Symbol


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


def find_owners(pieces: Pieces, selection: Selection, leaders: dict[Leader, float]) -> Asking[Ownership]:
    routes = selection.chosen
    degrees = Counter(piece for route in routes for piece in route.pair)
    neighbours: dict[Symbol | Route, set[Symbol]] = defaultdict(set)
    for route in routes:
        neighbours[route.source].add(route.target)
        neighbours[route.target].add(route.source)
    plates = _plates(pieces, routes, degrees)
    symbols = [symbol for symbol in pieces.found.symbols if symbol not in plates]
    blocks = pieces.blocks + [pieces.inner_blocks[plate] for plate in plates]
    pointing = {leader.block: leaders[leader] for leader in sorted(leaders, key=leaders.__getitem__)}
    described = propose_claims(blocks, [*symbols, *pieces.frames, *routes], pieces, degrees)
    for claim, features in described.items():
        features["joined by a route"] = claim.owner in neighbours[claim.block]
        features["shares a neighbour"] = bool(neighbours[claim.block] & neighbours[claim.owner])
        features["names a part"] = pointing.get(claim.block, 0)
    alone = yield from ask("owner", described, described.__getitem__)
    captions: dict[Symbol, dict[Block, float]] = defaultdict(dict)
    for (block, owner), chance in alone.items():
        if isinstance(owner, Symbol):
            captions[owner][block] = chance
    whole, joins = yield from join_symbols(symbols, pieces, routes, degrees, neighbours, captions)
    whole |= {piece: piece for piece in [*pieces.frames, *(block for block in blocks if degrees[block])]}
    add_rivalry(described, alone)
    add_habits(described, alone)
    add_alignment(described, alone)
    add_whole_nodes(described, captions, whole, degrees)
    chances = yield from ask("claim", described, described.__getitem__)
    best = {
        claim.block: claim
        for claim in sorted(chances, key=chances.__getitem__)
        if chances[claim] > WORTH_TAKING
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
    unlinked = (symbol for symbol in pieces.inner_blocks if not degrees[symbol])
    return [one for one in unlinked if lines.query(one.geometry.centroid, "dwithin", one.box.height / 2).size]


def _is_granted(claim: Claim, best: Claim, chances: dict[Claim, float]) -> bool:
    """A label beside a trunk belongs to every route along it."""
    if claim == best or not (isinstance(claim.owner, Route) and isinstance(best.owner, Route)):
        return claim == best
    shared = {*claim.owner.branches} & {*best.owner.branches, *best.owner.turned.branches}
    return bool(shared) and chances[claim] > 1 - WORTH_TAKING
