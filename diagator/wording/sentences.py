"""An announcement as one sentence."""

from diagator.kinds.questions import Question, Quote, Term
from diagator.kinds.words import joined
from diagator.model.diagram import LegendEntry, Node
from diagator.navigation import announcements as told
from diagator.navigation.announcements import Blocked, ListTopic, Notice, QuizChoice
from diagator.navigation.graph import NavigationGraph
from diagator.navigation.trail import Trail
from diagator.phrases import phrase
from diagator.wording.diagram import DiagramWording
from diagator.wording.nodes import NodeWording
from diagator.wording.operators import one_line
from diagator.wording.overview import overview
from diagator.wording.results import route_in_words, run_in_words
from diagator.wording.symbols import spell
from diagator.wording.translation import Translator

FIXED_PHRASES = {
    Blocked.NO_CHILD: phrase("No child"),
    Blocked.NO_PARENT: phrase("No parent"),
    Blocked.NO_SIBLINGS: phrase("No siblings"),
    Blocked.FIRST_SIBLING: phrase("First sibling"),
    Blocked.LAST_SIBLING: phrase("Last sibling"),
    Blocked.NO_SUCH_BRANCH: phrase("No branch with that number"),
    Blocked.NO_SUCH_NUMBER: phrase("Nothing has that number"),
    Blocked.BEFORE_MESSAGES: phrase("Before the first message"),
    Blocked.LAST_MESSAGE: phrase("No more messages"),
    Blocked.SENT_NONE_BEFORE: phrase("No earlier message from this sender"),
    Blocked.SENDS_NO_MORE: phrase("No later message from this sender"),
    Blocked.FIRST_PARTICIPANT: phrase("First participant"),
    Blocked.LAST_PARTICIPANT: phrase("Last participant"),
    Blocked.FIRST_PART: phrase("First part"),
    Blocked.LAST_PART: phrase("Last part"),
    Blocked.NOTHING_THAT_WAY: phrase("Nothing that way"),
    Blocked.ALREADY_THERE: phrase("You are there"),
    Blocked.NO_ROUTE: phrase("No route leads there from here"),
    Blocked.NO_SHORTEST_ROUTE: phrase("No route is the shortest, since a loop has a negative total"),
    Blocked.NO_STATE_MACHINE: phrase("This is not a state machine"),
    Blocked.CANNOT_RUN: phrase("An input can be run only where each arrow reads one symbol"),
    Blocked.INPUT_TOO_LONG: phrase("That input is too long"),
    Blocked.NOT_IN_A_QUIZ: phrase("Not during a quiz. Q goes on with it"),
    Blocked.ONLY_WORDS: phrase("This figure has only words. Down and Up go through them"),
    Blocked.NO_EARLIER_MOVE: phrase("No move to undo"),
    Blocked.NOTHING_FOUND: phrase("Nothing found"),
    Blocked.NO_BOOKMARKS: phrase("No bookmarks. M sets one"),
    Blocked.NO_LOOPS: phrase("No loops"),
    Blocked.NO_NOTES: phrase("No description or notes"),
    Blocked.NO_DOUBTS: phrase("Nothing is marked uncertain"),
    Blocked.NO_WAYS: phrase("No ways in or out"),
    Blocked.NO_LABEL: phrase("No label"),
    Blocked.NO_QUESTIONS: phrase("Too little of this diagram is certain for a quiz"),
    Blocked.NO_NODES: phrase("This diagram is empty"),
    Blocked.TOP_OF_LIST: phrase("Top of the list"),
    Blocked.END_OF_LIST: phrase("End of the list"),
    Notice.RESUMED: phrase("Back where you left off"),
    Notice.BOOKMARK_SET: phrase("Bookmark set"),
    Notice.BOOKMARK_CLEARED: phrase("Bookmark cleared"),
    Notice.LIST_CLOSED: phrase("List closed"),
    Notice.QUIZ_PAUSED: phrase("Q goes on with the quiz"),
    Notice.GOODBYE: phrase("Goodbye"),
    ListTopic.WAYS: phrase("Ways in and out"),
    # Translators: A noun: what a search found.
    ListTopic.MATCHES: phrase("Matches"),
    ListTopic.BOOKMARKS: phrase("Bookmarks"),
    ListTopic.LOOPS: phrase("Loops"),
    ListTopic.NOTES: phrase("Description and notes"),
    ListTopic.DOUBTS: phrase("Uncertain parts"),
    # Translators: Of a table.
    ListTopic.ROWS: phrase("Rows"),
    # Translators: The list of all the nodes.
    ListTopic.OUTLINE: phrase("Outline"),
    # Translators: Of a labelled illustration.
    ListTopic.PARTS: phrase("Parts"),
    QuizChoice.NEXT_QUESTION: phrase("Next question"),
    QuizChoice.GO_TO_SPOT: phrase("Go to the spot"),
    QuizChoice.END_QUIZ: phrase("End the quiz"),
}
_LONGEST_NAMED_LOOP = 30
_MOST_READ_OUT = 40  # in one breath; the list has them all


class Sentences:
    def __init__(self, graph: NavigationGraph, language: str, exact: bool = False) -> None:
        self._graph = graph
        self.tr = Translator(language)
        self._words = DiagramWording(graph.notation, self.tr, exact)
        self._nodes = NodeWording(graph, self._words)

    def say(self, announcement: told.Announcement, brief: bool = False) -> str:
        if isinstance(announcement[0], told.ExactLabel):
            return one_line(announcement[0].label)
        return self._words.sentence(clause for part in announcement for clause in self._clauses(part, brief))

    def item(self, subject: told.Mention) -> str:
        return self._words.sentence(self._subject(subject))

    def trail(self, trail: Trail) -> str:
        """Every step, one on a line."""
        start = self._words.name(self._graph.diagram.by_id[trail.start])
        return "\n".join([start, *map(self._words.way_out, trail.steps)])

    def _clauses(self, part: told.Statement, brief: bool) -> list[str]:
        tr = self.tr
        match part:
            case Blocked() | Notice():
                return [tr(FIXED_PHRASES[part])]
            case told.FigureNumber(place, count):
                return [tr("Figure {place} of {count}", place=place, count=count)]
            case told.Overview(with_kind):
                return self._overview(with_kind)
            case told.ReadAll(subjects):
                return self._read_all(subjects)
            case told.Touched(subject):
                return self._subject(subject)
            case told.ShortestRoute():
                return route_in_words(part, self._graph, self._words)
            case told.Run():
                return run_in_words(part, self._graph, self._words)
            case told.Arrival():
                return self._nodes.arrival(part, brief)
            case told.Surroundings(trail):
                return self._nodes.surroundings(trail)
            case told.Whereabouts(trail):
                return self._nodes.whereabouts(trail)
            case told.Heard(count, total):
                return [tr("{count} of {total} heard", count=count, total=total)]
            case told.Spelling(label) | told.ExactLabel(label):
                return [self._words.text(label) if self._words.exact else spell(label, tr)]
            case told.ListOpened(ListTopic.LOOPS) if self._graph.loops_are_many:
                return [tr("{n} of the loops", n=len(self._graph.loops))]
            case told.ListOpened(topic):
                return [tr(FIXED_PHRASES[topic])]
            case told.Chosen(subject, place, count):
                return [*self._subject(subject), tr("Item {place} of {count}", place=place + 1, count=count)]
            case told.Asked(question, place, count):
                number = tr("Question {place} of {count}", place=place + 1, count=count)
                return [number, self._question(question)]
            case told.QuizVerdict(right, answer):
                wrong = tr("Not quite. The answer is {answer}", answer=self._subject(answer)[0])
                # Translators: The verdict on an answer in the quiz.
                return [tr("Correct") if right else wrong]
            case told.Score(right, asked):
                return [tr("Quiz over: {right} of {asked} right", right=right, asked=asked)]

    def _overview(self, with_kind: bool) -> list[str]:
        clauses = overview(self._graph, self._words, with_kind)
        if self._graph.diagram.nodes:
            return clauses
        title, _, *rest = clauses
        return [joined(title.rstrip(".:"), *self._graph.notation.counts(self._words)), *rest]

    def _read_all(self, subjects: tuple[told.Mention, ...]) -> list[str]:
        """Its rows are a figure's words."""
        said = subjects[:_MOST_READ_OUT]
        rows = [subject for subject in said if isinstance(subject, told.TextRow)]
        clauses = [clause for subject in said if subject not in rows for clause in self._subject(subject)]
        if rows:
            clauses.append(
                self.tr("Words in it: {items}", items="; ".join(self._words.text(row.text) for row in rows))
            )
        more = len(subjects) - len(said)
        return [*clauses, self.tr("{n} more; Down goes through them all", n=more) if more else ""]

    def _question(self, question: Question) -> str:
        words = self._words
        node, other = (
            words.name(node).rstrip("?") if node else "" for node in (question.spot, question.other)
        )
        return self.tr(question.phrase, node=node, other=other, label=words.text(question.label))

    def _subject(self, subject: told.Mention) -> list[str]:
        tr, words = self.tr, self._words
        match subject:
            case QuizChoice():
                return [tr(FIXED_PHRASES[subject])]
            case int():
                return [str(subject)]
            case Term(term):
                return [tr(term)]
            case Node():
                return [words.name(subject), words.node_doubt(subject)]
            case told.WayIn(way):
                return words.edge_from(way.reversed())
            case told.WayOut(way):
                return words.edge_from(way) if way.edge else [tr("To {node}", node=words.name(way.node))]
            case told.WholeEdge(way):
                return [] if way.index is None else words.edge(way.index)
            case told.LoopItem(loop):
                names = [words.name(self._graph.diagram.by_id[node]) for node in loop[:_LONGEST_NAMED_LOOP]]
                names += [tr("and {n} more", n=len(loop) - len(names))] if len(loop) > len(names) else []
                size = tr.count(len(loop), "{n} node", "{n} nodes")
                return [
                    tr("{size}: {items}; back to {first}", size=size, items="; ".join(names), first=names[0])
                ]
            case told.Note(text, heading):
                return [tr(heading, text=words.text(text))]
            case told.TextRow(text) | Quote(text):
                return [words.text(text)]
            case told.Member(node, place):
                return [words.rows(node)[place + 1]]
            case told.InGroup(node):
                return [tr("In {group}", group=words.name(node))]
            case told.OutlineLine(node):
                return self._nodes.entry(node)
            case LegendEntry():
                return [words.legend_entry(subject)]
            case told.Place(place, near):
                return [
                    words.doubted_place(place),
                    tr("Near {node}", node=words.name(near)) if near and not place.edge else "",
                ]
