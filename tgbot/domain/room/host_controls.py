"""What the host and the admins do: end, kick, pause and resume.

An anonymous admin's taps cannot be told from anyone's, so each question also has a typed answer.
"""

from tgbot.domain.context import RoomContext
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.names import distinct
from tgbot.domain.room import seats, turns
from tgbot.domain.room.endings import end
from tgbot.domain.room.moves import why_paused
from tgbot.domain.state import Ending, Pause, Player, Table
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.types import EndQuestion, KickQuestion


def ask_end(context: RoomContext) -> None:
    if context.value.casefold().strip(".!") in ("yes", "si", "sí"):
        end(context.step, context.room, context.table, Ending.CANCELLED)
    else:
        context.reply(EndQuestion(game_ref(context.room, context.table), context.is_anonymous))


def end_game(context: RoomContext) -> None:
    end(context.step, context.room, context.table, Ending.CANCELLED, instead_of=context.request)


def ask_kick(context: RoomContext) -> None:
    table = context.table
    if context.value:
        _remove(context, _named(table, context.value))
        return
    listed = tuple((p.id, p.name, seat + 1) for seat, p in enumerate(table.players) if not p.left)
    context.reply(KickQuestion(game_ref(context.room, table), listed, context.is_anonymous))


def kick(context: RoomContext) -> None:
    meant = (p for p in context.table.players if str(p.id) == context.value and not p.left)
    if (player := next(meant, None)) is None:
        raise Refused(NoticeKind.STALE)
    _remove(context, player)


def keep(context: RoomContext) -> None:
    context.rewrite(Notice(NoticeKind.KEPT))


def pause(context: RoomContext) -> Notice:
    table = context.table
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    if Pause.ASKED in table.pauses:
        raise Refused(NoticeKind.IS_PAUSED)
    turns.set_pause(context.step, table, Pause.ASKED, True)
    return Notice(NoticeKind.PAUSED)


def resume(context: RoomContext) -> Notice:
    step, room, table = context.step, context.room, context.table
    player = table.player(context.request.sender.id)
    if Pause.ASKED in table.pauses:
        turns.set_pause(step, table, Pause.ASKED, False)
    elif not (player and player.away):
        raise Refused(why_paused(table) or NoticeKind.NOT_PAUSED)
    if not (player and seats.welcome_back(step, room, table, player)):
        turns.advance(step, room, table)
    return Notice(why_paused(table) or NoticeKind.RESUMED)


def _named(table: Table, text: str) -> Player:
    """By the number of their seat, or by their name."""
    for number, player in enumerate(table.players, start=1):
        is_meant = text == str(number) or distinct(text, [player.name]) != text
        if is_meant and not player.left:
            return player
    raise Refused(NoticeKind.UNKNOWN_PLAYER, text=text)


def _remove(context: RoomContext, player: Player) -> None:
    player.removed = True
    seats.unseat(context.step, context.room, context.table, player)
    context.rewrite(Notice(NoticeKind.WAS_KICKED, player.name))
