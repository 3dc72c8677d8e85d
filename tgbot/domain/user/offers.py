"""What a person has been offered, once: orders for slow games, and their own language."""

from msgspec.structs import replace

from engine.orders import HideOrder
from tgbot.domain.context import UserContext
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.profile import Autopilot, Offer, Profile
from tgbot.domain.state import Person
from tgbot.domain.views.types import LanguageOffer


def accept(context: UserContext) -> Notice:
    profile = context.profile
    if context.value == Offer.ROUTINE and profile.autopilot is Autopilot.OFF:
        offer, profile = Offer.ROUTINE, replace(profile, autopilot=Autopilot.ROUTINE)
    elif context.value == Offer.HIDE and profile.hide is HideOrder.ASK:
        offer, profile = Offer.HIDE, replace(profile, hide=HideOrder.ALWAYS, allow_show=False)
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
    if (profile := person.profile) and profile.language_chosen is False and language:
        person.profile = replace(profile, language=language)


def offer_language(step: Step, person: Person, language: str) -> None:
    """Format 1 did not say whether a language was chosen, so its people are asked, once."""
    profile = person.profile
    if not profile or profile.language_chosen is not None or not profile.reachable:
        return
    if language not in ("", profile.language):
        person.profile = replace(profile, language_chosen=True)
        step.messages.append(MessageSpec(None, person.id, LanguageOffer(), language))
