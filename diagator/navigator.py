"""Walks a diagram: keys go in and sentences come out."""

from diagator.model.diagram import Diagram
from diagator.navigation import places, rules
from diagator.navigation.announcements import Announcement, Notice, Overview, Wall
from diagator.navigation.atlas import Atlas
from diagator.navigation.keys import Key, parse_key
from diagator.navigation.position import Position
from diagator.navigation.trail import Trail
from diagator.wording.sentences import Sentences


class Navigator:
    """`opening` and `press` give each sentence as a voice gets it, with operators as words."""

    def __init__(
        self,
        diagram: Diagram,
        language: str = "en",
        brief: bool = False,
        kept: places.KeptPlace | None = None,
    ) -> None:
        self.atlas = Atlas(diagram)
        self.brief = brief
        self._sentences = Sentences(self.atlas, language)
        self.position: Position | None = None  # an empty diagram has none
        self.announcement: Announcement = (Wall.NO_NODES,)
        if diagram.nodes:
            first = rules.first_position(self.atlas)
            self.position = places.restore(self.atlas, kept) if kept else first
            resumed = (Notice.RESUMED,) if self.position.trail != first.trail else ()
            self.announcement = (Overview(), *resumed, self.position.arrival(stepped=False))
        self.opening = self._sentences.say(self.announcement, brief)

    @property
    def node(self) -> str | None:
        """The current node's id."""
        return self.position.trail.node if self.position else None

    def press(self, key: str) -> str:
        """Takes up, down, left, right, space, enter, esc, or another name from the table of keys."""
        return self._sentences.say(self.act(*parse_key(key)), self.brief)

    def act(self, key: Key, argument: str = "") -> Announcement:
        if self.position:
            self.position, self.announcement = rules.press(self.atlas, self.position, key, argument)
        else:
            self.announcement = (Notice.GOODBYE if key is Key.ESC else Wall.NO_NODES,)
        return self.announcement

    def foresee(self, key: Key) -> Announcement:
        """What the key would announce, without pressing it."""
        return rules.press(self.atlas, self.position, key)[1] if self.position else self.announcement

    def go_to(self, node: str) -> Announcement:
        if self.position:
            self.position, self.announcement = self.position.moved(Trail.to(self.atlas, node), stepped=False)
        return self.announcement
