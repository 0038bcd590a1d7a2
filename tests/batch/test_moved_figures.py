"""A PDF's places are rounded, so a figure that moves on its page may not keep its digest."""

import random
from dataclasses import replace

import pytest

from diagator.batch.gathering import gather
from diagator.importers import pdf
from diagator.importers.pictures import encode
from diagator.model.checking import checked
from diagator.model.diagram import Diagram, Node
from diagator.model.fingerprint import fingerprint_of
from tests.importers.pdf_pages import box, chain, text, write_pdf


def figure_at(y, rounding=0.0, digit="6", fill="1 g"):
    return box(241, y + 1.58 + rounding, 108, 27, "f", fill) + chain(y=y) + text(digit, 335, y + 14, 7)


@pytest.fixture
def sheet(tmp_path):
    """Its one figure is corrected, checked, and taken out of the lesson."""
    opened = gather([write_pdf(tmp_path / "sheet.pdf", figure_at(200))])
    (figure,) = opened.lesson.figures
    picture = encode(pdf.pixels_of(opened.item(figure.key)))
    opened.keep(figure.key, checked(Diagram((Node("a", "Corrected"),), picture=picture)))
    opened.arrange(opened.lesson.without(figure.key))
    return tmp_path / "sheet.pdf"


def test_it_keeps_its_graph_and_its_arrangement(sheet):
    (before,) = gather([sheet]).lesson.taken_out
    lesson = gather([write_pdf(sheet, figure_at(333.3, rounding=0.01))]).lesson
    (after,) = lesson.taken_out
    assert after.key != before.key and after.checked and not lesson.earlier


@pytest.mark.parametrize("change", [{"digit": "8"}, {"fill": "1 1 0.7 rg"}])
def test_a_small_change_makes_it_a_new_figure(sheet, change):
    lesson = gather([write_pdf(sheet, figure_at(333.3, **change))]).lesson
    assert (lesson.figures[0].is_read, len(lesson.earlier)) == (False, 1)


def test_one_line_among_many_in_a_single_path_counts(tmp_path):
    def digest(changed):
        lines = "".join(f"350 {630 - 4 * n} m {380 + 9 * (n == changed)} {630 - 4 * n} l " for n in range(30))
        (item,) = pdf.items_in(write_pdf(tmp_path / "a.pdf", f"{chain()}{lines}S\n"))
        return item.source.digest

    assert len({digest(changed) for changed in range(4)}) == 4


def test_it_is_found_with_no_picture_and_under_another_name(sheet):
    opened = gather([sheet])
    (figure,) = opened.lesson.taken_out
    opened.save(figure.key, replace(opened.load(figure.key), picture=None))
    moved = write_pdf(sheet.with_stem("week 2"), figure_at(333.3, rounding=0.01))
    (after,) = gather([moved]).lesson.places
    assert after.key != figure.key and after.checked


def test_a_part_that_has_moved_within_it_makes_it_a_new_figure(sheet):
    assert not gather([write_pdf(sheet, figure_at(333.3, rounding=2))]).lesson.figures[0].is_read


def test_a_segment_of_no_length_does_not_count(tmp_path):
    paths = (f"{chain()}350 630 m 380 630 l {extra} 380 600 l S\n" for extra in ("", "380.03 630 l"))
    assert len({pdf.items_in(write_pdf(tmp_path / "a.pdf", path))[0].source.digest for path in paths}) == 1


@pytest.mark.parametrize("count", [3, 150, 1000])
def test_a_fingerprint_takes_rounding_and_not_a_move(count):
    draw = random.Random(count).uniform
    points = [(draw(0, 500), draw(0, 500)) for _ in range(count)]
    saved = fingerprint_of("", points)
    for _ in range(20):
        rounded = [(x + draw(-0.12, 0.12), y + draw(-0.12, 0.12)) for x, y in points]
        assert saved.matches(fingerprint_of("", rounded))
        x, y = rounded[which := int(draw(0, count))]
        rounded[which] = x + 8, y
        assert not saved.matches(fingerprint_of("", rounded))
