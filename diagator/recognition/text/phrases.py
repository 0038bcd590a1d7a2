"""Lines that have been read, and how they join into labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from diagator.model.diagram import Text
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.symbols.channels import Half, TextUse
from diagator.recognition.symbols.network import Maps, at
from diagator.recognition.text.alphabet import WRITTEN_BLANK
from diagator.recognition.text.joining import separator
from diagator.recognition.text.network_lines import SeenLine, line_in_picture, seen_line, working_line
from diagator.recognition.text.own_text import unlocated_lines
from diagator.recognition.text.reading import Reading, read_lines
from diagator.recognition.text.strips import Line

LEAST_EVIDENCE = 0.85
SURE_READING = 0.9  # no other is offered for such a one
_LINE_STUBS = re.compile(r"(?<=[\w)?]) ?[-_]$|^[-_](?=[^\W\d]{2})|^[\[|](?=\w[^\]|]*$)")


@dataclass(frozen=True, eq=False)
class Phrase:
    seen: SeenLine
    reading: Reading

    @cached_property
    def box(self) -> Box:
        return self.seen.line.box

    @property
    def em(self) -> float:
        return self.seen.line.em


def read_phrases(grey: Pixels, maps: Maps, lines: list[Line], own_text: Sequence[Text] = ()) -> list[Phrase]:
    """The lines are in working pixels, but are read from the picture itself, which may be sharper.

    `own_text` is a document's visible lines, in the picture's pixels. They count where the picture agrees.
    """
    located = [line_in_picture(line, maps) for line in lines]
    unlocated = unlocated_lines(own_text, located)
    readings = read_lines(grey, located + unlocated, own_text)
    phrases = [
        _tidied(Phrase(seen_line(line, maps), reading), maps)
        for line, reading in zip(lines, readings, strict=False)
    ] + [
        Phrase(seen_line(working_line(line, maps), maps), reading)
        for line, reading in zip(unlocated, readings[len(lines) :], strict=True)
        if reading.is_own_text
    ]
    # What neither looks like text nor reads as any is a piece of an icon or a line.
    return [
        phrase
        for phrase in phrases
        if phrase.reading.text
        and phrase.seen.certainty + phrase.reading.certainty > LEAST_EVIDENCE
        and not _is_dotted_connector(phrase, maps)
    ]


def _is_dotted_connector(phrase: Phrase, maps: Maps) -> bool:
    """It reads as an answer blank, but the network sees a line or a container's side there."""
    if phrase.reading.text != WRITTEN_BLANK:
        return False
    points = (
        np.mgrid[-0.5:0.5:9j, 0:0.5:4j].reshape(2, -1).T * [phrase.box.width, phrase.em] + phrase.box.centre
    )
    drawn = np.maximum(at(maps.line, points), at(maps.half[Half.FRAME], points, 2))
    return bool(drawn.reshape(9, -1).max(axis=1).mean() > phrase.seen.certainty)


def _tidied(phrase: Phrase, maps: Maps) -> Phrase:
    """The line that runs into a label from the side reads as a dash, and one that passes it as a bracket.

    The readers cannot tell those from a real sign, but the map of lines can.
    """
    reading = phrase.reading
    if reading.is_own_text or reading.text.endswith("__") or phrase.seen.use != TextUse.EDGE:
        return phrase
    bare = _LINE_STUBS.sub("", reading.text)
    is_sign_in_question = _LINE_STUBS.sub("", reading.other) == bare
    lacks_sign = bare == reading.text and is_sign_in_question and reading.certainty < SURE_READING
    signed = reading.other if lacks_sign else reading.text
    if bare in ("", signed):
        return phrase
    box, (_, y) = phrase.box, phrase.box.centre
    x = box.right + 2 if signed.startswith(bare) else box.left - 2
    if at(maps.line, np.array([(x, y + down) for down in range(-3, 7)])).max() < 0.3:
        return replace(phrase, reading=replace(reading, text=signed, other=bare)) if lacks_sign else phrase
    return replace(phrase, reading=Reading(bare, 1.0) if is_sign_in_question else replace(reading, text=bare))


def box_of(phrases: list[Phrase]) -> Box:
    return Box.around(phrase.box for phrase in phrases)


def rows_of(phrases: list[Phrase]) -> list[list[Phrase]]:
    """In reading order."""
    if not phrases:
        return []
    angle = max((phrase.seen.line for phrase in phrases), key=lambda line: line.length).angle
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    places = {phrase: axes @ phrase.seen.line.centre for phrase in phrases}
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: places[phrase][1]):
        if rows and places[phrase][1] - places[rows[-1][0]][1] < 0.55 * phrase.em:
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=lambda phrase: places[phrase][0]) for row in rows]


def joined(phrases: list[Phrase]) -> str:
    return joined_rows(rows_of(phrases))


def joined_rows(rows: list[list[Phrase]], keep_rows: bool = False, second_guess: Phrase | None = None) -> str:
    """Wrapped prose becomes one line; table rows, list items and statements keep their own."""
    texts = [
        " ".join(phrase.reading.other if phrase is second_guess else phrase.reading.text for phrase in row)
        for row in rows
    ]
    lengths = [sum(phrase.seen.line.length for phrase in row) for row in rows]
    label = "".join(texts[:1])
    for index, text in enumerate(texts[1:]):
        room = (max(lengths) - lengths[index]) / max(lengths[index + 1], 1)
        label += ("\n" if keep_rows else separator(texts[index], text, room)) + text
    return label.strip()
