"""In a process of its own, since the generator starts a Qt application without widgets."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import numpy as np
from training.generator.pictures import LAYOUTS, random_picture
from training.targets import TargetMaker

for seed, layout in enumerate(LAYOUTS):
    first, again = (random_picture(seed, worn="clean", thai=False, layout=layout) for _ in range(2))
    assert np.array_equal(first.pixels, again.pixels), layout
    for text, box in first.texts:
        left, top, right, bottom = (max(int(side), 0) for side in box.padded(2))
        assert np.ptp(first.pixels[top:bottom, left:right]) > 20, text
    print(layout, TargetMaker(first, 64).example().line.any())
"""


def test_a_seed_gives_one_picture_with_ink_where_its_truth_has_text():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    has_lines = dict(line.split() for line in done.stdout.splitlines())
    assert {layout for layout, lines in has_lines.items() if lines == "False"} == {"prose", "chart"}
