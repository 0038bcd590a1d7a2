"""Scores recognition on pictures that each have their true graph beside them, with a row for each folder.

python -m benchmarks.accuracy FOLDER... [--set-aside] [--each]
python -m benchmarks.accuracy --generated 100
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from diagator.errors import TextTooSmallError
from diagator.model.diagram import Diagram
from diagator.model.pixels import Pixels
from diagator.recognition.pipeline import recognize_pixels
from training.generator.pictures import FIRST_TEST_SEED, LAYOUTS, random_picture
from training.real.figures import pixels_of
from training.scoring import compare, table
from training.truths import Truth

Cases = Iterator[tuple[str, str, Pixels, Truth]]


def real_cases(roots: list[Path], set_aside: bool) -> Cases:
    folders = defaultdict(list)
    for path in sorted(path for root in roots for path in root.rglob("*") if path.suffix in (".png", ".jpg")):
        folders[path.parent].append(path)
    for folder, paths in folders.items():
        for path in paths[2::3] if set_aside else paths:
            truth = Truth.of_data(json.loads(path.with_suffix(".json").read_bytes()))
            yield folder.name, path.stem, pixels_of(path), truth


def generated_cases(count: int) -> Cases:
    """The fixed validation set: clean, in English, and of each layout in turn."""
    for index in range(count):
        layout = list(LAYOUTS)[index % len(LAYOUTS)]
        picture = random_picture(FIRST_TEST_SEED + index, 1.2, "clean", thai=False, layout=layout)
        yield layout, str(index), picture.pixels, Truth.of_generated(picture)


def scored(cases: Cases, each: bool = False) -> dict[str, Counter[str]]:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for group, name, pixels, truth in cases:
        try:
            diagram = recognize_pixels(pixels).diagram
        except TextTooSmallError:
            diagram = Diagram()
        counts = compare(truth, diagram).counts
        for row in [group, *[f"  {group}/{name}"] * each]:
            rows[row] += counts
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--set-aside", action="store_true", help="only every third picture, by name")
    parser.add_argument("--each", action="store_true", help="add a row for each picture")
    parser.add_argument("--generated", type=int, default=100, help="how many, where no folder is given")
    options = parser.parse_args()
    cases = (
        real_cases(options.folders, options.set_aside)
        if options.folders
        else generated_cases(options.generated)
    )
    print(table(scored(cases, options.each)))


if __name__ == "__main__":
    main()
