"""Deadlines and lengths of time. Telegram keeps a deadline up to date without any edit."""

from datetime import datetime
from functools import cache, lru_cache

from babel.dates import get_month_names

from tgbot.domain.pace import Pace
from tgbot.domain.parsing.places import tzinfo_of
from tgbot.screens.locales import Locale

_HOUR, _DAY = 3600, 86400
_UNITS = ((_DAY, "d"), (_HOUR, "h"), (60, "min"), (1, "s"))


@lru_cache(maxsize=1024)  # the same for every tap of a turn
def deadline(at: int | None, locale: Locale, *, countdown: bool) -> str:
    """The text inside the tag is what an older Telegram app shows."""
    if at is None:
        return ""
    at -= locale.ahead
    moment = datetime.fromtimestamp(at, tzinfo_of(locale.zone))
    time = f"{moment.hour:02}:{moment.minute:02}"
    zone = " UTC" if locale.zone == "UTC" else ""
    if countdown:
        time += f":{moment.second:02}{zone}"
        fallback = locale.gettext("at {time}", time=time)
        return locale.gettext("⏳ Time is up {when}", when=_tag(at, "r", fallback))
    fallback = f"{moment.day} {_month(moment.month, locale.language)}, {time}{zone}"
    return locale.gettext("⏳ Until {when}", when=_tag(at, "dt", fallback))


def duration(seconds: int) -> str:
    """A unit is used from two of it, since people say 90 s and 24 h."""
    parts: list[str] = []
    for size, unit in _UNITS:
        if seconds >= (size if parts else 2 * size):
            amount, seconds = divmod(seconds, size)
            parts.append(f"{amount} {unit}")
    return " ".join(parts)


def clocks(pace: Pace, locale: Locale) -> str:
    turn, hide = duration(pace.turn), duration(pace.hide)
    return locale.gettext("{turn} a turn, {hide} to hide", turn=turn, hide=hide)


def pace_name(live: bool, locale: Locale) -> str:
    return locale.gettext("⚡ Live") if live else locale.gettext("🐢 Slow")


def _tag(at: int, form: str, fallback: str) -> str:
    return f'<tg-time unix="{at}" format="{form}">{fallback}</tg-time>'


@cache
def _month(number: int, language: str) -> str:
    return str(get_month_names("abbreviated", locale=language or "en")[number])
