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
from training.generator.pictures import random_picture
from training.real import figures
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
        return zlib.crc32(self.family.encode()) // FOLDS % FOLDS

    @property
    def is_held_out(self) -> bool:
        """From the networks, so that the assembly still meets mistakes on pictures that are new."""
        return zlib.crc32(self.family.encode()) % FOLDS == 0 and self.group != "mixed"

    @property
    def has_scene(self) -> bool:
        """It is a real or rendered picture whose truth says more than its kind."""
        return self.group not in ("generated", "other figures", "kind alone")

    @property
    def was_learned(self) -> bool:
        """The networks make fewer mistakes on such a picture than on a new one."""
        return self.has_scene and not self.is_held_out


def _chief_kind(truth: Truth) -> Kind | None:
    """Of a mixed figure. A student should at least hear that one with many arrows is a diagram."""
    arrows, leaders = len(truth.edges), len(truth.leaders)
    return Kind.GRAPH if arrows > leaders + 2 else Kind.ILLUSTRATION if leaders > 3 * arrows + 2 else None


def _real(path: Path, truth: Truth) -> tuple[Pixels, Truth]:
    return figures.pixels_of(path), truth


def real_sources(folder: Path) -> Iterator[Source]:
    for path in sorted((folder / "drawio").glob("*.png")):
        data = json.loads(path.with_suffix(".json").read_bytes())
        yield Source("drawio", path.stem, data["source"]["repo"], partial(_real, path, Truth.of_data(data)))
    for path in sorted((folder / "rendered").glob("*.png")):
        truth = Truth.of_data(json.loads(path.with_suffix(".json").read_bytes()))
        yield Source("rendered", path.stem, path.stem, partial(_real, path, truth))
    truths = figures.truths()
    for name, kind in figures.kinds().items():
        path = folder / "textbook" / name
        if name in truths:
            truth = Truth.of_data(truths[name])
            truth = replace(truth, kind=KINDS[kind] or _chief_kind(truth), is_partial=kind == "mixed")
            yield Source(kind, name, name, partial(_real, path, truth))
        elif known := KINDS.get(kind, Kind.FIGURE):
            group = "other figures" if known == Kind.FIGURE else "kind alone"
            yield Source(group, name, name, partial(_real, path, Truth(known)))


def _generated(seed: int) -> tuple[Pixels, Truth]:
    rng = Random(seed)
    worn = rng.choice(["clean"] * 6 + ["jpeg"] * 3 + ["tiny", "photo"])
    # More of what the real pictures have least of.
    layout = rng.choice(
        [None] * 9 + ["illustrated"] * 3 + ["labelled", "points", "pen", "tree", "tree", "cladogram"]
    )
    picture = random_picture(seed, 1.2, worn, seed % 12 == 0, layout)
    return picture.pixels, Truth.of_generated(picture)


def generated_sources(count: int) -> Iterator[Source]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        yield Source("generated", str(seed), str(seed), partial(_generated, seed))
