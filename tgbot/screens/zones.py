"""Time zones by name, each with the time there."""

import regex

from tgbot.domain.zones import is_zone, time_in
from tgbot.languages.grammar import cldr
from tgbot.screens.locales import Locale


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
