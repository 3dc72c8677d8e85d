from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.domain.parsing.hours import parse_hours, parse_time
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.zones import tzinfo_of

HOUR = 3600
NIGHT = QuietHours("Europe/Madrid", start=23 * 60, end=8 * 60)


def at(time: str, zone: str = "Europe/Madrid") -> float:
    return datetime.fromisoformat(time).replace(tzinfo=tzinfo_of(zone)).timestamp()


def test_without_quiet_hours_a_clock_always_runs() -> None:
    none = QuietHours("Europe/Madrid", start=60, end=60)
    assert not none.covers(at("2025-06-01 01:00"))
    assert none.after(10.5, 90) == 100.5
    assert none.awake_between(10.5, 100.5) == 90


def test_quiet_hours_include_their_start_but_not_their_end() -> None:
    start, end = at("2025-06-01 23:00"), at("2025-06-02 08:00")
    edges = start - 0.5, start, end - 0.5, end
    assert [NIGHT.covers(edge) for edge in edges] == [False, True, True, False]


def test_a_clock_stands_still_overnight() -> None:
    assert NIGHT.after(at("2025-06-01 22:00") + 0.25, 2 * HOUR) == at("2025-06-02 09:00") + 0.25


def test_a_clock_started_at_night_waits_for_the_morning() -> None:
    assert NIGHT.after(at("2025-06-02 03:00"), 20) == at("2025-06-02 08:00:20")


def test_no_time_passes_backwards() -> None:
    assert NIGHT.awake_between(at("2025-06-02 15:00"), at("2025-06-02 12:00")) == 0


def test_an_hour_that_is_skipped_is_never_quiet_and_a_repeated_one_is_quiet_twice() -> None:
    quiet = QuietHours("Europe/Madrid", start=120, end=150)
    assert quiet.awake_between(at("2025-03-30 00:00"), at("2025-03-30 06:00")) == 5 * HOUR
    assert quiet.awake_between(at("2025-10-26 00:00"), at("2025-10-26 06:00")) == 6 * HOUR


EVES_OF_CLOCK_CHANGES = [
    ("Europe/Madrid", "2025-03-29"),
    ("Europe/Madrid", "2025-10-25"),
    ("America/Santiago", "2025-04-05"),  # changes at midnight
    ("America/Santiago", "2025-09-06"),
    ("Australia/Lord_Howe", "2025-04-05"),  # by half an hour
    ("Pacific/Apia", "2011-12-29"),  # by a whole day
    ("UTC+05:30", "2025-01-01"),
]
times_of_day = st.integers(0, 1439) | st.integers(-60, 200).map(lambda minute: minute % 1440)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.sampled_from(EVES_OF_CLOCK_CHANGES), times_of_day, times_of_day, st.integers(0, 1700))
def test_the_clock_agrees_with_a_count_minute_by_minute(
    eve: tuple[str, str], start: int, end: int, delay: int
) -> None:
    zone, date = eve
    quiet = QuietHours(zone, start, end)
    begin = at(date, zone) + 60 * delay
    awake = 0
    for minute in range(1800):
        now = begin + 60 * minute
        wall = datetime.fromtimestamp(now, tzinfo_of(zone))
        time = 60 * wall.hour + wall.minute
        asleep = start <= time < end if start <= end else time >= start or time < end
        awake += 0 if asleep else 60
        if minute % 29 == 0:
            assert quiet.covers(now) == asleep
            assert quiet.awake_between(begin, now + 60) == awake
            assert asleep or quiet.after(begin, awake) == now + 60


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("23-8", 23, 8),
        (" 23:30  to 7 ", 23.5, 7),
        ("11pm-7am", 23, 7),
        ("From 11:30 P.M. until 7 a.m.", 23.5, 7),
        ("11-7am", 23, 7),
        ("11-7", 23, 7),
        ("de 12 a 8", 0, 8),
        ("9-17", 9, 17),
        ("08:00-00:00", 8, 0),
        ("1-7am", 1, 7),
        ("12am–12pm", 0, 12),
        ("midnight to 8", 0, 8),
        ("de 23 a 8", 23, 8),
        ("desde las 23h30 hasta las 8h", 23.5, 8),
        ("2300 0730", 23, 7.5),
        ("22-24", 22, 0),
        ("de 11 de la noche a 7 de la mañana", 23, 7),
        ("de 1 de la noche a 9 de la manana", 1, 9),
        ("12 at night till noon", 0, 12),
        ("at night 11 to in the morning 7", 23, 7),
        ("10p-7a", 22, 7),
        ("23a8", 23, 8),
        ("22~7", 22, 7),
        ("22..7", 22, 7),
        ("9-9", 21, 9),
        ("۲۳-۸", 23, 8),
    ],
)
def test_hours_are_read_as_people_type_them(text: str, start: float, end: float) -> None:
    assert parse_hours(text) == (60 * start, 60 * end, "")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "23",
        "238",
        "20-20",
        "UTC+5 10",
        "GMT-3 9",
        "23 cats 8",
        "25-8",
        "23:60-8",
        "13am-7",
        "1-2-3",
    ],
)
def test_what_is_no_span_of_hours_is_refused(text: str) -> None:
    assert parse_hours(text) is None


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("10pm-7am EST", "EST"),
        ("22-7 Madrid", "Madrid"),
        ("22h-7h, La Paz", "La Paz"),
        ("22-7 UTC-3", "UTC-3"),
        ("São Paulo 22-7", "São Paulo"),
    ],
)
def test_a_place_may_come_with_the_hours(text: str, place: str) -> None:
    assert parse_hours(text) == (22 * 60, 7 * 60, place)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("14:30", [14.5]), ("2.30", [2.5, 14.5]), ("02:30", [2.5]), ("2 pm", [14]), ("۱۴:۳۰", [14.5])],
)
def test_a_time_of_day_has_each_of_its_readings(text: str, hours: list[float]) -> None:
    assert parse_time(text) == [60 * hour for hour in hours]


@pytest.mark.parametrize("text", ["3", "25:00", "+2:00", "-3:00", "23-8", "UTC 5:30"])
def test_what_is_no_time_of_day_is_refused(text: str) -> None:
    assert parse_time(text) == []
