"""A lesson, as the student has it."""

import subprocess
import sys

from diagator_ui.common.recent import recent_files

from tests.batch.sources import write_source


def test_enter_listens_page_down_goes_on_and_esc_goes_back(student, lesson):
    pupil = student(lesson)
    assert pupil.heard() == ["Week 1. 3 figures. Up and Down choose, Enter opens", "1 Ant.", "Item 1 of 3"]
    first, before, second, third, after, back = pupil.press("Return PgUp PgDown PgDown PgDown Esc")
    for said, words in ((first, ("1 of 3", "Ant")), (second, ("2 of 3", "Bee")), (third, ("3 of 3", "Cat"))):
        assert all(word in said for word in words)
    assert (before, after) == ("This is the first figure.", "This is the last figure.")
    assert back.endswith("3 Cat. | Item 3 of 3")
    assert pupil.press("PgUp Esc Esc") == ["2 Bee. | Item 2 of 3", "Press Esc again to exit", "Goodbye"]


def test_the_student_never_lands_in_the_editor_and_changes_nothing(student, lesson):
    before = lesson.read_bytes()
    pupil = student(lesson)
    assert set(pupil.press("Del Ctrl+Down F3")) == {"That is for the teacher. Press Ctrl plus E first."}
    pupil.press("Return Down Del Ctrl+Return")
    assert pupil.window.pages.current is pupil.window.pages.explorer
    assert (pupil.window.document.modified, lesson.read_bytes()) == (False, before)


def test_a_figure_that_is_not_read_yet_goes_first_and_opens_by_itself(student, folder, qtbot):
    pupil = student(folder)
    qtbot.waitUntil(lambda: pupil.window.lessons.is_shown, timeout=60_000)
    pupil.window.lessons.work.stop()
    assert pupil.press("End Return")[1].startswith("Reading 3 Cat. It will open by itself.")
    qtbot.waitUntil(lambda: pupil.window.pages.shows_diagram, timeout=60_000)
    assert pupil.window.document.diagram.nodes[0].label == "Cat"
    assert len(pupil.window.lessons.work.opened.unread) == 2


def test_a_screen_reader_is_not_told_to_wait_for_a_figure_that_has_opened(student, folder, qtbot):
    pupil = student(folder)
    qtbot.waitUntil(lambda: pupil.window.lessons.is_shown, timeout=60_000)
    pupil.window.lessons.work.stop()
    announcer = pupil.window.messages.announcer
    announcer._settled.setInterval(10**6)  # so that the figure is read first
    pupil.press("End Return")
    assert "It will open by itself" in announcer._for_reader[-1]
    qtbot.waitUntil(lambda: pupil.window.pages.shows_diagram, timeout=60_000)
    assert not announcer._for_reader
    assert not pupil.window.statusBar().currentMessage()


def test_a_failed_input_is_named_with_its_cause(student, folder, settled):
    (folder / "4 cut.png").write_bytes(b"\x89PNG cut off")
    (folder / "notes.txt").write_text("Bring scissors")
    pupil = student(folder)
    assert settled(pupil.window)[3].startswith("4 cut.png. Could not be read. ")
    assert pupil.press("Space") == ["3 figures, 1 could not be read, 1 left out, 0 checked"]
    assert pupil.press("End Up Return PgDown")[-1] == "This is the last figure. | 1 could not be read"


def test_a_cut_off_lesson_gets_one_line(student, lesson):
    lesson.write_bytes(lesson.read_bytes()[:400])
    pupil = student(lesson)
    assert pupil.window.banner.label.text().startswith("week.lesson: ")
    assert (pupil.window.pages.current, recent_files()) == (pupil.window.pages.start, [])


def test_the_start_page_has_the_recent_files_that_still_exist(student, lesson, sample_folder, tmp_path):
    gone = write_source(tmp_path / "gone.drawio", "Dog")
    student(gone).wait_to_hear("Dog")
    gone.unlink()
    student("countdown.json")
    student(lesson)
    pupil = student()
    assert pupil.heard()[1] == "Recent: week.lesson"
    second, third, *_, opened = pupil.press("Down Down Home Return")
    assert (second.split(" | ")[0], third.split(" | ")[0]) == ("Recent: countdown.json", "Countdown")
    assert opened.startswith("Week 1. 3 figures.")


def test_the_lesson_outlasts_a_change_to_thai(student, lesson):
    pupil = student(lesson)
    pupil.press("Down Shift+F9")
    assert "Bee" in pupil.press("Return")[0]
    assert "Cat" in pupil.press("Shift+F9 PgDown")[1]
    assert pupil.press("Esc")[0].endswith("3 Cat. | Item 3 of 3")


def test_a_lesson_speaks_before_anything_heavy_is_imported(lesson):
    code = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication;"
        "from diagator_ui.shell.window import MainWindow, OwnVoice, Settings; application = QApplication([]);"
        "MainWindow(OwnVoice(Settings(speech='off'))).begin([Path(sys.argv[1])]); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code, lesson], text=True).split())
    assert "diagator_ui.lesson.page" in loaded
    assert {"cv2", "numpy", "PIL", "diagator_ui.editor", "diagator.recognition"} & loaded == set()
