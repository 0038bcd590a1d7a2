"""A drawing for the eye, in pixels."""

from dataclasses import replace

from PIL import ImageColor

from diagator.errors import LimitError
from diagator.export.drawing import fonts, layered
from diagator.export.drawing.nodelink import draw_anyhow, draw_as_pictured
from diagator.export.drawing.parts import network_of
from diagator.export.drawing.scene import BLACK, WHITE, Group, Scene, Style, TextBlock, Writing, bounds
from diagator.export.drawing.sequence import Sequence
from diagator.export.subject import Subject
from diagator.model.diagram import Edge, Kind, Node, Shape
from diagator.model.geometry import Box

MAX_DRAWN_NODES = 300
MAX_DRAWN_EDGES = 500
_MOST_KEPT_IN_PLACE = 60  # nodes; a larger picture is laid out anew
_STYLE = Style(
    outline_width=1.5,
    line_width=1.5,
    dash=6,
    clearance=5,
    padding=10,
    smallest_shape=36,
    shapes_apart=28,
    shortest_line=46,
    end_gap=0,
    head_length=12,
    head_width=9,
    crossing_gap=0,
    spreads=(1.15, 1.5, 2),
)
_TEXT, _SMALL, _TITLE = 16, 13, 20
_WIDEST_LABEL = 190
_MARGIN = 24
_FILLS = {Shape.DIAMOND: "#fff6d6", Shape.ROUNDED: "#e9f5e1", Shape.PARALLELOGRAM: "#e6f1fa"}


class _PrintPen:
    style = _STYLE

    def __init__(self, subject: Subject) -> None:
        self._subject, self._kind = subject, subject.kind

    def words(self, text: str) -> TextBlock:
        return fonts.block(text, _TEXT - 1, _WIDEST_LABEL * (2 if self._kind is Kind.SEQUENCE else 1))

    def name(self, node: Node) -> TextBlock:
        if self.shape(node) is not Shape.TABLE:
            widest = _WIDEST_LABEL * (1.5 if "\n" in node.label else 1)
            return replace(fonts.block(node.label.strip(), _TEXT, widest), underlined=node.is_key)
        # An empty line makes room for each rule: under the name, and between fields and methods.
        name, rows = self._subject.head_and_rows(node)
        methods = next((n for n, row in enumerate(rows) if "(" in row and self._kind is Kind.CLASS), 0)
        sections = ("\n".join(section) for section in ([name], rows[:methods], rows[methods:]) if section)
        block = fonts.block("\n\n".join(sections), _TEXT, 2.5 * _WIDEST_LABEL, centred=False)
        return replace(block, rules=tuple(n for n, line in enumerate(block.lines) if not line))

    def shape(self, node: Node) -> Shape:
        if self._subject.notation.lines(node)[1]:
            return Shape.TABLE
        return Shape.RECTANGLE if node.shape is Shape.TABLE else node.shape

    def fill(self, node: Node) -> str:
        if self._subject.notation.dot(node):
            return BLACK
        return _mixed(node.colour, 255, 0.6) or _FILLS.get(node.shape, WHITE)

    def colour(self, edge: Edge) -> str:
        return _mixed(edge.colour, 0, 0.15) or BLACK


def _mixed(colour: str, grey: int, share: float) -> str:
    """Lighter behind words, and darker for a line."""
    if (name := colour.replace(" ", "").lower()) not in ImageColor.colormap:
        return ""
    return "#" + bytes(round(part + (grey - part) * share) for part in ImageColor.getrgb(name)).hex()


def draw(subject: Subject) -> Scene:
    diagram, pen = subject.diagram, _PrintPen(subject)
    if len(diagram.nodes) > MAX_DRAWN_NODES or len(diagram.edges) > MAX_DRAWN_EDGES:
        raise LimitError(
            "A drawing holds at most {nodes} nodes and {edges} edges. Export a web page or DOT instead.",
            nodes=MAX_DRAWN_NODES,
            edges=MAX_DRAWN_EDGES,
        )
    if not diagram.nodes:
        return []
    if subject.kind is Kind.SEQUENCE:
        return next(Sequence(subject, pen).pages(float("inf")))
    if subject.kind is Kind.ILLUSTRATION and not diagram.edges:
        from diagator.export.drawing.illustration import Illustration  # OpenCV is slow to import

        return Illustration(subject).draw(pen, (800, 800), in_print=True)[0]
    network = network_of(subject, pen, subject.boxes)
    # A graph that was built by ear has no arrangement worth keeping, but for a child's side in a tree.
    has_places = diagram.picture or diagram.texts or diagram.source or subject.kind is Kind.TREE
    keeps_places = has_places and len(diagram.nodes) <= _MOST_KEPT_IN_PLACE and subject.is_arranged
    scene = draw_as_pictured(network, _STYLE) if keeps_places else None
    return scene or draw_anyhow(network, layered.place(network, _STYLE, subject.kind), _STYLE)


def with_caption(subject: Subject, scene: Scene) -> Scene:
    """The title goes above, and all else that the drawing cannot show goes below."""
    extent = bounds(scene)
    widest = max(extent.width, 440)
    words = Group()
    if subject.diagram.title:
        title = fonts.block(subject.title, _TITLE, widest)
        words.writings.append(
            Writing(extent.centre[0] - title.width / 2, extent.top - title.height - _MARGIN, title)
        )
    caption = fonts.block(
        "\n".join([*subject.notes(), *subject.second_groups(), *subject.doubts(), subject.status]),
        _SMALL,
        widest,
        False,
    )
    words.writings.append(
        Writing(extent.centre[0] - caption.width / 2, extent.bottom + 1.5 * _MARGIN, caption)
    )
    return [*scene, words]


def frame(scene: Scene) -> Box:
    return bounds(scene).padded(_MARGIN).rounded()


def node_boxes(scene: Scene) -> dict[str, Box]:
    return {group.node: bounds([group]) for group in scene if group.node}
