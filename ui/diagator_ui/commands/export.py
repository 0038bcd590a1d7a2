"""`diagator export`: one hand-out from graphs, pictures and folders."""

import argparse
import os
from pathlib import Path

from diagator.batch.sources import files_in
from diagator.errors import DiagatorError, naming
from diagator.export import export, format_of
from diagator.importers.opening import SUFFIXES, diagrams_in


def run(args: argparse.Namespace) -> int:
    format_of(args.out)  # before any picture is recognised
    files = [file for given in args.inputs for file in _files_of(given)]
    with naming(args.out):
        if any(os.path.exists(file) and args.out.exists() and args.out.samefile(file) for file in files):
            raise DiagatorError("This is one of the inputs. Choose another name.")
        # One bad file stops the export: a lesson with a diagram missing would look complete.
        diagrams = [diagram for file in files for diagram in diagrams_in(file)]
        args.out.parent.mkdir(parents=True, exist_ok=True)
    options = {name: getattr(args, name) for name in ("title", "paper", "grade", "cells", "lines")}
    export(diagrams, args.out, args.lang or "en", **options)
    return 0


def _files_of(given: Path) -> list[Path]:
    """A folder's saved graphs, which hold the teacher's corrections; if it has none, its pictures."""
    with naming(given):
        if files := files_in([given], {".json"}) or files_in([given], SUFFIXES):
            return files
        raise DiagatorError("The folder holds no graph or picture.")
