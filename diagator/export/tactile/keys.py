"""Two-cell keys that stand for the labels that do not fit."""

from collections.abc import Iterable
from itertools import chain, product
from string import ascii_lowercase

from diagator.errors import LimitError

_LETTERS = dict(zip(ascii_lowercase, "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵", strict=True))


def in_letters(key: str) -> str:
    return key.translate({ord(cell): letter for letter, cell in _LETTERS.items()})


class Keys:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def new(self, label: str) -> str:
        """Letters of the label where it has them, such as "st" for Stop, so that the key is easy to keep."""
        initials = [word[0] for word in label.lower().split() if word[0] in _LETTERS]
        letters = [letter for letter in label.lower() if letter in _LETTERS]
        own = product(letters[:1], [*initials[1:], *letters[1:], *_LETTERS])
        for first, second in chain(own, product(_LETTERS, repeat=2)):
            key = _LETTERS[first] + _LETTERS[second]
            # From k on, letters have a dot 3 or 6, without which a finger cannot tell a cell's height.
            if max(first, second) >= "k" and key not in self._taken:
                self._taken.add(key)
                return key
        raise LimitError("It has too many labels for two-cell keys. Export it as braille text instead.")
