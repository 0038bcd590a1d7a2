"""What there is to say after a key, as values. diagator.wording puts them into words."""

from dataclasses import dataclass
from enum import Enum, auto

from diagator.model.diagram import DoubtedPlace, Node
from diagator.navigation.loops import Loop
from diagator.navigation.trail import Trail
from diagator.navigation.ways import Way


class Wall(Enum):
    """A move that is not available."""

    NO_CHILD = auto()
    NO_PARENT = auto()
    NO_SIBLINGS = auto()
    FIRST_SIBLING = auto()
    LAST_SIBLING = auto()
    NO_SUCH_BRANCH = auto()
    NO_EARLIER_MOVE = auto()
    NOTHING_FOUND = auto()
    NO_BOOKMARKS = auto()
    NO_LOOPS = auto()
    NO_NOTES = auto()
    NO_DOUBTS = auto()
    NO_WAYS = auto()
    NO_LABEL = auto()
    NO_QUESTIONS = auto()
    NO_NODES = auto()
    TOP_OF_LIST = auto()
    END_OF_LIST = auto()


class Notice(Enum):
    RESUMED = auto()
    BOOKMARK_SET = auto()
    BOOKMARK_CLEARED = auto()
    LIST_CLOSED = auto()
    QUIZ_PAUSED = auto()
    GOODBYE = auto()


class Topic(Enum):
    """What a list holds."""

    WAYS = auto()
    MATCHES = auto()
    BOOKMARKS = auto()
    LOOPS = auto()
    NOTES = auto()
    DOUBTS = auto()
    ROWS = auto()


class Choice(Enum):
    NEXT_QUESTION = auto()
    GO_TO_SPOT = auto()
    END_QUIZ = auto()


class Asking(Enum):
    WHAT_FOLLOWS = auto()
    WHAT_LEADS_HERE = auto()
    WHAT_IS_CONNECTED = auto()
    HOW_MANY_WAYS_OUT = auto()
    HOW_MANY_LOOPS = auto()


@dataclass(frozen=True)
class Overview:
    with_kind: bool = False


@dataclass(frozen=True)
class Arrival:
    trail: Trail
    came_from: str | None = None  # the node before, by which entering a container is noticed
    stepped: bool = True  # False where the last step was not just taken, as after Up
    bookmarked: bool = False


@dataclass(frozen=True)
class Surroundings:
    trail: Trail


@dataclass(frozen=True)
class Whereabouts:
    trail: Trail


@dataclass(frozen=True)
class Heard:
    count: int
    total: int


@dataclass(frozen=True)
class Spelling:
    label: str


@dataclass(frozen=True)
class ExactLabel:
    label: str


@dataclass(frozen=True)
class WayIn:
    way: Way


@dataclass(frozen=True)
class WayOut:
    way: Way


@dataclass(frozen=True)
class Link:
    """An edge with both its ends."""

    way: Way


@dataclass(frozen=True)
class Round:
    loop: Loop


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Row:
    text: str


@dataclass(frozen=True)
class Place:
    place: DoubtedPlace
    near: Node | None


Subject = Node | WayIn | WayOut | Link | Round | Note | Row | Place | Choice | int


@dataclass(frozen=True)
class ListOpened:
    topic: Topic


@dataclass(frozen=True)
class Chosen:
    subject: Subject
    place: int
    count: int


@dataclass(frozen=True)
class Question:
    asking: Asking
    spot: Node
    answer: Node | int
    options: tuple[Node | int, ...] = ()
    label: str = ""  # of the edge that is asked about


@dataclass(frozen=True)
class Asked:
    question: Question
    place: int
    count: int


@dataclass(frozen=True)
class Verdict:
    right: bool
    answer: Node | int


@dataclass(frozen=True)
class Score:
    right: int
    asked: int


Part = (
    Wall
    | Notice
    | Overview
    | Arrival
    | Surroundings
    | Whereabouts
    | Heard
    | Spelling
    | ExactLabel
    | ListOpened
    | Chosen
    | Asked
    | Verdict
    | Score
)
Announcement = tuple[Part, ...]
