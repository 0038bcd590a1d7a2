"""All that a key can change, as one immutable value."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from diagator.kinds.questions import Question
from diagator.navigation.announcements import Announcement, Arrival, Chosen, Mention, Statement
from diagator.navigation.trail import Trail

MOST_UNDONE_MOVES = 500


class ListItem(NamedTuple):
    subject: Mention
    stop: str | None = None  # where Enter goes


@dataclass(frozen=True)
class OpenList:
    heading: Statement
    items: tuple[ListItem, ...]
    place: int = 0

    @property
    def item(self) -> ListItem:
        return self.items[self.place]

    @property
    def chosen(self) -> Chosen:
        return Chosen(self.item.subject, self.place, len(self.items))


@dataclass(frozen=True)
class Quiz:
    questions: tuple[Question, ...]
    answered: int = 0
    right: int = 0

    @property
    def is_unfinished(self) -> bool:
        return self.answered < len(self.questions)


@dataclass(frozen=True)
class Position:
    trail: Trail
    earlier: tuple[Trail, ...] = ()
    heard: frozenset[str] = frozenset()
    bookmarks: tuple[str, ...] = ()
    open_list: OpenList | None = None
    described: bool = False  # the last key was Enter, so another opens the list
    quiz: Quiz | None = None
    quizzes_begun: int = 0  # seeds the next one

    def arrival(self, came_from: Trail | None = None, stepped: bool = True) -> Arrival:
        return Arrival(self.trail, came_from, stepped, self.trail.stop in self.bookmarks)

    def heard_of(self, stops: tuple[str, ...]) -> int:
        return len(self.heard.intersection(stops))

    def moved(self, trail: Trail, stepped: bool = True) -> "Outcome":
        earlier = (*self.earlier, self.trail)[-MOST_UNDONE_MOVES:] if trail != self.trail else self.earlier
        heard = self.heard if trail.stop in self.heard else self.heard | {trail.stop}
        after = replace(self, trail=trail, earlier=earlier, heard=heard, open_list=None)
        return after, (after.arrival(self.trail, stepped),)

    def listing(self, heading: Statement, items: list[ListItem]) -> "Outcome":
        opened = OpenList(heading, tuple(items))
        return replace(self, open_list=opened), (heading, opened.chosen)


Outcome = tuple[Position, Announcement]
