"""A few steps of each network's real training. PyTorch is in the training set-up alone, which runs these."""

import argparse
import importlib
from itertools import islice

import numpy as np
import onnxruntime
import pytest

torch = pytest.importorskip("torch", reason="training/setup.sh installs PyTorch and runs this")

from training import fitting, train_symbols  # noqa: E402
from training.quantizing import quantize  # noqa: E402
from training.shipped import load_shipped  # noqa: E402
from training.symbol_network import SymbolNetwork  # noqa: E402


def options_for(checkpoint, **changed):
    usual = {"from_shipped": None, "minutes": 0.03, "rate": 0.02, "decay": 0.5, "settle": False, "seed": 1}
    usual |= {
        "device": "cpu",
        "threads": 1,
        "workers": 0,
        "batch_scale": 1,
        "validate_every": 1,
        "freeze": [],
    }
    return argparse.Namespace(checkpoint=checkpoint, **usual | changed)


def one_batch_task(module, batch):
    def batches(*_):
        while True:
            yield batch

    return fitting.Task(batches, module.losses, validation_batches=1)


@pytest.mark.parametrize(
    ("name", "network"),
    [
        ("train_symbols", "SymbolNetwork"),
        ("train_line_ends", "LineEndNetwork"),
        ("train_reader", "LineReader"),
    ],
)
def test_a_few_steps_lower_the_loss_and_a_wild_run_keeps_the_best_weights(
    name, network, tmp_path, monkeypatch
):
    module = importlib.import_module(f"training.{name}")
    monkeypatch.setattr(module, "FIRST_POOL", 3, raising=False)
    monkeypatch.setattr(module, "POOL", 30, raising=False)
    torch.manual_seed(1)
    monkeypatch.setattr(module, "BATCH_COLUMNS", 256, raising=False)
    network, batch = getattr(module, network)(), next(module.batches(1))
    batch = [part[:2] for part in batch] if name == "train_symbols" else batch
    task, checkpoint = one_batch_task(module, batch), tmp_path / "weights.pt"

    def loss():
        with torch.no_grad():
            return float(sum(fitting._losses(network.eval(), task, batch).values()))

    before = loss()
    fitting.fit(network, task, options_for(checkpoint, settle=True))
    assert (best := loss()) < before
    fitting.fit(network, task, options_for(checkpoint, rate=1e4, minutes=0.001))
    assert loss() == pytest.approx(best, rel=0.02)


def test_the_shipped_weights_can_be_trained_further_and_shipped_again(tmp_path, monkeypatch):
    monkeypatch.setattr(train_symbols, "FIRST_POOL", 3)
    pictures = [(255 - batch[0]).permute(0, 3, 1, 2) / 255 for batch in islice(train_symbols.batches(1), 2)]
    network, shipped, again = SymbolNetwork(), fitting.MODELS / "symbols.onnx", tmp_path / "again.onnx"
    load_shipped(network, shipped, lambda: network(pictures[0]))
    fitting.export(network, pictures[0][:1], ["fine", "quarter", "features"], again, {0: "n", 2: "h", 3: "w"})
    quantize(again, (picture.numpy() for picture in pictures))
    first, second = (
        onnxruntime.InferenceSession(model).run(None, {"picture": pictures[1][:1].numpy()})[0] > 0
        for model in (shipped, again)
    )
    assert np.sum(first != second) < 0.1 * first.sum()
