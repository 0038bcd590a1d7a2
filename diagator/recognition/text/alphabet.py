"""The characters that our own line reader knows. Changing them means retraining it."""

THAI = "".join(map(chr, [*range(0x0E01, 0x0E3A), *range(0x0E40, 0x0E4D), *range(0x0E50, 0x0E5A)]))
SYMBOLS = "≤≥≠×÷±→←•«»°²³₀₁₂₃εαβδλμπθΣΔ√∞éüöä↔≈€£฿"
ALPHABET = "".join(map(chr, range(32, 127))) + SYMBOLS + THAI
