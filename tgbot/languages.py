"""The languages that the bot speaks."""

LANGUAGES = ("en", "es")


def guess_language(code: str | None) -> str:
    language = (code or "").lower().replace("_", "-").partition("-")[0]
    return language if language in LANGUAGES else "en"


def phrase(english: str) -> str:
    """Marks a text for the catalogues where it is stored, to be translated when it is shown."""
    return english
