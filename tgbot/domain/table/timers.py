"""What happens at a table when nobody does anything."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine import Action, Did, Event, Verb
from engine.phases import Defending
from tgbot.domain.effects import Step
from tgbot.domain.pace import DAY, HOUR
from tgbot.domain.table import questions
from tgbot.domain.table.clock import Running
from tgbot.domain.table.events import DefenceMissed
from tgbot.domain.table.play import end, make
from tgbot.domain.table.state import Absence, Breather, Ending, Playing, Question, Table

LIVE_LOBBY_IDLE, SLOW_LOBBY_IDLE, GAME_IDLE = HOUR, 3 * DAY, 30 * DAY
SHORTEST_REMINDED = 60
TIMEOUTS_BEFORE_HOLIDAY = 3
MISSED_LONG_TURNS_BEFORE_HOLIDAY = 2
LONG_TURN_SECONDS = 12 * HOUR


class Timer(NamedTuple):
    at: float
    happen: Callable[[], None]
    is_deadline: bool = False  # a tap that was made in time must beat it


def timers(step: Step, table: Table) -> Iterator[Timer]:
    """The most pressing first."""
    is_live = table.setup.pace.live
    match table.stage:
        case Playing(waiting=Breather(until)):
            yield Timer(until, partial(_carry_on, table))
        case Playing(waiting=Question(clock=Running() as clock) as question):
            quiet = questions.quiet_hours(table)
            yield Timer(clock.ends_at(quiet), partial(_time_out, step, table, clock), True)
            if not (question.reminded or is_live or clock.length < SHORTEST_REMINDED):
                yield Timer(clock.reminds_at(quiet), partial(_remind, table, question))
        case Playing() if table.clock and not table.pauses:
            # Its question is on the way. Should that have been lost, the clock starts all the same.
            start = partial(questions.start_clock, step, table, step.now)
            yield Timer(table.clock.announced + DAY, start)
        case _:
            idle = GAME_IDLE if table.game else LIVE_LOBBY_IDLE if is_live else SLOW_LOBBY_IDLE
            yield Timer(table.touched + idle, partial(end, step, table, Ending.IDLE), True)


def _carry_on(table: Table) -> None:
    table.play.waiting = None


def _remind(table: Table, question: Question) -> None:
    question.reminded = True
    table.players[question.seat].message.send_anew()


def _time_out(step: Step, table: Table, clock: Running) -> None:
    play, game = table.play, table.play.game
    player, is_defence = table.players[game.phase.seat], isinstance(game.phase, Defending)
    step.timed_out, play.waiting = True, None
    make(step, table, Event(Did.RAN_OUT_OF_TIME, game.phase.seat))
    if is_defence:
        step.events.append(DefenceMissed(table, player, game.turn))
        make(step, table, Action(Verb.ALLOW))
    else:
        play.overdue_turn = game.turn
    timeouts = player.absence.timeouts + 1
    missed = player.absence.missed_turns + (not is_defence and clock.length >= LONG_TURN_SECONDS)
    is_away = timeouts >= TIMEOUTS_BEFORE_HOLIDAY or missed >= MISSED_LONG_TURNS_BEFORE_HOLIDAY
    player.absence = Absence(timeouts, missed, is_away)
