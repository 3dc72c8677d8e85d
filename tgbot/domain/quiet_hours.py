"""The hours of the day in which a player's clocks stand still."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, timedelta
from math import floor

import msgspec

from tgbot.domain.zones import tzinfo_of

MINUTES_A_DAY = 24 * 60
_DAY = 60 * MINUTES_A_DAY
LONGEST_QUIET_HOURS = 16  # with no limit, one turn could be made to last for years


class QuietHours(msgspec.Struct, frozen=True):
    """From `start` to `end` by the clock on the player's wall, in minutes after midnight.

    There are none when the two are equal. A time that daylight saving repeats is quiet twice.
    """

    zone: str = "UTC"
    start: int = 0
    end: int = 0

    def covers(self, at: float) -> bool:
        return self._length > 0 and self._since_start(floor(at)) < self._length

    def after(self, start_at: float, seconds: float) -> float:
        """When a clock that starts at `start_at` has run for `seconds` outside quiet hours."""
        if not self._length or seconds <= 0:
            return start_at + seconds
        stretches = self._stretches(start_at)
        while True:
            begin, end, quiet = next(stretches)
            if not quiet:
                if seconds <= end - begin:
                    return begin + seconds
                seconds -= end - begin

    def awake_between(self, a: float, b: float) -> float:
        """The seconds from `a` to `b` that are not quiet; none if `b` comes first."""
        if not self._length:
            return max(0.0, b - a)
        awake = 0.0
        for begin, end, quiet in self._stretches(a):
            if begin >= b:
                break
            if not quiet:
                awake += min(end, b) - begin
        return awake

    @property
    def _length(self) -> int:
        return 60 * ((self.end - self.start) % MINUTES_A_DAY)

    def _offset(self, at: int) -> int:
        offset = datetime.fromtimestamp(at, tzinfo_of(self.zone)).utcoffset()
        return int((offset or timedelta()).total_seconds())

    def _since_start(self, at: int) -> int:
        return (at + self._offset(at) - 60 * self.start) % _DAY

    def _stretches(self, begin: float) -> Iterator[tuple[float, float, bool]]:
        """All time from `begin`, as (begin, end, is quiet)."""
        while True:
            second = floor(begin)
            since_start = self._since_start(second)
            quiet = since_start < self._length
            end = second + (self._length if quiet else _DAY) - since_start
            end = self._until_clocks_change(second, end)
            yield begin, float(end), quiet
            begin = float(end)

    def _until_clocks_change(self, begin: int, end: int) -> int:
        offset = self._offset(begin)
        if self._offset(end) == offset:
            return end
        # zoneinfo does not list its transitions, so search for this one.
        return begin + bisect_left(range(begin, end), True, key=lambda t: self._offset(t) != offset)


def minutes_in(span: tuple[int, int]) -> int:
    return (span[1] - span[0]) % MINUTES_A_DAY
