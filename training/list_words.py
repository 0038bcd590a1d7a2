"""Writes the word lists that settle doubtful readings. resources/models/SOURCES.md credits their sources."""

import math

from diagator.recognition.runtime import MODELS
from training.generator.phrases import english_words, thai_counts

LEAST_COUNT = 3


def main() -> None:
    english = sorted({word.lower() for word in english_words()})
    (MODELS / "english-words.txt").write_text("\n".join(english) + "\n", encoding="utf-8")
    counts = {word: count for word, count in thai_counts().items() if count >= LEAST_COUNT}
    total = sum(counts.values())
    rows = (f"{word} {math.log(total / count):.0f}\n" for word, count in sorted(counts.items()))
    (MODELS / "thai-words.txt").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
