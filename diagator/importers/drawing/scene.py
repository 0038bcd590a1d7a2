"""What an importer hands over. Lengths are in pixels, at 96 to the inch."""

import math
import statistics
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from diagator.importers.drawing.lettering import Lettering
from diagator.importers.items import digest_of
from diagator.model.colours import RGB
from diagator.model.diagram import Mark, Role, Shape
from diagator.model.geometry import Box, Point

Points = tuple[Point, ...]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
MAX_ELEMENTS = 20_000  # shapes, lines and texts in one drawing
FARTHEST = 1e6


class Use(Enum):
    """What a format says that a shape is for."""

    LIFELINE = auto()  # the whole of it, from its head to its foot
    FRAME = auto()  # of a fragment in a sequence
    REMARK = auto()  # a speech bubble or a brace: never a node
    PANEL = auto()  # a lane or cluster: a container, whatever it holds


@dataclass(frozen=True)
class Picture:
    data: bytes = field(repr=False)
    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # shares cut from the left, top, right and bottom
    turn: float = 0  # clockwise degrees
    flips: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class Row:
    """Where a line of a table's label lies."""

    line: int
    box: Box
    ids: tuple[str, ...] = ()


@dataclass(eq=False)
class Part:
    """A shape, or bare words where its shape is TEXT."""

    id: str
    box: Box
    shape: Shape = Shape.RECTANGLE
    label: str = ""
    lettering: Lettering = Lettering()
    outline: Points = ()  # where the shape and the box do not give it
    fill: RGB | None = None
    stroke: RGB | None = BLACK
    is_opaque: bool = True
    is_underlined: bool = False
    role: Role | None = None
    use: Use | None = None
    picture: Picture | None = None
    alt_text: str = ""
    rows: tuple[Row, ...] = ()
    icon: str = ""  # the same for all the pieces of a group that has no words
    aliases: tuple[str, ...] = ()  # other ids under which lines are glued to it

    @property
    def is_words(self) -> bool:
        return self.shape is Shape.TEXT

    @cached_property
    def words_box(self) -> Box:
        """A text box is often far larger than its words, or smaller."""
        return self.lettering.extent(self.label, self.box)

    @property
    def seen_box(self) -> Box:
        return self.words_box if self.is_words and self.label else self.box

    @property
    def corners(self) -> Points:
        if self.outline and not self.is_words:
            return self.outline
        (left, top, right, bottom), (x, y) = self.seen_box, self.seen_box.centre
        if self.shape is Shape.ELLIPSE:
            turns = (step * math.pi / 16 for step in range(32))
            return tuple((x + (right - x) * math.cos(a), y + (bottom - y) * math.sin(a)) for a in turns)
        if self.shape is Shape.DIAMOND:
            return (x, top), (right, y), (x, bottom), (left, y)
        return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass(frozen=True)
class ConnectorEnd:
    """One end of a connector."""

    glued: str | None = None  # the id of a part or of another connector
    head: bool = False
    mark: Mark | None = None
    is_strange: bool = False  # something is drawn there that has no name here

    @property
    def is_bare(self) -> bool:
        return not (self.head or self.mark or self.is_strange)


@dataclass(eq=False)
class Connector:
    id: str
    path: Points  # two points at least
    tips: tuple[ConnectorEnd, ConnectorEnd] = (ConnectorEnd(), ConnectorEnd())
    labels: tuple[tuple[float, str], ...] = ()  # each with its share of the way along
    is_dashed: bool = False
    colour: RGB = BLACK
    width: float = 1
    body: Points = ()  # a block arrow's outline
    is_implied: bool = False  # the point of a chevron: not drawn, and not missed if it leads nowhere

    @property
    def box(self) -> Box:
        return box_around(self.body or self.path)

    @property
    def is_plain(self) -> bool:
        return self.tips[0].is_bare and self.tips[1].is_bare


@dataclass
class Drawing:
    elements: list[Part | Connector]  # from back to front
    background: RGB | None = WHITE  # None where it is a picture, or not known
    is_exact: bool = False  # each part is a node, and each line is glued to the right ones

    @property
    def parts(self) -> list[Part]:
        return [element for element in self.elements if isinstance(element, Part)]

    @property
    def connectors(self) -> list[Connector]:
        return [element for element in self.elements if isinstance(element, Connector)]

    @property
    def em(self) -> float:
        """The usual size of its letters, by which every nearness is judged."""
        return statistics.median([part.lettering.size for part in self.parts if part.label] or [14])

    @property
    def box(self) -> Box:
        boxes = [part.words_box for part in self.parts if part.label]
        boxes += [part.box for part in self.parts if not part.is_words]
        return Box.around([*boxes, *(line.box for line in self.connectors)] or [Box(0, 0, 1, 1)])

    def digest(self) -> str:
        """Of what is seen, so that it survives saving the file again, or moving the whole drawing."""
        left, top = (min((e.box[side] for e in self.elements), default=0) for side in (0, 1))
        seen: list[str | bytes] = []
        for element in self.elements:
            seen.append(str(tuple(element.box.shifted(-left, -top).rounded())))
            if isinstance(element, Part):
                seen += [element.label, element.shape, str((element.fill, element.is_underlined))]
                seen += [element.picture.data, repr(element.picture)] if element.picture else []
            else:
                ends = [(round(x - left), round(y - top)) for x, y in (element.path[0], element.path[-1])]
                tips = [(tip.head, str(tip.mark)) for tip in element.tips]
                seen.append(str((ends, tips, element.labels, element.is_dashed, element.colour)))
        return digest_of(*seen)


def box_around(points: Points) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def number(text: str | None, default: float = 0, limit: float = FARTHEST) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if abs(value) < limit else default


def are_alike(one: RGB | None, other: RGB | None) -> bool:
    """Too close for the eye to tell one on the other."""
    return one is not None and other is not None and math.dist(one, other) < 12
