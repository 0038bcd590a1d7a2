"""Pairs figures with the graphs that were saved of them, one to one."""

import os
import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from diagator.batch.entries import Entry
from diagator.batch.saved_graphs import SavedGraph, statements_of
from diagator.errors import DiagatorError
from diagator.importers.items import Item
from diagator.importers.opening import read_item
from diagator.model import storage

if TYPE_CHECKING:
    from diagator.batch.recropping import Sighting

_NAME_OF_PDF_GRAPH = re.compile(r"(?P<file>.*)-p(?P<page>\d+)(-\d+)*")  # as version 0.1 named them
_MOST_PAGES_TRIED = 3


class Matching:
    def __init__(self, entries: list[Entry]) -> None:
        self.waiting = dict.fromkeys(entries)  # those that have no graph yet, in order
        self.claimed: set[str] = set()  # real paths
        self.new_keys: dict[str, str] = {}  # of the figures whose digests have changed, by their old ones

    def by_content(self, graphs: list[SavedGraph]) -> None:
        """Of two graphs of one figure, the one in its place wins, then a checked one, then the newer."""
        graphs = _best_first(graphs)
        self._by(
            graphs,
            lambda graph: (graph.figure.key, graph.figure.source.name, graph.figure.source.page),
            lambda entry: (entry.digest, entry.figure.source.name, entry.figure.source.page),
        )
        self._by(graphs, lambda graph: graph.figure.key, lambda entry: entry.digest)

    def by_likeness(self, graphs: list[SavedGraph]) -> None:
        """For graphs of version 1, and for a figure whose digest has changed though it looks the same."""
        self._by_fingerprint(graphs)
        self._by_pixels([graph for graph in self._free(graphs) if graph.thumbnail])
        if drawn := [graph for graph in self._free(graphs) if graph.statements]:
            self._by(drawn, lambda graph: graph.statements, lambda entry: _statements(entry.item))
        self._by_same_picture(graphs)

    def by_place_on_page(self, graphs: list[SavedGraph]) -> None:
        """For a graph of version 1 whose picture was cut from its PDF otherwise than the figure is now."""
        pages: dict[Path, dict[int, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for entry in self.waiting:
            if entry.item and entry.item.format == "pdf":
                pages[entry.origin][entry.figure.source.page or 0].append(entry)
        sighted: dict[Entry, dict[SavedGraph, Sighting]] = defaultdict(dict)
        for graph in _best_first(self._free(graphs)) if pages else ():
            with suppress(DiagatorError):
                if found := _figure_showing(graph, pages):
                    entry, sighting = found
                    others = sighted[entry].items()
                    if all(g.path.parent == graph.path.parent and s.is_beside(sighting) for g, s in others):
                        sighted[entry][graph] = sighting
        for entry, sightings in sighted.items():
            with suppress(DiagatorError):
                self._take_parts(entry, sightings)

    def _take_parts(self, entry: Entry, sightings: dict[SavedGraph, "Sighting"]) -> None:
        from diagator.batch.recropping import graph_for  # slow to import

        first = next(iter(sightings))
        if entry.item and (diagram := graph_for(entry.item, list(sightings.values()))):
            self._pair(entry, first)
            self.claimed.update(graph.file for graph in sightings)
            if diagram is not sightings[first].diagram:
                entry.load()  # so that it can be saved in place
                entry.hold(diagram)

    def by_name(self, graphs: list[SavedGraph], unchanged: set[str]) -> None:
        """As version 0.1's queue did, but only where the source is as it was.

        A page with several figures is left out, since it may be cut up otherwise now.
        """
        named = {graph.path.stem: graph for graph in self._free(graphs) if not graph.figure.source.digest}
        names = {entry.name for entry in self.waiting} | {graph.path.stem for graph in graphs}
        for entry in list(self.waiting):
            if (graph := named.get(entry.name)) and f"{entry.name}-2" not in names:
                status = entry.origin.stat()
                is_older = graph.statements and max(status.st_mtime_ns, status.st_ctime_ns) <= graph.modified
                if is_older or os.path.abspath(entry.origin) in unchanged:
                    self._pair(entry, graph)

    def _by(
        self,
        graphs: list[SavedGraph],
        of_graph: Callable[[SavedGraph], Hashable],
        of_entry: Callable[[Entry], Hashable],
    ) -> None:
        offers: dict[Hashable, deque[SavedGraph]] = defaultdict(deque)
        for graph in self._free(graphs):
            offers[of_graph(graph)].append(graph)
        for entry in list(self.waiting):
            if offer := offers.get(of_entry(entry)):
                self._pair(entry, offer.popleft())

    def _by_pixels(self, graphs: list[SavedGraph]) -> None:
        if not (graphs and self.waiting):
            return
        from diagator.batch import likeness  # slow to import

        graphs = _best_first(graphs)
        thumbnails = likeness.Thumbnails([graph.thumbnail for graph in graphs])
        for entry in list(self.waiting):
            free = [graph.file not in self.claimed for graph in graphs]
            if any(free) and entry.item and (pixels := likeness.pixels_of(entry.item)) is not None:
                for graph in (graphs[number] for number in thumbnails.nearest(pixels, free)):
                    with suppress(DiagatorError):
                        if likeness.shows(_picture_of(graph), entry.item, pixels):
                            self._pair(entry, graph)
                            break

    def _by_fingerprint(self, graphs: list[SavedGraph]) -> None:
        alike = defaultdict(list)
        for graph in _best_first(self._free(graphs)):
            if saved := graph.figure.source.fingerprint:
                alike[saved.parts].append((graph, saved))
        for entry in list(self.waiting):
            if present := entry.figure.source.fingerprint:
                for graph, saved in alike[present.parts]:
                    if graph.file not in self.claimed and saved.matches(present):
                        self._pair(entry, graph)
                        break

    def _by_same_picture(self, graphs: list[SavedGraph]) -> None:
        """A picture's digest is of its file, which changes when a program saves it again."""
        oldest_first = sorted(self._free(graphs), key=lambda graph: graph.modified)
        namesakes = {(g.figure.source.name, g.figure.source.page): g for g in oldest_first}
        for entry in list(self.waiting):
            graph = namesakes.get((entry.figure.source.name, entry.figure.source.page))
            if graph and graph.file not in self.claimed and entry.item and entry.item.format == "picture":
                from diagator.batch import likeness  # slow to import

                with suppress(DiagatorError):
                    pixels = likeness.pixels_of(entry.item)
                    if pixels is not None and likeness.is_same_picture(_picture_of(graph), pixels):
                        self._pair(entry, graph)

    def _free(self, graphs: list[SavedGraph]) -> list[SavedGraph]:
        return list({graph.file: graph for graph in graphs if graph.file not in self.claimed}.values())

    def _pair(self, entry: Entry, graph: SavedGraph) -> None:
        entry.take_graph(graph.path, graph.figure)
        del self.waiting[entry]
        if graph.figure.source.digest and graph.figure.key != entry.digest:
            self.new_keys[graph.figure.key] = entry.digest
        self.claimed.add(graph.file)


def _figure_showing(
    graph: SavedGraph, pages: dict[Path, dict[int, list[Entry]]]
) -> tuple[Entry, "Sighting"] | None:
    """The one that has most of its nodes, on the pages nearest to that in its name."""
    if not (graph.thumbnail and (name := _NAME_OF_PDF_GRAPH.fullmatch(graph.path.stem))):
        return None
    near = [
        (abs(page - int(name["page"])), {entry: entry.item for entry in entries if entry.item})
        for path, own in pages.items()
        if path.stem in name["file"]
        for page, entries in own.items()
    ]
    for _, items in sorted(near, key=lambda pair: pair[0])[:_MOST_PAGES_TRIED]:
        from diagator.batch.recropping import sighting_of  # slow to import

        diagram = storage.load(graph.path)
        if sighting := next(filter(None, (sighting_of(diagram, item) for item in items.values())), None):
            nodes = {entry: sighting.nodes_in(item) for entry, item in items.items()}
            entry = max(nodes, key=nodes.__getitem__)
            return (entry, sighting) if 2 * nodes[entry] >= len(diagram.nodes) else None
    return None


def _best_first(graphs: list[SavedGraph]) -> list[SavedGraph]:
    return sorted(graphs, key=lambda graph: (not graph.figure.checked, -graph.modified))


def _picture_of(graph: SavedGraph) -> bytes:
    return storage.load(graph.path).picture or b""


def _statements(item: Item | None) -> str | None:
    with suppress(DiagatorError):
        if item and item.format == "drawio":  # which is read without recognition
            return statements_of(read_item(item))
    return None
