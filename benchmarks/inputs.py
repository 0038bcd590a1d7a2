"""Files of any size for the benchmarks, made afresh so that nothing is tuned to them."""

import subprocess
from pathlib import Path
from random import Random
from xml.sax.saxutils import quoteattr

from PIL import Image

from diagator.model.diagram import Diagram, Edge, Kind, Node, Shape
from diagator.model.layout import laid_out

STEPS = ["Read the order", "n = n + 1", "Pack the box", "Print total", "Send a letter", "i = i * 2", "Wait"]
QUESTIONS = ["n > 0?", "In stock?", "Paid?", "i < 100?"]
NODES_IN_A_COLUMN = 20


def flowchart(size: int, seed: int = 0) -> Diagram:
    """A chain in which every fifth node is a decision that may go back."""
    rng = Random(seed)
    nodes = [
        Node(str(n), rng.choice(QUESTIONS), Shape.DIAMOND)
        if n % 5 == 3
        else Node(str(n), rng.choice(STEPS), Shape.RECTANGLE)
        for n in range(size)
    ]
    edges = [Edge(str(n), str(n + 1), "Yes" if n % 5 == 3 else "") for n in range(size - 1)]
    edges += [Edge(str(n), str(n - 2), "No") for n in range(3, size, 5)]
    return laid_out(Diagram(tuple(nodes), tuple(edges), kind=Kind.FLOWCHART))


def draw_picture(diagram: Diagram, path: Path) -> Path:
    """Cut into columns, since a page is not endlessly tall."""
    lines = [f'{node.id} [label="{node.label}" shape={node.shape}]' for node in diagram.nodes]
    lines += [
        f'{edge.source} -> {edge.target} [label=" {edge.label}"]'
        for edge in diagram.edges
        if int(edge.target) % NODES_IN_A_COLUMN
    ]
    source = f"digraph {{ {';'.join(lines)} }}"
    subprocess.run(["dot", "-Tpng", "-o", path], input=source.encode(), check=True)
    return path


def draw_folder(count: int, size: int, folder: Path) -> Path:
    folder.mkdir()
    for seed in range(count):
        draw_picture(flowchart(size, seed), folder / f"{seed}.png")
    return folder


def bind_pdf(folder: Path, path: Path) -> Path:
    """One picture on each page, as a scanner makes it."""
    pages = []
    for picture in sorted(folder.glob("*.png")):
        pages.append(Image.new("RGB", (1654, 2339), "white"))
        pages[-1].paste(Image.open(picture), (400, 200))
    pages[0].save(path, save_all=True, append_images=pages[1:], resolution=200, quality=90)
    return path


def write_drawio(diagram: Diagram, path: Path) -> Path:
    cells = [
        f'<mxCell id="n{node.id}" value={quoteattr(node.label)} vertex="1" parent="1">'
        f'<mxGeometry y="{100 * place}" width="120" height="60"/></mxCell>'
        for place, node in enumerate(diagram.nodes)
    ]
    cells += [
        f'<mxCell id="e{n}" value="{edge.label}" edge="1" parent="1" '
        f'source="n{edge.source}" target="n{edge.target}"/>'
        for n, edge in enumerate(diagram.edges)
    ]
    layers = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
    path.write_text(f"<mxGraphModel><root>{layers}{''.join(cells)}</root></mxGraphModel>", encoding="utf-8")
    return path
