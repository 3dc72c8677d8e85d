"""A player's moves, and the checks that every tap in a game shares."""

from collections.abc import Callable
from functools import wraps

import engine
from engine import Verb, View
from engine.phases import Discarding
from tgbot.domain.callback_data import aim_of
from tgbot.domain.context import RoomContext
from tgbot.domain.effects import Step
from tgbot.domain.notices import (
    HandHere,
    Notice,
    NoticeKind,
    Outcome,
    Refused,
)
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import pinning, seats, suggestions, turns
from tgbot.domain.state import Pause, Player, Room, Table
from tgbot.domain.views.builders import pause_of

Handler = Callable[[RoomContext], Outcome]

_PAUSED_BECAUSE = {
    Pause.ASKED: NoticeKind.IS_PAUSED,
    Pause.CUT_OFF: NoticeKind.IS_CUT_OFF,
    Pause.UNATTENDED: NoticeKind.IS_UNATTENDED,
}


def _refresh(step: Step, room: Room, table: Table, player: Player) -> Notice:
    """The messages are ahead of the stored game, as after a restore or a failover."""
    if not room.quota.spend(player.id, MESSAGE, step.moment.writes_per_minute, step.now):
        raise Refused(NoticeKind.TOO_FAST)
    pinning.repost(step, room, table)
    for person in table.people:
        person.send_anew(asked_for=person is player)
    turns.await_menu(step, table)
    return Notice(NoticeKind.REFRESHED)


def _latest_prompt(table: Table, player: Player) -> int:
    """That they can have seen. Or a made-up button would find out whether a card was drawn."""
    is_hidden = table.unseen_draw is not None and not table.waits_for(player)
    return table.public_prompt or table.prompt - 1 if is_hidden else table.prompt


def why_paused(table: Table) -> NoticeKind | None:
    pause = pause_of(table)
    return _PAUSED_BECAUSE[pause] if pause and not table.ending else None


def require_play(table: Table) -> None:
    if reason := why_paused(table):
        raise Refused(reason)


def decision(context: RoomContext) -> View:
    """The player's view, if the button belongs to the decision that the game waits for."""
    table = context.table
    require_play(table)
    game, seat = table.dealt, table.seat_of(context.player)
    if game.phase.seat != seat:
        raise Refused(NoticeKind.NOT_YOUR_TURN, table.players[game.phase.seat].name)
    if context.prompt != table.prompt:
        must_discard = isinstance(game.phase, Discarding)
        raise Refused(NoticeKind.DISCARD_FIRST if must_discard else NoticeKind.STALE)
    return engine.view(game, seat)


def during_play(handler: Handler) -> Handler:
    """What every tap in a game shares: it shows that the player is here, and can be reached."""

    @wraps(handler)
    def handle(context: RoomContext) -> Outcome:
        step, room, table, player = context.step, context.room, context.table, context.player
        if context.prompt > _latest_prompt(table, player):
            return _refresh(step, room, table, player)
        if table.game is None:
            raise Refused(NoticeKind.NOT_DEALT)
        was_away = seats.welcome_back(step, room, table, player)
        # A move was for a question that the autopilot has answered since.
        if table.ending or (was_away and handle in (come_back, move, aim)):
            return Notice(NoticeKind.WELCOME_BACK)
        if context.request.is_private and not context.is_ephemeral:
            player.blocked = False
        response = handler(context)
        if response is None and context.request.is_private and table.waits_for(player):
            turns.await_menu(step, table)
        return response

    return handle


@during_play
def move(context: RoomContext) -> HandHere | None:
    step, room, table, player = context.step, context.room, context.table, context.player
    view = decision(context)
    # The group's Hide names no card. HIDE is listed before WILD, so it is spent first.
    meant = (a for a in view.actions if context.value in (str(a), a.verb is Verb.HIDE and a.verb))
    if (action := next(meant, None)) is None:
        raise Refused(NoticeKind.ILLEGAL)
    if room.policy.timed:
        turns.start_clock(table, step.now)
    suggestions.count_if_dull(table, player, view)
    player.acted_in = view.turn
    if context.request.is_private:  # only their own message lists what they lost
        player.lost = []
    player.close_menus()
    turns.move(step, room, table, action)
    turns.advance(step, room, table)
    if isinstance(view.phase, Discarding) and not context.is_ephemeral:
        suggestions.after_discard(step, room, table, player)
    must_discard = isinstance(table.dealt.phase, Discarding) and table.waits_for(player)
    return HandHere() if must_discard and not context.request.is_private else None


@during_play
def aim(context: RoomContext) -> None:
    view, table, in_private = decision(context), context.table, context.request.is_private
    # The group's message may list a steal's targets, but must never show that a card is held.
    offered = view.actions if in_private else engine.view(table.dealt).actions
    if not any(action.target is not None and aim_of(action) == context.value for action in offered):
        raise Refused(NoticeKind.ILLEGAL)
    if in_private:
        context.player.aiming = context.value
    else:
        table.aiming = True


@during_play
def back(context: RoomContext) -> None:
    if context.request.is_private:
        context.player.close_menus()
    else:
        decision(context)
        context.table.aiming = False


@during_play
def come_back(context: RoomContext) -> None:
    raise Refused(NoticeKind.ALREADY_SO)
