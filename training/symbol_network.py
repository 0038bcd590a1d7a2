"""The symbol network, a small U-Net."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from diagator.recognition.symbols.channels import Half, Quarter
from training.fitting import Residual, convolution


class Rise(nn.Module):
    """Brings coarse features up to the size of finer ones and mixes the two."""

    def __init__(self, coarse: int, fine: int, depth: int, wider: int = 0) -> None:
        super().__init__()
        self.widen = nn.Conv2d(fine, wider, 1, bias=False) if wider else nn.Identity()
        fine = wider or fine
        self.narrow = nn.Conv2d(coarse, fine, 1, bias=False)
        self.mix = nn.Sequential(
            convolution(fine, fine), *(Residual(convolution(fine, fine)) for _ in range(depth - 1))
        )

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        mixed: Tensor = self.mix(
            functional.interpolate(self.narrow(coarse), scale_factor=2) + self.widen(fine)
        )
        return mixed


def _level(inputs: int, outputs: int, *dilations: int) -> nn.Module:
    return nn.Sequential(
        convolution(inputs, outputs, 2), *(Residual(convolution(outputs, outputs, 1, d)) for d in dilations)
    )


class SymbolNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 4, 2, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(True))
        self.levels = nn.ModuleList(
            [
                _level(16, 48, 1),
                _level(48, 96, 1, 1),
                _level(96, 192, 1, 1, 1),
                _level(192, 256, 1, 2, 3, 1, 2, 1),
            ]
        )
        self.rises = nn.ModuleList(
            [Rise(256, 192, 3), Rise(192, 96, 3), Rise(96, 48, 2, wider=64), Rise(64, 16, 1)]
        )
        self.head_fine = nn.Conv2d(16, 4 + len(Half), 1)
        self.head_quarter = nn.Conv2d(64, Quarter.COUNT, 1)
        self.head_eighth = nn.Conv2d(96, Quarter.COUNT, 1)
        self.head_coarse = nn.Conv2d(64, len(Half), 1)  # the fine features are too few to carry every map

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Takes ink, 0 for white. The first four half-size maps are the line's full-size pixels.

        The last output is the features at a sixteenth of the size, from which a figure's kind is told.
        """
        features = [self.stem(picture)]
        for level in self.levels:
            features.append(level(features[-1]))
        risen = [features.pop()]
        for rise in self.rises:
            risen.append(rise(risen[-1], features.pop()))
        quarter = self.head_quarter(risen[-2]) + functional.interpolate(
            self.head_eighth(risen[-3]), scale_factor=2
        )
        fine = self.head_fine(risen[-1])
        coarse = functional.interpolate(self.head_coarse(risen[-2]), scale_factor=2)
        return torch.cat([fine[:, :4], fine[:, 4:] + coarse], 1), quarter, risen[1]
