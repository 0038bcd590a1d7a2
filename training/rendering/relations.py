"""Class and crow's-foot relations, which Mermaid and PlantUML spell alike."""

from random import Random

from diagator.model.diagram import Arrow, Edge, LineStyle, Mark

# Each mark as written on the left of a line, and on its right.
SPELLING: dict[Mark | None, tuple[str, str]] = {
    None: ("", ""),
    Mark.TRIANGLE: ("<|", "|>"),
    Mark.DIAMOND: ("o", "o"),
    Mark.FILLED_DIAMOND: ("*", "*"),
    Mark.ONE: ("||", "||"),
    Mark.ZERO_OR_ONE: ("|o", "o|"),
    Mark.MANY: ("}", "{"),
    Mark.ONE_OR_MANY: ("}|", "|{"),
    Mark.ZERO_OR_MANY: ("}o", "o{"),
}


def relation(rng: Random, edge: Edge, length: int = 2) -> str:
    """Without its label. Written from either end, since the first one named is laid out first."""
    ends = [
        (edge.source, edge.source_end, edge.arrow == Arrow.BOTH),
        (edge.target, edge.target_end, edge.arrow != Arrow.NONE),
    ]
    if rng.random() < (0.6 if edge.target_end.mark == Mark.TRIANGLE else 0.15):
        ends.reverse()
    left, right = (SPELLING[end.mark][side] or "<>"[side] * head for side, (_, end, head) in enumerate(ends))
    near, far = (f'"{end.label}"' if end.label else "" for _, end, _ in ends)
    line = ("." if edge.line == LineStyle.DASHED else "-") * length
    return " ".join(filter(None, [ends[0][0], near, left + line + right, far, ends[1][0]]))
