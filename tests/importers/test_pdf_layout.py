"""Which figures a page has, where they end, and what they are called."""

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw

from diagator.importers.opening import items_in, read_item
from diagator.importers.pdf import pixels_of
from diagator.model.diagram import Kind
from tests.importers.pdf_pages import (
    SENTENCE,
    STEPS,
    appearance,
    arrow,
    box,
    chain,
    image,
    line,
    picture,
    prose,
    table,
    text,
    write_pdf,
)

OTHERS = ("Dig a hole", "Plant it", "Water it")
SLIDE = (720, 405)
PHOTO = Image.fromarray(np.random.default_rng(1).integers(0, 255, (12, 16), np.uint8)).resize((160, 120))


@pytest.fixture
def found(tmp_path):
    return lambda *pages, **options: items_in(write_pdf(tmp_path / "sheet.pdf", *pages, **options))


def words(item):
    return {line.text for line in item.locator.own_text}


def titled(items):
    return [(item.title, words(item)) for item in items]


@pytest.mark.parametrize("places", [(190, 400), (368, 578)], ids=["above", "below"])
def test_stacked_figures_each_get_their_own_caption(found, places):
    captions = text("Figure 1. Beans", 240, places[0]) + text("Figure 2. Fruit", 240, places[1])
    items = found(prose(100) + chain() + chain(y=410, labels=OTHERS) + captions)
    assert titled(items) == [("Figure 1. Beans", set(STEPS)), ("Figure 2. Fruit", set(OTHERS))]


@pytest.mark.parametrize(
    ("below", "overleaf", "title"),
    [("", "", "Figure 4. Beans"), (prose(760, 1), "", ""), ("", prose(60, 1), ""), ("", chain(y=110), "")],
    ids=["pushed over", "prose below", "prose above", "another's"],
)
def test_a_caption_may_be_pushed_to_the_next_page(tmp_path, below, overleaf, title):
    first = prose(100) + chain(y=570) + below + text("7", 295, 815)
    second = overleaf + text("Figure 4. Beans", 240, 95) + prose(400)
    assert items_in(write_pdf(tmp_path / "a.pdf", first, second))[0].title == title


def test_a_caption_in_the_margin_names_its_figure(found):
    [item] = found(chain() + text("Fig. 3", 170, 260) + text("Beans", 170, 273))
    assert (item.title, words(item)) == ("Fig. 3 Beans", set(STEPS))


def test_a_long_caption_is_kept_whole_and_its_first_sentence_is_the_title(found):
    caption = text(f"Figure 2.1 How beans are cooked. {SENTENCE[:55]}", 60, 370) + text(
        SENTENCE[56:], 60, 384
    )
    [item] = found(chain() + caption + prose(420))
    assert item.title == "Figure 2.1 How beans are cooked."
    assert item.caption == f"{item.title} {SENTENCE}"


def test_a_sentence_about_a_figure_is_no_caption(found):
    [item] = found(chain() + text(f"Figure 2 shows it. {SENTENCE[:70]}", 60, 375))
    assert item.title == item.caption == ""


@pytest.mark.parametrize("shifts", [(0, 0, 0), (0, 0.3, 0.6), (0, 1)])
def test_false_bold_is_read_once(found, shifts):
    [item] = found(chain() + "".join(text("Figure 11. Filling", 240 + x, 370) for x in shifts))
    assert item.title == "Figure 11. Filling"


def test_a_slide_is_titled_by_its_heading_and_loses_its_template(found):
    template = (
        box(0, 0, 720, 70, "f", "0.8 g") + box(0, 385, 720, 20, "f", "0.8 g") + picture(660, 345, 45, 35)
    )
    slide = (
        template + text("Cooking beans", 40, 48, 28) + text("Biology, week 3", 300, 398, 8) + chain(520, 90)
    )
    [item] = found(slide, size=SLIDE, objects=[image(PHOTO)])
    assert (item.title, item.caption, words(item)) == ("Cooking beans", "", set(STEPS))
    assert item.locator.box == pytest.approx((520, 90, 630, 240), abs=10)


def test_the_top_node_of_a_slide_is_no_heading(found):
    top = box(290, 20, 130, 40) + text("Beans", 320, 48, 22) + arrow(355, 60, 355, 90)
    [item] = found(top + chain(300, 90), size=SLIDE)
    assert (item.title, words(item)) == ("", {"Beans", *STEPS})


def test_a_picture_behind_a_slide_is_no_figure(found):
    [item] = found(
        picture(0, 0, *SLIDE) + chain(300, 120),
        size=SLIDE,
        objects=[image(PHOTO.point(lambda v: 140 + v // 3))],
    )
    assert item.locator.box == pytest.approx((300, 120, 410, 270), abs=10)


def test_labels_outside_the_strokes_are_kept_and_the_question_is_not(found):
    labels = (
        arrow(350, 275, 400, 275)
        + text("Steam", 420, 279)
        + text("and heat", 420, 292)
        + text("Start", 280, 192)
    )
    [item] = found(labels + chain() + text("2. Name it.", 240, 365))
    assert words(item) == {*STEPS, "Steam", "and heat", "Start"}


def test_bare_words_joined_by_arrows_are_a_figure(found):
    names = "".join(text(name, 100 + 110 * n, 204) for n, name in enumerate(["grass", "hare", "fox"]))
    [item] = found(prose(100) + names + arrow(140, 200, 195, 200) + arrow(250, 200, 305, 200) + prose(240))
    assert words(item) == {"grass", "hare", "fox"}


def test_wide_boxes_with_loose_arrows_are_nodes(found):
    labels = [f"{step}, and then tell the teacher what you saw and heard" for step in STEPS]
    [item] = found(prose(130) + chain(100, labels=labels, width=380, short=4))
    assert words(item) == set(labels)


def test_diagrams_side_by_side_are_two_figures_that_share_their_caption(found):
    items = found(chain(150) + chain(285, labels=OTHERS) + text("Figure 5. Two jobs", 220, 372))
    assert titled(items) == [("Figure 5. Two jobs (1)", set(STEPS)), ("Figure 5. Two jobs (2)", set(OTHERS))]


def test_a_pasted_picture_of_two_diagrams_is_parted(found, tmp_path):
    both = pdfium.PdfDocument(write_pdf(tmp_path / "two.pdf", chain(150) + chain(300, labels=OTHERS)))
    pasted = both[0].render(scale=2).to_pil().crop((280, 380, 840, 720))
    items = found(prose(100) + picture(140, 190, 280, 170), objects=[image(pasted)])
    assert [item.locator.box.left for item in items] == pytest.approx([150, 300], abs=10)


def test_a_photo_beside_a_diagram_is_a_figure_of_its_own(found):
    diagram, photo = found(chain(150) + picture(280, 200, 160, 120), objects=[image(PHOTO)])
    assert diagram.locator.box.right < 280 and photo.locator.box.left > 260


def test_pictures_joined_by_arrows_are_one_figure(found):
    photos = "".join(picture(80 + 160 * n, 200, 90, 70) for n in range(3))
    assert (
        len(
            found(
                prose(100) + photos + arrow(182, 235, 228, 235) + arrow(342, 235, 388, 235),
                objects=[image(PHOTO)],
            )
        )
        == 1
    )


def test_diagrams_in_the_cells_of_a_table_or_in_a_box_of_prose_are_found(found):
    cells = box(60, 100, 230, 190) + box(290, 100, 230, 190) + chain(120, 120) + chain(350, 120, OTHERS)
    activity = box(50, 400, 490, 260) + prose(420) + chain(y=480)
    assert [words(item) for item in found(cells + activity)] == [set(STEPS), set(OTHERS), set(STEPS)]


@pytest.mark.parametrize(
    "drawn",
    [
        box(50, 200, 490, 70) + prose(222),
        box(50, 200, 490, 70) + box(50, 182, 90, 18) + text("Note", 60, 195) + prose(222),
        box(50, 200, 490, 70, style="[3 3] 0 d") + prose(222),
        box(20, 20, 555, 800) + box(60, 300, 470, 200),
        "".join(box(60 + 160 * n, 795, 120, 22) + text("Term 2", 70 + 160 * n, 810) for n in range(3))
        + line(180, 806, 220, 806),
        text("Name", 60, 200)
        + line(95, 201, 200, 201)
        + text("Class", 205, 200)
        + line(238, 201, 330, 201)
        + text("No.", 335, 200),
        "".join(box(60, 200 + 18 * n, 10, 10) + text("An answer", 78, 209 + 18 * n) for n in range(4)),
        picture(60, 30, 70, 52),
        table(150, 300),
    ],
    ids=[
        "prose box",
        "tabbed box",
        "dashed box",
        "answer space",
        "footer",
        "blanks",
        "tick boxes",
        "logo",
        "table",
    ],
)
def test_a_page_s_furniture_is_no_figure(found, drawn):
    assert found(prose(120) + drawn, objects=[image(PHOTO)]) == []


def test_a_small_picture_in_one_place_on_every_page_is_a_logo(found):
    page = prose(120) + picture(460, 400, 90, 70)
    assert [len(found(*[page] * count, objects=[image(PHOTO)])) for count in (1, 3)] == [1, 0]


@pytest.mark.parametrize(
    "drawn",
    [table(150, 300), "".join(line(150, y, 420, y) for y in (300, 322, 366)) + text("Week 4", 160, 340)],
    ids=["grid", "rules"],
)
def test_a_table_with_a_caption_is_a_figure_with_its_words(found, drawn):
    [item] = found(prose(120) + text("Table 2. Weeks", 150, 290) + drawn + prose(400))
    figure = read_item(item)
    assert (figure.kind, figure.title) == (Kind.FIGURE, "Table 2. Weeks")
    assert "Week 4" in {note.text for note in figure.notes}


@pytest.mark.parametrize(
    "stamp",
    [
        text("SAMPLE", 170, 400, 80, 45, "0.8 g"),
        text("SAMPLE", 170, 400, 80, 45, "/Faint gs 1 0 0 rg"),
        text("DRAFT", 150, 370, 110, 0, "0.85 g"),
        "".join(text("My school", 200, 230 + 50 * n, 14, 30, "0.8 g") for n in range(3)),
        "/Artifact <</Subtype/Watermark>> BDC " + box(200, 240, 200, 70) + "EMC\n",
        picture(120, 240, 360, 360),
        "q /Faint gs /P6 Do Q\n",
    ],
    ids=["grey", "transparent", "level", "tiled", "marked", "crest", "group"],
)
def test_a_watermark_is_in_neither_the_picture_nor_the_digest(found, stamp):
    crest = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(crest).ellipse((5, 5, 195, 195), outline=205, width=20)
    [clean] = found(chain())
    pixels = pixels_of(clean)
    [stamped] = found(
        stamp + chain(),
        objects=[image(crest), appearance(text("COPY", 270, 200, 60, -90, "0 1 0 rg"), "0 0 595 842")],
    )
    assert stamped.source == clean.source and np.array_equal(pixels_of(stamped), pixels)


@pytest.mark.parametrize("lines_of_prose", [0, 6])
@pytest.mark.parametrize("rotate", [0, 90, 180])
def test_a_sideways_figure_or_page_is_set_upright(found, lines_of_prose, rotate):
    sideways = f"q 0 1 -1 0 842 0 cm {chain()}{text('Figure 4. Beans', 245, 370)} Q\n"
    [item] = found(prose(60, lines_of_prose) + sideways, page=f"/Rotate {rotate}")
    assert item.title == "Figure 4. Beans"
    assert tuple(line.text for line in item.locator.own_text) == STEPS
    assert pixels_of(item).shape[0] > pixels_of(item).shape[1]


@pytest.mark.parametrize("degrees", [0.8, 91, 180, 269.5])
def test_a_scan_gives_its_figure_upright_with_its_caption(tmp_path, degrees):
    page = write_pdf(
        tmp_path / "sheet.pdf", prose(100, 5) + chain() + text("Figure 4. Beans", 255, 372) + prose(420)
    )
    scan = pdfium.PdfDocument(page)[0].render(scale=2.5).to_pil().rotate(degrees, 3, True, fillcolor="grey")
    scan.save(tmp_path / "scan.pdf", resolution=180)
    [item] = items_in(tmp_path / "scan.pdf")
    assert item.title == "Figure 4. Beans"
    assert (item.locator.box.width, item.locator.box.height) == pytest.approx((125, 165), abs=10)


def test_a_page_that_is_cut_to_its_figure_is_kept_whole(found):
    [item] = found(text("Key", 2, 10) + chain(60, 60) + text("Kitchen", 2, 418), size=(172, 420))
    assert words(item) == {"Key", *STEPS, "Kitchen"}


def test_a_few_lines_at_the_end_of_an_arrow_are_a_label(found):
    lines = [f"{step} and stir them with a spoon" for step in STEPS]
    label = "".join(text(words, 306, 266 + 13 * row) for row, words in enumerate(lines))
    [item] = found(prose(100) + chain(140) + arrow(250, 275, 300, 275) + label)
    assert words(item) == {*STEPS, *lines}


def test_a_watermark_of_outlined_letters_is_removed_and_pale_shapes_are_not(found):
    def silver(x, corners):
        turns = np.linspace(0, 2 * np.pi, corners)
        points = "".join(f"{x + 30 * np.cos(turn):.1f} {470 + 40 * np.sin(turn):.1f} l " for turn in turns)
        return f"q /Faint gs 0.75 g {x + 30} 470 m {points} f Q\n"

    def digest(corners):
        return found("".join(map(silver, (230, 300, 370), corners)) + chain())[0].source.digest

    assert digest(()) == digest((20, 25, 30)) != digest((9, 9, 9))


@pytest.mark.parametrize(
    ("size", "theme"),
    [((172, 230), ""), (SLIDE, box(0, 0, *SLIDE, "f") + "0.9 g 0.9 G ")],
    ids=["small", "dark"],
)
def test_a_slanting_label_is_no_watermark(found, size, theme):
    [item] = found(theme + chain(40, 50) + text("slowly", 100, 130, 26, 30), size=size)
    assert "slowly" in words(item)


@pytest.mark.parametrize("caption", ["Figure: Beans", "FIG. IV Beans", "Diagram A: Beans", "Fig. S2b Beans"])
def test_captions_are_numbered_in_many_ways(found, caption):
    assert found(chain() + text(caption, 240, 370))[0].title == caption


@pytest.mark.parametrize("links", [["AB", "AC", "CD"], ["AB", "BD", "DC", "CA"]], ids=["tree", "ring"])
def test_lines_that_meet_at_lettered_points_are_a_figure(found, links):
    points = {"A": (200, 200), "B": (200, 280), "C": (300, 200), "D": (300, 280)}
    letters = "".join(text(name, x + (6 if x > 250 else -14), y + 4) for name, (x, y) in points.items())
    [item] = found(prose(100) + letters + "".join(line(*points[a], *points[b]) for a, b in links))
    assert words(item) == set(points)


@pytest.mark.parametrize("short", [0, 4])
def test_a_node_that_is_named_like_a_caption_stays_a_node(found, short):
    labels = ("Table 1", "Join", "Table 2")
    assert titled(found(chain(labels=labels, short=short))) == [("", set(labels))]
