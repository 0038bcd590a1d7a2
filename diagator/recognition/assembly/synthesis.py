"""Builds the diagram from what was chosen, in the picture's own pixels."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from diagator.model.colours import colour_name
from diagator.model.diagram import Arrow, Diagram, Edge, End, LineStyle, Link, Node, Role, Shape, Text
from diagator.model.geometry import Box, Point
from diagator.recognition.assembly.blocks import Block, Pieces
from diagator.recognition.assembly.claims import Claim
from diagator.recognition.assembly.ends import Ends, Tip
from diagator.recognition.assembly.ownership import Ownership
from diagator.recognition.assembly.routes import Route
from diagator.recognition.assembly.scoring import LIKELY, Asking, Features, ask
from diagator.recognition.assembly.selection import Selection
from diagator.recognition.findings import Findings
from diagator.recognition.paths import Points
from diagator.recognition.symbols.branches import REACH, Along, Branch
from diagator.recognition.symbols.frames import holds
from diagator.recognition.symbols.nodes import Symbol
from diagator.recognition.text.phrases import SURE_READING, Phrase, joined, joined_rows, rows_of

LONGEST_ENTRY = 110  # a longer arrow from nowhere has lost its source
SURE_SHAPE = 0.75  # one with no words and no lines tells a student little
PATH_TOLERANCE = 1.2
ARROWS = (Arrow.NONE, Arrow.FORWARD, Arrow.BOTH)  # by the number of heads


@dataclass(frozen=True)
class Assembly:
    """A diagram with the choices that made it."""

    pieces: Pieces
    selection: Selection
    ends: Ends
    ownership: Ownership
    node_chances: dict[Symbol, float]
    parts: dict[Symbol, list[Symbol]]  # of each possible node
    ids: dict[Symbol, str]  # of those that are nodes, in the diagram's order
    routes: list[Route]  # likewise of its edges
    entries: list[Branch]
    diagram: Diagram

    def link_of(self, route: Route) -> Link | None:
        """Of a rejected route, where both its ends are nodes."""
        source, target = (
            self.ids.get(self.ownership.whole.get(one, one)) for one in (route.source, route.target)
        )
        heads = (route.branches[-1].head > LIKELY) + (route.branches[0].back.head > LIKELY)
        return Link(source, target, ARROWS[heads]) if source and target else None


def synthesize(pieces: Pieces, selection: Selection, ends: Ends, ownership: Ownership) -> Asking[Assembly]:
    found, whole = pieces.found, ownership.whole
    parts: dict[Symbol, list[Symbol]] = defaultdict(list)
    for piece in sorted(whole, key=lambda piece: (piece.box.top, piece.box.left)):
        parts[whole[piece]].append(piece)
    routes = [
        one
        for one in selection.chosen
        if one.source is one.target or whole[one.source] is not whole[one.target]
    ]
    degrees = Counter(whole[piece] for route in routes for piece in route.pair)
    linked = [main for main in parts if degrees[main] and not main.is_frame]
    chances = yield from ask(
        "node", parts, lambda main: _describe(main, parts[main], linked, pieces) | {"degree": degrees[main]}
    )
    least = {
        main: LIKELY if main.is_frame or phrases_in(parts[main], pieces) else SURE_SHAPE for main in parts
    }
    kept = [main for main in parts if degrees[main] or chances[main] > least[main]]
    members = _members(
        [main for main in kept if not main.is_frame], [one for one in pieces.frames if one in kept]
    )
    for frame in list(members):  # a bare border round everything is the page's, and tells nothing
        if not (degrees[frame] or phrases_in(parts[frame], pieces)) and all(
            main is frame or holds(frame.box, main.box) for main in kept
        ):
            del members[frame]
    plain = [main for main in kept if main not in members and (degrees[main] or not main.is_frame)]
    ids = {main: f"n{number}" for number, main in enumerate(plain, 1)}
    ids |= {frame: f"g{number}" for number, frame in enumerate(members, 1)}
    entries = _entries(pieces, selection)
    entered = {whole.get(piece) for piece in entries.values()}
    nodes = [
        replace(
            _node(main, parts[main], pieces),
            id=name,
            role=_drawn_role(main, main in entered),
            members=tuple(ids[member] for member in members.get(main, [])),
        )
        for main, name in ids.items()
    ]
    labels: dict[Symbol | Route, list[Claim]] = defaultdict(list)
    for claim in sorted(ownership.granted, key=lambda claim: claim.place):
        labels[claim.owner].append(claim)
    edges = [
        _edge(
            route, ids[whole[route.source]], ids[whole[route.target]], labels[route], ends, ownership, found
        )
        for route in routes
    ]
    # No words are dropped: those of anything that is no node become notes.
    spare = [phrases_in(parts[main], pieces) for main in parts if main not in ids]
    notes = notes_of([*(block.phrases for block in ownership.free), *spare], found)
    diagram = Diagram(tuple(nodes), tuple(edges), texts=texts_of(pieces), notes=notes)
    return Assembly(
        pieces,
        selection,
        ends,
        ownership,
        chances,
        parts,
        ids,
        routes,
        list(entries),
        _plainly_coloured(diagram),
    )


def phrases_in(parts: list[Symbol], pieces: Pieces) -> list[Phrase]:
    return [phrase for part in parts for phrase in pieces.phrases_of(part)]


def texts_of(pieces: Pieces) -> tuple[Text, ...]:
    in_picture = pieces.found.placement.box_in_picture
    phrases = sorted(phrases_in(pieces.all, pieces), key=lambda phrase: (phrase.box.top, phrase.box.left))
    return tuple(Text(phrase.reading.text, in_picture(phrase.seen.line.strip_box)) for phrase in phrases)


def notes_of(runs: list[list[Phrase]], found: Findings) -> tuple[Text, ...]:
    boxed = [(Box.around(phrase.box for phrase in run), joined(run)) for run in runs if run]
    boxed.sort(key=lambda note: (note[0].top, note[0].left))
    return tuple(Text(text, found.placement.box_in_picture(box)) for box, text in boxed)


def path_in_picture(path: Points, found: Findings) -> tuple[Point, ...]:
    corners = cv2.approxPolyDP(path.astype(np.float32), PATH_TOLERANCE, False)[:, 0].astype(float)
    return tuple((round(x), round(y)) for x, y in found.placement.to_picture(corners).tolist())


def other_reading(rows: list[list[Phrase]], keep_rows: bool = False) -> str:
    unsure = [
        one for row in rows for one in row if one.reading.other and one.reading.certainty < SURE_READING
    ]
    return joined_rows(rows, keep_rows, min(unsure, key=lambda one: one.reading.certainty)) if unsure else ""


def _rows_in(parts: list[Symbol], pieces: Pieces) -> list[list[Phrase]]:
    """Captions that stand side by side are read one after the other, and not across."""
    worded = [part for part in parts if pieces.phrases_of(part)]
    if not all(isinstance(part, Block) for part in worded):
        return rows_of(phrases_in(parts, pieces))

    def place(part: Symbol) -> tuple[float, float]:
        _, y = part.box.centre
        level = (one for one in worded if one.box.top < y < one.box.bottom)
        return min(one.box.top for one in level), part.box.left

    return [row for part in sorted(worded, key=place) for row in rows_of(pieces.phrases_of(part))]


def _describe(main: Symbol, parts: list[Symbol], linked: list[Symbol], pieces: Pieces) -> Features:
    alike = [other for other in linked if other.shape == main.shape and other is not main]
    held = [other for other in linked if holds(main.box, other.box)]
    width, height = pieces.found.size
    return pieces.describe(main) | {
        "parts": len(parts),
        "all rows": len(phrases_in(parts, pieces)),
        "share alike": len(alike) / (len(linked) + 1),
        "size apart": min((abs(np.log(other.box.area / main.box.area)) for other in alike), default=9),
        "nearest": min((other.box.gap(main.box) for other in linked if other is not main), default=999),
        "share held": len(held) / max(len(linked), 1),
        "holds": sum(holds(main.box, other.box) for other in pieces.found.symbols),
        "most alike frame": max(
            (
                other.box.overlap(main.box) / max(other.box.area, main.box.area)
                for other in pieces.frames
                if other is not main
            ),
            default=0,
        ),
        "in a frame": any(holds(frame.box, main.box) for frame in pieces.frames),
        "share of page": main.box.area / (width * height),
        "from edge": min(main.box.left, main.box.top, width - main.box.right, height - main.box.bottom),
    }


def _node(main: Symbol, parts: list[Symbol], pieces: Pieces) -> Node:
    rows, is_table = _rows_in(parts, pieces), main.shape == Shape.TABLE
    box = main.box if main.is_frame else Box.around(part.box for part in parts)
    return Node(
        "",
        joined_rows(rows, is_table),
        main.shape,
        pieces.found.placement.box_in_picture(box),
        other_reading=other_reading(rows, is_table),
        colour="" if main.is_drawing else main.colour,
    )


def _edge(
    route: Route,
    source: str,
    target: str,
    labels: list[Claim],
    ends: Ends,
    ownership: Ownership,
    found: Findings,
) -> Edge:
    tips, names, path = [Tip(route, False), Tip(route, True)], [source, target], route.path
    # A line with no direction is read as the page is, which is how its label's verb runs.
    at_source, at_target = map(ends.has_head, tips)
    if at_source > at_target or (at_source == at_target and (path[0] - path[-1]) @ [1, 3] > 0):
        tips, names, path, labels = tips[::-1], names[::-1], path[::-1], labels[::-1]
    middle = [claim.block for claim in labels if ownership.end_labels[claim] <= LIKELY]

    def end_at(tip: Tip) -> End:
        own = [
            one.block for one in labels if one.block not in middle and (one.place > LIKELY) == tip.at_target
        ]
        return End(ends.mark_at(tip), " ".join(joined(block.phrases) for block in own))

    red, green, blue = max(route.branches, key=lambda branch: len(branch.path)).colour.astype(int).tolist()
    return Edge(
        names[0],
        names[1],
        label="\n".join(joined(block.phrases) for block in middle),
        arrow=ARROWS[sum(map(ends.has_head, tips))],
        path=path_in_picture(path, found),
        other_reading=other_reading(rows_of(middle[0].phrases)) if len(middle) == 1 else "",
        line=LineStyle.DASHED if route.along[Along.DASHED].mean() > LIKELY else LineStyle.SOLID,
        source_end=end_at(tips[0]),
        target_end=end_at(tips[1]),
        colour=colour_name((red, green, blue)),
    )


def _plainly_coloured(diagram: Diagram) -> Diagram:
    """A colour can mean something only where there are several. A thin black line may look grey."""
    if len({node.colour for node in diagram.nodes if not node.members} - {""}) < 2:
        diagram = replace(diagram, nodes=tuple(replace(node, colour="") for node in diagram.nodes))
    inks = ["black" if edge.colour in ("grey", "white") else edge.colour for edge in diagram.edges]
    varied = len(set(inks)) > 1
    edges = (replace(edge, colour=ink * varied) for edge, ink in zip(diagram.edges, inks, strict=True))
    return replace(diagram, edges=tuple(edges))


def _entries(pieces: Pieces, selection: Selection) -> dict[Branch, Symbol]:
    """Arrows from nowhere, which mark where to begin."""
    used = {branch for route in selection.chosen for branch in (*route.branches, *route.turned.branches)}
    near = [
        stop
        for stop, reach in selection.links.reaches.items()
        if reach.gap < REACH and not isinstance(stop.piece, Block)
    ]
    left = {stop.branch.back for stop in near}
    return {
        branch: piece
        for branch, piece in near[::-1]
        if branch.head > LIKELY and branch.start.is_end and len(branch.path) < LONGEST_ENTRY
        if branch not in used and (branch not in left or len(branch.path) < REACH)
    }


def _drawn_role(symbol: Symbol, entered: bool) -> Role | None:
    accepting = symbol.doubled and symbol.shape == Shape.ELLIPSE
    if entered:
        return Role.INITIAL_ACCEPTING if accepting else Role.INITIAL
    return Role.ACCEPTING if accepting else None


def _members(nodes: list[Symbol], frames: list[Symbol]) -> dict[Symbol, list[Symbol]]:
    """Each item belongs to the innermost frame around it. A frame that holds nothing is left out."""
    members: dict[Symbol, list[Symbol]] = {}
    free = list(nodes)
    for frame in frames:
        if held := [item for item in free if holds(frame.box, item.box)]:
            members[frame] = held
            free = [item for item in free if item not in held] + [frame]
    return members
