"""`notices.py WORK RUNTIME` prints the licence notices of everything that `build` puts in the bundle."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

OPENING = """\
Diagator is under the MIT licence. It carries the parts below, each under its own licence.

The parts under the LGPL or the MPL are unchanged, and are separate files in the runtime folder that you may
replace with your own builds. liblouis's source is in runtime\\programs. Each Python package's source is
published with it, under the name and version given here. Qt's source is published by the Qt Project, under
PySide6's version. The notices of Diagator's fonts and models lie beside them, in
runtime\\Lib\\site-packages\\diagator_resources.

eSpeak NG is a separate program under the GPL, version 3 or later. Its source is in runtime\\programs too.

This software is based in part on the work of the Independent JPEG Group and of the FreeType Team. The
notices of the libraries inside Qt and Graphviz come from Debian's versions of them, which may be older.
"""
_NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
_NOT_TEXT = {".py", ".pyc", ".pyi", ".docx", ".rtf"}
_COMMON_LICENCES = ("LGPL-2", "LGPL-2.1", "LGPL-3", "GPL-3", "Apache-2.0")  # some parts only name these
_QT_MODULES = {"qtcore", "qtgui", "qtwidgets", "qtsvg", "qtimageformats"}
_NEWER_THAN_DEBIANS_QT = "Emoji Segmenter, in Qt. Apache-2.0\nCopyright 2019 Google LLC"


def parts(work: Path, runtime: Path) -> Iterator[tuple[str, list[Path]]]:
    for folder in (runtime / "Lib/site-packages", work / "tesserocr"):
        for package in sorted(distributions(path=[str(folder)]), key=lambda package: package.name.lower()):
            fields = package.metadata.json
            licence = str(fields.get("license_expression") or fields.get("license") or "")
            first_line = licence.partition("\n")[0]
            title = f"{package.name} {package.version}. {first_line}"
            yield (
                title,
                notices_among(
                    Path(file.locate()) for file in package.files or () if _NOTICE.search(str(file))
                ),
            )
    yield from parts_inside_qt(work / "debian/qt")
    yield from parts_inside_resvg(runtime / "Lib/site-packages")
    for record in sorted((runtime / "conda-meta").glob("*.json")):
        yield record.stem, notices_among((work / "conda").glob(f"**/{record.stem}/info/licenses/**/*"))
    for folder in sorted((work / "debian/usr/share/doc").iterdir()):
        yield folder.name, [folder / "copyright"]
    yield "The installer, made with NSIS", [Path("/usr/share/doc/nsis/copyright")]
    yield "MinGW-w64's start-up code", [Path("/usr/share/doc/mingw-w64-common/copyright")]
    for name in _COMMON_LICENCES:
        yield name, [Path("/usr/share/common-licenses", name)]


def parts_inside_qt(sources: Path) -> Iterator[tuple[str, list[Path]]]:
    """Qt's source describes each in a qt_attribution.json, where a field is a string or a list of them."""
    named = set()
    for file in sorted(sources.glob("*/src/**/qt_attribution.json")):
        described = json.loads(file.read_text("utf-8"), strict=False)
        for part in described if isinstance(described, list) else [described]:
            if part["QDocModule"] in _QT_MODULES:
                holders = part.get("Copyright", [])
                lines = holders if isinstance(holders, list) else [holders]
                names = [part.get("CopyrightFile"), part.get("LicenseFile"), *part.get("LicenseFiles", [])]
                title = "\n".join([f"{part['Name']}, in Qt. {part['LicenseId']}", *lines])
                yield title, [file.parent / name for name in names if name]
                named.update(part["LicenseId"].split())
    yield _NEWER_THAN_DEBIANS_QT, []
    texts = {file.stem: file for file in sorted(sources.glob("*/LICENSES/*.txt")) if file.stem in named}
    yield "The licences that Qt's libraries name", list(texts.values())


def parts_inside_resvg(packages: Path) -> Iterator[tuple[str, list[Path]]]:
    """Its wheel lists its Rust libraries, without their notices."""
    (listing,) = packages.glob("resvg_py-*.dist-info/sboms/*.cyclonedx.json")
    for part in json.loads(listing.read_text("utf-8"))["components"]:
        if part.get("scope") != "excluded":
            licence = part["licenses"][0]["expression"]
            yield f"{part['name']} {part['version']}, in resvg. {licence}\n{part.get('author', '')}", []


def notices_among(files: Iterable[Path]) -> list[Path]:
    return sorted(file for file in files if file.is_file() and file.suffix.lower() not in _NOT_TEXT)


def main(work: Path, runtime: Path) -> None:
    print(OPENING)
    for title, files in parts(work, runtime):
        print(f"\nPART: {title}\n")
        for file in files:
            print(f"FILE: {file.parent.name}/{file.name}\n\n{file.read_text('utf-8', 'replace')}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
