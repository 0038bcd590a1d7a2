"""Windows' Thai voice, Pattara, which SAPI does not list. Runs in the speech process."""

import io
import wave
from array import array
from typing import Any

from diagator.speech.voices import NORMAL_RATE, Voice

_SLOWEST, _FASTEST = 0.5, 6.0  # OneCore's rates, as multiples of normal; prismatoid maps 0 to 1 onto them


class _Utf8(bytes):
    """prismatoid 0.18 checks its text as a str, then hands it to C, which takes only bytes."""

    def __contains__(self, text: Any) -> bool:
        return text in self.decode()

    def encode(self, _encoding: str) -> bytes:
        return self


class OneCoreEngine:
    def __init__(self) -> None:
        import prism

        self._context = prism.Context()
        self._backend = self._context.create(prism.BackendId.ONE_CORE)
        self._normal_rate: float = self._backend.rate

    def voices(self) -> list[Voice]:
        return [
            Voice("onecore", name, name, "th")
            for number, name in enumerate(self._names())
            if self._backend.get_voice_language(number).startswith("th")
        ]

    def render(self, text: str, voice: str, rate: int) -> bytes:
        if self._backend.voice != (number := self._names().index(voice)):
            self._backend.voice = number
        times, normal = max(rate / NORMAL_RATE, _SLOWEST), self._normal_rate
        if times < 1:
            self._backend.rate = normal * (times - _SLOWEST) / (1 - _SLOWEST)
        else:
            self._backend.rate = normal + (1 - normal) * (times - 1) / (_FASTEST - 1)
        sound = io.BytesIO()

        def write(samples: list[float], channels: int, sample_rate: int) -> None:
            with wave.open(sound, "wb") as file:
                file.setparams((channels, 2, sample_rate, 0, "NONE", ""))
                file.writeframes(array("h", (round(max(-1, min(1, level)) * 32767) for level in samples)))

        self._backend.speak_to_memory(_Utf8(text.encode()), write)
        return sound.getvalue()

    def _names(self) -> list[str]:
        return [self._backend.get_voice_name(number) for number in range(self._backend.voices_count)]
