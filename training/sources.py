"""The pictures that have a truth, real and generated, and the folds that they fall in."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from diagator.model.diagram import Kind
from diagator.model.pixels import Pixels
from training import labelled_figures
from training.generator.pictures import random_picture
from training.truths import Truth

FIRST_SEED = 10**11  # beyond the networks' pictures, and before the test pictures
FOLDS = 3
KINDS = {"plain": Kind.GRAPH, "illustrated": Kind.GRAPH, "labelled": Kind.ILLUSTRATION, "mixed": None}


@dataclass(frozen=True)
class Source:
    group: str
    name: str
    family: str  # pictures of one family share a fold
    load: Callable[[], tuple[Pixels, Truth]]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.family.encode()) % FOLDS

    @property
    def is_held_out(self) -> bool:
        """From the symbol network, so that the assembly still meets mistakes on pictures that are new."""
        return self.fold == 0 and self.group != "mixed"


def _real(path: Path, truth: Truth) -> tuple[Pixels, Truth]:
    return labelled_figures.pixels_of(path), truth


def real_sources(folder: Path) -> Iterator[Source]:
    for path in sorted((folder / "drawio").glob("*.png")):
        data = json.loads(path.with_suffix(".json").read_bytes())
        yield Source("drawio", path.stem, data["source"]["repo"], partial(_real, path, Truth.of_data(data)))
    for path in sorted((folder / "rendered").glob("*.png")):
        truth = Truth.of_data(json.loads(path.with_suffix(".json").read_bytes()))
        yield Source("rendered", path.stem, path.stem, partial(_real, path, truth))
    truths = labelled_figures.truths()
    for name, kind in labelled_figures.kinds().items():
        path = folder / "textbook" / name
        if name in truths:
            truth = replace(Truth.of_data(truths[name]), kind=KINDS[kind])
            yield Source(kind, name, name, partial(_real, path, truth))
        elif known := KINDS.get(kind, Kind.FIGURE):
            group = "other figures" if known == Kind.FIGURE else "kind alone"
            yield Source(group, name, name, partial(_real, path, Truth(known)))


def _generated(seed: int) -> tuple[Pixels, Truth]:
    rng = Random(seed)
    worn = rng.choice(["clean"] * 6 + ["jpeg"] * 3 + ["tiny", "photo"])
    # More of what the real pictures have least of.
    layout = rng.choice(
        [None] * 7 + ["illustrated", "labelled", "mermaid", "mermaid", "graphviz", "tree", "chain"]
    )
    picture = random_picture(seed, 1.2, worn, seed % 12 == 0, layout)
    return picture.pixels, Truth.of_generated(picture)


def generated_sources(count: int) -> Iterator[Source]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        yield Source("generated", str(seed), str(seed), partial(_generated, seed))
