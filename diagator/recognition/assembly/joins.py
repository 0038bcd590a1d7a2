"""Which shapes and drawings are parts of one node."""

from collections import Counter

import numpy as np
import shapely

from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import Asking, Features, ask, mean_of, prefixed
from diagator.recognition.paths import evenly
from diagator.recognition.symbols.branches import SPUR
from diagator.recognition.symbols.channels import WORKING_EM
from diagator.recognition.symbols.nodes import Symbol

LEAST_JOIN = 0.75  # a wrong join hides a node from the student, and a wrong parting only adds one
FARTHEST = 3.6 * WORKING_EM


def join_symbols(
    symbols: list[Symbol],
    pieces: Pieces,
    routes: list[Route],
    degrees: Counter[Symbol],
    neighbours: dict[Symbol | Route, set[Symbol]],
    captions: dict[Symbol, dict[Block, float]],
) -> Asking[tuple[dict[Symbol, Symbol], dict[tuple[Symbol, Symbol], float]]]:
    """Gives each the largest part of its node, which may be a heading and its box, or several spores.

    With the chance of each pair.
    """
    shapes = np.array([symbol.geometry for symbol in symbols], object)
    near = shapely.STRtree(shapes).query(shapes, "dwithin", FARTHEST).T.tolist()
    pairs = [(symbols[a], symbols[b]) for a, b in near if (symbols[a].box.area, a) > (symbols[b].box.area, b)]
    entered = Counter(route.target for route in routes if route.heads == 1)
    sizes = [symbol.box.area for symbol in symbols if degrees[symbol]]
    usual = float(np.median(sizes)) if sizes else WORKING_EM**2
    linked = {route.pair for route in routes}
    touching = Counter(one for pair in pairs if pair[0].box.gap(pair[1].box) < SPUR for one in pair)

    captioned = mean_of(max(captions[one].values(), default=0) for one in symbols if degrees[one])

    def own_caption(piece: Symbol, other: Symbol) -> float:
        return max(
            (chance - captions[other].get(block, 0) for block, chance in captions[piece].items()), default=0
        )

    def describe(pair: tuple[Symbol, Symbol]) -> Features:
        large, small = pair
        both = Box.around([large.box, small.box])
        between = pieces.found.profile("interior", evenly([large.box.centre, small.box.centre]))
        own = own_caption(large, small), own_caption(small, large)
        return {
            "gap": large.geometry.distance(small.geometry),
            "linked": frozenset(pair) in linked,
            "gap to size": large.geometry.distance(small.geometry) / small.box.area**0.5,
            "areas": small.box.area / large.box.area,
            "overlap": large.box.overlap(small.box) / small.box.area,
            "fills": (large.box.area + small.box.area) / both.area,
            "across": abs(large.box.centre[0] - small.box.centre[0]) / both.width,
            "down": (small.box.centre[1] - large.box.centre[1]) / both.height,
            "both entered": min(entered[large], entered[small]),
            "both left": min(degrees[piece] - entered[piece] for piece in pair),
            "small to usual": small.box.area / usual,
            "both to usual": both.area / usual,
            "seam": between.min(),
            "widths": small.box.width / large.box.width,
            "heights": small.box.height / large.box.height,
            "same shape": large.shape == small.shape,
            "touching": touching[large] + touching[small],
            "share touching": len(touching) / len(symbols),
            "same colour": large.colour == small.colour,
            "common neighbours": len(neighbours[large] & neighbours[small]),
            "large caption": own[0],
            "small caption": own[1],
            "both captioned": min(own),
            "shared caption": max(
                (min(chance, captions[small].get(block, 0)) for block, chance in captions[large].items()),
                default=0,
            ),
            "usually captioned": captioned,
            "share linked": len(degrees) / len(symbols),
            **pieces.found.cover(np.linspace(large.box.centre, small.box.centre, 9), "between "),
            **prefixed("large", pieces.describe(large) | {"degree": degrees[large]}),
            **prefixed("small", pieces.describe(small) | {"degree": degrees[small]}),
        }

    chances = yield from ask("join", pairs, describe)
    whole = {symbol: symbol for symbol in symbols}
    for pair in sorted(
        (pair for pair in chances if chances[pair] > LEAST_JOIN), key=lambda pair: -chances[pair]
    ):
        kept, gone = sorted((whole[piece] for piece in pair), key=lambda one: -one.box.area)
        if not any({whole.get(piece) for piece in ends} == {kept, gone} for ends in linked):
            whole = {piece: kept if own is gone else own for piece, own in whole.items()}
    return whole, chances
