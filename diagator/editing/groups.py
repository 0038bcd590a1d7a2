"""Edits of containers."""

from collections.abc import Collection
from dataclasses import replace

from diagator.model.diagram import Diagram


def container_of(diagram: Diagram, node_id: str) -> str | None:
    return next((node.id for node in diagram.nodes if node_id in node.members), None)


def with_contents(diagram: Diagram, node_ids: Collection[str]) -> set[str]:
    """The nodes, and all that is inside them at any depth."""
    found, waiting = set(node_ids), list(node_ids)
    while waiting:
        members = set(diagram.by_id[waiting.pop()].members) - found
        found |= members
        waiting += members
    return found


def outermost(diagram: Diagram, node_ids: Collection[str]) -> list[str]:
    """Leaves out each node that is inside another of them."""
    inner = with_contents(diagram, [member for id_ in node_ids for member in diagram.by_id[id_].members])
    return [node_id for node_id in node_ids if node_id not in inner]


def put_in(diagram: Diagram, node_ids: Collection[str], container: str | None) -> Diagram:
    """Takes the nodes out of their containers and into this one, unless that would put it inside itself."""
    if container in with_contents(diagram, node_ids):
        return diagram
    nodes = []
    for node in diagram.nodes:
        members = tuple(member for member in node.members if member not in node_ids)
        members += tuple(node_ids) if node.id == container else ()
        nodes.append(node if set(members) == set(node.members) else replace(node, members=members))
    return replace(diagram, nodes=tuple(nodes))
