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
from diagator.batch.sources import Names, files_in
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
    assert Names().claim_for(list(map(Path, files))) == ["a-png-2", "a-jpg", "a-png", "x-B", "y-b", "c"]


def test_a_folder_is_taken_in_the_order_of_its_pages(tmp_path):
    names = ["intro.json", "Sheet-p2.json", "Sheet-p2-2.json", "Sheet-p10.json"]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in files_in([tmp_path], {".json"})] == names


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
    assert "Saved 4 graphs" in done.stdout
    assert f"{out / 'loose.json'}: 1 doubt\n" in done.stdout


def test_a_graph_is_replaced_only_with_overwrite(cli, folders):
    given, out = folders
    (given / "flow.drawio").write_text(FLOW, encoding="utf-8")
    out.mkdir()
    (out / "flow.json").write_text("the teacher's work")
    assert "--overwrite" in cli("convert", given, "--out", out).stdout
    assert (out / "flow.json").read_text() == "the teacher's work"
    assert cli("convert", given, "--out", out, "--overwrite").returncode == 0
    assert len(diagator.load(out / "flow.json").nodes) == 3


def test_a_folder_with_nothing_to_convert_says_so(cli, folders):
    done = cli("convert", folders[0], "--out", folders[1])
    assert (done.returncode, done.stderr) == (
        1,
        f"{folders[0]}: There is no picture, PDF or draw.io file in it.\n",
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
