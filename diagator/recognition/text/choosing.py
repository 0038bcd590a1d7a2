"""Chooses among the texts that the readers propose for one line."""

import math
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.text.alphabet import LOWERED, RAISED, SHIFTABLE, levelled
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.fellows import Fellows
from diagator.recognition.text.levels import with_measured_levels
from diagator.recognition.text.spelling import oddness, thai_oddness
from diagator.recognition.text.twins import look_alike, twins_of
from diagator.scripts import has_thai

BEAM, THAI_BEAM = 12, 40  # in Thai, more letters are in question at once
MOST_TWINS = 3  # swapped in one line
# Votes are in nats. A PDF's Thai is often scrambled, so it has less say against the picture.
TESSERACT_VOTE = 1.5
INK_VOTE = 4.0  # for the levels that were measured
MOST_OVERRULED = 35.0  # by those; past it, something beside the text was measured as its first letter
DOCUMENT_VOTE, THAI_DOCUMENT_VOTE = 10.0, 6.0
BOTH = 1.5  # two networks count for less than twice one, since they share some faults
LOST = 0.3  # how fast a network loses its say when even its best text fits poorly
CAUTION = 1.3  # the readers are surer than they should be
NO_FELLOWS = Fellows([])


@dataclass
class Opinions:
    """What each reader that was asked made of a line, in our reader's letters."""

    own: list[Frames]  # of each cut of the strip
    allows_thai: bool = True
    rapid: Frames | None = None
    tesseract: str | None = None
    document: str | None = None
    glyphs: list[Box] = field(default_factory=list)
    trust: float = 1.0  # in the networks, against the language


@dataclass(frozen=True)
class Choice:
    text: str
    other: str  # the runner-up
    lead: float  # the chance of the text among those proposed
    fit: float  # its log chance, by the pixels alone


def choose(opinions: Opinions, fellows: Fellows = NO_FELLOWS) -> Choice:
    seen = opinions.own[0].best
    tesseract, document = (
        text and with_levels_of(seen, text) for text in (opinions.tesseract, opinions.document)
    )
    beam = THAI_BEAM if has_thai(seen) else BEAM
    proposed = {text for frames in opinions.own for text in (frames.best, *frames.likeliest(beam))}
    if opinions.rapid:
        texts = opinions.rapid.likeliest(BEAM)
        proposed |= {*texts, *(with_levels_of(seen, text) for text in texts)}
    proposed |= {tesseract} if tesseract else set()
    if not opinions.allows_thai:  # Thai then needs both of the readers that know it
        proposed = {text for text in proposed if not has_thai(text) or text == tesseract == seen} or {""}
    fits = _fits(opinions, sorted(proposed | {document} if document else proposed))
    if document:
        fits[document] = max(fit for text, fit in fits.items() if look_alike(text, document))

    @cache
    def prior(text: str) -> float:
        if text == document:
            return (THAI_DOCUMENT_VOTE if has_thai(text) else DOCUMENT_VOTE) - thai_oddness(text)
        return TESSERACT_VOTE * (text == tesseract) + fellows.support(text) - oddness(text, fellows.words)

    scores = {text: opinions.trust * fit + prior(text) for text, fit in fits.items()}
    best = max(scores, key=scores.__getitem__)
    for _ in range(MOST_TWINS):
        costs = {
            text: cost for text, cost in twins_of(best) if text != document and prior(text) >= prior(best)
        }
        for text, fit in _fits(opinions, list(costs)).items():
            fits[text] = max(fit, fits[best] - costs[text], fits.get(text, fit))
            scores[text] = opinions.trust * fits[text] + prior(text)
        earlier, best = best, max(scores, key=scores.__getitem__)
        if best == earlier:
            break

    if best != document and (measured := with_measured_levels(best, opinions.glyphs)):
        fits |= {} if measured in fits else _fits(opinions, [measured])
        if fits[best] - fits[measured] < MOST_OVERRULED:
            others = {text: scores[text] - INK_VOTE for text in scores if levelled(text) == levelled(best)}
            scores |= others | {measured: scores[best]}
            best = measured

    rivals = [text for text in scores if as_heard(text) != as_heard(best)]
    odds = sum(math.exp((scores[text] - scores[best]) / CAUTION) for text in rivals)
    return Choice(best, max(rivals, key=scores.__getitem__, default=""), 1 / (1 + odds), fits[best])


def _fits(opinions: Opinions, texts: list[str]) -> dict[str, float]:
    """By each network that knows the text's script."""
    if not texts:
        return {}
    own = np.mean([frames.log_chances(texts) for frames in opinions.own], axis=0)
    if opinions.rapid:
        rapid = opinions.rapid.log_chances([levelled(text) for text in texts])
        rapid = np.where([has_thai(text) for text in texts], own, rapid)
        shares = [1 / (1 - LOST * frames.best_fit) for frames in (opinions.own[0], opinions.rapid)]
        own = BOTH * np.average([own, rapid], axis=0, weights=shares)
    return dict(zip(texts, own.tolist(), strict=True))


def as_heard(text: str) -> str:
    """A space matters only between two Latin letters."""
    words = text.split()
    return "".join(
        word + " " * ((word[-1] + following[0]).isascii() and (word[-1] + following[0]).isalpha())
        for word, following in zip(words, [*words[1:], "."], strict=False)
    )


def with_levels_of(seen: str, text: str) -> str:
    """Another reader's text, raised and lowered where ours saw it so."""
    if seen == levelled(seen) or text != levelled(text):
        return text
    letters = list(text)
    for _, start, end, first, last in SequenceMatcher(
        None, levelled(seen), text, autojunk=False
    ).get_opcodes():
        if end - start == last - first:
            for index, model in enumerate(seen[start:end], first):
                level = RAISED if model in RAISED else LOWERED if model in LOWERED else SHIFTABLE
                letters[index] = letters[index].translate(str.maketrans(SHIFTABLE, level))
    return "".join(letters)
