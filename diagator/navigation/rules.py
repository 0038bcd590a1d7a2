"""What each key does. Nothing here has a side effect, so a key can be tried before it is pressed."""

from dataclasses import replace

from diagator.navigation import lists, quiz
from diagator.navigation.announcements import (
    ExactLabel,
    Heard,
    ListOpened,
    Notice,
    Overview,
    Spelling,
    Surroundings,
    Topic,
    Wall,
    WayOut,
    Whereabouts,
)
from diagator.navigation.atlas import Atlas
from diagator.navigation.keys import Key
from diagator.navigation.position import Item, OpenList, Outcome, Position
from diagator.navigation.trail import Trail

_LIST_STEPS = {Key.DOWN: 1, Key.RIGHT: 1, Key.UP: -1, Key.LEFT: -1}


def first_position(atlas: Atlas) -> Position:
    return Position(Trail(atlas.starts[0]), heard=frozenset(atlas.starts[:1]))


def press(atlas: Atlas, position: Position, key: Key, argument: str = "") -> Outcome:
    described = position.described
    position = replace(position, described=False)
    if position.open_list and (outcome := _press_in_list(atlas, position, position.open_list, key)):
        return outcome
    position = replace(position, open_list=None)
    trail = position.trail
    label = atlas.diagram.by_id[trail.node].label
    match key:
        case Key.DOWN:
            return _take_branch(atlas, position, 0)
        case Key.BRANCH:
            return _take_branch(atlas, position, int(argument) - 1)
        case Key.UP:
            return _go_up(atlas, position)
        case Key.RIGHT | Key.LEFT:
            return _go_sideways(atlas, position, _LIST_STEPS[key])
        case Key.SPACE:
            return position, (position.arrival(),)
        case Key.ENTER if described:
            return _open(position, Topic.WAYS, lists.ways(atlas, trail), Wall.NO_WAYS)
        case Key.ENTER:
            return replace(position, described=True), (Surroundings(trail),)
        case Key.ESC:
            return position, (Notice.GOODBYE,)
        case Key.HOME:
            return position.moved(Trail(atlas.starts[0]))
        case Key.BACKSPACE:
            return _undo(position)
        case Key.FIND:
            return _find(atlas, position, argument)
        case Key.UNHEARD:
            return _go_to_unheard(atlas, position)
        case Key.MARK:
            return _toggle_bookmark(position)
        case Key.BOOKMARKS:
            return _open(position, Topic.BOOKMARKS, lists.nodes(atlas, position.bookmarks), Wall.NO_BOOKMARKS)
        case Key.LOOPS:
            return _open(position, Topic.LOOPS, lists.loops(atlas), Wall.NO_LOOPS)
        case Key.NOTES:
            return _open(position, Topic.NOTES, lists.notes(atlas), Wall.NO_NOTES)
        case Key.DOUBTS:
            return _open(position, Topic.DOUBTS, lists.doubts(atlas), Wall.NO_DOUBTS)
        case Key.ROWS:
            return _open(position, Topic.ROWS, lists.rows(label), Wall.NO_LABEL)
        case Key.WHERE:
            return position, (Whereabouts(trail), _heard(atlas, position))
        case Key.OVERVIEW:
            return position, (Overview(with_kind=True), _heard(atlas, position))
        case Key.SPELL:
            return position, (Spelling(label) if label.strip() else Wall.NO_LABEL,)
        case Key.EXACT:
            return position, (ExactLabel(label) if label.strip() else Wall.NO_LABEL,)
        case Key.QUIZ:
            return quiz.begin(atlas, position)


def _take_branch(atlas: Atlas, position: Position, place: int) -> Outcome:
    onward = position.trail.onward(atlas)
    if place >= len(onward):
        return position, (Wall.NO_SUCH_BRANCH if onward else Wall.NO_CHILD,)
    return position.moved(position.trail.then(onward[place]))


def _go_up(atlas: Atlas, position: Position) -> Outcome:
    if position.trail.steps:
        return position.moved(position.trail.undone(), stepped=False)
    if parents := atlas.parents(position.trail.node):
        return position.moved(Trail.to(atlas, parents[0].origin.id), stepped=False)
    return position, (Wall.NO_PARENT,)


def _go_sideways(atlas: Atlas, position: Position, step: int) -> Outcome:
    place, count = position.trail.among_siblings(atlas)
    if count == 1:
        return position, (Wall.NO_SIBLINGS,)
    if not 0 <= place + step < count:
        return position, (Wall.LAST_SIBLING if step > 0 else Wall.FIRST_SIBLING,)
    return position.moved(position.trail.sibling(atlas, place + step))


def _undo(position: Position) -> Outcome:
    if not position.earlier:
        return position, (Wall.NO_EARLIER_MOVE,)
    after = replace(position, trail=position.earlier[-1], earlier=position.earlier[:-1])
    return after, (after.arrival(position.trail.node, stepped=False),)


def _find(atlas: Atlas, position: Position, wanted: str) -> Outcome:
    found = lists.matches(atlas, wanted)
    if len(found) == 1 and found[0].node is not None:
        return position.moved(Trail.to(atlas, found[0].node), stepped=False)
    return _open(position, Topic.MATCHES, found, Wall.NOTHING_FOUND)


def _go_to_unheard(atlas: Atlas, position: Position) -> Outcome:
    here = atlas.order.index(position.trail.node)
    for node in atlas.order[here:] + atlas.order[:here]:
        if node not in position.heard:
            position, said = position.moved(Trail.to(atlas, node), stepped=False)
            return position, (*said, _heard(atlas, position))
    return position, (_heard(atlas, position),)


def _heard(atlas: Atlas, position: Position) -> Heard:
    return Heard(len(position.heard), len(atlas.order))


def _toggle_bookmark(position: Position) -> Outcome:
    node = position.trail.node
    if node in position.bookmarks:
        kept = tuple(mark for mark in position.bookmarks if mark != node)
        return replace(position, bookmarks=kept), (Notice.BOOKMARK_CLEARED,)
    return replace(position, bookmarks=(*position.bookmarks, node)), (Notice.BOOKMARK_SET,)


def _open(position: Position, topic: Topic, items: list[Item], if_empty: Wall) -> Outcome:
    return position.listing(ListOpened(topic), items) if items else (position, (if_empty,))


def _press_in_list(atlas: Atlas, position: Position, opened: OpenList, key: Key) -> Outcome | None:
    """None for a key that lists do not use, which closes the list and does its usual work."""
    if key in _LIST_STEPS:
        place = opened.place + _LIST_STEPS[key]
        if not 0 <= place < len(opened.items):
            return position, (Wall.TOP_OF_LIST if place < 0 else Wall.END_OF_LIST, opened.chosen)
        opened = replace(opened, place=place)
        return replace(position, open_list=opened), (opened.chosen,)
    if key is Key.SPACE:
        return position, (opened.heading, opened.chosen)
    if key not in (Key.ENTER, Key.ESC):
        return None
    item = opened.item
    if key is Key.ENTER:
        if position.quiz and not isinstance(opened.heading, ListOpened):
            return quiz.choose(atlas, position, position.quiz, item)
        if isinstance(item.subject, WayOut):
            return position.moved(position.trail.then(item.subject.way))
        if item.node is not None:
            return position.moved(Trail.to(atlas, item.node), stepped=False)
    return replace(position, open_list=None), (Notice.LIST_CLOSED, position.arrival(stepped=False))
