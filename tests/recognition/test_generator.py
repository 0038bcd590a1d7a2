"""In a process of its own, since the generator starts a Qt application without widgets."""

import json
import os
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
    print(layout, TargetMaker(first).example().line.any())
"""


def output_of(script):
    """Without the training's own fonts and artwork, which not every machine has."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("DIAGATOR_TRAINING")}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=plain,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_seed_gives_one_picture_with_ink_where_its_truth_has_text():
    has_lines = dict(line.rsplit(maxsplit=1) for line in output_of(SCRIPT).splitlines())
    assert {layout for layout, lines in has_lines.items() if lines == "False"} == {"no diagram", "labelled"}


FLOOR = """
import json
from collections import Counter
from benchmarks.accuracy import generated_cases, scored
from training.scoring import figures

print(json.dumps(figures(sum(scored(generated_cases(54)).values(), Counter()))))
"""


def test_accuracy_on_the_fixed_generated_pictures_keeps_its_floor():
    figures = json.loads(output_of(FLOOR))
    assert figures["node_f1"] > 0.88
    assert figures["edge_f1"] > 0.8
    assert figures["labels"] > 0.8
    assert figures["parts_f1"] > 0.6
    assert figures["nonsense"] < 0.1
