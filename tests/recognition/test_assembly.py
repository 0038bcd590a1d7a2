"""The choice among candidates, on maps that are drawn here: no symbol network and no reader."""

import cv2
import numpy as np
import pytest

from diagator.recognition.assembly.assembling import assemble
from diagator.recognition.assembly.blocks import find_pieces
from diagator.recognition.assembly.illustration import illustration_of
from diagator.recognition.assembly.scoring import answered
from diagator.recognition.findings import findings_from
from diagator.recognition.symbols.channels import SHAPES, Half, Quarter, TextUse
from diagator.recognition.symbols.network import Maps
from diagator.recognition.symbols.nodes import find_symbols
from diagator.recognition.text.network_lines import SeenLine
from diagator.recognition.text.phrases import Phrase
from diagator.recognition.text.reading import Reading
from diagator.recognition.text.strips import Line
from tests.recognition.drawing import Sheet, links


class DrawnMaps:
    """What a perfect network would say of a sheet."""

    def __init__(self, width=512, height=320):
        self.sheet, self.phrases = Sheet(width, height), []
        self.line_map = np.zeros((height, width), np.float32)
        self.half = np.zeros((len(Half), height // 2, width // 2), np.float32)
        self.quarter = np.zeros((Quarter.COUNT, height // 4, width // 4), np.float32)
        self.quarter[[Quarter.DOUBLE, Quarter.CROSSING, Quarter.DASHED]] = -6
        self.quarter[[Quarter.MARK.start, SHAPES.index("rectangle")]] = 8

    def text(self, words, x, y, use, names=None, certainty=1.0):
        self.sheet.text(words, x, y)
        line = Line((x, y), 7.5 * len(words), 13)
        left, right = (round((x + side * line.length / 2) / 2) for side in (-1, 1))
        self.half[Half.TEXT, y // 2 - 2 : y // 2 + 2, left:right] = 1
        seen = SeenLine(line, np.eye(len(TextUse), dtype=np.float32)[use], np.array(names or (x, y)), 0.98)
        self.phrases.append(Phrase(seen, Reading(words, certainty)))

    def box(self, words, x, y, certainty=1.0):
        self.sheet.box("", x, y)
        self.half[Half.INTERIOR, (y - 20) // 2 : (y + 20) // 2, (x - 48) // 2 : (x + 48) // 2] = 1
        self.text(words, x, y, TextUse.NODE, certainty=certainty)

    def line(self, *corners, head=True):
        self.sheet.line(*corners, head=head)
        points = np.array(corners)
        cv2.polylines(self.line_map, [points], False, 1, 2)
        for start, end in zip(points, points[1:], strict=False):
            along = (end - start) / np.hypot(*(end - start))
            for channel, flow in zip(range(Quarter.FLOW.start, Quarter.FLOW.stop), along * head, strict=True):
                cv2.line(self.quarter[channel], (start // 4).tolist(), (end // 4).tolist(), float(flow), 2)
        if head:
            cv2.line(
                self.half[Half.HEAD], ((end - 9 * along) // 2).astype(int).tolist(), (end // 2).tolist(), 1, 2
            )

    def findings(self):
        maps = Maps(self.sheet.pixels, 1, self.line_map, self.half, self.quarter, np.zeros(1, np.float32))
        return findings_from(maps, find_symbols(maps), self.phrases, np.ones(len(self.phrases), np.float32))

    def diagram(self):
        return answered(assemble(self.findings(), insist=True))


@pytest.fixture
def maps():
    drawn = DrawnMaps()
    for name, x, y in (("Ask", 80, 60), ("Tell", 420, 60), ("Rest", 80, 260), ("Work", 420, 260)):
        drawn.box(name, x, y)
    drawn.line((80, 82), (80, 238))
    drawn.line((420, 82), (420, 238))
    return drawn


def test_a_line_is_carried_over_a_gap(maps):
    maps.line((130, 60), (235, 60), head=False)
    maps.line((260, 60), (370, 60))
    assert links(maps.diagram()) == ["Ask > Rest", "Ask > Tell", "Tell > Work"]


def test_a_fork_leads_to_both_heads_and_not_from_one_to_the_other(maps):
    maps.line((130, 60), (370, 60))
    maps.line((130, 60), (250, 60), (250, 260), (370, 260))
    assert links(maps.diagram()) == ["Ask > Rest", "Ask > Tell", "Ask > Work", "Tell > Work"]


def test_lines_that_cross_keep_their_own_ways(maps):
    maps.line((130, 75), (370, 245))
    maps.line((130, 245), (370, 75))
    maps.quarter[Quarter.CROSSING, 38:42, 60:65] = 6
    assert links(maps.diagram()) == ["Ask > Rest", "Ask > Work", "Rest > Tell", "Tell > Work"]


def test_a_label_goes_to_the_line_that_it_names(maps):
    maps.line((130, 50), (370, 50))
    maps.line((370, 74), (130, 74))
    maps.text("reply", 250, 86, TextUse.EDGE, names=(250, 74))
    assert {"Ask > Tell", "Tell > Ask: reply"} < set(links(maps.diagram()))


def test_bare_words_that_a_line_leads_to_are_a_node_and_others_a_note(maps):
    maps.text("Sleep", 250, 260, TextUse.NODE)
    maps.line((130, 260), (222, 260))
    maps.text("A working day", 250, 150, TextUse.NOTE)
    diagram = maps.diagram()
    assert "Rest > Sleep" in links(diagram)
    assert [note.text for note in diagram.notes] == ["A working day"]


def test_an_unsure_reading_is_doubted_and_sure_ones_are_not(maps):
    maps.box("Plav", 250, 160, certainty=0.3)
    maps.line((130, 60), (250, 60), (250, 138))
    assert [(node.label, node.doubt) for node in maps.diagram().nodes if node.doubt] == [("Plav", "text")]


def test_a_lines_only_number_is_its_weight_even_beside_an_end(maps):
    maps.line((130, 60), (370, 60))
    maps.text("5", 145, 48, TextUse.EDGE, names=(145, 60))
    assert "Ask > Tell: 5" in links(maps.diagram())


def test_two_lanes_side_by_side_are_two_containers_and_not_three(maps):
    for title, left, right in (("Pupil", 14, 250), ("Teacher", 250, 498)):
        maps.sheet.line((left, 10), (right, 10), (right, 300), (left, 300), (left, 10), head=False)
        cv2.rectangle(maps.half[Half.FRAME], (left // 2, 5), (right // 2, 150), 1, 2)
        maps.text(title, (left + right) // 2 + 40, 22, TextUse.TITLE)
    diagram = maps.diagram()
    held = {
        one.label: {diagram.by_id[id].label for id in one.members} for one in diagram.nodes if one.members
    }
    assert held == {"Pupil": {"Ask", "Rest"}, "Teacher": {"Tell", "Work"}}


def test_what_may_be_words_on_an_illustration_is_doubted():
    maps = DrawnMaps()
    for words, x in (("Liver", 100), ("T4", 250), ("oo", 400)):
        maps.text(words, x, 160, TextUse.NOTE)
    pieces = answered(find_pieces(maps.findings()), lambda _: np.array([0.9, 0.3, 0.05]))
    diagram = illustration_of(pieces, {})
    assert [note.text for note in diagram.notes] == ["Liver"]
    assert [round(place.box.centre[0] - diagram.notes[0].box.centre[0]) for place in diagram.doubts] == [150]


def test_captions_side_by_side_are_read_one_after_the_other():
    maps = DrawnMaps()
    maps.box("", 250, 100)
    maps.phrases.clear()
    for x, rows in ((210, ("White", "flowers")), (290, ("Green", "pods"))):
        for y, words in zip((135, 150), rows, strict=True):
            maps.text(words, x, y, TextUse.CAPTION, (250, 100))

    def by_place(question):
        if question.topic == "row":
            return np.array(
                [upper.box.centre[0] == lower.box.centre[0] for upper, lower in question.candidates]
            )
        return np.ones(len(question.candidates))

    [node] = answered(assemble(maps.findings(), insist=True), by_place).nodes
    assert node.label == "White flowers Green pods"
