"""How much a reading looks like language. It tips the balance between readings that the pixels allow."""

import re
from functools import cache
from itertools import product

from diagator.recognition.runtime import MODELS

# Costs are in nats, like the readers' log chances.
UNKNOWN_ENGLISH_WORD = 5.0
UNKNOWN_THAI_LETTER = 13.0
THAI_WEIGHT = 0.4
SCRIPT_CHANGE = 3.0  # within a word
UNPAIRED_SIGN = 3.5
LONGEST_THAI_WORD = 14
CASELESS = "cosuvwxz"  # one shape in both cases

_THAI_RUN = re.compile("[\u0e01-\u0e45\u0e47-\u0e4e]+")
_WORD_PART = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")  # of camelCase too
_SCRIPT_CHANGE = re.compile("[A-Za-z](?=[\u0e01-\u0e4e])|[\u0e01-\u0e4e](?=[A-Za-z])")
_STRAY_SIGN = re.compile(r"^[|_.,:;~]\B|\B[|_~-]$|(?<=\w)[|~]$")


@cache
def _english() -> frozenset[str]:
    return frozenset((MODELS / "english-words.txt").read_text(encoding="utf-8").split())


@cache
def _thai() -> dict[str, float]:
    fields = (MODELS / "thai-words.txt").read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def unknown_words(text: str) -> list[str]:
    return [part for part in _WORD_PART.findall(text) if len(part) > 2 and part.lower() not in _english()]


def unpaired_signs(text: str) -> int:
    brackets = sum(text.count(opening) != text.count(closing) for opening, closing in ("()", "[]", "{}"))
    return brackets + text.count('"') % 2 + text.count("`") % 2


def oddness(text: str) -> float:
    unpaired = unpaired_signs(text) + len(_STRAY_SIGN.findall(text))
    return (
        UNKNOWN_ENGLISH_WORD * len(unknown_words(text))
        + THAI_WEIGHT * sum(map(_thai_cost, _THAI_RUN.findall(text)))
        + SCRIPT_CHANGE * len(_SCRIPT_CHANGE.findall(text))
        + UNPAIRED_SIGN * unpaired
    )


def _thai_cost(run: str) -> float:
    """Of its likeliest division into words, less what as many letters of usual text cost."""
    costs = [0.0]
    for end in range(1, len(run) + 1):
        starts = range(max(end - LONGEST_THAI_WORD, 0), end)
        costs.append(
            min(
                costs[start] + _thai().get(run[start:end], UNKNOWN_THAI_LETTER * (end - start))
                for start in starts
            )
        )
    return costs[-1] - 2 * len(run)


def with_twin_letters_settled(text: str) -> str:
    """Capital I and small l are one shape in many fonts, as are C and c. Only the word tells them apart."""

    def is_known(word: str) -> bool:
        return all(len(part) > 2 for part in _WORD_PART.findall(word)) and not unknown_words(word)

    def settled(match: re.Match[str]) -> str:
        word = match[0]
        if is_known(word) or word.count("I") + word.count("l") > 4:
            return word
        if (
            len(word) > 3
            and re.fullmatch(f".[a-z]*[{CASELESS.upper()}][a-z]*", word)
            and is_known(word.lower())
        ):
            return word[0] + word[1:].lower()
        spellings = map("".join, product(*("Il" if letter in "Il" else letter for letter in word)))
        known = [spelling for spelling in spellings if is_known(spelling)]
        return known[0] if len(known) == 1 else word

    return re.sub("[A-Za-z]{3,}", settled, text)
