"""Moving a game on: moves, automatic moves, prompts, pauses and timeouts."""

import engine
from engine import Action, Card, Did, Event, Game, Verb, View
from engine.cards import best_progress
from engine.phases import Choosing, Defending
from tgbot.domain import log, move_list
from tgbot.domain.clock import UNNOTICED_SECONDS, Clock
from tgbot.domain.effects import Step
from tgbot.domain.move_list import FreshChance, Move
from tgbot.domain.profile import Offer
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.room import highlights, pinning, suggestions, tips
from tgbot.domain.room.endings import end
from tgbot.domain.room.orders import automatic_move
from tgbot.domain.state import Ending, Pause, Player, Room, Table

TIMEOUTS_BEFORE_HOLIDAY = 3
MISSED_LONG_TURNS_BEFORE_HOLIDAY = 2
LONG_TURN_SECONDS = 12 * 3600
# After a round of automatic turns, so that people can read it and other games get the CPU.
BREATHER_SECONDS = 3.0
PROGRESS_SAMPLES = 64
USUAL_DELIVERY_SECONDS = 2.0
_ONLY_DRAW = (Action(Verb.DRAW),)


def move(step: Step, room: Room, table: Table, made: Move) -> None:
    before = table.dealt
    game, events = move_list.carry_out(before, made)
    if table.moves is not None:
        table.moves += move_list.encode(made)
        if len(table.moves) > move_list.LONGEST:
            table.moves, table.too_long = None, True
    if game is before:  # only a note
        log.record(table, events)
        return
    if made == Action(Verb.DRAW) and not game.is_over:
        table.unseen_draw = len(before.draw_pile) - len(game.draw_pile)
    elif game.turn != before.turn or game.is_over:
        table.unseen_draw = None
    take_in(step, table, game, events)
    if game.turn != before.turn and not game.is_over:
        highlights.consider(step, room, table, before.turn)


def take_in(step: Step, table: Table, game: Game, events: tuple[Event, ...]) -> None:
    """Put a changed game on the table."""
    if table.game is None or table.game.turn != game.turn:
        table.log_from = min(table.shown_turn, game.turn - 2)
        _sample_progress(table, game)
    table.game = game
    log.record(table, events)
    # By the time, so that no button from a future that a restore has undone fits a question.
    table.prompt = max(table.prompt + 1, int(step.now * 1000))
    if table.unseen_draw is None:
        table.public_prompt = table.prompt
    table.aiming, table.tip = False, None
    for player in table.players:
        player.aiming = ""
    for event in events:
        if event.did in (Did.TOOK, Did.BUSTED) and event.other is not None:
            victim = table.players[event.other]
            victim.lost += () if victim.is_computer else event.cards


def renew_chance(step: Step, room: Room, table: Table) -> None:
    """After a restore, since the players may have seen the cards and dice that were to come."""
    skip = int(step.secret(f"chance {table.number}")[:12], 16)
    move(step, room, table, FreshChance(skip))
    if clock := table.clock:
        clock.prompt = table.prompt
        ask_again(step, table, clock)


def _sample_progress(table: Table, game: Game) -> None:
    while (samples := max(len(p.progress) for p in table.players)) * table.stride <= game.turn:
        for seat in game.seats:
            table.players[seat].progress += str(best_progress(game.hands[seat], game.variant))
        if samples >= PROGRESS_SAMPLES:
            table.stride *= 2
            for player in table.players:
                player.progress = player.progress[::2]


def advance(step: Step, room: Room, table: Table) -> None:
    """Make every move that needs no tap, up to a person's decision, a pause or the end."""
    if table.game is None or table.ending:
        return
    unattended = all(table.on_holiday(person) for person in table.people)
    set_pause(step, table, Pause.UNATTENDED, unattended)
    breather_turn = table.game.turn + len(table.game.seats)
    table.carry_on_at = None
    while not (game := table.dealt).is_over and table.people:
        if table.pauses:
            if table.clock and not _is_for(table.clock, game):
                table.clock = None
            return
        # Before any look at the hand, or the wait would tell whether it holds a real choice.
        if game.turn >= breather_turn and isinstance(game.phase, Choosing):
            table.clock, table.carry_on_at = None, step.now + BREATHER_SECONDS
            return
        player, view = table.players[game.phase.seat], engine.view(game, game.phase.seat)
        is_asked = table.clock and _is_for(table.clock, game)
        action = automatic_move(table, player, view)
        if action is None and view.actions == _ONLY_DRAW and not is_asked:
            move(step, room, table, view.actions[0])  # there is nothing to ask yet
            continue
        if action is None:
            _ask(step, room, table)
            return
        # An attacker's clock, and their message, outlast an answer that took no time.
        if not isinstance(game.phase, Defending) or table.waits_for(player):
            table.clock = None
        if _is_by_order(table, player, view) and action.verb is not Verb.DONE:  # Done is not told
            move(step, room, table, Event(Did.BY_ORDER, game.phase.seat))
        move(step, room, table, action)
    won = any(event.did is Did.WON for event in table.log[-1:])
    end(step, room, table, Ending.WON if won else Ending.DESERTED)


def _is_by_order(table: Table, player: Player, view: View) -> bool:
    is_overdue = table.overdue_turn == view.turn and not isinstance(view.phase, Defending)
    return not (player.is_computer or is_overdue or view.actions == _ONLY_DRAW)


def _is_for(clock: Clock, game: Game) -> bool:
    return (clock.seat, clock.turn) == (game.phase.seat, game.turn)


def _ask(step: Step, room: Room, table: Table) -> None:
    game = table.dealt
    player = table.players[game.phase.seat]
    if room.policy.teaches and not table.tip:
        table.tip = tips.first_time(room, engine.view(game, game.phase.seat))
    if table.clock and _is_for(table.clock, game):
        if table.clock.prompt != table.prompt:
            table.clock.prompt = table.prompt
            await_delivery(step, table)
        return  # one clock and one notification cover all the taps of a turn
    defending = isinstance(game.phase, Defending)
    length = table.pace.hide if defending else table.pace.turn
    table.clock = Clock(
        seat=game.phase.seat,
        turn=game.turn,
        defending=defending,
        news_after=player.acted_in,
        length=length,
        left=length,
        downtime=step.moment.downtime.total,
        prompt=table.prompt,
        live=table.pace.live,
    )
    table.clock.announce(step.now, table.quiet_hours(player))
    if not room.policy.timed:
        player.close_menus()
        return  # nobody else is waiting: the clock never starts, and the message is edited
    suggestions.withdraw_if_seen(player)
    if defending and Card.HIDE in game.hands[game.phase.seat]:  # the order spends no WILD
        suggestions.offer(step, room, table, player, Offer.HIDE)
    player.send_anew()
    table.clock.generation = player.generation
    pinning.keep_in_sight(step, room, table)


def start_clock(table: Table, at: float) -> None:
    """The prompt has reached its player, or never will."""
    if clock := table.clock:
        if clock.changed_at:  # or tapping through the menus would hold the clock for ever
            at = max(clock.changed_at, at - USUAL_DELIVERY_SECONDS)
        clock.deliver(at)
        if not table.pauses:
            clock.start(at, table.quiet_hours(table.players[clock.seat]))


def await_delivery(step: Step, table: Table) -> None:
    """The question has changed, and the clock stands still until the player can see it."""
    if (clock := table.clock) and clock.since is not None:
        stop_clock(step, table, clock)
        clock.delivered, clock.changed_at = False, step.moment.polled_until
    if clock and not clock.delivered:
        step.asked.add((table.number, table.players[clock.seat].id))


def await_menu(step: Step, table: Table) -> None:
    """The player has hidden their own question. That can be repeated, so it has a bound."""
    if table.clock and (table.clock.rest_left or not table.clock.delivered):
        await_delivery(step, table)


def stop_clock(step: Step, table: Table, clock: Clock) -> None:
    # Not at `now`: the backlog of an outage is played before the outage is given back.
    clock.stop(step.moment.polled_until, table.quiet_hours(table.players[clock.seat]))


def change_quiet_hours(step: Step, clock: Clock, old: QuietHours, new: QuietHours) -> None:
    """It goes on from where it stopped, so that no change gains time, unless the bot was down."""
    if clock.since is not None:
        at = max(step.moment.polled_until, clock.since)
        clock.stop(at, old)
        clock.start(step.now if step.now - at > UNNOTICED_SECONDS else at, new)


def set_pause(step: Step, table: Table, reason: Pause, paused: bool) -> None:
    if paused == (reason in table.pauses):
        return
    table.pauses ^= {reason}
    table.touched = step.now
    if not (clock := table.clock):
        return
    if table.pauses:
        stop_clock(step, table, clock)
    else:
        ask_again(step, table, clock)  # they may have put the phone down


def ask_again(step: Step, table: Table, clock: Clock) -> None:
    """In a new message, whose delivery restarts the clock."""
    player = table.players[clock.seat]
    stop_clock(step, table, clock)
    clock.delivered, clock.changed_at, clock.downtime = False, 0, step.moment.downtime.total
    clock.announce(step.now, table.quiet_hours(player))
    player.send_anew()
    clock.generation = player.generation


def time_out(step: Step, room: Room, table: Table, clock: Clock) -> None:
    step.timed_out = True
    player = table.players[clock.seat]
    move(step, room, table, Event(Did.RAN_OUT_OF_TIME, clock.seat))
    table.clock = None
    if clock.defending:
        suggestions.offer(step, room, table, player, Offer.HIDE_AFTER_MISS)
        move(step, room, table, Action(Verb.ALLOW))
    else:
        table.overdue_turn = clock.turn
    advance(step, room, table)
    player.timeouts += 1
    player.missed_turns += not clock.defending and clock.length >= LONG_TURN_SECONDS
    is_gone = player.missed_turns >= MISSED_LONG_TURNS_BEFORE_HOLIDAY
    if is_gone or player.timeouts >= TIMEOUTS_BEFORE_HOLIDAY:
        player.away = True
        advance(step, room, table)
