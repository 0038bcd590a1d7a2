"""The immutable diagram that recognition makes, edits transform and the navigator reads."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from diagator.errors import naming
from diagator.model import node_link, validity
from diagator.model.fingerprint import Fingerprint
from diagator.model.geometry import Box, Point
from diagator.model.records import ALWAYS, UNSAVED, Id, Record, with_unknown, written

if TYPE_CHECKING:
    import networkx

# The fields that may change while a diagram stays checked: none of them is a statement about it.
_NOT_VOUCHED_FOR = frozenset(
    {"title", "checked", "checked_content", "picture", "source", "texts", "unknown", "box", "path", "point"}
    | {"doubt", "doubts", "dismissed_doubt", "dismissed_doubts", "other_reading", "other_ends", "other_owner"}
)


class Shape(StrEnum):
    RECTANGLE = "rectangle"
    ROUNDED = "rounded"
    ELLIPSE = "ellipse"
    DIAMOND = "diamond"
    PARALLELOGRAM = "parallelogram"
    CYLINDER = "cylinder"
    HEXAGON = "hexagon"
    DOCUMENT = "document"
    TABLE = "table"
    TEXT = "text"
    OTHER = "other"


class Arrow(StrEnum):
    FORWARD = "forward"
    BOTH = "both"
    NONE = "none"


class LineStyle(StrEnum):
    SOLID = "solid"
    DASHED = "dashed"  # dotted too


class Mark(StrEnum):
    """What is drawn at a line's end, besides an ordinary arrowhead."""

    TRIANGLE = "triangle"  # hollow; the only mark that is also an arrowhead
    DIAMOND = "diamond"  # hollow
    FILLED_DIAMOND = "filled-diamond"
    BAR = "bar"  # inhibits
    ONE = "one"
    ZERO_OR_ONE = "zero-or-one"
    MANY = "many"
    ONE_OR_MANY = "one-or-many"
    ZERO_OR_MANY = "zero-or-many"


class Kind(StrEnum):
    FLOWCHART = "flowchart"
    STATE_MACHINE = "state-machine"
    TREE = "tree"
    ER = "er"
    CLASS = "class"
    SEQUENCE = "sequence"
    GRAPH = "graph"
    ILLUSTRATION = "illustration"  # labelled parts, and no edges
    FIGURE = "figure"  # no nodes: a title, a description and the words in it


class Role(StrEnum):
    START = "start"
    END = "end"
    DECISION = "decision"
    INPUT_OUTPUT = "input-output"
    INITIAL = "initial"
    ACCEPTING = "accepting"
    INITIAL_ACCEPTING = "initial-accepting"
    ENTITY = "entity"
    ATTRIBUTE = "attribute"
    RELATIONSHIP = "relationship"


class Doubt(StrEnum):
    """Why a node or an edge may be wrong."""

    TEXT = "text"  # the words may be misread
    DIRECTION = "direction"  # the arrow may point the other way, or neither
    CONNECTION = "connection"  # the item may not exist, or may be joined to the wrong node
    LABEL = "label"  # the label may be missing, or belong to something else
    MARK = "mark"  # something is drawn at an end of the line, and was not understood


class Unexplained(StrEnum):
    """Why something may be missing at a place."""

    LOOSE_LINE = "loose-line"
    INK = "unexplained-ink"
    TEXT = "unexplained-text"
    SMALL_TEXT = "text-too-small"
    MISSING_EDGE = "missing-edge"
    UNREADABLE = "unreadable"  # a diagram whose graph would be mostly wrong, kept as a figure


@dataclass(frozen=True, slots=True)
class Node(Record):
    """A node with members is a container. A table's label has one row on each line."""

    id: Id
    label: str = field(default="", metadata=ALWAYS)
    shape: Shape = field(default=Shape.OTHER, metadata=ALWAYS)
    box: Box | None = None
    role: Role | None = None
    members: tuple[Id, ...] = ()  # direct members only; a container may be one
    doubt: Doubt | None = None
    other_reading: str = ""  # what another reader made of the label
    point: Point | None = None  # in an illustration, where the part's leader line ends
    colour: str = ""  # its name in English
    is_key: bool = False  # a key attribute
    dismissed_doubt: Doubt | None = None  # its doubt, while the diagram is checked


@dataclass(frozen=True, slots=True)
class End(Record):
    """What stands at one end of an edge."""

    mark: Mark | None = None
    label: str = ""
    row: int | None = None  # the line of a table's label that the edge ends on, from 0


@dataclass(frozen=True, slots=True)
class Link(Record):
    """A way of joining two nodes that recognition weighed and did not take."""

    source: Id
    target: Id
    arrow: Arrow = Arrow.FORWARD


@dataclass(frozen=True, slots=True)
class Edge(Record):
    """An edge is known by its index in Diagram.edges."""

    source: Id
    target: Id
    label: str = field(default="", metadata=ALWAYS)
    arrow: Arrow = field(default=Arrow.FORWARD, metadata=ALWAYS)
    path: tuple[Point, ...] = ()  # the drawn line, from source to target
    order: int | None = None  # the teacher's rank among the ways out; in a sequence, its place in time
    doubt: Doubt | None = None
    other_reading: str = ""
    line: LineStyle = LineStyle.SOLID
    source_end: End = End()
    target_end: End = End()
    colour: str = ""
    other_ends: Link | None = None  # the runner-up for this line
    other_owner: Link | None = None  # the edge that is the runner-up for its label
    dismissed_doubt: Doubt | None = None


@dataclass(frozen=True, slots=True)
class Text(Record):
    text: str
    box: Box | None = None


@dataclass(frozen=True, slots=True)
class DoubtedPlace(Record):
    doubt: Unexplained
    box: Box
    edge: Link | None = None  # the likely ends of a missing edge


# The word in the corner of a sequence's frame, and what follows it.
FRAGMENT_HEADING = re.compile(r"(?is)(loop|alt|opt|par|break|critical|ref|neg|assert|strict|seq)\b\s*(.*)")


@dataclass(frozen=True, slots=True)
class Fragment(Record):
    """In a sequence, a run of messages that is a loop, an alternative or the like."""

    operator: str  # as UML names it: loop, alt, else, opt, par
    guard: str
    first: int  # the order of its first and last messages
    last: int


@dataclass(frozen=True, slots=True)
class LegendEntry(Record):
    """What a colour or a line style means in this diagram."""

    meaning: str
    colour: str = ""
    line: LineStyle | None = None


@dataclass(frozen=True, slots=True)
class Source(Record):
    """The figure's own content, and where it came from."""

    digest: str
    name: str = ""  # a file's name, never a path
    page: int | None = None  # from 1
    word_digests: tuple[str, ...] = field(default=(), compare=False)  # title, caption, alt text
    fingerprint: Fingerprint | None = field(default=None, compare=False)  # of a figure in a PDF


@dataclass(frozen=True)
class Diagram(Record):
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    title: str = field(default="", metadata=ALWAYS)
    description: str = ""
    kind: Kind = field(default=Kind.GRAPH, metadata=ALWAYS)
    start: Id | None = None  # the teacher's mark
    checked: bool = field(default=False, metadata=ALWAYS)  # a person confirmed this very content
    texts: tuple[Text, ...] = field(default=(), metadata=ALWAYS)  # every located line
    notes: tuple[Text, ...] = ()  # text of no node or edge
    doubts: tuple[DoubtedPlace, ...] = field(default=(), metadata=ALWAYS)
    picture: bytes | None = field(default=None, repr=False)  # an encoded image with no metadata
    source: Source | None = None
    caption: str = ""
    alt_text: str = ""  # the author's
    fragments: tuple[Fragment, ...] = ()
    legend: tuple[LegendEntry, ...] = ()
    dismissed_doubts: tuple[DoubtedPlace, ...] = ()  # its doubted places, while it is checked
    checked_content: str = field(default="", repr=False, compare=False)  # the digest of what was checked
    unknown_in_file: str = field(default="", repr=False, metadata=UNSAVED)  # beside "graph", not inside it

    def __post_init__(self) -> None:
        """A changed copy of a checked diagram is not checked, whoever made it."""
        still_checked = self.checked and self.checked_content in ("", self.content_digest)
        object.__setattr__(self, "checked", still_checked)
        object.__setattr__(self, "checked_content", self.content_digest if still_checked else "")

    @cached_property
    def content_digest(self) -> str:
        """The same for two diagrams that say the same, wherever their parts are drawn."""
        content = json.dumps(written(self, without=_NOT_VOUCHED_FOR), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    @cached_property
    def by_id(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}

    @property
    def doubt_count(self) -> int:
        nodes, edges = sum(bool(n.doubt) for n in self.nodes), sum(bool(e.doubt) for e in self.edges)
        return nodes + edges + len(self.doubts)

    @property
    def is_unreadable(self) -> bool:
        """A diagram that gave no graph. Checking its words does not make it any less of one."""
        doubts = (*self.doubts, *self.dismissed_doubts)
        return not self.nodes and any(place.doubt is Unexplained.UNREADABLE for place in doubts)

    @property
    def rest_of_caption(self) -> str:
        """What the title has not said already."""
        title = self.title.strip()
        repeats = title.endswith((".", "?", "!")) and self.caption.startswith(f"{title} ")
        return self.caption.removeprefix(title).strip() if repeats or self.caption == title else self.caption

    def to_data(self) -> dict[str, Any]:
        """The saved graph, as JSON values."""
        fields = written(self)
        nodes, edges = fields.pop("nodes", []), fields.pop("edges", [])
        graph = {"format": node_link.FORMAT, "version": node_link.VERSION} | fields
        if "picture" in graph:
            graph["picture"] = graph.pop("picture")  # last, since it is very long
        data = {"directed": True, "multigraph": True, "nodes": nodes, "edges": edges}
        return with_unknown(data, self.unknown_in_file) | {"graph": graph}

    def to_json(self) -> bytes:
        validity.check(self)  # never replace a good file with one that cannot be opened
        return node_link.spelled(self.to_data())

    def save(self, path: str | PathLike[str]) -> None:
        with naming(path):
            node_link.write(path, self.to_json())

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        """A graph whose attributes are the saved graph's fields. Every edge appears once."""
        import networkx

        return cast("networkx.MultiDiGraph[str]", networkx.node_link_graph(self.to_data(), edges="edges"))
