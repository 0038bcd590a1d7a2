"""Plain text: one thought a line, left unwrapped for the reader's own display."""

from collections.abc import Iterator, Sequence

from diagator.export.options import ExportOptions
from diagator.export.outline import LinkedText, Outline, plain
from diagator.export.signature import MADE_WITH
from diagator.export.subject import Subject

INDENT = "  "


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    text = "\n\n\n".join("\n".join(chapter) for chapter in chapters(subjects, options, read_aloud=True))
    text += f"\n\n{subjects[0].tr(MADE_WITH)}\n"
    # Notetakers and older Windows programs take UTF-8 for another encoding unless it is marked.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def chapters(subjects: Sequence[Subject], options: ExportOptions, read_aloud: bool) -> Iterator[list[str]]:
    """The lines of the title and contents, where there are any, then of each diagram."""
    tr = subjects[0].tr
    if len(subjects) > 1 or options.title:
        titles = [f"{INDENT}{number}. {subject.title}" for number, subject in enumerate(subjects, 1)]
        yield [" ".join(options.title.split()) or tr("Diagrams"), "", tr("Contents"), *titles]
    for subject in subjects:
        yield list(_lines(subject, Outline(subject, read_aloud)))


def _lines(subject: Subject, outline: Outline) -> Iterator[str]:
    tr = subject.tr
    yield from filter(None, (subject.title, subject.overview, *subject.notes(), plain(outline.starts())))
    yield from _list(tr("Uncertain parts"), outline.doubts())
    yield from _list(tr("Messages"), outline.messages())
    if subject.nodes:
        yield from ("", outline.nodes_heading())
    for entry in outline.entries():
        yield entry.heading
        yield from (INDENT + text for text in (entry.facts, *map(plain, entry.lines)) if text)
    yield from _list(outline.loops_heading(), outline.loops())
    if table := outline.transitions():
        yield from ("", tr("Transition table"))
        for row in table.rows:
            cells = (f"{name}: {plain(cell)}" for name, cell in zip(table.header, row, strict=True))
            yield INDENT + subject.words.sentence(cells)


def _list(heading: str, lines: list[LinkedText]) -> list[str]:
    return ["", heading, *(INDENT + plain(line) for line in lines)] if lines else []
