"""Chooses how one diagram is drawn: in words as far as they fit, and on as few sheets as can be read."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, partial

from diagator.errors import LimitError
from diagator.export.drawing import arranged, layered
from diagator.export.drawing.arranged import Room
from diagator.export.drawing.nodelink import draw_as_pictured
from diagator.export.drawing.parts import Network, network_of
from diagator.export.drawing.scene import Scene, bounds
from diagator.export.drawing.sequence import Sequence
from diagator.export.subject import Subject
from diagator.export.tactile import pieces
from diagator.export.tactile.measures import STYLE
from diagator.export.tactile.paper import Paper
from diagator.export.tactile.pen import BraillePen, Lexicon
from diagator.limits import MAX_TACTILE_NODES
from diagator.model.diagram import Kind, Node
from diagator.model.geometry import Box

_MOST_PARTS = 48  # more never fit on one sheet
_MOST_LINES = 60
_LEAST_SHARE = 0.65  # of a sheet, to which an illustration may shrink to share it with its key
_TRIES = 3  # pens whose shapes fit but whose lines do not, before the tersest is tried

_Wholes = Callable[[BraillePen, bool], Network]  # the whole diagram, by its pen and whether it is roomy


def check_size(subject: Subject) -> None:
    if len(subject.nodes) > MAX_TACTILE_NODES or len(subject.diagram.edges) > 2 * MAX_TACTILE_NODES:
        raise LimitError(
            "{title} has more than {nodes} nodes or {edges} edges, too many for a tactile drawing. "
            "Export it as braille text instead.",
            title=subject.title,
            nodes=MAX_TACTILE_NODES,
            edges=2 * MAX_TACTILE_NODES,
        )


class _Crowded(Exception):
    """More lines meet this node than one sheet can keep apart."""


class Plan:
    """The sheets of one diagram, and what their key must explain."""

    def __init__(self, subject: Subject, lexicon: Lexicon, paper: Paper) -> None:
        self.subject, self.paper = subject, paper
        self.sheets: list[Scene] = []
        self.connectors: dict[int, int] = {}  # the number of each edge that is cut
        self.is_rearranged = False
        self._lexicon, self._pens = lexicon, list(lexicon.pens())
        self._redraw: Callable[[Room], Scene | None] | None = None
        if not subject.nodes:
            return
        if subject.kind is Kind.SEQUENCE:
            self._plan_sequence()
        elif subject.kind is Kind.ILLUSTRATION and not subject.diagram.edges:
            self._plan_illustration()
        else:
            self._plan_network()

    def keyed(self) -> dict[str, Node | str]:
        """Each key in use, and its node or label."""
        blocks = (writing.block for sheet in self.sheets for group in sheet for writing in group.writings)
        used = {block.lines[0] for block in blocks if len(block.lines) == 1}
        return {key: item for key, item in self._lexicon.meanings.items() if key in used}

    def within(self, room: Room) -> Scene | None:
        """The only sheet, with the same words, if it can be made to fit under its key."""
        if len(self.sheets) != 1:
            return None
        if bounds(self.sheets[0]).height <= room[1]:
            return self.sheets[0]
        return self._redraw(room) if self._redraw else None

    def _papers(self, extent: Box) -> list[Paper]:
        is_wide = extent.width > 1.2 * extent.height and self.paper.width < self.paper.height
        return [self.paper, self.paper.turned()] if is_wide else [self.paper]

    def _plan_sequence(self) -> None:
        for pen in self._pens:
            for paper in (self.paper, self.paper.turned()):
                width, height = paper.room()
                sheets = list(Sequence(self.subject, pen).pages(height))
                if all(bounds(sheet).width <= width and bounds(sheet).height <= height for sheet in sheets):
                    self.paper, self.sheets = paper, sheets
                    return
        raise LimitError(
            "{title} has too many participants for one sheet. Try larger paper, or export braille text.",
            title=self.subject.title,
        )

    def _plan_illustration(self) -> None:
        from diagator.export.drawing.illustration import Illustration  # OpenCV is slow to import

        illustration = Illustration(self.subject)
        self.paper = self._papers(illustration.extent)[-1]

        def smaller(pen: BraillePen, room: Room) -> Scene | None:
            if room[1] < _LEAST_SHARE * self.paper.room()[1]:
                return None
            sheet, is_clear = illustration.draw(pen, room)
            return sheet if is_clear else None

        # Words hide the outlines that they lie on, so only short ones are written out.
        for pen in (pen for pen in self._pens if pen.is_brief):
            sheet, is_clear = illustration.draw(pen, self.paper.room())
            if is_clear:
                self.sheets, self._redraw = [sheet], partial(smaller, pen)
                return
        raise LimitError(
            "{title} has too many parts for one sheet. Try larger paper, or export braille text.",
            title=self.subject.title,
        )

    def _plan_network(self) -> None:
        upright, crowded = self.paper, []
        nodes = [node.id for node in self.subject.nodes if not self.subject.inside.get(node.id)]
        if not self.subject.is_arranged and self.subject.kind is not Kind.FLOWCHART:
            # With no picture to follow, any layout that needs only one sheet is the best.
            for boxes in self._arrangements():
                if self._add_sheet(self._wholes(boxes), set(nodes), self._papers(Box.around(boxes.values()))):
                    return
        for boxes in self._arrangements():
            self.paper, self.sheets, self.connectors = upright, [], {}
            try:
                self._add_sheets(self._wholes(boxes), nodes, self._papers(Box.around(boxes.values())))
                return
            except _Crowded as error:
                crowded.append(error.args[0])
                self.is_rearranged = self.subject.is_arranged
        raise LimitError(
            "In {title}, too many lines meet {node} for a finger to tell them apart on one sheet. "
            "Try larger paper, or export braille text.",
            title=self.subject.title,
            node=self.subject.mention(self.subject.diagram.by_id[crowded[0]]),
        )

    def _arrangements(self) -> Iterator[Mapping[str, Box]]:
        """The picture's own, and Graphviz's where there is none or it cannot be drawn."""
        if self.subject.is_arranged:
            yield self.subject.boxes
        network = network_of(self.subject, self._pens[-1], self.subject.boxes)
        for engine in ("dot", "neato"):
            bodies = layered.place(network, STYLE, self.subject.kind, engine).bodies
            yield {node.id: Box(*bodies[node.id].bounds) for node in self.subject.nodes}

    def _wholes(self, boxes: Mapping[str, Box]) -> _Wholes:
        return cache(lambda pen, roomy: network_of(self.subject, pen, boxes, roomy))

    def _add_sheets(self, wholes: _Wholes, nodes: list[str], papers: list[Paper]) -> None:
        network = wholes(self._pens[-1], False)
        for edge in pieces.severed(network, set(nodes)):
            self.connectors.setdefault(edge, len(self.connectors) + 1)
        if len(nodes) <= _MOST_PARTS and self._add_sheet(wholes, set(nodes), papers):
            return
        if len(nodes) == 1:
            raise _Crowded(nodes[0])
        for half in pieces.halves(network, nodes):
            self._add_sheets(wholes, half, papers[-1:])

    def _add_sheet(self, wholes: _Wholes, nodes: Collection[str], papers: list[Paper]) -> bool:
        def drawn(pen: BraillePen, roomy: bool) -> Network:
            return pieces.piece(wholes(pen, roomy), nodes, self.connectors)

        tries = 0
        for pen in self._pens:
            if tries >= _TRIES and pen is not self._pens[-1]:
                continue
            plain = drawn(pen, roomy=False)
            if len(plain.parts) > _MOST_PARTS or len(plain.joins) > _MOST_LINES:
                return False
            large_enough = [paper for paper in papers if arranged.fits(plain, STYLE, paper.room())]
            tries += bool(large_enough)
            for paper in large_enough:
                for network in (plain, drawn(pen, roomy=True)):
                    if sheet := draw_as_pictured(network, STYLE, paper.room()):
                        self.paper, self._redraw = paper, partial(draw_as_pictured, network, STYLE)
                        self.sheets.append(sheet)
                        return True
        return False
