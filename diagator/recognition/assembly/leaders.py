"""The lines that lead from labels to the parts of a drawing."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

import numpy as np
import shapely

from diagator.model.geometry import Point
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.links import Step, across_gap, propose_steps
from diagator.recognition.assembly.routes import MOST_FROM_ONE_END, onward_costs, walks_from
from diagator.recognition.assembly.scoring import LEAST_DOUBT, LIKELY, Asking, Features, ask
from diagator.recognition.findings import Findings
from diagator.recognition.paths import evenly, unit
from diagator.recognition.symbols.branches import ARM, REACH, SPUR, Along, Branch

DEAREST_WALK = 2.5  # where a square turn costs 1


@dataclass(frozen=True, eq=False)
class Leader:
    block: Block
    branches: tuple[Branch, ...]
    cost: float
    point: Point  # where it ends, in the picture


def find_leaders(pieces: Pieces) -> Asking[dict[Leader, float]]:
    """With their chances, in reading order."""
    described = _propose(pieces.all_blocks, pieces)
    chances = yield from ask("part", described, described.__getitem__)
    chosen: list[Leader] = []
    for leader in sorted(chances, key=lambda leader: -chances[leader]):
        is_further = any(other.block is leader.block for other in chosen)
        if chances[leader] > (LIKELY if is_further else LEAST_DOUBT) and not any(
            _clash(leader, other) for other in chosen
        ):
            chosen.append(leader)
    chosen.sort(key=lambda leader: (leader.block.box.top, leader.block.box.left))
    return {leader: chances[leader] for leader in chosen}


def _clash(leader: Leader, other: Leader) -> bool:
    """Two leaders do not share a tip, and one is not the beginning of the other."""
    (start, tip), (its_start, its_tip) = (
        (one.branches[0].start.point, one.branches[-1].end.point) for one in (leader, other)
    )
    tips_meet = math.dist(tip, its_tip) < ARM or float(unit(tip - start) @ unit(its_tip - its_start)) > 0.998
    own, its = ({way for branch in one.branches for way in (branch, branch.back)} for one in (leader, other))
    shares_a_start = leader.block is not other.block and leader.branches[0] in its
    return (
        leader.branches[-1] in its
        or other.branches[-1] in own
        or shares_a_start
        or (tips_meet and leader.block is other.block)
    )


def _propose(blocks: list[Block], pieces: Pieces) -> dict[Leader, Features]:
    found, branches = pieces.found, pieces.found.leaders
    if not (blocks and branches):
        return {}
    onward = onward_costs(propose_steps(branches), lambda step: _step_cost(step, found))
    texts = shapely.STRtree([block.geometry for block in blocks])
    starts = np.array([shapely.Point(branch.start.point) for branch in branches])
    near: dict[Branch, list[tuple[float, float, Block]]] = defaultdict(list)
    for which, text in texts.query(starts, "dwithin", 1.5 * REACH).T.tolist():
        branch, block = branches[which], blocks[text]
        behind = shapely.Point(branch.start.point - ARM * branch.heading)
        near[branch].append((block.geometry.distance(behind), block.geometry.distance(starts[which]), block))
    described = {}
    for first, labels in near.items():
        labels.sort(key=lambda label: label[0])
        traced = (walk for walk in walks_from(first, onward, DEAREST_WALK) if _may_end(walk[0][-1]))
        walks = list(islice(traced, MOST_FROM_ONE_END))
        for walk, cost in walks:
            own = _describe_walk(walk, cost, onward, texts) | _describe_chord(walk, found)
            x, y = found.placement.to_picture(walk[-1].end.point).tolist()
            for rank, (behind_gap, gap, block) in enumerate(labels[:2]):
                rivals = [other[0] for other in labels if other[2] is not block]
                described[Leader(block, walk, cost, (round(x), round(y)))] = own | {
                    "gap": gap,
                    "gap behind": behind_gap,
                    "rank": rank,
                    "rival gap": min(rivals, default=2 * REACH) - behind_gap,
                    "miss": math.dist(block.names, first.start.point),
                    "tip from label": block.geometry.distance(shapely.Point(walk[-1].end.point)),
                    "walks": len(walks),
                    **pieces.describe(block),
                }
    return described


def _describe_chord(walk: tuple[Branch, ...], found: Findings) -> Features:
    """What lies on the straight line from its start to its tip, and beyond."""
    start, tip = walk[0].start.point, walk[-1].end.point
    chord, beyond = evenly([start, tip]), tip + np.outer(np.arange(SPUR / 2, REACH), unit(tip - start))
    described = {"off course": float(walk[0].course @ unit(tip - start))}
    for name in ("stroke", "leader", "line"):
        profile = found.profile(name, chord)
        described |= {
            f"chord {name}": profile.mean(),
            f"weakest {name}": np.convolve(profile, np.ones(SPUR) / SPUR, "valid").min(),
            f"last {name}": profile[-ARM:].mean(),
            f"beyond {name}": found.profile(name, beyond).mean(),
        }
    return described


def _may_end(branch: Branch) -> bool:
    return branch.end.is_end or branch.arrival[Along.TIP] > 0.1


def _step_cost(step: Step, found: Findings) -> float:
    if not step.gap:
        return 1.05 - step.straightness
    across = across_gap(step, found)
    bends = 3 - step.straightness - across["facing from"] - across["facing to"]
    return bends * (1 + step.gap / REACH) + step.gap / REACH * (1 - across["gap leader"]) / 4


def _describe_walk(
    walk: tuple[Branch, ...],
    cost: float,
    onward: dict[Branch, list[tuple[Branch, float]]],
    texts: shapely.STRtree,
) -> Features:
    along, first, last = np.concatenate([branch.along for branch in walk], axis=1), walk[0], walk[-1]
    steps = [Step(*pair) for pair in zip(walk, walk[1:], strict=False)]
    span = last.end.point - first.start.point
    return {
        "cost": cost,
        "steps": len(steps),
        "gaps": sum(step.gap for step in steps),
        "sharpest": min((step.straightness for step in steps), default=1),
        "length": along.shape[1],
        "directness": float(np.hypot(*span)) / (along.shape[1] + sum(step.gap for step in steps)),
        "onward": min((more for _, more in onward.get(last, [])), default=9),
        "backward": min((more for _, more in onward.get(first.back, [])), default=9),
        "tip": last.along[Along.TIP, -ARM:].max(),
        "tip at start": first.along[Along.TIP, :ARM].max(),
        "tip passed": along[Along.TIP, ARM:-ARM].max(initial=0),
        "tip head": last.head,
        "start head": first.back.head,
        "tip artwork": last.arrival[Along.ARTWORK],
        "tip leader": last.arrival[Along.LEADER],
        "tip from text": texts.query_nearest(shapely.Point(last.end.point), return_distance=True)[1].min(),
        "first length": len(first.path),
        "last length": len(last.path),
        "start arms": len(first.start.leaving),
        "tip arms": len(last.end.leaving),
        **{f"mean {which.name.lower()}": mean for which, mean in zip(Along, along.mean(axis=1), strict=True)},
    }
