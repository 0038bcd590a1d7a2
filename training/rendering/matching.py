"""Joins what a source says with where it was drawn, into a truth as docs/accuracy.md describes."""

from itertools import combinations
from typing import Any

import numpy as np

from diagator.model.diagram import Edge, End, Node, Shape
from training.rendering.plans import Source
from training.rendering.renderers import Unusable
from training.rendering.tracing import Outline, joining

Data = dict[str, Any]


def truth(source: Source, drawn: Data) -> Data:
    plan, parts = source.plan, {part["id"]: part for part in drawn["parts"]}
    planned = plan.nodes + plan.groups
    _require(len(drawn["parts"]) == len(planned) + len(plan.edges), "parts are missing or added")
    _require(all(node.id in parts for node in planned), "a node is missing")
    outlines = {node.id: Outline(np.concatenate(parts[node.id]["shapes"])) for node in planned}
    boxes = {node.id: outlines[node.id].box for node in plan.nodes}
    texts = [text for part in drawn["parts"] for text in part["texts"]] + drawn["notes"]
    notes = [text["text"] for text in drawn["notes"]]
    _require(" ".join(notes) == plan.title, "stray text")
    _require(all(_shared(a, b) == 0 for a, b in combinations(boxes.values(), 2)), "nodes overlap")
    _require(all(_shared(a["box"], b["box"]) < 0.25 for a, b in combinations(texts, 2)), "texts overlap")
    _require(all(_shared(text["box"], [0, 0, *drawn["size"]]) > 0.99 for text in texts), "text is cut off")
    for group in plan.groups:
        held = {name for name, box in boxes.items() if _shared(box, outlines[group.id].box) > 0}
        _require(held == set(group.members), "a group holds other nodes")
    nodes = {name: outlines[name] for name in boxes}
    return {
        "size": drawn["size"],
        "nodes": [_node(node, parts[node.id], boxes[node.id]) | {"shape": node.shape} for node in plan.nodes],
        "groups": [
            _node(group, parts[group.id], outlines[group.id].box) | {"members": group.members}
            for group in plan.groups
        ],
        "edges": [_edge(edge, parts, nodes, drawn["scale"]) for edge in plan.edges],
        "notes": notes,
        "texts": [{"text": text["text"], "box": np.round(text["box"], 1).tolist()} for text in texts],
    }


def _node(node: Node, part: Data, box: list[float]) -> Data:
    """The label is the drawn one, since renderers wrap lines and turn signs into icons."""
    rows: list[list[Data]] = []
    for text in sorted(part["texts"], key=lambda text: text["box"][1]):
        _require(_shared(text["box"], box) > 0.93, "text leaves its node")
        if not rows or text["box"][1] - rows[-1][0]["box"][1] > 4:
            rows.append([])
        rows[-1].append(text)
    label = "\n".join(
        " ".join(cell["text"] for cell in sorted(row, key=lambda cell: cell["box"][0])) for row in rows
    )
    signs = "+-#" if node.shape == Shape.TABLE else ""
    _require(_bare(label, signs) == _bare(node.label, signs), "a node's words differ")
    return {"id": node.id, "label": label, "box": box}


def _edge(edge: Edge, parts: Data, nodes: dict[str, Outline], scale: float) -> Data:
    part = parts.get(f"{edge.source}>{edge.target}") or parts.get(f"{edge.target}>{edge.source}")
    if not part or not part["shapes"]:
        raise Unusable("an edge is missing")
    written = _bare(edge.label + edge.source_end.label + edge.target_end.label)
    _require(
        sorted(_bare("".join(text["text"] for text in part["texts"]))) == sorted(written),
        "an edge's words differ",
    )
    line, *marks = map(np.array, part["shapes"])
    path = joining(line, marks, nodes[edge.source], nodes[edge.target], scale)
    centres = np.array([text["box"] for text in part["texts"]]).reshape(-1, 2, 2).mean(axis=1)
    for end, (near, far) in ((edge.source_end, path[[0, -1]]), (edge.target_end, path[[-1, 0]])):
        places = centres[np.array([text["text"] == end.label for text in part["texts"]], dtype=bool)]
        is_near = np.hypot(*(places - near).T) < np.hypot(*(places - far).T)
        _require(not end.label or bool(is_near.any()), "a multiplicity is nearer the other end")
    for outline in nodes.values():
        _require(outline.gaps(path).min() > -2 * scale, "a line crosses a node")
        _require(bool((outline.gaps(centres) > 0).all()), "a label lies on a node")
    return {
        "source": edge.source,
        "target": edge.target,
        "label": edge.label,
        "arrow": edge.arrow,
        "line": edge.line,
        "source_end": _end(edge.source_end),
        "target_end": _end(edge.target_end),
        "path": path.round(1).tolist(),
    }


def _end(end: End) -> Data:
    return {key: value for key, value in (("mark", end.mark), ("label", end.label)) if value}


def _bare(text: str, signs: str = "") -> str:
    return "".join(letter for letter in text if not letter.isspace() and letter not in signs)


def _shared(a: list[float], b: list[float]) -> float:
    """The share of the smaller box that lies in the other."""
    width, height = (max(min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis]), 0) for axis in (0, 1))
    return width * height / max(min((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)), 1e-6)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Unusable(otherwise)
