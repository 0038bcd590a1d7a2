"""eSpeak NG as a program, which the Windows download carries as a last resort. Runs in the speech process."""

import shutil
from pathlib import Path

from diagator.processes import run_program
from diagator.speech.voices import Voice


class EspeakEngine:
    def __init__(self) -> None:
        self._program = shutil.which("espeak-ng") or ""

    def voices(self) -> list[Voice]:
        """Only English, since its Thai has no tones."""
        return [Voice("espeak", "en", "eSpeak NG", "en")] if self._program else []

    def render(self, text: str, voice: str, rate: int) -> bytes:
        options = f"--path={Path(self._program).parent}", "-v", voice, "-s", str(rate), "-b", "1"
        # With --stdin it drops the last byte, so that is a line end.
        command = [self._program, *options, "--stdin", "--stdout"]
        return run_program("eSpeak NG", command, given=f"{text}\n".encode())
