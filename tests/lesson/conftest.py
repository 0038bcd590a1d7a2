import pytest
from PySide6.QtWidgets import QApplication

from diagator.batch.gathering import open_lesson
from tests.batch.sources import write_source
from tests.editor.conftest import misread, no_dialog_waits_for_ever, teacher  # noqa: F401
from tests.explorer.conftest import student  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    """Three figures that are read without recognition, each named after its first node."""
    for number, word in enumerate(("Ant", "Bee", "Cat"), 1):
        write_source(tmp_path / "term" / f"{number} {word}.drawio", word)
    return tmp_path / "term"


@pytest.fixture
def lesson(folder):
    """The same as one file, which opens with no worker."""
    open_lesson(folder).write(folder.parent / "week.lesson", "Week 1")
    return folder.parent / "week.lesson"


@pytest.fixture
def settled(qtbot):
    """settled(window) waits until its lesson is listed and read, and gives the rows."""

    def wait(window):
        lessons = window.lessons
        qtbot.waitUntil(lambda: lessons.is_shown and not lessons.work.is_reading, timeout=120_000)
        QApplication.processEvents()
        figures = lessons.page.figures
        return [figures.item(row).text() for row in range(figures.count())]

    return wait
