"""Gathers the visible glyphs of a page into lines."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from diagator.importers.pdf.glyphs import Glyphs, shown
from diagator.importers.pdf.neighbours import groups, touching
from diagator.importers.pdf.page import PageObject, PdfPage, common
from diagator.importers.pdf.spelling import along_and_across, spelled
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels

WORD_GAP = 1.0  # in ems; a wider gap parts two labels
MOST_RETESTS = 200

_CAPTION_SIGN = re.compile(r"\d|[A-Z][.:]|Fig|FIG|Table|TABLE|แสดง")


@dataclass(frozen=True, eq=False)
class TextLine:
    box: Box  # round its ink
    size: float  # of its type, in points
    angle: float = 0.0  # radians clockwise
    glyphs: Glyphs | None = field(default=None, repr=False)  # none in a scan

    @cached_property
    def text(self) -> str:
        """Empty where the text layer is missing or scrambled."""
        return "" if self.glyphs is None else spelled(self.glyphs)

    @property
    def may_be_caption(self) -> bool:
        """A quick look at how its layer begins, which saves spelling out the prose."""
        if self.glyphs is None:
            return False
        codes = self.glyphs["code"][np.argsort(self.glyphs["origin"][:, 0], kind="stable")[:30]]
        return bool(_CAPTION_SIGN.search("".join(map(chr, codes.clip(0, 0xFFFF).tolist()))))

    @property
    def turn(self) -> int:
        """The quarters clockwise that would make it level."""
        return round(-self.angle / (math.pi / 2)) % 4

    @property
    def ems(self) -> float:
        """Its length."""
        return (self.box.height if self.turn % 2 else self.box.width) / self.size


def visible_lines(
    page: PdfPage, lettering: list[PageObject], glyphs: Glyphs, unlettered: Pixels, scale: float
) -> list[TextLine]:
    """`unlettered` is the page in grey, drawn at `scale` without its lettering."""
    if not len(glyphs):
        return []
    change = cv2.absdiff(page.render(page.box, scale, grey=True), unlettered)
    glyphs["seen"] = shown(glyphs["box"] * scale, np.asarray(change, np.uint8))
    runs = _runs(glyphs)
    if piled := _piled(runs):
        _retest(piled, page, lettering, unlettered, scale)
        runs = _runs(glyphs)
    reaches = [run.box.padded(WORD_GAP * run.size / 2) for run in runs]
    pairs = (pair for pair in touching(reaches) if _in_line(runs[pair[0]], runs[pair[1]]))
    return [_joined([runs[index] for index in group]) for group in groups(len(runs), pairs)]


def _line_of(glyphs: Glyphs) -> TextLine:
    boxes = glyphs["box"]
    box = Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
    return TextLine(box, float(glyphs["size"].max()), float(glyphs["angle"][0]), glyphs)


def _joined(runs: list[TextLine]) -> TextLine:
    if len(runs) == 1:
        return runs[0]
    return _line_of(np.concatenate([run.glyphs for run in runs if run.glyphs is not None]))


def _runs(glyphs: Glyphs) -> list[TextLine]:
    """Glyphs that follow each other, both in the file and on the page. Hidden ones stay amid seen ones."""
    along, across = along_and_across(glyphs)
    boxes, size = glyphs["box"], np.maximum(glyphs["size"][1:], glyphs["size"][:-1])
    apart = np.maximum(boxes[1:, :2] - boxes[:-1, 2:], boxes[:-1, :2] - boxes[1:, 2:]).max(axis=1)
    breaks = (
        (apart > WORD_GAP * size)
        | (np.diff(along) < -0.7 * size)
        | (abs(np.diff(across)) > np.where(np.diff(glyphs["size"]) == 0, 0.45, 0.7) * size)
        | (abs(np.diff(glyphs["angle"])) > 0.05)
        | (np.diff(glyphs["owner"]) != 0) & ((np.diff(along) < 0.1 * size) | np.diff(glyphs["seen"]))
    )
    runs = []
    for run in np.split(glyphs, np.flatnonzero(breaks) + 1):
        if len(seen := np.flatnonzero(run["seen"])):
            runs.append(_line_of(run[seen[0] : seen[-1] + 1]))
    return runs


def _piled(runs: list[TextLine]) -> list[TextLine]:
    """Runs that share a place, as an answer under a white patch and the question mark on the patch do."""
    found = set()
    for first, second in touching([run.box for run in runs]):
        one, other = runs[first].box, runs[second].box
        if one.overlap(other) > 0.4 * min(one.area, other.area):
            found |= {first, second}
    return [runs[index] for index in sorted(found)]


def _retest(
    runs: list[TextLine], page: PdfPage, lettering: list[PageObject], unlettered: Pixels, scale: float
) -> None:
    """Draws each run alone, so that it cannot pass for seen on another's ink."""
    for number, run in enumerate(runs):
        assert run.glyphs is not None
        if number >= MOST_RETESTS:
            run.glyphs["seen"] = False
            continue
        owners, place = set(run.glyphs["owner"].tolist()), common(run.box.padded(1), page.box)
        left, top = map(int, place.scaled(scale).rounded()[:2])
        others = (part for part in lettering if part.box.overlap(place) and part.address not in owners)
        with page.without(others):
            alone = page.render(place, scale, grey=True)
        under = unlettered[top : top + alone.shape[0], left : left + alone.shape[1]]
        change = abs(alone[: under.shape[0], : under.shape[1]].astype(np.int16) - under).astype(np.uint8)
        if change.size:
            run.glyphs["seen"] &= shown(run.glyphs["box"] * scale - (left, top, left, top), change)


def _in_line(one: TextLine, other: TextLine) -> bool:
    """On one baseline, or near it where one is smaller and so may be raised or lowered."""
    assert one.glyphs is not None and other.glyphs is not None
    step = along_and_across(one.glyphs[:1])[1][0] - along_and_across(other.glyphs[:1])[1][0]
    small, large = sorted((one.size, other.size))
    is_alike = small > 0.9 * large and min(len(one.glyphs), len(other.glyphs)) > 2
    return bool(abs(one.angle - other.angle) <= 0.05 and abs(step) < (0.25 if is_alike else 0.55) * large)
