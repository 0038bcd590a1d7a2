"""What each kind says, beyond the samples."""

from dataclasses import replace

import pytest

from diagator import Navigator
from diagator.kinds import notation_of, with_context
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    End,
    Fragment,
    Kind,
    LegendEntry,
    LineStyle,
    Link,
    Mark,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box
from diagator.model.layout import laid_out
from diagator.wording.diagram import DiagramWording
from diagator.wording.translation import Translator
from tests.navigation.graphs import graph, heard, placed, with_edge, with_node

DASHED = {"line": LineStyle.DASHED}
PLAIN = {"arrow": Arrow.NONE}
ANYWHERE = Box(0, 0, 9, 9)


def stated(diagram, index=0, language="en"):
    words = DiagramWording(notation_of(diagram), Translator(language))
    return words.sentence(words.edge(index))


CLASS_EDGES = [
    ({"target_end": End(Mark.TRIANGLE)}, "Car is a kind of Toy."),
    ({"source_end": End(Mark.TRIANGLE), **PLAIN}, "Toy is a kind of Car."),
    ({"target_end": End(Mark.TRIANGLE), **DASHED}, "Car implements Toy."),
    ({"source_end": End(Mark.DIAMOND), **PLAIN}, "Car contains Toy, by aggregation."),
    ({"source_end": End(Mark.FILLED_DIAMOND)}, "Car contains Toy, by composition, arrow at Toy."),
    (DASHED, "Car depends on Toy."),
    ({"label": "tows"}, "Car refers to Toy, labelled tows."),
    (
        {"target_end": End(label="2..4 spares"), **PLAIN},
        "Car is associated with 2 to 4 Toy, marked spares at Toy.",
    ),
    ({"source_end": End(label="1..*"), **PLAIN}, "Car is associated with Toy, each with one or more Car."),
    ({"doubt": Doubt.MARK}, "Arrow from Car to Toy. A mark at the line's end was not understood."),
]


@pytest.mark.parametrize(("fields", "sentence"), CLASS_EDGES)
def test_each_line_of_a_class_diagram_has_its_meaning(fields, sentence):
    assert stated(with_edge(graph("Car>Toy", kind=Kind.CLASS), 0, **fields)) == sentence


@pytest.mark.parametrize("language", ["en", "th"])
@pytest.mark.parametrize(
    "kind", [Kind.GRAPH, Kind.CLASS, Kind.ER, Kind.TREE, Kind.STATE_MACHINE, Kind.SEQUENCE]
)
def test_lines_that_look_different_sound_different_in_every_kind(kind, language):
    looks = [{}, DASHED, PLAIN, {"arrow": Arrow.BOTH}]
    for side in ("source_end", "target_end"):
        looks += [{side: End(mark), **PLAIN} for mark in Mark]
        looks += [{side: End(label="3")}, {side: End(label="owner")}, {side: End(row=1)}]
    diagram = with_node(with_node(graph("a>b", kind=kind), "a", label="Car\nx"), "b", label="Toy\ny")
    variants = [with_edge(diagram, 0, **fields) for fields in looks]
    assert len({stated(variant, language=language) for variant in variants}) == len(looks)
    assert len(
        {tuple(heard(variant, "overview enter down enter", language=language)) for variant in variants}
    ) == len(looks)


def test_where_the_kind_is_not_known_a_mark_is_said_as_it_looks():
    diagram = with_edge(
        graph("Car-Wheel"), 0, source_end=End(Mark.DIAMOND), target_end=End(label="4"), **DASHED
    )
    assert heard(diagram, "down", brief=True) == [
        "Wheel. Dashed line, hollow diamond at Car, marked 4 at Wheel."
    ]


def test_an_edge_names_the_rows_that_it_joins():
    diagram = with_node(graph("a-b", kind=Kind.ER), "a", label="Hive\nPK no\nFK keeper", shape=Shape.TABLE)
    diagram = with_edge(diagram, 0, source_end=End(Mark.MANY, row=2), target_end=End(Mark.ONE))
    assert stated(diagram) == (
        "Each Hive has exactly one b. Each b has many Hive. At the row keeper, foreign key of Hive."
    )


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("+ eat(food: Food): void", "Methods: public eat, takes food, Food, returns void"),
        ("-List<Card> hand", "Fields: private List of Card hand"),
        ("# marks: int[]", "Fields: protected marks, int array"),
    ],
)
def test_a_member_is_put_into_words(row, words):
    diagram = with_node(
        graph("a", kind=Kind.CLASS), "a", label=f"<<abstract>>\nPet\n{row}", shape=Shape.TABLE
    )
    assert heard(diagram, "rows down") == ["Rows. Pet. Item 1 of 2.", f"{words}. Item 2 of 2."]


def test_a_key_attribute_is_named_from_its_entity(sample):
    diagram = with_node(sample("library-er"), "Phone", is_key=True)
    said = heard(diagram, "space enter find=phone")
    assert said[0].startswith("Member. Entity. Key: Phone.")
    assert said[1].startswith("Attributes: Name; Phone, key.")
    assert said[2].startswith("Phone. Key attribute.")


@pytest.mark.parametrize(
    ("turn", "side"),
    [
        (lambda x, y: (x, y), "Left"),
        (lambda x, y: (-x, y), "Right"),
        (lambda x, y: (x, -y), "Left"),
        (lambda x, y: (y, x), "Upper"),
        (lambda x, y: (-y, -x), "Lower"),
    ],
)
def test_a_tree_of_plain_lines_is_rooted_whichever_way_it_grows(turn, side):
    spots = {"C": (-150, 200), "F": (-100, 100), "R": (0, 0), "T": (100, 100)}
    diagram = with_context(placed(graph("C-F F-R T-R"), **{name: turn(*at) for name, at in spots.items()}))
    assert (diagram.kind, Navigator(diagram).node) == (Kind.TREE, "R")
    assert heard(diagram, "find=C") == [f"C. {side} child of F. Level 3. Leaf."]


def test_a_mind_map_is_rooted_in_its_middle():
    spots = {"n": (0, -99), "w": (-99, 0), "Hub": (0, 0), "e": (99, 0), "s": (0, 99), "ee": (199, 0)}
    assert Navigator(with_context(placed(graph("n-Hub w-Hub Hub-e Hub-s e-ee"), **spots))).node == "Hub"


def test_arrows_towards_the_root_are_owned_up_to():
    navigator = Navigator(graph("x>b y>b b>Top c>Top", kind=Kind.TREE))
    assert (navigator.node, "The arrows point towards the root." in navigator.opening) == ("Top", True)


def test_a_tree_that_was_never_drawn_has_no_sides():
    diagram = graph("a>b a>c b>d", kind=Kind.TREE)
    diagram = laid_out(replace(diagram, nodes=tuple(replace(node, box=None) for node in diagram.nodes)))
    assert heard(diagram, "down down", brief=True) == [
        "b. Child of a, 1 of 2. Level 2.",
        "d. Only child of b. Level 3. Leaf.",
    ]


def test_a_number_as_a_name_comes_before_its_weight():
    assert heard(graph("1-4:7 1-7:4 4-7:1"), "enter") == ["Connected to: 4, weight 7; 7, weight 4."]


def test_a_state_gives_its_ways_by_symbol_with_their_outputs_and_says_if_it_does_not_accept():
    diagram = with_node(graph("p>q:1/0 p>p:0/1", kind=Kind.STATE_MACHINE), "q", role=Role.ACCEPTING)
    assert heard(diagram, "enter")[0].startswith(
        "Not an accepting state. No parents. No siblings. "
        "Children: input 0, output 1, to p; input 1, output 0, to q."
    )
    assert "divided" not in heard(with_edge(diagram, 1, label="0/1,R"), "down")[0]


def test_a_food_web_says_who_eats_whom_only_if_the_diagram_does():
    web = graph("Grass>Rabbit Rabbit>Fox Grass>Fox")
    assert stated(web) == "Arrow from Grass to Rabbit."
    assert stated(replace(web, legend=(LegendEntry("is eaten by", line=LineStyle.SOLID),))) == (
        "Arrow from Grass to Rabbit, legend: is eaten by."
    )
    assert stated(graph("Fox>Rabbit:eats Rabbit>Grass:eats")) == "Fox eats Rabbit."
    assert (
        stated(graph("Sea>Cloud:evaporation Cloud>Sea:rain")) == "Arrow from Sea to Cloud, via evaporation."
    )


def test_drawings_with_no_name_go_by_their_places():
    diagram = placed(graph("x>y x>z Fox"), x=(0, 0), y=(300, 290), z=(290, 300), Fox=(300, 0))
    for name in "xyz":
        diagram = with_node(diagram, name, label="")
    assert Navigator(diagram, brief=True).opening.endswith("Unnamed picture, top left.")
    assert "Unnamed picture 1, bottom right; Unnamed picture 2, bottom right" in heard(diagram, "enter")[0]


def test_a_legend_gives_a_colour_its_meaning_and_otherwise_w_names_it():
    diagram = with_edge(with_node(graph("a>b a>c"), "b", colour="green"), 0, colour="red")
    assert heard(diagram, "down where")[1].startswith("b. Shape. Coloured green. The line is red.")
    explained = replace(diagram, legend=(LegendEntry("producer", "green"),))
    assert heard(explained, "down notes", brief=True) == [
        "b. 1 of 2. Legend: producer.",
        "Description and notes. Legend: green means producer. Item 1 of 1.",
    ]
    assert "Coloured" not in heard(with_node(graph("a"), "a", colour="red"), "where")[0]


def test_a_missing_edge_is_heard_at_both_its_likely_ends():
    diagram = graph("a>b b>c", doubts=(DoubtedPlace(Unexplained.MISSING_EDGE, ANYWHERE, Link("c", "a")),))
    missing = ["An arrow from c to a may be missing" in said for said in heard(diagram, "space down down")]
    assert missing == [True, False, True]


def test_alternatives_are_named_on_entering_from_either_side():
    fragments = (Fragment("alt", "[paid]", 0, 0), Fragment("else", "", 1, 1))
    diagram = graph("a>b:ship a>b:remind b>a:thank", kind=Kind.SEQUENCE, fragments=fragments)
    assert heard(diagram, "down down down up") == [
        "Alternative, message 1: paid. 1 of 3. a to b: ship.",
        "Other alternative, message 2. 2 of 3. a to b: remind.",
        "Out of the other alternative. 3 of 3. b to a: thank.",
        "Other alternative, message 2. 2 of 3. a to b: remind.",
    ]


def test_messages_go_by_their_order_and_can_be_found_and_bookmarked():
    diagram = with_edge(
        with_edge(graph("a>b:late b>a:early", kind=Kind.SEQUENCE), 0, order=8), 1, order=2, **DASHED
    )
    assert heard(diagram, "down find=late mark home bookmarks enter unheard") == [
        "1 of 2. b to a: early, dashed line.",
        "2 of 2. a to b: late.",
        "Bookmark set.",
        "a. Participant 1 of 2. Sends 1, receives 1.",
        "Bookmarks. 2 of 2. a to b: late. Item 1 of 1.",
        "2 of 2. a to b: late. Bookmarked.",
        "2 of 2 heard.",
    ]


FIGURE = Diagram(
    title="Figure 3",
    kind=Kind.FIGURE,
    caption="Rainfall",
    alt_text="Bars",
    notes=(Text("May"), Text("x < 5")),
)


def test_a_figure_gives_its_caption_its_alt_text_and_its_words():
    assert Navigator(FIGURE).opening == (
        "Figure 3, not a diagram. Not yet checked. Caption: Rainfall. Alt text: Bars. "
        "Words in it: May; x less than 5."
    )
    assert heard(FIGURE, "down down down down exact down up esc") == [
        "Caption: Rainfall. Item 1 of 4.",
        "Alt text: Bars. Item 2 of 4.",
        "May. Item 3 of 4.",
        "x less than 5. Item 4 of 4.",
        "x < 5",
        "End of the list.",
        "May. Item 3 of 4.",
        "Goodbye.",
    ]


def test_a_diagram_that_could_not_be_read_is_not_called_no_diagram():
    diagram = replace(FIGURE, doubts=(DoubtedPlace(Unexplained.UNREADABLE, ANYWHERE),))
    opening = Navigator(diagram, number=(2, 5)).opening
    assert opening.startswith(
        "Figure 2 of 5. Figure 3, a diagram that could not be read. Not yet checked. Caption"
    )
    assert opening.endswith("Words in it: May; x less than 5.")


def test_the_fractions_of_a_markov_chain_are_not_inputs_and_outputs():
    chain = graph("S>S:8/10 S>R:2/10 R>R:6/10 R>S:4/10", kind=Kind.STATE_MACHINE)
    assert stated(chain, 1) == "Arrow from S to R, via 2 divided by 10."


def test_a_colour_that_explains_nodes_is_not_said_of_a_line():
    diagram = graph(
        "a>b", legend=(LegendEntry("state", "blue"), LegendEntry("change", "blue", LineStyle.SOLID))
    )
    diagram = with_edge(with_node(diagram, "b", colour="blue"), 0, colour="blue")
    assert heard(diagram, "down", brief=True) == ["b. Legend: change. Legend: state."]


def test_a_caption_does_not_repeat_the_title():
    figure = replace(FIGURE, title="Figure 3. Rain.", caption="Figure 3. Rain. It falls in May.")
    assert "Caption: It falls in May. " in Navigator(figure).opening
