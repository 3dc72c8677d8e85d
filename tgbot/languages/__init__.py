"""The languages that the bot speaks and understands. Each is one file: see docs/languages.md."""

from tgbot.languages.catalogues import LANGUAGES
from tgbot.languages.grammar import name_of
from tgbot.languages.words import is_word

__all__ = ["LANGUAGES", "guess_language", "is_word", "name_of", "phrase"]


def guess_language(code: str | None) -> str:
    """From Telegram's language code. Empty when there is none, so that a later one can decide."""
    if not code:
        return ""
    language = code.lower().replace("_", "-").partition("-")[0]
    return language if language in LANGUAGES else "en"


def phrase(english: str) -> str:
    """Marks a text for the catalogues where it is stored, to be translated when it is shown."""
    return english
