"""A person's step: their private commands, their settings, and word from their rooms."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.domain import dispatch
from tgbot.domain.effects import KEEP_NOTHING_FOR, Step
from tgbot.domain.inputs import (
    Command,
    CommandRefused,
    Input,
    LanguageSeen,
    Offered,
    ProfileChanged,
    Request,
    Seated,
    Tap,
    WritingChanged,
)
from tgbot.domain.profile import first_profile
from tgbot.domain.state import Person
from tgbot.domain.user import offers, preferences

KEEP_SETTINGS_FOR = 365 * 24 * 3600


def step_person(step: Step, person: Person, inputs: Sequence[Input]) -> None:
    before = person.profile
    for item in inputs:
        match item:
            case Tap() | Command():
                _on_request(step, person, item)
            case WritingChanged(allowed) if person.profile:
                person.profile = replace(person.profile, reachable=allowed)
                before = None  # a table may have met a block that we were never told of
            case Offered(offer) if person.profile:
                # If they play in one room, it made the offer, and needs no word of it.
                is_known = len(person.playing_in) == 1 and person.profile == before
                person.profile = replace(person.profile, offered=person.profile.offered | {offer})
                before = person.profile if is_known else before
            case LanguageSeen(language):
                offers.follow_language(person, language)
                offers.offer_language(step, person, language)
            case CommandRefused(message_id):
                person.acted_on.pop(message_id, None)
            case Seated():
                _on_seated(step, person, item)
    if person.profile != before:
        preferences.tell_rooms(step, person)
    if not person.rooms:
        step.keep_for = KEEP_SETTINGS_FOR if person.profile else KEEP_NOTHING_FOR


def _on_seated(step: Step, person: Person, seated: Seated) -> None:
    if seated.profile:
        person.rooms[seated.room] = True
        person.profile = person.profile or seated.profile
        if person.profile != seated.profile:
            step.envelopes.append((seated.room, ProfileChanged(person.id, person.profile)))
    elif seated.remembered:
        person.rooms[seated.room] = False
    else:
        person.rooms.pop(seated.room, None)


def _on_request(step: Step, person: Person, request: Request) -> None:
    profile = replace(person.profile or first_profile(request.sender.language), reachable=True)
    person.profile = profile
    offers.follow_language(person, request.sender.language)
    response = dispatch.to_user(step, person, request)
    offers.offer_language(step, person, request.sender.language)  # unless they just chose one
    if person.profile:
        person.profile = offers.without_outdated_limits(person.profile)
    step.tell(request, response, (person.profile or profile).language)
