"""Which partitions a process reads at each tick, where a script can read only one.

Reading all 16 each time would make an idle bot expensive on a plan that is billed by the command.
So a read looks further ahead than a rotation through all of them takes, and a partition that shows
any work is watched until it shows none. Work at shorter notice comes only from a step or from the
operator. So all are read for a moment after this process has taken updates or seen work about to
fall due, and after the operator's commands.
"""

import itertools

from tgbot.store.keys import PARTITIONS

LOOK_AHEAD_SECONDS = 25  # an idle rotation takes 17 s
ACTIVE_SECONDS = 3  # for a step, and the steps that its envelopes cause
IMMINENT_SECONDS = 1  # another process may do such work before the next read


class Watchlist:
    def __init__(self) -> None:
        self._rotation = itertools.cycle(range(PARTITIONS))
        self._watched = set(range(PARTITIONS))
        self._active_at = self._ticked_at = 0.0

    def note_tick(self, now: float) -> None:
        if now - self._ticked_at > ACTIVE_SECONDS:  # a stall or a jump shortens the look-ahead
            self.note_activity(now)
        self._ticked_at = now

    def note_activity(self, at: float) -> None:
        self._active_at = max(self._active_at, at)

    def note_failed_read(self, partition: int) -> None:
        self._watched.add(partition)

    def note_read(self, partition: int, earliest_work: float | None, now: float) -> None:
        if earliest_work is None:
            self._watched.discard(partition)
            return
        self._watched.add(partition)
        if earliest_work <= now + IMMINENT_SECONDS:
            self.note_activity(now)

    def is_idle(self, now: float) -> bool:
        return not (self._watched or self._is_active(now))

    def next_reads(self, now: float) -> list[int]:
        if self._is_active(now):
            return list(range(PARTITIONS))
        return sorted({*self._watched, next(self._rotation)})

    def _is_active(self, now: float) -> bool:
        return now - self._active_at <= ACTIVE_SECONDS
