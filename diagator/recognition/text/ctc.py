"""What a CTC reader says of a strip: a chance for each character in each frame."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

BLANK = 0
FAINTEST = 0.004
UNKNOWN_LETTER = -7.0  # the log chance given to a character that the reader does not know


@dataclass(frozen=True)
class Frames:
    chances: NDArray[np.float32]  # frames by characters, the blank first
    letters: Sequence[str]  # the blank first
    numbers: dict[str, int]

    @cached_property
    def best(self) -> str:
        winners = self.chances.argmax(axis=1)
        fresh = winners[(winners != BLANK) & (np.diff(winners, prepend=BLANK) != 0)]
        return " ".join("".join(self.letters[number] for number in fresh).split())

    def likeliest(self, count: int) -> list[str]:
        """By a beam search over the frames in which a letter is in question."""
        beams = {("", BLANK): 1.0}  # by the text so far and the last frame's character
        for frame in self.chances:
            options = [(int(number), float(frame[number])) for number in np.flatnonzero(frame > FAINTEST)]
            grown: dict[tuple[str, int], float] = defaultdict(float)
            for (text, last), chance in beams.items():
                for number, share in options or [(BLANK, 1.0)]:
                    grown[text if number == last else text + self.letters[number], number] += chance * share
            beams = dict(sorted(grown.items(), key=lambda beam: -beam[1])[: 2 * count])
        return list(dict.fromkeys(" ".join(text.split()) for text, _ in beams))[:count]

    def log_chance(self, text: str) -> float:
        """Of the text, summed over every way to spread it across the frames."""
        known = [self.numbers[letter] for letter in text if letter in self.numbers]
        states = np.zeros(2 * len(known) + 1, np.intp)
        states[1::2] = known
        may_skip = states[2:] != states[:-2]
        emitted = self.chances[:, states].astype(np.float64) + 1e-7
        emitted[:, [0, -1]] += self.chances[:, [self.numbers[" "]]]  # a space at either end is no difference
        reached = np.zeros(len(states))
        reached[0] = 1
        for frame in emitted:
            onward = reached.copy()
            onward[1:] += reached[:-1]
            onward[2:] += reached[:-2] * may_skip
            reached = onward * frame
        return float(np.log(reached[-2:].sum() + 1e-300)) + UNKNOWN_LETTER * (len(text) - len(known))
