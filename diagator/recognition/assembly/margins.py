"""How surely each node and edge was made."""

from collections import Counter, defaultdict

import numpy as np
import shapely

from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Node, Role
from diagator.recognition.assembly.claims import Claim
from diagator.recognition.assembly.ends import Tip
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import LIKELY, Features, T, mean_of
from diagator.recognition.assembly.synthesis import Assembly, phrases_in
from diagator.recognition.symbols.branches import ARM, Along
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.phrases import Phrase
from diagator.recognition.text.spelling import unknown_words, unpaired_signs

Evidence = tuple[dict[Doubt, float], Features]


def _sureness(chance: float) -> float:
    return max(chance, 1 - chance)


def _narrowest(chances: dict[tuple[T, T], float]) -> dict[T, float]:
    """For each thing, the least sure choice of whether it belongs with another."""
    margins: dict[T, float] = defaultdict(lambda: 1.0)
    for pair, chance in chances.items():
        for one in pair:
            margins[one] = min(margins[one], _sureness(chance))
    return margins


class Margins:
    """Each item has a margin for each kind of doubt, and further signs of being wrong."""

    def __init__(self, assembly: Assembly, diagram: Diagram) -> None:
        self.assembly, self.diagram, self.pieces = assembly, diagram, assembly.pieces
        self.granted = set(assembly.ownership.granted)
        self.claims: dict[Symbol | Route, list[Claim]] = defaultdict(list)
        for claim in assembly.ownership.chances:
            self.claims[claim.owner].append(claim)
        self.row_margins = _narrowest(self.pieces.row_chances)
        self.join_margins = _narrowest(assembly.ownership.joins)
        self.degrees = Counter(end for edge in diagram.edges for end in (edge.source, edge.target))
        self.exits = Counter(edge.source for edge in diagram.edges)
        self.arrows = Counter(edge.arrow for edge in diagram.edges)
        self.pairs = Counter(frozenset((edge.source, edge.target)) for edge in diagram.edges)
        self.labelled = mean_of(bool(edge.label) for edge in diagram.edges)
        self.named = mean_of(bool(node.label) for node in diagram.nodes)
        self.stray = shapely.STRtree([shapely.box(*box) for box in self.pieces.found.stray_ink])

    def _words(self, phrases: list[Phrase], owners: list[Symbol] | list[Route], label: str) -> Evidence:
        chances = self.assembly.ownership.chances
        claims = (
            chances[one] if one in self.granted else 1 - chances[one]
            for owner in owners
            for one in self.claims[owner]
        )
        read = [phrase.reading.certainty for phrase in phrases]
        margins = {
            Doubt.TEXT: float(np.prod(read))
            * min((self.pieces.text_chances[one] for one in phrases), default=1),
            Doubt.LABEL: min([*claims, *(self.row_margins[phrase] for phrase in phrases)], default=1),
        }
        return margins, {
            "rows": len(phrases),
            "letters": len(label),
            "worst read": min(read, default=1),
            "faintest text": min((phrase.seen.certainty for phrase in phrases), default=1),
            "shortest row": min((len(phrase.reading.text) for phrase in phrases), default=0),
            "em in picture": min((phrase.em for phrase in phrases), default=0)
            / self.pieces.found.placement.scale,
            "sizes": float(np.ptp(np.log([phrase.em for phrase in phrases] or [1]))),
            "unknown word": bool(unknown_words(label)),
            "unpaired sign": bool(unpaired_signs(label)),
        }

    def node(self, main: Symbol, node: Node) -> Evidence:
        parts = self.assembly.parts[main]
        margins, signs = self._words(phrases_in(parts, self.pieces), parts, node.label)
        return margins | {Doubt.CONNECTION: self.assembly.node_chances[main]}, signs | {
            "parts": len(parts),
            "join margin": min(self.join_margins[part] for part in parts),
            "degree": self.degrees[node.id],
            "stuck decision": node.role == Role.DECISION and self.exits[node.id] < 2,
            "usually named": self.named,
            "stray ink": self.stray.query(main.geometry, "intersects").size,
            **self.pieces.describe(main),
        }

    def edge(self, route: Route, edge: Edge) -> Evidence:
        selection, ends, ownership = self.assembly.selection, self.assembly.ends, self.assembly.ownership
        own = [claim for claim in self.claims[route] if claim in self.granted]
        words = " ".join((edge.source_end.label, edge.label, edge.target_end.label)).strip()
        margins, signs = self._words(
            [phrase for claim in own for phrase in claim.block.phrases], [route], words
        )
        tips, rival = [Tip(route, False), Tip(route, True)], selection.runner_up(route)
        dashed = float(route.along[Along.DASHED].mean())
        margins |= {
            Doubt.CONNECTION: selection.chances[route]
            * (1 - selection.chances[rival] * LIKELY if rival else 1),
            Doubt.DIRECTION: min(_sureness(ends.heads[tip]) for tip in tips),
            Doubt.MARK: min(_sureness(dashed) + 0.1, *(_sureness(ends.marks[tip][1]) for tip in tips)),
        }
        return margins, signs | {
            "chosen": selection.chances[route],
            "weaker end": min(self.assembly.node_chances[ownership.whole[piece]] for piece in route.pair),
            "join margin": min(self.join_margins[piece] for piece in route.pair),
            "odd ends": sum(piece.is_frame or piece.is_drawing for piece in route.pair),
            "end labels": min((_sureness(ownership.end_labels[claim]) for claim in own), default=1),
            "branches": len(route.branches),
            "length": len(route.path),
            "arrow": list(Arrow).index(edge.arrow),
            "share alike": self.arrows[edge.arrow] / len(self.diagram.edges),
            "twins": self.pairs[frozenset((edge.source, edge.target))],
            "usually labelled": self.labelled,
            "from a decision": self.diagram.by_id[edge.source].role == Role.DECISION,
            "stray ink": self.stray.query(route.line, "dwithin", ARM).size,
        }
