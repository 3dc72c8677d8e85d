"""Choosing a language, for a group or for a person."""

from tgbot.languages import LANGUAGES, name_of
from tgbot.screens.buttons import option_button, rows
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Keyboard


def language_rows(locale: Locale) -> Keyboard:
    spoken = locale.language or "en"
    buttons = [
        option_button(name_of(language), f"language={language}", language == spoken)
        for language in LANGUAGES
    ]
    return rows(buttons, 3)
