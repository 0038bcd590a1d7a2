"""Loops: directed simple cycles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import networkx as nx

from diagator.navigation.ways import Way

Loop = tuple[str, ...]
_Arrows = Mapping[tuple[int, int], set[int | None]]  # the edges that lead from one node to another


def find_loops(order: Sequence[str], ways_out: Mapping[str, Sequence[Way]], most: int) -> list[Loop]:
    """Short ones first, each from its earliest node."""
    # Numbers, unlike ids, hash alike in every run, so the same loops are found each time.
    number = {node: number for number, node in enumerate(order)}
    arrows: dict[tuple[int, int], set[int | None]] = defaultdict(set)
    for node in order:
        for way in ways_out[node]:
            if way.is_arrow:
                arrows[number[node], number[way.node.id]].add(way.index)
    loops = []
    for cycle in islice(_cycles(arrows), most):
        first = cycle.index(min(cycle))
        loops.append(cycle[first:] + cycle[:first])
    loops.sort(key=lambda loop: (len(loop), loop))
    return [tuple(order[number] for number in loop) for loop in loops]


def _cycles(arrows: _Arrows) -> Iterator[list[int]]:
    yield from ([source] for source, target in arrows if source == target)
    graph: nx.Graph[int] = nx.Graph([pair for pair in arrows if pair[0] != pair[1]])
    # A cycle stays within one block. Searching the whole graph takes seconds on a chain of two-way arrows.
    for block in nx.biconnected_component_edges(graph):
        pairs = [pair for one, other in block for pair in ((one, other), (other, one)) if pair in arrows]
        for cycle in nx.simple_cycles(nx.DiGraph(pairs)) if len(pairs) > 1 else ():
            # There and back along one two-headed arrow is no loop.
            if len(cycle) > 2 or len(arrows[cycle[0], cycle[1]] | arrows[cycle[1], cycle[0]]) > 1:
                yield cycle
