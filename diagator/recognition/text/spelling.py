"""How much a reading looks like language. It tips the balance between readings that the pixels allow."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import pairwise

from diagator.recognition.runtime import MODELS
from diagator.recognition.text.alphabet import ALPHABET, ANSWER_BLANK, LOWERED, RAISED, SYMBOLS
from diagator.scripts import has_thai

# Costs are in nats, like the readers' log chances.
UNKNOWN_WORD = 5.0
UNKNOWN_ACRONYM = 3.0
LONE_LETTER = 3.0  # as part of a longer name
JOINT = 1.0  # between the parts of a name
DIGIT_JOINT = 2.5  # from a digit back to a letter
COMPOUND = 1.5  # a chemical one
RARE_LETTER, STRANGE_LETTER = 1.5, 6.0  # the second is one that our reader does not know
SCRIPT_CHANGE = 3.0  # within a word
ODD_SIGN = 3.5
# Thai's were fitted on real phrases. Each word has a cost of its own, so one long word beats two short ones.
THAI_WEIGHT, THAI_WORD, USUAL_THAI_LETTER, UNKNOWN_THAI_LETTER = 0.7, 6.0, 5.0, 18.0
LONGEST_THAI_WORD = 14
RAREST_THAI_WORD = 16.0  # the list's dearer entries are bare syllables

_THAI_RUN = re.compile("[\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e]+")
_THAI_ABBREVIATION = re.compile("(?<![\u0e01-\u0e4e])[ก-ฮ]{1,3}(?=[.)]|$| )")  # or an item's letter
_NAME = re.compile("[A-Za-z0-9]*[A-Za-z][A-Za-z0-9]*")
_PART = re.compile("[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")  # of camelCase too
_TERM = re.compile(r"[A-Za-km-z]|[0-9]+([a-z]|st|nd|rd|th)|[A-Za-z](?<![DOIl])[0-9]+|[DOIl][1-9]")
_ELEMENT = "Ag|Al|Br|Ca|Cl|Cu|Fe|Li|Mg|Mn|Na|Pb|Si|Zn"
_COMPOUND = re.compile(f"[2-9]?[HCONSPKF]*({_ELEMENT})({_ELEMENT}|[HCONSPKF])*")
_SCRIPT_CHANGE = re.compile("[A-Za-z](?=[\u0e01-\u0e4e])|[\u0e01-\u0e4e](?=[A-Za-z])|[0-9][๐-๙]|[๐-๙][0-9]")
_ODD_SIGN = re.compile(
    r"^[|_.,:;~]\B|\B[|_~-]$|(?<=\w)[|~]$"  # left by an outline
    r"|^[1Il] ?(:?=|←) ?1 ?[-+]|^1 ?(:?=|←) ?[01]$|\b1\+\+|\b[A-Z]0 [A-Z]{3}"  # a digit for a letter
    r"|[a-z][A-Z][a-z]+ (?=[A-Z][a-z]+$)|(?<=\w) (?=[A-Z][a-z]+[A-Z][a-z]+$)|(?<=\w_) "  # a space in a name
    f"|[a-z]{{3}}[{RAISED}]|[{RAISED}{LOWERED}][a-z]{{2}}"  # a word on a slant, more likely
)
_RARE_LETTER = re.compile(f"[{SYMBOLS}{ANSWER_BLANK}]|[{RAISED}]+|[{LOWERED}]+")
_KNOWN_LETTERS = frozenset(ALPHABET)


@cache
def _costs(language: str) -> dict[str, float]:
    fields = (MODELS / f"{language}-words.txt").read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def words_in(text: str) -> list[str]:
    """Its Latin names, and their parts."""
    names = _NAME.findall(text)
    parts = (part for name in names for part in _PART.findall(name) if part.isalpha())
    return [word for word in (*names, *parts) if len(word) > 1]


def unknown_words(text: str) -> list[str]:
    """Latin words and pieces of Thai that the lists lack."""
    parts = (part for part in _PART.findall(text) if len(part) > 2 and part.isalpha())
    thai = (word for run in _thai_runs(text) for word in thai_words(run))
    return [part for part in parts if part.lower() not in _costs("english")] + [
        word for word in thai if _thai_word_cost(word) > RAREST_THAI_WORD
    ]


def known_letters(text: str) -> int:
    """How many of its letters stand in words that the lists have."""
    words = (word for word in (*_PART.findall(text), *_thai_runs(text)) if len(word) > 2)
    letters = sum(len(word) for word in words if not word.isdigit())
    return max(letters - sum(map(len, unknown_words(text))), 0)


def unpaired_signs(text: str) -> int:
    brackets = sum(text.count(opening) != text.count(closing) for opening, closing in ("()", "[]", "{}"))
    return brackets + text.count('"') % 2 + text.count("`") % 2


def oddness(text: str, familiar: Collection[str] = ()) -> float:
    """Words that are `familiar`, from the diagram's other labels, count as common ones."""
    return (
        sum(_name_cost(name, familiar) for name in _NAME.findall(text))
        + thai_oddness(text)
        + SCRIPT_CHANGE * len(_SCRIPT_CHANGE.findall(text))
        + ODD_SIGN * (unpaired_signs(text) + len(_ODD_SIGN.findall(text)))
        + RARE_LETTER * len(_RARE_LETTER.findall(text))
        + STRANGE_LETTER * sum(letter not in _KNOWN_LETTERS for letter in text)
    )


def _name_cost(name: str, familiar: Collection[str]) -> float:
    if name in familiar or _TERM.fullmatch(name):
        return 0
    if _COMPOUND.fullmatch(name):
        return min(COMPOUND, _word_cost(name))
    parts = _PART.findall(name)
    joints = sum(DIGIT_JOINT if a.isdigit() else JOINT * b.isalpha() for a, b in pairwise(parts))
    return joints + sum(_word_cost(part) for part in parts if part.isalpha() and part not in familiar)


def _word_cost(word: str) -> float:
    unknown = LONE_LETTER if len(word) == 1 else UNKNOWN_ACRONYM if word[:2].isupper() else UNKNOWN_WORD
    return _costs("english").get(word.lower(), unknown)


def thai_oddness(text: str) -> float:
    """The cost of its Thai words, less that of as many letters of usual text."""
    return THAI_WEIGHT * sum(_divided(run)[0] - USUAL_THAI_LETTER * len(run) for run in _thai_runs(text))


def thai_words(run: str) -> tuple[str, ...]:
    """Its likeliest division into words. A letter that fits none stands alone."""
    return _divided(run)[1]


def _thai_runs(text: str) -> list[str]:
    if not has_thai(text):
        return []
    return _THAI_RUN.findall(_THAI_ABBREVIATION.sub(_unless_word, text))


def _unless_word(match: re.Match[str]) -> str:
    return "" if len(match[0]) == 1 or match.string[match.end() :].startswith(".") else match[0]


@lru_cache(2**14)
def _divided(run: str) -> tuple[float, tuple[str, ...]]:
    costs = _costs("thai")
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for end in range(1, len(run) + 1):
        cost, start = best[-1][0] + UNKNOWN_THAI_LETTER, end - 1
        for begin in range(max(end - LONGEST_THAI_WORD, 0), end):
            if (word := run[begin:end]) in costs and best[begin][0] + costs[word] + THAI_WORD < cost:
                cost, start = best[begin][0] + costs[word] + THAI_WORD, begin
        best.append((cost, (*best[start][1], run[start:end])))
    return best[-1]


def _thai_word_cost(word: str) -> float:
    return _costs("thai").get(word, float("inf"))
