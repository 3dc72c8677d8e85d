"""A room's part in a step: its inputs, then its timers, then the messages that are out of date."""

from collections.abc import Iterator, Sequence

from tgbot.domain.addresses import person_address
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.context import RoomContext
from tgbot.domain.documents import Record, record_name
from tgbot.domain.effects import KEEP_NOTHING_FOR, Step
from tgbot.domain.inputs import Command, Forget, Input, LanguageSeen, Receipt, Request, Seated, Tap
from tgbot.domain.notices import Outcome
from tgbot.domain.pace import HOUR
from tgbot.domain.quota import MESSAGE, WINDOW_SECONDS, Quota
from tgbot.domain.room import consequences, events, play_here, records
from tgbot.domain.room.messages import update_messages
from tgbot.domain.state import Room
from tgbot.domain.table.events import GameEnded
from tgbot.domain.table.settling import settle
from tgbot.domain.table.state import Pause
from tgbot.domain.table.timers import Timer, timers
from tgbot.domain.tournament import card, rounds
from tgbot.domain.tournament import events as tournament_events
from tgbot.domain.tournament import timers as tournament_timers


class RoomMailbox:
    def __init__(self, step: Step, room: Room) -> None:
        self.step, self.room, self.audience = step, room, audience_of(room)
        self.members = room.members

    def meet(self, request: Request) -> None:
        step, room, sender = self.step, self.room, request.sender
        records.follow_name(step, room, sender)
        if request.inline:
            room.chat_id, room.inline = request.chat_id, request.inline
        if request.chat_id == room.chat_id:
            room.title = request.title or room.title
            room.language = room.language or sender.language
            # Telegram does not tell of every return of the right to write.
            for table in self.audience.tables_in(request.topic):
                if Pause.CUT_OFF in table.pauses and step.spend(room.quota, request, MESSAGE):
                    self.audience.repost(step, table)
            if tournament := room.tournament_in(request.topic):
                tournament_events.writing_changed(step, room, tournament, allowed=True)
        # Most people only ever tap in their games, which their own mailbox does not see.
        profiles = (player.profile for table in room.tables if (player := table.player(sender.id)))
        if any(not p.language_chosen and sender.language not in ("", p.language) for p in profiles):
            step.envelopes.append((person_address(sender.id), LanguageSeen(sender.language)))

    def receive(self, item: Input) -> None:
        for tournament in self.room.open_tournaments:
            tournament_events.on_event(self.step, self.room, tournament, item)
        events.on_event(self.step, self.room, item)

    def settle(self, cause: Input | None = None) -> None:
        step, room = self.step, self.room
        self._settle_tables(cause)
        for tournament in room.open_tournaments:
            tournament_timers.give_back(step, tournament)
            tournament_timers.follow_the_final(step, room, tournament)
            while rounds.advance(step, room, tournament):
                self._settle_tables(cause)
        events.after_settling(step, room, cause)
        if isinstance(cause, Forget):
            for tournament in room.tournaments:
                tournament_events.erase(tournament, cause.user)

    def _settle_tables(self, cause: Input | None) -> None:
        for table in self.room.tables:
            for event in settle(self.step, table):
                consequences.follow(self.step, self.room, event, cause)
                if isinstance(event, GameEnded):
                    rounds.take_result(self.step, self.room, event)

    def answer(self, request: Request, outcome: Outcome) -> None:
        game = request.callback.game if isinstance(request, Tap) and request.callback else 0
        if request.inline and game > self.room.games:
            self.audience.on_lost(self.step, game)
        context = RoomContext(self.step, self.room, request, "", game)
        response, hand = play_here.with_hand(context, outcome)
        language = ""
        if response or hand:
            language = context.own_language if isinstance(request, Tap) else context.language
        self.step.tell(request, response, language, hand)

    def finish(self, inputs: Sequence[Input]) -> None:
        step, room = self.step, self.room
        if not step.moment.more_waiting:
            self.settle()
            self._fire_timers()
            self.settle()
        has_request = any(isinstance(item, Tap | Command) for item in inputs)
        if all(map(_is_part_of_play, inputs)):
            step.movers = {item.sender.id for item in inputs if isinstance(item, Tap)}
        update_messages(step, room)
        for tournament in room.tournaments:
            card.update(step, room, tournament)
        room.tournaments = room.open_tournaments
        self._tell_people()
        times = [timer.at for each in self._timers() for timer in each]
        room.results = [each for each in room.results if each[1].at + HOUR > step.now]
        times += [played.at + HOUR for _, played in room.results]  # longer than a backup takes
        step.wake_at = min([*times, *filter(None, [room.welcome_due])], default=None)
        if not (room.tables or room.tournaments or room.recorded):
            step.keep_for = self.audience.keep_for() or KEEP_NOTHING_FOR
        if not has_request and step.now >= room.quota.opened + WINDOW_SECONDS:
            room.quota = Quota()

    def _timers(self) -> Iterator[Iterator[Timer]]:
        """Those of each tournament, and then of each table that they have left open."""
        step, room = self.step, self.room
        yield from (tournament_timers.timers(step, room, each) for each in room.open_tournaments)
        yield from (timers(step, table) for table in room.open_tables)

    def _fire_timers(self) -> None:
        """The most pressing one of each, if its time has come."""
        step, room, moment = self.step, self.room, self.step.moment
        for each in self._timers():
            timer = next((t for t in each if t.at <= moment.polled_until), None)
            if timer and (not timer.is_deadline or timer.at <= moment.confirmed_until):
                timer.happen()
        if room.welcome_due and room.welcome_due <= moment.polled_until:
            events.welcome(step, room)

    def _tell_people(self) -> None:
        step, room, before, after = self.step, self.room, self.members, self.room.members
        gone = [user for user in before if user not in after]
        recorded = step.load(room.address, Record, [record_name(user) for user in gone])
        remembered = {*after, *(user for user, kept in zip(gone, recorded, strict=True) if kept)}
        for user in before | after:
            if (user in before, not before.get(user)) != (user in after, not after.get(user)):
                seated = Seated(room.address, after.get(user), user in remembered)
                step.envelopes.append((person_address(user), seated))


def _is_part_of_play(item: Input) -> bool:
    if isinstance(item, Tap):  # after a tap at the table, its player is looking at the table
        return item.is_private and item.kind is CallbackKind.MOVE
    return isinstance(item, Receipt) and item.delivered
