"""The training loop that both networks share: Muon, a schedule by the clock, checkpoints and export."""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from diagator.recognition.runtime import MODELS
from training.shipped import load_shipped

REPORT_SECONDS = 60

Losses = Iterator[dict[str, Tensor]]  # those of one batch after another


def convolution(inputs: int, outputs: int, stride: int | tuple[int, int] = 1, dilation: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(True),
    )


class Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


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
            update = weight.grad.lerp(momentum, 0.93).flatten(1).bfloat16()
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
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
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1, help="processes, of one core each")
    parser.add_argument("--out", type=Path, default=MODELS / model)
    return parser.parse_args()


def fit(network: nn.Module, losses_from: Callable[[int], Losses], options: argparse.Namespace) -> None:
    """Workers share the weights and step without locks. Each has a seed of its own for `losses_from`."""
    torch.set_num_threads(1)
    if options.checkpoint.exists():
        network.load_state_dict(torch.load(options.checkpoint))
    elif options.from_shipped:
        load_shipped(network, options.from_shipped, lambda: next(losses_from(options.seed)))
    network.to(memory_format=torch.channels_last).train(not options.settle).share_memory()
    seeds = range(options.seed, options.seed + options.workers)
    workers = [
        multiprocessing.get_context("fork").Process(target=_work, args=(network, losses_from, seed, options))
        for seed in seeds
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("A worker failed. The checkpoint holds the last running mean.")
    torch.save(network.state_dict(), options.checkpoint)


def _work(
    network: nn.Module, losses_from: Callable[[int], Losses], seed: int, options: argparse.Namespace
) -> None:
    source = losses_from(seed)
    hidden = {
        w for name, w in network.named_parameters() if w.ndim > 1 and not name.startswith(("stem", "head"))
    }
    muon = Muon([w for w in network.parameters() if w in hidden])
    adam = torch.optim.AdamW([w for w in network.parameters() if w not in hidden], weight_decay=0, fused=True)
    # A running mean of the weights can be scored long before the rate has fallen.
    mean = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    start = reported = time.monotonic()
    recent: list[dict[str, float]] = []
    steps = 0
    while (left := 1 - (time.monotonic() - start) / (60 * options.minutes)) > 0:
        steps += 1
        rate = options.rate * min(steps / 60, 1, 0.01 + left / options.decay)
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = rate, rate / 3
        losses = next(source)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        muon.step()
        adam.step()
        if steps % 8 == 0:
            mean.update_parameters(network)
        recent.append({name: loss.item() for name, loss in losses.items()})
        if seed == options.seed and time.monotonic() - reported > REPORT_SECONDS:
            means = (f"{name} {sum(row[name] for row in recent) / len(recent):.3f}" for name in losses)
            print(f"step {steps}", *means, sep="  ", flush=True)
            torch.save(mean.module.state_dict(), options.checkpoint)
            reported, recent = time.monotonic(), []


def export(network: nn.Module, example: Tensor, outputs: list[str], path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["picture"],
        output_names=outputs,
        dynamic_axes={"picture": {2: "height", 3: "width"}},
        dynamo=False,
    )
