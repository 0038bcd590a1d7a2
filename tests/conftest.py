"""Keeps every test away from the user's screen and settings, and makes property tests repeatable."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from diagator_samples import samples
from hypothesis import HealthCheck, settings

import diagator

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(home / "documents"))
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))


@pytest.fixture(scope="session")
def sample_folder() -> Path:
    return samples()[0].graph.parent


@pytest.fixture(scope="session")
def sample(sample_folder):
    """sample("countdown") is that sample's true graph."""
    return lambda name: diagator.load(sample_folder / f"{name}.json")


@pytest.fixture
def cli():
    """Runs the real command in a process of its own."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", "diagator_ui", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LANG": "C.UTF-8", "LC_ALL": "C.UTF-8", "LANGUAGE": "en"} | environment,
            timeout=120,
        )

    return run
