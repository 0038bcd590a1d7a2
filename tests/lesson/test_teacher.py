"""A lesson, as the teacher has it over a week."""

import shutil
from dataclasses import replace

import pytest
from diagator_ui.editor.drafts import drafts_folder

import diagator
from diagator.batch.gathering import gather, open_lesson
from diagator.editing import words
from tests.batch.sources import crash, write_source
from tests.editor.teacher import Teacher
from tests.importers.pdf_files import CAPTIONS, write_worksheet


@pytest.fixture
def open_(teacher, settled):
    """Opens the inputs in the teacher's view, and gives the titles, with a star on each that is checked."""

    def begin(*paths):
        teacher.begin(*paths)
        settled(teacher.window)
        teacher.press("Ctrl+E")
        return titles(teacher)

    return begin


def titles(teacher):
    return [
        figure.title + "*" * figure.checked for figure in teacher.window.lessons.work.opened.lesson.figures
    ]


def correct(teacher, label="Corrected"):
    teacher.go_to("End")
    teacher.press("F2")
    teacher.type(label)
    teacher.press("Return")


def test_each_figure_is_checked_with_one_key_and_the_lesson_is_resumed(
    teacher, folder, open_, settled, qtbot
):
    assert open_(folder) == ["1 Ant", "2 Bee", "3 Cat"]
    teacher.press("F3", "Ctrl+Return")
    assert teacher.heard[-1].startswith("2 Bee.")
    correct(teacher)
    teacher.press("Ctrl+S")

    tomorrow = Teacher(qtbot)
    qtbot.addWidget(tomorrow.window)
    tomorrow.begin()
    tomorrow.press("Ctrl+L")
    settled(tomorrow.window)
    assert titles(tomorrow) == ["1 Ant*", "2 Bee", "3 Cat"]
    tomorrow.press("F3")
    assert tomorrow.diagram.nodes[1].label == "Corrected"
    tomorrow.press("Ctrl+Return", "Ctrl+Return")
    assert (tomorrow.window.lessons.is_shown, tomorrow.heard[-1]) == (True, "3 figures, 3 checked")


def test_a_check_is_undone_from_the_next_figure_and_from_the_list(teacher, lesson, open_):
    open_(lesson)
    teacher.press("F3", "Ctrl+Return", "Ctrl+Z")
    assert (teacher.diagram.title, titles(teacher)) == ("1 Ant", ["1 Ant", "2 Bee", "3 Cat"])
    teacher.press("Ctrl+Return", "Ctrl+Return", "Ctrl+Return", "Ctrl+Z")
    assert open_(lesson) == ["1 Ant*", "2 Bee*", "3 Cat"]


def test_hopeless_figures_are_checked_last(teacher, misread, sample, open_):
    replace(words.as_figure(sample("countdown")), title="Photo", picture=None).save(misread.with_stem("a"))
    assert open_(misread.parent) == ["Photo", "Countdown"]
    teacher.press("F3")
    assert teacher.diagram.title == "Countdown"


def test_a_replaced_source_is_new_and_the_old_corrections_can_be_put_back(teacher, folder, open_):
    open_(folder)
    teacher.press("Return", "Ctrl+Return", "Esc")
    write_source(folder / "1 Ant.drawio", "Asp")
    assert open_(folder) == ["1 Ant", "2 Bee", "3 Cat"]
    teacher.press("Space")
    assert "1 left out" in teacher.heard[-1]
    teacher.with_dialog(lambda: teacher.press("Ctrl+U"), lambda _: teacher.press("Return"))
    assert titles(teacher) == ["1 Ant", "2 Bee", "3 Cat", "1 Ant*"]


def test_a_graph_saved_beside_its_source_is_that_figure(teacher, folder, open_, qtbot):
    teacher.begin(folder / "2 Bee.drawio")
    qtbot.waitUntil(lambda: teacher.window.pages.shows_diagram, timeout=60_000)
    teacher.press("Ctrl+E")
    teacher.with_dialog(lambda: teacher.press("Ctrl+Return"), lambda dialog: dialog.accept())
    assert open_(folder) == ["1 Ant", "2 Bee*", "3 Cat"]
    teacher.begin(folder / "2 Bee.drawio")
    qtbot.waitUntil(lambda: teacher.window.pages.shows_diagram, timeout=60_000)
    assert (teacher.diagram.checked, teacher.window.document.path) == (True, folder / "2 Bee.json")


def test_the_title_and_order_are_kept_and_taking_out_is_undone(teacher, folder, open_):
    open_(folder)
    teacher.press("Ctrl+Down")
    assert teacher.heard[-1] == "2 of 3. 1 Ant."
    teacher.with_dialog(
        lambda: teacher.press("F2"), lambda _: (teacher.type("Animals"), teacher.press("Return"))
    )
    teacher.press("Del")
    assert teacher.heard[-1].startswith("Taken out: 1 Ant. Ctrl plus Z puts it back. 3 Cat.")
    teacher.press("Ctrl+Z")
    assert titles(teacher) == ["2 Bee", "1 Ant", "3 Cat"]
    teacher.press("Home", "Del")
    assert open_(folder) == ["1 Ant", "3 Cat"]
    assert teacher.window.lessons.page.figures.accessibleName().startswith("Animals. 2 figures, 1 left out.")
    teacher.with_dialog(lambda: teacher.press("Ctrl+U"), lambda _: teacher.press("Return"))
    assert titles(teacher) == ["2 Bee", "1 Ant", "3 Cat"]


def test_two_windows_on_one_lesson_file_keep_each_others_figures(teacher, lesson, open_):
    open_(lesson)
    teacher.press("Return")
    correct(teacher, "Mine")
    other = open_lesson(lesson)
    ant, bee, _ = (figure.key for figure in other.lesson.figures)
    other.save(bee, replace(other.load(bee), description="Theirs"))
    teacher.press("Ctrl+S")
    assert (other.load(ant).nodes[1].label, other.load(bee).description) == ("Mine", "Theirs")
    other.save(ant, replace(other.load(ant), description="Theirs"))
    teacher.press("Del")
    teacher.answer(lambda: teacher.press("Ctrl+S"), "Cancel")
    assert other.load(ant).description == "Theirs"


def test_unsaved_work_on_a_lesson_file_comes_back_into_it(teacher, lesson, open_):
    open_(lesson)
    teacher.press("Down", "Return")
    correct(teacher)
    [own] = drafts_folder().iterdir()
    shutil.copytree(own, own.with_name("abandoned"), ignore=shutil.ignore_patterns("lock"))
    teacher.press("Ctrl+Z", "Ctrl+W")
    teacher.answer(teacher.window.pages.offer_recovery, "Bring them back")
    teacher.press("Ctrl+S")
    saved = open_lesson(lesson)
    assert [saved.load(figure.key).nodes[1].label for figure in saved.lesson.figures] == [
        "End",
        "Corrected",
        "End",
    ]


def test_a_pdf_keeps_its_corrections_and_drawn_boxes_when_it_moves(
    teacher, tmp_path, sample_folder, open_, settled
):
    def draw(dialog):
        teacher.press("Tab")
        teacher.type("Two steps")
        teacher.drag((220, 128), (370, 266), dialog.view)
        teacher.click_button("Add to the lesson", dialog)

    assert open_(write_worksheet(tmp_path / "sheet.pdf", sample_folder / "countdown.png")) == CAPTIONS
    teacher.with_dialog(lambda: teacher.press("Ctrl+B"), draw)
    assert settled(teacher.window)[1].startswith("Two steps. Page 1.")
    teacher.press("Return")
    assert {node.label for node in teacher.diagram.nodes} == {"Boil water", "Add tea"}
    teacher.go_to("Add tea")
    teacher.press("Del", "Ctrl+S")
    (tmp_path / "class").mkdir()
    assert open_(shutil.move(tmp_path / "sheet.pdf", tmp_path / "class" / "week 1.pdf"))[1] == "Two steps"
    teacher.press("Down", "Return")
    assert len(diagator.load(teacher.window.document.path).nodes) == 1


def test_a_figure_that_fails_is_described_without_a_picture_too(teacher, folder, open_, monkeypatch):
    monkeypatch.setattr("diagator_ui.lesson.work.read_item", crash)
    open_(folder / "1 Ant.drawio", folder / "2 Bee.drawio")
    teacher.press("Return", "F3", "Ctrl+I")
    teacher.type("An ant")
    teacher.press("Ctrl+S", "F5")
    assert "a diagram that could not be read" in teacher.heard[-1] and "An ant" in teacher.heard[-1]


def test_a_figure_that_fails_keeps_its_place_and_can_be_described(
    teacher, tmp_path, sample_folder, open_, settled, monkeypatch
):
    sheet = write_worksheet(tmp_path / "sheet.pdf", sample_folder / "countdown.png")
    monkeypatch.setattr("diagator_ui.lesson.work.read_item", crash)
    assert open_(sheet) == CAPTIONS
    assert settled(teacher.window)[0].startswith(f"{CAPTIONS[0]}. Page 1. Could not be read. ")
    teacher.press("Return")
    assert teacher.diagram.picture
    teacher.set("Description", "Water is boiled, and tea is added.")
    teacher.press("Ctrl+S")
    described, other = gather([sheet]).lesson.figures
    assert (described.kind, other.is_read) == ("figure", False)  # which is tried again
    assert diagator.load(teacher.window.document.path).description.startswith("Water is boiled")
