"""The characters that our own line reader knows. Changing them means retraining it."""

import re

THAI = "".join(map(chr, [*range(0x0E01, 0x0E3A), *range(0x0E40, 0x0E4D), *range(0x0E50, 0x0E5A)]))
SYMBOLS = "≤≥≠×÷±→←•«»°²³₀₁₂₃εαβδλμπθΣΔ√∞éüöä"
ALPHABET = "".join(map(chr, range(32, 127))) + SYMBOLS + THAI

_THAI_LETTER = re.compile("[\u0e00-\u0e7f]")


def has_thai(text: str) -> bool:
    return bool(_THAI_LETTER.search(text))
