"""The same drawing as the SVG, in pixels."""

import io
import math
from collections.abc import Sequence

from PIL.PngImagePlugin import PngInfo

from diagator.errors import DiagatorError
from diagator.export import signature
from diagator.export.drawing import fonts, printed
from diagator.export.drawing.pdf import PdfWriter
from diagator.export.options import ExportOptions
from diagator.export.subject import Subject

_ZOOM = 2
_MOST_PIXELS = 60e6  # a larger drawing is zoomed less
_LEAST_ZOOM = 0.6  # at which its words can still be read


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    (subject,) = subjects
    scene = printed.with_caption(subject, printed.draw(subject))
    words = (line for group in scene for writing in group.writings for line in writing.block.lines)
    if lacking := fonts.lacking("".join(words)):
        raise DiagatorError(
            "The fonts for a PNG lack {signs}. Export SVG instead.", signs=" ".join(lacking[:5])
        )
    frame = printed.frame(scene)
    zoom = min(_ZOOM, math.sqrt(_MOST_PIXELS / frame.area))
    if zoom < _LEAST_ZOOM:
        raise DiagatorError("The drawing is too large for a PNG. Export SVG instead.")
    document = PdfWriter(unit=1)
    page = document.add_page(frame.width, frame.height)
    for group in scene:
        page.draw(group, -complex(frame.left, frame.top))
    info = PngInfo()
    info.add_text(*signature.PNG)
    info.add_itxt("Title", subject.title)
    info.add_itxt("Description", subject.overview)
    buffer = io.BytesIO()
    document.pages[0].render(scale=zoom).to_pil().save(buffer, "PNG", pnginfo=info, dpi=(96 * zoom,) * 2)
    return buffer.getvalue()
