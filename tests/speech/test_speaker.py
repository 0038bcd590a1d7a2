"""The real speech process and voice, played into a list."""

import os
import signal
import struct
import sys
from array import array

import pytest

from diagator.speech import sound
from diagator.speech.pieces import pieces_of
from diagator.speech.renderer import Renderer
from diagator.speech.speaker import Speaker, Utterance
from diagator.speech.voices import NO_THAI_VOICE, VOICE_FAILED, Voice
from tests.desktop.desktop import wait_until


class ListPlayer(list):
    is_playing = False
    play = list.append
    stop = list.clear


@pytest.fixture
def speaker():
    troubles = []
    speaker = Speaker(Renderer(), player := ListPlayer(), troubles.append)
    speaker.troubles = troubles

    def sound_of(*utterance):
        speaker.stop()
        speaker.say(Utterance(*utterance))
        wait_until(lambda: not speaker.is_speaking, "the sentence")
        return list(player)

    speaker.sound_of, speaker.played = sound_of, player
    yield speaker
    speaker.close()


def test_a_sentence_starts_without_silence_and_is_shorter_when_faster(speaker):
    usual = speaker.sound_of("Print n. 1 parent, 1 child.")
    assert len(usual) == 3
    assert all(abs(array("h", piece)[0]) > 100 for piece in usual)
    speaker.rate = 400
    assert len(b"".join(speaker.sound_of("Print n. 1 parent, 1 child."))) < 0.7 * len(b"".join(usual))


def test_no_sentence_is_lost_when_the_voice_and_rate_keep_changing(speaker):
    speaker.sound_of("Ready")
    for number in range(30):
        speaker.rate = 180 + number
        speaker.wanted_voices = {"en": speaker.voices[number % len(speaker.voices)].id}
        assert len(speaker.sound_of(f"Step {number}")[0]) > 10_000


def test_a_prepared_sentence_plays_at_once(speaker):
    speaker.prepare([Utterance("Read n.")])
    wait_until(lambda: speaker._cache, "the rendering")
    speaker.say(Utterance("Read n."))
    assert len(speaker.played) == 1


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_speech_goes_on_after_its_process_fails(speaker, fate, monkeypatch):
    speaker.sound_of("Before")
    monkeypatch.setattr("diagator.speech.renderer._PATIENCE_SECONDS", 0.3)
    os.kill(speaker.renderer.child.pid, fate)
    assert len(speaker.sound_of("After")[0]) > 10_000
    assert speaker.troubles == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may have a Thai voice")
def test_without_a_thai_voice_that_is_said_once_and_english_stands_in(speaker):
    first = speaker.sound_of("ไม่มีขั้นตอนถัดไป", "th", "No child.")
    assert speaker.voice_for("th") is None
    assert speaker.sound_of("ไม่มีขั้นตอนถัดไป", "th", "No child.") == speaker.sound_of("No child.") == first[-1:]
    assert len(first) > 1
    assert speaker.troubles == [NO_THAI_VOICE]


def test_each_run_of_a_mixed_label_goes_to_the_voice_for_its_script():
    requests = []

    class TwoVoices:
        def voices(self):
            return [Voice("test", language, language, language) for language in ("en", "th")]

        def render(self, text, voice, rate):
            requests.append((voice.language, text))
            return b""

    speaker = Speaker(TwoVoices(), ListPlayer())
    speaker.say(Utterance("รับค่า score, 2 ทาง, 5", "th"))
    wait_until(lambda: not speaker.is_speaking, "the sentence")
    assert requests == [("th", "รับค่า"), ("en", "score,"), ("th", "2 ทาง,"), ("th", "5")]


@pytest.mark.parametrize(("working", "tried"), [("Zira", 1), ("Mark", 2), ("eSpeak", 3), ("Pattara", 3)])
def test_where_a_voice_fails_each_other_engine_is_tried_in_the_same_language(working, tried):
    asked, troubles = [], []

    class Engines:
        def voices(self):
            english = ("system", "Zira"), ("system", "David"), ("onecore", "Mark"), ("espeak", "eSpeak")
            thai = Voice("onecore", "Pattara", "Pattara", "th")
            return [thai, *(Voice(engine, name, name, "en") for engine, name in english)]

        def render(self, text, voice, rate):
            asked.append(voice.name)
            return b"" if voice.name == working else None

    speaker = Speaker(Engines(), player := ListPlayer(), troubles.append)
    speaker.say(Utterance("Start"))
    wait_until(lambda: player or troubles, "the sentence")
    assert asked == ["Zira", "Mark", "eSpeak"][:tried]
    assert troubles == ([VOICE_FAILED] if working == "Pattara" else [])


def test_thai_that_cannot_be_spoken_is_marked_and_keeps_its_numbers():
    texts = [piece.text for piece in pieces_of("รับค่า n. ได้ ๕๐ คะแนน.", "en", has_thai_voice=False)]
    assert texts == ["Thai text on screen", "n.", "Thai text on screen 50"]


def test_a_label_cannot_give_commands_to_a_voice():
    texts = [piece.text for piece in pieces_of("<volume level=0> [[volm 0]] \x010A", "en", True)]
    assert texts == ["volume level=0>  [volm 0]]  0A"]


def test_the_aiff_that_macos_writes_is_decoded():
    samples = struct.pack(">100h", *[1000] * 100)
    common = struct.pack(">hIh", 1, 100, 16) + bytes.fromhex("400dac44000000000000") + b"twos\0\0"
    chunks = {b"COMM": common, b"SSND": bytes(8) + samples}
    body = b"AIFC" + b"".join(name + struct.pack(">I", len(data)) + data for name, data in chunks.items())
    assert set(array("h", sound.decode(b"FORM" + struct.pack(">I", len(body)) + body))) == {1000}


def test_the_place_tone_is_panned():
    left, right = (array("h", sound.place_tone(across, 0.5)) for across in (0, 1))
    assert max(left[0::2]) > 1000 > 10 > max(left[1::2])
    assert max(right[1::2]) > 1000 > 10 > max(right[0::2])
