"""Any run of edits leaves a valid graph, undoes to the start, and saves and loads unchanged."""

from collections import Counter
from dataclasses import replace
from itertools import cycle

from hypothesis import given, settings
from hypothesis import strategies as st

from diagator.editing import captions, edges, groups, legend, nodes, review, runner_up, sequences, words
from diagator.editing.history import History, State, UndoStep
from diagator.editing.items import EdgeItem, NodeItem, NoteItem, PlaceItem
from diagator.model import storage
from diagator.model.checking import checked, unchecked
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Kind,
    LineStyle,
    Link,
    Mark,
    Node,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.geometry import Box
from diagator.model.validity import check

SIDES = ["source", "target"]
labels = st.sampled_from(["", "Yes", "a\nb", "รับค่า n", "<img src=x>", '"q" \\'])
lengths = st.integers(-300, 300)
boxes = st.builds(lambda x, y, w, h: Box(x, y, x + abs(w), y + abs(h)), lengths, lengths, lengths, lengths)


def choices(diagram, draw):
    """Each edit that the diagram allows, ready to call."""
    items = review.items_of(diagram)

    def one(*kinds):
        return draw(st.sampled_from([item for item in items if isinstance(item, kinds)]))

    def node():
        return one(NodeItem).id

    def some_nodes():
        return list(dict.fromkeys(node() for _ in range(draw(st.integers(1, 3)))))

    def any_of(values):
        return draw(st.sampled_from(values))

    d = diagram
    yield lambda: nodes.add_node(d, draw(st.none() | boxes), draw(labels))
    yield lambda: words.add_note(d, draw(labels), draw(st.none() | boxes))
    yield lambda: review.explain(d, draw(boxes))
    yield lambda: checked(d)
    yield lambda: words.with_kind(d, any_of(Kind))
    yield lambda: legend.add_entry(d, any_of([None, *items]))
    if items:
        yield lambda: review.delete(d, [any_of(items), any_of(items)])
        yield lambda: review.confirm(d, [any_of(items)])
        yield lambda: words.retype(d, any_of(items), draw(labels))
    if d.nodes:
        yield lambda: edges.connect(d, node(), node())
        yield lambda: nodes.change_node(d, node(), shape=any_of(Shape), role=any_of([None, *Role]))
        yield lambda: nodes.move_nodes(d, some_nodes(), draw(lengths), draw(lengths))
        yield lambda: nodes.resize_node(d, node(), draw(boxes))
        yield lambda: nodes.merge_nodes(d, some_nodes())
        yield lambda: nodes.split_node(d, node(), draw(st.integers(0, 5)), draw(st.booleans()))
        yield lambda: nodes.group_nodes(d, some_nodes())
        yield lambda: groups.put_in(d, some_nodes(), any_of([None, node()]))
        yield lambda: replace(d, start=node())
        yield lambda: words.make_note(d, one(NodeItem, EdgeItem))
        yield lambda: nodes.set_point(d, node(), draw(st.none() | st.tuples(lengths, lengths)))
        yield lambda: captions.join_caption(d, one(NodeItem, EdgeItem, NoteItem), node())
        yield lambda: words.join_line(d, node())
        yield lambda: words.make_label(d, one(NodeItem, NoteItem), one(NodeItem, EdgeItem))
    if d.edges:
        yield lambda: edges.reverse(d, one(EdgeItem).index)
        yield lambda: edges.set_arrow(d, one(EdgeItem).index, any_of(Arrow))
        yield lambda: edges.reattach(d, one(EdgeItem).index, any_of(SIDES), node())
        yield lambda: edges.move_branch(d, one(EdgeItem).index, any_of([-1, 1]))
        yield lambda: edges.set_mark(d, one(EdgeItem).index, any_of(SIDES), any_of([None, *Mark]))
        yield lambda: edges.change_end(d, one(EdgeItem).index, any_of(SIDES), label=draw(labels), row=1)
        yield lambda: edges.change_edge(d, one(EdgeItem).index, line=any_of(LineStyle), colour="red")
        yield lambda: captions.lift_label(d, one(EdgeItem).index)
        yield lambda: captions.cut_line(d, one(EdgeItem).index)
    if d.edges and d.kind is Kind.SEQUENCE:
        places = range(len(d.edges))
        yield lambda: sequences.add_fragment(d, [any_of(places), any_of(places)])
        yield lambda: sequences.move_message(d, any_of(places), any_of(places))
    if offered := [item for item in items if runner_up.runner_up_of(d, item)]:
        yield lambda: runner_up.take(d, any_of(offered))
    if d.notes or d.doubts:
        yield lambda: words.make_node(d, one(NoteItem, PlaceItem))


@settings(max_examples=150)
@given(
    name=st.sampled_from([None, "countdown", "even-ones", "order-lanes"]),
    in_time=st.booleans(),
    data=st.data(),
)
def test_any_run_of_edits(sample, name, in_time, data):
    first = Diagram()
    if name:
        first = sample(name)
        link = Link(first.nodes[1].id, first.nodes[0].id)
        place = DoubtedPlace(Unexplained.MISSING_EDGE, Box(5, 5, 30, 30), link)
        linked = tuple(
            replace(edge, doubt=doubt, other_ends=link, other_owner=link)
            for edge, doubt in zip(first.edges, cycle(Doubt))
        )
        first = replace(
            first, edges=linked, picture=None, notes=(Text("Key"),), doubts=(place,), checked=False
        )
    first = words.with_kind(first, Kind.SEQUENCE) if in_time else first
    history, diagram = History(), first
    for _ in range(data.draw(st.integers(1, 20))):
        edited = data.draw(st.sampled_from(list(choices(diagram, data.draw))))()
        edited = edited if edited.checked else unchecked(edited)
        check(edited)
        links = [place.edge for place in (*edited.doubts, *edited.dismissed_doubts)]
        links += [link for edge in edited.edges for link in (edge.other_ends, edge.other_owner)]
        assert {end for link in links if link for end in (link.source, link.target)} <= edited.by_id.keys()
        assert set(Counter(member for node in edited.nodes for member in node.members).values()) <= {1}
        assert all(node.box.width >= 0 and node.box.height >= 0 for node in edited.nodes)
        assert len(set(review.items_of(edited))) == sum(
            map(
                len,
                (edited.nodes, edited.edges, edited.notes, edited.doubts, edited.legend, edited.fragments),
            )
        )
        if edited.kind is Kind.SEQUENCE:
            assert len({edge.order for edge in edited.edges} - {None}) == len(edited.edges)
        history.record(
            UndoStep("", State(diagram), State(edited)), data.draw(st.sampled_from([None, "drag"]))
        )
        diagram = edited
    last = diagram
    assert storage.from_json(last.to_json()) == last
    while step := history.undo():
        assert step.after.diagram == diagram
        diagram = step.before.diagram
    assert diagram == first
    while step := history.redo():
        diagram = step.after.diagram
    assert diagram == last


@given(moves=st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=4), data=st.data())
def test_moving_a_message_leaves_every_other_in_its_fragments(moves, data):
    messages = tuple(Edge("a", "b", order=data.draw(st.none() | st.integers(0, 9))) for _ in range(6))
    diagram = Diagram((Node("a"), Node("b")), messages, kind=Kind.SEQUENCE)
    for _ in range(2):
        diagram = sequences.add_fragment(diagram, data.draw(st.sets(st.integers(0, 5), min_size=1)))

    def held(diagram, but):
        order = sequences.in_time(diagram)
        return [[order[place] for place in span if order[place] != but] for span in sequences.spans(diagram)]

    for index, place in moves:
        moved = sequences.move_message(diagram, index, place)
        assert sequences.in_time(moved)[place] == index
        assert held(moved, index) == held(diagram, index)
        assert all(sequences.spans(moved))
        diagram = moved
