"""Cuts a sentence at its pauses and changes of script. Short pieces render quickly and recur often."""

import re
import textwrap
from typing import NamedTuple

from diagator.scripts import script_runs

THAI_ON_SCREEN = "Thai text on screen"

_LONGEST_PIECE = 100
_PAUSE_SECONDS = {".": 0.22, "?": 0.22, "!": 0.22, ";": 0.18, ":": 0.14, ",": 0.1}
_WORD_GAP_SECONDS = 0.04
# SAPI reads text that starts with < as XML; macOS and eSpeak take commands in [[ ]] and control codes.
_COMMANDS = re.compile(r"[\x00-\x1f<]|\[(?=\[)")
_THAI_DIGITS = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")


class Piece(NamedTuple):
    text: str
    language: str
    pause: float  # seconds after it, at the normal rate


def pieces_of(sentence: str, language: str, has_thai_voice: bool) -> list[Piece]:
    sentence = _COMMANDS.sub(" ", sentence).translate(_THAI_DIGITS)
    pieces: list[Piece] = []
    for clause in re.split(r"(?<=[.?!;:,])\s+", sentence.strip()):
        for script, run in script_runs(clause, language if has_thai_voice else "en"):
            pause = _PAUSE_SECONDS.get(run[-1], _WORD_GAP_SECONDS)
            if script == "th" and not has_thai_voice:
                numbers = re.findall(r"\d+(?:\.\d+)?", run)
                pieces.append(Piece(" ".join([THAI_ON_SCREEN, *numbers]), "en", pause))
            elif lines := textwrap.wrap(run, _LONGEST_PIECE, break_long_words=False):
                pieces += [Piece(line, script, _WORD_GAP_SECONDS) for line in lines[:-1]]
                pieces.append(Piece(lines[-1], script, pause))
    # Piper fails on text with nothing to pronounce.
    return [piece for piece in pieces if any(map(str.isalnum, piece.text))]
