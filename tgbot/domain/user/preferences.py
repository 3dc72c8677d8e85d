"""Changing a person's settings, by button or by typing."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.parsing.places import find_zones
from tgbot.domain.parsing.quiet_hours import LONGEST_QUIET_HOURS, minutes_in, parse_hours
from tgbot.domain.profile import LANGUAGES, Profile
from tgbot.domain.state import Person
from tgbot.domain.views.types import Page, SettingsView

_ORDERS = {
    "hide": Page.HIDE,
    "spend_wild": Page.HIDE,
    "allow_show": Page.HIDE,
    "autopilot": Page.AUTOPILOT,
    "colour": Page.AUTOPILOT,
}


def on_set(person: Person, setting: str) -> SettingsView:
    """`setting` is a button's `name=value`."""
    assert person.profile
    name, _, value = setting.partition("=")
    if name == "language" and value in LANGUAGES:
        person.profile, page = replace(person.profile, language=value), Page.SETTINGS
    elif name in _ORDERS:
        person.profile, page = _with_order(person.profile, name, value), _ORDERS[name]
    elif name == "hours" and (hours := (0, 0) if value == "off" else parse_hours(value)):
        person.profile, page = _with_hours(person.profile, hours), Page.QUIET
    elif name == "zone" and len(zones := find_zones(value)) == 1:
        person.profile, page = _with_zone(person.profile, zones[0]), Page.QUIET
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    return SettingsView(page, person.profile)


def on_typed(person: Person, text: str) -> SettingsView:
    assert person.profile
    if hours := parse_hours(text):
        person.profile = _with_hours(person.profile, hours)
    elif len(zones := find_zones(text)) == 1:
        person.profile = _with_zone(person.profile, zones[0])
    elif zones:
        return SettingsView(Page.ZONE, person.profile, tuple(zones))
    else:
        raise Refused(NoticeKind.UNKNOWN_PLACE, text=text)
    return SettingsView(Page.QUIET, person.profile)


def _with_order(profile: Profile, name: str, value: str) -> Profile:
    try:
        parsed = convert({name: value or None}, Profile, strict=False)
    except ValidationError:
        raise Refused(NoticeKind.UNKNOWN_BUTTON) from None
    return replace(profile, **{name: getattr(parsed, name)})


def _with_hours(profile: Profile, hours: tuple[int, int]) -> Profile:
    if minutes_in(hours) > 60 * LONGEST_QUIET_HOURS:
        raise Refused(NoticeKind.QUIET_TOO_LONG)
    return replace(profile, quiet=replace(profile.quiet, start=hours[0], end=hours[1]))


def _with_zone(profile: Profile, zone: str) -> Profile:
    return replace(profile, quiet=replace(profile.quiet, zone=zone))
