from dataclasses import replace

import pytest
from diagator_samples import samples

import diagator
from diagator.export.subject import Subject
from diagator.model.diagram import Arrow, Diagram, Edge, Kind, Node


@pytest.fixture
def lesson(hostile):
    return [*(diagator.load(sample.graph) for sample in samples()), hostile]


@pytest.mark.parametrize(
    ("width", "language", "scheme", "whole_lesson"),
    [(1280, "en", "light", True), (320, "th", "dark", True), (320, "en", "light", False)],
)
def test_axe_finds_nothing(page, exported, node_modules, lesson, width, language, scheme, whole_lesson):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.goto(exported(lesson if whole_lesson else lesson[3], ".html", language).as_uri())
    page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    result = page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
    assert [(found["id"], found["nodes"][0]["html"]) for found in result["violations"]] == []
    assert len(result["passes"]) > 15
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [1280, 320])
def test_every_edge_is_followed_both_ways_by_links_alone(browser, exported, sample, width):
    diagrams = [sample("countdown"), sample("even-ones"), sample("library-er")]
    with browser.new_context(java_script_enabled=False, viewport={"width": width, "height": 700}) as context:
        page = context.new_page()
        page.goto(exported(diagrams, ".html").as_uri())
        for place, diagram in enumerate(diagrams, 1):
            number = Subject(diagram, "en").number
            for edge in diagram.edges:
                words = ("Connected to",) * 2 if edge.arrow is Arrow.NONE else ("To ", "From ")
                steps = {(edge.target, edge.source): words[1], (edge.source, edge.target): words[0]}
                for (here, there), word in steps.items():
                    ways = page.locator(f"#d{place}-n{number[here]} ~ ul > li")
                    way = ways.filter(has_text=word).filter(has_text=edge.label)
                    way.get_by_role("link", name=f"(node {number[there]})").press("Enter")
                    page.locator(f"#d{place}-n{number[there]}:target").wait_for()
                    heading = f"{number[there]}. {diagram.by_id[there].label}"
                    assert page.locator(":focus").inner_text() == heading


def test_the_page_stands_alone_and_labels_stay_text(page, exported, lesson, hostile):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = exported(lesson, ".html", title=hostile.title).as_uri()
    page.goto(address)
    assert [url for url in asked if not url.startswith("data:")] == [address]
    assert page.locator("script, [onerror]").count() == 0
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 8
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
    text = page.inner_text("main")
    assert [node.label for node in hostile.nodes if " ".join(node.label.split()) not in text] == []


def test_each_script_is_marked_with_its_language(exported, sample):
    assert '<span lang="th">2. รับค่า </span>score' in exported(sample("thai-grade"), ".html").read_text()
    assert '2. รับค่า <span lang="en">score</span>' in exported(sample("thai-grade"), ".html", "th").read_text()


def table_of(page, path):
    page.goto(path.as_uri())
    return [row.locator("th, td").all_inner_texts() for row in page.locator("tr").all()]


def test_a_state_machine_has_a_transition_table(page, exported, sample):
    machine = sample("even-ones")
    assert table_of(page, exported(machine, ".html")) == [
        ["State", "On 0", "On 1"],
        ["q0 (Initial and accepting state)", "q0", "q1"],
        ["q1", "q1", "q0"],
    ]
    guessing = replace(machine, edges=(Edge("q0", "q0", "0, 1"), Edge("q0", "q1", "1")))
    assert [row[1:] for row in table_of(page, exported(guessing, ".html"))[1:]] == [
        ["q0", "q1, q0"],
        ["none", "none"],
    ]


def test_a_machine_with_many_inputs_has_a_row_for_each(page, exported):
    edges = tuple(Edge("a", "b", f"event {number}") for number in range(9))
    machine = Diagram((Node("a", "Idle"), Node("b", "Busy")), edges, kind=Kind.STATE_MACHINE)
    assert table_of(page, exported(machine, ".html"))[1:] == [["Idle", edge.label, "Busy"] for edge in edges]
