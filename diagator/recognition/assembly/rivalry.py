"""What the picture's other claims say about each claim, once all have a first chance."""

from collections import Counter, defaultdict

import numpy as np

from diagator.model.geometry import Box
from diagator.recognition.assembly.blocks import Block
from diagator.recognition.assembly.claims import Claim, offset_of
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import LIKELY, Features, mean_of, prefixed
from diagator.recognition.symbols.nodes import Symbol

HABITS = ("gap", "off centre across", "off centre down", "em", "rows")
IN_LINE = 2  # working pixels


def add_rivalry(described: dict[Claim, Features], chances: dict[Claim, float]) -> None:
    """A block has one owner, and an owner seldom has two blocks."""
    of_block: dict[Block, list[Claim]] = defaultdict(list)
    of_owner: dict[Symbol | Route, list[Claim]] = defaultdict(list)
    for claim in sorted(chances, key=lambda claim: -chances[claim]):
        of_block[claim.block].append(claim)
        of_owner[claim.owner].append(claim)
    labelled = mean_of(chances[some[0]] for owner, some in of_owner.items() if isinstance(owner, Route))
    counted = mean_of(described[some[0]]["multiplicity"] for some in of_block.values())

    def best_other(claims: list[Claim], own: Claim | None) -> tuple[Claim | None, float]:
        other = next((claim for claim in claims if claim != own), None)
        return other, chances[other] if other else 0

    def taken_beside(claim: Claim) -> float:
        """By another block in the same third of a line, which has room for a label in each."""
        third = int(3 * described[claim]["place"])
        beside = [one for one in of_owner[claim.owner] if int(3 * described[one]["place"]) == third]
        return best_other(beside, claim)[1]

    for claim, features in described.items():
        elsewhere, its_chance = best_other(of_block[claim.block], claim)
        features |= {
            "alone": chances[claim],
            "elsewhere": its_chance,
            "elsewhere is taken": best_other(of_owner[elsewhere.owner], elsewhere)[1] if elsewhere else 0,
            "taken": best_other(of_owner[claim.owner], claim)[1],
            "taken here": taken_beside(claim),
            "elsewhere is taken here": taken_beside(elsewhere) if elsewhere else 0,
            "usually labelled": labelled,
            "usually counted": counted,
        }


def add_habits(described: dict[Claim, Features], chances: dict[Claim, float]) -> None:
    """An artist sets every caption alike, and likewise every title and every line's label."""
    sorts: dict[bool | None, list[Claim]] = defaultdict(list)
    for claim in described:
        sorts[claim.owner.is_frame if isinstance(claim.owner, Symbol) else None].append(claim)
    for claims in sorts.values():
        values = np.array([[described[claim][name] for name in HABITS] for claim in claims])
        likely = np.array([chances[claim] > LIKELY for claim in claims])
        unusual = np.abs(values - np.median(values[likely] if likely.any() else values, axis=0))
        for claim, own, others in zip(claims, unusual.tolist(), likely.sum() - likely, strict=True):
            described[claim] |= {f"unusual {name}": value for name, value in zip(HABITS, own, strict=True)}
            described[claim]["fellows alike"] = others


def add_alignment(described: dict[Claim, Features], chances: dict[Claim, float]) -> None:
    """Headings and the names of parts line up with each other, and belong to nothing."""
    owned = {claim.block: chances[claim] for claim in sorted(chances, key=chances.__getitem__)}
    boxes, shares = np.array([block.box for block in owned]).reshape(-1, 4), np.array([*owned.values()])
    level = (np.abs(boxes[:, None] - boxes) < IN_LINE) & ~np.eye(len(boxes), dtype=bool)[..., None]
    for name, in_line in (("column", level[..., ::2].any(axis=2)), ("row", level[..., 1::2].any(axis=2))):
        counts = in_line.sum(axis=1)
        means = np.where(counts, in_line @ shares / np.maximum(counts, 1), -1)
        of_block = dict(zip(owned, zip(counts, means, strict=True), strict=True))
        for claim, features in described.items():
            features[f"in its {name}"], features[f"owned in its {name}"] = of_block[claim.block]


def add_whole_nodes(
    described: dict[Claim, Features],
    captions: dict[Symbol, dict[Block, float]],
    whole: dict[Symbol, Symbol],
    degrees: Counter[Symbol],
) -> None:
    """A caption names a whole node, of which its owner may be one part."""
    parts: dict[Symbol, list[Symbol]] = defaultdict(list)
    for piece, main in whole.items():
        parts[main].append(piece)
    for (block, owner), features in described.items():
        own = parts[whole[owner]] if isinstance(owner, Symbol) else []
        chances = [(rival is block, chance) for part in own for rival, chance in captions[part].items()]
        box = Box.around([part.box for part in own] or [block.box])
        features |= {
            "node parts": len(own),
            "node degree": sum(degrees[part] for part in own),
            "node wanted": max((chance for is_own, chance in chances if is_own), default=0),
            "node taken": max((chance for is_own, chance in chances if not is_own), default=0),
            **prefixed("off node", offset_of(block, box)),
        }
