import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from diagator.export import export
from diagator.model.diagram import Arrow, Diagram, Doubt, Edge, Node, Shape, Text

HOSTILE_LABELS = [
    "end",
    "f(x)",
    'say "hi"',
    "it's",
    "C:\\new\\N\\",
    "<img src=x onerror=alert(1)>",
    "</title><script>alert(1)</script>",
    "&lt; &amp; #35;",
    "**bold** _a_ `b` [c](d)",
    "1. first",
    "- dash",
    "a | b {c} ; %% d",
    '%%{init: {"theme": "dark"}}%%',
    "direction LR",
    "fa:fa-car $$x$$",
    "n1 --> n2",
    "{name}",
    "รับค่า n",
    "two\nlines",
    "",
]


@pytest.fixture(scope="session")
def hostile():
    """A ring with every shape and arrow, whose nodes and edges carry each format's own syntax."""
    shapes, arrows, count = list(Shape), list(Arrow), len(HOSTILE_LABELS)
    nodes = [Node(f"id {n}", label, shapes[n % len(shapes)]) for n, label in enumerate(HOSTILE_LABELS)]
    edges = [
        Edge(f"id {n}", f"id {(n + 1) % count}", label, arrows[n % len(arrows)])
        for n, label in enumerate(HOSTILE_LABELS)
    ]
    nodes.append(Node("group", HOSTILE_LABELS[5] + " group", members=("id 0", "id 1")))
    edges += [
        Edge("id 3", "id 3", "again"),
        Edge("id 3", "id 4", "twice"),
        Edge("id 9", "group", doubt=Doubt.TEXT),
    ]
    notes = tuple(map(Text, HOSTILE_LABELS[:-1]))
    return Diagram(tuple(nodes), tuple(edges), title=" ".join(HOSTILE_LABELS), notes=notes)


@pytest.fixture
def exported(tmp_path):
    def write(diagrams, suffix, *arguments, **options):
        path = tmp_path / f"handout{suffix}"
        export(diagrams, path, *arguments, **options)
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "These tests need Chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def node_modules():
    return Path(__file__).with_name("node_modules")  # `./run test` installs them
