"""Gives loose words to the lines beside them, and tells a line's label from those of its ends."""

import re

from diagator.importers.drawing.nodes import Unit
from diagator.importers.drawing.places import ShapeIndex, length_of, line_of, spot
from diagator.importers.drawing.scene import Connector

_COUNT = r"(\d+|[*nNmM])"
_MULTIPLICITY = re.compile(rf"\(?{_COUNT}( ?(\.\.\.?|…|,) ?{_COUNT})?\)?")
PLAINLY_MULTIPLICITY = re.compile(rf"\*|{_COUNT} ?(\.\.\.?|…) ?{_COUNT}")
_REACH = 2  # ems
_LONGEST = 120  # letters; more is prose, unless the line runs through it
_END = 0.3  # of a line's length


def label_lines(lines: list[Connector], words: list[Unit], em: float) -> tuple[set[Unit], set[Connector]]:
    """Nearest first. Gives the words that were taken, and the lines whose label may be another's."""
    index = ShapeIndex([line for line in lines if not line.is_implied], line_of)
    pairs = []
    for unit in words:
        centre = spot(unit.box.centre)
        reach = 0 if len(unit.label) > _LONGEST else _REACH * em if unit.is_words else em / 2
        for line in index.near(unit.area, reach + em * bool(reach)):
            path = index.geometry[line]
            gap = max(path.distance(unit.area) - line.width / 2, 0)
            if gap <= reach and (
                unit.is_words or unit.box.height < 2.2 * em or path.distance(centre) < unit.box.height / 2
            ):
                share = path.project(centre, normalized=True) if path.length else 0.5
                off_end = em * (share in (0, 1) and not _MULTIPLICITY.fullmatch(unit.label))
                pairs.append((gap + path.distance(centre) / 4 + off_end, unit, line, share, gap))
    pairs.sort(key=lambda pair: pair[0])
    nearest = {unit: (line, _place(share, unit.label)) for _, unit, line, share, _ in reversed(pairs)}
    counted = {(line, 2 - place) for line, place in nearest.values() if place != 1}  # they come in pairs
    pairs.sort(key=lambda pair: pair[0] - em * ((pair[2], _place(pair[3], pair[1].label)) in counted))
    taken: dict[Unit, tuple[float, Connector]] = {}
    for is_first_round in (True, False):  # a line that has its label leaves the next to its neighbour
        for cost, unit, line, share, gap in pairs:
            is_room = all(_place(share, unit.label) != _place(*label) for label in line.labels)
            if unit not in taken and (is_room if is_first_round else gap < 0.6 * em):
                line.labels = (*line.labels, (share, unit.label))
                taken[unit] = cost, line
    unsure = {
        taken[unit][1]
        for cost, unit, line, _, _ in pairs
        if unit in taken and not line.labels and cost < 1.25 * taken[unit][0] and length_of(line.path) > em
    }
    return set(taken), unsure


def _place(share: float, text: str) -> int:
    return 1 if not _MULTIPLICITY.fullmatch(text) else 0 if share < _END else 2 if share > 1 - _END else 1


def counts_ends(lines: list[Connector]) -> bool:
    """Whether the drawing writes multiplicities, so that a lone "1" near an end is one too."""
    texts = (text for line in lines for _, text in line.labels)
    return any(map(PLAINLY_MULTIPLICITY.fullmatch, texts)) or any(
        tip.mark for line in lines for tip in line.tips
    )


def sorted_labels(line: Connector, has_counts: bool) -> tuple[str, str, str]:
    """What is written at its start, along it, and at its end."""
    labels = sorted(line.labels, key=lambda label: label[0])
    is_labelled_at_both = bool(labels) and labels[0][0] < _END / 2 and labels[-1][0] > 1 - _END / 2
    places: tuple[list[str], ...] = [], [], []
    for share, text in labels:
        place = _place(share, text) if has_counts or len(labels) > 1 else 1
        if is_labelled_at_both or (has_counts and len(labels) > 1):  # a role's name, too
            place = 0 if share < _END / 2 else 2 if share > 1 - _END / 2 else place
        places[place].append(text)
    return " ".join(places[0]), "\n".join(places[1]), " ".join(places[2])
