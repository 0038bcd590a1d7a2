"""Piper voices that the user has added. Piper is an optional extra. Runs in the speech process."""

import io
import wave
from importlib.util import find_spec
from typing import Any

from diagator.speech.voices import NORMAL_RATE, Voice, piper_folder


class PiperEngine:
    def __init__(self) -> None:
        self._loaded: dict[str, Any] = {}

    def voices(self) -> list[Voice]:
        """Piper names a voice by its language, as in th_TH-tsync2-medium.onnx."""
        models = sorted(piper_folder().glob("*.onnx")) if find_spec("piper") else []
        return [
            Voice("piper", model.name, f"Piper {model.stem}", model.name[:2])
            for model in models
            if model.name[:3] in ("en_", "th_") and model.with_suffix(".onnx.json").exists()
        ]

    def render(self, text: str, voice: str, rate: int) -> bytes:
        from piper import PiperVoice, SynthesisConfig

        if voice not in self._loaded:
            self._loaded[voice] = PiperVoice.load(piper_folder() / voice)
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            self._loaded[voice].synthesize_wav(text, file, SynthesisConfig(length_scale=NORMAL_RATE / rate))
        return sound.getvalue()
