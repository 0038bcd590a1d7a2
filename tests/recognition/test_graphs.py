"""One small picture for each kind of drawing, recognised whole."""

import numpy as np
import pytest
from diagator_samples import samples
from PIL import Image, ImageOps

import diagator
from diagator.model.diagram import Kind, Role, Shape
from tests.recognition.drawing import Sheet, dot, links, links_in, recognized


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.picture.stem)
def test_each_sample_gives_its_true_graph(sample):
    found, truth = diagator.recognize(sample.picture), diagator.load(sample.graph)
    assert links(found) == links(truth)
    assert found.kind == truth.kind


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Ask -> Tell [style=dashed]; Tell -> Rest [style=dotted]", ["Ask > Tell", "Tell > Rest"]),
        ("Ask -> Tell [arrowhead=empty]; Tell -> Rest [arrowhead=vee]", ["Ask > Tell", "Tell > Rest"]),
        ("Ask -> Tell [dir=both]; Tell -> Rest [dir=none]", ["Ask <> Tell", "Rest - Tell"]),
        ('Ask -> Tell [label=" go "]; Tell -> Ask [label=" back "]', ["Ask > Tell: go", "Tell > Ask: back"]),
        ("Ask -> Ask [label=again]; Ask -> Tell", ["Ask > Ask: again", "Ask > Tell"]),
        ("{Ask Tell} -> {Rest Work}", ["Ask > Rest", "Ask > Work", "Tell > Rest", "Tell > Work"]),
        ("node [shape=plaintext]; Fruit -> {Apple Mango}", ["Fruit > Apple", "Fruit > Mango"]),
        ("dot [shape=point width=0.25]; dot -> Ask -> Tell", [" > Ask", "Ask > Tell"]),
        ("node [style=filled fillcolor=navy fontcolor=white penwidth=0]; Ask -> Tell", ["Ask > Tell"]),
        ("bgcolor=black; node [color=white fontcolor=white]; Ask -> Tell [color=white]", ["Ask > Tell"]),
        (
            "Title [fontsize=28]; Small [fontsize=10]; Title -> Usual -> Small",
            ["Title > Usual", "Usual > Small"],
        ),
    ],
)
def test_kinds_of_line_and_node(body, expected):
    assert links_in(dot(body)) == expected


@pytest.mark.parametrize(("head", "sign"), [(True, ">"), (False, "-")])
def test_a_bus_joins_the_parent_to_each_child_and_no_child_to_another(head, sign):
    sheet = Sheet(460, 220)
    sheet.box("Boss", 230, 40)
    for name, x in (("Cook", 80), ("Nurse", 230), ("Pilot", 380)):
        sheet.box(name, x, 170)
        sheet.line((230, 62), (230, 105), (x, 105), (x, 148), head=head)
    assert links_in(sheet.pixels) == [f"Boss {sign} {name}" for name in ("Cook", "Nurse", "Pilot")]


def test_a_line_that_ends_on_a_line_leads_to_its_target():
    sheet = Sheet(380, 260)
    for name, x, y in (("Ask", 80, 40), ("Tell", 300, 40), ("Rest", 80, 220)):
        sheet.box(name, x, y)
    sheet.line((80, 62), (80, 198))
    sheet.line((300, 62), (300, 130), (80, 130))
    assert links_in(sheet.pixels) == ["Ask > Rest", "Tell > Rest"]


def test_lines_that_cross_do_not_join_and_a_turned_label_is_read():
    sheet = Sheet(460, 400)
    for name, x, y in (("North", 230, 40), ("South", 230, 360), ("West", 70, 250), ("East", 390, 250)):
        sheet.box(name, x, y)
    sheet.line((230, 62), (230, 338))
    sheet.line((120, 250), (340, 250))
    sheet.text("downhill", 218, 140, angle=90)
    assert links_in(sheet.pixels) == ["North > South: downhill", "West > East"]


def test_containers_nest_and_keep_their_titles():
    inner = "subgraph cluster_b { label=Library; Desk; Shelf }"
    body = f"subgraph cluster_a {{ label=School; margin=20; Gate; {inner} }}"
    diagram = recognized(dot(body + "Street -> Gate -> Desk -> Shelf"))
    members = {
        node.label: sorted(diagram.by_id[one].label for one in node.members)
        for node in diagram.nodes
        if node.members
    }
    assert members == {"School": ["Gate", "Library"], "Library": ["Desk", "Shelf"]}


def test_a_class_box_is_one_node_with_its_rows():
    diagram = recognized(
        dot(r'Book [shape=record label="{Book|title: text\lyear: int\l|lend()\l}"]; Book -> Item')
    )
    assert [(node.label, node.shape) for node in diagram.nodes] == [
        ("Book\ntitle: text\nyear: int\nlend()", Shape.TABLE),
        ("Item", Shape.RECTANGLE),
    ]


def test_an_automaton_has_its_initial_and_accepting_states():
    body = 'rankdir=LR; node [shape=circle]; in [shape=none label=""]; q1 [shape=doublecircle];'
    diagram = recognized(dot(body + "in -> q0; q0 -> q1 [label=1]; q1 -> q1 [label=0]"))
    assert diagram.kind == Kind.STATE_MACHINE
    assert {node.label: node.role for node in diagram.nodes} == {"q0": Role.INITIAL, "q1": Role.ACCEPTING}
    assert links(diagram) == ["q0 > q1: 1", "q1 > q1: 0"]


def test_a_title_is_a_note_and_no_node():
    diagram = recognized(dot('label="How rain is made"; labelloc=t; fontsize=20; Sea -> Cloud -> Rain'))
    assert [note.text for note in diagram.notes] == ["How rain is made"]
    assert len(diagram.nodes) == 3


def test_a_chart_taller_than_a_tile_keeps_its_long_back_arrow():
    names = [f"Step {number}" for number in range(10, 40)]
    pixels = dot("ranksep=0.8;" + " -> ".join(f'"{name}"' for name in [*names, names[0]]), dpi=200)
    assert len(pixels) > 7000
    assert links_in(pixels) == [f"{a} > {b}" for a, b in zip(names, names[1:] + names[:1], strict=True)]


def test_each_stage_leaves_a_picture(tmp_path):
    recognized(dot("Ask -> Tell"), stages=tmp_path)
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["1-page", "2-maps", "3-text", "4-graph"]


def enlarged(picture):
    return picture.resize((4 * picture.width, 4 * picture.height), Image.BICUBIC)


def screenshot(colour):
    return lambda picture: ImageOps.expand(picture, (500, 150, 700, 90), colour)


@pytest.mark.parametrize(
    "saved", [enlarged, screenshot("white"), screenshot("#c8c8c8"), screenshot("#202124")]
)
def test_size_and_margins_change_nothing(saved, sample, sample_folder):
    picture = Image.open(sample_folder / "countdown.png").convert("RGB")
    found = recognized(np.asarray(saved(picture)))
    assert links(found) == links(sample("countdown"))
    assert len(found.nodes) == len(sample("countdown").nodes)


def test_shapes_are_named():
    drawn = {
        "Oval": "ellipse",
        "Box": "box",
        "Card": "box style=rounded",
        "Ask": "diamond",
        "Read": "parallelogram",
        "Six": "hexagon",
    }
    diagram = recognized(
        dot(";".join(f"{name} [shape={shape}]" for name, shape in drawn.items()) + ";" + " -> ".join(drawn))
    )
    assert [node.shape for node in diagram.nodes] == [
        "ellipse",
        "rectangle",
        "rounded",
        "diamond",
        "parallelogram",
        "hexagon",
    ]


def test_an_arrow_that_grazes_into_its_node_keeps_its_head():
    sheet = Sheet(460, 200)
    sheet.box("Ask", 380, 150)
    sheet.box("Tell", 80, 40)
    sheet.line((380, 128), (380, 105), (60, 63))
    assert links_in(sheet.pixels) == ["Ask > Tell"]


def test_a_label_beside_a_fork_does_not_make_it_a_crossing():
    sheet = Sheet(480, 230)
    sheet.box("Head", 240, 35)
    for name, x in (("Left", 80), ("Middle", 240), ("Right", 400)):
        sheet.box(name, x, 190)
        sheet.line((240, 57), (240, 105), (x, 105), (x, 168), head=False)
    sheet.text("staff", 260, 115)
    assert [link.partition(":")[0] for link in links_in(sheet.pixels)] == [
        "Head - Left",
        "Head - Middle",
        "Head - Right",
    ]


@pytest.mark.parametrize("fill", ["seagreen", "white"])
@pytest.mark.parametrize("half_width", [6, 14])
def test_a_block_arrow_is_one_edge(fill, half_width):
    sheet = Sheet(620, 140)
    for name, x in (("Seed", 70), ("Plant", 310), ("Fruit", 550)):
        sheet.box(name, x, 70)
    side = np.array([(0, 1), (85, 1), (85, 2), (120, 0)]) * [1, half_width]
    for left in (130, 370):
        corners = np.concatenate([side, side[-2::-1] * [1, -1]]) + [left, 70]
        sheet.pen.polygon((2 * corners).ravel().tolist(), fill, "black", 2)
    diagram = recognized(sheet.pixels)
    assert [link.partition(":")[0] for link in links(diagram)] == ["Plant > Fruit", "Seed > Plant"]
    assert all(edge.doubt for edge in diagram.edges if edge.label)  # a small hollow head can pass for a sign


def test_a_dash_that_no_line_made_stays_in_its_label():
    assert links_in(dot('Ask -> Tell [label="  grade B-"]')) == ["Ask > Tell: grade B-"]


def test_an_arrow_that_stops_well_short_still_joins_its_nodes():
    sheet = Sheet(560, 120)
    sheet.box("Ask", 70, 60)
    sheet.box("Tell", 490, 60)
    sheet.line((160, 60), (400, 60))
    assert links_in(sheet.pixels) == ["Ask > Tell"]


def test_close_rows_with_a_line_each_are_separate_leaves():
    sheet = Sheet(330, 130)
    sheet.box("Power", 70, 65)
    for name, y in (("Solar", 47), ("Wind", 65), ("Tides", 83)):
        sheet.text(name, 250, y)
        sheet.line((120, 65), (170, 65), (170, y), (229, y), head=False)
    assert links_in(sheet.pixels) == ["Power - Solar", "Power - Tides", "Power - Wind"]


def test_a_stick_figure_with_a_caption_is_a_node_though_no_line_meets_it():
    sheet = Sheet(460, 160)
    sheet.box("Ask", 190, 70)
    sheet.box("Tell", 380, 70)
    sheet.line((240, 70), (330, 70))
    sheet.pen.ellipse([104, 60, 136, 92], None, "black", 2)
    for limb in ([(60, 46), (60, 72), (45, 92)], [(60, 72), (75, 92)], [(45, 52), (75, 52)]):
        sheet.line(*limb, head=False)
    sheet.text("Clerk", 60, 106)
    assert sorted(node.label for node in recognized(sheet.pixels).nodes) == ["Ask", "Clerk", "Tell"]


def test_the_ring_of_a_crows_foot_is_no_label():
    body = "edge [dir=both arrowhead=crowodot arrowtail=teetee arrowsize=1.3 minlen=2]; Pupil -> {Mark Loan}"
    assert links_in(dot(body)) == ["Loan - Pupil", "Mark - Pupil"]


def test_a_plain_bus_of_two_levels_is_a_tree_and_no_crossing():
    sheet = Sheet(700, 300)
    sheet.box("Head", 350, 35)
    for name, x in (("Cook", 110), ("Nurse", 350), ("Pilot", 590)):
        sheet.box(name, x, 140)
        sheet.line((350, 57), (350, 95), (x, 95), (x, 118), head=False)
    for name, x in (("Ward", 230), ("Clinic", 350), ("School", 470)):
        sheet.box(name, x, 250)
        sheet.line((350, 162), (350, 205), (x, 205), (x, 228), head=False)
    below = ["Clinic - Nurse", "Nurse - School", "Nurse - Ward"]
    assert links_in(sheet.pixels) == sorted(["Cook - Head", "Head - Nurse", "Head - Pilot", *below])
