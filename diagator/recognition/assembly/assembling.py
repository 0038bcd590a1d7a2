"""From findings to a diagram: propose, score, select; and then tell which kind of figure it was."""

import re

import numpy as np

from diagator.kinds import with_context
from diagator.model.diagram import Arrow, Diagram, DoubtedPlace, Kind, Shape, Unexplained
from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Pieces, find_pieces, uses_of
from diagator.recognition.assembly.doubts import Judged, Verdict, judge
from diagator.recognition.assembly.ends import read_ends
from diagator.recognition.assembly.illustration import illustration_of
from diagator.recognition.assembly.leaders import find_leaders
from diagator.recognition.assembly.links import find_links
from diagator.recognition.assembly.ownership import find_owners
from diagator.recognition.assembly.scoring import (
    LIKELY,
    PLAUSIBLE,
    WORTH_TAKING,
    Asking,
    Features,
    Topic,
    ask,
    mean_of,
)
from diagator.recognition.assembly.selection import select_routes
from diagator.recognition.assembly.sequence import read_sequence
from diagator.recognition.assembly.synthesis import Assembly, notes_of, synthesize, texts_of
from diagator.recognition.findings import COVERS, Findings
from diagator.recognition.symbols.channels import MARGIN
from diagator.scripts import has_thai


def assemble(found: Findings, insist: bool = False) -> Asking[Diagram]:
    """With `insist`, the picture is taken for a diagram whatever it looks like."""
    pieces = yield from find_pieces(found)
    if sequence := read_sequence(pieces):
        return with_context(sequence)
    links = yield from find_links(pieces)
    selection = yield from select_routes(pieces, links)
    ends = yield from read_ends(selection.chosen)
    leaders = yield from find_leaders(pieces)
    ownership = yield from find_owners(pieces, selection, leaders)
    assembly = yield from synthesize(pieces, selection, ends, ownership)
    verdict = yield from judge(assembly, with_context(assembly.diagram))
    if insist:
        return verdict.diagram

    def chance(topic: Topic, features: Features) -> Asking[float]:
        chances = yield from ask(topic, [Judged(verdict.diagram)], lambda _: features)
        return chances.popitem()[1]

    texture = {f"texture {index}": value for index, value in enumerate(np.log1p(found.texture).tolist())}
    features = _summary(assembly, verdict, list(leaders.values()))
    features["diagram look"] = yield from chance("looks like a diagram", texture)
    features["illustration look"] = yield from chance("looks like an illustration", texture)
    is_diagram = yield from chance("diagram", features)
    is_illustration = yield from chance("illustration", features)
    is_readable = yield from chance("readable", features)
    if leaders and is_illustration > max(is_diagram, WORTH_TAKING):
        return illustration_of(pieces, leaders)
    if verdict.diagram.edges and min(is_diagram, is_readable) > LIKELY:
        return verdict.diagram
    return _figure(pieces, is_diagram > PLAUSIBLE)


def _figure(pieces: Pieces, unreadable: bool) -> Diagram:
    found = pieces.found
    whole = found.placement.box_in_picture(Box(0, 0, *found.size).padded(-MARGIN))
    return Diagram(
        kind=Kind.FIGURE,
        texts=texts_of(pieces),
        notes=notes_of([pieces.phrases_of(piece) for piece in pieces.all], found),
        doubts=(DoubtedPlace(Unexplained.UNREADABLE, whole),) * unreadable,
    )


def _is_worded(label: str) -> bool:
    """As a chemical formula or a measurement is not."""
    return has_thai(label) or bool(re.search(r"[a-z]{3}|[A-Z]{5}", label))


def _summary(assembly: Assembly, verdict: Verdict, parts: list[float]) -> Features:
    """How much of the picture each reading explains, and how surely."""
    pieces, diagram = assembly.pieces, verdict.diagram
    found, nodes, edges = pieces.found, [node for node in diagram.nodes if not node.members], diagram.edges
    covers = dict(zip(COVERS, found.covers[:, ::2, ::2] > 127, strict=True))
    ink = covers.pop("ink")
    del covers["stroke"]
    letters = sum(len(text.text) for text in diagram.texts) + 1
    linked = {end for edge in edges for end in (edge.source, edge.target)}
    chosen = [assembly.selection.chances[route] for route in assembly.routes]
    lengths = [len(route.path) for route in assembly.routes]

    return {
        "nodes": len(nodes),
        "edges": len(edges),
        "edges to a node": len(edges) / (len(nodes) + 1),
        "share linked": len(linked) / (len(diagram.nodes) + 1),
        "share named": mean_of(bool(node.label) for node in nodes),
        "letters in a name": mean_of(len(node.label) for node in nodes),
        "share worded": mean_of(_is_worded(node.label) for node in nodes if node.id in linked),
        "share bare": mean_of(node.shape == Shape.TEXT for node in nodes),
        "share drawn": mean_of(node.shape == Shape.OTHER for node in nodes),
        "share round": mean_of(node.shape == Shape.ELLIPSE for node in nodes),
        "share directed": mean_of(edge.arrow != Arrow.NONE for edge in edges),
        "mean choice": mean_of(chosen),
        "mean length": mean_of(lengths),
        "mean node": mean_of(assembly.node_chances[main] for main in assembly.ids),
        "node risk": mean_of(verdict.node_risks),
        "edge risk": mean_of(verdict.edge_risks),
        "sure edges": len(edges) - sum(verdict.edge_risks),
        "missing": verdict.missing / (len(edges) + 1),
        "lines explained": 2 * sum(lengths) / (sum(len(branch.path) for branch in found.branches) + 1),
        "symbols explained": len(nodes) / (len(found.symbols) + 1),
        "letters": letters,
        "letters in notes": sum(len(note.text) for note in diagram.notes) / letters,
        "digits": sum(letter.isdigit() for text in diagram.texts for letter in text.text) / letters,
        "parts": sum(parts),
        "mean part": mean_of(parts),
        "parts to a block": sum(parts) / (len(pieces.blocks) + 1),
        "stray ink": sum(box.area for box in found.stray_ink) / (16 * ink.size),
        "ink": ink.mean(),
        "ink explained": (ink & np.any(list(covers.values()), axis=0)).sum() / (ink.sum() + 1),
        **{f"share {name}": cover.mean() for name, cover in covers.items()},
        **{f"ink in {name}": (cover & ink).sum() / (ink.sum() + 1) for name, cover in covers.items()},
        **uses_of(found.phrases),
    }
