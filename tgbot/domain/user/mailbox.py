"""A person's part in a step: their private commands, their settings, and word from their rooms."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.domain import inputs
from tgbot.domain.documents import REPLAY_KEPT_SECONDS, Record
from tgbot.domain.effects import KEEP_NOTHING_FOR, Step
from tgbot.domain.notices import HandHere, Outcome
from tgbot.domain.profile import Offer, first_profile
from tgbot.domain.state import Person
from tgbot.domain.user import offers, preferences

KEEP_SETTINGS_FOR = 365 * 24 * 3600


class PersonMailbox:
    def __init__(self, step: Step, person: Person) -> None:
        self.step, self.person = step, person
        self.told = person.profile  # what their seats are known to hold
        self.language = ""  # which outlasts being forgotten, to say so

    def meet(self, request: inputs.Request) -> None:
        person, language = self.person, request.sender.language
        person.profile = replace(person.profile or first_profile(language), reachable=True)
        offers.follow_language(person, language)
        self.language = person.profile.language

    def receive(self, item: inputs.Input) -> None:
        step, person = self.step, self.person
        match item:
            case inputs.WritingChanged(allowed) if person.profile:
                person.profile = replace(person.profile, reachable=allowed)
                self.told = None  # a table may have met a block that we were never told of
            case inputs.Offered(offer) if person.profile:
                if offer is Offer.TIME:
                    offers.ask_the_time(step, person)
                person.profile = replace(person.profile, offered=person.profile.offered | {offer})
            case inputs.LanguageSeen(language):
                offers.follow_language(person, language)
                offers.offer_language(step, person, language)
            case inputs.ZoneTold(zone) if person.profile and not person.chose_zone:
                preferences.set_zone(person, zone, step.now)
            case inputs.CommandRefused(message_id):
                person.acted_on.pop(message_id, None)
            case inputs.Seated():
                self._on_seated(item)
            case inputs.Played() if person.profile:
                self._on_played(item)
            case inputs.Forget(opponent) if person.record:
                person.record.versus.pop(opponent, None)

    def settle(self, cause: inputs.Input) -> None:
        if self.person.profile:
            self.person.profile = offers.without_outdated_limits(self.person.profile)

    def answer(self, request: inputs.Request, outcome: Outcome) -> None:
        assert not isinstance(outcome, HandHere)
        offers.offer_language(self.step, self.person, request.sender.language)
        profile = self.person.profile
        self.step.tell(request, outcome, profile.language if profile else self.language)

    def finish(self, items: Sequence[inputs.Input]) -> None:
        person = self.person
        if person.profile != self.told:
            preferences.tell_rooms(self.step, person)
        if not (person.rooms or (person.record and person.record.score.games)):
            self.step.keep_for = KEEP_SETTINGS_FOR if person.profile else KEEP_NOTHING_FOR

    def _on_seated(self, seated: inputs.Seated) -> None:
        person = self.person
        if seated.profile:
            person.rooms[seated.room] = True
            person.profile = person.profile or seated.profile
            if person.profile != seated.profile:
                self.step.envelopes.append(
                    (seated.room, inputs.ProfileChanged(person.id, person.profile))
                )
        elif seated.remembered:
            person.rooms[seated.room] = False
        else:
            person.rooms.pop(seated.room, None)

    def _on_played(self, played: inputs.Played) -> None:
        person, until = self.person, played.at + REPLAY_KEPT_SECONDS
        if until > person.replays_in.get(played.room, 0):
            person.record = person.record or Record("")
            person.record.name = played.result.gain.name
            person.record.add(person.id, played.result)
            person.replays_in = {r: at for r, at in person.replays_in.items() if at > played.at}
            person.replays_in[played.room] = until
