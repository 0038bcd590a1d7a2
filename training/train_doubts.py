"""Weighs the signs of a wrong node or edge, by logistic regression on recognised generated pictures."""

import argparse
import json
from collections import Counter
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from diagator.model.diagram import Arrow, Diagram
from diagator.model.geometry import Box
from diagator.recognition.assembly.doubts import MODEL
from diagator.recognition.assembly.evidence import Evidence
from diagator.recognition.assembly.synthesis import synthesize
from diagator.recognition.pipeline import findings_in
from training.generator.pictures import Picture, random_picture
from training.generator.scene import Figure, Label

FIRST_SEED = 10**11  # beyond the networks' pictures, and before the test pictures
LEAST_OVERLAP = 0.4


def _letters(label: str) -> list[str]:
    """In no order, since the generator does not say in which order an edge's labels are read."""
    return sorted("".join(label.split()))


def _words(labels: list[Label | None]) -> str:
    return "".join(label.text for label in labels if label)


def _true_figures(picture: Picture, diagram: Diagram) -> dict[str, Figure]:
    matched: dict[str, Figure] = {}
    for figure in picture.scene.figures + picture.scene.frames:
        points = picture.project(figure.outline + figure.centre)
        true = Box(*points.min(axis=0), *points.max(axis=0))
        overlaps = {
            node.id: node.box.overlap(true) / max(node.box.area, true.area)
            for node in diagram.nodes
            if node.box and node.id not in matched and bool(node.members) == bool(figure.members)
        }
        if overlaps and max(overlaps.values()) > LEAST_OVERLAP:
            matched[max(overlaps, key=overlaps.__getitem__)] = figure
    return matched


def _likeness(source: Figure | None, target: Figure | None, arrow: Arrow, label: str) -> tuple[object, ...]:
    ends = [id(source), id(target)]
    return (*(ends if arrow == Arrow.FORWARD else sorted(ends)), arrow, *_letters(label))


def mistakes_in(picture: Picture, diagram: Diagram) -> tuple[list[bool], list[bool]]:
    """Whether each node is wrong, and each edge."""
    true = _true_figures(picture, diagram)
    nodes = [
        node.id not in true or _letters(node.label) != _letters(_words([true[node.id].label]))
        for node in diagram.nodes
    ]
    links = Counter(
        _likeness(
            link.source,
            link.target,
            Arrow.FORWARD if link.ends_on_line else link.stroke.arrow,
            _words([*link.labels]),
        )
        for link in picture.scene.links
        if link.source
    )
    edges = []
    for edge in diagram.edges:
        likeness = _likeness(true.get(edge.source), true.get(edge.target), edge.arrow, edge.label)
        links[likeness] -= 1
        edges.append(links[likeness] < 0)
    return nodes, edges


def fitted(cases: list[tuple[Evidence, bool]]) -> dict[str, float]:
    names = [f"{doubt}: {name}" for doubt, signs in cases[0][0].items() for name in signs]
    signs = np.array(
        [[sign for some in evidence.values() for sign in some.values()] for evidence, _ in cases]
    )
    model = LogisticRegression(C=3, max_iter=2000).fit(signs, [wrong for _, wrong in cases])
    weights = zip(["bias", *names], [model.intercept_[0], *model.coef_[0]], strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=500)
    cases: dict[str, list[tuple[Evidence, bool]]] = {"node": [], "edge": []}
    for seed in range(FIRST_SEED, FIRST_SEED + parser.parse_args().pictures):
        worn = Random(seed).choice(["clean"] * 4 + ["jpeg"])
        picture, seen = random_picture(seed, 1.2, worn, thai=seed % 10 == 0), {"node": [], "edge": []}
        diagram = synthesize(
            findings_in(picture.pixels), lambda part, signs, seen=seen: seen[part].append(signs)
        )
        for part, wrong in zip(cases, mistakes_in(picture, diagram), strict=True):
            cases[part] += zip(seen[part], wrong, strict=True)
    MODEL.write_text(json.dumps({part: fitted(some) for part, some in cases.items()}, indent=1) + "\n")


if __name__ == "__main__":
    main()
