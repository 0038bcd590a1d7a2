"""What both papers' localizers must do, each by itself."""

import cv2
import numpy as np
import pytest

from diagator.importers.pictures import decode
from diagator.recognition.text.localizers import blobs, glcm, scales
from tests.recognition.lettering import Drawing, assert_one_line_for_each, flowchart

pytestmark = pytest.mark.parametrize("locate", [glcm.locate, blobs.locate], ids=["glcm", "blobs"])


@pytest.mark.parametrize("em", [8, 14, 30, 80])
def test_finds_the_size_and_place_of_each_label(locate, em):
    drawing = flowchart(em)
    lines = locate(drawing.grey)
    assert_one_line_for_each(lines, drawing.boxes)
    assert [line.em for line in lines] == pytest.approx([em] * 3, rel=0.2)


@pytest.mark.parametrize(("page", "ink"), [(20, 240), (200, 120)])
def test_finds_light_and_pale_text(locate, page, ink):
    drawing = flowchart(14, page=page, ink=ink)
    assert_one_line_for_each(locate(drawing.grey), drawing.boxes)


def test_finds_both_polarities_in_one_picture(locate):
    drawing = Drawing(14)
    drawing.node(11, 3, fill=60)
    drawing.write("White on colour", 11, 3, ink=255)
    drawing.write("Black on white", 11, 8)
    assert_one_line_for_each(locate(drawing.grey), drawing.boxes)


def test_finds_single_letters(locate):
    drawing = flowchart(14, ["A", "5", "N"])
    assert_one_line_for_each(locate(drawing.grey), drawing.boxes)


def test_joins_a_split_line_and_keeps_rows_and_columns_apart(locate):
    drawing = Drawing(14)
    drawing.write("wide    spaces", 6, 3)
    drawing.write("MAX_ROW_COUNT", 6, 4.25)
    drawing.write("next column", 17, 3)
    assert_one_line_for_each(locate(drawing.grey), drawing.boxes)


def test_finds_a_heading_with_the_usual_text(locate):
    drawing = Drawing(14)
    drawing.write("Heading", 11, 3, ems=2.6)
    drawing.write("and the usual text", 11, 8)
    assert_one_line_for_each(locate(drawing.grey, 14), drawing.boxes)


def test_follows_the_tilt_of_a_photo(locate):
    drawing = Drawing(14)
    drawing.write("A long line that is not quite level", 11, 8)
    tilt = cv2.getRotationMatrix2D(drawing.boxes[0].centre, -3, 1)
    (line,) = locate(cv2.warpAffine(drawing.grey, tilt, drawing.size, borderValue=255))
    assert np.degrees(line.angle) == pytest.approx(3, abs=0.7)


def test_finds_a_line_on_the_border_of_two_bands_once(locate):
    border = scales.BAND / 14
    drawing = Drawing(14, height=border + 20)
    for y in (5, border, border + 10):
        drawing.write("Somewhere down a tall chart", 11, y)
    assert_one_line_for_each(locate(drawing.grey, 14), drawing.boxes)


def test_finds_thai_with_its_marks_as_one_line(locate, sample, sample_folder):
    grey = cv2.cvtColor(decode((sample_folder / "thai-grade.png").read_bytes()), cv2.COLOR_RGB2GRAY)
    lines = locate(grey)
    held = [sum(text.box.holds(line.centre) for line in lines) for text in sample("thai-grade").texts]
    assert held == [1] * len(lines)


def test_boxes_and_arrows_are_not_text(locate):
    assert locate(flowchart(14, ["", "", ""]).grey, 14) == []


@pytest.mark.parametrize("em", [None, 14])
@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (300, 400)])
def test_a_picture_with_one_dot_has_no_text(locate, shape, em):
    grey = np.full(shape, 255, np.uint8)
    grey[0, 0] = 0
    assert locate(grey, em) == []
