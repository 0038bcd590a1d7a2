"""Draws seeded diagrams with the real renderers, each as OUT/NAME.png with its truth in OUT/NAME.json."""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from training.rendering import graphviz, matching, mermaid, plantuml, renderers
from training.rendering.plans import Source

# Each with its pictures in a hundred.
FAMILIES: dict[str, tuple[Callable[[Random], Source], int]] = {
    "mermaid-class": (mermaid.classes, 22),
    "mermaid-er": (mermaid.entities, 14),
    "plantuml-class": (plantuml.classes, 18),
    "plantuml-er": (plantuml.entities, 10),
    "mermaid-flowchart": (mermaid.flowchart, 9),
    "mermaid-long": (mermaid.long_flowchart, 7),
    "mermaid-states": (mermaid.states, 4),
    "graphviz-network": (graphviz.network, 6),
    "graphviz-states": (graphviz.states, 5),
    "graphviz-boxes": (graphviz.boxes, 5),
}
ATTEMPTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    made: Counter[str] = Counter()
    dropped: Counter[str] = Counter()
    with renderers.started() as running:
        for number in range(arguments.count):
            # The family furthest behind its share, so that a run cut short has the mix too.
            family = min(FAMILIES, key=lambda name: (made[name] + 0.5) / FAMILIES[name][1])
            name = f"{family}-{arguments.seed}-{number:04}"
            for attempt in range(ATTEMPTS):
                try:
                    _save(running, family, Random(f"{name}-{attempt}"), arguments.out / name)
                    break
                except renderers.Unusable as reason:
                    dropped[f"{family}: {reason}"] += 1
            else:
                raise SystemExit(f"No usable picture for {name}: {dict(dropped)}")
            made[family] += 1
    print(*(f"{count:5} {family}" for family, count in sorted(made.items())), sep="\n")
    print("Dropped:", *(f"{count:5} {reason}" for reason, count in sorted(dropped.items())), sep="\n")


def _save(running: renderers.Renderers, family: str, rng: Random, stem: Path) -> None:
    source = FAMILIES[family][0](rng)
    truth = matching.truth(source, running.lay_out(source, rng.uniform(12, 22), rng.randint(4, 24)))
    stem.with_suffix(".png").write_bytes(running.png(*truth["size"]))
    stem.with_suffix(".json").write_text(json.dumps(truth, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main()
