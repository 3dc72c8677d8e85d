"""From /tournament to its start."""

import pytest

from engine import Variant
from tests.support.keyboards import labels
from tests.support.limits import checked
from tests.support.tournaments import Championship
from tests.support.world import ANA, CHAT, DAY, HOUR, LUIS, MARTA, MINUTE, OMAR, World
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import BRISK, LIVE, SLOW
from tgbot.domain.parsing.tournaments import parse_tournament

SHORT, FULL = Variant.SHORT, Variant.STANDARD


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("", (BRISK, SHORT, 3, None)),
        ("Slow, FULL rounds = 7", (SLOW, FULL, 7, None)),
        ("[live] [short] [rounds=1]", (LIVE, SHORT, 1, None)),
        ("2 rounds at 8:30 pm", (LIVE, SHORT, 2, 1230)),
        ("at=20 brisk rounds:4", (BRISK, SHORT, 4, 1200)),
        ("20:00 3 rounds", (LIVE, SHORT, 3, 1200)),
        ("at 20 5 rounds", (LIVE, SHORT, 5, 1200)),
        ("at=08:00 full game", (LIVE, FULL, 3, 480)),
        ("vivo rondas=۲ a las 20h", (LIVE, SHORT, 2, 1200)),
    ],
)
def test_what_people_type(text, plan):
    assert parse_tournament(text, 3, 7) == plan


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("rounds=8", "1 to 7"),
        ("rounds=0", "1 to 7"),
        ("rounds", "1 to 7"),
        ("rounds=-1", "“rounds -1”"),
        ("at=25:00", "time of day in “25:00”"),
        ("at=8:00", "morning or evening"),
        ("live slow", "“slow” contradicts"),
        ("short full", "“full” contradicts"),
        ("turn=2h", "I don’t know “turn”"),
        ("4", "I don’t know “4”"),
    ],
)
def test_a_bad_argument_is_named_and_opens_nothing(text, answer):
    world = World()
    assert answer in world.say(ANA, CHAT, f"/tournament {text}")
    assert not world.state().tournaments


def test_the_card_has_the_setup_as_buttons_for_its_host_and_the_admins():
    world = Championship(5, start=False)
    assert "3 rounds and a final" in world.card.text and "about 14 days" in world.card.text
    assert world.press(LUIS, CHAT, "Live").kind is NoticeKind.HOST_ONLY_TAP
    assert world.press(LUIS, CHAT, "Start now").kind is NoticeKind.HOST_ONLY_TAP
    for user, label in ((ANA, "Slow"), (OMAR, "Full game"), (ANA, "Rounds")):
        world.press(user, CHAT, label)
    assert (world.tournament.rounds, world.tournament.time_limit) == (4, 28 * DAY)
    world.say(LUIS, CHAT, "/tournament live")
    assert "already" in world.writes[-2].screen.text and "4 rounds" in world.text(CHAT)


def test_too_few_are_offered_an_ordinary_game_and_a_newcomer_counts_once_reachable():
    world = Championship(4, start=False)
    assert world.press(5, CHAT, "Sign up").start == "join"
    world.press(ANA, CHAT, "Start now")
    assert world.labels(CHAT) == ["🃏 New game"] and not world.state().tables

    assert "You’re in" in world.say(5, 5, "/start join")
    world.press(6, CHAT, "Sign up")
    world.press(ANA, CHAT, "Start now")
    assert sorted(*world.seating()) == [1, 2, 3, 4, 5]


def test_one_who_left_can_sign_up_again_and_one_who_was_removed_cannot():
    world = Championship(5, start=False)
    world.press(LUIS, CHAT, "Leave")
    assert world.press(LUIS, CHAT, "Sign up").kind is NoticeKind.JOINED
    world.kick(ANA, "mar", "Marta")
    assert world.press(MARTA, CHAT, "Sign up").kind is NoticeKind.WAS_REMOVED


def test_a_hundred_people_fit_and_no_more():
    world = Championship(100, start=False, lazy=True)
    assert world.press(101, CHAT, "Sign up").kind is NoticeKind.TOURNAMENT_FULL
    world.press(ANA, CHAT, "Start now")
    assert "100. " in checked(world.card).text and len(labels(world.card)) == 25


def test_a_sign_up_that_nobody_starts_expires():
    world = Championship(5, start=False)
    world.wait(3 * DAY + 1)
    assert "Nobody started" in world.card.text and not world.state().tournaments


def test_a_game_night_asks_for_the_zone_once_reminds_and_starts_by_itself():
    world = Championship(5, "at=20:00", start=False)  # it is 09:00 UTC
    assert world.press(LUIS, CHAT, "11:00").kind is NoticeKind.HOST_ONLY_TAP
    world.press(ANA, CHAT, "11:00")
    assert "18:00 UTC</tg-time>" in world.card.text

    world.wait(9 * HOUR - 14 * MINUTE)
    assert "Starts" in world.text(LUIS) and not world.state().tables
    world.wait(14 * MINUTE)
    assert world.table.setup.pace.live

    world.say(ANA, CHAT, "/end yes")
    world.say(ANA, CHAT, "/tournament at=19:00")  # which has passed today
    assert "5 Jan, 17:00 UTC" in world.card.text


def test_a_game_night_with_too_few_says_so():
    world = World()
    world.say(ANA, ANA, "/zone UTC+1")
    world.say(ANA, CHAT, "/tournament at=20:00")
    world.wait(DAY)
    assert "takes 5 people" in world.text(CHAT) and world.labels(CHAT) == ["🃏 New game"]


def test_a_game_night_that_an_outage_has_covered_waits_for_its_host():
    world = Championship(5, "at=20:00", start=False)
    world.say(ANA, ANA, "/zone Tokyo")
    assert "11:00 UTC" in world.card.text
    world.start_outage(8 * HOUR)
    world.end_outage()
    assert not world.state().tables and "Starts" not in world.card.text
    world.press(ANA, CHAT, "Start now")
    assert world.state().tables
