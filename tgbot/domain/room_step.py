"""A room's step: its inputs, then its timers, then the messages that they left out of date."""

from collections.abc import Sequence

from tgbot.domain import dispatch
from tgbot.domain.addresses import person_address
from tgbot.domain.callback_data import CallbackKind, hand_link
from tgbot.domain.context import RoomContext
from tgbot.domain.documents import Record, record_name
from tgbot.domain.effects import KEEP_NOTHING_FOR, Answer, Ephemeral, Step
from tgbot.domain.inputs import Command, Input, LanguageSeen, Receipt, Request, Seated, Sender, Tap
from tgbot.domain.notices import HandAlert, HandHere, HintAlert, Notice, NoticeKind, Outcome
from tgbot.domain.profile import Profile
from tgbot.domain.quota import MESSAGE, WINDOW_SECONDS, Quota
from tgbot.domain.room import pinning, records, timers
from tgbot.domain.room.events import on_event, welcome
from tgbot.domain.state import NOBODY, Pause, Room
from tgbot.domain.views import builders
from tgbot.domain.views.messages import update_messages

KEEP_SETTINGS_FOR = 180 * 24 * 3600
KEEP_SOLO_ROOM_FOR = 7 * 24 * 3600


def step_room(step: Step, room: Room, inputs: Sequence[Input]) -> None:
    """Inputs come before timers, so a queued tap beats its deadline."""
    step.only_drew = all(_is_part_of_play(item) for item in inputs) and any(
        isinstance(item, Tap) for item in inputs
    )
    if room.records:
        records.move_into_documents(step, room)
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
    has_request = any(isinstance(item, Tap | Command) for item in inputs)
    if not has_request and step.now >= room.quota.opened + WINDOW_SECONDS:
        room.quota = Quota()


def _keep_for(room: Room) -> int | None:
    if room.tables or room.recorded:
        return None
    if room.policy.shared_table:
        return KEEP_SETTINGS_FOR if room.title or room.language else KEEP_NOTHING_FOR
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
    records.follow_name(step, room, request.sender)
    if request.chat_id == room.chat_id:
        room.title = request.title
        room.language = room.language or request.sender.language
        for table in room.tables_in(request.topic):
            if Pause.CUT_OFF in table.pauses and step.spend(room.quota, request, MESSAGE):
                pinning.repost(step, room, table)  # not every return of the right to write is told
    _notice_language(step, room, request.sender)
    game = request.callback.game if isinstance(request, Tap) and request.callback else 0
    context = RoomContext(step, room, request, "", game)
    outcome = dispatch.to_room(step, room, request)
    response = None if isinstance(outcome, HandHere) else outcome
    if isinstance(request, Command):
        step.tell(request, response, context.language if response else "")
        return
    ephemeral = _ephemeral(context, request, outcome)
    writes = ephemeral and ephemeral.view and not ephemeral.is_play
    if writes and not step.spend(room.quota, request, MESSAGE):
        ephemeral, response = None, response or Notice(NoticeKind.TOO_FAST)
    language = context.own_language if response or ephemeral else ""
    step.answers.append(Answer(request.query, response, language, ephemeral))


def _ephemeral(context: RoomContext, tap: Tap, outcome: Outcome) -> Ephemeral | None:
    """A hand in the group follows its player's taps, and goes when their moves are made."""
    room, user = context.room, tap.sender.id
    follows = tap.ephemeral_id and not isinstance(outcome, HandAlert | HintAlert)
    if not (room.policy.shared_table and (follows or isinstance(outcome, HandHere))):
        return None
    table = context.found
    player = table.player(user) if table and table.game else None
    has_moved = tap.callback and tap.callback.kind is CallbackKind.MOVE
    view, is_play = None, bool(has_moved) and not isinstance(outcome, Notice)
    if table and player and (table.waits_for(player) or not has_moved):
        view = builders.in_private(room, table, player)
        if not is_play and table.clock and table.waits_for(player):
            is_play = table.clock.count_look()
    zone = player.profile.quiet.zone if player else "UTC"
    link = hand_link(room.address, context.game)
    return Ephemeral(room.chat_id, user, view, zone, tap.ephemeral_id, link, is_play)


def _notice_language(step: Step, room: Room, sender: Sender) -> None:
    """Most people only ever tap in their games, which their own mailbox does not see."""
    profiles = (player.profile for table in room.tables if (player := table.player(sender.id)))
    if any(not p.language_chosen and sender.language not in ("", p.language) for p in profiles):
        step.envelopes.append((person_address(sender.id), LanguageSeen(sender.language)))


def _members(room: Room) -> dict[int, Profile | None]:
    """Everyone whom the room's state names, with the profile of each who is playing."""
    members: dict[int, Profile | None] = dict.fromkeys(room.waiting)
    for table in room.tables:
        named = (table.host or NOBODY, *(player.id for player in (*table.players, *table.former)))
        members |= {user: None for user in named if user > NOBODY and user not in members}
        members |= {player.id: player.profile for player in table.people if player.id > NOBODY}
    return members


def _tell_people(step: Step, room: Room, before: dict[int, Profile | None]) -> None:
    if (after := _members(room)) == before:
        return
    gone = [user for user in before if user not in after]
    recorded = step.load(room.address, Record, [record_name(user) for user in gone])
    remembered = {*after, *(user for user, record in zip(gone, recorded, strict=True) if record)}
    for user in before | after:
        was, now = (user in before, not before.get(user)), (user in after, not after.get(user))
        if was != now:
            seated = Seated(room.address, after.get(user), user in remembered)
            step.envelopes.append((person_address(user), seated))
