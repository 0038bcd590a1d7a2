"""File > Export."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from diagator.errors import DiagatorError
from diagator.export import FORMATS, PAPERS, export
from diagator.model.diagram import Diagram
from diagator_ui.dialogs import ask_from_list, ask_save
from diagator_ui.language import tr

if TYPE_CHECKING:
    from diagator_ui.window import MainWindow


def ask_and_export(window: "MainWindow", diagrams: list[Diagram]) -> None:
    usual_paper = next(iter(PAPERS))
    choices = [
        (suffix, paper, f"{tr(name)}, {paper.title()}" if suffix == ".pdf" else tr(name))
        for suffix, name in FORMATS.items()
        for paper in (PAPERS if suffix == ".pdf" else [usual_paper])
    ]
    chosen = ask_from_list(window, tr("Export a hand-out"), [title for _, _, title in choices])
    if chosen is None:
        return
    suffix, paper, title = choices[chosen]
    suggestion = window.document.suggested_file(suffix) if window.shows_diagram else tr("Lesson") + suffix
    path = ask_save(window, title, suggestion, f"{title} (*{suffix})")
    if path is None:
        return
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        export(diagrams, path, tr.language, paper=paper)
    except DiagatorError as error:
        window.report(error)
    else:
        window.say(tr("Exported {name}", name=path.name))
    finally:
        QApplication.restoreOverrideCursor()
