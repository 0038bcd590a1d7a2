"""An always-open stream to the sound card. Opening one takes too long to do for each sentence."""

import ctypes
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from diagator.speech.sound import CHANNELS, FRAME_BYTES, SAMPLE_RATE, mix

_PERIOD_MILLISECONDS = 10
_STALL_SECONDS = 2.5  # an idle PulseAudio sink may ask for nothing for two seconds
_RETRY_SECONDS = 1
_IGNORE_ERROR = ctypes.CFUNCTYPE(None)(lambda: None)


def _quieten_alsa() -> None:
    """With no sound card, ALSA prints dozens of lines."""
    with suppress(OSError):  # no ALSA here
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE_ERROR)


def open_device() -> Any:
    """None where there is no sound card."""
    import miniaudio  # slow to import

    _quieten_alsa()
    backend = miniaudio.Backend
    try:
        return miniaudio.PlaybackDevice(
            nchannels=CHANNELS,
            sample_rate=SAMPLE_RATE,
            buffersize_msec=_PERIOD_MILLISECONDS,
            callback_periods=2,
            # Left to itself, miniaudio falls back on a device that plays to nowhere.
            backends=[backend.WASAPI, backend.DSOUND, backend.COREAUDIO, backend.PULSEAUDIO, backend.ALSA],
            app_name="Diagator",
        )
    except miniaudio.MiniaudioError:
        return None


class Player:
    """No method waits for the device: opening, closing and replacing it are left to a thread."""

    def __init__(self, on_device: Callable[[bool], None]) -> None:
        """`on_device` learns, on that thread, whether there is a device each time that changes."""
        self._on_device = on_device
        self._lock = threading.Lock()
        self._speech = bytearray()
        self._tone = bytearray()
        self._last_pull = 0.0
        self._has_device: bool | None = None
        self._wanted = threading.Event()
        self._closing = threading.Event()
        self._keeper = threading.Thread(target=self._keep_open, name="sound device", daemon=True)
        self._keeper.start()

    @property
    def is_playing(self) -> bool:
        return bool(self._speech) and self._has_device is not False

    def play(self, sound: bytes) -> None:
        """After what is already playing."""
        with self._lock:
            self._speech += sound
        self._wanted.set()

    def play_tone(self, sound: bytes) -> None:
        """Over the speech, so that it does not delay it."""
        with self._lock:
            self._tone[:] = sound
        self._wanted.set()

    def stop(self) -> None:
        with self._lock:
            self._speech.clear()
            self._tone.clear()

    def close(self) -> None:
        self._closing.set()
        self._wanted.set()
        self._keeper.join(timeout=1)

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            self._wanted.clear()
            device = open_device()
            if self._has_device is not (device is not None):
                self._has_device = device is not None
                self._on_device(self._has_device)
            if device:
                self._play_until_lost(device)
            else:
                self._closing.wait(_RETRY_SECONDS)
                if not self._closing.is_set():
                    self._wanted.wait()

    def _play_until_lost(self, device: Any) -> None:
        import miniaudio

        stream = self._stream()
        next(stream)
        try:
            device.start(stream)
        except miniaudio.MiniaudioError:
            self._last_pull = 0
        while not self._closing.wait(_RETRY_SECONDS):
            if not device.running or time.monotonic() - self._last_pull > _STALL_SECONDS:
                break
        device.callback_generator = None
        # Closing a device that has gone away can block for ever.
        closer = threading.Thread(target=device.close, daemon=True)
        closer.start()
        closer.join(timeout=0.5)

    def _stream(self) -> Generator[bytes, int, None]:
        sound = b""
        while True:
            self._last_pull = time.monotonic()
            size = (yield sound) * FRAME_BYTES
            with self._lock:
                sound, tone = bytes(self._speech[:size]), bytes(self._tone[:size])
                del self._speech[:size], self._tone[:size]
            if tone:
                sound = mix(sound, tone)
