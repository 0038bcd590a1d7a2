"""Dashes and slashes, whose sense depends on their neighbours. Where it is unclear, they are named."""

import re

from diagator.phrases import phrase

WORD = r"\w\u0e31-\u0e4e"  # \w leaves out Thai vowel and tone marks

_NEIGHBOURHOOD = 40  # characters
_RELATION = re.compile(r"[=<>≤≥≠←]")
_ARITHMETIC = re.compile(r"[+*^×÷−√]")
_WORD_BEFORE, _WORD_AFTER = re.compile(rf"[{WORD}]*$"), re.compile(rf"[{WORD}]*")
_NUMBER_BEFORE = re.compile(rf"(?<![{WORD}])(\d+(?:\.\d+)?) ?(?:%|°[CF]?)?$")
_NUMBER_AFTER = re.compile(r"\d+(?:\.\d+)?")
_TERM_AFTER = re.compile(r"[(√\d]|[A-Za-z]\b(?! [A-Za-z]{2})")
_SUM = re.compile(r"\d ?[-–] ?[\d.]+ ?=")
_VARIABLE = re.compile(r"\d*[a-z]|N")
_WORDS = re.compile(r"[^\W\d_]{2}|[\u0e01-\u0e4e]")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_MINUS, _DASH = phrase("minus"), phrase("dash")


def dash(label: str, at: int) -> str:
    """A phrase, or none for the hyphen of e-mail and UTF-8 and the dash of prose, which a voice knows."""
    left, right = label[max(0, at - _NEIGHBOURHOOD) : at], label[at + 1 : at + _NEIGHBOURHOOD]
    is_tight = bool(left[-1:].strip() and right[:1].strip())
    first, second = _NUMBER_BEFORE.search(left.rstrip()), _NUMBER_AFTER.match(right.lstrip())
    if first and second:
        return _between_numbers(label, label[at], float(first[1]) > float(second[0]), is_tight)
    before = _WORD_BEFORE.findall(left.rstrip())[0]
    is_formula = bool(_RELATION.search(label) or _ARITHMETIC.search(label))
    if is_tight and before:
        return _within_word(before, right, is_formula)
    is_bullet = _CAPITALISED.match(right) and not _RELATION.search(label)
    if is_formula and right.strip() and not is_bullet:
        return _MINUS
    follows_term = left.endswith((")", "]", ") ", "] ")) or (left.endswith(" ") and before[:1].islower())
    if _TERM_AFTER.match(right.lstrip() if follows_term else right):
        return _MINUS
    return "" if label[at] == "–" else _DASH  # as in "Step 1 - Read"; "total - tax" loses nothing by it


def _between_numbers(label: str, sign: str, falls: bool, is_tight: bool) -> str:
    """A range rises, and stands among words."""
    if _ARITHMETIC.search(label) or _SUM.search(label):
        return _MINUS
    if _RELATION.search(label):
        return _MINUS if falls or not is_tight else _DASH
    if falls:
        return _DASH if is_tight or _WORDS.search(label) else _MINUS
    # Translators: The dash of a range, as in 3–5.
    return phrase("to") if sign == "–" and is_tight else _DASH


def _within_word(before: str, right: str, is_formula: bool) -> str:
    after = _WORD_AFTER.findall(right)[0]
    is_name = len(before) > 1 and before[0].isupper()
    if is_formula:
        return _DASH if is_name else _MINUS
    if _VARIABLE.fullmatch(before) and (after.isdecimal() or right[0] == "("):
        return _MINUS
    return _DASH if len(before) == len(after) == 1 or (after.isdecimal() and not is_name) else ""


def slash(label: str, at: int) -> str:
    """It divides in a/b and n/2, but not in input/output or "Class 3/1"."""
    left, right = label[:at].rstrip()[-_NEIGHBOURHOOD:], label[at + 1 :].lstrip()[:_NEIGHBOURHOOD]
    before, after = _WORD_BEFORE.findall(left)[0], _WORD_AFTER.findall(right)[0]
    are_letters = len(before) == len(after) == 1 and (before + after).islower()
    if before.isdecimal() and after.isdecimal():
        has_number = _ARITHMETIC.search(label) is not None or not _WORDS.search(label)
    else:
        has_number = before.isdecimal() or after.isdecimal()
    divides = _RELATION.search(label) or are_letters or has_number or left.endswith(")")
    return phrase("divided by") if divides else phrase("slash")
