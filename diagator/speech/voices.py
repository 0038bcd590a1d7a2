"""Voices, and the cures for having none."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from diagator.phrases import phrase

NORMAL_RATE = 200  # words a minute

NO_VOICE = (
    phrase("No voice was found, so nothing can be spoken. Add one in the system's speech settings.")
    if sys.platform in ("win32", "darwin")
    else phrase("No speech engine was found, so nothing can be spoken. Install eSpeak NG.")
)
VOICE_FAILED = phrase("The voice stopped working. Press Space to try again, or choose another voice.")
NO_SOUND = phrase("No sound device was found. Connect speakers or headphones, then press Space.")
NO_THAI_VOICE = {
    "win32": phrase("There is no Thai voice. Add Thai under Settings, Time and language, Speech."),
    "darwin": phrase("There is no Thai voice. Add Kanya under Settings, Accessibility, Spoken Content."),
}.get(sys.platform, phrase("There is no Thai voice. Add a Piper voice: diagator doctor tells how."))


class Voice(NamedTuple):
    engine: str
    id: str
    name: str
    language: str  # "en" or "th"


def piper_folder() -> Path:
    return user_data_path("diagator", appauthor=False) / "voices"


def choose_voice(voices: Sequence[Voice], language: str, wanted: str | None) -> Voice | None:
    """The wanted voice while it is installed, else the first for the language."""
    fitting = [voice for voice in voices if voice.language == language]
    return next((voice for voice in fitting if voice.id == wanted), fitting[0] if fitting else None)


def with_fallbacks(voice: Voice, voices: Sequence[Voice]) -> list[Voice]:
    """The voice, then each other engine's first voice for its language."""
    by_engine = {voice.engine: voice}
    for other in voices:
        if other.language == voice.language:
            by_engine.setdefault(other.engine, other)
    return list(by_engine.values())
