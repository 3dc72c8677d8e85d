"""A player's moves, and the checks that every tap in a game shares."""

from collections.abc import Callable

import engine
from engine import Action, Verb, View
from engine.phases import Discarding
from tgbot.domain.callback_data import CallbackKind, aim_of, decode_action
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import Notice, NoticeKind, Outcome, Refused
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import suggestions
from tgbot.domain.table import questions, seats
from tgbot.domain.table.events import Discarded
from tgbot.domain.table.play import end, make
from tgbot.domain.table.state import Closed, Ending, Pause, Player, Reach, Table, Targets

Handler = Callable[[RoomContext], Outcome]

_PAUSED_BECAUSE = {
    Pause.ASKED: NoticeKind.IS_PAUSED,
    Pause.CUT_OFF: NoticeKind.IS_CUT_OFF,
    Pause.UNATTENDED: NoticeKind.IS_UNATTENDED,
}
# After a holiday, a move is for a question that the autopilot has answered since.
_ONLY_END_A_HOLIDAY = (CallbackKind.RETURN, CallbackKind.MOVE, CallbackKind.AIM)


def why_paused(table: Table) -> NoticeKind | None:
    return _PAUSED_BECAUSE[table.pause] if table.pause else None


def require_undecided(table: Table) -> None:
    if table.winner:
        raise Refused(NoticeKind.DECIDED, table.winner.name)


def require_play(table: Table) -> None:
    require_undecided(table)
    if reason := why_paused(table):
        raise Refused(reason)


def decision(context: RoomContext) -> View:
    """The player's view, if the button belongs to the decision that the game waits for."""
    table = context.table
    require_play(table)
    game, seat = table.play.game, table.seat_of(context.player)
    if game.phase.seat != seat:
        raise Refused(NoticeKind.NOT_YOUR_TURN, table.players[game.phase.seat].name)
    if context.prompt != table.play.prompt:
        must_discard = isinstance(game.phase, Discarding)
        raise Refused(NoticeKind.DISCARD_FIRST if must_discard else NoticeKind.STALE)
    return engine.view(game, seat)


def during_play(handler: Handler) -> Handler:
    """What every tap in a game shares: it shows that the player is here, and can be reached."""

    def handle(context: RoomContext) -> Outcome:
        step, table, player, tap = context.step, context.table, context.player, context.request
        assert isinstance(tap, Tap)
        if context.prompt > _latest_prompt(table, player):
            return _refresh(context)
        if table.game is None:
            raise Refused(NoticeKind.NOT_DEALT)
        if seats.welcome_back(step, table, player) and tap.kind in _ONLY_END_A_HOLIDAY:
            return Notice(NoticeKind.WELCOME_BACK)
        if tap.is_private and not tap.ephemeral_id:
            player.reach = Reach.OPEN
        response = handler(context)
        if response is None and tap.is_private and table.waits_for(player):
            questions.await_menu(step, table)
        return response

    return handle


def _latest_prompt(table: Table, player: Player) -> int:
    """That they can have seen. Or a made-up button would find out whether a card was drawn."""
    if not table.game:
        return 0
    unseen = table.play.unseen_draw
    return unseen.prompt if unseen and not table.waits_for(player) else table.play.prompt


def _refresh(context: RoomContext) -> Notice:
    """The messages are ahead of the stored game, as after a restore or a failover."""
    step, table = context.step, context.table
    if not step.spend(context.room.quota, context.request, MESSAGE):
        raise Refused(NoticeKind.TOO_FAST)
    context.audience.repost(step, table)
    for person in table.people:
        person.message.send_anew(asked_for=person is context.player)
    questions.await_menu(step, table)
    return Notice(NoticeKind.REFRESHED)


@during_play
@carrying(decode_action)
def move(context: RoomContext, action: Action) -> None:
    step, table, player, view = context.step, context.table, context.player, decision(context)
    if action == Action(Verb.HIDE):  # the group's names no card. HIDE is listed before WILD
        action = next((each for each in view.actions if each.verb is Verb.HIDE), action)
    if action not in view.actions:
        raise Refused(NoticeKind.ILLEGAL)
    questions.start_clock(step, table, step.now)
    suggestions.count_if_dull(table, player, view)
    player.acted_in, player.message.menu = view.turn, Closed()
    if context.request.is_private:  # only their own message lists what they lost
        player.lost, player.played_for = [], 0
    make(step, table, action)
    if isinstance(view.phase, Discarding) and not context.is_ephemeral:
        step.events.append(Discarded(table, player))


@during_play
@carrying(decode_action)
def aim(context: RoomContext, attack: Action) -> None:
    view, table, in_private = decision(context), context.table, context.request.is_private
    # The group's message may list a steal's targets, but must never show that a card is held.
    offered = view.actions if in_private else engine.view(table.play.game).actions
    if not any(action.target is not None and aim_of(action) == attack for action in offered):
        raise Refused(NoticeKind.ILLEGAL)
    if in_private:
        context.player.message.menu = Targets(attack)
    else:
        table.board.aiming_at = table.play.prompt


def shout(context: RoomContext) -> None:
    if context.table.winner is not context.player:
        require_undecided(context.table)
        raise Refused(NoticeKind.STALE)
    end(context.step, context.table, Ending.WON)


@during_play
def back(context: RoomContext) -> None:
    if context.request.is_private:
        context.player.message.menu = Closed()
    else:
        decision(context)
        context.table.board.aiming_at = None


@during_play
def come_back(context: RoomContext) -> None:
    raise Refused(NoticeKind.ALREADY_SO)
