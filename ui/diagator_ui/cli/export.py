"""`diagator export`: one hand-out or lesson file from graphs, pictures, documents and folders."""

import argparse
import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from diagator import export
from diagator.batch.gathering import gather
from diagator.batch.open_lesson import OpenLesson
from diagator.batch.reading import readings
from diagator.errors import DiagatorError, naming
from diagator.limits import MAX_LESSON_FIGURES, check_limit
from diagator.model import lesson_file
from diagator_ui.cli import output
from diagator_ui.cli.output import counted, listed

_OPTIONS = ("paper", "grade", "cells", "lines", "pictures", "print_copy")


def run(args: argparse.Namespace) -> int:
    is_lesson = args.out.suffix.lower() == lesson_file.SUFFIX
    _check_destination(args.out, args.inputs, is_lesson)  # before any picture is recognised
    opened = gather(args.inputs)
    _check_destination(args.out, {opened.origin_of(figure.key) for figure in opened.lesson.places}, is_lesson)
    if is_lesson:
        with naming(args.out):
            check_limit(len(opened.lesson.figures), MAX_LESSON_FIGURES, "figures in one lesson")
    if not opened.failures:
        _read_unread(opened)
    failures = [*opened.failures, *opened.stood_in.values()]
    for failure in failures:
        output.complain(output.failure_line(failure))
    # A lesson with a whole file missing would look complete.
    if opened.failures or 0 < len(failures) == len(opened.lesson.figures):
        return 1
    with naming(args.out):
        args.out.parent.mkdir(parents=True, exist_ok=True)
    if is_lesson:
        opened.write(args.out, args.title, pictures=args.pictures)
    else:
        diagrams = [opened.peek(figure.key) for figure in opened.lesson.figures]
        options = {name: getattr(args, name) for name in _OPTIONS}
        export.export(
            diagrams, args.out, args.lang or "en", title=args.title or opened.given_title, **options
        )
    output.say(*_summary(opened, args.out))
    return int(bool(failures))


def _check_destination(out: Path, inputs: Iterable[Path], is_lesson: bool) -> None:
    with naming(out):
        if not is_lesson and out.suffix.lower() not in export.FORMATS:
            suffixes = " ".join([*export.FORMATS, lesson_file.SUFFIX])
            raise DiagatorError("The name must end in one of {suffixes}.", suffixes=suffixes)
        if out.exists() and any(os.path.exists(path) and out.samefile(path) for path in inputs):
            raise DiagatorError("This is one of the inputs. Choose another name.")
    (lesson_file if is_lesson else export).check_replaceable(out)


def _read_unread(opened: OpenLesson) -> None:
    keys = [figure.key for figure in opened.unread]
    with closing(readings(opened, keys)) as results:
        for key, result in output.with_progress(results, len(keys)):
            if isinstance(result, DiagatorError):
                opened.stand_in(key, result)
            else:
                opened.hold(key, result)


def _summary(opened: OpenLesson, out: Path) -> list[str]:
    lesson = opened.lesson
    state = f"{lesson.unchecked} not yet checked" if lesson.unchecked else "all checked"
    unread = [
        f"{output.place(opened.origin_of(figure.key), figure.source.page)}: {cause}"
        for figure in lesson.figures
        if figure.doubts and not figure.nodes and (cause := output.why_unread(opened.peek(figure.key)))
    ]
    earlier = [opened.path_of(figure.key) for figure in lesson.earlier]
    return [
        output.printable(f"Wrote {out}: {counted(len(lesson.figures), 'figure')}, {state}."),
        *listed("In their places, but with no graph:", unread),
        *listed("Left out, since you took them out in the window:", [f.title for f in lesson.taken_out]),
        *listed("Left out, since their figures have changed or are gone:", earlier),
        *output.skipped_lines(
            [skipped for skipped in opened.skipped if skipped.path.resolve() != out.resolve()]
        ),
    ]
