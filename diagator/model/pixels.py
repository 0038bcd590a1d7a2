"""A decoded picture."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # height x width, and x RGB unless it is grey
