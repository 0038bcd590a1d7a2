"""The signs that a node or an edge is wrong, under the kind of doubt that each would give.

Each is 0 where all is well and about 1 at its worst. Changing them means running training.train_doubts.
"""

import math

import numpy as np

from diagator.model.diagram import Arrow, Doubt, Shape
from diagator.recognition.assembly.labelling import Labelling, label_cost
from diagator.recognition.assembly.phrases import Phrase
from diagator.recognition.assembly.routes import Route
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.figures import Figure
from diagator.recognition.symbols.wiring import CLEARANCE, Joint
from diagator.recognition.text.spelling import unknown_words

Evidence = dict[Doubt, dict[str, float]]

DEAREST_ROUTE = 4
STUB = 12  # working pixels, as are the next three
NEAR_LABEL = 10
FAR_LABEL = 30
WIDE_GAP = 25


def of_figure(figure: Figure, labelling: Labelling) -> Evidence:
    phrases = labelling.of_figures[figure]
    uses = [TextUse.TITLE] if figure.is_frame else [TextUse.NODE, TextUse.CAPTION]
    sizes = np.log([phrase.em for phrase in phrases] or [1])
    return {
        Doubt.CONNECTION: {
            "faint": _lack(figure.certainty),
            "container": figure.is_frame,
            "bare text": figure.shape == Shape.TEXT,
            "odd shape": figure.shape == Shape.OTHER,
        },
        Doubt.TEXT: _of_reading(phrases),
        Doubt.LABEL: _of_ownership(phrases, uses) | {"mixed sizes": float(np.ptp(sizes))},
    }


def of_route(route: Route, labelling: Labelling, all_phrases: list[Phrase]) -> Evidence:
    phrases = labelling.of_routes[route]
    ends = [joint.figure for joint in (route.start, route.end) if joint.figure]
    rivals = (
        label_cost(phrase, route)
        for phrase in all_phrases
        if phrase.inscription.uses[TextUse.EDGE] > 0.1
        and route.box.gap(phrase.box) < FAR_LABEL
        and phrase not in phrases
    )
    farthest = max((label_cost(phrase, route) for phrase in phrases), default=0)
    return {
        Doubt.CONNECTION: {
            "costly": min(route.cost / DEAREST_ROUTE, 1),
            "faint": _lack(route.faintest),
            "stub": len(route.path) < STUB,
            "stops short": min(max(map(_gap_at, (route.start, route.end))) / WIDE_GAP, 1),
            "faint end": _lack(min(end.certainty for end in ends)),
            "ends on a container": any(end.is_frame for end in ends),
            "ends on bare text": any(end.shape == Shape.TEXT for end in ends),
        },
        Doubt.DIRECTION: {
            "unclear head": _lack(0.5 + abs(route.head - 0.5)),
            "unclear tail": _lack(0.5 + abs(route.tail - 0.5)),
            "not one way": route.arrow != Arrow.FORWARD,
        },
        Doubt.TEXT: _of_reading(phrases),
        Doubt.LABEL: _of_ownership(phrases, [TextUse.EDGE])
        | {
            "far": min(farthest / FAR_LABEL, 1),
            "another is near": math.exp(-min(rivals, default=math.inf) / NEAR_LABEL),
        },
    }


def _gap_at(end: Joint) -> float:
    return max(-end.figure.depth(tuple(end.point)) - CLEARANCE, 0) if end.figure else 0


def _of_reading(phrases: list[Phrase]) -> dict[str, float]:
    return {
        "unsure reading": _lack(min((phrase.reading.certainty for phrase in phrases), default=1)),
        "faint text": _lack(min((phrase.inscription.certainty for phrase in phrases), default=1)),
        "unknown word": any(unknown_words(phrase.reading.text) for phrase in phrases),
        "many lines": math.log1p(len(phrases)) / 2,
    }


def _of_ownership(phrases: list[Phrase], uses: list[TextUse]) -> dict[str, float]:
    fitting = min((float(phrase.inscription.uses[uses].sum()) for phrase in phrases), default=1)
    return {
        "no words": not phrases,
        "other use": _lack(fitting),
        "scrap": len(phrases) > 1 and any(len(phrase.reading.text) < 3 for phrase in phrases),
    }


def _lack(certainty: float) -> float:
    """The first hundredths that a network holds back say the most."""
    return math.sqrt(max(1 - certainty, 0))
