"""What a diagram's other labels say about a doubtful one."""

import math
import re
import string
from collections import Counter

from diagator.recognition.text.spelling import words_in
from diagator.recognition.text.twins import CASELESS

SUPPORT = 2.5  # nats, for each e-fold of the labels that share a pattern
_SORTS = {"a": string.ascii_lowercase + "αβγδελμπσω", "A": string.ascii_uppercase, "9": string.digits}
_PATTERN = str.maketrans({letter: sort for sort, letters in _SORTS.items() for letter in letters})
_SHORT = re.compile("[A-Za-z0-9]{1,2}")
_AMBIGUOUS = frozenset(CASELESS + CASELESS.upper() + "Il")


class Fellows:
    def __init__(self, texts: list[str]) -> None:
        """Of the lines that were read surely."""
        self.words = {word for text in texts for word in words_in(text)}
        telling = (text for text in texts if _SHORT.fullmatch(text) and text not in _AMBIGUOUS)
        self._patterns = Counter(text.translate(_PATTERN) for text in telling)
        self._letters = {ord(text) for text in texts if len(text) == 1 and text.isalpha()}

    def support(self, text: str) -> float:
        """Among A, B and D, a ring is an O; among 2, 3 and 4, it is a zero. Between k and m comes l."""
        is_next = len(text) == 1 and {ord(text) - 1, ord(text) + 1} <= self._letters
        return SUPPORT * (math.log1p(self._patterns[text.translate(_PATTERN)]) + 2 * is_next)
