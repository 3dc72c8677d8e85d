"""The commands by which a player finds their game."""

from tgbot.domain.callback_data import hand_link
from tgbot.domain.context import RoomContext
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.room import pinning, seats


def show_table(context: RoomContext) -> None:
    room = context.room
    if not room.policy.shared_table:
        seats.send_hand(context.player, context.request.topic)
        return
    if room.rights and not room.rights.pin:
        room.rights = None  # the right may have been granted while the bot was down
    pinning.repost(context.step, room, context.table)


def hand(context: RoomContext) -> Notice | None:
    step, room, table, player = context.step, context.room, context.table, context.player
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    was_blocked = player.blocked
    seats.welcome_back(step, room, table, player)
    seats.send_hand(player)
    if was_blocked:
        link = hand_link(room.address, table.number)
        return Notice(NoticeKind.UNREACHABLE, player.name, start=link)
    return None
