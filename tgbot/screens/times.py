"""Deadlines and lengths of time. Telegram keeps a deadline up to date without any edit."""

from datetime import datetime

from babel.dates import format_skeleton

from tgbot.domain.pace import Pace
from tgbot.domain.zones import tzinfo_of
from tgbot.languages import phrase
from tgbot.languages.grammar import cldr
from tgbot.screens.locales import Locale
from tgbot.screens.screen import lines

_HOUR, _DAY = 3600, 86400
_UNITS = (
    # Translators: days, abbreviated so that it suits any number. So are h, min and s.
    (_DAY, phrase("{n} d")),
    (_HOUR, phrase("{n} h")),
    (60, phrase("{n} min")),
    (1, phrase("{n} s")),
)
_ENGLISH = Locale("en", "", in_group=False)


def deadline(at: int | None, locale: Locale, *, countdown: bool) -> str:
    if at is None:
        return ""
    if countdown:
        return locale.gettext("⏳ Time is up {when}", when=when(at, locale, countdown=True))
    return locale.gettext("⏳ Until {when}", when=when(at, locale))


def when(at: int, locale: Locale, *, countdown: bool = False) -> str:
    """By each reader's own clock. The text inside the tag is what an older Telegram app shows."""
    at -= locale.ahead
    moment = datetime.fromtimestamp(at, tzinfo_of(locale.zone))
    time = f"{moment.hour:02}:{moment.minute:02}"
    zone = " UTC" if locale.zone == "UTC" else ""
    if countdown:
        time += f":{moment.second:02}{zone}"
        return time_tag(at, "r", locale.gettext("at {time}", time=time))
    # Plain English in CLDR is American, and most of the world puts the day first.
    dates = cldr("en_001" if locale.language in ("", "en") else locale.language)
    day = format_skeleton("MMMd", moment.replace(tzinfo=None), locale=dates)
    return time_tag(at, "dt", f"{day}, {time}{zone}")


def about(length: int, pace: Pace, locale: Locale) -> str:
    if pace.live:
        return locale.plural("about {n} minute", "about {n} minutes", length)
    return locale.plural("about {n} day", "about {n} days", length)


def duration(seconds: int, locale: Locale = _ENGLISH) -> str:
    """A unit is used from two of it, since people say 90 s and 24 h."""
    parts: list[str] = []
    for size, unit in _UNITS:
        if seconds >= (size if parts else 2 * size):
            amount, seconds = divmod(seconds, size)
            parts.append(locale.gettext(unit, n=amount))
    return " ".join(parts)


def clocks(pace: Pace, locale: Locale) -> str:
    turn, hide = duration(pace.turn, locale), duration(pace.hide, locale)
    return locale.gettext("{turn} a turn, {hide} to hide", turn=turn, hide=hide)


def how_it_goes(pace: Pace, locale: Locale) -> str:
    brisk = locale.gettext(
        "Brisk: I play your dull turns and let a SHOW through. You get the real choices."
    )
    return lines(f"⏳ {clocks(pace, locale)}", brisk if pace.brisk else "")


def pace_name(pace: Pace, locale: Locale) -> str:
    if pace.brisk:
        return locale.gettext("🐇 Brisk")
    return locale.gettext("⚡ Live") if pace.live else locale.gettext("🐢 Slow")


def time_tag(at: int, form: str, fallback: str) -> str:
    return f'<tg-time unix="{at}" format="{form}">{fallback}</tg-time>'
