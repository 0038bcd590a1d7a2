"""Trees. The root is found whichever way the tree grows, and with plain lines too."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from diagator.kinds.notation import Notation
from diagator.kinds.questions import Question
from diagator.kinds.ways import Way
from diagator.kinds.weighted import weights_of
from diagator.kinds.words import Wording, joined, listed
from diagator.model.diagram import Kind, Node
from diagator.model.geometry import Point
from diagator.phrases import capitalised, phrase

_DOWN, _RIGHT, _LEFT, _UP = _GROWTHS = ((0, 1), (1, 0), (-1, 0), (0, -1))  # the likeliest first
_LEAST_REGULARITY = 0.85
_LEFT_CHILD, _RIGHT_CHILD = phrase("Left child of {node}"), phrase("Right child of {node}")
_SIDES_ACROSS = ((_LEFT_CHILD, phrase("left child")), (_RIGHT_CHILD, phrase("right child")))
_SIDES_DOWN = (
    (phrase("Upper child of {node}"), phrase("upper child")),
    (phrase("Lower child of {node}"), phrase("lower child")),
)
_SIDE_QUESTIONS = {
    _LEFT_CHILD: phrase("What is the left child of {node}?"),
    _RIGHT_CHILD: phrase("What is the right child of {node}?"),
}


@dataclass(frozen=True)
class _Rooted:
    """One connected part of the diagram, hung from a root."""

    root: str
    branches: dict[str, Way]  # the way to each other node from its parent
    levels: dict[str, int]  # the root's is 1
    growth: Point | None = None  # none where it spreads all round
    regularity: float = 1  # the share of branches that go the way it grows


class Tree(Notation):
    kind = Kind.TREE

    def fits(self) -> bool:
        if not self.is_whole:
            return False
        tree = self._trees[0]
        forks = sum(len(ways) > 1 for ways in self._children.values())
        # Arrows that meet at one node are a flow into it.
        meets = any(way.is_against_arrow for way in tree.branches.values())
        return forks > meets and (self.is_directed or tree.regularity >= _LEAST_REGULARITY)

    @property
    def is_whole(self) -> bool:
        """Whether every node is in one tree."""
        return len(self._trees) == 1 and len(self._trees[0].levels) == len(self.nodes)

    @property
    def has_loops(self) -> bool:
        return len(self._branches) < len(self.diagram.edges)

    @cached_property
    def weights(self) -> Mapping[int | None, Decimal]:
        """Labels up to 1 are the bits of a code, or chances."""
        weights = weights_of(self.diagram)
        return weights if any(weight > 1 for weight in weights.values()) else {}

    @cached_property
    def parent_ends(self) -> Mapping[int | None, str]:
        return {way.index: way.origin.id for way in self._branches.values()}

    def precedence(self, way: Way) -> tuple[object, ...]:
        return self._across(way.node), self.rank[way.node.id]

    def numbers(self, way: Way) -> bool:
        return not way.descends

    def identity(self, node: Node, words: Wording) -> list[str]:
        tr = words.tr
        if node.id not in self._tree_of:
            return []
        branch = self._branches.get(node.id)
        return [
            # Translators: Of a tree.
            self._kinship(branch, words) if branch else tr("Root"),
            tr("Level {n}", n=self._tree_of[node.id].levels[node.id]),
            "" if self._children[node.id] else tr("Leaf"),
        ]

    def tally(self, node: Node, words: Wording) -> str | None:
        if node.id not in self._tree_of:
            return None
        count = len(self._children[node.id])
        return words.tr.count(count, "{n} child", "{n} children") if count else ""

    def outline(self, node: Node, words: Wording) -> list[str]:
        if node.id not in self._tree_of:
            return super().outline(node, words)
        children = listed(words, phrase("Children: {items}"), self.ways_out[node.id], words.way_out)
        root = "" if node.id in self._branches else words.tr("Root")
        legend = capitalised(self.legend_of(node, words))
        return [root, legend, self.table(node, words), children or words.tr("Leaf")]

    def statement(self, way: Way, words: Wording) -> list[str]:
        if way.index not in self.parent_ends:
            return super().statement(way, words)
        child = way.node if self.parent_ends[way.index] == way.origin.id else way.origin
        side = self._sides.get(child.id)
        if side:
            kin = words.tr("{node} is the {side}", node=words.name(child), side=words.tr(side[1]))
        else:
            kin = words.tr("{node} is the child", node=words.name(child)) if child is way.origin else ""
        return [joined(*super().statement(way, words), kin)]

    def relation(self, way: Way, words: Wording) -> list[str]:
        if way.index not in self.parent_ends:
            return super().relation(way, words)
        if self.parent_ends[way.index] != way.origin.id:
            return [joined(*super().relation(way, words), words.tr("its parent"))]
        side = self._sides.get(way.node.id)
        return [joined(*super().relation(way, words), words.tr(side[1] if side else phrase("its child")))]

    def way_out(self, way: Way, words: Wording) -> str:
        side = self._sides.get(way.node.id) if way.descends else None
        return joined(super().way_out(way, words), words.tr(side[1]) if side else "")

    def summary(self, words: Wording) -> list[str]:
        if not self._trees:
            return []
        tr = words.tr
        levels = max(level for tree in self._trees for level in tree.levels.values())
        leaves = sum(not ways for ways in self._children.values())
        meets = any(way.is_against_arrow for way in self._branches.values())
        return [
            joined(
                # Translators: Of a tree.
                tr("Binary") if self._sides else "",
                tr.count(levels, "{n} level", "{n} levels"),
                tr.count(leaves, "{n} leaf", "{n} leaves"),
            ),
            tr("The arrows point towards the root") if meets else "",
        ]

    def questions(self, node: Node) -> Iterator[Question]:
        if node.id not in self._tree_of:
            yield from super().questions(node)
            return
        if branch := self._branches.get(node.id):
            yield Question(phrase("What is the parent of {node}?"), node, branch.origin)
            level = self._tree_of[node.id].levels[node.id]
            asked = phrase("On which level is {node}, if the root is on level 1?")
            yield Question(asked, node, level, rests_on_all=True)
        for way in self._children[node.id]:
            if (side := self._sides.get(way.node.id)) and side[0] in _SIDE_QUESTIONS:
                yield Question(_SIDE_QUESTIONS[side[0]], node, way.node)
        if self._children[node.id]:
            yield Question(phrase("How many children has {node}?"), node, len(self._children[node.id]))

    def _kinship(self, branch: Way, words: Wording) -> str:
        parent = words.name(branch.origin)
        if side := self._sides.get(branch.node.id):
            return words.tr(side[0], node=parent)
        count = len(self._children[branch.origin.id])
        if count == 1:
            return words.tr("Only child of {node}", node=parent)
        place = words.tr("{place} of {count}", place=self._places[branch.node.id], count=count)
        return joined(words.tr("Child of {node}", node=parent), place)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {
            way.node.id: place
            for ways in self.ways_out.values()
            for place, way in enumerate((way for way in ways if way.descends), 1)
        }

    @cached_property
    def _branches(self) -> dict[str, Way]:
        return {child: way for tree in self._trees for child, way in tree.branches.items()}

    @cached_property
    def _tree_of(self) -> dict[str, _Rooted]:
        return {node: tree for tree in self._trees for node in tree.levels}

    @cached_property
    def _children(self) -> dict[str, list[Way]]:
        children: dict[str, list[Way]] = {node: [] for node in self._tree_of}
        for way in self._branches.values():
            children[way.origin.id].append(way)
        return children

    def _across(self, node: Node) -> float:
        """Its place along its level."""
        tree = self._tree_of.get(node.id)
        return node.box.centre[tree.growth in (_RIGHT, _LEFT)] if tree and tree.growth and node.box else 0

    @cached_property
    def _sides(self) -> dict[str, tuple[str, str]]:
        """In a binary tree, the phrases for each child that plainly hangs to one side."""
        if any(len(ways) > 2 for ways in self._children.values()) or not self.was_drawn:
            return {}
        sides = {}
        for parent, ways in self._children.items():
            growth, box = self._tree_of[parent].growth, self.diagram.by_id[parent].box
            if not (growth and box and ways):
                continue
            is_sideways = growth in (_RIGHT, _LEFT)
            other = ways[1].node if len(ways) == 2 else ways[0].origin
            offset = self._across(ways[0].node) - self._across(other)
            if abs(offset) > min(box.width, box.height) / 4:
                phrases = _SIDES_DOWN if is_sideways else _SIDES_ACROSS
                for way, is_second in zip(ways, (offset > 0, offset < 0), strict=False):
                    sides[way.node.id] = phrases[is_second]
        return sides

    @cached_property
    def _trees(self) -> list[_Rooted]:
        """A part with a cycle, or whose arrows give a node two parents, is read as a plain graph."""
        trees, seen = [], set[str]()
        for node in self.nodes:
            if node.id not in seen:
                part = self._hung_from(node.id).levels
                seen.update(part)
                ways = [way for member in part for way in self.incident[member]]
                if len(ways) == 2 * len(part) - 2 > 0 and (tree := self._best_rooting([*part], ways)):
                    trees.append(tree)
        return trees

    def _hung_from(self, root: str) -> _Rooted:
        branches, levels, waiting = {}, {root: 1}, [root]
        for parent in waiting:
            for way in self.incident[parent]:
                if way.node.id not in levels:
                    branches[way.node.id], levels[way.node.id] = way, levels[parent] + 1
                    waiting.append(way.node.id)
        return _Rooted(root, branches, levels)

    def _best_rooting(self, part: list[str], ways: list[Way]) -> _Rooted | None:
        spots = {node: box.centre for node in part if (box := self.diagram.by_id[node].box)}
        entered = {way.origin.id for way in ways if way.is_against_arrow}
        left = {way.node.id for way in ways if way.is_against_arrow}
        roots = [[node for node in part if node not in ends] for ends in (entered, left)]
        if sure := next((nodes for nodes in roots if len(nodes) == 1), None):
            candidates = sure
        elif self.diagram.start in part:
            candidates = [self.diagram.start]
        else:
            candidates = self._likely_roots(part, spots) if len(spots) == len(part) else part[:1]
        hung = [self._hung_from(root) for root in dict.fromkeys(candidates)]
        hung = [tree for tree in hung if len({way.is_backward for way in _arrows(tree)}) < 2]
        if len(spots) < len(part):
            return next(iter(hung), None)
        grown = [_grown(tree, growth, spots) for growth in (*_GROWTHS, None) for tree in hung]
        # A fan is as regular from one of its leaves as from its root, but from there it is taller.
        return max(grown, key=lambda tree: (tree.regularity, -max(tree.levels.values())), default=None)

    def _likely_roots(self, part: list[str], spots: dict[str, Point]) -> list[str]:
        """The outermost node on each side, the busiest, and the one in the middle."""
        outermost = [min(part, key=lambda node: _along(spots[node], growth)) for growth in _GROWTHS]
        middle = [sum(spot[axis] for spot in spots.values()) / len(part) for axis in (0, 1)]
        busiest = max(part, key=lambda node: len(self.incident[node]))
        return [*outermost, busiest, min(part, key=lambda node: math.dist(spots[node], middle))]


def _arrows(tree: _Rooted) -> Iterator[Way]:
    return (way for way in tree.branches.values() if way.is_arrow and not way.is_two_way)


def _along(spot: Point, growth: Point) -> float:
    return spot[0] * growth[0] + spot[1] * growth[1]


def _grown(tree: _Rooted, growth: Point | None, spots: dict[str, Point]) -> _Rooted:
    def depth(node: Node) -> float:
        return _along(spots[node.id], growth) if growth else math.dist(spots[node.id], spots[tree.root])

    def score(way: Way) -> float:
        gain = depth(way.node) - depth(way.origin)
        is_level = way.origin.box is not None and abs(gain) < way.origin.box.height / 4
        return 0.5 if is_level else gain > 0

    regularity = sum(map(score, tree.branches.values())) / len(tree.branches)
    if growth is None:
        # Branches lead away from almost any node, so a tree spreads all round only if it grows no one way.
        is_hub = sum(level == 2 for level in tree.levels.values()) > 1
        regularity = min(regularity, 0.9) if is_hub else 0
    return replace(tree, growth=growth, regularity=regularity)
