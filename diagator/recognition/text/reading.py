"""Reads lines with our own reader, and asks the others only about those that stay in question."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from diagator.model.diagram import Text
from diagator.model.pixels import Pixels
from diagator.recognition.text import tesseract
from diagator.recognition.text.alphabet import ANSWER_BLANK, as_label, as_letters, levelled
from diagator.recognition.text.blanks import set_on_dots
from diagator.recognition.text.certainty import certainty_of
from diagator.recognition.text.choosing import Choice, Opinions, choose
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.fellows import Fellows
from diagator.recognition.text.levels import glyphs_of
from diagator.recognition.text.own_text import own_text_at
from diagator.recognition.text.readers import own_frames, rapid_frames
from diagator.recognition.text.spelling import thai_oddness, unknown_words
from diagator.recognition.text.strips import Line, without_background
from diagator.scripts import has_thai

_THAI_WORD = re.compile("[\u0e01-\u0e4e]{3,}|[๐-๙]{2,}")
_PROSE = re.compile("[ A-Za-z\u0e01-\u0e4e_?:()]+")
THAI_PAGE_LETTERS = 6
SURELY_THAI_FIT = -1.0
HOPELESS_FIT, PROSE_FIT, SURE_FIT = -1.5, -0.3, -0.08
SETTLED_LEAD, CLEAR_LEAD, NARROW_LEAD = 0.97, 0.9, 0.6
TESSERACT_LETTERS = 3  # on fewer it only guesses, and it is slow to start
TRUSTED_EM = 10  # pixels
SECOND_CUT = 1.06  # of the line's em


@dataclass(frozen=True)
class Reading:
    text: str
    certainty: float  # the chance that the text is exactly right
    other: str = ""  # the runner-up
    is_own_text: bool = False


class _Cut(NamedTuple):
    grey: Pixels
    line: Line  # in those pixels
    own: Frames


def read_lines(grey: Pixels, lines: list[Line], own_text: Sequence[Text] = ()) -> list[Reading]:
    """`own_text` is a document's visible lines, in the picture's pixels. They count where they are seen."""
    placed = set_on_dots(grey, lines)
    kept = [line for line in placed if line]
    readings = map(_reading, kept, *consult_readers(grey, kept, own_text))
    return [next(readings) if line else Reading("", 0) for line in placed]


def _reading(line: Line, opinions: Opinions, choice: Choice) -> Reading:
    certainty = certainty_of(choice, opinions, line) if choice.text else 0
    return Reading(as_label(choice.text), certainty, as_label(choice.other), choice.text == opinions.document)


def consult_readers(
    grey: Pixels, lines: list[Line], own_text: Sequence[Text] = ()
) -> tuple[list[Opinions], list[Choice]]:
    cuts = [_clearest_cut(grey, line) for line in lines]
    # A few Thai letters on a page that has no others are more likely an icon, or English that is hard to see.
    thai_page = sum(_thai_letters(own.best) for *_, own in cuts) >= THAI_PAGE_LETTERS
    opinions = [
        Opinions([own], thai_page or _is_surely_thai(own), document=own_text_at(line, own.best, own_text))
        for line, (*_, own) in zip(lines, cuts, strict=True)
    ]
    choices = [choose(opinion) for opinion in opinions]

    doubtful = [index for index, choice in enumerate(choices) if not _needs_no_more(choice, opinions[index])]
    for index in (index for index in doubtful if not has_thai(choices[index].text)):
        opinions[index].glyphs = glyphs_of(cuts[index].grey, cuts[index].line)
    for_tesseract: dict[str, list[int]] = {language: [] for language in tesseract.LANGUAGES}
    for index in (index for index in doubtful if not _is_plainly_seen(choices[index])):
        (clear, line, own), opinion = cuts[index], opinions[index]
        is_thai = opinion.allows_thai and has_thai(own.best)
        opinion.own.append(own_frames(clear, _cut_again(line)))
        if not is_thai and ANSWER_BLANK not in own.best:
            opinion.rapid = rapid_frames(clear, line)
        opinion.trust = min(line.em / TRUSTED_EM, 1)
        choices[index] = choose(opinion)
        if _thai_letters(own.best) and not is_thai:
            for_tesseract["tha"].append(index)
        elif choices[index].lead < NARROW_LEAD and len(choices[index].text) >= TESSERACT_LETTERS:
            for_tesseract["tha" if is_thai else "eng"].append(index)

    for language, indices in for_tesseract.items():
        texts = tesseract.read_lines([cuts[index][:2] for index in indices], language)
        for index, text in zip(indices, texts, strict=True):
            opinions[index].tesseract = levelled(as_letters(text))

    fellows = Fellows([choice.text for choice in choices if choice.lead >= CLEAR_LEAD])
    for index in doubtful:
        if choices[index].lead < CLEAR_LEAD or opinions[index].tesseract or len(choices[index].text) < 3:
            choices[index] = choose(opinions[index], fellows)
    return opinions, choices


def _thai_letters(text: str) -> int:
    """How many it has in runs that could be words or numbers."""
    return sum(len(run) for run in _THAI_WORD.findall(text) if thai_oddness(run) < len(run) / 2)


def _is_surely_thai(own: Frames) -> bool:
    return _thai_letters(own.best) > 0 and own.best_fit > SURELY_THAI_FIT


def _cut_again(line: Line) -> Line:
    """The reader errs elsewhere at another size. A slight tilt may come from an exponent or an index."""
    return replace(line, em=SECOND_CUT * line.em, angle=0 if line.is_nearly_level else line.angle)


def _needs_no_more(choice: Choice, opinions: Opinions) -> bool:
    """Known words have the word list for their second opinion, so they need not be seen as surely."""
    text = choice.text
    if text == opinions.document:
        return True
    if len(text) < 2 or choice.lead < SETTLED_LEAD or text != levelled(text):
        return False
    if _PROSE.fullmatch(text) and not unknown_words(text):
        return choice.fit > PROSE_FIT
    return _is_plainly_seen(choice)


def _is_plainly_seen(choice: Choice) -> bool:
    """What is still in question then is a look-alike, which another reader would not settle."""
    is_whole = choice.lead >= SETTLED_LEAD or len(choice.other) == len(choice.text)
    return choice.fit > SURE_FIT and is_whole and choice.text == levelled(choice.text)


def _clearest_cut(grey: Pixels, line: Line) -> _Cut:
    """Words that cannot be read where they lie on a drawing may be, once it is taken away."""
    cut = _Cut(grey, *_right_way_up(grey, line))
    if cut.own.best_fit > HOPELESS_FIT or line.length < 1.5 * line.em:
        return cut
    bare = (_Cut(clear, at, own_frames(clear, at)) for clear, at in without_background(grey, cut.line))
    better = [one for one in bare if len(one.own.best) > 1 and one.own.best_fit > cut.own.best_fit / 3]
    return max(better, key=lambda one: one.own.best_fit, default=cut)


def _right_way_up(grey: Pixels, line: Line) -> tuple[Line, Frames]:
    turned = replace(line, angle=line.angle + math.pi, bend=-line.bend)
    read = [(way, own_frames(grey, way)) for way in ([line, turned] if abs(line.angle) > 1.2 else [line])]
    return max(read, key=lambda pair: (bool(pair[1].best), float(np.log(pair[1].chances.max(axis=1)).sum())))
