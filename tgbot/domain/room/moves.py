"""A player's taps during a game."""

import engine
from engine import Verb, View
from engine.phases import Discarding
from engine.strategy import sharp
from tgbot.domain.callback_data import Callback, CallbackKind, aim_of, hand_link
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import pinning, seats, turns
from tgbot.domain.state import Pause, Player, Room, Table
from tgbot.domain.views.builders import pause_of

_PAUSED_BECAUSE = {
    Pause.ASKED: NoticeKind.IS_PAUSED,
    Pause.CUT_OFF: NoticeKind.IS_CUT_OFF,
    Pause.UNATTENDED: NoticeKind.IS_UNATTENDED,
}


def on_tap(step: Step, room: Room, table: Table, tap: Tap, callback: Callback) -> Notice | None:
    player = table.player(tap.sender.id)
    if player is None:
        raise Refused(NoticeKind.NOT_SEATED)
    if callback.prompt > table.prompt:
        return _refresh(step, room, table, player)
    if table.game is None and not (room.is_solo and callback.kind is CallbackKind.SEND_HAND):
        raise Refused(NoticeKind.NOT_DEALT)
    was_away = seats.welcome_back(step, room, table, player)
    if table.ending or (
        was_away and callback.kind in (CallbackKind.RETURN, CallbackKind.MOVE, CallbackKind.AIM)
    ):
        return Notice(NoticeKind.WELCOME_BACK)
    if tap.is_private:
        player.blocked = False
    match callback.kind:
        case CallbackKind.MOVE:
            return _move(step, room, table, player, tap, callback)
        case CallbackKind.AIM:
            _aim(table, player, tap, callback)
        case CallbackKind.BACK if tap.is_private:
            player.close_menus()
        case CallbackKind.BACK:
            _decision(table, player, callback)
            table.aiming = False
        case CallbackKind.PEEK:
            return Notice(NoticeKind.YOUR_HAND, cards=table.dealt.hands[table.seat_of(player)])
        case CallbackKind.SEND_HAND:
            seats.send_hand(step, room, table, player)
            return Notice(NoticeKind.HAND_SENT)
        case CallbackKind.HINT:
            advice = sharp(_decision(table, player, callback))
            target = "" if advice.target is None else table.players[advice.target].name
            return Notice(NoticeKind.HINT, target, action=advice)
        case CallbackKind.HISTORY:
            latest = table.dealt.turn
            player.history_to = (
                min(int(callback.value), latest) if callback.value.isdecimal() else latest
            )
        case CallbackKind.KNOWN:
            player.shows_known = True
        case CallbackKind.MORE_TIME:
            return _more_time(step, table, callback)
        case CallbackKind.RETURN:
            raise Refused(NoticeKind.ALREADY_SO)
        case _:
            raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if tap.is_private and table.waits_for(player):
        turns.await_delivery(step, table)
    return None


def _refresh(step: Step, room: Room, table: Table, player: Player) -> Notice:
    """The messages are ahead of the stored game, as after a restore or a failover."""
    if not room.quota.spend(player.id, MESSAGE, step.moment.writes_per_minute, step.now):
        raise Refused(NoticeKind.TOO_FAST)
    pinning.repost(step, room, table)
    for person in table.people:
        person.send_anew(asked_for=person is player)
    turns.await_delivery(step, table)
    return Notice(NoticeKind.REFRESHED)


def why_paused(table: Table) -> NoticeKind | None:
    pause = pause_of(table)
    return _PAUSED_BECAUSE[pause] if pause and not table.ending else None


def _require_play(table: Table) -> None:
    if reason := why_paused(table):
        raise Refused(reason)


def _decision(table: Table, player: Player, callback: Callback) -> View:
    """The player's view, if the button belongs to the decision that the game waits for."""
    _require_play(table)
    game, seat = table.dealt, table.seat_of(player)
    if game.phase.seat != seat:
        raise Refused(NoticeKind.NOT_YOUR_TURN, table.players[game.phase.seat].name)
    if callback.prompt != table.prompt:
        raise Refused(
            NoticeKind.DISCARD_FIRST if isinstance(game.phase, Discarding) else NoticeKind.STALE
        )
    return engine.view(game, seat)


def _aim(table: Table, player: Player, tap: Tap, callback: Callback) -> None:
    view = _decision(table, player, callback)
    # The group's message may list a steal's targets, but must never show that a card is held.
    offered = view.actions if tap.is_private else engine.view(table.dealt).actions
    if not any(
        action.target is not None and aim_of(action) == callback.value for action in offered
    ):
        raise Refused(NoticeKind.ILLEGAL)
    if tap.is_private:
        player.aiming = callback.value
    else:
        table.aiming = True


def _move(
    step: Step, room: Room, table: Table, player: Player, tap: Tap, callback: Callback
) -> Notice | None:
    view = _decision(table, player, callback)
    # The group's Hide names no card. HIDE is listed before WILD, so it is spent first.
    names_it = (
        a for a in view.actions if callback.value in (str(a), a.verb is Verb.HIDE and a.verb)
    )
    if (action := next(names_it, None)) is None:
        raise Refused(NoticeKind.ILLEGAL)
    if not room.is_solo:
        turns.start_clock(table, step.now)
    player.acted_in = view.turn
    player.close_menus()
    turns.move(table, action)
    turns.advance(step, room, table)
    game = table.dealt
    must_discard = isinstance(game.phase, Discarding) and table.waits_for(player)
    if must_discard and not tap.is_private:
        return Notice(NoticeKind.DISCARD_FIRST, start=hand_link(room.address, table.number))
    return None


def _more_time(step: Step, table: Table, callback: Callback) -> Notice:
    _require_play(table)
    clock = table.clock
    if clock is None or callback.value != f"{clock.turn}.{clock.seat}":
        raise Refused(NoticeKind.STALE)
    if clock.extended:
        raise Refused(NoticeKind.ALREADY_EXTENDED)
    player = table.players[clock.seat]
    clock.extended, clock.reminded = True, False
    clock.add(clock.length, step.now, turns.quiet_hours(table, player))
    return Notice(NoticeKind.TIME_ADDED, player.name)
