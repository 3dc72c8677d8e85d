"""Changing a person's settings, by button or by typing."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from tgbot.domain.addresses import solo_address
from tgbot.domain.context import UserContext
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Forget, ProfileChanged
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.hours import parse_hours
from tgbot.domain.parsing.places import find_zones
from tgbot.domain.profile import Profile
from tgbot.domain.quiet_hours import LONGEST_QUIET_HOURS, minutes_in
from tgbot.domain.state import Person
from tgbot.domain.views.types import Page, SettingsView
from tgbot.languages import LANGUAGES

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
        person.profile, page = _with_hours(person.profile, hours[:2]), Page.QUIET
    elif name == "zone" and len(zones := find_zones(value)) == 1:
        person.profile, page = _with_zone(person.profile, zones[0]), Page.QUIET
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    return SettingsView(page, person.profile)


def on_typed(person: Person, text: str) -> SettingsView:
    assert person.profile
    if (hours := parse_hours(text)) and not hours.place:
        person.profile = _with_hours(person.profile, hours[:2])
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


def change(context: UserContext) -> Notice:
    context.rewrite(on_set(context.person, context.value))
    return Notice(NoticeKind.SAVED)


def typed(context: UserContext) -> None:
    if context.step.now >= context.person.typing_until and not parse_hours(context.value):
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    context.reply(on_typed(context.person, context.value))


def forget(context: UserContext) -> None:
    person = context.person
    context.rewrite(Notice(NoticeKind.FORGOTTEN))
    everywhere = {*person.rooms, solo_address(person.id)}
    context.step.envelopes += [(room, Forget(person.id)) for room in everywhere]
    person.profile, person.rooms = None, {}


def tell_rooms(step: Step, person: Person) -> None:
    if person.profile:
        event = ProfileChanged(person.id, person.profile)
        step.envelopes += [(room, event) for room in person.playing_in]
