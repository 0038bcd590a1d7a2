import os

import numpy as np
import pytest

from diagator.errors import DiagatorError, MissingPartError
from diagator.model.geometry import Box
from diagator.recognition.pipeline import recognize_pixels
from diagator.recognition.region import read_region
from diagator.recognition.text import tesseract
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.spelling import oddness, with_twin_letters_settled
from diagator.recognition.text.strips import Line
from diagator.scripts import has_thai
from tests.recognition.drawing import Sheet, dot


def labels_read(labels, font):
    diagram = recognize_pixels(dot(" -> ".join(f'"{label}"' for label in labels), dpi=130, font=font))
    return [node.label for node in diagram.nodes]


def test_operators_and_lone_characters_survive():
    labels = ["i < n", "a != b", "n = n - 1", "A[i] >= 10", "x ≤ 5", "n²", "0", "1", "q0", "7"]
    assert labels_read(labels, "DejaVu Sans") == labels


def test_thai_keeps_its_marks_and_mixes_with_english():
    labels = ["เริ่มต้น", "รับค่า n", "Start", "น้ำแข็ง", "พิมพ์ผลลัพธ์", "สิ้นสุด"]
    assert labels_read(labels, "Loma") == labels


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
    diagram = recognize_pixels(dot('"Open the door" -> "Sit down"', dpi=72), localizer)
    assert sorted(text.text for text in diagram.texts) == ["Open the door", "Sit down"]


def test_a_drawn_box_is_read_without_its_neighbours():
    sheet = Sheet(300, 120)
    sheet.text("Pay the bill", 150, 50)
    sheet.text("Not this", 150, 70)
    assert read_region(sheet.pixels, Box(95, 39, 205, 60)) == "Pay the bill"
    assert read_region(sheet.pixels, Box(5, 5, 40, 25)) == ""


def test_the_chance_of_a_text_sums_its_spreadings():
    chances = np.array([[0.4, 0.6, 0], [0.3, 0.7, 0]], np.float32)
    frames = Frames(chances, ["", "a", " "], {"a": 1, " ": 2})
    assert frames.likeliest(2) == ["a", ""]
    assert np.exp(frames.log_chance("a")) == pytest.approx(1 - 0.4 * 0.3, abs=1e-4)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("ผีเสื้อ", "ผีเสือ้"), ("ลงทะเบียน", "aงทะเบียน"), ("dispatch", "[dispatch"), ("rice", "rlce")],
)
def test_language_is_less_odd_than_a_misreading(right, wrong):
    assert oddness(right) < oddness(wrong)


def test_capital_i_and_small_l_are_settled_by_the_word():
    assert with_twin_letters_settled("packltem lnput fiIe xIq sCore") == "packItem Input file xIq score"


def test_a_missing_tesseract_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingPartError, match="Tesseract is not installed"):
        tesseract.check_tesseract.__wrapped__()


@pytest.mark.parametrize(
    ("script", "message"), [("exec sleep 60", "stopped answering"), ("exit 3", "Tesseract failed")]
)
def test_a_hung_or_crashed_tesseract_ends_cleanly(monkeypatch, tmp_path, script, message):
    fake = tmp_path / "tesseract"
    fake.write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\n{script}\n")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(tesseract, "PATIENCE_SECONDS", 1)
    with pytest.raises(DiagatorError, match=message):
        tesseract.read_lines(np.full((40, 40), 255, np.uint8), [Line((20, 20), 20, 12)], "eng")
    with pytest.raises(DiagatorError, match="Tesseract"):
        tesseract.check_tesseract.__wrapped__()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
