"""Time zones by name, each with the time there."""

import regex

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import Page, TimeQuestion, ZoneQuestion
from tgbot.domain.zones import fixed_zone, is_zone, time_in
from tgbot.languages.grammar import cldr
from tgbot.screens.buttons import chat_button, game_button, rows
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen
from tgbot.screens.times import time_tag

# In minutes: each hour of the day, and Iran, India, Nepal and central Australia.
_OFFSETS = (*range(-10 * 60, 14 * 60, 60), 210, 330, 345, 570)


def common_zones(locale: Locale) -> list[str]:
    # Translators: not a text. The IANA names of up to 12 zones where most of your readers live.
    listed = locale.gettext(
        "America/Los_Angeles America/Mexico_City America/Chicago America/Bogota America/New_York "
        "America/Sao_Paulo Europe/London Europe/Madrid Africa/Lagos Asia/Kolkata Asia/Singapore "
        "Australia/Sydney"
    )
    return list(filter(is_zone, listed.replace(",", " ").split()))


def zone_label(zone: str, language: str) -> str:
    """The zone's city in that language, or a short offset such as `UTC+5:30`."""
    if zone.startswith("UTC"):
        return regex.sub(r"(?<=[+-])0|:00", "", zone)
    city = cldr(language).time_zones.get(zone, {}).get("city")
    return str(city or zone.rpartition("/")[2].replace("_", " "))


def time_there(zone: str, now: float, locale: Locale) -> str:
    hour, minute = divmod(time_in(zone, now - locale.ahead), 60)
    return f"{hour:02}:{minute:02}"


def time_question(view: TimeQuestion, locale: Locale) -> Screen:
    """It may be read hours later, so Telegram shows when it was sent, by the reader's own clock.

    A button saves an offset, since a city would be a guess.
    """
    text = locale.gettext(
        "🌙 <b>What time is it for you?</b>\nI sent this at {when}. Tap that time, and from 23:00 "
        "to 08:00 your clock stops and I make no sound.",
        when=_time_sent(view.at, locale),
    )
    times = [
        chat_button(time, CallbackKind.SET, f"time={z}") for time, z in _times(view.at, locale)
    ]
    other = chat_button(locale.gettext("🌙 Quiet hours"), CallbackKind.OPEN, Page.QUIET)
    return Screen(text, [*rows(times, 4), [other]])


def zone_question(view: ZoneQuestion, locale: Locale) -> Screen:
    text = locale.gettext(
        "🕗 <b>By whose clock does it start?</b>\nI sent this at {when}. Host, tap that time.",
        when=_time_sent(view.at, locale),
    )
    times = [
        game_button(t, view.ref, CallbackKind.ZONE, zone) for t, zone in _times(view.at, locale)
    ]
    return Screen(text, rows(times, 4))


def _time_sent(at: int, locale: Locale) -> str:
    # Translators: shown in place of {when} by a Telegram app that cannot show a time there.
    return time_tag(at - locale.ahead, "t", locale.gettext("the time in its corner"))


def _times(at: int, locale: Locale) -> list[tuple[str, str]]:
    """Each with its zone."""
    return sorted((time_there(zone, at, locale), zone) for zone in map(fixed_zone, _OFFSETS))
