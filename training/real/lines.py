"""Located lines of real pictures, with their true text taken from the pictures' true graphs."""

import json
import re
import zlib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from diagator.importers.pictures import decode
from diagator.model.pixels import Pixels
from diagator.recognition.scaling import view_of
from diagator.recognition.text.alphabet import ALPHABET, as_letters, levelled
from diagator.recognition.text.network_lines import line_in_picture
from diagator.recognition.text.strips import Line

MOST_WORDS = 14  # in one line
LEAST_LIKENESS = 0.75
_STUBS = "-_.,'`\"|<> "


def real_pictures(folder: Path, held_out: bool) -> Iterator[tuple[Pixels, list[Line], list[str]]]:
    """Each grey picture, its lines, and every stretch of a true label that could be one line.

    Each PNG has its graph beside it. A third of the sources are held out from the reader's training.
    """
    for path in sorted(folder.glob("*.png")):
        truth = json.loads(path.with_suffix(".json").read_bytes())
        if is_held_out(truth["source"]["repo"]) == held_out:
            view = view_of(decode(path.read_bytes()))
            parts = truth["nodes"] + truth["groups"] + truth["edges"]
            ends = [edge.get(end, {}) for edge in truth["edges"] for end in ("source_end", "target_end")]
            labels = [part.get("label", "") for part in parts + ends] + truth["notes"]
            yield view.grey, [line_in_picture(line, view.maps) for line in view.lines], stretches_of(labels)


def is_held_out(source: str) -> bool:
    return zlib.crc32(source.split("/")[0].encode()) % 3 == 0


def stretches_of(labels: list[str]) -> list[str]:
    stretches = set()
    for label in labels:
        words = re.findall(r"\S*?-(?=\w)|\S+\s*", " ".join(as_letters(label).split()))
        for start in range(len(words)):
            stretches |= {"".join(words[start : start + n + 1]).strip() for n in range(MOST_WORDS)}
    return sorted(stretch for stretch in stretches if set(stretch) <= set(ALPHABET))


def true_text(read: str, stretches: list[str]) -> str | None:
    """The stretch that was meant, if it is plain which. The truths have neither bullets nor raised text."""
    bullet = "• " if read.startswith("• ") else ""
    words = read.removeprefix(bullet)
    if words != levelled(words) and levelled(words) in stretches:
        return None
    for text in (words, words.strip(_STUBS)):
        if text in stretches:
            return bullet + text
    # With other than as many letters, the line was more likely cut short or joined to another.
    alike = [stretch for stretch in stretches if abs(len(stretch) - len(words)) <= len(words) // 12]
    return next((bullet + text for text in get_close_matches(words, alike, 1, LEAST_LIKENESS)), None)
