import subprocess

import pytest

from diagator.errors import MissingPartError
from diagator.export import braille
from diagator.model.checking import checked
from diagator.model.diagram import Diagram, DoubtedPlace, Edge, End, Kind, Node, Shape, Unexplained
from diagator.model.geometry import Box


def print_of(brf, table="en-ueb-g1.ctb"):
    """Back through liblouis, without the page numbers."""
    lines = [line for page in brf.split("\f") for line in page.splitlines()[:-1]]
    command = ["lou_translate", "--backward", f"en-us-brf.dis,{table}"]
    given = "".join(line.replace("\\", "\\\\") + "\n" for line in lines)
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=True).stdout


def test_text_gives_branches_merges_and_back_arrows(exported, sample):
    text = exported(sample("countdown"), ".txt").read_text()
    assert text.startswith("Countdown\nFlowchart. 6 nodes, 6 arrows, 1 loop of 3 nodes. Not yet checked.\n")
    assert (
        "3. n > 0?\n"
        "  Decision: Yes or No. Read as: n greater than 0? 2 ways merge here.\n"
        "  To Print n (node 4), via Yes.\n"
        "  To End (node 6), via No.\n"
        "  From Read n (node 2).\n"
        "  From n = n - 1 (node 5). Loop back.\n"
    ) in text


def test_thai_text_has_no_english_words(exported, sample):
    text = exported(sample("thai-plants"), ".txt", "th").read_text("utf-8-sig")
    assert "ราก (จุดที่ 2)" in text
    assert not any(letter.isascii() and letter.isalpha() for letter in text.removesuffix("Diagator\n"))


@pytest.mark.parametrize("suffix", [".txt", ".html", ".dot", ".mmd"])
def test_every_kind_of_doubt_is_owned_up_to(exported, doubted, suffix):
    text = exported(doubted, suffix).read_text()
    assert all(words in text for words in ("Text uncertain", "Direction uncertain", "A loose line"))


def test_a_table_keeps_its_rows(exported):
    text = exported(Diagram((Node("a", "Book\ntitle\nauthor", Shape.TABLE),)), ".txt").read_text()
    assert "1. Book\n  Table.\n  Row: title\n  Row: author\n" in text.replace(" No children.", "")


@pytest.mark.parametrize("grade", [1, 2])
def test_braille_translates_back_to_the_text(exported, sample, grade):
    diagrams = [sample("order-lanes"), sample("water-cycle"), sample("even-ones")]
    brf = exported(diagrams, ".brf", grade=grade).read_bytes().decode("ascii")
    # A semicolon and the contraction "be" are one cell, and liblouis guesses wrongly after a bracket.
    back = print_of(brf, f"en-ueb-g{grade}.ctb").replace(")be", ");")
    assert back.split() == exported(diagrams, ".txt").read_text().replace("Made with", "").split()


def test_labels_come_back_from_braille(exported):
    labels = ["L4", "C:\\new", "<img src=x onerror=alert(1)>", "n ≥ 0", "a\fb"]
    brf = exported(Diagram(tuple(Node(label, label) for label in labels)), ".brf").read_bytes().decode()
    assert "#A4 ,L#D\r\n" in brf  # capital L, the number sign, 4
    assert [label for label in labels if " ".join(label.split()) not in print_of(brf)] == []


@pytest.mark.parametrize("size", [{}, {"cells": 18, "lines": 9}])
def test_braille_keeps_to_its_page(exported, size):
    diagram = Diagram((Node("a", "x" * 3000), Node("b", "word " * 900)), (Edge("a", "b"),))
    *pages, rest = exported(diagram, ".brf", **size).read_bytes().decode().split("\f")
    assert rest == "" and {page.count("\r\n") for page in pages} == {size.get("lines", 25)}
    assert max(len(line) for page in pages for line in page.splitlines()) == size.get("cells", 40)
    assert "".join(pages).count("WORD") == 900 + 24  # whole at its node, and cut short at its edge


def test_a_sign_that_braille_lacks_is_named():
    assert braille.translate(["😀"]) == braille.translate(["[grinning face]"])


@pytest.mark.parametrize("grade", [1, 2])
@pytest.mark.parametrize(
    ("label", "cells"),
    [
        ("2¹⁰", "⠼⠃⠰⠔⠼⠁⠚"),
        ("H₂O", "⠠⠓⠰⠢⠼⠃⠠⠕"),
        ("x²a", "⠭⠰⠔⠼⠃⠰⠁"),
        ("2ᵏ⁺¹", "⠼⠃⠰⠔⠰⠣⠅⠐⠖⠼⠁⠰⠜"),
        ("2ᵏ+1", "⠼⠃⠰⠔⠅⠐⠖⠼⠁"),
        ("2^(f(x)/2)", "⠼⠃⠰⠔⠰⠣⠋⠐⠣⠭⠐⠜⠸⠌⠼⠃⠰⠜"),
        ("2^(x₁)", "⠼⠃⠰⠔⠰⠣⠭⠰⠢⠼⠁⠰⠜"),
        ("2^(x", "⠼⠃⠈⠢⠐⠣⠭"),
    ],
)
def test_raised_and_lowered_text_is_brailled_whole(label, cells, grade):
    assert braille.translate([label], grade) == [cells]


def test_thai_braille_is_right_or_refused(exported, sample, tmp_path):
    has_table = subprocess.run(["lou_translate", "th-g1.utb"], input=b"a\n", capture_output=True).stdout
    if has_table:
        assert braille.translate(["รับค่า"]) == ["⠗⠜⠧⠥⠔⠡"]
        assert exported(sample("thai-grade"), ".brf", "th").read_bytes().isascii()
    else:
        with pytest.raises(MissingPartError, match="liblouis 3.31"):
            exported(sample("thai-grade"), ".brf")
        assert list(tmp_path.iterdir()) == []


def test_node_numbers_are_named_where_labels_are_numbers(exported):
    text = exported(Diagram((Node("a", "14"), Node("b", "1")), (Edge("a", "b"),)), ".txt").read_text()
    assert "\nNode 1: 14\n" in text and "\nNode 2: 1\n" in text and "To 1 (node 2)" in text


@pytest.mark.parametrize("suffix", [".txt", ".brf", ".html"])
@pytest.mark.parametrize(
    ("name", "facts"),
    [
        (
            "classes",
            ["Is a kind of Animal", "0..* Dog", "composition", "holds", "Depends on Food", "+bark()"],
        ),
        ("entities", ["records zero or more Album", "exactly one Artist", "artist_id"]),
        ("messages", ["1 of 6", "log in", "3 times", "replies", "wrong"]),
        ("flower", ["1. Petal", "Top, left of centre"]),
        ("figure", ["A volcano erupts", "Ash rises", "Etna"]),
    ],
)
def test_each_notation_is_put_in_words(exported, notations, suffix, name, facts):
    text = exported(notations[name], suffix).read_bytes().decode()
    text = " ".join((print_of(text) if suffix == ".brf" else text).split())
    assert [fact for fact in [*facts, "Not yet checked"] if fact not in text] == []


def test_a_control_character_reaches_no_file_and_unchecks_nothing(exported):
    edge = Edge("a", "a", target_end=End(label="x\x1by"))
    diagram = checked(Diagram((Node("a", "a\0b"),), (edge,), caption="c\fd", alt_text="e\af"))
    text = exported(diagram, ".txt").read_text()
    assert text.replace("\n", "").isprintable() and "Checked by a person" in text


def test_a_figure_that_could_not_be_read_says_so(exported):
    unread = Diagram(kind=Kind.FIGURE, doubts=(DoubtedPlace(Unexplained.UNREADABLE, Box(0, 0, 9, 9)),))
    assert "This diagram could not be read" in exported(unread, ".txt").read_text()
