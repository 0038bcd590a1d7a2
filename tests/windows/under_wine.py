"""The ZIP and the installer under Wine. Only packaging/windows/test runs these."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
import zipfile
from collections import Counter
from pathlib import Path

import pypdfium2
import pytesseract
import pytest
from diagator_samples import samples
from PIL import ImageGrab

import diagator
from tests.desktop.desktop import Desktop, wait_until
from tests.windows.wine import Wine

BUILD = Path(os.environ["WINDOWS_BUILD"])
ROOT = Path(__file__).parents[2]
KILL_A_WORKER = """
import contextlib, subprocess, sys, time, psutil
program, pictures, out = sys.argv[1:]
convert = subprocess.Popen([program, "convert", pictures, "--out", out], stdout=sys.stdout, stderr=sys.stderr)
while convert.poll() is None:
    with contextlib.suppress(psutil.Error):
        for python in psutil.Process(convert.pid).children():
            for worker in python.children():
                for tesseract in worker.children():  # so it is in the middle of a picture
                    worker.kill()
                    with contextlib.suppress(psutil.Error):  # half started, it would wait for ever
                        tesseract.kill()
                    sys.exit(convert.wait())
    time.sleep(0.02)
"""
# Wine's own shell ignores a user's file types.
DOUBLE_CLICK = r"""
import subprocess, sys, winreg
def value(key):
    return winreg.QueryValue(winreg.HKEY_CURRENT_USER, "Software\\Classes\\" + key)
sys.exit(subprocess.call(value(value(".lesson") + r"\shell\open\command").replace("%1", sys.argv[1])))
"""
# Wine's type library gives one argument a default of type VT_VARIANT, which comtypes cannot read.
START_WINDOWS_ENGINES = """
from comtypes.automation import VARIANT, VT_VARIANT
from diagator.speech.worker import OneCoreEngine, SapiEngine
VARIANT.value = VARIANT.value.getter(lambda self: None if self.vt == VT_VARIANT else self._get_value())
for engine in (SapiEngine, OneCoreEngine):
    try:
        engine()
    except Exception as error:
        print(engine.__name__, ascii(error))
"""
# Waits for the installer's page with the words, and prints the classes of its controls.
READ_THE_INSTALLER = """
import contextlib, sys, time, win32gui
for _ in range(900):
    with contextlib.suppress(win32gui.error):  # a page is being replaced
        controls = []
        win32gui.EnumChildWindows(win32gui.GetForegroundWindow(), lambda one, _: controls.append(one), 0)
        shown = [*filter(win32gui.IsWindowVisible, controls)]
        if any(sys.argv[1] in win32gui.GetWindowText(control) for control in shown):
            sys.exit(print(*map(win32gui.GetClassName, shown)))
    time.sleep(0.2)
sys.exit("There is no such page.")
"""
RENDER = """
import os, sys
from diagator.speech import sound
from diagator.speech.espeak_engine import EspeakEngine
os.environ["PATH"] = os.path.join(sys.prefix, "programs")
for rate, text in zip(sys.argv[1::2], sys.argv[2::2]):
    print(len(sound.decode(EspeakEngine().render(text, "en", int(rate)))) / len(sound.silence(1)))
"""


@pytest.fixture(scope="module")
def wine():
    with Desktop() as desktop, Wine(BUILD / "wine", desktop) as wine:
        runtime = BUILD / "work/Diagator/runtime"
        wine.add_icu(runtime / "Lib/site-packages/PySide6/Qt6Core.dll", runtime / "programs")
        wine.drop_colour_profiles(runtime / "Lib/site-packages/PySide6/plugins/platforms/qwindows.dll")
        wine.add_c_library(next(BUILD.glob("work/conda/**/ucrt-*/ucrtbase.dll")))
        yield wine


@pytest.fixture(scope="module")
def unzipped(wine):
    """In a folder that the user cannot write to."""
    with zipfile.ZipFile(next(BUILD.glob("Diagator-*.zip"))) as archive:
        archive.extractall(wine.drive / "โปรแกรม, ของโรงเรียน")
    return wine.drive / "โปรแกรม, ของโรงเรียน/Diagator"


@pytest.fixture(scope="module")
def setup(wine):
    return Path(shutil.copy(next(BUILD.glob("Diagator-*-setup.exe")), wine.folder("ดาวน์โหลด")))


@pytest.fixture(scope="module")
def installed(wine, setup):
    wine.run(setup, "/S")
    return wine.profile / "AppData/Local/Programs/Diagator"


@pytest.fixture(params=["unzipped", "installed"])
def program(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def folder(wine, request):
    return wine.folder(f"แบบฝึกหัด {request.node.name[5:20]} {request.node.name[-9:-1]}")


@pytest.fixture(scope="module")
def pictures(wine):
    given = Path(os.environ["PICTURES"] or samples()[0].picture.parent)
    folder = wine.folder("รูป ภาพ")
    for picture in (*given.glob("*.png"), *given.glob("*.jpg")):
        shutil.copyfile(picture, folder / picture.name)
    return folder


@pytest.fixture(scope="module")
def linux(tmp_path_factory):
    """Runs the bundle's own code and models on Linux, whatever has changed in the checkout since."""
    code = tmp_path_factory.mktemp("code")
    for package in BUILD.glob("work/Diagator/runtime/Lib/site-packages/diagator*"):
        shutil.copytree(package, code / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    return lambda *arguments: subprocess.run([sys.executable, "-m", "diagator_ui", *arguments], cwd=code)


@pytest.fixture(scope="module")
def on_linux(linux, pictures):
    out = BUILD / "graphs/linux"
    shutil.rmtree(out, ignore_errors=True)
    linux("convert", pictures, "--out", out)
    return out


def contents(folder):
    """Every node and edge of the folder's graphs, by its words."""
    found = Counter()
    for file in folder.glob("*.json"):
        graph = diagator.load(file)
        labels = {node.id: node.label for node in graph.nodes}
        found.update((file.name, label) for label in labels.values())
        found.update(
            (file.name, labels[edge.source], labels[edge.target], edge.label) for edge in graph.edges
        )
    return found


def wait_to_see(wine, words):
    def is_shown():
        screen = ImageGrab.grab(xdisplay=wine.desktop.environment["DISPLAY"])
        screen.save(BUILD / "window.png")
        return words in " ".join(pytesseract.image_to_string(screen, config="--psm 11").split())

    wait_until(is_shown, lambda: f"{words}. {(wine.desktop.home / 'chroot.log').read_text()}", seconds=120)


def test_the_zip_carries_its_parts_notices_and_the_source_that_the_gpl_asks_for():
    with zipfile.ZipFile(next(BUILD.glob("Diagator-*.zip"))) as archive:
        notices = archive.read("Diagator/Licences.txt").decode()
        packed = archive.open("Diagator/runtime/programs/espeak-ng-source.tar.gz")
        with tarfile.open(fileobj=packed) as source:
            assert {"./COPYING", "./src/espeak-ng.c", "./dictsource/en_rules"} <= set(source.getnames())
    parts = notices.split("\nPART: ")
    for title, words in {
        "liblouis": "LGPL",
        "espeak-ng": "GPL-3",
        "PySide6": "LGPL-3.0",
        "LGPL-3": "GNU LESSER GENERAL PUBLIC LICENSE",
        "python-3": "Python Software Foundation",
        "tesserocr": "Leptonica",
        "libcairo2": "Copyright",
        "tiny-skia .* in resvg": "BSD-3-Clause",
        "PCRE2, in Qt": "University of Cambridge",
        "HarfBuzz.* in Qt": "Permission is hereby granted",
        "Freetype 2, in Qt": "David Turner",
        "LibJPEG.* in Qt": "Independent JPEG Group",
        "TIFF.* in Qt": "Sam Leffler",
        "WebP.* in Qt": "Google",
        "XSVG, in Qt": "Permission to use",
        "The licences that Qt": "UNICODE LICENSE",
    }.items():
        assert any(re.match(title, part) and words in part for part in parts), title


def test_the_doctor_misses_only_a_thai_voice_and_libreoffice(wine, program):
    report = wine.run(program / "bin/diagator.exe", "doctor")
    print(report)
    assert re.findall(r"(?m)^Missing.*?: ([\w ]+)", report) == ["Thai voice", "LibreOffice"]
    assert "OK: English voice (eSpeak NG)" in report


def test_windows_engines_load_and_get_as_far_as_wines_stubs(wine, program):
    """Or eSpeak would hide a library that the build has left out."""
    output = wine.run(program / "runtime/python.exe", "-c", START_WINDOWS_ENGINES)
    assert "SapiEngine COMError(-2147467263, 'Not implemented." in output
    assert "OneCoreEngine PrismUnknownError" in output


def test_espeak_says_the_last_letter_and_other_scripts_at_the_rate_asked(wine, unzipped):
    sentence = "Print the total of the numbers"
    requests = ("200", sentence, "400", sentence, "200", "W", "200", "--version", "200", "λόγος мир 水 café")
    output = wine.run(unzipped / "runtime/python.exe", "-c", RENDER, *requests)
    print(output)
    usual, fast, *others = map(float, output.split())
    assert 1 < usual < 2.5 and 0.4 < fast / usual < 0.65
    assert len(others) == 3 and all(0.25 < seconds < 8 for seconds in others)


def test_convert_reads_what_linux_reads(wine, program, folder, pictures, on_linux, request):
    wine.run(program / "bin/diagator.exe", "convert", pictures, "--out", folder, status=None)
    kept = BUILD / "graphs" / request.node.callspec.id
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(folder, kept)
    ours, linux = contents(folder), contents(on_linux)
    print(f"{(ours & linux).total()} nodes and edges agree, of {ours.total()} and Linux's {linux.total()}")
    assert linux and 2 * (ours & linux).total() >= 0.99 * (ours.total() + linux.total())


def test_every_export_is_written_and_the_texts_are_linuxs(
    wine, program, folder, sample_folder, linux, tmp_path
):
    graphs = {
        name: shutil.copy(sample_folder / f"{name}.json", folder) for name in ("countdown", "thai-grade")
    }
    english, thai = map(Path, graphs.values())

    def exported(graph, name, *options):
        wine.run(program / "bin/diagator.exe", "export", graph, "--out", folder / name, *options)
        return folder / name

    for name, *options in (["a.txt"], ["a.mmd"], ["a.dot"], ["a.brf"], ["b.brf", "--grade", "2"]):
        linux("export", english, "--out", tmp_path / name, *options)
        assert exported(english, name, *options).read_bytes() == (tmp_path / name).read_bytes()
    for name in ("ไทย.html", "ไทย.svg"):
        assert diagator.load(thai).title in exported(thai, name).read_text(encoding="utf-8")
    assert len(exported(thai, "ไทย.brf").read_text(encoding="ascii").split()) > 20
    assert pypdfium2.PdfDocument(exported(thai, "ไทย.pdf"))[0].render().to_pil().getextrema()[0] == (0, 255)
    assert "Countdown" in pytesseract.image_to_string(str(exported(english, "a.png")), config="--psm 11")
    assert len(diagator.open_lesson(exported(thai, "ไทย.lesson")).lesson.figures) == 1
    for drawing in ("a.dot", "ไทย.svg"):
        assert "node" in wine.run(program / "bin/diagator.exe", "walk", folder / drawing, "--lang", "en")


def test_a_killed_worker_loses_one_file(wine, program, folder):
    for sample in samples()[-2:]:
        shutil.copy(sample.picture, folder)
    arguments = program / "bin/diagator.exe", folder, folder / "out"
    output = wine.run(program / "runtime/python.exe", "-c", KILL_A_WORKER, *arguments, status=1)
    assert "crashed" in output and len(list(folder.glob("out/*.json"))) == 1


def test_the_window_opens_a_lesson_and_answers_keys_aloud(
    wine, program, folder, sample_folder, linux, request
):
    recording = wine.desktop.recording
    lesson = folder / "บท ที่ 1.lesson"
    linux("export", sample_folder / "countdown.json", sample_folder / "water-cycle.json", "--out", lesson)
    opener = [program / "Diagator.exe"]
    if request.node.callspec.id == "installed":
        opener = [program / "runtime/python.exe", "-c", DOUBLE_CLICK]
    window = wine.desktop.start(*wine.command(*opener, lesson))
    wait_to_see(wine, "2 figures")
    wine.desktop.press("Return")
    wait_to_see(wine, "6 nodes")
    wine.desktop.press("Down")
    wait_to_see(wine, "1 parent, 1 child")
    recording.wait_for_quiet(2)
    pressed = time.monotonic()
    wine.desktop.press("Up")
    recording.wait_for_speech(pressed)
    recording.wait_for_quiet()
    print(f"The sound card played {recording.seconds_of_sound_since(pressed):.1f} s of speech for one key")
    wine.desktop.press("ctrl+q")
    assert window.wait(60) == 0


def test_a_failed_set_up_of_a_checkout_says_so_and_is_tried_again(wine, folder):
    """With a stand-in for uv."""
    for name in ("run.cmd", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    (folder / "uv.cmd").write_text(
        "@echo asked uv %1 with %UV_LINK_MODE%\n@if %1==pip exit /b 2\n@mkdir .venv 2>nul\n@exit /b 0\n",
        newline="\r\n",
    )
    for _ in range(2):
        output = wine.run("cmd", "/c", folder / "run.cmd", "doctor", status=1)
        assert "asked uv pip with copy" in output and "Set-up failed" in output


def test_it_installs_over_itself_by_keyboard_and_is_removed_without_the_users_graphs(
    wine, installed, unzipped, setup
):
    entry = wine.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Diagator.lnk"
    (stale := installed / "runtime/Lib/of_an_older_version.py").touch()
    (graph := installed / "กราฟ.json").write_text("{}")
    while_running = "import subprocess, sys; sys.exit(subprocess.call([sys.argv[1], '/S']))"
    wine.run(installed / "runtime/python.exe", "-c", while_running, setup, status=2)
    assert stale.exists()

    installer = wine.desktop.start(*wine.command(setup))
    for words in ("needs no administrator", "has been installed"):
        classes = wine.run(unzipped / "runtime/python.exe", "-c", READ_THE_INSTALLER, words)
        assert set(classes.split()) == {"Button", "Static", "#32770"}  # the last is a dialog
        wine.desktop.press("Return")
    finished = time.monotonic()
    assert installer.wait(60) == 0 and not stale.exists()
    assert all(name.encode("utf-16-le") in entry.read_bytes() for name in installed.parts[-5:])
    wait_until(lambda: wine.desktop.recording.seconds_of_sound_since(finished) > 0.5, "the first words", 120)
    wine.desktop.press("ctrl+q")
    wait_until(lambda: "python" not in wine.run("tasklist"), "Diagator to end")
    assert wine.keys_naming("Diagator", "HKCU") and not wine.keys_naming("Diagator", "HKLM")
    assert (installed / "Licences.txt").exists()

    wine.run(installed / "Uninstall.exe", "/S")  # which goes on in a copy of itself
    wait_until(lambda: not entry.exists() and not wine.keys_naming("Diagator", "HKCU"), "the removal", 300)
    assert list(installed.iterdir()) == [graph]
