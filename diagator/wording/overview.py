"""What is said of a diagram as a whole."""

from collections.abc import Sequence

from diagator.model.diagram import Kind, Unexplained
from diagator.navigation.atlas import MOST_LOOPS, Atlas
from diagator.navigation.loops import Loop
from diagator.wording.labels import LabelWording
from diagator.wording.translation import phrase

_MOST_SIZES = 5


def overview(atlas: Atlas, words: LabelWording, with_kind: bool = True) -> list[str]:
    """Clauses for `LabelWording.sentence`."""
    diagram, tr = atlas.diagram, words.tr
    title = words.text(diagram.title)
    says_kind = not title or (with_kind and diagram.kind is not Kind.GRAPH)
    doubts = diagram.doubt_count
    notes = len(diagram.notes) + bool(diagram.description)
    has_small_text = any(place.doubt is Unexplained.SMALL_TEXT for place in diagram.doubts)
    clauses = [
        title,
        words.kind(diagram.kind) if says_kind else "",
        ", ".join(_counts(atlas, words)),
        tr("Checked by a person") if diagram.checked else tr("Not yet checked"),
        tr.count(doubts, "{n} uncertain part", "{n} uncertain parts") if doubts else "",
        tr("Some text is too small to read; use a larger picture") if has_small_text else "",
        tr.count(notes, "{n} note", "{n} notes") if notes else "",
    ]
    return [clause for clause in clauses if clause]


def loop_count(loops: Sequence[Loop], words: LabelWording) -> str:
    """ "2 loops of 3 and 5 nodes", for at least one loop."""
    sizes = sorted({len(loop) for loop in loops})
    if sizes == [1]:
        nodes = words.tr.count(1, "{n} node", "{n} nodes")
    elif len(sizes) > _MOST_SIZES:
        nodes = words.tr("{least} to {most} nodes", least=sizes[0], most=sizes[-1])
    else:
        nodes = words.tr("{n} nodes", n=words.series([*map(str, sizes)], phrase("{most} and {last}")))
    return words.tr.count(len(loops), "{n} loop of {nodes}", "{n} loops of {nodes}", nodes=nodes)


def _counts(atlas: Atlas, words: LabelWording) -> list[str]:
    tr = words.tr
    groups = sum(bool(node.members) for node in atlas.diagram.nodes)
    lines = sum(way.is_plain for way in atlas.edges)
    arrows = len(atlas.edges) - lines
    counts = [tr.count(len(atlas.diagram.nodes) - groups, "{n} node", "{n} nodes")]
    if groups:
        counts.append(tr.count(groups, "{n} group", "{n} groups"))
    if arrows or not lines:
        counts.append(tr.count(arrows, "{n} arrow", "{n} arrows"))
    if lines:
        counts.append(tr.count(lines, "{n} line", "{n} lines"))
    if atlas.loops_are_many:
        counts.append(tr("more than {n} loops", n=MOST_LOOPS))
    elif arrows:
        counts.append(loop_count(atlas.loops, words) if atlas.loops else tr("no loops"))
    return counts
