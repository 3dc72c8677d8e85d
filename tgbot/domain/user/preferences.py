"""Changing a person's settings."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from tgbot.domain.addresses import person_address, solo_address
from tgbot.domain.callback_data import Setting
from tgbot.domain.context import UserContext, carrying
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Forget, ProfileChanged
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.hours import parse_hours
from tgbot.domain.profile import Offer, Profile
from tgbot.domain.quiet_hours import LONGEST_QUIET_HOURS, minutes_in
from tgbot.domain.state import Person
from tgbot.domain.views.types import Page, SettingsView
from tgbot.domain.zones import is_zone
from tgbot.languages import LANGUAGES

USUAL_NIGHT = 23 * 60, 8 * 60
_ORDERS = {
    "hide": Page.HIDE,
    "spend_wild": Page.HIDE,
    "allow_show": Page.HIDE,
    "autopilot": Page.AUTOPILOT,
    "colour": Page.AUTOPILOT,
}


def on_set(person: Person, setting: Setting, now: float = 0) -> SettingsView:
    assert person.profile
    name, value = setting
    if name == "language" and value in LANGUAGES:
        offered = person.profile.offered | {Offer.LANGUAGE}
        person.profile = replace(
            person.profile, language=value, language_chosen=True, offered=offered
        )
        page = Page.SETTINGS
    elif name in _ORDERS:
        person.profile, page = _with_order(person.profile, name, value), _ORDERS[name]
    elif name == "hours" and (hours := (0, 0) if value == "off" else parse_hours(value)):
        return set_night(person, hours[:2], now)
    elif name == "zone" and is_zone(value):
        return set_zone(person, value, now)
    elif name == "time" and is_zone(value):
        quiet = set_zone(person, value, now).profile.quiet
        return set_night(
            person, USUAL_NIGHT if quiet.start == quiet.end else (quiet.start, quiet.end), now
        )
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    return SettingsView(page, person.profile, now=now)


def _with_order(profile: Profile, name: str, value: str) -> Profile:
    try:
        parsed = convert({name: value or None}, Profile, strict=False)
    except ValidationError:
        raise Refused(NoticeKind.UNKNOWN_BUTTON) from None
    return replace(profile, **{name: getattr(parsed, name)})


def set_night(person: Person, hours: tuple[int, int], now: float) -> SettingsView:
    """Hours mean little without a zone, so that is asked for next if it is missing."""
    assert person.profile
    if minutes_in(hours) > 60 * LONGEST_QUIET_HOURS:
        raise Refused(NoticeKind.QUIET_TOO_LONG)
    quiet = replace(person.profile.quiet, start=hours[0], end=hours[1])
    person.profile = replace(person.profile, quiet=quiet)
    needs_zone = minutes_in(hours) and quiet.zone == "UTC" and not person.chose_zone
    return SettingsView(Page.ZONE if needs_zone else Page.QUIET, person.profile, now=now)


def set_zone(person: Person, zone: str, now: float) -> SettingsView:
    assert person.profile
    person.profile = replace(person.profile, quiet=replace(person.profile.quiet, zone=zone))
    person.chose_zone = True
    return SettingsView(Page.QUIET, person.profile, now=now)


@carrying(Setting.decode)
def change(context: UserContext, setting: Setting) -> Notice:
    context.rewrite(on_set(context.person, setting, context.step.now))
    return Notice(NoticeKind.SAVED)


def forget(context: UserContext) -> None:
    person = context.person
    context.rewrite(Notice(NoticeKind.FORGOTTEN))
    everywhere = {*person.rooms, *person.replays_in, solo_address(person.id)}
    everywhere |= set(map(person_address, person.record.versus if person.record else ()))
    context.step.envelopes += [(address, Forget(person.id)) for address in sorted(everywhere)]
    person.profile, person.rooms, person.chose_zone = None, {}, False
    person.record, person.replays_in = None, {}


def tell_rooms(step: Step, person: Person) -> None:
    if person.profile:
        event = ProfileChanged(person.id, person.profile)
        step.envelopes += [(room, event) for room in person.playing_in]
