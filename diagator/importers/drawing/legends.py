"""A boxed legend is no part of the graph, but says what its colours and lines mean."""

import re
from dataclasses import replace

from diagator.importers.drawing.places import ShapeIndex, area_in, in_reading_order
from diagator.importers.drawing.scene import Connector, Drawing, Part
from diagator.model.colours import colour_name
from diagator.model.diagram import LegendEntry, LineStyle, Text

_HEADING = re.compile(r"(legend|key|legende|légende|สัญลักษณ์|คำอธิบายสัญลักษณ์):?", re.IGNORECASE)


def without_legend(drawing: Drawing) -> tuple[Drawing, list[LegendEntry], list[Text]]:
    """Also gives its entries, and all its words."""
    for heading in [part for part in drawing.parts if _HEADING.fullmatch(part.label)][:4]:
        frames = [p for p in drawing.parts if not p.is_words and p.box.holds(heading.words_box.centre)]
        box = min(frames, key=lambda part: part.box.area, default=heading).box.padded(2)
        held = [e for e in drawing.elements if box.holds(e.box.centre) and e.box.area <= box.area]
        is_joined = any(box.holds(c.path[0]) != box.holds(c.path[-1]) for c in drawing.connectors)
        if len(held) < 3 or is_joined or len(held) == len(drawing.elements):
            continue
        samples = [e for e in held if e is not heading and e not in frames]
        parts = [element for element in held if isinstance(element, Part) and element.label]
        words = [Text(part.label, part.seen_box) for row in in_reading_order(parts) for part in row]
        gone = set(held)
        rest = replace(drawing, elements=[element for element in drawing.elements if element not in gone])
        return rest, _entries(samples, drawing.em), words
    return drawing, [], []


def _entries(samples: list[Part | Connector], em: float) -> list[LegendEntry]:
    words = ShapeIndex(
        [e for e in samples if isinstance(e, Part) and e.is_words], lambda e: area_in(e.seen_box)
    )
    entries = []
    for sample in samples:
        beside = min(
            words.near(area_in(sample.box), 3 * em), key=lambda w: w.seen_box.gap(sample.box), default=None
        )
        meaning = sample.label if isinstance(sample, Part) else " ".join(text for _, text in sample.labels)
        meaning = " ".join((meaning or (beside.label if beside else "")).split())
        if meaning and isinstance(sample, Connector):
            style = LineStyle.DASHED if sample.is_dashed else LineStyle.SOLID
            entries.append(LegendEntry(meaning, colour_name(sample.colour), style))
        elif meaning and isinstance(sample, Part) and sample.fill and not sample.is_words:
            entries.append(LegendEntry(meaning, colour_name(sample.fill)))
    looks = [(entry.colour, entry.line) for entry in entries]
    return [entry for entry, look in zip(entries, looks, strict=True) if looks.count(look) == 1]
