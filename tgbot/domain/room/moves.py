"""A player's taps during a game."""

import engine
from engine import Verb, View
from engine.phases import Discarding
from engine.strategy import sharp
from tgbot.domain.callback_data import Button, Do, aim_of, hand_link
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import Refused, Remark, Say
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import pinning, seats, turns
from tgbot.domain.state import Pause, Player, Room, Table
from tgbot.domain.views.builders import pause_of

_PAUSED_BECAUSE = {
    Pause.ASKED: Say.IS_PAUSED,
    Pause.CUT_OFF: Say.IS_CUT_OFF,
    Pause.UNATTENDED: Say.IS_UNATTENDED,
}


def on_tap(step: Step, room: Room, table: Table, tap: Tap, button: Button) -> Remark | None:
    player = table.player(tap.sender.id)
    if player is None:
        raise Refused(Say.NOT_SEATED)
    if button.prompt > table.prompt:
        return _refresh(step, room, table, player)
    if table.game is None and not (room.is_solo and button.do is Do.SEND_HAND):
        raise Refused(Say.NOT_DEALT)
    was_away = seats.welcome_back(step, room, table, player)
    if table.ending or (was_away and button.do in (Do.RETURN, Do.MOVE, Do.AIM)):
        return Remark(Say.WELCOME_BACK)
    if tap.is_private:
        player.blocked = False
    match button.do:
        case Do.MOVE:
            return _move(step, room, table, player, tap, button)
        case Do.AIM:
            _aim(table, player, tap, button)
        case Do.BACK if tap.is_private:
            player.close_menus()
        case Do.BACK:
            _decision(table, player, button)
            table.aiming = False
        case Do.PEEK:
            return Remark(Say.YOUR_HAND, cards=table.dealt.hands[table.seat_of(player)])
        case Do.SEND_HAND:
            seats.send_hand(step, room, table, player)
            return Remark(Say.HAND_SENT)
        case Do.HINT:
            advice = sharp(_decision(table, player, button))
            target = "" if advice.target is None else table.players[advice.target].name
            return Remark(Say.HINT, target, action=advice)
        case Do.HISTORY:
            latest = table.dealt.turn
            player.history_to = (
                min(int(button.value), latest) if button.value.isdecimal() else latest
            )
        case Do.KNOWN:
            player.shows_known = True
        case Do.MORE_TIME:
            return _more_time(step, table, button)
        case Do.RETURN:
            raise Refused(Say.ALREADY_SO)
        case _:
            raise Refused(Say.UNKNOWN_BUTTON)
    if tap.is_private and table.waits_for(player):
        turns.await_delivery(step, table)
    return None


def _refresh(step: Step, room: Room, table: Table, player: Player) -> Remark:
    """The messages are ahead of the stored game, as after a restore or a failover."""
    if not room.allowance.spend(player.id, MESSAGE, step.moment.writes_per_minute, step.now):
        raise Refused(Say.TOO_FAST)
    pinning.repost(step, room, table)
    for person in table.people:
        person.send_anew(asked_for=person is player)
    turns.await_delivery(step, table)
    return Remark(Say.REFRESHED)


def why_paused(table: Table) -> Say | None:
    pause = pause_of(table)
    return _PAUSED_BECAUSE[pause] if pause and not table.ending else None


def _require_play(table: Table) -> None:
    if reason := why_paused(table):
        raise Refused(reason)


def _decision(table: Table, player: Player, button: Button) -> View:
    """The player's view, if the button belongs to the decision that the game waits for."""
    _require_play(table)
    game, seat = table.dealt, table.seat_of(player)
    if game.phase.seat != seat:
        raise Refused(Say.NOT_YOUR_TURN, table.players[game.phase.seat].name)
    if button.prompt != table.prompt:
        raise Refused(Say.DISCARD_FIRST if isinstance(game.phase, Discarding) else Say.STALE)
    return engine.view(game, seat)


def _aim(table: Table, player: Player, tap: Tap, button: Button) -> None:
    view = _decision(table, player, button)
    # The group's message may list a steal's targets, but must never show that a card is held.
    offered = view.actions if tap.is_private else engine.view(table.dealt).actions
    if not any(action.target is not None and aim_of(action) == button.value for action in offered):
        raise Refused(Say.ILLEGAL)
    if tap.is_private:
        player.aiming = button.value
    else:
        table.aiming = True


def _move(
    step: Step, room: Room, table: Table, player: Player, tap: Tap, button: Button
) -> Remark | None:
    view = _decision(table, player, button)
    # The group's Hide names no card. HIDE is listed before WILD, so it is spent first.
    names_it = (a for a in view.actions if button.value in (str(a), a.verb is Verb.HIDE and a.verb))
    if (action := next(names_it, None)) is None:
        raise Refused(Say.ILLEGAL)
    if not room.is_solo:
        turns.start_clock(table, step.now)
    player.acted_in = view.turn
    player.close_menus()
    turns.move(table, action)
    turns.advance(step, room, table)
    game = table.dealt
    must_discard = isinstance(game.phase, Discarding) and table.waits_for(player)
    if must_discard and not tap.is_private:
        return Remark(Say.DISCARD_FIRST, start=hand_link(room.address, table.number))
    return None


def _more_time(step: Step, table: Table, button: Button) -> Remark:
    _require_play(table)
    clock = table.clock
    if clock is None or button.value != f"{clock.turn}.{clock.seat}":
        raise Refused(Say.STALE)
    if clock.extended:
        raise Refused(Say.ALREADY_EXTENDED)
    player = table.players[clock.seat]
    clock.extended, clock.reminded = True, False
    clock.add(clock.length, step.now, turns.quiet_hours(table, player))
    return Remark(Say.TIME_ADDED, player.name)
