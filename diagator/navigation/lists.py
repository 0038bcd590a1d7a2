"""The items of each list that a key can open."""

from diagator.navigation.announcements import Link, Note, Place, Round, Row, WayIn, WayOut
from diagator.navigation.atlas import Atlas
from diagator.navigation.position import Item
from diagator.navigation.trail import Trail


def ways(atlas: Atlas, trail: Trail) -> list[Item]:
    items = [Item(WayIn(way), way.origin.id) for way in trail.parents(atlas)]
    items += [Item(WayOut(way), way.node.id) for way in trail.onward(atlas)]
    # Here too, so that the seven keys reach all that there is to hear.
    return items if trail.steps else items + notes(atlas)


def nodes(atlas: Atlas, ids: tuple[str, ...]) -> list[Item]:
    return [Item(atlas.diagram.by_id[node], node) for node in ids]


def loops(atlas: Atlas) -> list[Item]:
    return [Item(Round(loop), loop[0]) for loop in atlas.loops]


def notes(atlas: Atlas) -> list[Item]:
    texts = [atlas.diagram.description, *(note.text for note in atlas.diagram.notes)]
    return [Item(Note(text)) for text in texts if text.strip()]


def rows(label: str) -> list[Item]:
    return [Item(Row(row)) for row in label.splitlines() if row.strip()]


def doubts(atlas: Atlas) -> list[Item]:
    by_id = atlas.diagram.by_id
    nearest = {place: node for node, places in atlas.doubts_near.items() for place in places}
    return [
        *(Item(by_id[node], node) for node in atlas.order if by_id[node].doubt),
        *(Item(Link(way), way.origin.id) for way in atlas.doubted_edges),
        *(
            Item(Place(place, by_id[nearest[place]] if place in nearest else None), nearest.get(place))
            for place in atlas.diagram.doubts
        ),
    ]


def matches(atlas: Atlas, wanted: str) -> list[Item]:
    """Nodes, then edges, whose label holds the text, whatever its case and spacing."""
    wanted = _squeezed(wanted)
    if not wanted:
        return []
    found = tuple(node for node in atlas.order if wanted in _squeezed(atlas.diagram.by_id[node].label))
    links = [way for way in atlas.edges if way.label and wanted in _squeezed(way.label)]
    return nodes(atlas, found) + [Item(Link(way), way.origin.id) for way in links]


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())
