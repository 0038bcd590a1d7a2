"""The one table from a file's content to its importer."""

import re
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from diagator.errors import BadFileError, naming
from diagator.importers.items import Item, ReadingOptions
from diagator.model.diagram import Diagram
from diagator.phrases import phrase


class Importer(Protocol):
    """A module with these two functions."""

    def items_in(self, path: Path) -> list[Item]: ...

    def read_item(self, item: Item, options: ReadingOptions) -> Diagram: ...


class Format(NamedTuple):
    module: str  # imported on first use, since a saved graph must open without the others
    suffixes: str = ""


IMPORTERS = {
    "graph": Format("saved"),
    "picture": Format("raster", ".png .jpg .jpeg .jfif .gif .bmp .tif .tiff .webp .heic .heif .avif"),
    "pdf": Format("pdf", ".pdf"),
    "drawio": Format("drawio", ".drawio .dio"),
    "svg": Format("svg", ".svg"),
    "dot": Format("dot", ".dot .gv"),
    "epub": Format("epub", ".epub"),
    "pptx": Format("office.slides", ".pptx .pptm .ppsx .potx"),
    "docx": Format("office.word", ".docx .docm .dotx"),
    "office": Format("office.others", ".ppt .pps .doc .rtf .odp .odt .odg .vsd .vsdx .emf .wmf"),
}

_REFUSALS = {
    ".key .pages .pub .one .xps .oxps .djvu .ps .eps .ai .cdr .psd": phrase(
        "This kind of document cannot be opened. Export or print it as a PDF."
    ),
    ".xls .xlsx .xlsm .ods .numbers": phrase(
        "A spreadsheet cannot be opened. Save its diagram as a PDF or a picture."
    ),
    ".xmind .mm .mmap .graffle .excalidraw .graphml .bpmn .dia .gliffy .fprg .jff .eddx .svgz": phrase(
        "This program's own files cannot be opened. Export the diagram as an SVG, a PDF or a PNG."
    ),
    ".mermaid .puml .plantuml .d2": phrase(
        "A diagram's code cannot be opened. Draw it with its own program, as an SVG."
    ),
    ".mobi .azw .azw3 .kfx .ibooks": phrase(
        "This kind of book cannot be opened. Ask its publisher for an EPUB or a PDF."
    ),
    ".gslides .gdoc .gdraw": phrase(
        "This is only a link to Google Drive. Download the file as PowerPoint, Word or PDF."
    ),
    ".zip .rar .7z": phrase("An archive cannot be opened. Unpack it, and open the folder."),
}
# Our own hand-outs have these suffixes, so such a file is refused only when it is named.
_NAMED_REFUSALS = {
    ".mmd": _REFUSALS[".mermaid .puml .plantuml .d2"],
    ".html .htm .xhtml .mht .mhtml": phrase(
        "A web page cannot be opened. Print it as a PDF, or save its picture."
    ),
}

# What is taken from a folder. A file that is named outright may have any suffix.
SUFFIXES = frozenset(suffix for row in IMPORTERS.values() for suffix in row.suffixes.split())
_KNOWN = SUFFIXES | {suffix for suffixes in _REFUSALS for suffix in suffixes.split()}
_CURES = {suffix: cure for row, cure in (_REFUSALS | _NAMED_REFUSALS).items() for suffix in row.split()}

# What may come before a text file's first sign: white space, a byte order mark, UTF-16's zeros.
_LEAD_IN = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp", re.DOTALL)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # old Office, and the wrapping of any Office file that has a password
_METAFILES = {b"\x01\0\0\0": "emf", b"\xd7\xcd\xc6\x9a": "wmf", b"\x01\0\x09\0": "wmf"}
_DOT = re.compile(rb"(?im)^\s*(strict\s+)?(di)?graph\b[^{\n]{0,200}\s*{")
_OPEN_DOCUMENTS = {b"text": "odt", b"presentation": "odp", b"graphics": "odg"}
_ZIPPED = {"ppt/": "pptx", "word/": "docx", "visio/": "vsdx", "META-INF/container.xml": "epub"}


def may_hold_figures(path: Path) -> bool:
    """Whether a folder's file is one to read, or else to refuse by name. The rest are passed over."""
    is_litter = path.name.startswith(("~$", "."))  # Office's lock files, and macOS's "._" twins
    return not is_litter and path.suffix.lower() in _KNOWN


def importer_for(format_name: str) -> Importer:
    return cast(Importer, import_module(f"diagator.importers.{IMPORTERS[format_name].module}"))


def format_of(path: Path) -> str:
    """Cheap, and imports nothing heavy. A known format that has no importer is refused with its cure."""
    with naming(path):
        kind = kind_of(path)
    return kind if kind in IMPORTERS else "office"


def kind_of(path: Path) -> str:
    """A key of IMPORTERS, or else the suffix under which LibreOffice knows it."""
    with open(path, "rb") as file:
        head = file.read(16_384)
    suffix, text = path.suffix.lower(), head.lstrip(_LEAD_IN).replace(b"\0", b"")
    if _PICTURE.match(head):
        return "picture"
    if head.startswith(b"PK") and (kind := _zipped_kind(path)):
        return kind
    if suffix in _CURES:
        raise BadFileError(_CURES[suffix])
    if head.startswith(b"PK"):
        raise BadFileError(_CURES[".zip"])
    if head.startswith(_COMPOUND_FILE):
        return _compound_kind(path)
    if text.startswith(b"{\\rtf"):
        return "rtf"
    # Text that is named .json gets the graph loader's account of what is wrong with it.
    if text[:1] in (b"{", b"[") or (text[:1] in (b"/", b"`", b"#") and suffix == ".json"):
        return "graph"
    if text[:1] == b"<":
        return "svg" if re.search(rb"<(\w+:)?svg\b", text.partition(b"<mx")[0]) else "drawio"
    if b"%PDF-" in head[:1024]:
        return "pdf"
    if _DOT.search(text) or (text and suffix in (".dot", ".gv")):
        return "dot"
    return metafile_kind(head) or "picture"


def metafile_kind(head: bytes) -> str | None:
    return _METAFILES.get(head[:4])


def _zipped_kind(path: Path) -> str | None:
    from diagator.importers import archives

    with archives.opened(path) as archive:
        names = archive.names
        declared = archive.read("mimetype") if "mimetype" in archive else b""
        if "META-INF/manifest.xml" in archive and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise BadFileError(archives.LOCKED)
    if kind := _OPEN_DOCUMENTS.get(declared.strip().removeprefix(b"application/vnd.oasis.opendocument.")):
        return kind
    return next(
        (kind for start, kind in _ZIPPED.items() if any(name.startswith(start) for name in names)), None
    )


def _compound_kind(path: Path) -> str:
    """By the names of its streams."""
    from diagator.files import read_whole
    from diagator.importers.archives import DAMAGED, LOCKED

    data = read_whole(path)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise BadFileError(LOCKED)
    streams = {"PowerPoint Document": "ppt", "WordDocument": "doc", "VisioDocument": "vsd"}
    kinds = [kind for stream, kind in streams.items() if stream.encode("utf-16-le") in data]
    if not kinds:
        raise BadFileError(DAMAGED)
    return path.suffix.lower()[1:] if path.suffix.lower()[1:] in kinds else kinds[0]  # one may embed another
