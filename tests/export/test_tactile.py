"""Measures the sheets as printed: they are rendered to pixels, and the marks are found there."""

from itertools import combinations

import cv2
import numpy as np
import pypdfium2
import pytest
from scipy.spatial import KDTree

from diagator.errors import LimitError
from diagator.export import braille
from diagator.export.subject import Subject
from diagator.export.tactile.legend import legend
from diagator.export.tactile.sheets import Plan
from diagator.model.diagram import Diagram, Edge, Node

PIXELS_PER_MM = 10
A4_ROOM = (184.6, 255.3)


class Printed:
    def __init__(self, path, page):
        bitmap = pypdfium2.PdfDocument(path)[page].render(scale=PIXELS_PER_MM * 25.4 / 72, grayscale=True)
        self.ink = (bitmap.to_numpy().squeeze() < 128).astype(np.uint8)
        _, self.marks, stats, centres = cv2.connectedComponentsWithStats(self.ink)
        is_dot = stats[:, 2:4].max(axis=1) < 2 * PIXELS_PER_MM
        self.dots = centres[is_dot] / PIXELS_PER_MM
        self.diameters = 2 * np.sqrt(stats[is_dot, 4] / np.pi) / PIXELS_PER_MM
        self.others = np.flatnonzero(~is_dot)[1:]
        self.sizes = stats[:, 2:4] / PIXELS_PER_MM

    def distances_from(self, marks):
        clear = (~np.isin(self.marks, marks)).astype(np.uint8)
        return cv2.distanceTransform(clear, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) / PIXELS_PER_MM


def graph(pairs):
    ids = dict.fromkeys(str(end) for pair in pairs for end in pair)
    return Diagram(
        tuple(Node(id_, f"Step {id_} of it") for id_ in ids), tuple(Edge(str(a), str(b)) for a, b in pairs)
    )


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("11.5x11", (828, 792))]
)
def test_the_key_page_has_standard_braille_on_any_paper(exported, sample, paper, size):
    path = exported(sample("countdown"), ".pdf", paper=paper)
    assert {tuple(map(round, page.get_size())) for page in pypdfium2.PdfDocument(path)} == {size}
    page = Printed(path, 0)
    assert page.diameters == pytest.approx(1.5, abs=0.08)
    cell, across = np.divmod(page.dots[:, 0] - page.dots[:, 0].min() + 0.5, 6.1)
    line, down = np.divmod(page.dots[:, 1] - page.dots[:, 1].min() + 0.5, 10.2)
    column, row = (across - 0.5) / 2.3, (down - 0.5) / 2.3
    assert column == pytest.approx(column.round(), abs=0.08) and row == pytest.approx(row.round(), abs=0.08)
    title = np.zeros(10, int)
    np.add.at(
        title, cell[line == 1].astype(int), 2 ** (3 * column.round() + row.round())[line == 1].astype(int)
    )
    assert "".join(chr(0x2800 + dots) for dots in title) == "⠠⠉⠕⠥⠝⠞⠙⠕⠺⠝"  # Countdown


@pytest.mark.parametrize(
    "name", ["countdown", "animals-tree", "water-cycle", "even-ones", "library-er", "order-lanes"]
)
def test_a_sample_fits_one_sheet_with_its_braille_in_the_clear(exported, sample, name):
    path = exported(sample(name), ".pdf")
    last = len(pypdfium2.PdfDocument(path)) - 1
    assert len(Printed(path, last - 1).others) == 0  # the page before is the key
    sheet = Printed(path, last)
    round_dots = sheet.dots[np.abs(sheet.diameters - 1.5) < 0.08]
    assert len(round_dots) == len(sheet.dots)
    assert KDTree(round_dots).query(round_dots, k=2)[0][:, 1].min() == pytest.approx(2.3, abs=0.15)
    x, y = (round_dots * PIXELS_PER_MM).round().astype(int).T
    assert sheet.distances_from(sheet.others)[y, x].min() - 0.75 >= 2.2
    margin = 11 * PIXELS_PER_MM
    assert sheet.ink[margin:-margin, margin:-margin].sum() == sheet.ink.sum()


def test_shapes_are_large_and_apart(exported, sample):
    sheet = Printed(exported(sample("animals-tree"), ".pdf"), 1)
    contours, tree = cv2.findContours(sheet.ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    holes = [contour for contour, links in zip(contours, tree[0], strict=True) if links[3] >= 0]
    shapes = [sheet.marks[hole[0, 0, 1], hole[0, 0, 0]] for hole in holes]
    assert len(shapes) == 8 and sheet.sizes[shapes].min() >= 12.7
    edges = [KDTree(np.argwhere(sheet.marks == shape) / PIXELS_PER_MM) for shape in shapes]
    assert min(a.query(b.data)[0].min() for a, b in combinations(edges, 2)) >= 6.4


def test_one_of_two_crossing_lines_has_a_gap():
    (sheet,) = Plan(Subject(graph(["ax", "ay", "bx", "by"]), "en"), A4_ROOM, 1).sheets
    (broken,) = [line for line in sheet.drawing.lines if line.geom_type == "MultiLineString"]
    crossed = min(
        (line for line in sheet.drawing.lines if line is not broken), key=broken.convex_hull.distance
    )
    assert broken.convex_hull.intersects(crossed) and broken.distance(crossed) >= 4


def test_a_long_chart_is_split_with_each_connector_on_two_sheets():
    subject = Subject(graph([(n, n + 1) for n in range(20)] + [(19, 1)]), "en")
    plan = Plan(subject, A4_ROOM, 1)
    assert (
        2 < len(plan.sheets) < 6 and [node for sheet in plan.sheets for node in sheet.nodes] == subject.nodes
    )
    written = [[writing.braille for writing in sheet.drawing.writings] for sheet in plan.sheets]
    for way, number in plan.connectors.items():
        has_connector = [braille.number(number) in sheet for sheet in written]
        assert has_connector == [
            way.origin in sheet.nodes or way.node in sheet.nodes for sheet in plan.sheets
        ]
    assert sum(len(sheet.drawing.heads) for sheet in plan.sheets) == 21 + len(plan.connectors)

    explained = {line.split(braille.BLANK)[0] for line in legend(subject, plan, 30, 1)}
    assert {key for sheet in written for key in sheet} <= explained
    assert len(plan.keyed) == 21
    assert all(len(key) == 2 and (ord(key[0]) | ord(key[1])) & 0b100100 for key in plan.keyed)


@pytest.mark.parametrize(
    ("pairs", "reason"),
    [
        ([(0, n) for n in range(1, 40)], "too many lines meet Step 0"),
        ([(n, n + 1) for n in range(200)], "200 nodes"),
    ],
)
def test_what_no_sheet_can_hold_is_refused_with_the_reason(exported, tmp_path, pairs, reason):
    with pytest.raises(LimitError, match=reason):
        exported(graph(pairs), ".pdf")
    assert list(tmp_path.iterdir()) == []
