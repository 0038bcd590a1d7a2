"""Runs the three renderers, and Chromium to measure and paint what they draw."""

import base64
import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page, sync_playwright

from training.rendering.plans import Source

MERMAID = Path(__file__).parents[2] / "tests/export/node_modules/mermaid/dist/mermaid.min.js"
MEASURE = Path(__file__).with_name("measure.js")
DELIMITER = "END-OF-PICTURE"


class Unusable(Exception):
    """The picture was not drawn, or its truth would be a guess."""


class Renderers:
    def __init__(self, page: Page, plantuml: "subprocess.Popen[str]") -> None:
        self._page, self._plantuml = page, plantuml
        self._devtools = page.context.new_cdp_session(page)
        page.add_script_tag(path=MERMAID)
        page.add_script_tag(content=f"window.measure =\n{MEASURE.read_text(encoding='utf-8')}")

    def lay_out(self, source: Source, text_size: float, margin: int) -> dict[str, Any]:
        """What measure.js finds. The picture stays on the page until the next one."""
        try:
            markup = f"{self._svg(source)}<style>{source.css}</style>"
            arguments = [markup, source.language, text_size, margin]
            # One string crosses from the page far faster than thousands of numbers.
            return dict(json.loads(self._page.evaluate("all => JSON.stringify(measure(all))", arguments)))
        except (Error, subprocess.SubprocessError) as error:
            raise Unusable(str(error).splitlines()[0]) from error

    def png(self, width: int, height: int) -> bytes:
        self._page.set_viewport_size({"width": width, "height": height})
        return base64.b64decode(
            self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        )

    def _svg(self, source: Source) -> str:
        if source.language == "mermaid":
            return str(
                self._page.evaluate("async text => (await mermaid.render('m', text)).svg", source.text)
            )
        if source.language == "graphviz":
            return subprocess.check_output(
                ["dot", "-q", "-Tsvg"], input=source.text, encoding="utf-8", timeout=20
            )
        assert self._plantuml.stdin and self._plantuml.stdout
        print(source.text, end="", file=self._plantuml.stdin, flush=True)
        svg = ""
        for line in self._plantuml.stdout:
            svg += line
            if DELIMITER in line:
                return svg.replace(DELIMITER, "")
        raise RuntimeError("PlantUML has stopped")


@contextmanager
def started() -> Iterator[Renderers]:
    """One page and one Java process serve every picture, since both are slow to start."""
    chromium = shutil.which("chromium")
    if not (chromium and shutil.which("plantuml") and MERMAID.exists()):
        raise SystemExit("Chromium, PlantUML or Mermaid is missing: run training/setup.sh")
    command = ["plantuml", "-tsvg", "-charset", "UTF-8", "-pipe", "-pipedelimitor", DELIMITER]
    with (
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as plantuml,
        sync_playwright() as playwright,
    ):
        flags = ["--disable-gpu", "--disable-lcd-text", "--font-render-hinting=none"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield Renderers(browser.new_context(offline=True).new_page(), plantuml)
