"""Repeats the three tables of the Diagator paper on generated pictures, and times the localizers.

    python -m benchmarks.text_localization [blocks] [boxes] [speed] [--pictures COUNT]

It runs in the environment that training/setup.sh makes. No model was fitted on these pictures' seeds.
"""

import argparse
import time
from collections.abc import Callable
from functools import cache
from random import Random

import cv2
import numpy as np
import pytesseract
from rapidocr import RapidOCR
from scipy.fft import dctn, idctn

from diagator.model.geometry import Box
from diagator.recognition.text.localizers import blobs, glcm
from diagator.recognition.text.localizers.glcm_features import OFFSETS, ZOOMS, Singles, features_of
from diagator.recognition.text.localizers.ink import Grey
from training.generator.pictures import FIRST_TEST_SEED
from training.text_pictures import TextPicture, text_picture
from training.train_glcm import TUNING_BLOCKS, sample_blocks, tuned, whitening

SETS = {"English": ("clean", False), "Thai": ("clean", True), "tiny": ("tiny", None)}


def high_passed(blocks: Grey) -> Singles:
    """The paper does not give its DCT filter. This one drops each block's ten lowest frequencies."""
    frequencies = dctn(blocks.astype(np.float32), axes=(-2, -1), norm="ortho")
    frequencies[..., np.add(*np.indices(blocks.shape[-2:])) < 4] = 0
    return np.asarray(idctn(frequencies, axes=(-2, -1), norm="ortho"))


def block_tables(count: int) -> None:
    """Tables 1 and 2. The blocks stay in their pictures' order, so that a fold is of other pictures."""
    sizes, rng = Random(0), np.random.default_rng(0)
    pictures = [text_picture(FIRST_TEST_SEED + index).at_working_scale(sizes) for index in range(count)]
    samples = [sample_blocks(picture, rng, TUNING_BLOCKS // count) for picture in pictures]
    blocks, is_text = (np.concatenate(parts) for parts in zip(*samples, strict=True))
    print(f"{len(blocks)} blocks, {is_text.sum()} of them text\n")
    print("| Zooms | DCT | Directions | Training error | Held-out error |\n|---|---|---|---|---|")
    for chosen in (blocks[:, [ZOOMS.index(1)]], blocks):
        for dct, directions in ((True, 12), (False, 12), (False, 4), (False, 2)):
            features = features_of(high_passed(chosen) if dct else chosen, OFFSETS[:directions])
            points = (features - features.mean(axis=0)) @ whitening(features)
            search = tuned(points, is_text)
            errors = f"{1 - search.score(points, is_text):.1%} | {1 - search.best_score_:.1%}"
            print(f"| {chosen.shape[1]} | {'yes' if dct else 'no'} | {directions} | {errors} |", flush=True)


def tesseract_boxes(grey: Grey) -> list[Box]:
    found = pytesseract.image_to_data(grey, "eng+tha", "--psm 11", output_type=pytesseract.Output.DICT)
    columns = (found[name] for name in ("level", "left", "top", "width", "height"))
    line_level = 4
    return [
        Box(x, y, x + w, y + h) for level, x, y, w, h in zip(*columns, strict=True) if level == line_level
    ]


@cache
def _rapidocr() -> RapidOCR:
    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})


def rapidocr_boxes(grey: Grey) -> list[Box]:
    """Its detector alone, since its recogniser has no Thai."""
    found = getattr(_rapidocr()(grey, use_cls=False, use_rec=False), "boxes", None)
    return [] if found is None else [Box(*corners.min(axis=0), *corners.max(axis=0)) for corners in found]


LOCALIZERS: dict[str, Callable[[Grey], list[Box]]] = {
    "GLCM": lambda grey: [line.strip_box for line in glcm.locate(grey)],
    "Blobs": lambda grey: [line.strip_box for line in blobs.locate(grey)],
    "Tesseract": tesseract_boxes,
    "RapidOCR": rapidocr_boxes,
}


def matches(picture: TextPicture, found: list[Box]) -> tuple[int, int]:
    """How many boxes are right, and how many lines they hold.

    A right box holds a line that no earlier box holds, and is not far larger than its lines.
    """
    right, held = 0, set[Box]()
    for box in found:
        lines = {line for line in picture.boxes if box.padded(2).overlap(line) >= 0.9 * line.area}
        if lines - held and box.area <= sum(line.padded(max(line.height, 16)).area for line in lines):
            right, held = right + 1, held | lines
    return right, len(held)


def box_table(count: int) -> None:
    """Table 3."""
    print("| Pictures | Lines | Method | Precision | Recall | F |\n|---|---|---|---|---|---|")
    for number, (title, (worn, thai)) in enumerate(SETS.items(), 1):
        pictures = [
            text_picture(FIRST_TEST_SEED + number * 10**6 + index, worn, thai) for index in range(count)
        ]
        lines = sum(len(picture.boxes) for picture in pictures)
        for name, locate in LOCALIZERS.items():
            found = [locate(picture.grey) for picture in pictures]
            right, held = np.sum(list(map(matches, pictures, found)), axis=0)
            precision, recall = right / max(sum(map(len, found)), 1), held / lines
            f = 2 * precision * recall / max(precision + recall, 1e-9)
            print(f"| {title} | {lines} | {name} | {precision:.2f} | {recall:.2f} | {f:.2f} |", flush=True)


def speed_table(count: int) -> None:
    """The blob paper's picture is 320 x 480, with text 5 to 14 pixels tall."""
    cv2.setNumThreads(1)
    usual = [text_picture(FIRST_TEST_SEED + index, "clean") for index in range(count)]
    small = [np.tile(picture.scaled(10 / picture.em).grey, (20, 20))[:480, :320].copy() for picture in usual]
    whole = [picture.grey for picture in usual]
    tall = [np.tile(grey, (16_000 // len(grey) + 1, 1))[:16_000] for grey in whole[:3]]
    print("| Pictures | blobs.text_em | blobs.locate | glcm.locate |\n|---|---|---|---|")
    megapixels = np.median([grey.size for grey in whole]) / 1e6
    for title, greys in (
        ("320 x 480", small),
        (f"{megapixels:.1f} megapixels", whole),
        ("16,000 px tall", tall),
    ):
        medians = (
            np.median([_seconds(call, grey) for grey in greys])
            for call in (blobs.text_em, blobs.locate, glcm.locate)
        )
        print(f"| {title} |", *(f"{1000 * median:.0f} ms |" for median in medians), flush=True)


def _seconds(call: Callable[[Grey], object], grey: Grey) -> float:
    start = time.process_time()
    call(grey)
    return time.process_time() - start


def main() -> None:
    tables = {"blocks": (block_tables, 40), "boxes": (box_table, 15), "speed": (speed_table, 40)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="blocks, boxes or speed; all by default")
    parser.add_argument("--pictures", type=int, help="for each set; 15 for boxes and 40 otherwise")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(tables):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    for name in options.tables or tables:
        print_table, count = tables[name]
        print_table(options.pictures or count)
        print()


if __name__ == "__main__":
    main()
