"""What is said at a node: on arriving, of its surroundings, and of the way to it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from diagator.model.diagram import Arrow, Kind, Node, Role
from diagator.navigation.announcements import Arrival
from diagator.navigation.atlas import Atlas
from diagator.navigation.trail import Trail
from diagator.navigation.ways import Way
from diagator.wording.labels import LabelWording, capitalised, role_of
from diagator.wording.overview import loop_count
from diagator.wording.translation import phrase

T = TypeVar("T")

_MOST_NAMED = 20  # in one breath; the list has them all
_MOST_ANSWERS = 5
_SELF_EVIDENT = (Role.START, Role.END, Role.INPUT_OUTPUT)


class NodeWording:
    def __init__(self, atlas: Atlas, words: LabelWording) -> None:
        self._atlas = atlas
        self._words = words
        self.tr = words.tr
        self._by_id = atlas.diagram.by_id
        self._kind = atlas.diagram.kind

    def arrival(self, arrival: Arrival, brief: bool) -> list[str]:
        trail = arrival.trail
        node = self._by_id[trail.node]
        taken = trail.last if arrival.stepped else None
        clauses = [self._words.name(node), self._words.node_doubt(node)]
        if taken:
            clauses += [self._way_taken(trail, taken), self._words.edge_doubt(taken.edge)]
            clauses.append(self.tr("Loop back") if trail.loops_back and not taken.stays else "")
        clauses += [self._containers(node, arrival.came_from), self._table(node)]
        # Whether a state accepts is the answer to the exercise, so even brief speech keeps it.
        if not brief or node.role in (Role.ACCEPTING, Role.INITIAL_ACCEPTING):
            clauses.append(self._type(node))
        clauses += self._doubts_around(node, taken)
        clauses.append(self.tr("Bookmarked") if arrival.bookmarked else "")
        return clauses if brief else [*clauses, self._counts(trail)]

    def surroundings(self, trail: Trail) -> list[str]:
        node, tr = self._by_id[trail.node], self.tr
        ways = self._atlas.ways_out[node.id]
        members = self._listed(phrase("Holds: {items}"), [way for way in ways if not way.edge], self.way_out)
        if node.role is Role.ENTITY:
            return [*self._entity(node), members]
        if self._has_only_lines(node):
            lines = [way for way in ways if way.edge]
            return [self._listed(phrase("Connected to: {items}"), lines, self.way_out), members]
        children = [way for way in trail.onward(self._atlas) if way.edge]
        parents = trail.parents(self._atlas)
        return [
            self._listed(phrase("Parents: {items}"), parents, self.way_in) or capitalised(tr("no parents")),
            self._siblings(trail) or capitalised(tr("no siblings")),
            self._listed(phrase("Children: {items}"), children, self.way_out)
            or capitalised(tr("no children")),
            members,
            self._loops(node),
        ]

    def whereabouts(self, trail: Trail) -> list[str]:
        node, words = self._by_id[trail.node], self._words
        recent = trail.steps[-_MOST_NAMED:]
        left_out = len(trail.steps) - len(recent)
        stops = [words.name(self._by_id[trail.start])]
        stops += [self.tr.count(left_out, "{n} more step", "{n} more steps")] if left_out else []
        return [
            words.name(node),
            words.node_doubt(node),
            words.role(node, self._kind),
            capitalised(words.shape(node)),
            self._containers(node, None),
            self.tr("Trail: {items}", items="; ".join([*stops, *map(self.way_out, recent)])),
        ]

    def way_out(self, way: Way) -> str:
        """The edge's label, then where it leads."""
        label = self._words.text(way.label)
        return self._joined(label, self._words.name(way.node), self._words.edge_doubt(way.edge))

    def way_in(self, way: Way) -> str:
        label = self.tr("via {label}", label=self._words.text(way.label)) if way.label else ""
        return self._joined(self._words.name(way.origin), label, self._words.edge_doubt(way.edge))

    @staticmethod
    def _joined(*pieces: str) -> str:
        return ", ".join(piece for piece in pieces if piece)

    def _listed(self, heading: str, things: Sequence[T], word: Callable[[T], str]) -> str:
        items = [word(thing) for thing in things[:_MOST_NAMED]]
        if more := len(things) - len(items):
            items.append(self.tr("and {n} more", n=more))
        return self.tr(heading, items="; ".join(items)) if items else ""

    def _way_taken(self, trail: Trail, way: Way) -> str:
        tr, label = self.tr, self._words.text(way.label)
        place, count = trail.among_siblings(self._atlas)
        if label:
            is_input = self._kind is Kind.STATE_MACHINE or way.stays
            label = tr("On {label}", label=label) if is_input else tr("Via {label}", label=label)
        pieces = (
            tr("stays here") if way.stays else "",
            tr("two-way") if way.edge and way.edge.arrow is Arrow.BOTH else "",
            tr("{place} of {count}", place=place + 1, count=count) if count > 1 else "",
        )
        return capitalised(self._joined(label, *pieces))

    def _containers(self, node: Node, came_from: str | None) -> str:
        around = self._atlas.containers_around(node.id)
        before = self._atlas.containers_around(came_from) if came_from is not None else []
        if entered := [group for group in around if group not in before]:
            return self.tr("In {group}", group=self._names(entered))
        left = [group for group in before if group not in (*around, node.id)]
        return self.tr("Out of {group}", group=self._names(left)) if left else ""

    def _names(self, nodes: list[str]) -> str:
        return ", ".join(self._words.name(self._by_id[node]) for node in nodes)

    def _table(self, node: Node) -> str:
        rows = self._words.rows(node)[1:]
        if not rows:
            return ""
        return self.tr.count(
            len(rows), "Table, {n} row: {items}", "Table, {n} rows: {items}", items="; ".join(rows)
        )

    def _type(self, node: Node) -> str:
        if node.members:
            return self.tr("Group of {n}", n=len(node.members))
        role = role_of(node, self._kind)
        ways = self._atlas.ways_out[node.id]
        if role is Role.DECISION and 1 < len(ways) <= _MOST_ANSWERS and all(way.label for way in ways):
            answers = self._words.series(
                [self._words.text(way.label) for way in ways], phrase("{most} or {last}")
            )
            return self.tr("Decision: {answers}", answers=answers)
        return "" if role in _SELF_EVIDENT else self._words.role(node, self._kind)

    def _doubts_around(self, node: Node, taken: Way | None) -> list[str]:
        """A reversed arrow looks like a dead end from here, so edges not taken are owned up to as well."""
        ways = (*self._atlas.ways_out[node.id], *self._atlas.ways_in[node.id])
        edges = {way.index for way in ways if way.edge and way.edge.doubt} - {taken.index if taken else None}
        places = dict.fromkeys(place.doubt for place in self._atlas.doubts_near.get(node.id, ()))
        count = self.tr.count(len(edges), "{n} uncertain connection", "{n} uncertain connections")
        nearby = [self.tr("Nearby: {doubt}", doubt=self._words.place_doubt(doubt)) for doubt in places]
        return [count if edges else "", *nearby]

    def _has_only_lines(self, node: Node) -> bool:
        """In a tree, a plain line still joins a parent to a child."""
        ways = (*self._atlas.ways_out[node.id], *self._atlas.ways_in[node.id])
        is_joined = any(way.is_plain for way in ways)
        return self._kind is not Kind.TREE and is_joined and not any(way.is_arrow for way in ways)

    def _counts(self, trail: Trail) -> str:
        atlas, tr = self._atlas, self.tr
        if self._has_only_lines(self._by_id[trail.node]):
            return tr("Connected to {n}", n=len(atlas.ways_in[trail.node]))
        parents, children = len(trail.parents(atlas)), len(trail.onward(atlas))
        siblings = trail.among_siblings(atlas)[1] - 1
        return capitalised(
            self._joined(
                tr.count(parents, "{n} parent", "{n} parents") if parents else tr("no parents"),
                tr.count(children, "{n} child", "{n} children") if children else tr("no children"),
                tr.count(siblings, "{n} sibling", "{n} siblings") if siblings else tr("no siblings"),
            )
        )

    def _siblings(self, trail: Trail) -> str:
        heading = phrase("Siblings: {items}")
        if trail.steps:
            ways = [way for way in trail.undone().onward(self._atlas) if way is not trail.last]
            return self._listed(heading, ways, self.way_out)
        starts = [self._by_id[start] for start in self._atlas.starts if start != trail.start]
        return self._listed(heading, starts, self._words.name)

    def _loops(self, node: Node) -> str:
        loops = self._atlas.loops_through.get(node.id)
        if self._atlas.loops_are_many:
            if not loops:
                return self.tr("Too many loops to count")
            return self.tr("In at least {loops}", loops=loop_count(loops, self._words))
        return self.tr("In {loops}", loops=loop_count(loops, self._words)) if loops else self.tr("In no loop")

    def _entity(self, node: Node) -> list[str]:
        ways = [way for way in self._atlas.ways_out[node.id] if way.edge]
        ways += [  # an attribute may hang on an arrow that points at its entity
            Way(node, way.origin, way.edge, way.index)
            for way in self._atlas.parents(node.id)
            if way.edge and way.edge.arrow is Arrow.FORWARD
        ]
        attributes = [way for way in ways if way.node.role is Role.ATTRIBUTE]
        others = [way for way in ways if way.node.role is not Role.ATTRIBUTE]
        return [
            self._listed(phrase("Attributes: {items}"), attributes, self.way_out)
            or self._table(node)
            or self.tr("No attributes"),
            self._listed(phrase("Relationships: {items}"), others, self._relationship)
            or self.tr("No relationships"),
        ]

    def _relationship(self, way: Way) -> str:
        onward = self._atlas.ways_out[way.node.id] if way.node.role is Role.RELATIONSHIP else ()
        far = [self._marked(end) for end in onward if end.index != way.index and end.node.role is Role.ENTITY]
        return self._joined(self._marked(way), self.tr("with {others}", others=", ".join(far)) if far else "")

    def _marked(self, way: Way) -> str:
        """The label of a line in an ER diagram is a cardinality, which means little before the name."""
        label = self.tr("marked {label}", label=self._words.text(way.label)) if way.label else ""
        return self._joined(self._words.name(way.node), label, self._words.edge_doubt(way.edge))
