"""What a diagram says, before any language spells it."""

from dataclasses import dataclass, field

from diagator.model.diagram import Edge, Node


@dataclass
class Plan:
    nodes: list[Node]
    edges: list[Edge]  # at most one from a node to another, so that its ends identify it
    groups: list[Node] = field(default_factory=list)
    title: str = ""


@dataclass(frozen=True)
class Source:
    language: str
    text: str
    plan: Plan
    css: str = ""  # applied to the SVG that comes of it
