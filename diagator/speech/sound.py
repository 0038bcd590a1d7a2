"""Sound as bytes: 16-bit stereo frames at one rate."""

import math
from array import array
from functools import cache

SAMPLE_RATE = 22050
CHANNELS = 2
FRAME_BYTES = 2 * CHANNELS

_QUIET = 150  # of 32767
_TONE_LEVEL = 4000


def decode(file: bytes) -> bytes:
    """A voice's WAV or AIFF file, without the silence at its ends."""
    import miniaudio  # slow to import

    if file[8:12] == b"AIFC":  # macOS calls plain samples "twos", which miniaudio knows only as "NONE"
        file = file.replace(b"twos", b"NONE", 1)
    try:
        samples = miniaudio.decode(file, nchannels=CHANNELS, sample_rate=SAMPLE_RATE).samples
    except miniaudio.DecodeError:  # a file with no samples, for text that makes no sound
        return b""
    frames = range(0, len(samples), CHANNELS)
    first = next((at for at in frames if abs(samples[at]) > _QUIET), len(samples))
    last = next((at for at in reversed(frames) if abs(samples[at]) > _QUIET), 0)
    return bytes(samples[first : last + CHANNELS])


def silence(seconds: float) -> bytes:
    return bytes(round(seconds * SAMPLE_RATE) * FRAME_BYTES)


def mix(one: bytes, other: bytes) -> bytes:
    length = max(len(one), len(other))
    pairs = zip(*(array("h", sound.ljust(length, b"\0")) for sound in (one, other)), strict=True)
    return bytes(array("h", (max(-32768, min(32767, a + b)) for a, b in pairs)))


def wall_tone() -> bytes:
    return _tone(150, 0.07, 0.5)


def loop_tone() -> bytes:
    return _tone(520, 0.05, 0.5) + _tone(780, 0.05, 0.5)


def place_tone(across: float, down: float) -> bytes:
    """Panned from left to right and falling two octaves from top to bottom; both go from 0 to 1."""
    return _tone(round(1200 / 2 ** round(2 * down, 1)), 0.04, round(across, 1))


@cache
def _tone(hertz: int, seconds: float, pan: float) -> bytes:
    count = round(seconds * SAMPLE_RATE)
    gains = math.cos(pan * math.pi / 2), math.sin(pan * math.pi / 2)
    # Fading in and out keeps it from clicking.
    levels = (
        _TONE_LEVEL * math.sin(math.pi * at / count) * math.sin(math.tau * hertz * at / SAMPLE_RATE)
        for at in range(count)
    )
    return bytes(array("h", (round(level * gain) for level in levels for gain in gains)))
