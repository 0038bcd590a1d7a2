"""For `diagator doctor`. Each check raises MissingPartError with the cure, or says what it found."""

import sys
from contextlib import closing
from functools import cache

from diagator.errors import MissingPartError
from diagator.speech.player import open_device
from diagator.speech.renderer import Renderer
from diagator.speech.voices import NO_THAI_VOICE, NO_VOICE, Voice, choose_voice, piper_folder


@cache
def _voices() -> list[Voice]:
    with closing(Renderer()) as renderer:
        return renderer.voices()


def check_voice() -> str:
    if voice := choose_voice(_voices(), "en", None):
        return voice.name
    raise MissingPartError(NO_VOICE)


def check_thai_voice() -> str:
    if voice := choose_voice(_voices(), "th", None):
        return voice.name
    if sys.platform in ("win32", "darwin"):
        raise MissingPartError(NO_THAI_VOICE)
    raise MissingPartError(
        f'There is no Thai voice. Install "piper-tts[th]" into {sys.prefix}, and put a Thai Piper voice '
        f"(its .onnx and .onnx.json files) in {piper_folder()}."
    )


def check_sound() -> str:
    if device := open_device():
        with closing(device):
            return str(device.backend)
    raise MissingPartError("No sound device was found. Connect speakers or headphones.")
