"""Settings that are typed. Text answers the page that asked, and a guess is only ever offered."""

from collections.abc import Callable

from tgbot.domain.callback_data import Setting
from tgbot.domain.context import UserContext
from tgbot.domain.facts import Facts
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.parsing.hours import parse_hours
from tgbot.domain.parsing.places import find_zones, names_a_city
from tgbot.domain.profile import AUTOPILOT_LABELS, HIDE_LABELS
from tgbot.domain.state import Person
from tgbot.domain.user.preferences import on_set, set_night, set_zone
from tgbot.domain.views.types import Page, SettingsView
from tgbot.languages import LANGUAGES, name_of, phrase
from tgbot.languages.catalogues import texts
from tgbot.languages.words import fold

_CHOICES: dict[Page, dict[Setting, str]] = {
    Page.HIDE: {Setting("hide", order): label for order, label in HIDE_LABELS.items()},
    Page.AUTOPILOT: {Setting("autopilot", mode): label for mode, label in AUTOPILOT_LABELS.items()},
    Page.QUIET: {Setting("hours", "off"): phrase("None")},
}
_NAMED = {*_CHOICES, Page.ZONE, Page.LANGUAGE}


def command(page: Page) -> Callable[[UserContext], None]:
    """Opens the page, or takes what follows the command as if it had been typed there."""

    def handle(context: UserContext) -> None:
        step, person = context.step, context.person
        if context.value:
            context.reply(on_typed(person, page, context.value, step.now, step.facts))
        else:
            context.reply(SettingsView(page, context.profile, now=step.now))

    return handle


def answer(context: UserContext) -> None:
    step, person = context.step, context.person
    if person.asked_by in ("", Page.SETTINGS) or step.now >= person.typing_until:
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    context.reply(on_typed(person, Page(person.asked_by), context.value, step.now, step.facts))


def on_typed(person: Person, page: Page, text: str, now: float, facts: Facts) -> SettingsView:
    assert person.profile
    if setting := _choice(page, text, person.profile.language):
        return on_set(person, setting, now)
    if page is Page.ZONE:
        return _zone(person, text, now, facts)
    if page is Page.QUIET:
        return _night(person, text, now, facts)
    name, _, value = text.replace("=", " ", 1).partition(" ")  # /settings language=es
    if page is Page.SETTINGS and name.lower() in _NAMED and value.strip(" ="):
        return on_typed(person, Page(name.lower()), value.strip(" ="), now, facts)
    raise Refused(NoticeKind.UNKNOWN_SETTING, text=text)


def _choice(page: Page, text: str, language: str) -> Setting | None:
    """The one button that the text names: by its value, its label, or that label's first word."""
    choices = _CHOICES.get(page, {})
    if page is Page.LANGUAGE:
        choices = {Setting("language", code): name_of(code) for code in LANGUAGES}
    typed, meant = fold(text).strip(" .!"), []
    for setting, label in choices.items():
        labels = [fold(each) for each in (label, *texts(language).get(label, ()))]
        if typed in (setting.value, *labels, *(each.split()[0] for each in labels)):
            meant.append(setting)
    return meant[0] if len(meant) == 1 else None


def _zone(person: Person, text: str, now: float, facts: Facts) -> SettingsView:
    assert person.profile
    match = find_zones(text, facts.gazetteer(), now, person.profile.language)
    if not match.zones:
        raise Refused(NoticeKind.UNKNOWN_PLACE, text=text)
    if match.certain:
        return set_zone(person, match.zones[0], now)
    return SettingsView(Page.ZONE, person.profile, match.zones, now, typed=text)


def _night(person: Person, text: str, now: float, facts: Facts) -> SettingsView:
    assert person.profile
    hours, language = parse_hours(text), person.profile.language
    if hours and not hours.place:
        return set_night(person, hours[:2], now)
    place = hours.place if hours else text
    match = find_zones(place, facts.gazetteer(), now, language)
    # What is left beside the hours may be a part of them that we cannot read.
    if hours and (match.certain or names_a_city(place, facts.gazetteer())):
        set_night(person, hours[:2], now)
        return _zone(person, place, now, facts)
    if hours or not match.exact:
        raise Refused(NoticeKind.UNKNOWN_HOURS, text=text)
    return SettingsView(Page.ZONE, person.profile, match.zones, now, typed=text)
