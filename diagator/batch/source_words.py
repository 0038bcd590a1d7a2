"""A figure stays the same when its document renumbers its caption, so these words follow the source."""

from dataclasses import replace
from pathlib import Path

from diagator.importers.items import Item, digest_of
from diagator.model.checking import unchecked
from diagator.model.diagram import Diagram, Source

_DIGEST_LENGTH = 8


def source_of(item: Item) -> Source:
    digests = tuple(map(_digest, (item.title, item.caption, item.alt_text)))
    return replace(item.source, word_digests=digests if any(digests) else ())


def with_words_of(item: Item, diagram: Diagram) -> Diagram:
    """The item's title, caption and alt text, each unless the teacher has changed it."""
    if diagram.source is None:
        return diagram
    title, caption, alt_text, *_ = *diagram.source.word_digests, "", "", ""
    had_no_title = not title and diagram.title == Path(diagram.source.name).stem

    def present(own: str, digest: str, now: str) -> str:
        return now if _digest(own) == digest else own

    changed = replace(
        diagram,
        title=(item.title if had_no_title else present(diagram.title, title, item.title)) or item.path.stem,
        caption=present(diagram.caption, caption, item.caption),
        alt_text=present(diagram.alt_text, alt_text, item.alt_text),
    )
    return changed if changed.checked else unchecked(changed)


def _digest(words: str) -> str:
    return words and digest_of(words)[:_DIGEST_LENGTH]
