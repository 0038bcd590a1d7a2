"""All that navigation knows of one diagram, worked out once so that a key costs next to nothing."""

from collections import defaultdict, deque

import networkx as nx

from diagator.model.diagram import Diagram, DoubtedPlace, Role
from diagator.navigation.loops import Loop, find_loops
from diagator.navigation.ways import Way, find_ways_out, reading_order

MOST_LOOPS = 100  # ten fully linked nodes have over a million


class Atlas:
    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.rank = reading_order(diagram.nodes)
        self.container_of = {member: node for node in diagram.nodes for member in node.members}
        self.ways_out = find_ways_out(diagram, self.rank)
        # Edges only, plain lines and self-loops among them, in the reading order of their origins.
        self.ways_in: dict[str, list[Way]] = {node: [] for node in self.rank}
        for origin in self.rank:
            for way in self.ways_out[origin]:
                if way.edge:
                    self.ways_in[way.node.id].append(way)
        self.starts = self._find_starts()
        self._reached_by = self._find_shortest_routes()
        self.order, self._back_ways = self._walk_depth_first()
        loops = find_loops(self.order, self.ways_out, MOST_LOOPS + 1)
        self.loops, self.loops_are_many = loops[:MOST_LOOPS], len(loops) > MOST_LOOPS
        self.loops_through: dict[str, list[Loop]] = defaultdict(list)
        for loop in self.loops:
            for node in loop:
                self.loops_through[node].append(loop)
        # Each edge once, from its source.
        self.edges = [
            way for node in self.order for way in self.ways_out[node] if way.edge and way.edge.source == node
        ]
        self.doubted_edges = [way for way in self.edges if way.edge and way.edge.doubt]
        self.doubts_near = self._give_places_to_nodes()

    def parents(self, node: str) -> list[Way]:
        return [way for way in self.ways_in[node] if way.is_arrow and not way.stays]

    def route_to(self, node: str) -> tuple[str, tuple[Way, ...]]:
        """A start and the fewest steps from it."""
        steps = []
        while way := self._reached_by[node]:
            steps.append(way)
            node = way.origin.id
        return node, tuple(reversed(steps))

    def is_back(self, way: Way) -> bool:
        """Whether this arrow closes a loop when the diagram is read in `order`."""
        return way in self._back_ways

    def containers_around(self, node: str) -> list[str]:
        """From the innermost outwards."""
        around: list[str] = []
        while (container := self.container_of.get(node)) and container.id not in around:
            node = container.id
            around.append(node)
        return around

    def _find_starts(self) -> tuple[str, ...]:
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.rank)
        graph.add_edges_from((way.origin.id, node) for node, ways in self.ways_in.items() for way in ways)
        starts = set()
        for part in nx.strongly_connected_components(graph):
            if all(way.origin.id in part for node in part for way in self.ways_in[node]):
                first = min(part, key=self._claim_to_start)
                # A member with no edges is met inside its container.
                if graph.degree[first] or first not in self.container_of:
                    starts.add(first)
        starts.update(node for node in self.rank if self._is_marked(node))
        return tuple(sorted(starts, key=self._claim_to_start))

    def _is_marked(self, node: str) -> bool:
        role = self.diagram.by_id[node].role
        return node == self.diagram.start or role in (Role.INITIAL, Role.INITIAL_ACCEPTING)

    def _claim_to_start(self, node: str) -> tuple[int, ...]:
        found = self.diagram.by_id[node]
        return (
            node != self.diagram.start,
            not self._is_marked(node),
            bool(found.members),
            found.role is not Role.START,
            bool(self.parents(node)),
            found.role in (Role.ATTRIBUTE, Role.RELATIONSHIP),
            self.rank[node],
        )

    def _find_shortest_routes(self) -> dict[str, Way | None]:
        reached_by: dict[str, Way | None] = dict.fromkeys(self.starts)
        # Edges first: a swimlane is one step from all its members, but that is not how the flow runs.
        for with_members in (False, True):
            waiting = deque(reached_by)
            while waiting:
                for way in self.ways_out[waiting.popleft()]:
                    if way.node.id not in reached_by and (way.edge or with_members):
                        reached_by[way.node.id] = way
                        waiting.append(way.node.id)
        return reached_by

    def _walk_depth_first(self) -> tuple[tuple[str, ...], set[Way]]:
        seen: dict[str, None] = {}
        back_ways = set()
        for start in self.starts:
            if start in seen:
                continue
            seen[start] = None
            path = {start: iter(self.ways_out[start])}
            while path:
                way = next(path[next(reversed(path))], None)
                if way is None:
                    path.popitem()
                elif way.node.id not in seen:
                    seen[way.node.id] = None
                    path[way.node.id] = iter(self.ways_out[way.node.id])
                elif way.node.id in path and way.is_arrow:
                    back_ways.add(way)
        return tuple(seen), back_ways

    def _give_places_to_nodes(self) -> dict[str, list[DoubtedPlace]]:
        boxes = {node.id: node.box for node in self.diagram.nodes if node.box and not node.members}
        near: dict[str, list[DoubtedPlace]] = defaultdict(list)
        for place in self.diagram.doubts if boxes else ():
            gaps = {node: box.gap(place.box) for node, box in boxes.items()}
            near[min(gaps, key=gaps.__getitem__)].append(place)
        return near
