"""Cuts a drawing that is too large for one sheet into pieces, joined by numbered connectors."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from diagator.export import braille
from diagator.export.drawing.marks import DrawnEnd, EndSign
from diagator.export.drawing.parts import DrawnNode, Network
from diagator.export.drawing.shapes import CONNECTOR, form
from diagator.export.tactile.measures import STYLE, block_of
from diagator.model.geometry import Box


def homes(network: Network) -> dict[str, str]:
    """For each part, the plain node whose sheet its lines are drawn on."""
    found = {part.id: part.id for part in network.parts.values() if part.node and not part.is_container}
    for node in list(found):
        for container in network.around(node):
            found.setdefault(container, node)
    return found | {join.tail: found[join.head] for join in network.joins if join.edge is None}


def halves(network: Network, nodes: Collection[str]) -> tuple[list[str], list[str]]:
    """A straight cut near the middle, through few lines; across the side that has more nodes along it."""
    home = homes(network)
    boxes = {node: network.parts[node].box for node in nodes}
    extent = Box.around(boxes.values())
    cuts = []
    for axis in (0, 1):
        ordered = sorted(nodes, key=lambda node: (boxes[node].centre[axis], boxes[node].centre[1 - axis]))
        rank = {node: number for number, node in enumerate(ordered)}
        spans = [
            sorted(rank[end] for end in ends)
            for join in network.joins
            if (ends := {home[join.tail], home[join.head]}) <= rank.keys()
        ]
        is_short = (extent.width, extent.height)[axis] < (extent.width, extent.height)[1 - axis]
        for cut in range(1, len(ordered)):
            severed = sum(span[0] < cut <= span[-1] for span in spans)
            in_line = boxes[ordered[cut]].centre[axis] < boxes[ordered[cut - 1]][axis + 2]
            cost = severed + 12 * abs(cut / len(ordered) - 0.5) + 3 * in_line + 1.5 * is_short
            cuts.append((cost, ordered[:cut], ordered[cut:]))
    return min(cuts)[1:]


def severed(network: Network, nodes: Collection[str]) -> list[int]:
    """The edges that have just one end among these nodes."""
    home = homes(network)
    return [
        join.edge
        for join in network.joins
        if join.edge is not None and (home[join.tail] in nodes) != (home[join.head] in nodes)
    ]


def piece(network: Network, nodes: Collection[str], connectors: Mapping[int, int]) -> Network:
    """These nodes in their containers. A line that leaves them ends at a connector on that side."""
    here = {part for part, home in homes(network).items() if home in nodes}
    shown = here.union(*map(network.around, here))
    if len(here) == len(network.parts):
        return network
    parts = {id_: part for id_, part in network.parts.items() if id_ in shown}
    plain = [part for part in parts.values() if not part.is_container]
    for id_, part in parts.items():
        if part.is_container:
            parts[id_] = replace(part, box=Box.around(p.box for p in plain if id_ in network.around(p.id)))
    size = min(max(part.box.width, part.box.height, 1) for part in plain if part.node)
    rim = Box.around(part.box for part in plain).padded(size)
    joins = []
    for join in network.joins:
        if (join.tail in here) != (join.head in here) and join.edge is not None:
            near, far = (join.tail, join.head) if join.tail in here else (join.head, join.tail)
            x, y = _way_out(rim, parts[near].box, network.parts[far].box)
            number = connectors[join.edge]
            block = block_of([braille.number(number)], str(number))
            box = Box(x, y, x, y).padded(size / 2)
            connector = DrawnNode(
                f"\0\0{number}", block, form(CONNECTOR, block.width, block.height, STYLE), box
            )
            parts[connector.id] = connector
            if far == join.head:
                joins.append(replace(join, head=connector.id, head_tip=_pointing(join.head_tip), bow=0))
            else:
                joins.append(replace(join, tail=connector.id, tail_tip=_pointing(join.tail_tip), bow=0))
        elif join.tail in here:
            joins.append(join)
    return replace(network, parts=parts, joins=joins)


def _pointing(tip: DrawnEnd) -> DrawnEnd:
    """An end's mark and label stay with its node, and only its direction is shown at the connector."""
    return DrawnEnd.of(None, has_head=EndSign.HEAD in tip.glyphs or EndSign.TRIANGLE in tip.glyphs)


def _way_out(rim: Box, near: Box, far: Box) -> tuple[float, float]:
    """On the rim's side that faces the far end, in line with the near end as far as may be."""
    (x, y), (far_x, far_y) = near.centre, far.centre
    beyond = [rim.left - far_x, rim.top - far_y, far_x - rim.right, far_y - rim.bottom]
    side = beyond.index(max(beyond))
    run = (far_x - x, far_y - y)[side % 2]
    share = min(abs((rim[side] - (x, y)[side % 2]) / run), 1) if run else 1
    return (x + share * (far_x - x), rim[side]) if side % 2 else (rim[side], y + share * (far_y - y))
