"""Choosing a language, for a group or for a person."""

from tgbot.languages import LANGUAGES
from tgbot.screens.buttons import option_button
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Keyboard

_LANGUAGE_NAMES = {"en": "English", "es": "Español"}  # each in itself, for whoever is lost


def language_rows(locale: Locale) -> Keyboard:
    return [
        [
            option_button(
                _LANGUAGE_NAMES[language], f"language={language}", language == locale.language
            )
            for language in LANGUAGES
        ]
    ]
