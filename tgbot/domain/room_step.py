"""A room's step: some inputs and the time go in, and a `Step` says what must follow."""

from collections.abc import Sequence

from tgbot.domain.addresses import person_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import KEEP_NOTHING_FOR, Moment, Step
from tgbot.domain.inputs import Command, Input, Receipt, Request, Seated, Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.profile import Profile
from tgbot.domain.quota import EDIT, MESSAGE
from tgbot.domain.room import group_commands, host_controls, lobby, moves, pinning, seats, timers
from tgbot.domain.room.events import on_event, welcome
from tgbot.domain.state import NOBODY, Pause, Room
from tgbot.domain.views.messages import update_messages

KEEP_SETTINGS_FOR = 180 * 24 * 3600
KEEP_SOLO_ROOM_FOR = 7 * 24 * 3600
# What a tap counts against its sender's quota. Playing is always free.
_COSTS = {
    **dict.fromkeys(
        (
            *lobby.TAPS - {CallbackKind.DEAL},
            *host_controls.TAPS,
            CallbackKind.SET,
            CallbackKind.SEND_HAND,
        ),
        EDIT,
    ),
    **dict.fromkeys((CallbackKind.SEND, CallbackKind.NEW_GAME, CallbackKind.REMATCH), MESSAGE),
    CallbackKind.BACK: 2 * EDIT,  # with the Steal that it undoes
}


def step_room(room: Room, inputs: Sequence[Input], moment: Moment) -> Step:
    """Changes `room` in place. Inputs come before timers, so a queued tap beats its deadline."""
    step = Step(moment)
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
    if not moment.more_waiting:
        timers.fire(step, room)
        if room.welcome_due and room.welcome_due <= moment.polled_until:
            welcome(step, room)
    update_messages(step, room)
    _tell_people(step, room, before)
    step.wake_at = timers.next_time(step, room)
    step.keep_for = _keep_for(room)
    return step


def needs_profile(room: Room, tap: Tap) -> bool:
    """To seat its sender, or to answer them in their own language when they have no seat."""
    seating = tap.callback is not None and tap.callback.kind in lobby.SEATING
    return seating or not any(table.player(tap.sender.id) for table in room.tables)


def _keep_for(room: Room) -> int | None:
    if room.tables or room.records:
        return None
    if not room.is_solo:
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
        if room.is_solo and request.profile:
            room.language = request.profile.language
        table = room.table_for(request)
        if table and Pause.CUT_OFF in table.pauses and _may_spend(step, room, request, MESSAGE):
            pinning.repost(step, room, table)  # not every return of the right to write is announced
    try:
        notice = _carry_out(step, room, request)
    except Refused as refusal:
        notice = refusal.notice
    step.tell(request, notice, _language_for(room, request))


def _carry_out(step: Step, room: Room, request: Request) -> Notice | None:
    if isinstance(request, Command):
        if not _may_spend(step, room, request, MESSAGE):
            return Notice(NoticeKind.TOO_FAST) if room.quota.warn_once(request.sender.id) else None
        return group_commands.on_command(step, room, request)
    if (callback := request.callback) is None:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if not (request.is_private or request.chat_id == room.chat_id):
        raise Refused(NoticeKind.STALE)  # forged, or in the chat that the group has moved from
    if callback.kind in _COSTS and not _may_spend(step, room, request, _COSTS[callback.kind]):
        raise Refused(NoticeKind.TOO_FAST)
    return _on_tap(step, room, request, callback)


def _may_spend(step: Step, room: Room, request: Request, cost: int) -> bool:
    """In private, only a tap that asks for a new message is counted."""
    sends = (
        isinstance(request, Tap)
        and request.callback
        and request.callback.kind is CallbackKind.SEND_HAND
    )
    if request.is_private and not sends:
        return True
    budget = step.moment.writes_per_minute
    return room.quota.spend(request.sender.id, cost, budget, step.time_of(request))


def _on_tap(step: Step, room: Room, tap: Tap, callback: Callback) -> Notice | None:
    if tap.chat_id == room.chat_id:
        match callback.kind:
            case CallbackKind.NEW_GAME if not room.is_solo:
                return lobby.new_game(step, room, tap, tap.topic)
            case CallbackKind.REMATCH:
                return lobby.rematch(step, room, tap, callback.game)
            case CallbackKind.SET:
                host_controls.change_setting(step, room, tap, callback.value)
                return Notice(NoticeKind.SAVED)
            case CallbackKind.SEND:
                group_commands.send_page(step, room, tap, callback.value)
                return None
    if (table := room.table_numbered(callback.game)) is None:
        raise Refused(NoticeKind.GAME_OVER if callback.game else NoticeKind.UNKNOWN_BUTTON)
    if callback.kind not in lobby.TAPS | host_controls.TAPS:
        return moves.on_tap(step, room, table, tap, callback)
    if tap.chat_id != room.chat_id:
        raise Refused(
            NoticeKind.STALE
        )  # only those who are in the group can join or rule its table
    handler = lobby.on_tap if callback.kind in lobby.TAPS else host_controls.on_tap
    return handler(step, room, table, tap, callback)


def _language_for(room: Room, request: Request) -> str:
    """A reply is read by the whole chat, but a toast by its tapper alone."""
    if isinstance(request, Command):
        return room.language
    for table in room.tables:
        if player := table.player(request.sender.id):
            return player.profile.language
    return request.profile.language if request.profile else request.sender.language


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
