"""Makes a network's weights and features whole numbers of eight bits, which a processor multiplies faster."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from diagator.recognition.symbols.network import Floats


class _Pictures(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, pictures: Iterable[Floats]) -> None:
        self.pictures = iter(pictures)

    def get_next(self) -> dict[str, Floats] | None:
        return next(({"picture": picture} for picture in self.pictures), None)


def quantize(model: Path, pictures: Iterable[Floats]) -> None:
    """In place. The pictures show the range of each feature. The heads stay exact."""
    names = [node.name for node in onnx.load(model).graph.node]
    quantize_static(
        model,
        model,
        _Pictures(pictures),
        per_channel=True,
        reduce_range=True,  # or a processor without VNNI overflows
        activation_type=QuantType.QUInt8,
        nodes_to_exclude=[
            name for name in names if not name.startswith(("/stem", "/levels", "/rises", "/body"))
        ],
        # The mean of each batch's greatest value, since one freak would coarsen all the rest.
        extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
    )
