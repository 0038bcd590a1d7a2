"""What there is to say after a key, as values. diagator.wording puts them into words."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from diagator.kinds.questions import Answer, Question
from diagator.kinds.ways import Way
from diagator.model.diagram import DoubtedPlace, LegendEntry, Node
from diagator.navigation.loops import Loop
from diagator.navigation.trail import Trail


class Blocked(Enum):
    """A move that is not available."""

    NO_CHILD = auto()
    NO_PARENT = auto()
    NO_SIBLINGS = auto()
    FIRST_SIBLING = auto()
    LAST_SIBLING = auto()
    NO_SUCH_BRANCH = auto()
    NO_SUCH_NUMBER = auto()
    BEFORE_MESSAGES = auto()
    LAST_MESSAGE = auto()
    SENT_NONE_BEFORE = auto()
    SENDS_NO_MORE = auto()
    FIRST_PARTICIPANT = auto()
    LAST_PARTICIPANT = auto()
    FIRST_PART = auto()
    LAST_PART = auto()
    NOTHING_THAT_WAY = auto()
    ALREADY_THERE = auto()
    NO_ROUTE = auto()
    NO_SHORTEST_ROUTE = auto()
    NO_STATE_MACHINE = auto()
    CANNOT_RUN = auto()
    INPUT_TOO_LONG = auto()
    NOT_IN_A_QUIZ = auto()
    ONLY_WORDS = auto()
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


class ListTopic(Enum):
    """What a list holds."""

    WAYS = auto()
    MATCHES = auto()
    BOOKMARKS = auto()
    LOOPS = auto()
    NOTES = auto()
    DOUBTS = auto()
    ROWS = auto()
    OUTLINE = auto()
    PARTS = auto()


class QuizChoice(Enum):
    NEXT_QUESTION = auto()
    GO_TO_SPOT = auto()
    END_QUIZ = auto()


@dataclass(frozen=True)
class FigureNumber:
    """Its place in a lesson, from 1."""

    place: int
    count: int


@dataclass(frozen=True)
class Overview:
    with_kind: bool = False


@dataclass(frozen=True)
class Arrival:
    trail: Trail
    came_from: Trail | None = None  # by which entering a container or a fragment is noticed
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


@dataclass(frozen=True, slots=True)
class WholeEdge:
    """An edge with both its ends."""

    way: Way


@dataclass(frozen=True)
class LoopItem:
    loop: Loop


@dataclass(frozen=True)
class Note:
    text: str
    heading: str  # a phrase with the field {text}


@dataclass(frozen=True)
class TextRow:
    text: str


@dataclass(frozen=True)
class Place:
    place: DoubtedPlace
    near: Node | None


@dataclass(frozen=True)
class Member:
    """A row of a table, after its name."""

    node: Node
    place: int


@dataclass(frozen=True)
class InGroup:
    node: Node


@dataclass(frozen=True, slots=True)
class OutlineLine:
    """A node's line in the outline."""

    node: Node


Mention = (
    Answer
    | WayIn
    | WayOut
    | WholeEdge
    | LoopItem
    | Note
    | TextRow
    | Member
    | InGroup
    | OutlineLine
    | LegendEntry
    | Place
    | QuizChoice
)


@dataclass(frozen=True)
class ReadAll:
    """Subjects said one after another."""

    subjects: tuple[Mention, ...]


@dataclass(frozen=True)
class Touched:
    """What is under the pointer, where the student cannot stand on it."""

    subject: WholeEdge | TextRow


@dataclass(frozen=True)
class ShortestRoute:
    start: Node
    steps: tuple[Way, ...]
    total: Decimal | None  # of the weights


@dataclass(frozen=True)
class Move:
    symbol: str
    states: tuple[Node, ...]  # none where no arrow reads the symbol
    outputs: tuple[str, ...]


@dataclass(frozen=True)
class Run:
    start: tuple[Node, ...]
    moves: tuple[Move, ...]
    accepted: bool
    is_start_marked: bool


@dataclass(frozen=True)
class ListOpened:
    topic: ListTopic


@dataclass(frozen=True)
class Chosen:
    subject: Mention
    place: int
    count: int


@dataclass(frozen=True)
class Asked:
    question: Question
    place: int
    count: int


@dataclass(frozen=True)
class QuizVerdict:
    right: bool
    answer: Answer


@dataclass(frozen=True)
class Score:
    right: int
    asked: int


Statement = (
    Blocked
    | Notice
    | FigureNumber
    | Overview
    | ReadAll
    | Touched
    | ShortestRoute
    | Run
    | Arrival
    | Surroundings
    | Whereabouts
    | Heard
    | Spelling
    | ExactLabel
    | ListOpened
    | Chosen
    | Asked
    | QuizVerdict
    | Score
)
Announcement = tuple[Statement, ...]
