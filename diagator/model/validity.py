"""What every diagram that is loaded or saved must satisfy."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter

from diagator.errors import BadFileError
from diagator.limits import MAX_EDGES, MAX_LABEL_LENGTH, MAX_NESTING, MAX_NODES, check_limit
from diagator.model.diagram import Diagram, Node


def check_size(nodes: int, edges: int) -> None:
    check_limit(nodes, MAX_NODES, "nodes")
    check_limit(edges, MAX_EDGES, "edges")


def check(diagram: Diagram) -> None:
    """Raises a DiagatorError that gives the first fault."""
    check_size(len(diagram.nodes), len(diagram.edges))
    labels = [node.label for node in diagram.nodes] + [edge.label for edge in diagram.edges]
    check_limit(max(map(len, labels), default=0), MAX_LABEL_LENGTH, "characters in one label")
    for node_id, count in Counter(node.id for node in diagram.nodes).items():
        if count > 1:
            raise BadFileError(f"Two nodes have the id {node_id!r:.60}.")
    references = [("An edge", end) for edge in diagram.edges for end in (edge.source, edge.target)]
    references += [("A container", member) for node in diagram.nodes for member in node.members]
    references += [] if diagram.start is None else [("The start", diagram.start)]
    for referrer, node_id in references:
        if node_id not in diagram.by_id:
            raise BadFileError(f"{referrer} names the node {node_id!r:.60}, which does not exist.")
    depths: dict[str, int] = {}
    for container in containers_inside_out(diagram):
        depths[container.id] = 1 + max(depths.get(member, 0) for member in container.members)
        check_limit(depths[container.id], MAX_NESTING, "containers inside one another")


def containers_inside_out(diagram: Diagram) -> list[Node]:
    """Each container comes after every container that it holds."""
    members = {node.id: node.members for node in diagram.nodes if node.members}
    try:
        return [diagram.by_id[id_] for id_ in TopologicalSorter(members).static_order() if id_ in members]
    except CycleError as error:
        raise BadFileError(f"The container {error.args[1][0]!r:.60} is inside itself.") from error
