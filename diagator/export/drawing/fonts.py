"""Measures and shapes print with HarfBuzz and our own fonts, so that every computer draws it alike."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz

from diagator.export.drawing.scene import TextBlock
from diagator.scripts import has_thai

FAMILIES = "'DejaVu Sans', Waree, Verdana, 'Leelawadee UI', Tahoma, sans-serif"
LINE_PITCH = 1.5  # in ems, which Thai's stacked marks need
_FILES = {False: "DejaVuSans.ttf", True: "Waree.otf"}  # by whether it is for Thai
# Thai has no spaces between words, but these vowels always begin a syllable.
_BREAKS = re.compile(r"(?<=[ \u200b])|(?<=[\u0e01-\u0e3f\u0e45-\u0e4e])(?=[\u0e40-\u0e44])")


class Glyph(NamedTuple):
    is_thai: bool
    number: int  # 0 for a character that the font lacks
    origin: complex  # in ems, with y growing downwards


@cache
def _font(is_thai: bool) -> Any:
    content = (files("diagator_resources") / "fonts" / _FILES[is_thai]).read_bytes()
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob(content)))


@lru_cache(maxsize=4096)
def shape(text: str) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs of one line, and its width in ems."""
    glyphs, x = [], 0.0
    for is_thai, letters in groupby(text, has_thai):
        font, buffer = _font(is_thai), uharfbuzz.Buffer()
        buffer.add_str("".join(letters))
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(
                Glyph(is_thai, info.codepoint, x + complex(place.x_offset, -place.y_offset) / font.face.upem)
            )
            x += place.x_advance / font.face.upem
    return tuple(glyphs), x


def lacking(text: str) -> list[str]:
    """The characters that neither font has."""
    return [letter for letter in dict.fromkeys(text) if any(not glyph.number for glyph in shape(letter)[0])]


def with_stand_ins(text: str) -> str:
    """Names the characters that neither font has, as braille does."""
    return text.translate(
        {ord(letter): f"[{unicodedata.name(letter, '?').lower()}]" for letter in lacking(text)}
    )


@cache
def contours(is_thai: bool, number: int) -> list[list[tuple[complex, ...]]]:
    """Each starts with a point, and goes on by lines, of one point, and cubic curves, of three."""
    font, found = _font(is_thai), []

    def points(*numbers: float) -> tuple[complex, ...]:
        return tuple(
            complex(x, -y) / font.face.upem for x, y in zip(numbers[::2], numbers[1::2], strict=False)
        )

    draw = uharfbuzz.DrawFuncs()  # HarfBuzz turns quadratic curves into cubic ones
    draw.set_move_to_func(lambda *numbers: found.append([points(*numbers[:-1])]))
    draw.set_line_to_func(lambda *numbers: found[-1].append(points(*numbers[:-1])))
    draw.set_cubic_to_func(lambda *numbers: found[-1].append(points(*numbers[:-1])))
    font.draw_glyph(number, draw, None)
    return found


def block(text: str, size: float, widest: float, centred: bool = True) -> TextBlock:
    """Keeps the text's own line breaks, and adds more where a line is wider than `widest`."""
    lines = tuple(line for given in text.split("\n") for line in wrap(given, widest / size))
    width = max(shape(line)[1] for line in lines) * size
    return TextBlock(lines, width, len(lines) * LINE_PITCH * size, size, centred=centred)


def baselines(block: TextBlock) -> Iterator[tuple[str, complex]]:
    """Each line, and where it starts from the block's top left corner."""
    for row, line in enumerate(block.lines):
        indent = (block.width - shape(line)[1] * block.size) / 2 if block.centred else 0
        yield line, complex(indent, ((row + 0.5) * LINE_PITCH + 0.33) * block.size)


def wrap(text: str, ems: float) -> list[str]:
    lines, width = [""], 0.0
    for word in _BREAKS.split(" ".join(text.split())):
        for piece in _clusters(word) if shape(word)[1] > 2 * ems else [word]:
            if lines[-1] and width + shape(piece.rstrip())[1] > ems:
                lines.append("")
                width = 0
            lines[-1] += piece
            width += shape(piece)[1]
    return [line.rstrip() for line in lines]


def _clusters(word: str) -> list[str]:
    clusters = [""]
    for letter in word:
        if unicodedata.category(letter) == "Mn" or letter in "ะาำ":
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters
