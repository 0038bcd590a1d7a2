"""Version 0.1 cut some figures from their pages otherwise, and its graphs have only their pictures."""

import pytest

from diagator.batch.gathering import gather
from diagator.importers import pdf
from diagator.importers.pictures import decode, encode
from diagator.model.checking import checked
from diagator.model.diagram import Diagram, Node, Unexplained
from diagator.model.geometry import Box
from tests.importers.pdf_pages import chain, prose, text, write_pdf

FIRST_BOX = Box(240, 200, 350, 230)
CAPTION = text("Figure 1. Beans", 255, 372)
WITH_PROSE, LAST_BOX_CUT, FIRST_BOX_ONLY = (
    Box(50, 150, 500, 356),
    Box(235, 195, 355, 335),
    Box(235, 195, 355, 262),
)


def old_graph(path, crop, scale, box=FIRST_BOX, name="sheet-p1"):
    """Saved beside the PDF, in the folder "out"."""
    picture = encode(pdf.render_part(path, 0, crop, scale))
    node = Node("n1", "Corrected", box=box.shifted(-crop.left, -crop.top).scaled(scale))
    (path.parent / "out").mkdir(exist_ok=True)
    checked(Diagram((node,), picture=picture)).save(path.parent / f"out/{name}.json")


def reopened(path):
    opened = gather([path], into=path.parent / "out")
    return opened, opened.lesson.figures[-1]


@pytest.fixture
def sheet(tmp_path):
    return write_pdf(tmp_path / "sheet.pdf", prose(130) + chain() + CAPTION)


@pytest.mark.parametrize("scale", [2.5, 3.37])
def test_a_picture_that_took_in_more_is_still_the_figures(sheet, scale):
    old_graph(sheet, WITH_PROSE, scale)
    write_pdf(sheet, prose(100), prose(130) + chain() + CAPTION)
    opened, figure = reopened(sheet)
    assert figure.checked and opened.load(figure.key).nodes[0].label == "Corrected"


def test_what_the_old_picture_cut_off_is_shown_and_doubted(sheet):
    old_graph(sheet, LAST_BOX_CUT, 2.5)
    opened, figure = reopened(sheet)
    diagram = opened.load(figure.key)
    (node,), (place,) = diagram.nodes, diagram.doubts
    assert (node.label, place.doubt, figure.checked) == ("Corrected", Unexplained.INK, False)
    assert place.box.bottom - node.box.top == pytest.approx(150 * 2.5, abs=3)
    assert decode(diagram.picture)[int(node.box.top), int(node.box.centre[0])].max() < 128  # on its outline
    opened.save(figure.key, checked(diagram))
    assert reopened(sheet)[1].checked and len(list(opened.folder.iterdir())) == 1


def test_a_graph_of_a_small_part_does_not_stand_for_the_figure(sheet):
    old_graph(sheet, FIRST_BOX_ONLY, 2.5)
    assert not reopened(sheet)[1].is_read


def test_the_graphs_of_two_halves_are_joined_and_the_cut_is_doubted(sheet):
    old_graph(sheet, FIRST_BOX_ONLY, 2.5)
    old_graph(sheet, Box(235, 263, 355, 356), 3.37, FIRST_BOX.shifted(0, 120), "sheet-p1-2")
    opened, figure = reopened(sheet)
    diagram = opened.load(figure.key)
    upper, lower = sorted(diagram.nodes, key=lambda node: node.box.top)
    assert (upper.label, lower.label, figure.checked) == ("Corrected", "Corrected", False)
    assert upper.id != lower.id and not opened.lesson.earlier
    assert lower.box == pytest.approx(upper.box.shifted(0, 4 * upper.box.height), abs=4)
    assert upper.box.bottom < diagram.doubts[0].box.top < lower.box.top


def test_two_graphs_of_one_figure_are_not_joined(sheet):
    old_graph(sheet, WITH_PROSE, 2.5)
    old_graph(sheet, WITH_PROSE, 2.5, name="sheet-p1-2")
    assert reopened(sheet)[1].nodes == 1


def test_a_changed_word_is_a_new_figure(sheet):
    old_graph(sheet, WITH_PROSE, 2.5)
    sheet.write_bytes(sheet.read_bytes().replace(b"Boil", b"Soil"))
    assert not reopened(sheet)[1].is_read
