"""What is said and shown of a lesson."""

from diagator.batch.entries import Failure
from diagator.batch.open_lesson import OpenLesson
from diagator.model.diagram import Kind
from diagator.model.lesson import Figure
from diagator.wording.labels import KINDS
from diagator_ui.common.language import state_of, tr


def title_of(figure: Figure) -> str:
    return tr.users_words(" ".join(figure.title.split())) or tr("Untitled")


def page_of(figure: Figure) -> str:
    return tr("Page {n}", n=figure.source.page) if figure.source.page else ""


def name_of(figure: Figure) -> str:
    return sentences(title_of(figure), page_of(figure))


def kind_of(figure: Figure) -> str:
    if figure.kind is None:
        return ""
    if figure.unreadable:
        return tr("Could not be read")
    return tr("Not a diagram") if figure.kind is Kind.FIGURE else tr(KINDS[figure.kind])


def state_of_figure(figure: Figure, for_teacher: bool) -> str:
    if not figure.is_read:
        return tr("Not read yet")
    if figure.checked or (for_teacher and figure.kind is not Kind.FIGURE):
        return state_of(figure.checked, figure.doubts)
    return tr("Not yet checked")


def name_of_failure(failure: Failure) -> str:
    name = tr.users_words(failure.path.name)
    return tr("{name}, page {page}", name=name, page=failure.page) if failure.page else name


def left_out(opened: OpenLesson) -> str:
    lesson = opened.lesson
    count = len(lesson.taken_out) + len(lesson.earlier) + len(opened.skipped)
    return tr("{n} left out", n=count) if count else ""


def failed(opened: OpenLesson) -> int:
    return len(opened.failures) + len(opened.stood_in)


def contents(opened: OpenLesson) -> str:
    """What stays the same while the figures are read."""
    clauses = [
        tr.count(len(opened.lesson.figures), "{n} figure", "{n} figures"),
        tr("{n} could not be read", n=failed(opened)) if failed(opened) else "",
        left_out(opened),
    ]
    return ", ".join(filter(None, clauses))


def progress(opened: OpenLesson) -> str:
    figures = opened.lesson.figures
    unread, doubted = sum(not f.is_read for f in figures), sum(f.doubts > 0 for f in figures)
    clauses = [
        contents(opened),
        tr("{n} not read yet", n=unread) if unread else "",
        tr("{n} checked", n=sum(figure.checked for figure in figures)),
        tr("{n} with doubts", n=doubted) if doubted else "",
    ]
    return ", ".join(filter(None, clauses))


def sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!…" else f"{part}." for part in parts if part)
