"""Writes a drawing's labels in braille: in words where they are short enough, and otherwise by a key."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from diagator.export.braille import BLANK
from diagator.export.drawing.scene import BLACK, TextBlock
from diagator.export.subject import Subject
from diagator.export.tactile.keys import Keys, in_letters
from diagator.export.tactile.measures import STYLE, block_of
from diagator.model.diagram import Edge, Node, Shape

_DRAWN_SHAPES = (Shape.ROUNDED, Shape.ELLIPSE, Shape.DIAMOND, Shape.PARALLELOGRAM, Shape.HEXAGON)
_KEY_CELLS = 2


class Allowance(NamedTuple):
    """The most that is written out: cells by lines in a shape, and cells on a line."""

    cells: int
    lines: int
    on_a_line: int


_ALLOWANCES = [
    Allowance(*sizes)
    for sizes in (
        (14, 3, 22),
        (14, 2, 14),
        (11, 2, 12),
        (11, 2, 6),
        (8, 2, 8),
        (11, 1, 6),
        (8, 1, 6),
        (6, 1, 5),
        (4, 1, 4),
        (_KEY_CELLS, 1, 4),
        (_KEY_CELLS, 1, _KEY_CELLS),
    )
]


def labels_of(subject: Subject) -> dict[Node | str, str]:
    """Each node, and each text on a line, with its words."""
    diagram, words = subject.diagram, subject.words
    texts = [text for edge in diagram.edges for text in subject.edge_texts(edge) if text]
    texts += map(subject.fragment_text, diagram.fragments)
    return {
        **{node: words.name(node) for node in subject.nodes},
        **{text: words.text(text) for text in texts},
    }


class Lexicon:
    """One diagram's labels in braille, and the key that may stand for each."""

    def __init__(self, subject: Subject, braille: Mapping[str, str]) -> None:
        self._labels = labels_of(subject)
        self._braille = {item: braille[text] or "⠿" for item, text in self._labels.items()}
        keys = Keys(self._braille.values())
        self._keys = {
            item: keys.new(text)
            for item, text in self._labels.items()
            if len(self._braille[item]) > _KEY_CELLS
        }
        self.meanings = {key: item for item, key in self._keys.items()}

    def pens(self) -> Iterator["BraillePen"]:
        """From the one that writes out the most to the one that writes out the least."""
        seen = []
        for allowance in _ALLOWANCES:
            blocks = {item: self._block(item, allowance) for item in self._labels}
            if blocks not in seen:
                seen.append(blocks)
                yield BraillePen(blocks)

    def _block(self, item: Node | str, allowance: Allowance) -> TextBlock:
        cells, rows = (allowance.on_a_line, 1) if isinstance(item, str) else allowance[:2]
        braille = self._braille[item]
        is_labelled = isinstance(item, str) or item.label.strip()
        if is_labelled and len(braille) <= (cells + 1) * rows:
            lines = textwrap.wrap(braille.replace(BLANK, " "), cells, break_long_words=False)
            if lines and len(lines) <= rows and max(map(len, lines)) <= cells:
                return block_of([line.replace(" ", BLANK) for line in lines], self._labels[item])
        key = self._keys.get(item, braille)
        return block_of([key], in_letters(key))


class BraillePen:
    style = STYLE

    def __init__(self, blocks: Mapping[Node | str, TextBlock]) -> None:
        self._blocks = blocks
        self.is_brief = all(len(block.lines) == 1 and len(block.lines[0]) <= 8 for block in blocks.values())

    def words(self, text: str) -> TextBlock:
        return self._blocks[text]

    def name(self, node: Node) -> TextBlock:
        return self._blocks[node]

    def shape(self, node: Node) -> Shape:
        return node.shape if node.shape in _DRAWN_SHAPES else Shape.RECTANGLE

    def fill(self, node: Node) -> None:
        return None

    def colour(self, edge: Edge) -> str:
        return BLACK
