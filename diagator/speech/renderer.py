"""The parent's side of the speech process, with a watchdog. Calls block, so they belong on a thread."""

from contextlib import suppress
from typing import Any

from diagator.processes import Child
from diagator.speech.voices import Voice
from diagator.speech.worker import serve

_PATIENCE_SECONDS = 5
_LOADING_PATIENCE_SECONDS = 60  # for an engine to start, or a voice to load


class Renderer:
    def __init__(self) -> None:
        self.child = Child(serve)
        self._voices: list[Voice] | None = None
        self._loaded: set[Voice] = set()
        self._closed = False

    def voices(self) -> list[Voice]:
        """Empty where no engine works."""
        return self._ask(None) or []

    def render(self, text: str, voice: Voice, rate: int) -> bytes | None:
        """A WAV or AIFF file, or None where the voice fails."""
        sound: bytes | None = self._ask((text, voice, rate))
        return sound

    def close(self) -> None:
        self._closed = True
        self.child.kill()

    def _ask(self, request: tuple[str, Voice, int] | None) -> Any:
        for _ in range(2):
            with suppress(EOFError, OSError):
                if self._voices is None:
                    self._voices = self._receive(_LOADING_PATIENCE_SECONDS)
                if request is None:
                    return self._voices
                self.child.send(request)
                sound = self._receive(
                    _PATIENCE_SECONDS if request[1] in self._loaded else _LOADING_PATIENCE_SECONDS
                )
                self._loaded.add(request[1])
                return sound
            self.child.kill()
            if self._closed:
                break
            self.child, self._voices, self._loaded = Child(serve), None, set()
        return None

    def _receive(self, seconds: float) -> Any:
        if not self.child.pipe.poll(seconds):
            raise TimeoutError
        return self.child.pipe.recv()
