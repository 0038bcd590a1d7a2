"""The graph, drawn over its picture. Only what an edit changed is drawn anew."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
    QGraphicsTextItem,
)

from diagator.editing import sequences
from diagator.editing.erasing import erased_places
from diagator.editing.items import line_of
from diagator.model.colours import COLOUR_NAMES
from diagator.model.diagram import (
    Diagram,
    DoubtedPlace,
    Edge,
    Kind,
    LineStyle,
    Mark,
    Node,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box, Point
from diagator_ui.drawing import marks, tips
from diagator_ui.drawing.outlines import along, distance_to, middle_of, outline, polyline
from diagator_ui.drawing.tag_places import GridCell, TagPlaces, beside, round_box
from diagator_ui.drawing.zoom_view import rect_of


@dataclass(frozen=True)
class Erased:
    """A place of deleted words, which is painted over when the graph is saved."""

    box: Box


@dataclass(frozen=True)
class Lifeline:
    line: tuple[Point, Point]


@dataclass(frozen=True)
class FragmentFrame:
    """Round the messages of a fragment."""

    box: Box
    words: str


Overlaid = Node | Edge | Text | DoubtedPlace | Erased | Lifeline | FragmentFrame

_USUAL_TEXT_HEIGHT = 16
_LETTER_WIDTH = 0.35  # of a line's height, in narrow type
_BLANK_PAGE = Box(0, 0, 800, 560)
_FONT_PIXELS = 24  # text is set at this size and scaled, since hinting would distort a smaller one
_LONGEST_TAG = 44  # letters
_MOST_REMOVED = 100  # one by one; each removal searches the whole scene, so more are drawn afresh
_GROUPS, _HALO, _NODES, _EDGES, _TAGS, _HEADS = range(1, 7)
_TAG_HEIGHT = 0.75  # of the picture's text, as is the next
_TAG_GAP = 0.2
_FAINT = 0.3  # the opacity of a tag that has no place but on an arrow


class Overlay:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._drawn: dict[Overlaid, list[QGraphicsItem]] = {}
        self._page = QGraphicsRectItem()
        self._picture: Box | None = None
        self._pixmap = QPixmap()
        self._halo = QGraphicsPathItem()
        self._lines: dict[str, list[Box]] = {}
        self._shows_tags = True
        self.text_height: float = _USUAL_TEXT_HEIGHT
        self._tag_places = TagPlaces(QImage(), self.text_height)
        self._guarded: set[tuple[Point, ...]] = set()
        self._tag_cells: dict[Overlaid, set[GridCell]] = {}
        self.badges: list[QPointF] = []

    def start(self, diagram: Diagram) -> None:
        self._lines = {}
        for text in diagram.texts:
            self._lines.setdefault(text.text, []).extend(filter(None, [text.box]))
        image = picture_of(diagram)
        self._pixmap = pixmap = QPixmap.fromImage(image)
        self._picture = None if pixmap.isNull() else Box(0, 0, pixmap.width(), pixmap.height())
        self._clear()
        heights = [_line_height(text.text, text.box) for text in diagram.texts if text.box]
        heights = heights or [node.box.height / 3 for node in diagram.nodes if node.box and self._picture]
        self.text_height = max(statistics.median(heights or [_USUAL_TEXT_HEIGHT]), 8)
        self._tag_places, self._guarded = TagPlaces(image, self.text_height), set()
        self.show(diagram)
        self.fit_page(diagram)

    def _clear(self) -> None:
        self._drawn, self._tag_cells, page = {}, {}, self._page.rect()
        self._scene.clear()
        self._page = self._scene.addRect(page, QPen(Qt.PenStyle.NoPen), QColor("white"))
        self._halo = self._add(QPainterPath(), _pen(marks.faded(marks.SELECTED, 0.7), 12), None, _HALO)
        if self._picture:
            picture = self._scene.addPixmap(self._pixmap)
            picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            picture.setOpacity(0.8)
            picture.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def fit_page(self, diagram: Diagram) -> None:
        boxes = [node.box for node in diagram.nodes if node.box]
        if not self._picture:
            points = [point for edge in diagram.edges for point in line_of(diagram, edge)]
            points += filter(None, (node.point for node in diagram.nodes))
            if points:
                across, down = zip(*points, strict=True)
                boxes.append(Box(min(across), min(down), max(across), max(down)))
        page = Box.around([self._picture or Box.around(boxes or [_BLANK_PAGE]).padded(60), *boxes])
        self._page.setRect(rect_of(page.padded(self.text_height)))
        self._scene.setSceneRect(rect_of(page.padded(2 * self.text_height)))

    def highlight(self, path: QPainterPath) -> None:
        self._halo.setPath(path)

    def toggle_tags(self, diagram: Diagram) -> None:
        self._shows_tags = not self._shows_tags
        self.show(Diagram())
        self.show(diagram)

    def show(self, diagram: Diagram) -> None:
        edges = [e if len(e.path) > 1 else replace(e, path=line_of(diagram, e)) for e in diagram.edges]
        parts: list[Overlaid] = [*diagram.nodes, *edges, *diagram.notes, *diagram.doubts]
        if diagram.kind is Kind.SEQUENCE:
            parts += _frames(diagram, edges, self.text_height)
            parts += () if self._picture else _lifelines(diagram, edges)
        wanted = dict.fromkeys([*parts, *map(Erased, erased_places(diagram))])
        if len(self._drawn.keys() - wanted.keys()) > _MOST_REMOVED:
            self._clear()
        for part in self._drawn.keys() - wanted.keys():
            self._remove(part)
        lines = {edge.path for edge in edges}
        for line in self._guarded - lines:
            self._tag_places.release(line)
        taken = {cell for line in lines - self._guarded for cell in self._tag_places.guard(line)}
        self._guarded = lines
        for part in (
            [part for part, cells in self._tag_cells.items() if not taken.isdisjoint(cells)] if taken else ()
        ):
            self._remove(part)
        for part in wanted:
            if part not in self._drawn:
                self._drawn[part] = list(self._draw(part))
        corners = [node.box for node in diagram.nodes if node.doubt and node.box]
        corners += [place.box for place in diagram.doubts]
        self.badges = [QPointF(box.right, box.top) for box in corners]
        self.badges += [QPointF(*middle_of(edge.path)) for edge in edges if edge.doubt and edge.path]

    def _remove(self, part: Overlaid) -> None:
        self._tag_cells.pop(part, None)
        for item in self._drawn.pop(part):
            self._scene.removeItem(item)

    def _draw(self, part: Overlaid) -> Iterator[QGraphicsItem]:
        if isinstance(part, Edge):
            yield from self._draw_edge(part)
        elif isinstance(part, Lifeline):
            yield self._add(polyline(part.line), _pen(marks.NOTE, 1, Qt.PenStyle.DashLine), None, _GROUPS)
        elif part.box is None:
            return
        elif isinstance(part, Node):
            yield from self._draw_node(part, part.box)
        elif isinstance(part, FragmentFrame):
            yield self._add(outline(Shape.RECTANGLE, part.box), _pen(marks.NOTE, 2), None, _GROUPS)
            if self._shows_tags or not self._picture:
                yield self._tag(part, part.words, marks.NOTE, partial(_places_at_frame, part.box))
        elif isinstance(part, Erased):
            place = outline(Shape.RECTANGLE, part.box.padded(2))
            yield self._add(place, _pen(marks.NOTE, 1), marks.faded(QColor("white"), 0.6), _GROUPS)
            hatching = self._add(place, QPen(Qt.PenStyle.NoPen), None, _GROUPS)
            hatching.setBrush(QBrush(marks.NOTE, Qt.BrushStyle.BDiagPattern))
            yield hatching
        else:
            colour = marks.NOTE if isinstance(part, Text) else marks.DOUBT
            pen = _pen(colour, 2, Qt.PenStyle.DotLine)
            is_whole = isinstance(part, DoubtedPlace) and part.doubt is Unexplained.UNREADABLE
            wash = None if is_whole else marks.faded(colour, 0.1)
            yield self._add(outline(Shape.RECTANGLE, part.box), pen, wash, _NODES)
            if isinstance(part, Text) and not self._picture:
                yield self._words(part.text, part.box, at_top=False)

    def _draw_node(self, node: Node, box: Box) -> Iterator[QGraphicsItem]:
        colour = marks.DOUBT if node.doubt else marks.NODE
        pen = (
            _pen(colour, 3, Qt.PenStyle.DashLine) if node.doubt else _pen(colour, 1.5 if node.members else 2)
        )
        fill = marks.faded(colour, 0.03 if node.members else 0.1)
        if node.colour in COLOUR_NAMES and not self._picture:
            fill = marks.faded(QColor(node.colour), 0.3)
        yield self._add(outline(node.shape, box), pen, fill, _GROUPS if node.members else _NODES)
        if node.point:
            leader, dot = polyline([box.edge_towards(node.point), node.point]), QPainterPath()
            dot.addEllipse(QPointF(*node.point), 0.3 * self.text_height, 0.3 * self.text_height)
            yield self._add(leader, _pen(marks.faded(colour, 0.75), 2), None, _EDGES)
            yield self._add(dot, _pen(QColor("white"), 1.5), colour, _HEADS)
        if not self._picture:
            yield self._words(node.label, box, at_top=bool(node.members), underlined=node.is_key)
        elif node.label and self._shows_tags:
            yield self._tag(node, node.label, colour, partial(self._places_at_node, node, box), node.is_key)

    def _draw_edge(self, edge: Edge) -> Iterator[QGraphicsItem]:
        """Like a highlighter's stroke, so that a line of the picture without one stands out.

        Only a dashed line is drawn dashed. A doubted one is wider, and has a badge.
        """
        if not edge.path:
            return
        colour, size = marks.DOUBT if edge.doubt else marks.EDGE, 0.75 * self.text_height
        if edge.colour in COLOUR_NAMES and edge.colour != "white" and not (self._picture or edge.doubt):
            colour = QColor(edge.colour)
        style = Qt.PenStyle.DashLine if edge.line is LineStyle.DASHED else Qt.PenStyle.SolidLine
        width = (4 if self._picture else 2) + bool(edge.doubt)
        pen = _pen(marks.faded(colour, 0.75 if self._picture else 1), width, style)
        yield self._add(polyline(edge.path), pen, None, _EDGES)
        opacity = 0.45 if self._picture else 1  # the picture's own head shows through
        for head in tips.heads_of(edge, size):
            yield self._add(head, _pen(colour, 2), marks.faded(colour, opacity), _HEADS)
        for mark, path in tips.marks_of(edge, size):
            fill = marks.faded(QColor("white"), opacity) if mark in tips.HOLLOW else None
            yield self._add(path, _pen(colour, 2), colour if mark is Mark.FILLED_DIAMOND else fill, _HEADS)
        if self._shows_tags or not self._picture:
            yield from self._tags_of(edge, colour)

    def _tags_of(self, edge: Edge, colour: QColor) -> Iterator[QGraphicsItem]:
        if edge.label:
            middle = middle_of(edge.path)
            yield self._tag(
                edge, edge.label, colour, partial(self._places_at_line, edge.label, edge.path, middle)
            )
        for end, inwards in ((edge.source_end, edge.path), (edge.target_end, edge.path[::-1])):
            if end.label:
                spot = along(inwards, self.text_height)
                places = partial(self._places_at_line, end.label, (inwards[0], spot), spot)
                yield self._tag(edge, end.label, colour, places)

    def _places_at_node(self, node: Node, box: Box, tag: Box) -> Iterator[Box]:
        """Best inside its own outline, where no arrow can be."""
        gap = _TAG_GAP * self.text_height
        if node.members:
            yield tag.shifted(box.centre[0], box.top)
        elif box.height > 2 * self.text_height:
            yield tag.shifted(box.centre[0], box.bottom - gap / 2 - tag.height / 2)
            words_end = box.centre[1] + len(node.label.splitlines()) * self.text_height / 2
            yield tag.shifted(box.centre[0], min(words_end + gap + tag.height / 2, box.bottom))
        yield from round_box(box, tag, gap, middle_last=True)  # where its grips and most arrows are

    def _places_at_line(self, label: str, line: Sequence[Point], spot: Point, tag: Box) -> Iterator[Box]:
        """Round the label's own words in the picture, or else on the spot or beside it."""
        gap = _TAG_GAP * self.text_height
        boxes = self._lines.get(label.rpartition("\n")[2], []) if self._picture else []
        gaps = {box: distance_to(line, box.centre) for box in boxes}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        if nearest and gaps[nearest] <= nearest.width + self.text_height:
            yield from round_box(nearest, tag, gap)
        else:
            yield tag.shifted(*spot)
        yield from beside(spot, tag, 3 * gap)
        yield from round_box(Box(*spot, *spot).padded(2 * gap), tag, gap)

    def _add(self, path: QPainterPath, pen: QPen, fill: QColor | None, depth: int) -> QGraphicsPathItem:
        item = self._scene.addPath(path, pen, QBrush() if fill is None else QBrush(fill))
        item.setZValue(depth)
        return item

    def _tag(
        self,
        owner: Overlaid,
        label: str,
        colour: QColor,
        places: Callable[[Box], Iterator[Box]],
        underlined: bool = False,
    ) -> QGraphicsItem:
        """The words as they were read, small, beside the words in the picture."""
        font, line = _font(underlined), " ".join(label.split())
        line = line if len(line) <= _LONGEST_TAG else f"{line[:_LONGEST_TAG]}…"
        metrics = QFontMetricsF(font)
        width, height = metrics.horizontalAdvance(line), metrics.height()
        pill = QPainterPath()
        pill.addRoundedRect(QRectF(-width / 2 - 8, -height / 2, width + 16, height), 6, 6)
        tag = self._add(pill, QPen(Qt.PenStyle.NoPen), colour.darker(112), _TAGS)
        text = QGraphicsSimpleTextItem(line, tag)
        text.setFont(font)
        text.setBrush(QColor("white"))
        text.setPos(-text.boundingRect().center())
        tag.setScale((_TAG_HEIGHT if self._picture else 1.05) * self.text_height / height)
        size = Box(-width / 2 - 8, -height / 2, width / 2 + 8, height / 2).scaled(tag.scale())
        place = self._tag_places.best(places(size))
        tag.setPos(*place.centre)
        tag.setOpacity(_FAINT if self._tag_places.hides_an_arrow(place) else 1)
        self._tag_cells.setdefault(owner, set()).update(self._tag_places.cells_of(place))
        return tag

    def _words(self, label: str, box: Box, at_top: bool, underlined: bool = False) -> QGraphicsItem:
        """Inside the shape, where there is no picture to show them."""
        scale = 0.9 * self.text_height / _FONT_PIXELS
        text = QGraphicsTextItem()
        text.setFont(_font(underlined))
        text.setDefaultTextColor(QColor("#1a1d23"))
        option = text.document().defaultTextOption()
        option.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        text.document().setDefaultTextOption(option)
        text.setPlainText(label)
        width = max(box.width, 4 * self.text_height)
        text.setTextWidth(width / scale)
        text.setScale(scale)
        top = box.top if at_top else box.centre[1] - text.boundingRect().height() * scale / 2
        text.setPos(box.centre[0] - width / 2, top)
        text.setZValue(_TAGS)
        self._scene.addItem(text)
        return text


def _line_height(words: str, box: Box) -> float:
    """A document gives one box for a whole paragraph, so the room of each letter is asked too."""
    return min(box.height, 2 * box.width, math.sqrt(box.area / max(len(words), 1) / _LETTER_WIDTH))


def _frames(diagram: Diagram, edges: Sequence[Edge], margin: float) -> Iterator[FragmentFrame]:
    order = sequences.in_time(diagram)
    for fragment, span in zip(diagram.fragments, sequences.spans(diagram), strict=True):
        if points := [Box(*point, *point) for place in span for point in edges[order[place]].path]:
            box = Box.around(points).padded(margin)  # with more room on top, for the first message's words
            yield FragmentFrame(
                box._replace(top=box.top - 0.6 * margin), f"{fragment.operator} {fragment.guard}"
            )


def _places_at_frame(box: Box, tag: Box) -> Iterator[Box]:
    yield tag.shifted(box.right + tag.width / 2, box.top + tag.height / 2)
    yield tag.shifted(box.left - tag.width / 2, box.top + tag.height / 2)
    yield from round_box(box, tag, 0)


def _lifelines(diagram: Diagram, edges: Sequence[Edge]) -> Iterator[Lifeline]:
    heads = [node.box for node in diagram.nodes if node.box and not node.members]
    bottom = max([*(box.bottom for box in heads), *(y for edge in edges for _, y in edge.path)], default=0)
    return (Lifeline(((box.centre[0], box.bottom), (box.centre[0], bottom + 20))) for box in heads)


def picture_of(diagram: Diagram) -> QImage:
    """Null where it has none."""
    QImageReader.setAllocationLimit(512)  # megabytes, for the largest picture that we accept
    return QImage.fromData(diagram.picture or b"")


def drawn(diagram: Diagram, longest_side: int) -> QImage:
    """A picture for a graph that has none."""
    scene = QGraphicsScene()
    Overlay(scene).start(replace(diagram, picture=None))
    area = scene.sceneRect()
    scale = min(longest_side / max(area.width(), area.height()), 2)
    image = QImage((area.size() * scale).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter)
    return image


def _font(underlined: bool) -> QFont:
    font = QFont()
    font.setUnderline(underlined)
    font.setPixelSize(_FONT_PIXELS)
    return font


def _pen(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    width *= QGuiApplication.primaryScreen().devicePixelRatio()  # a cosmetic pen counts real pixels
    pen = QPen(colour, width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen
