"""Opens the networks, once for each process."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import onnxruntime

from diagator.processes import usable_cores

MODELS = Path(str(files("diagator_resources"))) / "models"


@cache
def session(model: Path) -> onnxruntime.InferenceSession:
    threads = int(os.environ.get("DIAGATOR_THREADS") or min(usable_cores(), 4))
    cv2.setNumThreads(threads)
    onnxruntime.disable_telemetry_events()  # for older Windows builds, which ignore the variable in __init__
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # every picture has another size
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
