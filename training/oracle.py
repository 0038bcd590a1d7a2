"""The right answer to each of the assembly's questions, worked out from a picture's true graph.

A truth names no lines, only the nodes that they join. So each true edge takes the most plainly drawn way
between its nodes, and the links on those ways are the right ones. None means that the truth does not say.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
import shapely
from rapidfuzz import fuzz

from diagator.model.diagram import Arrow, Diagram, Edge, Kind, Mark, Shape, Unexplained
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block
from diagator.recognition.assembly.claims import Claim
from diagator.recognition.assembly.doubts import Judged, JudgedItem
from diagator.recognition.assembly.ends import Tip
from diagator.recognition.assembly.leaders import Leader
from diagator.recognition.assembly.links import Step, Stop, propose_steps
from diagator.recognition.assembly.omissions import Omission
from diagator.recognition.assembly.routes import Route, onward_costs, walks_from
from diagator.recognition.assembly.scoring import Query, Topic
from diagator.recognition.findings import Findings
from diagator.recognition.paths import evenly
from diagator.recognition.symbols.branches import Along, Branch
from diagator.recognition.symbols.frames import Frame
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.phrases import Phrase, joined
from training.scoring import NEAR, Comparison, comparable, compare, figures, likeness, turned, words_on
from training.truths import Truth

DEAREST_WAY = 9.0  # where a square turn costs 1
STRAY = 6  # working pixels off the true line that cost as much
LEAST_AGREEMENT = 0.6  # a truth of which less is found in the picture is taken to be faulty
Answer = bool | None


def _squeezed(text: str) -> str:
    return comparable(text).replace(" ", "").lower()


def occurs(text: str, label: str) -> bool:
    """Allowing for misreading. A very short text must be a whole word or line."""
    part = _squeezed(text)
    if len(part) < 4:
        return any(likeness(part, _squeezed(word)) > 0.6 for word in [*label.split(), *label.splitlines()])
    whole = _squeezed(label)
    return len(whole) > 0.7 * len(part) and fuzz.partial_ratio(part, whole) >= 78


class Oracle:
    def __init__(self, found: Findings, truth: Truth) -> None:
        self.found, self.truth = found, truth
        self.between: dict[frozenset[str | None], list[Edge]] = defaultdict(list)
        for edge in truth.edges:
            self.between[frozenset((edge.source, edge.target))].append(edge)
        self.labels = [label for label in (*truth.labels, *dict(truth.leaders)) if label]
        self._nodes: dict[Symbol, str | None] = {}
        self._comparison: Comparison | None = None
        self._owners: dict[Claim, Answer] = {}
        self.ways: list[Route] = []
        self.trusted = truth.kind == Kind.GRAPH and bool(truth.edges) and not truth.is_partial

    def answers(self, question: Query) -> list[Answer]:
        if question.topic == "stop" and self.trusted:
            gaps = dict(zip(question.candidates, question.values[:, 0].tolist(), strict=True))
            self.ways = list(self.true_ways(gaps).values())
            is_exact = self.truth.texts is not None or all(edge.path for edge in self.truth.edges)
            self.trusted = is_exact or len(self.ways) >= LEAST_AGREEMENT * len(self.truth.edges)
        if question.topic == "owner" and self.trusted:
            self._owners = self._true_owners(question)
        self._met: Counter[frozenset[str | None]] = Counter()
        self._taken: set[Branch] = set()
        answer: Callable[[Any], Answer] = getattr(self, "_" + question.topic.replace(" ", "_"))
        any_kind: tuple[Topic, ...] = (
            "text",
            "row",
            "part",
            "looks like a diagram",
            "looks like an illustration",
            "diagram",
            "illustration",
            "readable",
        )
        return [
            answer(one) if self.trusted or question.topic in any_kind else None for one in question.candidates
        ]

    def _in_picture(self, box: Box) -> Box:
        return self.found.placement.box_in_picture(box)

    def node_of(self, piece: Symbol) -> str | None:
        """The true node or container that the piece is, or is part of."""
        if piece not in self._nodes:
            box, worths = self._in_picture(piece.box), {}
            for node in (*self.truth.nodes, *self.truth.groups):
                if node.box and (shared := node.box.overlap(box)):
                    alike = shared / (node.box.area + box.area - shared)
                    if isinstance(piece, Block):
                        fits = node in self.truth.nodes and any(
                            occurs(one.reading.text, node.label) for one in piece.phrases
                        )
                        fits = fits or (
                            shared > 0.7 * box.area and node in self.truth.nodes and len(node.label) in (1, 2)
                        )
                    elif piece.is_point:  # its box has one size, whatever the dot's
                        fits = node in self.truth.nodes and (
                            node.box.holds(box.centre) or box.holds(node.box.centre)
                        )
                    else:
                        fits = alike > 0.5 + 0.2 * piece.is_frame or (
                            not piece.is_frame and node in self.truth.nodes and shared > 0.6 * box.area
                        )
                    worths[node.id] = alike * fits
            self._nodes[piece] = max(worths, key=worths.__getitem__) if any(worths.values()) else None
        return self._nodes[piece]

    def _strays(self, route: Route, edge: Edge) -> float:
        """How far the edge's own line lies from the route, on average, where the truth has that line."""
        if not edge.path:
            return 0
        drawn = evenly(edge.path)
        sample = self.found.placement.to_working(drawn[:: len(drawn) // 12 + 1])
        return float(shapely.distance(shapely.points(sample), route.line).mean())

    def _edges_of(self, route: Route) -> list[Edge]:
        """The true ones between its ends, each turned to run as the route does."""
        source = self.node_of(route.source)
        edges = self.between.get(frozenset((source, self.node_of(route.target))), [])
        if len(edges) > 1 and all(edge.path for edge in edges):
            edges = [min(edges, key=partial(self._strays, route))]
        return [edge if edge.source == source else turned(edge) for edge in edges]

    def true_ways(self, gaps: dict[Stop, float]) -> dict[int, Route]:
        """By the edge's number, for those that are found."""

        def step_cost(step: Step) -> float:
            against = max(-step.arriving.means[Along.FLOW] * step.leaving.means[Along.FLOW], 0)
            return 1.05 - step.straightness + step.gap / 25 + 2 * against + (step.gap > 0) / 2

        onward = onward_costs(propose_steps(self.found.branches), step_cost)
        stops: dict[Branch, dict[str, tuple[float, Symbol]]] = defaultdict(dict)
        for (branch, piece), gap in sorted(gaps.items(), key=lambda item: -item[1]):
            if node := self.node_of(piece):
                stops[branch][node] = gap / 18 + (not branch.end.is_end) / 2, piece
        options: dict[tuple[str, str], list[tuple[float, Route]]] = defaultdict(list)
        for start, sources in stops.items():
            for branches, cost in walks_from(start.back, onward, DEAREST_WAY):
                for target, (arriving, last) in stops.get(branches[-1], {}).items():
                    for source, (leaving, first) in sources.items():
                        if frozenset((source, target)) in self.between:
                            options[source, target].append(
                                (cost + leaving + arriving, Route(branches, first, last))
                            )
        ways, used = {}, set[tuple[Branch, ...]]()
        for number, edge in enumerate(self.truth.edges):
            wanted = edge.arrow == Arrow.BOTH, edge.arrow != Arrow.NONE
            costs = {
                route: cost
                + self._strays(route, edge) / STRAY
                + 2.5
                * (abs(route.branches[0].back.head - wanted[0]) + abs(route.branches[-1].head - wanted[1]))
                for cost, route in options[edge.source, edge.target]
                if route.branches not in used and (edge.source != edge.target or len(route.path) > 20)
            }
            if costs and min(costs.values()) < DEAREST_WAY:
                ways[number] = way = min(costs, key=costs.__getitem__)
                used |= {way.branches, way.turned.branches}
        return ways

    @cached_property
    def _true_stops(self) -> set[tuple[Branch, str | None]]:
        return {(stop.branch, self.node_of(stop.piece)) for way in self.ways for stop in way.stops}

    @cached_property
    def _true_steps(self) -> set[Step]:
        return {step for way in self.ways for step in (*way.steps, *way.turned.steps)}

    def is_text(self, phrase: Phrase) -> Answer:
        box = self._in_picture(phrase.box)
        if self.truth.texts is not None:
            return any(
                text.box and text.box.overlap(box) > 0.3 * min(box.area, text.box.area)
                for text in self.truth.texts
            )
        if any(occurs(phrase.reading.text, label) for label in self.labels):
            return len(phrase.reading.text) > 1 or phrase.seen.certainty > 0.3 or None  # it may be chance
        if self.truth.has_notation and len(phrase.reading.text) < 3:  # a source lists all its words
            return False
        holder = next((node for node in self.truth.nodes if node.box and node.box.holds(box.centre)), None)
        if (
            holder
            and holder.shape == Shape.OTHER
            and min(phrase.seen.certainty, phrase.reading.certainty) > 0.5
        ):
            return None  # a truth may leave out the lettering on a drawing
        return False if holder and len(holder.label) not in (1, 2) and len(phrase.reading.text) < 4 else None

    _text = is_text

    def _row(self, pair: tuple[Phrase, Phrase]) -> Answer:
        upper, lower = (phrase.reading.text for phrase in pair)
        firsts, seconds = ({label for label in self.labels if occurs(text, label)} for text in (upper, lower))
        if not (firsts and seconds):
            return None
        return any(
            len(_squeezed(label)) > 0.8 * len(_squeezed(upper + lower)) and occurs(upper + lower, label)
            for label in firsts & seconds
        )

    def _frame(self, frame: Frame) -> Answer:
        """The truth does not say which of two that are nearly the same is the container."""

        def fit(one: Frame, true: Box) -> float:
            shared = true.overlap(box := self._in_picture(one.box))
            return shared / (true.area + box.area - shared)

        boxes = [group.box for group in self.truth.groups if group.box and fit(frame, group.box) > 0.85]
        best = (max(self.found.frames, key=partial(fit, true=box)) for box in boxes)
        return (frame in best or None) if boxes else False

    _container = _frame

    def _stop(self, stop: Stop) -> Answer:
        return (stop.branch, self.node_of(stop.piece)) in self._true_stops

    def _step(self, step: Step) -> Answer:
        return step in self._true_steps

    def _route(self, route: Route) -> Answer:
        """A true edge, for the most part along its true way."""
        pair = {self.node_of(route.source), self.node_of(route.target)}
        ways = (way for way in self.ways if {self.node_of(way.source), self.node_of(way.target)} == pair)
        shared = (
            sum(len(one.path) for one in route.branches if one in way.branches or one.back in way.branches)
            / max(route.along.shape[1], way.along.shape[1])
            for way in ways
        )
        return max(shared, default=0) > 0.5

    def _choice(self, route: Route) -> Answer:
        """They come likeliest first, and each true edge is wanted once."""
        pair = frozenset((self.node_of(route.source), self.node_of(route.target)))
        repeats = self._met[pair] and self._taken.issuperset(route.branches)
        if not self._route(route) or repeats or self._met[pair] == len(self.between[pair]):
            return False
        self._met[pair] += 1
        self._taken |= {*route.branches, *route.turned.branches}
        return True

    _review = _choice

    def _agreed(self, route: Route, says: Callable[[Edge], bool]) -> Answer:
        said = set(map(says, self._edges_of(route)))
        return (
            said.pop()
            if len(said) == 1 and self.node_of(route.source) != self.node_of(route.target)
            else None
        )

    def _head(self, tip: Tip) -> Answer:
        target = self.node_of(tip.towards.target)
        edges = self.between.get(frozenset((self.node_of(tip.towards.source), target)), [])
        said = {
            edge.arrow == Arrow.BOTH or (edge.arrow == Arrow.FORWARD and edge.target == target)
            for edge in edges
        }
        if said == {True} and edges[0].source == edges[0].target and edges[0].arrow == Arrow.FORWARD:
            return tip.head > tip.other.head
        return said.pop() if len(said) == 1 else None

    def _mark(self, candidate: tuple[Tip, Mark]) -> Answer:
        tip, mark = candidate
        return self._agreed(tip.towards, lambda edge: edge.target_end.mark == mark)

    def _join(self, pair: tuple[Symbol, Symbol]) -> Answer:
        first, second = map(self.node_of, pair)
        return first is not None and first == second

    def _true_owners(self, question: Query) -> dict[Claim, Answer]:
        """The same words may label several lines, so each block and label is given once, nearest first."""
        gaps = question.values[:, question.names.index("gap")]
        misses = question.values[:, question.names.index("miss")]
        owners: dict[Claim, Answer] = {}
        given: dict[Block, float] = {}
        labelled: Counter[tuple[object, str]] = Counter()
        for row in np.argsort(gaps + misses / 2).tolist():
            claim = question.candidates[row]
            owners[claim] = self._may_own(claim)
            text = _squeezed(joined(claim.block.phrases))
            if owners[claim] and isinstance(claim.owner, Route):
                room = max(_squeezed(words_on(edge)).count(text) for edge in self._edges_of(claim.owner))
                shares_a_trunk = abs(given.get(claim.block, gaps[row]) - gaps[row]) < 1
                owners[claim] = shares_a_trunk and labelled[claim.owner, text] < max(room, 1)
            elif owners[claim] and claim.block in given:
                owners[claim] = None  # another part of the same node
            if owners[claim]:
                given[claim.block] = gaps[row]
                labelled[claim.owner, text] += 1
        return owners

    def _owner(self, claim: Claim) -> Answer:
        return self._owners[claim]

    def _may_own(self, claim: Claim) -> Answer:
        block, owner = claim
        texts = [phrase.reading.text for phrase in block.phrases]
        if isinstance(owner, Route):
            edges = self._edges_of(owner)
            labels = [
                label
                for edge in edges
                for label in (edge.source_end.label, edge.label, edge.target_end.label)
            ]
            is_its = not self.node_of(block) and any(
                occurs(text, label) for text in texts for label in labels
            )
            return is_its if edges else None
        if owner.is_frame:
            titles = [group.label for group in self.truth.groups if group.id == self.node_of(owner)]
            return any(occurs(text, title) for text in texts for title in titles)
        return self.node_of(block) is not None and self.node_of(block) == self.node_of(owner)

    _claim = _owner

    def _end_label(self, claim: Claim) -> Answer:
        if not (self.truth.has_notation and isinstance(claim.owner, Route) and self._owner(claim)):
            return None
        text = joined(claim.block.phrases)
        return self._agreed(
            claim.owner,
            lambda edge: occurs(text, (edge.target_end if claim.place > 0.5 else edge.source_end).label),
        )

    def _node(self, main: Symbol) -> Answer:
        return self.node_of(main) is not None

    def _part(self, leader: Leader) -> Answer:
        tips = [(node.label, node.point) for node in self.truth.nodes if node.point]
        if not (tips := tips or [(words, path[-1]) for words, path in self.truth.leaders]):
            return None if self.truth.kind in (None, Kind.ILLUSTRATION) or self.truth.texts is None else False
        text = joined(leader.block.phrases)
        return any(
            math.dist(tip, leader.point) < 0.7 * NEAR * self.truth.diagonal and likeness(text, words) > 0.5
            for words, tip in tips
        )

    def _compared(self, diagram: Diagram) -> Comparison:
        self._comparison = self._comparison or compare(self.truth, diagram)
        return self._comparison

    def _wrong_node(self, item: JudgedItem) -> Answer:
        diagram = item.judged.diagram
        return diagram.nodes[item.number].id in self._compared(diagram).wrong_nodes

    def _wrong_edge(self, item: JudgedItem) -> Answer:
        return item.number in self._compared(item.judged.diagram).wrong_edges

    def _missing(self, omission: Omission) -> Answer:
        result, place = self._compared(omission.diagram), omission.place
        if place.edge:
            pair = {result.true_ids.get(place.edge.source), result.true_ids.get(place.edge.target)}
            return any({edge.source, edge.target} == pair for edge in result.missed_edges)
        if any(node.box and node.box.overlap(place.box) for node in result.missed_nodes):
            return True
        if omission.rejected_text:
            return self.is_text(omission.rejected_text)
        if place.doubt == Unexplained.TEXT:
            texts = [
                text.text for text in omission.diagram.texts if text.box and place.box.holds(text.box.centre)
            ]
            read = {words_on(edge) for edge in omission.diagram.edges} | {
                comparable(node.label) for node in omission.diagram.nodes
            }
            items = (
                item.label
                for items in (self.truth.nodes, self.truth.groups, self.truth.edges)
                for item in items
            )
            return any(
                occurs(text, label) for label in items if comparable(label) not in read for text in texts
            )
        if any(node.box and node.box.holds(place.box.centre) for node in self.truth.nodes):
            return False
        boxes = {node.id: node.box for node in (*self.truth.nodes, *self.truth.groups) if node.box}
        spans = (Box.around([boxes[edge.source], boxes[edge.target]]) for edge in result.missed_edges)
        return any(span.overlap(place.box) for span in spans)

    def _is(self, kind: Kind) -> Answer:
        return None if self.truth.kind in (None, Kind.SEQUENCE) else self.truth.kind == kind

    def _diagram(self, _: Judged) -> Answer:
        return self._is(Kind.GRAPH)

    def _illustration(self, _: Judged) -> Answer:
        return self._is(Kind.ILLUSTRATION)

    _looks_like_a_diagram, _looks_like_an_illustration = _diagram, _illustration

    def _readable(self, judged: Judged) -> Answer:
        if self.truth.kind != Kind.GRAPH or not self.truth.edges:
            return None
        return figures(self._compared(judged.diagram).counts)["edge_f1"] >= 0.5
