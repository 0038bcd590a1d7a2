"""Lines that end on lines, followed from node to node."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

from shapely import LineString
from shapely.ops import substring

from diagator.importers.drawing.ends import Touch, Touches
from diagator.importers.drawing.nodes import Unit
from diagator.importers.drawing.places import clusters, end_of, heading, spot
from diagator.importers.drawing.scene import Connector, ConnectorEnd, Points
from diagator.model.geometry import Point

_MOST_PAIRS = 1_000  # a tangle that would give more is left to the teacher


@dataclass(frozen=True, eq=False)
class Terminal:
    """An end of a line that is on a node."""

    line: Connector
    end: int
    unit: Unit
    touch: Touch

    @property
    def tip(self) -> ConnectorEnd:
        return self.line.tips[self.end]

    @property
    def point(self) -> Point:
        return end_of(self.line, self.end)


@dataclass(frozen=True)
class Connection:
    source: Terminal
    target: Terminal
    lines: list[Connector]  # those whose words and style are the route's own
    path: Points
    has_head: bool = False  # somewhere on the way
    is_guessed: bool = False


@dataclass
class LineNetwork:
    lines: list[Connector]
    touches: Touches
    terminals: list[Terminal] = field(default_factory=list)
    loose_ends: list[tuple[Connector, int]] = field(default_factory=list)
    joints: dict[Connector, dict[Connector, Point]] = field(default_factory=dict)

    def routes(self) -> list[Connection]:
        """A line that ends on another goes on to its target; one that starts on another, from its source."""
        by_line: dict[Connector, list[Terminal]] = {}
        for terminal in self.terminals:
            by_line.setdefault(terminal.line, []).append(terminal)
        whole = {(ends[0], ends[1]) for ends in by_line.values() if len(ends) == 2}
        routes = [self._route(ends[0], ends[1]) for ends in by_line.values() if len(ends) == 2]
        if len(self.terminals) < 2 or len(self.terminals) == 2 * len(whole):
            return routes
        sources, targets, is_directed, is_guessed = self._sides()
        if len(sources) * len(targets) > _MOST_PAIRS:
            self.loose_ends += [(terminal.line, terminal.end) for terminal in self.terminals]
            return routes
        for source, target in product(sources, targets):
            is_new = (source, target) not in whole and (target, source) not in whole
            if is_new and (source.unit is not target.unit or is_directed or len(self.terminals) == 2):
                routes.append(self._route(source, target, is_directed, is_guessed))
        return routes

    def _sides(self) -> tuple[list[Terminal], list[Terminal], bool, bool]:
        """The sources and the targets, whether there is a direction, and whether the pairing is a guess."""
        heads = [terminal for terminal in self.terminals if terminal.tip.head]
        tails = [terminal for terminal in self.terminals if not terminal.tip.head]
        if not heads:  # an arrowhead on the way still gives a direction
            feeders = [t for t in tails if t.line.tips[1 - t.end].head]
            heads, tails = ([t for t in tails if t not in feeders], feeders) if feeders else ([], tails)
        if heads and tails:
            return tails, heads, True, len(heads) > 1 and len(tails) > 1
        hub, is_sure = self._hub()
        return [hub], [terminal for terminal in self.terminals if terminal is not hub], False, not is_sure

    def _hub(self) -> tuple[Terminal, bool]:
        """Where a tree's shared trunk starts: the one end that is marked, or that faces its own way."""
        marked = [terminal for terminal in self.terminals if not terminal.tip.is_bare]
        if len(marked) == 1 and len(self.terminals) > 2:
            return marked[0], True
        facing = {t: tuple(map(round, heading(t.line.path, t.end))) for t in self.terminals}
        counts = Counter(facing.values())
        alone = [terminal for terminal in self.terminals if counts[facing[terminal]] == 1]
        hub = min(alone or self.terminals, key=lambda terminal: terminal.point[::-1])
        is_top = all(hub.unit.box.bottom < t.unit.box.top for t in self.terminals if t is not hub)
        return hub, len(self.terminals) == 2 or len(alone) == 1 or (bool(alone) and is_top)

    def _route(
        self, source: Terminal, target: Terminal, has_head: bool = False, is_guessed: bool = False
    ) -> Connection:
        lines = self._lines_between(source.line, target.line)
        stops = [
            source.point,
            *(self.joints[a][b] for a, b in zip(lines, lines[1:], strict=False)),
            target.point,
        ]
        path: list[Point] = []
        for line, start, stop in zip(lines, stops, stops[1:], strict=False):
            whole = LineString(line.path)
            piece = substring(whole, whole.project(spot(start)), whole.project(spot(stop)))
            path += [(x, y) for x, y in piece.coords]
        if len(lines) == 1:
            path = list(source.line.path[:: -1 if source.end else 1])
        own = [line for line in lines if not all(isinstance(t.what, Unit) for t in self.touches[line])]
        is_guessed |= source.touch.is_guessed or target.touch.is_guessed
        return Connection(source, target, own or lines, tuple(path), has_head, is_guessed)

    def _lines_between(self, first: Connector, last: Connector) -> list[Connector]:
        came_from = {last: last}
        queue = [last]
        for line in queue:
            if first in came_from:
                break
            if first in self.joints[line]:  # spares a walk round a trunk's many branches
                came_from[first] = line
                break
            for other in self.joints[line]:
                if other not in came_from:
                    came_from[other] = line
                    queue.append(other)
        lines = [first]
        while lines[-1] is not last:
            lines.append(came_from[lines[-1]])
        return lines


def networks_of(touches: Touches) -> list[LineNetwork]:
    pairs = [(line, t.what) for line, ends in touches.items() for t in ends if isinstance(t.what, Connector)]
    networks = []
    for lines in clusters(touches, pairs):
        network = LineNetwork(lines, touches, joints={line: {} for line in lines})
        for line, end in product(lines, (0, 1)):
            touch = touches[line][end]
            if isinstance(touch.what, Unit):
                network.terminals.append(Terminal(line, end, touch.what, touch))
            elif touch.what is None:
                network.loose_ends.append((line, end))
            else:
                network.joints[line][touch.what] = network.joints[touch.what][line] = end_of(line, end)
        networks.append(network)
    return networks
