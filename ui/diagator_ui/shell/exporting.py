"""File > Export, of the open diagram or of the lesson. The choices are remembered."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from diagator import export
from diagator.batch.open_lesson import OpenLesson
from diagator.errors import DiagatorError, naming
from diagator.files import state_folder
from diagator.importers.items import digest_of
from diagator.model import lesson_file
from diagator.model.diagram import Diagram
from diagator.model.lesson import Figure
from diagator_ui.common.background import Background
from diagator_ui.common.dialogs import ask_choice, ask_save
from diagator_ui.common.document import Document, file_name_for
from diagator_ui.common.jobs import write_hand_out
from diagator_ui.common.language import tr
from diagator_ui.common.settings import read_record, settings_folder, with_kept_values, write_record
from diagator_ui.lesson import words
from diagator_ui.shell.export_dialog import ExportChoices, ExportDialog, counts, formats
from diagator_ui.shell.messages import Messages

_MOST_NAMED = 5


class Exporter(Background):
    def __init__(self, home: QWidget, messages: Messages) -> None:
        super().__init__(home)
        self._home, self._messages = home, messages
        self._dialog: ExportDialog | None = None
        self.failed.connect(messages.report)

    def export_diagram(self, document: Document, suffix: str | None = None) -> None:
        diagram = document.for_others
        figure = Figure(diagram.source.digest if diagram.source else diagram.content_digest).read_as(diagram)
        if (dialog := self._ask(suffix, "", [figure], set())) is None:
            return
        if path := self._ask_path(
            document.suggested_file(dialog.choices.suffix), [document.path, document.source]
        ):
            self._write(path, dialog, {figure.key: diagram}.__getitem__, [figure], counts([figure], 1))

    def export_lesson(self, opened: OpenLesson, suffix: str | None = None) -> None:
        record = state_folder() / "exports" / f"{digest_of(str(opened.folder))}.json"
        kept, lesson = read_record(record), opened.lesson
        unticked = {figure.key for figure in lesson.figures if kept.get(figure.key) is False}
        title = kept.get("title") if kept.get("lesson") == lesson.title else None
        if not lesson.figures:
            self._messages.report(tr("There is no diagram to export."))
            return
        dialog = self._ask(
            suffix, title if isinstance(title, str) else lesson.title, list(lesson.figures), unticked
        )
        if dialog is None:
            return
        left = {figure.key for figure in lesson.figures} - {figure.key for figure in dialog.chosen}
        write_record(record, {"title": dialog.title, "lesson": lesson.title, **dict.fromkeys(left, False)})
        chosen = [opened.figure(figure.key) for figure in dialog.chosen]  # more may be read by now
        if not self._agrees_to_gaps(opened, chosen):
            return
        suggestion = file_name_for(dialog.title or lesson.title, dialog.choices.suffix)
        if path := self._ask_path(suggestion, [opened.origin_of(figure.key) for figure in lesson.places]):
            total = len(opened.lesson.figures) + len(opened.failures)
            read = [figure for figure in chosen if figure.is_read]
            failed = sum(figure.key in opened.stood_in for figure in read)
            summary = words.sentences(
                counts(read, total),
                tr("{n} could not be read", n=failed) if failed else "",
                words.left_out(opened),
            )
            self._write(path, dialog, opened.peek, read, summary)

    def _ask(
        self, suffix: str | None, title: str, figures: list[Figure], unticked: set[str]
    ) -> ExportDialog | None:
        record = settings_folder() / "export.json"
        choices = with_kept_values(ExportChoices(), record)
        if self._dialog:
            self._dialog.deleteLater()
        self._dialog = dialog = ExportDialog(
            self._home, replace(choices, suffix=suffix or choices.suffix), title, figures, unticked
        )
        dialog.said.connect(self._messages.say)
        if not dialog.exec():
            return None
        write_record(record, asdict(dialog.choices))
        return dialog

    def _agrees_to_gaps(self, opened: OpenLesson, chosen: list[Figure]) -> bool:
        """A lesson with a figure missing would look complete."""
        unread = {figure.key for figure in opened.unread}
        missing = [words.name_of_failure(failure) for failure in opened.failures]
        missing += [words.name_of(figure).rstrip(".") for figure in chosen if figure.key in unread]
        if not missing:
            return True
        names = "; ".join(missing[:_MOST_NAMED]) + ("…" if len(missing) > _MOST_NAMED else "")
        question = tr(
            "{n} could not be read, or not yet, and would be missing from the hand-out: {names}",
            n=len(missing),
            names=names,
        )
        return ask_choice(self._home, question, [tr("Go back"), tr("Export without them")]) == 1

    def _ask_path(self, suggestion: Path, inputs: Sequence[Path | None]) -> Path | None:
        name = formats()[suggestion.suffix]
        if any(given and os.path.abspath(given) == os.path.abspath(suggestion) for given in inputs):
            suggestion = suggestion.with_stem(f"{suggestion.stem} 2")
        path = ask_save(self._home, name, suggestion, f"{name} (*{suggestion.suffix})")
        if path is None:
            return None
        try:
            with naming(path):
                if path.exists() and any(
                    given and given.exists() and path.samefile(given) for given in set(inputs)
                ):
                    raise DiagatorError("This is one of the inputs. Choose another name.")
            (lesson_file if path.suffix.lower() == lesson_file.SUFFIX else export).check_replaceable(path)
        except DiagatorError as error:
            self._messages.report(error)
            return None
        return path

    def _write(
        self,
        path: Path,
        dialog: ExportDialog,
        load: Callable[[str], Diagram],
        figures: list[Figure],
        summary: str,
    ) -> None:
        options = asdict(dialog.choices) | {"language": dialog.choices.language or tr.language}
        del options["suffix"]
        self._messages.say(tr("Exporting {name}", name=path.name))
        done = f"{tr('Exported {name}', name=path.name)}: {summary}"
        job = partial(write_hand_out, path, dialog.title, load, [figure.key for figure in figures], options)
        self.run(job, lambda _: self._messages.say(done))
