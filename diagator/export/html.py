"""One web page that is complete by its headings and links, with no script and no outside reference."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from diagator.export import html_picture, signature
from diagator.export.options import ExportOptions
from diagator.export.outline import LinkedText, NodeLink, Outline, Table, plain
from diagator.export.subject import Subject
from diagator.scripts import script_runs

_TABLE_LETTERS = 66  # that a printed page is wide
_MOST_TABLES = 2  # side by side they would be one; past this, each transition gets a row
_CELL_LETTERS = 3  # that a cell's padding takes


def render(subjects: Sequence[Subject], options: ExportOptions) -> bytes:
    tr = subjects[0].tr
    is_lesson = len(subjects) > 1 or bool(options.title)
    title = (options.title or tr("Diagrams")) if is_lesson else subjects[0].title
    sections = [_Section(subject, f"d{n}", 1 + is_lesson, options) for n, subject in enumerate(subjects, 1)]
    contents = (
        [(section.id, section.subject.title) for section in sections] if is_lesson else sections[0].contents()
    )
    style = (files("diagator_resources") / "handout.css").read_text(encoding="utf-8")
    page = [
        "<!DOCTYPE html>",
        f'<html lang="{tr.language}">',
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        signature.HTML,
        f'<title>{escape(title)}</title><link rel="icon" href="data:,">',
        f"<style>\n{style}</style></head>",
        f"<body><main>\n<h1>{_text(title, tr.language)}</h1>",
        *([] if is_lesson else sections[0].introduction()),
    ]
    back = (
        f'<p class="on-screen"><a href="#contents">{tr("Back to the contents")}</a></p>' if contents else ""
    )
    if contents:
        page += [
            '<nav aria-labelledby="contents"' + (">" if is_lesson else ' class="on-screen">'),
            f'<h2 id="contents">{tr("Contents")}</h2><ol>',
            *(f'<li><a href="#{target}">{_text(name, tr.language)}</a></li>' for target, name in contents),
            "</ol></nav>",
        ]
    for section in sections:
        if is_lesson:
            heading = _heading(2, section.id, section.subject.title, tr.language)
            page += ["<section>", heading, *section.introduction(), *section.body(), back, "</section>"]
        else:
            page += [*section.body(), back]
    return "\n".join([*page, "</main></body></html>\n"]).encode()


def _text(text: str, language: str) -> str:
    """Escaped, with each run in the other language marked so that a screen reader changes voice."""
    return "".join(
        escape(run) if script == language else f'<span lang="{script}">{escape(run)}</span>'
        for script, run in script_runs(text, language)
    )


def _heading(level: int, target: str, text: str, language: str) -> str:
    return f'<h{level} id="{target}" tabindex="-1">{_text(text, language)}</h{level}>'


class _Section:
    """One diagram, whose title is a heading of the given level."""

    def __init__(self, subject: Subject, target: str, level: int, options: ExportOptions) -> None:
        self.subject, self.id, self._level = subject, target, level
        self.tr, self._language = subject.tr, subject.tr.language
        self._outline = outline = Outline(subject, read_aloud=True)
        self._picture = picture = html_picture.picture_of(subject, options.pictures)
        parts = {
            "picture": (
                self.tr("Picture"),
                list(html_picture.markup(subject, picture, target)) if picture else [],
            ),
            "doubts": (self.tr("Uncertain parts"), self._list(outline.doubts())),
            "messages": (self.tr("Messages"), self._list(outline.messages())),
            "nodes": (outline.nodes_heading(), list(self._nodes())),
            "loops": (outline.loops_heading(), self._list(outline.loops())),
            "table": (self.tr("Transition table"), list(self._tables())),
        }
        self._parts = {f"{target}-{name}": part for name, part in parts.items() if part[1]}

    def contents(self) -> list[tuple[str, str]]:
        return [(target, heading) for target, (heading, _) in self._parts.items()]

    def introduction(self) -> list[str]:
        lines: list[LinkedText] = [[text] for text in (self.subject.overview, *self.subject.notes())]
        return [f"<p>{self._line(line)}</p>" for line in (*lines, self._outline.starts()) if line]

    def body(self) -> Iterator[str]:
        for target, (heading, markup) in self._parts.items():
            yield _heading(self._level + 1, target, heading, self._language)
            yield from markup

    def _line(self, line: LinkedText) -> str:
        return "".join(
            _text(piece, self._language) if isinstance(piece, str) else self._link(piece) for piece in line
        )

    def _link(self, link: NodeLink) -> str:
        name = f' aria-label="{escape(link.name)}"' if link.name else ""
        return f'<a href="#{self.id}-n{link.number}"{name}>{_text(link.text, self._language)}</a>'

    def _list(self, lines: list[LinkedText]) -> list[str]:
        return ["<ul>", *(f"<li>{self._line(line)}</li>" for line in lines), "</ul>"] if lines else []

    def _nodes(self) -> Iterator[str]:
        for entry in self._outline.entries():
            yield '<div class="node">'
            yield _heading(self._level + 2, f"{self.id}-n{entry.number}", entry.heading, self._language)
            if entry.facts:
                yield f"<p>{self._line([entry.facts])}</p>"
            yield from self._list(entry.lines)
            if self._picture and self.subject.nodes[entry.number - 1].id in self._picture.places:
                words = self.tr("Show node {number} in the picture", number=entry.number)
                yield f'<p class="on-screen"><a href="#{self.id}-p{entry.number}">{words}</a></p>'
            yield "</div>"

    def _tables(self) -> Iterator[str]:
        table = self._outline.transitions()
        if table and len(_pages_of_columns(table)) > _MOST_TABLES:
            table = self._outline.transitions(as_rows=True)
        if not table:
            return
        for columns in _pages_of_columns(table):
            yield f'<div class="wide"><table aria-labelledby="{self.id}-table"><thead><tr>'
            yield from (f'<th scope="col">{self._line([table.header[n]])}</th>' for n in (0, *columns))
            yield "</tr></thead><tbody>"
            for row in table.rows:
                cells = "".join(f"<td>{self._line(row[n])}</td>" for n in columns)
                yield f'<tr><th scope="row">{self._line(row[0])}</th>{cells}</tr>'
            yield "</tbody></table></div>"


def _pages_of_columns(table: Table) -> list[list[int]]:
    """A table too wide for paper becomes several, each with the first column."""
    columns = zip(table.header, *([plain(cell) for cell in row] for row in table.rows), strict=True)
    first, *widths = (
        _CELL_LETTERS + max(len(word) for text in column for word in text.split()) for column in columns
    )
    pages: list[list[int]] = []
    left = 0
    for number, width in enumerate(widths, 1):
        if width > left and (table.is_grid or not pages):
            pages.append([])
            left = _TABLE_LETTERS - first
        pages[-1].append(number)
        left -= width
    return pages
