"""The Settings menu. Each change is confirmed aloud and remembered."""

from collections.abc import Callable

from diagator.speech.voices import NO_THAI_VOICE, NO_VOICE
from diagator.wording.translation import LANGUAGES
from diagator_ui.common.language import system_language, tr
from diagator_ui.common.menu_table import SEPARATOR, Command, MenuEntry
from diagator_ui.common.settings import RATES
from diagator_ui.shell.messages import Messages


class Preferences:
    def __init__(self, messages: Messages, set_language: Callable[[str], None]) -> None:
        self._messages, self._set_language = messages, set_language
        self._voice = messages.announcer.voice
        self._settings = self._voice.settings

    def commands(self) -> list[MenuEntry]:
        return [
            Command(tr("Brief or full sentences"), "F6", self.toggle_brief),
            Command(tr("Tones on or off"), "Shift+F6", self.toggle_tones),
            SEPARATOR,
            Command(tr("Speak more slowly"), "F7", lambda: self.change_rate(-1)),
            Command(tr("Speak faster"), "F8", lambda: self.change_rate(1)),
            Command(tr("Next English voice"), "Shift+F7", lambda: self.next_voice("en")),
            Command(tr("Next Thai voice"), "Shift+F8", lambda: self.next_voice("th")),
            Command(tr("Diagator's voice on or off"), "F9", self.toggle_voice),
            SEPARATOR,
            Command(tr("English or Thai"), "Shift+F9", self.next_language),
        ]

    def change_rate(self, steps: int) -> None:
        self._settings.rate = min(max(self._settings.rate + steps * RATES.step, RATES[0]), RATES[-1])
        self._confirm(tr("{n} words a minute", n=self._settings.rate))

    def next_voice(self, language: str) -> None:
        speaker = self._voice.speaker
        voices = [voice for voice in speaker.voices or () if voice.language == language]
        current = speaker.voice_for(language)
        if speaker.voices is None:
            self._messages.say(tr("The voices are still loading. Try again."))
        elif current is None:
            self._messages.say(tr(NO_THAI_VOICE if language == "th" else NO_VOICE))
        else:
            voice = voices[(voices.index(current) + 1) % len(voices)]
            setattr(self._settings, "thai_voice" if language == "th" else "english_voice", voice.id)
            # A Thai voice's name is in Latin letters, so a Thai word is added to hear it by.
            self._confirm(f"{voice.name}, {LANGUAGES['th']}" if language == "th" else voice.name)

    def toggle_brief(self) -> None:
        self._settings.brief = not self._settings.brief
        self._confirm(tr("Brief sentences") if self._settings.brief else tr("Full sentences"))

    def toggle_tones(self) -> None:
        self._settings.tones = not self._settings.tones
        self._confirm(tr("Tones on") if self._settings.tones else tr("Tones off"))

    def toggle_voice(self) -> None:
        turning_on = not self._voice.is_on
        if not turning_on:  # said while it can still be heard
            self._messages.say(tr("Diagator's voice is off. F9 turns it on."))
        is_usual = turning_on != self._voice.has_reader
        self._settings.speech = "automatic" if is_usual else "on" if turning_on else "off"
        self._settings.save()
        self._messages.announcer.check_reader()
        if turning_on:
            self._messages.say(tr("Diagator's voice is on."))

    def next_language(self) -> None:
        codes = list(LANGUAGES)
        language = codes[(codes.index(tr.language) + 1) % len(codes)]
        self._settings.language = "system" if language == system_language() else language
        self._set_language(language)
        self._confirm(tr("The language is Thai." if language == "th" else "The language is English."))

    def _confirm(self, message: str) -> None:
        self._messages.say(message)
        self._settings.save()
