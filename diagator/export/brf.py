"""Braille Ready Format: the plain text in ASCII braille, laid out in numbered pages."""

from collections.abc import Sequence

from diagator.export import braille, signature
from diagator.export.options import ExportOptions
from diagator.export.subject import Subject
from diagator.export.text import INDENT, chapters

# North American ASCII braille, in the order of Unicode's 64 six-dot cells.
_ASCII = dict(
    enumerate(" A1B'K2L@CIF/MSP\"E3H9O6R^DJG>NTQ,*5<-U8V.%[$+X!&;:4\\0Z7(_?W]#Y)=", ord(braille.BLANK))
)


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    texts = list(chapters(subjects, options, read_aloud=False))
    translated = iter(braille.translate([line for chapter in texts for line in chapter], options.grade))
    body = options.lines - 1  # the last line holds the page number
    pages: list[Sequence[str]] = []
    for chapter in texts:
        indents = (len(INDENT) * text.startswith(INDENT) for text in chapter)
        lines = [
            line
            for indent in indents
            for line in braille.wrap(next(translated).lstrip(braille.BLANK), options.cells, indent)
        ]
        if chapter is texts[-1]:
            lines.append(signature.BRF)
        pages += braille.pages(lines, body)
    numbered = (
        "\r\n".join([*page, *[""] * (body - len(page)), braille.number(number).rjust(options.cells)])
        for number, page in enumerate(pages, 1)
    )
    return "".join(f"{page}\r\n\f" for page in numbered).translate(_ASCII).encode("ascii")
