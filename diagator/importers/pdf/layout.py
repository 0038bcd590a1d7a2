"""Gathers a page's strokes and labels into regions. Prose and captions are walls that none grows across."""

from collections.abc import Collection, Sequence

from diagator.importers.pdf.content import Content
from diagator.importers.pdf.furniture import ARM_REACH, is_furniture, is_running, without_frames
from diagator.importers.pdf.lines import TextLine
from diagator.importers.pdf.neighbours import BoxIndex, groups, in_column, in_row, root_of, touching, within
from diagator.importers.pdf.pasted import panels
from diagator.importers.pdf.prose import LIST_ITEM, PROSE, ProseLines
from diagator.importers.pdf.regions import SMALLEST_FIGURE, PageRegion
from diagator.importers.pdf.strokes import Stroke, StrokeForm
from diagator.model.geometry import Box

# In ems.
TOUCH = 0.5
WORD_REACH = 2.4  # from the end of a line to bare words, which are often set farther off than shapes
LABEL_GAP = 1.3
FIGURE_GAP = 3.6  # the loose parts of one figure lie nearer than this
STRAY_GAP = 10  # and its unjoined nodes and its legend nearer than this

LONGEST_LABEL = 6  # lines


class Layout:
    def __init__(
        self, content: Content, paragraphs: Sequence[ProseLines], titles: Collection[TextLine]
    ) -> None:
        """`titles` are the lines of captions and of a slide's heading."""
        self._em = content.em
        prose = [line for paragraph in paragraphs for line in paragraph]
        strokes = without_frames(content, prose, titles)
        drawn = BoxIndex(strokes, (stroke.box for stroke in strokes))
        walls = dict.fromkeys(titles)
        for paragraph in paragraphs:
            if not self._is_pointed_at(paragraph, drawn):
                walls |= {line: None for line in paragraph if not self._is_in_shape(line, drawn)}
        self.furniture: list[PageRegion] = []
        if _is_cut_to_fit(content) and sum(line.ems > PROSE for line in walls) < 3 and len(titles) < 3:
            self.walls, self.regions = list(titles), _whole_page(content, titles)
            return
        walls |= {line: None for line in content.lines if is_running(line, strokes, content)}
        self.walls = list(walls)
        self._words = [line for line in content.lines if line not in walls]
        pieces: list[PageRegion] = []
        for piece in self._pieces(strokes):
            (self.furniture if is_furniture(piece, self.walls, content) else pieces).append(piece)
        self.regions = self._labelled(self._gathered(pieces))

    def _is_in_shape(self, line: TextLine, drawn: BoxIndex[Stroke]) -> bool:
        near = drawn.near(line.box, 0)
        return any(s.form is not StrokeForm.LINK and within(line.box, s.box, TOUCH * self._em) for s in near)

    def _is_pointed_at(self, paragraph: ProseLines, drawn: BoxIndex[Stroke]) -> bool:
        """An arrow or a leader line makes a label of a few lines of prose."""
        box, em = Box.around(line.box for line in paragraph), self._em
        is_narrow = box.width < PROSE * paragraph[0].size
        if len(paragraph) > (LONGEST_LABEL if is_narrow else 1):
            return False
        for arm in (arm for stroke in drawn.near(box, em) for arm in stroke.arms if arm.gap(box) < em):
            if arm.height > 2 * arm.width and abs(arm.centre[0] - box.centre[0]) < em:
                return True
            if is_narrow and in_row(arm, box) and not in_column(arm, box.padded(-em / 2)):
                return True
        return False

    def _pieces(self, strokes: Sequence[Stroke]) -> list[PageRegion]:
        """Strokes that touch, or that are joined by an arm, perhaps through a word."""
        count, words = len(strokes), self._words
        arms = [(n, arm) for n, stroke in enumerate(strokes) for arm in stroke.arms]
        parts = arms + list(enumerate([stroke.box for stroke in strokes] + [line.box for line in words]))
        reaches = [
            box.padded((WORD_REACH if at < len(arms) else TOUCH) * self._em)
            for at, (_, box) in enumerate(parts)
        ]
        pairs = []
        for first, second in map(sorted, touching(reaches)):
            (one, box), (other, other_box) = parts[first], parts[second]
            gap = box.gap(other_box) / self._em
            if first < len(arms):
                is_joined = gap < (ARM_REACH if other < count else WORD_REACH)
            elif other < count:
                is_joined = gap < TOUCH
            else:  # a word in a shape, under a picture, or on the next line of a label
                is_stacked = (
                    gap < 0.7 and in_column(box, other_box) and (one >= count or other_box.top > box.top)
                )
                is_joined = gap == 0 or (is_stacked and not LIST_ITEM.match(words[other - count].text))
            if is_joined:
                pairs.append((one, other))
        return [
            PageRegion(
                tuple(strokes[n] for n in group if n < count),
                tuple(words[n - count] for n in group if n >= count),
            )
            for group in groups(count + len(words), pairs)
            if group[0] < count
        ]

    def _gathered(self, pieces: list[PageRegion]) -> list[PageRegion]:
        """Loose parts join their nearest neighbours. Two that each stand alone stay two figures."""
        merged, parent = dict(enumerate(pieces)), list(range(len(pieces)))
        alone = [self._stands_alone(piece) for piece in pieces]
        near = touching([piece.box.padded(self._reach_of(piece)) for piece in pieces])
        for first, second in sorted(near, key=lambda pair: pieces[pair[0]].box.gap(pieces[pair[1]].box)):
            one, other = root_of(first, parent), root_of(second, parent)
            if one != other and self._belong_together(
                merged[one], merged[other], alone[one] and alone[other]
            ):
                parent[other], alone[one] = one, alone[one] or alone[other]
                merged[one] += merged.pop(other)
        return list(merged.values())

    def _stands_alone(self, piece: PageRegion) -> bool:
        is_large = min(piece.box.width, piece.box.height) > SMALLEST_FIGURE * self._em
        return (piece.is_diagram and not piece.is_legend) or (
            is_large and piece.is_only(StrokeForm.PICTURE, StrokeForm.TABLE)
        )

    def _reach_of(self, piece: PageRegion) -> float:
        is_bullet = max(piece.drawn_box.width, piece.drawn_box.height) < 2.5 * self._em
        is_stray = piece.labels and not (
            is_bullet or piece.count(StrokeForm.PICTURE) or self._stands_alone(piece)
        )
        return (STRAY_GAP - FIGURE_GAP / 2 if is_stray else FIGURE_GAP / 2) * self._em

    def _belong_together(self, one: PageRegion, other: PageRegion, both_stand_alone: bool) -> bool:
        if one.drawn_box.overlap(other.drawn_box):
            return True
        is_table = any(part.is_only(StrokeForm.TABLE) and self._stands_alone(part) for part in (one, other))
        if both_stand_alone or is_table:
            return False
        both = Box.around([one.box, other.box])
        centres = (wall.box.centre for wall in self.walls)
        return not any(both.holds(at) and not one.box.holds(at) and not other.box.holds(at) for at in centres)

    def _labelled(self, regions: list[PageRegion]) -> list[PageRegion]:
        """Each loose word goes to the nearest region. A second round finds an axis's title."""
        for _ in range(2):
            taken = {line for region in regions for line in region.labels}
            index = BoxIndex(regions, (region.box for region in regions))
            more: dict[PageRegion, list[TextLine]] = {region: [] for region in regions}
            for line in self._words:
                if line not in taken and (near := index.near(line.box, LABEL_GAP * self._em)):
                    nearest = min((region.box.gap(line.box), n) for n, region in enumerate(near))[1]
                    if not self._is_apart(line, near[nearest].box):
                        more[near[nearest]].append(line)
            regions = [region + PageRegion((), tuple(lines)) for region, lines in more.items()]
        return regions

    def _is_apart(self, line: TextLine, box: Box) -> bool:
        """A heading over the figure, or a question or an answer beside it."""
        is_heading = line.box.bottom <= box.top and line.size > 1.15 * self._em
        return not line.box.overlap(box) and (is_heading or bool(LIST_ITEM.match(line.text)))


def _is_cut_to_fit(content: Content) -> bool:
    page, diagrams = content.page, [stroke.box for stroke in content.strokes if stroke.is_diagram]
    return not page.is_sheet or (bool(diagrams) and Box.around(diagrams).area > 0.85 * page.box.area)


def _whole_page(content: Content, titles: Collection[TextLine]) -> list[PageRegion]:
    """A drawing program cuts the page to fit the figure, so nothing on it is furniture."""
    if all(stroke.form is StrokeForm.RULE for stroke in content.strokes):
        return []
    words = [line for line in content.lines if line not in titles]
    return [
        PageRegion((panel,), tuple(line for line in words if within(line.box, panel.box)))
        for panel in panels(content.strokes, words, content.em)
    ]
