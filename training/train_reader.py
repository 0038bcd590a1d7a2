"""Fits the line reader, a convolutional network with a CTC head, on generated English and Thai."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from diagator.model.pixels import Pixels
from diagator.recognition.text.alphabet import ALPHABET, ON_THE_LINE, SHIFTABLE
from diagator.recognition.text.strips import Line, cut_strip
from training.fitting import VALIDATION_SEED, Batch, Residual, Task, convolution, export, fit, parse_arguments
from training.generator.lines import random_line, roughly
from training.quantizing import quantize
from training.real.examples import real_lines

HEIGHT = 32
WIDTH_STEP = 32  # few distinct shapes keep the convolution kernels cached
BATCH_COLUMNS = 6144
FEATURES = 256
LEVELS = 3  # on the line, raised, lowered
OUTPUTS = 1 + len(ON_THE_LINE) + LEVELS
POOL, USES = 10_000, 4
REAL_SHARE = 0.06

Example = tuple[Pixels, Line, str]


def _along_line(dilation: int) -> nn.Module:
    return Residual(
        nn.Conv2d(FEATURES, FEATURES, (1, 3), padding=(0, dilation), dilation=(1, dilation), bias=False),
        nn.BatchNorm2d(FEATURES),
        nn.ReLU(True),
    )


class LineReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(1, 32, 5, 2, 2, bias=False), nn.BatchNorm2d(32), nn.ReLU(True))
        self.body = nn.Sequential(
            convolution(32, 64, 2),
            Residual(convolution(64, 64)),
            convolution(64, 128, (2, 1)),
            Residual(convolution(128, 128)),
            nn.Conv2d(128, FEATURES, (4, 1), bias=False),
            nn.BatchNorm2d(FEATURES),
            nn.ReLU(True),
            *map(_along_line, (1, 2, 4, 1, 2, 1)),
        )
        # Two characters for each column, since Thai stacks up to three on one letter.
        self.head = nn.Conv2d(FEATURES, 2 * OUTPUTS, 1)
        shiftable = torch.tensor([ON_THE_LINE.index(letter) + 1 for letter in SHIFTABLE])
        self.shiftable = nn.Buffer(shiftable, persistent=False)
        self.is_shiftable = nn.Buffer(
            torch.zeros(OUTPUTS - LEVELS).index_fill(0, shiftable, 1), persistent=False
        )

    def forward(self, strips: Tensor) -> Tensor:
        """A letter and its level are told apart, so that a rare raised letter learns from the others."""
        scores = self.head(self.body(self.stem(strips))).permute(0, 2, 3, 1)
        scores = scores.reshape(len(strips), -1, OUTPUTS).float()
        letters = scores[..., :-LEVELS].log_softmax(2)
        level, raised, lowered = scores[..., -LEVELS:].log_softmax(2).split(1, 2)
        shifted = letters.index_select(2, self.shiftable)
        return torch.cat([letters + level * self.is_shiftable, shifted + raised, shifted + lowered], 2)


def examples(rng: Random, held_out: bool) -> Iterator[Example]:
    """Drawing a line costs more than learning from it, so each is cut out several times."""
    drawn = deque((random_line(rng) for _ in range(POOL // 10)), POOL)
    while True:
        drawn.append(random_line(rng))
        for _ in range(USES):
            is_real = rng.random() < REAL_SHARE and bool(real_lines(held_out))
            grey, line, text = rng.choice(real_lines(held_out) if is_real else drawn)
            yield grey, roughly(rng, line, 0.5 if is_real else 1), text


def batches(seed: int, scale: int = 1) -> Iterator[Batch]:
    waiting: dict[int, list[tuple[np.ndarray, list[int]]]] = {}
    for grey, line, text in examples(Random(seed), seed == VALIDATION_SEED):
        strip = cut_strip(grey, line, HEIGHT)
        width = -(-strip.shape[1] // WIDTH_STEP) * WIDTH_STEP
        if width > 384:
            continue
        batch = waiting.setdefault(width, [])
        letters = [ALPHABET.index(letter) + 1 for letter in text]
        batch.append((np.pad(strip, ((0, 0), (0, width - strip.shape[1]))), letters))
        if len(batch) * width >= BATCH_COLUMNS * scale:
            strips, texts = zip(*waiting.pop(width), strict=True)
            yield [
                torch.from_numpy(np.stack(strips))[:, None],
                torch.tensor([letter for text in texts for letter in text], dtype=torch.long),
                torch.tensor([len(text) for text in texts]),
            ]


def losses(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    strips, letters, lengths = batch
    scores = network(strips).transpose(0, 1)
    frames = torch.full_like(lengths, len(scores))
    total = nn.functional.ctc_loss(scores, letters, frames, lengths, reduction="sum", zero_infinity=True)
    return {"ctc": total / len(letters)}


def main() -> None:
    options = parse_arguments(__doc__, "reader.onnx", minutes=45)
    torch.manual_seed(options.seed)
    network = LineReader()
    fit(network, Task(batches, losses, validation_batches=100), options)
    export(network, torch.zeros(1, 1, HEIGHT, 64), ["scores"], options.out)
    quantize(
        options.out,
        (strip[None].numpy() for batch in islice(batches(options.seed), 40) for strip in batch[0][:4]),
    )


if __name__ == "__main__":
    main()
