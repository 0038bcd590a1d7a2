"""The kinds of figure that schoolbooks have, and pictures as they come."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from diagator.recognition.pipeline import recognize_pixels
from tests.recognition.drawing import Sheet, dot, links, links_in, recognized


def test_dots_with_a_letter_beside_them_are_nodes():
    sheet = Sheet(300, 220)
    places = {"a": (50, 45), "b": (240, 45), "d": (240, 175), "e": (50, 175)}
    for first, second in ("ab", "bd", "de", "ad"):
        sheet.line(places[first], places[second], head=False)
    for name, (x, y) in places.items():
        sheet.pen.ellipse([2 * x - 8, 2 * y - 8, 2 * x + 8, 2 * y + 8], "black")
        sheet.text(name, x + (14 if x > 100 else -14), y + (10 if y > 100 else -10))
    assert links_in(sheet.pixels) == ["a - b", "a - d", "b - d", "d - e"]


def draw_cell(sheet, x, y, radius, seed):
    rng, turns = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, 80)
    reach = radius * (1 + 0.1 * np.sin(3 * turns + seed) + 0.06 * np.sin(7 * turns))
    rim = 2 * np.stack([x + reach * np.cos(turns), y + 0.8 * reach * np.sin(turns)], axis=1)
    sheet.pen.polygon(rim.ravel().tolist(), "#f2c9a0", "#8a5a2b", 3)
    for (across, down), colour in zip(
        rng.uniform(-0.45, 0.45, (6, 2)), ["#7b4fa3", "#5aa469", "#d9534f"] * 2, strict=True
    ):
        middle, size = 2 * np.array([x + across * radius, y + down * radius]), radius * rng.uniform(0.2, 0.4)
        sheet.pen.ellipse([*(middle - size), *(middle + size)], colour, "#333333", 2)


def test_a_drawing_and_its_caption_are_one_node():
    sheet = Sheet(520, 150)
    for number, name in enumerate(["Spore", "Young cell", "Adult cell"]):
        draw_cell(sheet, 80 + 180 * number, 60, 38, number)
        sheet.text(name, 80 + 180 * number, 112)
    for x in (135, 315):
        sheet.line((x, 60), (x + 70, 60))
    diagram = recognized(sheet.pixels)
    assert links(diagram) == ["Spore > Young cell", "Young cell > Adult cell"]
    assert all(node.box.top < 40 and node.box.bottom > 112 for node in diagram.nodes)


@pytest.mark.parametrize("seed", range(3))
def test_crowded_drawings_each_keep_their_caption_and_their_arrow(seed):
    sheet, names = Sheet(400, 240), ["Monocyte", "Basophil", "Platelet", "Neutrophil"]
    draw_cell(sheet, 200, 35, 22, seed)
    sheet.text("Stem cell", 200, 68)
    sheet.line((200, 82), (200, 115), head=False)
    widths = np.array([sheet.font.getlength(name) / 2 + 11 for name in names])
    places = (200 - widths.sum() / 2 + np.cumsum(widths) - widths / 2).astype(int).tolist()
    sheet.line((places[0], 115), (places[-1], 115), head=False)
    for number, (name, x) in enumerate(zip(names, places, strict=True)):
        sheet.line((x, 115), (x, 150))
        draw_cell(sheet, x, 175, 20, seed + number)
        sheet.text(name, x, 208)
    assert links_in(sheet.pixels) == [f"Stem cell > {name}" for name in sorted(names)]


def test_each_label_of_a_drawing_has_the_point_where_its_leader_ends():
    sheet = Sheet(520, 300)
    draw_cell(sheet, 260, 150, 120, 4)
    parts = {
        "Nucleus": (50, 90, 240, 120),
        "Membrane": (50, 210, 185, 190),
        "Vacuole": (470, 100, 300, 135),
        "Cytoplasm": (470, 220, 310, 200),
    }
    for name, (x, y, *tip) in parts.items():
        sheet.text(name, x, y)
        sheet.line((x + (3.7 * len(name) + 8) * (1 if x < 260 else -1), y), tip, head=False)
    diagram = recognized(sheet.pixels)
    assert (diagram.kind, diagram.edges) == ("illustration", ())
    assert {node.label: pytest.approx(node.point, abs=8) for node in diagram.nodes} == {
        name: part[2:] for name, part in parts.items()
    }


MISREAD = pytest.mark.xfail(strict=True, reason="a capital on the rim of a dark spot is lost or made small")


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=MISREAD), pytest.param(2, marks=MISREAD)])
def test_words_printed_over_a_labelled_drawing_are_kept(seed):
    sheet = Sheet(520, 300)
    draw_cell(sheet, 260, 150, 120, seed)
    for name, x, y, tip in (("Wall", 50, 150, (165, 150)), ("Sap", 470, 150, (340, 150))):
        sheet.text(name, x, y)
        sheet.line((x + (25 if x < 260 else -25), y), tip, head=False)
    printed = {"Cortex": (255, 105), "Lumen": (270, 195)}
    for words, place in printed.items():
        sheet.text(words, *place)
    diagram = recognized(sheet.pixels)
    heard = [node.label for node in diagram.nodes] + [note.text for note in diagram.notes]
    assert set(" ".join(heard).split()) >= set(printed)


def test_a_heading_beside_a_row_of_drawings_is_not_a_caption():
    sheet = Sheet(620, 290)
    for y, heading, names in ((55, "Before", ["Spore", "Bud"]), (195, "After", ["Egg", "Larva"])):
        sheet.text(heading, 50, y)
        sheet.line((265, y), (415, y))
        for number, (x, name) in enumerate(zip((200, 480), names, strict=True)):
            draw_cell(sheet, x, y, 42, number)
            sheet.text(name, x, y + 55)
    diagram = recognized(sheet.pixels)
    assert links(diagram) == ["Egg > Larva", "Spore > Bud"]
    assert [note.text for note in diagram.notes] == ["Before", "After"]


def test_the_marks_and_dashes_of_a_class_diagram_are_kept():
    body = "ranksep=0.8; edge [arrowsize=1.3]; Dog -> Animal [arrowhead=empty];"
    body += "Dog -> Food [style=dashed arrowhead=vee];"
    diagram = recognized(
        dot(body + "Tail -> Dog [arrowhead=diamond]; Kennel -> Dog [dir=back arrowtail=odiamond]")
    )
    name = {node.id: node.label for node in diagram.nodes}
    marks = {
        (name[own], name[other], end.mark)
        for edge in diagram.edges
        for own, other, end in (
            (edge.source, edge.target, edge.source_end),
            (edge.target, edge.source, edge.target_end),
        )
        if end.mark
    }
    assert marks == {
        ("Animal", "Dog", "triangle"),
        ("Dog", "Tail", "filled-diamond"),
        ("Kennel", "Dog", "diamond"),
    }
    assert [name[edge.target] for edge in diagram.edges if edge.line == "dashed"] == ["Food"]


def test_a_table_is_a_figure_that_keeps_its_words():
    sheet = Sheet(380, 160)
    for row, cells in enumerate(
        [("Metal", "Mass", "Colour"), ("Iron", "56", "grey"), ("Gold", "197", "yellow")]
    ):
        for column, words in enumerate(cells):
            sheet.box(words, 90 + 100 * column, 35 + 44 * row)
    diagram = recognized(sheet.pixels)
    assert (diagram.kind, diagram.nodes) == ("figure", ())
    assert {"Metal", "197", "yellow"} <= {word for note in diagram.notes for word in note.text.split()}


def at_an_angle(picture):
    page = np.asarray(ImageOps.expand(picture, 60, "white"))
    height, width = page.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = np.float32([[0.22, 0.1], [0.9, 0.14], [1.02, 1.02], [0.06, 1.0]]) * np.float32([width, height])
    size = round(1.1 * width), round(1.1 * height)
    return Image.fromarray(
        cv2.warpPerspective(
            page, cv2.getPerspectiveTransform(corners, seen), size, borderValue=(150, 120, 90)
        )
    )


def in_a_browser(picture):
    screen = ImageOps.expand(picture, (300, 150, 400, 40), "white")
    pen = ImageDraw.Draw(screen)
    pen.rectangle([0, 0, screen.width, 84], "#dee1e6")
    pen.rounded_rectangle([10, 8, 230, 40], 8, "white")
    pen.rounded_rectangle([110, 48, screen.width - 90, 78], 15, "white")
    for words, place in (("Lesson four", (40, 16)), ("school.example/lessons/4", (140, 55))):
        pen.text(place, words, "#202124", font_size=14)
    return screen


AS_IT_COMES = {
    "sideways": lambda picture: picture.rotate(90, expand=True),
    "the other way": lambda picture: picture.rotate(270, expand=True),
    "upside down": lambda picture: picture.rotate(180),
    "askew": lambda picture: picture.rotate(13, Image.BICUBIC, expand=True, fillcolor="white"),
    "at an angle": at_an_angle,
    "in a browser": in_a_browser,
    "48 megapixels": lambda picture: ImageOps.pad(picture, (6000, 8000), Image.BICUBIC, "white"),
}


@pytest.mark.parametrize("how", AS_IT_COMES)
def test_a_picture_as_it_comes_gives_the_clean_pictures_graph(how, sample, sample_folder):
    picture = Image.open(sample_folder / "countdown.png").convert("RGB")
    diagram, upright = recognize_pixels(np.asarray(AS_IT_COMES[how](picture)))
    assert links(diagram) == links(sample("countdown"))
    assert len(diagram.nodes) == len(sample("countdown").nodes)
    first, *_, last = sorted(diagram.nodes, key=lambda node: node.box.top)
    assert first.role == "start" and last.box.bottom < len(upright)


def test_stacked_fractions_label_the_branches_of_a_probability_tree():
    sheet = Sheet(420, 260)
    sheet.box("Draw", 70, 130)
    for name, y, (above, below) in (("Red", 40, ("3", "10")), ("Blue", 220, ("7", "10"))):
        sheet.box(name, 350, y)
        sheet.line((120, 130), (300, y))
        middle = (130 + y) // 2 + (y - 130) // 3
        sheet.text(above, 200, middle - 9)
        sheet.line((191, middle), (209, middle), head=False)
        sheet.text(below, 200, middle + 9)
    assert links_in(sheet.pixels) == ["Draw > Blue: 7/10", "Draw > Red: 3/10"]


def test_a_tall_white_letter_in_a_tight_disc_is_read_whole():
    sheet = Sheet(300, 220)
    places = {"b": (50, 45), "h": (240, 45), "k": (240, 175), "f": (50, 175)}
    for first, second in ("bh", "hk", "kf", "bk"):
        sheet.line(places[first], places[second], head=False)
    for name, (x, y) in places.items():
        sheet.pen.ellipse([2 * x - 17, 2 * y - 17, 2 * x + 17, 2 * y + 17], "black")
        sheet.pen.text((2 * x, 2 * y), name, "white", sheet.font, "mm")
    assert links_in(sheet.pixels) == ["b - h", "b - k", "f - k", "h - k"]


def test_boxes_that_touch_are_separate_nodes():
    sheet = Sheet(420, 200)
    for name, y in (("Heart", 56), ("Lungs", 100), ("Liver", 144)):
        sheet.box(name, 90, y)
    for name, y in (("Blood", 56), ("Bile", 144)):
        sheet.box(name, 330, y)
        sheet.line((140, y), (280, y))
    diagram = recognized(sheet.pixels)
    assert links(diagram) == ["Heart > Blood", "Liver > Bile"]
    assert "Lungs" in [node.label for node in diagram.nodes]


def test_dots_with_no_names_are_nodes():
    sheet, places = Sheet(340, 240), [(50, 40), (170, 40), (290, 40), (110, 160), (230, 160)]
    pairs = [(0, 1), (1, 2), (0, 3), (1, 3), (1, 4), (2, 4), (3, 4)]
    for first, second in pairs:
        sheet.line(places[first], places[second], head=False)
    for x, y in places:
        sheet.pen.ellipse([2 * x - 8, 2 * y - 8, 2 * x + 8, 2 * y + 8], "black")
    sheet.text("A graph with five vertices", 170, 220)
    diagram = recognized(sheet.pixels)
    assert sorted(degree for _, degree in diagram.to_networkx().degree) == [2, 2, 3, 3, 4]


def test_each_fork_of_a_cladogram_is_a_node():
    sheet = Sheet(420, 230)
    leaves = {"Shark": (40, 200), "Frog": (110, 145), "Lizard": (180, 90), "Mouse": (180, 35)}
    for name, (x, y) in leaves.items():
        sheet.line((x, y), (290, y), head=False)
        sheet.text(name, 298 + round(3.5 * len(name)), y)
    sheet.line((180, 35), (180, 90), head=False)
    sheet.line((180, 62), (110, 62), (110, 145), head=False)
    sheet.line((110, 104), (40, 104), (40, 200), head=False)
    sheet.line((15, 152), (40, 152), head=False)
    assert links_in(sheet.pixels) == [" - ", " - ", " - Frog", " - Lizard", " - Mouse", " - Shark"]


def test_words_inside_a_broad_arrow_are_its_label():
    sheet = Sheet(520, 220)
    for y, (source, words, target) in (
        (55, ("Ice", "takes in heat", "Water")),
        (160, ("Steam", "gives off heat", "Rain")),
    ):
        rim = np.array([(130, -16), (350, -16), (350, -32), (392, 0), (350, 32), (350, 16), (130, 16)]) + [
            0,
            y,
        ]
        sheet.pen.polygon((2 * rim).ravel().tolist(), "#cfe2f3", "#3d6b99", 2)
        sheet.box(source, 72, y)
        sheet.box(target, 450, y)
        sheet.text(words, 245, y)
    assert links_in(sheet.pixels) == ["Ice > Water: takes in heat", "Steam > Rain: gives off heat"]


@pytest.fixture(scope="module")
def facing_staff():
    """An organisation chart as recognised, and its true links."""
    sheet = Sheet(520, 270)
    for name, x, y in (("Head", 260, 35), ("Adviser", 120, 110), ("Clerk", 400, 110)):
        sheet.box(name, x, y)
    sheet.line((170, 110), (350, 110), head=False)
    sheet.line((260, 57), (260, 175), head=False)
    sheet.line((90, 175), (430, 175), head=False)
    for name, x in (("Maths", 90), ("Music", 260), ("Sport", 430)):
        sheet.box(name, x, 230)
        sheet.line((x, 175), (x, 208), head=False)
    expected = ["Adviser - Head", "Clerk - Head", "Head - Maths", "Head - Music", "Head - Sport"]
    return recognized(sheet.pixels), set(expected)


def test_staff_boxes_that_face_each_other_belong_to_their_chief(facing_staff):
    diagram, expected = facing_staff
    assert set(links(diagram)) >= expected


def test_a_wrong_link_between_staff_boxes_is_doubted(facing_staff):
    diagram, expected = facing_staff
    sure = replace(diagram, edges=tuple(edge for edge in diagram.edges if not edge.doubt))
    assert set(links(sure)) <= expected
    assert set(links(diagram)) >= expected - {"Adviser - Head"}


def test_one_rail_leads_back_to_several_boxes():
    sheet, names = Sheet(640, 130), ["Plan", "Build", "Test", "Review"]
    for number, name in enumerate(names):
        sheet.box(name, 75 + 160 * number, 90)
    for x in (75, 235, 395):
        sheet.line((x + 50, 90), (x + 110, 90))
        sheet.line((555, 68), (555, 30), (x, 30), (x, 68))
    forward = ["Build > Test", "Plan > Build", "Test > Review"]
    assert links_in(sheet.pixels) == sorted(forward + [f"Review > {name}" for name in names[:3]])
