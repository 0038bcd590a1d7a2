"""Where Word's floating shapes lie. They hang on paragraphs, so it takes a layout engine to say.

LibreOffice lays out a copy in which each drawing is a plain box of its own colour. The shapes themselves,
with their exact words, still come from the source.
"""

import io
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from xml.dom.minidom import Element, Node
from xml.etree import ElementTree

import pypdfium2 as pdfium
from defusedxml import minidom

from diagator.importers.archives import parsing
from diagator.importers.drawing.lettering import tidied
from diagator.importers.office import libreoffice, vml
from diagator.importers.office.package import Package
from diagator.importers.pdf.document import opened
from diagator.model.diagram import Text
from diagator.model.geometry import Box

_MARKER_RED = 0x0B  # the other two channels hold the drawing's number
_PIXELS_TO_A_POINT = 4 / 3
_WORD = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
_MARKER = (
    '<a:graphic xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
    f'<a:graphicData uri="{_WORD}"><wps:wsp xmlns:wps="{_WORD}"><wps:cNvSpPr/><wps:spPr>'
    '<a:xfrm><a:off x="0" y="0"/><a:ext cx="{0}" cy="{1}"/></a:xfrm><a:prstGeom prst="rect"/>'
    '<a:solidFill><a:srgbClr val="{2:06X}"/></a:solidFill><a:ln><a:noFill/></a:ln></wps:spPr><wps:bodyPr/>'
    "</wps:wsp></a:graphicData></a:graphic>"
)
_VML_MARKER = '<v:rect xmlns:v="urn:schemas-microsoft-com:vml" fillcolor="#{0:06X}" stroked="f"/>'
_THINNEST = 12_700  # EMU; a box with no width would not be drawn


@dataclass
class WordLayout:
    # Each drawing's page, left and top.
    corners: dict[int, tuple[int, float, float]] = field(default_factory=dict)
    words: dict[int, list[Text]] = field(default_factory=dict)  # each page's own text


def layout_of(package: Package) -> WordLayout:
    """The drawings are numbered in the order of the document, but for those inside others."""
    layout = WordLayout()
    with tempfile.TemporaryDirectory(prefix="diagator-") as scratch:
        path = Path(scratch, "layout.pdf")
        path.write_bytes(libreoffice.converted(_marked_copy(package), "docx", "pdf"))
        with opened(path) as document:
            for number, page in enumerate(document, 1):
                _read_page(page, number, layout)
                page.close()
    return layout


def _read_page(page: pdfium.PdfPage, number: int, layout: WordLayout) -> None:
    def box(left: float, bottom: float, right: float, top: float) -> Box:
        return Box(left, page.get_height() - top, right, page.get_height() - bottom).scaled(
            _PIXELS_TO_A_POINT
        )

    for shape in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        channels = [pdfium.raw.c_uint() for _ in range(4)]
        pdfium.raw.FPDFPageObj_GetFillColor(shape, *channels)
        if channels[0].value == _MARKER_RED:
            layout.corners.setdefault(
                channels[1].value * 256 + channels[2].value, (number, *box(*shape.get_bounds())[:2])
            )
            layout.words[number] = []
    if number in layout.words:
        text = page.get_textpage()
        rects = map(text.get_rect, range(text.count_rects()))
        layout.words[number] = [
            Text(words, box(*r)) for r in rects if (words := tidied(text.get_text_bounded(*r)))
        ]


def _marked_copy(package: Package) -> bytes:
    """With no picture, macro, embedded object or link."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in package.archive.names:
            if name.endswith((".xml", ".rels")):
                data = package.archive.read(name)
                copy.writestr(
                    name,
                    _rewritten(data, name.endswith(".rels"))
                    if name == package.main or name.endswith(".rels")
                    else data,
                )
    return file.getvalue()


def _rewritten(xml: bytes, is_listing: bool) -> bytes:
    with parsing():
        document = minidom.parse(io.BytesIO(xml.lstrip()))
    [root] = _elements(document)
    if is_listing:
        for link in _elements(root):
            if link.getAttribute("TargetMode") == "External":
                root.removeChild(link)
    else:
        for number, drawing in enumerate(_drawings_under(root)[:0xFFFF]):
            (_mark if drawing.localName in ("anchor", "inline") else _mark_vml)(drawing, number)
    return bytes(document.toxml("utf-8"))


def _elements(node: Node) -> list[Element]:
    return [child for child in node.childNodes if isinstance(child, Element)]


def _drawings_under(node: Element) -> list[Element]:
    """Content that is given in two forms is left with its new one."""
    for child in _elements(node):
        if child.localName == "AlternateContent":
            for chosen in (chosen for choice in _elements(child)[:1] for chosen in _elements(choice)):
                node.insertBefore(chosen, child)
            node.removeChild(child)
    if node.localName in ("anchor", "inline", "pict", "object"):
        return [node]
    return [drawing for child in _elements(node) for drawing in _drawings_under(child)]


def _mark(drawing: Element, number: int) -> None:
    parts = {child.localName: child for child in _elements(drawing)}
    if "graphic" in parts and "extent" in parts:
        sides = (parts["extent"].getAttribute(key) for key in ("cx", "cy"))
        size = [max(int(side[:10]) if side.isdecimal() else 0, _THINNEST) for side in sides]
        [marker] = _elements(minidom.parseString(_MARKER.format(*size, _MARKER_RED << 16 | number)))
        drawing.replaceChild(marker, parts["graphic"])


def _mark_vml(holder: Element, number: int) -> None:
    shapes = _elements(holder)
    for shape in shapes:
        holder.removeChild(shape)
    for shape in [shape for shape in shapes if shape.localName in vml.DRAWN][:1]:
        plain = ElementTree.Element(shape.localName or "", dict(shape.attributes.items()))
        box = vml.box_of(plain).scaled(1 / _PIXELS_TO_A_POINT)
        style = {
            k: v
            for k, v in vml.style_of(plain).items()
            if k.startswith(("position", "z-index", "mso-position"))
        }
        sides = {
            "margin-left": box.left,
            "margin-top": box.top,
            "width": max(box.width, 1),
            "height": max(box.height, 1),
        }
        style |= {side: f"{points:.2f}pt" for side, points in sides.items()}
        [marker] = _elements(minidom.parseString(_VML_MARKER.format(_MARKER_RED << 16 | number)))
        marker.setAttribute("style", ";".join(f"{name}:{value}" for name, value in style.items()))
        for wrap in [child for child in _elements(shape) if child.localName == "wrap"]:
            marker.appendChild(wrap)
        holder.appendChild(marker)
