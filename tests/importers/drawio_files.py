"""Writes draw.io sources in each form that draw.io saves."""

import base64
import zlib
from urllib.parse import quote
from xml.sax.saxutils import quoteattr


def shape(id_, label, x, y, style="", size=(120, 40), parent="1"):
    return (
        f'<mxCell id="{id_}" value={quoteattr(label)} style="{style};html=1" vertex="1" parent="{parent}">'
        f'<mxGeometry x="{x}" y="{y}" width="{size[0]}" height="{size[1]}" as="geometry"/></mxCell>'
    )


def line(id_, source, target, label="", style=""):
    """An end is a cell's id where it is glued, or else a point."""
    ends = {"source": source, "target": target}
    glued = "".join(f' {key}="{end}"' for key, end in ends.items() if isinstance(end, str))
    points = "".join(
        f'<mxPoint x="{end[0]}" y="{end[1]}" as="{key}Point"/>'
        for key, end in ends.items()
        if isinstance(end, tuple)
    )
    return (
        f'<mxCell id="{id_}" value={quoteattr(label)} style="{style}" edge="1" parent="1"{glued}>'
        f'<mxGeometry relative="1" as="geometry">{points}</mxGeometry></mxCell>'
    )


def model(*cells):
    layer = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
    return f"<mxGraphModel><root>{layer}{''.join(cells)}</root></mxGraphModel>"


def packed(xml):
    return base64.b64encode(zlib.compress(quote(xml).encode(), wbits=-15)).decode()


def mxfile(*pages):
    return (
        "<mxfile>"
        + "".join(f'<diagram name="Page-{n}">{page}</diagram>' for n, page in enumerate(pages, 1))
        + "</mxfile>"
    )


CELLS = (
    shape("a", "Start", 100, 20, "rounded=1"),
    shape("b", "n &gt; 0?", 100, 120, "rhombus", (120, 80)),
    shape("c", "พิมพ์<br><b>n</b><sup>2</sup>", 100, 260, "shape=parallelogram"),
    line("ab", "a", "b"),
    line("bc", "b", "c", "Yes", "edgeStyle=orthogonalEdgeStyle"),
)
FLOW = mxfile(model(*CELLS))
