"""Seats that change hands after the deal."""

from tgbot.domain.callback_data import Going, Way, hand_link
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.room import limits, records, seating
from tgbot.domain.room.moves import require_undecided
from tgbot.domain.table import seats
from tgbot.domain.table.state import Exit, Player, Reach
from tgbot.domain.views.types import LeaveQuestion


def ask_leave(context: RoomContext) -> Notice | None:
    table, player = context.table, context.player
    if table.game:
        is_loss = table.winner is not player and table.counts_for(player)
        can_hand_on = table.can_hand_on(player)
        context.reply(
            LeaveQuestion(context.ref, player.id, player.name, can_hand_on, is_loss=is_loss)
        )
        return None
    seating.unseat(context.step, context.room, table, player)
    return Notice(NoticeKind.HAS_LEFT, player.name) if context.audience.has_board else None


@carrying(Going.decode)
def leave(context: RoomContext, going: Going) -> None:
    step, room, table, player = context.step, context.room, context.table, context.player
    if going.user != player.id:
        raise Refused(NoticeKind.NOT_YOUR_QUESTION)
    if going.way is Way.STAY:
        context.rewrite(Notice(NoticeKind.KEPT))
    elif going.way is Way.HAND_ON and table.can_hand_on(player):
        context.rewrite(Notice(NoticeKind.HANDED_ON, player.name))
        seats.hand_on(step, table, player, Exit.LEFT)
    else:
        context.rewrite(Notice(NoticeKind.HAS_LEFT, player.name))
        seating.unseat(step, room, table, player)


@carrying(int)
def take_seat(context: RoomContext, seat: int) -> Notice:
    step, room, table, sender = context.step, context.room, context.table, context.request.sender
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    require_undecided(table)
    if seating.has_had_seat(room, table, sender.id):
        raise Refused(NoticeKind.HAD_A_SEAT)
    if seat not in table.game.seats or not table.players[seat].is_computer:
        raise Refused(NoticeKind.SEAT_TAKEN)
    limits.require_free_seat(step, room, sender.id)
    player = Player(sender.id, records.relabel(step, room, sender), context.profile)
    seats.take_over(step, table, seat, player)
    room.waiting.pop(player.id, None)
    if not player.profile.reachable:
        player.reach = Reach.BLOCKED  # their hand follows once they tap Start
        return Notice(NoticeKind.START_ME, start=hand_link(room.address, table.number))
    return Notice(NoticeKind.SEAT_IS_YOURS)
