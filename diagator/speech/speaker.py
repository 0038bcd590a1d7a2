"""Speaks sentences. No call here waits for a voice or a device."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from diagator.scripts import has_thai
from diagator.speech import sound
from diagator.speech.pieces import pieces_of
from diagator.speech.player import Player
from diagator.speech.renderer import Renderer
from diagator.speech.voices import (
    NO_THAI_VOICE,
    NO_VOICE,
    NORMAL_RATE,
    VOICE_FAILED,
    Voice,
    choose_voice,
    with_fallbacks,
)

_CACHE_BYTES = 32_000_000  # six minutes of speech
_PIECES_AHEAD = 2  # of each likely sentence: the rest render while those play


class Utterance(NamedTuple):
    text: str
    language: str = "en"
    english: str = ""  # said instead of Thai text where there is no Thai voice


class _Request(NamedTuple):
    text: str
    voice: Voice
    rate: int


class Speaker:
    def __init__(
        self, renderer: Renderer, player: Player, on_trouble: Callable[[str], None] = lambda _: None
    ) -> None:
        """`on_trouble` gets an English message with its cure, from any thread."""
        self.rate = NORMAL_RATE
        self.wanted_voices: dict[str, str] = {}  # a voice's id for each language
        self.voices: list[Voice] | None = None  # until the speech process has started
        self.renderer = renderer
        self._player = player
        self._on_trouble = on_trouble
        self._changed = threading.Condition()
        self._unplanned: list[Utterance] = []
        self._to_play: deque[tuple[_Request, float]] = deque()
        self._likely: deque[Utterance] = deque()
        self._ahead: deque[_Request] = deque()
        self._cache: OrderedDict[_Request, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._told_of_thai = False
        self._closed = False
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    @property
    def is_speaking(self) -> bool:
        return bool(self._unplanned or self._to_play) or self._player.is_playing

    def say(self, utterance: Utterance) -> None:
        """After what is being said; call `stop` first to cut that off."""
        with self._changed:
            self._unplanned.append(utterance)
            self._play_what_is_ready()
            self._changed.notify()

    def prepare(self, likely: Iterable[Utterance]) -> None:
        """Renders the start of sentences that may come next, when there is nothing else to do."""
        with self._changed:
            self._likely = deque(likely)
            self._ahead.clear()
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._unplanned.clear()
            self._to_play.clear()
            self._player.stop()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self.renderer.close()

    def voice_for(self, language: str) -> Voice | None:
        return choose_voice(self.voices or (), language, self.wanted_voices.get(language))

    def _plan(self, utterance: Utterance) -> list[tuple[_Request, float]]:
        thai = self.voice_for("th")
        text = utterance.text if thai else utterance.english or utterance.text
        return [
            (_Request(piece.text, voice, self.rate), piece.pause * NORMAL_RATE / self.rate)
            for piece in pieces_of(text, utterance.language, has_thai_voice=thai is not None)
            if (voice := self.voice_for(piece.language) or thai)
        ]

    def _play_what_is_ready(self) -> None:
        if self.voices is None:
            return
        for utterance in self._unplanned:
            if (
                self.voices
                and has_thai(utterance.text)
                and not self.voice_for("th")
                and not self._told_of_thai
            ):
                self._told_of_thai = True
                self._on_trouble(NO_THAI_VOICE)
                self._to_play += self._plan(Utterance(NO_THAI_VOICE))
            self._to_play += self._plan(utterance)
        self._unplanned.clear()
        while self._to_play and self._to_play[0][0] in self._cache:
            request, pause = self._to_play.popleft()
            self._cache.move_to_end(request)
            self._player.play(self._cache[request] + sound.silence(pause))

    def _next_request(self) -> _Request | None:
        if self._to_play:
            return self._to_play[0][0]
        while self._ahead or self._likely:
            if not self._ahead:
                self._ahead += [request for request, _ in self._plan(self._likely.popleft())[:_PIECES_AHEAD]]
            elif (request := self._ahead.popleft()) not in self._cache:
                return request
        return None

    def _work(self) -> None:
        voices = self.renderer.voices()
        if not voices and not self._closed:
            self._on_trouble(NO_VOICE)
        with self._changed:
            self.voices = voices
        while request := self._wait_for_request():
            samples = self._render(request)
            with self._changed:
                if samples is not None:
                    self._remember(request, samples)
                elif self._to_play and self._to_play[0][0] == request and not self._closed:
                    self._to_play.popleft()
                    self._on_trouble(VOICE_FAILED)

    def _render(self, request: _Request) -> bytes | None:
        """Another voice is better than silence, since the student cannot see why there is none."""
        for voice in with_fallbacks(request.voice, self.voices or ()):
            if (file := self.renderer.render(request.text, voice, request.rate)) is not None:
                return sound.decode(file)
        return None

    def _wait_for_request(self) -> _Request | None:
        with self._changed:
            while not self._closed:
                self._play_what_is_ready()
                if request := self._next_request():
                    return request
                self._changed.wait()
        return None

    def _remember(self, request: _Request, samples: bytes) -> None:
        self._cached_bytes += len(samples)
        while self._cached_bytes > _CACHE_BYTES and self._cache:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        self._cache[request] = samples
