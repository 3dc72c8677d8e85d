from datetime import datetime, timedelta

import pytest

from tgbot.domain.parsing.places import COMMON_ZONES, find_zones, tzinfo_of, zone_label


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("madrid", "Europe/Madrid"),
        (" Nueva  York ", "America/New_York"),
        ("ciudad de mexico", "America/Mexico_City"),
        ("Bogotá", "America/Bogota"),
        ("Londres", "Europe/London"),
        ("Calcuta", "Asia/Kolkata"),
        ("Kiev", "Europe/Kyiv"),
        ("Barcelona", "Europe/Madrid"),
        ("san francisco", "America/Los_Angeles"),
        ("Mumbai", "Asia/Kolkata"),
        ("Alemania", "Europe/Berlin"),
        ("Argentina", "America/Argentina/Buenos_Aires"),
        ("Valencia, Venezuela", "America/Caracas"),
        ("Trujillo, Perú", "America/Lima"),
        ("europe/london", "Europe/London"),
        ("US/Eastern", "America/New_York"),
        ("Etc/GMT+3", "UTC-03:00"),
        ("+2", "UTC+02:00"),
        ("UTC-3", "UTC-03:00"),
        ("gmt + 5:30", "UTC+05:30"),
        ("+0545", "UTC+05:45"),
        ("-3,5", "UTC-03:30"),
        ("−4", "UTC-04:00"),
        ("gmt", "UTC"),
        ("+0", "UTC"),
    ],
)
def test_a_clear_place_or_offset_is_one_zone(text: str, zone: str) -> None:
    assert find_zones(text) == [zone]


def test_a_country_offers_each_of_its_clocks_once_with_the_main_one_first() -> None:
    assert find_zones("España") == ["Europe/Madrid", "Atlantic/Canary"]
    assert find_zones("Mexico")[0] == "America/Mexico_City"
    assert {"America/New_York", "America/Denver", "Pacific/Honolulu"} < set(find_zones("EE. UU."))
    assert len(find_zones("Russia")) == 8


def test_cities_that_share_a_name_are_all_offered() -> None:
    assert find_zones("Córdoba") == ["Europe/Madrid", "America/Argentina/Cordoba"]


@pytest.mark.parametrize(("text", "zone"), [("Madird", "Europe/Madrid"), ("toky", "Asia/Tokyo")])
def test_a_near_miss_is_offered(text: str, zone: str) -> None:
    assert find_zones(text)[0] == zone


@pytest.mark.parametrize("text", ["", "?", "3", "+15", "UTC-13", "+2:75", "../zones", "xq" * 2048])
def test_nonsense_finds_nothing(text: str) -> None:
    assert find_zones(text) == []


@pytest.mark.parametrize(
    ("zone", "hours"), [("UTC", 0), ("UTC+05:30", 5.5), ("UTC-03:30", -3.5), ("Europe/Madrid", 2)]
)
def test_a_zone_knows_its_offset(zone: str, hours: float) -> None:
    assert tzinfo_of(zone).utcoffset(datetime(2025, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("zone", "language", "label"),
    [
        ("America/New_York", "en", "New York"),
        ("America/New_York", "es", "Nueva York"),
        ("America/New_York", "??", "New York"),
        ("America/Argentina/Buenos_Aires", "es", "Buenos Aires"),
        ("UTC+05:30", "en", "UTC+5:30"),
        ("UTC-10:00", "es", "UTC-10"),
        ("UTC", "es", "UTC"),
    ],
)
def test_a_label_is_the_city_or_the_offset(zone: str, language: str, label: str) -> None:
    assert zone_label(zone, language) == label


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_label_of_each_of_the_twelve_common_zones_finds_it_again(language: str) -> None:
    assert len(set(COMMON_ZONES)) == 12
    for zone in COMMON_ZONES:
        assert find_zones(zone_label(zone, language)) == [zone]
