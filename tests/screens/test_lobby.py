import pytest

from tests.screens.club import BOT, GROUP, NAMES, Club, buttons, keys, labels
from tests.support.limits import checked
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.views.types import PlayerView
from tgbot.screens import Locale, render
from tgbot.screens.times import deadline, duration


@pytest.fixture
def club():
    club = Club()
    club.command(1, "new")
    club.press(1, GROUP, "Join")
    return club


def test_a_fifth_player_brings_a_warning_and_an_eighth_fills_the_table(club):
    for players in range(2, 9):
        club.press(1, GROUP, "Add computer")
        assert ("long game" in checked(club.screen(GROUP)).text) == (players > 4)
    assert not buttons(club.screen(GROUP), CallbackKind.JOIN, CallbackKind.ADD_COMPUTER)


def test_the_options_switch_both_ways(club):
    club.press(1, GROUP, "Add computer")
    before = club.screen(GROUP)
    for words, shown in (("Play live", "90 s a turn, 20 s to hide"), ("sharp", "Sharp")):
        club.press(1, GROUP, words)
        assert shown in club.screen(GROUP).text
    for words in ("Play slow", "steady"):
        club.press(1, GROUP, words)
    assert club.screen(GROUP) == before


def test_whoever_is_awaited_is_named_and_given_the_way_in(club):
    view = club.latest[GROUP].view._replace(
        players=(PlayerView("Ana"), PlayerView("<Luis>", awaited=True))
    )
    screen = render(view, Locale("en", BOT, in_group=True))
    assert "Waiting for <Luis>." in checked(screen).text
    assert f"https://t.me/{BOT}?start=join" in [key.get("url") for key in keys(screen)]


def test_alone_with_the_computer_there_is_nothing_to_join_and_no_pace():
    club = Club(NAMES[:1], solo=True)
    club.command(1, "new")
    assert labels(club.screen(1))[-1] == "🃏 Deal"
    assert not buttons(club.screen(1), CallbackKind.JOIN, CallbackKind.LEAVE, CallbackKind.PACE)


def test_the_kick_question_removes_the_player_who_is_tapped(club):
    club.press(2, GROUP, "Join")
    club.command(1, "kick")
    checked(club.screen(GROUP))
    club.press(1, GROUP, "Luis")
    assert [player.name for player in club.table.players] == ["Ana"]


def test_ending_a_game_leaves_closed_hands_and_a_rematch():
    club = Club().deal()
    club.command(1, "end")
    club.press(1, GROUP, "End the game")
    for chat in (GROUP, *club.people):
        assert "called off" in checked(club.screen(chat)).text and not club.screen(chat).keyboard
    screens = [render(spec.view, Locale("en", BOT, in_group=True)) for spec in club.messages]
    (rematch,) = [button for screen in screens for button in buttons(screen, CallbackKind.REMATCH)]
    assert club.tap(2, GROUP, rematch).kind is NoticeKind.JOINED


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(5, "5 s"), (90, "90 s"), (150, "2 min 30 s"), (86400, "24 h"), (216000, "2 d 12 h")],
)
def test_a_clock_reads_as_people_say_it(seconds, text):
    assert duration(seconds) == text


def test_an_older_app_shows_a_deadline_in_the_readers_zone():
    noon_in_january = 1_800_014_400
    assert ">15 Jan, 12:00 UTC<" in deadline(
        noon_in_january, Locale("en", BOT, True), countdown=False
    )
    madrid = Locale("es", BOT, False, "Europe/Madrid")
    assert ">a las 13:00:00<" in deadline(noon_in_january, madrid, countdown=True)
