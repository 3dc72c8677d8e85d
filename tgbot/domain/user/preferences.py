"""Changing a person's settings, by button or by typing."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from tgbot.domain.addresses import solo_address
from tgbot.domain.context import UserContext
from tgbot.domain.effects import Step
from tgbot.domain.facts import Facts
from tgbot.domain.inputs import Forget, ProfileChanged
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.hours import parse_hours
from tgbot.domain.parsing.places import Match, find_zones
from tgbot.domain.profile import Profile
from tgbot.domain.quiet_hours import LONGEST_QUIET_HOURS, minutes_in
from tgbot.domain.state import Person
from tgbot.domain.views.types import Page, SettingsView
from tgbot.domain.zones import is_zone
from tgbot.languages import LANGUAGES

_ORDERS = {
    "hide": Page.HIDE,
    "spend_wild": Page.HIDE,
    "allow_show": Page.HIDE,
    "autopilot": Page.AUTOPILOT,
    "colour": Page.AUTOPILOT,
}


def on_set(person: Person, setting: str, now: float = 0) -> SettingsView:
    """`setting` is a button's `name=value`."""
    assert person.profile
    name, _, value = setting.partition("=")
    if name == "language" and value in LANGUAGES:
        person.profile = replace(person.profile, language=value, language_chosen=True)
        page = Page.SETTINGS
    elif name in _ORDERS:
        person.profile, page = _with_order(person.profile, name, value), _ORDERS[name]
    elif name == "hours" and (hours := (0, 0) if value == "off" else parse_hours(value)):
        person.profile, page = _with_hours(person.profile, hours[:2]), Page.QUIET
    elif name == "zone" and is_zone(value):
        person.profile, page = _with_zone(person.profile, value), Page.QUIET
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    return SettingsView(page, person.profile, now=now)


def on_typed(person: Person, text: str, now: float, facts: Facts) -> SettingsView:
    """Hours are read at any time, but a place alone only while a page is asking for one."""
    assert person.profile
    profile, hours, asked = person.profile, parse_hours(text), now < person.typing_until
    if not hours and not asked:
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    place = hours.place if hours else text
    match = find_zones(place, facts.gazetteer(), now, profile.language) if place else Match()
    if place and not asked and not match.exact:
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    if not hours and not match.zones:
        raise Refused(NoticeKind.UNKNOWN_PLACE, text=text)
    if hours:
        profile = _with_hours(profile, (hours.start, hours.end))
    person.profile = _with_zone(profile, match.zones[0]) if match.certain else profile
    if place and not match.certain:
        return SettingsView(Page.ZONE, person.profile, match.zones, now, typed=place)
    return SettingsView(Page.QUIET, person.profile, now=now)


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
    context.rewrite(on_set(context.person, context.value, context.step.now))
    return Notice(NoticeKind.SAVED)


def typed(context: UserContext) -> None:
    step = context.step
    context.reply(on_typed(context.person, context.value, step.now, step.facts))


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
