"""What happens at a table when nobody does anything."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine import Did, Event
from engine.phases import Defending
from tgbot.domain.effects import Step
from tgbot.domain.pace import DAY, HOUR
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.table import questions
from tgbot.domain.table.clock import Running
from tgbot.domain.table.events import DefenceMissed, LobbyWaits
from tgbot.domain.table.orders import late_defence
from tgbot.domain.table.play import end, make
from tgbot.domain.table.state import (
    Absence,
    Breather,
    Call,
    Ending,
    Lobby,
    Playing,
    Question,
    Table,
    Won,
)

LIVE_LOBBY_IDLE, SLOW_LOBBY_IDLE, GAME_IDLE = HOUR, 3 * DAY, 30 * DAY
LIVE_CALL_AFTER, CALL_AFTER = 3 * 60, HOUR  # of a lobby in which nothing happens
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
    is_live, question, clock = table.setup.pace.live, table.question, table.clock
    match table.stage:
        case Playing(waiting=Breather(until)):
            yield Timer(until, partial(_carry_on, table))
        case Won() if isinstance(clock, Running):
            yield Timer(clock.ends_at(QuietHours()), partial(end, step, table, Ending.WON), True)
        case Playing() if question and isinstance(clock, Running):
            quiet = questions.quiet_hours(table)
            yield Timer(clock.ends_at(quiet), partial(_time_out, step, table, clock), True)
            is_reminded = clock.length >= SHORTEST_REMINDED and not _is_brisk_defence(table)
            if is_reminded and not (question.reminded or is_live):
                yield Timer(clock.reminds_at(quiet), partial(_remind, table, question))
        case _ if clock and not table.pauses:
            # Its question is on the way. Should that have been lost, the clock starts all the same.
            yield Timer(
                clock.announced + DAY, partial(questions.start_clock, step, table, step.now)
            )
        case Lobby(calls=calls, calls_after=after):
            idle, wait = (
                (LIVE_LOBBY_IDLE, LIVE_CALL_AFTER) if is_live else (SLOW_LOBBY_IDLE, CALL_AFTER)
            )
            yield Timer(table.touched + idle, partial(end, step, table, Ending.IDLE), True)
            if table.can_be_dealt and Call.WAITING not in calls:
                call = partial(step.events.append, LobbyWaits(table))
                yield Timer(max(after, table.touched + wait), call)
        case _:
            yield Timer(table.touched + GAME_IDLE, partial(end, step, table, Ending.IDLE), True)
    if table.board.more_until:
        yield Timer(table.board.more_until, partial(_close_more, table))


def _close_more(table: Table) -> None:
    table.board.more_until = 0


def _is_brisk_defence(table: Table) -> bool:
    """Its clock is too short to be held against anyone."""
    return table.setup.pace.brisk and isinstance(table.play.game.phase, Defending)


def _carry_on(table: Table) -> None:
    table.play.waiting = None


def _remind(table: Table, question: Question) -> None:
    question.reminded = True
    table.players[question.seat].message.send_anew()


def _time_out(step: Step, table: Table, clock: Running) -> None:
    play, game = table.play, table.play.game
    player, is_defence = table.players[game.phase.seat], isinstance(game.phase, Defending)
    step.timed_out, play.waiting, is_excused = True, None, _is_brisk_defence(table)
    make(step, table, Event(Did.RAN_OUT_OF_TIME, game.phase.seat))
    if is_defence:
        step.events.append(DefenceMissed(table, player, game.turn))
        if (answer := late_defence(table, player)).card:
            make(step, table, Event(Did.BY_ORDER, game.phase.seat))
        make(step, table, answer)
    else:
        play.overdue_turn = game.turn
    if is_excused:
        return
    timeouts = player.absence.timeouts + 1
    missed = player.absence.missed_turns + (not is_defence and clock.length >= LONG_TURN_SECONDS)
    is_away = timeouts >= TIMEOUTS_BEFORE_HOLIDAY or missed >= MISSED_LONG_TURNS_BEFORE_HOLIDAY
    player.absence = Absence(timeouts, missed, is_away)
