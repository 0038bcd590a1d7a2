"""The braille pages that come before a drawing and explain it."""

from collections.abc import Iterator

from diagator.export import braille
from diagator.export.subject import ACCEPTING, INITIAL, Subject
from diagator.export.tactile.keys import in_letters
from diagator.export.tactile.sheets import Plan
from diagator.model.diagram import Node


def legend(subject: Subject, plan: Plan, cells: int, grade: int) -> list[str]:
    keys, texts = zip(*_paragraphs(subject, plan), strict=True)
    paragraphs = zip(keys, braille.translate(texts, grade), strict=True)
    joined = (key + 2 * braille.BLANK + text if key else text for key, text in paragraphs)
    return [line for paragraph in joined for line in braille.wrap(paragraph, cells)]


def _paragraphs(subject: Subject, plan: Plan) -> Iterator[tuple[str, str]]:
    """Each is a key in braille, or none, and its text."""
    tr, words = subject.tr, subject.words
    sheet_of = {node: number for number, sheet in enumerate(plan.sheets, 1) for node in sheet.nodes}

    def described(node: Node) -> str:
        on_sheet = len(plan.sheets) > 1 and node in sheet_of
        sheet = tr("Sheet {number}", number=sheet_of[node]) if on_sheet else ""
        return words.sentence([subject.mention(node), "; ".join(words.rows(node)[1:]), sheet])

    signs = [
        (
            any(node.role in INITIAL for node in subject.nodes),
            tr("An arrow from nowhere marks the initial state"),
        ),
        (
            any(node.role in ACCEPTING for node in subject.nodes),
            tr("A double outline marks an accepting state"),
        ),
        (
            any(node.members for node in subject.nodes),
            tr("A dashed border holds a group, named in a dashed box"),
        ),
        (
            plan.connectors,
            tr("A five-sided shape is a connector: the line goes on at its twin on another sheet"),
        ),
    ]
    for text in (subject.title, subject.overview, *subject.notes(), *subject.doubts()):
        yield "", text
    yield from (("", words.sentence([sign])) for is_used, sign in signs if is_used)
    if plan.keyed:
        yield from (("", ""), ("", tr("Key to the drawing")))
    for key in sorted(plan.keyed, key=in_letters):
        item = plan.keyed[key]
        yield key, item if isinstance(item, str) else described(item)
    if in_full := [node for node in subject.nodes if node not in plan.keyed.values()]:
        yield from (("", ""), ("", tr("Written in full")))
        yield from (("", described(node)) for node in in_full)
    if plan.connectors:
        yield from (("", ""), ("", tr("Connectors")))
    for way, number in plan.connectors.items():
        sheets = tr("Sheets {one} and {other}", one=sheet_of[way.origin], other=sheet_of[way.node])
        yield braille.number(number), words.sentence([subject.ends(way), sheets])
