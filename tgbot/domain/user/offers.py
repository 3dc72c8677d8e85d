"""What a person has been offered, once: orders for slow games, a night, and their own language."""

from msgspec.structs import replace

from engine.orders import HideOrder
from tgbot.domain.context import UserContext, carrying
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.profile import Autopilot, Offer, Profile
from tgbot.domain.state import Person
from tgbot.domain.views.types import LanguageOffer, TimeQuestion


@carrying(Offer)
def accept(context: UserContext, offer: Offer) -> Notice:
    profile = context.profile
    if offer is Offer.ROUTINE and profile.autopilot is Autopilot.OFF:
        profile = replace(profile, autopilot=Autopilot.ROUTINE)
    elif offer is Offer.HIDE and profile.hide is HideOrder.ASK:
        profile = replace(profile, hide=HideOrder.ALWAYS, allow_show=False)
    else:
        raise Refused(NoticeKind.ALREADY_SO)
    context.person.profile = replace(profile, slow_only=profile.slow_only | {offer})
    return Notice(NoticeKind.ORDER_ACCEPTED)


def without_outdated_limits(profile: Profile) -> Profile:
    """An order that has been changed in the settings is no longer the one that was offered."""
    holds = {
        Offer.ROUTINE: profile.autopilot is Autopilot.ROUTINE,
        Offer.HIDE: profile.hide is HideOrder.ALWAYS,
    }
    return replace(profile, slow_only=frozenset(filter(holds.get, profile.slow_only)))


def follow_language(person: Person, language: str) -> None:
    """A guess follows Telegram, until the person chooses."""
    if (profile := person.profile) and not profile.language_chosen and language:
        person.profile = replace(profile, language=language)


def offer_language(step: Step, person: Person, language: str) -> None:
    """To someone whose language is fixed, though they never picked it on the settings page."""
    profile = person.profile
    if not profile or Offer.LANGUAGE in profile.offered or not profile.reachable:
        return
    if language not in ("", profile.language):
        person.profile = replace(profile, offered=profile.offered | {Offer.LANGUAGE})
        step.messages.append(MessageSpec(None, person.id, LanguageOffer(), language))


def ask_the_time(step: Step, person: Person) -> None:
    profile = person.profile
    assert profile
    if not (person.chose_zone or profile.quiet.zone != "UTC" or Offer.TIME in profile.offered):
        view = TimeQuestion(int(step.now))
        step.messages.append(MessageSpec(None, person.id, view, profile.language, lasting=True))
