import os

import numpy as np
import pytest

from diagator.errors import DiagatorError, MissingPartError
from diagator.model.diagram import Text
from diagator.model.geometry import Box
from diagator.recognition.region import read_region
from diagator.recognition.scaling import view_of
from diagator.recognition.symbols.channels import Half, Quarter
from diagator.recognition.text import tesseract
from diagator.recognition.text.network_lines import line_in_picture, locate
from diagator.recognition.text.phrases import read_phrases
from diagator.recognition.text.reading import read_lines
from diagator.recognition.text.strips import Line
from diagator.scripts import has_thai
from tests.recognition.drawing import Sheet, dot, recognized


def labels_read(labels, font):
    diagram = recognized(dot(" -> ".join(f'"{label}"' for label in labels), dpi=130, font=font))
    return [node.label for node in diagram.nodes]


def test_operators_and_lone_characters_survive():
    labels = ["i < n", "a != b", "n = n - 1", "A[i] >= 10", "x ≤ 5", "n²", "0", "1", "q0", "7"]
    assert labels_read(labels, "DejaVu Sans") == labels


def test_thai_keeps_its_marks_and_mixes_with_english():
    labels = ["เริ่มต้น", "รับค่า n", "Start", "น้ำแข็ง", "พิมพ์ผลลัพธ์", "สิ้นสุด"]
    assert labels_read(labels, "Loma") == labels


def test_thai_numerals_are_read():
    labels = ["พ.ศ. ๒๔๗๕", "ข้อ ๑๗", "๔๖๘ คน", "ตอนที่ ๙๐"]
    assert labels_read(labels, "Garuda") == labels


def test_thai_numerals_that_touch_are_read_or_doubted():
    year = recognized(dot('"พ.ศ. ๒๓๒๕" -> "ข้อ ๑๗" -> "๔๖๘ คน"', dpi=130, font="Garuda")).nodes[0]
    assert year.label == "พ.ศ. ๒๓๒๕" or year.doubt


def test_a_negative_number_keeps_its_sign():
    assert labels_read(["12", "−4", "-17", "4", "−250"], "DejaVu Sans") == ["12", "-4", "-17", "4", "-250"]


@pytest.mark.parametrize("word", ["Cortex", "Stomach", "Nucleus"])
def test_a_word_that_lies_half_on_a_dark_patch_is_read(word):
    sheet = Sheet(160, 60)
    sheet.pen.rectangle([0, 0, 170, 120], (85, 85, 85))
    sheet.text(word, 80, 30)
    line = Line((80, 30.5), sheet.font.getlength(word) / 2, 13.5)
    assert [reading.text for reading in read_lines(sheet.pixels[..., 0].copy(), [line])] == [word]


def test_the_ring_before_a_member_of_a_class_is_no_letter():
    sheet = Sheet(200, 110)
    sheet.pen.rectangle([40, 20, 360, 200], "#fefece", "#a80036", 2)
    sheet.pen.line([40, 80, 360, 80], "#a80036", 2)
    sheet.text("Account", 100, 25)
    for words, y in (("balance : int", 58), ("deposit()", 80)):
        sheet.pen.ellipse([58, 2 * y - 6, 72, 2 * y + 8], None, "#038048", 2)
        sheet.pen.text((86, 2 * y), words, "black", sheet.font, "lm")
    words = [text.text.replace(" ", "") for text in recognized(sheet.pixels).texts]
    assert words == ["Account", "balance:int", "deposit()"]


def test_raised_and_lowered_text_keeps_its_extent():
    labels = {
        "n = 10<sup>9</sup>": "n = 10⁹",
        "2<sup>k+1</sup>": "2ᵏ⁺¹",
        "2<sup>k</sup> + 1": "2ᵏ + 1",
        "Mg<sup>2+</sup> ions": "Mg²⁺ ions",
        "F<sub>drag</sub>": "F_(drag)",
        "Add H<sub>2</sub>SO<sub>4</sub>": "Add H₂SO₄",
    }
    nodes = "".join(f"{index} [label=<{html}>];" for index, html in enumerate(labels))
    chain = " -> ".join(map(str, range(len(labels))))
    diagram = recognized(dot(nodes + chain, dpi=130, font="Liberation Sans"))
    assert [node.label.replace(" ", "") for node in diagram.nodes] == [
        label.replace(" ", "") for label in labels.values()
    ]


def test_a_dotted_answer_line_is_a_blank():
    labels = ["Seed", "1. ..................", "Flower", "ชื่อ ..................", "Wait..."]
    read = [label.replace(" ", "") for label in labels_read(labels, "Loma")]
    assert read == ["Seed", "1.____", "Flower", "ชื่อ____", "Wait..."]


def test_thai_items_on_two_lines_stay_apart():
    first, _ = labels_read([r"กระต่าย\nตั๊กแตน", "ผู้บริโภค"], "Loma")
    assert first.split() == ["กระต่าย", "ตั๊กแตน"]


def test_text_on_an_arc_is_straightened():
    sheet, radius, words = Sheet(300, 160), 70, "Evaporation of water"
    length = sheet.font.getlength(words) / 2
    for index, letter in enumerate(words):
        along = (sheet.font.getlength(words[:index]) + sheet.font.getlength(letter) / 2 - length) / 2
        turn = along / radius
        x, y = 150 + radius * np.sin(turn), 40 + radius * (1 - np.cos(turn))
        sheet.text(letter, round(x), round(y), -np.degrees(turn))
    line = Line((150, 41), length, 13, bend=1 / radius)
    assert read_lines(sheet.pixels[..., 0].copy(), [line])[0].text == words
    assert line.box.holds((x, y))


def test_a_line_at_the_foot_of_a_very_tall_picture_is_read():
    sheet = Sheet(120, 40)
    sheet.text("The end", 60, 20)
    grey = np.pad(sheet.pixels[..., 0], ((40_000, 0), (0, 0)), constant_values=255)
    assert read_lines(grey, [Line((60, 40_020), 52, 13)])[0].text == "The end"


def test_a_documents_own_text_is_used_where_it_is_seen():
    sheet = Sheet(300, 160)
    for row, words in enumerate(["Señor Dvořák", "Pay 16 now", "Left out"]):
        sheet.text(words, 150, 30 + 40 * row)
    own = ["Señor Dvořák", "Covered words", "Left out", "Hidden"]
    boxes = [
        Box(*sheet.pen.textbbox((300, 60 + 80 * row), words, sheet.font, "mm")).scaled(0.5)
        for row, words in enumerate(own)
    ]
    view = view_of(sheet.pixels)
    upper = [line for line in view.lines if line_in_picture(line, view.maps).centre[1] < 90]
    phrases = read_phrases(view.grey, view.maps, upper, [*map(Text, own, boxes)])
    assert {phrase.reading.text: phrase.reading.is_own_text for phrase in phrases} == {
        "Señor Dvořák": True,
        "Pay 16 now": False,
        "Left out": True,
    }


def test_one_thai_word_among_english_is_read():
    labels = ["Open the door", "ใช่", "Sit down"]
    assert labels_read(labels, "Loma") == labels


def test_an_icon_among_english_is_not_read_as_thai():
    assert not has_thai("".join(labels_read(["Open the door", "☯", "❀ ♨", "☎", "Sit down"], "DejaVu Sans")))


def test_wrapped_prose_joins_and_statements_stay_apart():
    assert labels_read([r"Wash the\nrice well", r"a = b\nb = 12"], "DejaVu Sans") == [
        "Wash the rice well",
        "a = b\nb = 12",
    ]


@pytest.mark.parametrize("localizer", ["glcm", "blobs"])
def test_each_papers_localizer_serves_alone(localizer):
    diagram = recognized(dot('"Open the door" -> "Sit down"', dpi=72), localizer=localizer)
    assert sorted(text.text for text in diagram.texts) == ["Open the door", "Sit down"]


def test_a_drawn_box_is_read_without_its_neighbours():
    sheet = Sheet(300, 120)
    sheet.text("Pay the bill", 150, 50)
    sheet.text("Not this", 150, 70)
    assert read_region(sheet.pixels, Box(95, 39, 205, 60)) == "Pay the bill"
    assert read_region(sheet.pixels, Box(5, 5, 40, 25)) == ""


def test_a_missing_tesseract_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingPartError, match="Tesseract is not installed"):
        tesseract.check_tesseract.__wrapped__()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("exec sleep 60", "gave no answer"),
        ("echo no memory >&2; exit 3", "failed: no memory"),
        ("kill -SEGV $$", "Tesseract crashed"),
    ],
)
def test_a_hung_or_crashed_tesseract_ends_cleanly(monkeypatch, tmp_path, script, message):
    fake = tmp_path / "tesseract"
    fake.write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\n{script}\n")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(tesseract, "PATIENCE_SECONDS", 1)
    with pytest.raises(DiagatorError, match=message):
        tesseract.read_lines([(np.full((40, 40), 255, np.uint8), Line((20, 20), 20, 12))], "eng")
    with pytest.raises(DiagatorError, match="Tesseract"):
        tesseract.check_tesseract.__wrapped__()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_two_slanted_rows_that_touch_in_the_text_map_stay_two_lines():
    maps = view_of(Sheet(200, 200).pixels, scale=1, runs=1).maps
    down, across = np.indices(maps.half[Half.TEXT].shape) - 55
    along, below = 0.6 * across + 0.8 * down, 0.8 * across - 0.6 * down
    maps.half[Half.TEXT] = (abs(along) < 18) * (abs(below) < 6) * np.where(abs(below) < 1.8, 0.5, 0.9)
    maps.quarter[Quarter.SIZE] = 0
    assert [round(line.angle, 1) for line in locate(maps)] == [0.9, 0.9]
