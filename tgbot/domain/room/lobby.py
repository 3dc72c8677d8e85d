"""From an open table to the deal."""

from hmac import compare_digest

from msgspec.structs import replace

import engine
from engine import MIN_PLAYERS, Variant
from tgbot.domain.context import RoomContext
from tgbot.domain.documents import Level
from tgbot.domain.effects import Step
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.pace import FORMAT_1_SLOW, PACES, SLOW
from tgbot.domain.room import limits, seats, turns
from tgbot.domain.state import Room, Table
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.messages import ring_the_table
from tgbot.domain.views.types import DealtWithout

WITHOUT_THE_AWAITED = "now"  # the value of a Deal button that does not wait for them


def join(context: RoomContext) -> Notice:
    room, request = context.room, context.request
    if request.chat_id != room.chat_id:  # from an invitation
        table = context.found
        is_seated = table and table.player(request.sender.id)
        is_invited = is_seated or (table and admits(table, context.value))
        if not (room.policy.shared_table or is_invited):
            raise Refused(NoticeKind.OLD_LINK)
        require_membership(context)
    return sit(context, _lobby(context))


def admits(table: Table, token: str) -> bool:
    return bool(table.token) and compare_digest(table.token.encode(), token.encode())


def require_membership(context: RoomContext) -> None:
    """A tap in private does not show that its sender is still in the group."""
    room = context.room
    if room.policy.shared_table and not context.step.facts.is_member(
        room.chat_id, context.request.sender.id
    ):
        raise Refused(NoticeKind.JOIN_IN_GROUP)


def sit(context: RoomContext, table: Table) -> Notice:
    request = context.request
    player = table.player(request.sender.id)
    if player and not player.awaited:
        raise Refused(NoticeKind.ALREADY_SEATED)
    profile = context.profile
    profile = replace(profile, reachable=True) if request.is_private else profile
    player = player or seats.seat_person(context.step, context.room, table, request.sender, profile)
    if player.awaited:
        return Notice(NoticeKind.START_ME, start="join")
    return Notice(NoticeKind.JOINED)


def leave(context: RoomContext) -> Notice:
    seats.unseat(context.step, context.room, _lobby(context), context.player)
    return Notice(NoticeKind.YOU_LEFT)


def set_pace(context: RoomContext) -> None:
    table = _lobby(context)
    pace = SLOW if table.pace == FORMAT_1_SLOW else table.pace  # whose clocks nobody chose
    table.pace = pace.switched(chosen(PACES.get(context.value), pace.usual))
    table.touched = context.step.now


def set_variant(context: RoomContext) -> None:
    table = _lobby(context)
    variant = Variant(context.value) if context.value in tuple(Variant) else None
    table.variant, table.touched = chosen(variant, table.variant), context.step.now


def play_by_hand(context: RoomContext) -> Notice:
    table, player = context.table, context.player
    if not table.pace.brisk:
        raise Refused(NoticeKind.STALE)
    player.by_hand = chosen({"on": True, "off": False}.get(context.value), player.by_hand)
    player.close_menus()
    turns.advance(context.step, context.room, table)
    return Notice(NoticeKind.BY_HAND if player.by_hand else NoticeKind.BY_ORDERS)


def add_computer(context: RoomContext) -> None:
    table = _own_lobby(context)
    seats.seat_computer(table)
    table.touched = context.step.now


def remove_computer(context: RoomContext) -> None:
    table = _own_lobby(context)
    if not (computers := [player for player in table.players if player.is_computer]):
        raise Refused(NoticeKind.STALE)
    table.players.remove(computers[-1])
    table.touched = context.step.now


def set_level(context: RoomContext) -> None:
    table = _own_lobby(context)
    level = Level(context.value) if context.value in tuple(Level) else None
    table.level, table.touched = chosen(level, table.level), context.step.now


def deal(context: RoomContext) -> Notice | None:
    step, room, table = context.step, context.room, _own_lobby(context)
    if context.player.awaited:
        return Notice(NoticeKind.START_ME, start="join")
    awaited = [player for player in table.players if player.awaited]
    enough = len(table.players) - len(awaited) >= MIN_PLAYERS
    if awaited and not (enough and context.value == WITHOUT_THE_AWAITED):
        raise Refused(NoticeKind.STILL_AWAITED, ", ".join(player.name for player in awaited[:3]))
    if not enough:
        raise Refused(NoticeKind.TOO_FEW)
    ready = [person.id for person in table.people if not person.awaited]
    ready.sort(key=lambda user: user != table.host)
    # Both again, since a host's role can be inherited, and seats taken in many rooms at once.
    limits.require_free_seat(step, room, context.player.id, besides=table)
    able = (user for user in ready if limits.may_host(step, room, user, besides=table))
    if (host := next(able, None)) is None:
        raise Refused(NoticeKind.TOO_MANY_HOSTED)
    table.host = host
    if awaited:
        table.players = [player for player in table.players if not player.awaited]
        room.waiting |= {player.id: table.topic for player in awaited}
        missing = tuple((player.id, player.name) for player in awaited)
        ring_the_table(step, room, table, DealtWithout(game_ref(room, table), missing))
    start(step, room, table)
    return None


def start(step: Step, room: Room, table: Table) -> None:
    for player in table.people:
        player.sat_down_live = table.pace.live
    seed = f"{step.moment.seed}{table.number}"
    table.moves, table.token, table.opener = "", "", ""
    table.touched = step.now
    turns.take_in(step, table, *engine.new_game(len(table.players), seed, table.variant))
    turns.advance(step, room, table)


def _lobby(context: RoomContext) -> Table:
    table = context.table
    if table.game:
        is_seated = table.player(context.request.sender.id)
        raise Refused(NoticeKind.ALREADY_DEALT if is_seated else NoticeKind.TOO_LATE)
    return table


def _own_lobby(context: RoomContext) -> Table:
    table = _lobby(context)
    if not table.player(context.request.sender.id):
        raise Refused(NoticeKind.JOIN_FIRST)
    return table
