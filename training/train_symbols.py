"""Fits the symbol network, a small U-Net, on pictures that are generated as it goes."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from diagator.recognition.symbols.channels import Half, Quarter
from training.fitting import Losses, Residual, convolution, export, fit, parse_arguments
from training.generator.pictures import random_picture
from training.targets import LINE_ENDS, NOTHING, Example, TargetMaker, Truth

CROP = 352
BATCH = 4
STEPS_FOR_EACH_PICTURE = 2
POOL = 600


class Rise(nn.Module):
    """Brings coarse features up to the size of finer ones and mixes the two."""

    def __init__(self, coarse: int, fine: int, depth: int) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(coarse, fine, 1, bias=False)
        self.mix = nn.Sequential(
            convolution(fine, fine), *(Residual(convolution(fine, fine)) for _ in range(depth - 1))
        )

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.mix(functional.interpolate(self.narrow(coarse), scale_factor=2) + fine)


def _level(inputs: int, outputs: int, *dilations: int) -> nn.Module:
    return nn.Sequential(
        convolution(inputs, outputs, 2), *(Residual(convolution(outputs, outputs, 1, d)) for d in dilations)
    )


class SymbolNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 4, 2, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(True))
        self.levels = nn.ModuleList(
            [_level(16, 32, 1), _level(32, 64, 1, 1), _level(64, 96, 1, 1), _level(96, 96, 1, 2, 3, 1, 2, 1)]
        )
        self.rises = nn.ModuleList([Rise(96, 96, 3), Rise(96, 64, 3), Rise(64, 32, 2), Rise(32, 16, 1)])
        self.head_fine = nn.Conv2d(16, 4 + len(Half), 1)
        self.head_quarter = nn.Conv2d(32, Quarter.COUNT, 1)
        self.head_eighth = nn.Conv2d(64, Quarter.COUNT, 1)
        nn.init.constant_(self.head_fine.bias, -3)

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        """Takes ink, 0 for white. The first four half-size maps are the line's full-size pixels."""
        features = [self.stem(picture)]
        for level in self.levels:
            features.append(level(features[-1]))
        risen = [features.pop()]
        for rise in self.rises:
            risen.append(rise(risen[-1], features.pop()))
        quarter = self.head_quarter(risen[-2]) + functional.interpolate(
            self.head_eighth(risen[-3]), scale_factor=2
        )
        return self.head_fine(risen[-1]), quarter


def batches(seed: int) -> Iterator[list[Tensor]]:
    rng = Random(seed)
    examples = (TargetMaker(random_picture(seed * 10**7 + index), CROP).example() for index in count())
    pool = deque((next(examples) for _ in range(60)), POOL)
    for step in count():
        if step % STEPS_FOR_EACH_PICTURE == 0 or step < 200:
            pool.append(next(examples))
        chosen = rng.choices(
            pool, [len(example.sights) + example.line.size / 30_000 for example in pool], k=BATCH
        )
        yield [
            torch.from_numpy(np.stack(part))
            for part in zip(*(_crop(rng, example) for example in chosen), strict=True)
        ]


def _crop(rng: Random, example: Example) -> list[np.ndarray]:
    corner = rng.choice(example.sights) - [CROP * rng.uniform(0.2, 0.8) for _ in range(2)]
    x, y = np.clip(corner, 0, np.array(example.line.shape[::-1]) - CROP).astype(int) // 4 * 4
    pixels = example.pixels[y : y + CROP, x : x + CROP][..., rng.sample(range(3), 3)]
    maps = ((example.line, 1), (example.half, 2), (example.quarter, 4))
    return [pixels, *(truth[..., y // n : (y + CROP) // n, x // n : (x + CROP) // n] for truth, n in maps)]


def _map_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy plus Dice, since the marked pixels are few."""
    logits, truth = logits.float().contiguous(), truth.float() / 255
    found = logits.sigmoid()
    dice = 1 - (2 * (found * truth).sum() + 30) / (found.square().sum() + truth.square().sum() + 30)
    return 3 * functional.binary_cross_entropy_with_logits(logits, truth) + dice


def _missed(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """The loss of marked pixels alone, by the weight of what they belong to."""
    marked = truth > 250
    return (
        0.15 * (functional.softplus(-logits[marked].float()) * weights[marked]).sum() / (marked.sum() + 100)
    )


def _quarter_losses(quarter: Tensor, truth: Tensor) -> dict[str, Tensor]:
    said, truth = quarter.permute(0, 2, 3, 1).flatten(0, 2), truth.permute(0, 2, 3, 1).flatten(0, 2)

    def where(mask: Tensor) -> tuple[Tensor, Tensor]:
        return said[mask].float(), truth[mask].float()

    def flag(pair: tuple[Tensor, Tensor], channel: int, true: Truth) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            pair[0][:, channel], pair[1][:, true], reduction="none"
        )

    def mean(losses: Tensor) -> Tensor:
        return losses.sum() / (len(losses) + 50)

    node, text = where(truth[:, Truth.SHAPE] != NOTHING), where(truth[:, Truth.USE] != NOTHING)
    label, line = where(truth[:, Truth.HAS_OFFSET] > 0), where(truth[:, Truth.ON_LINE] > 0)
    offsets = label[1][:, Truth.OFFSET_X : Truth.OFFSET_Y + 1]
    return {
        "shape": 0.6
        * mean(
            node[1][:, Truth.NODE_WEIGHT]
            * functional.cross_entropy(
                node[0][:, Quarter.SHAPE], node[1][:, Truth.SHAPE].long(), reduction="none"
            )
        ),
        "double": 0.3 * mean(flag(node, Quarter.DOUBLE, Truth.DOUBLE)),
        "use": 0.5
        * mean(
            text[1][:, Truth.TEXT_WEIGHT]
            * functional.cross_entropy(
                text[0][:, Quarter.USE], text[1][:, Truth.USE].long(), reduction="none"
            )
        ),
        "size": 0.6 * mean((text[0][:, Quarter.SIZE] - text[1][:, Truth.SIZE]).abs()),
        "upright": 0.3 * mean(flag(text, Quarter.UPRIGHT, Truth.UPRIGHT)),
        "offset": 0.08
        * mean(functional.smooth_l1_loss(label[0][:, Quarter.OFFSET], offsets, reduction="none", beta=0.3)),
        "flow": 0.5 * mean((line[0][:, Quarter.FLOW] - line[1][:, Truth.FLOW_X : Truth.FLOW_Y + 1]).square()),
        "crossing": 1.5 * mean(flag(line, Quarter.CROSSING, Truth.CROSSING)),
    }


def losses_of(network: nn.Module, seed: int) -> Losses:
    for pixels, line, half, truth in batches(seed):
        with torch.autocast("cpu"):
            fine, quarter = network((255 - pixels).permute(0, 3, 1, 2).bfloat16() / 255)
        line_logits, *others = fine.contiguous().split([4, 1, 1, 1, 1], 1)
        true_line = functional.pixel_unshuffle(line[:, None], 2)
        losses = {"line": 2 * _map_loss(line_logits, true_line)}
        for which, weight in {Half.INTERIOR: 1, Half.HEAD: 1, Half.TEXT: 1, Half.FRAME: 0.6}.items():
            losses[which.name.lower()] = weight * _map_loss(others[which][:, 0], half[:, which])
        ends = half[:, LINE_ENDS] > 127
        heads = others[Half.HEAD][:, 0][ends].float(), (half[:, Half.HEAD][ends] > 127).float()
        losses["ends"] = (
            0.8 * functional.binary_cross_entropy_with_logits(*heads, reduction="sum") / (ends.sum() + 50)
        )
        # A break costs an edge, however short it is.
        cores = line_logits[true_line > 250].float()
        losses["breaks"] = 0.25 * functional.softplus(-cores).sum() / (len(cores) + 500)
        for which, size in ((Half.INTERIOR, Truth.NODE_WEIGHT), (Half.TEXT, Truth.TEXT_WEIGHT)):
            losses[which.name.lower()] += _missed(
                others[which][:, 0, ::2, ::2], half[:, which, ::2, ::2], truth[:, size]
            )
        yield losses | _quarter_losses(quarter, truth)


def main() -> None:
    options = parse_arguments(__doc__, "symbols.onnx", minutes=120)
    torch.manual_seed(options.seed)
    network = SymbolNetwork()
    fit(network, partial(losses_of, network), options)
    export(network, torch.zeros(1, 3, 64, 64), ["fine", "quarter"], options.out)


if __name__ == "__main__":
    main()
