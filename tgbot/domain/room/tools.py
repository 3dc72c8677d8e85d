"""What a player can ask for that makes no move: looking at things, and helping the game along."""

from engine import strategy
from tgbot.domain.callback_data import QuestionId, Switch, decode_turn, hand_link
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.notices import HandAlert, HandHere, HintAlert, Notice, NoticeKind, Refused
from tgbot.domain.quota import EDIT
from tgbot.domain.room.moves import decision, during_play, require_play
from tgbot.domain.table import log, questions, seats
from tgbot.domain.table.state import Closed, History, Known, More, Question, Reach, Table
from tgbot.domain.views.builders import HISTORY_PAGE, at_the_table
from tgbot.domain.views.types import Nudge

MORE_OPEN_SECONDS = 30


def show_table(context: RoomContext) -> None:
    room = context.room
    if not context.audience.has_board:
        seats.send_hand(context.player, context.request.topic)
        return
    if room.rights and not room.rights.pin:
        room.rights = None  # the right may have been granted while the bot was down
    context.audience.repost(context.step, context.table)


def hand(context: RoomContext) -> Notice | None:
    player, link = context.player, hand_link(context.room.address, context.table.number)
    was_blocked = player.reach is Reach.BLOCKED
    send_hand(context)
    return Notice(NoticeKind.UNREACHABLE, player.name, start=link) if was_blocked else None


def send_hand(context: RoomContext) -> Notice:
    table, player, request = context.table, context.player, context.request
    if table.game is None and context.audience.has_board:
        raise Refused(NoticeKind.NOT_DEALT)
    seats.welcome_back(context.step, table, player)
    seats.send_hand(player, request.topic if request.is_private else None)
    return Notice(NoticeKind.HAND_SENT)


@during_play
def play_here(context: RoomContext) -> HandHere:
    context.player.message.menu = Closed()
    return HandHere()


@during_play
def peek(context: RoomContext) -> HandAlert:
    table, player, game = context.table, context.player, context.table.play.game
    return HandAlert(game.hands[table.seat_of(player)], player.profile.colour, game.variant)


@during_play
def hint(context: RoomContext) -> HintAlert:
    action, reason = strategy.hint(decision(context), context.player.profile.colour)
    target = "" if action.target is None else context.table.players[action.target].name
    return HintAlert(action, target, reason)


@during_play
@carrying(decode_turn)
def history(context: RoomContext, last: int | None) -> None:
    table, player = context.table, context.player
    last = table.play.game.turn if last is None else last
    page = log.page(table.play, table.seat_of(player), last, HISTORY_PAGE)
    player.message.menu = History(tuple(page))


@during_play
def known(context: RoomContext) -> None:
    context.player.message.menu = Known()


@during_play
def more(context: RoomContext) -> None:
    context.player.message.menu = More()


@carrying(Switch)
def table_more(context: RoomContext, switch: Switch) -> None:
    if context.request.is_private:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    step, board = context.step, context.table.board
    # Opening pays for closing too, so that nobody can be left without Back.
    if switch is Switch.ON and not step.spend(context.room.quota, context.request, 2 * EDIT):
        raise Refused(NoticeKind.TOO_FAST)
    board.more_until = step.now + MORE_OPEN_SECONDS if switch is Switch.ON else 0


def picture(context: RoomContext) -> None:
    """In a message of its own, since no edit would turn it back into the hand."""
    step, room, table = context.step, context.room, context.table
    if context.audience.has_board:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if not table.game:
        raise Refused(NoticeKind.NOT_DEALT)
    if context.request.is_private:
        context.player.message.menu = Closed()
    elif context.request.chat_id != room.chat_id:
        raise Refused(NoticeKind.STALE)
    context.reply(at_the_table(context.ref, table))
    step.messages[-1].with_photo = room.pictures or context.request.is_private


@during_play
@carrying(QuestionId.decode)
def more_time(context: RoomContext, meant: QuestionId) -> Notice:
    table, question = context.table, _timed_question(context.table, meant)
    if question.extended:
        raise Refused(NoticeKind.ALREADY_EXTENDED)
    questions.extend(context.step, table)
    context.player.message.menu, table.board.more_until = Closed(), 0
    return Notice(NoticeKind.TIME_ADDED, table.players[question.seat].name)


@during_play
@carrying(QuestionId.decode)
def nudge(context: RoomContext, meant: QuestionId) -> Notice:
    step, table, question = context.step, context.table, _timed_question(context.table, meant)
    awaited = table.players[question.seat]
    if awaited is context.player:
        raise Refused(NoticeKind.YOUR_OWN_MOVE)
    if question.nudged:
        raise Refused(NoticeKind.ALREADY_NUDGED, awaited.name)
    if table.quiet_hours(awaited).covers(step.now):
        raise Refused(NoticeKind.IS_RESTING, awaited.name)
    question.nudged = True
    context.player.message.menu, table.board.more_until = Closed(), 0
    view = Nudge(context.ref, awaited.id, awaited.name, context.player.name)
    context.audience.ring(step, table, view, only=awaited)
    return Notice(NoticeKind.NUDGED, awaited.name)


def _timed_question(table: Table, meant: QuestionId) -> Question:
    require_play(table)
    if (question := table.question) and question.clock and (question.turn, question.seat) == meant:
        return question
    raise Refused(NoticeKind.STALE)
