"""Scores slides, documents and drawings that each have their true diagrams beside them, as FILE.json.

The truth holds a list of `diagrams`, in the format of benchmarks.accuracy. There is a row for each suffix.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from scipy.optimize import linear_sum_assignment

import diagator
from diagator.model.diagram import Diagram
from training.scoring import compare, table
from training.truths import Truth


def scored(truths: list[Truth], diagrams: list[Diagram]) -> Counter[str]:
    """Each truth takes the diagram with most of its nodes. One that is missed counts as empty."""
    choices = [
        [compare(truth, found).counts for found in diagrams + [Diagram()] * len(truths)] for truth in truths
    ]
    rows, columns = linear_sum_assignment([[counts["node hits"] for counts in row] for row in choices], True)
    total = sum((choices[row][column] for row, column in zip(rows, columns, strict=True)), Counter[str]())
    return total + Counter(false=sum(number not in columns for number in range(len(diagrams))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(parser.parse_args().folder.glob("*.*.json")):
        document = path.with_suffix("")
        truths = [Truth.of_data(data) for data in json.loads(path.read_bytes())["diagrams"]]
        rows[document.suffix] += scored(truths, [one for one in diagator.diagrams_in(document) if one.edges])
    print(table(rows))
    print("Diagrams that the truths do not have:", sum(counts["false"] for counts in rows.values()))


if __name__ == "__main__":
    main()
