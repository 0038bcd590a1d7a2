"""What a picture really shows: from a file beside it, from training/labels, or from the generator."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from diagator.model.diagram import Arrow, Edge, End, Kind, LineStyle, Mark, Node, Shape, Text
from diagator.model.geometry import Box, Point
from diagator.recognition.paths import Points
from training.generator.pictures import Picture
from training.generator.scene import MARK_OF, Figure, Label, Link


@dataclass(frozen=True)
class Truth:
    kind: Kind | None  # GRAPH for any node-link diagram; None where it is unclear
    nodes: tuple[Node, ...] = ()  # an illustration's have points
    groups: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    notes: tuple[str, ...] = ()
    texts: tuple[Text, ...] | None = None  # every line, where that is known
    has_notation: bool = False  # its edges give their line style and ends
    is_partial: bool = False  # it has the clear arrows and leaders of a figure that holds more
    diagonal: float = 0
    leaders: tuple[tuple[str, tuple[Point, ...]], ...] = ()  # each label's line to its part, where traced
    bodies: dict[str, Box] = field(default_factory=dict)  # a node's box without its caption, where known

    @property
    def labels(self) -> list[str]:
        """Of its nodes, containers, edges and their ends, and its notes."""
        ends = (end.label for edge in self.edges for end in (edge.source_end, edge.target_end))
        items = (item.label for items in (self.nodes, self.groups, self.edges) for item in items)
        return [*items, *ends, *self.notes]

    @classmethod
    def of_data(cls, data: dict[str, Any]) -> "Truth":
        """docs/accuracy.md has the format."""
        parts = [
            Node(f"p{number}-{index}", part["label"], point=tuple(point))
            for number, part in enumerate(data.get("parts", []))
            for index, point in enumerate([part["point"], *part.get("other_points", [])])
        ]
        edges = data.get("edges", [])
        kind = Kind.GRAPH if edges else Kind.ILLUSTRATION if parts else Kind.FIGURE
        return cls(
            Kind.SEQUENCE if any("order" in edge for edge in edges) else kind,
            tuple(parts if kind == Kind.ILLUSTRATION else map(_node, data.get("nodes", []))),
            tuple(map(_node, data.get("groups", []))),
            tuple(map(_edge, edges)),
            tuple(note if isinstance(note, str) else note["text"] for note in data.get("notes", [])),
            tuple(Text(text["text"], Box(*text["box"])) for text in data["texts"])
            if "texts" in data
            else None,
            has_notation=any("line" in edge for edge in edges),
            diagonal=float(np.hypot(*data.get("size", (0, 0)))),
            leaders=tuple(
                (part["label"], _points(path))
                for part in data.get("parts", [])
                for path in part.get("paths", [])
            ),
            bodies={node["id"]: Box(*node["body"]) for node in data.get("nodes", []) if "body" in node},
        )

    @classmethod
    def of_generated(cls, picture: Picture) -> "Truth":
        scene = picture.scene
        ids = {figure: f"n{number}" for number, figure in enumerate(scene.figures + scene.frames)}

        def box_round(points: Points) -> Box:
            placed = picture.project(points)
            return Box(*placed.min(axis=0).tolist(), *placed.max(axis=0).tolist())

        def node(figure: Figure) -> Node:
            body = (figure.outline if figure.body is None else figure.body) + figure.centre
            label = figure.label
            box = box_round(np.concatenate([body, label.corners]) if label and not figure.members else body)
            rows = sorted(label.rows, key=lambda row: (round(row.offset[1]), row.offset[0])) if label else []
            return Node(ids[figure], "\n".join(row.text for row in rows), figure.shape, box)

        edges = [
            replace(
                _generated_edge(link, ids[link.source], ids[link.target]),
                path=_points(picture.project(link.path[::4]).tolist()),
            )
            for link in scene.links
            if link.source
        ]
        parts = [
            Node(f"p{number}-{index}", leader.label.text, point=tuple(picture.project(path[-1:])[0]))
            for number, leader in enumerate(scene.leaders)
            for index, path in enumerate(leader.paths)
        ]
        kind = (
            Kind.SEQUENCE
            if scene.lifelines
            else Kind.GRAPH
            if edges
            else Kind.ILLUSTRATION
            if parts
            else Kind.FIGURE
        )
        return cls(
            kind,
            tuple(parts if kind == Kind.ILLUSTRATION else map(node, scene.figures)),
            tuple(node(frame) for frame in scene.frames if frame.members),
            tuple(
                replace(edge, order=order if scene.lifelines else None) for order, edge in enumerate(edges)
            ),
            tuple(label.text for label in scene.notes + [leader.label for leader in scene.leaders]),
            tuple(Text(*text) for text in picture.texts),
            has_notation=True,
            diagonal=float(np.hypot(*picture.pixels.shape[:2])),
            leaders=tuple(
                (leader.label.text, _points(picture.project(path[[0, -1]]).tolist()))
                for leader in scene.leaders
                for path in leader.paths
            ),
        )


def _node(data: dict[str, Any]) -> Node:
    box = Box(*data["box"]) if data.get("box") else None
    return Node(data["id"], data["label"], Shape(data.get("shape", Shape.OTHER)), box)


def _points(path: list[list[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in path)


def _edge(data: dict[str, Any]) -> Edge:
    source_end, target_end = (
        End(Mark(end["mark"]) if end.get("mark") else None, end.get("label", ""))
        for end in (data.get("source_end", {}), data.get("target_end", {}))
    )
    return Edge(
        data["source"],
        data["target"],
        data.get("label", ""),
        Arrow(data["arrow"]),
        _points(data.get("path", [])),
        order=data.get("order"),
        line=LineStyle(data.get("line", "solid")),
        source_end=source_end,
        target_end=target_end,
    )


def _generated_edge(link: Link, source: str, target: str) -> Edge:
    def place(label: Label) -> int:
        return int(np.hypot(*(link.path - label.centre).T).argmin())

    middle = sorted((label for label in link.labels if label not in link.end_labels), key=place)
    source_end, target_end = (
        End(
            MARK_OF.get(end or "") if not (link.ends_on_line and at_target) else None,
            " ".join(
                label.text for label in link.end_labels if (2 * place(label) > len(link.path)) == at_target
            ),
        )
        for end, at_target in ((link.stroke.tail, False), (link.stroke.head, True))
    )
    return Edge(
        source,
        target,
        "\n".join(label.text for label in middle),
        Arrow.FORWARD if link.ends_on_line else link.stroke.arrow,
        line=LineStyle.DASHED if link.stroke.pen.dashes else LineStyle.SOLID,
        source_end=source_end,
        target_end=target_end,
    )
