import os
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

import diagator

ROOT = Path(__file__).parents[2]
SOURCES = ("diagator", "ui", "resources", "sample_diagrams")


def test_an_installed_wheel_converts_and_exports_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    offline = ["--quiet", "--offline", "--no-cache", "--python", sys.executable]
    subprocess.run(
        [find_uv_bin(), "build", "--wheel", "--no-build-isolation", *offline], cwd=source, check=True
    )
    (wheel,) = source.glob("dist/*.whl")
    subprocess.run(
        [find_uv_bin(), "pip", "install", "--no-deps", "--target", site, *offline, wheel], check=True
    )

    packages = {path.parent.name for path in site.glob("*/__init__.py")}
    assert packages == {"diagator", "diagator_resources", "diagator_samples", "diagator_ui"}
    # The editable install would quietly supply any module that the wheel lacks.
    for folder, package in (("diagator", "diagator"), ("ui/diagator_ui", "diagator_ui")):
        modules = [path.relative_to(source / folder) for path in (source / folder).rglob("*.py")]
        assert [module for module in modules if not (site / package / module).exists()] == []

    def installed(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run([site / "bin/diagator", *arguments], cwd=tmp_path, env=environment, check=True)

    installed("convert", site / "diagator_samples/countdown.png", "--out", "graphs")
    assert "Start" in [node.label for node in diagator.load(tmp_path / "graphs/countdown.json").nodes]
    installed("export", "graphs", "--out", "lesson.html", "--lang", "th")
    assert "สารบัญ" in (tmp_path / "lesson.html").read_text()
