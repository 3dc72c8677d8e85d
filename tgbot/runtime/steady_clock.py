"""The time by which the bot stores deadlines, leases and waiting writes."""

import logging
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

SPEED_WHILE_AHEAD = 0.9
WORTH_A_WARNING_SECONDS = 5


class SteadyClock:
    """Follows the wall clock, but never backwards: all that is stored would wait for its return.

    After a step back it carries on from where it was, a little slowly, until the two agree.
    """

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._now, self._read_at = wall(), time.monotonic()
        self.ahead = 0.0  # of the wall clock, at the last reading

    def __call__(self) -> float:
        read_at, wall = time.monotonic(), self._wall()
        self._now = max(wall, self._now + (read_at - self._read_at) * SPEED_WHILE_AHEAD)
        ahead = self._now - wall
        if ahead > self.ahead + WORTH_A_WARNING_SECONDS:
            log.warning(
                "This machine's clock is %.0f s behind a time that the games have reached. They "
                "go on from that time. Check that NTP keeps the clock of every machine.",
                ahead,
            )
        self._read_at, self.ahead = read_at, ahead
        return self._now

    def catch_up(self, reached: float) -> None:
        """Another process, or this one before a restart, has been at that time."""
        if reached > self():
            self._now = reached
