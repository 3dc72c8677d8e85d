"""The one decision that a table waits for, and what starts and stops its clock."""

from msgspec.structs import replace

from engine.phases import Defending
from tgbot.domain.effects import Step
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.table.clock import UNNOTICED_SECONDS, Clock, Downtime, Running, Undelivered
from tgbot.domain.table.events import Asked
from tgbot.domain.table.move_list import FreshChance
from tgbot.domain.table.play import make
from tgbot.domain.table.state import Closed, Pause, Question, Table

LIVE_SHOUT_SECONDS, SHOUT_SECONDS = 15, 30 * 60  # which no night lengthens


def is_open(table: Table) -> bool:
    """Whether the player whom the game waits for has been asked in this turn."""
    game, question = table.play.game, table.question
    return question is not None and (question.seat, question.turn) == (game.phase.seat, game.turn)


def ask(step: Step, table: Table) -> None:
    play, game = table.play, table.play.game
    player = table.players[game.phase.seat]
    if (question := table.question) and is_open(table):
        if question.prompt != play.prompt:
            question.prompt, question.tip = play.prompt, None
            await_delivery(step, table)
            step.events.append(Asked(table, player, is_new=False))
        return
    play.waiting = question = Question(game.phase.seat, game.turn, play.prompt, player.acted_in, 0)
    player.message.menu = Closed()
    if table.setup.is_timed:  # or else nobody is waiting, and the message is only edited
        question.clock = _full_clock(step, table)
        ask_again(step, table)
    step.events.append(Asked(table, player, is_new=True))


def ask_to_shout(step: Step, table: Table) -> None:
    play, seat = table.play, table.play.game.phase.seat
    is_looking = (
        table.waits_for(winner := table.players[seat]) and winner.acted_in == play.game.turn
    )
    seconds = LIVE_SHOUT_SECONDS if table.setup.pace.live else SHOUT_SECONDS
    clock = Undelivered(seconds, seconds, 0, step.moment.downtime.total, int(step.now + seconds))
    play.waiting = Question(seat, play.game.turn, play.prompt, winner.acted_in, 0, clock)
    table.pauses.discard(Pause.UNATTENDED)
    if table.setup.is_timed and not is_looking:
        ask_again(step, table)


def ask_again(step: Step, table: Table) -> None:
    """In a new message, whose delivery restarts the clock."""
    if question := table.question:
        hold(table, step.moment.polled_until, step.moment.downtime)
        if clock := question.clock:
            clock = replace(clock, downtime=step.moment.downtime.total)
            question.clock = clock.announced_at(step.now, quiet_hours(table))
        message = table.players[question.seat].message
        message.send_anew()
        question.generation = message.generation


def start_afresh(step: Step, table: Table) -> None:
    """After a change of pace."""
    if question := table.question:
        question.clock = _full_clock(step, table)
        if not table.pauses:
            ask_again(step, table)


def renew_chance(step: Step, table: Table) -> None:
    """After a restore, since the players may have seen the cards and dice that were to come."""
    if not table.winner:
        make(step, table, FreshChance(int(step.secret(f"chance {table.number}")[:12], 16)))
    if question := table.question:
        question.prompt = table.play.prompt
        ask_again(step, table)


def extend(step: Step, table: Table) -> None:
    give_back(table, step.moment.downtime)
    if (question := table.question) and question.clock:
        question.extended, question.reminded = True, False
        question.clock = question.clock.extended(step.now, quiet_hours(table))


def start_clock(step: Step, table: Table, at: float) -> None:
    """The question has reached its player, or never will."""
    give_back(table, step.moment.downtime)
    if (question := table.question) and question.clock and not table.pauses:
        question.clock = question.clock.started(at, quiet_hours(table))


def await_delivery(step: Step, table: Table) -> None:
    """The question has changed, and the clock stands still until the player can see it."""
    give_back(table, step.moment.downtime)
    if (question := table.question) and (clock := question.clock):
        if isinstance(clock, Running):
            # Not at `now`: the backlog of an outage is played before the outage is given back.
            question.clock = clock.stopped(step.moment.polled_until, quiet_hours(table))
        step.asked.add((table.number, table.players[question.seat].id))


def await_menu(step: Step, table: Table) -> None:
    """The player has hidden their own question. That can be repeated, so it has a bound."""
    if (clock := table.clock) and (clock.rest or not isinstance(clock, Running)):
        await_delivery(step, table)


def hold(table: Table, at: float, downtime: Downtime) -> None:
    give_back(table, downtime)
    if (question := table.question) and question.clock:
        question.clock = question.clock.held(at, quiet_hours(table))


def give_back(table: Table, downtime: Downtime) -> None:
    if (question := table.question) and question.clock:
        question.clock = question.clock.given_back(downtime, quiet_hours(table))


def change_night(step: Step, table: Table, old: QuietHours) -> None:
    """It goes on from where it stopped, so that no change gains time, unless the bot was down."""
    if (question := table.question) and isinstance(clock := question.clock, Running):
        at = max(step.moment.polled_until, clock.since)
        held = clock.given_back(step.moment.downtime, old).held(at, old)
        at = step.now if step.now - at > UNNOTICED_SECONDS else at
        question.clock = held.started(at, quiet_hours(table))


def set_pause(step: Step, table: Table, reason: Pause, paused: bool) -> None:
    if paused != (reason in table.pauses):
        table.pauses ^= {reason}
        table.touched = step.now
        if table.pauses:
            hold(table, step.moment.polled_until, step.moment.downtime)
        else:
            ask_again(step, table)  # they may have put the phone down


def quiet_hours(table: Table) -> QuietHours:
    assert table.question
    return table.quiet_hours(table.players[table.question.seat])


def _full_clock(step: Step, table: Table) -> Clock:
    pace = table.setup.pace
    length = pace.hide if isinstance(table.play.game.phase, Defending) else pace.turn
    return Undelivered.of(length, pace.live, step.moment.downtime)
