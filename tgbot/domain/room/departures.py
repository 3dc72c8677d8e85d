"""Seats that change hands after the deal."""

from tgbot.domain.callback_data import hand_link
from tgbot.domain.context import RoomContext
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.room import limits, records, seats
from tgbot.domain.state import Player
from tgbot.domain.views.types import LeaveQuestion

FOR_GOOD, HAND_ON, STAY = "out", "seat", "stay"  # the answers, as their buttons carry them


def ask_leave(context: RoomContext) -> Notice | None:
    table, player = context.table, context.player
    if table.game:
        context.reply(LeaveQuestion(context.ref, player.id, player.name, table.can_hand_on(player)))
        return None
    seats.unseat(context.step, context.room, table, player)
    return Notice(NoticeKind.HAS_LEFT, player.name) if context.room.policy.shared_table else None


def leave(context: RoomContext) -> None:
    step, room, table, player = context.step, context.room, context.table, context.player
    user, _, answer = context.value.partition(".")
    if user != str(player.id):
        raise Refused(NoticeKind.NOT_YOUR_QUESTION)
    if answer == FOR_GOOD or (answer == HAND_ON and table.people == [player]):
        context.rewrite(Notice(NoticeKind.HAS_LEFT, player.name))
        seats.unseat(step, room, table, player)
    elif answer == HAND_ON and table.can_hand_on(player):
        context.rewrite(Notice(NoticeKind.HANDED_ON, player.name))
        seats.hand_on(step, room, table, player)
    elif answer == STAY:
        context.rewrite(Notice(NoticeKind.KEPT))
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)


def take_seat(context: RoomContext) -> Notice:
    step, room, table, sender = context.step, context.room, context.table, context.request.sender
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    if seats.has_had_seat(room, table, sender.id):
        raise Refused(NoticeKind.HAD_A_SEAT)
    free = [seat for seat in table.game.seats if table.players[seat].is_computer]
    if context.value not in map(str, free):
        raise Refused(NoticeKind.SEAT_TAKEN)
    limits.require_free_seat(step, room, sender.id)
    player = Player(sender.id, records.relabel(step, room, sender), context.profile)
    player.blocked = not player.profile.reachable  # their hand follows once they tap Start
    seats.take_over(step, room, table, int(context.value), player)
    if player.blocked:
        return Notice(NoticeKind.START_ME, start=hand_link(room.address, table.number))
    return Notice(NoticeKind.SEAT_IS_YOURS)
