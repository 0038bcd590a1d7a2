"""`diagator convert`: files and folders to saved graphs, ending with what needs a look."""

import argparse
import os
import signal
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from diagator.batch import converted
from diagator.batch.gathering import gather
from diagator.batch.open_lesson import OpenLesson
from diagator.batch.reading import readings
from diagator.errors import BadFileError, DiagatorError, naming
from diagator.model import storage
from diagator.model.diagram import Diagram, Kind
from diagator_ui.cli import output
from diagator_ui.cli.output import MOST_LISTED, counted, listed


def run(args: argparse.Namespace) -> int:
    with naming(args.out):
        if args.out.exists() and not args.out.is_dir():
            raise BadFileError("This is a file, and --out needs a folder.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `kill` cleans up as Ctrl+C does
    afresh = bool(args.overwrite or args.localizer or args.stages)
    opened = gather(args.inputs, into=args.out, afresh=afresh)
    if not (opened.lesson.figures or opened.failures):
        with naming(", ".join(map(str, args.inputs))):
            raise BadFileError("There is no picture or document to convert in it.")
    with naming(args.out):
        args.out.mkdir(parents=True, exist_ok=True)
    for failure in opened.failures:
        output.complain(output.failure_line(failure))
    conversion = _Conversion(opened, args.overwrite)
    corrected = set() if args.overwrite else converted.corrected_in(args.out, args.out.glob("*.json"))
    try:
        conversion.work_through(args.localizer, args.stages)
    finally:
        graphs = filter(None, map(opened.path_of, conversion.saved + conversion.kept))
        converted.remember(args.out, graphs, corrected)
        output.say(*conversion.summary())
    return int(bool(opened.failures))


@dataclass
class _Conversion:
    opened: OpenLesson
    overwrite: bool
    saved: list[str] = field(default_factory=list)  # the keys of figures
    kept: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)  # saved too, from a graph that was elsewhere
    unread: dict[str, str] = field(default_factory=dict)  # saved too, with why it has no nodes

    def work_through(self, localizer: str | None, stages: Path | None) -> None:
        opened, to_read = self.opened, []
        for figure in opened.lesson.figures:
            if opened.has_item(figure.key) and (self.overwrite or not figure.is_read):
                to_read.append(figure.key)
            else:
                self._take(figure.key, None)
        with closing(readings(opened, to_read, localizer, stages)) as results:
            for key, result in output.with_progress(results, len(to_read)):
                self._take(key, result)

    def _take(self, key: str, result: Diagram | DiagatorError | None) -> None:
        """`result` is None for a figure that has a graph already."""
        try:
            if isinstance(result, DiagatorError):
                raise result
            if result is None and self._is_in_folder(key):
                self._keep(key)
            else:
                self._save(key, result)
        except DiagatorError as error:
            was_read = error is not result and error.file != str(self.opened.origin_of(key))
            self.opened.fail(
                key, DiagatorError("It was not saved. {cause}", cause=error) if was_read else error
            )
            output.complain(output.failure_line(self.opened.failures[-1]))

    def _is_in_folder(self, key: str) -> bool:
        path = self.opened.path_of(key)
        is_own = path is not None and path.suffix == ".json" and not self.opened.is_foreign(key)
        return is_own and os.path.realpath(self.opened.folder) == os.path.dirname(
            os.path.realpath(path or "")
        )

    def _keep(self, key: str) -> None:
        opened, origin = self.opened, self.opened.origin_of(key)
        if self.overwrite and not opened.has_item(key) and origin.suffix.lower() != ".lesson":
            return self._save(key, storage.load(origin))
        opened.follow_source(key)
        self.kept.append(key)

    def _save(self, key: str, diagram: Diagram | None) -> None:
        if diagram is not None and self._is_in_folder(key):
            self.opened.save(key, diagram, overwrite=True)
        else:
            self.opened.keep(key, diagram or self.opened.load(key), overwrite=self.overwrite)
        self.saved.append(key)
        if diagram is None and self.opened.has_item(key):
            self.found.append(key)
        if diagram and (cause := output.why_unread(diagram)):
            self.unread[key] = cause

    def summary(self) -> list[str]:
        opened, lesson = self.opened, self.opened.lesson

        def graph(key: str) -> Path:
            return opened.folder / (opened.path_of(key) or Path()).name

        saved = [opened.figure(key) for key in self.saved]
        doubted = sorted(
            (figure for figure in saved if figure.doubts and figure.key not in self.unread),
            key=lambda f: (-f.doubts, graph(f.key)),
        )
        no_diagram = sorted(
            f"{graph(f.key)}: {self.unread[f.key]}" if f.key in self.unread else str(graph(f.key))
            for f in saved
            if f.kind is Kind.FIGURE
        )
        renamed = sorted(graph(key) for key in self.saved if graph(key).stem != opened.name_of(key))
        earlier = [graph(figure.key) for figure in lesson.earlier if not self.overwrite]
        done = {*self.saved, *self.kept}
        unfinished = [figure for figure in lesson.figures if figure.key not in done]
        total = (
            f"Saved {counted(len(saved), 'graph')} in {opened.folder}: {len(doubted) or 'none'} with doubts."
        )
        failed = [output.place(failure.path, failure.page) for failure in opened.failures]
        return [
            *([output.printable(total)] if saved else []),
            *listed(
                "Look at these first:", [f"{graph(f.key)}: {counted(f.doubts, 'doubt')}" for f in doubted]
            ),
            *listed("Not read as diagrams, and saved as figures to describe:", no_diagram),
            *listed("Copied from graphs that you had saved before:", list(map(graph, self.found))),
            *listed("Given a new name, since another file has theirs (--overwrite replaces it):", renamed),
            *listed("Not of any figure in these inputs, and kept, since they may hold corrections:", earlier),
            *listed(
                f"Kept {counted(len(self.kept), 'graph')} from before; use --overwrite to replace:",
                [f"{graph(key)} already exists" for key in self.kept],
                MOST_LISTED,
            ),
            *output.skipped_lines(opened.skipped),
            *listed(f"Could not convert {len(failed)}:", failed if done or len(failed) > 1 else []),
            *listed(
                f"Did not finish {len(unfinished)}:",
                [output.place(opened.origin_of(f.key), f.source.page) for f in unfinished],
            ),
        ]
