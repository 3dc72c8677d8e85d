"""What the host and the admins do: end, kick, pause, resume and slow down.

An anonymous admin's taps cannot be told from anyone's, so each question also has a typed answer.
"""

from tgbot.domain.context import RoomContext
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.names import distinct
from tgbot.domain.room import departures, seats, turns
from tgbot.domain.room.endings import end
from tgbot.domain.room.moves import why_paused
from tgbot.domain.state import Ending, Pause, Player, Table
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.types import EndQuestion, KickQuestion, LeaveQuestion, SlowDownQuestion
from tgbot.languages import is_word

CONFIRMED = "yes"  # the value of the Go slow button that is under its question


def ask_end(context: RoomContext) -> None:
    if is_word(context.value.strip(".!"), "yes"):
        end(context.step, context.room, context.table, Ending.CANCELLED)
    else:
        context.reply(EndQuestion(game_ref(context.room, context.table), context.is_anonymous))


def end_game(context: RoomContext) -> None:
    end(context.step, context.room, context.table, Ending.CANCELLED, instead_of=context.request)


def ask_kick(context: RoomContext) -> None:
    table = context.table
    meant = [player for player in table.players if not player.left]
    if context.value and not context.value.startswith("@"):  # usernames are not kept
        hands_on = context.value.casefold().endswith(f" {departures.HAND_ON}")
        named = (context.value.rpartition(" ")[0] if hands_on else context.value).strip()
        meant = [player := _named(table, named)]
        if not context.is_anonymous:
            context.reply(_kick_question(context, player))
            return
        if named == str(table.seat_of(player) + 1):  # the typed answer to the question below
            _remove(context, player, hands_on)
            return
    listed = tuple((player.id, player.name, table.seat_of(player) + 1) for player in meant)
    context.reply(KickQuestion(context.ref, listed, context.is_anonymous, table.game is not None))


def choose_kick(context: RoomContext) -> None:
    context.rewrite(_kick_question(context, _listed(context.table, context.value)))


def _kick_question(context: RoomContext, player: Player) -> LeaveQuestion:
    can_hand_on = context.table.can_hand_on(player)
    return LeaveQuestion(context.ref, player.id, player.name, can_hand_on, by_host=True)


def kick(context: RoomContext) -> None:
    user, _, answer = context.value.partition(".")
    if answer not in ("", departures.FOR_GOOD, departures.HAND_ON):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    _remove(context, _listed(context.table, user), answer == departures.HAND_ON)


def slow_down(context: RoomContext) -> None:
    step, table = context.step, context.table
    if not (table.game and table.pace.live):
        raise Refused(NoticeKind.STALE)
    if not context.value:
        context.reply(SlowDownQuestion(context.ref, SLOW))
        return
    if context.value != CONFIRMED:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if clock := table.clock:
        turns.stop_clock(step, table, clock)
        clock.left = clock.length = SLOW.hide if clock.defending else SLOW.turn
        clock.live = False
    table.pace = SLOW
    if clock and not table.pauses:
        turns.ask_again(step, table, clock)
    context.rewrite(Notice(NoticeKind.SLOWED_DOWN))
    turns.advance(step, context.room, table)


def _listed(table: Table, user: str) -> Player:
    if player := next((p for p in table.players if str(p.id) == user and not p.left), None):
        return player
    raise Refused(NoticeKind.STALE)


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


def _remove(context: RoomContext, player: Player, hands_on: bool) -> None:
    step, room, table = context.step, context.room, context.table
    hands_on = hands_on and table.can_hand_on(player)
    player.removed = player.id != context.request.sender.id  # or it would be a free way to leave
    kind = NoticeKind.KICKED_FROM_SEAT if hands_on else NoticeKind.WAS_KICKED
    context.rewrite(Notice(kind, player.name))
    (seats.hand_on if hands_on else seats.unseat)(step, room, table, player)
