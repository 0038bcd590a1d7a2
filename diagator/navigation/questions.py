"""Makes quiz questions from the parts of a diagram that carry no doubt."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from diagator.model.diagram import Node
from diagator.navigation.announcements import Asking, Question
from diagator.navigation.atlas import Atlas

QUESTIONS_IN_A_QUIZ = 5
_WRONG_OPTIONS = 3
_NODES_DRAWN = 40  # enough for one quiz, and quick on a large diagram


def make_questions(atlas: Atlas, seed: int) -> tuple[Question, ...]:
    chance = random.Random(seed)
    sure = _sure_nodes(atlas)
    drawn = chance.sample(list(sure.values()), min(len(sure), _NODES_DRAWN))
    about_nodes = [
        chance.choice(asked) for node in drawn if (asked := list(_questions_about(atlas, node, sure)))
    ]
    offered = (_with_options(atlas, question, drawn, chance) for question in about_nodes)
    questions = [_with_options(atlas, question, drawn, chance) for question in _loop_questions(atlas)]
    usable = (question for question in offered if len(question.options) > 1)
    return (*islice(usable, QUESTIONS_IN_A_QUIZ - len(questions)), *questions)


def _sure_nodes(atlas: Atlas) -> dict[str, Node]:
    """Nodes that can be named without ambiguity, with nothing uncertain on them, at them or near them."""
    labels = Counter(node.label.casefold() for node in atlas.diagram.nodes)
    unsure = {end.id for way in atlas.doubted_edges for end in (way.origin, way.node)}
    unsure.update(atlas.doubts_near)
    for node in atlas.diagram.nodes:
        if node.doubt:
            unsure.add(node.id)
            unsure.update(way.node.id for way in atlas.ways_out[node.id] if way.edge)
            unsure.update(way.origin.id for way in atlas.ways_in[node.id])
    return {
        node.id: node
        for node in atlas.diagram.nodes
        if node.id not in unsure and not node.members and node.label and labels[node.label.casefold()] == 1
    }


def _questions_about(atlas: Atlas, node: Node, sure: dict[str, Node]) -> Iterator[Question]:
    arrows = [way for way in atlas.ways_out[node.id] if way.is_arrow]
    labels = Counter(way.label for way in arrows)
    for way in atlas.ways_out[node.id]:
        if way.node.id not in sure:
            continue
        if way.is_plain:
            yield Question(Asking.WHAT_IS_CONNECTED, node, way.node)
        elif way.is_arrow and labels[way.label] == 1 and (way.label or len(arrows) == 1):
            yield Question(Asking.WHAT_FOLLOWS, node, way.node, label=way.label)
    for way in atlas.parents(node.id):
        if way.origin.id in sure:
            yield Question(Asking.WHAT_LEADS_HERE, node, way.origin)
    if len(arrows) > 1:
        yield Question(Asking.HOW_MANY_WAYS_OUT, node, len(arrows))


def _loop_questions(atlas: Atlas) -> list[Question]:
    """The count rests on the whole diagram, so any doubt rules it out."""
    diagram = atlas.diagram
    if diagram.doubt_count or atlas.loops_are_many or not any(way.is_arrow for way in atlas.edges):
        return []
    spot = atlas.loops[0][0] if atlas.loops else atlas.starts[0]
    return [Question(Asking.HOW_MANY_LOOPS, diagram.by_id[spot], len(atlas.loops))]


def _with_options(atlas: Atlas, question: Question, drawn: list[Node], chance: random.Random) -> Question:
    if isinstance(question.answer, int):
        lowest = max(0, question.answer - chance.randint(0, _WRONG_OPTIONS))
        return replace(question, options=tuple(range(lowest, lowest + _WRONG_OPTIONS + 1)))
    spot = question.spot.id
    also_right = {question.answer.id}
    if not question.label:
        also_right.add(spot)
        if question.asking is not Asking.WHAT_FOLLOWS:
            also_right.update(way.origin.id for way in atlas.ways_in[spot])
        if question.asking is not Asking.WHAT_LEADS_HERE:
            also_right.update(way.node.id for way in atlas.ways_out[spot])
    wrong = [node for node in drawn if node.id not in also_right]
    options = [question.answer, *chance.sample(wrong, min(len(wrong), _WRONG_OPTIONS))]
    chance.shuffle(options)
    return replace(question, options=tuple(options))
