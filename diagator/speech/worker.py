"""The speech process: replies with its voices, then with a sound file for each request."""

import os
import sys
from collections.abc import Callable
from typing import Any, Protocol

from diagator import logs
from diagator.speech.espeak_engine import EspeakEngine
from diagator.speech.onecore_engine import OneCoreEngine
from diagator.speech.piper_engine import PiperEngine
from diagator.speech.sapi_engine import SapiEngine
from diagator.speech.system_engine import SystemEngine
from diagator.speech.voices import Voice


class Engine(Protocol):
    def voices(self) -> list[Voice]: ...

    def render(self, text: str, voice: str, rate: int) -> bytes: ...


def engines_by_voice(makers: list[Callable[[], Engine]]) -> dict[Voice, Engine]:
    engines: dict[Voice, Engine] = {}
    for make in makers:
        try:
            engine = make()
            engines |= dict.fromkeys(engine.voices(), engine)
        except Exception as error:  # each library has its own errors for not being installed
            logs.record(error)
    return engines


def serve(pipe: Any) -> None:
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115 - pyttsx3 prints each file's name
    if sys.platform == "win32":
        engines = engines_by_voice([SapiEngine, OneCoreEngine, PiperEngine, EspeakEngine])
    else:
        engines = engines_by_voice([SystemEngine, PiperEngine])
    pipe.send(list(engines))
    while True:
        text, voice, rate = pipe.recv()
        try:
            sound = engines[voice].render(text, voice.id, rate)
        except Exception as error:
            logs.record(error)
            sound = None
        pipe.send(sound)
