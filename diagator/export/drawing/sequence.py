"""A sequence diagram: participants across the top, and messages down their lifelines in time."""

from collections.abc import Iterator

import shapely

from diagator.export.drawing.nodelink import clear, draw_join, draw_part
from diagator.export.drawing.parts import Join, Pen, join_of, part_of
from diagator.export.drawing.scene import Group, PenStroke, Scene, TextBlock, Writing, polyline
from diagator.export.subject import Subject
from diagator.model.diagram import Fragment
from diagator.model.geometry import Box


class Sequence:
    def __init__(self, subject: Subject, pen: Pen) -> None:
        self._style = style = pen.style
        diagram = subject.diagram
        nodes = subject.participants()
        self._parts = [part_of(node, pen, Box(0, 0, 0, 0)) for node in nodes]
        self._column = {node.id: column for column, node in enumerate(nodes)}
        self._messages = [(time, join_of(subject, index, pen)) for time, index in subject.messages()]
        self._fragments = [
            (fragment, pen.words(subject.fragment_text(fragment)))
            for fragment in sorted(diagram.fragments, key=lambda fragment: (fragment.first, -fragment.last))
        ]
        nestings = (sum(f.first <= time <= f.last for f in diagram.fragments) for time, _ in self._messages)
        self._deepest = max(nestings, default=0)
        self._loop = 2 * style.head_length + style.end_gap
        self._xs = self._spread()
        self._head = max(2 * part.form.outline.bounds[3] for part in self._parts)
        self._left = self._xs[0] + self._parts[0].form.outline.bounds[0]
        self._right = max(
            self._xs[-1] + self._parts[-1].form.outline.bounds[2],
            *(
                self._xs[self._column[join.tail]] + self._width(join)
                for _, join in self._messages
                if join.is_loop
            ),
            *(self._left + block.width + 2 * style.clearance for _, block in self._fragments),
            0,
        )

    def _outset(self, depth: int) -> float:
        """How far a frame stands out from the participants, leaving room for the frames inside it."""
        return self._style.clearance * (1 + 1.5 * (self._deepest - 1 - depth))

    def pages(self, height: float) -> Iterator[Scene]:
        """Each page has the participants at its top."""
        first = 0
        while True:
            last, y = first, self._head + self._style.shapes_apart
            while last < len(self._messages):
                y += self._height(last, opens_page=last == first)
                if y > height and last > first:
                    break
                last += 1
            yield self._page(range(first, last))
            if (first := last) == len(self._messages):
                return

    def _words(self, join: Join) -> list[TextBlock]:
        blocks = [block for block in (join.tail_tip.label, join.label, join.head_tip.label) if block]
        return blocks if self._column[join.tail] <= self._column[join.head] else blocks[::-1]

    def _width(self, join: Join) -> float:
        words = sum(block.width + 2 * self._style.clearance for block in self._words(join)) + 1
        return words + self._loop if join.is_loop else max(words, 1.5 * self._style.shortest_line)

    def _spread(self) -> list[float]:
        ending: list[list[tuple[int, float]]] = [[] for _ in range(len(self._parts) + 1)]
        for _, join in self._messages:
            left, right = sorted((self._column[join.tail], self._column[join.head]))
            ending[right + join.is_loop].append((left, self._width(join)))
        xs = [0.0]
        for column in range(1, len(self._parts)):
            halves = (
                self._parts[column - 1].form.outline.bounds[2] - self._parts[column].form.outline.bounds[0]
            )
            beside = xs[-1] + halves + self._style.shapes_apart + 1
            xs.append(max([beside, *(xs[left] + width for left, width in ending[column])]))
        return xs

    def _opening(self, message: int, opens_page: bool) -> list[tuple[Fragment, TextBlock]]:
        time, before = self._messages[message][0], self._messages[message - 1][0]
        return [
            (fragment, block)
            for fragment, block in self._fragments
            if fragment.first <= time <= fragment.last and (opens_page or before < fragment.first)
        ]

    def _closing(self, message: int) -> list[Fragment]:
        time = self._messages[message][0]
        after = self._messages[message + 1][0] if message + 1 < len(self._messages) else float("inf")
        return [
            fragment for fragment, _ in self._fragments if fragment.first <= time <= fragment.last < after
        ]

    def _row(self, join: Join) -> float:
        style = self._style
        words = max((block.height for block in self._words(join)), default=0)
        if join.is_loop:
            return max(words, 1.5 * style.head_width) + 3 * style.clearance + style.head_width / 2
        return words + 2.5 * style.clearance + style.head_width

    def _height(self, message: int, opens_page: bool) -> float:
        gap = self._style.clearance
        opening = sum(block.height + 3 * gap for _, block in self._opening(message, opens_page))
        return opening + self._row(self._messages[message][1]) + 2 * gap * len(self._closing(message))

    def _page(self, messages: range) -> Scene:
        style, gap = self._style, self._style.clearance
        y = self._head + style.shapes_apart / 2
        drawn: Scene = []
        tops: dict[Fragment, tuple[float, int, Group]] = {}

        def close(fragment: Fragment, bottom: float) -> None:
            top, depth, group = tops.pop(fragment)
            outset = self._outset(depth)
            frame = shapely.box(self._left - outset, top, self._right + outset, bottom).exterior
            group.strokes.append(
                PenStroke(frame, style.outline_width, dash=style.dash if style.crossing_gap else 0)
            )

        for message in messages:
            for fragment, block in self._opening(message, message == messages[0]):
                y += gap
                name = Writing(self._left - self._outset(len(tops)) + gap + 0.2, y + gap + 0.2, block)
                drawn.append(Group(writings=[name]))
                tops[fragment] = (y, len(tops), drawn[-1])
                y += block.height + 2 * gap
            join = self._messages[message][1]
            drawn.append(self._message(join, y))
            y += self._row(join)
            for fragment in reversed(self._closing(message)):
                close(fragment, y + gap)
                y += 2 * gap
        for fragment in list(tops):
            close(fragment, y)
        words = shapely.union_all([w.area.buffer(gap) for group in drawn for w in group.writings])
        heads = []
        for part, x in zip(self._parts, self._xs, strict=True):
            heads.append(draw_part(part, complex(x, self._head / 2), style))
            top = self._head / 2 + part.form.outline.bounds[3]
            line = polyline(complex(x, top), complex(x, y + style.shapes_apart / 2))
            lifeline = Group([PenStroke(line, 0.6 * style.outline_width)])
            clear(lifeline, words)
            drawn.insert(0, lifeline)
        return [*drawn, *heads]

    def _message(self, join: Join, top: float) -> Group:
        style, blocks = self._style, self._words(join)
        start, end = (self._xs[self._column[part]] for part in (join.tail, join.head))
        bottom = top + self._row(join) - style.clearance - style.head_width / 2
        if join.is_loop:
            top, left, right = top + 1.5 * style.clearance, start + style.end_gap, start + self._loop
            line = shapely.LineString([(left, top), (right, top), (right, bottom), (left, bottom)])
            x = right
        else:
            gap = style.end_gap if start < end else -style.end_gap
            line = shapely.LineString([(start, bottom), (end - gap, bottom)])
            x = min(start, end) + 0.5
        group = draw_join(join, line, style)
        for block in blocks:
            above = (
                bottom
                - style.head_width / 2
                - style.clearance * (0.7 if style.crossing_gap else 0)
                - block.height
            )
            y = (top + bottom - block.height) / 2 if join.is_loop else above
            group.writings.append(Writing(x + style.clearance, y, block))
            x += block.width + 2 * style.clearance
        return group
