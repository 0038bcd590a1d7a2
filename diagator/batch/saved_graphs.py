"""What is known of a saved graph without holding it in memory."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from diagator.errors import DiagatorError
from diagator.files import state_folder, write_atomically
from diagator.importers.items import digest_of
from diagator.model.diagram import Diagram, Source
from diagator.model.graph_file import GraphFile
from diagator.model.lesson import Figure
from diagator.model.records import Record, read, written


@dataclass(frozen=True, slots=True)
class SavedGraph(Record):
    file: str  # its real path
    figure: Figure
    modified: int = 0  # nanoseconds
    size: int = 0
    is_foreign: bool = False
    # For one that does not say what it came from, as none did in version 1:
    thumbnail: str = ""
    statements: str = ""

    @property
    def path(self) -> Path:
        return Path(self.file)


def key_of(diagram: Diagram) -> str:
    if diagram.source and diagram.source.digest.isalnum():
        return diagram.source.digest
    return digest_of(diagram.picture) if diagram.picture else diagram.content_digest


def statements_of(diagram: Diagram) -> str:
    """A digest of its labels and what joins them, which two versions of an importer agree on."""
    label = {node.id: node.label for node in diagram.nodes}
    edges = sorted((label[e.source], label[e.target], e.label, e.arrow) for e in diagram.edges)
    return digest_of(json.dumps([sorted(label.values()), edges]))


def summary_of(path: Path, *, for_matching: bool) -> SavedGraph:
    """Without `for_matching` its picture is not decoded."""
    file = GraphFile(path)
    diagram, status = file.load(), path.stat()
    figure = Figure(key_of(diagram), diagram.source or Source(""), path.stem).read_as(diagram)
    graph = SavedGraph(os.path.realpath(path), figure, status.st_mtime_ns, status.st_size, file.is_foreign)
    if diagram.source or not for_matching:
        return graph
    if not diagram.picture:
        return replace(graph, statements=statements_of(diagram))
    from diagator.batch.likeness import thumbnail_of_picture  # slow to import

    return replace(graph, thumbnail=thumbnail_of_picture(diagram.picture))


def graphs_in(folder: Path) -> list[SavedGraph]:
    """Our own, directly in it. A file that cannot be opened is no figure's graph."""
    return _summaries(sorted(folder.glob("*.json")), {})


def own_graph_at(path: Path) -> SavedGraph | None:
    return next(iter(_summaries([path], {})), None)


def graphs_beside(sources: Iterable[Path]) -> list[SavedGraph]:
    """Those that are named after one of the sources, and say what they came from."""
    stems = defaultdict(set)
    for source in sources:
        stems[source.parent].add(source.stem)
    paths = [
        path
        for folder, names in stems.items()
        for path in sorted(folder.glob("*.json"))
        if any(path.stem[:length] in names for length in range(1, len(path.stem) + 1))
    ]
    return [graph for graph in _summaries(paths, {}, for_matching=False) if graph.figure.source.digest]


def graphs_at(paths: list[Path]) -> list[SavedGraph]:
    """There may be thousands, so what was learnt of them is kept between runs."""
    cache, known = state_folder() / "graphs.json", {}
    with suppress(OSError, ValueError, TypeError, DiagatorError):
        known = {g.file: g for g in (read(SavedGraph, data, "") for data in json.loads(cache.read_bytes()))}
    graphs = _summaries(paths, known)
    if graphs != list(known.values()):
        with suppress(OSError, DiagatorError):
            cache.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(cache, json.dumps(written(graphs)).encode())
    return graphs


def _summaries(
    paths: list[Path], known: dict[str, SavedGraph], for_matching: bool = True
) -> list[SavedGraph]:
    graphs = {}
    for path in filter(os.path.isfile, paths):
        with suppress(OSError, DiagatorError):
            graph, status = known.get(os.path.realpath(path)), path.stat()
            if graph is None or (graph.modified, graph.size) != (status.st_mtime_ns, status.st_size):
                graph = summary_of(path, for_matching=for_matching)
            graphs[graph.file] = graph
    return [graph for graph in graphs.values() if not graph.is_foreign]
