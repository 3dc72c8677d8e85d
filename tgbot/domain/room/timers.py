"""What happens at a table when nobody does anything."""

from collections.abc import Callable, Iterator

from tgbot.domain.effects import Step
from tgbot.domain.room import turns
from tgbot.domain.room.endings import end
from tgbot.domain.state import Ending, Room, Table

HOUR = 3600
LIVE_LOBBY_IDLE = 1 * HOUR
SLOW_LOBBY_IDLE = 72 * HOUR
GAME_IDLE = 30 * 24 * HOUR
SHORTEST_REMINDED = 60


def give_back_downtime(step: Step, room: Room) -> None:
    for table in room.open_tables:
        if clock := table.clock:
            quiet = table.quiet_hours(table.players[clock.seat])
            clock.give_back(step.moment.downtime, quiet)


def fire(step: Step, room: Room) -> None:
    """Set off each table's most pressing timer, if its time has come."""
    for table in room.open_tables:
        for at, happen in _timers(step, room, table):
            if at <= step.moment.polled_until:
                happen()
                break


def next_time(step: Step, room: Room) -> float | None:
    times = (at for table in room.open_tables for at, _ in _timers(step, room, table))
    return min((at for at in (*times, room.welcome_due) if at is not None), default=None)


def _timers(step: Step, room: Room, table: Table) -> Iterator[tuple[float, Callable[[], None]]]:
    clock = table.clock
    if table.carry_on_at is not None and not table.pauses:
        yield table.carry_on_at, lambda: turns.advance(step, room, table)
    elif clock and clock.since is not None:
        player = table.players[clock.seat]
        quiet = table.quiet_hours(player)

        def remind() -> None:
            clock.reminded = True
            player.send_anew()

        yield clock.ends_at(quiet), lambda: turns.time_out(step, room, table, clock)
        if not (clock.reminded or table.pace.live or clock.length < SHORTEST_REMINDED):
            yield clock.reminds_at(quiet), remind
    elif clock and room.policy.timed and not table.pauses:
        # Its prompt is on the way. Should that have been lost, this starts the clock all the same.
        yield clock.announced + 24 * HOUR, lambda: turns.start_clock(table, step.now)
    else:
        lobby_idle = LIVE_LOBBY_IDLE if table.pace.live else SLOW_LOBBY_IDLE
        closes = table.touched + (GAME_IDLE if table.game else lobby_idle)
        yield closes, lambda: end(step, room, table, Ending.IDLE)
