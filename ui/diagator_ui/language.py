"""The language of the window."""

from PySide6.QtCore import QLocale

from diagator.wording.translation import LANGUAGES, Translator

tr = Translator()  # the window sets its language


def system_language() -> str:
    preferred = (name[:2] for name in QLocale.system().uiLanguages())
    return next((language for language in preferred if language in LANGUAGES), "en")
