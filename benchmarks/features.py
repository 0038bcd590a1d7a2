"""Times saving, loading and each hand-out on flowcharts of growing size.

Run as `.venv/bin/python benchmarks/files.py`. Each figure is the best of three runs in one process.
"""

import tempfile
import timeit
from functools import partial
from pathlib import Path

import diagator
from diagator.errors import LimitError
from diagator.export import FORMATS, export
from diagator.model.diagram import Diagram, Edge, Kind, Node, Shape

SIZES = (20, 200, 2000)


def flowchart(size):
    """A chain in which every fifth node is a decision that may go back."""
    nodes = [
        Node(str(n), f"Step {n}: n = n + 1", Shape.DIAMOND if n % 5 == 4 else Shape.RECTANGLE)
        for n in range(size)
    ]
    edges = [Edge(str(n), str(n + 1), "Yes" if n % 5 == 4 else "") for n in range(size - 1)]
    edges += [Edge(str(n), str(n - 2), "No") for n in range(4, size, 5)]
    return Diagram(tuple(nodes), tuple(edges), kind=Kind.FLOWCHART)


def milliseconds(task):
    try:
        return f"{1000 * min(timeit.repeat(task, number=1, repeat=3)):,.0f} ms"
    except LimitError:
        return "refused"


def main():
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "graph.json")
        tasks = {"Save": lambda diagram: diagram.save(graph), "Load": lambda _: diagator.load(graph)}
        tasks |= {name: partial(export, path=graph.with_suffix(suffix)) for suffix, name in FORMATS.items()}
        columns = [
            [milliseconds(partial(task, flowchart(size))) for task in tasks.values()] for size in SIZES
        ]
    print("| Task |", " | ".join(f"{size:,} nodes" for size in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for row in zip(tasks, *columns, strict=True):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
