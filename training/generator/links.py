"""The last links that a hand-made layout gets: loops, an arrow from nowhere, and the labels."""

import shapely

from diagator.recognition.paths import tangents
from diagator.recognition.symbols.channels import TextUse
from training.generator.figures import FigureMaker
from training.generator.routing import SIDES, Router


def finish_links(router: Router, maker: FigureMaker, square: bool) -> None:
    style, figures = maker.style, router.scene.figures
    states = maker.vocabulary == "states"
    if not style.stroke.block:
        for figure in figures:
            if style.chance(0.35 if states else 0.025):
                router.add_first_free(
                    figure, figure, router.loop_routes(figure, square and not states), style.link_stroke()
                )
    if style.chance(0.6 if states else 0.05):
        figure = maker.rng.choice(figures)
        starts = figure.centre + SIDES[[3, 0]] * (figure.size / 2 + style.em * maker.rng.uniform(1.6, 4))
        entry = router.add_first_free(
            None, figure, [[start, figure.centre] for start in starts], style.stroke
        )
        if entry and style.chance(0.3):
            word = style.label([maker.rng.choice(["start", "Start"])], TextUse.NOTE, style.ink)
            word.centre = entry.path[0] - tangents(entry.path)[0] * (word.size / 2 + 0.3 * style.em)
            if not any(other.polygon.intersects(shapely.Polygon(word.corners)) for other in figures):
                router.scene.notes.append(word)
    finish_labels(router, maker)


def finish_labels(router: Router, maker: FigureMaker) -> None:
    if maker.draws_pictures:
        router.on_line, router.wordy, router.marks_ends, router.stands_aside = 0, True, False, True
        router.labelled, router.explains = maker.rng.choice([0, 0.3, 0.9]), maker.style.chance(0.4)
    elif maker.style.chance(0.7 if maker.vocabulary == "er" else 0.03):
        router.counts, router.labelled, router.marks_ends = True, 0.6, False
    router.label_links()
