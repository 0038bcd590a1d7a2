"""Where the student stands: a start and the steps taken from it."""

from dataclasses import dataclass
from functools import cached_property

from diagator.navigation.atlas import Atlas
from diagator.navigation.ways import Way


@dataclass(frozen=True)
class Trail:
    start: str
    steps: tuple[Way, ...] = ()

    @classmethod
    def to(cls, atlas: Atlas, node: str) -> "Trail":
        return cls(*atlas.route_to(node))

    @property
    def node(self) -> str:
        return self.steps[-1].node.id if self.steps else self.start

    @property
    def last(self) -> Way | None:
        return self.steps[-1] if self.steps else None

    @cached_property
    def loops_back(self) -> bool:
        """Whether the last step was an arrow that closed a lap. Earlier laps are forgotten as they close."""
        lap = {self.start: None}
        closed = False
        for step in self.steps:
            closed = step.node.id in lap
            while step.node.id in lap:
                lap.popitem()
            lap[step.node.id] = None
        return closed and self.steps[-1].is_arrow

    def then(self, way: Way) -> "Trail":
        return Trail(self.start, (*self.steps, way))

    def undone(self) -> "Trail":
        return Trail(self.start, self.steps[:-1])

    def onward(self, atlas: Atlas) -> tuple[Way, ...]:
        """The ways out, but for the plain line just arrived by."""
        ways, last = atlas.ways_out[self.node], self.last
        if last and last.is_plain:
            return tuple(way for way in ways if way.index != last.index)
        return ways

    def parents(self, atlas: Atlas) -> list[Way]:
        arrived_by = [self.last] if self.last and self.last.is_plain else []
        return arrived_by + atlas.parents(self.node)

    def among_siblings(self, atlas: Atlas) -> tuple[int, int]:
        """The place from 0, and how many there are with this one."""
        if self.last:
            ways = self.undone().onward(atlas)
            return ways.index(self.last), len(ways)
        return atlas.starts.index(self.start), len(atlas.starts)

    def sibling(self, atlas: Atlas, place: int) -> "Trail":
        if not self.steps:
            return Trail(atlas.starts[place])
        before = self.undone()
        return before.then(before.onward(atlas)[place])
