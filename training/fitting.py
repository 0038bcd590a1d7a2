"""The training loop that the networks share: Muon, a schedule by the clock, validation and export."""

import argparse
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from diagator.recognition.runtime import MODELS
from training.shipped import load_shipped

VALIDATION_SEED = 10**4  # no run may take it for training
WARM_UP_STEPS = 60

Batch = list[Tensor]


@dataclass(frozen=True)
class Task:
    batches: Callable[[int, int], Iterator[Batch]]  # endless, from a seed and a multiple of the usual size
    losses: Callable[[nn.Module, Batch], dict[str, Tensor]]
    validation_batches: int


def convolution(inputs: int, outputs: int, stride: int | tuple[int, int] = 1, dilation: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(True),
    )


class Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


def number_type(device: torch.device) -> torch.dtype:
    """A processor without bfloat16 imitates it, at a tenth of the speed of float32 or less."""
    has_bfloat16 = device.type != "cpu" or torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if has_bfloat16 else torch.float32


class Muon(torch.optim.Optimizer):
    """Momentum with each update made orthogonal (Jordan and others, 2024), for convolutions too."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93).flatten(1).to(number_type(weight.device))
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update @ update.T
                blend = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                update = torch.addmm(update, blend, update, beta=3.4445)
            weight.mul_(1 - 0.03 * rate).add_(update.view_as(weight), alpha=-rate)


def parse_arguments(description: str | None, model: str, minutes: float) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("checkpoint", type=Path, help="resumed if it exists; keep it outside the project")
    parser.add_argument(
        "--from-shipped",
        action="store_const",
        const=MODELS / model,
        help="where there is no checkpoint yet, start from the shipped weights",
    )
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--rate", type=float, default=0.012, help="Muon's peak learning rate")
    parser.add_argument(
        "--decay", type=float, default=0.6, help="the last share of the time, in which the rate falls"
    )
    parser.add_argument("--settle", action="store_true", help="freeze the batch statistics, for a last phase")
    parser.add_argument("--freeze", nargs="*", default=[], metavar="PART", help="such as stem and levels")
    parser.add_argument("--seed", type=int, default=1, choices=range(VALIDATION_SEED // 100), metavar="N")
    parser.add_argument("--device", default="cpu", help="as PyTorch names it, such as cuda")
    parser.add_argument("--threads", type=int, default=1, help="for the network, on a CPU")
    parser.add_argument("--workers", type=int, default=0, help="further processes that generate pictures")
    parser.add_argument("--batch-scale", type=int, default=1, help="larger batches, for a graphics card")
    parser.add_argument("--validate-every", type=float, default=4, metavar="MINUTES")
    parser.add_argument("--out", type=Path, default=MODELS / model)
    return parser.parse_args()


class _Stream(IterableDataset[Batch]):
    def __init__(self, task: Task, seed: int, scale: int) -> None:
        self.task, self.seed, self.scale = task, seed, scale

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        cv2.setNumThreads(1)
        return self.task.batches(100 * self.seed + (worker.id if worker else 0), self.scale)


def _training_batches(task: Task, options: argparse.Namespace) -> Iterator[Batch]:
    loader = DataLoader(
        _Stream(task, options.seed, options.batch_scale),
        None,
        num_workers=options.workers,
        pin_memory=options.device != "cpu",
        multiprocessing_context="spawn" if options.workers else None,  # Qt does not survive a fork
        in_order=not options.workers,
    )
    batches: Iterator[Batch] = iter(loader)  # the workers start now
    return batches


def _losses(network: nn.Module, task: Task, batch: Batch) -> dict[str, Tensor]:
    device = next(network.parameters()).device
    with torch.autocast(device.type, torch.bfloat16, number_type(device) == torch.bfloat16):
        return task.losses(network, [part.to(device, non_blocking=True) for part in batch])


def _means(rows: Iterable[dict[str, Tensor]]) -> dict[str, float]:
    table = list(rows)
    return {name: sum(row[name].item() for row in table) / len(table) for name in table[0]}


class _Keeper:
    """Validates weights, and saves them if they are the best of this run, its starting point included."""

    def __init__(self, task: Task, checkpoint: Path) -> None:
        self.task, self.checkpoint, self.best = task, checkpoint, math.inf
        self.batches = list(islice(task.batches(VALIDATION_SEED, 1), task.validation_batches))

    @torch.no_grad()
    def offer(self, network: nn.Module, steps: int) -> None:
        means = _means(_losses(network.eval(), self.task, batch) for batch in self.batches)
        total = sum(means.values())
        if kept := total < self.best:
            self.best = total
            torch.save(network.state_dict(), self.checkpoint)
        parts = (f"{name} {mean:.3f}" for name, mean in means.items())
        print(f"step {steps}", f"validation {total:.3f}{' kept' * kept}", *parts, sep="  ", flush=True)


def fit(network: nn.Module, task: Task, options: argparse.Namespace) -> None:
    """Leaves the best weights in the network, on the CPU, and in the checkpoint."""
    torch.set_num_threads(options.threads)
    stream, keeper = _training_batches(task, options), _Keeper(task, options.checkpoint)
    if options.checkpoint.exists():
        network.load_state_dict(torch.load(options.checkpoint, "cpu"))
    elif options.from_shipped:
        load_shipped(network, options.from_shipped, lambda: _losses(network, task, keeper.batches[0]))
    network.to(options.device, memory_format=torch.channels_last)
    # A running mean of the weights shows their worth long before the rate has fallen.
    mean = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    keeper.offer(network, 0)
    network.train(not options.settle)
    for part in options.freeze:
        network.get_submodule(part).requires_grad_(False)
    learned = {w: name for name, w in network.named_parameters() if w.requires_grad}
    hidden = {w for w, name in learned.items() if w.ndim > 1 and not name.startswith(("stem", "head"))}
    muon = Muon([w for w in learned if w in hidden])
    adam = torch.optim.AdamW([w for w in learned if w not in hidden], weight_decay=0, fused=True)
    start = validated = time.monotonic()
    for steps, batch in enumerate(stream, 1):
        left = max(1 - (time.monotonic() - start) / (60 * options.minutes), 0)
        rate = options.rate * min(steps / WARM_UP_STEPS, 1, 0.01 + left / options.decay)
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = rate, rate / 3
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(_losses(network, task, batch).values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        muon.step()
        adam.step()
        if steps % 8 == 1:
            mean.update_parameters(network)
        if not left or time.monotonic() - validated > 60 * options.validate_every:
            keeper.offer(mean.module, steps)
            validated = time.monotonic()
        if not left:
            break
    network.cpu().load_state_dict(torch.load(options.checkpoint, "cpu"))


def export(
    network: nn.Module,
    example: Tensor,
    outputs: list[str],
    path: Path,
    free_axes: dict[int, str] | None = None,
) -> None:
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["picture"],
        output_names=outputs,
        dynamic_axes={"picture": free_axes or {2: "height", 3: "width"}},
        dynamo=False,
    )
