"""Located lines of real pictures, with their true text taken from the pictures' truths."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from diagator.model.diagram import Text
from diagator.model.pixels import Pixels
from diagator.recognition.scaling import View
from diagator.recognition.text.alphabet import ALPHABET, as_letters, levelled
from diagator.recognition.text.network_lines import line_in_picture
from diagator.recognition.text.reading import consult_readers
from diagator.recognition.text.strips import Line
from training.truths import Truth

MOST_WORDS = 14  # in one line
LEAST_LIKENESS = 0.75
_STUBS = "-_.,'`\"|<> "


def lines_in(view: View) -> list[Line]:
    return [line_in_picture(line, view.maps) for line in view.lines]


def true_lines(view: View, truth: Truth) -> Iterator[tuple[Pixels, Line, str]]:
    """Each with its surroundings. Where the truth has no places, today's readers tell which text is which."""
    lines = lines_in(view)
    if truth.texts is None:
        stretches = stretches_of(truth)
        texts = [true_text(choice.text, stretches) for choice in consult_readers(view.grey, lines)[1]]
    else:
        texts = [_text_at(line, truth.texts) for line in lines]
    for line, text in zip(lines, texts, strict=True):
        if text:
            left, top, right, bottom = (max(round(side), 0) for side in line.strip_box.padded(line.em / 2))
            centre = line.centre[0] - left, line.centre[1] - top
            yield np.array(view.grey[top:bottom, left:right]), replace(line, centre=centre), text


def _text_at(line: Line, texts: tuple[Text, ...]) -> str | None:
    near = [(text.text, text.box) for text in texts if text.box and text.box.holds(line.centre)]
    if len(near) != 1:
        return None
    letters, box = " ".join(as_letters(near[0][0]).split()), near[0][1]
    slip = max(abs(box.left - line.box.left), abs(box.right - line.box.right))
    return letters if slip < 0.5 * line.em and set(letters) <= set(ALPHABET) else None


def stretches_of(truth: Truth) -> list[str]:
    """Every stretch of a true label that could be one line."""
    stretches = set()
    for label in truth.labels:
        words = re.findall(r"\S*?-(?=\w)|\S+\s*", " ".join(as_letters(label).split()))
        for start in range(len(words)):
            stretches |= {"".join(words[start : start + n + 1]).strip() for n in range(MOST_WORDS)}
    return sorted(stretch for stretch in stretches if set(stretch) <= set(ALPHABET))


def true_text(read: str, stretches: list[str]) -> str | None:
    """The stretch that was meant, if it is plain which. The truths have neither bullets nor raised text."""
    bullet = "• " if read.startswith("• ") else ""
    words = read.removeprefix(bullet)
    if words != levelled(words) and levelled(words) in stretches:
        return None
    for text in (words, words.strip(_STUBS)):
        if text in stretches:
            return bullet + text
    # With other than as many letters, the line was more likely cut short or joined to another.
    alike = [stretch for stretch in stretches if abs(len(stretch) - len(words)) <= len(words) // 12]
    return next((bullet + text for text in get_close_matches(words, alike, 1, LEAST_LIKENESS)), None)
