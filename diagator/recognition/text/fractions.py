"""A number over a bar over a number is one fraction, as on the branches of a probability tree."""

import re
from dataclasses import replace

import numpy as np

from diagator.model.pixels import Pixels
from diagator.recognition.text.phrases import Phrase
from diagator.recognition.text.reading import Reading

_TERM = re.compile(r"\d{1,5}|\d{0,3}[a-zA-Zπ]")
WIDEST_PITCH_EMS = 2.0


def with_fractions_joined(phrases: list[Phrase], grey: Pixels) -> list[Phrase]:
    """The page is light, and in working pixels."""
    terms = [one for one in phrases if _TERM.fullmatch(one.reading.text) and not one.seen.line.angle]
    fractions: dict[Phrase, Phrase | None] = {}
    for upper in terms:
        for lower in terms:
            if not {upper, lower} & fractions.keys() and _has_bar_between(upper, lower, grey):
                fractions |= {upper: _fraction(upper, lower), lower: None}
    return [kept for phrase in phrases if (kept := fractions.get(phrase, phrase))]


def _has_bar_between(upper: Phrase, lower: Phrase, grey: Pixels) -> bool:
    """It is as long as the longer term, and stops there, as a table's rule does not."""
    (x, top), (its_x, bottom), em = upper.box.centre, lower.box.centre, max(upper.em, lower.em)
    if abs(x - its_x) > 0.4 * em or not 0.8 < (bottom - top) / em < WIDEST_PITCH_EMS:
        return False
    half, middle = max(upper.box.width, lower.box.width) / 2, (x + its_x) / 2
    left, reach = round(middle - half - em), round(em)
    between = grey[
        round(top + 0.35 * em) : round(bottom - 0.35 * em) + 1, max(left, 0) : round(middle + half + em)
    ]
    ink = between < 0.8 * np.percentile(between, 90)
    spans = ink[:, reach + 1 : -reach - 1].all(axis=1)
    return bool((spans & ~ink[:, :reach].all(axis=1) & ~ink[:, -reach:].all(axis=1)).any())


def _fraction(upper: Phrase, lower: Phrase) -> Phrase:
    above, below = upper.seen.line, lower.seen.line
    x, y = np.mean([above.centre, below.centre], axis=0).tolist()
    line = replace(above, centre=(x, y), length=max(above.length, below.length), em=above.em + below.em)
    reading = Reading(
        f"{upper.reading.text}/{lower.reading.text}", upper.reading.certainty * lower.reading.certainty
    )
    return Phrase(replace(upper.seen, line=line), reading)
