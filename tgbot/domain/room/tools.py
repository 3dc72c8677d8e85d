"""A player's taps that make no move: looking at things, and helping the game along."""

from engine import strategy
from tgbot.domain import log
from tgbot.domain.clock import Clock
from tgbot.domain.context import RoomContext
from tgbot.domain.effects import MessageSpec
from tgbot.domain.notices import HandAlert, HandHere, HintAlert, Notice, NoticeKind, Refused
from tgbot.domain.room import seats
from tgbot.domain.room.moves import decision, during_play, require_play
from tgbot.domain.views.builders import HISTORY_PAGE
from tgbot.domain.views.messages import ring_the_table, topic_of
from tgbot.domain.views.types import Nudge


@during_play
def play_here(context: RoomContext) -> HandHere:
    context.player.close_menus()
    return HandHere()


@during_play
def peek(context: RoomContext) -> HandAlert:
    table, player = context.table, context.player
    return HandAlert(table.dealt.hands[table.seat_of(player)], player.profile.colour, table.variant)


def send_hand(context: RoomContext) -> Notice:
    table, player, request = context.table, context.player, context.request
    if table.game is None and context.room.policy.shared_table:
        raise Refused(NoticeKind.NOT_DEALT)
    seats.welcome_back(context.step, context.room, table, player)
    seats.send_hand(player, request.topic if request.is_private else None)
    return Notice(NoticeKind.HAND_SENT)


@during_play
def hint(context: RoomContext) -> HintAlert:
    action, reason = strategy.hint(decision(context), context.player.profile.colour)
    target = "" if action.target is None else context.table.players[action.target].name
    return HintAlert(action, target, reason)


@during_play
def history(context: RoomContext) -> None:
    table, player = context.table, context.player
    last = int(context.value) if context.value.isdecimal() else table.dealt.turn
    player.history = log.page(table, table.seat_of(player), last, HISTORY_PAGE)


@during_play
def known(context: RoomContext) -> None:
    context.player.shows_known = True


@during_play
def more(context: RoomContext) -> None:
    context.player.shows_more = True


@during_play
def more_time(context: RoomContext) -> Notice:
    table, clock = context.table, _clock(context)
    if clock.extended:
        raise Refused(NoticeKind.ALREADY_EXTENDED)
    player = table.players[clock.seat]
    clock.extended, clock.reminded = True, False
    clock.add(clock.length, context.step.now, table.quiet_hours(player))
    context.player.shows_more = False
    return Notice(NoticeKind.TIME_ADDED, player.name)


@during_play
def nudge(context: RoomContext) -> Notice:
    step, room, table, clock = context.step, context.room, context.table, _clock(context)
    awaited = table.players[clock.seat]
    if awaited is context.player:
        raise Refused(NoticeKind.YOUR_OWN_MOVE)
    if clock.nudged:
        raise Refused(NoticeKind.ALREADY_NUDGED, awaited.name)
    if table.quiet_hours(awaited).covers(step.now):
        raise Refused(NoticeKind.IS_RESTING, awaited.name)
    clock.nudged, context.player.shows_more = True, False
    view = Nudge(context.ref, awaited.id, awaited.name, context.player.name)
    if room.policy.shared_table:
        ring_the_table(step, room, table, view)
    else:
        language, topic = awaited.profile.language, topic_of(room, table, awaited)
        step.messages.append(MessageSpec(None, awaited.id, view, language, topic, silent=False))
    return Notice(NoticeKind.NUDGED, awaited.name)


def _clock(context: RoomContext) -> Clock:
    table = context.table
    require_play(table)
    if table.clock is None or context.value != table.clock.name or not context.room.policy.timed:
        raise Refused(NoticeKind.STALE)
    return table.clock
