"""Reads many lines with one run of Tesseract."""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytesseract
from numpy.typing import NDArray
from PIL import Image

from diagator.errors import DiagatorError, MissingPartError
from diagator.processes import run_program
from diagator.recognition.text.strips import Line, cut_bare_strip

HEIGHT = 40
PATIENCE_SECONDS = 30.0
SECONDS_FOR_A_LINE = 0.2
OPTIONS = "--psm 7 --dpi 150 -c tessedit_do_invert=0"
LANGUAGES = {"eng": "English", "tha": "Thai"}


@cache
def check_tesseract() -> None:
    # pytesseract's own listing has no time-out, and would flash a console on Windows.
    command = [pytesseract.pytesseract.tesseract_cmd, "--list-langs"]
    try:
        installed = (
            run_program("Tesseract", command, seconds=PATIENCE_SECONDS).decode(errors="replace").split()
        )
    except MissingPartError:
        raise MissingPartError(
            "Tesseract is not installed. Start Diagator with its run script, which installs it."
        ) from None
    for code, language in LANGUAGES.items():
        if code not in installed:
            raise MissingPartError(
                "Tesseract has no {language}. Start Diagator with its run script, which installs it.",
                language=language,
            )


def read_lines(lines: list[tuple[NDArray[np.uint8], Line]], language: str) -> list[str]:
    """Each line comes with the grey picture that it lies in."""
    if not lines:
        return []
    os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads only slow it on strips this small
    strips = (np.pad(cut_bare_strip(grey, line, HEIGHT), 6) for grey, line in lines)
    first, *rest = (Image.fromarray((255 - 255 * strip).astype(np.uint8)) for strip in strips)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(_in_plain_letters(folder), "lines.tif")
        first.save(path, save_all=True, append_images=rest)
        try:
            timeout = PATIENCE_SECONDS + SECONDS_FOR_A_LINE * len(lines)
            # image_to_string would turn the short path back into the long one.
            pytesseract.pytesseract.run_tesseract(
                str(path), str(path), "txt", language, OPTIONS, timeout=timeout
            )
        except pytesseract.TesseractError as error:
            if error.status < 0 or not error.message:
                raise DiagatorError("{program} crashed.", program="Tesseract") from error
            raise DiagatorError(
                "{program} failed: {cause}", program="Tesseract", cause=error.message
            ) from error
        except RuntimeError as error:
            raise DiagatorError(
                "{program} gave no answer in {n} seconds.", program="Tesseract", n=f"{timeout:g}"
            ) from error
        pages = Path(f"{path}.txt").read_text(encoding="utf-8").split("\f") + [""] * len(lines)
    return [" ".join(page.split()) for page in pages[: len(lines)]]


def _in_plain_letters(folder: str) -> str:
    """On Windows, Tesseract opens no path with letters outside the code page, such as a Thai user's name."""
    if sys.platform == "win32":
        import ctypes

        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(folder, short, len(short))
        folder = short.value or folder
    return folder
