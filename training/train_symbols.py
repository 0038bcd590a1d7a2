"""Fits the symbol network on pictures that are generated as it goes."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from diagator.recognition.symbols.channels import Half, Quarter
from training.fitting import VALIDATION_SEED, Batch, Task, export, fit, number_type, parse_arguments
from training.generator.pictures import random_picture
from training.quantizing import quantize
from training.real.examples import real_example, scene_files
from training.symbol_network import SymbolNetwork
from training.targets import LINE_ENDS, NOTHING, UNKNOWN, Example, TargetMaker, Truth

# How many crops, and their height and width.
BATCHES = [(2, 640, 640), (2, 448, 832), (4, 448, 448), (4, 320, 576), (4, 576, 320), (8, 288, 320)]
FIRST_POOL, POOL = 100, 500
REAL_SHARE = 0.22
MAP_WEIGHTS = {Half.INTERIOR: 1, Half.HEAD: 1, Half.TEXT: 1, Half.FRAME: 0.6, Half.ARTWORK: 0.25}
MAP_WEIGHTS |= {Half.LEADER: 1.3, Half.TIP: 0.5, Half.LIFELINE: 0.4, Half.POINT: 0.6}


def batches(seed: int, scale: int = 1) -> Iterator[Batch]:
    rng = Random(seed)
    held_out = seed == VALIDATION_SEED
    examples = (
        real_example(rng, held_out)
        if rng.random() < REAL_SHARE and scene_files(held_out)
        else TargetMaker(random_picture(seed * 10**6 + index)).example()
        for index in count()
    )
    pool = deque((next(examples) for _ in range(FIRST_POOL)), POOL)
    while True:
        pool.extend(islice(examples, -(-scale // 2)))
        crops, *shape = rng.choice(BATCHES)
        worths = [_worths(len(one.sights), *one.line.shape)[crops, *shape] for one in pool]
        chosen = rng.choices(pool, worths, k=crops * scale)
        parts = zip(*(_crop(rng, example, *shape) for example in chosen), strict=True)
        yield [torch.from_numpy(np.stack(part)) for part in parts]


@lru_cache(4 * POOL)
def _worths(sights: int, height: int, width: int) -> dict[tuple[int, ...], float]:
    """For each of BATCHES. A picture that leaves much of a crop empty is kept for crops that it fits."""
    fits = {batch: (min(height / batch[1], 1) * min(width / batch[2], 1)) ** 2 for batch in BATCHES}
    worth = (sights + height * width / 30_000) ** 0.4 / (1 + sum(fits.values()))
    return {batch: worth * fit for batch, fit in fits.items()}


def _crop(rng: Random, example: Example, height: int, width: int) -> list[NDArray[np.generic]]:
    size = np.array([width, height])
    corner = example.sights[rng.randrange(len(example.sights))] - size * [
        rng.uniform(0.2, 0.8) for _ in range(2)
    ]
    x, y = np.maximum(np.minimum(corner, example.line.shape[::-1] - size), 0).astype(int) // 4 * 4
    pixels = example.pixels[y : y + height, x : x + width][..., rng.sample(range(3), 3)]
    below, right = height - pixels.shape[0], width - pixels.shape[1]
    truths = (
        np.pad(
            truth[:, y // n : (y + height) // n, x // n : (x + width) // n],
            ((0, 0), (0, below // n), (0, right // n)),
        )
        for truth, n in ((example.line[None], 1), (example.half, 2), (example.quarter, 4))
    )
    return [np.pad(pixels, ((0, below), (0, right), (0, 0)), "edge"), *truths]


def _map_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy plus Dice, since the marked pixels are few."""
    logits, truth = logits.float().masked_fill(truth == UNKNOWN, -6).contiguous(), truth.float() / 255
    found = logits.sigmoid()
    dice = 1 - (2 * (found * truth).sum() + 30) / (found.square().sum() + truth.square().sum() + 30)
    return 3 * functional.binary_cross_entropy_with_logits(logits, truth) + dice


def _missed(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """The loss of marked pixels alone, by the weight of what they belong to."""
    marked = truth > 250
    return (
        0.15 * (functional.softplus(-logits[marked].float()) * weights[marked]).sum() / (marked.sum() + 100)
    )


def _seam_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """The few pixels between two touching nodes decide whether they are one, so they count for more."""
    inside = truth[:, None].float() / 255
    closed = -functional.max_pool2d(-functional.max_pool2d(inside, 5, 1, 2), 5, 1, 2)
    seam = ((closed - inside)[:, 0] > 0.7) & (truth != UNKNOWN)
    return 0.4 * functional.softplus(logits[seam].float()).sum() / (seam.sum() + 300)


def _quarter_losses(quarter: Tensor, truth: Tensor) -> dict[str, Tensor]:
    said, truth = quarter.permute(0, 2, 3, 1).flatten(0, 2), truth.permute(0, 2, 3, 1).flatten(0, 2)

    def where(marked: Truth) -> tuple[Tensor, Tensor]:
        mask = truth[:, marked] != NOTHING
        return said[mask].float(), truth[mask].float()

    def flag(pair: tuple[Tensor, Tensor], channel: int, true: Truth) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            pair[0][:, channel], pair[1][:, true], reduction="none"
        )

    def choice(pair: tuple[Tensor, Tensor], channels: slice, true: Truth) -> Tensor:
        return functional.cross_entropy(pair[0][:, channels], pair[1][:, true].long() - 1, reduction="none")

    def mean(losses: Tensor) -> Tensor:
        return losses.sum() / (len(losses) + 50)

    node, text, label, line, end = map(
        where, (Truth.SHAPE, Truth.USE, Truth.HAS_OFFSET, Truth.ON_LINE, Truth.MARK)
    )
    offsets = label[1][:, Truth.OFFSET_X : Truth.OFFSET_Y + 1]
    return {
        "shape": 0.4 * mean(node[1][:, Truth.NODE_WEIGHT] * choice(node, Quarter.SHAPE, Truth.SHAPE)),
        "double": 0.3 * mean(flag(node, Quarter.DOUBLE, Truth.DOUBLE)),
        "use": 0.5 * mean(text[1][:, Truth.TEXT_WEIGHT] * choice(text, Quarter.USE, Truth.USE)),
        "continues": 0.3 * mean(flag(text, Quarter.CONTINUES, Truth.CONTINUES)),
        "size": 0.6 * mean((text[0][:, Quarter.SIZE] - text[1][:, Truth.SIZE]).abs()),
        "upright": 0.3 * mean(flag(text, Quarter.UPRIGHT, Truth.UPRIGHT)),
        "offset": 0.06
        * mean(functional.smooth_l1_loss(label[0][:, Quarter.OFFSET], offsets, reduction="none", beta=0.3)),
        "flow": 0.5 * mean((line[0][:, Quarter.FLOW] - line[1][:, Truth.FLOW_X : Truth.FLOW_Y + 1]).square()),
        "crossing": 1.5 * mean(flag(line, Quarter.CROSSING, Truth.CROSSING)),
        "dashed": 0.5 * mean(flag(line, Quarter.DASHED, Truth.DASHED)),
        "mark": 0.9 * mean(choice(end, Quarter.MARK, Truth.MARK)),
    }


def _ink(pixels: Tensor) -> Tensor:
    return (255 - pixels).permute(0, 3, 1, 2).to(number_type(pixels.device)) / 255


def losses(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    pixels, line, half, truth = batch
    fine, quarter, _ = network(_ink(pixels))
    line_logits, *maps = fine.contiguous().split([4] + [1] * len(Half), 1)
    said, true_line = [logits[:, 0] for logits in maps], functional.pixel_unshuffle(line, 2)
    found = {"line": 2 * _map_loss(line_logits, true_line)}
    for which, weight in MAP_WEIGHTS.items():
        found[which.name.lower()] = weight * _map_loss(said[which], half[:, which])
    ends = half[:, LINE_ENDS] > 127
    heads = said[Half.HEAD][ends].float(), (half[:, Half.HEAD][ends] > 127).float()
    found["ends"] = (
        0.8 * functional.binary_cross_entropy_with_logits(*heads, reduction="sum") / (ends.sum() + 50)
    )
    # A break costs an edge, however short it is.
    cores = line_logits[true_line > 250].float()
    found["breaks"] = 0.25 * functional.softplus(-cores).sum() / (len(cores) + 500)
    for which, size in ((Half.INTERIOR, Truth.NODE_WEIGHT), (Half.TEXT, Truth.TEXT_WEIGHT)):
        found[which.name.lower()] += _missed(
            said[which][:, ::2, ::2], half[:, which, ::2, ::2], truth[:, size]
        )
    found["seams"] = _seam_loss(said[Half.INTERIOR], half[:, Half.INTERIOR])
    # A map that is seldom marked would settle on never.
    for which in (Half.LEADER, Half.TIP, Half.LIFELINE, Half.POINT):
        marked = said[which][half[:, which] > 200].float()
        found[which.name.lower()] += 0.15 * functional.softplus(-marked).sum() / (len(marked) + 50)
    return found | _quarter_losses(quarter, truth)


def main() -> None:
    options = parse_arguments(__doc__, "symbols.onnx", minutes=120)
    torch.manual_seed(options.seed)
    network = SymbolNetwork()
    fit(network, Task(batches, losses, validation_batches=60), options)
    export(network, torch.zeros(1, 3, 64, 64), ["fine", "quarter", "features"], options.out)
    quantize(options.out, (_ink(batch[0][:1]).float().numpy() for batch in islice(batches(options.seed), 30)))


if __name__ == "__main__":
    main()
