"""Times speech from a real key to a recorded null sound card, and keys on a large diagram.

    python -m benchmarks.speech [--trials N]

Tones are off, so only speech counts. Each time includes X, PulseAudio and the recorder's own delay.
"""

import argparse
import ctypes
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from diagator_samples import samples
from PIL import Image

from diagator.model.diagram import Diagram, Edge, Node
from diagator.model.geometry import Box
from diagator.navigator import Navigator
from tests.desktop.desktop import Desktop, wait_until

WORDS = ["Add", "Read", "Print", "Order", "Move", "Load", "Name", "Join", "Double", "Update"]
FAST = 0.05  # seconds between keys, at 20 a second


def flowchart(size: int) -> Diagram:
    """Every label is new to the voice. Each step may skip the next, and each tenth goes back."""
    nodes = [
        Node(
            str(n),
            f"{WORDS[n % 10]} item {n} to total",
            box=Box(n % 2 * 300, n * 70, n % 2 * 300 + 200, n * 70 + 40),
        )
        for n in range(size)
    ]
    steps = [(n, n + ahead, label) for n in range(size - 2) for ahead, label in ((1, "Yes"), (2, "No"))]
    steps += [(n, n - 5, "Otherwise") for n in range(9, size, 10)]
    return Diagram(tuple(nodes), tuple(Edge(str(a), str(b), label) for a, b, label in steps), "Benchmark")


class Keyboard:
    """XTEST from this process, since starting xdotool would take longer than what is measured."""

    def __init__(self, desktop: Desktop) -> None:
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(desktop.environment["DISPLAY"].encode()))

    def press(self, *names: str) -> float:
        """At 20 a second. Gives the time of the last."""
        began = time.monotonic()
        for number, name in enumerate(names):
            time.sleep(max(0, began + number * FAST - time.monotonic()))
            code = self._x.XKeysymToKeycode(self._display, self._x.XStringToKeysym(name.encode())) & 0xFF
            for is_down in (1, 0):
                self._test.XTestFakeKeyEvent(self._display, code, is_down, 0)
            moment = time.monotonic()
            self._x.XFlush(self._display)
        return moment


def start_delay(desktop: Desktop, moment: float) -> float:
    """To the first sound after a quiet of 10 ms."""
    time.sleep(0.3)

    def onset() -> float | None:
        sounds = [moment - 1, *desktop.recording.sounds_since(moment - 1)]
        return next(
            (
                at
                for before, at in zip(sounds, sounds[1:], strict=False)
                if at > moment and at - before > 0.01
            ),
            None,
        )

    return wait_until(onset, "speech") - moment


def stop_delay(desktop: Desktop, moment: float) -> float:
    desktop.recording.wait_for_quiet(0.3)
    return max([moment, *desktop.recording.sounds_since(moment)]) - moment


def key_delays(
    desktop: Desktop, keyboard: Keyboard, key: str, trials: int
) -> tuple[list[float], list[float]]:
    starts, stops = [], []
    stop_delay(desktop, keyboard.press("Shift_L"))
    for _ in range(trials):
        starts.append(start_delay(desktop, keyboard.press(key)))
        stops.append(stop_delay(desktop, keyboard.press("Shift_L")))
    return starts, stops


def on_the_desktop(trials: int) -> Iterator[tuple[str, list[float]]]:
    with Desktop() as desktop:
        desktop.set(speech="on", tones=False)
        # As in an installed copy, modules are compiled once.
        desktop.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        desktop.environment["PYTHONPYCACHEPREFIX"] = str(desktop.home / "compiled")
        keyboard = Keyboard(desktop)
        launches = []
        for _ in range(6):
            moment = time.monotonic()
            program = desktop.start_diagator(samples()[0].graph)
            launches.append(start_delay(desktop, moment))
            desktop.end(program)
            desktop.recording.wait_for_quiet()
        yield "Launch to speech, saved graph", launches[1:]

        flowchart(2000).save(desktop.home / "large.json")
        program = desktop.start_diagator(desktop.home / "large.json")
        desktop.wait_for_window("Benchmark")
        time.sleep(4)
        for key, case in (("Down", "rendered ahead"), ("2", "not rendered ahead")):
            starts, stops = key_delays(desktop, keyboard, key, trials)
            yield f"Start, {case}", starts
        yield "Stop", stops
        starts, stops = [], []
        for _ in range(trials // 2):
            stops.append(stop_delay(desktop, keyboard.press(*["Down"] * 20, "Shift_L")))
            starts.append(start_delay(desktop, keyboard.press(*["Down"] * 20, "Shift_L", "Down")))
        yield "Start, at 20 keys a second", starts
        yield "Stop, at 20 keys a second", stops
        desktop.end(program)

        starts, stops = [], []
        picture = large_picture(desktop.home / "large.png")
        while len(starts) < trials:  # in short runs, which end before the first report of progress
            program = desktop.start_diagator(picture)
            desktop.wait_for_window("Diagator")
            time.sleep(0.5)
            more_starts, more_stops = key_delays(desktop, keyboard, "F6", 2)
            if desktop.run("xdotool", "getactivewindow", "getwindowname") == "Diagator":  # still reading
                starts, stops = starts + more_starts, stops + more_stops
            desktop.end(program)
        yield "Start, while recognising", starts
        yield "Stop, while recognising", stops


def large_picture(path: Path) -> Path:
    tile = Image.open(samples()[0].picture)
    sheet = Image.new("RGB", (tile.width * 8, tile.height * 8))
    for number in range(64):
        sheet.paste(tile, (number % 8 * tile.width, number // 8 * tile.height))
    sheet.save(path)
    return path


def answer_times() -> Iterator[tuple[str, list[float]]]:
    chance, navigator = random.Random(0), Navigator(flowchart(2000))
    seven = ["down"] * 8 + ["up", "left", "right", "space", "enter", "esc"]
    others = ["unheard", "backspace", "where", "loops", "mark", "bookmarks", "overview", "spell", "2", "esc"]
    for case, keys in (
        ("The seven keys", seven),
        ("Other keys", others),
        ("Find, quiz", ["find=199", "quiz"]),
    ):
        times = []
        for key in chance.choices(keys, k=4000):
            began = time.perf_counter()
            navigator.press(key)
            times.append(time.perf_counter() - began)
        yield f"{case}, 2,000 nodes", times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=20)
    trials = parser.parse_args().trials
    print("| Case | Trials | Median, ms | 95th percentile, ms | Worst, ms |\n|---|---|---|---|---|")
    for cases in (answer_times(), on_the_desktop(trials)):
        for case, times in cases:
            high = statistics.quantiles(times, n=20, method="inclusive")[-1]
            figures = " | ".join(
                f"{1000 * each:.1f}" for each in (statistics.median(times), high, max(times))
            )
            print(f"| {case} | {len(times)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
