"""Sources that are read at once, and what a teacher does with them."""

import os
from dataclasses import replace

import diagator
from diagator.batch.gathering import gather
from diagator.importers.opening import read_item
from diagator.model.checking import checked
from tests.importers.drawio_files import line, model, mxfile, shape


def write_source(path, *words):
    """A draw.io file with a page for each word, whose first node is that word."""
    pages = (model(shape("a", word, 0, 0), shape("b", "End", 0, 99), line("e", "a", "b")) for word in words)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(mxfile(*pages), encoding="utf-8")
    return path


def crash(*_, **__):
    """For a worker to run in place of a reader."""
    os._exit(1)


def corrected(diagram):
    first, second, *rest = diagram.nodes
    return checked(replace(diagram, nodes=(first, replace(second, label="Corrected"), *rest)))


def correct(path):
    corrected(diagator.load(path)).save(path)


def open_as_the_window_does(*inputs):
    opened = gather(list(inputs))
    opened.remember()
    for figure in opened.unread:
        opened.keep(figure.key, read_item(opened.item(figure.key)))
    return opened


def words_of(opened, figures=None):
    """Each figure's first label, with a star if it has been corrected and checked."""
    figures = opened.lesson.figures if figures is None else figures
    diagrams = [opened.load(figure.key) for figure in figures]
    assert [diagram.checked for diagram in diagrams] == [figure.checked for figure in figures]
    return [d.nodes[0].label + "*" * (d.checked and d.nodes[1].label == "Corrected") for d in diagrams]
