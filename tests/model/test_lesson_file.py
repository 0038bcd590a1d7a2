import json
import zipfile

import pytest

from diagator.errors import DiagatorError
from diagator.limits import MAX_LESSON_FIGURES, MAX_LESSON_MEGABYTES
from diagator.model import lesson_file
from diagator.model.checking import checked
from diagator.model.lesson import Figure, Lesson


@pytest.fixture
def path(tmp_path, sample):
    figures = [("a", sample("countdown")), ("b", checked(sample("thai-grade")))]
    lesson_file.save(tmp_path / "a.lesson", "Week 1", figures)
    return tmp_path / "a.lesson"


def change_index(path, **fields):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["lesson.json"] = json.dumps(json.loads(members["lesson.json"]) | fields)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def grow(path):
    with path.open("ab") as file:
        file.truncate(MAX_LESSON_MEGABYTES * 1_000_000 + 1)


def test_it_lists_its_figures_and_gives_each_whole(path, sample):
    lesson = lesson_file.load(path)
    assert (lesson.title, [figure.checked for figure in lesson.figures]) == ("Week 1", [False, True])
    assert lesson_file.LessonMember(path, "a").load() == sample("countdown")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-30]), "cut off"),
        (lambda path: path.write_bytes(path.read_bytes()[:3000]), "cut off"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("Notes"), "not a lesson"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not a lesson"),
        (lambda path: change_index(path, version=2, figures={"a new": "form"}), "newer Diagator"),
        (lambda path: change_index(path, figures=[{"key": "c", "kind": "tree"}]), "damaged"),
        (
            lambda path: change_index(path, figures=[{"key": "a"}] * (MAX_LESSON_FIGURES + 1)),
            "10,000 figures",
        ),
        (lambda path: change_index(path, title=" " * 17_000_000), "16 megabytes"),
        (grow, "2,000 megabytes"),
    ],
)
def test_a_bad_lesson_gets_one_line_with_the_cause(path, damage, cause):
    damage(path)
    with pytest.raises(DiagatorError, match=rf"\A.*a\.lesson: .*{cause}.*\Z"):
        lesson_file.load(path)


def test_a_damaged_figure_spoils_no_other(path, sample):
    path.write_bytes(path.read_bytes().replace(b"Read n", b"Read m"))
    with pytest.raises(DiagatorError, match="damaged"):
        lesson_file.LessonMember(path, "a").load()
    assert lesson_file.LessonMember(path, "b").load() == checked(sample("thai-grade"))


def test_unknown_fields_survive_saving_a_figure(path):
    change_index(path, author="ครู")
    member = lesson_file.LessonMember(path, "a")
    member.save(checked(member.load()))
    assert lesson_file.load(path).unchecked == 0
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("lesson.json"))["author"] == "ครู"


def test_a_lesson_is_replaced_only_until_it_has_been_corrected_in_place(path, sample):
    lesson_file.save(path, "Again", [("a", sample("countdown"))])
    member = lesson_file.LessonMember(path, "a")
    member.save(checked(member.load()))
    with pytest.raises(DiagatorError, match="Corrections were made"):
        lesson_file.save(path, "Once more", [("a", sample("countdown"))])
    assert member.load().checked


def test_a_figure_moves_past_those_that_are_taken_out():
    lesson = Lesson(places=tuple(map(Figure, "abcd"))).without("b")
    assert [figure.key for figure in lesson.moved("a", 1).figures] == list("cad")
    assert [figure.key for figure in lesson.moved("d", -1).with_back("b").figures] == list("dabc")
