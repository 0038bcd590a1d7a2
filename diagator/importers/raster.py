"""A picture file: one figure, or one for each page of a scanner's TIFF."""

from functools import cache
from pathlib import Path

from diagator.files import read_whole
from diagator.importers.items import Item, ReadingOptions, digest_of
from diagator.importers.pictures import page_in, pages_in
from diagator.model.diagram import Diagram, Source

_TIFF = (b"II*\0", b"MM\0*")


def items_in(path: Path) -> list[Item]:
    data = read_whole(path)
    if not data.startswith(_TIFF):
        return [Item(path, "picture", Source(digest_of(data), path.name), locator=0)]
    digests = [digest_of(pixels.tobytes()) for pixels in pages_in(data)]
    return [
        Item(path, "picture", Source(digest, path.name, page + 1 if len(digests) > 1 else None), locator=page)
        for page, digest in enumerate(digests)
    ]


def read_item(item: Item, options: ReadingOptions) -> Diagram:
    return read_picture(read_whole(item.path), options, item.locator)


def read_picture(data: bytes, options: ReadingOptions, page: int = 0) -> Diagram:
    pixels = page_in(data, page)
    seen = cache(lambda: options.recognized(pixels))
    if b"mxfile\0" not in data and b"mxGraphModel\0" not in data:
        return seen()
    from diagator.importers.drawio import page_shown  # slow to import

    return page_shown(data, pixels, seen) or seen()
