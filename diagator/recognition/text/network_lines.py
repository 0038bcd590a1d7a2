"""Lines of text from the symbol network's text map."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from diagator.recognition.paths import Points
from diagator.recognition.symbols.channels import MARGIN, OFFSET_UNIT, WORKING_EM, Half, Quarter, TextUse
from diagator.recognition.symbols.network import Floats, Maps, at, sigmoid, softmax
from diagator.recognition.symbols.regions import Region, regions_of
from diagator.recognition.text.strips import Line

TEXT_THRESHOLD = 0.4
CORE, DIP = 0.6, 0.8
THICKEST_EMS = 1.0  # of one row in the map
SURELY_UPRIGHT = 2.5  # log odds; a 3 looks like a turned w, and is far more common
SHORTEST_ARC_EMS, LEAST_SAG_EMS = 4, 0.3
WORD_GAP_EMS = 0.55  # pieces of one row that are closer are one line


@dataclass(frozen=True, eq=False)
class SeenLine:
    """A line of text in working pixels, with what the network thinks it is for."""

    line: Line
    uses: Floats = field(repr=False)  # the chance of each TextUse
    names: Points  # the point that it is a label of
    certainty: float
    continues: float = 0.0  # the chance that it goes on from a row above

    @property
    def use(self) -> TextUse:
        return TextUse(int(self.uses.argmax()))


def line_in_picture(line: Line, maps: Maps) -> Line:
    x, y = line.centre
    return replace(line, centre=(x - MARGIN, y - MARGIN)).scaled(1 / maps.scale)


def working_line(line: Line, maps: Maps) -> Line:
    x, y = line.scaled(maps.scale).centre
    return replace(line.scaled(maps.scale), centre=(x + MARGIN, y + MARGIN))


def seen_line(line: Line, maps: Maps) -> SeenLine:
    along = np.linspace(-0.4, 0.4, int(line.length / 4) + 2) * line.length
    points = np.stack(line.places(along, np.zeros(1)), axis=1)
    said = at(maps.quarter, points, 4)
    names = line.centre + OFFSET_UNIT * said[Quarter.OFFSET].mean(axis=1)
    certainty = float(at(maps.half[Half.TEXT], points, 2).mean())
    return SeenLine(
        line,
        softmax(said[Quarter.USE]).mean(axis=1),
        names,
        certainty,
        float(sigmoid(said[Quarter.CONTINUES]).mean()),
    )


def locate(maps: Maps, threshold: float = TEXT_THRESHOLD) -> list[Line]:
    regions = (region for region in regions_of(maps.half[Half.TEXT], threshold) if len(region.points) > 3)
    pieces = [piece for region in regions for piece in _rows_in(region, maps)]
    rows: list[tuple[Line, Points]] = []
    for line, points in sorted(pieces, key=lambda piece: piece[1][:, 0].min()):
        for index, (earlier, its_points) in enumerate(rows):
            if _continues(earlier, line, maps):
                points = np.concatenate([its_points, points])
                rows[index] = _line_through(points, maps), points
                break
        else:
            rows.append((line, points))
    lines = [_with_faint_sign(part, maps) for line, points in rows for part in _parted(line, points, maps)]
    if 2 * sum(not line.angle for line in lines) > len(lines):
        lines = [_level_in_node(line, maps) for line in lines]
    usual = usual_em(lines) if lines else WORKING_EM
    # A lone letter does not show its size: a small z is a capital Z of smaller text.
    return [
        replace(line, em=usual) if line.length < line.em and 0.7 < line.em / usual < 1.3 else line
        for line in lines
    ]


def _level_in_node(line: Line, maps: Maps) -> Line:
    """On a level page, a slight tilt of a node's words comes from an exponent or an index."""
    is_tilted = line.angle and line.is_nearly_level
    return replace(line, angle=0.0) if is_tilted and seen_line(line, maps).use == TextUse.NODE else line


def _rows_in(region: Region, maps: Maps) -> list[tuple[Line, Points]]:
    """Rows that touch in the map, as slanted ones often do, are apart where it is surer."""
    line = _line_through(region.points, maps)
    if line.length > 2 * line.em and 4 * len(region.points) > THICKEST_EMS * line.em * line.length:
        left, top, right, bottom = map(int, region.box.scaled(0.5))
        own = np.zeros((bottom - top, right - left), np.float32)
        own[*((region.points // 2).astype(int) - [left, top]).T[::-1]] = region.weights
        cores = [core.points + region.box[:2] for core in regions_of(own, CORE) if len(core.points) > 3]
        if len(cores) > 1:
            return [(_line_through(core, maps), core) for core in cores]
    return [(line, region.points)]


def _parted(line: Line, points: Points, maps: Maps) -> list[Line]:
    """Two labels can stand so close that they look like one line, with a faint stretch where they meet."""
    if line.angle or line.bend or line.length < 1.5 * line.em:
        return [line]
    xs = line.centre[0] + np.arange(0.4 * line.em - line.length / 2, line.length / 2 - 0.4 * line.em)
    along = np.stack([xs, np.full(len(xs), line.centre[1])], axis=1)
    text = at(maps.half[Half.TEXT], along, 2)
    seen = seen_line(line, maps)
    faint = (text < DIP) | (seen.use == TextUse.CAPTION)  # captions crowd, and are joined again later
    if not faint.any() or seen.use == TextUse.NODE:
        return [line]
    crossed = at(maps.line, along) > 0.6
    # A connector that the label names runs through one label, not between two.
    between = crossed & (np.abs(xs - seen.names[0]) > 0.45 * line.em) & (crossed.mean() < 0.5)
    gaps = faint & (between if seen.use == TextUse.EDGE else _is_blank(line, along, maps))
    if not gaps.any():
        return [line]
    cut = xs[gaps][text[gaps].argmin()]
    sides = points[points[:, 0] < cut - 1.5], points[points[:, 0] > cut + 1.5]
    if min(map(len, sides)) <= 3:
        return [line]
    return [part for side in sides for part in _parted(_line_through(side, maps), side, maps)]


def _with_faint_sign(line: Line, maps: Maps) -> Line:
    """A minus sign or a bullet before a node's words has so little ink that the map is faint there."""
    if line.angle or line.bend:
        return line
    (x, y), steps = line.centre, np.arange(1, line.em)
    before = np.stack([x - line.length / 2 - steps, np.full(len(steps), y)], axis=1)
    said = np.max([at(maps.half[Half.TEXT], before + [0, down], 2) for down in (0, 2)], axis=0)
    further = int(np.logical_and.accumulate(said > TEXT_THRESHOLD / 2).sum())
    if further < line.em / 3 or seen_line(line, maps).use != TextUse.NODE:
        return line
    return replace(line, centre=(x - further / 2, y), length=line.length + further)


def _is_blank(line: Line, along: Points, maps: Maps) -> NDArray[np.bool_]:
    """For each point, whether it lies in a space that is wider than one between words."""
    downs = np.linspace(-0.36, 0.28, 7) * line.em  # from the bar of a T to the foot of an L
    column = np.min([at(maps.grey, along + [0, down]) for down in downs], axis=0)
    inked = column < column.max() - np.ptp(column) / 4
    width = min(round(WORD_GAP_EMS * line.em), len(inked))
    return np.asarray(np.convolve(~inked, np.ones(width), "same") == width)


def _ends(line: Line) -> Points:
    return np.stack(line.places(np.array([-0.5, 0.5]) * line.length, np.zeros(1)), axis=1)


def _continues(left: Line, right: Line, maps: Maps) -> bool:
    if abs(left.centre[0] - right.centre[0]) > (left.length + right.length) / 2 + left.em:
        return False
    if left.bend or right.bend or max(abs(left.angle), abs(right.angle)) > 0.2:
        gap = np.linalg.norm(_ends(left)[:, None] - _ends(right), axis=2).min()
        end_to_end = math.dist(left.centre, right.centre) > 0.42 * (left.length + right.length)
        return bool(end_to_end and gap < 1.3 * WORD_GAP_EMS * left.em)
    if abs(left.centre[1] - right.centre[1]) > 0.3 * left.em:
        return False
    is_close = right.centre[0] - left.centre[0] - (left.length + right.length) / 2 < WORD_GAP_EMS * left.em
    return is_close and seen_line(left, maps).use != TextUse.CAPTION  # captions crowd


def _line_through(points: Points, maps: Maps) -> Line:
    said, weights = (
        at(maps.quarter[Quarter.SIZE : Quarter.UPRIGHT + 1], points, 4),
        at(maps.half[Half.TEXT], points, 2),
    )
    em = WORKING_EM * math.exp(said[0].mean())
    middle = np.average(points, axis=0, weights=weights)
    x, y = (points - middle).T
    angle = 0.5 * math.atan2(2 * (weights * x * y).sum(), (weights * (x * x - y * y)).sum())
    reach = np.ptp(x * math.cos(angle) + y * math.sin(angle))
    if reach < 1.6 * em:  # too short to show its own direction
        angle = -math.pi / 2 if said[1].mean() > SURELY_UPRIGHT else 0.0
    elif abs(math.sin(angle)) * reach < 2.5:
        angle = 0.0
    elif abs(math.cos(angle)) * reach < 2.5:
        angle = -math.pi / 2
    direction = np.array([math.cos(angle), math.sin(angle)])
    along = (points - middle) @ direction
    centre = middle + direction * (along.min() + along.max()) / 2
    straight = Line((float(centre[0]), float(centre[1])), float(np.ptp(along)) + 2, em, angle)
    return _on_arc(straight, points) if straight.length > SHORTEST_ARC_EMS * em else straight


def _on_arc(chord: Line, points: Points) -> Line:
    """The line bent to the circle through its points, where they plainly lie on one."""
    cos, sin = math.cos(chord.angle), math.sin(chord.angle)
    along, below = ((points - chord.centre) @ [[cos, -sin], [sin, cos]]).T
    # On a circle, along² + below² is linear in both; solving for `below` stays stable when it is nearly flat.
    terms = np.stack([along**2 + below**2, along, np.ones(len(along))], axis=1)
    (half_bend, tilt, drop), *_ = np.linalg.lstsq(terms, below)
    scatter = np.std(below - terms @ [half_bend, tilt, drop])
    if abs(half_bend) * chord.length**2 / 4 < LEAST_SAG_EMS * chord.em or scatter > LEAST_SAG_EMS * chord.em:
        return chord
    length = math.asin(min(abs(half_bend) * chord.length, 1)) / abs(half_bend)
    x, y = chord.centre
    return Line(
        (x - sin * drop, y + cos * drop), length, chord.em, chord.angle + math.atan(tilt), 2 * half_bend
    )


def usual_em(lines: list[Line]) -> float:
    """The median by letters, or less where much of the text is far smaller."""
    ems = np.repeat([line.em for line in lines], [min(round(line.length / line.em) + 1, 8) for line in lines])
    return float(min(np.median(ems), 1.15 * np.percentile(ems, 25)))
