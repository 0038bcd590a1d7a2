"""Reads a draw.io file from its source, so nothing has to be recognised."""

from dataclasses import replace

from diagator.errors import BadFileError, NoDiagramError
from diagator.importers.drawio.cells import cells_of
from diagator.importers.drawio.graph import diagram_of
from diagator.importers.drawio.source import PNG_SIGNATURE, pages_of
from diagator.model.diagram import Diagram
from diagator.model.validity import check


def drawio_diagrams(data: bytes) -> list[Diagram]:
    """One diagram for each page that has nodes. Empty where the bytes carry no draw.io source."""
    if not data.startswith(PNG_SIGNATURE):
        return _diagrams(data)
    try:
        diagrams = _diagrams(data)
    except (BadFileError, NoDiagramError):
        return []  # the picture itself can still be recognised
    if not diagrams:
        return []
    from diagator.importers.drawio.fitting import with_picture  # slow to import

    return with_picture(diagrams, data)


def _diagrams(data: bytes) -> list[Diagram]:
    pages = pages_of(data)
    if not pages:
        return []
    from diagator.recognition.assembly.context import with_context

    diagrams = [replace(diagram_of(cells_of(page.model)), title=page.title) for page in pages]
    if not any(diagram.nodes for diagram in diagrams):
        raise NoDiagramError("The draw.io file has no shapes in it.")
    for diagram in diagrams:
        check(diagram)
    return [with_context(diagram) for diagram in diagrams if diagram.nodes]
