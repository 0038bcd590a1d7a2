"""A diagram ready to be painted. It is also the truth about the picture."""

from dataclasses import dataclass, field

import numpy as np
import shapely

from diagator.model.diagram import Arrow, Mark, Shape
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import TextUse
from training.generator.fonts import Face

Colour = tuple[int, int, int]
ARROWHEADS = ("triangle", "notched", "open", "hollow", "half", "barbed")
MARK_OF = {  # + stacks two ends
    "hollow": Mark.TRIANGLE,
    "diamond": Mark.FILLED_DIAMOND,
    "hollow-diamond": Mark.DIAMOND,
    "tee": Mark.BAR,
    "bar": Mark.ONE,
    "bars": Mark.ONE,
    "bar+ring": Mark.ZERO_OR_ONE,
    "foot": Mark.MANY,
    "crow": Mark.ONE_OR_MANY,
    "foot+stop": Mark.ONE_OR_MANY,
    "stop+stop": Mark.ONE,
    "stop+ring": Mark.ZERO_OR_ONE,
    "claw+stop": Mark.ONE_OR_MANY,
    "foot+ring": Mark.ZERO_OR_MANY,
    "claw+ring": Mark.ZERO_OR_MANY,
}


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width: float
    dashes: tuple[float, ...] = ()  # in pixels


@dataclass(frozen=True)
class Finish:
    pen: Pen | None
    fill: Colour | None
    ink: Colour  # of text
    gradient: Colour | None = None
    shadow: tuple[float, float] | None = None  # offset and blur


@dataclass(frozen=True)
class Plate:
    """What lies behind a label on a line."""

    finish: Finish
    margin: tuple[float, float]
    radius: float


@dataclass
class Row:
    text: str
    face: Face
    em: float
    offset: Points  # of its centre from the label's, before the label is turned
    width: float


@dataclass(eq=False)
class Label:
    rows: list[Row]
    size: Points
    colour: Colour
    use: TextUse
    centre: Points = field(default_factory=lambda: np.zeros(2))
    angle: float = 0.0
    plate: Plate | None = None
    names: Points | None = None  # the point of the line or figure that it belongs to
    bend: float = 0.0  # the curvature of its rows; positive where the ends hang down
    is_fraction: bool = False  # a bar stands between its two rows

    @property
    def text(self) -> str:
        return ("/" if self.is_fraction else "\n").join(row.text for row in self.rows)

    @property
    def axes(self) -> Points:
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]])

    @property
    def corners(self) -> Points:
        return self.placed(strip(*self.size))

    def placed(self, points: Points) -> Points:
        """From the label's own straight and level frame to the scene."""
        if self.bend:
            turn, radius = points[:, 0] * self.bend, 1 / self.bend - points[:, 1]
            points = np.stack([radius * np.sin(turn), 1 / self.bend - radius * np.cos(turn)], axis=1)
        return np.asarray(points @ self.axes + self.centre)


@dataclass(frozen=True)
class Drawing:
    pixels: Pixels  # RGBA
    size: Points
    centre: Points


@dataclass(eq=False)
class Figure:
    """A node, or with `members` a container. Its outline and details lie around the origin."""

    shape: Shape
    outline: Points
    finish: Finish
    label: Label | None = None
    centre: Points = field(default_factory=lambda: np.zeros(2))
    outlined: bool = True  # False where the details alone are drawn
    details: list[tuple[Points, Finish]] = field(default_factory=list)
    icon: tuple[Points, float] | None = None  # centre and size
    doubled: bool = False
    members: list["Figure"] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)
    body: Points | None = None  # the node itself, where the outline is only the room that lines keep out of

    @property
    def size(self) -> Points:
        return np.asarray(2 * np.abs(self.outline).max(axis=0))

    @property
    def is_point(self) -> bool:
        return self.body is not None and not self.drawings

    @property
    def box(self) -> Box:
        return Box(*(self.outline.min(axis=0) + self.centre), *(self.outline.max(axis=0) + self.centre))

    @property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline + self.centre)

    def move_to(self, centre: Points) -> None:
        if self.label:
            self.label.centre = self.label.centre + centre - self.centre
            self.label.names = centre
        self.centre = centre


@dataclass(frozen=True)
class Stroke:
    pen: Pen
    head: str | None
    tail: str | None
    head_length: float
    head_width: float
    gaps: tuple[float, float] = (0, 0)  # how far it stops short of each end
    block: Finish | None = None  # a block arrow as wide as the pen
    head_midway: bool = False
    taper: float = 1  # a block arrow's width at its tail, as a share of the pen's
    stack: float = 0.9  # how far the second of two stacked ends stands back, in head lengths
    overshoot: int = 0  # how far it runs on into each node
    is_on_top: bool = False  # of the nodes that it cuts through

    @property
    def arrow(self) -> Arrow:
        if self.head not in ARROWHEADS:
            return Arrow.NONE
        return Arrow.BOTH if self.tail in ARROWHEADS else Arrow.FORWARD


@dataclass(eq=False)
class Link:
    source: Figure | None  # None for an arrow from nowhere
    target: Figure
    path: Points  # evenly spaced, from outline to outline
    stroke: Stroke
    labels: list[Label] = field(default_factory=list)
    in_bus: bool = False
    end_labels: list[Label] = field(default_factory=list)  # those of `labels` that belong to an end
    ends_on_line: bool = False


@dataclass(eq=False)
class Leader:
    """Lines from a label to the parts of a drawing that it names."""

    label: Label
    paths: list[Points]
    stroke: Stroke
    halo: bool = False


@dataclass(eq=False)
class Lifeline:
    path: Points
    pen: Pen
    bars: list[tuple[Points, Finish]] = field(default_factory=list)  # where the participant is active


@dataclass(frozen=True)
class Unknown:
    """A place in a real picture of which the truth says nothing, for some of the network's maps."""

    layers: tuple[int, ...]
    points: Points
    width: float = 0  # of a band along the points; with none, they are an outline

    @classmethod
    def box(cls, box: Box, *layers: int) -> "Unknown":
        return cls(layers, rectangle(box.width, box.height) + box.centre)


@dataclass
class Scene:
    em: float
    page: Colour
    figures: list[Figure] = field(default_factory=list)
    frames: list[Figure] = field(default_factory=list)  # outermost first
    links: list[Link] = field(default_factory=list)
    notes: list[Label] = field(default_factory=list)
    scenery: list[tuple[Points, Finish]] = field(default_factory=list)  # ink that is no part of a graph
    artwork: list[Drawing] = field(default_factory=list)  # that is no node
    leaders: list[Leader] = field(default_factory=list)
    lifelines: list[Lifeline] = field(default_factory=list)
    repeats: list[Figure] = field(default_factory=list)  # participants again, at the foot of their lifelines
    unknown: list[Unknown] = field(default_factory=list)
    watermark: Label | None = None
    wobble: float = 0.0
    sketched: bool = False  # outlines drawn twice, and pale fills hatched
    hops: bool = False
    on_squared_paper: bool = False

    @property
    def labels(self) -> list[Label]:
        owned = [figure.label for figure in self.frames + self.figures + self.repeats if figure.label]
        owned += [leader.label for leader in self.leaders]
        return owned + [*{label: None for link in self.links for label in link.labels}] + self.notes

    @property
    def bounds(self) -> Box:
        parts = [figure.outline + figure.centre for figure in self.frames + self.figures + self.repeats]
        parts += [rectangle(*art.size) + art.centre for art in self.artwork]
        parts += [lifeline.path for lifeline in self.lifelines]
        parts += [link.path for link in self.links] + [label.corners for label in self.labels]
        points = np.concatenate(parts + [points for points, _ in self.scenery])
        return Box(*points.min(axis=0), *points.max(axis=0))


def rectangle(width: float, height: float) -> Points:
    x, y = width / 2, height / 2
    return np.array([[-x, -y], [x, -y], [x, y], [-x, y]], float)


def strip(width: float, height: float) -> Points:
    """A rectangle with enough points along its length to be bent."""
    along = np.linspace(-width / 2, width / 2, 7)
    return np.stack([np.concatenate([along, along[::-1]]), np.repeat([-height / 2, height / 2], 7)], axis=1)
