"""The items of each list that a key can open."""

from diagator.kinds.notation import Course
from diagator.kinds.ways import Way
from diagator.model.diagram import Node
from diagator.navigation.announcements import (
    InGroup,
    LoopItem,
    Member,
    Mention,
    Note,
    OutlineLine,
    Place,
    TextRow,
    WayIn,
    WayOut,
    WholeEdge,
)
from diagator.navigation.graph import NavigationGraph, folded
from diagator.navigation.position import ListItem
from diagator.navigation.trail import Trail
from diagator.phrases import phrase


def ways(graph: NavigationGraph, trail: Trail) -> list[ListItem]:
    """With the node's rows and group, and at a start the notes, so that seven keys reach all there is."""
    node = graph.diagram.by_id[trail.node]
    if trail.last and trail.last.is_message:
        return stops(graph, tuple(dict.fromkeys((trail.last.origin.id, node.id))))
    match graph.notation.course:
        case Course.BRANCHES:
            onward = trail.onward(graph)
            listed = {way.index for way in onward}
            items = [
                ListItem(WayIn(way), way.origin.id) for way in trail.parents(graph) if way.index not in listed
            ]
            items += [ListItem(WayOut(way), way.node.id) for way in onward]
        case Course.TIME:
            items = [_link(way) for way in graph.notation.messages if node.id in (way.origin.id, way.node.id)]
        case Course.PARTS:
            items = stops(graph, graph.starts)
    items += _members(graph, node)
    if container := graph.container_of.get(node.id):
        items.append(ListItem(InGroup(container), container.id))
    return items if trail.steps else items + notes(graph)


def stops(graph: NavigationGraph, ids: tuple[str, ...]) -> list[ListItem]:
    messages, by_id = graph.notation.messages, graph.diagram.by_id
    return [
        ListItem(by_id[stop], stop) if stop in by_id else _link(messages[graph.messages[stop]])
        for stop in ids
    ]


def outline(graph: NavigationGraph) -> list[ListItem]:
    entries = [ListItem(OutlineLine(graph.diagram.by_id[node]), node) for node in graph.order]
    return entries + [_link(way) for way in graph.notation.messages]


def loops(graph: NavigationGraph) -> list[ListItem]:
    return [ListItem(LoopItem(loop), loop[0]) for loop in graph.loops]


def notes(graph: NavigationGraph) -> list[ListItem]:
    """In a figure with no nodes, the notes are the words in it."""
    diagram = graph.diagram
    about = {
        phrase("Caption: {text}"): diagram.rest_of_caption,
        phrase("Note: {text}") if diagram.nodes else phrase("Description: {text}"): diagram.description,
        phrase("Alt text: {text}"): "" if diagram.alt_text == diagram.description else diagram.alt_text,
    }
    subjects: list[Mention] = [Note(text, heading) for heading, text in about.items() if text.strip()]
    subjects += diagram.legend
    for note in diagram.notes or (() if diagram.nodes else diagram.texts):
        if note.text.strip():
            subjects.append(Note(note.text, phrase("Note: {text}")) if diagram.nodes else TextRow(note.text))
    return [*map(ListItem, subjects)]


def rows(graph: NavigationGraph, trail: Trail) -> list[ListItem]:
    node = graph.diagram.by_id[trail.node]
    if trail.stop == node.id and (members := _members(graph, node)):
        return [ListItem(TextRow(graph.notation.lines(node)[0])), *members]
    return [ListItem(TextRow(row)) for row in trail.label(graph).splitlines() if row.strip()]


def doubts(graph: NavigationGraph) -> list[ListItem]:
    by_id = graph.diagram.by_id
    nearest = {place: node for node, places in graph.doubts_near.items() for place in places}
    return [
        *(ListItem(by_id[node], node) for node in graph.order if by_id[node].doubt),
        *map(_link, graph.doubted_edges),
        *(
            ListItem(Place(place, by_id[nearest[place]] if place in nearest else None), nearest.get(place))
            for place in graph.diagram.doubts
        ),
    ]


def matches(graph: NavigationGraph, wanted: str) -> list[ListItem]:
    """Nodes, then edges, whose label holds the text, whatever its case and spacing."""
    wanted = folded(wanted)
    links = [way for way in graph.edges if wanted and way.label and wanted in folded(way.label)]
    return stops(graph, _holding(graph, wanted)) + [*map(_link, links)]


def named(graph: NavigationGraph, wanted: str) -> tuple[str, ...]:
    """The nodes that have this very name; failing that, in any case; failing that, those that hold it."""
    holding = _holding(graph, folded(wanted))
    names = {node: graph.notation.lines(graph.diagram.by_id[node])[0] for node in holding}
    alike = tuple(node for node in holding if folded(names[node]) == folded(wanted))
    return tuple(node for node in alike if names[node].split() == wanted.split()) or alike or holding


def _holding(graph: NavigationGraph, wanted: str) -> tuple[str, ...]:
    return tuple(node for node, label in graph.folded_labels.items() if wanted in label) if wanted else ()


def _link(way: Way) -> ListItem:
    return ListItem(WholeEdge(way), way.stop if way.is_message else way.origin.id)


def _members(graph: NavigationGraph, node: Node) -> list[ListItem]:
    return [ListItem(Member(node, place)) for place in range(len(graph.notation.lines(node)[1]))]
