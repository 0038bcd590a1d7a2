"""Finds the picture of an old graph on its PDF's page, where the figure is cut out otherwise now."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

import cv2
import numpy as np

from diagator.batch.likeness import INK, grey_of, has_same_ink
from diagator.batch.names import UniqueNames
from diagator.editing.picture import placed
from diagator.importers import pdf
from diagator.importers.items import Item
from diagator.importers.pictures import decode, encode
from diagator.model.checking import unchecked
from diagator.model.diagram import Diagram, DoubtedPlace, Unexplained
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

_LEAST_COVERED = 0.7  # of the figure's ink, which the old picture must show
_SPECK = 12  # pixels of ink
_SEARCH_SCALE = 2.5  # pixels to a point, as version 0.1 drew most figures
_SEARCH_PIXELS = 1e6
_SCALE_ERRORS = (1, 0.999, 1.001, 0.998, 1.002)
_SLACK = 6  # pixels by which the first estimate of a place may be out


@dataclass(frozen=True)
class Sighting:
    """Where a graph's picture lies, unchanged, on a page."""

    diagram: Diagram
    scale: float  # pixels to a point
    place: Box  # in pixels of the whole page at that scale

    def nodes_in(self, item: Item) -> int:
        figure = _box_of(item, self.scale).shifted(-self.place.left, -self.place.top)
        return sum(bool(node.box and figure.holds(node.box.centre)) for node in self.diagram.nodes)

    def place_at(self, scale: float) -> Box:
        return self.place.scaled(scale / self.scale).rounded()

    def is_beside(self, other: "Sighting") -> bool:
        """And not another graph of the same part."""
        place = other.place_at(self.scale)
        return 2 * self.place.overlap(place) < min(self.place.area, place.area)


def graph_for(item: Item, sightings: list[Sighting]) -> Diagram | None:
    """One graph from those of its parts, or None where their pictures show too little of the figure.

    Where they cut something off, the picture grows, and what no one has seen yet is a doubt. So is each cut.
    """
    scale = sightings[0].scale
    boxes = [_box_of(item, scale), *(sighting.place_at(scale) for sighting in sightings)]
    whole = Box.around(boxes)
    pixels = _drawn(item, scale, whole)
    figure, *places = (box.shifted(-whole.left, -whole.top) for box in boxes)
    ink = np.zeros(pixels.shape[:2], np.uint8)
    ink[_area(figure)] = grey_of(pixels)[_area(figure)] < INK
    all_ink = ink.sum()
    for place in places:
        ink[_area(place)] = 0
    if ink.sum() > max(_SPECK, (1 - _LEAST_COVERED) * all_ink):
        return None
    doubts = [DoubtedPlace(Unexplained.LOOSE_LINE, _between(*pair)) for pair in pairwise(sorted(places))]
    if ink.sum() > _SPECK:
        left, top, width, height = cv2.boundingRect(ink)
        doubts.append(DoubtedPlace(Unexplained.INK, Box(left, top, left + width, top + height)))
    if not doubts:
        return sightings[0].diagram
    parts = (
        placed(unchecked(sighting.diagram), place.left, place.top, scale / sighting.scale)
        for sighting, place in zip(sightings, places, strict=True)
    )
    joined = reduce(_joined, parts)
    return replace(joined, picture=encode(pixels), doubts=(*joined.doubts, *doubts))


def _joined(first: Diagram, second: Diagram) -> Diagram:
    """Only the fields that version 1 had."""
    names = UniqueNames(first.by_id)
    new = {node.id: names.claim(node.id) for node in second.nodes}
    nodes = (replace(n, id=new[n.id], members=tuple(new[each] for each in n.members)) for n in second.nodes)
    edges = (replace(e, source=new[e.source], target=new[e.target]) for e in second.edges)
    return replace(
        first,
        nodes=(*first.nodes, *nodes),
        edges=(*first.edges, *edges),
        start=first.start or new.get(second.start or ""),
        description=" ".join(filter(None, (first.description, second.description))),
        texts=first.texts + second.texts,
        notes=first.notes + second.notes,
        doubts=first.doubts + second.doubts,
    )


def _between(one: Box, other: Box) -> Box:
    left, right = sorted((max(one.left, other.left), min(one.right, other.right)))
    top, bottom = sorted((max(one.top, other.top), min(one.bottom, other.bottom)))
    return Box(left, top, right, bottom)


def _box_of(item: Item, scale: float) -> Box:
    return pdf.place_of(item).scaled(scale).rounded()


def sighting_of(diagram: Diagram, item: Item) -> Sighting | None:
    """On the page of this figure."""
    saved = grey_of(decode(diagram.picture or b""))
    estimate = _estimate(saved, item)
    if estimate is None:
        return None
    rough_scale, (x, y) = estimate
    height, width = saved.shape
    usual = [_SEARCH_SCALE] if abs(rough_scale / _SEARCH_SCALE - 1) < 0.01 else []
    for scale in usual + [rough_scale * error for error in _SCALE_ERRORS]:
        left, top = round(x * scale - width / 2) - _SLACK, round(y * scale - height / 2) - _SLACK
        near = grey_of(
            _drawn(item, scale, Box(left, top, left + width + 2 * _SLACK, top + height + 2 * _SLACK))
        )
        across, down = cv2.minMaxLoc(cv2.matchTemplate(near, saved, cv2.TM_SQDIFF))[2]
        place = Box(across, down, across + width, down + height)
        if has_same_ink(saved, near[_area(place)]):
            return Sighting(diagram, scale, place.shifted(left, top))
    return None


def _estimate(saved: Pixels, item: Item) -> tuple[float, tuple[float, float]] | None:
    """The picture's scale and its centre in points, from the features that it shares with the figure."""
    box = _box_of(item, _SEARCH_SCALE)
    old_points, old_features = _features(saved)
    new_points, new_features = _features(grey_of(_drawn(item, _SEARCH_SCALE, box)))
    if min(len(old_points), len(new_points)) < 4:
        return None
    matches = cv2.BFMatcher(crossCheck=True).match(old_features, new_features)
    if len(matches) < 4:
        return None
    matrix, _ = cv2.estimateAffinePartial2D(
        old_points[[match.queryIdx for match in matches]],
        new_points[[match.trainIdx for match in matches]],
        ransacReprojThreshold=1.5,
    )
    if matrix is None or not 0.25 < matrix[0, 0] < 4:
        return None
    x, y = matrix @ (saved.shape[1] / 2, saved.shape[0] / 2, 1) + box[:2]
    return _SEARCH_SCALE / float(matrix[0, 0]), (x / _SEARCH_SCALE, y / _SEARCH_SCALE)


def _features(grey: Pixels) -> tuple[np.ndarray, np.ndarray]:
    shrink = min(1, (_SEARCH_PIXELS / grey.size) ** 0.5)
    small = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    points, features = cv2.SIFT.create(2000).detectAndCompute(small, None)
    return np.array([point.pt for point in points], np.float32) / shrink, features


def _drawn(item: Item, scale: float, pixels: Box) -> Pixels:
    return pdf.render_part(item.path, item.locator.page, pixels.scaled(1 / scale), scale)


def _area(box: Box) -> tuple[slice, slice]:
    return slice(int(box.top), int(box.bottom)), slice(int(box.left), int(box.right))
