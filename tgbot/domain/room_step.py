"""A room's step: some inputs and the time go in, and a `Step` says what must follow."""

from collections.abc import Sequence

from tgbot.domain.addresses import person_address
from tgbot.domain.callback_data import Button, Do
from tgbot.domain.effects import KEEP_NOTHING_FOR, Moment, Step
from tgbot.domain.inputs import Command, Input, Receipt, Request, Seated, Tap
from tgbot.domain.notices import Refused, Remark, Say
from tgbot.domain.profile import Profile
from tgbot.domain.quota import EDIT, MESSAGE
from tgbot.domain.room import group_commands, host_controls, lobby, moves, pinning, seats, timers
from tgbot.domain.room.events import on_news, welcome
from tgbot.domain.state import NOBODY, Pause, Room
from tgbot.domain.views.messages import post_changes

KEEP_SETTINGS_FOR = 180 * 24 * 3600
KEEP_SOLO_ROOM_FOR = 7 * 24 * 3600
# What a tap counts against its sender's allowance. Playing is always free.
_COSTS = {
    **dict.fromkeys((*lobby.TAPS - {Do.DEAL}, *host_controls.TAPS, Do.SET, Do.SEND_HAND), EDIT),
    **dict.fromkeys((Do.SEND, Do.NEW_GAME, Do.REMATCH), MESSAGE),
    Do.BACK: 2 * EDIT,  # with the Steal that it undoes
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
            on_news(step, room, item)
    timers.give_back_downtime(step, room)
    if not moment.more_waiting:
        timers.fire(step, room)
        if room.welcome_due and room.welcome_due <= moment.heard_until:
            welcome(step, room)
    post_changes(step, room)
    _tell_people(step, room, before)
    step.wake_at = timers.next_time(step, room)
    step.keep_for = _keep_for(room)
    return step


def needs_profile(room: Room, tap: Tap) -> bool:
    """To seat its sender, or to answer them in their own language when they have no seat."""
    seating = tap.button is not None and tap.button.do in lobby.SEATING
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
        return item.is_private and item.button is not None and item.button.do is Do.MOVE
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
        remark = _carry_out(step, room, request)
    except Refused as refusal:
        remark = refusal.remark
    step.tell(request, remark, _language_for(room, request))


def _carry_out(step: Step, room: Room, request: Request) -> Remark | None:
    if isinstance(request, Command):
        if not _may_spend(step, room, request, MESSAGE):
            return Remark(Say.TOO_FAST) if room.allowance.warn_once(request.sender.id) else None
        return group_commands.on_command(step, room, request)
    if (button := request.button) is None:
        raise Refused(Say.UNKNOWN_BUTTON)
    if not (request.is_private or request.chat_id == room.chat_id):
        raise Refused(Say.STALE)  # forged, or in the chat that the group has moved from
    if button.do in _COSTS and not _may_spend(step, room, request, _COSTS[button.do]):
        raise Refused(Say.TOO_FAST)
    return _on_tap(step, room, request, button)


def _may_spend(step: Step, room: Room, request: Request, cost: int) -> bool:
    """In private, only a tap that asks for a new message is counted."""
    sends = isinstance(request, Tap) and request.button and request.button.do is Do.SEND_HAND
    if request.is_private and not sends:
        return True
    budget = step.moment.writes_per_minute
    return room.allowance.spend(request.sender.id, cost, budget, step.time_of(request))


def _on_tap(step: Step, room: Room, tap: Tap, button: Button) -> Remark | None:
    if tap.chat_id == room.chat_id:
        match button.do:
            case Do.NEW_GAME if not room.is_solo:
                return lobby.new_game(step, room, tap, tap.topic)
            case Do.REMATCH:
                return lobby.rematch(step, room, tap, button.game)
            case Do.SET:
                host_controls.change_setting(step, room, tap, button.value)
                return Remark(Say.SAVED)
            case Do.SEND:
                group_commands.send_page(step, room, tap, button.value)
                return None
    if (table := room.table_numbered(button.game)) is None:
        raise Refused(Say.GAME_OVER if button.game else Say.UNKNOWN_BUTTON)
    if button.do not in lobby.TAPS | host_controls.TAPS:
        return moves.on_tap(step, room, table, tap, button)
    if tap.chat_id != room.chat_id:
        raise Refused(Say.STALE)  # only those who are in the group can join or rule its table
    handler = lobby.on_tap if button.do in lobby.TAPS else host_controls.on_tap
    return handler(step, room, table, tap, button)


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
            step.letters.append((person_address(user), seated))
