"""Time zones as they are stored: an IANA name, or a fixed offset written like `UTC+05:30`."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

OFFSETS = range(-12 * 60, 14 * 60 + 1)  # minutes east of Greenwich
_FIXED = re.compile(r"UTC([+-])([0-9]{2}):([0-5][0-9])")
# Each month of a year that is late enough to follow the present rules, and the weeks in which
# countries differ over daylight saving.
_SEASONS = [datetime(2040, month, day, 12) for month in range(1, 13) for day in (1, 20)]


@lru_cache(maxsize=1024)
def tzinfo_of(zone: str) -> tzinfo:
    if zone == "UTC":
        return UTC
    minutes = _fixed_minutes(zone)
    return ZoneInfo(zone) if minutes is None else timezone(timedelta(minutes=minutes))


def is_zone(name: str) -> bool:
    return _fixed_minutes(name) in OFFSETS or name in iana_names()


def fixed_zone(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    return f"UTC{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "UTC"


def time_in(zone: str, at: float) -> int:
    """Minutes after midnight."""
    moment = datetime.fromtimestamp(at, tzinfo_of(zone))
    return 60 * moment.hour + moment.minute


@lru_cache(maxsize=1024)
def offsets_of(zone: str) -> tuple[int, ...]:
    """In minutes, all through the year. Zones that agree in these keep the same clock."""
    # Past the cache: the gazetteer asks about every zone once, and their histories take 1 MB.
    offsets = map(tzinfo_of.__wrapped__(zone).utcoffset, _SEASONS)
    return tuple((offset or timedelta()) // timedelta(minutes=1) for offset in offsets)


def one_per_clock(zones: Iterable[str]) -> list[str]:
    """Zones that always agree are no choice worth asking about."""
    first: dict[tuple[int, ...], str] = {}
    for zone in zones:
        first.setdefault(offsets_of(zone), zone)
    return list(first.values())


def _fixed_minutes(zone: str) -> int | None:
    found = _FIXED.fullmatch(zone)
    return int(f"{found[1]}1") * (60 * int(found[2]) + int(found[3])) if found else None


@cache
def iana_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())
