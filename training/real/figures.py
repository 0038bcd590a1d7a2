"""The real schoolbook figures that training/labels describes."""

import json
from pathlib import Path
from typing import Any

from diagator.importers.pictures import pages_in
from diagator.model.pixels import Pixels

LABELS = Path(__file__).parents[1] / "labels"


def kinds() -> dict[str, str]:
    """Of each figure that may be trained on, by its file's name."""
    rows = (row.split("\t") for row in (LABELS / "kinds.tsv").read_text(encoding="utf-8").splitlines())
    barred = set((LABELS / "also-in-test-sets.txt").read_text(encoding="utf-8").split())
    return {name: kind for name, kind in rows if name not in barred}


def pixels_of(path: Path) -> Pixels:
    return next(iter(pages_in(path.read_bytes())))


def truths() -> dict[str, dict[str, Any]]:
    rows = map(json.loads, (LABELS / "truths.jsonl").read_text(encoding="utf-8").splitlines())
    return {row["file"]: row for row in rows}
