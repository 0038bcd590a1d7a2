"""Scores the reading of Thai on generated pictures that were never trained on.

    python -m benchmarks.thai_pictures [COUNT]

It runs in the training environment, which has the fonts. The pictures are small, coloured and worn in turn.
"""

import sys
from collections import Counter

from diagator.errors import DiagatorError
from diagator.model.diagram import Text
from diagator.recognition.pipeline import recognize_pixels
from diagator.scripts import has_thai
from training.generator.pictures import FIRST_TEST_SEED, WEAR, random_picture


def lines_read(seed: int, worn: str) -> tuple[int, int]:
    """How many of one picture's Thai lines were read exactly, and how many it has."""
    picture = random_picture(seed, zoom=1.25, worn=worn, thai=True, layout="graphviz")
    texts: tuple[Text, ...] = ()
    try:
        texts = recognize_pixels(picture.pixels).texts
    except DiagatorError as error:
        print(error)
    read = Counter(text.text.replace(" ", "") for text in texts)
    true = Counter(text.replace(" ", "") for text, _ in picture.texts if has_thai(text))
    return (read & true).total(), true.total()


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 25
    for worn in WEAR:
        right, lines = map(
            sum, zip(*(lines_read(FIRST_TEST_SEED + seed, worn) for seed in range(count)), strict=True)
        )
        print(f"{worn}: {right} of {lines} lines, {right / lines:.2f}")


if __name__ == "__main__":
    main()
