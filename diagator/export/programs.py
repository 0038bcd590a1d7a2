"""Runs the two outside programs that some hand-outs need."""

import shutil
import subprocess
import sys

from diagator.errors import DiagatorError, MissingPartError
from diagator.processes import NO_CONSOLE

_SECONDS = 60
_PARTS = {
    "lou_translate": {
        "name": "liblouis",
        "linux": "sudo apt install liblouis-bin liblouis-data",
        "darwin": "brew install liblouis",
        "win32": "unpack it from https://liblouis.io/downloads and add its bin folder to PATH",
    },
    "dot": {
        "name": "Graphviz",
        "linux": "sudo apt install graphviz",
        "darwin": "brew install graphviz",
        "win32": "winget install Graphviz.Graphviz",
    },
}


def find(program: str) -> str:
    path = shutil.which(program)
    if not path:
        part = _PARTS[program]
        cure = part.get(sys.platform, part["linux"])
        raise MissingPartError(f"{part['name']} is not installed. To install it: {cure}")
    return path


def output_of(program: str, *arguments: str, given: str) -> str:
    """Empty if the program fails."""
    try:
        done = subprocess.run(
            [find(program), *arguments],
            input=given.encode(),
            capture_output=True,
            timeout=_SECONDS,
            creationflags=NO_CONSOLE,
        )
    except subprocess.TimeoutExpired as error:
        raise DiagatorError(f"{_PARTS[program]['name']} gave no answer in {_SECONDS} seconds.") from error
    return done.stdout.decode() if done.returncode == 0 else ""
