"""All that was seen and left out of the diagram, any of which may be a loss."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from diagator.model.diagram import Diagram, DoubtedPlace, Link, Unexplained
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import grid_over
from diagator.recognition.assembly.scoring import LIKELY, Features
from diagator.recognition.assembly.synthesis import Assembly
from diagator.recognition.symbols.branches import ARM, REACH, Along, Branch
from diagator.recognition.text.phrases import Phrase

FAR = 999


@dataclass(frozen=True, eq=False)
class Omission:
    diagram: Diagram
    place: DoubtedPlace
    features: Features
    rejected_text: Phrase | None


class _Trace(NamedTuple):
    doubt: Unexplained
    box: Box
    strength: float
    size: float
    head: float = 0
    edge: Link | None = None
    phrase: Phrase | None = None


def find_omissions(assembly: Assembly, diagram: Diagram) -> Iterator[Omission]:
    found = assembly.pieces.found
    nodes = shapely.STRtree([main.geometry for main in assembly.ids if not main.is_frame])
    degrees = Counter(end for edge in diagram.edges for end in (edge.source, edge.target))
    drawn = [*assembly.entries, *(branch for route in assembly.routes for branch in route.branches)]
    used = {way for branch in drawn for way in (branch, branch.back)}
    for trace in [
        *_rejected_routes(assembly, used),
        *_loose_lines(assembly, used, nodes),
        *_spare_ink(assembly),
    ]:
        doubt, box, strength, size, head, edge, phrase = trace
        features = {
            "kind": list(Unexplained).index(doubt),
            "strength": strength,
            "size": size,
            "head": head,
            "seen": phrase.seen.certainty if phrase else -1,
            "width": box.width,
            "height": box.height,
            "from a node": _gap_to(nodes, shapely.box(*box)),
            "lonely end": min(degrees[edge.source], degrees[edge.target]) if edge else -1,
            **found.cover(grid_over(box)),
        }
        yield Omission(
            diagram, DoubtedPlace(doubt, found.placement.box_in_picture(box), edge), features, phrase
        )


def _gap_to(nodes: shapely.STRtree, shape: shapely.Geometry) -> float:
    return float(nodes.query_nearest(shape, return_distance=True)[1].min(initial=FAR))


def _round(x: float, y: float) -> Box:
    return Box(x, y, x, y).padded(REACH / 2)


def _rejected_routes(assembly: Assembly, used: set[Branch]) -> Iterator[_Trace]:
    joined = {frozenset((edge.source, edge.target)) for edge in assembly.diagram.edges}
    for route in assembly.selection.rejected:
        if (link := assembly.link_of(route)) and frozenset((link.source, link.target)) not in joined:
            fresh = [branch.path for branch in route.branches if branch not in used]
            path = max(fresh or [route.path], key=len)
            chance, head = assembly.selection.chances[route], route.branches[-1].head
            yield _Trace(
                Unexplained.MISSING_EDGE,
                _round(*path[len(path) // 2]),
                chance,
                sum(map(len, fresh)),
                head,
                link,
            )


def _loose_lines(assembly: Assembly, used: set[Branch], nodes: shapely.STRtree) -> Iterator[_Trace]:
    """Each at the end that is farther from a node."""
    seen = set(used)
    for branch in assembly.pieces.found.branches:
        if branch not in seen and len(branch.path) > ARM:
            seen.add(branch.back)
            gaps = [_gap_to(nodes, shapely.Point(tip)) for tip in branch.path[[0, -1]]]
            strength = branch.means[Along.LINE] * (1 - branch.means[Along.LEADER]) / (1 + min(gaps) / REACH)
            box, head = _round(*branch.path[-int(np.argmax(gaps))]), max(branch.head, branch.back.head)
            yield _Trace(Unexplained.LOOSE_LINE, box, strength, len(branch.path), head)


def _spare_ink(assembly: Assembly) -> Iterator[_Trace]:
    """What was not even taken for text or a shape has a strength below zero."""
    pieces = assembly.pieces
    for block in assembly.ownership.free:
        described = pieces.describe(block)
        yield _Trace(Unexplained.TEXT, block.box, 1 - described["use note"], described["letters"])
    for phrase, chance in pieces.text_chances.items():
        if chance <= LIKELY:
            yield _Trace(Unexplained.TEXT, phrase.box, chance - 1, len(phrase.reading.text), phrase=phrase)
    for main, chance in assembly.node_chances.items():
        if main not in assembly.ids and not main.is_frame:
            yield _Trace(Unexplained.INK, main.box, chance, main.box.area)
    for box in pieces.found.stray_ink:
        yield _Trace(Unexplained.INK, box, -1, box.area)
