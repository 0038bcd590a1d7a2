import ctypes
import re
from ctypes.util import find_library
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diagator.wording.labels import LabelWording
from diagator.wording.operators import in_words
from diagator.wording.symbols import OPERATORS, spell
from diagator.wording.translation import Translator
from tests.navigation.graphs import graph, heard

ENGLISH, THAI = Translator("en"), Translator("th")


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("i < n", "i less than n"),
        ("x≥5?", "x greater than or equal to 5?"),
        ("a != b", "a, not equal to b"),
        ("n-1", "n minus 1"),
        ("n – 1", "n minus 1"),
        ("a - b", "a, minus b"),
        ("count - 1", "count minus 1"),
        ("sum = total - tax", "sum equals total minus tax"),
        ("-5", "minus 5"),
        ("Step 1 - Read", "Step 1 dash Read"),
        ("Cell - a unit of life", "Cell dash a unit of life"),
        ("- milk", "dash milk"),
        ("Align\n-Input: *.gz", "Align dash Input: star .gz"),
        ("n--", "n minus minus"),
        ("total=price-discount", "total equals price minus discount"),
        ("x<-1", "x less than minus 1"),
        ("x ← x + 1", "x gets x plus 1"),
        ("1..*", "1 to many"),
        ("A[i]", "A, index i"),
        ("n % 2", "n mod 2"),
        ("50% off", "50 percent off"),
        ("a/b", "a, divided by b"),
        ("Input/Output", "Input slash Output"),
        ("f(x)", "f of x"),
        ("n!", "n factorial"),
        ("!done", "not done"),
        ("x²+10⁻³", "x squared plus 10 to the power of minus 3"),
        ("2^(k+1)", "2 to the power of k plus 1, end power"),
        ("2ᵏ⁺¹", "2 to the power of k plus 1, end power"),
        ("2ᵏ + 1", "2 to the power of k, plus 1"),
        ("2^k + 1", "2 to the power of k, plus 1"),
        ("xᵢ₊₁", "x sub i plus 1, end sub"),
        ("p_(fr)", "p sub fr"),
        ("CO₂", "C O sub 2"),
        ("SO₄²⁻", "S O sub 4, superscript 2 minus"),
        ("¹⁴C", "superscript 14, C"),
        ("I^(A)", "I superscript A"),
        ("1ˢᵗ", "1st"),
        ("Ages 5-10", "Ages 5 dash 10"),
        ("Wait 10–15 minutes", "Wait 10 to 15 minutes"),
        ("5%-10%", "5 percent dash 10 percent"),
        ("7-3=4", "7 minus 3 equals 4"),
        ("10 - 4", "10 minus 4"),
        ("Rh-", "Rh dash"),
        ("x-y plane", "x dash y plane"),
        ("Class 3/1", "Class 3 slash 1"),
        ("Bb", "capital B, small b"),
        ("F = f × N", "capital F equals small f times N"),
        ("q''", "q double prime"),
        ("f'(x)", "f prime of x"),
        ("5' end", "5 prime end"),
        ("p or (q and r)", "p or open bracket q and r close bracket"),
        ("____", "blank"),
        ("Name ........", "Name blank"),
        ("Map<K, V>", "Map of K, V"),
        ("i<N, j>0", "i less than N, j greater than 0"),
        ("q₀", "q sub 0"),
        ("«include»", "stereotype include"),
        ("ε", "epsilon"),
        ("✓ done", "check mark done"),
        ("?", "question mark"),
        ("To\u0302re\u0301-Nec\u0327", "Tôré-Neç"),
        ("red\x1b al\u200dert", "red alert"),
    ],
)
def test_operators_become_words(label, words):
    assert in_words(label, ENGLISH) == words


@pytest.mark.parametrize(
    "label",
    ["e-mail", "UTF-8", "item(s)", "Stop!", "Wait...", "2024-01-05", "Plan – then do", "น้ำ ข้าว", "3.5"]
    + [
        "Carbon-14",
        "A dog",
        "Read a number",
        "Sun (a star)",
        "it's",
        "'a'",
        "O'Neil",
        "5 mm",
        "World War II",
    ],
)
def test_prose_is_left_alone(label):
    assert in_words(label, ENGLISH) == in_words(label, THAI) == label


@pytest.mark.parametrize("tr", [ENGLISH, THAI], ids=["en", "th"])
def test_labels_that_mean_different_things_differ_in_their_words(tr):
    labels = ["i < n", "i > n", "i <= n", "i n", "a = b", "a == b", "a != b", "n - 1", "n + 1", "n--", "n++"]
    labels += ["1..*", "1", "A[i]", "A i", "A[i+1]", "A[i]+1", "(a+b)*c", "a+b*c", "a -> b", "a <- b"]
    heard = {re.sub(r"[!-/:-@\[-`{-~\s]+", " ", in_words(label, tr)) for label in labels}
    assert len(heard) == len(labels)


@pytest.mark.parametrize("tr", [ENGLISH, THAI], ids=["en", "th"])
def test_no_operator_reaches_the_voice(tr):
    assert [sign for sign in OPERATORS if sign in in_words(f"x {sign} y", tr)] == []


@given(st.text(alphabet=st.sampled_from("a1 ก้[]()<>=-*/%!.²₀«»–\n") | st.characters(), max_size=30))
def test_any_label_can_be_said_and_spelled(label):
    assert not set("<>=*[]") & set(in_words(label, ENGLISH) + spell(label, THAI))


@cache
def espeak():
    library = ctypes.CDLL(find_library("espeak-ng"))
    library.espeak_Initialize(2, 0, None, 0)  # synchronous, with no sound card
    library.espeak_SetVoiceByName(b"en")
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


def sound_of(sentence):
    """As eSpeak NG pronounces it, without pauses and stress."""
    rest, phonemes = ctypes.c_char_p(sentence.encode()), b""
    while rest.value:
        phonemes += espeak().espeak_TextToPhonemes(ctypes.byref(rest), 1, 0)
    return re.sub(r"_[:!|]?|[',; ]", "", phonemes.decode())


@pytest.mark.parametrize(
    "labels",
    [
        ["BB", "Bb", "bb"],
        ["q", "q'", "q''"],
        ["(p or q) and r", "p or (q and r)"],
        ["2^(k+1)", "2^k + 1"],
        ["CO₂", "Co₂"],
    ],
)
def test_what_print_keeps_apart_sounds_different(labels):
    assert len({sound_of(in_words(label, ENGLISH)) for label in labels}) == len(labels)


@pytest.mark.parametrize("label", ["a + b", "A[i]", "x = a * b", "Print a and b", "aₙ", "Aa"])
def test_the_variable_a_is_not_the_article(label):
    assert "a#" not in sound_of(in_words(label, ENGLISH))


def test_nodes_that_only_case_tells_apart_are_spoken_with_it():
    assert heard(graph("Bb>B Bb>b Bb>c"), "down right right", brief=True) == [
        "capital B. 1 of 3.",
        "small b. 2 of 3.",
        "c. 3 of 3.",
    ]


def test_thai_is_spelled_by_the_names_of_its_letters():
    assert spell("ก่ำ", THAI) == "กอ ไก่, ไม้เอก, สระอำ"
    assert spell("ก่ำ", ENGLISH) == "ko kai, mai ek, sara am"


@pytest.mark.parametrize(
    ("label", "spoken"),
    [
        ("a = b\nb = r", "a, equals b; b equals r"),
        ("Set i := 0\nsum ← 0", "Set i becomes 0; sum gets 0"),
        ("sum =\nsum + 1", "sum equals sum plus 1"),
        ("a = 1 and\nb = 2", "a, equals 1 and b equals 2"),
        ("Read the\nnext card", "Read the next card"),
    ],
)
def test_statements_on_their_own_lines_are_said_apart(label, spoken):
    assert LabelWording(Translator()).text(label) == spoken
