"""For developers: a picture of what each stage found."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from diagator.model.diagram import Arrow, Diagram
from diagator.model.geometry import Box
from diagator.model.pixels import Pixels
from diagator.recognition.findings import Findings
from diagator.recognition.symbols.channels import MARGIN, Half
from diagator.recognition.symbols.network import Maps

Colour = tuple[int, int, int]
RED, GREEN, BLUE, PURPLE, ORANGE = (230, 0, 0), (0, 160, 0), (0, 70, 255), (190, 0, 220), (255, 140, 0)


def save_stages(folder: Path, maps: Maps, found: Findings, diagram: Diagram) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {
        "1-page": maps.page,
        "2-maps": _maps(maps),
        "3-text": _text(maps, found),
        "4-graph": _graph(maps, diagram),
    }
    for name, pixels in pictures.items():
        Image.fromarray(pixels).save(folder / f"{name}.png", compress_level=1)


def _faded(maps: Maps) -> Pixels:
    return maps.page // 2 + 127


def _outline(canvas: Pixels, box: Box, colour: Colour, caption: str = "") -> None:
    left, top, right, bottom = map(round, box)
    cv2.rectangle(canvas, (left, top), (right, bottom), colour)
    cv2.putText(canvas, caption, (left, top - 2), cv2.FONT_HERSHEY_SIMPLEX, 0.36, colour)


def _maps(maps: Maps) -> Pixels:
    canvas, half = _faded(maps).astype(np.float32), maps.half
    layers = [
        (half[Half.INTERIOR] / 3, ORANGE),
        (half[Half.TEXT] / 2, GREEN),
        (half[Half.ARTWORK] / 5, PURPLE),
        (half[Half.FRAME] + half[Half.LIFELINE], PURPLE),
        (half[Half.LEADER], GREEN),
        (maps.line, BLUE),
        (np.maximum(half[Half.HEAD], half[Half.TIP]), RED),
        (half[Half.POINT], ORANGE),
    ]
    for layer, colour in layers:
        canvas += cv2.resize(layer, canvas.shape[1::-1])[..., None] * (np.array(colour, np.float32) - canvas)
    return canvas.astype(np.uint8)


def _text(maps: Maps, found: Findings) -> Pixels:
    canvas = _faded(maps)
    for phrase in found.phrases:
        _outline(canvas, phrase.box, GREEN, f"{phrase.seen.use.name.lower()} {phrase.reading.certainty:.2f}")
    return canvas


def _graph(maps: Maps, diagram: Diagram) -> Pixels:
    canvas, scale, working = _faded(maps), maps.scale, maps.placement.working_box
    for node in diagram.nodes:
        if node.box:
            _outline(
                canvas,
                working(node.box),
                ORANGE if node.doubt else PURPLE if node.members else GREEN,
                node.id,
            )
        if node.box and node.point:
            ends = (np.array([node.box.centre, node.point]) * scale + MARGIN).astype(np.int32)
            cv2.polylines(canvas, [ends], False, ORANGE if node.doubt else BLUE)
    for edge in diagram.edges:
        path = (np.array(edge.path) * scale + MARGIN).astype(np.int32)
        cv2.polylines(canvas, [path], False, ORANGE if edge.doubt else BLUE)
        for head in {Arrow.FORWARD: [-1], Arrow.BOTH: [0, -1], Arrow.NONE: []}[edge.arrow]:
            cv2.circle(canvas, path[head].tolist(), 3, RED, cv2.FILLED)
    for place in diagram.doubts:
        _outline(canvas, working(place.box), RED, place.doubt)
    return canvas
