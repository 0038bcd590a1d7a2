import io
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from diagator.export import export
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    End,
    Fragment,
    Kind,
    LineStyle,
    Mark,
    Node,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box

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
def doubted(sample):
    """With a doubted node, a doubted edge and a doubted place."""
    clean = sample("countdown")
    return replace(
        clean,
        nodes=(replace(clean.nodes[0], doubt=Doubt.TEXT), *clean.nodes[1:]),
        edges=(replace(clean.edges[0], doubt=Doubt.DIRECTION), *clean.edges[1:]),
        doubts=(DoubtedPlace(Unexplained.LOOSE_LINE, clean.nodes[2].box),),
    )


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


@pytest.fixture(scope="session")
def notations():
    """One diagram of each kind that has a notation of its own."""

    def table(label):
        return Node(label.split()[0], label, Shape.TABLE)

    plain, dashed = Arrow.NONE, LineStyle.DASHED
    classes = Diagram(
        tuple(
            map(table, ["Animal\n+name: String\n+eat(): void", "Dog\n+bark()", "Kennel\n-size: int", "Food"])
        ),
        (
            Edge("Dog", "Animal", target_end=End(Mark.TRIANGLE)),
            Edge(
                "Kennel",
                "Dog",
                "holds",
                plain,
                source_end=End(Mark.FILLED_DIAMOND, "1"),
                target_end=End(label="0..*"),
            ),
            Edge("Dog", "Food", line=dashed),
        ),
        title="Pets",
        kind=Kind.CLASS,
    )
    entities = Diagram(
        (table("Artist\nid"), table("Album\nid\nartist_id")),
        (
            Edge(
                "Artist",
                "Album",
                "records",
                plain,
                source_end=End(Mark.ONE),
                target_end=End(Mark.ZERO_OR_MANY),
            ),
        ),
        kind=Kind.ER,
    )
    messages = Diagram(
        tuple(Node(name, name, Shape.RECTANGLE) for name in ("User", "Site", "Store")),
        (
            Edge("Store", "Site", "record", order=2, line=dashed),
            Edge("User", "Site", "log in", order=0),
            Edge("Site", "Store", "find user", order=1),
            Edge("Site", "Site", "check", order=3),
            Edge("Site", "User", "welcome", order=4, line=dashed),
            Edge("Site", "User", "sorry", order=5, line=dashed),
        ),
        kind=Kind.SEQUENCE,
        fragments=(
            Fragment("loop", "3 times", 1, 5),
            Fragment("alt", "right", 4, 4),
            Fragment("else", "wrong", 5, 5),
        ),
    )
    figure = Diagram(
        kind=Kind.FIGURE,
        title="Figure 3",
        caption="A volcano erupts",
        alt_text="Ash rises",
        notes=(Text("Etna"),),
    )
    return {
        "classes": classes,
        "entities": entities,
        "messages": messages,
        "flower": flower(),
        "figure": figure,
    }


def flower():
    image = Image.new("RGB", (500, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((247, 200, 253, 360), fill="green")
    pen.ellipse((150, 30, 350, 230), fill="pink")
    pen.ellipse((215, 95, 285, 165), fill="gold")
    nodes = []
    for name, x, y, point in [
        ("Petal", 10, 100, (180, 110)),
        ("Centre", 410, 120, (250, 130)),
        ("Stem", 410, 290, (250, 300)),
    ]:
        pen.text((x, y), name, fill="black", font_size=20)
        pen.line((x + 60 if x < point[0] else x - 5, y + 10, *point), fill="black", width=2)
        nodes.append(Node(name.lower(), name, Shape.TEXT, Box(x, y, x + 60, y + 22), point=point))
    image.save(content := io.BytesIO(), "PNG")
    return Diagram(tuple(nodes), title="A flower", kind=Kind.ILLUSTRATION, picture=content.getvalue())
