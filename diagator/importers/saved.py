"""A saved graph, as a source of one figure."""

from pathlib import Path

from diagator.files import read_whole
from diagator.importers.items import Item, ReadingOptions, digest_of
from diagator.model import storage
from diagator.model.diagram import Diagram, Source


def items_in(path: Path) -> list[Item]:
    diagram = storage.load(path)
    source = diagram.source or Source(digest_of(diagram.picture or read_whole(path)), path.name)
    return [Item(path, "graph", source, diagram.title, diagram.caption, diagram.alt_text)]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    return storage.load(item.path)
