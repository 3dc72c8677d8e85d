"""The buttons of a lobby."""

from hmac import compare_digest

from msgspec.structs import replace

from engine import MIN_PLAYERS, Variant
from tgbot.domain.callback_data import Consent, Switch
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.pace import PACES, Pace
from tgbot.domain.room import calls, limits, seating
from tgbot.domain.table import lobby, seats
from tgbot.domain.table.state import Closed, Level, Reach, Table


def join(context: RoomContext) -> Notice:
    table, user = context.found, context.request.sender.id
    if context.request.chat_id != context.room.chat_id:  # from an invitation
        is_invited = table and (table.player(user) or admits(table, context.value))
        context.audience.admit(context.step, user, bool(is_invited))
    return sit(context, _lobby(context))


def admits(table: Table, token: str) -> bool:
    return bool(table.token) and compare_digest(table.token.encode(), token.encode())


def sit(context: RoomContext, table: Table) -> Notice:
    step, room, request = context.step, context.room, context.request
    player = table.player(request.sender.id)
    if player and player.reach is not Reach.AWAITED:
        raise Refused(NoticeKind.ALREADY_SEATED)
    profile = replace(context.profile, reachable=True) if request.is_private else context.profile
    player = player or seating.seat(step, room, table, request.sender, profile, request.topic)
    if player.reach is Reach.AWAITED:
        return Notice(NoticeKind.START_ME, start="join")
    return Notice(NoticeKind.JOINED)


def leave(context: RoomContext) -> Notice:
    seating.unseat(context.step, context.room, _lobby(context), context.player)
    return Notice(NoticeKind.YOU_LEFT)


@carrying(PACES.__getitem__)
def set_pace(context: RoomContext, pace: Pace) -> None:
    old = _lobby(context).setup.pace
    _change(context, pace=old.switched(chosen(pace, old.usual)))


@carrying(Variant)
def set_variant(context: RoomContext, variant: Variant) -> None:
    _change(context, variant=chosen(variant, _lobby(context).setup.variant))


@carrying(Level)
def set_level(context: RoomContext, level: Level) -> None:
    _change(context, level=chosen(level, _own_lobby(context).setup.level))


def _change(context: RoomContext, **setup: object) -> None:
    table = context.table
    table.setup, table.touched = replace(table.setup, **setup), context.step.now


@carrying(Switch)
def play_by_hand(context: RoomContext, switch: Switch) -> Notice:
    player = context.player
    if not context.table.setup.pace.brisk:
        raise Refused(NoticeKind.STALE)
    player.by_hand, player.message.menu = chosen(switch is Switch.ON, player.by_hand), Closed()
    return Notice(NoticeKind.BY_HAND if player.by_hand else NoticeKind.BY_ORDERS)


def add_computer(context: RoomContext) -> None:
    table = _own_lobby(context)
    if table.is_full:
        raise Refused(NoticeKind.TABLE_FULL)
    seats.add_computers(table, 1)
    table.touched = context.step.now


def remove_computer(context: RoomContext) -> None:
    table = _own_lobby(context)
    if not (computers := [player for player in table.players if player.is_computer]):
        raise Refused(NoticeKind.STALE)
    table.players.remove(computers[-1])
    table.touched = context.step.now


@carrying(Consent)
def deal(context: RoomContext, consent: Consent) -> Notice | None:
    step, room, table = context.step, context.room, _own_lobby(context)
    awaited = [player for player in table.players if player.reach is Reach.AWAITED]
    if context.player in awaited:
        return Notice(NoticeKind.START_ME, start="join")
    enough = len(table.players) - len(awaited) >= MIN_PLAYERS
    if awaited and not (enough and consent is Consent.NOW):
        raise Refused(NoticeKind.STILL_AWAITED, ", ".join(player.name for player in awaited[:3]))
    if not enough:
        raise Refused(NoticeKind.TOO_FEW)
    ready = [person.id for person in table.people if person not in awaited]
    ready.sort(key=lambda user: user != table.host)
    # Both again, since a host's role can be inherited, and seats taken in many rooms at once.
    limits.require_free_seat(step, room, context.player.id, besides=table)
    able = (user for user in ready if limits.may_host(step, room, user, besides=table))
    if (host := next(able, None)) is None:
        raise Refused(NoticeKind.TOO_MANY_HOSTED)
    table.host = host
    if awaited:
        table.players = [player for player in table.players if player not in awaited]
        room.waiting |= {player.id: table.place.topic for player in awaited}
        calls.dealt_without(step, room, table, awaited)
    lobby.deal(step, table)
    return None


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
