import os
import pickle
import random
import re
import zipfile
from pathlib import Path

import pytest

from diagator.errors import DiagatorError, LimitError
from diagator.importers import archives
from diagator.importers.items import ReadingOptions
from diagator.importers.office import libreoffice, slides
from diagator.importers.opening import items_in, may_hold_figures, read_item
from diagator.model import storage
from diagator.model.diagram import Diagram, Kind
from tests.importers import office_files as office
from tests.importers.drawio_files import FLOW
from tests.importers.test_epub import write_book
from tests.importers.test_svg import MACHINE, PLAIN, svg
from tests.importers.test_word import ARROW, EGG, LARVA

SLIDE = "ppt/slides/slide1.xml"


def write_deck(path):
    deck = office.Deck(path)
    deck.shapes = deck.shapes.add_group_shape().shapes
    deck.flow()
    deck.shape("", 250, 300, "BENT_ARROW", turn=90), deck.shape("Next", 100, 400, "CHEVRON")
    deck.words("Yes", 250, 180), deck.line((170, 260), (400, 400), kind="CURVE")
    deck.shapes.build_freeform(0, 0, office.EMU).add_line_segments([(50, 0), (50, 80)]).convert_to_shape()
    deck.saved()


def write_word(path):
    old = [office.floating_vml(*shape) for shape in (EGG, ARROW, LARVA)]
    office.word_file(
        path, [office.canvas(*(office.word_shape(*shape) for shape in (EGG, ARROW, LARVA)))], old
    )


STYLED = (
    '<style>.a{fill:var(--x,red)}</style><marker id="m"><path d="M0 0L9 4L0 9"/></marker>'
    '<g id="g" transform="rotate(3) scale(1)" font-size="14"><circle class="a" cx="60" cy="150" r="20"/>'
    '<path d="M80 150A9 9 0 0 1 99 99C9 9 200 99 300 60" fill="none" stroke="red" marker-end="url(#m)"/>'
    '<foreignObject x="9" y="90" width="50" height="20"><div style="color:red">Pupa</div></foreignObject>'
    '<text x="200" y="150">x<tspan dy="-4" font-size="9">2</tspan></text></g><use href="#g" x="9"/>'
)
WRITERS = {
    "a.pptx": write_deck,
    "a.docx": write_word,
    "a.epub": lambda path: write_book(
        path, [f'<figure>{svg(PLAIN)}<figcaption id="c">A</figcaption></figure>'], {}
    ),
    "a.svg": lambda path: path.write_text(svg(PLAIN + STYLED)),
    "a.drawio": lambda path: path.write_text(FLOW),
    "a.dot": lambda path: path.write_text(MACHINE.replace("=circle", '="circle" width="1" fontsize="12"')),
}
SPLINTERS = [
    "",
    "0",
    "1",
    "-1",
    "2",
    "nan",
    "-1e999",
    "999999",
    "9999999999",
    "1e-9",
    "x",
    "#g",
    "²",
    "100%",
    "../..",
]


@pytest.fixture(autouse=True)
def without_slow_parts(monkeypatch):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)
    monkeypatch.setattr(
        ReadingOptions, "recognized", lambda self, pixels, own_text=(): Diagram(kind=Kind.FIGURE)
    )


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_opens_by_its_content_in_any_process(tmp_path, name):
    WRITERS[name](tmp_path / name)
    item, *_ = items_in((tmp_path / name).rename(tmp_path / "download"))
    diagram = read_item(pickle.loads(pickle.dumps(item)))
    assert diagram.edges and diagram.picture and diagram.title and diagram.source.name == "download"
    assert may_hold_figures(Path(name)) and not may_hold_figures(Path(f"~${name}"))


def test_walk_speaks_a_deck(cli, tmp_path):
    write_deck(tmp_path / "a.pptx")
    assert "Egg" in cli("walk", tmp_path / "a.pptx", "--keys", "down down down").stdout


@pytest.mark.parametrize(
    ("name", "content", "cure"),
    [
        ("a.key", b"PK\5\6" + bytes(18), "as a PDF"),
        ("a.xlsx", b"PK\5\6" + bytes(18), "spreadsheet"),
        ("a.excalidraw", b'{"type": "excalidraw"}', "as an SVG"),
        ("a.graphml", b"<graphml/>", "as an SVG"),
        ("a.puml", b"@startuml", "as an SVG"),
        ("a.gslides", b"{}", "Download"),
        ("a.zip", b"PK\5\6" + bytes(18), "Unpack"),
        ("a.pptx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.pptx", b"PK\3\4 and no more", "cut off"),
        ("a.svg", b"<svg><g>", "cut off"),
        ("a.svg", b'<!DOCTYPE svg [<!ENTITY x "ha">]><svg>&x;</svg>', "entities"),
    ],
)
def test_a_known_file_that_cannot_be_read_is_named_with_its_cause(tmp_path, name, content, cure):
    (tmp_path / name).write_bytes(content)
    assert may_hold_figures(tmp_path / name)
    with pytest.raises(DiagatorError, match=f"{name}: .*{cure}"):
        items_in(tmp_path / name)


@pytest.mark.parametrize(
    ("change", "unit"),
    [
        (lambda parts: parts.update({SLIDE: bytes(3_000_000)}), "in one unpacked part"),
        (lambda parts: parts.update({str(n): b"" for n in range(100)}), "parts"),
        (lambda parts: parts.update({SLIDE: b"<a>" * 300 + b"</a>" * 300}), "inside one another"),
        (
            lambda parts: parts.update(
                {
                    "ppt/presentation.xml": b"<a><sldIdLst>%s</sldIdLst></a>"
                    % (b"<sldId/>" * (slides.MAX_SLIDES + 1))
                }
            ),
            "slides",
        ),
    ],
)
def test_a_deck_past_a_limit_is_refused(tmp_path, monkeypatch, change, unit):
    monkeypatch.setattr(archives, "MAX_PART_MEGABYTES", 2)
    monkeypatch.setattr(archives, "MAX_PARTS", 100)
    write_deck(tmp_path / "a.pptx")
    with pytest.raises(LimitError, match=unit):
        items_in(office.rewritten(tmp_path / "a.pptx", change))


def mangled(data, chance):
    """With a few attributes changed, or an element taken out."""
    for _ in range(chance.randint(1, 4)):
        pattern = rb"<[^<>]*/>" if chance.random() < 0.2 else rb'(?<==")(?!http)[^"]*|(?<=[ :(])\d+'
        if places := list(re.finditer(pattern, data)):
            place = chance.choice(places)
            data = data[: place.start()] + chance.choice(SPLINTERS).encode() + data[place.end() :]
    return data


@pytest.mark.parametrize("name", WRITERS)
def test_a_mangled_file_gives_graphs_that_load_or_a_clear_error(tmp_path, name):
    """FUZZ_ROUNDS makes it longer."""
    path = tmp_path / name
    WRITERS[name](path)
    whole = path.read_bytes()
    for seed in range(int(os.environ.get("FUZZ_ROUNDS", 8))):
        chance = random.Random(seed)

        def change(parts, chance=chance):
            part = chance.choice([n for n in parts if re.search(r"slide1|document|presentation\.|book/", n)])
            parts[part] = mangled(parts[part], chance)

        path.write_bytes(whole)
        office.rewritten(path, change) if zipfile.is_zipfile(path) else path.write_bytes(
            mangled(whole, chance)
        )
        try:
            diagrams = office.read(path)
        except DiagatorError as error:
            assert error.file == str(path), seed
        else:
            assert all(storage.from_json(d.to_json()).nodes == d.nodes for d in diagrams), seed
