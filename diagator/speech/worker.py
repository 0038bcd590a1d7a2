"""The speech process: replies with its voices, then with a sound file for each request."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from diagator.speech.onecore_engine import OneCoreEngine
from diagator.speech.piper_engine import PiperEngine
from diagator.speech.system_engine import SystemEngine
from diagator.speech.voices import Voice


class Engine(Protocol):
    def voices(self) -> list[Voice]: ...

    def render(self, text: str, voice: str, rate: int) -> bytes: ...


def serve(pipe: Any) -> None:
    sys.stdout = open(os.devnull, "w")  # noqa: SIM115 - pyttsx3 prints the name of each file
    makers: list[Callable[[], Engine]] = [SystemEngine, PiperEngine]
    if sys.platform == "win32":
        makers.insert(1, OneCoreEngine)
    engines: dict[Voice, Engine] = {}
    for make in makers:
        with suppress(Exception):  # each library has its own errors for not being installed
            engine = make()
            engines |= dict.fromkeys(engine.voices(), engine)
    pipe.send(list(engines))
    while True:
        text, voice, rate = pipe.recv()
        try:
            sound = engines[voice].render(text, voice.id, rate)
        except Exception as error:
            print(f"{voice.name}: {error!r}", file=sys.stderr)
            sound = None
        pipe.send(sound)
