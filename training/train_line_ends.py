"""Fits the small network that reads a line's end: its arrowhead, or its mark."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points, unit
from diagator.recognition.symbols.channels import MARKS
from diagator.recognition.symbols.line_ends import ACROSS, ALONG, ZOOM, cut_end
from diagator.recognition.symbols.network import Floats
from training.fitting import VALIDATION_SEED, Batch, Residual, Task, convolution, export, fit, parse_arguments
from training.generator.pictures import random_picture
from training.generator.scene import ARROWHEADS, MARK_OF
from training.real.examples import real_picture, scene_files

BATCH = 96
FIRST_POOL = 1500
NEW_FOR_EACH_BATCH = 12
RADIUS = 56  # of what is kept round an end, to cut from


@dataclass(frozen=True)
class LineEnd:
    surroundings: Pixels
    path: Points  # its last stretch, in those
    has_head: bool
    mark: int


class LineEndNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(1, 16, 5, 2, 2, bias=False), nn.BatchNorm2d(16), nn.ReLU(True))
        self.body = nn.Sequential(
            convolution(16, 32, 2),
            Residual(convolution(32, 32)),
            convolution(32, 48, 2),
            Residual(convolution(48, 48)),
            nn.Conv2d(48, 96, (ACROSS // 8, ALONG // 8), bias=False),
            nn.BatchNorm2d(96),
            nn.ReLU(True),
        )
        self.head = nn.Conv2d(96, 1 + len(MARKS), 1)

    def forward(self, patches: Tensor) -> Tensor:
        said: Tensor = self.head(self.body(self.stem(patches)))
        return said.flatten(1).float()


def _ends(seed: int) -> Iterator[LineEnd]:
    for index in count(seed * 10**6):
        notation = index % 5 > 0
        layout = Random(index).choice(
            ["grid", "scattered", "ring"] + ["tree", "illustrated", "points"] * (not notation)
        )
        if index % 3 == 0 and scene_files(held_out := seed == VALIDATION_SEED):
            picture = real_picture(Random(index), held_out)
        else:
            picture = random_picture(index, layout=layout, notation=notation)
        for link in (
            link for link in picture.scene.links if not (link.ends_on_line or link.stroke.head_midway)
        ):
            for end, path in ((link.stroke.head, link.path), (link.stroke.tail, link.path[::-1])):
                last = picture.project(path[-30:])
                corner = np.round(last[-1]) - RADIUS
                patch = cv2.getRectSubPix(picture.pixels, (2 * RADIUS + 1,) * 2, (corner + RADIUS).tolist())
                yield LineEnd(
                    np.asarray(patch), last - corner, end in ARROWHEADS, MARKS.index(MARK_OF.get(end or ""))
                )


def _cut(rng: Random, end: LineEnd) -> Floats:
    """As roughly as the tracer finds an end, and at times with a multiplicity written over it."""
    path = end.path[: max(len(end.path) - rng.choice([0, 1, 2, 3, 3, 4, 6]), 2)]
    pointing = unit(unit(path[-1] - path[max(len(path) - 16, 0)]) + [rng.gauss(0, 0.08), rng.gauss(0, 0.08)])
    tip, page = path[-1] + [rng.gauss(0, 0.7), rng.gauss(0, 0.7)], end.surroundings
    if rng.random() < 0.12:
        place = (
            (tip - pointing * rng.uniform(6, 22) + [rng.uniform(-14, 6), rng.uniform(-3, 12)])
            .astype(int)
            .tolist()
        )
        page = page.copy()
        cv2.putText(
            page,
            rng.choice(["1", "*", "0..1"]),
            place,
            cv2.FONT_HERSHEY_SIMPLEX,
            0.42,
            (0, 0, 0),
            1,
            cv2.LINE_AA,
        )
    return cut_end(page, tip, pointing, ZOOM * rng.uniform(0.85, 1.2))[:: rng.choice([1, -1])]


def batches(seed: int, scale: int = 1) -> Iterator[Batch]:
    rng, ends = Random(seed), _ends(seed)
    pool = list(islice(ends, FIRST_POOL))
    while True:
        pool += islice(ends, NEW_FOR_EACH_BATCH * scale)
        del pool[: -30 * FIRST_POOL]
        chosen = rng.choices(pool, k=BATCH * scale)
        patches = torch.from_numpy(np.stack([_cut(rng, end) for end in chosen]))[:, None]
        yield [
            patches,
            torch.tensor([float(end.has_head) for end in chosen]),
            torch.tensor([end.mark for end in chosen]),
        ]


def losses(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    patches, heads, marks = batch
    said = network(patches)
    return {
        "head": functional.binary_cross_entropy_with_logits(said[:, 0], heads),
        "mark": functional.cross_entropy(said[:, 1:], marks),
    }


def main() -> None:
    options = parse_arguments(__doc__, "line_ends.onnx", minutes=10)
    torch.manual_seed(options.seed)
    network = LineEndNetwork()
    fit(network, Task(batches, losses, validation_batches=20), options)
    export(network, torch.zeros(1, 1, ACROSS, ALONG), ["said"], options.out, {0: "ends"})


if __name__ == "__main__":
    main()
