"""Turns a shipped ONNX model back into weights that can be trained further."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def load_shipped(network: nn.Module, model: Path, run_one_batch: Callable[[], object]) -> None:
    """The export folds each batch norm into its convolution, so a batch is needed to part them again."""
    graph = onnx.load(model).graph
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            whole, scale = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = whole * scale.view(-1, *[1] * (whole.ndim - 1))
    saved = {_path_of(node.name): node.input[1:] for node in graph.node if node.op_type == "Conv"}
    paths = {layer: path for path, layer in network.named_modules()}
    layers = list(paths)
    norms = {
        layer: following
        for layer, following in zip(layers, layers[1:], strict=False)
        if isinstance(following, nn.BatchNorm2d)
    }

    @torch.no_grad()
    def fill(layer: nn.Conv2d, inputs: tuple[Tensor]) -> None:
        weight, *bias = (stored[name] for name in saved[paths[layer]])
        if layer in norms:
            _unfold(layer, norms[layer], weight, bias[0], inputs[0])
        else:
            for parameter, value in zip(layer.parameters(), (weight, *bias), strict=True):
                parameter.copy_(value)

    hooks = [layer.register_forward_pre_hook(fill) for layer in layers if isinstance(layer, nn.Conv2d)]
    network.eval()
    run_one_batch()
    for hook in hooks:
        hook.remove()


def _path_of(name: str) -> str:
    """The export calls the layer rises.0.mix.1 /rises.0/mix/mix.1/Conv."""
    parts = name.split("/")[1:]
    return ".".join(part for part, following in pairwise(parts) if not following.startswith(part + "."))


@torch.autocast("cpu", enabled=False)
def _unfold(layer: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor, features: Tensor) -> None:
    # Filters of length one, so that a learning rate means the same in every layer.
    lengths = weight.flatten(1).norm(dim=1)
    layer.weight.copy_(weight / lengths.view(-1, 1, 1, 1))
    variance, mean = torch.var_mean(layer.forward(features.float()), (0, 2, 3))
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)
    norm.weight.copy_(lengths * (variance + norm.eps).sqrt())
    norm.bias.copy_(bias + lengths * mean)
