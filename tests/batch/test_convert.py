import functools
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import diagator
from diagator.batch.gathering import gather
from diagator.batch.names import UniqueNames
from diagator.batch.scanning import scan
from tests.batch.sources import correct, open_as_the_window_does, words_of, write_source
from tests.batch.test_pool import has_ended
from tests.importers.drawio_files import FLOW, line, model, mxfile, shape
from tests.importers.pdf_files import CAPTIONS, write_worksheet


@pytest.fixture
def folders(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in", tmp_path / "out"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_files_that_share_a_name_get_outputs_of_their_own():
    files = ["x/a.png", "x/a.jpg", "x/a-png.gif", "x/B.png", "y/b.png", "x/c.png"]
    assert UniqueNames().claim_for(list(map(Path, files))) == ["a-png-2", "a-jpg", "a-png", "x-B", "y-b", "c"]


def test_a_folder_is_taken_in_the_order_of_its_pages(tmp_path):
    names = ["intro.json", "Sheet-p2.json", "Sheet-p2-2.json", "Sheet-p10.json"]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in scan([tmp_path]).files] == names


def test_one_bad_file_does_not_stop_the_rest(cli, folders, qapp, sample_folder):
    given, out = folders
    (given / "empty.png").touch()
    (given / "notes.txt").write_text("not looked at")
    (given / "loose.drawio").write_text(mxfile(model(shape("a", "A", 0, 0), line("e", "a", (300, 300)))))
    shutil.copy(sample_folder / "countdown.png", given / "นับ ถอยหลัง.PNG")
    write_worksheet(given / "sheet.pdf", sample_folder / "countdown.png")
    done = cli("convert", given, given / "missing.png", "--out", out)
    assert done.returncode == 1
    assert sorted(done.stderr.splitlines()) == [
        f"{given / 'empty.png'}: The file is empty.",
        f"{given / 'missing.png'}: There is no such file or folder.",
    ]
    assert names_in(out) == ["loose.json", "sheet-p1.json", "sheet-p2.json", "นับ ถอยหลัง.json"]
    assert diagator.load(out / "sheet-p2.json").title == CAPTIONS[1]
    assert "Saved 4 graphs" in done.stdout and f"{given / 'notes.txt'}: It is not a picture" in done.stdout
    assert f"{out / 'loose.json'}: 1 doubt\n" in done.stdout


def test_a_graph_is_replaced_only_with_overwrite(cli, folders):
    given, out = folders
    (given / "flow.drawio").write_text(FLOW, encoding="utf-8")
    out.mkdir()
    (out / "flow.json").write_text("the teacher's work")
    assert "--overwrite" in cli("convert", given, "--out", out).stdout
    assert (out / "flow.json").read_text() == "the teacher's work"
    correct(out / "flow-2.json")
    assert "flow-2.json already exists" in cli("convert", given, "--out", out).stdout
    assert diagator.load(out / "flow-2.json").checked
    assert cli("convert", given, "--out", out, "--overwrite").returncode == 0
    assert names_in(out) == ["flow-2.json", "flow.json"] and not diagator.load(out / "flow-2.json").checked
    (out / "flow-2.json").unlink()
    assert cli("convert", given, "--out", out, "--overwrite").returncode == 0
    assert len(diagator.load(out / "flow.json").nodes) == 3


def test_a_folder_with_nothing_to_convert_says_so(cli, folders):
    done = cli("convert", folders[0], "--out", folders[1])
    assert (done.returncode, done.stderr) == (
        1,
        f"{folders[0]}: There is no picture, document or graph in it.\n",
    )


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_no_process_and_no_partial_file(folders, sample_folder, stop):
    given, out = folders
    (given / "0.drawio").write_text(FLOW, encoding="utf-8")
    for number in range(1, 40):
        shutil.copy(sample_folder / "countdown.png", given / f"{number}.png")
    command = [sys.executable, "-m", "diagator_ui", "convert", given, "--out", out]
    # A test run that was started in the background would pass on its deafness to Ctrl+C.
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=listen
    ) as process:
        while not (out / "0.json").exists() and process.poll() is None:
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        errors = process.communicate(timeout=30)[1]
    assert errors == ("Stopped.\n" if stop == signal.SIGINT else "")
    assert workers and all(has_ended(worker.pid) for worker in workers)
    assert all(diagator.load(path).nodes for path in out.glob("*.json"))
    assert stop == signal.SIGKILL or all(name.endswith(".json") for name in names_in(out))


def first_labels(folder):
    return {path.name: diagator.load(path).nodes[0].label for path in folder.iterdir()}


def test_another_file_of_the_same_name_gets_a_graph_of_its_own(cli, tmp_path):
    for week in ("One", "Two"):
        done = cli("convert", write_source(tmp_path / week / "fig.drawio", week), "--out", tmp_path / "out")
    assert first_labels(tmp_path / "out") == {"fig.json": "One", "fig-2.json": "Two"}
    assert done.returncode == 0 and "fig-2.json" in done.stdout


def test_a_document_that_gains_a_page_keeps_its_graphs_and_their_order(cli, folders):
    given, out = folders
    cli("convert", write_source(given / "sheet.drawio", "A", "B"), "--out", out)
    correct(out / "sheet-1.json")
    cli("convert", write_source(given / "sheet.drawio", "B", "New", "A"), "--out", out)
    assert first_labels(out) == {"sheet-1.json": "A", "sheet-2.json": "B", "sheet-2-2.json": "New"}
    assert words_of(gather([out])) == ["B", "New", "A*"]


def test_corrections_made_in_the_window_are_converted_and_exported(cli, folders):
    given, out = folders
    opened = open_as_the_window_does(write_source(given / "a.drawio", "A"))
    correct(opened.path_of(opened.lesson.figures[0].key))
    assert "Copied from" in cli("convert", given, "--out", out).stdout
    assert diagator.load(out / "a.json").checked
    assert cli("export", given, "--out", out / "a.txt").stdout.endswith("1 figure, all checked.\n")


def test_a_source_finds_what_was_corrected_where_convert_saved_it(cli, folders):
    given, out = folders
    source = write_source(given / "a.drawio", "A", "B")
    cli("convert", source, "--out", out)
    correct(out / "a-1.json")
    assert [figure.is_read for figure in gather([source]).lesson.figures] == [True, False]
    assert words_of(open_as_the_window_does(source)) == ["A*", "B"]
    correct(out / "a-2.json")  # though the window has a reading of its own by now
    cli("convert", source, "--out", out)
    assert "2 figures, all checked" in cli("export", source, "--out", given / "a.txt").stdout


def test_graphs_that_are_named_are_converted_once_and_left_alone(cli, folders):
    given, out = folders
    content = '{"nodes": [{"id": 1, "name": "Bangkok"}], "links": []}'
    (given / "roads.json").write_text(content)
    for folder in (out, out, given, given):
        assert cli("convert", given / "roads.json", "--out", folder).returncode == 0
    assert (names_in(out), names_in(given)) == (["roads.json"], ["roads-2.json", "roads.json"])
    assert (given / "roads.json").read_text() == content
