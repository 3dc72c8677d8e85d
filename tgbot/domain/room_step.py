"""A room's step: its inputs, then its timers, then the messages that they left out of date."""

from collections.abc import Sequence

from tgbot.domain import dispatch
from tgbot.domain.addresses import person_address
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.effects import KEEP_NOTHING_FOR, Step
from tgbot.domain.inputs import Command, Input, Receipt, Request, Seated, Tap
from tgbot.domain.profile import Profile
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import pinning, seats, timers
from tgbot.domain.room.events import on_event, welcome
from tgbot.domain.state import NOBODY, Pause, Room
from tgbot.domain.views.messages import update_messages

KEEP_SETTINGS_FOR = 180 * 24 * 3600
KEEP_SOLO_ROOM_FOR = 7 * 24 * 3600


def step_room(step: Step, room: Room, inputs: Sequence[Input]) -> None:
    """Inputs come before timers, so a queued tap beats its deadline."""
    step.only_drew = all(_is_part_of_play(item) for item in inputs) and any(
        isinstance(item, Tap) for item in inputs
    )
    before = _members(room)
    timers.give_back_downtime(step, room)
    for item in inputs:
        if isinstance(item, Tap | Command):
            _on_request(step, room, item)
        else:
            on_event(step, room, item)
    timers.give_back_downtime(step, room)
    if not step.moment.more_waiting:
        timers.fire(step, room)
        if room.welcome_due and room.welcome_due <= step.moment.polled_until:
            welcome(step, room)
    update_messages(step, room)
    _tell_people(step, room, before)
    step.wake_at = timers.next_time(step, room)
    step.keep_for = _keep_for(room)


def _keep_for(room: Room) -> int | None:
    if room.tables or room.records:
        return None
    if room.policy.shared_table:
        return KEEP_SETTINGS_FOR if room.language else KEEP_NOTHING_FOR
    return KEEP_SOLO_ROOM_FOR if room.last_games else KEEP_NOTHING_FOR


def _is_part_of_play(item: Input) -> bool:
    if isinstance(item, Tap):
        # After a tap at the table, its player is looking at the table.
        return (
            item.is_private
            and item.callback is not None
            and item.callback.kind is CallbackKind.MOVE
        )
    return isinstance(item, Receipt) and item.delivered


def _on_request(step: Step, room: Room, request: Request) -> None:
    seats.rename(room, request.sender)
    if request.chat_id == room.chat_id:
        room.title = request.title
        room.language = room.language or request.sender.language
        if request.profile:
            room.language = request.profile.language
        table = room.table_for(request)
        if table and Pause.CUT_OFF in table.pauses and step.spend(room.quota, request, MESSAGE):
            pinning.repost(step, room, table)  # not every return of the right to write is announced
    response = dispatch.to_room(step, room, request)
    step.tell(request, response, _language_for(step, room, request) if response else "")


def _language_for(step: Step, room: Room, request: Request) -> str:
    """A reply is read by the whole chat, but a toast by its tapper alone."""
    if isinstance(request, Command):
        return room.language
    for table in room.tables:
        if player := table.player(request.sender.id):
            return player.profile.language
    return (step.facts.profile(request.sender.id) or request.sender).language


def _members(room: Room) -> dict[int, Profile | None]:
    """The people at the room's tables, with the profile of each who is still playing."""
    players = [player for table in room.tables for player in table.players if player.id > NOBODY]
    playing = {player.id: player.profile for player in players if not player.left}
    return {player.id: playing.get(player.id) for player in players}


def _tell_people(step: Step, room: Room, before: dict[int, Profile | None]) -> None:
    after = _members(room)
    for user in before | after:
        was, now = (user in before, not before.get(user)), (user in after, not after.get(user))
        if was != now:
            remembered = user in after or user in room.records
            seated = Seated(room.address, after.get(user), remembered)
            step.envelopes.append((person_address(user), seated))
