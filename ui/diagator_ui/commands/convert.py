"""diagator convert: files and folders to saved graphs, ending with what needs a look."""

import argparse
import signal
import sys
from contextlib import closing

from tqdm import tqdm

from diagator.batch.conversion import Conversion, Outcome, Status
from diagator.batch.sources import files_in
from diagator.errors import BadFileError, DiagatorError, naming
from diagator.importers.opening import SUFFIXES

MOST_KEPT_LISTED = 10


def run(args: argparse.Namespace) -> int:
    files = files_in(args.inputs, SUFFIXES)
    if not files:
        with naming(", ".join(map(str, args.inputs))):
            raise BadFileError("There is no picture, PDF or draw.io file in it.")
    with naming(args.out):
        if args.out.exists() and not args.out.is_dir():
            raise BadFileError("This is a file, and --out needs a folder.")
        args.out.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `kill` cleans up as Ctrl+C does
    conversion = Conversion(
        files,
        args.out,
        overwrite=args.overwrite,
        localizer=args.localizer,
        stages=args.stages,
        may_block=True,
    )
    outcomes: list[Outcome] = []
    try:
        _work_through(conversion, outcomes)
    finally:
        for line in summary(outcomes):
            print(line)
    return int(any(outcome.status is Status.FAILED for outcome in outcomes))


def _work_through(conversion: Conversion, outcomes: list[Outcome]) -> None:
    # With `disable=None` the bar shows only on a terminal.
    with closing(conversion), tqdm(total=conversion.total, unit=" files", disable=None, leave=False) as bar:
        while not conversion.finished:
            for outcome in conversion.step(timeout=0.5):
                outcomes.append(outcome)
                if outcome.error:
                    bar.write(_failure(outcome, outcome.error), file=sys.stderr)
            bar.total = conversion.total
            bar.update(conversion.done - bar.n)


def _failure(outcome: Outcome, error: DiagatorError) -> str:
    error.file = outcome.job.place
    return str(error)


def summary(outcomes: list[Outcome]) -> list[str]:
    saved, kept, passed_over, failed = ([o for o in outcomes if o.status is status] for status in Status)
    doubted = sorted((outcome for outcome in saved if outcome.doubts), key=lambda o: (-o.doubts, o.job.name))
    lines = []
    if saved:
        folder = saved[0].graph and saved[0].graph.parent
        lines.append(
            f"Saved {_counted(len(saved), 'graph')} in {folder}: {len(doubted) or 'none'} with doubts."
        )
    if doubted:
        lines.append("Look at these first:")
        lines += [f"  {outcome.graph}: {_counted(outcome.doubts, 'doubt')}" for outcome in doubted]
    if kept:
        lines.append(f"Kept {_counted(len(kept), 'graph')} from before; use --overwrite to replace:")
        lines += [f"  {outcome.graph} already exists" for outcome in kept[:MOST_KEPT_LISTED]]
        if len(kept) > MOST_KEPT_LISTED:
            lines.append(f"  and {len(kept) - MOST_KEPT_LISTED} more")
    if passed_over:
        lines.append(f"Passed over {_counted(len(passed_over), 'figure')} with no diagram:")
        lines += [f"  {outcome.job.place}" for outcome in passed_over]
    if failed and len(outcomes) > 1:
        lines.append(f"Could not convert {len(failed)}:")
        lines += [f"  {outcome.job.place}" for outcome in failed]
    return lines


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
