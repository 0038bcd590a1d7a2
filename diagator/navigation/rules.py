"""What each key does. Nothing here has a side effect, so a key can be tried before it is pressed."""

from dataclasses import replace

from diagator.kinds.notation import Course
from diagator.navigation import lists, moves, quiz
from diagator.navigation.announcements import (
    Blocked,
    ExactLabel,
    Heard,
    ListOpened,
    ListTopic,
    Notice,
    Overview,
    ReadAll,
    ShortestRoute,
    Spelling,
    Surroundings,
    WayOut,
    Whereabouts,
)
from diagator.navigation.graph import NavigationGraph
from diagator.navigation.keys import LIST_STEPS, Key
from diagator.navigation.position import ListItem, OpenList, Outcome, Position
from diagator.navigation.routes import NegativeLoopError
from diagator.navigation.runs import run_input
from diagator.navigation.trail import Trail


def first_position(graph: NavigationGraph) -> Position:
    return Position(Trail(graph.starts[0]), heard=frozenset(graph.starts[:1]))


def is_barred(position: Position, key: Key) -> bool:
    """During a quiz, nothing works an answer out for the student."""
    return key in (Key.ROUTE, Key.RUN) and position.quiz is not None and position.quiz.is_unfinished


def press(graph: NavigationGraph, position: Position, key: Key, argument: str = "") -> Outcome:
    described = position.described
    position = replace(position, described=False)
    if position.open_list and (outcome := _press_in_list(graph, position, position.open_list, key)):
        return outcome
    if is_barred(position, key):
        return position, (Blocked.NOT_IN_A_QUIZ,)
    position = replace(position, open_list=None)
    trail = position.trail
    label = trail.label(graph)
    match key:
        case Key.DOWN | Key.UP | Key.RIGHT | Key.LEFT:
            return moves.by_arrow(graph, position, key)
        case Key.NORTH | Key.SOUTH | Key.EAST | Key.WEST:
            return moves.by_compass(graph, position, key)
        case Key.BRANCH:
            return moves.by_number(graph, position, int(argument) - 1)
        case Key.SPACE:
            return position, (position.arrival(),)
        case Key.ENTER if described:
            topic = ListTopic.PARTS if graph.notation.course is Course.PARTS else ListTopic.WAYS
            return _open(position, topic, lists.ways(graph, trail), Blocked.NO_WAYS)
        case Key.ENTER:
            return replace(position, described=True), (Surroundings(trail),)
        case Key.ESC:
            return position, (Notice.GOODBYE,)
        case Key.HOME:
            return position.moved(Trail(graph.starts[0]))
        case Key.BACKSPACE:
            return _undo(position)
        case Key.FIND:
            return _find(graph, position, argument)
        case Key.UNHEARD:
            return _go_to_unheard(graph, position)
        case Key.MARK:
            return _toggle_bookmark(position)
        case Key.BOOKMARKS:
            return _open(
                position, ListTopic.BOOKMARKS, lists.stops(graph, position.bookmarks), Blocked.NO_BOOKMARKS
            )
        case Key.LOOPS:
            return _open(position, ListTopic.LOOPS, lists.loops(graph), Blocked.NO_LOOPS)
        case Key.NOTES:
            return _open(position, ListTopic.NOTES, lists.notes(graph), Blocked.NO_NOTES)
        case Key.DOUBTS:
            return _open(position, ListTopic.DOUBTS, lists.doubts(graph), Blocked.NO_DOUBTS)
        case Key.ROWS:
            return _open(position, ListTopic.ROWS, lists.rows(graph, trail), Blocked.NO_LABEL)
        case Key.WHERE:
            return position, (Whereabouts(trail), _heard(graph, position))
        case Key.OVERVIEW:
            return position, (Overview(with_kind=True), _heard(graph, position))
        case Key.SPELL:
            return position, (Spelling(label) if label.strip() else Blocked.NO_LABEL,)
        case Key.EXACT:
            return position, (ExactLabel(label) if label.strip() else Blocked.NO_LABEL,)
        case Key.QUIZ:
            return quiz.begin(graph, position)
        case Key.OUTLINE:
            return _outline(graph, position)
        case Key.ROUTE:
            return position, (_route(graph, trail.node, argument),)
        case Key.RUN:
            return position, (run_input(graph.notation, graph.starts[0], argument),)


def _outline(graph: NavigationGraph, position: Position) -> Outcome:
    """It is read through, and stays open as a list for a student who wants it line by line."""
    items = lists.outline(graph)
    position, (heading, _) = position.listing(ListOpened(ListTopic.OUTLINE), items)
    return position, (heading, ReadAll(tuple(item.subject for item in items)))


def _route(graph: NavigationGraph, here: str, label: str) -> ShortestRoute | Blocked:
    named = lists.named(graph, label)
    goals = set(named) - {here}
    if not goals:
        return Blocked.ALREADY_THERE if named else Blocked.NOTHING_FOUND
    try:
        steps, total = graph.routes.shortest(here, goals)
    except NegativeLoopError:
        return Blocked.NO_SHORTEST_ROUTE
    return ShortestRoute(graph.diagram.by_id[here], steps, total) if steps else Blocked.NO_ROUTE


def _undo(position: Position) -> Outcome:
    if not position.earlier:
        return position, (Blocked.NO_EARLIER_MOVE,)
    after = replace(position, trail=position.earlier[-1], earlier=position.earlier[:-1])
    return after, (after.arrival(position.trail, stepped=False),)


def _find(graph: NavigationGraph, position: Position, wanted: str) -> Outcome:
    found = lists.matches(graph, wanted)
    if len(found) == 1 and found[0].stop is not None:
        return position.moved(Trail.to(graph, found[0].stop), stepped=False)
    return _open(position, ListTopic.MATCHES, found, Blocked.NOTHING_FOUND)


def _go_to_unheard(graph: NavigationGraph, position: Position) -> Outcome:
    stop = position.trail.stop
    here = graph.stops.index(stop) if stop in graph.stops else 0
    for stop in graph.stops[here:] + graph.stops[:here]:
        if stop not in position.heard:
            position, said = position.moved(Trail.to(graph, stop), stepped=False)
            return position, (*said, _heard(graph, position))
    return position, (_heard(graph, position),)


def _heard(graph: NavigationGraph, position: Position) -> Heard:
    return Heard(position.heard_of(graph.stops), len(graph.stops))


def _toggle_bookmark(position: Position) -> Outcome:
    node = position.trail.stop
    if node in position.bookmarks:
        kept = tuple(mark for mark in position.bookmarks if mark != node)
        return replace(position, bookmarks=kept), (Notice.BOOKMARK_CLEARED,)
    return replace(position, bookmarks=(*position.bookmarks, node)), (Notice.BOOKMARK_SET,)


def _open(position: Position, topic: ListTopic, items: list[ListItem], if_empty: Blocked) -> Outcome:
    return position.listing(ListOpened(topic), items) if items else (position, (if_empty,))


def _press_in_list(graph: NavigationGraph, position: Position, opened: OpenList, key: Key) -> Outcome | None:
    """None for a key that lists do not use, which closes the list and does its usual work."""
    if key in LIST_STEPS:
        place = opened.place + LIST_STEPS[key]
        if not 0 <= place < len(opened.items):
            return position, (Blocked.TOP_OF_LIST if place < 0 else Blocked.END_OF_LIST, opened.chosen)
        opened = replace(opened, place=place)
        return replace(position, open_list=opened), (opened.chosen,)
    if key is Key.SPACE:
        return position, (opened.heading, opened.chosen)
    if key not in (Key.ENTER, Key.ESC):
        return None
    item = opened.item
    if key is Key.ENTER:
        if position.quiz and not isinstance(opened.heading, ListOpened):
            return quiz.choose(graph, position, position.quiz, item)
        if isinstance(item.subject, WayOut):
            return position.moved(position.trail.then(item.subject.way))
        if item.stop is not None:
            return position.moved(Trail.to(graph, item.stop), stepped=False)
    return replace(position, open_list=None), (Notice.LIST_CLOSED, position.arrival(stepped=False))
