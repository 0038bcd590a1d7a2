"""What a CTC reader says of a strip: a chance for each letter in each frame."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

BLANK = 0
FAINTEST = 0.002
SURELY_BLANK = 0.9995
HOPELESS = 0.2  # of the chance that the weakest of a full set of beams will have


@dataclass(frozen=True)
class Frames:
    chances: NDArray[np.float32]  # frames by letters, the blank first
    letters: Sequence[str]  # the blank first
    numbers: dict[str, int]
    _searched: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def best(self) -> str:
        winners = self.chances.argmax(axis=1)
        fresh = winners[(winners != BLANK) & (np.diff(winners, prepend=BLANK) != 0)]
        return " ".join("".join(self.letters[number] for number in fresh).split())

    @cached_property
    def best_fit(self) -> float:
        return float(self.log_chances([self.best])[0])

    def likeliest(self, count: int) -> list[str]:
        if count not in self._searched:
            self._searched[count] = self._search(count)
        return self._searched[count]

    def _search(self, count: int) -> list[str]:
        """A beam search over the frames in which a letter is in question."""
        beams = {("", BLANK): 1.0}  # by the text so far and the last frame's letter
        for options in self._options:
            grown: dict[tuple[str, int], float] = defaultdict(float)
            least = HOPELESS * min(beams.values()) * options[0][1] if len(beams) == 2 * count else 0
            for (text, last), chance in beams.items():
                for number, share in options:
                    if chance * share < least:
                        break
                    grown[text if number == last else text + self.letters[number], number] += chance * share
            beams = (
                grown
                if len(grown) <= 2 * count
                else dict(sorted(grown.items(), key=itemgetter(1))[-2 * count :])
            )
        texts = (text for text, _ in sorted(beams, key=beams.__getitem__, reverse=True))
        return list(dict.fromkeys(" ".join(text.split()) for text in texts))[:count]

    def log_chances(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Of each text, summed over every way to spread it across the frames.

        A letter that this reader does not know fits wherever it sees any letter.
        """
        unknown, rows = len(self.letters), np.arange(len(texts))
        ends = np.array([2 * len(text) for text in texts])
        states = np.zeros((len(texts), ends.max() + 1), np.intp)
        for row, text in zip(states, texts, strict=True):
            row[1 : 2 * len(text) : 2] = [self.numbers.get(letter, unknown) for letter in text]
        may_skip = np.zeros(states.shape)
        may_skip[:, 2:] = states[:, 2:] != states[:, :-2]
        spaces = self._telling[:, [self.numbers[" "]]]
        emitted = self._with_any_letter[:, states]
        emitted[:, :, 0] += spaces  # a space at either end is no difference
        emitted[:, rows, ends] += spaces * (ends > 0)
        padded = np.zeros((len(texts), states.shape[1] + 2))
        reached, one_before, two_before = padded[:, 2:], padded[:, 1:-1], padded[:, :-2]
        reached[:, 0] = 1
        for frame in emitted:
            np.multiply(reached + one_before + two_before * may_skip, frame, reached)
        return np.asarray(np.log(reached[rows, ends] + reached[rows, ends - 1] * (ends > 0) + 1e-300))

    @cached_property
    def _options(self) -> list[list[tuple[int, float]]]:
        """The letters that each frame may hold, with their chances, the likeliest first."""
        options: list[list[tuple[int, float]]] = [[] for _ in self._telling]
        frames, numbers = np.nonzero(self._telling > FAINTEST)
        shares = self._telling[frames, numbers].tolist()
        for frame, number, share in zip(frames.tolist(), numbers.tolist(), shares, strict=True):
            options[frame].append((number, share))
        return [sorted(some, key=itemgetter(1), reverse=True) or [(BLANK, 1.0)] for some in options]

    @cached_property
    def _with_any_letter(self) -> NDArray[np.float64]:
        """A last column holds the chance that a frame has a letter at all."""
        unlettered = self._telling[:, [BLANK, self.numbers[" "]]].sum(axis=1, keepdims=True)
        return np.hstack([self._telling, 1 - unlettered], dtype=float).clip(1e-7)

    @cached_property
    def _telling(self) -> NDArray[np.float32]:
        """Without the middle of each stretch of blanks, which only costs time."""
        empty = np.pad(self.chances[:, BLANK] > SURELY_BLANK, 1)
        return self.chances[~(empty[:-2] & empty[1:-1] & empty[2:])]
