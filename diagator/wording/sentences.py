"""An announcement as one sentence."""

from diagator.model.diagram import Node
from diagator.navigation import announcements as told
from diagator.navigation.announcements import Asking, Choice, Notice, Topic, Wall
from diagator.navigation.atlas import Atlas
from diagator.navigation.trail import Trail
from diagator.wording.labels import LabelWording
from diagator.wording.nodes import NodeWording
from diagator.wording.operators import one_line
from diagator.wording.overview import overview
from diagator.wording.symbols import spell
from diagator.wording.translation import Translator, phrase

FIXED_PHRASES = {
    Wall.NO_CHILD: phrase("No child"),
    Wall.NO_PARENT: phrase("No parent"),
    Wall.NO_SIBLINGS: phrase("No siblings"),
    Wall.FIRST_SIBLING: phrase("First sibling"),
    Wall.LAST_SIBLING: phrase("Last sibling"),
    Wall.NO_SUCH_BRANCH: phrase("No branch with that number"),
    Wall.NO_EARLIER_MOVE: phrase("No move to undo"),
    Wall.NOTHING_FOUND: phrase("Nothing found"),
    Wall.NO_BOOKMARKS: phrase("No bookmarks. M sets one"),
    Wall.NO_LOOPS: phrase("No loops"),
    Wall.NO_NOTES: phrase("No description or notes"),
    Wall.NO_DOUBTS: phrase("Nothing is marked uncertain"),
    Wall.NO_WAYS: phrase("No ways in or out"),
    Wall.NO_LABEL: phrase("No label"),
    Wall.NO_QUESTIONS: phrase("Too little of this diagram is certain for a quiz"),
    Wall.NO_NODES: phrase("This diagram is empty"),
    Wall.TOP_OF_LIST: phrase("Top of the list"),
    Wall.END_OF_LIST: phrase("End of the list"),
    Notice.RESUMED: phrase("Back where you left off"),
    Notice.BOOKMARK_SET: phrase("Bookmark set"),
    Notice.BOOKMARK_CLEARED: phrase("Bookmark cleared"),
    Notice.LIST_CLOSED: phrase("List closed"),
    Notice.QUIZ_PAUSED: phrase("Q goes on with the quiz"),
    Notice.GOODBYE: phrase("Goodbye"),
    Topic.WAYS: phrase("Ways in and out"),
    Topic.MATCHES: phrase("Matches"),
    Topic.BOOKMARKS: phrase("Bookmarks"),
    Topic.LOOPS: phrase("Loops"),
    Topic.NOTES: phrase("Description and notes"),
    Topic.DOUBTS: phrase("Uncertain parts"),
    Topic.ROWS: phrase("Rows"),
    Choice.NEXT_QUESTION: phrase("Next question"),
    Choice.GO_TO_SPOT: phrase("Go to the spot"),
    Choice.END_QUIZ: phrase("End the quiz"),
    Asking.WHAT_FOLLOWS: phrase("What follows {node}?"),
    Asking.WHAT_LEADS_HERE: phrase("What leads straight to {node}?"),
    Asking.WHAT_IS_CONNECTED: phrase("What is connected to {node}?"),
    Asking.HOW_MANY_WAYS_OUT: phrase("How many arrows leave {node}?"),
    Asking.HOW_MANY_LOOPS: phrase("How many loops has this diagram?"),
}
_LONGEST_NAMED_LOOP = 30


class Sentences:
    def __init__(self, atlas: Atlas, language: str, exact: bool = False) -> None:
        self._atlas = atlas
        self.tr = Translator(language)
        self._words = LabelWording(self.tr, exact)
        self._nodes = NodeWording(atlas, self._words)

    def say(self, announcement: told.Announcement, brief: bool = False) -> str:
        if isinstance(announcement[0], told.ExactLabel):
            return one_line(announcement[0].label)
        return self._words.sentence(clause for part in announcement for clause in self._clauses(part, brief))

    def item(self, subject: told.Subject) -> str:
        return self._words.sentence(self._subject(subject))

    def trail(self, trail: Trail) -> str:
        """Every step, one on a line."""
        start = self._words.name(self._atlas.diagram.by_id[trail.start])
        return "\n".join([start, *map(self._nodes.way_out, trail.steps)])

    def _clauses(self, part: told.Part, brief: bool) -> list[str]:
        tr = self.tr
        match part:
            case Wall() | Notice():
                return [tr(FIXED_PHRASES[part])]
            case told.Overview(with_kind):
                return overview(self._atlas, self._words, with_kind)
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
            case told.ListOpened(Topic.LOOPS) if self._atlas.loops_are_many:
                return [tr("{n} of the loops", n=len(self._atlas.loops))]
            case told.ListOpened(topic):
                return [tr(FIXED_PHRASES[topic])]
            case told.Chosen(subject, place, count):
                return [*self._subject(subject), tr("Item {place} of {count}", place=place + 1, count=count)]
            case told.Asked(question, place, count):
                number = tr("Question {place} of {count}", place=place + 1, count=count)
                return [number, self._question(question)]
            case told.Verdict(right, answer):
                wrong = tr("Not quite. The answer is {answer}", answer=self._subject(answer)[0])
                return [tr("Correct") if right else wrong]
            case told.Score(right, asked):
                return [tr("Quiz over: {right} of {asked} right", right=right, asked=asked)]

    def _question(self, question: told.Question) -> str:
        node = self._words.name(question.spot).rstrip("?")
        if question.label:
            return self.tr(
                "What follows {node}, on {label}?", node=node, label=self._words.text(question.label)
            )
        return self.tr(FIXED_PHRASES[question.asking], node=node)

    def _subject(self, subject: told.Subject) -> list[str]:
        tr, words = self.tr, self._words
        match subject:
            case Choice():
                return [tr(FIXED_PHRASES[subject])]
            case int():
                return [str(subject)]
            case Node():
                return [words.name(subject), words.node_doubt(subject)]
            case told.WayIn(way):
                return [tr("From {way}", way=self._nodes.way_in(way))]
            case told.WayOut(way):
                label = tr("Via {label}", label=words.text(way.label)) if way.label else ""
                return [tr("To {node}", node=words.name(way.node)), label, words.edge_doubt(way.edge)]
            case told.Link(way):
                return [
                    tr("From {origin}: {way}", origin=words.name(way.origin), way=self._nodes.way_out(way))
                ]
            case told.Round(loop):
                names = [words.name(self._atlas.diagram.by_id[node]) for node in loop[:_LONGEST_NAMED_LOOP]]
                names += [tr("and {n} more", n=len(loop) - len(names))] if len(loop) > len(names) else []
                size = tr.count(len(loop), "{n} node", "{n} nodes")
                return [
                    tr("{size}: {items}; back to {first}", size=size, items="; ".join(names), first=names[0])
                ]
            case told.Note(text):
                return [tr("Note: {text}", text=words.text(text))]
            case told.Row(text):
                return [words.text(text)]
            case told.Place(place, near):
                return [
                    words.place_doubt(place.doubt),
                    tr("Near {node}", node=words.name(near)) if near else "",
                ]
