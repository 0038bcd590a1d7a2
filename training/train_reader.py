"""Fits the line reader, a convolutional network with a CTC head, on generated English and Thai."""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from diagator.recognition.text.alphabet import ALPHABET
from diagator.recognition.text.strips import cut_strip
from training.fitting import Losses, Residual, convolution, export, fit, parse_arguments
from training.generator.lines import random_line

HEIGHT = 32
WIDTH_STEP = 32  # few distinct shapes keep the convolution kernels cached
BATCH_COLUMNS = 6144
FEATURES = 192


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
            convolution(64, 96, (2, 1)),
            nn.Conv2d(96, FEATURES, (4, 1), bias=False),
            nn.BatchNorm2d(FEATURES),
            nn.ReLU(True),
            *map(_along_line, (1, 2, 4, 1)),
        )
        # Two characters for each column, since Thai stacks up to three on one letter.
        self.head = nn.Conv2d(FEATURES, 2 * (len(ALPHABET) + 1), 1)

    def forward(self, strips: Tensor) -> Tensor:
        scores = self.head(self.body(self.stem(strips))).permute(0, 2, 3, 1)
        return scores.reshape(len(strips), -1, len(ALPHABET) + 1).float().log_softmax(2)


def batches(rng: Random) -> Iterator[tuple[Tensor, list[str]]]:
    waiting: dict[int, list[tuple[np.ndarray, str]]] = {}
    while True:
        grey, line, text = random_line(rng)
        strip = cut_strip(grey, line, HEIGHT)
        width = -(-strip.shape[1] // WIDTH_STEP) * WIDTH_STEP
        if width > 384:
            continue
        batch = waiting.setdefault(width, [])
        batch.append((np.pad(strip, ((0, 0), (0, width - strip.shape[1]))), text))
        if len(batch) * width >= BATCH_COLUMNS:
            strips, texts = zip(*waiting.pop(width), strict=True)
            yield torch.from_numpy(np.stack(strips))[:, None], list(texts)


def losses_of(network: nn.Module, seed: int) -> Losses:
    for strips, texts in batches(Random(seed)):
        with torch.autocast("cpu"):
            scores = network(strips).transpose(0, 1)
        targets = torch.tensor([ALPHABET.index(letter) + 1 for text in texts for letter in text])
        frames, lengths = [len(scores)] * len(texts), [len(text) for text in texts]
        total = nn.functional.ctc_loss(scores, targets, frames, lengths, reduction="sum", zero_infinity=True)
        yield {"ctc": total / len(targets)}


def main() -> None:
    options = parse_arguments(__doc__, "reader.onnx", minutes=45)
    torch.manual_seed(options.seed)
    network = LineReader()
    fit(network, partial(losses_of, network), options)
    export(network, torch.zeros(1, 1, HEIGHT, 64), ["scores"], options.out)


if __name__ == "__main__":
    main()
