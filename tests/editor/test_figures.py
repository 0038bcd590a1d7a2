"""Figures that are no diagram, or were taken for none."""

from dataclasses import replace

import pytest
from diagator_ui.drawing.overlay import Overlay
from PySide6.QtWidgets import QGraphicsScene

import diagator
from diagator.editing import picture, words
from diagator.model.diagram import Diagram, DoubtedPlace, Kind, Text, Unexplained
from diagator.model.geometry import Box


@pytest.fixture
def figure(sample, tmp_path):
    replace(words.as_figure(sample("countdown")), caption="Figure 2. By Jane").save(tmp_path / "figure.json")
    return tmp_path / "figure.json"


def test_a_figure_is_described_and_checked(teacher, figure):
    teacher.edit(figure)
    assert teacher.editor.doubt_bar.message.startswith("This figure is no diagram.")
    teacher.press("Ctrl+I")
    teacher.type("A clock")
    teacher.press("Tab", "Ctrl+A", "Del", "Ctrl+Return")
    saved = diagator.load(figure)
    assert (saved.kind, saved.description, saved.caption, saved.checked) == (Kind.FIGURE, "A clock", "", True)


def test_a_diagram_that_could_not_be_read_says_what_to_do(teacher, figure):
    replace(diagator.load(figure), doubts=(DoubtedPlace(Unexplained.UNREADABLE, Box(0, 0, 99, 99)),)).save(
        figure
    )
    teacher.begin(figure.parent)
    teacher.qtbot.waitUntil(lambda: teacher.window.lessons.is_shown, timeout=60_000)
    teacher.press("Ctrl+E")
    assert "Could not be read" in teacher.window.lessons.page.figures.item(0).text()
    teacher.press("Return", "F3")
    assert "Ctrl+Shift+A" in teacher.editor.doubt_bar.message
    teacher.press("F5")
    assert (
        teacher.heard[-1].startswith("Figure 1 of 1.") and teacher.window.pages.explorer.display.is_in_lesson
    )


def test_tags_are_sized_by_the_lines_of_a_paragraph(qapp):
    paragraph = Text("Five lines of forty letters each stand here. " * 5, Box(0, 0, 400, 100))
    overlay = Overlay(scene := QGraphicsScene())
    overlay.start(Diagram(texts=(paragraph,)))
    assert overlay.text_height == pytest.approx(20, abs=4) and scene.sceneRect().isValid()


def test_a_figure_is_traced_by_hand(teacher, figure):
    teacher.edit(figure)
    for label in ("Start", "Read n"):
        teacher.go_to(f"{label}. Note")
        teacher.press("Ctrl+U")
    teacher.go_to("Start")
    teacher.choose("Ctrl+K", "Read")
    assert teacher.diagram.kind is not Kind.FIGURE
    teacher.press("F5", "Home", "Down")
    assert teacher.heard[-1].startswith("Read n.")


def test_a_sideways_figure_is_turned_and_read_as_a_diagram_after_all(teacher, figure):
    picture.turn(diagator.load(figure), clockwise=False).save(figure)
    teacher.edit(figure)
    teacher.press("Ctrl+]", "Ctrl+Shift+A")
    teacher.qtbot.waitUntil(lambda: bool(teacher.diagram.nodes), timeout=120_000)
    assert {"Start", "Read n", "End"} <= {node.label for node in teacher.diagram.nodes}
    assert (teacher.diagram.title, teacher.diagram.caption) == ("Countdown", "Figure 2. By Jane")
    teacher.press("Ctrl+Z")
    assert teacher.diagram.kind is Kind.FIGURE


def test_a_false_diagram_becomes_a_figure_with_all_its_words(teacher, misread):
    teacher.edit(misread)
    labels = {part.label for part in (*teacher.diagram.nodes, *teacher.diagram.edges)} - {""}
    teacher.command("It is no diagram")
    assert (teacher.diagram.kind, teacher.diagram.nodes) == (Kind.FIGURE, ())
    assert labels <= {note.text for note in teacher.diagram.notes}
