"""A lesson: a titled, ordered list of figures. It holds what a list shows of each, and not the graphs."""

from dataclasses import dataclass, field, replace

from diagator.model.diagram import Diagram, Kind, Source
from diagator.model.records import ALWAYS, Record


@dataclass(frozen=True, slots=True)
class Figure(Record):
    key: str  # unique in its lesson, and the same wherever the figure is moved
    source: Source = Source("")  # the digest is empty where a graph does not say what it came from
    title: str = field(default="", metadata=ALWAYS)
    kind: Kind | None = None  # None until it has been read
    checked: bool = field(default=False, metadata=ALWAYS)
    doubts: int = 0
    nodes: int = 0
    unreadable: bool = False

    @property
    def is_read(self) -> bool:
        return self.kind is not None

    def read_as(self, diagram: Diagram) -> "Figure":
        return replace(
            self,
            title=diagram.title or self.title,
            kind=diagram.kind,
            checked=diagram.checked,
            doubts=diagram.doubt_count,
            nodes=len(diagram.nodes),
            unreadable=diagram.is_unreadable,
        )


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    places: tuple[Figure, ...] = ()  # in order; one that is taken out keeps its place
    left_out: frozenset[str] = frozenset()  # keys
    earlier: tuple[Figure, ...] = ()  # graphs whose figure has changed or left, which may hold corrections

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.places if figure.key not in self.left_out)

    @property
    def taken_out(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.places if figure.key in self.left_out)

    @property
    def unchecked(self) -> int:
        return sum(not figure.checked for figure in self.figures)

    def moved(self, key: str, to_index: int) -> "Lesson":
        """The figure then has that index among `figures`."""
        figures, places = self.figures, list(self.places)
        destination = places.index(figures[max(0, min(to_index, len(figures) - 1))])
        places.insert(destination, places.pop([figure.key for figure in places].index(key)))
        return replace(self, places=tuple(places))

    def without(self, key: str) -> "Lesson":
        return replace(self, left_out=self.left_out | {key})

    def with_back(self, key: str) -> "Lesson":
        """One that was taken out returns to its place, and an earlier one goes to the end."""
        return replace(
            self,
            places=self.places + tuple(figure for figure in self.earlier if figure.key == key),
            left_out=self.left_out - {key},
            earlier=tuple(figure for figure in self.earlier if figure.key != key),
        )
