"""Tells Thai text from the rest, for choosing a voice or marking a language."""

import re

_THAI = re.compile(r"[\u0e01-\u0e5b]")
_LETTER = re.compile(r"[\u0e01-\u0e5b]|[^\W\d_]")


def has_thai(text: str) -> bool:
    return _THAI.search(text) is not None


def script_runs(text: str, default: str = "en") -> list[tuple[str, str]]:
    """Cuts text into ("th" or "en", run) pairs that join up to the whole.

    Digits and punctuation stay with the letters before them; text with no letter takes the default.
    """
    runs = []
    language, start = None, 0
    for letter in _LETTER.finditer(text):
        found = "th" if has_thai(letter[0]) else "en"
        if language and found != language:
            runs.append((language, text[start : letter.start()]))
            start = letter.start()
        language = found
    return [*runs, (language or default, text[start:])] if text else []
