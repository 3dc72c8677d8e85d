"""What happens at a table when nobody does anything."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tgbot.domain.effects import Step
from tgbot.domain.room import turns
from tgbot.domain.room.endings import end
from tgbot.domain.state import Ending, Room, Table

HOUR = 3600
LIVE_LOBBY_IDLE = 1 * HOUR
SLOW_LOBBY_IDLE = 72 * HOUR
GAME_IDLE = 30 * 24 * HOUR
SHORTEST_REMINDED = 60


class _Timer(NamedTuple):
    at: float
    happen: Callable[[], None]
    is_deadline: bool = False  # a tap that was made in time must beat it


def give_back_downtime(step: Step, room: Room) -> None:
    for table in room.open_tables:
        if clock := table.clock:
            quiet = table.quiet_hours(table.players[clock.seat])
            clock.give_back(step.moment.downtime, quiet)


def fire(step: Step, room: Room) -> None:
    """Set off each table's most pressing timer, if its time has come."""
    for table in room.open_tables:
        due = (t for t in _timers(step, room, table) if t.at <= step.moment.polled_until)
        timer = next(due, None)
        if timer and (not timer.is_deadline or timer.at <= step.moment.confirmed_until):
            timer.happen()


def next_time(step: Step, room: Room) -> float | None:
    times = (timer.at for table in room.open_tables for timer in _timers(step, room, table))
    return min((at for at in (*times, room.welcome_due) if at is not None), default=None)


def _timers(step: Step, room: Room, table: Table) -> Iterator[_Timer]:
    clock = table.clock
    if table.carry_on_at is not None and not table.pauses:
        yield _Timer(table.carry_on_at, lambda: turns.advance(step, room, table))
    elif clock and clock.since is not None:
        player = table.players[clock.seat]
        quiet = table.quiet_hours(player)

        def remind() -> None:
            clock.reminded = True
            player.send_anew()

        def expire() -> None:
            turns.time_out(step, room, table, clock)

        yield _Timer(clock.ends_at(quiet), expire, is_deadline=True)
        if not (clock.reminded or table.pace.live or clock.length < SHORTEST_REMINDED):
            yield _Timer(clock.reminds_at(quiet), remind)
    elif clock and room.policy.timed and not table.pauses:
        # Its prompt is on the way. Should that have been lost, this starts the clock all the same.
        yield _Timer(clock.announced + 24 * HOUR, lambda: turns.start_clock(table, step.now))
    else:
        lobby_idle = LIVE_LOBBY_IDLE if table.pace.live else SLOW_LOBBY_IDLE
        closes = table.touched + (GAME_IDLE if table.game else lobby_idle)
        yield _Timer(closes, lambda: end(step, room, table, Ending.IDLE), is_deadline=True)
