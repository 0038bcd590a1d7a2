"""A position as plain data, and back, even after the teacher has changed the diagram."""

import hashlib
from typing import Any

from diagator.model.diagram import Diagram
from diagator.navigation.atlas import Atlas
from diagator.navigation.position import Position
from diagator.navigation.rules import first_position
from diagator.navigation.trail import Trail

_LONGEST_KEPT_TRAIL = 1000

KeptPlace = dict[str, Any]


def fingerprint(diagram: Diagram) -> str:
    """The same for a copied, renamed or corrected file, as long as it has the same picture."""
    words = repr((diagram.title, [(node.id, node.label) for node in diagram.nodes]))
    return hashlib.sha256(diagram.picture or words.encode()).hexdigest()[:32]


def keep(position: Position) -> KeptPlace:
    return {
        "node": position.trail.node,
        "start": position.trail.start,
        "steps": [(step.index, step.node.id) for step in position.trail.steps[:_LONGEST_KEPT_TRAIL]],
        "bookmarks": list(position.bookmarks),
        "heard": list(position.heard),
    }


def restore(atlas: Atlas, kept: KeptPlace) -> Position:
    """A spoilt record gives the first position."""
    try:
        return _restore(atlas, kept)
    except (KeyError, TypeError, ValueError):
        return first_position(atlas)


def _restore(atlas: Atlas, kept: KeptPlace) -> Position:
    nodes = atlas.diagram.by_id
    trail = Trail(kept["start"] if kept["start"] in atlas.starts else atlas.starts[0])
    for index, node in kept["steps"]:
        way = next((way for way in trail.onward(atlas) if (way.index, way.node.id) == (index, node)), None)
        if way is None:
            break
        trail = trail.then(way)
    if trail.node != kept["node"] and kept["node"] in nodes:
        trail = Trail.to(atlas, kept["node"])
    return Position(
        trail,
        heard=frozenset(node for node in (*kept["heard"], trail.node) if node in nodes),
        bookmarks=tuple(node for node in kept["bookmarks"] if node in nodes),
    )
