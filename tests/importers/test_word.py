import http.server
import threading

import docx
import pytest

from diagator.errors import MissingPartError
from diagator.importers.office import libreoffice
from diagator.importers.opening import items_in, read_item
from diagator.importers.pictures import decode
from tests.importers.office_files import (
    Deck,
    canvas,
    floating,
    floating_vml,
    links,
    read,
    rewritten,
    word_file,
    word_shape,
)
from tests.importers.test_slides import png
from tests.importers.test_svg import svg

EGG, ARROW, LARVA = ("Egg", 50, 0, 120, 40), ("", 110, 40, 0, 80), ("Larva", 50, 120, 120, 40)


@pytest.fixture
def no_libreoffice(monkeypatch):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)


def hanging_on_three_paragraphs(shape):
    """Each has the same offset from its own paragraph, so only a layout puts one below another."""
    return (
        [shape("Egg", 50, 0, 120, 40)],
        [shape("", 110, 0, 0, 80)],
        " " * 34 + "hatch",
        [shape("Larva", 50, 0, 120, 40)],
    )


def test_a_canvas_and_a_picture_have_their_captions_and_alt_text(tmp_path, sample_folder, no_libreoffice):
    drawn = canvas(*(word_shape(*shape) for shape in (EGG, ARROW, LARVA)), alt_text="Two stages")
    path = word_file(
        tmp_path / "a.docx", ("Heading 1", "Insects"), [drawn], ("Caption", "Figure 1. A beetle")
    )
    document = docx.Document(path)
    document.add_page_break(), document.add_heading("Weather")
    document.add_picture(str(sample_folder / "water-cycle.png"), width=4_000_000)
    document.save(path)
    first, second = items_in(path)
    assert (first.caption, first.alt_text, first.source.page) == ("Figure 1. A beetle", "Two stages", 1)
    assert (second.title, second.caption, second.source.page) == ("Weather", "", 2)
    assert links(read_item(first)) == {"Egg -> Larva"}


def test_no_page_is_given_where_a_long_document_has_noted_no_breaks(tmp_path):
    drawn = canvas(*(word_shape(*shape) for shape in (EGG, ARROW, LARVA)))
    [item] = items_in(word_file(tmp_path / "a.docx", *["Beetles hatch from eggs. " * 20] * 20, [drawn]))
    assert item.source.page is None


@pytest.mark.parametrize("shape", [floating, floating_vml])
def test_shapes_on_one_paragraph_need_no_layout(tmp_path, shape, no_libreoffice):
    [diagram] = read(word_file(tmp_path / "a.docx", [shape(*EGG), shape(*ARROW), shape(*LARVA)]))
    assert links(diagram) == {"Egg -> Larva"}


def test_libreoffice_places_floating_shapes_among_the_pages_own_words(tmp_path):
    between = ["A beetle has four stages, and these are the first two of them, once more.", "", ""]
    paragraphs = *hanging_on_three_paragraphs(floating), *between, *hanging_on_three_paragraphs(floating_vml)
    diagrams = read(word_file(tmp_path / "a.docx", *paragraphs))
    assert [links(diagram) for diagram in diagrams] == [{"Egg -> Larva: hatch"}] * 2


def test_without_libreoffice_the_drawing_is_named_with_its_cure(tmp_path, no_libreoffice):
    [item] = items_in(word_file(tmp_path / "a.docx", *hanging_on_three_paragraphs(floating)))
    with pytest.raises(MissingPartError, match="page 1 .* as a PDF"):
        read_item(item)
    (tmp_path / "old.rtf").write_text(r"{\rtf1 Dear class}")
    with pytest.raises(MissingPartError, match="old.rtf: .* as a PDF"):
        items_in(tmp_path / "old.rtf")


def test_an_old_deck_is_read_as_libreoffice_prints_it(tmp_path):
    deck = Deck(tmp_path / "new.pptx")
    deck.flow()
    (tmp_path / "old.ppt").write_bytes(libreoffice.converted(deck.saved().read_bytes(), "pptx", "ppt"))
    [diagram] = read(tmp_path / "old.ppt")
    assert links(diagram) == {"Egg -> Larva"} and diagram.source.name == "old.ppt"


def test_a_pasted_metafile_is_cropped_as_it_is_shown(tmp_path):
    halves = '<rect width="200" height="200" fill="blue"/><rect x="200" width="200" height="200" fill="red"/>'
    metafile = libreoffice.converted(svg(halves, 'width="400" height="200"').encode(), "svg", "emf")
    deck = Deck(tmp_path / "a.pptx")
    deck.picture(png(), 0, 0, (300, 300)).crop_right = 0.55
    [figure] = read(rewritten(deck.saved(), lambda parts: parts.update({"ppt/media/image1.png": metafile})))
    assert (decode(figure.picture) == (0, 0, 255)).all(axis=2).mean() > 0.95


def test_libreoffice_follows_no_link(tmp_path):
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    def link(parts):
        frame = (
            '<draw:frame text:anchor-type="as-char" svg:width="5cm" svg:height="5cm">'
            f'<draw:image xlink:href="{address}/a.png" xlink:type="simple"/></draw:frame>'
        )
        section = (
            f'<text:section text:name="s"><text:section-source xlink:href="{address}/a.odt"/></text:section>'
        )
        parts["content.xml"] = parts["content.xml"].replace(b"HERE", frame.encode())
        parts["content.xml"] = parts["content.xml"].replace(
            b"</office:text>", f"{section}</office:text>".encode()
        )

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}"
            (tmp_path / "a.odt").write_bytes(libreoffice.converted(b"HERE", "txt", "odt"))
            items_in(rewritten(tmp_path / "a.odt", link))
        finally:
            server.shutdown()
    assert asked == []
