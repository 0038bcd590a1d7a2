"""The choice among readings, given what a reader saw."""

import numpy as np
import pytest

from diagator.model.geometry import Box
from diagator.recognition.text.alphabet import ALPHABET, as_label, as_letters
from diagator.recognition.text.choosing import Opinions, choose
from diagator.recognition.text.ctc import Frames
from diagator.recognition.text.fellows import Fellows
from diagator.recognition.text.joining import separator
from diagator.recognition.text.levels import with_measured_levels
from diagator.recognition.text.spelling import oddness

LETTERS = ["", *ALPHABET]
NUMBERS = {letter: number for number, letter in enumerate(LETTERS)}


def seeing(label, space=1.0):
    """Frames that are sure of every letter, and of a space only so far."""
    letters = as_letters(label)
    chances = np.zeros((2 * len(letters), len(LETTERS)), np.float32)
    for index, letter in enumerate(letters):
        chances[2 * index, NUMBERS[letter]] = space if letter == " " else 1
    chances[:, 0] = 1 - chances.sum(axis=1)
    return Frames(chances, LETTERS, NUMBERS)


def chosen(label, fellows=(), document=None, space=1.0):
    opinions = Opinions([seeing(label, space)], document=document and as_letters(document))
    return choose(opinions, Fellows(list(fellows)))


def test_the_chance_of_a_text_sums_its_spreadings():
    chances = np.array([[0.4, 0.6, 0], [0.3, 0.7, 0]], np.float32)
    frames = Frames(chances, ["", "a", " "], {"a": 1, " ": 2})
    assert frames.likeliest(2) == ["a", ""]
    assert np.exp(frames.log_chances(["a", ""])) == pytest.approx([1 - 0.4 * 0.3, 0.4 * 0.3], abs=1e-4)


@pytest.mark.parametrize(
    "label", ["H₂O", "xⁿ⁺¹", "2^(k/2) + 1", "p_(fr)", "SO₄²⁻", "x = ____", "__init__(self)", "q'"]
)
def test_a_label_survives_as_the_readers_letters(label):
    assert set(as_letters(label)) <= set(ALPHABET)
    assert as_label(as_letters(label)) == label


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("ผีเสื้อ", "ผีเสือ้"), ("ลงทะเบียน", "aงทะเบียน"), ("dispatch", "[dispatch"), ("rice", "rlce")],
)
def test_language_is_less_odd_than_a_misreading(right, wrong):
    assert oddness(right) < oddness(wrong)


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("packltem lnput fiIe", "packItem Input file"),
        ("Bender.ymI", "Bender.yml"),
        ("D0 SOMETHING", "DO SOMETHING"),
        ("NaCI", "NaCl"),
        ("Chargeld", "ChargeId"),
        ("ดรวจสอบ", "ตรวจสอบ"),
        ("ค่านวณ", "คำนวณ"),
        ("บันทักข้อมูล", "บันทึกข้อมูล"),
        ("ข่อมูลไบเสร็จ", "ข้อมูลใบเสร็จ"),
    ],
)
def test_look_alikes_are_settled_by_the_word(seen, meant):
    assert chosen(seen).text == meant


@pytest.mark.parametrize(("seen", "twin"), [("HCI", "HCl"), ("PrintIn", "Println"), ("Al", "AI")])
def test_look_alikes_that_the_word_does_not_settle_are_in_question(seen, twin):
    choice = chosen(seen)
    assert {choice.text, choice.other} == {seen, twin}
    assert choice.lead < 0.9


def test_a_number_is_not_counted_up():
    assert chosen("1=1+1").text in ("I=I+1", "l=l+1")
    assert chosen("2=1+1").text == "2=1+1"


@pytest.mark.parametrize(
    ("seen", "fellows", "meant"),
    [("0", "ABDEFG", "O"), ("O", "234567", "0"), ("C", "abd", "c"), ("l", "234567", "1"), ("0", "AB12", "0")]
    + [("I", "ABkm", "l"), ("ε", "SAab", "ε")],
)
def test_a_lone_letter_follows_the_other_labels(seen, fellows, meant):
    assert chosen(seen, fellows).text == meant


def test_a_swatch_that_is_measured_as_a_letter_raises_no_word():
    glyphs = [Box(0, 0, 18, 20), *(Box(left, 6, left + 8, 15) for left in range(22, 70, 10))]
    assert with_measured_levels("Arrows", glyphs) not in (None, "Arrows")
    assert choose(Opinions([seeing("Arrows")], glyphs=glyphs)).text == "Arrows"


def test_a_name_is_spelt_as_in_the_other_labels():
    assert chosen("Zorlon").text == "Zorlon"
    assert chosen("Zorlon", ["class ZorIon"]).text == "ZorIon"


def test_a_wide_gap_in_a_name_is_no_space():
    assert chosen("CustomerDetails Service", space=0.9).text == "CustomerDetailsService"
    assert chosen("Customer Service", space=0.9).text == "Customer Service"


@pytest.mark.parametrize(
    ("seen", "document", "meant"),
    [
        ("Illinois", "IIIinois", "IIIinois"),
        ("Sao Tome", "Sao Tome", "Sao Tome"),
        ("10⁶", "106", "10⁶"),
        ("Pay 16", "Pay 10", "Pay 16"),
        ("น้ำแข็ง", "น ้าแข็ง", "น้ำแข็ง"),
        ("เริ่มต้น", "เริมต้น", "เริ่มต้น"),
        ("ทาสี", "ทำสี", "ทาสี"),
    ],
)
def test_a_documents_text_counts_only_where_the_picture_agrees(seen, document, meant):
    assert as_label(chosen(seen, document=document).text) == meant


@pytest.mark.parametrize(
    ("upper", "lower", "room", "between"),
    [
        ("ข้าว", "ข้าวโพด", 0, " "),
        ("หนู", "งูเหลือมและเหยี่ยว", 0.8, "\n"),
        ("ร้องขอจากฐาน", "ข้อมูล", 0, ""),
        ("บันทึกลงใน", "สมุด", 0, ""),
        ("เลือกคำตอบ", "ก. แมว", 0, "\n"),
        ("Wash the", "rice", 0, " "),
        ("customer_", "key", 0, ""),
        ("x = ____", "metres", 0, " "),
    ],
)
def test_rows_join_only_where_they_were_wrapped(upper, lower, room, between):
    assert separator(upper, lower, room) == between
