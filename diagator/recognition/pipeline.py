"""Picture to diagram, in the order of the paper's overview: locate, read, trace, analyse, synthesize."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from diagator.errors import DiagatorError, TextTooSmallError
from diagator.model.diagram import Diagram, DoubtedPlace, Shape, Text, Unexplained
from diagator.model.pixels import Pixels
from diagator.recognition.assembly.assembling import assemble
from diagator.recognition.assembly.scoring import answered
from diagator.recognition.findings import Findings, findings_from
from diagator.recognition.orientation import upright_view
from diagator.recognition.scaling import View, view_of
from diagator.recognition.stages import save_stages
from diagator.recognition.symbols.nodes import find_symbols
from diagator.recognition.symbols.stray_ink import stray_ink
from diagator.recognition.text import network_lines
from diagator.recognition.text.fractions import with_fractions
from diagator.recognition.text.localizers import glcm
from diagator.recognition.text.locating import LOCALIZERS, missed_lines
from diagator.recognition.text.network_lines import working_line
from diagator.recognition.text.phrases import box_of, read_phrases
from diagator.recognition.text.surroundings import cleared
from diagator.recognition.text.tesseract import check_tesseract

SMALLEST_EM = 7.0  # below this, poor readings are put down to size
LEAST_CERTAINTY, FAIR_CERTAINTY = 0.3, 0.75


class Recognition(NamedTuple):
    diagram: Diagram
    pixels: Pixels  # turned upright; the diagram's places are in these


def recognize_pixels(
    pixels: Pixels,
    *,
    localizer: str | None = None,
    progress: Callable[[float], None] | None = None,
    stages: Path | None = None,
    insist: bool = False,
    own_text: Sequence[Text] = (),
) -> Recognition:
    """The diagram in an RGB picture, or a figure with its words where it holds none.

    `stages` is a folder for a picture of each stage. With `insist`, whatever nodes were found are given.
    `own_text` is the document's, which also vouches that the picture is upright.
    """
    if localizer and localizer not in LOCALIZERS:
        raise DiagatorError(
            "There is no localizer called {name}. Use {names}.", name=localizer, names=" or ".join(LOCALIZERS)
        )
    check_tesseract()
    report = progress or _ignore
    view = view_of(pixels) if own_text else upright_view(pixels)
    report(0.4)
    found = findings_in(view, localizer, own_text)
    report(0.85)
    diagram = answered(assemble(found, insist))
    if stages:
        save_stages(stages, view.maps, found, diagram)
    report(1)
    return Recognition(_with_small_text_owned_up_to(diagram, found), view.pixels)


def _ignore(share: float) -> None:
    pass


def findings_in(view: View, localizer: str | None = None, own_text: Sequence[Text] = ()) -> Findings:
    maps, lines = view.maps, view.lines
    symbols = find_symbols(maps)
    witness = glcm.Witness.of(maps.grey, maps.contrast)
    if localizer:
        lines = [working_line(line, maps) for line in LOCALIZERS[localizer](view.grey)]
    else:
        textured = [
            box
            for box in stray_ink(maps, symbols, [line.strip_box for line in lines])
            if witness.at(box) > glcm.LEAST_FOR_LINE
        ]
        lines = lines + missed_lines(maps, textured, lines)
    drawn = [symbol for symbol in symbols if symbol.shape != Shape.TEXT and not symbol.is_drawing]
    phrases = read_phrases(cleared(view.grey, maps.placement, drawn, lines), maps, lines, own_text)
    phrases = with_fractions(phrases, lines, view.grey, maps)
    return findings_from(
        maps, symbols, phrases, np.array([witness.at(one.box) for one in phrases], np.float32)
    )


def _with_small_text_owned_up_to(diagram: Diagram, found: Findings) -> Diagram:
    """Small text that reads poorly is a doubt of the whole picture, and one that reads badly is refused."""
    lines = [phrase.seen.line for phrase in found.phrases]
    if not lines or network_lines.usual_em(lines) / found.placement.scale >= SMALLEST_EM:
        return diagram
    certainty = np.mean([phrase.reading.certainty for phrase in found.phrases])
    if certainty < LEAST_CERTAINTY and diagram.edges:
        raise TextTooSmallError("This text is too small to read; use a larger picture.")
    if certainty >= FAIR_CERTAINTY:
        return diagram
    place = DoubtedPlace(Unexplained.SMALL_TEXT, found.placement.box_in_picture(box_of(found.phrases)))
    return replace(diagram, doubts=(*diagram.doubts, place))
