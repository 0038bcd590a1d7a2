"""Says a label's operators as words: eSpeak makes the same sound of x < 5, x > 5 and x - 5."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise, zip_longest

from diagator.wording.symbols import OPERATORS, character_name, spell
from diagator.wording.translation import Translator, phrase

_WORD = r"\w\u0e31-\u0e4e"  # \w leaves out Thai vowel and tone marks
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₓ"
_UNSHIFTED = str.maketrans(_RAISED + _LOWERED, "0123456789+−ni" + "0123456789+−nijkx")
_AFTER_OPERAND = rf"(?:(?<=[{_WORD})\]])|(?<=[{_WORD})\]] ))"
_BEFORE_OPERAND = rf"(?= ?[{_WORD}(\[√-])"
_SHORT = r"(?:[A-Za-z]|\d+(?:\.\d+)?)"

_FIXED = "|".join(map(re.escape, sorted(OPERATORS, key=len, reverse=True)))
# Tried in this order at each place. Each gives a phrase, whose {inner} is put into words in its turn.
_RULES = {
    r"\b(?P<inner>\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})\b": "date",
    r"(?:<<|«) ?(?P<inner>[^\W\d][\w ]*?) ?(?:>>|»)": phrase("stereotype {inner}"),
    r"(?<=\w) ?\.\. ?\*": phrase("to many"),
    r"(?<=\w) ?\.\. ?(?=\w)": phrase("up to"),
    rf"(?<=[{_WORD}\])])\[(?P<inner>\w+)\]": phrase("index {inner}"),
    rf"(?<=[{_WORD}\])])\[(?P<inner>[^\[\]]{{1,200}})\]": phrase("index {inner}, end index"),
    r"(?<=\w)\((?!e?s\))(?P<inner>\w+)\)": phrase("of {inner}"),
    r"(?<=\w)\(\)": phrase("empty brackets"),
    rf"²(?![{_RAISED}])": phrase("squared"),
    rf"³(?![{_RAISED}])": phrase("cubed"),
    rf"(?P<inner>[{_RAISED}]+)": phrase("to the power of {inner}"),
    rf"(?P<inner>[{_LOWERED}]+)": phrase("sub {inner}"),
    r"<(?=-\d)": phrase("less than"),  # x<-1 is a comparison
    rf"(?P<inner>{_FIXED})": "operator",
    r"!(?=[\w(])": phrase("not"),
    r"(?:(?<=\b[a-z])|(?<=[\d)]))!": phrase("factorial"),
    rf"{_AFTER_OPERAND}[*·]{_BEFORE_OPERAND}": phrase("times"),
    r"\*": phrase("star"),
    rf"(?<=[{_WORD})\]])%(?=[\w(])|(?<=[{_WORD})\]] )%(?= ?[\w(])": phrase("mod"),
    r"%": phrase("percent"),
    r"(?P<inner>[-–/()])": "mark",
    rf"(?P<inner>[^{_WORD}\s\x20-\x7e]|[\u0391-\u03c9])": "character",
}
_PATTERNS = [(re.compile(pattern), words) for pattern, words in _RULES.items()]
_ANY_RULE = re.compile("|".join(pattern.replace("(?P<inner>", "(?:") for pattern in _RULES))
_FORMULA = re.compile(rf"[=<>+*^%×÷−≤≥≠←√]|&&|\|\||[)\d] ?[-/]|[-/] ?[(\d]|\b{_SHORT} ?[-/] ?{_SHORT}\b")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_UNSEEN = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_ASSIGNMENT = re.compile(r"[=<>≤≥≠←]")
_STATEMENT = re.compile(
    rf"[{_WORD}\[\]. ]{{1,40}}(?:[-+*/:]?=(?!=)|←|<-).*[{_WORD})\]\"'](?<!\band)(?<!\bor)\s*$", re.IGNORECASE
)
_TERM_AFTER = re.compile(rf" ?(?:[(√]|{_SHORT}\b(?! [A-Za-z]{{2}}))")
_WORD_BEFORE, _WORD_AFTER = re.compile(rf"[{_WORD}]*$"), re.compile(rf"[{_WORD}]*")


def one_line(label: str) -> str:
    """Without line breaks or a terminal's codes."""
    return " ".join(_CONTROLS.sub(" ", label).split())


def with_statements_apart(label: str) -> str:
    """Two assignments on two lines would otherwise run together, as "a equals b b equals r"."""
    lines = label.splitlines()
    stops = [";" if all(map(_STATEMENT.match, pair)) else "" for pair in pairwise(lines)]
    return "\n".join(line.rstrip() + stop for line, stop in zip_longest(lines, stops, fillvalue=""))


def in_words(label: str, tr: Translator) -> str:
    return _in_words(one_line(_UNSEEN.sub("", unicodedata.normalize("NFC", label))), tr.language)


@lru_cache(maxsize=4096)
def _in_words(label: str, language: str) -> str:
    tr = Translator(language)
    if label and all(mark in "?!.,:;'\"`_-/()" for mark in label):
        return spell(label, tr)
    is_formula = _FORMULA.search(label) is not None
    is_statement = _ASSIGNMENT.search(label) is not None

    def say(place: re.Match[str]) -> str:
        found, words = next(
            (found, words) for rule, words in _PATTERNS if (found := rule.match(label, place.start()))
        )
        inner = found.groupdict().get("inner", "")
        match words:
            case "date":
                return inner
            case "operator":
                return f" {tr(OPERATORS[inner])} "
            case "mark" if inner in "()":
                return f" {character_name(inner, tr)} " if is_formula else inner
            case "mark":
                return _dash_or_slash(found, is_statement, tr)
            case "character":
                is_named = unicodedata.category(inner)[0] in "SL"
                return f" {character_name(inner, tr)} " if is_named else inner
        return f" {tr(words, inner=_in_words(inner.translate(_UNSHIFTED), language))} "

    return re.sub(r" (?=[?,.;:](?: |$))", "", " ".join(_ANY_RULE.sub(say, label).split()))


def _joins_terms(left: str, right: str) -> bool:
    """Whether a dash with a space on each side is plainly arithmetic."""
    return bool(left.strip() and _TERM_AFTER.match(right)) or not (left.strip() or right[:1].isspace())


def _dash_or_slash(found: re.Match[str], is_statement: bool, tr: Translator) -> str:
    """Arithmetic in n-1 and a/b; part of the words in e-mail, UTF-8 and input/output."""
    mark, label = found[0], found.string
    if mark == "/":
        sides = label[: found.start()].rstrip()[-40:], label[found.end() :].lstrip()[:40]
    else:
        sides = label[max(0, found.start() - 40) : found.start()], label[found.end() : found.end() + 40]
    before, after = _WORD_BEFORE.findall(sides[0])[0], _WORD_AFTER.findall(sides[1])[0]
    are_letters = len(before) == len(after) == 1 and not (before + after).isupper()
    has_number = before.isdecimal() or after.isdecimal()
    if mark == "/":
        divides = is_statement or are_letters or has_number or sides[0].endswith(")")
        return f" {tr('divided by') if divides else tr('slash')} "
    if mark == "–" and not (_FORMULA.search(label.replace("–", "-")) or is_statement):
        return mark  # the dash of prose
    if not (before or after or is_statement or _joins_terms(*sides)):
        return f" {tr('dash')} "  # as in "Step 1 - Read"; "total - tax" loses nothing by it
    is_name = len(before) > 2 and before.isupper()
    subtracts = not before or not after or is_statement or are_letters or (after.isdecimal() and not is_name)
    return f" {tr('minus')} " if subtracts else mark
