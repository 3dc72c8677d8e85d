"""The hours of the day in which a player's clocks stand still."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, timedelta
from math import floor

import msgspec
import regex

from tgbot.domain.parsing.places import tzinfo_of

_MINUTES_A_DAY = 24 * 60
_DAY = 60 * _MINUTES_A_DAY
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
        return 60 * ((self.end - self.start) % _MINUTES_A_DAY)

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


_LONGEST_SPAN = 200  # characters
_TIME = r"(\d{1,2}) (?:[:.h]?(\d\d))? \ ? (?: ([ap])\.?\ ?m\.? | h(?:rs?|s|oras)? )?"
_HOURS = regex.compile(
    rf"""
    (?: (?:from|between|de|desde|entre) \ )? (?:las?\ )? {_TIME}
    (?: \ ? (?:[\p{{Pd}}\u2212]|to|until|till|and|a|hasta|y) \ ? | \ ) (?:las?\ )? {_TIME} \.?
    """,
    regex.VERBOSE,
)


def parse_hours(text: str) -> tuple[int, int] | None:
    """`start` and `end` for a span such as `23-8` or `11pm to 7am`; None if it is no span."""
    if len(text) > _LONGEST_SPAN:
        return None
    # `regex` may know digits that `int` does not.
    text = regex.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0], "?")), text)
    text = regex.sub("midnight|medianoche", "12am", " ".join(text.lower().split()))
    found = _HOURS.fullmatch(regex.sub("noon|mediod[ií]a", "12pm", text))
    if not found:
        return None
    twelve_hour = bool(found[3] or found[6])
    overnight = 12 >= int(found[1]) > int(found[4]) and found[1][0] != "0"  # `11-7`, not `08-00`
    spans = [
        (start, end)
        for start in _readings(found[1], found[2], found[3], twelve_hour or overnight)
        for end in _readings(found[4], found[5], found[6], twelve_hour)
        if start != end
    ]
    # In `11-7am` the shorter night is the one meant.
    return min(spans, key=minutes_in, default=None)


def minutes_in(span: tuple[int, int]) -> int:
    return (span[1] - span[0]) % _MINUTES_A_DAY


def _readings(hours: str, minutes: str | None, half: str | None, twelve_hour: bool) -> list[int]:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > 24 or (half == "a" and hour > 12):
        return []
    if half:
        meant = [hour % 12 + (12 if half == "p" else 0)]
    else:
        meant = [hour, hour + 12] if twelve_hour and 1 <= hour <= 12 else [hour]
    return [each % 24 * 60 + minute for each in meant]
