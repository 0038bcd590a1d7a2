"""The words of captions and headings: the text layer's where it can be trusted, and else the picture's."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from diagator.importers.pdf.captions import CAPTION
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.page import PdfPage, affordable
from diagator.importers.pdf.spelling import mended
from diagator.model.geometry import Box
from diagator.scripts import has_thai

EM_PIXELS = 36
ENOUGH_AGREEMENTS = 2
_LOST_SPACE = re.compile(r"(?<=\d)(?=[ก-ไ])")


class CaptionReader:
    """One for each document. Thai text layers are often wrong, so they are checked until some prove right."""

    def __init__(self) -> None:
        self.seen: dict[TextLine, str] = {}
        self._agreements = 0

    def is_unsure(self, line: TextLine) -> bool:
        if line in self.seen:
            return False
        return not line.text or (has_thai(line.text) and self._agreements < ENOUGH_AGREEMENTS)

    def look_at(self, page: PdfPage, lines: Iterable[TextLine]) -> None:
        """Reads those that are unsure from the page's picture, all at once."""
        unsure = [line for line in dict.fromkeys(lines) if self.is_unsure(line)]
        for line, words in zip(unsure, _read(page, unsure) if unsure else [], strict=True):
            self.seen[line] = trusted(line.text, mended(words))
            if has_thai(line.text) and len(line.text) > 10:
                self._agreements += 1 if self.seen[line] == line.text else -ENOUGH_AGREEMENTS

    def words_of(self, page: PdfPage, lines: Sequence[TextLine]) -> str:
        self.look_at(page, lines)
        text = "\n".join(self.seen.get(line, line.text) for line in lines)
        return " ".join(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).split())


def trusted(layer: str, seen: str) -> str:
    """The text layer's words where the picture bears them out."""
    likeness = SequenceMatcher(None, layer.replace(" ", ""), seen.replace(" ", "")).ratio()
    is_misread = CAPTION.match(layer) and not CAPTION.match(seen)
    swaps_vowels = layer.count("ำ") > seen.count("ำ") and layer.count("า") < seen.count("า")  # as Word does
    agrees = likeness >= (0.4 if is_misread else 0.8) and not swaps_vowels
    return _LOST_SPACE.sub(" ", layer if agrees else seen)


def _read(page: PdfPage, lines: Sequence[TextLine]) -> list[str]:
    from diagator.recognition.text.reading import read_lines  # most documents need none of this
    from diagator.recognition.text.strips import Line
    from diagator.recognition.text.tesseract import check_tesseract

    check_tesseract()
    place = Box.around(line.box.padded(2 * line.size) for line in lines)
    scale = affordable(EM_PIXELS / min(line.size for line in lines), place)
    boxes = (line.box.shifted(-place.left, -place.top) for line in lines)
    strips = [
        Line(box.centre, box.width, min(line.size, 1.3 * box.height), line.angle).scaled(scale)
        for line, box in zip(lines, boxes, strict=True)
    ]
    return [reading.text for reading in read_lines(page.render(place, scale, grey=True), strips)]
