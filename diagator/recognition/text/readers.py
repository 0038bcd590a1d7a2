"""The two readers that are networks: our own, for English and Thai, and RapidOCR's, which has no Thai."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from diagator.errors import MissingPartError
from diagator.recognition.runtime import MODELS, session
from diagator.recognition.text.alphabet import ALPHABET, as_letters, levelled
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.strips import Line, cut_bare_strip, cut_strip

OWN_HEIGHT = 32
RAPID_HEIGHT = 48
_FOREIGN = re.compile("[\u2460-\u24ff\u2e80-\U0010ffff]")  # it sees ringed digits and Chinese in icons
_OWN_LETTERS = ["", *ALPHABET]
_OWN_NUMBERS = {letter: number for number, letter in enumerate(_OWN_LETTERS)}


def own_frames(grey: NDArray[np.uint8], line: Line) -> Frames:
    strip = np.pad(cut_strip(grey, line, OWN_HEIGHT), ((0, 0), (0, 12)))
    scores = session(MODELS / "reader.onnx").run(None, {"picture": strip[None, None]})[0]
    return Frames(np.exp(scores[0]), _OWN_LETTERS, _OWN_NUMBERS)


def rapid_frames(grey: NDArray[np.uint8], line: Line) -> Frames:
    """In our reader's letters, with nothing raised or lowered."""
    # Its strips are tighter than ours, since it need not hold Thai's marks.
    strip = cut_bare_strip(grey, line, RAPID_HEIGHT + 8)[5:-3]
    page = np.pad(1 - 2 * strip, ((0, 0), (0, 16)))
    chances = session(_rapid_model()).run(None, {"x": np.repeat(page[None, None], 3, axis=1)})[0]
    letters, numbers, targets = _rapid_letters()
    frames, columns = np.divmod(np.flatnonzero(chances > 1e-7), chances.shape[2])
    merged = np.zeros((chances.shape[1], len(letters) + 1), np.float32)
    np.add.at(merged, (frames, targets[columns]), chances[0, frames, columns])
    merged[:, numbers["_"]] += merged[:, numbers[" "]] / 3  # it misses one that an underline touches
    merged[:, numbers[" "]] += merged[:, numbers["-"]] / 50  # it takes a line beside the text for a dash
    return Frames(merged[:, :-1], letters, numbers)


@cache
def _rapid_model() -> Path:
    """The file in RapidOCR's wheel. Its own loader would import much, and might go to the network."""
    package = find_spec("rapidocr")
    if not (package and package.origin):
        raise MissingPartError("The rapidocr package is not installed. Install Diagator again.")
    return Path(package.origin).with_name("models") / "PP-OCRv6_rec_small.onnx"


@cache
def _rapid_letters() -> tuple[list[str], dict[str, int], NDArray[np.intp]]:
    """Its letters as ours, their numbers, and the number of each of its outputs: -1 for a foreign one."""
    characters = session(_rapid_model()).get_modelmeta().custom_metadata_map["character"].splitlines()
    outputs = ["", *(None if _FOREIGN.match(it) else levelled(as_letters(it)) for it in characters), " "]
    letters = list(dict.fromkeys(letter for letter in outputs if letter is not None))
    numbers = {letter: number for number, letter in enumerate(letters)}
    return letters, numbers, np.array([-1 if letter is None else numbers[letter] for letter in outputs])
