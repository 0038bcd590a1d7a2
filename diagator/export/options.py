"""The choices that a hand-out's maker has."""

from dataclasses import dataclass

from diagator.errors import DiagatorError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "11.5x11": (292.1, 279.4)}  # millimetres


@dataclass(frozen=True)
class ExportOptions:
    title: str = ""
    paper: str = "a4"
    grade: int = 1  # of English braille
    cells: int = 40
    lines: int = 25
    pictures: bool = True  # or the web page has our own drawings
    print_copy: bool = False  # of the tactile sheets, for a sighted reader

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise DiagatorError("The paper must be one of {papers}.", papers=" ".join(PAPERS))
        if self.grade not in (1, 2):
            raise DiagatorError("The braille grade must be 1 or 2.")
        if not (10 <= self.cells <= 200 and 3 <= self.lines <= 200):
            raise DiagatorError("A braille page must have 10 to 200 cells and 3 to 200 lines.")
