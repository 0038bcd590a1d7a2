"""A labelled illustration: its outlines, a dot on each part, and the part's name close by."""

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from diagator.export.drawing.arranged import Room
from diagator.export.drawing.parts import Pen
from diagator.export.drawing.scene import BLACK, Group, PenStroke, Scene, TextBlock, Writing, disc, polyline
from diagator.export.drawing.silhouette import trace
from diagator.export.subject import Subject
from diagator.model.geometry import Box

_PENCIL = "#808080"  # so that leader lines stand out from the drawing
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
_DISTANCES = (0, 1.2, 2, 3, 4.5, 6, 8, 10, 13, 16, 20)  # in arrowheads, from the dot to the words


class Illustration:
    def __init__(self, subject: Subject) -> None:
        self._nodes = subject.nodes
        self._outer, self._inner = trace(subject.diagram)
        self._points = [complex(*(node.point or subject.boxes[node.id].centre)) for node in self._nodes]
        self.extent = Box(*shapely.total_bounds([*self._outer, *(disc(point, 1) for point in self._points)]))

    def draw(self, pen: Pen, room: Room, in_print: bool = False) -> tuple[Scene, bool]:
        """The drawing, and whether every name found a clear place.

        A finger wants each name close by. The eye wants them round the drawing, as a book has them.
        """
        style, extent = pen.style, self.extent
        radius, margin = (
            (0.25 if in_print else 0.4) * style.head_width,
            (6 if in_print else 2) * style.shapes_apart,
        )
        scale = min((room[0] - 2 * margin) / extent.width, (room[1] - 2 * margin) / extent.height)
        shift = complex(*room) / 2 - complex(*extent.centre) * scale

        def moved(shape: shapely.Polygon) -> BaseGeometry:
            return affinity.affine_transform(shape.exterior, [scale, 0, 0, scale, shift.real, shift.imag])

        ink = _PENCIL if in_print else BLACK
        strokes = [PenStroke(moved(shape), style.line_width, colour=ink) for shape in self._outer]
        for shape in self._inner:
            drawn = shapely.union_all([stroke.shape for stroke in strokes]).buffer(0.8 * style.shapes_apart)
            strokes.append(
                PenStroke(
                    _long_pieces(moved(shape).difference(drawn), 4 * style.head_length),
                    style.outline_width,
                    colour=ink,
                )
            )
        outlines = shapely.union_all([stroke.shape for stroke in strokes])
        if in_print:
            outlines = outlines.envelope.buffer(style.shapes_apart)
        points = [point * scale + shift for point in self._points]
        groups = [
            Group([PenStroke(disc(point, radius), 0, BLACK)], node=n.id)
            for n, point in zip(self._nodes, points, strict=True)
        ]
        is_clear = True
        # The most crowded choose first.
        for number in sorted(
            range(len(points)), key=lambda n: sum(sorted(abs(points[n] - p) for p in points)[:4])
        ):
            name = pen.name(self._nodes[number])
            writing, leader, fits = _name(name, points[number], groups[number], groups, outlines, pen, room)
            groups[number].writings.append(writing)
            if leader.length > 2 * radius:
                groups[number].strokes.append(
                    PenStroke(leader, (1 if in_print else 0.6) * style.outline_width)
                )
            is_clear &= fits
        gaps = [w.area.buffer(style.clearance + style.line_width) for group in groups for w in group.writings]
        cleared = shapely.union_all(
            [*gaps, *(disc(point, radius + 0.7 * style.clearance) for point in points)]
        )
        strokes = [
            s._replace(shape=_long_pieces(s.shape.difference(cleared), style.head_length)) for s in strokes
        ]
        return [Group(strokes), *groups], is_clear


def _long_pieces(lines: BaseGeometry, least: float) -> shapely.MultiLineString:
    """A stub would feel like a dot."""
    pieces = shapely.get_parts(shapely.line_merge(lines))
    return shapely.MultiLineString([piece for piece in pieces if piece.length >= least])


def _name(
    block: TextBlock, point: complex, own: Group, groups: Scene, outlines: BaseGeometry, pen: Pen, room: Room
) -> tuple[Writing, shapely.LineString, bool]:
    """The nearest place that hides little, and the line that leads to it."""
    style = pen.style
    ways = np.tile(_DIRECTIONS, len(_DISTANCES))
    lengths = np.repeat(_DISTANCES, len(_DIRECTIONS)) * style.head_length + 0.4 * style.head_width
    half = complex(block.width, block.height) / 2
    with np.errstate(divide="ignore"):
        padded = half + (1 + 1j) * (style.clearance + 0.1)
        to_middle = np.minimum(padded.real / abs(ways.real), padded.imag / abs(ways.imag))
    ends, centres = point + ways * lengths, point + ways * (lengths + to_middle)
    low, high = centres - half, centres + half
    areas = shapely.box(low.real, low.imag, high.real, high.imag)
    leaders = shapely.linestrings([[(point.real, point.imag), (end.real, end.imag)] for end in ends])
    others = [group for group in groups if group is not own]
    words = shapely.STRtree([writing.area for group in others for writing in group.writings])
    marks = shapely.STRtree([stroke.shape for group in others for stroke in group.strokes])
    faults = ((low.real < 0) | (low.imag < 0) | (high.real > room[0]) | (high.imag > room[1])).astype(float)
    np.add.at(faults, words.query(areas, "dwithin", 2 * style.clearance)[0], 1)
    np.add.at(faults, marks.query(areas, "dwithin", 1.8 * style.clearance)[0], 1)
    np.add.at(faults, words.query(leaders, "dwithin", 1.5 * style.clearance)[0], 1)
    costs = lengths.copy()
    np.add.at(costs, marks.query(leaders, "dwithin", style.clearance / 2)[0], 20 * style.head_length)
    costs += (
        (20 if outlines.area else 5)
        * style.head_length
        * shapely.dwithin(outlines, areas, style.clearance + style.line_width)
    )
    chosen = int(np.argmin(1e6 * faults + costs))
    return (
        Writing.around(complex(centres[chosen]), block),
        polyline(point, complex(ends[chosen])),
        not faults[chosen],
    )
