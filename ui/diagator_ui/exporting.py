"""File > Export."""

from functools import partial
from operator import call
from typing import TYPE_CHECKING

from diagator.errors import DiagatorError
from diagator.export import FORMATS, PAPERS, export
from diagator_ui.background import Background
from diagator_ui.dialogs import ask_from_list, ask_save
from diagator_ui.language import tr

if TYPE_CHECKING:
    from diagator_ui.window import MainWindow


class Exporter(Background):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, call)
        self._window = window
        self.failed.connect(window.report)

    def ask(self) -> None:
        window = self._window
        try:
            diagrams = [window.document.diagram] if window.shows_diagram else window.teaching.queue.diagrams()
        except DiagatorError as error:
            window.report(error)
            return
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
        if path := ask_save(window, title, suggestion, f"{title} (*{suffix})"):
            window.say(tr("Exporting {name}", name=path.name))
            job = partial(export, diagrams, path, tr.language, paper=paper)
            self.run(job, lambda _: window.say(tr("Exported {name}", name=path.name)))
