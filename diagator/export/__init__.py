"""Hand-outs. Each format is a module with render(subjects, options) -> bytes."""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path

from diagator.errors import DiagatorError, naming
from diagator.export.options import PAPERS, ExportOptions
from diagator.export.signature import check_replaceable, is_handout
from diagator.files import write_atomically
from diagator.model.diagram import Diagram
from diagator.model.validity import check
from diagator.phrases import phrase

__all__ = ["FORMATS", "PAPERS", "SINGLE_FORMATS", "check_replaceable", "export", "format_of", "is_handout"]

_MODULES_AND_NAMES = {
    ".html": ("html", phrase("Web page")),
    ".txt": ("text", phrase("Plain text")),
    ".brf": ("brf", phrase("Braille")),
    ".pdf": ("tactile", phrase("Tactile PDF")),
    ".png": ("png", phrase("Picture (PNG)")),
    ".svg": ("svg", phrase("Drawing (SVG)")),
    ".mmd": ("mermaid", "Mermaid"),
    ".dot": ("dot", "Graphviz DOT"),
}
FORMATS = {suffix: name for suffix, (_, name) in _MODULES_AND_NAMES.items()}
SINGLE_FORMATS = frozenset({".png", ".svg", ".mmd"})  # these hold one diagram


def format_of(path: str | PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    with naming(path):
        if suffix not in FORMATS:
            raise DiagatorError("The name must end in one of {suffixes}.", suffixes=" ".join(FORMATS))
    return suffix


def export(
    diagrams: Diagram | Sequence[Diagram],
    path: str | PathLike[str],
    language: str = "en",
    *,
    title: str = "",
    paper: str = ExportOptions.paper,
    grade: int = ExportOptions.grade,
    cells: int = ExportOptions.cells,
    lines: int = ExportOptions.lines,
    pictures: bool = ExportOptions.pictures,
    print_copy: bool = ExportOptions.print_copy,
) -> None:
    """Writes one hand-out, whole or not at all, in the format that the path's suffix names.

    Only an earlier hand-out is ever replaced.
    """
    from diagator.export.subject import Subject, printable  # networkx is slow to import

    diagrams = [diagrams] if isinstance(diagrams, Diagram) else diagrams
    with naming(path):
        suffix = format_of(path)
        module = import_module(f"{__name__}.{_MODULES_AND_NAMES[suffix][0]}")
        options = ExportOptions(printable(title), paper, grade, cells, lines, pictures, print_copy)
        check_replaceable(path)
        if not diagrams:
            raise DiagatorError("There is no diagram to export.")
        if suffix in SINGLE_FORMATS and len(diagrams) > 1:
            raise DiagatorError(
                "A {suffix} file holds one diagram, not {n}. Export each by itself.",
                suffix=suffix,
                n=len(diagrams),
            )
        for diagram in diagrams:
            check(diagram)
        write_atomically(path, module.render([Subject(diagram, language) for diagram in diagrams], options))
