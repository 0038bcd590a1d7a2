"""Which of the proposed frames are containers."""

from diagator.model.geometry import Box
from diagator.recognition.assembly.scoring import PLAUSIBLE, Asking, Features, ask
from diagator.recognition.findings import Findings
from diagator.recognition.symbols.branches import REACH
from diagator.recognition.symbols.channels import TextUse
from diagator.recognition.symbols.frames import Frame, holds
from diagator.recognition.symbols.nodes import Symbol


def choose_frames(found: Findings) -> Asking[list[Symbol]]:
    """Innermost first. Each is scored by itself, and then again beside its rivals."""
    described = {frame: _describe(frame, found) for frame in found.frames}
    alone = yield from ask("frame", described, described.__getitem__)

    def among_rivals(frame: Frame) -> Features:
        def likeliest(others: list[Frame]) -> float:
            return max((alone[other] for other in others if other is not frame), default=0)

        # Two lanes side by side make a third rectangle, which shares three sides with each.
        akin = [other for other in alone if _sides_shared(frame.box, other.box) == 3]
        return described[frame] | {
            "alone": alone[frame],
            "rival": likeliest([other for other in alone if _clash(frame.box, other.box)]) - alone[frame],
            "part": likeliest([other for other in akin if other.box.area < frame.box.area]),
            "whole": likeliest([other for other in akin if other.box.area > frame.box.area]),
            "best other": likeliest(list(alone)),
        }

    chances = yield from ask("container", alone, among_rivals)
    chosen: list[Symbol] = []
    for frame in sorted(chances, key=lambda frame: -chances[frame]):
        if chances[frame] > PLAUSIBLE and not any(_clash(frame.box, other.box) for other in chosen):
            chosen.append(frame)
    return sorted(chosen, key=lambda frame: frame.box.area)


def _sides_shared(first: Box, second: Box) -> int:
    return sum(abs(a - b) < REACH / 2 for a, b in zip(first, second, strict=True))


def _straddle(first: Box, second: Box) -> bool:
    return 0.15 < first.overlap(second) / min(first.area, second.area) < 0.85


def _clash(first: Box, second: Box) -> bool:
    """They cross, or differ by a title's band at most."""
    return _straddle(first, second) or sum(abs(a - b) for a, b in zip(first, second, strict=True)) < 2 * REACH


def _describe(frame: Frame, found: Findings) -> Features:
    box, (width, height) = frame.box, found.size
    held = [symbol.box for symbol in found.symbols if holds(box, symbol.box)]
    around = Box.around(held or [box])
    margins = around.left - box.left, box.right - around.right, box.bottom - around.bottom
    titles = [
        (phrase.seen.uses[TextUse.TITLE], phrase.box)
        for phrase in found.phrases
        if box.padded(REACH).holds(phrase.box.centre)
    ]
    return frame.signs | {
        "width": box.width,
        "height": box.height,
        "share of page": box.area / (width * height),
        "share held": len(held) / (len(found.symbols) + 1),
        "filled": sum(one.area for one in held) / box.area,
        "cuts": sum(_straddle(box, symbol.box) for symbol in found.symbols),
        "least margin": min(margins),
        "most margin": max(margins),
        "top margin": around.top - box.top,
        "titles": sum(chance for chance, _ in titles),
        "title within": sum(chance for chance, one in titles if 0 < one.centre[1] - box.top < 2 * REACH),
        "title above": sum(chance for chance, one in titles if one.centre[1] < box.top),
        "title before": sum(chance for chance, one in titles if one.centre[0] < box.left),
    }
