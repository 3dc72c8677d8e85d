"""Typed text answers the question that was asked, and nothing is saved by a guess."""

import pytest

from tests.support.keyboards import buttons
from tests.support.world import ANA, HOUR, World
from tgbot.domain.addresses import person_address
from tgbot.domain.notices import NoticeKind
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.views.types import Page
from tgbot.domain.zones import offsets_of

NIGHT = QuietHours("Asia/Tokyo", 60, 9 * 60)


@pytest.fixture
def world():
    world = World()
    world.say(ANA, ANA, "/quiet 1-9 Tokyo")
    world.say(ANA, ANA, "/help")
    return world


def profile(world):
    return world.state(person_address(ANA)).profile


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("16 h 20", "Asia/Jakarta"),
        ("16 Uhr 10", "Asia/Jakarta"),
        ("сейчас 18-20", "Asia/Tokyo"),
        ("son las 10 y 20", "Europe/Berlin"),
        ("14 10", "Asia/Karachi"),
        ("son las 10 y media", "Europe/Berlin"),
    ],
)
def test_the_time_on_the_zone_page_offers_its_zones(world, text, zone):
    world.wait(HOUR / 3)
    world.say(ANA, ANA, "/zone")
    world.say(ANA, ANA, text)
    assert profile(world).quiet == NIGHT
    assert offsets_of(zone) in map(offsets_of, world.view(ANA).zones)


@pytest.mark.parametrize("page", ["/help", "/settings", "/zone", "/hide"])
@pytest.mark.parametrize("text", ["3-1", "10.5", "1 2", "23-8", "23-8 Madrid"])
def test_no_other_page_takes_a_night(world, page, text):
    world.say(ANA, ANA, page)
    world.say(ANA, ANA, text)
    assert profile(world).quiet == NIGHT


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("de 23 a 7 y media", 23, 7.5),
        ("von 23 bis 7 Uhr 30", 23, 7.5),
        ("halb 11 bis 7", 22.5, 7),
        ("half past 10 to 7", 22.5, 7),
        ("de 23 h 30 à 7 h", 23.5, 7),
        ("с 23-00 до 7-00", 23, 7),
        ("22 15-07", 22.25, 7),
        ("off", 0, 0),
    ],
)
def test_the_quiet_hours_page_reads_all_of_a_night(world, text, start, end):
    world.say(ANA, ANA, "/quiet")
    world.say(ANA, ANA, text)
    assert profile(world).quiet == QuietHours(NIGHT.zone, 60 * start, 60 * end)


@pytest.mark.parametrize(
    "text",
    [
        "de 23 a 7 y cuarto",
        "quarter to 11 to 7",
        "half 10 to 7",
        "not 23-7",
        "16 h 20",
        "14 05",
        "10 y 20",
        "22-07-30",
        "halb 0",
    ],
)
def test_a_night_that_is_read_in_part_is_a_question(world, text):
    world.say(ANA, ANA, f"/quiet {text}")
    assert (world.view(ANA).kind, profile(world).quiet) == (NoticeKind.UNKNOWN_HOURS, NIGHT)


def test_a_place_on_the_quiet_hours_page_is_offered(world):
    world.say(ANA, ANA, "/quiet Madrid")
    assert profile(world).quiet == NIGHT
    world.tap(ANA, ANA, buttons(world.screen(ANA))[0])
    assert profile(world).quiet.zone == "Europe/Madrid"


@pytest.mark.parametrize("by_tap", [False, True])
def test_a_night_asks_for_the_zone_until_one_is_chosen(by_tap):
    world, pages = World(), []
    for zone in ("UTC", "Madrid"):
        world.set_preference(ANA, "hours=23-8") if by_tap else world.say(ANA, ANA, "/quiet 23-8")
        pages.append(world.view(ANA).page)
        world.say(ANA, ANA, zone)
    assert pages == [Page.ZONE, Page.QUIET]


@pytest.mark.parametrize(
    ("line", "setting"),
    [
        ("/zone Tokyo", "zone=Asia/Tokyo"),
        ("/quiet 23-8", "hours=23-8"),
        ("/hide always", "hide=always"),
        ("/hide With 5+ letters", "hide=close"),
        ("/autopilot Everything.", "autopilot=everything"),
        ("/autopilot routine", "autopilot=routine"),
        ("/settings language = es", "language=es"),
        ("/settings hide always", "hide=always"),
    ],
)
def test_a_setting_after_its_command_is_as_if_tapped(line, setting):
    typed, tapped = World(), World()
    typed.say(ANA, ANA, line)
    tapped.set_preference(ANA, setting)
    assert (profile(typed), typed.text(ANA)) == (profile(tapped), tapped.text(ANA))


def test_a_choice_can_be_typed_in_the_persons_language():
    world = World(language="es")
    world.say(ANA, ANA, "/hide")
    world.say(ANA, ANA, "siempre")
    assert profile(world).hide == "always"


@pytest.mark.parametrize("line", ["/hide sometimes", "/autopilot on", "/settings hours=23-7"])
def test_an_unknown_choice_is_named_and_changes_nothing(world, line):
    before = profile(world)
    assert f"“{line.split()[1]}”" in world.say(ANA, ANA, line)
    assert profile(world) == before


def test_another_command_ends_the_question(world):
    for line in ("/quiet", "/new", "1 2"):
        world.say(ANA, ANA, line)
    assert profile(world).quiet == NIGHT
