import re
from dataclasses import replace

import pypdfium2
import pytest

from diagator.export.subject import Subject
from diagator.model.checking import checked
from diagator.model.diagram import Arrow, Diagram, Edge, Kind, Node


@pytest.fixture
def lesson(hostile, notations, sample):
    drawn = [notations[name] for name in ("classes", "messages", "flower")]
    return [*map(sample, ["countdown", "thai-grade", "order-lanes", "even-ones"]), *drawn, hostile]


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
                    ways = page.locator(f"#d{place}-n{number[here]} ~ ul")
                    name = rf"^{word}.*\(node {number[there]}\).*{re.escape(edge.label)}"
                    ways.get_by_role("link", name=re.compile(name)).press("Enter")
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
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * len(lesson)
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
        ["q0", "q0, q1"],
        ["none", "none"],
    ]


def test_a_machine_with_many_inputs_has_a_row_for_each(page, exported):
    edges = tuple(Edge("a", "b", f"event {number}") for number in range(9))
    machine = Diagram((Node("a", "Idle"), Node("b", "Busy")), edges, kind=Kind.STATE_MACHINE)
    assert table_of(page, exported(machine, ".html"))[1:] == [["Idle", edge.label, "Busy"] for edge in edges]


def test_a_table_link_names_its_input_and_direction(page, exported, sample):
    page.goto(exported(sample("even-ones"), ".html").as_uri())
    assert page.locator("td").get_by_role("link", name="On 1, from q0 to q1 (node 2)").count() == 1


def test_the_picture_is_four_times_as_large_at_400_percent(browser, exported, sample):
    """Zooming a 1280-pixel window to 400% makes it 320 CSS pixels wide, each four on the screen."""
    address, widths = exported(sample("library-er"), ".html").as_uri(), []
    for zoom in (1, 4):
        window = {"width": 1280 // zoom, "height": 1024 // zoom}
        with browser.new_context(viewport=window, device_scale_factor=zoom) as context:
            page = context.new_page()
            page.goto(address)
            widths.append(page.locator("img").bounding_box()["width"] * zoom)
            assert page.evaluate("document.documentElement.scrollWidth") <= window["width"]
            page.get_by_role("checkbox").check()
            assert page.locator("img").bounding_box()["width"] <= window["width"]
    assert widths[0] > 600 and widths[1] == pytest.approx(4 * widths[0])


@pytest.mark.parametrize("pictures", [True, False])
def test_the_picture_and_the_nodes_link_both_ways(page, exported, sample, pictures):
    diagram = sample("library-er")
    page.set_viewport_size({"width": 320, "height": 256})
    page.goto(exported(diagram, ".html", pictures=pictures).as_uri())
    assert page.locator("img").get_attribute("src").startswith("data:image/png") == pictures
    for number, node in enumerate(Subject(diagram, "en").nodes, 1):
        page.get_by_role("link", name=f"Show node {number} in the picture").press("Enter")
        tag = page.locator(f"#d1-p{number}:target:focus")
        seen, image = tag.bounding_box(), page.locator("img").bounding_box()
        assert tag.inner_text() == f"#{number}" and 0 <= seen["x"] < 320 and 0 <= seen["y"] < 256
        if pictures:
            scale = image["width"] / page.evaluate("document.images[0].naturalWidth")
            corner = image["x"] + node.box.left * scale, image["y"] + node.box.top * scale
            assert (seen["x"], seen["y"]) == pytest.approx(corner, abs=24)
        tag.press("Enter")
        assert page.locator(f"#d1-n{number}:target").inner_text() == f"{number}. {node.label}"


def test_the_alt_text_says_whether_a_person_has_checked(exported, sample):
    def alt(diagram):
        return re.search('<img alt="(.*?)"', exported(diagram, ".html").read_text())[1]

    assert "parts may be missing" in alt(sample("countdown"))
    assert "A person has checked" in alt(checked(sample("countdown")))


def test_the_uncertain_parts_are_listed_with_links(page, exported, doubted):
    page.goto(exported(doubted, ".html").as_uri())
    items = page.locator("#d1-doubts + ul > li").all()
    assert [[link.get_attribute("href") for link in item.get_by_role("link").all()] for item in items] == [
        ["#d1-n1"],
        ["#d1-n1", "#d1-n2"],
        ["#d1-n3"],
    ]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_in_print_each_figure_starts_a_page_and_nothing_is_cut(page, exported, sample, paper):
    inputs = [
        "insert_coin",
        "select_product",
        "cancel_order",
        "dispense_item",
        "refund_money",
        "maintenance",
        "timeout",
    ]
    states = tuple(Node(name, name) for name in ("WaitingForCustomer", "ProcessingPayment"))
    edges = tuple(Edge(states[n % 2].id, states[n // 4].id, name) for n, name in enumerate(inputs))
    machine = Diagram(states, edges, title="Vending machine", kind=Kind.STATE_MACHINE)
    short = replace(machine, title="Short names", nodes=tuple(replace(s, label=s.label[0]) for s in states))
    lesson = [sample("water-cycle"), machine, short, sample("library-er"), sample("countdown")]
    page.goto(exported(lesson, ".html").as_uri())
    shapes = page.evaluate("[...document.images].map(image => image.naturalWidth / image.naturalHeight)")
    pdf = pypdfium2.PdfDocument(
        page.pdf(format=paper, margin=dict.fromkeys(("top", "left", "right", "bottom"), "1cm"))
    )
    texts = [sheet.get_textpage().get_text_bounded() for sheet in pdf]
    assert [name for name in inputs if not any(re.search(rf"On\s+{name}\b", text) for text in texts)] == []
    rows = [f"{edge.source} {edge.label} {edge.target}" for edge in edges]
    assert [row for row in rows if not any(row in text for text in texts)] == []
    for diagram, shape in zip(lesson, shapes, strict=True):
        (number,) = [n for n, text in enumerate(texts) if text.startswith(diagram.title)]
        assert all(f"#{n}" in texts[number] for n in range(1, len(diagram.nodes) + 1))
        if diagram.picture:
            (image,) = pdf[number].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            left, bottom, right, top = image.get_bounds()
            width, height = pdf[number].get_size()
            assert 28 < left < right < width - 27 and 28 < bottom < top < height - 28
            assert (right - left) / (top - bottom) == pytest.approx(shape, rel=0.01)


def test_a_long_label_is_not_repeated_at_each_of_its_children(exported):
    children = [Node(f"c{n}", "leaf") for n in range(1000)]
    star = Diagram(
        (Node("hub", "word " * 4000), *children), tuple(Edge("hub", child.id) for child in children)
    )
    assert exported(star, ".html").stat().st_size < 1_000_000
